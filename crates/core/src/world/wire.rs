//! What consumers and coordinators say to each other, and what applications get thrown.

use crate::language::config::Config;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    Assignor, BrokerId, ConsumerId, ErrorCode, Exception, Failure, GroupId, HeartbeatPurpose,
    Holder, Leaving, Partition, Partitions, Rejoin,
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
pub struct Envelope {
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
    pub course_epoch: Option<u32>,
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
    FindCoordinator(Result<BrokerId, Rejection>),
    JoinGroup(Result<Joined, Rejection>),
    SyncGroup(Result<Partitions, Rejection>),
    Heartbeat(Credentials, Result<(), Rejection>),
    LeaveGroup,
    OffsetCommit(Credentials, CommitPurpose, Result<(), Rejection>),
    OffsetFetch(Arc<[(Partition, Option<u64>)]>),
    ConsumerGroupHeartbeat(Credentials, Result<HeartbeatAnswer, Rejection>),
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
pub enum Rejection {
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

impl Rejection {
    pub fn code(self) -> ErrorCode {
        match self {
            Self::CoordinatorNotAvailable => ErrorCode::CoordinatorNotAvailable,
            Self::MemberIdRequired(_) => ErrorCode::MemberIdRequired,
            Self::RebalanceInProgress => ErrorCode::RebalanceInProgress,
            Self::UnknownMemberId => ErrorCode::UnknownMemberId,
            Self::IllegalGeneration => ErrorCode::IllegalGeneration,
            Self::FencedInstanceId(_) => ErrorCode::FencedInstanceId,
            Self::InconsistentGroupProtocol => ErrorCode::InconsistentGroupProtocol,
            Self::InvalidSessionTimeout => ErrorCode::InvalidSessionTimeout,
            Self::GroupMaxSizeReached => ErrorCode::GroupMaxSizeReached,
            Self::UnreleasedInstanceId(_) => ErrorCode::UnreleasedInstanceId,
            Self::UnsupportedAssignor => ErrorCode::UnsupportedAssignor,
            Self::FencedMemberEpoch => ErrorCode::FencedMemberEpoch,
            Self::StaleMemberEpoch => ErrorCode::StaleMemberEpoch,
        }
    }

    /// The exception, for the errors that no client recovers from.
    pub fn fatal(self) -> Option<Failure> {
        Some(match self {
            Self::FencedInstanceId(holder) => {
                Failure::over_instance_id(Exception::FencedInstanceId, holder)
            }
            Self::UnreleasedInstanceId(holder) => {
                Failure::over_instance_id(Exception::UnreleasedInstanceId, holder)
            }
            Self::InconsistentGroupProtocol => Exception::InconsistentGroupProtocol.into(),
            Self::InvalidSessionTimeout => Exception::InvalidSessionTimeout.into(),
            Self::GroupMaxSizeReached => Exception::GroupMaxSizeReached.into(),
            Self::UnsupportedAssignor => Exception::UnsupportedAssignor.into(),
            _ => return None,
        })
    }
}

impl Body {
    pub fn error(&self) -> Option<Rejection> {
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
