//! Lines such as the page's first buttons write. They have one reading, so the first load needs no other.

use crate::vocabulary::Verb;
use alloc::vec::Vec;

pub fn is_stock(raw: &str) -> bool {
    let words: Vec<&str> = raw.split(' ').collect();
    match words[..] {
        [""] => true,
        ["model" | "group", name] => is_name(name),
        ["topic", name, partitions, rate] => {
            is_name(name) && is_numbered(partitions, "partitions=") && is_numbered(rate, "rate=")
        }
        ["at", time, verb, subject] => {
            let is_consumer = |name| is_numbered(name, "c");
            let is_range =
                subject.split_once("..").is_some_and(|(a, b)| is_consumer(a) && is_consumer(b));
            is_time(time)
                && Verb::named(verb).is_some()
                && (is_consumer(subject) || is_range || is_numbered(subject, "broker-"))
        }
        _ => false,
    }
}

fn is_name(word: &str) -> bool {
    word.split('-').all(|part| !part.is_empty() && part.bytes().all(|own| own.is_ascii_lowercase()))
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|own| own.is_ascii_digit())
}

fn is_numbered(word: &str, stem: &str) -> bool {
    word.strip_prefix(stem).is_some_and(is_number)
}

fn is_time(word: &str) -> bool {
    let amount = ["ms", "s", "m", "h"].iter().find_map(|unit| word.strip_suffix(unit));
    amount.is_some_and(|amount| amount.splitn(2, '.').all(is_number))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::{habits, lexer};
    use crate::vocabulary::time;
    use alloc::format;

    #[test]
    fn each_is_meant_word_for_word() {
        let names =
            ["orders", "order-processors", "course", "the", "to", "null", "broker", "rate", "rem"];
        let set_up = names.into_iter().flat_map(|name| {
            [
                format!("model {name}"),
                format!("group {name}"),
                format!("topic {name} partitions=3 rate=2"),
            ]
        });
        let times = [0, 5, 12_345, 60_000, 90_000, 3_600_000, 3_723_004].map(time::literal);
        let actions = times.iter().flat_map(|time| {
            let subjects = move |verb| {
                ["c1", "c1..c3", "broker-2"].map(|own| format!("at {time} {verb} {own}"))
            };
            Verb::NAMES.iter().flat_map(subjects)
        });
        for raw in set_up.chain(actions) {
            let meant = habits::read(&raw, 1);
            assert!(is_stock(&raw) && meant.doubt.is_none(), "{raw}");
            assert_eq!(format!("{:?}", meant.line), format!("{:?}", lexer::literal(&raw, 1)));
        }
    }
}
