//! What a learner has finished, as it is kept in the browser: a format version, then names.

use crate::document::content::{self, Item};
use crate::document::tracks;

const VERSION: &str = "1";

fn quiz_prefix(track: Option<&str>) -> String {
    track.map_or("+quiz:".into(), |track| format!("+quiz-{track}:"))
}

/// Stands among the names for each score that a quiz has ended with.
pub fn quiz_score(track: Option<&str>, score: usize) -> String {
    format!("{}{score}", quiz_prefix(track))
}

/// A step of a chapter, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub item: &'static Item,
    pub step: usize,
}

impl Place {
    pub fn read(saved: &str) -> Option<Self> {
        let (name, step) = saved.split_once(' ')?;
        Some(Self { item: content::find(name)?, step: step.parse().ok()? })
    }

    pub fn write(self) -> String {
        format!("{} {}", self.item.name, self.step)
    }
}

/// Names that this release does not know are kept, so that no release forgets another's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress(Vec<String>);

impl Progress {
    pub fn read(saved: &str) -> Self {
        Self(saved.split_whitespace().skip(1).map(String::from).collect())
    }

    pub fn write(&self) -> String {
        format!("{VERSION} {}", self.0.join(" "))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|achieved| achieved == name)
    }

    /// Where the lesson starts or goes on, and whether it has been begun. `last` is where the learner last was.
    pub fn way_on(&self, last: Option<Place>) -> Option<(Place, bool)> {
        let items = tracks::first_items();
        let has_begun = last.is_some() || items.iter().any(|item| self.has(item.name));
        let from_last =
            items.iter().skip_while(|item| last.is_some_and(|last| last.item.name != item.name));
        let item = from_last.chain(items).find(|item| !self.has(item.name))?;
        let place = last.filter(|last| last.item.name == item.name);
        Some((place.unwrap_or(Place { item, step: 1 }), has_begun))
    }

    pub fn best_quiz_score(&self, track: Option<&str>) -> Option<usize> {
        let prefix = quiz_prefix(track);
        self.0.iter().filter_map(|name| name.strip_prefix(&prefix)?.parse().ok()).max()
    }

    pub fn add(&mut self, name: &str) {
        if !self.has(name) {
            self.0.push(name.into());
        }
    }
}
