//! The names that a scenario declares, and ranges such as `c1..c15`.

use crate::language::error::{Parsed, unknown};
use crate::language::grammar::numbered::{broker_number, split_number};
use crate::language::lex::line::Word;
use crate::vocabulary::{Id, limits};
use alloc::{collections::BTreeMap, format, string::String, sync::Arc, vec, vec::Vec};
use core::cell::{OnceCell, RefCell};

const REMEMBERED_SETS: usize = 64;

/// The names of one kind, each with its index.
pub struct Names<I> {
    kind: &'static str,
    limit: usize,
    indexes: BTreeMap<String, usize>,
    /// By index, the name that follows each in a range.
    successors: OnceCell<Vec<Option<I>>>,
    /// The last few lists that were read. Many lines have the same.
    sets: RefCell<Vec<(Word, Arc<[I]>)>>,
}

impl<I: Id> Names<I> {
    pub fn new(kind: &'static str, limit: usize) -> Self {
        Self {
            kind,
            limit,
            indexes: BTreeMap::new(),
            successors: OnceCell::new(),
            sets: RefCell::default(),
        }
    }

    pub fn get(&self, name: &str) -> Option<I> {
        self.indexes.get(name).copied().map(I::at)
    }

    pub fn all(&self) -> Vec<&str> {
        self.indexes.keys().map(String::as_str).collect()
    }

    pub fn by_name(&self) -> Vec<I> {
        self.indexes.values().copied().map(I::at).collect()
    }

    pub fn find(&self, word: &Word) -> Parsed<I> {
        self.get(&word.text).ok_or_else(|| word.error(unknown(self.kind, &word.text, &self.all())))
    }

    /// What a list such as `a,t1..t9` names, in order of declaration. All must be declared by now.
    pub fn find_set(&self, list: &Word) -> Parsed<Arc<[I]>> {
        let mut sets = self.sets.borrow_mut();
        let is_same = |earlier: &Word| earlier.text == list.text && earlier.quoted == list.quoted;
        if let Some((_, set)) = sets.iter().find(|(earlier, _)| is_same(earlier)) {
            return Ok(set.clone());
        }
        let set = self.read_set(list)?;
        sets.truncate(REMEMBERED_SETS - 1);
        sets.insert(0, (list.clone(), set.clone()));
        Ok(set)
    }

    fn read_set(&self, list: &Word) -> Parsed<Arc<[I]>> {
        let successors = self.successors.get_or_init(|| self.link());
        let mut is_listed = vec![false; self.indexes.len()];
        for item in list.items() {
            let range = Range::of(&item)?;
            let name = |step| range.map_or(item.clone(), |range| item.with_text(&range.name(step)));
            let mut next = None;
            for step in 0..range.map_or(1, |range| range.length) {
                let id = match next {
                    Some(id) => id,
                    None => self.find(&name(step))?,
                };
                if core::mem::replace(&mut is_listed[id.index()], true) {
                    let cause = format!("the {} `{}` is listed twice", self.kind, name(step).text);
                    return Err(list.error(cause));
                }
                next = successors[id.index()];
            }
        }
        Ok((0..is_listed.len()).filter(|&index| is_listed[index]).map(I::at).collect())
    }

    fn link(&self) -> Vec<Option<I>> {
        let mut successors = vec![None; self.indexes.len()];
        for (name, &index) in &self.indexes {
            let range = split_number(name).map(|(stem, first, width)| Range {
                stem,
                first,
                width,
                length: 2,
            });
            successors[index] = range.and_then(|range| self.get(&range.name(1)));
        }
        successors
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

#[derive(Clone, Copy)]
struct Range<'a> {
    stem: &'a str,
    first: u64,
    /// The least number of digits.
    width: usize,
    length: u64,
}

impl<'a> Range<'a> {
    /// `None` for a plain name.
    fn of(word: &'a Word) -> Parsed<Option<Self>> {
        let Some((first, last)) = word.range_ends() else { return Ok(None) };
        match (split_number(first), split_number(last)) {
            (Some((stem, first, width)), Some((last_stem, last, _)))
                if stem == last_stem && first <= last =>
            {
                if last - first >= limits::CONSUMERS as u64 {
                    return Err(word.error(format!(
                        "this range is past the limit of {} names",
                        limits::CONSUMERS
                    )));
                }
                Ok(Some(Self { stem, first, width, length: last - first + 1 }))
            }
            _ => Err(word.error(format!(
                "`{}` is not a range; write it like c1..c15, counting up",
                word.text
            ))),
        }
    }

    fn name(self, step: u64) -> String {
        format!("{}{:02$}", self.stem, self.first + step, self.width)
    }
}

/// Each name that `word` stands for.
pub fn expand(word: &Word) -> Parsed<Vec<Word>> {
    let Some(range) = Range::of(word)? else { return Ok(vec![word.clone()]) };
    Ok((0..range.length).map(|step| word.with_text(&range.name(step))).collect())
}
