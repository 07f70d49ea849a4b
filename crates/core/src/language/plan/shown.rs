//! Which pieces of the page show: a step's `show=`, and the URL option of that name.

use crate::language::error::unknown;
use alloc::string::String;

keywords! {
    Piece {
        Partitions = "partitions",
        Bookmarks = "bookmarks",
        Consumers = "consumers",
        Groups = "groups",
        Coordinator = "coordinator",
        Brokers = "brokers",
        Messages = "messages",
        State = "state",
        Leader = "leader",
        Timers = "timers",
        Ids = "ids",
        Panel = "panel",
        Actions = "actions",
        Playback = "playback",
        Tools = "tools",
        /// The figures, which show only when named.
        Hash = "hash",
        States = "states",
        Inside = "inside",
        Order = "order",
        Sharing = "sharing",
        Throughput = "throughput",
        Cache = "cache",
    }
}

/// A set of pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shown(u32);

impl Shown {
    /// All but the figures.
    pub const USUAL: Self = Self((1 << Piece::Hash as u32) - 1);

    pub fn has(self, piece: Piece) -> bool {
        self.0 & 1 << piece as u32 != 0
    }

    pub fn with(self, piece: Piece) -> Self {
        Self(self.0 | 1 << piece as u32)
    }

    pub fn without(self, piece: Piece) -> Self {
        Self(self.0 & !(1 << piece as u32))
    }

    /// `a,b` is just those, `+a,-b` changes this set, and `all` is [`Self::USUAL`].
    pub fn changed_by(self, list: &str) -> Result<Self, String> {
        let start = if list.trim_start().starts_with(['+', '-']) { self } else { Self(0) };
        list.split(',').map(str::trim).try_fold(start, |shown, item| {
            let name = item.trim_start_matches(['+', '-']);
            match Piece::named(name) {
                Some(piece) if item.starts_with('-') => Ok(shown.without(piece)),
                Some(piece) => Ok(shown.with(piece)),
                None if item.eq_ignore_ascii_case("all") => Ok(Self(shown.0 | Self::USUAL.0)),
                None => Err(unknown("part of the page", name, Piece::NAMES)),
            }
        })
    }
}
