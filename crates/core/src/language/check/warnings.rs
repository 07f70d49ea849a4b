//! What a scenario says that its writer may not have meant.

use crate::language::error::ParseError;
use crate::language::grammar::unmodelled;
use crate::language::lex::line::{Line, Pair};
use crate::vocabulary::{Key, order};
use alloc::{format, vec::Vec};

/// One more warning counts the rest.
const MOST: usize = 20;

/// Adds to `doubts`, and keeps the first few in the order of the text. The same cause is given once.
pub fn collect(lines: &[Line], mut doubts: Vec<ParseError>) -> Vec<ParseError> {
    doubts.extend(lines.iter().flat_map(|line| &line.pairs).filter_map(of_setting));
    let places: Vec<&ParseError> = doubts.iter().collect();
    let mut kept: Vec<ParseError> = Vec::new();
    let (mut more, mut first_dropped) = (0, None);
    for doubt in order::sorted(&places, |a, b| (a.line, a.column).cmp(&(b.line, b.column))) {
        if kept.iter().any(|earlier| earlier.cause == doubt.cause) {
            continue;
        }
        if kept.len() < MOST {
            kept.push(doubt.clone());
        } else {
            more += 1;
            first_dropped.get_or_insert(doubt);
        }
    }
    kept.extend(first_dropped.map(|first| match more {
        1 => first.clone(),
        _ => ParseError {
            cause: format!("{more} more warnings, from here on, are not shown"),
            ..*first
        },
    }));
    kept
}

fn of_setting(Pair { key, value, .. }: &Pair) -> Option<ParseError> {
    let name = key.text.to_ascii_lowercase();
    if unmodelled::has(&name) {
        // The value may be a password.
        return Some(
            key.error(format!("`{:.80}` is not simulated, and has no effect here", key.text)),
        );
    }
    if value.text.is_empty() && key.is(Key::InstanceId.name()) {
        return Some(
            value.error("Kafka refuses an empty `group.instance.id`; for no id, write `none`"),
        );
    }
    // Nobody wants a timeout under a second, or an interval under a tenth.
    let is_timeout = ["timeout", "poll", "age"].iter().any(|part| name.contains(part));
    let least = if is_timeout { 1000 } else { 100 };
    // 1800 is half an hour in seconds, and an odd choice of milliseconds.
    let is_minutes = |number: u64| {
        is_timeout && number <= 7200 && number.is_multiple_of(600) && !number.is_multiple_of(1000)
    };
    let number = value.text.parse::<u64>().ok().filter(|number| {
        name.ends_with(".ms") && ((1..least).contains(number) || is_minutes(*number))
    })?;
    Some(value.error(format!(
        "`{name}={number}` is in milliseconds; write `{number}s` for seconds, or `{number}ms` if you mean it"
    )))
}
