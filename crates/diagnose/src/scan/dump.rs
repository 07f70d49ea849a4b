//! The `ConsumerConfig values:` that Java's client logs: on many lines, each with any prefix, or all on one.

use super::Scanner;
use super::block::Block;
use super::cursor::is_name_part;
use super::names::{Kind, Meaning, Name, Style, look_up};
use super::pairs::{Context, Pair};
use super::tidy::is_logged;
use crate::core::vocabulary::Key;

const HEADING: &str = "Config values:";
/// Dumps that differ. Past this, a newer one takes the place of the oldest.
const MOST_DUMPS: usize = 20;

pub enum Dump {
    Consumer(Block),
    Broker,
    /// A producer's, or an admin client's.
    Other,
}

/// A logged `key = value` is a dump whose heading was cut off.
fn begins_midway(line: &str) -> bool {
    let Some(before) = line.split_once('=').and_then(|(before, _)| before.strip_suffix(' ')) else {
        return false;
    };
    let name = before.rsplit([' ', '\t']).next().and_then(look_up);
    let is_consumers = |name: Name| {
        name.style == Style::Dotted
            && name.kind == Kind::Kafka
            && name.prefix.is_empty()
            && matches!(name.meaning, Meaning::Consumer(key) if key != Key::MetadataMaxAge)
    };
    name.is_some_and(is_consumers) && is_logged(line) && !line.contains(HEADING)
}

impl Scanner {
    /// Says whether the line belongs to a dump.
    pub(super) fn dump_line(&mut self, number: usize, line: &str) -> bool {
        if self.dump.is_none() && begins_midway(line) {
            self.end_value();
            self.dump = Some(Dump::Consumer(Block { line: number, ..Block::default() }));
        }
        if self.dump.is_none() && !line.contains(HEADING) {
            return false;
        }
        let mut sections = line.split(HEADING);
        let mut before = sections.next().unwrap_or_default();
        let mut belongs = self.dump.is_some() && self.dump_pairs(number, before);
        for section in sections {
            self.end_value();
            self.end_dump();
            self.dump = Some(match before {
                _ if before.ends_with("Consumer") => {
                    Dump::Consumer(Block { line: number, ..Block::default() })
                }
                _ if before.ends_with("Kafka") => Dump::Broker,
                _ => {
                    self.found.ignore(
                        "the logged settings of another client",
                        number,
                        "It is not from a consumer.",
                    );
                    Dump::Other
                }
            });
            self.dump_pairs(number, section);
            (before, belongs) = (section, true);
        }
        if belongs {
            self.found.cover(number);
        } else if line.contains(|c: char| c.is_ascii_alphabetic()) {
            self.end_dump();
        }
        belongs
    }

    fn dump_pairs(&mut self, number: usize, text: &str) -> bool {
        // A log in JSON has the line ends as escapes, and syslog in octal.
        let text = ["\\n", "\\t", "\\r", "#012", "#011"]
            .iter()
            .filter(|escape| text.contains(**escape))
            .fold(text.to_owned(), |text, escape| text.replace(escape, " "));
        let (mut name, mut has_pairs) = (None::<&str>, false);
        let mut pieces = text.split(" =").peekable();
        while let Some(piece) = pieces.next() {
            let length = piece.bytes().rev().take_while(|&byte| is_name_part(byte)).count();
            let (value, next) =
                piece.split_at(piece.len() - if pieces.peek().is_some() { length } else { 0 });
            if let Some(name) = name.filter(|name| {
                name.contains('.') || matches!(*name, "acks" | "retries" | "listeners")
            }) {
                has_pairs = true;
                let value = value.split(['"', '(']).next().unwrap_or_default().trim();
                if !matches!(self.dump, Some(Dump::Other)) {
                    self.pair(&Pair::dumped(name), value, &mut Context::at(number));
                }
            }
            name = Some(next);
        }
        has_pairs
    }

    pub(super) fn end_dump(&mut self) {
        let Some(Dump::Consumer(block)) = self.dump.take() else { return };
        let dumps = &mut self.found.dumps;
        dumps.retain(|other| !other.is_like(&block));
        if dumps.len() == MOST_DUMPS {
            dumps.remove(0);
        }
        dumps.extend(Some(block).filter(|block| !block.entries.is_empty()));
    }
}
