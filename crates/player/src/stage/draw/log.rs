//! A partition as a log: numbered records, or a bar with the same marks, and each group's bookmark.

use super::super::geometry::{Rect, best_fit, fitting, rect, text_width};
use super::super::layout::{BOOKMARK_ROW, Layout, LogStyle, NOTE_ROW};
use super::super::node::{Intent, Kind, Node, Question, block, mark, text};
use super::super::scene::{GroupScene, is_repeat, skipped};
use super::super::{Stage, group_hue, hue};
use super::window::Window;
use crate::core::language::script::{Part, Point};
use crate::core::language::shown::Piece;
use crate::core::trace::{PartitionSnapshot, Reader};
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::vocabulary::{GroupState, Id, Partition};
use crate::core::words::stage as words;
use std::ops::Range;

/// Above this many records in 1,000 seconds, the eye cannot follow single ones.
const MOST_FOLLOWABLE: u64 = 4_000;
/// How long after a handover its repeats and skips are kept in view.
const MISHAP_PINNED: Millis = 40 * SECOND;
const LEAST_CELLS: i32 = 5;
const LEAST_STACKED_CELLS: i32 = 3;

type Reading<'a> = (&'a GroupScene, &'a PartitionSnapshot);

/// Where offsets lie along a log.
enum Scale {
    Cells { window: Window, pitch: i32 },
    Bar { shown: Range<u64>, width: i32 },
}

impl Scale {
    fn x(&self, offset: u64) -> i32 {
        match self {
            Self::Cells { window, pitch } => (window.boundary(offset) * pitch / 2 - 1).max(0),
            Self::Bar { shown, width } => {
                let along = u128::from(offset.clamp(shown.start, shown.end) - shown.start);
                (along * *width as u128 / u128::from(shown.end - shown.start)) as i32
            }
        }
    }
}

/// Whether single records are drawn, in the log and on their way.
pub fn is_followable(partition: &PartitionSnapshot) -> bool {
    partition.milli_rate <= MOST_FOLLOWABLE && partition.end < 100_000
}

pub fn log(stage: &Stage, layout: &Layout, partition: Partition, place: Rect) -> Node {
    let readings: Vec<Reading> = stage
        .groups
        .iter()
        .filter_map(|group| Some((group, group.seen.partition(partition)?)))
        .collect();
    let (group, seen) = readings[0];
    let names = words::partition_names(stage.plan, partition);
    let strip = match layout.log_style {
        LogStyle::Tall if layout.is_stacked => rect(0, 20 + NOTE_ROW, place.width, 28),
        LogStyle::Tall => rect(0, 20, place.width, 28),
        LogStyle::Short => rect(0, 18, place.width, 22),
        LogStyle::Line => {
            rect(30, 2, place.width - 30 - if place.width < 150 { 0 } else { 54 }, 11)
        }
    };
    let scale = scale(stage, &readings, strip.width, layout.log_style);
    let mut parts = header(stage, &readings, &names, place.width, layout);
    let records = match &scale {
        Scale::Cells { window, pitch } => cells(stage, &readings, window, *pitch, strip.height),
        Scale::Bar { .. } => bar(stage, &readings, &scale, strip.height),
    };
    parts.push(
        block(if matches!(scale, Scale::Bar { .. }) { "strip bar" } else { "strip" }, records)
            .at(strip),
    );
    for (row, reading) in readings.iter().enumerate().filter(|_| stage.shows(Piece::Bookmarks)) {
        parts.extend(bookmark(stage, *reading, &scale, strip, row as i32, layout.log_style));
    }
    let owner = group
        .owner(partition)
        .or(seen.handover.map(|last| last.to))
        .filter(|_| readings.len() == 1);
    let can_explain = stage.shows(Piece::Bookmarks) && place.height >= stage.target();
    block("log", parts)
        .class(owner.map_or("", hue))
        .class_if(layout.is_stacked, "standing")
        .class_if(matches!(scale, Scale::Bar { .. }), "barred")
        .class_if(readings.len() == 1 && !seen.is_read, "unread")
        .class_if(stage.points_at(Point::Part(Part::Partitions)), "pointed")
        .stands_for(Point::Part(Part::Partitions))
        .named(&crate::core::words::about(
            &names[0],
            &crate::core::words::assignment::progress(seen),
        ))
        .does_if(can_explain, Intent::Explain(Question::Partition(partition)))
        .keyed(Kind::Log, (partition.topic.index() << 16 | partition.index) as u64)
        .at(place)
}

/// The run of repeats or skips that the last handover caused.
fn fresh_mishap(stage: &Stage, seen: &PartitionSnapshot) -> Option<Range<u64>> {
    seen.handover.filter(|last| stage.now < last.at + MISHAP_PINNED)?;
    let latest = seen.repeated.last().cloned().into_iter().chain(skipped(seen).pop());
    latest.max_by_key(|run| run.end)
}

fn scale(stage: &Stage, readings: &[Reading], width: i32, style: LogStyle) -> Scale {
    let seen = readings[0].1;
    let resumes_at = |(_, log): &Reading| {
        let positions = log.readers.iter().filter_map(Reader::position);
        let committed = log.committed.filter(|_| stage.shows(Piece::Bookmarks));
        let is_untouched = log.frontier == 0 && log.readers.is_empty();
        positions.chain(committed).fold(if is_untouched { log.end } else { log.frontier }, u64::min)
    };
    let behind = readings.iter().map(resumes_at).min().unwrap_or(0);
    let mishap = readings
        .iter()
        .find_map(|(_, log)| fresh_mishap(stage, log))
        .filter(|run| run.start <= behind);
    let pitch = (8 * (seen.end.max(10).ilog10() as i32 + 1) + 9)
        .max(if style == LogStyle::Tall && width > 200 { 29 } else { 25 });
    let cells = (width + 3) / pitch;
    let least = if stage.is_stacked() { LEAST_STACKED_CELLS } else { LEAST_CELLS };
    if style != LogStyle::Line && is_followable(seen) && cells >= least {
        let just_fits = seen.end <= behind + cells as u64;
        let from = (behind.saturating_sub(1) / 2 * 2).max(if just_fits {
            seen.end.saturating_sub(cells as u64)
        } else {
            0
        });
        let focus =
            mishap.map_or(from..from + cells as u64, |run| run.start..run.end.min(run.start + 4));
        return Scale::Cells {
            window: Window::new(seen.end, focus, cells as u64),
            pitch: (width + 3) / cells,
        };
    }
    // The span doubles when it must, so that a growing backlog is seen to grow.
    let needed = seen.end - mishap.map_or(behind, |run| run.start);
    let span = (needed + needed / 2).max(seen.milli_rate / 100).max(16).next_power_of_two();
    // Like the cells, it moves in strides, so that mostly the marks hold still.
    let start = seen.end.saturating_sub(span).next_multiple_of(span / 4);
    Scale::Bar { shown: start..start + span, width }
}

fn header(
    stage: &Stage,
    readings: &[Reading],
    names: &[String; 2],
    width: i32,
    layout: &Layout,
) -> Vec<Node> {
    let count = |runs: &[Range<u64>]| runs.iter().map(|run| run.end - run.start).sum::<u64>();
    let repeats: u64 = readings.iter().map(|(_, log)| count(&log.repeated)).sum();
    // Groups skip the same records.
    let skips = readings.iter().map(|(_, log)| count(&skipped(log))).max().unwrap_or(0);
    let is_fresh = readings.iter().any(|(_, log)| fresh_mishap(stage, log).is_some());
    let seen = readings[0].1;
    let mut notes = Vec::new();
    if is_fresh && stage.shows(Piece::Bookmarks) {
        notes.extend((repeats > 0).then(|| ("note repeats", words::repeated(repeats))));
        notes.extend((skips > 0).then(|| ("note skips", words::skipped(skips))));
        // There is room for one note, and it should be about the records that come later in the log.
        let end = |runs: &[Range<u64>]| runs.last().map(|run| run.end);
        if end(&skipped(seen)) > end(&seen.repeated) {
            notes.reverse();
        }
    }
    if readings.len() == 1 {
        let note = (
            if seen.is_read { "note" } else { "note unread" },
            words::backlog(seen.waiting(), seen.is_read),
        );
        notes.insert(if seen.is_read { notes.len() } else { 0 }, note);
        notes.splice(0..0, event_note(stage, readings[0]));
    } else if let Some((group, _)) =
        readings.iter().find(|(group, log)| !log.is_read && !group.cards.is_empty())
    {
        notes.push(("note unread", words::unread_by(&stage.plan.groups[group.seen.group].name)));
    }
    let is_note_below = layout.is_stacked && layout.log_style == LogStyle::Tall;
    let number = seen.partition.index.to_string();
    let (name, room) = match layout.log_style {
        _ if text_width(&names[1], 13) > width => (&*number, 0),
        _ if is_note_below => (best_fit(names, 13, width), width - 8),
        LogStyle::Line => (&*names[1], if width < 150 { 0 } else { 52 }),
        LogStyle::Tall | LogStyle::Short => {
            let name = best_fit(names, 13, width - 62);
            (name, width - text_width(name, 13) - 8)
        }
    };
    let note =
        notes.first().and_then(|(class, labels)| Some(text(class, fitting(labels, 12, room)?)));
    vec![
        block("log-head", [text("name", name)].into_iter().chain(note).collect())
            .class_if(is_note_below, "two-lines"),
    ]
}

/// What is happening to the partition, where its marks alone would leave that to a guess.
fn event_note(stage: &Stage, (group, seen): Reading) -> Option<(&'static str, [String; 3])> {
    let reader = seen.readers.last();
    if let Some(timer) = reader.and_then(|reader| reader.rebuild) {
        return Some(("note unread", words::rebuilding(timer.ends_at.saturating_sub(stage.now))));
    }
    if let Some(giver) = group.giver(seen) {
        return Some(("note unread", words::given_up(stage.name(giver), group.is_incremental())));
    }
    // A zombie that is cut off or frozen falls behind the new owner, but repeats nothing.
    let is_at_work = |reader: &&Reader| {
        let card = group.card_index(reader.consumer).and_then(|index| group.cards.get(index));
        card.and_then(|card| card.seen.process).is_some_and(|process| process.is_reading)
            && reader.in_hand.as_ref().is_some_and(|records| !records.is_empty())
    };
    let positions = seen.readers.iter().filter(is_at_work).filter_map(Reader::position);
    let position = positions.min().filter(|&offset| is_repeat(seen, offset));
    if let Some(offset) = position.filter(|_| seen.is_read && stage.shows(Piece::Bookmarks)) {
        let from = seen.committed.unwrap_or(seen.began_at).min(offset);
        return Some(("note repeats", words::again(seen.frontier - from)));
    }
    let is_moving = |log: &PartitionSnapshot| group.giver(log).is_some();
    let is_rebalancing = group.is_incremental()
        && (group.seen.state != GroupState::Stable || group.seen.partitions.iter().any(is_moving));
    (is_rebalancing && seen.is_read).then(|| ("note flowing", words::keeps_flowing()))
}

/// The records that a group has been through.
fn read_of(log: &PartitionSnapshot) -> Range<u64> {
    log.began_at..log.frontier
}

/// How one record looks. Of several groups, it is waiting until one has read it, and settled once all have.
fn look(stage: &Stage, readings: &[Reading], offset: u64) -> &'static str {
    let seen = readings[0].1;
    let is_in = |runs: &[Range<u64>]| {
        stage.shows(Piece::Bookmarks) && runs.iter().any(|run| run.contains(&offset))
    };
    let mut batches = seen.readers.iter().flat_map(|reader| &reader.in_hand);
    let is_in_hand = batches.any(|batch| batch.contains(&offset));
    match offset {
        _ if offset >= seen.end => "unwritten",
        _ if readings.iter().any(|(_, log)| is_in(&log.repeated)) => "repeated",
        _ if readings.iter().any(|(_, log)| is_in(&skipped(log))) => "skipped",
        _ if offset < seen.start && !is_in_hand => "deleted",
        _ if readings.len() > 1 && readings.iter().all(|(_, log)| offset < log.frontier) => {
            "settled"
        }
        _ if readings.len() > 1
            && readings.iter().any(|(_, log)| read_of(log).contains(&offset)) =>
        {
            "processed"
        }
        _ if readings.len() > 1 => "waiting",
        _ if offset < seen.began_at => "settled",
        _ if is_in_hand && is_repeat(seen, offset) && stage.shows(Piece::Bookmarks) => "repeated",
        _ if is_in_hand => "in-hand",
        _ if stage.shows(Piece::Bookmarks) && Some(offset) < seen.committed => "settled",
        _ if offset < seen.frontier => "processed",
        _ => "waiting",
    }
}

fn cells(
    stage: &Stage,
    readings: &[Reading],
    window: &Window,
    pitch: i32,
    height: i32,
) -> Vec<Node> {
    let place = |cell: i32| rect(cell * pitch, 0, pitch - 3, height);
    let record = |(cell, offset): (i32, u64)| {
        let label = if offset < readings[0].1.end { offset.to_string() } else { String::new() };
        text("record", &label)
            .class(look(stage, readings, offset))
            .keyed(Kind::Record, offset)
            .at(place(cell))
    };
    window
        .cells()
        .map(record)
        .chain(window.ellipsis().map(|cell| text("record gap", "…").at(place(cell))))
        .collect()
}

fn bar(stage: &Stage, readings: &[Reading], scale: &Scale, height: i32) -> Vec<Node> {
    let seen = readings[0].1;
    let mut runs = vec![("waiting", 0..seen.end)];
    if readings.len() == 1 {
        let settled = seen
            .committed
            .filter(|_| stage.shows(Piece::Bookmarks))
            .unwrap_or(0)
            .max(seen.began_at);
        runs.extend([("processed", 0..seen.frontier), ("settled", 0..settled)]);
        runs.extend(
            seen.readers
                .iter()
                .flat_map(|reader| reader.in_hand.clone())
                .map(|batch| ("in-hand", batch)),
        );
    } else {
        runs.extend(readings.iter().map(|(_, log)| ("processed", read_of(log))));
        runs.push(("settled", 0..readings.iter().map(|(_, log)| log.frontier).min().unwrap_or(0)));
    }
    runs.push(("deleted", 0..seen.start));
    for (_, log) in readings.iter().filter(|_| stage.shows(Piece::Bookmarks)) {
        runs.extend(log.repeated.iter().map(|run| ("repeated", run.clone())));
        runs.extend(skipped(log).into_iter().map(|run| ("skipped", run)));
    }
    let span = |(class, run): (&str, Range<u64>)| {
        let (from, to) = (scale.x(run.start), scale.x(run.end));
        // However few they are, repeats and skips must show.
        let least = if matches!(class, "repeated" | "skipped") { 6 } else { 0 };
        (to > 0 && !run.is_empty())
            .then(|| mark("span").class(class).at(rect(from, 0, (to - from).max(least), height)))
    };
    runs.into_iter().filter_map(span).collect()
}

fn bookmark(
    stage: &Stage,
    (group, seen): Reading,
    scale: &Scale,
    strip: Rect,
    row: i32,
    style: LogStyle,
) -> Vec<Node> {
    let (id, is_shared) = (group.seen.group, stage.groups.len() > 1);
    let tone = group_hue(id);
    let x = seen.committed.map(|offset| strip.x + scale.x(offset));
    let y = strip.bottom()
        + match style {
            LogStyle::Tall => 2 + row * BOOKMARK_ROW,
            LogStyle::Short => row * 6,
            LogStyle::Line => -2,
        };
    let key = |part: u64| id.index() as u64 * 4 + part;
    let mut parts = Vec::new();
    if is_shared && style != LogStyle::Line {
        parts.push(mark("read-so-far").class(tone).keyed(Kind::Bookmark, key(0)).at(rect(
            0,
            y,
            scale.x(seen.committed.unwrap_or(0)),
            3,
        )));
    }
    // Lag is a length: from the bookmark to the log's end.
    if let Some(x) = x.filter(|_| !is_shared && style == LogStyle::Tall) {
        let reach = rect(x, y, (scale.x(seen.end) - x).max(0), 3);
        parts.push(mark("lag-span").class(tone).keyed(Kind::Bookmark, key(0)).at(reach));
    }
    let size = if style == LogStyle::Tall { 13 } else { 8 };
    parts.extend(x.map(|x| {
        mark("bookmark").class(tone).keyed(Kind::Bookmark, key(1)).at(rect(
            x - size / 2,
            y,
            size,
            size - 2,
        ))
    }));
    if style == LogStyle::Tall {
        let labels = words::bookmark(is_shared.then(|| &*stage.plan.groups[id].name), seen);
        let (after, before) = x.map_or((strip.width, 0), |x| (strip.width - x - 9, x - 9));
        let label = |text_of_it: &str, is_before: bool| {
            let width = text_width(text_of_it, 12);
            let left = if is_before { before - width } else { strip.width - after };
            let node = text("bookmark-label", text_of_it).class(tone).class_if(is_before, "before");
            node.keyed(Kind::Bookmark, key(2 + u64::from(is_before))).at(rect(
                left,
                y + 2,
                width,
                15,
            ))
        };
        // What stands before the bookmark names it, and what stands after it is the lag.
        let lag = words::lag(seen).filter(|figure| text_width(figure, 12) <= after);
        match (fitting(&labels[1..2], 12, before), lag) {
            (Some(name), Some(lag)) => parts.extend([label(name, true), label(&lag, false)]),
            _ => parts.extend(
                fitting(&labels, 12, after.max(before))
                    .map(|fitted| label(fitted, text_width(fitted, 12) > after)),
            ),
        }
    }
    parts
}
