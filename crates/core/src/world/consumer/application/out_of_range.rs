//! What a client does when the records at its position have been deleted.

use super::{Application, Positioning};
use crate::trace::ConsumerEvent;
use crate::vocabulary::{Exception, Failure, OffsetReset};
use crate::world::context::Context;
use alloc::vec::Vec;

impl Application {
    pub(super) fn is_deleted(&self, ctx: &Context, index: usize) -> bool {
        let partition = self.holds[index];
        let start = ctx.logs[partition.topic].start(partition.index);
        self.positions[index].is_some_and(|position| position < start)
    }

    pub(super) fn has_deleted_position(&self, ctx: &Context) -> bool {
        (0..self.holds.len()).any(|index| self.is_deleted(ctx, index))
    }

    /// It finds out with a fetch, so only once it has handed over what it had fetched before.
    pub(super) fn reset_deleted_positions(&mut self, ctx: &mut Context) {
        let (mut partitions, mut records) = (Vec::new(), 0);
        for index in 0..self.holds.len() {
            let partition = self.holds[index];
            if !self.is_deleted(ctx, index)
                || self.buffered(index) > 0
                || !self.may_read(partition)
                || !self.is_served(ctx, partition)
            {
                continue;
            }
            let Some(offset) = self.reset_offset(ctx, partition) else {
                self.positioning = Positioning::OutOfRange;
                return;
            };
            records += ctx.skip_to(partition, offset);
            (self.positions[index], self.saved[index]) = (Some(offset), offset);
            partitions.push(partition);
        }
        if !partitions.is_empty() {
            let to_latest = self.config.offset_reset == OffsetReset::Latest;
            let event =
                ConsumerEvent::OutOfRange { partitions: partitions.into(), to_latest, records };
            ctx.consumer_event(self.process.consumer, event);
        }
    }

    /// What `poll()` throws if such a position may not be reset.
    pub fn check_range(&self) -> Result<(), Failure> {
        match self.positioning == Positioning::OutOfRange {
            true => Err(Exception::OffsetOutOfRange.into()),
            false => Ok(()),
        }
    }
}
