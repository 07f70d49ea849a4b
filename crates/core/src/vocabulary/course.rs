//! The one table of what the course changes. `words/notes.rs` has each row's note.

use crate::vocabulary::Rules;
use crate::vocabulary::time::{Millis, SECOND};

keywords! {
    /// A decision that the course makes one way, and Kafka another. Each says what the course does.
    #[non_exhaustive]
    Swap {
        /// Of two processes with one instance id, the newcomer is fenced unless its epoch is higher.
        NewcomerFenced = "newcomer-fenced",
        /// A static member that restarts while cut off keeps its epoch, and is refused for a while.
        CutOffRestart = "cut-off-restart",
        /// A static member counts its restarts, and sends the count with JoinGroup.
        RestartEpoch = "restart-epoch",
        /// A static member's member id is its instance id.
        LastingMemberId = "lasting-member-id",
        /// A static member that misses its poll deadline leaves.
        StaticPollDeadline = "static-poll-deadline",
        /// A session lasts 10 s unless it is set.
        DefaultSession = "default-session",
        /// A session that is not below the poll interval draws a warning.
        SessionNotBelowPoll = "session-not-below-poll",
        /// A heartbeat interval above a third of the session draws a warning.
        HeartbeatAboveThird = "heartbeat-above-third",
        /// One JoinGroup admits a dynamic member.
        SingleJoin = "single-join",
        /// An Empty group waits one session for more members, once.
        InitialWait = "initial-wait",
        /// A member can leave while its JoinGroup is unanswered.
        LeaveDuringJoin = "leave-during-join",
        /// The longest-standing member is the next leader.
        LeaderBySeniority = "leader-by-seniority",
        /// The coordinator watches the topics, and rebalances when one grows.
        NewPartitions = "new-partitions",
        /// The leader assigns the partitions that exist, whatever its metadata says.
        FreshMetadata = "fresh-metadata",
        /// A Stable group whose last member goes is Empty at once.
        StraightToEmpty = "straight-to-empty",
        /// A deleted group is seen as Dead.
        DeadShown = "dead-shown",
        /// The coordinator is the group id's hash modulo the brokers.
        CoordinatorChoice = "coordinator-choice",
        /// A crashed coordinator is replaced at once.
        InstantFailover = "instant-failover",
        /// The next live broker takes over from a lost coordinator.
        NextBroker = "next-broker",
    }
}

/// See [`Swap::DefaultSession`].
pub const COURSE_SESSION: Millis = 10 * SECOND;

impl Rules {
    /// Whether this decision is made the course's way.
    pub(crate) fn swaps(self, swap: Swap) -> bool {
        let swapped = match self {
            Self::Course => Swap::ALL,
            Self::Classic | Self::Consumer => &[],
        };
        swapped.contains(&swap)
    }
}
