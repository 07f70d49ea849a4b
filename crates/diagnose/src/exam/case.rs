//! A suspected problem: the run that would show it, its symptom, and the remedies to try.

use super::outcome::{Outcome, Sign};
use super::remedies::Remedy;
use super::runner::Probe;
use super::trial::Trial;
use crate::FindingId;
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::vocabulary::{Fact, Id};

pub const COSTS: &[Fact] =
    &[Fact::Rebalances, Fact::UnreadSeconds, Fact::Duplicates, Fact::Skipped];

#[derive(Clone, Copy, PartialEq)]
pub enum Symptom {
    Refusal,
    Fencing,
    Mismatch,
    FailedCommit,
    Eviction,
    Expiry,
    MissedRebalance,
    Loss,
    Idleness,
    /// One rebalance lasts longer than this.
    Wait(Millis),
    /// There are so many rebalances, or fewer that leave partitions unread for so many seconds in all.
    Stops {
        rebalances: u64,
        seconds: u64,
    },
    /// The run is worth seeing whatever happens in it.
    Any,
}

impl Symptom {
    pub fn sign(self, trial: &Trial, outcome: &Outcome) -> Option<Sign> {
        let at_end = |shows: bool| shows.then_some(Sign { at: trial.end, consumer: None });
        let cost = outcome.cost;
        match self {
            Self::Refusal => outcome.refused,
            Self::Fencing => outcome.fenced,
            Self::Mismatch => outcome.mismatched,
            Self::FailedCommit => outcome.failed_commit,
            Self::Eviction => outcome.eviction(),
            Self::Expiry => outcome.expired,
            Self::MissedRebalance => outcome.missed_rebalance,
            Self::Loss => at_end(cost.losses > 0),
            Self::Idleness => at_end(outcome.idle > 0),
            Self::Wait(limit) => (outcome.wait() > limit).then(|| Sign {
                at: outcome.longest_wait.1.saturating_sub(SECOND),
                consumer: None,
            }),
            Self::Stops { rebalances, seconds } => at_end(
                cost.rebalances >= rebalances
                    || (cost.rebalances >= 3 && cost.unread_seconds >= seconds),
            ),
            Self::Any => at_end(true),
        }
    }

    pub fn is_cured(self, trial: &Trial, before: &Outcome, after: &Outcome) -> bool {
        let is_gone = self.sign(trial, after).is_none();
        let is_relieved = after.cost.unread_seconds * 3 < before.cost.unread_seconds;
        let starts = after.refused.or(after.fenced).or(after.mismatched).is_none();
        let stays = after.eviction().is_none() || before.eviction().is_some();
        starts
            && match self {
                Self::Any => true,
                Self::Wait(_) | Self::Stops { .. } => stays && (is_gone || is_relieved),
                Self::MissedRebalance => {
                    after.eviction().is_none() && after.unsettled_since.is_none()
                }
                _ => stays && is_gone,
            }
    }
}

pub struct Case {
    pub id: FindingId,
    pub trial: Trial,
    pub symptom: Symptom,
    /// The cheapest first.
    pub remedies: Vec<Remedy>,
}

/// The facts that the run's `expect` lines state.
pub fn probes(case: &Case, sign: Sign) -> Vec<Probe> {
    // By then the news has reached both sides.
    let soon_after = (sign.at + 50).next_multiple_of(10);
    let end = case.trial.end.max(soon_after);
    let of_consumer =
        |at, facts| (at, format!("c{}", sign.consumer.map_or(0, Id::index) + 1), facts);
    let of_group = |at, facts| (at, String::from("app"), facts);
    match case.symptom {
        Symptom::Refusal | Symptom::Fencing | Symptom::Mismatch | Symptom::FailedCommit => vec![
            of_consumer(end, &[Fact::Status, Fact::Member, Fact::Error][..]),
            of_group(end, &[Fact::Members, Fact::Failures][..]),
        ],
        Symptom::Eviction | Symptom::Expiry | Symptom::MissedRebalance => {
            vec![of_consumer(soon_after, &[Fact::Member][..]), of_group(end, COSTS)]
        }
        Symptom::Wait(_) => {
            vec![of_group(sign.at, &[Fact::State, Fact::Unread][..]), of_group(end, COSTS)]
        }
        Symptom::Idleness => vec![of_group(end, &[Fact::Members, Fact::Idle][..])],
        Symptom::Loss | Symptom::Stops { .. } => vec![of_group(end, COSTS)],
        Symptom::Any => vec![
            of_group(end, COSTS),
            of_group(end, &[Fact::Assignor, Fact::Processed, Fact::Lag][..]),
        ],
    }
}
