//! The records that a client has fetched, and not yet handed over.

use super::Application;
use crate::vocabulary::{BrokerId, Id, Partition};
use crate::world::context::Context;
use crate::world::replicas::first_leader;
use alloc::vec;

impl Application {
    pub fn reads_from(&self, ctx: &Context, broker: BrokerId) -> bool {
        self.holds.iter().any(|partition| first_leader(ctx.plan, partition.index) == broker)
    }

    pub(super) fn buffered(&self, index: usize) -> u64 {
        self.positions[index].map_or(0, |position| self.fetched[index].saturating_sub(position))
    }

    pub(super) fn fill_buffer(&mut self, ctx: &Context, index: usize, size: u64) {
        let partition = self.holds[index];
        let is_fetched = !self.rebuilding.has(partition) && !self.is_deleted(ctx, index);
        if let Some(position) = self.positions[index].filter(|_| is_fetched) {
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
        let leader = |partition: Partition| first_leader(ctx.plan, partition.index).index();
        let mut is_idle = vec![true; ctx.plan.brokers];
        for (index, &partition) in self.holds.iter().enumerate() {
            is_idle[leader(partition)] &= self.buffered(index) == 0;
        }
        for (index, &partition) in self.holds.clone().iter().enumerate() {
            if is_idle[leader(partition)] && is_answered(self, partition) {
                self.fill_buffer(ctx, index, self.config.profile.fetch_records);
            }
        }
    }
}
