//! Which broker coordinates a group, and what happens when it goes.

use super::World;
use super::agenda::Timer;
use crate::facts::Observable;
use crate::language::Plan;
use crate::language::settings::BrokerKey;
use crate::trace::Note;
use crate::vocabulary::hash::group_hash;
use crate::vocabulary::{BrokerId, GroupId, Id, Rules, Verb};
use crate::world::wire::{Peer, Rejection, Response};

/// `offsets.topic.replication.factor`: only a replica can take over.
const REPLICAS: usize = 3;

/// The partition of `__consumer_offsets` whose leader is the group's coordinator.
pub fn offsets_partition(plan: &Plan, group: GroupId) -> usize {
    group_hash(&plan.groups[group].name)
        % plan.broker_settings.get(BrokerKey::OffsetsPartitions) as usize
}

pub(super) fn first_host(plan: &Plan, model: Rules, group: GroupId) -> BrokerId {
    let pick = if model == Rules::Course {
        group_hash(&plan.groups[group].name)
    } else {
        offsets_partition(plan, group)
    };
    BrokerId::at(pick % plan.brokers)
}

impl World {
    pub(super) fn find_coordinator(&mut self, group: GroupId, peer: Peer) {
        let (host, is_new) = (self.coordinators[group].host, !self.coordinators[group].exists());
        let mut ctx = self.shared.context(group);
        let real = first_host(ctx.plan, Rules::Classic, group);
        if is_new && real != first_host(ctx.plan, Rules::Course, group) {
            ctx.note(Note::CoordinatorChoice {
                offsets_partition: offsets_partition(ctx.plan, group),
                real,
            });
        }
        let answer = if ctx.any_broker_up {
            Response::FindCoordinator(host.ok_or(Rejection::CoordinatorNotAvailable))
        } else {
            Response::Disconnected
        };
        ctx.respond(peer, answer);
    }

    pub(super) fn broker_acts(&mut self, verb: Verb, broker: BrokerId) {
        self.change_under_readers(&mut |shared| shared.brokers_up[broker] = verb == Verb::Start);
        if verb == Verb::Start {
            return self.elect_coordinators();
        }
        for consumer in self.consumers.iter() {
            let connection = consumer
                .process
                .as_ref()
                .and_then(|process| process.connection())
                .filter(|&(to, _)| to == broker);
            if let (Some((_, connection)), Some(config)) = (connection, &consumer.config) {
                self.shared.context(config.group).respond(
                    Peer { process: consumer.process_id(), connection },
                    Response::Disconnected,
                );
            }
        }
        let unnoticed = verb == Verb::Crash && self.plan().rules != Rules::Course;
        for group in self.coordinators.ids() {
            if self.coordinators[group].host == Some(broker) {
                let successor = self.successor(group, broker).filter(|_| !unnoticed);
                self.with_coordinator(group, &mut |coordinator, ctx| {
                    coordinator.move_to(ctx, successor);
                    if verb == Verb::Crash && successor.is_some() {
                        ctx.note(Note::InstantFailover);
                    }
                });
            }
        }
        if unnoticed {
            // Its session runs from its last heartbeat, on average half an interval ago.
            let settings = &self.plan().broker_settings;
            let wait = settings
                .get(BrokerKey::BrokerSession)
                .saturating_sub(settings.get(BrokerKey::BrokerHeartbeat) / 2);
            self.shared.agenda.set(self.now() + wait, Timer::BrokerMissed);
        }
    }

    pub(super) fn elect_coordinators(&mut self) {
        for group in self.coordinators.ids() {
            let first = first_host(self.plan(), self.plan().rules, group);
            if let (None, Some(host)) =
                (self.coordinators[group].host, self.successor(group, first))
            {
                self.with_coordinator(group, &mut |coordinator, ctx| {
                    coordinator.move_to(ctx, Some(host))
                });
            }
        }
    }

    /// The course takes the next live broker after the one that was lost; Kafka, the first live replica.
    fn successor(&self, group: GroupId, lost: BrokerId) -> Option<BrokerId> {
        let plan = self.plan();
        let (from, eligible) = if plan.rules == Rules::Course {
            (lost, plan.brokers)
        } else {
            (first_host(plan, plan.rules, group), REPLICAS)
        };
        (0..eligible)
            .map(|turn| BrokerId::at((from.index() + turn) % plan.brokers))
            .find(|&broker| self.shared.brokers_up[broker])
    }
}
