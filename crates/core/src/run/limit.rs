//! The limits on simulated time and on work.

use crate::facts::Observable;
use crate::trace::Event;
use crate::vocabulary::limits;
use crate::vocabulary::time::Millis;
use crate::words;
use crate::world::World;
use alloc::string::String;
use core::fmt;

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
    LimitError(words::out_of_budget(world.now()))
}

/// Advances within the limits.
pub(super) fn play(
    world: &mut World,
    until: Millis,
    observe: &mut dyn FnMut(Event),
) -> Result<(), LimitError> {
    foresee(world, until)?;
    if world.advance(until, limits::STEPS, observe) { Ok(()) } else { Err(out_of_budget(world)) }
}
