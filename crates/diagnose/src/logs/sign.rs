//! What a message means, whoever words it, and our explanation of that.

use super::Level;

/// In the order of a member's life, which also orders the lines of one instant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sign {
    Housekeeping,
    OutsideAnyGroup,
    WorkersGroup,
    OffsetsTopicRefused,
    TopicRefused,
    OffsetsIsrShrank,
    OffsetsNotStored,
    NoCoordinator,
    ReadTimedOut,
    KeyOfOtherProtocol,
    SessionOutOfRange,
    KeyUnknown,
    NoGroupId,
    HandshakeFailed,
    ForeignTopics,
    Undecodable,
    UnknownTopic,
    Subscribed,
    PickedByHand,
    CoordinatorFound,
    CoordinatorLost,
    CoordinatorHandover,
    GroupUnloaded,
    Unreachable,
    AccessDenied,
    SettingsRefused,
    GroupFull,
    NoCommonAssignor,
    InstanceIdFenced,
    InstanceIdHeld,
    InstanceIdReplaced,
    SlowHandler,
    HandlerFailed,
    PollOverdue,
    SessionTimedOut,
    MemberExpired,
    UnknownMember,
    StaleGeneration,
    CommitRefused,
    CommitTooEarly,
    CommitFailed,
    StockAdvice,
    PartitionsLost,
    Closing,
    Left,
    MemberIdGiven,
    Arrived,
    RebalanceForExpiry,
    RebalanceForLeave,
    RebalanceForArrival,
    RebalanceBegun,
    SubscriptionChanged,
    ToldToRejoin,
    Revoked,
    ForgotGeneration,
    Joining,
    DroppedForLateness,
    Stabilized,
    GroupEmpty,
    Joined,
    Synced,
    NewEpoch,
    AssignedNothing,
    Assigned,
    NoCommittedOffset,
    OffsetOutOfRange,
    ResetToEnd,
    OffsetReset,
    Positioned,
    Crashed,
}

impl Sign {
    pub fn level(self) -> Level {
        self.meaning().0
    }

    /// It bears on every group of the cluster.
    pub fn is_about_cluster(self) -> bool {
        matches!(
            self,
            Self::OffsetsTopicRefused
                | Self::TopicRefused
                | Self::OffsetsIsrShrank
                | Self::OffsetsNotStored
        )
    }

    pub fn explanation(self) -> &'static str {
        self.meaning().1
    }

    fn meaning(self) -> (Level, &'static str) {
        use Level::{Notice, Routine, Trouble};
        match self {
            Self::Housekeeping => {
                (Routine, "Connections, metadata and the like. It says nothing about the group.")
            }
            Self::OutsideAnyGroup => (
                Routine,
                "This consumer is in no group, like the one that Kafka Streams uses to restore its state. Its lines say nothing about your group.",
            ),
            Self::WorkersGroup => (
                Notice,
                "This is about the group that Connect's workers form among themselves, not about a consumer's. No consumer's setting changes it.",
            ),
            Self::OffsetsTopicRefused => {
                (Trouble, "The topic __consumer_offsets cannot be created with so few brokers.")
            }
            Self::TopicRefused => (
                Notice,
                "A topic cannot be created with so few brokers. The line does not say which.",
            ),
            Self::OffsetsIsrShrank => (
                Notice,
                "A partition of __consumer_offsets has lost an in-sync replica. If too few are left, the groups that it stores can neither commit nor rebalance.",
            ),
            Self::OffsetsNotStored => (
                Trouble,
                "The topic __consumer_offsets cannot be written to. The problem is in the brokers.",
            ),
            Self::NoCoordinator => (
                Notice,
                "The brokers have no coordinator for this group at the moment. On a new cluster or during a failover, this is temporary.",
            ),
            Self::ReadTimedOut => (
                Notice,
                "The client stopped waiting for a broker's answer. The broker may be away, or may be holding a join until its rebalance ends.",
            ),
            Self::KeyOfOtherProtocol => (
                Trouble,
                "A setting belongs to the other group protocol, so the client does not start.",
            ),
            Self::SessionOutOfRange => (
                Trouble,
                "The session timeout is outside the brokers' limits, so the consumer cannot join.",
            ),
            Self::KeyUnknown => {
                (Trouble, "The client does not know a setting or its value, and does not start.")
            }
            Self::NoGroupId => {
                (Trouble, "The consumer has no group id, so it can neither subscribe nor commit.")
            }
            Self::HandshakeFailed => (
                Trouble,
                "The client and a broker could not set up TLS, so no request gets through.",
            ),
            Self::ForeignTopics => (
                Trouble,
                "The consumer was assigned topics that it does not subscribe to, so another member's subscription differs.",
            ),
            Self::Undecodable => {
                (Trouble, "A record's bytes are not what the deserializer expects.")
            }
            Self::UnknownTopic => (
                Notice,
                "A broker does not have a topic or a partition that was asked for. If that lasts, the topic has not been created.",
            ),
            Self::ResetToEnd => (
                Routine,
                "With no offset to go on from, the consumer starts at the end of a partition.",
            ),
            Self::OffsetReset => (Routine, "auto.offset.reset has chosen where reading starts."),
            Self::Subscribed => (Routine, "A consumer starts, and names the topics that it wants."),
            Self::PickedByHand => (
                Routine,
                "The application picked its partitions with assign(), so this consumer joins no group.",
            ),
            Self::CoordinatorFound => {
                (Routine, "The consumer found its coordinator, the broker that runs its group.")
            }
            Self::CoordinatorLost => (
                Notice,
                "The consumer's coordinator is out of reach, not ready, or now another broker. The consumer looks for it again. By itself this causes no rebalance.",
            ),
            Self::CoordinatorHandover => (
                Routine,
                "A broker took up or gave up coordinating some groups. Their members stay members.",
            ),
            Self::GroupUnloaded => (
                Notice,
                "This broker has stopped coordinating a group. Commits and heartbeats fail until its members have found the next one.",
            ),
            Self::Unreachable => (
                Notice,
                "A request or a connection to a broker failed. The consumer stays in the group unless its heartbeats fail for a whole session timeout.",
            ),
            Self::AccessDenied => (
                Trouble,
                "The broker refused the consumer's credentials, or its access to a group or topic. Changing a timeout will not help: check the login and the ACLs.",
            ),
            Self::SettingsRefused => (
                Trouble,
                "The client or the broker refused the consumer's settings, so it cannot join.",
            ),
            Self::GroupFull => (
                Trouble,
                "The group already has as many members as the broker's group.max.size or group.consumer.max.size allows.",
            ),
            Self::NoCommonAssignor => (
                Trouble,
                "A consumer was turned away: none of its assignors is one that every member of the group offers.",
            ),
            Self::InstanceIdFenced => (
                Trouble,
                "Another consumer joined with this one's group.instance.id and took its place. The older one is shut out.",
            ),
            Self::InstanceIdHeld => (
                Trouble,
                "A new consumer was turned away, because the coordinator still lists a member with its group.instance.id.",
            ),
            Self::InstanceIdReplaced => (
                Routine,
                "A process came with a known group.instance.id and took over that member's place, as a static member does when it restarts.",
            ),
            Self::SlowHandler => (
                Notice,
                "The application takes records more slowly than they are fetched, so fetching pauses. The member stays in the group.",
            ),
            Self::HandlerFailed => (
                Notice,
                "The application's own code threw an error, in a handler or a rebalance callback.",
            ),
            Self::PollOverdue => (
                Trouble,
                "The application did not poll again within max.poll.interval.ms, so the consumer gave up its partitions. What it had not committed will be processed again.",
            ),
            Self::SessionTimedOut => (
                Trouble,
                "For a whole session, the consumer had no answer to a heartbeat. It was paused or cut off, or its coordinator was away.",
            ),
            Self::MemberExpired => (
                Trouble,
                "The coordinator heard no heartbeat from a member for a whole session, and removed it.",
            ),
            Self::UnknownMember => (
                Trouble,
                "The coordinator no longer lists this consumer. It was removed earlier, and only learns so now. The line does not say why.",
            ),
            Self::StaleGeneration => (
                Notice,
                "The request carried an old generation or epoch: the group has moved on since. One such line can be a race with an ordinary rebalance.",
            ),
            Self::CommitRefused => (
                Trouble,
                "A commit was refused, because the consumer is not a current member. Those records will be processed again. The message reads the same whatever the cause.",
            ),
            Self::CommitTooEarly => (
                Notice,
                "A commit was rejected because a rebalance was under way. If the partition moves, its next owner repeats those records.",
            ),
            Self::CommitFailed => (
                Notice,
                "A commit did not go through. Unless a later one does, those records will be processed again.",
            ),
            Self::StockAdvice => (
                Notice,
                "The client prints this standard advice after a late poll, and after any refused commit. It does not show the cause.",
            ),
            Self::PartitionsLost => (
                Notice,
                "The consumer dropped its partitions without a last commit, since they may have another owner already.",
            ),
            Self::Closing => (Routine, "The application closes the consumer, or unsubscribes it."),
            Self::Left => (
                Routine,
                "A member told the coordinator that it is leaving. A clean close does this, and so does a consumer whose poll is overdue.",
            ),
            Self::MemberIdGiven => (
                Routine,
                "The coordinator answers a new consumer's first join request with a member id, and the consumer asks again. This can look like an error, but it is normal.",
            ),
            Self::Arrived => (Routine, "A new member joins the group."),
            Self::RebalanceForExpiry => {
                (Trouble, "A rebalance begins, because a member's heartbeats have stopped.")
            }
            Self::RebalanceForLeave => (Routine, "A rebalance begins, because a member left."),
            Self::RebalanceForArrival => {
                (Routine, "A rebalance begins, because a consumer joins as a new member.")
            }
            Self::RebalanceBegun => {
                (Routine, "A rebalance begins. The coordinator waits for each member to rejoin.")
            }
            Self::SubscriptionChanged => (
                Routine,
                "The subscribed topics or their partitions have changed, so the partitions are assigned again.",
            ),
            Self::ToldToRejoin => (
                Routine,
                "The consumer heard that its group is rebalancing, and has to rejoin. The reason usually lies with another member: if this comes often, see what the coordinator's \"Preparing to rebalance\" lines give as the reason.",
            ),
            Self::Revoked => (Routine, "The consumer gives up partitions in the normal way."),
            Self::ForgotGeneration => (
                Routine,
                "The consumer resets its generation. If it goes on, it has to join the group again.",
            ),
            Self::Joining => (Routine, "The consumer asks to join, and waits for the others."),
            Self::DroppedForLateness => (
                Trouble,
                "A member did not do its part of a rebalance within the rebalance timeout, and the group went on without it.",
            ),
            Self::Stabilized => {
                (Routine, "The coordinator has stopped waiting, and a new generation begins.")
            }
            Self::GroupEmpty => (Routine, "The group has no members left. Its offsets are kept."),
            Self::Joined => (Routine, "The consumer is a member of a new generation."),
            Self::Synced => {
                (Routine, "The leader assigns the partitions, and each member receives its share.")
            }
            Self::NewEpoch => (
                Routine,
                "Under KIP-848, the coordinator moves partitions towards a new assignment, member by member.",
            ),
            Self::AssignedNothing => (
                Notice,
                "The consumer was given no partition. With a cooperative assignor, that is normal in a new member's first rebalance.",
            ),
            Self::Assigned => (Routine, "The consumer takes up its partitions."),
            Self::NoCommittedOffset => (
                Routine,
                "The group has no offset for a partition, so auto.offset.reset decides where reading starts.",
            ),
            Self::OffsetOutOfRange => (
                Trouble,
                "The offset to read from is not in the log, most often because retention has deleted it. auto.offset.reset decides where reading goes on.",
            ),
            Self::Positioned => (Routine, "The consumer knows at which offset to start reading."),
            Self::Crashed => (
                Notice,
                "The framework caught an error that stops or restarts the consumer. The cause is in the lines around it.",
            ),
        }
    }
}
