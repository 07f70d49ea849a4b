//! What an all-seeing observer counts for one group. No consumer or coordinator acts on it, but that a
//! handover tells whose disk has a partition's latest state.

use super::key_order::KeyOrder;
use super::offset_set::OffsetSet;
use super::subscriptions::Subscriptions;
use super::topic_log::TopicLog;
use super::witness::Witness;
use crate::trace::{Handover, Routine};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{ConsumerId, Partition, Partitions, PerId, PerPartition, TopicId};
use alloc::sync::Arc;
use core::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub routine: Routine,
    pub witness: Witness,
    pub key_order: KeyOrder,
    pub duplicates: u64,
    /// Records processed at least once.
    pub processed: u64,
    pub rebalances: u64,
    pub failures: u64,
    pub moved: u64,
    pub callbacks: u64,
    /// Records from before the group first read anything, which no learner thinks of as lost.
    pub skipped_at_first: u64,
    subscriptions: Subscriptions,
    partitions: PerPartition<Progress>,
    /// These two are large and seldom change, so copies of a run share them.
    handovers: Arc<PerPartition<Option<Handover>>>,
    mishaps: Arc<PerPartition<Mishaps>>,
    /// The size of all the gaps together.
    skipped: u64,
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
}

/// The records of a partition that were not processed exactly once.
#[derive(Clone, Debug, Default)]
pub struct Mishaps {
    /// Offsets below the frontier that nobody has processed.
    pub gaps: OffsetSet,
    pub repeats: OffsetSet,
    /// The gap up to here is from before the group first read anything.
    pub began_at: u64,
}

/// Older runs of repeats are only counted.
pub const MOST_RUNS: usize = 16;

impl Tally {
    pub fn progress(&self, partition: Partition) -> Progress {
        self.partitions.get(partition)
    }

    pub fn subscriptions(&self) -> &Subscriptions {
        &self.subscriptions
    }

    /// Makes the change, and counts the partitions of each topic that comes or goes by it.
    pub fn resubscribe(
        &mut self,
        counts: &PerId<TopicId, usize>,
        now: Millis,
        change: impl FnOnce(&mut Subscriptions),
    ) {
        self.count_unread(now);
        change(&mut self.subscriptions);
        for topic in core::mem::take(&mut self.subscriptions.changed) {
            let partitions = Partition::all(topic, counts[topic]);
            let unread = partitions.filter(|&each| self.progress(each).readers == 0).count() as u64;
            match self.subscriptions.has(topic) {
                true => self.unread += unread,
                false => self.unread -= unread,
            }
        }
    }

    pub fn topic_grew(&mut self, topic: TopicId, added: usize, now: Millis) {
        self.count_unread(now);
        if self.subscriptions.has(topic) {
            self.unread += added as u64;
        }
    }

    /// Counts a process in (`+1`) or out (`-1`) as a holder, and perhaps reader, of these partitions.
    pub fn hold(&mut self, partitions: &Partitions, reading: bool, change: i16, now: Millis) {
        self.count_unread(now);
        for &partition in partitions.iter() {
            let progress = self.partitions.slot(partition);
            progress.holders = progress.holders.wrapping_add_signed(change);
            if reading {
                let counts = self.subscriptions.has(partition.topic);
                self.unread -= u64::from(counts && progress.readers == 0);
                progress.readers = progress.readers.wrapping_add_signed(change);
                self.unread += u64::from(counts && progress.readers == 0);
            }
        }
    }

    /// Counts afresh what is kept by hand, given what each process holds and whether it reads.
    pub fn check(
        &self,
        counts: &PerId<TopicId, usize>,
        holdings: &mut dyn Iterator<Item = (&Partitions, bool)>,
    ) {
        let mut counted = PerPartition::<Progress>::default();
        for (partitions, is_reading) in holdings {
            for &partition in partitions.iter() {
                let progress = counted.slot(partition);
                progress.holders += 1;
                progress.readers += u16::from(is_reading);
            }
        }
        let mut unread = 0;
        for partition in counts.entries().flat_map(|(topic, &count)| Partition::all(topic, count)) {
            let Progress { holders, readers, .. } = counted.get(partition);
            debug_assert_eq!(self.progress(partition).holders, holders);
            debug_assert_eq!(self.progress(partition).readers, readers);
            unread += u64::from(readers == 0 && self.subscriptions.has(partition.topic));
        }
        debug_assert_eq!(self.unread, unread);
        debug_assert_eq!(
            self.skipped,
            self.mishaps.values().map(|mishaps| mishaps.gaps.count_from(0)).sum::<u64>()
        );
        debug_assert_eq!(
            self.processed + self.skipped,
            self.partitions.values().map(|progress| progress.frontier).sum::<u64>()
        );
    }

    fn count_unread(&mut self, now: Millis) {
        self.unread_millis = self.unread_millis(now);
        self.unread_counted_at = now;
    }

    /// The time that partitions went unread, summed over partitions.
    pub fn unread_millis(&self, now: Millis) -> Millis {
        self.unread_millis + self.unread * (now - self.unread_counted_at)
    }

    /// As [`KeyOrder::count`].
    pub fn count_out_of_order(&mut self, logs: &PerId<TopicId, TopicLog>) -> usize {
        let partitions = &self.partitions;
        self.key_order.count(logs, &|partition| partitions.get(partition).frontier)
    }

    pub fn skipped(&self) -> u64 {
        self.skipped
    }

    pub fn mishaps(&self, partition: Partition) -> Option<&Mishaps> {
        self.mishaps.find(partition)
    }

    pub fn handover(&self, partition: Partition) -> Option<Handover> {
        self.handovers.get(partition)
    }

    pub fn took_up(&mut self, partitions: &Partitions, to: ConsumerId, at: Millis) {
        let handovers = Arc::make_mut(&mut self.handovers);
        for &partition in partitions.iter() {
            let last = handovers.slot(partition);
            self.moved += u64::from(last.is_some_and(|last| last.to != to));
            *last = Some(Handover { at, from: last.map(|last| last.to), to });
        }
    }

    /// Moves the frontier up to `offset`, and returns how many records that passes over.
    pub fn skip_to(&mut self, partition: Partition, offset: u64) -> u64 {
        let progress = self.partitions.slot(partition);
        let passed = offset.saturating_sub(progress.frontier);
        if passed > 0 {
            Arc::make_mut(&mut self.mishaps).slot(partition).gaps.insert(progress.frontier..offset);
            self.skipped += passed;
            progress.frontier = offset;
        }
        passed
    }

    /// Notes that the `passed` records before `offset` are from before the group's time.
    pub fn begin_at(&mut self, partition: Partition, offset: u64, passed: u64) {
        Arc::make_mut(&mut self.mishaps).slot(partition).began_at = offset;
        self.skipped_at_first += passed;
    }

    /// How many of the records from `offset` on have been processed before.
    pub fn processed_from(&self, partition: Partition, offset: u64) -> u64 {
        let behind = self.progress(partition).frontier.saturating_sub(offset);
        if behind == 0 {
            return 0;
        }
        behind - self.mishaps(partition).map_or(0, |mishaps| mishaps.gaps.count_from(offset))
    }

    /// The totals do not depend on the order of calls, which lets consumers report lazily.
    #[inline]
    pub fn process(&mut self, partition: Partition, offsets: Range<u64>) {
        if offsets.is_empty() {
            return;
        }
        let mut progress = self.partitions.slot(partition);
        if offsets.start > progress.frontier {
            self.skip_to(partition, offsets.start);
            progress = self.partitions.slot(partition);
        }
        let behind_frontier = offsets.start..offsets.end.min(progress.frontier);
        self.processed += offsets.end.saturating_sub(progress.frontier);
        progress.frontier = progress.frontier.max(offsets.end);
        if !behind_frontier.is_empty() {
            self.go_back_over(partition, behind_frontier);
        }
    }

    /// Each of these records either fills a gap or is a repeat.
    #[cold]
    fn go_back_over(&mut self, partition: Partition, offsets: Range<u64>) {
        let Mishaps { gaps, repeats, .. } = Arc::make_mut(&mut self.mishaps).slot(partition);
        let mut from = offsets.start;
        for filled in
            gaps.remove(&offsets).into_iter().chain(core::iter::once(offsets.end..offsets.end))
        {
            repeats.insert(from..filled.start);
            self.duplicates += filled.start - from;
            self.processed += filled.end - filled.start;
            self.skipped -= filled.end - filled.start;
            from = filled.end;
        }
        repeats.keep_latest(MOST_RUNS);
    }
}
