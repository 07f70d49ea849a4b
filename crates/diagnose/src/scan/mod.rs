//! One tolerant scanner for settings in any shape. It sees each line once, and keeps none of them.

pub mod block;
pub mod clues;
pub mod cursor;
mod dump;
mod extent;
mod found;
pub mod hints;
mod item;
pub mod levels;
pub mod names;
pub mod note;
pub mod numbers;
pub mod pairs;
pub mod profiles;
mod record;
pub mod secrets;
pub mod spot;
pub mod tidy;
pub mod values;
mod walk;

pub use found::{Found, Ignored};

use dump::Dump;
use extent::Pending;
use hints::{Hint, Hinter};
use item::Item;
use levels::{Call, Levels};
use note::{Fact, Home, Note, Owner};
use pairs::Context;
use profiles::Profile;
use spot::{Position, Spot};

/// A string of several lines that is never closed was cut off.
const LONGEST_STRING: usize = 100;

/// The further lines of a secret.
#[derive(Clone, Copy)]
enum Skip {
    /// As long as each ends with a backslash.
    Continuation,
    /// Those that are indented more than this.
    Deeper(usize),
    /// Likewise, but they may as well be settings that were pasted askew.
    Wary(usize),
    /// Up to these quotes, which were opened on this line.
    Until(&'static str, usize),
}

#[derive(Default)]
pub struct Scanner {
    found: Found,
    levels: Levels,
    calls: Vec<Call>,
    constants: numbers::Constants,
    comment_ending: Option<&'static str>,
    skip: Option<Skip>,
    pending: Option<Pending>,
    item: Item,
    dump: Option<Dump>,
    last_line: Option<usize>,
    hinter: Hinter,
    home: Home,
    /// The present line, and where its margin ends.
    text: String,
    margin: usize,
    /// It is a further part of a very long line, so its columns are not the line's.
    is_cut: bool,
    /// The comma that ends the line before.
    comma: Option<Position>,
    /// The line and the margin of a list's `- name:`.
    item_start: Option<(usize, String)>,
}

impl Scanner {
    /// A very long line comes in several parts, each with its number.
    pub fn line(&mut self, number: usize, line: &str) {
        let is_further_part = self.last_line.replace(number) == Some(number);
        let line = tidy::plain(line);
        let tidy::Margin { mark, indent, text } = tidy::margin(&line);
        if text.is_empty() {
            self.home.paragraph += 1;
            return;
        }
        let end = line.trim_end().len();
        let mut context =
            Context { indent, mark, is_hushed: is_further_part, end, ..Context::at(number) };
        if self.is_in_a_secret(text, &mut context) {
            return self.found.cover(number);
        }
        if self.dump_line(number, text) {
            return;
        }
        // Most of a large log is stack frames, which can tell the client and nothing else.
        if text.starts_with("at ") && text.contains('(') && !text.contains('=') {
            if text.contains("kafka") {
                self.note_words(number, text, None);
            }
            return;
        }
        if ["@@ ", "diff --git", "```diff"].iter().any(|start| text.starts_with(start)) {
            self.found.is_diff = true;
        }
        if tidy::is_logged(text) {
            self.end_value();
            if text.contains(".ms") || text.contains("max.poll.") || text.contains("auto.") {
                let calls = std::mem::take(&mut self.calls);
                self.walk(text, &mut Context { is_logged: true, is_hushed: true, ..context });
                self.calls = calls;
            }
            return;
        }
        if matches!(line.trim(), "---" | "#---") {
            return self.end_document();
        }
        if !self.name_text(text, number) {
            self.text.replace_range(.., &line[..end]);
            let unlisted = text.strip_prefix("- ").map_or(text, str::trim_start);
            (self.margin, self.is_cut) = (end - unlisted.len(), is_further_part);
            self.written_line(text, &mut context);
        }
    }

    /// Whether a comment of several lines is open.
    pub fn is_in_comment(&self) -> bool {
        self.comment_ending.is_some()
    }

    fn written_line(&mut self, text: &str, context: &mut Context) {
        // Quarkus runs with neither of these profiles in production.
        let profile = text.trim_start_matches(['"', '\'']);
        if profile.starts_with("%dev") || profile.starts_with("%test") {
            self.skip = Some(Skip::Deeper(context.indent));
            return self.found.ignore("a profile's key", context.line, profiles::INACTIVE);
        }
        context.is_commented = self.comment_ending.is_some();
        let is_comment = context.is_commented || cursor::comment_at(text, 0).is_some();
        let rest = self.continue_value(text, context);
        if text.starts_with("- ") || context.mark == tidy::Mark::Dash {
            self.item = Item::Fresh;
        }
        if cursor::comment_at(text, 0).is_none() {
            let margin = &self.text[..self.margin];
            self.levels.begin_line(context.indent, margin, &mut self.found.headings);
        }
        self.note_hints(context.line, text, is_comment || context.mark == tidy::Mark::Minus);
        self.walk(rest, context);
        if !is_comment {
            let comma = Position { line: context.line, column: context.end - 1 };
            self.comma = text.ends_with(',').then_some(comma);
        }
    }

    /// A comment may tell a version, but what else it names need not be in use.
    fn note_hints(&mut self, line: usize, text: &str, is_comment: bool) {
        let whole = [self.levels.path.as_str(), text].concat();
        let owner =
            || Owner::of(&whole[..cursor::name_length(&whole)]).filter(|owner| owner.is_certain);
        if ["import ", "from ", "using ", "package "].iter().any(|word| text.starts_with(word))
            || text.contains("require(")
        {
            self.note(line, None, Fact::Import, None);
        }
        for hint in self.hinter.line(&whole, false) {
            let spot = matches!(hint, Hint::Constructor(_))
                .then(|| Spot::constructor(&self.text, self.margin, line));
            if !is_comment || matches!(hint, Hint::Version(..)) {
                self.note(line, owner(), Fact::Hint(hint), spot.flatten());
            }
        }
        if clues::in_words(text).next().is_some() {
            self.note_words(line, text, owner());
        }
    }

    fn note_words(&mut self, line: usize, text: &str, owner: Option<Owner>) {
        clues::in_words(text).for_each(|clue| self.note(line, owner, Fact::Clue(clue), None));
    }

    fn note(&mut self, line: usize, owner: Option<Owner>, fact: Fact, spot: Option<Spot>) {
        self.found.note(Note { line, home: Home { owner, ..self.home }, fact, spot });
    }

    /// Says whether `name` is that of one of Spring Boot's files. What follows is then that file.
    pub fn name_text(&mut self, name: &str, line: usize) -> bool {
        let Some(profile) = profiles::of_file(name) else { return false };
        self.end_document();
        if let Some(name) = profile {
            let (document, names) = (self.home.document, vec![name]);
            self.found.profiles.add(Profile { document, line, names, is_expression: false });
        }
        true
    }

    fn end_document(&mut self) {
        self.end_value();
        self.levels = Levels::default();
        self.home.document += 1;
        self.home.paragraph += 1;
    }

    fn is_in_a_secret(&mut self, text: &str, context: &mut Context) -> bool {
        let (is_inside, goes_on) = match self.skip {
            None => return false,
            Some(Skip::Continuation) => (true, text.ends_with('\\')),
            Some(Skip::Deeper(indent)) => (context.indent > indent, context.indent > indent),
            Some(Skip::Wary(indent)) => {
                context.is_hushed |= context.indent > indent;
                (false, context.indent > indent)
            }
            Some(Skip::Until(quotes, line)) => {
                (true, !text.contains(quotes) && context.line < line + LONGEST_STRING)
            }
        };
        self.skip = self.skip.filter(|_| goes_on);
        is_inside
    }

    /// Closes whatever a text that was cut off has left open.
    pub fn end_text(&mut self) {
        self.end_document();
        self.end_dump();
        let Self { found, constants, home, .. } = std::mem::take(self);
        *self = Self {
            found,
            constants,
            home: Home { text: home.text + 1, ..home },
            ..Self::default()
        };
    }

    pub fn finish(mut self) -> Found {
        self.end_text();
        // A value that goes on in the next line is noted late.
        self.found.notes.sort_by_key(|note| note.line);
        // Kafka Streams also logs a consumer that is in no group.
        if self.found.dumps.iter().any(|dump| dump.group.is_some()) {
            self.found.dumps.retain(|dump| dump.group.is_some());
        }
        self.found
    }
}
