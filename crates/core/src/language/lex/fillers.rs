//! Words that are not the names or values that they seem: `and`, `broker 1`, `c1 to c3`, `null`.

use super::line::{Line, Pair, Word};
use super::scanner::begins_with_digit;
use crate::language::error::Parsed;
use crate::language::grammar::keywords::{Keyword, can_be_none};
use crate::language::grammar::numbered::{broker_number, is_range};
use crate::language::grammar::numbers::duration;
use crate::language::grammar::unmodelled;
use crate::vocabulary::{Fact, Key, Verb};
use alloc::{format, string::String, vec::Vec};

/// A list of names means the same without these.
const IDLE: &str = "and & + the with then also both now again please";
const NOUNS: &str = "consumer consumers member members pod pods instance instances";
/// These are fair names too, so they are doubted only before one such as `c1`.
const LABELS: &str = "client clients process processes worker workers";
const RANGES: &str = "to through thru until - – .. ... …";
/// These say something that a list of names cannot.
const OTHERS: &str = "in into on at as of for from after before using but except or group";
const EVERYONE: &str = "all everyone everybody everything";
const NULLS: &str = "null nil undefined unset n/a ~ <null> (null) <none> (none)";

fn is_among(word: &Word, list: &str) -> bool {
    // No list has a digit, and most names do.
    let is_numbered = word.text.as_bytes().last().is_some_and(u8::is_ascii_digit);
    !word.quoted && !is_numbered && list.split(' ').any(|listed| word.is(listed))
}

/// Leaves the names and values that were meant.
pub fn tidy(line: &mut Line) -> Parsed<()> {
    line.words.iter_mut().for_each(trim_stop);
    let (keyword, verb) = (line.keyword(), line.verb());
    let first_name = match (keyword, verb) {
        (Some(Keyword::Topic | Keyword::Group | Keyword::Expect | Keyword::ExpectVersus), _) => 1,
        (_, Some(Verb::Delete)) => shorten(&mut line.words, 4),
        (_, Some(Verb::Reset)) => shorten(&mut line.words, 4 + usize::from(line.pairs.is_empty())),
        (_, Some(Verb::Partitions | Verb::Rate | Verb::Trim)) => shorten(&mut line.words, 5),
        (_, None) => line.words.len(),
        (_, Some(_)) => 3,
    };
    let words = line.words.split_off(first_name);
    let of_consumers = !matches!(keyword, Some(Keyword::Topic | Keyword::Group));
    line.words.extend(names(&words, of_consumers)?);
    let is_setup = matches!(keyword, Some(Keyword::Topic | Keyword::Brokers));
    line.pairs.retain_mut(|pair| settle_null(pair, is_setup));
    Ok(())
}

/// `delete group g`, `rate of topic t to 5`: drops such words while there are more than `length`. Returns how many are left.
fn shorten(words: &mut Vec<Word>, length: usize) -> usize {
    let mut spare = words.len().saturating_sub(length);
    words.retain(|word| {
        let is_dropped = spare > 0 && is_among(word, "the of group topic to");
        spare -= usize::from(is_dropped);
        !is_dropped
    });
    words.len()
}

/// `model: classic`, `at 5s: start c1.`
fn trim_stop(word: &mut Word) {
    let kept =
        word.text.strip_suffix([':', '.']).filter(|kept| kept.ends_with(char::is_alphanumeric));
    if let Some(length) = kept.filter(|_| !word.quoted).map(str::len) {
        word.text.truncate(length);
    }
}

fn names(mut words: &[Word], of_consumers: bool) -> Parsed<Vec<Word>> {
    let mut names: Vec<Word> = Vec::new();
    // Whether a name is due, so that `consumer` can only be its label.
    let mut is_due = true;
    while let [word, rest @ ..] = words {
        let is_alone = names.is_empty() && rest.is_empty();
        if let Some((number, rest)) = spelt_broker(words).filter(|_| of_consumers) {
            names.push(word.with_text(&format!("broker-{number}")));
            words = rest;
        } else if let Some(range) = broker_range(word).filter(|_| of_consumers) {
            names.push(word.with_text(&range));
            words = rest;
        } else if let Some((range, rest)) = spelt_range(words) {
            names.push(word.with_text(&range));
            words = rest;
        } else if !is_alone
            && (is_among(word, IDLE)
                || (of_consumers
                    && is_due
                    && !rest.is_empty()
                    && is_among(word, "consumer consumers")))
        {
            is_due = true;
            words = rest;
            continue;
        } else if let Some(cause) = objection(word, rest).filter(|_| of_consumers) {
            return Err(word.error(cause));
        } else if is_among(word, NULLS) || (!is_alone && is_stray(word, rest, of_consumers)) {
            return Err(word.error(format!(
                "`{}` does not look like a name; leave it out, or put it in double quotes if it is one",
                word.text
            )));
        } else {
            names.push(word.clone());
            words = rest;
        }
        is_due = false;
    }
    Ok(names)
}

/// Whether a word among names says something else.
fn is_stray(word: &Word, rest: &[Word], of_consumers: bool) -> bool {
    if !of_consumers {
        return is_among(word, RANGES) && !rest.is_empty();
    }
    let is_numbered = |next: &Word| next.text.ends_with(|c: char| c.is_ascii_digit());
    let is_symbol = || word.text.bytes().all(|byte| byte.is_ascii_punctuation());
    is_among(word, RANGES)
        || is_among(word, NOUNS)
        || is_among(word, OTHERS)
        || (is_among(word, LABELS) && rest.first().is_some_and(is_numbered))
        || (!word.quoted
            && (word.text.starts_with(['-', '[', '{', '*', '×'])
                || is_symbol()
                || duration(&word.text).is_ok_and(|time| time > 0)))
}

/// Why a word cannot have been meant as a consumer's name, where the remedy is known.
fn objection(word: &Word, rest: &[Word]) -> Option<String> {
    let text = &word.text;
    let is_count = rest.iter().take(2).any(|next| is_among(next, NOUNS))
        && (begins_with_digit(text) || is_among(word, "one two three four five six ten"));
    match text.split_once(['-', '–']) {
        _ if word.quoted => None,
        _ if is_count => Some(format!(
            "a line takes names, not a count such as `{text}`; name the consumers, as in `c1..c3`"
        )),
        _ if is_among(word, "broker brokers") => {
            Some(format!("`{text}` needs its number; a broker is written `broker-1`"))
        }
        _ if is_among(word, EVERYONE) => Some(format!(
            "`{text}` is not supported; name the consumers, as in `c1..c3`, or put it in double quotes if it is a name"
        )),
        Some((first, last)) if !begins_with_digit(first) && is_range(first, last) => Some(format!(
            "`{text}` could be one name or several; write `{first}..{last}` for a range, or put it in double quotes"
        )),
        _ => None,
    }
}

/// Whether this is how some language or tool writes "no value".
pub fn is_null(text: &str) -> bool {
    NULLS.split(' ').any(|null| null.eq_ignore_ascii_case(text))
}

/// The number in `broker1`, `broker_1` and the like, but not in `broker-1`, which is right.
fn broker(text: &str) -> Option<usize> {
    let (stem, rest) = text.split_at_checked(6)?;
    let number =
        rest.trim_start_matches(['-', '_', '.', ':', '–', '‑', '−', '[']).trim_end_matches(']');
    number
        .parse()
        .ok()
        .filter(|_| stem.eq_ignore_ascii_case("broker") && broker_number(text).is_none())
}

/// The broker that `words` begin with, if it is misspelt, and the words after it.
fn spelt_broker(words: &[Word]) -> Option<(usize, &[Word])> {
    let first = words.first().filter(|first| !first.quoted)?;
    let most = if is_among(first, "broker broker-") { 3 } else { 1 };
    (1..=words.len().min(most)).find_map(|count| {
        let (spelling, rest) = words.split_at(count);
        let joined: String = spelling.iter().map(|word| word.text.as_str()).collect();
        Some((broker(&joined).or(broker_number(&joined).filter(|_| count > 1))?, rest))
    })
}

/// `broker1..broker3` as `broker-1..broker-3`.
fn broker_range(word: &Word) -> Option<String> {
    let (first, last) = word.range_ends().filter(|_| word.text.contains(".."))?;
    Some(format!("broker-{}..broker-{}", broker(first)?, broker(last)?))
}

/// `c1 to c3` as `c1..c3`, and the words after it.
fn spelt_range(words: &[Word]) -> Option<(String, &[Word])> {
    let [first, link, last, rest @ ..] = words else { return None };
    (!first.quoted && is_among(link, RANGES) && is_range(&first.text, &last.text))
        .then(|| (format!("{}..{}", first.text, last.text), rest))
}

/// Turns a null into `none` where that is a way to say it. Otherwise the pair is to be left out.
fn settle_null(Pair { key, value, .. }: &mut Pair, is_setup: bool) -> bool {
    let known = Key::named(&key.text);
    let is_null = match known {
        // An empty id is Kafka's to refuse.
        Some(Key::InstanceId) => is_among(value, NULLS),
        Some(Key::ClientId) => is_among(value, NULLS) || is_among(value, "none"),
        _ => {
            is_among(value, NULLS) || value.text.is_empty() || (is_setup && is_among(value, "none"))
        }
    };
    let has_value_always =
        !is_setup && Fact::named(&key.text).is_some_and(|fact| !can_be_none(fact));
    if !is_null || has_value_always || unmodelled::has(&key.text) {
        return true;
    }
    let has_none = known.map_or(!is_setup, Key::can_be_unset);
    *value = Word { quoted: false, ..value.with_text("none") };
    has_none
}
