//! A group's committed offsets.

use crate::vocabulary::{Partition, PerPartition, TopicId};
use alloc::sync::Arc;
use core::num::NonZeroU64;

/// Copies of a run share them until the next commit.
#[derive(Clone, Debug, Default)]
pub struct Committed {
    /// One more than each offset, which halves their size.
    offsets: Arc<PerPartition<Option<NonZeroU64>>>,
    total: u64,
}

impl Committed {
    pub fn get(&self, partition: Partition) -> Option<u64> {
        self.offsets.get(partition).map(offset_of)
    }

    /// All of them, added up.
    pub fn total(&self) -> u64 {
        debug_assert_eq!(
            self.total,
            self.offsets.values().flatten().copied().map(offset_of).sum::<u64>()
        );
        self.total
    }

    pub fn total_in(&self, topic: TopicId) -> u64 {
        self.offsets.of_topic(topic).iter().flatten().copied().map(offset_of).sum()
    }

    pub(super) fn store(&mut self, commit: &[(Partition, u64)]) {
        let offsets = Arc::make_mut(&mut self.offsets);
        for &(partition, offset) in commit {
            let old = offsets.slot(partition).replace(NonZeroU64::MIN.saturating_add(offset));
            self.total = self.total + offset - old.map_or(0, offset_of);
        }
    }
}

fn offset_of(stored: NonZeroU64) -> u64 {
    stored.get() - 1
}
