//! What an all-seeing observer counts for one group. No consumer or coordinator acts on it.

use crate::trace::Routine;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Partition, Partitions, PerPartition, TopicId};
use alloc::{vec, vec::Vec};
use core::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub routine: Routine,
    pub duplicates: u64,
    /// Records processed at least once.
    pub processed: u64,
    pub rebalances: u64,
    pub failures: u64,
    /// Records from before the group first read anything, which no learner thinks of as lost.
    pub skipped_at_first: u64,
    /// For each topic, whether a consumer of the group has subscribed to it. Empty until one starts.
    subscribed: Vec<bool>,
    partitions: PerPartition<Progress>,
    /// Offsets below a partition's frontier that nobody has processed.
    gaps: Vec<(Partition, Range<u64>)>,
    unread: u64,
    unread_millis: u64,
    unread_counted_at: Millis,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// One past the furthest offset that anyone has processed or skipped.
    pub frontier: u64,
    /// Processes that believe they own it, and those of them that are polling and connected.
    pub holders: u16,
    pub readers: u16,
    has_gaps: bool,
}

impl Tally {
    pub fn progress(&self, partition: Partition) -> Progress {
        self.partitions.get(partition)
    }

    /// `None` until a consumer has started.
    pub fn subscribes_to(&self, topic: TopicId) -> Option<bool> {
        self.subscribed.get(topic).copied()
    }

    pub fn subscribe(&mut self, topics: &[TopicId], counts: &[usize], now: Millis) {
        self.count_unread(now);
        if self.subscribed.is_empty() {
            self.subscribed = vec![false; counts.len()];
        }
        for &topic in topics {
            if !core::mem::replace(&mut self.subscribed[topic], true) {
                self.unread += counts[topic] as u64;
            }
        }
    }

    pub fn topic_grew(&mut self, topic: TopicId, added: usize, now: Millis) {
        self.count_unread(now);
        if self.subscribes_to(topic) == Some(true) {
            self.unread += added as u64;
        }
    }

    /// Counts a process in (`+1`) or out (`-1`) as a holder, and perhaps reader, of these partitions.
    pub fn hold(&mut self, partitions: &Partitions, reading: bool, change: i16, now: Millis) {
        self.count_unread(now);
        for &partition in partitions.iter() {
            let progress = self.partitions.slot(partition);
            progress.holders = progress.holders.wrapping_add_signed(change);
            if reading && self.subscribed.get(partition.topic) == Some(&true) {
                self.unread -= u64::from(progress.readers == 0);
                progress.readers = progress.readers.wrapping_add_signed(change);
                self.unread += u64::from(progress.readers == 0);
            }
        }
    }

    fn count_unread(&mut self, now: Millis) {
        (self.unread_millis, self.unread_counted_at) = (self.unread_millis(now), now);
    }

    /// The time that partitions went unread, summed over partitions.
    pub fn unread_millis(&self, now: Millis) -> Millis {
        self.unread_millis + self.unread * (now - self.unread_counted_at)
    }

    pub fn skipped(&self) -> u64 {
        self.gaps.iter().map(|(_, gap)| gap.end - gap.start).sum()
    }

    /// Moves the frontier up to `offset`, and returns how many records that passes over.
    pub fn skip_to(&mut self, partition: Partition, offset: u64) -> u64 {
        let progress = self.partitions.slot(partition);
        let passed = offset.saturating_sub(progress.frontier);
        if passed > 0 {
            self.gaps.push((partition, progress.frontier..offset));
            (progress.frontier, progress.has_gaps) = (offset, true);
        }
        passed
    }

    /// How many of the records from `offset` on have been processed before.
    pub fn processed_from(&self, partition: Partition, offset: u64) -> u64 {
        let behind = self.progress(partition).frontier.saturating_sub(offset);
        if behind == 0 {
            return 0;
        }
        let gaps = self.gaps.iter().filter(|(own, _)| *own == partition);
        behind - gaps.map(|(_, gap)| gap.end.saturating_sub(gap.start.max(offset))).sum::<u64>()
    }

    /// The totals do not depend on the order of calls, which lets consumers report lazily.
    pub fn process(&mut self, partition: Partition, offsets: Range<u64>) {
        if offsets.is_empty() {
            return;
        }
        self.skip_to(partition, offsets.start);
        let progress = self.partitions.slot(partition);
        let mut fresh = offsets.end.saturating_sub(progress.frontier);
        let may_fill_gaps = progress.has_gaps && offsets.start < progress.frontier;
        progress.frontier = progress.frontier.max(offsets.end);
        if may_fill_gaps {
            fresh += self.fill_gaps(partition, &offsets);
        }
        self.processed += fresh;
        self.duplicates += offsets.end - offsets.start - fresh;
    }

    fn fill_gaps(&mut self, partition: Partition, offsets: &Range<u64>) -> u64 {
        let overlaps = |(own, gap): &(Partition, Range<u64>)| {
            *own == partition && gap.start < offsets.end && offsets.start < gap.end
        };
        let mut filled = 0;
        while let Some(index) = self.gaps.iter().position(overlaps) {
            let (_, gap) = self.gaps.swap_remove(index);
            filled += gap.end.min(offsets.end) - gap.start.max(offsets.start);
            let remains = [gap.start..offsets.start, offsets.end..gap.end];
            self.gaps.extend(
                remains.into_iter().filter(|rest| !rest.is_empty()).map(|rest| (partition, rest)),
            );
        }
        filled
    }
}
