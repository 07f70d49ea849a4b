//! A consumer's framework, client and version, and how well we know them.

mod library;
mod table;
mod version;

pub(crate) use library::{Handler, Library, commits_before_work, default_join_timeout};
pub use table::STACKS;
pub use version::Version;

use crate::core::vocabulary::{Client, Key};
use crate::edit::Dialect;
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    /// We may say anything that a run shows.
    Simulated,
    /// What its keys set, what it refuses and what its log proves, but nothing that depends on how it polls.
    Read,
    /// Only what its log proves about the group.
    Unknown,
}

impl Knowledge {
    pub fn name(self) -> &'static str {
        match self {
            Self::Simulated => "simulated",
            Self::Read => "read",
            Self::Unknown => "unknown",
        }
    }
}

/// How the versions before one differ from it.
#[derive(Debug)]
pub struct Era {
    pub before: Version,
    pub defaults: &'static [(Key, &'static str)],
    pub lacks: &'static [Key],
    pub lacks_cooperative: bool,
    /// Spring's own names for settings, as the table of names spells them.
    pub lacks_names: &'static [&'static str],
    /// They behave so differently that no run would be true of them.
    pub is_too_old: bool,
    /// The newest version of the client that these versions of a framework come with.
    pub client: Option<Version>,
}

/// A row of the table of stacks.
pub struct Stack {
    /// As `--stack` and the JSON have it.
    pub name: &'static str,
    pub title: &'static str,
    pub knowledge: Knowledge,
    /// The simulated client that does its talking to Kafka.
    pub client: Option<Client>,
    /// How it differs from a plain consumer, as whole sentences.
    pub remark: &'static str,
    /// Where the row's facts can be checked.
    pub source: &'static str,
    /// Text that tells it, in a line or in a key with its levels.
    pub(crate) signs: &'static [&'static str],
    /// Text that its version follows.
    pub(crate) packages: &'static [&'static str],
    /// Those that differ from its client's. Without a client, all the settings that it has.
    pub(crate) defaults: &'static [(Key, &'static str)],
    /// The defaults that differ again if it is given no group id.
    pub(crate) without_group: &'static [(Key, &'static str)],
    /// Its client's settings that it does not let an application choose.
    pub(crate) fixes: &'static [Key],
    /// Names that mean another setting here.
    pub(crate) aliases: &'static [(Key, Key)],
    /// The newest first.
    pub(crate) eras: &'static [Era],
    /// What a new key begins with.
    pub(crate) prefix: &'static str,
    /// With any, only keys with these prefixes reach the consumer. The first prevails.
    pub(crate) prefixes: &'static [&'static str],
    /// Why a key with another prefix has no effect. Without a reason, it is some other part's setting.
    pub(crate) otherwise: Option<&'static str>,
    pub(crate) refuses_unknown_keys: bool,
    /// All its consumers read one configuration, so they cannot have an instance id each.
    pub(crate) shares_settings: bool,
    /// Unless told otherwise, it works through a poll's records before it polls again.
    pub(crate) works_in_batches: bool,
    /// It hands its client twice the poll deadline that it was given.
    pub(crate) doubles_deadline: bool,
    /// The syntax of its settings, if that is not its client's.
    pub(crate) dialect: Option<Dialect>,
    /// Its members speak a protocol of their own, so no plain consumer can share their group.
    pub(crate) has_own_protocol: bool,
    /// It never picks partitions with `assign()`.
    pub(crate) always_subscribes: bool,
    /// It has no simulated client, and refuses a heartbeat interval above its session timeout.
    pub(crate) refuses_slow_heartbeat: bool,
}

impl Stack {
    pub fn named(name: &str) -> Option<&'static Self> {
        STACKS.iter().find(|stack| stack.name.eq_ignore_ascii_case(name))
    }

    /// The client by itself.
    pub fn plain(client: Client) -> &'static Self {
        Self::named(client.name()).expect("each client has a row")
    }

    /// Whatever the table has no row for.
    pub fn other() -> &'static Self {
        STACKS.last().expect("the table ends with it")
    }

    pub fn is_plain(&self) -> bool {
        self.client.is_some_and(|client| client.name() == self.name)
    }

    pub(crate) fn is_spring(&self) -> bool {
        self.prefix.starts_with("spring.")
    }

    /// Those that a version lies in, the newest first.
    pub(crate) fn eras_of(&self, version: Option<Version>) -> impl Iterator<Item = &'static Era> {
        self.eras.iter().filter(move |era| version.is_some_and(|version| version < era.before))
    }
}

impl PartialEq for Stack {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Debug for Stack {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name)
    }
}
