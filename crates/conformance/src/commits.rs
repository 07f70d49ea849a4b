//! Compares what each consumer committed, and when.

use crate::compare::Difference;
use crate::recording::{Recording, Seen};
use crate::slack::Slack;
use groupsim_core::internal::run::door::Commit;
use groupsim_core::internal::vocabulary::time::{Millis, SECOND, stamp};

/// The recorder reports a consumer's commits at most this often.
const LEAST_GAP: Millis = SECOND;

/// A commit as it is recorded: when, and the sum of its offsets.
type Summed = (Millis, u64);

pub(crate) struct Commits<'a> {
    pub recording: &'a Recording,
    pub slack: Slack,
    /// The largest gap in time between the other events of the two runs.
    pub gap: Millis,
}

impl Commits<'_> {
    /// Every recorded commit must have its like in the simulation, and every simulated one a recorded
    /// one near it. Returns how many were recorded.
    pub fn compare(&self, name: &str, simulated: &[&Commit]) -> Result<usize, Difference> {
        let real: Vec<Summed> = self
            .recording
            .of(name)
            .filter_map(|(at, seen)| {
                let Seen::Committed { offsets } = *seen else { return None };
                Some((at, offsets))
            })
            .collect();
        let own: Vec<Summed> = simulated
            .iter()
            .map(|commit| (commit.at, commit.offsets.iter().map(|(_, offset)| offset).sum()))
            .collect();
        let nearest = |list: &[Summed], at: Millis| {
            list.iter().copied().min_by_key(|(own, _)| own.abs_diff(at))
        };
        let differ = |at, kafka, simulation| Difference {
            at,
            about: format!("{name}'s commits"),
            kafka: shown(kafka),
            simulation: shown(simulation),
            before: Vec::new(),
        };
        for &(at, sum) in &real {
            let is_like = |&(own_at, own_sum): &Summed| {
                let gap = own_at.abs_diff(at);
                gap <= self.slack.time
                    && own_sum.abs_diff(sum) <= self.slack.records(gap.max(self.gap))
            };
            if !own.iter().any(is_like) {
                return Err(differ(at, Some((at, sum)), nearest(&own, at)));
            }
        }
        let reach = self.slack.time + LEAST_GAP;
        for &(at, sum) in own.iter().filter(|(at, _)| at + reach < self.recording.header.end_ms) {
            let closest = nearest(&real, at);
            if closest.is_none_or(|(real_at, _)| real_at.abs_diff(at) > reach) {
                return Err(differ(at, closest, Some((at, sum))));
            }
        }
        Ok(real.len())
    }
}

fn shown(commit: Option<Summed>) -> String {
    commit.map_or("none".into(), |(at, sum)| {
        format!("offsets that add up to {sum}, at {}", stamp(at))
    })
}
