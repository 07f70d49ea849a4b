//! A group's committed offsets.

use crate::vocabulary::{Partition, PerPartition};
use alloc::sync::Arc;

/// Copies of a run share them until the next commit.
#[derive(Clone, Debug, Default)]
pub struct Committed {
    offsets: Arc<PerPartition<Option<u64>>>,
    total: u64,
}

impl Committed {
    pub fn get(&self, partition: Partition) -> Option<u64> {
        self.offsets.get(partition)
    }

    /// All of them, added up.
    pub fn total(&self) -> u64 {
        debug_assert_eq!(self.total, self.offsets.values().flatten().sum::<u64>());
        self.total
    }

    pub(super) fn store(&mut self, commit: &[(Partition, u64)]) {
        let offsets = Arc::make_mut(&mut self.offsets);
        for &(partition, offset) in commit {
            self.total = self.total + offset - offsets.slot(partition).replace(offset).unwrap_or(0);
        }
    }
}
