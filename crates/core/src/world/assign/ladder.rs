//! Members in order of load, so that the least loaded of any set is found without a look at each.

use alloc::{vec, vec::Vec};

const WORD: usize = u64::BITS as usize;

/// A set of places, with a bit for each.
pub(super) struct Places(Vec<u64>);

impl Places {
    pub fn none_of(count: usize) -> Self {
        Self(vec![0; count.div_ceil(WORD)])
    }

    pub fn add(&mut self, place: usize) {
        self.0[place / WORD] |= 1 << (place % WORD);
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// Sorted. Each rung is a load and a word's number, and that word's places that have the load.
#[derive(Default)]
pub(super) struct Ladder(Vec<((usize, usize), u64)>);

impl Ladder {
    /// Puts a place on at this load, or takes it off if it is there.
    pub fn toggle(&mut self, load: usize, place: usize) {
        let (key, bit) = ((load, place / WORD), 1 << (place % WORD));
        match self.0.binary_search_by_key(&key, |&(key, _)| key) {
            Ok(rung) if self.0[rung].1 == bit => drop(self.0.remove(rung)),
            Ok(rung) => self.0[rung].1 ^= bit,
            Err(rung) => self.0.insert(rung, (key, bit)),
        }
    }

    /// These places, by load and then by place.
    pub fn among(&self, places: &Places) -> impl Iterator<Item = usize> {
        let (mut rungs, mut first, mut left) = (self.0.iter(), 0, 0u64);
        core::iter::from_fn(move || {
            while left == 0 {
                let &((_, word), bits) = rungs.next()?;
                (first, left) = (word * WORD, bits & places.0[word]);
            }
            let place = first + left.trailing_zeros() as usize;
            left &= left - 1;
            Some(place)
        })
    }
}
