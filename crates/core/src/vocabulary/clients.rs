//! The client libraries, each with its profile. `docs/clients.md` names the versions.

use crate::vocabulary::Assignor::{
    CooperativeSticky, KafkaJsRoundRobin, Range, RoundRobin, Sticky,
};
use crate::vocabulary::profile::{
    Committing, Defaults, Delivery, Joining, Leading, Outage, Profile, Reaction, RebalanceTimeout,
    Scruple, Stickiness,
};
use crate::vocabulary::time::{MINUTE, SECOND};
use crate::vocabulary::{ErrorCode, Key, OffsetReset, Situation};

keywords! {
    /// The library that a consumer is written with.
    #[non_exhaustive]
    Client {
        /// Apache Kafka's own.
        Java = "java",
        /// Also under Confluent's clients for Python, Go and .NET.
        Librdkafka = "librdkafka",
        KafkaJs = "kafkajs",
        Sarama = "sarama",
        KafkaPython = "kafka-python",
        Aiokafka = "aiokafka",
    }
}

impl Client {
    /// That of a consumer that names none.
    pub const DEFAULT: Self = Self::Java;

    /// Its name as its makers write it.
    pub fn title(self) -> &'static str {
        match self {
            Self::Java => "Java",
            Self::KafkaJs => "KafkaJS",
            Self::Sarama => "Sarama",
            Self::Librdkafka | Self::KafkaPython | Self::Aiokafka => self.name(),
        }
    }

    #[doc(hidden)]
    pub fn profile(self) -> &'static Profile {
        match self {
            Self::Java => &JAVA,
            Self::Librdkafka => &LIBRDKAFKA,
            Self::KafkaJs => &KAFKAJS,
            Self::Sarama => &SARAMA,
            Self::KafkaPython => &KAFKA_PYTHON,
            Self::Aiokafka => &AIOKAFKA,
        }
    }
}

const JAVA: Profile = Profile {
    defaults: Defaults {
        session_timeout: 45 * SECOND,
        heartbeat_interval: 3 * SECOND,
        max_poll_interval: Some(5 * MINUTE),
        max_poll_records: 500,
        rebalance_timeout: RebalanceTimeout::PollInterval,
        strategy: &[Range, CooperativeSticky],
        auto_commit: true,
        auto_commit_interval: Some(5 * SECOND),
        offset_reset: OffsetReset::Latest,
        metadata_max_age: 5 * MINUTE,
    },
    lacks: &[Key::RebalanceTimeout],
    assignors: &[Range, RoundRobin, Sticky, CooperativeSticky],
    refuses: &[Scruple::HeartbeatNotBelowSession, Scruple::IllegalInstanceId],
    unconfirmed: &[],
    wraps_refusals: true,
    is_in_the_course: true,
    callback_names: Some(["onPartitionsAssigned", "onPartitionsRevoked", "onPartitionsLost"]),
    has_lost_callback: true,
    has_async_poll: true,
    has_heartbeat_thread: true,
    empty_fetch: 500,
    checks_poll_at_heartbeats: false,
    times_own_session: false,
    repeats_instance_id: true,
    joining: Joining::InPoll,
    drops_unpolled_join: false,
    reads_while_joining: true,
    joins_with_generation: true,
    join_timeout: None,
    leading: Leading::AsksAboutOtherTopics,
    stickiness: Stickiness::Quotas,
    followers_watch_topics: false,
    has_metadata_timer: false,
    outage: Outage::Waits,
    calls_back_with_nothing: true,
    lets_go_before_throwing: false,
    delivery: Delivery::Polled,
    stores_at_hand_over: true,
    committing: Committing::InPoll,
    commits_only_progress: false,
    commits_as_stranger: false,
    heeds_commit_errors: true,
    returns_commit_errors: true,
    reports_commits_in_poll: false,
    backoff: 100,
    max_backoff: SECOND,
    reconnect_backoff: 50,
    request_timeout: 30 * SECOND,
    commit_timeout: MINUTE,
    close_timeout: 30 * SECOND,
    // The default 1 MiB, at about 100 bytes a record.
    fetch_records: 10_000,
    reactions: &[],
};

/// What the others have in common.
const NOT_JAVA: Profile = Profile {
    wraps_refusals: false,
    is_in_the_course: false,
    callback_names: None,
    has_async_poll: false,
    ..JAVA
};

const LIBRDKAFKA: Profile = Profile {
    defaults: Defaults { max_poll_records: 1, strategy: &[Range, RoundRobin], ..JAVA.defaults },
    lacks: &[Key::MaxPollRecords, Key::RebalanceTimeout, Key::Commit, Key::OnClose],
    assignors: &[Range, RoundRobin, CooperativeSticky],
    refuses: &[Scruple::PollIntervalBelowSession, Scruple::EagerBesideCooperative],
    times_own_session: true,
    joining: Joining::BetweenRecords,
    leading: Leading::AsksFirst,
    stickiness: Stickiness::MovesFirst,
    followers_watch_topics: true,
    has_metadata_timer: true,
    committing: Committing::SinceStart,
    reports_commits_in_poll: true,
    commits_only_progress: true,
    reactions: &[
        (ErrorCode::InconsistentGroupProtocol, Reaction::Report),
        (ErrorCode::InvalidSessionTimeout, Reaction::Report),
        (ErrorCode::GroupMaxSizeReached, Reaction::Report),
    ],
    unconfirmed: &[
        Situation::Kip848,
        Situation::SharedInstanceId,
        Situation::AssignsByHand,
        Situation::HungCallback,
        Situation::Eviction,
        Situation::Deletion,
        Situation::CommitOnRevoke,
        Situation::Trim,
    ],
    ..NOT_JAVA
};

const KAFKAJS: Profile = Profile {
    defaults: Defaults {
        session_timeout: 30 * SECOND,
        max_poll_interval: None,
        max_poll_records: 1,
        rebalance_timeout: RebalanceTimeout::Fixed(MINUTE),
        strategy: &[KafkaJsRoundRobin],
        auto_commit_interval: None,
        ..JAVA.defaults
    },
    lacks: &[
        Key::MaxPollInterval,
        Key::MaxPollRecords,
        Key::InstanceId,
        Key::Strategy,
        Key::RemoteAssignor,
        Key::Protocol,
        Key::Assign,
        Key::Commit,
        Key::OnRevoke,
        Key::OnClose,
    ],
    assignors: &[KafkaJsRoundRobin],
    refuses: &[Scruple::HeartbeatNotBelowSession, Scruple::NoOffsetReset],
    has_heartbeat_thread: false,
    has_lost_callback: false,
    empty_fetch: 5 * SECOND,
    joining: Joining::BetweenRecords,
    joins_with_generation: false,
    leading: Leading::OwnTopicsOnly,
    followers_watch_topics: true,
    // Five retries, after 300 ms and then twice as long each time. The pause is the next of those.
    outage: Outage::Restarts { retries_last: 9_300, pause: 9_600 },
    delivery: Delivery::ByFetch,
    stores_at_hand_over: false,
    committing: Committing::AfterEachFetch,
    commits_only_progress: true,
    unconfirmed: &[
        Situation::CommitsByHand,
        Situation::Growth,
        Situation::Deletion,
        Situation::BrokerShutdown,
        Situation::BrokerCrash,
        Situation::Trim,
    ],
    ..NOT_JAVA
};

const SARAMA: Profile = Profile {
    defaults: Defaults {
        session_timeout: 10 * SECOND,
        max_poll_interval: None,
        max_poll_records: 1,
        rebalance_timeout: RebalanceTimeout::Fixed(MINUTE),
        strategy: &[Range],
        auto_commit_interval: Some(SECOND),
        metadata_max_age: 10 * MINUTE,
        ..JAVA.defaults
    },
    lacks: &[
        Key::MaxPollInterval,
        Key::MaxPollRecords,
        Key::RemoteAssignor,
        Key::Protocol,
        Key::Assign,
        Key::Commit,
        Key::OnClose,
    ],
    refuses: &[
        Scruple::HeartbeatNotBelowSession,
        Scruple::IllegalInstanceId,
        Scruple::NoOffsetReset,
    ],
    joining: Joining::BetweenRecords,
    // `Net.ReadTimeout`.
    join_timeout: Some(30 * SECOND),
    leading: Leading::AsksFirst,
    outage: Outage::Throws,
    lets_go_before_throwing: true,
    delivery: Delivery::SideBySide { buffer: 256 },
    stores_at_hand_over: false,
    committing: Committing::SinceAssignment,
    commits_only_progress: true,
    heeds_commit_errors: false,
    returns_commit_errors: false,
    reconnect_backoff: 2 * SECOND,
    has_lost_callback: false,
    reactions: &[(ErrorCode::IllegalGeneration, Reaction::ResetMember)],
    unconfirmed: &[
        Situation::Sticky,
        Situation::Cooperative,
        Situation::InstanceId,
        Situation::SharedInstanceId,
        Situation::OtherTopics,
        Situation::CommitsByHand,
        Situation::HungCallback,
        Situation::Eviction,
        Situation::Deletion,
        Situation::CommitOnRevoke,
        Situation::Trim,
    ],
    ..NOT_JAVA
};

const KAFKA_PYTHON: Profile = Profile {
    defaults: Defaults { strategy: &[Range, RoundRobin], ..JAVA.defaults },
    lacks: &[Key::RemoteAssignor, Key::Protocol, Key::RebalanceTimeout, Key::Commit, Key::OnClose],
    refuses: &[Scruple::HeartbeatNotBelowSession, Scruple::EagerBesideCooperative],
    checks_poll_at_heartbeats: true,
    drops_unpolled_join: true,
    reads_while_joining: false,
    joins_with_generation: false,
    leading: Leading::AsksAfterwards,
    stickiness: Stickiness::MovesLast,
    calls_back_with_nothing: false,
    unconfirmed: &[
        Situation::Sticky,
        Situation::Cooperative,
        Situation::InstanceId,
        Situation::SharedInstanceId,
        Situation::AssignsByHand,
        Situation::HungCallback,
        Situation::Eviction,
        Situation::Growth,
        Situation::Deletion,
        Situation::BrokerCrash,
        Situation::CommitOnRevoke,
        Situation::Trim,
    ],
    ..NOT_JAVA
};

const AIOKAFKA: Profile = Profile {
    defaults: Defaults {
        session_timeout: 10 * SECOND,
        // `async for` takes one. An application that sets a limit is taken to call `getmany()`.
        max_poll_records: 1,
        rebalance_timeout: RebalanceTimeout::Session,
        strategy: &[RoundRobin],
        ..JAVA.defaults
    },
    lacks: &[Key::RemoteAssignor, Key::Protocol, Key::Commit, Key::OnRevoke, Key::OnClose],
    assignors: &[Range, RoundRobin, Sticky],
    refuses: &[],
    repeats_instance_id: false,
    has_lost_callback: false,
    joining: Joining::InBackground,
    joins_with_generation: false,
    stickiness: Stickiness::MovesLast,
    committing: Committing::SinceLast,
    commits_as_stranger: true,
    reactions: &[(ErrorCode::IllegalGeneration, Reaction::ResetMember)],
    unconfirmed: &[
        Situation::SharedInstanceId,
        Situation::CommitsByHand,
        Situation::AssignsByHand,
        Situation::Eviction,
        Situation::Deletion,
        Situation::Trim,
    ],
    ..NOT_JAVA
};
