//! Why groups change.

use crate::vocabulary::time::Millis;
use crate::vocabulary::{ConsumerId, Leaving, Rejoin};
use serde::Serialize;

/// Why a rebalance began.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Cause {
    /// A newcomer was let in.
    Joined(ConsumerId),
    /// A member asked to join again.
    Rejoined(ConsumerId, Rejoin),
    /// A member is gone.
    Removed(ConsumerId, Removal),
    /// A topic grew.
    NewPartitions,
    /// Another broker loaded the group.
    Failover,
    /// The group was deleted.
    Deleted,
    /// A commit named a group that did not exist, which created it.
    Committed(ConsumerId),
    /// An operator reset the offsets of a group that did not exist, which created it.
    Reset,
    /// KIP-848: one member asks for `range` and one for `uniform`, which the broker never settles.
    AssignorTie,
    /// The last KIP-848 member gave way to a classic one, before a new target was computed.
    Downgraded,
    /// The assignment could not be saved, since a replica of the group's log had crashed.
    WriteFailed,
}

/// Why the coordinator took a member off its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Removal {
    /// It asked to go.
    Left(Leaving),
    /// It was silent for a session, of so many milliseconds.
    SessionExpired(Millis),
    /// A newcomer's first join went unanswered for five minutes.
    JoinUnanswered,
    /// It did not rejoin within the rebalance timeout.
    MissedJoin,
    /// It did not send SyncGroup within that time.
    MissedSync,
    /// KIP-848: it did not give up partitions within that time.
    MissedRevocation,
    /// The group had no room for it.
    GroupFull,
    /// An operator removed it, by its instance id.
    Evicted,
}
