//! Judges an attempt at a challenge: what the learner changed, and how the service fares with it.

mod cost;
mod fix;
mod outcome;
mod record;

pub use cost::{Cost, Measure, cost, drill_ends};
pub use fix::{Change, Extra, Foul, changes, fits, foul_in, start_settings, with_limits_on};
pub use outcome::{Harm, Miss, harms, misses, moments};
pub use record::{Exit, Record};
