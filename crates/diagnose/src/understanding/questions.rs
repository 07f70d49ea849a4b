//! What no paste holds, or this one does not: asked, and stood in for meanwhile.

use super::values::what_is;
use super::{Question, Source, Understanding};
use crate::consumers::Consumer;
use crate::core::language::settings::BrokerKey;
use crate::core::vocabulary::Key;
use crate::core::vocabulary::profile::Delivery;
use crate::core::vocabulary::time::spoken;
use crate::scan::hints::{Habit, Hint};
use crate::scan::names::Extra;
use crate::scan::values::Value;
use crate::stack::{Handler, Knowledge, Stack};
use crate::subject::{DEFAULT, Subject, change};
use crate::{Answers, MOST_CONSUMERS, MOST_PARTITIONS, Topic};

impl Understanding {
    pub(super) fn ask(
        &mut self,
        topic: Topic,
        text: impl Into<String>,
        meanwhile: impl Into<String>,
        is_answered: bool,
    ) {
        let is_optional = matches!(
            topic,
            Topic::Version | Topic::FrameworkVersion | Topic::Heartbeats | Topic::StopsEarly
        );
        self.questions.push(Question {
            topic,
            text: text.into(),
            meanwhile: meanwhile.into(),
            is_answered,
            is_optional,
        });
    }

    pub(super) fn ask_the_rest(&mut self, consumer: &Consumer, answers: &Answers, is_dumped: bool) {
        self.size(consumer, answers);
        if self.identity.knowledge == Knowledge::Unknown {
            if self.stack() == Stack::other() && answers.stack.is_none() && self.has_settings {
                self.ask(
                    Topic::Client,
                    "Which client is it?",
                    "none, so nothing is simulated",
                    false,
                );
            }
            return;
        }
        self.ask_for_values(answers, is_dumped);
        self.ask_for_brokers_limit(answers);
        let is_chosen = answers.client.is_some() || answers.stack.is_some();
        let custom =
            self.in_effect.iter().find(|entry| entry.is_custom && entry.key != Key::ClientId);
        let custom =
            custom.map(|entry| entry.line).filter(|_| self.stack().is_plain() && !is_dumped);
        let title = self.identity.simulated.title();
        match (self.identity.client, custom) {
            (None, _) if self.stack().is_plain() => {
                self.ask(Topic::Client, "Which client is it?", title, is_chosen)
            }
            (Some(_), Some(line)) => {
                let text = format!(
                    "Which client gets these keys? The key in line {line} has a name that the application chose."
                );
                self.ask(Topic::Client, text, title, is_chosen);
            }
            _ => {}
        }
        if self.is_simulated() || self.stack().works_in_batches {
            let meanwhile =
                if self.is_simulated() { spoken(Subject::QUICK_WORK) } else { "nothing".into() };
            self.ask(
                Topic::Work,
                "How long does one record take, when it is slow?",
                meanwhile,
                answers.work.is_some(),
            );
        }
        if self.is_simulated() {
            let Subject { consumers, partitions, .. } = self.subject;
            let described = &consumer.description;
            if described.consumers().is_none() || answers.consumers.is_some() {
                let text = "How many consumers are in the group, counting each thread?";
                self.ask(
                    Topic::Consumers,
                    text,
                    consumers.to_string(),
                    answers.consumers.is_some(),
                );
            }
            if described.partitions().is_none() || answers.partitions.is_some() {
                let text = "How many partitions do they read?";
                self.ask(
                    Topic::Partitions,
                    text,
                    partitions.to_string(),
                    answers.partitions.is_some(),
                );
            }
            self.ask_about_handler(answers);
        }
        self.ask_for_versions(answers);
    }

    fn size(&mut self, consumer: &Consumer, answers: &Answers) {
        let described = &consumer.description;
        let threads = self.extra(Extra::Concurrency).and_then(|(count, _)| count);
        let threads = threads
            .map(|count| count.min(MOST_CONSUMERS as u64) as usize)
            .filter(|&count| count > 1);
        let partitions = answers.partitions.or(described.partitions());
        let likely = self.subject.consumers.min(partitions.unwrap_or(usize::MAX));
        let consumers = answers.consumers.or(described.consumers()).or(threads).unwrap_or(likely);
        self.subject.consumers = consumers.clamp(1, MOST_CONSUMERS);
        self.subject.partitions =
            partitions.unwrap_or(2 * self.subject.consumers).clamp(1, MOST_PARTITIONS);
        self.subject.work =
            answers.work.filter(|_| self.is_simulated()).unwrap_or(Subject::QUICK_WORK);
        let stores_itself =
            self.extra(Extra::OffsetStore).is_some_and(|(stores, _)| stores == Some(0));
        if stores_itself && self.identity.library().has_offset_store {
            self.subject = self.subject.with(&[change(Key::AutoCommit, false)]);
        }
    }

    fn ask_for_values(&mut self, answers: &Answers, is_dumped: bool) {
        for entry in self.in_effect.clone().into_iter().filter(|entry| entry.key != Key::ClientId) {
            let Some(setting) = self.setting(entry.key) else { continue };
            let (topic, is_answered) =
                (Topic::Value(entry.key), setting.source == Source::Corrected);
            let meanwhile = match (&setting.fallback, entry.key) {
                (Some(fallback), _) => format!("{fallback}, the fallback in that line"),
                (None, Key::InstanceId) => "an id of its own for each process".into(),
                (None, _) => "its default".into(),
            };
            match entry.value {
                Value::Unknown | Value::Fallback(_) => {
                    self.ask(topic, what_is(&entry.name, entry.line), meanwhile, is_answered)
                }
                // A dump is one process's, and a file with a number in the id may be so too.
                Value::Id { is_numbered: true }
                    if !is_answered && (is_dumped || answers.consumers.is_none()) =>
                {
                    self.subject = self.subject.unshared();
                    if !is_dumped {
                        let text = format!(
                            "Does each process have its own {}? Line {} sets a fixed value.",
                            entry.name, entry.line
                        );
                        self.ask(topic, text, meanwhile, false);
                    }
                }
                Value::Id { .. } | Value::Known(_) | Value::Unset | Value::IllegalId => {}
            }
        }
    }

    /// Brokers are often told to allow a session that Kafka's defaults do not.
    fn ask_for_brokers_limit(&mut self, answers: &Answers) {
        let key = match self.number(Key::SessionTimeout) {
            Some(session) if session < BrokerKey::MinSession.default_value() => {
                BrokerKey::MinSession
            }
            Some(session) if session > BrokerKey::MaxSession.default_value() => {
                BrokerKey::MaxSession
            }
            Some(_) | None => return,
        };
        let topic = Topic::Broker(key);
        let is_pasted =
            self.brokers.iter().any(|setting| setting.key == key && setting.line.is_some());
        if !is_pasted && self.questions.iter().all(|question| question.topic != topic) {
            let is_answered = answers.brokers.iter().any(|(answered, _)| *answered == key);
            let meanwhile = format!("its default, {}", spoken(key.default_value()));
            self.ask(topic, format!("What is the brokers' {key}?"), meanwhile, is_answered);
        }
    }

    /// The brokers' limit that its session exceeds by default, while nobody has said what it is.
    pub(crate) fn open_limit(&self) -> Option<BrokerKey> {
        let limits = [BrokerKey::MinSession, BrokerKey::MaxSession];
        limits.into_iter().find(|&key| !self.knows(Topic::Broker(key)))
    }

    fn ask_for_versions(&mut self, answers: &Answers) {
        let (identity, client) = (self.identity.clone(), self.identity.simulated);
        let has_eras = Stack::plain(client)
            .eras
            .iter()
            .any(|era| !era.defaults.is_empty() || !era.lacks.is_empty());
        if has_eras
            && identity.stack.client.is_some()
            && (identity.lacks_version() || answers.version.is_some())
        {
            let whose = identity.package();
            self.ask(
                Topic::Version,
                format!("Which version of {whose} is it?"),
                "the newest",
                answers.version.is_some(),
            );
        }
        let is_open = identity.framework_version.is_none() || answers.framework_version.is_some();
        if !identity.stack.is_plain() && !identity.stack.eras.is_empty() && is_open {
            let text = "Which version of Spring Boot is it?";
            self.ask(
                Topic::FrameworkVersion,
                text,
                "the newest",
                answers.framework_version.is_some(),
            );
        }
    }

    /// How the application takes its records, where no setting decides that.
    fn ask_about_handler(&mut self, answers: &Answers) {
        let has = |understood: &Self, habit| understood.habit(habit).is_some();
        let (takes_one, takes_many) = (has(self, Habit::TakesOne), has(self, Habit::TakesMany));
        let mut asks_for_batch = takes_many || !takes_one;
        match self.identity.library().handler {
            Handler::Polls => return,
            Handler::OneOrBatch => {}
            Handler::OneOrLimitedBatch => {
                let is_written = self.hints.iter().any(|(hint, _)| matches!(hint, Hint::Batch(_)));
                if !asks_for_batch || is_written || answers.batch.is_some() {
                    self.subject = self.subject.with(&[change(Key::MaxPollRecords, DEFAULT)]);
                }
                asks_for_batch &= self.subject.get(Key::MaxPollRecords).is_none();
            }
            Handler::Callback => {
                let calls = has(self, Habit::CallsHeartbeat);
                let is_timed = calls && has(self, Habit::HasTimer);
                let is_plain = !calls && (takes_one || takes_many);
                let is_between_records = calls && takes_many && !is_timed;
                asks_for_batch &= !calls && answers.heartbeats != Some(true);
                let meanwhile = calls && !is_between_records;
                if !(is_timed || is_plain) || answers.heartbeats.is_some() {
                    let text = "Does the handler call heartbeat() every few seconds, even in the middle of a record?";
                    self.ask(
                        Topic::Heartbeats,
                        text,
                        if meanwhile { "yes" } else { "no" },
                        answers.heartbeats.is_some(),
                    );
                    // If it is taken for granted, a green verdict would rest on it.
                    self.questions
                        .last_mut()
                        .into_iter()
                        .for_each(|question| question.is_optional = !meanwhile);
                }
                self.unsimulated_hold = answers.heartbeats.unwrap_or(meanwhile).then_some(1);
            }
            Handler::ClaimLoop => {
                let watches = has(self, Habit::WatchesSession);
                if !(watches || has(self, Habit::EmptiesChannel)) || answers.stops_early.is_some() {
                    let text = "Does ConsumeClaim return as soon as its session's context is done?";
                    self.ask(
                        Topic::StopsEarly,
                        text,
                        "no, it first empties its channel",
                        answers.stops_early.is_some(),
                    );
                }
                let simulated = self.subject.client.profile().delivery;
                let buffer = self
                    .extra(Extra::ChannelBuffer)
                    .and_then(|(size, _)| size)
                    .filter(|&buffer| simulated != Delivery::SideBySide { buffer });
                self.unsimulated_hold = if answers.stops_early.unwrap_or(watches) {
                    Some(1)
                } else {
                    buffer.map(|size| size.max(1))
                };
                return self.stand_in_for_handler();
            }
        }
        let written = self
            .hints
            .iter()
            .filter_map(|(hint, _)| if let Hint::Batch(size) = hint { Some(*size) } else { None })
            .max();
        if (asks_for_batch && written.is_none()) || answers.batch.is_some() {
            let text = "How many records does the application take from the client at a time?";
            self.ask(Topic::Batch, text, "1", answers.batch.is_some());
        }
        self.subject.bundle = answers.batch.or(written).unwrap_or(1).min(crate::MOST_IN_BATCH);
        self.subject.work *= self.subject.bundle;
        if self.subject.bundle > 1 {
            let note = format!(
                "In the simulations, one record stands for a whole batch of {}.",
                self.subject.bundle
            );
            self.notes.push(note);
        }
        self.stand_in_for_handler();
    }

    fn stand_in_for_handler(&mut self) {
        if self.unsimulated_hold.is_some() {
            (self.subject.work, self.subject.bundle) = (Subject::QUICK_WORK, 1);
            self.notes.push(match self.identity.library().handler {
                Handler::Callback => "A handler that calls heartbeat() keeps its session however long it works. Such a handler is not simulated, so the simulations use fast records.",
                _ => "The only handler that is simulated empties a channel of 256 records before it returns. Yours differs, so the simulations use fast records.",
            }.into());
        }
    }
}
