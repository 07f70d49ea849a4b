//! Mistakes in a scenario, and the nearest right word.

use alloc::{format, string::String, vec::Vec};
use core::fmt;

/// Why a scenario cannot be read, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ParseError {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// What is wrong, and the remedy where one is known.
    pub cause: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl core::error::Error for ParseError {}

pub type Parsed<T> = Result<T, ParseError>;

/// Says that `word` is no known `kind`, with the nearest of `known` or else the choice.
pub fn unknown(kind: &str, word: &str, known: &[&str]) -> String {
    let word: String = word.chars().take(60).collect();
    let nearest = known
        .iter()
        .map(|name| (edit_distance(&word, name), name))
        .min_by_key(|(distance, _)| *distance);
    match nearest {
        Some((distance, name)) if distance <= 1 + word.chars().count() / 3 => {
            format!("unknown {kind} `{word}`; did you mean `{name}`?")
        }
        Some(_) if known.len() <= 20 => {
            format!("unknown {kind} `{word}`; choose from {}", known.join(", "))
        }
        _ => format!("unknown {kind} `{word}`"),
    }
}

fn edit_distance(from: &str, to: &str) -> usize {
    let mut row: Vec<usize> = (0..=to.chars().count()).collect();
    for (i, a) in from.chars().enumerate() {
        let mut diagonal = core::mem::replace(&mut row[0], i + 1);
        for (j, b) in to.chars().enumerate() {
            let cost = (diagonal + usize::from(!a.eq_ignore_ascii_case(&b)))
                .min(row[j].min(row[j + 1]) + 1);
            diagonal = core::mem::replace(&mut row[j + 1], cost);
        }
    }
    row[row.len() - 1]
}
