//! How each simulated client is configured and used, where the core's `Profile` does not say.
//!
//! Code outside the tables asks for one of these fields, and never for a client by name. The sources are those of the
//! client's row in `table.rs`.

use super::Version;
use crate::core::vocabulary::time::{HOUR, Millis, SECOND};
use crate::core::vocabulary::{Client, Key};
use crate::edit::Dialect;

pub struct Library {
    /// The package whose version is the client's, if that is not its title.
    pub package: Option<&'static str>,
    /// The syntaxes that it is configured in, besides environment variables. The usual one comes first.
    pub dialects: &'static [Dialect],
    pub handler: Handler,
    pub runs_on_jvm: bool,
    /// Work that blocks the event loop also stops its heartbeats.
    pub heartbeats_on_event_loop: bool,
    /// Its default client id is its own name, so a member id in a broker's log tells the client.
    pub is_named_in_member_ids: bool,

    /// Each option counts only in the call that it belongs to.
    pub reads_options_per_call: bool,
    /// Its settings are an object that is often built far from the code that consumes.
    pub has_separate_config: bool,
    pub names_assignors_by_class: bool,
    /// The first version that takes assignors as a fix writes them, if older ones do not.
    pub assignor_syntax_since: Option<Version>,
    /// Its word for `auto.offset.reset=none`.
    pub no_offset_reset: &'static str,
    /// It refreshes its metadata by `topic.metadata.refresh.interval.ms`.
    pub has_topic_refresh_key: bool,
    /// It has `enable.auto.offset.store`.
    pub has_offset_store: bool,
    /// A key that its consumer lacks. It ignores the key from this version on, and refuses it before.
    pub ignored_key: Option<(Key, Version)>,

    pub longest_poll_interval: Millis,
    /// Its default session once it is told that the brokers are older than 3.0.
    pub session_with_old_brokers: Option<&'static str>,
    /// A setting tells it which Kafka version to speak. From this version on, the default allows static members.
    pub speaks_static_members_since: Option<Version>,
    /// Its default wait for the answer to a join, where that may be less than a rebalance and is not simulated.
    pub unsimulated_join_timeout: Option<Millis>,
    /// From this version on, that timeout does not limit a join.
    pub join_timeout_until: Option<Version>,
    /// It refuses a request timeout that is not below its idle timeout.
    pub needs_longer_idle_timeout: bool,
    /// From this version on, it refuses a request timeout above its API timeout.
    pub api_timeout_since: Option<Version>,
}

/// How an application takes records from the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handler {
    /// It polls for up to `max.poll.records`.
    Polls,
    /// It takes one record, or a batch whose size is in the code.
    OneOrBatch,
    /// Likewise, but `max.poll.records` limits a batch whose size the code leaves out.
    OneOrLimitedBatch,
    /// The client calls it with one record or a batch, and it may send heartbeats itself.
    Callback,
    /// It reads each partition's channel, until that is empty or until it sees that its session is over.
    ClaimLoop,
}

impl Library {
    pub fn of(client: Client) -> &'static Self {
        let row = LIBRARIES.iter().find(|(listed, _)| *listed == client);
        &row.expect("each client has a row").1
    }
}

/// How long the client waits by default for the answer to a join, if that may be less than a rebalance takes.
pub fn default_join_timeout(client: Client) -> Option<Millis> {
    client.profile().join_timeout.or(Library::of(client).unsimulated_join_timeout)
}

/// Whether its automatic commits can include a record that is still being processed.
pub fn commits_before_work(client: Client) -> bool {
    client.profile().commits_in_background() && client.profile().stores_at_hand_over
}

const USUAL: Library = Library {
    package: None,
    dialects: &[],
    handler: Handler::Polls,
    runs_on_jvm: false,
    heartbeats_on_event_loop: false,
    is_named_in_member_ids: true,
    reads_options_per_call: false,
    has_separate_config: false,
    names_assignors_by_class: false,
    assignor_syntax_since: None,
    no_offset_reset: "none",
    has_topic_refresh_key: false,
    has_offset_store: false,
    ignored_key: None,
    longest_poll_interval: i32::MAX as u64,
    session_with_old_brokers: None,
    speaks_static_members_since: None,
    unsimulated_join_timeout: None,
    join_timeout_until: None,
    needs_longer_idle_timeout: false,
    api_timeout_since: None,
};

static LIBRARIES: [(Client, Library); 6] = [
    (
        Client::Java,
        Library {
            package: Some("kafka-clients"),
            dialects: &[Dialect::Plain, Dialect::Quoted, Dialect::Constant, Dialect::Logstash],
            runs_on_jvm: true,
            is_named_in_member_ids: false,
            names_assignors_by_class: true,
            ..USUAL
        },
    ),
    (
        Client::Librdkafka,
        Library {
            dialects: &[Dialect::Plain, Dialect::Quoted, Dialect::DotNet],
            handler: Handler::OneOrBatch,
            no_offset_reset: "error",
            has_topic_refresh_key: true,
            has_offset_store: true,
            // Only its share consumer reads it.
            ignored_key: Some((Key::MaxPollRecords, Version(2, 15, 0))),
            longest_poll_interval: 24 * HOUR,
            ..USUAL
        },
    ),
    (
        Client::KafkaJs,
        Library {
            dialects: &[Dialect::JavaScript],
            handler: Handler::Callback,
            reads_options_per_call: true,
            ..USUAL
        },
    ),
    (
        Client::Sarama,
        Library {
            dialects: &[Dialect::Sarama],
            handler: Handler::ClaimLoop,
            has_separate_config: true,
            // `GroupStrategies` and `NewBalanceStrategyRange()`.
            assignor_syntax_since: Some(Version(1, 40, 0)),
            speaks_static_members_since: Some(Version(1, 50, 3)),
            ..USUAL
        },
    ),
    (
        Client::KafkaPython,
        Library {
            dialects: &[Dialect::Python],
            is_named_in_member_ids: false,
            session_with_old_brokers: Some("30000"),
            unsimulated_join_timeout: Some(305 * SECOND),
            join_timeout_until: Some(Version(3, 0, 0)),
            needs_longer_idle_timeout: true,
            api_timeout_since: Some(Version(3, 0, 10)),
            ..USUAL
        },
    ),
    (
        Client::Aiokafka,
        Library {
            dialects: &[Dialect::Python],
            handler: Handler::OneOrLimitedBatch,
            heartbeats_on_event_loop: true,
            unsimulated_join_timeout: Some(40 * SECOND),
            ..USUAL
        },
    ),
];
