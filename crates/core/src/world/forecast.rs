//! Foresees when a run will reach the limit on work, so that it can be refused long before.
//!
//! It measures what each consumer's routine costs: heartbeats, batches and commits, of whichever client and size.
//! It leaves out whatever may pass, so a run that it gives up on is sure to be too long.

use super::World;
use crate::facts::Observable;
use crate::language::Action;
use crate::language::settings::Settings;
use crate::vocabulary::time::{Millis, SECOND};
use crate::vocabulary::{ConsumerId, PerId, Status, Verb, limits};
use crate::world::consumer::Consumer;
use crate::world::deadline::Deadline;
use crate::world::replicas::REPLICAS;

/// A stretch of the run that is measured has at least so many steps, and lasts a second.
const STRETCH: u64 = 200_000;

#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// When the present stretch began, and the steps done by then.
    began: (Millis, u64),
    /// Each consumer's steps in it, or `None` if more than its routine has happened to it.
    spent: PerId<ConsumerId, Option<u64>>,
    /// Where each stood when it began, if the stretch before gave cause to look. `None` if it was keeping up.
    marks: PerId<ConsumerId, Option<Mark>>,
    /// When the last two stretches said that the limit would be reached.
    verdicts: [Option<Millis>; 2],
}

/// The records of a consumer's partitions: all there are, and those that the group is past.
#[derive(Clone, Copy, Debug)]
struct Mark {
    produced: u64,
    passed: u64,
}

impl Forecast {
    pub fn leave_out(&mut self, consumer: ConsumerId) {
        *self.spent.slot(consumer) = None;
    }

    /// The actions ahead have changed.
    pub fn forget(&mut self) {
        self.verdicts = [None; 2];
    }
}

impl Mark {
    /// How long its backlog will last, if it has worked that off in the `length` since `earlier`.
    fn backlog_lasts(self, earlier: Self, length: Millis) -> Option<Millis> {
        let produced = self.produced.saturating_sub(earlier.produced);
        let gained = self.passed.saturating_sub(earlier.passed).saturating_sub(produced);
        (gained > produced / 10)
            .then(|| ((self.produced - self.passed) / gained).saturating_mul(length))
    }
}

impl World {
    /// When its routine alone will have used up the limit on work, if two stretches in a row agree that it will.
    pub fn work_runs_out_at(&self) -> Deadline {
        let [last, earlier] = self.forecast.verdicts;
        Deadline(last.zip(earlier).map(|(last, earlier)| last.max(earlier)))
    }

    /// Notes the steps that have just been done for `consumer`.
    pub(super) fn follow_pace(&mut self, consumer: Option<ConsumerId>, steps: u64) {
        if let Some(spent) = consumer.and_then(|id| self.forecast.spent.slot(id).as_mut()) {
            *spent += steps;
        }
        let (since, steps_by_then) = self.forecast.began;
        if self.steps >= steps_by_then + STRETCH && self.now() >= since + SECOND {
            self.end_stretch(self.now() - since);
        }
    }

    fn end_stretch(&mut self, length: Millis) {
        let next = Forecast {
            began: (self.now(), self.steps),
            spent: self
                .consumers
                .map(|consumer| (consumer.status() == Status::Running).then_some(0)),
            ..Forecast::default()
        };
        let last = core::mem::replace(&mut self.forecast, next);
        let at_this_pace = (self.steps - last.began.1) * (limits::RUN_TIME / length);
        // Until a crash is noticed, clients keep asking in vain.
        if self.steps + at_this_pace > limits::STEPS && self.shared.unnoticed.is_empty() {
            self.judge_stretch(last, length);
        }
    }

    fn judge_stretch(&mut self, last: Forecast, length: Millis) {
        self.settle_those(&|process| !process.is_keeping_up());
        self.forecast.marks =
            self.consumers.map(|consumer| (!consumer.is_keeping_up()).then(|| self.mark(consumer)));
        let mut paces = self.consumers.map(|_| 0);
        let total: u64 = last.spent.iter().flatten().sum();
        let soonest = limits::STEPS.saturating_sub(self.steps) * length / total.max(1);
        let mut horizon = limits::RUN_TIME;
        for (id, &earlier) in last.marks.entries().take(paces.len()) {
            let lasts = match (earlier, self.forecast.marks[id]) {
                (Some(earlier), Some(mark)) => mark.backlog_lasts(earlier, length),
                (Some(_), None) => Some(0),
                (None, _) => None,
            }
            .unwrap_or(Millis::MAX);
            if let Some(&Some(spent)) = last.spent.get(id).filter(|_| lasts > soonest) {
                paces[id] = spent;
                horizon = horizon.min(self.now().saturating_add(lasts));
            }
        }
        let verdict = self.project(paces, length).filter(|&at| at <= horizon);
        self.forecast.verdicts = [verdict, last.verdicts[0]];
    }

    fn mark(&self, consumer: &Consumer) -> Mark {
        let mut mark = Mark { produced: 0, passed: 0 };
        let Some(config) = &consumer.config else { return mark };
        for &partition in consumer.holds().iter() {
            mark.produced += self.log_end(partition);
            mark.passed += self.shared.tallies[config.group].progress(partition).frontier;
        }
        mark
    }

    /// When the limit is reached, if each consumer takes its `paces` of steps in each `length` that it runs.
    fn project(&self, mut paces: PerId<ConsumerId, u64>, length: Millis) -> Option<Millis> {
        let (mut now, mut left) = (self.now(), limits::STEPS.saturating_sub(self.steps) * length);
        let (mut present, mut pace) = (paces.clone(), paces.iter().sum::<u64>());
        let (mut brokers_up, mut rate_has_changed) = (self.shared.brokers_up.clone(), false);
        for timed in &self.plan().actions[self.next_action..] {
            let Some(rest) = left.checked_sub(pace * (timed.at - now)) else { break };
            (now, left) = (timed.at, rest);
            let (id, runs) = match timed.action {
                Action::Start(id, ref settings) => {
                    if **settings != Settings::default() {
                        paces[id] = 0;
                    }
                    (id, true)
                }
                Action::Consumer(verb, id) => (id, verb == Verb::Resume),
                Action::Broker(verb, broker) => {
                    brokers_up[broker] = verb == Verb::Start;
                    let down = brokers_up.iter().filter(|&&is_up| !is_up).count();
                    if down >= REPLICAS.min(brokers_up.len()) {
                        return None;
                    }
                    continue;
                }
                // Batches come and go with the traffic.
                Action::Rate(..) if !core::mem::replace(&mut rate_has_changed, true) => {
                    for id in paces.ids().filter(|&id| !self.consumers[id].is_keeping_up()) {
                        paces[id] = 0;
                        pace -= core::mem::take(&mut present[id]);
                    }
                    continue;
                }
                Action::Rate(..)
                | Action::Partitions(..)
                | Action::Delete(_)
                | Action::Reset(..)
                | Action::Trim(..)
                | Action::Expect(_) => continue,
            };
            pace -= present[id];
            present[id] = if runs { paces[id] } else { 0 };
            pace += present[id];
        }
        Some(now + left.checked_div(pace)?)
    }
}
