//! What an application that commits by hand does, and when.

use super::time::{self, Millis};
use alloc::string::String;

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

keywords! {
    /// What its `onPartitionsRevoked` does.
    OnRevoke {
        Return = "return",
        Hang = "hang",
        Commit = "commit",
    }
}
