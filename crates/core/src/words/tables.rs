//! The stage and the timeline as tables.

use alloc::{format, string::String, vec::Vec};

/// A table's caption, which says so if only `most` of its rows show.
pub fn caption(title: &str, count: usize, most: usize) -> String {
    if count > most { format!("{title}: the first {most} of {count}") } else { title.into() }
}

/// Those who hold a partition, each with whether it has lost it.
pub fn holders(holders: &[(&str, bool)]) -> String {
    let names: Vec<String> = holders
        .iter()
        .map(
            |&(name, has_lost)| {
                if has_lost { format!("{name} (has lost it)") } else { name.into() }
            },
        )
        .collect();
    if names.is_empty() { "nobody".into() } else { names.join(", ") }
}
