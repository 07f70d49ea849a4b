//! Partitions and sets of them.

use crate::vocabulary::{Id, PerId, TopicId};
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

impl TopicId {
    /// `topics` are sorted. Most subscriptions are a run of neighbours, which needs no search.
    pub(crate) fn is_among(self, topics: &[Self]) -> bool {
        let [first, .., last] = *topics else { return topics.contains(&self) };
        (first..=last).contains(&self)
            && (last.index() - first.index() + 1 == topics.len()
                || topics.binary_search(&self).is_ok())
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
        if other.is_empty() {
            return self.clone();
        }
        if Arc::ptr_eq(&self.0, &other.0) {
            return Self::default();
        }
        let mut place_of = other.finder();
        self.retained(&mut |partition| place_of(partition).is_none())
    }

    pub(crate) fn shared_with(&self, other: &Self) -> Self {
        let mut place_of = other.finder();
        self.retained(&mut |partition| place_of(partition).is_some())
    }

    pub(crate) fn is_within(&self, other: &Self) -> bool {
        let mut place_of = other.finder();
        self.len() <= other.len() && self.iter().all(|&partition| place_of(partition).is_some())
    }

    /// Gives the place of each partition, if they are asked for in order. Sets that are compared are
    /// mostly alike, so the one after the last match is tried first.
    pub(crate) fn finder(&self) -> impl FnMut(Partition) -> Option<usize> {
        let mut next = 0;
        move |partition| {
            if self.get(next).is_some_and(|&held| held < partition) {
                next += self[next..].partition_point(|&held| held < partition);
            }
            (self.get(next) == Some(&partition)).then(|| {
                next += 1;
                next - 1
            })
        }
    }

    /// Those of `topics`, out of `all_topics` that exist. Most subscriptions are to all, which needs no look.
    pub(crate) fn of_topics(&self, topics: &[TopicId], all_topics: usize) -> Self {
        match topics.len() == all_topics {
            true => self.clone(),
            false => self.filtered(&|partition| partition.topic.is_among(topics)),
        }
    }

    pub(crate) fn filtered(&self, keep: &dyn Fn(Partition) -> bool) -> Self {
        self.retained(&mut |partition| keep(partition))
    }

    /// Asks once for each, in order. A set that loses nothing is shared.
    fn retained(&self, keep: &mut dyn FnMut(Partition) -> bool) -> Self {
        let Some(first_dropped) = self.iter().position(|&partition| !keep(partition)) else {
            return self.clone();
        };
        let mut kept = Vec::with_capacity(self.len());
        kept.extend_from_slice(&self[..first_dropped]);
        kept.extend(self[first_dropped + 1..].iter().filter(|&&partition| keep(partition)));
        Self(kept.into())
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
    /// With room for all at once.
    pub fn of_counts(counts: &PerId<TopicId, usize>) -> Self {
        Self(counts.map(|&count| alloc::vec![T::default(); count]))
    }

    pub fn find(&self, partition: Partition) -> Option<&T> {
        self.0.get(partition.topic)?.get(partition.index)
    }

    pub fn get(&self, partition: Partition) -> T {
        self.find(partition).cloned().unwrap_or_default()
    }

    #[inline]
    pub fn slot(&mut self, partition: Partition) -> &mut T {
        let topic = self.0.slot(partition.topic);
        if topic.len() <= partition.index {
            Self::grow(topic, partition.index + 1);
        }
        &mut topic[partition.index]
    }

    #[cold]
    fn grow(topic: &mut Vec<T>, count: usize) {
        topic.resize(count, T::default());
    }

    /// Those written so far.
    pub fn of_topic(&self, topic: TopicId) -> &[T] {
        self.0.get(topic).map_or(&[], Vec::as_slice)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().flatten()
    }
}
