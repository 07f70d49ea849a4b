//! The names of a consumer's settings.

use crate::vocabulary::Protocol;

keywords! {
    Key {
        SessionTimeout = "session.timeout.ms",
        HeartbeatInterval = "heartbeat.interval.ms",
        MaxPollInterval = "max.poll.interval.ms",
        MaxPollRecords = "max.poll.records",
        InstanceId = "group.instance.id",
        ClientId = "client.id",
        Strategy = "partition.assignment.strategy",
        RemoteAssignor = "group.remote.assignor",
        AutoCommit = "enable.auto.commit",
        AutoCommitInterval = "auto.commit.interval.ms",
        OffsetReset = "auto.offset.reset",
        MetadataMaxAge = "metadata.max.age.ms",
        Protocol = "group.protocol",
        RebalanceTimeout = "rebalance.timeout.ms",
        ReadTimeout = "net.read.timeout.ms",
        Client = "client",
        Group = "group",
        Topics = "topics",
        Work = "work",
        Restore = "restore",
        RestartAfter = "restart-after",
        Assign = "assign",
        Commit = "commit",
        OnCommitFailure = "on-commit-failure",
        OnRevoke = "on-revoke",
        OnClose = "on-close",
    }
}

impl Key {
    /// Kafka's value for it is in milliseconds.
    pub fn is_time(self) -> bool {
        self.name().ends_with(".ms")
    }

    /// Each protocol's client refuses the settings that belong to the other.
    pub fn applies_to(self, protocol: Protocol) -> bool {
        match self {
            Self::SessionTimeout | Self::HeartbeatInterval | Self::Strategy => {
                protocol == Protocol::Classic
            }
            Self::RemoteAssignor => protocol == Protocol::Consumer,
            _ => true,
        }
    }

    /// For a setting that is on or off, how each is spelt: off first.
    pub fn switch(self) -> Option<[&'static str; 2]> {
        match self {
            Self::AutoCommit => Some(["false", "true"]),
            Self::OnCommitFailure => Some(["continue", "exit"]),
            Self::OnClose => Some(["default", "leave"]),
            _ => None,
        }
    }

    /// Whether `none` takes the setting back. For the others it is a value like any other.
    pub fn can_be_unset(self) -> bool {
        !matches!(self, Self::OffsetReset | Self::ClientId)
    }
}

keywords! {
    OffsetReset {
        Latest = "latest",
        Earliest = "earliest",
        None = "none",
    }
}
