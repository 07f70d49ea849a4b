//! A line, as words and `key=value` pairs.

use crate::language::error::{ParseError, Parsed, unknown};
use crate::language::grammar::keywords::{Keyword, Relation};
use crate::language::grammar::unmodelled;
use crate::vocabulary::Verb;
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
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub words: Vec<Word>,
    pub pairs: Vec<Pair>,
}

impl Word {
    pub fn error(&self, cause: impl Into<String>) -> ParseError {
        ParseError { line: self.line, column: self.column, cause: cause.into() }
    }

    pub fn lacks_value(&self) -> ParseError {
        self.error(format!("`{}` has no value", self.text))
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

    /// What stands either side of `..`, or of the `…` that a word processor makes of it.
    pub fn range_ends(&self) -> Option<(&str, &str)> {
        let may_be_range =
            !self.quoted && self.text.bytes().any(|byte| matches!(byte, b'.' | 128..));
        let text = Some(&self.text).filter(|_| may_be_range)?;
        text.split_once("..").or_else(|| text.split_once('…'))
    }

    /// The items of a comma-separated value.
    pub fn items(&self) -> impl Iterator<Item = Self> {
        self.text.split(',').map(|item| self.with_text(item))
    }
}

impl Line {
    /// Words come before pairs.
    pub fn push_word(&mut self, word: Word) -> Parsed<()> {
        let Some(Pair { key, .. }) = self.pairs.last() else {
            self.words.push(word);
            return Ok(());
        };
        let hint = if word.text.contains(['<', '>']) {
            "compare with =, !=, <= or >="
        } else if ["sec", "milli", "minute", "hour"].iter().any(|unit| word.text.starts_with(unit))
        {
            "the units are ms, s, m and h"
        } else {
            "write name=value, and put a value with spaces in double quotes"
        };
        // The rest of such a value may be a password.
        let stray =
            if unmodelled::has(&key.text) { "text".into() } else { format!("`{}`", word.text) };
        Err(word.error(format!("unexpected {stray} after the value of `{}`; {hint}", key.text)))
    }

    pub fn finished(self) -> Parsed<Option<Self>> {
        match self.pairs.first() {
            _ if !self.words.is_empty() => Ok(Some(self)),
            Some(pair) => Err(pair.key.error("start the line with a keyword and a space, as in `model classic`; put settings on a `group` or `start` line")),
            None => Ok(None),
        }
    }

    pub fn keyword(&self) -> Option<Keyword> {
        Keyword::named(&self.words.first()?.text)
    }

    /// What an `at` line does.
    pub fn verb(&self) -> Option<Verb> {
        Verb::named(&self.words.get(2)?.text).filter(|_| self.keyword() == Some(Keyword::At))
    }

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
        let Some(word) = self.words.get(index) else { return Ok(()) };
        let hint = if self.words[..index].last().is_some_and(|last| last.quoted) {
            " after the closing quote; put it inside the quotes, and write a quote there as \\\""
        } else {
            "; put a name with spaces in double quotes, or begin a comment with `#`"
        };
        Err(word.error(format!("unexpected `{}`{hint}", word.text)))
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
