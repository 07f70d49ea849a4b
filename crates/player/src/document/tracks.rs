//! The course: its tracks, each a module's chapters and challenges in order.

use super::content::{ITEMS, Item, Shelf};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Track {
    /// For addresses and saved progress.
    pub name: &'static str,
    pub title: &'static str,
    /// What its chapters, its challenges and its quiz take, by estimate.
    pub minutes: Option<u32>,
    pub items: &'static [Item],
}

/// Module 2.1, which the first screen leads to.
pub const LESSON: Track =
    Track { name: "coordination", title: "2.1 Consumer groups", minutes: Some(90), items: ITEMS };

/// A track whose items are the files in `web/content/tracks/NAME`.
macro_rules! bundled {
    ($name:literal, $title:literal, $minutes:literal) => {
        Track {
            name: $name,
            title: $title,
            minutes: Some($minutes),
            items: include!(concat!(env!("OUT_DIR"), "/track-", $name, ".rs")),
        }
    };
}

pub const BUNDLED: &[Track] = &[
    LESSON,
    bundled!("assignment", "3.1 Assignment", 15),
    bundled!("rebalancing", "4.1 Rebalancing", 20),
    bundled!("offsets", "5 Offsets", 20),
    bundled!("poll-loop", "6.1 The poll loop", 20),
];

pub fn tracks() -> &'static [Track] {
    BUNDLED
}

/// Those that the first screen leads to.
pub fn first_items() -> &'static [Item] {
    tracks().first().map_or(&[], |track| track.items)
}

/// Those of every track.
pub fn items() -> impl Iterator<Item = &'static Item> + Clone {
    tracks().iter().flat_map(|track| track.items)
}

impl Item {
    pub fn track(&self) -> Option<&'static Track> {
        tracks().iter().find(|track| track.items.iter().any(|item| item.name == self.name))
    }

    /// What follows it in its track.
    pub fn next(&self) -> Option<&'static Self> {
        self.track()?.items.iter().skip_while(|item| item.name != self.name).nth(1)
    }
}
