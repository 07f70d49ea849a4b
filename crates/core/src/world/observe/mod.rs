//! Takes snapshots of the world.

mod message;

use super::World;
use super::consumer::Consumer;
use super::coordinator::Coordinator;
use super::tally::MOST_RUNS;
use crate::facts::Observable;
use crate::language::Plan;
use crate::language::config::Config;
use crate::trace::{
    BrokerSnapshot, ConsumerSnapshot, FollowedKey, GroupSnapshot, PartitionSnapshot, Scope,
    Snapshot, TopicSnapshot, Totals,
};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{ConsumerId, GroupId, Partition, Swap, TopicId};
use crate::world::topic_log::TopicLog;
use crate::world::wire::{Body, Envelope, Response};
use alloc::{sync::Arc, vec::Vec};

impl Observable for World {
    fn plan(&self) -> &Arc<Plan> {
        &self.shared.plan
    }

    fn now(&self) -> Millis {
        self.shared.now
    }

    fn snapshot(&self, scope: Scope) -> Snapshot {
        let shared = &self.shared;
        let topic = |(topic, log): (TopicId, &TopicLog)| TopicSnapshot {
            topic,
            partitions: log.partitions(),
            milli_rate: log.milli_rate(),
        };
        let in_scope = |group: &GroupId| scope.group.is_none_or(|wanted| wanted == *group);
        Snapshot {
            at: shared.now,
            rules: shared.plan.rules,
            brokers: shared
                .brokers_up
                .entries()
                .map(|(broker, &is_up)| BrokerSnapshot { broker, is_up })
                .collect(),
            topics: shared.logs.entries().map(topic).collect(),
            groups: self
                .coordinators
                .ids()
                .filter(in_scope)
                .map(|id| self.group(id, scope))
                .collect(),
        }
    }

    fn group(&self, group: GroupId, scope: Scope) -> GroupSnapshot {
        let coordinator = &self.coordinators[group];
        let summary = coordinator.summary();
        let topics = self.topics_of(group);
        let consumers = self.consumers_of(group).take(scope.consumers);
        let messages = self.shared.agenda.in_flight().filter(|envelope| {
            envelope.group == group
                && !matches!(envelope.body, Body::Response(Response::Disconnected))
        });
        GroupSnapshot {
            group,
            coordinator: coordinator.host,
            offsets_partition: super::replicas::offsets_partition(self.plan(), group),
            exists: coordinator.exists(),
            state: summary.state,
            generation: summary.generation,
            target_epoch: summary.target_epoch,
            leader: summary.leader,
            assignor: summary.assignor,
            initial_delay_ends: summary.initial_delay_ends,
            totals: self.totals(group, &topics, summary.members),
            members: coordinator.members(self.plan(), scope.consumers),
            consumers: consumers.filter_map(|consumer| self.consumer(consumer.id)).collect(),
            partitions: self.partitions(group, &topics, scope.partitions),
            followed: topics
                .iter()
                .filter(|_| scope.partitions > 0)
                .find_map(|&topic| self.followed(group, topic)),
            messages: messages.take(scope.messages).map(Envelope::observed).collect(),
            topics,
        }
    }

    fn consumer(&self, id: ConsumerId) -> Option<ConsumerSnapshot> {
        let consumer = self.consumers.get(id)?;
        let setup = consumer.setup.clone()?;
        let epoch = if self.plan().rules.swaps(Swap::RestartEpoch) {
            setup.instance_id.as_ref().and(consumer.course_epoch).map(|epoch| epoch as i32)
        } else {
            consumer.process.as_ref().and_then(|process| process.member_epoch())
        };
        Some(ConsumerSnapshot {
            consumer: id,
            starts: consumer.starts,
            status: consumer.status(),
            phase: consumer.phase,
            is_member: self.coordinators[setup.group].counts_as_member(consumer.process_id()),
            holds: consumer.holds().clone(),
            epoch,
            failure: consumer.error,
            ending: consumer.ending,
            restarts_at: consumer.restart_at.0,
            process: consumer
                .process
                .as_ref()
                .map(|process| process.observed(self.now(), consumer.is_reading())),
            setup,
        })
    }
}

impl World {
    /// The topics that its consumers subscribe to, or before any starts, those that they would.
    pub(super) fn topics_of(&self, group: GroupId) -> Vec<TopicId> {
        let subscriptions = self.shared.tallies[group].subscriptions();
        match subscriptions.is_empty() {
            true => Config::of_group(self.plan(), group).topics.to_vec(),
            false => self.shared.counts.ids().filter(|&topic| subscriptions.has(topic)).collect(),
        }
    }

    /// The partitions of the topics that it no longer subscribes to.
    #[cfg(feature = "conformance")]
    pub fn dropped_partitions(&self, group: GroupId) -> Vec<PartitionSnapshot> {
        let subscriptions = self.shared.tallies[group].subscriptions();
        let topics = self.shared.counts.ids().filter(|&topic| subscriptions.has_dropped(topic));
        self.partitions(group, &topics.collect::<Vec<_>>(), usize::MAX)
    }

    /// The consumers whose latest start was in this group.
    fn consumers_of(&self, group: GroupId) -> impl Iterator<Item = &Consumer> {
        self.consumers.iter().filter(move |consumer| {
            consumer.setup.as_ref().is_some_and(|setup| setup.group == group)
        })
    }

    /// Every group's lag together, without the cost of a snapshot.
    pub fn total_lag(&self) -> u64 {
        let of_group = |(group, coordinator): (GroupId, &Coordinator)| {
            let size = |topic: TopicId| self.shared.logs[topic].size(self.now());
            let topics = self.topics_of(group);
            // A group also has offsets in a topic that it has dropped, or that only a reset has touched.
            let others = self.shared.counts.ids().filter(|topic| !topics.contains(topic));
            let elsewhere = others.map(|topic| coordinator.offsets.total_in(topic));
            let committed = coordinator.offsets.total() - elsewhere.sum::<u64>();
            topics.into_iter().map(size).sum::<u64>() - committed
        };
        self.coordinators.entries().map(of_group).fold(0, u64::saturating_add)
    }

    pub fn log_end(&self, partition: Partition) -> u64 {
        self.shared.logs[partition.topic].end(partition.index, self.now())
    }

    /// As last reported.
    pub fn processed(&self, group: GroupId) -> u64 {
        self.shared.tallies[group].processed
    }

    fn followed(&self, group: GroupId, topic: TopicId) -> Option<FollowedKey> {
        let tally = &self.shared.tallies[group];
        tally.key_order.followed(
            (topic, &self.shared.logs[topic]),
            self.now(),
            &|partition| tally.progress(partition).frontier,
            &|partition, offset| tally.mishaps(partition).is_some_and(|of| of.gaps.has(offset)),
        )
    }

    fn totals(&self, group: GroupId, topics: &[TopicId], members: usize) -> Totals {
        let tally = &self.shared.tallies[group];
        Totals {
            members,
            partitions: topics.iter().map(|&topic| self.shared.counts[topic]).sum(),
            processed: tally.processed,
            duplicates: tally.duplicates,
            skipped: tally.skipped(),
            skipped_at_first: tally.skipped_at_first,
            out_of_order: tally.key_order.out_of_order,
            rebalances: tally.rebalances,
            failures: tally.failures,
            moved: tally.moved,
            callbacks: tally.callbacks,
            unread: tally.unread_millis(self.now()),
            routine: tally.routine,
        }
    }

    fn partitions(
        &self,
        group: GroupId,
        topics: &[TopicId],
        most: usize,
    ) -> Vec<PartitionSnapshot> {
        let all = topics.iter().flat_map(|&topic| Partition::all(topic, self.shared.counts[topic]));
        let mut rows: Vec<_> =
            all.take(most).map(|partition| self.partition(group, partition)).collect();
        let Some(last) = rows.last().map(|row| row.partition) else { return rows };
        for consumer in self.consumers_of(group) {
            let Some(process) = &consumer.process else { continue };
            for &partition in process.holds().iter().take_while(|&&partition| partition <= last) {
                if let Ok(index) = rows.binary_search_by_key(&partition, |row| row.partition) {
                    rows[index]
                        .readers
                        .push(process.reader(partition, consumer.rebuild(partition, self.now())));
                }
            }
        }
        rows
    }

    fn partition(&self, group: GroupId, partition: Partition) -> PartitionSnapshot {
        let tally = &self.shared.tallies[group];
        let log = &self.shared.logs[partition.topic];
        let progress = tally.progress(partition);
        let mishaps = tally.mishaps(partition);
        let end = self.log_end(partition);
        PartitionSnapshot {
            partition,
            start: log.start(partition.index),
            end,
            milli_rate: log.partition_milli_rate(partition.index),
            last_record_at: end.checked_sub(1).and_then(|last| log.arrival(partition.index, last)),
            committed: self.coordinators[group].offsets.get(partition),
            began_at: mishaps.map_or(0, |mishaps| mishaps.began_at),
            frontier: progress.frontier,
            is_read: progress.readers > 0,
            readers: Vec::new(),
            handover: tally.handover(partition),
            repeated: mishaps.map(|mishaps| mishaps.repeats.latest(MOST_RUNS)).unwrap_or_default(),
            skipped: mishaps.map(|mishaps| mishaps.gaps.latest(MOST_RUNS)).unwrap_or_default(),
        }
    }
}
