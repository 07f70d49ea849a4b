//! Carries out a scenario's actions, or refuses them.

use super::World;
use crate::facts::{self, Observable};
use crate::language::config::Config;
use crate::language::settings::Settings;
use crate::language::{Action, Check, Subject, Timed};
use crate::trace::{Act, Event, Kind, Refusal, act_of};
use crate::vocabulary::{ConsumerId, GroupId, Partition, ResetTo, TopicId, Verb};
use crate::world::consumer::Process;
use crate::world::context::Context;
use crate::world::topic_log::TopicLog;
use alloc::{boxed::Box, sync::Arc, vec::Vec};

impl World {
    /// Why this action is impossible now. It may name a consumer that the plan does not have yet.
    pub fn refusal(&self, act: Act) -> Option<Refusal> {
        match act {
            Act::Consumer { verb: Verb::Evict, consumer } => self.evictee(consumer).err(),
            Act::Consumer { verb, consumer } => match self.consumers.get(consumer) {
                Some(consumer) => consumer.refusal(verb),
                None => (verb != Verb::Start).then_some(Refusal::NotRunning),
            },
            Act::Broker { verb: Verb::Start, broker } => {
                self.shared.brokers_up[broker].then_some(Refusal::AlreadyRunning)
            }
            Act::Broker { broker, .. } => {
                (!self.shared.brokers_up[broker]).then_some(Refusal::NotRunning)
            }
            Act::Delete { group } => self.coordinators[group].deletion_refusal(),
            Act::Reset { group, .. } => self.coordinators[group].reset_refusal(),
            Act::Partitions { .. } | Act::Rate { .. } | Act::Trim { .. } => None,
        }
    }

    pub(super) fn perform(&mut self, Timed { line, action, .. }: &Timed) {
        if let Some(act) = act_of(action) {
            if let Some(why) = self.refusal(act) {
                return self.announce(self.group_of(act), Kind::Refused { line: *line, act, why });
            }
            if !matches!(action, Action::Start(..)) {
                self.announce(self.group_of(act), Kind::Acted(act));
            }
        }
        match *action {
            Action::Start(id, ref settings) => self.start(id, settings),
            Action::Consumer(Verb::Evict, id) => {
                let (group, instance_id) = self.evictee(id).expect("it was not refused");
                self.with_coordinator(group, &mut |coordinator, ctx| {
                    coordinator.evict(ctx, &instance_id)
                })
            }
            Action::Consumer(verb, id) => {
                self.with_consumer(id, &mut |consumer, ctx| consumer.act(ctx, verb))
            }
            Action::Broker(verb, broker) => self.broker_acts(verb, broker),
            Action::Partitions(topic, count) => self.grow(topic, count),
            Action::Rate(topic, milli_rate) => {
                self.settle_keyed(topic);
                self.shared.logs[topic].set_rate(milli_rate, self.shared.now);
                self.traffic_changed(topic)
            }
            Action::Delete(group) => {
                self.with_coordinator(group, &mut |coordinator, ctx| coordinator.delete(ctx))
            }
            Action::Reset(group, to) => self.reset(group, to),
            Action::Trim(topic, before) => self.trim(topic, before),
            Action::Expect(ref check) => self.expect(check),
        }
    }

    /// The group and the instance id by which an operator would remove this consumer.
    fn evictee(&self, id: ConsumerId) -> Result<(GroupId, Arc<str>), Refusal> {
        let config = self.consumers.get(id).and_then(|consumer| consumer.config.as_ref());
        let config = config.ok_or(Refusal::NotRunning)?;
        let instance_id = config.instance_id.clone().ok_or(Refusal::NotStatic)?;
        let refusal = self.coordinators[config.group].eviction_refusal(&instance_id);
        refusal.map_or(Ok((config.group, instance_id)), Err)
    }

    fn expect(&mut self, check: &Check) {
        if let (Subject::Group(group), true) = (check.subject, check.fact.needs_progress()) {
            self.settle_group(group);
        }
        self.steps += self.cost_of(check);
        if let Some(unmet) = facts::test(self, check) {
            self.announce(None, Kind::Unmet(Box::new(unmet)));
        }
    }

    fn group_of(&self, act: Act) -> Option<GroupId> {
        match act {
            Act::Consumer { consumer, .. } => {
                self.consumers[consumer].config.as_ref().map(|config| config.group)
            }
            Act::Delete { group } | Act::Reset { group, .. } => Some(group),
            Act::Broker { .. } | Act::Partitions { .. } | Act::Rate { .. } | Act::Trim { .. } => {
                None
            }
        }
    }

    fn announce(&mut self, group: Option<GroupId>, kind: Kind) {
        let routine = group.map(|group| self.shared.tallies[group].routine).unwrap_or_default();
        self.shared.events.push(Event { at: self.now(), group, routine, kind });
    }

    fn start(&mut self, id: ConsumerId, settings: &Settings) {
        let consumer = &mut self.consumers[id];
        consumer.settings = consumer.settings.overlaid(settings);
        let config = Arc::new(Config::of_consumer(&self.shared.plan, id, &consumer.settings));
        let former = consumer.config.as_ref().map(|former| former.group);
        if let Some(group) = former.filter(|&group| group != config.group) {
            let super::Shared { tallies, counts, now, .. } = &mut self.shared;
            tallies[group].resubscribe(counts, *now, |topics| topics.move_away(id));
        }
        consumer.start(&mut self.shared.context(config.group), config, false);
        self.set_consumer_alarm(id);
    }

    fn grow(&mut self, topic: TopicId, count: usize) {
        let added = count - self.shared.counts[topic];
        self.settle_keyed(topic);
        self.shared.logs[topic].grow(count, self.shared.now);
        self.shared.have_keys_moved |= self.plan().topics[topic].keys.is_some();
        self.shared.counts = Arc::new(self.shared.logs.map(TopicLog::partitions));
        self.shared.walked += count + self.shared.counts.len();
        self.traffic_changed(topic);
        for group in self.coordinators.ids() {
            self.with_coordinator(group, &mut |coordinator, ctx| {
                ctx.tally.topic_grew(topic, added, ctx.now);
                coordinator.topic_grew(ctx, topic);
            });
        }
    }

    /// A log forgets when its records arrived once its traffic changes, and the order of keys depends on that.
    fn settle_keyed(&mut self, topic: TopicId) {
        if self.plan().topics[topic].keys.is_some() {
            self.coordinators.ids().for_each(|group| self.settle_group(group));
        }
    }

    /// Like Kafka's tool, it moves an offset that a partition lacks to the nearest that it has.
    fn reset(&mut self, group: GroupId, to: ResetTo) {
        let wanted = match to {
            ResetTo::Earliest => 0,
            ResetTo::Latest => u64::MAX,
            ResetTo::Offset(offset) => offset,
        };
        let mut offsets = Vec::new();
        for topic in self.topics_of(group) {
            for partition in Partition::all(topic, self.shared.counts[topic]) {
                let start = self.shared.logs[topic].start(partition.index);
                offsets.push((partition, wanted.min(self.log_end(partition)).max(start)));
            }
        }
        self.shared.walked += offsets.len();
        self.with_coordinator(group, &mut |coordinator, ctx| coordinator.reset(ctx, &offsets));
    }

    fn trim(&mut self, topic: TopicId, before: u64) {
        // One that keeps up has read all there is, but counts it only on demand.
        self.coordinators.ids().for_each(|group| self.settle_group(group));
        self.shared.logs[topic].trim(before, self.shared.now);
        self.shared.walked += self.shared.counts[topic];
    }

    fn traffic_changed(&mut self, topic: TopicId) {
        self.with_each_process(&mut |process, ctx| process.traffic_changed(ctx, topic));
        self.run_each_consumer();
    }

    /// Makes a change that applications, which count their records lazily, must see at once.
    pub(super) fn change_under_readers(&mut self, change: &mut dyn FnMut(&mut super::Shared)) {
        self.with_each_process(&mut |process, ctx| process.brokers_change(ctx));
        change(&mut self.shared);
        self.run_each_consumer();
    }

    fn with_each_process(&mut self, act: &mut dyn FnMut(&mut Process, &mut Context)) {
        for id in self.consumers.ids() {
            self.with_consumer(id, &mut |consumer, ctx| {
                consumer.process.iter_mut().for_each(|process| act(process, ctx))
            });
        }
    }

    fn run_each_consumer(&mut self) {
        for id in self.consumers.ids() {
            self.with_consumer(id, &mut |consumer, ctx| consumer.run(ctx));
        }
        self.steps += self.consumers.len() as u64;
    }
}
