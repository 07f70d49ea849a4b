//! A partition, as one group has read it.

use super::Timer;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{ConsumerId, Partition};
use alloc::vec::Vec;
use core::ops::Range;
use serde::Serialize;

/// One partition, and how far one group is with it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PartitionSnapshot {
    /// Which.
    pub partition: Partition,
    /// The log start: the records before it are deleted.
    pub start: u64,
    /// The log end: the offset that the next record will get.
    pub end: u64,
    /// The records that it gets in 1,000 seconds.
    pub milli_rate: u64,
    /// When the newest record arrived, if that was at the present rate.
    #[serde(rename = "last_record_at_ms")]
    pub last_record_at: Option<Millis>,
    /// The group's committed offset.
    pub committed: Option<u64>,
    /// The offset at which the group began to read.
    pub began_at: u64,
    /// One past the furthest offset that the group has processed or skipped.
    pub frontier: u64,
    /// Some polling, connected process holds it, and has its state.
    pub is_read: bool,
    /// The processes that believe that they own it.
    pub readers: Vec<Reader>,
    /// The last time that a consumer took it up.
    pub handover: Option<Handover>,
    /// The last 16 runs of offsets that were processed more than once.
    pub repeated: Vec<Range<u64>>,
    /// The last 16 runs of offsets that nobody has processed, below the frontier.
    pub skipped: Vec<Range<u64>>,
}

/// Where one process stands in a partition.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reader {
    /// Who.
    pub consumer: ConsumerId,
    /// From its position, the next offset to process, to the end of what `poll()` has returned. `None` until it has a position.
    pub in_hand: Option<Range<u64>>,
    /// When it began on the record at its position, if that is the one that it is working on.
    #[serde(rename = "processing_since_ms")]
    pub processing_since: Option<Millis>,
    /// While it rebuilds its state for the partition, and so cannot read it yet.
    pub rebuild: Option<Timer>,
}

/// A consumer takes up a partition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Handover {
    /// When.
    #[serde(rename = "time_ms")]
    pub at: Millis,
    /// Who had taken it up before, which may be the same consumer.
    pub from: Option<ConsumerId>,
    /// Who took it.
    pub to: ConsumerId,
}

impl PartitionSnapshot {
    /// The records that the log still has, and that the group has not come to yet.
    pub fn waiting(&self) -> u64 {
        self.end - self.frontier.max(self.start)
    }

    /// The log end less the committed offset, which counts as 0 if there is none.
    pub fn lag(&self) -> u64 {
        self.end - self.committed.unwrap_or(0)
    }
}

impl Reader {
    /// The next offset that it will process.
    pub fn position(&self) -> Option<u64> {
        self.in_hand.as_ref().map(|in_hand| in_hand.start)
    }
}
