//! Splits text into lines of words and `key=value` pairs, forgiving how people type them.

use super::Relation;
use super::error::{ParseError, Parsed, unknown};
use alloc::{format, string::String, vec::Vec};
use core::ops::Range;

#[derive(Clone, Debug)]
pub struct Word {
    pub text: String,
    pub quoted: bool,
    pub line: usize,
    pub column: usize,
    /// Its bytes within the line.
    pub span: Range<usize>,
}

#[derive(Clone, Debug)]
pub struct Pair {
    pub key: Word,
    pub relation: Relation,
    pub value: Word,
}

/// A line that says something. It has at least one word.
#[derive(Clone, Debug)]
pub struct Line {
    pub words: Vec<Word>,
    pub pairs: Vec<Pair>,
}

impl Word {
    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        ParseError { line: self.line, column: self.column, cause: cause.into() }
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    /// Which of `names` this is, in any case.
    pub fn one_of(&self, kind: &str, names: &[&str]) -> Parsed<usize> {
        names
            .iter()
            .position(|name| self.is(name))
            .ok_or_else(|| self.error(unknown(kind, &self.text, names)))
    }

    pub fn with_text(&self, text: &str) -> Self {
        Self { text: text.trim().into(), span: self.span.clone(), ..*self }
    }

    /// The items of a comma-separated value.
    pub fn items(&self) -> impl Iterator<Item = Self> {
        self.text.split(',').map(|item| self.with_text(item))
    }
}

impl Line {
    pub fn number(&self) -> usize {
        self.words[0].line
    }

    pub fn word(&self, index: usize, what: &str) -> Parsed<&Word> {
        self.words.get(index).ok_or_else(|| {
            let last = &self.words[self.words.len() - 1];
            let column = last.column + last.text.chars().count();
            ParseError { column, ..last.error(format!("expected {what} after `{}`", last.text)) }
        })
    }

    pub fn no_words_from(&self, index: usize) -> Parsed<()> {
        self.words
            .get(index)
            .map_or(Ok(()), |word| Err(word.error(format!("unexpected `{}`", word.text))))
    }

    /// The line ends after `words` words.
    pub fn ends_after(&self, words: usize) -> Parsed<()> {
        self.no_words_from(words)?;
        self.pairs.first().map_or(Ok(()), |pair| Err(pair.key.error("this line takes no settings")))
    }

    /// The pairs, which must all be `key=value` with different keys.
    pub fn settings(&self) -> Parsed<&[Pair]> {
        for (index, pair) in self.pairs.iter().enumerate() {
            if pair.relation != Relation::Equal {
                return Err(pair
                    .key
                    .error(format!("a setting takes `=`, not `{}`", pair.relation)));
            }
            if self.pairs[..index].iter().take(64).any(|earlier| earlier.key.is(&pair.key.text)) {
                return Err(pair
                    .key
                    .error(format!("`{}` is set twice on this line", pair.key.text)));
            }
        }
        Ok(&self.pairs)
    }
}

/// The text's lines, whichever line ending it has.
pub fn raw_lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_start_matches('\u{feff}')
        .lines()
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

pub fn lines(text: &str) -> Parsed<Vec<Line>> {
    raw_lines(text)
        .enumerate()
        .filter_map(|(index, raw)| line(raw, index + 1).transpose())
        .collect()
}

pub fn line(raw: &str, number: usize) -> Parsed<Option<Line>> {
    let mut scanner = Scanner { raw, line: number, offset: 0, column: 1 };
    let mut line = Line { words: Vec::new(), pairs: Vec::new() };
    while let Some(word) = scanner.word()? {
        if let Some(relation) = scanner.relation() {
            let missing = || word.error(format!("`{}` has no value", word.text));
            let value = scanner.word()?.ok_or_else(missing)?;
            if scanner.relation().is_some() {
                return Err(missing());
            }
            line.pairs.push(Pair { key: word, relation, value });
        } else if let Some(pair) = line.pairs.last() {
            let hint = if word.text.contains(['<', '>']) {
                "compare with =, !=, <= or >="
            } else {
                "write name=value, and put a value with spaces in double quotes"
            };
            return Err(word
                .error(format!("unexpected `{}` after `{}`; {hint}", word.text, pair.value.text)));
        } else {
            line.words.push(word);
        }
    }
    match line.pairs.first() {
        _ if !line.words.is_empty() => Ok(Some(line)),
        Some(pair) => Err(pair.key.error("a line starts with a keyword and a space, as in `model classic`; settings go on a `group` or `start` line")),
        None => Ok(None),
    }
}

/// `text` as one word of a scenario.
pub fn quoted(text: &str) -> String {
    let special = |c: char| is_space(c) || QUOTES.contains(&c) || "#='‘".contains(c);
    if text.is_empty()
        || text.contains(special)
        || text.contains("..")
        || text.ends_with([',', '<', '>', '!'])
    {
        format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
    } else {
        text.into()
    }
}

/// Word processors curl quotes.
const QUOTES: [char; 4] = ['"', '“', '”', '„'];

fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

struct Scanner<'a> {
    raw: &'a str,
    line: usize,
    offset: usize,
    column: usize,
}

impl Scanner<'_> {
    fn peek(&self) -> Option<char> {
        self.raw[self.offset..].chars().next()
    }

    fn next(&mut self) -> Option<char> {
        let c = self.peek()?;
        self.offset += c.len_utf8();
        self.column += 1;
        Some(c)
    }

    fn skip_spaces(&mut self) {
        while self.peek().is_some_and(is_space) {
            self.next();
        }
    }

    fn peek_relation(&self) -> Option<Relation> {
        Relation::ALL
            .iter()
            .copied()
            .find(|relation| self.raw[self.offset..].starts_with(relation.name()))
    }

    fn relation(&mut self) -> Option<Relation> {
        self.skip_spaces();
        let relation = self.peek_relation()?;
        self.offset += relation.name().len();
        self.column += relation.name().len();
        Some(relation)
    }

    fn word(&mut self) -> Parsed<Option<Word>> {
        self.skip_spaces();
        let Some(first) = self.peek().filter(|&c| c != '#') else { return Ok(None) };
        let quoted = QUOTES.contains(&first);
        let mut word = Word {
            text: String::new(),
            quoted,
            line: self.line,
            column: self.column,
            span: self.offset..self.offset,
        };
        if let Some(relation) = self.peek_relation() {
            return Err(
                word.error(format!("unexpected `{relation}`; compare with =, !=, <= or >="))
            );
        }
        match first {
            '\'' | '‘' => return Err(word.error("use double quotes, not single ones")),
            _ if quoted => self.quoted_text(&mut word)?,
            _ => self.bare_text(&mut word),
        }
        if word.text.contains(|c: char| c.is_control() && c != '\t') {
            return Err(
                word.error("this holds a control character; save the file as plain UTF-8 text")
            );
        }
        word.span.end = self.offset;
        Ok(Some(word))
    }

    fn quoted_text(&mut self, word: &mut Word) -> Parsed<()> {
        let straight = self.next() == Some('"');
        // Curly quotes inside straight ones are text, unless no straight one closes them.
        let only_straight = straight && self.raw[self.offset..].contains('"');
        loop {
            match self.next() {
                None => return Err(word.error("this quote is never closed")),
                Some('"') => return Ok(()),
                Some(c) if !only_straight && QUOTES.contains(&c) => return Ok(()),
                Some('\\') if matches!(self.peek(), Some('"' | '\\')) => {
                    word.text.extend(self.next())
                }
                Some(c) => word.text.push(c),
            }
        }
    }

    fn bare_text(&mut self, word: &mut Word) {
        while self.peek().is_some_and(|c| !is_space(c) && c != '#')
            && self.peek_relation().is_none()
        {
            word.text.extend(self.next());
            if word.text.ends_with([',', ';']) {
                self.skip_spaces();
            }
        }
        // `10 s` is one duration.
        let rest = &self.raw[self.offset..];
        let unit = rest.trim_start().split(|c: char| is_space(c) || c == '#').next().unwrap_or("");
        let is_number =
            word.text.bytes().all(|byte| byte.is_ascii_digit() || b"._".contains(&byte));
        if is_number && super::values::unit_millis(unit).is_some() {
            self.skip_spaces();
            word.text.extend(unit.chars().filter_map(|_| self.next()));
        }
    }
}
