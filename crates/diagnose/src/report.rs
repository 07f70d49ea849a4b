//! What an examination finds. None of it holds pasted text.

use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::Millis;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The most likely or most harmful first. A log's causes come before what the settings alone show.
    pub findings: Vec<Finding>,
    /// Empty if the settings are refused, or if the text is only a log.
    pub drills: Vec<Drill>,
    pub edges: Vec<Edge>,
    /// What was assumed or left out, in whole sentences.
    pub notes: Vec<String>,
}

/// The kinds of finding, the most harmful first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FindingId {
    SettingsRefused,
    SharedInstanceId,
    BatchOutlastsDeadline,
    WorkEndsSession,
    AssignorMismatch,
    RebalanceTimeoutEvicts,
    RecordsLost,
    SettingHasNoEffect,
    SessionExpired,
    JoinBlocked,
    GhostMember,
    IdleConsumers,
    RestartRebalances,
    CoordinatorMoved,
    CommitFromOutside,
}

impl FindingId {
    /// As the command's JSON has it.
    pub fn name(self) -> &'static str {
        self.words().0
    }

    pub fn title(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::SettingsRefused => ("settings-refused", "The settings are refused"),
            Self::SharedInstanceId => ("shared-instance-id", "Two processes share an instance id"),
            Self::BatchOutlastsDeadline => {
                ("batch-outlasts-deadline", "The work outlasts the poll deadline")
            }
            Self::WorkEndsSession => ("work-ends-session", "Slow work ends the session"),
            Self::AssignorMismatch => ("assignor-mismatch", "Members have no assignor in common"),
            Self::RebalanceTimeoutEvicts => {
                ("rebalance-timeout-evicts", "A rebalance drops a busy member")
            }
            Self::RecordsLost => ("records-lost", "Records are lost"),
            Self::SettingHasNoEffect => ("setting-has-no-effect", "A setting has no effect"),
            Self::SessionExpired => ("session-expired", "The session expires"),
            Self::JoinBlocked => ("join-blocked", "A rebalance waits for a busy member"),
            Self::GhostMember => ("ghost-member", "The group waits for a dead process"),
            Self::IdleConsumers => ("idle-consumers", "Consumers are idle"),
            Self::RestartRebalances => {
                ("restart-rebalances", "A deploy stops the group again and again")
            }
            Self::CoordinatorMoved => ("coordinator-moved", "The coordinator goes away"),
            Self::CommitFromOutside => {
                ("commit-from-outside", "A consumer commits from outside the group")
            }
        }
    }

    /// Whether it strikes in ordinary running, and not only after a crash, a pause or a deploy.
    pub fn needs_no_mishap(self) -> bool {
        self <= Self::WorkEndsSession
            || matches!(self, Self::SettingHasNoEffect | Self::IdleConsumers)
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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub id: FindingId,
    pub summary: String,
    /// The lines of the paste that it rests on, from 1.
    pub lines: Vec<usize>,
    /// For what a log suggests, its place among [`crate::Reading::causes`].
    pub cause: Option<usize>,
    /// A run whose `expect` lines show it.
    pub scenario: String,
    /// When, in that run, the trouble is plain to see.
    pub shows_at: Millis,
    pub cost: Cost,
    /// `None` if no change of settings worked.
    pub fix: Option<Fix>,
}

/// A change under which the same run went well.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub summary: String,
    /// What gets worse in exchange.
    pub price: String,
    /// In the scenario language's words.
    pub changes: Vec<(Key, String)>,
    /// The change in the syntax that was pasted.
    pub text: String,
    /// The finding's run with the change made, and `expect` lines that show the trouble gone.
    pub scenario: String,
    /// The finding's run with a `versus` line, for the stage to play both.
    pub side_by_side: String,
    pub cost: Cost,
}

/// What a run cost, from its first mishap on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Summed over partitions.
    pub unread_seconds: u64,
    pub repeats: u64,
    pub losses: u64,
    pub rebalances: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Drill {
    /// `slow-record`, `killed-pod`, `rolling-deploy`, `pause`, `scale-up` or `coordinator-failover`.
    pub id: &'static str,
    pub title: &'static str,
    /// What is done to the group, as a sentence.
    pub action: String,
    pub cost: Cost,
    pub scenario: String,
}

/// A time above which something goes wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Edge {
    /// `work`, `work-in-rebalance` or `pause`.
    pub id: &'static str,
    /// What varies, as a label.
    pub varies: &'static str,
    /// The longest that was found to be safe.
    pub limit: Millis,
    /// The user's own value, if they gave one.
    pub present: Option<Millis>,
    pub summary: String,
    /// A run just past it.
    pub scenario: String,
}
