//! Where in each partition the application reads on.

use super::{Application, Positioning};
use crate::trace::ConsumerEvent;
use crate::vocabulary::{Exception, Failure, OffsetReset, Partition, Partitions};
use crate::world::context::Context;
use crate::world::races::Delay;
use alloc::vec::Vec;

impl Application {
    pub fn hold(&mut self, ctx: &mut Context, holds: Partitions) {
        self.reconsider(ctx);
        let old = core::mem::replace(&mut self.holds, holds);
        let places: Vec<Option<usize>> = self.holds.iter().copied().map(old.finder()).collect();
        let kept = |values: &[u64]| {
            places.iter().map(|place| place.map_or(0, |place| values[place])).collect()
        };
        (self.fetched, self.saved) = (kept(&self.fetched), kept(&self.saved));
        self.served_from = kept(&self.served_from);
        self.positions = places.iter().map(|&place| self.positions[place?]).collect();
        self.is_draining = false;
        self.positioning =
            if self.positions.contains(&None) { Positioning::Needed } else { Positioning::Done };
    }

    /// It has yet to ask for some committed offsets.
    pub fn lacks_positions(&self) -> bool {
        self.positioning == Positioning::Needed
    }

    /// The partitions whose committed offsets must be asked for now.
    pub fn take_unpositioned(&mut self) -> Option<Partitions> {
        self.lacks_positions().then(|| {
            self.positioning = Positioning::Asked;
            let unknown =
                self.holds.iter().zip(&self.positions).filter(|(_, position)| position.is_none());
            unknown.map(|(&partition, _)| partition).collect::<Vec<_>>().into()
        })
    }

    pub fn offset_fetch_lost(&mut self) {
        if self.positioning == Positioning::Asked && self.positions.contains(&None) {
            self.positioning = Positioning::Needed;
        }
    }

    /// What `poll()` throws if a partition has no offset, and may not be reset.
    pub fn check_positions(&self) -> Result<(), Failure> {
        match self.positioning {
            Positioning::Impossible => Err(Exception::NoOffsetForPartition.into()),
            Positioning::Done
            | Positioning::Needed
            | Positioning::Asked
            | Positioning::OutOfRange => Ok(()),
        }
    }

    /// Where `auto.offset.reset` has it go, if anywhere.
    pub(super) fn reset_offset(&self, ctx: &Context, partition: Partition) -> Option<u64> {
        let log = &ctx.logs[partition.topic];
        let start = log.start(partition.index);
        match self.config.offset_reset {
            OffsetReset::Earliest => Some(start),
            OffsetReset::Latest => {
                // The end is that of what can be read, which stands still while a replica is awaited.
                let delay = match ctx.paused_since(partition) {
                    Some(since) => ctx.now - since,
                    None => ctx.chance.delay(Delay::ReadableEnd(partition), ctx.now),
                };
                Some(log.end_behind(partition.index, ctx.now, delay).max(start))
            }
            OffsetReset::None => None,
        }
    }

    pub fn resume_from(&mut self, ctx: &mut Context, committed: &[(Partition, Option<u64>)]) {
        self.reconsider(ctx);
        let mut repeated = 0;
        let mut skipped = 0;
        let mut unprocessed = 0;
        let on_first_start = ctx.tally.processed == 0 && ctx.tally.rebalances <= 1;
        let is_fetching = self.positions.iter().any(Option::is_some);
        for &(partition, committed) in committed {
            let Some(index) = self
                .holds
                .binary_search(&partition)
                .ok()
                .filter(|&index| self.positions[index].is_none())
            else {
                continue;
            };
            let Some(offset) = committed.or_else(|| self.reset_offset(ctx, partition)) else {
                self.positioning = Positioning::Impossible;
                return;
            };
            // From an offset that is out of range, its first fetch will bring nothing.
            if offset >= ctx.logs[partition.topic].start(partition.index) {
                repeated += ctx.tally.processed_from(partition, offset);
            }
            let passed = ctx.skip_to(partition, offset);
            if committed.is_some() {
                unprocessed += passed;
            } else {
                if on_first_start && passed > 0 {
                    ctx.tally.begin_at(partition, offset, passed);
                }
                skipped += passed;
            }
            self.saved[index] = offset;
            self.positions[index] = Some(offset);
            self.begin_fetching(ctx, index, is_fetching);
        }
        if repeated > 0 {
            ctx.consumer_event(
                self.process.consumer,
                ConsumerEvent::Redelivery { records: repeated },
            );
        }
        if unprocessed > 0 {
            let event = ConsumerEvent::CommittedEarly { records: unprocessed };
            ctx.consumer_event(self.process.consumer, event);
        }
        if skipped > 0 && self.config.offset_reset == OffsetReset::Latest {
            ctx.consumer_event(
                self.process.consumer,
                ConsumerEvent::Skipped { records: skipped, on_first_start },
            );
        }
    }
}
