//! The lines from partitions to their owners, and the records that travel along them.

use super::super::geometry::Route;
use super::super::layout::{Layout, LogStyle};
use super::super::motion::{Journey, Motion};
use super::super::node::{Kind, Node, path, text};
use super::super::scene::{Card, GroupScene, SLOW_WORK, Tie, TieKind};
use super::super::{Stage, hue};
use super::log::is_followable;
use crate::core::language::shown::Piece;
use crate::core::trace::PartitionSnapshot;
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::vocabulary::{ConsumerId, GroupState, Id};

/// How long a record, which really takes milliseconds, is drawn on its way.
const TRAVEL: Millis = 800;
/// Repeats go by in a moment, so the first few are drawn one after another, this far apart.
const REPEAT_GAP: Millis = 500;
/// A record needs this much height between a log and a card's tab.
const LEAST_DROP: i32 = 40;
/// How long a partition's last owner is remembered.
pub const HANDOVER_SHOWN: Millis = 6 * SECOND;

pub fn draw(
    stage: &Stage,
    layout: &Layout,
    index: usize,
    paths: &mut Vec<Node>,
    motion: &mut Motion,
) {
    let group = &stage.groups[index];
    if layout.logs.is_empty() || layout.groups[index].cards.is_empty() {
        return;
    }
    for (log, &partition) in stage.logs.iter().enumerate() {
        let Some(seen) = group.seen.partition(partition) else { continue };
        let is_cramped = layout.is_stacked
            && layout.groups[index].cards[0].y - layout.logs[log].bottom() < LEAST_DROP;
        let is_single = is_followable(seen) && layout.log_style != LogStyle::Line && !is_cramped;
        let route = |consumer: ConsumerId| {
            let others = group
                .ties
                .iter()
                .filter(|tie| tie.consumer == consumer && tie.partition != partition);
            let place = (
                others.clone().filter(|tie| tie.partition < partition).count(),
                others.count() + 1,
            );
            Some(layout.tie(log, index, group.card_index(consumer)?, place))
        };
        // The owner's line keeps its key whoever has it, so that it is seen to swing to the next.
        let key = |consumer: Option<ConsumerId>| {
            ((index << 8 | log) << 16 | consumer.map_or(0, |id| id.index() + 1)) as u64
        };
        let ties: Vec<&Tie> = group.ties.iter().filter(|tie| tie.partition == partition).collect();
        let rightful = ties.iter().find(|tie| tie.kind != TieKind::Stale).map(|tie| tie.consumer);
        let former = former_owner(stage, group, seen, rightful)
            .filter(|&former| ties.iter().all(|tie| tie.consumer != former));
        if let Some(line) = former.and_then(route) {
            paths
                .push(path("tie former", &line.path()).keyed(Kind::Tie, key(rightful.and(former))));
        }
        for tie in ties {
            let (Some(line), Some(card)) = (route(tie.consumer), group.card_index(tie.consumer))
            else {
                continue;
            };
            let (card, key) = (
                &group.cards[card],
                key(Some(tie.consumer).filter(|&reader| Some(reader) != rightful)),
            );
            let class = match tie.kind {
                TieKind::Reading => "tie reading",
                TieKind::Held => "tie held",
                TieKind::Stale => "tie stale",
            };
            paths.push(path(class, &line.path()).class(hue(tie.consumer)).keyed(Kind::Tie, key));
            if card.seen.process.is_some_and(|process| process.is_reading)
                && seen.milli_rate + seen.waiting() > 0
            {
                // Dashes stand for records too quick to draw.
                let flow = path("flow", &line.path()).filled(Some((stage.now % SECOND / 10) as u8));
                paths.push(
                    flow.class(hue(tie.consumer))
                        .class_if(is_single, "singly")
                        .keyed(Kind::Flow, key),
                );
            }
            if is_single {
                motion.journeys.extend(records(stage, layout, seen, card, &line, key));
            }
        }
    }
}

/// Who had the partition until just now.
fn former_owner(
    stage: &Stage,
    group: &GroupScene,
    seen: &PartitionSnapshot,
    owner: Option<ConsumerId>,
) -> Option<ConsumerId> {
    let last = seen.handover?;
    match owner {
        Some(_) => last.from.filter(|_| stage.now < last.at + HANDOVER_SHOWN),
        None => Some(last.to)
            .filter(|_| !matches!(group.seen.state, GroupState::Empty | GroupState::Dead)),
    }
}

fn records(
    stage: &Stage,
    layout: &Layout,
    seen: &PartitionSnapshot,
    card: &Card,
    route: &Route,
    key: u64,
) -> Vec<Journey> {
    let consumer = card.seen.consumer;
    let Some(reader) = seen.readers.iter().find(|reader| reader.consumer == consumer) else {
        return Vec::new();
    };
    let (Some(position), work) = (reader.position(), card.seen.setup.work) else {
        return Vec::new();
    };
    let taken_at = seen.handover.filter(|last| last.to == consumer).map(|last| last.at);
    let mut trips: Vec<(u64, Millis, Millis)> = Vec::new();
    if work >= SLOW_WORK {
        trips.extend(reader.processing_since.map(|since| (position, since, work.min(TRAVEL))));
    } else {
        let repeats = seen.repeated.last().filter(|run| Some(run.start) == seen.committed);
        if let Some((run, at)) = repeats.zip(taken_at) {
            trips.extend(
                run.clone()
                    .take(4)
                    .zip(0..)
                    .map(|(offset, turn)| (offset, at + turn * REPEAT_GAP, TRAVEL)),
            );
        }
        let newest = seen.last_record_at.filter(|&at| position == seen.end && Some(at) >= taken_at);
        trips.extend(newest.map(|at| (seen.end - 1, at, TRAVEL)));
    }
    let journey = |(offset, departs_at, length): (u64, Millis, Millis)| {
        let is_repeat = (offset < position
            && seen.repeated.iter().any(|run| run.contains(&offset)))
            || (position..seen.frontier).contains(&offset);
        let label = offset.to_string();
        let width = (8 * label.len() as i32 + 8).max(24);
        // It keeps clear of the log and of the card.
        let clear = (width * 500 / (route.end().0 - route.start().0).max(1)).clamp(100, 450);
        let class = if is_repeat && stage.shows(Piece::Bookmarks) {
            "record repeated"
        } else {
            "record processed"
        };
        Journey {
            node: text(class, &label)
                .class("token")
                .class(hue(consumer))
                .keyed(Kind::Record, key << 20 | offset),
            size: (width, 24),
            route: route.clone(),
            span: if layout.is_stacked {
                let drop = route.end().1 - route.start().1;
                (13_000 / drop, 1000 - 23_000 / drop)
            } else {
                (clear, 1000 - clear)
            },
            departs_at,
            arrives_at: departs_at + length,
            lane: None,
        }
    };
    trips.into_iter().map(journey).collect()
}
