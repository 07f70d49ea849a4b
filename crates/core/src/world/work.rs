//! What a step costs. A message or a timer is one step, and what it walks through adds more.

use super::World;
use crate::facts::{self, Observable};
use crate::language::{Check, Subject};
use crate::trace::{ConsumerEvent, Event, GroupEvent, Kind};
use crate::vocabulary::{ConsumerId, Fact, GroupId};
use crate::world::wire::{Join, Request};

/// So many partitions or members take about as long to go through as one message takes.
pub const ITEMS_PER_STEP: usize = 16;

impl World {
    /// Counts the step that has just been done for `consumer`, with its events.
    pub(super) fn count_step(&mut self, consumer: Option<ConsumerId>) {
        for event in &self.shared.events {
            self.shared.walked += self.items_behind(event);
            if let Kind::Consumer(id, _) = event.kind {
                self.forecast.leave_out(id);
            }
        }
        let steps = 1 + (self.shared.walked / ITEMS_PER_STEP) as u64;
        self.shared.walked %= ITEMS_PER_STEP;
        self.steps += steps;
        self.follow_pace(consumer, steps);
    }

    fn items_behind(&self, event: &Event) -> usize {
        let members = || event.group.map_or(0, |group| self.coordinators[group].summary().members);
        match &event.kind {
            Kind::Consumer(_, ConsumerEvent::Callback { changed, holds, .. }) => {
                4 * (changed.len() + holds.len())
            }
            Kind::Consumer(_, ConsumerEvent::Started { .. }) => 64 + self.plan().topics.len() / 4,
            // The whole roster is written down anew.
            Kind::Group(GroupEvent::Replaced { .. }) => 8 * members(),
            Kind::Group(_) => members(),
            _ => 0,
        }
    }

    /// Offsets are gathered or taken up by the consumer, as well as stored or read by the coordinator.
    pub(super) fn count_request(&mut self, group: GroupId, request: &Request) {
        self.shared.walked += match request {
            Request::OffsetCommit(_, offsets) => 2 * offsets.len(),
            Request::OffsetFetch(partitions) => 4 * partitions.len(),
            Request::JoinGroup(Join { member: None, .. }) => {
                self.coordinators[group].summary().members
            }
            _ => 0,
        };
    }

    /// The steps that it takes to test this.
    pub fn cost_of(&self, check: &Check) -> u64 {
        let items = match check.subject {
            Subject::Consumer(id) if check.fact == Fact::Partitions => {
                8 * self.consumers[id].holds().len()
            }
            Subject::Consumer(_) => 0,
            Subject::Group(_) => {
                let (scope, counts) = (facts::scope_for(check.fact), &self.shared.counts);
                let rows = scope.partitions.min(counts.iter().sum())
                    + scope.consumers.min(self.consumers.len());
                8 * rows + counts.len()
            }
        };
        1 + (items / ITEMS_PER_STEP) as u64
    }
}
