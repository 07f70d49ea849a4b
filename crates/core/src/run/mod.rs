//! Ways to drive a world: straight through, or back and forth.

mod replay;
mod simulation;

pub use replay::{History, Replay, Sample, Scout, Seek};
pub use simulation::{LimitError, Scenario, Simulation};
