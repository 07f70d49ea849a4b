//! Reads the lines of clients and brokers, explains them, and ranks what may have caused them.
//!
//! No pasted text is kept. What comes out is line numbers, durations and sentences of our own.

mod causes;
mod fields;
mod lines;
mod matcher;
mod messages;
mod reader;
mod sign;
mod stamp;
mod timeline;

pub use lines::Lines;
pub use reader::LogReader;

use crate::core::vocabulary::time::Millis;
use crate::core::vocabulary::{Client, Key};
use crate::{FindingId, Mishap, Understanding};
use sign::Sign;
use timeline::Timeline;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct LogReading {
    entries: Vec<Entry>,
    unrecognised: Lines,
    client: Option<Client>,
    /// librdkafka states it when a poll is overdue.
    poll_interval: Option<Millis>,
    timeline: Timeline,
}

impl LogReading {
    /// Whether nothing was recognised.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// In the order of their first lines.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Blank lines, stack frames and settings are not among them.
    pub fn unrecognised(&self) -> &Lines {
        &self.unrecognised
    }

    /// The library that wrote most of the trouble, or else most of the lines.
    pub fn client(&self) -> Option<Client> {
        self.client
    }

    /// Some trouble, such as a refused login, has no cause that a run could show.
    pub fn has_trouble(&self) -> bool {
        self.entries.iter().any(|entry| entry.level == Level::Trouble)
    }

    /// The most likely first. A healthy log has none.
    pub fn causes(&self, understood: &Understanding) -> Vec<Cause> {
        causes::rank(self, understood)
    }
}

/// All the lines that mean the same.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub lines: Lines,
    pub writer: Writer,
    pub level: Level,
    /// The words by which the first of them was known, from our table and not from the line.
    pub quote: &'static str,
    pub explanation: &'static str,
    sign: Sign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    Client,
    Broker,
}

impl Writer {
    pub fn name(self) -> &'static str {
        match self {
            Self::Client => "client",
            Self::Broker => "broker",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Routine,
    /// Harmless by itself.
    Notice,
    Trouble,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Routine => "routine",
            Self::Notice => "notice",
            Self::Trouble => "trouble",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Cause {
    pub id: FindingId,
    pub certainty: Certainty,
    /// What in the log points to it.
    pub summary: String,
    /// Unless it is proven, which line or setting would settle it.
    pub settle: Option<&'static str>,
    /// The places of its evidence among [`LogReading::entries`].
    pub entries: Vec<usize>,
    /// The first few lines of that evidence.
    pub lines: Vec<usize>,
    /// Which variant of it to show.
    pub mishap: Option<Mishap>,
    /// Settings whose values the log gives away.
    pub values: Vec<(Key, u64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    Proven,
    Likely,
    Possible,
}

impl Certainty {
    pub fn name(self) -> &'static str {
        match self {
            Self::Proven => "proven",
            Self::Likely => "likely",
            Self::Possible => "possible",
        }
    }
}
