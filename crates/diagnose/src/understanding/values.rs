//! The value in force for each setting, and where it is from.

use super::{KEYS, Setting, Source, Understanding};
use crate::core::language::duration;
use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::{SECOND, decimal, spoken};
use crate::scan::block::{BrokerSetting, Entry};
use crate::scan::hints::Habit;
use crate::scan::names::Extra;
use crate::scan::values::Value;
use crate::stack::Knowledge;
use crate::subject::{Change, ILLEGAL_ID, OWN_ID, SHARED_ID, change};
use crate::{Answers, Topic};

/// Stands for an id, which could be a token.
pub const NOT_SHOWN: &str = "(not shown)";

impl Understanding {
    pub(super) fn settle_values(&mut self, answers: &Answers) {
        let has_old_brokers = self.habit(Habit::NamesOldBrokers).is_some();
        let session = self.identity.library().session_with_old_brokers.filter(|_| has_old_brokers);
        let for_old_brokers = session.map(|session| (Key::SessionTimeout, session));
        for (key, value) in for_old_brokers.into_iter().chain(self.identity.defaults()) {
            self.subject.defaults.retain(|(earlier, _)| *earlier != key);
            self.subject.defaults.push(change(key, value));
        }
        if let Some((Some(timeout @ 1..), _)) = self.extra(Extra::AnswerTimeout) {
            self.subject.defaults.push(change(Key::ReadTimeout, timeout.min(i32::MAX as u64)));
        }
        for key in KEYS.into_iter().filter(|&key| self.identity.has(key)) {
            let entry = self.in_effect.iter().find(|entry| entry.key == key);
            let corrected = answers
                .corrections
                .iter()
                .find(|(corrected, _)| *corrected == key)
                .map(|(_, value)| value);
            let value = corrected.or(entry.map(|entry| &entry.value));
            let source = match value {
                _ if corrected.is_some() => Source::Corrected,
                None | Some(Value::Unset) => Source::Default,
                Some(Value::Unknown | Value::Fallback(_)) => Source::Unknown,
                Some(Value::Known(_) | Value::Id { .. } | Value::IllegalId) => Source::Pasted,
            };
            let simulated = match (key, value) {
                (Key::ClientId, _) | (_, None | Some(Value::Unset)) => None,
                (_, Some(Value::Id { .. })) => Some(SHARED_ID),
                (Key::InstanceId, Some(Value::Unknown)) => Some(OWN_ID),
                (_, Some(Value::Unknown)) => None,
                (_, Some(Value::IllegalId)) => Some(ILLEGAL_ID),
                (_, Some(Value::Known(value) | Value::Fallback(value))) => Some(value.as_str()),
            };
            let has_key = self.subject.client.profile().has(key);
            self.subject
                .settings
                .extend(simulated.filter(|_| has_key).map(|value| change(key, value)));
            let setting = Setting {
                key,
                name: entry.map_or_else(|| self.spelling(key), |entry| entry.name.clone()),
                shown: match value {
                    Some(Value::IllegalId) => {
                        "an id with characters that Kafka does not allow".into()
                    }
                    _ => String::new(),
                },
                value: match value {
                    Some(Value::Known(value)) => Some(value.clone()),
                    Some(Value::Id { .. }) => Some(NOT_SHOWN.into()),
                    _ => None,
                },
                fallback: match value {
                    Some(Value::Fallback(value)) => Some(shown(key, Some(value))),
                    _ => None,
                },
                source,
                line: entry.map(|entry| entry.line),
            };
            if source != Source::Default || self.identity.knowledge != Knowledge::Unknown {
                self.settings.push(setting);
            }
        }
    }

    pub(super) fn fill_in_defaults(&mut self) {
        let (plan, config) = (self.subject.plan(), self.subject.config());
        for setting in &mut self.settings {
            let key = setting.key;
            let has_default = key.applies_to(config.protocol)
                && !matches!(key, Key::ClientId | Key::InstanceId)
                && self.identity.knowledge != Knowledge::Unknown;
            let listed = self
                .subject
                .defaults
                .iter()
                .find(|(listed, _)| *listed == key)
                .map(|(_, value)| value.clone());
            let is_its_own = self.identity.stack.fixes.contains(&key);
            let of_client =
                || plan.as_ref().filter(|_| !is_its_own).and_then(|plan| config.text(plan, key));
            let default = listed.or_else(|| {
                of_client().map(|text| duration(&text).map_or(text, |time| time.to_string()))
            });
            if setting.source != Source::Unknown && setting.shown.is_empty() {
                setting.value = setting.value.take().or(default.filter(|_| has_default));
                setting.shown = shown(key, setting.value.as_deref());
            }
        }
    }

    pub(super) fn settle_brokers(&mut self, answers: &Answers) {
        for BrokerSetting { key, value, line } in self.brokers.clone() {
            if let (None, Some(line)) = (value, line) {
                let is_answered = answers.brokers.iter().any(|(corrected, _)| *corrected == key);
                self.ask(Topic::Broker(key), what_is(key.name(), line), "its default", is_answered);
            }
        }
        for &(key, value) in &answers.brokers {
            let corrected = BrokerSetting { key, value: Some(value), line: None };
            match self.brokers.iter_mut().find(|pasted| pasted.key == key) {
                Some(pasted) => *pasted = corrected,
                None => self.brokers.push(corrected),
            }
        }
        self.subject.brokers =
            self.brokers.iter().filter_map(|setting| Some((setting.key, setting.value?))).collect();
        if self.subject.plan().is_none() {
            self.subject.brokers.clear();
            let why = "No broker would start with these settings, so the defaults are simulated.";
            self.notes.push(why.into());
        }
    }

    /// The settings that were meant, but have no effect where they stand.
    pub(crate) fn intended(&self) -> Vec<Change> {
        let intent = |entry: &Entry| match (entry.key, &entry.value) {
            (Key::ClientId, _) => None,
            (Key::InstanceId, Value::Id { .. } | Value::Unknown) => Some(change(entry.key, OWN_ID)),
            (key, Value::Known(value) | Value::Fallback(value)) => Some(change(key, value)),
            _ => None,
        };
        self.misplaced.iter().filter_map(intent).collect()
    }
}

/// Exact, unlike a time in a sentence.
pub fn shown(key: Key, value: Option<&str>) -> String {
    match value.map(|value| (value, value.parse::<u64>())) {
        None => "not set".into(),
        Some((OWN_ID, _)) => "different for each process".into(),
        Some((_, Ok(time))) if key.is_time() && time > SECOND && time % SECOND > 0 => {
            format!("{} s", decimal(time))
        }
        Some((_, Ok(time))) if key.is_time() => spoken(time),
        Some((value, _)) => value.into(),
    }
}

pub(super) fn what_is(name: &str, line: usize) -> String {
    format!("What is {name}? Its value in line {line} cannot be worked out.")
}
