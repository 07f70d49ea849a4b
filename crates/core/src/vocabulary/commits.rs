//! Commits that are made by hand: an application's, and an operator's.

use super::time::{self, Millis};
use alloc::string::String;
use core::fmt;
use serde::{Serialize, Serializer};

/// When it commits, with `enable.auto.commit=false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandCommit {
    /// `commitSync()` after each batch.
    After,
    /// `commitSync()` as soon as `poll()` has returned a batch.
    Before,
    /// `commitAsync()` after each batch.
    Async,
    /// `commitSync()` between two polls, once this long has passed since the last.
    Every(Millis),
}

impl HandCommit {
    pub const NAMED: [Self; 3] = [Self::After, Self::Before, Self::Async];
    pub const NAMES: [&str; 3] = ["after", "before", "async"];

    /// As a scenario spells it.
    pub fn text(self) -> String {
        let [after, before, unawaited] = Self::NAMES;
        match self {
            Self::After => after.into(),
            Self::Before => before.into(),
            Self::Async => unawaited.into(),
            Self::Every(interval) => time::literal(interval),
        }
    }
}

/// Where an operator puts a group's offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ResetTo {
    /// The start of each partition's log.
    Earliest,
    /// The end of each.
    Latest,
    /// This offset, or the nearest that a partition has.
    Offset(u64),
}

impl fmt::Display for ResetTo {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Earliest => out.write_str("earliest"),
            Self::Latest => out.write_str("latest"),
            Self::Offset(offset) => offset.fmt(out),
        }
    }
}

impl Serialize for ResetTo {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Earliest | Self::Latest => serializer.collect_str(self),
            Self::Offset(offset) => serializer.serialize_u64(offset),
        }
    }
}

keywords! {
    /// What its `onPartitionsRevoked` does.
    OnRevoke {
        Return = "return",
        Hang = "hang",
        Commit = "commit",
    }
}
