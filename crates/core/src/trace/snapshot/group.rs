//! A group: what its coordinator believes, beside its consumers and its partitions.

use super::{ConsumerSnapshot, FollowedKey, PartitionSnapshot, Timer};
use crate::trace::{Api, Message, Routine};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    Assignor, BrokerId, ConsumerId, GroupId, GroupState, Partition, Partitions, Protocol, TopicId,
};
use alloc::{sync::Arc, vec::Vec};
use serde::Serialize;

/// One group.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GroupSnapshot {
    /// Which.
    pub group: GroupId,
    /// The broker that coordinates it, if one does.
    pub coordinator: Option<BrokerId>,
    /// The partition of `__consumer_offsets` that its id hashes to.
    pub offsets_partition: usize,
    /// Somebody has joined since it was last deleted.
    pub exists: bool,
    /// Its state.
    pub state: GroupState,
    /// The generation, or under KIP-848 the group epoch.
    pub generation: i32,
    /// KIP-848: the epoch that the target assignment was computed for.
    pub target_epoch: Option<i32>,
    /// The member that assigns, in a classic group.
    pub leader: Option<ConsumerId>,
    /// The assignor in use.
    pub assignor: Option<Assignor>,
    /// When a group that was Empty stops waiting for more consumers.
    #[serde(rename = "initial_delay_ends_ms")]
    pub initial_delay_ends: Option<Millis>,
    /// Those that its consumers have subscribed to; or before any starts, those that they would.
    pub topics: Vec<TopicId>,
    /// Counts, whatever the scope.
    pub totals: Totals,
    /// The coordinator's list.
    pub members: Vec<Member>,
    /// The consumers whose latest start was in this group, listed or not.
    pub consumers: Vec<ConsumerSnapshot>,
    /// The partitions of its topics, in order.
    pub partitions: Vec<PartitionSnapshot>,
    /// A key of the first of its topics that has keys, if partitions are in scope.
    pub followed: Option<FollowedKey>,
    /// What is in flight between its consumers and the brokers.
    pub messages: Vec<Message>,
}

/// What a group has, and has had so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// How many the coordinator lists.
    pub members: usize,
    /// How many its topics have.
    pub partitions: usize,
    /// Distinct records processed.
    pub processed: u64,
    /// Times that a record was processed again.
    pub duplicates: u64,
    /// Records that an offset reset passed over.
    pub skipped: u64,
    /// Of those, the ones from before the group first read anything.
    pub skipped_at_first: u64,
    /// Records that were processed while an earlier record of their key still waited.
    pub out_of_order: u64,
    /// Rebalances, the first included.
    pub rebalances: u64,
    /// Exits on a fatal error.
    pub failures: u64,
    /// Times that a partition was taken up by another consumer than the last that had it.
    pub moved: u64,
    /// Calls of a rebalance listener's methods.
    pub callbacks: u64,
    /// The time that partitions went unread, summed over partitions.
    #[serde(rename = "unread_ms")]
    pub unread: Millis,
    /// Heartbeats and commits.
    pub routine: Routine,
}

/// What the coordinator believes of a member.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Member {
    /// The consumer that it is, or was.
    pub consumer: ConsumerId,
    /// Which of that consumer's processes, from 1.
    pub start: u32,
    /// The protocol that it speaks, which need not be the group's.
    pub protocol: Protocol,
    /// Its member id.
    pub member_id: Arc<str>,
    /// Its `group.instance.id`.
    pub instance_id: Option<Arc<str>>,
    /// Its `client.id`.
    pub client_id: Arc<str>,
    /// Its subscription.
    pub topics: Arc<[TopicId]>,
    /// What it owns.
    pub assigned: Partitions,
    /// KIP-848: what it has been told to give up.
    pub revoking: Option<Partitions>,
    /// KIP-848: what it is to own in the end.
    pub target: Option<Partitions>,
    /// KIP-848: its member epoch.
    pub epoch: Option<i32>,
    /// `None` while a waiting request keeps the session alive.
    pub session: Option<Timer>,
    /// Its request that the coordinator has not answered yet.
    pub waiting: Option<Api>,
    /// The rebalance is waiting for it, and gives up then.
    #[serde(rename = "awaited_until_ms")]
    pub awaited_until: Option<Millis>,
}

impl GroupSnapshot {
    /// One of its consumers, if that is in scope.
    pub fn consumer(&self, id: ConsumerId) -> Option<&ConsumerSnapshot> {
        Some(
            &self.consumers
                [self.consumers.binary_search_by_key(&id, |listed| listed.consumer).ok()?],
        )
    }

    /// The latest of this consumer's processes that the coordinator lists.
    pub fn member(&self, id: ConsumerId) -> Option<&Member> {
        let up_to_it =
            &self.members[..self.members.partition_point(|member| member.consumer <= id)];
        up_to_it.last().filter(|member| member.consumer == id)
    }

    /// One of its partitions, if that is in scope.
    pub fn partition(&self, partition: Partition) -> Option<&PartitionSnapshot> {
        Some(
            &self.partitions[self
                .partitions
                .binary_search_by_key(&partition, |listed| listed.partition)
                .ok()?],
        )
    }
}
