//! What consumers and coordinators say to each other, and what applications get thrown.

use crate::language::config::Config;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    Assignor, BrokerId, ConsumerId, Exception, GroupId, HeartbeatPurpose, Holder, Leaving,
    Partition, Partitions, Rejoin,
};
use alloc::sync::Arc;

/// One life of a consumer, from a start to an exit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ProcessId {
    pub consumer: ConsumerId,
    pub start: u32,
}

/// Stands for a member id. A process may go through several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MemberId {
    pub process: ProcessId,
    pub serial: u32,
}

impl MemberId {
    pub fn consumer(self) -> ConsumerId {
        self.process.consumer
    }
}

/// The client's end of a connection. An answer on an old connection reaches nobody.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Peer {
    pub process: ProcessId,
    pub connection: u32,
}

/// The member epochs with which a KIP-848 heartbeat joins and leaves.
pub const JOIN_EPOCH: i32 = 0;
pub const LEAVE_EPOCH: i32 = -1;
pub const STATIC_LEAVE_EPOCH: i32 = -2;

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub group: GroupId,
    pub peer: Peer,
    /// The coordinator, or `None` for whichever broker answers a lookup.
    pub broker: Option<BrokerId>,
    pub body: Body,
    pub sent_at: Millis,
    pub arrives_at: Millis,
    /// Sent into a cut link.
    pub lost: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Body {
    Request(Arc<Config>, Request),
    Response(Response),
}

/// Who a request claims to be from. Answers repeat it, so that a late one can be ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Credentials {
    pub member: MemberId,
    /// The generation, or under KIP-848 the member epoch.
    pub generation: i32,
}

pub type Offsets = Arc<[(Partition, u64)]>;

#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    FindCoordinator,
    JoinGroup(Join),
    SyncGroup(Credentials, Option<Arc<[(MemberId, Partitions)]>>),
    Heartbeat(Credentials),
    LeaveGroup(MemberId, Leaving),
    OffsetCommit(Credentials, CommitPurpose, Offsets),
    OffsetFetch(Partitions),
    ConsumerGroupHeartbeat(Credentials, Partitions, HeartbeatPurpose),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Join {
    pub member: Option<MemberId>,
    /// The course's restart counter. Real Kafka has no such field.
    pub course_epoch: u32,
    pub claims: Claims,
    pub reason: Rejoin,
}

/// What a joining member tells the leader about its past.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claims {
    pub owned: Partitions,
    pub last_assigned: Partitions,
    pub generation: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CommitPurpose {
    Periodic,
    BeforeRebalance,
    AfterBatch,
    Closing,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Response {
    FindCoordinator(Result<BrokerId, ErrorCode>),
    JoinGroup(Result<Joined, ErrorCode>),
    SyncGroup(Result<Partitions, ErrorCode>),
    Heartbeat(Credentials, Result<(), ErrorCode>),
    LeaveGroup,
    OffsetCommit(Credentials, CommitPurpose, Result<(), ErrorCode>),
    OffsetFetch(Arc<[(Partition, Option<u64>)]>),
    ConsumerGroupHeartbeat(Credentials, Result<HeartbeatAnswer, ErrorCode>),
    /// Not an answer: the connection broke.
    Disconnected,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Joined {
    pub credentials: Credentials,
    pub assignor: Assignor,
    pub leader: MemberId,
    /// Only the leader is told who the members are.
    pub members: Option<Arc<[Subscriber]>>,
    /// A static member took its old place, so the assignment stands.
    pub skip_assignment: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Subscriber {
    pub id: MemberId,
    pub name: Arc<str>,
    pub config: Arc<Config>,
    pub claims: Claims,
}

#[derive(Clone, Debug, PartialEq)]
pub struct HeartbeatAnswer {
    pub epoch: i32,
    pub interval: Millis,
    /// Sent when the member joins and when it changes.
    pub assignment: Option<Partitions>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorCode {
    CoordinatorNotAvailable,
    MemberIdRequired(MemberId),
    RebalanceInProgress,
    UnknownMemberId,
    IllegalGeneration,
    FencedInstanceId(Holder),
    InconsistentGroupProtocol,
    InvalidSessionTimeout,
    GroupMaxSizeReached,
    UnreleasedInstanceId(Holder),
    UnsupportedAssignor,
    FencedMemberEpoch,
    StaleMemberEpoch,
}

impl ErrorCode {
    pub fn name(self) -> &'static str {
        match self {
            Self::CoordinatorNotAvailable => "COORDINATOR_NOT_AVAILABLE",
            Self::MemberIdRequired(_) => "MEMBER_ID_REQUIRED",
            Self::RebalanceInProgress => "REBALANCE_IN_PROGRESS",
            Self::UnknownMemberId => "UNKNOWN_MEMBER_ID",
            Self::IllegalGeneration => "ILLEGAL_GENERATION",
            Self::FencedInstanceId(_) => "FENCED_INSTANCE_ID",
            Self::InconsistentGroupProtocol => "INCONSISTENT_GROUP_PROTOCOL",
            Self::InvalidSessionTimeout => "INVALID_SESSION_TIMEOUT",
            Self::GroupMaxSizeReached => "GROUP_MAX_SIZE_REACHED",
            Self::UnreleasedInstanceId(_) => "UNRELEASED_INSTANCE_ID",
            Self::UnsupportedAssignor => "UNSUPPORTED_ASSIGNOR",
            Self::FencedMemberEpoch => "FENCED_MEMBER_EPOCH",
            Self::StaleMemberEpoch => "STALE_MEMBER_EPOCH",
        }
    }

    /// Errors by name only: a healthy group meets them in every rebalance.
    pub fn is_part_of_joining(self) -> bool {
        matches!(self, Self::MemberIdRequired(_) | Self::RebalanceInProgress)
    }

    /// The exception, for the errors that no client recovers from.
    pub fn fatal(self) -> Option<Exception> {
        Some(match self {
            Self::FencedInstanceId(holder) => Exception::FencedInstanceId(holder),
            Self::UnreleasedInstanceId(holder) => Exception::UnreleasedInstanceId(holder),
            Self::InconsistentGroupProtocol => Exception::InconsistentGroupProtocol,
            Self::InvalidSessionTimeout => Exception::InvalidSessionTimeout,
            Self::GroupMaxSizeReached => Exception::GroupMaxSizeReached,
            Self::UnsupportedAssignor => Exception::UnsupportedAssignor,
            _ => return None,
        })
    }
}

impl Body {
    pub fn error(&self) -> Option<ErrorCode> {
        let Self::Response(response) = self else { return None };
        match *response {
            Response::FindCoordinator(Err(error))
            | Response::JoinGroup(Err(error))
            | Response::SyncGroup(Err(error))
            | Response::Heartbeat(_, Err(error))
            | Response::OffsetCommit(_, _, Err(error))
            | Response::ConsumerGroupHeartbeat(_, Err(error)) => Some(error),
            _ => None,
        }
    }

    /// Routine messages are counted. All others become events.
    pub fn is_routine(&self) -> bool {
        match self {
            Self::Request(_, request) => matches!(
                request,
                Request::Heartbeat(_)
                    | Request::OffsetCommit(..)
                    | Request::OffsetFetch(_)
                    | Request::ConsumerGroupHeartbeat(_, _, HeartbeatPurpose::Routine)
            ),
            Self::Response(Response::ConsumerGroupHeartbeat(sent, Ok(beat))) => {
                beat.assignment.is_none() && beat.epoch == sent.generation
            }
            Self::Response(response) => matches!(
                response,
                Response::Heartbeat(_, Ok(()))
                    | Response::OffsetCommit(_, _, Ok(()))
                    | Response::OffsetFetch(_)
                    | Response::LeaveGroup
                    | Response::Disconnected
            ),
        }
    }
}
