//! Finds the known messages in one pass over a text's letters and digits.

use std::sync::LazyLock;

use super::messages::{MESSAGES, SIGNATURES};
use crate::core::vocabulary::Client;

/// How many letters are looked up at each step. No fragment is shorter.
const WINDOW: usize = 6;
const BUCKETS: usize = 1 << 13;
/// How much of a line is kept for a fragment that ends in the next. No fragment is longer.
const OVERLAP: usize = 64;
/// Over how many lines the fragments of one wrapped message may be spread.
const WRAPPED_LINES: u64 = 4;

static INDEX: LazyLock<Index> = LazyLock::new(Index::new);

struct Fragment {
    letters: Vec<u8>,
    /// The rows of `MESSAGES` that end with it.
    ends: Vec<usize>,
    /// Its row of `SIGNATURES`.
    signature: Option<usize>,
}

struct Index {
    fragments: Vec<Fragment>,
    /// Fragments, by their last letters.
    buckets: Vec<Vec<usize>>,
    /// The fragments of each row of `MESSAGES`.
    rows: Vec<Vec<usize>>,
}

impl Index {
    fn new() -> Self {
        let buckets = vec![Vec::new(); BUCKETS];
        let mut index = Self { fragments: Vec::new(), buckets, rows: Vec::new() };
        for (row, (.., words)) in MESSAGES.iter().enumerate() {
            let parts: Vec<usize> = words.split(" … ").map(|part| index.add(part)).collect();
            index.fragments[parts[parts.len() - 1]].ends.push(row);
            index.rows.push(parts);
        }
        for (row, (_, words)) in SIGNATURES.iter().enumerate() {
            let fragment = index.add(words);
            index.fragments[fragment].signature = Some(row);
        }
        index
    }

    fn add(&mut self, words: &str) -> usize {
        let letters = words.bytes().filter(u8::is_ascii_alphanumeric);
        let letters: Vec<u8> = letters.map(|letter| letter.to_ascii_lowercase()).collect();
        debug_assert!((WINDOW..=OVERLAP).contains(&letters.len()), "{words}");
        let bucket = &mut self.buckets[bucket(letters.iter().copied().fold(0, shift))];
        if let Some(&known) = bucket.iter().find(|&&id| self.fragments[id].letters == letters) {
            return known;
        }
        bucket.push(self.fragments.len());
        self.fragments.push(Fragment { letters, ends: Vec::new(), signature: None });
        self.fragments.len() - 1
    }
}

fn shift(window: u64, letter: u8) -> u64 {
    window << 8 | u64::from(letter)
}

fn bucket(window: u64) -> usize {
    let last = window << (64 - 8 * WINDOW);
    (last.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BUCKETS.ilog2())) as usize
}

/// How many bytes at the start of `text` are a JSON escape or a terminal's colour, whose letters are not the message's.
fn markup(text: &[u8]) -> usize {
    match text {
        [b'\\', b'n' | b'r' | b't', ..] => 2,
        [b'\\', b'u', ..] => 6,
        [0x1b, b'[', rest @ ..] => {
            3 + rest.iter().take_while(|byte| matches!(byte, b'0'..=b'9' | b';')).count()
        }
        _ => 1,
    }
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// Its row of `MESSAGES`.
    pub row: usize,
    /// Where in the text its last fragment ends.
    pub end: usize,
    /// That fragment began in the text before.
    pub is_wrapped: bool,
}

#[derive(Default)]
pub(super) struct Matcher {
    letters: Vec<u8>,
    /// Counts the texts, from 1.
    turn: u64,
    /// The turn at which the present message began.
    began: u64,
    /// For each fragment, the last turn in which it was seen.
    seen: Vec<u64>,
    /// This turn's fragments, where each ends, and whether it was wrapped.
    found: Vec<(usize, usize, bool)>,
}

impl Matcher {
    /// The next text does not continue the last.
    pub fn begin_message(&mut self) {
        self.letters.clear();
        self.began = self.turn + 1;
    }

    pub fn scan(&mut self, text: &str) {
        let (index, text) = (&*INDEX, text.as_bytes());
        self.turn += 1;
        self.seen.resize(index.fragments.len(), 0);
        self.found.clear();
        self.letters.drain(..self.letters.len().saturating_sub(OVERLAP));
        let carried = self.letters.len();
        let mut window = self.letters.iter().copied().fold(0, shift);
        let mut at = 0;
        while at < text.len() {
            if !text[at].is_ascii_alphanumeric() {
                at += markup(&text[at..]);
                continue;
            }
            let letter = text[at].to_ascii_lowercase();
            at += 1;
            self.letters.push(letter);
            window = shift(window, letter);
            for &id in &index.buckets[bucket(window)] {
                let wanted = &index.fragments[id].letters;
                if self.seen[id] != self.turn && self.letters.ends_with(wanted) {
                    self.seen[id] = self.turn;
                    self.found.push((id, at, self.letters.len() - wanted.len() < carried));
                }
            }
        }
    }

    /// The first row of `MESSAGES` that the last text completes.
    pub fn message(&self) -> Option<Hit> {
        let since = self.began.max(self.turn.saturating_sub(WRAPPED_LINES - 1)).max(1);
        let is_whole = |row: &&usize| INDEX.rows[**row].iter().all(|&id| self.seen[id] >= since);
        let hits = self.found.iter().filter_map(|&(id, end, is_wrapped)| {
            let &row = INDEX.fragments[id].ends.iter().find(is_whole)?;
            Some(Hit { row, end, is_wrapped })
        });
        hits.min_by_key(|hit| hit.row)
    }

    /// The library that the last text names.
    pub fn signature(&self) -> Option<Client> {
        let rows = self.found.iter().filter_map(|&(id, ..)| INDEX.fragments[id].signature);
        rows.min().map(|row| SIGNATURES[row].0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_row_is_hidden_by_an_earlier_one() {
        let mut matcher = Matcher::default();
        let hidden = MESSAGES.iter().enumerate().filter(|&(row, (.., words))| {
            matcher.begin_message();
            matcher.scan(&words.replace('…', "x"));
            matcher.message().map(|hit| hit.row) != Some(row)
        });
        assert_eq!(hidden.collect::<Vec<_>>(), []);
    }
}
