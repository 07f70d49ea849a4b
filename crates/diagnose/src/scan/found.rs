//! All that the scanner keeps of a text. Its size has a bound, whatever the text's.

use super::block::{Block, BrokerSetting};
use super::levels::Heading;
use super::note::{Fact, Note};
use super::profiles::Profiles;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

const MOST_IGNORED: usize = 300;
const MOST_NOTES: usize = 5_000;
/// Hints stop sooner, and leave the rest of the room to settings.
const MOST_HINTS: usize = 2_000;
const MOST_RANGES: usize = 10_000;
/// So many names are weighed for showing. A text with more is no list of settings.
const MOST_STRANGERS: usize = 2_000;

/// A key that the simulation does not use. Its value is not kept.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ignored {
    pub name: String,
    pub line: usize,
    pub why: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Found {
    /// In the order of their lines.
    pub notes: Vec<Note>,
    /// The line of the first setting for which there was no room.
    pub overflow: Option<usize>,
    pub profiles: Profiles,
    pub headings: Vec<Heading>,
    pub dumps: Vec<Block>,
    pub brokers: Vec<BrokerSetting>,
    /// Some key is surely a Kafka client's, if only a producer's.
    pub is_kafka: bool,
    pub is_diff: bool,
    /// What was written is a dump that has lost its heading.
    pub looks_dumped: bool,
    /// The lines that were taken for settings.
    pub lines: Vec<RangeInclusive<usize>>,
    /// By name and reason, the first line of each.
    ignored: BTreeMap<String, Vec<(&'static str, usize)>>,
    /// How many names are not shown, and the line of the first.
    strangers: Option<(usize, usize)>,
}

impl Found {
    pub fn note(&mut self, note: Note) {
        let is_hint = matches!(note.fact, Fact::Clue(_) | Fact::Hint(_) | Fact::Import);
        if self.notes.len() < if is_hint { MOST_HINTS } else { MOST_NOTES } {
            self.notes.push(note);
        } else if !is_hint {
            self.overflow.get_or_insert(note.line);
        }
    }
    pub fn cover(&mut self, line: usize) {
        let has_room = self.lines.len() < MOST_RANGES;
        match self.lines.last_mut() {
            Some(last) if line <= last.end() + 1 => *last = *last.start()..=line.max(*last.end()),
            _ if has_room => self.lines.push(line..=line),
            _ => {}
        }
    }

    pub fn has_room_for(&self, name: &str) -> bool {
        self.ignored.len() < MOST_IGNORED
            && self.strangers.is_none_or(|(count, _)| count < MOST_STRANGERS)
            && !self.ignored.contains_key(name)
    }

    pub fn ignore(&mut self, name: &str, line: usize, why: &'static str) {
        self.cover(line);
        if self.ignored.len() < MOST_IGNORED {
            let reasons = self.ignored.entry(name.into()).or_default();
            if reasons.iter().all(|&(other, _)| other != why) {
                reasons.push((why, line));
            }
        }
    }

    /// Counts a name that may be part of a secret.
    pub fn pass_over(&mut self, line: usize) {
        self.strangers.get_or_insert((0, line)).0 += 1;
    }

    pub fn ignored(&self) -> impl Iterator<Item = Ignored> {
        let named = self.ignored.iter().flat_map(|(name, reasons)| {
            reasons.iter().map(|&(why, line)| Ignored { name: name.clone(), line, why: why.into() })
        });
        named.chain(
            self.strangers.map(|(_, line)| Ignored {
                name: "other names".into(),
                line,
                why: "They are not Kafka settings and could be part of a secret, so they are not shown."
                    .into(),
            }),
        )
    }
}
