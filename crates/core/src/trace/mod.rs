//! All that leaves the simulation: events and snapshots, as plain data.

mod act;
mod cause;
mod event;
mod flat;
mod message;
mod note;
mod snapshot;
mod unmet;

pub use act::*;
pub use cause::*;
pub use event::*;
pub use message::*;
pub use note::*;
pub use snapshot::*;
pub use unmet::*;
