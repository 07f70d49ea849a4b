//! A message, as someone who watches the network sees it.

use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    Assignor, BrokerId, ConsumerId, ErrorCode, HeartbeatPurpose, Partitions, Rejoin, TopicId,
};
use alloc::sync::Arc;
use serde::Serialize;

keywords! {
    /// The requests that a consumer makes of its coordinator.
    #[non_exhaustive]
    Api {
        FindCoordinator = "FindCoordinator",
        JoinGroup = "JoinGroup",
        SyncGroup = "SyncGroup",
        Heartbeat = "Heartbeat",
        LeaveGroup = "LeaveGroup",
        OffsetCommit = "OffsetCommit",
        OffsetFetch = "OffsetFetch",
        ConsumerGroupHeartbeat = "ConsumerGroupHeartbeat",
    }
}

/// A request, or the answer to one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Message {
    /// Which request it is, or answers.
    pub api: Api,
    /// It goes from the consumer to the broker.
    pub is_request: bool,
    /// Who asks.
    pub consumer: ConsumerId,
    /// Where a request goes. `None` for an answer, and for a lookup, which any broker takes.
    pub broker: Option<BrokerId>,
    /// When it left.
    #[serde(rename = "sent_at_ms")]
    pub sent_at: Millis,
    /// When it arrives, or would have.
    #[serde(rename = "arrives_at_ms")]
    pub arrives_at: Millis,
    /// It was sent into a cut link.
    pub is_lost: bool,
    /// It changes nothing, so it is counted and is no event.
    pub is_routine: bool,
    /// What an answer refuses with.
    pub error: Option<ErrorCode>,
    /// What else it carries.
    pub fields: Fields,
}

/// What a message carries. Each kind of message has a few of these.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Fields {
    /// The sender's `group.instance.id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instance_id: Option<Arc<str>>,
    /// JoinGroup: whether the sender has been given a member id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub has_member_id: Option<bool>,
    /// The generation, or under KIP-848 the member epoch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generation: Option<i32>,
    /// JoinGroup: the course's count of a static member's restarts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub course_epoch: Option<u32>,
    /// JoinGroup: what the sender asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<Arc<Offer>>,
    /// JoinGroup: why it is sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<Rejoin>,
    /// KIP-848: what a heartbeat is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<HeartbeatPurpose>,
    /// What the sender still holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub owned: Option<Partitions>,
    /// The leader's SyncGroup: the assignment of every member.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shares: Option<Arc<[Share]>>,
    /// The answer to FindCoordinator.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub coordinator: Option<BrokerId>,
    /// The answer to JoinGroup: who leads.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leader: Option<ConsumerId>,
    /// The same answer: the assignor that the group chose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignor: Option<Assignor>,
    /// The same answer, to the leader alone: who the members are.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub members: Option<Arc<[Listed]>>,
    /// An answer: what the receiver is to hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub assignment: Option<Partitions>,
    /// KIP-848: how often the broker wants to hear from it.
    #[serde(rename = "heartbeat_interval_ms", skip_serializing_if = "Option::is_none")]
    pub heartbeat_interval: Option<Millis>,
}

/// The terms on which a consumer joins a classic group.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Offer {
    /// Its subscription.
    pub topics: Arc<[TopicId]>,
    /// The silence that counts as its death.
    #[serde(rename = "session_timeout_ms")]
    pub session_timeout: Millis,
    /// How long a rebalance may wait for it.
    #[serde(rename = "rebalance_timeout_ms")]
    pub rebalance_timeout: Millis,
    /// Those that it supports, its favourite first.
    pub assignors: Arc<[Assignor]>,
}

/// One member's part of an assignment.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Share {
    /// Whose it is.
    pub consumer: ConsumerId,
    /// What it gets.
    pub partitions: Partitions,
}

/// A member, as the leader is told of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Listed {
    /// The consumer that it is.
    pub consumer: ConsumerId,
    /// The id that the coordinator gave it.
    pub member_id: Arc<str>,
}

impl Message {
    /// Whether it is of a kind that repeats throughout a wait. What it sets off is an event of its own.
    pub(crate) fn only_marks_time(&self) -> bool {
        self.is_lost
            || match self.api {
                Api::Heartbeat => {
                    self.is_request || self.error == Some(ErrorCode::RebalanceInProgress)
                }
                Api::FindCoordinator => self.is_request || self.error.is_some(),
                _ => false,
            }
    }

    /// Whether it is lost, or refuses with an error that a healthy group never meets.
    pub fn is_trouble(&self) -> bool {
        self.is_lost || self.error.is_some_and(|error| !error.is_part_of_joining())
    }
}
