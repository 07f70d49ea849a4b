//! The situations that a plan puts its clients in.

use super::Plan;
use super::action::Action;
use super::config::Config;
use crate::vocabulary::{Assignor, Client, ConsumerId, OnRevoke, PerId, Protocol, Situation, Verb};
use alloc::{sync::Arc, vec::Vec};

/// A client in a situation, and the first line that brings that about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encounter {
    pub client: Client,
    pub situation: Situation,
    pub line: usize,
}

pub fn encounters(plan: &Plan) -> Vec<Encounter> {
    let mut found: Vec<Encounter> = Vec::new();
    let mut meet = |client: Client, situation: Situation, line: usize| {
        if !found.iter().any(|met| (met.client, met.situation) == (client, situation)) {
            found.push(Encounter { client, situation, line });
        }
    };
    let is_used =
        |client: &Client| Config::of_each_start(plan).any(|(.., config)| config.client == *client);
    let used: Vec<Client> = Client::ALL.iter().copied().filter(is_used).collect();
    let mut starts = Config::of_each_start(plan);
    let mut clients: PerId<ConsumerId, Option<Client>> = plan.consumers.map(|_| None);
    let mut first_starts = plan.groups.map(|_| None);
    let mut holders = plan.groups.map(|_| Vec::<(Arc<str>, ConsumerId)>::new());
    for timed in &plan.actions {
        let (situation, consumer) = match timed.action {
            Action::Start(consumer, _) => {
                let Some((.., config)) = starts.next() else { continue };
                clients[consumer] = Some(config.client);
                of_settings(&config)
                    .for_each(|situation| meet(config.client, situation, timed.line));
                let (first, topics) = first_starts[config.group]
                    .get_or_insert((config.client, config.topics.clone()));
                if *topics != config.topics {
                    meet(*first, Situation::OtherTopics, timed.line);
                    meet(config.client, Situation::OtherTopics, timed.line);
                }
                let holder = config.instance_id.and_then(|id| {
                    let holders = &mut holders[config.group];
                    match holders.iter_mut().find(|(held, _)| *held == id) {
                        Some((_, holder)) => Some(core::mem::replace(holder, consumer)),
                        None => {
                            holders.push((id, consumer));
                            None
                        }
                    }
                });
                if let Some(other) = holder.filter(|&other| other != consumer) {
                    for client in [clients[other], clients[consumer]].into_iter().flatten() {
                        meet(client, Situation::SharedInstanceId, timed.line);
                    }
                }
                continue;
            }
            Action::Consumer(Verb::Freeze, consumer) => (Situation::Freeze, Some(consumer)),
            Action::Consumer(Verb::Cut, consumer) => (Situation::Cut, Some(consumer)),
            Action::Consumer(Verb::Evict, consumer) => (Situation::Eviction, Some(consumer)),
            Action::Broker(Verb::Close, _) => (Situation::BrokerShutdown, None),
            Action::Broker(Verb::Crash, _) => (Situation::BrokerCrash, None),
            Action::Partitions(..) => (Situation::Growth, None),
            Action::Delete(_) => (Situation::Deletion, None),
            Action::Trim(..) => (Situation::Trim, None),
            Action::Consumer(..)
            | Action::Broker(..)
            | Action::Rate(..)
            | Action::Reset(..)
            | Action::Expect(_) => {
                continue;
            }
        };
        let affected = consumer.map_or(&used[..], |consumer| clients[consumer].as_slice());
        affected.iter().for_each(|&client| meet(client, situation, timed.line));
    }
    found
}

fn of_settings(config: &Config) -> impl Iterator<Item = Situation> {
    let is_classic = config.protocol == Protocol::Classic;
    let prefers = |assignor: Assignor| is_classic && config.strategy.first() == Some(&assignor);
    [
        (!is_classic, Situation::Kip848),
        (prefers(Assignor::Sticky), Situation::Sticky),
        (prefers(Assignor::CooperativeSticky), Situation::Cooperative),
        (config.instance_id.is_some(), Situation::InstanceId),
        (!config.auto_commit, Situation::CommitsByHand),
        (config.assign.is_some(), Situation::AssignsByHand),
        (config.on_revoke == OnRevoke::Hang, Situation::HungCallback),
        (config.on_revoke == OnRevoke::Commit, Situation::CommitOnRevoke),
    ]
    .into_iter()
    .filter_map(|(applies, situation)| applies.then_some(situation))
}
