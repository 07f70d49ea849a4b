//! All that leaves the simulation.

mod event;

pub use event::*;
