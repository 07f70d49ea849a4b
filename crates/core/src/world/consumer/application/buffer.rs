//! The records that a client has fetched, and not yet handed over.

use super::Application;
use crate::vocabulary::Partition;
use crate::world::context::Context;
use alloc::vec;

impl Application {
    pub(super) fn buffered(&self, index: usize) -> u64 {
        self.positions[index].map_or(0, |position| self.fetched[index].saturating_sub(position))
    }

    pub(super) fn fill_buffer(&mut self, ctx: &Context, index: usize, size: u64) {
        let partition = self.holds[index];
        if let Some(position) = self.positions[index] {
            let log_end = ctx.logs[partition.topic].end(partition.index, ctx.now);
            self.fetched[index] = log_end.min(position + size);
        }
    }

    /// A broker is asked again once all of its last answer is handed over.
    pub(super) fn ask_idle_brokers(
        &mut self,
        ctx: &Context,
        is_answered: &dyn Fn(&Self, Partition) -> bool,
    ) {
        let (count, brokers) = (self.holds.len(), ctx.plan.brokers);
        let mut is_idle = vec![true; brokers];
        for index in 0..count {
            is_idle[self.holds[index].index % brokers] &= self.buffered(index) == 0;
        }
        for index in 0..count {
            if is_idle[self.holds[index].index % brokers] && is_answered(self, self.holds[index]) {
                self.fill_buffer(ctx, index, self.config.profile.fetch_records);
            }
        }
    }
}
