//! Findings that follow from the paste and the library's source, where no run could show them.

use super::fixes::{can_make, fix};
use super::objections::is_refused_key;
use super::remedies::{self, round_up};
use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::{Millis, spoken};
use crate::core::words::counted;
use crate::edit::{Dialect, Knob};
use crate::scan::block::Entry;
use crate::scan::hints::Habit;
use crate::scan::names::Extra;
use crate::stack::Library;
use crate::subject::{DEFAULT, JOIN_MARGIN, change};
use crate::{Finding, FindingId, Fix, Knowledge, Understanding};

pub const REWIND: &str = "This takes effect only while the group has no committed offsets. If it has some, stop the group and run kafka-consumer-groups --reset-offsets --to-earliest.";

pub fn no_effect(entry: &Entry, summary: String) -> Finding {
    let grounds = vec![format!("{} is set (line {})", entry.name, entry.line)];
    Finding { grounds, ..Finding::new(FindingId::SettingHasNoEffect, summary, vec![entry.line]) }
}

pub fn removal(understood: &Understanding, entry: &Entry, summary: &str) -> Fix {
    let mut only_it = understood.clone();
    only_it
        .layout
        .placed
        .retain(|placed| placed.spot.start.line == entry.line && placed.rank.is_none());
    let mut fix = fix(
        &only_it,
        summary,
        "None, because the setting has no effect.",
        &[],
        vec![(Knob::Consumer(entry.key), None)],
    );
    fix.changes.clear();
    fix
}

/// Keys that are written in the client's own way, and that it does not have.
pub fn lacking_keys(understood: &Understanding) -> Vec<Finding> {
    let Some(client) = understood.identity.client.filter(|_| understood.is_simulated()) else {
        return Vec::new();
    };
    let is_meant = |entry: &&Entry| {
        let suits = entry
            .spot
            .as_ref()
            .is_some_and(|spot| spot.dialect.suits(client) && spot.dialect != Dialect::Environment);
        suits && !entry.is_custom && !is_refused_key(understood, entry)
    };
    let finding = |entry: &Entry| {
        let why = match Library::of(client).ignored_key {
            Some((key, since)) if key == entry.key => format!(
                "{}'s consumer has no such limit. Version {since} and later ignore the key, and earlier ones refuse it",
                client.title()
            ),
            _ if client.profile().has(entry.key) => {
                format!("this version of {} does not have it yet", client.title())
            }
            _ => format!("{} has no such setting", client.title()),
        };
        let mut finding = no_effect(
            entry,
            format!("{} in line {} has no effect: {why}.", entry.name, entry.line),
        );
        finding.fix = Some(removal(understood, entry, &format!("Remove {}.", entry.name)));
        if !understood.identity.is_named {
            finding.only_if(format!("the client is {}", client.title()));
        }
        finding
    };
    understood.lacking.iter().filter(is_meant).map(finding).collect()
}

pub fn too_busy_to_rejoin(records: u64, length: Millis, timeout: Millis) -> String {
    let [length, timeout] = [length, timeout].map(spoken);
    format!(
        "A busy consumer finishes {} before it rejoins, which takes up to {length}. A rebalance waits only {timeout}, and then removes the consumer from the group.",
        counted(records, "record")
    )
}

/// For a handler that no run has: one that calls `heartbeat()`, or that lets go of its claim early.
pub fn slow_to_rejoin(understood: &Understanding) -> Option<Finding> {
    let (records, work) = understood.unsimulated_hold.zip(understood.work)?;
    let (hold, timeout) = (records * work, understood.number(Key::RebalanceTimeout)?);
    let summary = too_busy_to_rejoin(records, hold, timeout);
    let mut finding = Finding::new(FindingId::RebalanceTimeoutEvicts, summary, Vec::new());
    let remedy = remedies::longer_rebalance(hold + hold / 2);
    finding.fix = Some(remedy.to_fix(understood));
    finding.grounds.extend(understood.work_ground());
    understood.resting_on(finding, &[Key::RebalanceTimeout]).filter(|_| hold > timeout)
}

/// It needs no run: whoever sends them, heartbeats must come within the session.
pub fn slow_heartbeat(understood: &Understanding) -> Option<Finding> {
    let keys = [Key::HeartbeatInterval, Key::SessionTimeout];
    let (beat, session) = understood.number(keys[0]).zip(understood.number(keys[1]))?;
    let summary = format!(
        "With a heartbeat every {} and a session timeout of {}, the session ends before the next heartbeat.",
        spoken(beat),
        spoken(session)
    );
    let is_refused = understood.stack().refuses_slow_heartbeat && beat > session;
    let (id, summary) = match is_refused {
        true => (FindingId::SettingsRefused, "The consumer cannot join its group: franz-go refuses a heartbeat interval above its session timeout.".into()),
        false => (FindingId::SessionExpired, summary),
    };
    let fix = Some(remedies::quicker_heartbeat(session).to_fix(understood));
    understood
        .resting_on(Finding { fix, ..Finding::new(id, summary, Vec::new()) }, &keys)
        .filter(|_| beat >= session && session > 0)
}

/// The arithmetic of a batch, for a stack whose polling is not simulated.
pub fn long_batch(understood: &Understanding) -> Option<String> {
    let work = understood.work.filter(|_| understood.stack().works_in_batches)?;
    let (records, deadline) =
        understood.number(Key::MaxPollRecords).zip(understood.number(Key::MaxPollInterval))?;
    let [each, batch, limit] = [work, records * work, deadline].map(spoken);
    Some(match records * work > deadline {
        true => format!(
            "{records} records at {each} each take {batch}, but the poll deadline is {limit}. If the consumer processes them all before it polls again, it drops out of the group."
        ),
        false => format!(
            "{records} records at {each} each take {batch}, which is within the poll deadline of {limit}."
        ),
    })
}

pub fn longer_answer_timeout(understood: &Understanding) -> Option<Fix> {
    let enough =
        round_up(understood.number(Key::RebalanceTimeout)? + JOIN_MARGIN).min(i32::MAX as u64);
    let knob = Knob::Extra(Extra::AnswerTimeout);
    let summary = format!(
        "Set {} to {}, above the rebalance timeout.",
        understood.layout.name(knob),
        spoken(enough)
    );
    let price = format!("A broker that does not answer is noticed only after {}.", spoken(enough));
    Some(fix(understood, &summary, &price, &[], vec![(knob, Some(enough.to_string()))]))
}

pub fn from_the_start(understood: &Understanding) -> Option<Fix> {
    let remedy = remedies::from_earliest();
    let is_known = understood.identity.client.is_some() && can_make(understood, &remedy.changes[0]);
    let mut fix = remedy.to_fix(understood);
    fix.patch.steps.push(REWIND.into());
    Some(fix).filter(|_| is_known)
}

pub fn other_protocols_keys(understood: &Understanding, keys: &[Key]) -> Option<Fix> {
    let changes: Vec<_> = keys.iter().map(|&key| change(key, DEFAULT)).collect();
    let remedy = remedies::Remedy::new(
        changes,
        "The brokers' values apply instead. To keep yours, change group.protocol.",
    );
    let mut fix = remedy.to_fix(understood);
    fix.patch.steps.clear();
    Some(fix).filter(|_| !keys.is_empty())
}

/// Spring Boot's keys reach only the consumers that it makes itself.
pub fn unused_properties(understood: &Understanding) -> Option<String> {
    let factory = understood
        .habit(Habit::HasOwnFactory)
        .filter(|_| understood.habit(Habit::UsesBootsProperties).is_none())?;
    let is_boots = |entry: &&Entry| entry.spot.as_ref().is_some_and(|spot| spot.levels.is_some());
    let entry = understood
        .in_effect
        .iter()
        .find(is_boots)
        .filter(|_| understood.identity.knowledge != Knowledge::Unknown)?;
    Some(format!(
        "Line {factory} creates a custom consumer factory. Spring Boot properties, such as the one in line {}, reach it only if the code copies them.",
        entry.line
    ))
}
