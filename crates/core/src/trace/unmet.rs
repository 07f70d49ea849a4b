//! A check that failed.

use crate::vocabulary::Value;
use alloc::string::String;
use core::fmt;
use serde::Serialize;

/// A check that did not hold.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unmet {
    /// The line of the `expect`, counted from 1.
    pub line: usize,
    /// The check, such as `c1 count>=2`.
    pub wanted: String,
    /// The fact's value, cut short if it is very long.
    pub found: Value,
}

impl fmt::Display for Unmet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}: wanted {}, found {}", self.line, self.wanted, self.found)
    }
}
