//! Seeded draws, for the tests, the tools and the quiz, which make up scenarios.

use crate::vocabulary::hash::mix;

/// A stream of draws. A run itself never has one.
#[derive(Clone, Debug)]
pub struct Dice {
    seed: u64,
    throws: u64,
}

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self { seed, throws: 0 }
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.throws += 1;
        (mix(self.seed, self.throws) % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}
