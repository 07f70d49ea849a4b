//! Simulated time, and how it is written.

use alloc::{format, string::String};

/// A moment or a duration, in milliseconds.
pub type Millis = u64;

pub const SECOND: Millis = 1_000;
pub const MINUTE: Millis = 60 * SECOND;
pub const HOUR: Millis = 60 * MINUTE;

/// Thousandths as a decimal, without trailing zeros.
pub fn decimal(thousandths: u64) -> String {
    let text = format!("{}.{:03}", thousandths / 1000, thousandths % 1000);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// Exact, as a scenario writes it: `250ms`, `12.5s`, `5m`.
pub fn literal(time: Millis) -> String {
    match time {
        1..SECOND => format!("{time}ms"),
        _ if time >= 2 * MINUTE && time.is_multiple_of(MINUTE) => format!("{}m", time / MINUTE),
        _ => format!("{}s", decimal(time)),
    }
}

/// Rounded, for a sentence: `250 ms`, `4.5 s`, `4 min 12 s`.
pub fn spoken(time: Millis) -> String {
    let seconds = (time + SECOND / 2) / SECOND;
    match (time, seconds / 60, seconds % 60) {
        (0..SECOND, ..) => format!("{time} ms"),
        (..10_000, ..) => format!("{} s", decimal((time + 50) / 100 * 100)),
        _ if seconds < 120 => format!("{seconds} s"),
        (_, minutes, 0) => format!("{minutes} min"),
        (_, minutes, rest) => format!("{minutes} min {rest} s"),
    }
}

/// A clock reading to the second: `1:20`, `2:00:05`.
pub fn clock(time: Millis) -> String {
    let (minutes, seconds) = (time / MINUTE, time / SECOND % 60);
    if time < HOUR {
        format!("{minutes}:{seconds:02}")
    } else {
        format!("{}:{:02}:{seconds:02}", minutes / 60, minutes % 60)
    }
}

/// A clock reading to the millisecond: `1:20.015`.
pub fn stamp(time: Millis) -> String {
    let mut text = clock(time);
    text.push('.');
    text.extend([100, 10, 1].map(|unit| char::from(b'0' + (time / unit % 10) as u8)));
    text
}
