//! One sort for the whole crate, because each instance of a generic sort adds kilobytes of wasm.

use alloc::vec::Vec;
use core::cmp::Ordering;

/// The indexes `0..count`, sorted by `compare`. Ties keep their order.
pub fn ranked(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indexes: Vec<usize> = (0..count).collect();
    indexes.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    indexes
}

/// `items`, sorted by `compare`. Ties keep their order.
pub fn sorted<T: Clone>(items: &[T], compare: impl Fn(&T, &T) -> Ordering) -> Vec<T> {
    ranked(items.len(), &|a, b| compare(&items[a], &items[b]))
        .into_iter()
        .map(|i| items[i].clone())
        .collect()
}
