//! Numbers and durations.

use super::error::Parsed;
use super::lexer::Word;
use crate::vocabulary::limits;
use crate::vocabulary::time::{HOUR, MINUTE, Millis, SECOND};
use alloc::{format, string::String};

pub fn unit_millis(unit: &str) -> Option<Millis> {
    let units = [("ms", 1), ("s", SECOND), ("m", MINUTE), ("h", HOUR)];
    units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit)).map(|&(_, millis)| millis)
}

/// A decimal times `scale`, which must come out whole.
fn scaled(text: &str, scale: u64, too_fine: &str) -> Result<u64, String> {
    if text.bytes().all(|byte| byte.is_ascii_digit())
        && let Some(product) = text.parse::<u64>().ok().and_then(|own| own.checked_mul(scale))
    {
        return Ok(product);
    }
    if text.contains(',') {
        return Err(format!(
            "`{text}` has a comma; write decimals with a point (1.5) and thousands with an underscore (10_000)"
        ));
    }
    if text.starts_with(['-', '−']) {
        return Err(format!("`{text}` is negative"));
    }
    let plain = text.replace('_', "");
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    let digits = format!("{whole}{fraction}");
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!("expected a number, found `{text}`"));
    }
    let product = digits.parse::<u64>().ok().and_then(|number| number.checked_mul(scale));
    match (product, 10u64.checked_pow(fraction.len() as u32)) {
        (Some(product), Some(divisor)) if product % divisor == 0 => Ok(product / divisor),
        (Some(_), Some(_)) => Err(format!("`{text}` {too_fine}")),
        _ => Err(format!("`{text}` has too many digits")),
    }
}

/// Reads `250ms`, `1.5s`, `5m` or `1h`.
pub fn duration(text: &str) -> Result<Millis, String> {
    let (number, unit) =
        text.split_at(text.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(text.len()));
    match unit_millis(unit) {
        Some(scale) if !number.is_empty() => {
            scaled(number.trim(), scale, "is finer than a millisecond")
        }
        _ if text == "0" => Ok(0),
        _ => Err(format!(
            "expected a duration with a unit (ms, s, m or h), such as 10s; found `{text}`"
        )),
    }
}

impl Word {
    pub fn integer(&self, what: &str, least: u64, most: u64) -> Parsed<u64> {
        // `1.000` is one to some people and a thousand to others.
        if self.text.contains('.') {
            return Err(self.error(format!(
                "{what} must be a whole number, with `_` between thousands if you like; found `{}`",
                self.text
            )));
        }
        match scaled(&self.text, 1, "").map_err(|cause| self.error(cause))? {
            number if number < least => Err(self.error(format!("{what} must be at least {least}"))),
            number if number > most => {
                Err(self.error(format!("{what} is past the limit of {most}")))
            }
            number => Ok(number),
        }
    }

    pub fn count(&self, what: &str, most: usize) -> Parsed<usize> {
        self.integer(what, 1, most as u64).map(|count| count as usize)
    }

    pub fn milli_rate(&self) -> Parsed<u64> {
        let rate = scaled(&self.text, 1000, "has more than three decimals")
            .map_err(|cause| self.error(cause))?;
        if rate > limits::RECORDS_PER_SECOND * 1000 {
            return Err(self.error(format!(
                "the rate is past the limit of {} records a second",
                limits::RECORDS_PER_SECOND
            )));
        }
        Ok(rate)
    }

    /// A moment of the run, or a span within it.
    pub fn time(&self) -> Parsed<Millis> {
        let time = duration(&self.text).map_err(|cause| self.error(cause))?;
        if time > limits::RUN_TIME {
            return Err(self.error(format!(
                "`{}` is past the limit of {} simulated hours",
                self.text,
                limits::RUN_TIME / HOUR
            )));
        }
        Ok(time)
    }

    /// The value of a `.ms` setting, which Kafka keeps in 32 bits.
    pub fn millis(&self) -> Parsed<Millis> {
        let most = i32::MAX as u64;
        if !self.text.contains(|c: char| c.is_ascii_alphabetic()) {
            return self.integer("a number of milliseconds", 0, most);
        }
        match duration(&self.text).map_err(|cause| self.error(cause))? {
            time if time > most => {
                Err(self.error(format!("`{}` is past the limit of {most} ms", self.text)))
            }
            time => Ok(time),
        }
    }
}
