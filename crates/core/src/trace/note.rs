//! Where a course rule decided something that Kafka decides otherwise.

use crate::vocabulary::{BrokerId, ConsumerId, Holder};
use serde::Serialize;

/// A decision of the course that Kafka makes otherwise.
#[allow(missing_docs)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Note {
    NewcomerFenced { newcomer: ConsumerId, holder: Holder },
    CutOffRestart(ConsumerId),
    RestartEpoch(ConsumerId),
    InitialWait,
    DefaultSession,
    StaticPollDeadline(ConsumerId),
    NewPartitions,
    InstantFailover,
    LeaveDuringJoin(ConsumerId),
    SessionNotBelowPoll(ConsumerId),
    HeartbeatAboveThird(ConsumerId),
    StraightToEmpty,
    DeadShown,
    LeaderBySeniority,
    CoordinatorChoice { offsets_partition: usize, real: BrokerId },
    SingleJoin,
}
