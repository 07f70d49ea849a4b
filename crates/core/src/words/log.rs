//! The log: terse lines that carry the names an operator would search real logs for.

use super::captions::because;
use super::messages::api;
use crate::language::edit::action_words;
use crate::language::{Plan, partitions_text};
use crate::trace::{Callback, Cause, ConsumerEvent, Event, GroupEvent, Kind};
use crate::vocabulary::Verb;
use crate::vocabulary::time::{self, Millis};
use crate::world::wire::Body;
use alloc::{format, string::String, string::ToString};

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
    pub fn printed(&self, at: Millis) -> String {
        format!(
            "{:>11} {:<5} {:<16} {}\n",
            time::stamp(at),
            self.level.name(),
            self.source,
            self.text
        )
    }
}

pub fn log_line(plan: &Plan, event: &Event) -> Option<LogLine> {
    let group = || event.group.map_or("", |group| &plan.groups[group].name);
    let (source, (level, text)): (&str, _) = match &event.kind {
        Kind::Acted(action) => ("scenario", (Level::Info, action_words(plan, action))),
        Kind::Refused { line, action, why } => (
            "scenario",
            (Level::Warn, format!("line {line}: {}", super::refusal(plan, action, *why))),
        ),
        Kind::Note(note) => ("course", (Level::Info, super::difference(plan, *note).text)),
        Kind::Group(event) => (group(), of_group(plan, event)),
        Kind::Consumer(consumer, event) => {
            (&plan.consumers[*consumer], of_consumer(plan, *consumer, event)?)
        }
        Kind::Sent(message) => (
            &plan.consumers[message.peer.process.consumer],
            match (&message.body, message.body.error()) {
                (Body::Request(..), _) => {
                    (Level::Info, format!("→ {}", super::label(plan, message)))
                }
                (_, None) => (
                    Level::Info,
                    format!("← {}: {}", api(&message.body), super::label(plan, message)),
                ),
                (_, Some(error)) => (
                    if error.is_part_of_joining() { Level::Info } else { Level::Warn },
                    format!("← {}: {}", api(&message.body), error.name()),
                ),
            },
        ),
    };
    Some(LogLine { level, source: source.into(), text })
}

fn of_consumer(plan: &Plan, consumer: usize, event: &ConsumerEvent) -> Option<(Level, String)> {
    Some(match event {
        ConsumerEvent::Started { starts, config, .. } => (
            Level::Info,
            format!("{} #{starts} in {}", Verb::Start, plan.groups[config.group].name),
        ),
        ConsumerEvent::Computed { assignor, members } => (
            Level::Info,
            format!(
                "as leader, ran {} for {}",
                assignor.java_class(),
                super::counted(*members as u64, "member")
            ),
        ),
        ConsumerEvent::Callback { callback, changed, .. } => {
            let (level, method) = match callback {
                Callback::Assigned => (Level::Info, "onPartitionsAssigned"),
                Callback::Revoked => (Level::Info, "onPartitionsRevoked"),
                Callback::Lost => (Level::Warn, "onPartitionsLost"),
            };
            (level, format!("{method}({})", partitions_text(plan, changed)))
        }
        ConsumerEvent::PollDeadline { limit, .. } => (
            Level::Warn,
            format!("poll timeout has expired: no poll() within max.poll.interval.ms={limit}"),
        ),
        ConsumerEvent::LostContact => {
            (Level::Warn, "coordinator unavailable: no answer in time".into())
        }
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
        ConsumerEvent::Threw { exception, config, .. } => (
            Level::Error,
            format!(
                "{}: {}",
                exception.name(),
                super::advice(plan, consumer, config, *exception).why
            ),
        ),
        ConsumerEvent::Phase(_) => return None,
    })
}

fn of_group(plan: &Plan, event: &GroupEvent) -> (Level, String) {
    let name = |consumer: usize| &plan.consumers[consumer];
    let text = match *event {
        GroupEvent::Removed { consumer, why } => {
            return (
                Level::Warn,
                format!("member removed: {}", because(plan, Cause::Removed(consumer, why))),
            );
        }
        GroupEvent::Coordinator(None) => return (Level::Warn, "no coordinator".into()),
        GroupEvent::State { from, to, cause, .. } => {
            format!("{from} → {to} ({})", because(plan, cause))
        }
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
        GroupEvent::Coordinator(Some(broker)) => format!("loaded on broker {broker}"),
        GroupEvent::Epoch { epoch, cause } => {
            format!("bumped group epoch to {epoch} ({})", because(plan, cause))
        }
        GroupEvent::Target { epoch, assignor } => {
            format!("target assignment for epoch {epoch}, by {assignor}")
        }
        GroupEvent::Away(consumer) => format!("static member {} temporarily left", name(consumer)),
    };
    (Level::Info, text)
}
