//! The states of a group and of a consumer.

keywords! {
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
