//! One order's three records, on their way from a partition to the shop. And what sharing the partition would do to them.

use super::super::geometry::{Rect, Route, best_fit, rect, shortened};
use super::super::node::{Kind, block, drawing, path, text};
use super::super::scene::GroupScene;
use super::super::{Stage, hue};
use super::Drawn;
use crate::core::trace::FollowedKey;
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::words::figures::{self as words, STAGES};
use crate::core::words::stage as labels;

pub const HEIGHT: i32 = 272;
const MOST_WIDTH: i32 = 420;
/// In the what-if, the second consumer finishes this long after the last record has come.
const SLOW_BY: Millis = SECOND;

/// Who handles each record, and the order in which they were done.
struct Handling {
    /// Each consumer's name, its colour, and a word on how it is.
    consumers: Vec<(String, &'static str, String)>,
    /// For each record, its place among those.
    handlers: [usize; 3],
    done: Vec<usize>,
}

fn as_it_is(stage: &Stage, group: &GroupScene, followed: &FollowedKey) -> Handling {
    let mut consumers = Vec::new();
    let handlers = followed.records.map(|record| {
        let card =
            group.owner(record.partition).and_then(|id| group.cards.get(group.card_index(id)?));
        let handler = card.map_or(("nobody".into(), "", String::new()), |card| {
            let is_reading = card.seen.process.is_some_and(|process| process.is_reading);
            let [doing, _] = card.doing.labels();
            let id = card.seen.consumer;
            (stage.name(id).into(), hue(id), if is_reading { String::new() } else { doing })
        });
        consumers.iter().position(|listed| *listed == handler).unwrap_or_else(|| {
            consumers.push(handler);
            consumers.len() - 1
        })
    });
    let place_of = |turn| followed.records.iter().position(|record| record.turn == Some(turn));
    Handling { consumers, handlers, done: (0..3).filter_map(place_of).collect() }
}

/// Two consumers take the records in turn, and the second is slow. No rule set allows that, so no run has it.
fn if_shared(stage: &Stage, followed: &FollowedKey) -> Handling {
    let [placed, _, shipped] = followed.records;
    let is_paid =
        shipped.is_written && shipped.arrived_at.is_none_or(|at| stage.now >= at + SLOW_BY);
    let steps = [(0, placed.is_written), (2, shipped.is_written), (1, is_paid)];
    Handling {
        consumers: vec![
            ("A".into(), "hue-0", "Quick".into()),
            ("B".into(), "hue-1", "Slow".into()),
        ],
        handlers: [0, 1, 0],
        done: steps.into_iter().filter(|&(_, is_done)| is_done).map(|(stage, _)| stage).collect(),
    }
}

pub fn draw(stage: &Stage, group: &GroupScene, width: i32, is_what_if: bool) -> Drawn {
    let Some(mut followed) = group.seen.followed else {
        return Drawn::saying(words::NO_KEYS, width);
    };
    let first = followed.records[0].partition;
    let handling = match is_what_if {
        true => {
            followed.records.iter_mut().for_each(|record| record.partition = first);
            if_shared(stage, &followed)
        }
        false => as_it_is(stage, group, &followed),
    };
    let FollowedKey { key, records, .. } = followed;
    let skips = records.map(|record| record.is_skipped && !is_what_if);
    let has_moved = records.iter().any(|record| record.partition != first);
    let title = if is_what_if { words::WHAT_IF.into() } else { words::one_key(key, has_moved) };
    let area = rect((width - width.min(MOST_WIDTH)) / 2, 0, width.min(MOST_WIDTH), HEIGHT);
    let row = |y, height| Rect { y, height, ..area };
    let (logs, hands, shop) = (row(52, 40), row(126, 34), row(194, 40));
    let slot = |row: Rect, index: usize| row.column(index, 3, 12);
    let hand = |index: usize| {
        let share = hands.column(index, handling.consumers.len(), 12);
        Rect::around(share.centre(), share.width.min(150), share.height)
    };
    let mut parts = vec![text("headline", &title).class_if(is_what_if, "forbidden").at(row(0, 24))];
    let mut begun = 0;
    for together in records.chunk_by(|a, b| a.partition == b.partition) {
        let (from, to) = (slot(logs, begun), slot(logs, begun + together.len() - 1));
        let frame = rect(from.x - 3, logs.y - 22, to.right() - from.x + 6, logs.height + 25);
        let names = labels::partition_names(stage.plan, together[0].partition);
        parts.push(text("holder", best_fit(&names, 13, frame.width - 12)).at(frame));
        begun += together.len();
    }
    let card = |stage: usize, look: &str, tone: &str| {
        let lines = vec![text("", &words::order(key)), text("stage-name", STAGES[stage])];
        block("record parcel", lines).class(look).class(tone)
    };
    let mut paths = Vec::new();
    let mut tie = |from: Rect, to: Rect, tone: &str, spread: (i32, i32)| {
        let ends = ((from.centre().0 + spread.0, from.bottom()), (to.centre().0 + spread.1, to.y));
        paths.push(path("tie", &Route::upright(ends.0, ends.1).path()).class(tone));
    };
    for (index, record) in records.iter().enumerate() {
        let (handler, turn) =
            (handling.handlers[index], handling.done.iter().position(|&done| done == index));
        let (tone, spread) = (handling.consumers[handler].1, (index as i32 - 1) * 22);
        let look = match turn {
            Some(_) => "processed",
            None if record.is_skipped && !is_what_if => "skipped",
            None if record.is_written => "waiting",
            None => "unwritten",
        };
        parts.push(card(index, look, tone).keyed(Kind::Record, index as u64).at(slot(logs, index)));
        if record.is_written {
            tie(slot(logs, index), hand(handler), tone, (0, spread));
        }
        if let Some(turn) = turn {
            tie(hand(handler), slot(shop, turn), tone, (spread, 0));
            let is_early = words::overtaken(&handling.done, turn, skips).is_some();
            let done = card(index, "done", tone).class_if(is_early, "early");
            parts.push(done.keyed(Kind::Message, index as u64).at(slot(shop, turn)));
        }
    }
    parts.extend(
        (handling.done.len()..3).map(|turn| text("record unwritten", "").at(slot(shop, turn))),
    );
    for (index, (name, tone, doing)) in handling.consumers.iter().enumerate() {
        let name = shortened(name, 13, hand(index).width - if doing.is_empty() { 30 } else { 84 });
        let who = vec![text("badge", &name), text("status", doing)];
        parts.push(
            block("handler", who).class(tone).keyed(Kind::Card, index as u64).at(hand(index)),
        );
    }
    let (verdict, is_in_order) = words::order_verdict(&handling.done, skips);
    let foot = row(shop.bottom() + 3, 17);
    parts.push(text("label", words::SHOP).at(Rect { width: 125, ..foot }));
    let tone = if is_in_order { "safe" } else { "at-risk" };
    parts.push(text("verdict-of", &verdict).class(tone).at(Rect {
        x: foot.x + 125,
        width: foot.width - 125,
        ..foot
    }));
    let count = Some(group.seen.totals.out_of_order).filter(|&count| count > 0 && !is_what_if);
    let count = count.map(words::out_of_order).unwrap_or_default();
    parts.push(text("verdict-of at-risk", &count).at(foot.shifted(0, 17)));
    parts.insert(
        1 + records.chunk_by(|a, b| a.partition == b.partition).count(),
        drawing("lines", paths),
    );
    let done: Vec<&str> = handling.done.iter().map(|&stage| STAGES[stage]).collect();
    let done = if done.is_empty() { "nothing yet".into() } else { done.join(", then ") };
    let spoken = [title, format!("{}: {done}.", words::SHOP), verdict, count].join(" ");
    Drawn { parts, controls: Vec::new(), spoken: spoken.trim_end().into() }
}
