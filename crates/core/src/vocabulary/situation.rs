//! What a scenario can put a client through. Not each has been recorded for each client.

keywords! {
    /// Its spelling completes "what the client does …".
    Situation {
        Kip848 = "under KIP-848",
        Sticky = "with the `sticky` assignor",
        Cooperative = "with the `cooperative-sticky` assignor",
        InstanceId = "as a static member",
        SharedInstanceId = "when two processes share an instance id",
        OtherTopics = "when members subscribe to different topics",
        CommitsByHand = "when it commits by hand",
        AssignsByHand = "with `assign`",
        HungCallback = "when its revoke callback hangs",
        CommitOnRevoke = "when its revoke callback commits",
        Freeze = "when it is frozen",
        Cut = "when it is cut off",
        Eviction = "when it is evicted",
        Growth = "when a topic grows",
        Deletion = "when its group is deleted",
        Trim = "when old records are deleted",
        BrokerShutdown = "when a broker shuts down",
        BrokerCrash = "when a broker crashes",
    }
}
