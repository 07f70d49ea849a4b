//! The names that a scenario declares, and ranges such as `c1..c15`.

use super::error::{Parsed, unknown};
use super::lexer::Word;
use crate::vocabulary::{Id, limits};
use alloc::{collections::BTreeMap, format, string::String, vec, vec::Vec};
use core::marker::PhantomData;

/// The names of one kind, each with its index.
pub struct Names<I> {
    kind: &'static str,
    limit: usize,
    indexes: BTreeMap<String, usize>,
    ids: PhantomData<I>,
}

impl<I: Id> Names<I> {
    pub fn new(kind: &'static str, limit: usize) -> Self {
        Self { kind, limit, indexes: BTreeMap::new(), ids: PhantomData }
    }

    pub fn get(&self, name: &str) -> Option<I> {
        self.indexes.get(name).copied().map(I::at)
    }

    pub fn all(&self) -> Vec<&str> {
        self.indexes.keys().map(String::as_str).collect()
    }

    pub fn find(&self, word: &Word) -> Parsed<I> {
        self.get(&word.text).ok_or_else(|| word.error(unknown(self.kind, &word.text, &self.all())))
    }

    pub fn declare(&mut self, word: &Word) -> Parsed<()> {
        let Self { kind, limit, .. } = *self;
        let cause = match &word.text {
            name if self.get(name).is_some() => format!("the {kind} `{name}` is declared twice"),
            name if name.trim().is_empty() => format!("a {kind} needs a name"),
            name if name.chars().count() > limits::NAME_CHARS => {
                format!("this name is past the limit of {} characters", limits::NAME_CHARS)
            }
            name if name.contains(',') => {
                format!("`{name}` has a comma; separate names with spaces")
            }
            name if name == "none" || broker_number(name).is_some() => {
                format!("`{name}` is reserved and cannot name a {kind}")
            }
            _ if self.indexes.len() == limit => {
                format!("this is past the limit of {limit} {kind}s")
            }
            name => {
                self.indexes.insert(name.clone(), self.indexes.len());
                return Ok(());
            }
        };
        Err(word.error(cause))
    }
}

pub fn broker_number(name: &str) -> Option<usize> {
    name.split_at_checked(7)
        .filter(|(prefix, _)| prefix.eq_ignore_ascii_case("broker-"))?
        .1
        .parse()
        .ok()
}

/// Each name that `word` stands for.
pub fn expand(word: &Word) -> Parsed<Vec<Word>> {
    let range = word.text.split_once("..").or_else(|| word.text.split_once('…'));
    let Some((first, last)) = range.filter(|_| !word.quoted) else { return Ok(vec![word.clone()]) };
    match (split_number(first), split_number(last)) {
        (Some((stem, from, width)), Some((last_stem, to, _)))
            if stem == last_stem && from <= to =>
        {
            if to - from >= limits::CONSUMERS as u64 {
                return Err(word.error(format!(
                    "this range is past the limit of {} names",
                    limits::CONSUMERS
                )));
            }
            Ok((from..=to)
                .map(|number| word.with_text(&format!("{stem}{number:0width$}")))
                .collect())
        }
        _ => {
            Err(word
                .error(format!("`{}` is no range; write it like c1..c15, counting up", word.text)))
        }
    }
}

/// Whether `first..last` would stand for several names.
pub fn is_range(first: &str, last: &str) -> bool {
    matches!(
        (split_number(first), split_number(last)),
        (Some((stem, from, _)), Some((last_stem, to, _))) if stem == last_stem && from < to
    )
}

/// The stem, the number that ends the name, and how many digits it has.
fn split_number(name: &str) -> Option<(&str, u64, usize)> {
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let width = name.len() - stem.len();
    (width < 20 && stem.len() <= 4 * limits::NAME_CHARS).then_some((
        stem,
        name[stem.len()..].parse().ok()?,
        width,
    ))
}
