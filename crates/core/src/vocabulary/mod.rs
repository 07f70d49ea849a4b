//! What every layer speaks of: ids, times, partitions, states, error codes and names.

#[macro_use]
mod keywords;

pub mod limits;
pub mod order;
mod partitions;
pub mod time;

pub use partitions::*;
