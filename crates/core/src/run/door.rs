//! The one door into the world, for the comparison with Kafka: a run whose luck is given.

pub use crate::world::chance::{Chance, Observed};
pub use crate::world::wire::ProcessId;

use crate::facts::Observable;
use crate::language::Plan;
use crate::trace::{Event, Scope};
use crate::vocabulary::Partition;
use crate::vocabulary::time::Millis;
use crate::world::World;
use alloc::{sync::Arc, vec::Vec};

/// A run with the member ids, start-up delays and jitter of a real one, and no limit on work.
#[derive(Clone, Debug)]
pub struct RiggedRun(World);

impl RiggedRun {
    pub fn new(plan: Arc<Plan>, chance: Chance) -> Self {
        Self(World::with_chance(plan, chance))
    }

    /// With the scenario's own luck.
    pub fn plain(plan: Arc<Plan>) -> Self {
        Self(World::new(plan))
    }

    pub fn advance(&mut self, until: Millis, observe: &mut dyn FnMut(Event)) {
        self.0.advance(until, u64::MAX, observe);
    }

    /// One step, if one is due by `until`. Counts of records lag until the next [`Self::advance`].
    pub fn step(&mut self, until: Millis, observe: &mut dyn FnMut(Event)) -> bool {
        let is_due = self.0.has_step_by(until);
        if is_due {
            self.0.step(observe);
        }
        is_due
    }

    /// Of every partition, whether or not a group reads it.
    pub fn log_ends(&self) -> Vec<(Partition, u64)> {
        let topics = self.0.snapshot(Scope::OUTLINE).topics.into_iter();
        let partitions = topics.flat_map(|own| Partition::all(own.topic, own.partitions));
        partitions.map(|partition| (partition, self.0.log_end(partition))).collect()
    }

    pub fn present(&self) -> &dyn Observable {
        &self.0
    }
}
