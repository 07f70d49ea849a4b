//! A logarithmic scale of time, with a threshold on it and the user's own value.

use crate::core::vocabulary::time::{self, HOUR, MINUTE, Millis, SECOND};

const LADDER: [Millis; 9] = [1, 10, 100, SECOND, 10 * SECOND, MINUTE, 10 * MINUTE, HOUR, 24 * HOUR];
/// Labels that are closer than this, in percent, would touch on a phone.
const ROOM: u64 = 22;

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// From the left.
    pub percent: u64,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    pub threshold: Mark,
    pub yours: Option<Mark>,
    pub is_past: bool,
    pub ticks: Vec<Mark>,
}

/// The logarithm to base 2 in 256ths, straight between powers of two.
fn log(time: Millis) -> u64 {
    let whole = time.max(1).ilog2();
    u64::from(whole) * 256 + ((time.max(1) * 256) >> whole) - 256
}

fn label(time: Millis) -> String {
    match time {
        HOUR.. if time.is_multiple_of(HOUR) => format!("{} h", time / HOUR),
        MINUTE => "1 min".into(),
        _ => time::spoken(time),
    }
}

impl Scale {
    pub fn new(limit: Millis, yours: Option<Millis>) -> Self {
        let (least, most) =
            yours.map_or((limit, limit), |yours| (yours.min(limit), yours.max(limit)));
        let from = LADDER.into_iter().rfind(|rung| rung * 5 <= least).unwrap_or(1);
        let to = LADDER.into_iter().find(|&rung| rung >= most * 5).unwrap_or(most * 5).max(10);
        let mark = |time| Mark {
            percent: (log(time) - log(from)) * 100 / (log(to) - log(from)),
            label: label(time),
        };
        let threshold = mark(limit);
        let mut taken = vec![threshold.percent];
        let rungs = LADDER.into_iter().filter(|rung| (from..=to).contains(rung));
        let ticks = rungs.map(mark).filter(|tick| {
            let has_room = taken.iter().all(|other| other.abs_diff(tick.percent) >= ROOM);
            taken.extend(has_room.then_some(tick.percent));
            has_room
        });
        let ticks = ticks.collect();
        Self {
            ticks,
            yours: yours.map(mark),
            is_past: yours.is_some_and(|yours| yours > limit),
            threshold,
        }
    }
}
