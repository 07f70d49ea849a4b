//! What sets one client library apart from another. Java's is the only one so far.

use crate::vocabulary::time::{MINUTE, Millis, SECOND};
use crate::vocabulary::{Assignor, ErrorCode, OffsetReset};

#[derive(Debug, PartialEq)]
pub struct Profile {
    pub defaults: Defaults,
    /// A thread of its own sends heartbeats, so they go on while the application works.
    pub has_heartbeat_thread: bool,
    /// It gives up its membership when `poll()` is overdue.
    pub has_poll_deadline: bool,
    /// When automatic commits happen, besides on their interval.
    pub commits_before_rebalance: bool,
    pub commits_on_close: bool,
    /// The first wait before it tries again, which doubles up to the second.
    pub backoff: Millis,
    pub max_backoff: Millis,
    /// How long after its coordinator it reaches the brokers that it fetches from, once a cut has healed.
    pub reconnect_backoff: Millis,
    /// How long it waits for the answer to a KIP-848 heartbeat.
    pub request_timeout: Millis,
    /// How long a synchronous commit keeps trying.
    pub commit_timeout: Millis,
    /// How long `close()` waits for a coordinator to commit to.
    pub close_timeout: Millis,
    /// How many records of a partition one fetch brings.
    pub fetch_records: u64,
    /// What it does about an error, unless that is to throw.
    reactions: &'static [(ErrorCode, Reaction)],
}

/// The values of the settings that a scenario leaves out.
#[derive(Debug, PartialEq)]
pub struct Defaults {
    pub session_timeout: Millis,
    pub heartbeat_interval: Millis,
    pub max_poll_interval: Millis,
    pub max_poll_records: u64,
    pub strategy: &'static [Assignor],
    pub auto_commit: bool,
    pub auto_commit_interval: Millis,
    pub offset_reset: OffsetReset,
    pub metadata_max_age: Millis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    /// Asks again, and changes nothing else.
    Retry,
    /// Joins again, as the member that it is.
    Rejoin,
    /// Counts its partitions as lost, and joins again under the same member id.
    ResetGeneration,
    /// Likewise, but as a stranger.
    ResetMember,
    /// Gives the application an exception that ends it.
    Throw,
}

pub static JAVA: Profile = Profile {
    defaults: Defaults {
        session_timeout: 45 * SECOND,
        heartbeat_interval: 3 * SECOND,
        max_poll_interval: 5 * MINUTE,
        max_poll_records: 500,
        strategy: &[Assignor::Range, Assignor::CooperativeSticky],
        auto_commit: true,
        auto_commit_interval: 5 * SECOND,
        offset_reset: OffsetReset::Latest,
        metadata_max_age: 5 * MINUTE,
    },
    has_heartbeat_thread: true,
    has_poll_deadline: true,
    commits_before_rebalance: true,
    commits_on_close: true,
    backoff: 100,
    max_backoff: SECOND,
    reconnect_backoff: 50,
    request_timeout: 30 * SECOND,
    commit_timeout: MINUTE,
    close_timeout: 30 * SECOND,
    // The default 1 MiB, at about 100 bytes a record.
    fetch_records: 10_000,
    reactions: &[
        (ErrorCode::CoordinatorNotAvailable, Reaction::Retry),
        (ErrorCode::MemberIdRequired, Reaction::Retry),
        (ErrorCode::StaleMemberEpoch, Reaction::Retry),
        (ErrorCode::RebalanceInProgress, Reaction::Rejoin),
        (ErrorCode::IllegalGeneration, Reaction::ResetGeneration),
        (ErrorCode::FencedMemberEpoch, Reaction::ResetGeneration),
        (ErrorCode::UnknownMemberId, Reaction::ResetMember),
    ],
};

impl Profile {
    pub fn reaction(&self, error: ErrorCode) -> Reaction {
        let row = self.reactions.iter().find(|(own, _)| *own == error);
        row.map_or(Reaction::Throw, |&(_, reaction)| reaction)
    }
}
