//! The ways to drive a world. Nothing above this layer can reach one.

mod check;
mod limit;
mod log;
mod replay;
#[cfg(feature = "conformance")]
pub mod rigged;
mod scenario;
mod simulation;
pub mod throughput;
mod warning;

pub use check::{Checker, owners, right_options};
pub use limit::LimitError;
pub use log::Log;
pub use replay::{GroupSample, History, Lookahead, Precompute, Replay, Sample, Seek, Stint, Trail};
pub use scenario::Scenario;
pub use simulation::{ActError, Events, Simulation};
pub use warning::Warning;
