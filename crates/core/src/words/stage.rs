//! The labels of the stage.

use super::{counted, partitions};
use crate::language::Plan;
use crate::trace::{ConsumerSnapshot, GroupSnapshot, Member, Totals};
use crate::vocabulary::time::{Millis, SECOND, clock};
use crate::vocabulary::{Ending, Phase};
use alloc::{format, string::String, vec::Vec};

/// A shorter batch is part of ordinary reading.
pub const LONG_BATCH: Millis = 2 * SECOND;

/// What a consumer is doing: in full, and for a card of one line.
pub fn status(plan: &Plan, consumer: &ConsumerSnapshot, member: Option<&Member>) -> [String; 2] {
    let is_evicted = !consumer.is_member && !consumer.holds.is_empty();
    let batch = consumer
        .process
        .and_then(|process| process.batch)
        .filter(|batch| batch.size * consumer.setup.work >= LONG_BATCH);
    let same = |text: &str| [text.into(), text.into()];
    let with = |head: &str, detail: &str| [format!("{head}: {detail}"), head.into()];
    match (consumer.phase, batch) {
        (Phase::Stopped | Phase::Failed, _) => {
            let how = match consumer.ending {
                Some(Ending::Crashed) => "Crashed",
                Some(Ending::Failed) => "Exited",
                Some(Ending::Closed) | None => "Stopped",
            };
            match (consumer.restarts_at, member) {
                (Some(_), _) => same(&format!("{how}, will restart")),
                (None, Some(_)) => same(&format!("{how}, still a member")),
                (None, None) => same(how),
            }
        }
        (Phase::Frozen, _) if is_evicted => same("Frozen, and removed"),
        (Phase::Frozen, _) => with("Frozen", "no heartbeats"),
        (Phase::Cut, _) if is_evicted => same("Cut off, and removed"),
        (Phase::Cut, _) => same("Cut off from the brokers"),
        (Phase::Stalled, _) if is_evicted => same("Not polling, and removed"),
        (Phase::Stalled, _) => with("Stalled", "alive, not polling"),
        (Phase::Reading, _) if is_evicted => same("Removed, but still reading"),
        (Phase::Reading, Some(batch)) => {
            with("Busy", &format!("{} of {}", batch.done + 1, batch.size))
        }
        (Phase::Reading, None) => {
            [partitions(plan, &consumer.holds), super::partitions_briefly(plan, &consumer.holds)]
                .map(|held| format!("Reading {held}"))
        }
        (Phase::Idle, _)
            if member
                .and_then(|own| own.target.as_ref())
                .is_some_and(|target| !target.is_empty()) =>
        {
            same("Waiting for a handover")
        }
        (Phase::Idle, _) => with("Idle", "no partition"),
        (Phase::Joining, _) => same("Joining"),
    }
}

/// Its instance id and epoch, if it has them.
pub fn identity(consumer: &ConsumerSnapshot) -> String {
    let id = consumer.setup.instance_id.iter().map(|id| format!("static {id}"));
    id.chain(consumer.epoch.map(|epoch| format!("epoch {epoch}"))).collect::<Vec<_>>().join(" · ")
}

/// The time left on a ring.
pub fn countdown(left: Millis) -> String {
    let seconds = left.div_ceil(SECOND);
    if seconds < 100 { format!("{seconds} s") } else { clock(seconds * SECOND) }
}

/// Records processed twice or passed over, if any were.
pub fn losses(totals: &Totals) -> String {
    let losses = [
        (totals.duplicates, "processed twice"),
        (totals.skipped.saturating_sub(totals.skipped_at_first), "skipped"),
    ];
    losses
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect::<Vec<_>>()
        .join(" · ")
}

pub fn counter(group: &GroupSnapshot) -> String {
    format!(
        "{} {}",
        if group.target_epoch.is_some() { "epoch" } else { "generation" },
        group.generation
    )
}

/// What the coordinator is waiting for.
pub fn waits(group: &GroupSnapshot, now: Millis) -> String {
    let awaited = group.members.iter().filter(|member| member.awaited_until.is_some()).count();
    match group.initial_delay_ends {
        Some(end) => format!("waits {} s more", end.saturating_sub(now).div_ceil(SECOND)),
        None if awaited > 0 => format!("waits for {}", counted(awaited as u64, "member")),
        None => String::new(),
    }
}
