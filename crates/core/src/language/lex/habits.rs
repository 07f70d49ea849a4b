//! Reads a line as its writer meant it: with any comments, with punctuation, and without `=`.

use super::line::{Line, Pair, Word};
use super::scanner::{Scanner, begins_with_digit, is_space};
use super::{asides, fillers};
use crate::language::error::Parsed;
use crate::language::grammar::broker_keys::BrokerKey;
use crate::language::grammar::keywords::{Keyword, Relation, TOPIC_KEYS};
use crate::language::grammar::unmodelled;
use crate::vocabulary::{Fact, HandCommit, Key, Verb};
use alloc::{format, string::String};

/// One line by itself. `None` if it says nothing.
pub fn read(raw: &str, number: usize) -> Parsed<Option<Line>> {
    let mut reader = Reader { scanner: Scanner::new(raw, number), line: Line::default() };
    reader.scanner.skip_to(asides::content(raw));
    reader.read()?;
    fillers::tidy(&mut reader.line)?;
    reader.line.finished()
}

/// What a word is to its line, which decides where it ends.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Name,
    Value,
    /// The value of a setting that we do not model, which may hold any character.
    Opaque,
}

struct Reader<'a> {
    scanner: Scanner<'a>,
    line: Line,
}

impl Reader<'_> {
    fn read(&mut self) -> Parsed<()> {
        loop {
            self.skip_asides()?;
            let rest = self.scanner.rest();
            let is_key = is_loose_key(&self.line, rest);
            let word = if is_key {
                self.scanner.word_with(&|scanner, text| {
                    let (key, after) = token(rest);
                    text.push_str(key);
                    scanner.skip_to(after);
                })?
            } else {
                self.word(Role::Name)?
            };
            let Some(word) = word else { return Ok(()) };
            if let Some(relation) = self.scanner.relation() {
                self.pair(word, relation)?;
            } else if is_key || (word.quoted && self.scanner.peek() == Some(':')) {
                if self.scanner.peek() == Some(':') {
                    self.scanner.next();
                }
                self.pair(word, Relation::Equal)?;
            } else {
                self.line.push_word(word)?;
            }
        }
    }

    fn pair(&mut self, key: Word, relation: Relation) -> Parsed<()> {
        let role = if unmodelled::has(&key.text) { Role::Opaque } else { Role::Value };
        self.scanner.skip_spaces();
        let rest = self.scanner.rest();
        let is_missing = self.scanner.follows_space()
            && ((asides::begins(rest) && !rest.starts_with('('))
                || is_setting(&self.line, rest, Role::Opaque));
        if self.scanner.peek() == Some('`') {
            self.skip_punctuation();
        }
        let value = if is_missing { None } else { self.word(role)? };
        match value.filter(|value| value.quoted || !value.text.is_empty()) {
            Some(value) if self.scanner.relation().is_none() => {
                self.line.pairs.push(Pair { key, relation, value })
            }
            // Kafka's log prints `client.rack = ` like this.
            None if role == Role::Opaque => {
                let end = self.scanner.offset();
                let value = Word { span: end..end, ..key.with_text("") };
                self.line.pairs.push(Pair { key, relation, value })
            }
            _ => return Err(key.lacks_value()),
        }
        Ok(())
    }

    fn word(&mut self, role: Role) -> Parsed<Option<Word>> {
        self.scanner.word_with(&|scanner, text| bare_text(&self.line, role, scanner, text))
    }

    fn skip_asides(&mut self) -> Parsed<()> {
        loop {
            self.scanner.skip_spaces();
            let rest = self.scanner.rest();
            match asides::comment(rest) {
                Some((open, close)) => self.skip_comment(open, close)?,
                None if rest.starts_with([',', '`']) => self.skip_punctuation(),
                None if rest.starts_with(';') => self.skip_semicolon()?,
                None => return Ok(()),
            }
        }
    }

    fn skip_comment(&mut self, open: &str, close: Option<&str>) -> Parsed<()> {
        let inside = &self.scanner.rest()[open.len()..];
        let Some(close) = close else {
            self.scanner.skip_to("");
            return Ok(());
        };
        let (_, after) = inside.split_once(close).ok_or_else(|| {
            self.scanner.error(format!(
                "this `{open}` has no `{close}` on its line; begin a comment with `#`"
            ))
        })?;
        self.scanner.skip_to(after);
        Ok(())
    }

    fn skip_punctuation(&mut self) {
        let rest = self.scanner.rest();
        let is_comma_or_tick = |c| is_space(c) || matches!(c, ',' | '`');
        self.scanner.skip_to(if rest.starts_with(';') {
            after_punctuation(rest)
        } else {
            rest.trim_start_matches(is_comma_or_tick)
        });
    }

    /// A `;` ends a line, parts two settings, or begins a comment.
    fn skip_semicolon(&mut self) -> Parsed<()> {
        let after = after_punctuation(self.scanner.rest());
        let (next, beyond) = token(after);
        let touches = !self.scanner.follows_space();
        let is_setting = is_setting(&self.line, after, Role::Value);
        let is_statement = match Keyword::named(next) {
            Some(Keyword::At) if begins_with_digit(beyond.trim_start()) => true,
            // Stored files may have a comment that begins with one of the later verbs.
            keyword => {
                touches
                    && (keyword.is_some()
                        || Verb::named(next).is_some_and(|verb| verb < Verb::Reset))
            }
        };
        let may_be_name = touches && self.line.pairs.is_empty() && self.line.verb().is_some();
        let remedy = match () {
            _ if self.line.words.is_empty() => return self.skip_comment(";", None),
            _ if after.is_empty() || asides::begins(after) || (touches && is_setting) => {
                self.skip_punctuation();
                return Ok(());
            }
            _ if is_setting => "separate settings with a space, or begin a comment with `#`",
            _ if is_statement => {
                "give each statement a line of its own, or begin a comment with `#`"
            }
            _ if may_be_name => "separate names with a space, or begin a comment with `#`",
            _ => return self.skip_comment(";", None),
        };
        Err(self.scanner.error(format!("unexpected `;` here; {remedy}")))
    }
}

fn bare_text(line: &Line, role: Role, scanner: &mut Scanner, text: &mut String) {
    while let Some(c) = scanner.take_plain(text).filter(|&c| !is_space(c) && c != '#') {
        let rest = scanner.rest();
        if matches!(c, ',' | ';') {
            let after = after_punctuation(rest);
            let marks = &rest[..rest.len() - after.len()];
            if !goes_on(line, role, text, marks, after) {
                break;
            }
            text.extend(marks.chars().filter(|&c| !is_space(c)));
            scanner.skip_to(after);
        } else if role != Role::Opaque
            && (c == '`' || scanner.peek_relation().is_some() || meets_comment(role, text, rest))
        {
            break;
        } else {
            text.extend(scanner.next());
        }
    }
    scanner.unit(text, &['#', ',', ';', '`', '/', ':']);
}

/// Whether a word goes on past `marks`, as a list or a number with a comma does.
fn goes_on(line: &Line, role: Role, text: &str, marks: &str, after: &str) -> bool {
    if role == Role::Name {
        return marks == "," && begins_with_digit(text) && begins_with_digit(after);
    }
    let is_prose =
        marks.contains(';') && marks.contains(is_space) && !token(after).1.starts_with(':');
    !(after.is_empty() || asides::begins(after) || is_prose || is_setting(line, after, role))
}

/// Whether a comment touches the word so far. An id such as `app//1` has none.
fn meets_comment(role: Role, text: &str, rest: &str) -> bool {
    match asides::comment(rest).filter(|_| !text.is_empty()) {
        Some(("/*", _)) => true,
        Some(("//", _)) if role == Role::Name || begins_with_digit(text) => true,
        Some((open @ ("//" | "--"), _)) => rest[open.len()..].starts_with(is_space),
        _ => false,
    }
}

/// Whether `text`, which follows a word of this role, begins with a setting.
fn is_setting(line: &Line, text: &str, role: Role) -> bool {
    let (key, after) = token(text);
    let is_known =
        || is_kafkas(key) || keys(line).1.iter().any(|known| known.eq_ignore_ascii_case(key));
    if begins_with_relation(after.trim_start()) {
        role != Role::Opaque || is_known()
    } else {
        // In a list, the next item may well have a setting's name, or a port.
        !after.starts_with([',', ';']) && is_loose_key(line, text) && is_known()
    }
}

/// These are settings only before a number, since a consumer or a topic may well be called so.
const ALSO_NAMES: [&str; 4] = ["restore", "keys", "moved", "callbacks"];

/// Whether `text` begins with a setting that has `:`, or nothing, in place of `=`.
fn is_loose_key(line: &Line, text: &str) -> bool {
    let (key, after) = token(text);
    let (words_before, keys) = keys(line);
    let next = after.trim_start_matches(is_space);
    let has_colon = next.starts_with(':');
    let is_whole = has_colon || after.is_empty() || next.len() < after.len();
    if key.is_empty() || !is_whole || line.words.len() < words_before || begins_with_relation(next)
    {
        return false;
    }
    let value = next.strip_prefix(':').unwrap_or(next).trim_start();
    let has_value = !value.is_empty()
        && !value.starts_with(['<', '>', ',', ';'])
        && !asides::begins(value)
        && (has_colon || !begins_with_relation(token(value).1.trim_start()));
    if key.contains('.') && !begins_with_digit(key) && !key.contains("..") {
        // Where the names have dots, `log.events` is one more.
        let may_be_name =
            line.pairs.is_empty() && line.words.last().is_some_and(|word| word.text.contains('.'));
        key.ends_with(".ms")
            || Key::named(key).is_some()
            || (has_value
                && (has_colon || begins_with_digit(value) || (!may_be_name && is_kafkas(key))))
    } else if key.eq_ignore_ascii_case(Key::Commit.name()) && !has_colon {
        // It is a fair name too.
        keys.contains(&Key::Commit.name())
            && (begins_with_digit(value) || HandCommit::NAMES.contains(&token(value).0))
    } else if ALSO_NAMES.iter().any(|name| name.eq_ignore_ascii_case(key)) && !has_colon {
        keys.iter().any(|known| known.eq_ignore_ascii_case(key)) && begins_with_digit(value)
    } else {
        has_value
            && (keys.iter().any(|known| known.eq_ignore_ascii_case(key))
                || (has_colon && !line.pairs.is_empty())
                || (!line.pairs.is_empty() && unmodelled::has(key)))
    }
}

/// How many words must come before the line's settings, and which of them are the line's own.
fn keys(line: &Line) -> (usize, &'static [&'static str]) {
    match line.keyword() {
        None => (0, &[]),
        Some(Keyword::Topic) => (2, TOPIC_KEYS),
        Some(Keyword::Group) => (2, Key::NAMES),
        Some(Keyword::Versus) => (1, &["model", "topics", "work", "restart-after"]),
        Some(Keyword::At) if matches!(line.verb(), Some(Verb::Start | Verb::Roll)) => {
            (4, Key::NAMES)
        }
        Some(Keyword::At) if line.verb() == Some(Verb::Expect) => (4, Fact::NAMES),
        Some(Keyword::At) => (usize::MAX, &[]),
        Some(Keyword::Goal) => (4, Fact::NAMES),
        Some(Keyword::Option) => (3, Fact::NAMES),
        Some(Keyword::Expect | Keyword::ExpectVersus) => (2, Fact::NAMES),
        Some(_) => (2, &[]),
    }
}

fn is_kafkas(key: &str) -> bool {
    Key::named(key).is_some_and(|key| key < Key::Group)
        || BrokerKey::named(key).is_some()
        || ["group.id", "group.protocol"].contains(&key)
        || unmodelled::has(key)
}

/// What could be a setting's name at the start of `text`, and the rest.
fn token(text: &str) -> (&str, &str) {
    let after =
        text.trim_start_matches(|c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_'));
    text.split_at(text.len() - after.len())
}

fn after_punctuation(text: &str) -> &str {
    text.trim_start_matches(|c| is_space(c) || matches!(c, ',' | ';' | '`'))
}

fn begins_with_relation(text: &str) -> bool {
    Relation::at_start_of(text).is_some()
}
