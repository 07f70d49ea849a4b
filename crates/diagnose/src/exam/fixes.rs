//! From a change of settings to a fix: the edit of the paste, with whatever else the library then demands.

use super::remedies::{Remedy, round_up};
use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::{MINUTE, Millis, spoken};
use crate::edit::{Dialect, Knob, Wish};
use crate::scan::names::Extra;
use crate::stack::default_join_timeout;
use crate::subject::{Change, DEFAULT, JOIN_MARGIN};
use crate::understanding::KEYS;
use crate::{Fix, Stack, Understanding, Version};

pub const STATIC_MEMBERS: u64 = 203;
pub const USUAL_IDLE_TIMEOUT: Millis = 9 * MINUTE;

/// `more` is what is no setting of a scenario's.
pub fn fix(
    understood: &Understanding,
    summary: &str,
    price: &str,
    changes: &[Change],
    more: Vec<Wish>,
) -> Fix {
    let wish = |(key, value): &Change| {
        let is_removed = value == DEFAULT && *key != Key::OffsetReset;
        (Knob::Consumer(*key), (!is_removed).then(|| value.clone()))
    };
    let mut wishes: Vec<Wish> =
        changes.iter().filter(|(key, _)| KEYS.contains(key)).map(wish).collect();
    wishes.retain(|(knob, _)| more.iter().all(|(other, _)| other != knob));
    wishes.extend(more);
    let keys = changes.iter().map(|(key, _)| *key).filter(|key| KEYS.contains(key));
    let mut fix = Fix {
        summary: understood.layout.reworded(summary, keys),
        price: price.into(),
        changes: changes.into(),
        patch: Default::default(),
        run: None,
        wishes,
    };
    let mut steps = needs(understood, changes);
    wait_for_joins(understood, &mut fix, &mut steps);
    speak_of_static_members(understood, &mut fix, &mut steps);
    fix.patch = understood.layout.patch(&fix.wishes);
    fix.patch.steps.extend(steps);
    fix
}

impl Remedy {
    pub fn to_fix(&self, understood: &Understanding) -> Fix {
        fix(understood, &self.summary, &self.price, &self.changes, Vec::new())
    }
}

/// Whether this stack, in this version and this syntax, can be told so.
pub fn can_make(understood: &Understanding, (key, value): &Change) -> bool {
    let identity = &understood.identity;
    let takes_one = understood
        .layout
        .placed
        .iter()
        .any(|placed| matches!(placed.spot.dialect, Dialect::Logstash | Dialect::DotNet));
    match key {
        _ if !KEYS.contains(key) => understood.subject.client.profile().has(*key),
        _ if value == DEFAULT => true,
        Key::InstanceId if identity.stack.shares_settings => false,
        Key::Strategy if takes_one && value.contains(',') => false,
        Key::Strategy
            if value.contains("cooperative")
                && identity.eras().any(|era| era.lacks_cooperative) =>
        {
            false
        }
        _ => identity.has(*key) && !identity.stack.fixes.contains(key),
    }
}

/// What a change needs that the paste does not show to be there.
fn needs(understood: &Understanding, changes: &[Change]) -> Vec<String> {
    let identity = &understood.identity;
    let mut steps = Vec::new();
    for era in Stack::plain(identity.simulated).eras.iter().filter(|_| identity.lacks_version()) {
        let is_lacked = |(key, value): &Change| {
            (era.lacks.contains(key) && value != DEFAULT && understood.subject.get(*key).is_none())
                || (era.lacks_cooperative && *key == Key::Strategy && value.contains("cooperative"))
        };
        if changes.iter().any(is_lacked) {
            steps.push(format!("It needs {} {} or later.", identity.package(), era.before));
        }
    }
    let changes_assignor =
        changes.iter().any(|(key, value)| *key == Key::Strategy && value != DEFAULT);
    if let Some(since) = identity.library().assignor_syntax_since
        && changes_assignor
        && identity.version.is_none_or(|version| version < since)
        && steps.is_empty()
    {
        steps.push(format!("It needs {} {since} or later.", identity.package()));
    }
    let is_new = |(key, _): &Change| understood.in_effect.iter().all(|entry| entry.key != *key);
    let own_key =
        understood.in_effect.iter().find(|entry| entry.is_custom && entry.key != Key::ClientId);
    if own_key.is_some() && identity.stack.is_plain() && changes.iter().any(is_new) {
        steps.push(
            "The application must pass the new key to its client, as it does with the other keys."
                .into(),
        );
    }
    let is_old = identity.version.is_none_or(|version| version < Version(3, 0, 0));
    if identity.stack.otherwise.is_some() && is_old && !changes.is_empty() {
        steps.push("Before Kafka 3.0, a Connect worker accepts these keys only with connector.client.config.override.policy=All.".into());
    }
    if !understood.has_settings && !changes.is_empty() {
        steps.push(
            "No settings were pasted, so this fix assumes that the consumer uses the defaults."
                .into(),
        );
    }
    steps
}

/// Some clients stop waiting for the answer to a join after a time of their own, which must outlast a rebalance.
fn wait_for_joins(understood: &Understanding, fix: &mut Fix, steps: &mut Vec<String>) {
    let (client, library) = (understood.identity.simulated, understood.identity.library());
    let before = understood.subject.config().rebalance_timeout;
    let after = understood.subject.with(&fix.changes).config().rebalance_timeout;
    let knob = Knob::Extra(Extra::AnswerTimeout);
    let name = understood.layout.name(knob);
    let is_variable =
        understood.extra(Extra::AnswerTimeout).is_some_and(|(value, _)| value.is_none());
    match understood.answer_timeout() {
        // What version 2 needs, later ones refuse.
        Some(timeout)
            if after > before
                && timeout <= after
                && library.join_timeout_until.is_some()
                && understood.identity.version.is_none() =>
        {
            steps.push(format!(
                "With kafka-python before 3.0, also set {name} to {}, and keep connections_max_idle_ms above that. Say which version you use, and the fix will include both.",
                after + JOIN_MARGIN
            ));
        }
        Some(timeout) if after > before && timeout <= after => {
            fix.wishes.push((knob, Some((after + JOIN_MARGIN).to_string())));
            fix.summary += &format!(
                " {name} must be longer than a rebalance, or the client gives up on its join."
            );
            fix.price += &format!(
                " A broker that does not answer is noticed only after {}.",
                spoken(after + JOIN_MARGIN)
            );
        }
        None if after > before
            && is_variable
            && default_join_timeout(client).is_some()
            && library.join_timeout_until.is_none() =>
        {
            steps.push(format!(
                "Keep {name} above {}, or the client gives up on its join.",
                spoken(after)
            ));
        }
        _ => {}
    }
    let wished = fix
        .wishes
        .iter()
        .find(|(wished, _)| *wished == knob)
        .and_then(|(_, time)| time.as_ref()?.parse::<u64>().ok());
    let idle = understood
        .extra(Extra::IdleTimeout)
        .and_then(|(time, _)| time)
        .unwrap_or(USUAL_IDLE_TIMEOUT);
    if let Some(timeout) =
        wished.filter(|&timeout| library.needs_longer_idle_timeout && timeout >= idle)
    {
        fix.wishes.push((Knob::Extra(Extra::IdleTimeout), Some(round_up(timeout + 1).to_string())));
        fix.summary +=
            " kafka-python also requires connections_max_idle_ms to be longer than that.";
    }
}

/// Sarama refuses an instance id unless its `Version` is 2.3 or later, which its default has been only since 1.50.3.
fn speak_of_static_members(understood: &Understanding, fix: &mut Fix, steps: &mut Vec<String>) {
    let is_static =
        fix.changes.iter().any(|(key, value)| *key == Key::InstanceId && value != DEFAULT);
    let knob = Knob::Extra(Extra::KafkaVersion);
    let Some(since) = understood.identity.library().speaks_static_members_since else { return };
    if !is_static || fix.wishes.iter().any(|(wished, _)| *wished == knob) {
        return;
    }
    let is_recent = understood.identity.version >= Some(since);
    match understood.extra(Extra::KafkaVersion) {
        Some((Some(STATIC_MEMBERS..), _)) => {}
        None if is_recent => {}
        Some((None, line)) => {
            steps.push(format!("The Version of line {line} must be V2_3_0_0 or later."))
        }
        _ => {
            fix.wishes.push((knob, Some("V2_3_0_0".into())));
            fix.summary += " Sarama accepts an instance id only if its Version is 2.3 or later. The brokers must be at least that version too.";
        }
    }
}
