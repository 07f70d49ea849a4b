//! What coordinators answer with, and what applications get thrown.

use crate::vocabulary::{ConsumerId, Key};

/// Who has the instance id that a request was refused for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Holder {
    pub consumer: ConsumerId,
    /// Under course rules, when a join is refused: the holder's epoch.
    pub course_epoch: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exception {
    FencedInstanceId(Holder),
    UnreleasedInstanceId(Holder),
    InconsistentGroupProtocol,
    InvalidSessionTimeout,
    GroupMaxSizeReached,
    UnsupportedAssignor,
    NoOffsetForPartition,
    CommitFailed,
    RebalanceInProgress,
    Timeout,
    Config(Misconfiguration),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misconfiguration {
    Forbidden(Key),
    Zero(Key),
    HeartbeatTooSlow,
    IllegalInstanceId,
    ServerOnlyAssignor,
}

impl Exception {
    pub const NAMES: &[&str] = &[
        "FencedInstanceIdException",
        "UnreleasedInstanceIdException",
        "InconsistentGroupProtocolException",
        "InvalidSessionTimeoutException",
        "GroupMaxSizeReachedException",
        "UnsupportedAssignorException",
        "NoOffsetForPartitionException",
        "CommitFailedException",
        "RebalanceInProgressException",
        "TimeoutException",
        "ConfigException",
        "KafkaException",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[match self {
            Self::FencedInstanceId(_) => 0,
            Self::UnreleasedInstanceId(_) => 1,
            Self::InconsistentGroupProtocol => 2,
            Self::InvalidSessionTimeout => 3,
            Self::GroupMaxSizeReached => 4,
            Self::UnsupportedAssignor => 5,
            Self::NoOffsetForPartition => 6,
            Self::CommitFailed => 7,
            Self::RebalanceInProgress => 8,
            Self::Timeout => 9,
            Self::Config(Misconfiguration::Forbidden(_) | Misconfiguration::Zero(_)) => 10,
            // The constructor wraps whatever it trips over after the configuration has been parsed.
            Self::Config(_) => 11,
        }]
    }
}
