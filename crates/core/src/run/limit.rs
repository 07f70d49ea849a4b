//! The limits on simulated time and on work.

use crate::facts::Observable;
use crate::trace::Event;
use crate::vocabulary::limits;
use crate::vocabulary::time::Millis;
use crate::words;
use crate::world::World;
use alloc::string::String;
use core::fmt;

/// Steps between two looks at the limit.
const BETWEEN_LOOKS: u64 = 1_000;

/// A run went past the limit on simulated time or on work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LimitError(String);

impl fmt::Display for LimitError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl core::error::Error for LimitError {}

/// Refuses, before any of the work, a run up to `until` that is sure to be too much.
pub(super) fn foresee(world: &World, until: Millis) -> Result<(), LimitError> {
    if world.steps == 0 || until > limits::RUN_TIME {
        world.plan().affordable_until(until).map_err(LimitError)?;
    }
    Ok(())
}

pub(super) fn out_of_budget(world: &World) -> LimitError {
    LimitError(match world.work_runs_out_at().0.filter(|_| world.steps < limits::STEPS) {
        Some(at) => words::soon_out_of_budget(at),
        None => words::out_of_budget(world.now()),
    })
}

/// Whether the run has reached the limit on work, or is sure to by `until`.
pub(super) fn is_out_of_budget(world: &World, until: Millis) -> bool {
    world.steps >= limits::STEPS || world.work_runs_out_at().is_due(until)
}

/// Advances within the limits, and says whether it got to `until` before its steps reached `step_limit`.
pub(super) fn reach(
    world: &mut World,
    until: Millis,
    step_limit: u64,
    observe: &mut dyn FnMut(Event),
) -> Result<bool, LimitError> {
    foresee(world, until)?;
    while !world.advance(until, step_limit.min(world.steps + BETWEEN_LOOKS), observe) {
        if is_out_of_budget(world, until) {
            return Err(out_of_budget(world));
        }
        if world.steps >= step_limit {
            return Ok(false);
        }
    }
    Ok(true)
}

pub(super) fn play(
    world: &mut World,
    until: Millis,
    observe: &mut dyn FnMut(Event),
) -> Result<(), LimitError> {
    reach(world, until, u64::MAX, observe).map(drop)
}
