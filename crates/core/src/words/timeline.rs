//! The rows of the timeline.

use super::{act, advice, counted, label, partitions, refusal};
use crate::language::Plan;
use crate::trace::{Callback, ConsumerEvent, Event, GroupEvent, Kind};
use crate::vocabulary::ConsumerId;
use crate::vocabulary::time::{Millis, spoken};
use alloc::{format, string::String};

/// `None` for an event that gets no row.
pub fn row(plan: &Plan, event: &Event) -> Option<String> {
    match &event.kind {
        Kind::Sent(message) => Some(label(plan, message)),
        Kind::Acted(done) => Some(act(plan, *done)),
        Kind::Refused { act, why, .. } => Some(refusal(plan, *act, *why)),
        Kind::Consumer(consumer, event) => of_consumer(plan, &plan.consumers[*consumer], event),
        Kind::Group(event) => of_group(plan, event),
        Kind::Note { .. } | Kind::Unmet(_) => None,
    }
}

fn of_consumer(plan: &Plan, name: &str, event: &ConsumerEvent) -> Option<String> {
    Some(match event {
        ConsumerEvent::Threw { failure, .. } => format!("{name}: {}", failure.exception),
        ConsumerEvent::Started { .. } => format!("{name} starts"),
        ConsumerEvent::Computed { .. } => format!("{name} computes the assignment"),
        ConsumerEvent::PollDeadline { .. } => format!("{name} misses its poll deadline"),
        ConsumerEvent::Hung { .. } => format!("{name} hangs in its revoke callback"),
        ConsumerEvent::Picked { partitions: picked } => {
            format!("{name} picks {}", partitions(plan, picked))
        }
        ConsumerEvent::LostContact => format!("{name} loses contact"),
        ConsumerEvent::RetriesRanOut { .. } => format!("{name} runs out of retries"),
        ConsumerEvent::SessionLapsed => format!("{name} counts itself out"),
        ConsumerEvent::Callback { callback: Callback::Lost, changed, .. } => {
            format!("{name} has lost {}", partitions(plan, changed))
        }
        ConsumerEvent::Callback { callback: Callback::Revoked, changed, holds, .. }
            if !holds.is_empty() =>
        {
            format!("{name} gives up {}", partitions(plan, changed))
        }
        ConsumerEvent::Rebuilding { .. } => format!("{name} rebuilds its state"),
        ConsumerEvent::Rebuilt { .. } => format!("{name} has its state"),
        ConsumerEvent::Redelivery { records } => {
            format!("{name} repeats {}", counted(*records, "record"))
        }
        ConsumerEvent::OutOfRange { records, .. } => {
            format!("{name} is out of range, and skips {}", counted(*records, "record"))
        }
        ConsumerEvent::CommittedEarly { records }
        | ConsumerEvent::Skipped { records, on_first_start: false } => {
            format!("{name} skips {}", counted(*records, "record"))
        }
        ConsumerEvent::Callback { .. }
        | ConsumerEvent::Skipped { .. }
        | ConsumerEvent::Phase { .. } => return None,
    })
}

fn of_group(plan: &Plan, event: &GroupEvent) -> Option<String> {
    let name = |consumer: ConsumerId| &plan.consumers[consumer];
    Some(match *event {
        GroupEvent::State { to, .. } => super::stage::state(plan.rules, to).into(),
        GroupEvent::InitialDelay { length, .. } => {
            format!("waits {} for more consumers", spoken(length))
        }
        GroupEvent::Removed { consumer, .. } => format!("removes {}", name(consumer)),
        GroupEvent::Replaced { old, new, .. } if old != new => {
            format!("{} replaces {}", name(new), name(old))
        }
        GroupEvent::Coordinator { broker: Some(broker) } => format!("moves to broker {broker}"),
        GroupEvent::Coordinator { broker: None } => "no coordinator".into(),
        GroupEvent::Converted { to, .. } => format!("converts to {}", super::stage::protocol(to)),
        GroupEvent::Epoch { epoch, .. } => format!("group epoch {epoch}"),
        GroupEvent::Target { .. } => "computes the target assignment".into(),
        GroupEvent::Replaced { .. } | GroupEvent::Generation { .. } | GroupEvent::Away { .. } => {
            return None;
        }
    })
}

/// What to read under an exception.
pub fn footnote(plan: &Plan, event: &Event) -> Option<String> {
    let Kind::Consumer(consumer, ConsumerEvent::Threw { failure, setup, .. }) = &event.kind else {
        return None;
    };
    let advice = advice(plan, *consumer, setup, *failure);
    Some(format!("Because {}. {}", advice.why, advice.remedy))
}

/// One row that stands for `others` more, which are answers of their own or the same.
pub fn folded(row: &str, others: usize, answers_differ: bool) -> String {
    format!(
        "{row} · {others} {}",
        if answers_differ { "others get their own" } else { "more alike" }
    )
}

/// A wait, and the routine messages in it.
pub fn wait(length: Millis, heartbeats: u32, commits: u32) -> String {
    let counts = [(heartbeats, "heartbeat"), (commits, "commit")]
        .into_iter()
        .filter(|&(count, _)| count > 0);
    counts.fold(spoken(length), |text, (count, noun)| {
        format!("{text} · {}", counted(count.into(), noun))
    })
}
