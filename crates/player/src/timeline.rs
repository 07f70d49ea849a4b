//! A group's sequence diagram, spaced by event. Waits and heartbeats fold into one row.

use crate::core::language::{Plan, edit};
use crate::core::trace::{Callback, ConsumerEvent, Event, GroupEvent, Kind, Routine};
use crate::core::vocabulary::time::{self, Millis};
use crate::core::vocabulary::{ConsumerId, GroupId};
use crate::core::words::{self, counted};
use crate::core::world::wire::{Body, Request, Response};
use crate::session::Run;

/// A shorter gap is part of an exchange.
const WAIT: Millis = 200;
/// More of one message in one instant than this become one row.
const MOST_ALIKE: usize = 4;
pub const MOST_LANES: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// The number of its first event.
    pub number: usize,
    pub at: Millis,
    pub shape: Shape,
    pub label: String,
    pub consumer: Option<ConsumerId>,
    pub is_error: bool,
    /// Only the leader sends or gets it, so it never stands for the others' messages.
    is_leaders: bool,
    /// What to read under an exception.
    pub advice: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Request,
    Response,
    Wait,
    State,
    Remark,
}

/// The consumers that have been in the group, or none if there are too many to draw apart.
pub fn lanes(run: &Run, group: GroupId) -> Vec<ConsumerId> {
    Some(run.world().consumers_of(group).map(|consumer| consumer.id).collect::<Vec<_>>())
        .filter(|lanes| lanes.len() <= MOST_LANES)
        .unwrap_or_default()
}

/// The last `most` rows up to now, oldest first.
pub fn rows(run: &Run, group: GroupId, most: usize) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    let mut later: Option<(Millis, Option<Routine>)> = None;
    let mut instant: Vec<Row> = Vec::new();
    for (number, event) in
        run.replay.events().rev().filter(|(_, event)| event.group.is_none_or(|own| own == group))
    {
        let Some(row) = row(run.plan(), number, event) else { continue };
        let routine = event.group.map(|_| event.routine);
        if let Some((until, later_routine)) =
            later.replace((event.at, routine)).filter(|&(until, _)| until > event.at)
        {
            fold_alike(&mut instant, &mut rows);
            if rows.len() >= most {
                break;
            }
            rows.extend(wait(number, event.at, until, routine.zip(later_routine)));
        }
        instant.push(row);
    }
    fold_alike(&mut instant, &mut rows);
    rows.truncate(most);
    rows.reverse();
    rows
}

/// The wait since the group's last event, which is still growing.
pub fn present_wait(run: &Run, group: GroupId) -> Option<String> {
    let (_, last) = run
        .replay
        .events()
        .rev()
        .find(|(_, event)| event.group == Some(group) && event.is_visible())?;
    let now = run.world().now();
    let whole_seconds = last.at + (now - last.at) / 1000 * 1000;
    wait(0, last.at, whole_seconds, Some((last.routine, run.world().shared.tallies[group].routine)))
        .map(|row| row.label)
}

fn wait(
    number: usize,
    since: Millis,
    until: Millis,
    routine: Option<(Routine, Routine)>,
) -> Option<Row> {
    let mut label = time::spoken(until - since);
    for (count, noun) in routine.iter().flat_map(|(from, to)| {
        [(to.heartbeats - from.heartbeats, "heartbeat"), (to.commits - from.commits, "commit")]
    }) {
        if count > 0 {
            label += &format!(" · {}", counted(count.into(), noun));
        }
    }
    (until - since >= WAIT).then_some(Row {
        number,
        at: since,
        shape: Shape::Wait,
        label,
        consumer: None,
        is_error: false,
        is_leaders: false,
        advice: None,
    })
}

/// Moves one instant's rows over, with a crowd's messages of one kind as a single row.
fn fold_alike(instant: &mut Vec<Row>, rows: &mut Vec<Row>) {
    let kind = |row: &Row| {
        (
            row.shape,
            row.is_error,
            row.label
                .split(|c: char| !c.is_alphabetic() && c != '_')
                .find(|word| !word.is_empty() && *word != "no")
                .unwrap_or("")
                .trim_end_matches('s')
                .to_string(),
        )
    };
    let mut kinds: Vec<(_, Vec<Row>)> = Vec::new();
    let is_crowd = instant.len() > 3 * MOST_ALIKE
        || instant
            .iter()
            .filter(|row| matches!(row.shape, Shape::Request | Shape::Response))
            .count()
            > MOST_ALIKE;
    for row in instant.drain(..) {
        let own = if row.shape == Shape::Remark {
            (row.shape, row.is_error, row.label.split(' ').nth(1).unwrap_or("").into())
        } else {
            kind(&row)
        };
        let own = (own, row.is_leaders);
        match kinds
            .iter_mut()
            .find(|(kind, _)| is_crowd && *kind == own && row.shape != Shape::State)
        {
            Some((_, alike)) => alike.push(row),
            None => kinds.push((own, vec![row])),
        }
    }
    for (_, mut alike) in kinds {
        if alike.len() > MOST_ALIKE {
            let first = alike.swap_remove(alike.len() - 1);
            let answers_differ =
                first.shape == Shape::Response && alike.iter().any(|row| row.label != first.label);
            let rest = if answers_differ { "others get their own" } else { "more alike" };
            rows.push(Row { label: format!("{} · {} {rest}", first.label, alike.len()), ..first });
        } else {
            rows.append(&mut alike);
        }
    }
}

fn row(plan: &Plan, number: usize, event: &Event) -> Option<Row> {
    let plain = |shape, label, consumer| Row {
        number,
        at: event.at,
        shape,
        label,
        consumer,
        is_error: false,
        is_leaders: false,
        advice: None,
    };
    let name = |consumer: ConsumerId| &plan.consumers[consumer];
    Some(match event.kind {
        Kind::Sent(ref message) => {
            let shape = if matches!(message.body, Body::Request(..)) {
                Shape::Request
            } else {
                Shape::Response
            };
            let is_error = message.lost
                || message.body.error().is_some_and(|error| !error.is_part_of_joining());
            let is_leaders = match &message.body {
                Body::Request(_, Request::SyncGroup(_, assignment)) => assignment.is_some(),
                Body::Response(Response::JoinGroup(Ok(joined))) => joined.members.is_some(),
                _ => false,
            };
            Row {
                is_error,
                is_leaders,
                ..plain(shape, words::label(plan, message), Some(message.peer.process.consumer))
            }
        }
        Kind::Acted(ref action) => plain(Shape::Remark, edit::action_words(plan, action), None),
        Kind::Refused { ref action, why, .. } => {
            Row { is_error: true, ..plain(Shape::Remark, words::refusal(plan, action, why), None) }
        }
        Kind::Consumer(consumer, ConsumerEvent::Threw { exception, ref config, .. }) => {
            let advice = words::advice(plan, consumer, config, exception);
            Row {
                is_error: true,
                advice: Some(format!("Because {}. {}", advice.why, advice.remedy)),
                ..plain(
                    Shape::Remark,
                    format!("{}: {}", name(consumer), exception.name()),
                    Some(consumer),
                )
            }
        }
        Kind::Consumer(consumer, ref what) => {
            let what = match *what {
                ConsumerEvent::Started { .. } => "starts".into(),
                ConsumerEvent::Computed { .. } => "computes the assignment".into(),
                ConsumerEvent::PollDeadline { .. } => "misses its poll deadline".into(),
                ConsumerEvent::LostContact => "loses contact".into(),
                ConsumerEvent::Callback { callback: Callback::Lost, ref changed, .. } => {
                    format!("has lost {}", words::partitions(plan, changed))
                }
                ConsumerEvent::Callback {
                    callback: Callback::Revoked,
                    ref changed,
                    ref holds,
                    ..
                } if !holds.is_empty() => format!("gives up {}", words::partitions(plan, changed)),
                ConsumerEvent::Redelivery { records } => {
                    format!("repeats {}", counted(records, "record"))
                }
                ConsumerEvent::Skipped { records, on_first_start: false } => {
                    format!("skips {}", counted(records, "record"))
                }
                _ => return None,
            };
            plain(Shape::Remark, format!("{} {what}", name(consumer)), Some(consumer))
        }
        Kind::Group(ref what) => plain(
            Shape::State,
            match *what {
                GroupEvent::State { to, .. } => to.name().into(),
                GroupEvent::InitialDelay { length, .. } => {
                    format!("waits {} for more consumers", time::spoken(length))
                }
                GroupEvent::Removed { consumer, .. } => format!("removes {}", name(consumer)),
                GroupEvent::Replaced { old, new, .. } if old != new => {
                    format!("{} replaces {}", name(new), name(old))
                }
                GroupEvent::Coordinator(Some(broker)) => format!("moves to broker {broker}"),
                GroupEvent::Coordinator(None) => "no coordinator".into(),
                GroupEvent::Epoch { epoch, .. } => format!("group epoch {epoch}"),
                GroupEvent::Target { .. } => "computes the target assignment".into(),
                _ => return None,
            },
            None,
        ),
        Kind::Note(_) => return None,
    })
}

/// A message's name and fields, by the number of its event.
pub fn details(run: &Run, number: usize) -> Option<(String, Vec<(&'static str, String)>)> {
    match &run.replay.events().rev().find(|(own, _)| *own == number)?.1.kind {
        Kind::Sent(message) => Some(words::fields(run.plan(), message)),
        _ => None,
    }
}

/// The last log lines that hold every word of `filter`.
pub fn log(run: &Run, filter: &str, most: usize) -> Vec<(Millis, words::LogLine)> {
    let filter = filter.to_ascii_lowercase();
    let matches = |line: &words::LogLine| {
        let text = format!("{} {} {}", line.level, line.source, line.text).to_ascii_lowercase();
        filter.split_whitespace().all(|word| text.contains(word))
    };
    let lines = run.replay.events().rev().filter_map(|(_, event)| {
        Some((event.at, words::log_line(run.plan(), event).filter(matches)?))
    });
    let mut lines: Vec<_> = lines.take(most).collect();
    lines.reverse();
    lines
}
