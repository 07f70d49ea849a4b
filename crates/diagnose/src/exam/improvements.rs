//! Trade-offs of a healthy setup. One is told only with a change that is no worse in any incident.

use super::assessment::Assessment;
use super::examiner::Examiner;
use super::input::Input;
use super::outcome::Outcome;
use super::runner::Runner;
use super::trial::session;
use super::{cases, incidents, reasoned, work};
use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::{SECOND, spoken};
use crate::core::words::counted;
use crate::subject::Subject;
use crate::{Finding, FindingId, Understanding};

/// A deploy that leaves each partition unread for this many seconds is worth a word.
const LONG_STOPS: u64 = 40;

pub async fn improvements(runner: &Runner, input: &Input, assessment: &Assessment) -> Vec<Finding> {
    let understood = &input.understood;
    if assessment.findings.iter().any(|finding| finding.id.is_about_slow_work()) {
        return Vec::new();
    }
    let subject = &Subject { keeps_size: understood.is_sized(), ..assessment.subject.clone() };
    let examiner = Examiner { is_improving: true, ..Examiner::new(runner, understood, subject) };
    let found = [
        examiner.blocked_join(subject).await,
        examiner.ghost(subject).await,
        examiner.deploy(subject).await,
        cut_join(understood),
        late_start(input),
    ];
    let is_new = |found: &Finding| {
        found.fix.is_some() && assessment.findings.iter().all(|finding| finding.id != found.id)
    };
    found.into_iter().flatten().filter(is_new).collect()
}

impl Examiner<'_> {
    pub async fn is_no_worse(&self, changed: &Subject) -> Option<bool> {
        let before = incidents::costs(self.runner, self.understood, &self.base).await?;
        let after = incidents::costs(self.runner, self.understood, changed).await?;
        Some(after.into_iter().zip(before).all(|(after, before)| after.is_within(before)))
    }

    async fn blocked_join(&self, subject: &Subject) -> Option<Finding> {
        // A hand-over in several short rounds stops nobody.
        if !self.knows_work() || work::batch_time(subject) <= work::LONG_WAIT {
            return None;
        }
        let records = counted(work::stretch(subject) * subject.bundle, "record");
        let summary = |outcome: &Outcome| {
            format!(
                "A busy consumer finishes {records} before it rejoins. When the group has a backlog, this holds up a rebalance for {}.",
                spoken(outcome.wait())
            )
        };
        self.find_at_work(work::blocked_join(subject, Vec::new()), &[Key::MaxPollRecords], &summary)
            .await
    }

    async fn ghost(&self, subject: &Subject) -> Option<Finding> {
        // Without a heartbeat thread, a long session may be what the work needs.
        if !subject.client.profile().has_heartbeat_thread && !self.knows_work() {
            return None;
        }
        let summary = |outcome: &Outcome| {
            let [session, wait] = [session(subject), outcome.wait()].map(spoken);
            format!(
                "A killed process stays a member until its session timeout of {session} has passed. When its replacement joins, the rebalance waits {wait} for the dead member."
            )
        };
        self.find(
            cases::ghost(subject, work::LONG_WAIT, Vec::new()),
            &[Key::SessionTimeout, Key::InstanceId],
            &summary,
        )
        .await
    }

    async fn deploy(&self, subject: &Subject) -> Option<Finding> {
        if !self.understood.is_sized() {
            return None;
        }
        let summary = |outcome: &Outcome| {
            let unread = spoken(outcome.cost.unread_seconds * SECOND / subject.partitions as u64);
            format!(
                "Restarting {} consumers in turn takes {} rebalances. A partition goes unread for {unread} on average, and for longer if a member is slow to rejoin.",
                subject.consumers, outcome.cost.rebalances
            )
        };
        self.find(
            cases::restarts(subject, LONG_STOPS, Vec::new()),
            &[Key::InstanceId, Key::Strategy],
            &summary,
        )
        .await
    }
}

fn late_start(input: &Input) -> Option<Finding> {
    let (understood, line) = (&input.understood, input.log.late_start()?);
    understood.setting(Key::OffsetReset)?.value.as_ref().filter(|reset| *reset == "latest")?;
    let summary = "The group had no committed offset, so it started at the end, and never read what was written before.";
    let finding = Finding::new(FindingId::BacklogSkipped, summary, vec![line]);
    understood.resting_on(
        Finding { fix: reasoned::from_the_start(understood), ..finding },
        &[Key::OffsetReset],
    )
}

/// After a crash, a join waits for the dead member's session.
fn cut_join(understood: &Understanding) -> Option<Finding> {
    let timeout = understood
        .answer_timeout()
        .filter(|_| understood.identity.simulated.profile().join_timeout.is_some())?;
    let wait =
        understood.number(Key::SessionTimeout)?.min(understood.number(Key::RebalanceTimeout)?);
    let summary = format!(
        "After a crash, a join can wait {} for the dead member. Sarama gives up on the answer after its Net.ReadTimeout of {}, and Consume returns an error.",
        spoken(wait),
        spoken(timeout)
    );
    let finding = Finding {
        fix: reasoned::longer_answer_timeout(understood),
        ..Finding::new(FindingId::JoinCutShort, summary, Vec::new())
    };
    understood
        .resting_on(finding, &[Key::SessionTimeout, Key::RebalanceTimeout])
        .filter(|_| wait > timeout)
}
