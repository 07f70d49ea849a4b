//! Partitions and sets of them.

use crate::vocabulary::TopicId;
use alloc::{sync::Arc, vec::Vec};
use core::ops::Deref;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Partition {
    pub topic: TopicId,
    pub index: usize,
}

impl Partition {
    /// Every partition of one topic.
    pub fn all(topic: TopicId, count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count).map(move |index| Self { topic, index })
    }
}

/// Sorted, and cheap to clone: one set travels through many messages and events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Partitions(Arc<[Partition]>);

impl Partitions {
    pub fn has(&self, partition: Partition) -> bool {
        self.0.binary_search(&partition).is_ok()
    }

    pub fn without(&self, other: &Self) -> Self {
        self.filtered(&|partition| !other.has(partition))
    }

    pub fn filtered(&self, keep: &dyn Fn(Partition) -> bool) -> Self {
        Self(self.iter().copied().filter(|&partition| keep(partition)).collect())
    }
}

impl From<Vec<Partition>> for Partitions {
    fn from(mut list: Vec<Partition>) -> Self {
        list.sort_unstable();
        list.dedup();
        Self(list.into())
    }
}

impl Deref for Partitions {
    type Target = [Partition];

    fn deref(&self) -> &[Partition] {
        &self.0
    }
}

/// A value for each partition. It grows on writing, so untouched topics cost nothing.
#[derive(Clone, Debug, Default)]
pub struct PerPartition<T>(Vec<Vec<T>>);

impl<T: Copy + Default> PerPartition<T> {
    pub fn get(&self, partition: Partition) -> T {
        self.0
            .get(partition.topic)
            .and_then(|topic| topic.get(partition.index))
            .copied()
            .unwrap_or_default()
    }

    pub fn slot(&mut self, partition: Partition) -> &mut T {
        if self.0.len() <= partition.topic {
            self.0.resize(partition.topic + 1, Vec::new());
        }
        let topic = &mut self.0[partition.topic];
        if topic.len() <= partition.index {
            topic.resize(partition.index + 1, T::default());
        }
        &mut topic[partition.index]
    }
}
