//! The labels of the pictures of a key's order, of throughput, and of state.

use super::counted;
use super::stage::countdown;
use crate::vocabulary::limits::CURVE_PARTITIONS;
use crate::vocabulary::time::{Millis, decimal};
use alloc::{format, string::String};

/// What the three followed records of a key are called.
pub const STAGES: [&str; 3] = ["placed", "paid", "shipped"];
pub const NO_KEYS: &str = "This picture follows one key. Give the topic some, as in keys=6.";
pub const WHAT_IF: &str = "Two owners? A consumer group forbids this.";
pub const SHOP: &str = "What the shop did";

pub fn order(key: u64) -> String {
    format!("order {key}")
}

pub fn one_key(key: u64, has_moved: bool) -> String {
    match has_moved {
        true => format!("The topic grew, and key {key} moved."),
        false => format!("The key is order {key}: one key, one partition."),
    }
}

/// The earlier stage that was still due when the shop did `done[turn]`.
pub fn overtaken(done: &[usize], turn: usize, is_skipped: [bool; 3]) -> Option<usize> {
    (0..done[turn]).rfind(|earlier| !done[..turn].contains(earlier) && !is_skipped[*earlier])
}

/// `done` has the places in [`STAGES`] of what the shop has done, in the order in which it did.
pub fn order_verdict(done: &[usize], is_skipped: [bool; 3]) -> (String, bool) {
    match (0..done.len()).find_map(|turn| Some((done[turn], overtaken(done, turn, is_skipped)?))) {
        Some((stage, earlier)) => {
            (format!("{} before it was {}", STAGES[stage], STAGES[earlier]), false)
        }
        None if done.len() > 1 => ("in order".into(), true),
        None => (String::new(), true),
    }
}

pub fn out_of_order(records: u64) -> String {
    format!("{} out of order in all", counted(records, "record"))
}

/// Records a second, from records in 1,000 seconds, to two figures: no measure here is finer.
pub fn rate(milli_rate: u64) -> String {
    let unit = 10u64.pow(milli_rate.max(1).ilog10().saturating_sub(1));
    decimal((milli_rate + unit / 2) / unit * unit)
}

pub fn flow(arriving: u64, leaving: u64) -> [String; 2] {
    let (arriving, leaving) = (rate(arriving), rate(leaving));
    [format!("{arriving} a second in, {leaving} out"), format!("{arriving}/s in, {leaving} out")]
}

pub fn throughput_title(partitions: usize) -> String {
    format!("The traffic that it keeps up with, on {}", counted(partitions as u64, "partition"))
}

pub fn arriving(milli_rate: u64) -> String {
    format!("{} a second arrive", rate(milli_rate))
}

pub fn capacity(consumers: usize, milli_rate: u64) -> String {
    format!("{}: {} a second", counted(consumers as u64, "consumer"), rate(milli_rate))
}

/// Why that many get through no more. With `is_plain`, one topic is dealt evenly, and read one record at a time.
pub fn bottleneck(consumers: usize, partitions: usize, is_uneven: bool, is_plain: bool) -> String {
    let busiest = partitions.div_ceil(consumers);
    match consumers.saturating_sub(partitions) {
        0 if is_uneven => "Traffic is uneven, and the busiest sets the pace.".into(),
        0 if !is_plain => "The busiest reader sets the pace.".into(),
        0 if !partitions.is_multiple_of(consumers) => {
            format!("The busiest has {busiest} partitions, and sets the pace.")
        }
        0 if consumers == 1 => "It has every partition.".into(),
        0 => format!("Each has {}.", counted(busiest as u64, "partition")),
        _ if !is_plain => "Some have no partition, and add nothing.".into(),
        1 => "One has no partition, and adds nothing.".into(),
        idle => format!("{idle} have no partition, and add nothing."),
    }
}

pub fn no_curve(partitions: usize, work: Millis) -> String {
    match work {
        0 => "With work=0, records take no time, so there is no limit to draw.".into(),
        _ if partitions > CURVE_PARTITIONS => {
            format!("The curve is drawn for up to {CURVE_PARTITIONS} partitions.")
        }
        _ => "There is no curve: a test run with these settings failed, or would take too long."
            .into(),
    }
}

pub const NO_STATE: &str =
    "This picture shows local state. Give the consumers some, as in restore=20s.";

/// How a partition's local state stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cache {
    Rebuilding(Millis),
    Rebuilt,
    /// The same consumer held it last.
    Kept,
    /// Nobody holds the partition, and the state is with the last who did.
    OnDisk,
    /// Its consumer has no `restore=`.
    Stateless,
}

/// `former` is another consumer that held the partition before.
pub fn cache(cache: Cache, is_read: bool, former: Option<&str>) -> String {
    let reading = if is_read { "reading" } else { "unread" };
    match cache {
        Cache::Rebuilding(left) => match former.filter(|name| name.len() <= 8) {
            Some(former) => format!("{former} had it: {} to rebuild", countdown(left)),
            None => format!("rebuilding: {} to go", countdown(left)),
        },
        Cache::Rebuilt => format!("ready: {reading}"),
        Cache::Kept => format!("same owner again: {reading}"),
        Cache::OnDisk => "owner away: disk kept".into(),
        Cache::Stateless => format!("keeps no state: {reading}"),
    }
}

pub fn membership(is_static: bool) -> &'static str {
    if is_static { "Static members" } else { "Dynamic members" }
}
