//! A deterministic simulation of Kafka consumer groups.
//!
//! A run is a pure function of its scenario: there is no clock, no I/O and no `std`.
//!
//! ```
//! use groupsim_core::{Model, Scenario, Simulation, Value};
//!
//! let scenario = Scenario::parse(
//!     "topic orders partitions=3
//!      group order-processors group.instance.id=pod-a
//!      at 0s  start old
//!      at 20s start new",
//! )?;
//!
//! // Kafka fences the older process. The course says that it fences the newcomer.
//! for (model, fenced) in [(Model::Classic, "old"), (Model::Course, "new")] {
//!     let mut run = Simulation::new(&scenario.with_model(model));
//!     run.advance_to(30_000)?;
//!     assert_eq!(run.facts().get(fenced, "error"), Some(&Value::from("FencedInstanceIdException")));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![no_std]
#![cfg_attr(not(feature = "internal"), allow(dead_code, unused_imports), warn(missing_docs))]

extern crate alloc;

#[macro_use]
mod keywords;

mod assign;
mod chance;
mod consumer;
mod context;
mod coordinator;
mod event;
mod facts;
mod limits;
mod order;
mod partitions;
mod protocol;
mod replay;
mod scenario;
mod simulation;
mod tally;
mod teaching;
mod time;
mod topic_log;
mod words;
mod world;

/// The engine's insides, for the other crates of this repository. They change without notice.
#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($name:ident)+) => { $(pub mod $name { pub use crate::$name::*; })+ };
    }
    expose!(assign chance consumer coordinator event facts limits order partitions protocol replay scenario teaching time words world);
}

pub use facts::{Facts, Unmet, Value};
pub use scenario::{Model, ParseError};
pub use simulation::{LimitError, Scenario, Simulation};
