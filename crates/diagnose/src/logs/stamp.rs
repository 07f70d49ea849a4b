//! The times in a line, and where one line holds several messages.

use std::ops::Range;

use crate::core::vocabulary::time::{HOUR, MINUTE, Millis, SECOND};

/// Two times closer than this, in bytes, are one message's: a collector's, and the program's own.
const SHORTEST_MESSAGE: usize = 64;

/// Stands in where a date has none. It is a leap year, and before any real log.
const NO_YEAR: u64 = 1972;
const DATED: Millis = 30 * 365 * 24 * HOUR;
const MONTHS: &[u8; 36] = b"JanFebMarAprMayJunJulAugSepOctNovDec";

pub(super) struct Part<'a> {
    pub text: &'a str,
    /// Only differences mean anything: zones are left out, and so are dates that begin with the day.
    pub time: Option<Millis>,
}

/// Cuts a line into its messages: there are several in a JSON array, or where line ends were lost.
pub(super) fn parts(line: &str) -> impl Iterator<Item = Part<'_>> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?;
        let (end, time) = first_part(text.as_bytes());
        rest = (end < text.len()).then(|| &text[end..]);
        Some(Part { text: &text[..end], time })
    })
}

fn first_part(text: &[u8]) -> (usize, Option<Millis>) {
    let mut first: Option<(usize, Millis)> = None;
    let mut is_json = false;
    let mut at = 0;
    while at < text.len() {
        if text[at] == b'{' && text.get(at + 1) == Some(&b'"') {
            let before = &text[..at];
            let follows_object =
                [&b"}"[..], b"},", b"} ", b"}, "].iter().any(|end| before.ends_with(end));
            if follows_object && at >= SHORTEST_MESSAGE {
                break;
            }
            is_json = true;
        }
        if !text[at].is_ascii_digit() {
            at += 1;
            continue;
        }
        let digits = at..at + count_digits(&text[at..]);
        match (clock(text, &digits).or_else(|| epoch(text, &digits)), first) {
            (Some((_, time)), None) => first = Some((at, time)),
            (Some((start, _)), Some((previous, time)))
                if !is_json && start >= previous + SHORTEST_MESSAGE =>
            {
                return (start, Some(time));
            }
            (Some((_, time)), Some((start, vague))) if vague < DATED && time >= DATED => {
                first = Some((start, time));
            }
            _ => {}
        }
        at = digits.end;
    }
    (at, first.map(|(_, time)| time))
}

fn count_digits(text: &[u8]) -> usize {
    text.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

/// The value of a few digits, if they are all digits.
fn value(digits: &[u8]) -> Option<u64> {
    digits.iter().try_fold(0, |sum, &byte| Some(sum * 10 + u64::from((byte as char).to_digit(10)?)))
}

/// The milliseconds in `.5`, `,123` or `.123456`.
fn fraction(text: &[u8]) -> Millis {
    let [b'.' | b',' | b':', rest @ ..] = text else { return 0 };
    let length = count_digits(rest).min(3);
    value(&rest[..length]).unwrap_or(0) * 10u64.pow(3 - length as u32)
}

/// `12:34:56.789` whose hours are these digits, and where it starts, with its date.
fn clock(text: &[u8], digits: &Range<usize>) -> Option<(usize, Millis)> {
    let [b':', m1, m2, b':', s1, s2, rest @ ..] = &text[digits.end..] else { return None };
    if digits.len() > 2 {
        return None;
    }
    let hours = value(&text[digits.clone()]).filter(|&hours| hours < 24)?;
    let (minutes, seconds) = (value(&[*m1, *m2])?, value(&[*s1, *s2])?);
    let time = hours * HOUR + minutes * MINUTE + seconds * SECOND + fraction(rest);
    let dated = date(&text[..digits.start]).and_then(|(length, year, month, day)| {
        Some((digits.start - length, days(year, month, day)? * 24 * HOUR + time))
    });
    dated.or(Some((digits.start, time)))
}

/// The length, year, month and day of a `2024-03-01`, Spark's `24/03/01` or syslog's `Mar 01` before a clock.
fn date(before: &[u8]) -> Option<(usize, u64, u64, u64)> {
    let [head @ .., d1, d2, _] = before else { return None };
    let day = value([*d1, *d2].trim_ascii_start())?;
    let in_full = || {
        let [y1, y2, y3, y4, _, m1, m2, _] = *head.last_chunk()?;
        Some((11, value(&[y1, y2, y3, y4])?, value(&[m1, m2])?, day))
    };
    in_full().or_else(|| match *head {
        [.., y1, y2, b'/', m1, m2, b'/'] => {
            Some((9, 2000 + value(&[y1, y2])?, value(&[m1, m2])?, day))
        }
        [.., m1, m2, m3, b' '] => {
            let month = MONTHS.chunks(3).position(|name| name == [m1, m2, m3])?;
            Some((7, NO_YEAR, month as u64 + 1, day))
        }
        _ => None,
    })
}

/// Since 1970.
fn days(year: u64, month: u64, day: u64) -> Option<u64> {
    if year <= 1970 || !(1..=12).contains(&month) {
        return None;
    }
    // A year that begins in March has its leap day last.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let leap_days = year / 4 - year / 100 + year / 400;
    Some(year * 365 + leap_days + (153 * month + 2) / 5 + day - 719_469)
}

/// Seconds or milliseconds since 1970: at the start, in librdkafka's `|1700000000.123|`, or as a value in JSON.
fn epoch(text: &[u8], digits: &Range<usize>) -> Option<(usize, Millis)> {
    let (before, number) = (&text[..digits.start], &text[digits.clone()]);
    let time = match (number.len(), text.get(digits.end)) {
        (10, Some(b'.')) => value(number)? * SECOND + fraction(&text[digits.end..]),
        (13, _) => value(number)?,
        _ => return None,
    };
    let is_in_place = matches!(before, [] | [.., b'|'] | [.., b'"', b':'] | [.., b'"', b':', b' ']);
    (is_in_place && number[0] == b'1').then_some((digits.start, time))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_is_the_same_in_every_form() {
        for line in [
            "[2024-02-29 10:00:05,250] INFO",
            "2024/02/29 10:00:05.25 x",
            r#"{"message":"x","@timestamp":"2024-02-29T10:00:05.250999Z"}"#,
            "24/02/29 10:00:05.250 INFO",
            "Feb 29 11:00:05 host app: 2024-02-29 10:00:05,250 INFO",
            "%4|1709200805.250|MAXPOLL|",
            r#"{"level":30,"time":1709200805250}"#,
        ] {
            assert_eq!(parts(line).next().unwrap().time, Some(1_709_200_805_250), "{line}");
        }
        let time = |line| parts(line).next().unwrap().time.unwrap();
        assert_eq!(time("9:00:05 host"), 32_405_000);
        assert_eq!(time("Mar  1 09:00:05 host") - time("Feb 29 9:00:05 host"), 24 * HOUR);
        assert_eq!(parts("broker:9092 offset 1709200805250").next().unwrap().time, None);
    }
}
