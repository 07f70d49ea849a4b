//! All that leaves the simulation.

mod event;
mod unmet;

pub use event::*;
pub use unmet::Unmet;
