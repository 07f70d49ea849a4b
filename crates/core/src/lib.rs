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
//! for (rules, fenced) in [(Rules::Classic, "old"), (Rules::Course, "new")] {
//!     let mut run = Simulation::new(&scenario.with_rules(rules));
//!     run.advance_to(30_000)?;
//!     assert_eq!(run.facts().get(fenced, "error"), Some(&Value::from("FencedInstanceIdException")));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A program can also act on a run as it goes, follow its [`Event`]s, and take a [`Snapshot`]:
//!
//! ```
//! use groupsim_core::{GroupEvent, Kind, Scenario, Scope, Simulation};
//!
//! let scenario = Scenario::parse("topic orders partitions=2\ngroup billing\nat 0s start c1 c2")?;
//! let mut run = Simulation::new(&scenario);
//! run.advance_to(20_000)?;
//! run.act("cut c2")?;
//!
//! // The coordinator gives up on c2 one session after its last heartbeat.
//! let mut removed = Vec::new();
//! for event in run.events_until(80_000) {
//!     let event = event?;
//!     if let Kind::Group(GroupEvent::Removed { consumer, .. }) = event.kind {
//!         removed.push((consumer, event.at / 1000));
//!     }
//! }
//! let c2 = scenario.consumer("c2").unwrap();
//! assert_eq!(removed, [(c2, 63)]);
//!
//! // c2 has not heard, so two processes believe that they own its partition.
//! let billing = &run.snapshot(Scope::ALL).groups[0];
//! assert!(billing.member(c2).is_none());
//! assert_eq!(billing.partitions[1].readers.len(), 2);
//! assert!(!billing.partitions[1].repeated.is_empty());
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

/// The layers around the simulation, for the other crates of this repository. They change without notice.
#[cfg(feature = "internal")]
#[doc(hidden)]
pub mod internal {
    macro_rules! expose {
        ($($name:ident)+) => { $(pub mod $name { pub use crate::$name::*; })+ };
    }
    expose!(dice vocabulary language trace facts run words teaching);
}

pub use facts::Facts;
pub use language::{ParseError, duration as parse_time};
pub use run::{ActError, Events, LimitError, Log, Scenario, Simulation, Warning};
pub use trace::{
    Act, Activity, Api, BatchProgress, BrokerSnapshot, Callback, Cause, ConsumerEvent,
    ConsumerSnapshot, Event, Fields, FollowedKey, GroupEvent, GroupSnapshot, Handover, KeyedRecord,
    Kind, Listed, Member, Message, Note, Offer, PartitionSnapshot, ProcessSnapshot, Reader,
    Refusal, Removal, Routine, Scope, Setup, Share, Snapshot, Timer, TopicSnapshot, Totals, Unmet,
};
pub use vocabulary::time::stamp as format_time;
pub use vocabulary::{
    Assignor, BrokerId, Client, ConsumerId, Ending, ErrorCode, Exception, Failure, GroupId,
    GroupState, HeartbeatPurpose, Holder, Leaving, Partition, Partitions, Phase, Protocol, Rejoin,
    ResetTo, Rules, Status, Swap, TopicId, Value, Verb,
};
