//! Log lines, and the causes that they point to. No message is recognised yet.

use crate::core::vocabulary::{Client, Key};
use crate::{FindingId, Mishap, Understanding};
use std::ops::RangeInclusive;

#[derive(Default)]
pub struct LogReader {}

impl LogReader {
    /// Says whether the line is a message that it knows.
    pub fn line(&mut self, _number: usize, _text: &str) -> bool {
        false
    }

    pub fn finish(self, _settings: &[RangeInclusive<usize>]) -> LogReading {
        LogReading {}
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogReading {}

impl LogReading {
    pub fn is_empty(&self) -> bool {
        true
    }

    pub fn client(&self) -> Option<Client> {
        None
    }

    /// The most likely first.
    pub fn causes(&self, _understood: &Understanding) -> Vec<Cause> {
        Vec::new()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub id: FindingId,
    pub summary: String,
    pub lines: Vec<usize>,
    pub mishap: Option<Mishap>,
    /// Numbers that the log gives.
    pub values: Vec<(Key, u64)>,
}
