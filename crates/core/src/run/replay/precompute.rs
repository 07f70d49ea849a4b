//! Plays far ahead in idle moments, so that the first long seek starts from a checkpoint too.

use super::{Replay, Seek};
use crate::facts::Observable;
use crate::vocabulary::time::{MINUTE, Millis};

/// A script that ends sooner than this is quick to reach anyway.
const LEAST_LEAD: Millis = 5 * MINUTE;
/// Nobody has asked for this work, so it is kept to a few seconds and megabytes.
const MOST_STEPS: u64 = 500_000;
const LARGEST_SIZE: usize = 20_000;
/// It is not used up to save fewer steps than this.
const LEAST_SAVING: u64 = 4_000;

/// A run of its own, since what the learner has not played must not show in the history.
#[derive(Debug, Default)]
pub struct Precompute {
    ahead: Option<Replay>,
}

impl Precompute {
    /// Goes on towards `until`, within `allowance` steps. Says whether it has gone as far as it will.
    pub fn go_on(&mut self, behind: &Replay, until: Millis, allowance: u64) -> bool {
        let plan = behind.world().plan();
        if plan.last_line_at() < behind.history.furthest + LEAST_LEAD
            || behind.size() > LARGEST_SIZE
        {
            self.ahead = None;
            return true;
        }
        let ahead = self.ahead.get_or_insert_with(|| Replay::new(plan.clone()));
        ahead.world().steps >= MOST_STEPS
            || ahead.history.furthest >= until
            || ahead.seek(until, allowance) != Seek::Underway
    }

    /// Puts `behind` at the last checkpoint before `target`, as if it had played up to there itself.
    pub fn hand_over(&mut self, behind: &mut Replay, target: Millis) {
        // A much longer run has thinned its early history too far.
        let ahead = self.ahead.as_ref().filter(|ahead| ahead.history.furthest <= 4 * target);
        let nearest = ahead
            .and_then(|ahead| ahead.checkpoints.iter().rfind(|saved| saved.world.now() <= target));
        let saving = nearest.filter(|moment| {
            moment.world.now() > behind.history.furthest
                && moment.world.steps >= behind.world().steps + LEAST_SAVING
        });
        if let Some(moment) = saving.cloned()
            && let Some(ahead) = self.ahead.take()
        {
            *behind = ahead;
            behind.restore(moment);
            behind.forget_future();
        }
    }
}
