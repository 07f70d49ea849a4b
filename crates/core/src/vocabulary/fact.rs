//! The names of facts, and their values.

use alloc::string::String;
use core::fmt;
use serde::{Serialize, Serializer};

keywords! {
    Fact {
        State = "state",
        Generation = "generation",
        Members = "members",
        Idle = "idle",
        Leader = "leader",
        Coordinator = "coordinator",
        Assignor = "assignor",
        Unread = "unread",
        Lag = "lag",
        Duplicates = "duplicates",
        Skipped = "skipped",
        Processed = "processed",
        Rebalances = "rebalances",
        UnreadSeconds = "unread-seconds",
        Failures = "failures",
        OutOfOrder = "out-of-order",
        Moved = "moved",
        Callbacks = "callbacks",
        Status = "status",
        Member = "member",
        Partitions = "partitions",
        Count = "count",
        Error = "error",
        Starts = "starts",
        Epoch = "epoch",
    }
}

impl Fact {
    pub fn is_of_group(self) -> bool {
        self < Self::Status
    }

    pub fn needs_progress(self) -> bool {
        matches!(self, Self::Duplicates | Self::Skipped | Self::Processed | Self::OutOfOrder)
    }
}

/// The value of one fact.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A count, a generation, an epoch or a broker's number.
    Number(i64),
    /// A name, a list of partitions, `yes`, `no` or `none`.
    Text(String),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => serializer.serialize_i64(*number),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}
