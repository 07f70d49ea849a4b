//! Findings that follow from the paste and the library's source, where no run could show them.

use super::fixes::{can_make, fix};
use super::objections::is_refused_key;
use super::patient::{Namesake, Patient};
use super::remedies::{self, round_up};
use crate::core::vocabulary::profile::Leading;
use crate::core::vocabulary::time::{Millis, spoken};
use crate::core::vocabulary::{Client, Key};
use crate::core::words::counted;
use crate::edit::{Dialect, GROUP_BLANK, Knob};
use crate::scan::block::Entry;
use crate::scan::hints::Habit;
use crate::scan::names::Extra;
use crate::stack::Library;
use crate::subject::{DEFAULT, JOIN_MARGIN, change};
use crate::{Finding, FindingId, Fix, Knowledge, Source, Understanding};

pub const REWIND: &str = "This takes effect only while the group has no committed offsets. If it has some, stop the group and run kafka-consumer-groups --reset-offsets --to-earliest.";

impl Understanding {
    /// Each of these values, with where it is from.
    pub(super) fn grounds(&self, keys: &[Key]) -> Vec<String> {
        let ground = |&key: &Key| {
            let setting = self
                .setting(key)
                .filter(|setting| setting.value.is_some() || setting.fallback.is_some())?;
            let source = match (setting.source, setting.line) {
                (Source::Corrected, _) => "your answer".into(),
                (Source::Pasted, Some(line)) => format!("line {line}"),
                (Source::Unknown, Some(line)) => format!("the fallback in line {line}"),
                _ if self.identity.client.is_none() && self.stack().is_plain() => {
                    format!("the default of {}", self.stack().title)
                }
                _ => format!("the default of {}", self.identity.title()),
            };
            let value = if key == Key::InstanceId {
                "the same for every process"
            } else {
                setting.fallback.as_ref().unwrap_or(&setting.shown)
            };
            Some(format!("{key} is {value} ({source})"))
        };
        keys.iter().filter_map(ground).collect()
    }

    /// A finding that rests on these settings. `None` if one of them is unknown.
    pub(super) fn resting_on(&self, mut finding: Finding, keys: &[Key]) -> Option<Finding> {
        for setting in keys.iter().filter_map(|&key| self.setting(key)) {
            if setting.source == Source::Unknown {
                setting.fallback.as_ref()?;
                finding.only_if(format!("the variable in line {} is not set", setting.line?));
            }
            finding.lines.extend(setting.line);
            let is_own_key = |entry: &Entry| entry.key == setting.key && entry.is_custom;
            if let (Source::Pasted, Some(line)) = (setting.source, setting.line)
                && self.stack().is_spring()
                && self.in_effect.iter().any(is_own_key)
            {
                finding.only_if(format!(
                    "the application passes the key in line {line} to this consumer"
                ));
            }
        }
        let is_default =
            |&key: &Key| self.setting(key).is_some_and(|setting| setting.source == Source::Default);
        if self.further_settings.is_some() && keys.iter().any(is_default) {
            finding.only_if("the settings that you did not paste leave these defaults unchanged");
        }
        let is_open = |entry: &&Entry| {
            entry.may_be_applications() && keys.contains(&entry.key) && is_default(&entry.key)
        };
        if let Some(entry) = self.misplaced.iter().find(is_open) {
            finding.only_if(format!(
                "the application does not read the key in line {} itself",
                entry.line
            ));
        }
        finding.lines.sort_unstable();
        finding.lines.dedup();
        finding.grounds.splice(0..0, self.grounds(keys));
        if self.identity.client.is_some() && !self.knows(crate::Topic::Client) {
            finding.only_if(format!(
                "the application passes these keys to {} unchanged",
                self.identity.simulated.title()
            ));
        }
        Some(finding)
    }

    pub(super) fn work_ground(&self) -> Option<String> {
        self.work.map(|work| format!("a record takes {} (your answer)", spoken(work)))
    }
}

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

pub fn patience(understood: &Understanding) -> Option<Fix> {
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

pub fn own_group(understood: &Understanding) -> Fix {
    let price = "A new group has no offsets, so auto.offset.reset decides where it starts.";
    let summary = "Give each application a group id of its own.";
    let is_placed = understood.layout.placed.iter().any(|placed| placed.knob == Some(Knob::Group));
    // A Streams application's id also names its state, so it is the other that must move.
    let is_movable =
        is_placed && !understood.stack().has_own_protocol && !understood.stack().shares_settings;
    let mut fix = fix(
        understood,
        summary,
        price,
        &[],
        Vec::from_iter(is_movable.then(|| (Knob::Group, Some(GROUP_BLANK.into())))),
    );
    fix.patch.steps.extend(is_movable.then(|| "Fill in the new group id.".into()));
    fix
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

/// Two sets of settings with one group id.
pub fn shared_group(patient: &Patient, doubts: &mut Vec<String>) -> Option<Finding> {
    let understood = &patient.understood;
    let clashes =
        |stack: &crate::Stack| stack.has_own_protocol != understood.stack().has_own_protocol;
    let assigns_own_topics_only =
        |client: Client| client.profile().leading == Leading::OwnTopicsOnly;
    // The listeners of one application come and go together, whatever their topics.
    let namesakes = || {
        let is_harmless =
            |other: &&Namesake| other.is_fellow_listener && other.reads_other_topics == Some(true);
        patient.namesakes.iter().filter(move |other| !is_harmless(other))
    };
    let is_telling = |other: &&Namesake| {
        other.reads_other_topics == Some(!other.is_fellow_listener) || clashes(other.stack)
    };
    let other = namesakes().find(is_telling).or(namesakes().next())?;
    let start = format!("The consumer of line {} has the same group id", other.line);
    let (summary, condition) = match () {
        _ if clashes(other.stack) => (
            format!(
                "{start}. Kafka Streams cannot share a group with a plain consumer, so whichever joins second is refused."
            ),
            None,
        ),
        _ if other.is_fellow_listener && other.reads_other_topics == Some(false) => (
            format!(
                "{start}, and the same topics. A record goes to only one of the two listeners."
            ),
            Some("each listener is meant to get every record"),
        ),
        _ if other.reads_other_topics != Some(true) => {
            doubts.push(format!("{start}. That is right for copies of one application. But if two different applications read one topic this way, each gets only some of its records."));
            return None;
        }
        _ if understood.identity.client.is_some_and(assigns_own_topics_only) => (
            format!(
                "{start}, and subscribes to different topics. In KafkaJS, the group's leader assigns only the topics that it subscribes to, so the other topics go unread."
            ),
            None,
        ),
        _ => (
            format!(
                "{start}, and subscribes to different topics. Whenever one of the two joins or leaves, the other rebalances too."
            ),
            Some("they are not meant to rebalance together"),
        ),
    };
    let mut finding = Finding::new(
        FindingId::SharedGroupId,
        summary,
        vec![patient.line.min(other.line), patient.line.max(other.line)],
    );
    condition.into_iter().for_each(|condition| finding.only_if(condition));
    Some(Finding { fix: Some(own_group(understood)), ..finding })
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
