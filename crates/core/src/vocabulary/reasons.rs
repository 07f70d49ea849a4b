//! Why a member joins, leaves or sends a heartbeat.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rejoin {
    Starting,
    GroupRebalancing,
    Evicted,
    ReleasedPartitions,
    NewPartitions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    Closed,
    PollDeadline,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeartbeatPurpose {
    Join,
    Routine,
    Acknowledge,
    Leave(Leaving),
}
