//! What every layer speaks of: ids, times, partitions, states, error codes and names.

#[macro_use]
mod keywords;

mod assignor;
mod clients;
mod commits;
mod course;
mod errors;
mod fact;
pub mod hash;
mod ids;
mod keys;
pub mod limits;
pub mod order;
mod partitions;
pub mod profile;
mod reasons;
mod rules;
mod situation;
mod states;
mod verb;

pub mod time;

pub use assignor::*;
pub use clients::*;
pub use commits::*;
pub use course::*;
pub use errors::*;
pub use fact::*;
pub use ids::*;
pub use keys::*;
pub use partitions::*;
pub use reasons::*;
pub use rules::*;
pub use situation::Situation;
pub use states::*;
pub use verb::*;
