//! The log: terse lines that carry the names an operator would search real logs for.

use super::captions::because;
use crate::language::{Plan, partitions_text};
use crate::trace::{Callback, Cause, ConsumerEvent, Event, GroupEvent, Kind};
use crate::vocabulary::time::{self, Millis};
use crate::vocabulary::{Client, ConsumerId, GroupState, Verb};
use alloc::{format, string::String, string::ToString};

/// As wide as the column of sources.
const SPACES: &str = "                ";

keywords! {
    Level {
        Info = "INFO",
        Warn = "WARN",
        Error = "ERROR",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub level: Level,
    /// A consumer, a group for its coordinator, or `scenario`.
    pub source: String,
    pub text: String,
}

impl LogLine {
    /// As the terminal and a saved log have it.
    pub fn print(&self, at: Millis, out: &mut String) {
        // A log can have millions of lines, and `format!` pads a character at a time.
        let padding =
            |text: &str, width: usize| &SPACES[..width.saturating_sub(text.chars().count())];
        let (stamp, level, source) = (time::stamp(at), self.level.name(), &*self.source);
        let parts = [
            padding(&stamp, 11),
            &stamp,
            " ",
            level,
            padding(level, 5),
            " ",
            source,
            padding(source, SPACES.len()),
            " ",
            &self.text,
            "\n",
        ];
        out.reserve(parts.iter().map(|part| part.len()).sum());
        out.extend(parts);
    }
}

pub fn log_line(plan: &Plan, event: &Event) -> Option<LogLine> {
    let group = || event.group.map_or("", |group| &plan.groups[group].name);
    let (source, (level, text)): (&str, _) = match &event.kind {
        Kind::Acted(act) => ("scenario", (Level::Info, super::act(plan, *act))),
        Kind::Refused { line, act, why } => (
            "scenario",
            (Level::Warn, format!("line {line}: {}", super::refusal(plan, *act, *why))),
        ),
        Kind::Note { note, .. } => ("course", (Level::Info, super::difference(plan, *note).text)),
        Kind::Unmet(unmet) => ("scenario", (Level::Warn, unmet.to_string())),
        Kind::Group(event) => (group(), of_group(plan, event)),
        Kind::Consumer(consumer, event) => {
            (&plan.consumers[*consumer], of_consumer(plan, *consumer, event)?)
        }
        Kind::Sent(message) => (
            &plan.consumers[message.consumer],
            match (message.is_request, message.error) {
                (true, _) => (Level::Info, format!("→ {}", super::label(plan, message))),
                (_, None) => {
                    (Level::Info, format!("← {}: {}", message.api, super::label(plan, message)))
                }
                (_, Some(error)) => (
                    if error.is_part_of_joining() { Level::Info } else { Level::Warn },
                    format!("← {}: {}", message.api, error.name()),
                ),
            },
        ),
    };
    Some(LogLine { level, source: source.into(), text })
}

/// Each library has names of its own for these, or no such callback.
fn method(client: Client, callback: Callback) -> &'static str {
    let Some([assigned, revoked, lost]) = client.profile().callback_names else {
        return callback.name();
    };
    match callback {
        Callback::Assigned => assigned,
        Callback::Revoked => revoked,
        Callback::Lost => lost,
    }
}

fn of_consumer(
    plan: &Plan,
    consumer: ConsumerId,
    event: &ConsumerEvent,
) -> Option<(Level, String)> {
    Some(match event {
        ConsumerEvent::Started { starts, setup, .. } => {
            (Level::Info, format!("{} #{starts} in {}", Verb::Start, plan.groups[setup.group].name))
        }
        ConsumerEvent::Computed { assignor, members } => (
            Level::Info,
            format!(
                "as leader, ran {} for {}",
                assignor.java_class(),
                super::counted(*members as u64, "member")
            ),
        ),
        ConsumerEvent::Callback { callback, changed, client, .. } => (
            if *callback == Callback::Lost { Level::Warn } else { Level::Info },
            format!("{}({})", method(*client, *callback), partitions_text(plan, changed)),
        ),
        ConsumerEvent::PollDeadline { limit, .. } => (
            Level::Warn,
            format!("poll timeout has expired: no poll() within max.poll.interval.ms={limit}"),
        ),
        ConsumerEvent::Hung { partitions, client } => (
            Level::Warn,
            format!(
                "{}({}) does not return",
                method(*client, Callback::Revoked),
                partitions_text(plan, partitions)
            ),
        ),
        ConsumerEvent::Picked { partitions } => {
            (Level::Info, format!("assign({})", partitions_text(plan, partitions)))
        }
        ConsumerEvent::LostContact => {
            (Level::Warn, "coordinator unavailable: no answer in time".into())
        }
        ConsumerEvent::RetriesRanOut { pause } => (
            Level::Error,
            format!("number of retries exceeded; restarting in {}", time::spoken(*pause)),
        ),
        ConsumerEvent::SessionLapsed => {
            (Level::Warn, "session timed out: no answer from the coordinator".into())
        }
        ConsumerEvent::Rebuilding { partitions, .. } => {
            (Level::Info, format!("rebuilds its state for {}", super::partitions(plan, partitions)))
        }
        ConsumerEvent::Rebuilt { partitions } => {
            (Level::Info, format!("state ready for {}", super::partitions(plan, partitions)))
        }
        ConsumerEvent::CommittedEarly { records } => (
            Level::Warn,
            format!(
                "resumes at the committed offset; {} committed but not processed",
                super::counted(*records, "record")
            ),
        ),
        ConsumerEvent::Redelivery { records } => (
            Level::Warn,
            format!(
                "resumes at the committed offset; {} redelivered",
                super::counted(*records, "record")
            ),
        ),
        ConsumerEvent::Skipped { records, .. } => (
            Level::Info,
            format!(
                "no committed offset; auto.offset.reset=latest skips {}",
                super::counted(*records, "record")
            ),
        ),
        ConsumerEvent::OutOfRange { partitions, to_latest, records } => (
            Level::Warn,
            format!(
                "fetch position is out of range for {}; auto.offset.reset={} skips {}",
                partitions_text(plan, partitions),
                if *to_latest { "latest" } else { "earliest" },
                super::counted(*records, "record")
            ),
        ),
        ConsumerEvent::Threw { failure, setup, .. } => (
            Level::Error,
            format!(
                "{}: {}",
                failure.exception,
                super::advice(plan, consumer, setup, *failure).why
            ),
        ),
        ConsumerEvent::Phase { .. } => return None,
    })
}

fn of_group(plan: &Plan, event: &GroupEvent) -> (Level, String) {
    let name = |consumer: ConsumerId| &plan.consumers[consumer];
    let text = match *event {
        GroupEvent::Removed { consumer, why } => {
            return (
                Level::Warn,
                format!("member removed: {}", because(plan, Cause::Removed(consumer, why))),
            );
        }
        GroupEvent::Coordinator { broker: None, .. } => {
            return (Level::Warn, "no coordinator".into());
        }
        // The cause is that of the rebalance's start, which later steps may have left behind.
        GroupEvent::State { from, to, cause, .. }
            if to == GroupState::PreparingRebalance
                || matches!(cause, Cause::Failover | Cause::Deleted) =>
        {
            format!("{from} → {to} ({})", because(plan, cause))
        }
        GroupEvent::State { from, to, .. } => format!("{from} → {to}"),
        GroupEvent::InitialDelay { length, .. } => {
            format!("waiting {} for more members", time::spoken(length))
        }
        GroupEvent::Generation { generation, leader, members } => {
            format!(
                "generation {generation}: {}, leader {}",
                super::counted(members as u64, "member"),
                leader.map_or("none".into(), |leader| name(leader).to_string())
            )
        }
        GroupEvent::Replaced { old, new, ref instance_id, .. } => {
            format!("static member {instance_id}: {} replaces {}", name(new), name(old))
        }
        GroupEvent::Coordinator { broker: Some(broker), .. } => {
            format!("loaded on broker {broker}")
        }
        GroupEvent::Epoch { epoch, cause } => {
            format!("bumped group epoch to {epoch} ({})", because(plan, cause))
        }
        GroupEvent::Target { epoch, assignor } => {
            format!("target assignment for epoch {epoch}, by {assignor}")
        }
        GroupEvent::Converted { to, .. } => format!("converted to a {to} group"),
        GroupEvent::Away { consumer, .. } => {
            format!("static member {} temporarily left", name(consumer))
        }
    };
    (Level::Info, text)
}
