//! Carries out a scenario's actions, or refuses them.

use super::World;
use crate::language::config::Config;
use crate::language::settings::Settings;
use crate::language::{Action, Timed};
use crate::trace::{Event, Kind, Refusal};
use crate::vocabulary::{ConsumerId, GroupId, TopicId, Verb};
use alloc::sync::Arc;

impl World {
    /// Why this action is impossible now.
    pub fn refusal(&self, action: &Action) -> Option<Refusal> {
        match *action {
            Action::Start(id, _) => self.consumers.get(id)?.refusal(Verb::Start),
            Action::Consumer(verb, id) => self
                .consumers
                .get(id)
                .map_or(Some(Refusal::NotRunning), |consumer| consumer.refusal(verb)),
            Action::Broker(Verb::Start, broker) => {
                self.shared.brokers_up[broker - 1].then_some(Refusal::AlreadyRunning)
            }
            Action::Broker(_, broker) => {
                (!self.shared.brokers_up[broker - 1]).then_some(Refusal::NotRunning)
            }
            Action::Delete(group) => self.coordinators[group].deletion_refusal(),
            Action::Partitions(..) | Action::Rate(..) | Action::Expect(_) => None,
        }
    }

    pub(super) fn perform(&mut self, Timed { line, action, .. }: &Timed) {
        if let Some(why) = self.refusal(action) {
            return self
                .announce(action, Kind::Refused { line: *line, action: action.clone(), why });
        }
        if !matches!(action, Action::Start(..) | Action::Expect(_)) {
            self.announce(action, Kind::Acted(action.clone()));
        }
        match *action {
            Action::Start(id, ref settings) => self.start(id, settings),
            Action::Consumer(verb, id) => {
                self.with_consumer(id, &mut |consumer, ctx| consumer.act(ctx, verb))
            }
            Action::Broker(verb, broker) => self.broker_acts(verb, broker),
            Action::Partitions(topic, count) => self.grow(topic, count),
            Action::Rate(topic, milli_rate) => self.change_under_readers(&mut |shared| {
                shared.logs[topic].set_rate(milli_rate, shared.now)
            }),
            Action::Delete(group) => {
                self.with_coordinator(group, &mut |coordinator, ctx| coordinator.delete(ctx))
            }
            Action::Expect(ref check) => {
                if check.fact.needs_progress() {
                    self.settle();
                    self.steps += self.consumers.len() as u64;
                }
                self.steps += self.shared.counts.iter().sum::<usize>() as u64 / 2;
                self.unmet.extend(self.test(check));
            }
        }
    }

    fn announce(&mut self, action: &Action, kind: Kind) {
        let group: Option<GroupId> = match *action {
            Action::Start(id, _) | Action::Consumer(_, id) => {
                self.consumers[id].config.as_ref().map(|config| config.group)
            }
            Action::Delete(group) => Some(group),
            _ => None,
        };
        let routine = group.map(|group| self.shared.tallies[group].routine).unwrap_or_default();
        self.shared.events.push(Event { at: self.now(), group, routine, kind });
    }

    fn start(&mut self, id: ConsumerId, settings: &Settings) {
        let consumer = &mut self.consumers[id];
        consumer.settings = consumer.settings.overlaid(settings);
        let config = Arc::new(Config::of_consumer(&self.shared.plan, id, &consumer.settings));
        consumer.start(&mut self.shared.context(config.group), config, false);
        self.set_consumer_alarm(id);
    }

    fn grow(&mut self, topic: TopicId, count: usize) {
        let added = count - self.shared.counts[topic];
        self.change_under_readers(&mut |shared| {
            shared.logs[topic].grow(count, shared.now);
            shared.counts = shared.logs.iter().map(|log| log.partitions()).collect();
        });
        for group in 0..self.coordinators.len() {
            self.with_coordinator(group, &mut |coordinator, ctx| {
                ctx.tally.topic_grew(topic, added, ctx.now);
                coordinator.topic_grew(ctx, topic);
            });
        }
    }

    /// Makes a change that applications, which count their records lazily, must see at once.
    pub(super) fn change_under_readers(&mut self, change: &mut dyn FnMut(&mut super::Shared)) {
        for id in 0..self.consumers.len() {
            self.with_consumer(id, &mut |consumer, ctx| {
                consumer.process.iter_mut().for_each(|process| process.reconsider(ctx))
            });
        }
        change(&mut self.shared);
        for id in 0..self.consumers.len() {
            self.with_consumer(id, &mut |consumer, ctx| consumer.run(ctx));
        }
        self.steps += self.consumers.len() as u64;
    }
}
