//! The scenarios that ship with the page.

use crate::core::language;
use crate::core::vocabulary::time::{Millis, SECOND};

pub const FREE_PLAY: &str = include_str!("../../../../web/content/free-play.sim");
/// By now its consumers are reading.
pub const FREE_PLAY_OPENS_AT: Millis = 12 * SECOND;
/// Those of module 2.1. The [tracks](super::tracks) have the others.
pub const ITEMS: &[Item] = include!(concat!(env!("OUT_DIR"), "/content.rs"));
/// A second edition of each chapter that begins under the course's rules: the same name, on Kafka's rules alone.
pub const ON_KAFKA: &[Item] = include!(concat!(env!("OUT_DIR"), "/on_kafka.rs"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    Chapter,
    Comparison,
    Challenge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Item {
    pub shelf: Shelf,
    pub name: &'static str,
    pub text: &'static str,
}

pub fn find(name: &str) -> Option<&'static Item> {
    super::tracks::items().find(|item| item.name == name)
}

impl Item {
    pub fn title(&self) -> String {
        language::parse(self.text)
            .ok()
            .and_then(|plan| plan.script.title)
            .unwrap_or_else(|| self.name.into())
    }

    pub fn on_kafka(&self) -> Option<&'static Self> {
        ON_KAFKA.iter().find(|item| item.name == self.name)
    }
}
