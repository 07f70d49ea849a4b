//! What was pasted, read as one text a piece at a time. The text never leaves this file.

use super::Example;
use crate::diagnose::{self, MAX_BYTES, Patch, Reader, Reading, Refusal};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// Bytes that are read in a few milliseconds.
const PIECE: usize = 16_000;
/// A paste of up to this many bytes is first read alone, to tell at once whether it says anything.
const SMALL: usize = 100_000;

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    Pasted,
    File(String),
    Example(&'static Example),
}

/// What the page says of a paste.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub origin: Origin,
    /// What references to its lines call it, such as `paste 2`.
    pub name: String,
    pub lines: usize,
    /// It has taken the place of an earlier one.
    pub is_replacement: bool,
}

struct Paste {
    origin: Origin,
    /// It ends with a line break.
    text: String,
    /// Known once it has been read.
    lines: usize,
    is_replacement: bool,
}

#[derive(Default)]
struct Pass {
    reader: Reader,
    paste: usize,
    offset: usize,
}

#[derive(Default)]
pub(super) struct Pastes {
    all: Vec<Paste>,
    /// How many of them the last reading was of.
    accepted: usize,
    pass: Option<Pass>,
    /// The paste that is being replaced, and its place. It comes back if the new one says nothing.
    replaced: Option<(usize, Paste)>,
}

impl Paste {
    fn new(origin: Origin, mut text: String, is_replacement: bool) -> Self {
        if !text.ends_with('\n') {
            // Growing as usual would double a long log's memory.
            text.reserve_exact(1);
            text.push('\n');
        }
        Self { origin, text, lines: 0, is_replacement }
    }
}

impl Pastes {
    fn bytes(&self, count: usize) -> usize {
        self.all[..count].iter().map(|paste| paste.text.len()).sum()
    }

    pub fn is_example(&self) -> bool {
        self.all.iter().any(|paste| matches!(paste.origin, Origin::Example(_)))
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Why a text would be of no use, if that can be told at once.
    pub fn refusal(&self, text: &str, replaced: Option<usize>) -> Option<String> {
        let freed = replaced.map_or(0, |index| self.all[index].text.len());
        if self.bytes(self.all.len()) - freed + text.len() > MAX_BYTES {
            return Some(Refusal::TooLarge.to_string());
        }
        let refusal = match text.len() {
            ..=SMALL => diagnose::read(text).err(),
            _ => diagnose::refuse_compressed(text).err(),
        };
        refusal.map(|refusal| refusal.to_string())
    }

    /// The paste that has the same consumers' settings, and either the same name or mostly the same lines.
    pub fn corrected_by(&self, origin: &Origin, text: &str) -> Option<usize> {
        let read = |text: &str| diagnose::read(Some(text).filter(|text| text.len() <= SMALL)?).ok();
        let (new, lines) = (read(text)?, BTreeSet::from_iter(text.lines().map(str::trim)));
        self.all.iter().position(|old| {
            let is_alike = match (&old.origin, origin) {
                (Origin::File(old), Origin::File(new)) => old == new,
                _ => {
                    let kept = old
                        .text
                        .lines()
                        .take(SMALL)
                        .filter(|line| lines.contains(line.trim()))
                        .count();
                    3 * kept >= 2 * old.lines.max(lines.len())
                }
            };
            is_alike && read(&old.text).is_some_and(|old| old.configures_the_same(&new))
        })
    }

    pub fn add(&mut self, origin: Origin, text: String) {
        self.all.push(Paste::new(origin, text, false));
        self.pass.get_or_insert_default();
    }

    pub fn replace(&mut self, index: usize, origin: Origin, text: String) {
        let old = std::mem::replace(&mut self.all[index], Paste::new(origin, text, true));
        self.replaced = Some((index, old));
        self.pass = Some(Pass::default());
    }

    /// The one paste that this changes, with the change made.
    pub fn fixed(&self, patch: &Patch) -> Option<String> {
        let (mut before, mut changed) = (0, Vec::new());
        for paste in &self.all {
            let span = before + 1..=before + paste.lines + 1;
            if patch.hunks.iter().any(|hunk| span.contains(&hunk.line)) {
                changed.extend(
                    Some(patch.apply(&paste.text, before)).filter(|fixed| *fixed != paste.text),
                );
            }
            before += paste.lines;
        }
        changed.pop().filter(|_| changed.is_empty())
    }

    pub fn remove(&mut self, index: usize) {
        self.replaced = None;
        self.all.remove(index);
        self.accepted -= usize::from(index < self.accepted);
        self.pass = (!self.all.is_empty()).then(Pass::default);
    }

    pub fn percent(&self) -> Option<u8> {
        let pass = self.pass.as_ref()?;
        let done = (self.bytes(pass.paste) + pass.offset) as u64;
        Some((done * 100 / self.bytes(self.all.len()) as u64) as u8)
    }

    /// Reads a piece, and after the last gives the outcome. A refusal drops the pastes that were new.
    pub fn read_on(&mut self) -> Option<Result<Reading, Refusal>> {
        let outcome = match self.push_piece()? {
            Ok(true) => return None,
            Ok(false) => self.pass.take()?.reader.finish(),
            Err(refusal) => Err(refusal),
        };
        self.pass = None;
        if let Some((index, old)) = self.replaced.take().filter(|_| outcome.is_err()) {
            self.all[index] = old;
        }
        if outcome.is_err() {
            self.all.truncate(self.accepted);
        }
        self.accepted = self.all.len();
        Some(outcome)
    }

    /// Says whether there was one.
    fn push_piece(&mut self) -> Option<Result<bool, Refusal>> {
        let pass = self.pass.as_mut()?;
        let Some(paste) = self.all.get_mut(pass.paste) else { return Some(Ok(false)) };
        let rest = &paste.text[pass.offset..];
        let end = (PIECE..rest.len()).find(|&at| rest.is_char_boundary(at)).unwrap_or(rest.len());
        let earlier = if pass.offset == 0 { 0 } else { paste.lines };
        if let (0, Origin::File(name)) = (pass.offset, &paste.origin) {
            pass.reader.name_text(name);
        }
        let before = pass.reader.lines();
        let outcome = pass.reader.push(&rest[..end]);
        paste.lines = earlier + pass.reader.lines() - before;
        pass.offset += end;
        if end == rest.len() {
            pass.reader.end_text();
            pass.paste += 1;
            pass.offset = 0;
        }
        Some(outcome.map(|()| true))
    }

    pub fn labels(&self) -> Vec<Label> {
        let label = |(paste, number): (&Paste, usize)| {
            let kind = if matches!(paste.origin, Origin::File(_)) { "file" } else { "paste" };
            let name = format!("{kind} {number}");
            Label {
                origin: paste.origin.clone(),
                name,
                lines: paste.lines,
                is_replacement: paste.is_replacement,
            }
        };
        self.all.iter().zip(1..).map(label).collect()
    }

    /// Names `count` lines of the whole text, of which `ranges` are the first, as each paste numbers its own.
    pub fn places(&self, ranges: &[RangeInclusive<usize>], count: usize) -> String {
        const MOST_NAMED: usize = 4;
        let ranges = &ranges[..ranges.len().min(MOST_NAMED)];
        let (mut parts, mut before, mut named) = (Vec::new(), 0, 0);
        for label in self.labels() {
            let within: Vec<(usize, usize)> = (ranges.iter())
                .map(|range| {
                    (*range.start().max(&(before + 1)), *range.end().min(&(before + label.lines)))
                })
                .filter(|(first, last)| first <= last)
                .map(|(first, last)| (first - before, last - before))
                .collect();
            before += label.lines;
            let lines: usize = within.iter().map(|(first, last)| last - first + 1).sum();
            named += lines;
            let written = |&(first, last): &(usize, usize)| match first == last {
                true => first.to_string(),
                false => format!("{first}–{last}"),
            };
            let numbers = within.iter().map(written).collect::<Vec<_>>().join(", ");
            let noun = if lines == 1 { "line" } else { "lines" };
            match (lines, self.all.len()) {
                (0, _) => {}
                (_, 1) => parts.push(format!("{noun} {numbers}")),
                _ => parts.push(format!("{}, {noun} {numbers}", label.name)),
            }
        }
        match count.saturating_sub(named) {
            0 => parts.join("; "),
            more => format!("{} and {} more", parts.join("; "), super::grouped(more as u64)),
        }
    }

    /// The engine numbers the lines of the whole text, also in its sentences.
    pub fn renumbered(&self, sentence: &str) -> String {
        if let Some((start, list)) = sentence.split_once(". See lines ") {
            let lines: Vec<usize> =
                list.split([',', '.']).filter_map(|line| line.trim().parse().ok()).collect();
            return format!("{start}. See {}.", self.place(&lines));
        }
        let mut parts = sentence.split("ine ");
        // The word is `line`, and not `deadline`.
        let is_line = |before: &str| {
            let before = before.strip_suffix(['l', 'L']);
            self.all.len() > 1
                && before.is_some_and(|before| !before.ends_with(char::is_alphabetic))
        };
        let mut text = String::from(parts.next().unwrap_or_default());
        for part in parts {
            let rest = part.trim_start_matches(|digit: char| digit.is_ascii_digit());
            let line = part[..part.len() - rest.len()].parse().ok().filter(|_| is_line(&text));
            text += &match line.and_then(|line| self.locate(line)) {
                Some((label, line)) => format!("ine {line} of {}{rest}", label.name),
                None => format!("ine {part}"),
            };
        }
        text
    }

    fn locate(&self, mut line: usize) -> Option<(Label, usize)> {
        for label in self.labels() {
            if line <= label.lines {
                return Some((label, line));
            }
            line -= label.lines;
        }
        None
    }

    /// As [`Self::places`], of single lines.
    pub fn place(&self, lines: &[usize]) -> String {
        let lines = Vec::from_iter(BTreeSet::from_iter(lines.iter().copied()));
        let runs = lines.chunk_by(|line, next| line + 1 == *next);
        self.places(&runs.map(|run| run[0]..=run[run.len() - 1]).collect::<Vec<_>>(), lines.len())
    }
}
