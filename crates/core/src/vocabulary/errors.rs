//! What coordinators answer with, and what applications get thrown.

use crate::vocabulary::{Assignor, Client, ConsumerId, Key};
use serde::Serialize;

keywords! {
    /// An error in a broker's answer.
    #[non_exhaustive]
    ErrorCode {
        CoordinatorNotAvailable = "COORDINATOR_NOT_AVAILABLE",
        MemberIdRequired = "MEMBER_ID_REQUIRED",
        RebalanceInProgress = "REBALANCE_IN_PROGRESS",
        UnknownMemberId = "UNKNOWN_MEMBER_ID",
        IllegalGeneration = "ILLEGAL_GENERATION",
        FencedInstanceId = "FENCED_INSTANCE_ID",
        InconsistentGroupProtocol = "INCONSISTENT_GROUP_PROTOCOL",
        InvalidSessionTimeout = "INVALID_SESSION_TIMEOUT",
        GroupMaxSizeReached = "GROUP_MAX_SIZE_REACHED",
        UnreleasedInstanceId = "UNRELEASED_INSTANCE_ID",
        UnsupportedAssignor = "UNSUPPORTED_ASSIGNOR",
        FencedMemberEpoch = "FENCED_MEMBER_EPOCH",
        StaleMemberEpoch = "STALE_MEMBER_EPOCH",
        GroupIdNotFound = "GROUP_ID_NOT_FOUND",
        UnknownServerError = "UNKNOWN_SERVER_ERROR",
    }
}

impl ErrorCode {
    /// Whether it is an error by name only: a healthy group meets it in every rebalance.
    pub fn is_part_of_joining(self) -> bool {
        matches!(self, Self::MemberIdRequired | Self::RebalanceInProgress)
    }

    /// What the application gets, for the errors that no client recovers from.
    pub(crate) fn fatal(self) -> Option<Exception> {
        match self {
            Self::FencedInstanceId => Some(Exception::FencedInstanceId),
            Self::UnreleasedInstanceId => Some(Exception::UnreleasedInstanceId),
            Self::InconsistentGroupProtocol => Some(Exception::InconsistentGroupProtocol),
            Self::InvalidSessionTimeout => Some(Exception::InvalidSessionTimeout),
            Self::GroupMaxSizeReached => Some(Exception::GroupMaxSizeReached),
            Self::UnsupportedAssignor => Some(Exception::UnsupportedAssignor),
            Self::GroupIdNotFound => Some(Exception::GroupIdNotFound),
            Self::UnknownServerError => Some(Exception::UnknownServer),
            Self::CoordinatorNotAvailable
            | Self::MemberIdRequired
            | Self::RebalanceInProgress
            | Self::UnknownMemberId
            | Self::IllegalGeneration
            | Self::FencedMemberEpoch
            | Self::StaleMemberEpoch => None,
        }
    }
}

keywords! {
    /// The class of what Java's client throws, which also stands for another client's like error.
    #[non_exhaustive]
    Exception {
        FencedInstanceId = "FencedInstanceIdException",
        UnreleasedInstanceId = "UnreleasedInstanceIdException",
        InconsistentGroupProtocol = "InconsistentGroupProtocolException",
        InvalidSessionTimeout = "InvalidSessionTimeoutException",
        GroupMaxSizeReached = "GroupMaxSizeReachedException",
        UnsupportedAssignor = "UnsupportedAssignorException",
        NoOffsetForPartition = "NoOffsetForPartitionException",
        CommitFailed = "CommitFailedException",
        RebalanceInProgress = "RebalanceInProgressException",
        Timeout = "TimeoutException",
        Config = "ConfigException",
        Kafka = "KafkaException",
        GroupIdNotFound = "GroupIdNotFoundException",
        UnknownServer = "UnknownServerException",
        Disconnect = "DisconnectException",
        OffsetOutOfRange = "OffsetOutOfRangeException",
    }
}

/// An exception, with its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// What was thrown.
    pub exception: Exception,
    /// Who has the instance id that the consumer was refused for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holder: Option<Holder>,
    #[serde(skip)]
    pub(crate) mistake: Option<Misconfiguration>,
}

/// The member that has an instance id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Holder {
    /// The consumer that it is.
    pub consumer: ConsumerId,
    /// Under course rules, when a join is refused: the holder's epoch.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub course_epoch: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misconfiguration {
    Forbidden(Key),
    Zero(Key),
    HeartbeatTooSlow,
    IllegalInstanceId,
    ServerOnlyAssignor,
    UnknownAssignor(Assignor),
    EagerBesideCooperative,
    PollIntervalBelowSession,
    NoOffsetReset,
    /// The course describes the classic protocol alone.
    NotInTheCourse,
}

impl Failure {
    pub(crate) fn misconfigured(client: Client, mistake: Misconfiguration) -> Self {
        let exception = match mistake {
            Misconfiguration::HeartbeatTooSlow
            | Misconfiguration::IllegalInstanceId
            | Misconfiguration::ServerOnlyAssignor
            | Misconfiguration::UnknownAssignor(_)
                if client.profile().wraps_refusals =>
            {
                Exception::Kafka
            }
            _ => Exception::Config,
        };
        Self { mistake: Some(mistake), ..exception.into() }
    }
}

impl From<Exception> for Failure {
    fn from(exception: Exception) -> Self {
        Self { exception, holder: None, mistake: None }
    }
}
