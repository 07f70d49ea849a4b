//! Takes the text in pieces, and hands each line to the log's reader or to the settings' scanner.

use crate::Answers;
use crate::logs::{Cause, LogReader, LogReading};
use crate::scan::{Found, Scanner};
use std::fmt;

pub const MAX_BYTES: usize = 50_000_000;
/// A longer line is read in parts.
const LONGEST_LINE: usize = 1 << 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    TooLarge,
    NothingRecognised,
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::TooLarge => write!(
                out,
                "This is past the limit of {} MB. Take the part around the trouble.",
                MAX_BYTES / 1_000_000
            ),
            Self::NothingRecognised => out.write_str(
                "Nothing in this is a Kafka consumer's setting, or a log line about its group. A file must be UTF-8 or UTF-16 text.",
            ),
        }
    }
}

impl std::error::Error for Refusal {}

/// What was recognised in a text. It holds none of the text.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub log: LogReading,
    pub(crate) found: Found,
}

impl Reading {
    pub fn has_settings(&self) -> bool {
        self.found.is_kafka || !self.found.brokers.is_empty()
    }

    /// What the log points to, the most likely first.
    pub fn causes(&self, answers: &Answers) -> Vec<Cause> {
        self.log.causes(&self.understand(answers))
    }
}

#[derive(Default)]
pub struct Reader {
    scanner: Scanner,
    log: LogReader,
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
        // A log whose line ends were lost can hold messages and a dump in one line.
        if !self.log.line(number, text) || text.contains("ConsumerConfig values:") {
            self.scanner.line(number, text);
        }
        self.line.drain(..length);
    }

    pub fn finish(mut self) -> Result<Reading, Refusal> {
        if self.bytes > MAX_BYTES {
            return Err(Refusal::TooLarge);
        }
        if !self.line.is_empty() {
            self.hand_over(self.line.len());
        }
        let found = self.scanner.finish();
        let reading = Reading { log: self.log.finish(&found.lines), found };
        if reading.has_settings() || !reading.log.is_empty() {
            Ok(reading)
        } else {
            Err(Refusal::NothingRecognised)
        }
    }
}

pub fn read(text: &str) -> Result<Reading, Refusal> {
    let mut reader = Reader::default();
    reader.push(text)?;
    reader.finish()
}
