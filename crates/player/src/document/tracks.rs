//! The course: its tracks, each a module's chapters and challenges in order.

use super::content::{ITEMS, Item};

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

pub const BUNDLED: &[Track] = &[LESSON];

pub fn tracks() -> &'static [Track] {
    BUNDLED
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
