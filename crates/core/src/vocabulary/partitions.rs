//! Partitions and sets of them.

use crate::vocabulary::{PerId, TopicId};
use alloc::{sync::Arc, vec::Vec};
use core::ops::Deref;
use serde::Serialize;

/// One partition of a topic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Partition {
    /// Its topic.
    pub topic: TopicId,
    /// Its number, from 0.
    pub index: usize,
}

impl Partition {
    /// Every partition of one topic.
    pub(crate) fn all(topic: TopicId, count: usize) -> impl Iterator<Item = Self> + Clone {
        (0..count).map(move |index| Self { topic, index })
    }
}

/// Sorted, and cheap to clone: one set travels through many messages and events.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Partitions(Arc<[Partition]>);

impl Partitions {
    /// Whether the set holds this partition.
    pub fn has(&self, partition: Partition) -> bool {
        self.0.binary_search(&partition).is_ok()
    }

    pub(crate) fn without(&self, other: &Self) -> Self {
        self.filtered(&|partition| !other.has(partition))
    }

    pub(crate) fn filtered(&self, keep: &dyn Fn(Partition) -> bool) -> Self {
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
pub struct PerPartition<T>(PerId<TopicId, Vec<T>>);

impl<T: Clone + Default> PerPartition<T> {
    pub fn find(&self, partition: Partition) -> Option<&T> {
        self.0.get(partition.topic)?.get(partition.index)
    }

    pub fn get(&self, partition: Partition) -> T {
        self.find(partition).cloned().unwrap_or_default()
    }

    pub fn slot(&mut self, partition: Partition) -> &mut T {
        let topic = self.0.slot(partition.topic);
        if topic.len() <= partition.index {
            topic.resize(partition.index + 1, T::default());
        }
        &mut topic[partition.index]
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }
}
