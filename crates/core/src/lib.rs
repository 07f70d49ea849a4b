//! A deterministic simulation of Kafka consumer groups.
//!
//! A run is a pure function of its scenario: there is no clock, no I/O and no `std`.
//!
//! ```
//! use groupsim_core::{Rules, Scenario, Simulation, Value};
//!
//! let scenario = Scenario::parse(
//!     "topic orders partitions=3
//!      group order-processors group.instance.id=pod-a
//!      at 0s  start old
//!      at 20s start new",
//! )?;
//!
//! // Kafka fences the older process. The course says that it fences the newcomer.
//! for (model, fenced) in [(Rules::Classic, "old"), (Rules::Course, "new")] {
//!     let mut run = Simulation::new(&scenario.with_rules(model));
//!     run.advance_to(30_000)?;
//!     assert_eq!(run.facts().get(fenced, "error"), Some(&Value::from("FencedInstanceIdException")));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![no_std]
#![cfg_attr(not(feature = "internal"), allow(dead_code, unused_imports), warn(missing_docs))]

extern crate alloc;

#[macro_use]
mod vocabulary;

#[cfg(feature = "internal")]
mod dice;
mod facts;
mod language;
mod run;
mod teaching;
mod trace;
mod words;
mod world;

/// The engine's insides, for the other crates of this repository. They change without notice.
#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($name:ident)+) => { $(pub mod $name { pub use crate::$name::*; })+ };
    }
    expose!(dice vocabulary language trace facts world run words teaching);
}

pub use facts::Facts;
pub use language::ParseError;
pub use run::{LimitError, Scenario, Simulation};
pub use trace::Unmet;
/// Another name for [`Rules`].
pub use vocabulary::Rules as Model;
pub use vocabulary::{Rules, Value};
