//! Takes the text in pieces, and hands each line to the log's reader or to the settings' scanner.

use crate::Answers;
use crate::consumers::{self, Consumer, MOST_CONSUMERS_LISTED, Observed};
use crate::describe::DescriptionReader;
use crate::logs::{Cause, LogReader, LogReading};
use crate::name::Name;
use crate::scan::hints::{Hint, Hinter};
use crate::scan::{Found, Scanner, tidy};
use std::fmt;

pub const MAX_BYTES: usize = 50_000_000;
/// A longer line is read in parts.
const LONGEST_LINE: usize = 1 << 16;
const MOST_LOGGED_HINTS: usize = 200;
/// How gzip, zip, zstd, xz, bzip2, 7z and lz4 begin, once bytes that are not UTF-8 have been replaced.
const COMPRESSED: [&str; 7] = [
    "\u{1f}\u{fffd}",
    "PK\u{3}\u{4}",
    "(\u{fffd}/\u{fffd}",
    "\u{fffd}7zXZ",
    "BZh91AY&SY",
    "7z\u{fffd}",
    "\u{4}\"M\u{18}",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooLarge,
    Compressed,
    Empty,
    NothingRecognised,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(
                out,
                "This text is over the limit of {} MB. Use only the part around the problem.",
                MAX_BYTES / 1_000_000
            ),
            Self::Compressed => out.write_str("This file is compressed. Unpack it first."),
            Self::Empty => out.write_str("This text is empty."),
            Self::NothingRecognised => out.write_str(
                "Nothing in this text was recognised as a Kafka consumer's settings or log. A file must be UTF-8 or UTF-16 text.",
            ),
        }
    }
}

impl std::error::Error for Refusal {}

/// What was recognised in a text. It holds no secret and no id.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(crate) found: Found,
    /// Never empty: a text about no consumer has one with nothing to it.
    pub(crate) consumers: Vec<Consumer>,
    /// How many more the text has.
    pub(crate) left_out: usize,
}

impl Reading {
    pub fn consumer_count(&self) -> usize {
        self.consumers.len()
    }

    pub fn dump_count(&self) -> usize {
        self.found.dumps.len()
    }

    /// The consumer, from 0, with this group id, or else with this number in the list.
    pub fn find_consumer(&self, text: &str) -> Option<usize> {
        let name = Some(Name::of(text));
        let has_name = |consumer: &Consumer| {
            consumer.group == name
                || consumer.written.as_ref().and_then(|written| written.claim()?.name) == name
        };
        let numbered = text.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let numbered = numbered.filter(|&index| index < self.consumers.len());
        self.consumers.iter().position(has_name).or(numbered)
    }

    /// Whether both hold nothing but the settings of the same groups, as two versions of one file do.
    pub fn configures_the_same(&self, other: &Self) -> bool {
        let groups = |reading: &Self| -> Option<Vec<Option<Name>>> {
            let group = |consumer: &Consumer| {
                let written = consumer.written.as_ref().filter(|_| consumer.log.is_empty())?;
                Some(written.claim().and_then(|claim| claim.name))
            };
            reading.consumers.iter().map(group).collect()
        };
        groups(self).is_some() && groups(self) == groups(other)
    }

    /// The one that the answers choose, by itself or by its dump.
    pub(crate) fn chosen(&self, answers: &Answers) -> Option<usize> {
        let has_dump = |consumer: &Consumer| {
            consumer.dumps.iter().any(|(index, _)| Some(*index) == answers.block)
        };
        let chosen = answers.consumer.filter(|&index| index < self.consumers.len());
        chosen.or_else(|| self.consumers.iter().position(has_dump))
    }

    pub(crate) fn consumer(&self, answers: &Answers) -> &Consumer {
        &self.consumers[self.chosen(answers).unwrap_or(0)]
    }

    /// The lines of the chosen consumer, or else of the first.
    pub fn log(&self, answers: &Answers) -> &LogReading {
        &self.consumer(answers).log
    }

    /// What that log points to, the most likely first.
    pub fn causes(&self, answers: &Answers) -> Vec<Cause> {
        self.log(answers).causes(&self.understand(answers))
    }
}

#[derive(Default)]
pub struct Reader {
    scanner: Scanner,
    log: LogReader,
    descriptions: DescriptionReader,
    hinter: Hinter,
    /// What logged lines tell of the stack, by their group.
    hints: Vec<(Option<Name>, Hint, usize)>,
    has_text_begun: bool,
    bytes: usize,
    lines_ended: usize,
    line: String,
    is_after_return: bool,
}

impl Reader {
    /// A piece may end anywhere.
    pub fn push(&mut self, piece: &str) -> Result<(), Refusal> {
        self.bytes = self.bytes.saturating_add(piece.len());
        if self.bytes > MAX_BYTES {
            return Err(Refusal::TooLarge);
        }
        if !piece.is_empty() && !std::mem::replace(&mut self.has_text_begun, true) {
            refuse_compressed(piece)?;
        }
        let mut rest = piece;
        while !rest.is_empty() {
            if std::mem::take(&mut self.is_after_return) {
                rest = rest.strip_prefix('\n').unwrap_or(rest);
            }
            let end = rest.bytes().position(|byte| byte == b'\n' || byte == b'\r');
            let (text, ending) = rest.split_at(end.unwrap_or(rest.len()));
            self.extend_line(text);
            if !ending.is_empty() {
                self.hand_over(self.line.len());
                self.lines_ended += 1;
                self.is_after_return = ending.starts_with('\r');
            }
            rest = ending.get(1..).unwrap_or_default();
        }
        Ok(())
    }

    /// How many have ended so far.
    pub fn lines(&self) -> usize {
        self.lines_ended
    }

    /// What is pushed next is another text, and goes on with no comment, call or level of this one.
    pub fn end_text(&mut self) {
        self.scanner.end_text();
        self.has_text_begun = false;
    }

    /// What is pushed next is the file of this name. Spring Boot's tell their profile by it.
    pub fn name_text(&mut self, name: &str) {
        self.scanner.name_text(name, self.lines_ended + 1);
    }

    fn extend_line(&mut self, mut text: &str) {
        while self.line.len() + text.len() > LONGEST_LINE {
            let room = LONGEST_LINE - self.line.len();
            let fits = (0..=room).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
            self.line += &text[..fits];
            text = &text[fits..];
            // Not in the middle of a number or a message, if that can be helped.
            let late = |at: &usize| *at > LONGEST_LINE / 2;
            let gap = ["},", ",", " "]
                .iter()
                .find_map(|gap| Some(self.line.rfind(gap).filter(late)? + gap.len()));
            self.hand_over(gap.unwrap_or(self.line.len()));
        }
        self.line += text;
    }

    fn hand_over(&mut self, length: usize) {
        let (number, text) = (self.lines_ended + 1, &self.line[..length]);
        if !self.descriptions.line(number, text) {
            let is_commented = self.scanner.is_in_comment() && !tidy::is_logged(text);
            let is_message = !is_commented && self.log.line(number, text);
            // A log whose line ends were lost can hold messages and a dump in one line.
            if !is_message || text.contains("ConsumerConfig values:") {
                self.scanner.line(number, text);
            }
            if is_message || tidy::is_logged(text) || text.trim_start().starts_with("at ") {
                for hint in self.hinter.line(text, true) {
                    let group = self.log.group();
                    let is_new = self.hints.iter().all(|known| (known.0, known.1) != (group, hint));
                    if is_new && self.hints.len() < MOST_LOGGED_HINTS {
                        self.hints.push((group, hint, number));
                    }
                }
            }
        }
        self.line.drain(..length);
    }

    pub fn finish(mut self) -> Result<Reading, Refusal> {
        if self.bytes > MAX_BYTES {
            return Err(Refusal::TooLarge);
        }
        if self.bytes == 0 {
            return Err(Refusal::Empty);
        }
        if !self.line.is_empty() {
            self.hand_over(self.line.len());
        }
        let mut found = self.scanner.finish();
        let groups = self.log.finish(&found.lines);
        let descriptions = self.descriptions.finish();
        let observed = Observed { logs: groups.logs, descriptions, hints: self.hints };
        let mut consumers = consumers::gather(&mut found, observed);
        if consumers.is_empty() {
            if !found.is_kafka && found.brokers.is_empty() {
                return Err(Refusal::NothingRecognised);
            }
            consumers.push(Consumer { line: 1, ..Consumer::default() });
        }
        let left_out = groups.left_out + consumers.len().saturating_sub(MOST_CONSUMERS_LISTED);
        consumers.truncate(MOST_CONSUMERS_LISTED);
        Ok(Reading { found, consumers, left_out })
    }
}

/// `start` is how a file begins.
pub fn refuse_compressed(start: &str) -> Result<(), Refusal> {
    match COMPRESSED.iter().any(|magic| start.starts_with(magic)) {
        true => Err(Refusal::Compressed),
        false => Ok(()),
    }
}

pub fn read(text: &str) -> Result<Reading, Refusal> {
    let mut reader = Reader::default();
    reader.push(text)?;
    reader.finish()
}
