//! A topic's records, as arithmetic: no record is ever an object.
//!
//! The producer deals records round a cycle of slots, of which each partition has as many as its weight.
//! With keys, a slot is a key, and a partition's slots lie wherever its keys do.

use crate::language::Topic;
use crate::vocabulary::time::Millis;
use crate::world::deadline::Deadline;
use crate::world::key_spread::KeySpread;
use alloc::{sync::Arc, vec, vec::Vec};

/// Milliseconds times thousandths of a record a second, in one record.
const RECORD: u64 = 1_000_000;

#[derive(Clone, Debug)]
pub struct TopicLog {
    milli_rate: u64,
    rate_since: Millis,
    /// Dealt under the present lanes by `rate_since`: whole records, and millionths of the next.
    dealt: (u64, u64),
    /// Records from before the topic last grew.
    earlier: u64,
    cycle: u64,
    heaviest: u64,
    lanes: Arc<[Lane]>,
    /// Every lane has one slot and no earlier records, so none need be looked up.
    is_plain: bool,
    /// With keys: one from the start, and one more each time that it has grown.
    pub spreads: Vec<Arc<KeySpread>>,
    /// Where each partition's log starts. Those that were never trimmed are left out.
    starts: Arc<[u64]>,
}

#[derive(Clone, Copy, Debug)]
struct Lane {
    /// Its records from before the topic last grew.
    base: u64,
    first_slot: u64,
    weight: u64,
}

impl TopicLog {
    pub fn new(topic: &Topic) -> Self {
        let mut log = Self {
            milli_rate: topic.milli_rate,
            rate_since: 0,
            dealt: (topic.backlog, 0),
            earlier: 0,
            cycle: 0,
            heaviest: 0,
            lanes: [].into(),
            is_plain: false,
            spreads: Vec::new(),
            starts: [].into(),
        };
        if let Some(keys) = topic.keys {
            log.spread_keys(keys, vec![0; topic.partitions]);
            return log;
        }
        let divisor = topic.weights.iter().fold(0, |a, &b| gcd(a, b));
        let weights = if divisor == 0 {
            vec![1; topic.partitions]
        } else {
            topic.weights.iter().map(|weight| weight / divisor).collect()
        };
        log.lay_out(&weights, &[]);
        log
    }

    fn lay_out(&mut self, weights: &[u64], bases: &[u64]) {
        self.cycle = 0;
        self.heaviest = weights.iter().copied().max().unwrap_or(0);
        let lane = |(index, &weight): (usize, &u64)| {
            self.cycle += weight;
            Lane {
                base: bases.get(index).copied().unwrap_or(0),
                first_slot: self.cycle - weight,
                weight,
            }
        };
        self.lanes = weights.iter().enumerate().map(lane).collect();
        self.is_plain = self.lanes.iter().all(|lane| lane.weight == 1 && lane.base == 0);
    }

    fn spread_keys(&mut self, keys: u64, bases: Vec<u64>) {
        let spread = KeySpread::new(keys, self.earlier, bases);
        let weights: Vec<u64> = spread.slots.iter().map(|slots| slots.len() as u64).collect();
        self.lay_out(&weights, &spread.bases);
        self.spreads.push(Arc::new(spread));
    }

    /// With keys: the partition and the offset of the topic's record of this number.
    pub fn locate(&self, number: u64) -> (usize, u64) {
        let spread = self.spreads.iter().rfind(|spread| spread.first <= number);
        spread.expect("the first begins at 0").locate(number)
    }

    /// The reverse, for a record that has been written.
    pub fn number_at(&self, index: usize, offset: u64) -> u64 {
        let has_begun = |base: Option<&u64>| base.is_some_and(|&base| base <= offset);
        let spread = self.spreads.iter().rfind(|spread| has_begun(spread.bases.get(index)));
        spread.expect("a partition begins at 0").number_at(index, offset)
    }

    fn lane(&self, index: usize) -> Lane {
        match self.is_plain {
            true => Lane { base: 0, first_slot: index as u64, weight: 1 },
            false => self.lanes[index],
        }
    }

    pub fn partitions(&self) -> usize {
        self.lanes.len()
    }

    pub fn milli_rate(&self) -> u64 {
        self.milli_rate
    }

    /// One partition's share of the rate.
    pub fn partition_milli_rate(&self, index: usize) -> u64 {
        (self.milli_rate * self.lane(index).weight).div_ceil(self.cycle)
    }

    /// The largest such share.
    pub fn busiest_milli_rate(&self) -> u64 {
        (self.milli_rate * self.heaviest).div_ceil(self.cycle)
    }

    /// At the highest rate, this overflows after 21 days.
    fn dealt_by(&self, now: Millis) -> (u64, u64) {
        let millionths = self.dealt.1 + (now - self.rate_since) * self.milli_rate;
        (self.dealt.0 + millionths / RECORD, millionths % RECORD)
    }

    /// The records of all its partitions.
    pub fn size(&self, now: Millis) -> u64 {
        self.earlier + self.dealt_by(now).0
    }

    /// The log start offset.
    pub fn start(&self, index: usize) -> u64 {
        self.starts.get(index).copied().unwrap_or(0)
    }

    /// Deletes the records before this offset, as far as each partition has come.
    pub fn trim(&mut self, before: u64, now: Millis) {
        let start = |index| before.min(self.end(index, now)).max(self.start(index));
        self.starts = (0..self.partitions()).map(start).collect();
    }

    /// The log end offset.
    pub fn end(&self, index: usize, now: Millis) -> u64 {
        self.ends(now)(index)
    }

    /// Likewise, but without the records of the last `delay`.
    pub fn end_behind(&self, index: usize, now: Millis, delay: Millis) -> u64 {
        self.end(index, now.saturating_sub(delay).max(self.rate_since))
    }

    /// [`Self::end`], for many partitions at the cost of one division.
    pub fn ends(&self, now: Millis) -> impl Fn(usize) -> u64 {
        let (records, _) = self.dealt_by(now);
        let cycles = records / self.cycle;
        let slot = records % self.cycle;
        let spread = self.spreads.last();
        move |index| {
            let lane = self.lane(index);
            let begun = match spread {
                Some(spread) => spread.slots[index].partition_point(|&its| its < slot) as u64,
                None => slot.saturating_sub(lane.first_slot).min(lane.weight),
            };
            lane.base + cycles * lane.weight + begun
        }
    }

    /// When the partition gets its next record, if the rate stays as it is.
    pub fn next_record_at(&self, index: usize, now: Millis) -> Deadline {
        Deadline(self.arrival(index, self.end(index, now)))
    }

    /// When a record arrives at the present rate. `None` if it came before that rate, or never comes.
    pub fn arrival(&self, index: usize, offset: u64) -> Option<Millis> {
        let lane = self.lane(index);
        if self.milli_rate == 0 || lane.weight == 0 {
            return None;
        }
        let since_base = offset.checked_sub(lane.base)?;
        let place = since_base % lane.weight;
        let slot = match self.spreads.last() {
            Some(spread) => spread.slots[index][place as usize],
            None => lane.first_slot + place,
        };
        let before = since_base / lane.weight * self.cycle + slot;
        let to_deal = (before.checked_sub(self.dealt.0)? + 1).checked_mul(RECORD)? - self.dealt.1;
        self.rate_since.checked_add(to_deal.div_ceil(self.milli_rate))
    }

    pub fn set_rate(&mut self, milli_rate: u64, now: Millis) {
        self.dealt = self.dealt_by(now);
        self.rate_since = now;
        self.milli_rate = milli_rate;
    }

    /// New partitions get the smallest weight in use, or the keys that now hash to them.
    pub fn grow(&mut self, partitions: usize, now: Millis) {
        let mut bases: Vec<u64> = (0..self.partitions()).map(self.ends(now)).collect();
        let mut weights: Vec<u64> = self.lanes.iter().map(|lane| lane.weight).collect();
        weights.resize(
            partitions,
            weights.iter().copied().filter(|&weight| weight > 0).min().unwrap_or(1),
        );
        self.earlier = self.size(now);
        self.dealt = (0, self.dealt_by(now).1);
        self.rate_since = now;
        bases.resize(partitions, 0);
        match self.spreads.first() {
            Some(spread) => self.spread_keys(spread.keys(), bases),
            None => self.lay_out(&weights, &bases),
        }
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
