//! The kinds of finding.

/// Of those that settings can show, the most harmful come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingId {
    SettingsRefused,
    SharedInstanceId,
    SharedGroupId,
    BatchOutlastsDeadline,
    WorkEndsSession,
    AssignorMismatch,
    RebalanceTimeoutEvicts,
    RecordsLost,
    SettingHasNoEffect,
    SessionExpired,
    JoinBlocked,
    JoinCutShort,
    GhostMember,
    PartitionBehind,
    NoMembers,
    IdleConsumers,
    RestartRebalances,
    CoordinatorMoved,
    CommitFromOutside,
    BacklogSkipped,
    OffsetsTopicUnavailable,
    BrokersUnreachable,
    AccessDenied,
    GroupFull,
    RecordUnreadable,
    TopicMissing,
}

impl FindingId {
    /// As the command's JSON has it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn title(self) -> &'static str {
        self.words().1
    }

    #[rustfmt::skip]
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::SettingsRefused => ("settings-refused", "The settings are refused"),
            Self::SharedInstanceId => ("shared-instance-id", "Two processes share an instance id"),
            Self::SharedGroupId => ("shared-group-id", "Different applications share a group id"),
            Self::BatchOutlastsDeadline => ("batch-outlasts-deadline", "Processing takes longer than the poll deadline"),
            Self::WorkEndsSession => ("work-ends-session", "Slow work ends the session"),
            Self::AssignorMismatch => ("assignor-mismatch", "Members have no assignor in common"),
            Self::RebalanceTimeoutEvicts => ("rebalance-timeout-evicts", "A rebalance drops a busy member"),
            Self::RecordsLost => ("records-lost", "Records are lost"),
            Self::SettingHasNoEffect => ("setting-has-no-effect", "A setting has no effect"),
            Self::SessionExpired => ("session-expired", "The session expires"),
            Self::JoinBlocked => ("join-blocked", "A rebalance waits for a busy member"),
            Self::JoinCutShort => ("join-cut-short", "The client gives up on its join"),
            Self::GhostMember => ("ghost-member", "The group waits for a dead process"),
            Self::PartitionBehind => ("partition-behind", "Part of the topic is behind"),
            Self::NoMembers => ("no-members", "Nobody reads the group's partitions"),
            Self::IdleConsumers => ("idle-consumers", "Consumers are idle"),
            Self::RestartRebalances => ("restart-rebalances", "A deploy stops the group again and again"),
            Self::CoordinatorMoved => ("coordinator-moved", "The coordinator goes away"),
            Self::CommitFromOutside => ("commit-from-outside", "A consumer commits from outside the group"),
            Self::BacklogSkipped => ("backlog-skipped", "A new group skips what was already written"),
            Self::OffsetsTopicUnavailable => ("offsets-topic-unavailable", "The brokers cannot store the group's offsets"),
            Self::BrokersUnreachable => ("brokers-unreachable", "The brokers cannot be reached"),
            Self::AccessDenied => ("access-denied", "The brokers deny access"),
            Self::GroupFull => ("group-full", "The group is full"),
            Self::RecordUnreadable => ("record-unreadable", "A record cannot be deserialized"),
            Self::TopicMissing => ("topic-missing", "A topic does not exist"),
        }
    }

    /// Whether it strikes in ordinary running, and not only after a crash, a pause or a deploy.
    pub fn needs_no_mishap(self) -> bool {
        self <= Self::WorkEndsSession
            || matches!(
                self,
                Self::SettingHasNoEffect
                    | Self::IdleConsumers
                    | Self::PartitionBehind
                    | Self::NoMembers
            )
    }

    pub(crate) fn is_about_slow_work(self) -> bool {
        matches!(
            self,
            Self::BatchOutlastsDeadline | Self::WorkEndsSession | Self::RebalanceTimeoutEvicts
        )
    }

    /// No setting of the consumer's causes it, and none mends it.
    pub fn is_brokers_fault(self) -> bool {
        self == Self::OffsetsTopicUnavailable
    }
}

/// What a log says has befallen a consumer, where one finding can come about in several ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    Pause,
    Crash,
    Network,
    Hang,
    OffsetReset,
    /// A setting belongs to the other group protocol.
    OtherProtocol,
    SessionOutOfRange,
    UnknownKey,
    NoGroupId,
    TooFewBrokers,
}
