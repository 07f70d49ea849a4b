//! The states of a group and of a consumer.

keywords! {
    /// The state of a group, as Kafka names it.
    #[non_exhaustive]
    GroupState {
        Empty = "Empty",
        PreparingRebalance = "PreparingRebalance",
        CompletingRebalance = "CompletingRebalance",
        Assigning = "Assigning",
        Reconciling = "Reconciling",
        Stable = "Stable",
        Dead = "Dead",
    }
}

keywords! {
    /// What has been done to a consumer, as the fact `status` has it.
    #[non_exhaustive]
    Status {
        Running = "running",
        Stalled = "stalled",
        Frozen = "frozen",
        Cut = "cut",
        Stopped = "stopped",
        Failed = "failed",
    }
}

keywords! {
    /// What a consumer is doing, coarsely enough to draw as a band.
    #[non_exhaustive]
    Phase {
        Stopped = "stopped",
        Joining = "joining",
        Reading = "reading",
        Idle = "idle",
        Stalled = "stalled",
        Frozen = "frozen",
        Cut = "cut",
        Failed = "failed",
    }
}

keywords! {
    /// How a process came to an end.
    #[non_exhaustive]
    Ending {
        Closed = "closed",
        Crashed = "crashed",
        Failed = "failed",
    }
}
