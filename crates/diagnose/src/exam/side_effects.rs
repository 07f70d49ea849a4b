//! A quick look for trouble, to see that a fix brings none of its own.

use super::case::Symptom;
use super::examiner::Examiner;
use super::trial::session;
use super::{cases, work};
use crate::FindingId;
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::stack::commits_before_work;
use crate::subject::Subject;

/// Sound settings survive a pause of nearly half a session.
pub fn short_pause(subject: &Subject) -> Millis {
    (session(subject) * 45 / 100).clamp(2_500, 10 * SECOND) / 100 * 100
}

/// With quick records, a crash has to be very unlucky to lose one.
pub fn can_lose(subject: &Subject) -> bool {
    subject.config().auto_commit
        && commits_before_work(subject.client)
        && work::batch_time(subject) >= SECOND
}

impl Examiner<'_> {
    pub async fn troubles(&self, subject: &Subject) -> Vec<FindingId> {
        let subject = &Subject { keeps_size: false, ..subject.unshared() };
        let mut troubles = Vec::new();
        if self.shows(&cases::refused(subject).trial, Symptom::Refusal).await {
            return vec![FindingId::SettingsRefused];
        }
        if !self.understood.is_simulated() {
            return troubles;
        }
        if self.knows_work() {
            if self.shows(&work::overwork(subject), Symptom::Eviction).await {
                troubles.push(FindingId::BatchOutlastsDeadline);
            } else if self.shows(&work::busy_join(subject), Symptom::MissedRebalance).await {
                troubles.push(FindingId::RebalanceTimeoutEvicts);
            }
            troubles.extend(can_lose(subject).then_some(FindingId::RecordsLost));
        }
        if let Some(trial) = cases::before_heartbeat(self.runner, subject).await
            && self.shows(&trial.interrupted("freeze", short_pause(subject)), Symptom::Expiry).await
        {
            troubles.push(FindingId::SessionExpired);
        }
        troubles
    }
}
