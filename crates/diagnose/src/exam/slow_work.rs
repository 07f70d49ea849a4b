//! The findings that depend on how long a record takes.

use super::checks::SESSION_KEYS;
use super::examiner::Examiner;
use super::outcome::Outcome;
use super::{reasoned, side_effects, work};
use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::spoken;
use crate::core::words::counted;
use crate::scan::hints::Habit;
use crate::scan::names::Extra;
use crate::subject::Subject;
use crate::{Finding, Topic};

const WORK_KEYS: &[Key] = &[Key::MaxPollInterval, Key::MaxPollRecords];
/// A fetch takes 1 MB from each partition, which is so many records of 200 bytes.
const LARGEST_LIKELY_POLL: u64 = 5_000;

impl Examiner<'_> {
    pub(super) async fn slow_work(&self, subject: &Subject) -> Option<Finding> {
        let understood = self.understood;
        let has_thread = subject.client.profile().has_heartbeat_thread;
        let keys = if has_thread { WORK_KEYS } else { SESSION_KEYS };
        let [each, batch, limit] =
            [subject.work / subject.bundle, work::batch_time(subject), work::allowance(subject)]
                .map(spoken);
        let summary = |outcome: &Outcome| {
            let cause = match (work::stretch(subject) * subject.bundle, has_thread) {
                (1, false) => format!(
                    "KafkaJS sends no heartbeat while a handler runs, and a record takes {each}, which is longer than the session timeout of {limit}"
                ),
                (count, false) => format!(
                    "KafkaJS sends no heartbeat while a handler runs, and a batch of {count} records at {each} each takes longer than the session timeout of {limit}"
                ),
                (1, true) => format!("One record takes {each}, but the poll deadline is {limit}"),
                (count, true) => format!(
                    "A full batch of {count} records at {each} each takes {batch}, but the poll deadline is {limit}"
                ),
            };
            let effect = match outcome.has_committed {
                false => {
                    "drops out of the group before it can commit, so it gets the same records again and again"
                }
                true => "drops out of the group each time, and the group rebalances",
            };
            format!("{cause}. The consumer {effect}.")
        };
        let mut finding =
            self.find_at_work(work::too_slow(subject, self.moves(keys)), keys, &summary).await?;
        if !understood.knows(Topic::Heartbeats) {
            finding.only_if("the handler does not call heartbeat() while it works");
        }
        if let Some(line) = understood.habit(Habit::Pauses).filter(|_| has_thread) {
            finding.only_if(format!(
                "the consumer stops polling while it works (line {line} suggests that it may keep polling)"
            ));
        }
        let bearable = work::allowance(subject) / (subject.work / subject.bundle).max(1);
        if bearable > LARGEST_LIKELY_POLL {
            finding.only_if(format!(
                "a poll really returns more than {bearable} records (the limits on fetch size may prevent that)"
            ));
        }
        let fits = bearable / 2;
        if let Some(fix) =
            finding.fix.as_mut().filter(|_| subject.bundle > 1 && fits > 0 && has_thread)
        {
            fix.summary += &format!(
                " Or change the code to take no more than {} at a time.",
                counted(fits, "record")
            );
        }
        Some(finding)
    }

    pub(super) async fn busy_rebalance(&self, subject: &Subject) -> Option<Finding> {
        let keys = &[Key::RebalanceTimeout, Key::MaxPollInterval, Key::MaxPollRecords];
        let summary = |_: &Outcome| {
            let records = work::stretch(subject) * subject.bundle;
            let timeout = subject.config().rebalance_timeout;
            reasoned::too_busy_to_rejoin(records, work::batch_time(subject), timeout)
        };
        let mut finding = self
            .find_at_work(work::dropped_in_rebalance(subject, self.moves(keys)), keys, &summary)
            .await?;
        if !self.understood.knows(Topic::StopsEarly)
            && subject.work <= subject.config().rebalance_timeout
        {
            finding.only_if("ConsumeClaim empties its channel before it returns");
        }
        Some(finding)
    }

    pub(super) async fn loss(&self, subject: &Subject) -> Option<Finding> {
        let is_open =
            self.understood.extra(Extra::OffsetStore).is_some_and(|(stores, _)| stores.is_none());
        if !side_effects::can_lose(subject) || is_open {
            return None;
        }
        let (mut losing, mut tried) = (Vec::new(), 0);
        for case in work::crashes_at_work(subject) {
            tried += 1;
            if self.runner.play(&case.trial).await?.cost.losses > 0 {
                losing.push(case);
            }
        }
        let count = losing.len();
        let case = losing.pop().filter(|_| count > 1)?;
        let summary = |_: &Outcome| {
            format!(
                "{} can commit a record as soon as the application has received it, even before it is processed. In {count} of {tried} simulated crashes of a busy consumer, records were lost.",
                subject.client.title()
            )
        };
        self.find_at_work(case, &[Key::AutoCommit, Key::AutoCommitInterval], &summary).await
    }
}
