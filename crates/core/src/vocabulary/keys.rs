//! The names of a consumer's settings.

use crate::vocabulary::Rules;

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
        Group = "group",
        Topics = "topics",
        Work = "work",
        RestartAfter = "restart-after",
    }
}

impl Key {
    /// Each protocol's client refuses the settings that belong to the other.
    pub fn applies_under(self, model: Rules) -> bool {
        match self {
            Self::SessionTimeout | Self::HeartbeatInterval | Self::Strategy => {
                model != Rules::Consumer
            }
            Self::RemoteAssignor => model == Rules::Consumer,
            _ => true,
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
