//! What was seen in one run.

use crate::Cost;
use crate::core::language::Plan;
use crate::core::vocabulary::time::Millis;
use crate::core::words::advice;
use groupsim_core::{
    ConsumerEvent, ConsumerId, Event, Exception, GroupEvent, GroupState, Kind, Removal,
};

/// The first time that something happened, and to whom.
#[derive(Clone, Copy, Debug)]
pub struct Sign {
    pub at: Millis,
    pub consumer: Option<ConsumerId>,
}

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    pub cost: Cost,
    pub missed_deadline: Option<Sign>,
    pub expired: Option<Sign>,
    pub missed_rebalance: Option<Sign>,
    pub refused: Option<Sign>,
    /// Why, as a clause.
    pub refusal: String,
    pub fenced: Option<Sign>,
    pub mismatched: Option<Sign>,
    pub failed_commit: Option<Sign>,
    /// The first error with which a process gave up on a broker, and exited.
    pub gave_up: Option<Exception>,
    /// When the longest rebalance began and ended, of those that the trouble caused.
    pub longest_wait: (Millis, Millis),
    pub unsettled_since: Option<Millis>,
    pub idle: usize,
    pub has_committed: bool,
    /// When the trouble began: c1's latest heartbeat, and the coordinator's number.
    pub last_heartbeat: Option<Millis>,
    pub coordinator: usize,
}

impl Outcome {
    pub fn eviction(&self) -> Option<Sign> {
        let signs = [self.missed_deadline, self.expired, self.missed_rebalance];
        signs.into_iter().flatten().min_by_key(|sign| sign.at)
    }

    pub fn wait(&self) -> Millis {
        self.longest_wait.1 - self.longest_wait.0
    }

    /// Ends the wait that the group is in, if it is in one.
    pub fn wait_until(&mut self, at: Millis, from: Millis) {
        if let Some(since) = self.unsettled_since.map(|since| since.max(from))
            && at > since + self.wait()
        {
            self.longest_wait = (since, at);
        }
    }

    pub fn note(&mut self, plan: &Plan, from: Millis, event: Event) {
        let (sign, consumer) = match event.kind {
            Kind::Consumer(id, ConsumerEvent::PollDeadline { .. }) => {
                (&mut self.missed_deadline, id)
            }
            Kind::Consumer(id, ConsumerEvent::Threw { failure, setup, fatal, .. }) => {
                match failure.exception {
                    Exception::FencedInstanceId | Exception::UnreleasedInstanceId => {
                        (&mut self.fenced, id)
                    }
                    Exception::InconsistentGroupProtocol => (&mut self.mismatched, id),
                    Exception::CommitFailed => (&mut self.failed_commit, id),
                    Exception::Disconnect | Exception::Timeout if fatal => {
                        self.gave_up.get_or_insert(failure.exception);
                        return;
                    }
                    Exception::Config
                    | Exception::Kafka
                    | Exception::InvalidSessionTimeout
                    | Exception::UnsupportedAssignor
                    | Exception::GroupMaxSizeReached => {
                        if self.refused.is_none() {
                            self.refusal = advice(plan, id, &setup, failure).why;
                        }
                        (&mut self.refused, id)
                    }
                    _ => return,
                }
            }
            Kind::Group(GroupEvent::Replaced { old, new, .. }) if old != new => {
                (&mut self.fenced, old)
            }
            Kind::Group(GroupEvent::Removed { consumer, why, .. }) => match why {
                Removal::SessionExpired(_) => (&mut self.expired, consumer),
                Removal::MissedJoin | Removal::MissedSync | Removal::MissedRevocation => {
                    (&mut self.missed_rebalance, consumer)
                }
                _ => return,
            },
            Kind::Group(GroupEvent::State { to, .. }) => {
                if matches!(to, GroupState::Stable | GroupState::Empty) {
                    self.wait_until(event.at, from);
                    self.unsettled_since = None;
                } else {
                    self.unsettled_since.get_or_insert(event.at);
                }
                return;
            }
            _ => return,
        };
        sign.get_or_insert(Sign { at: event.at, consumer: Some(consumer) });
    }
}
