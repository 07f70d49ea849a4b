//! What a paste means for one consumer, once the user's answers are added.

mod identity;
mod premises;
mod questions;
mod values;
mod weighing;

pub use identity::Identity;
pub use premises::OutsideGroup;
pub use values::{NOT_SHOWN, shown};

use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::Millis;
use crate::edit::{Knob, Layout};
use crate::scan::block::{BrokerSetting, Entry};
use crate::scan::hints::{Habit, Hint};
use crate::scan::names::Extra;
use crate::stack::{Knowledge, Stack, default_join_timeout};
use crate::subject::Subject;
use crate::{Answers, Ignored, Reading, Topic};

/// The settings that a paste can have, in the order in which they are shown.
pub const KEYS: [Key; 14] = [
    Key::SessionTimeout,
    Key::HeartbeatInterval,
    Key::MaxPollInterval,
    Key::MaxPollRecords,
    Key::RebalanceTimeout,
    Key::Strategy,
    Key::InstanceId,
    Key::AutoCommit,
    Key::AutoCommitInterval,
    Key::OffsetReset,
    Key::MetadataMaxAge,
    Key::Protocol,
    Key::RemoteAssignor,
    Key::ClientId,
];

#[derive(Clone, Debug, PartialEq)]
pub struct Understanding {
    pub identity: Identity,
    /// Settings were pasted or given, so that what is not among them is a default.
    pub has_settings: bool,
    /// With several dumps of this group that differ, each one's place among all dumps and its first line.
    pub blocks: Vec<(usize, usize)>,
    pub block: Option<usize>,
    /// Every setting that this stack has. Of an unknown one, only those that are set.
    pub settings: Vec<Setting>,
    pub brokers: Vec<BrokerSetting>,
    pub ignored: Vec<Ignored>,
    pub questions: Vec<Question>,
    pub(crate) subject: Subject,
    /// The time for one record.
    pub(crate) work: Option<Millis>,
    /// Its handler lets go otherwise than any simulated one: after so many records, when a rebalance begins.
    pub(crate) unsimulated_hold: Option<u64>,
    pub(crate) in_effect: Vec<Entry>,
    /// What was meant for the consumer, and does not reach it.
    pub(crate) misplaced: Vec<Entry>,
    /// Keys that this client, or this version of it, does not have.
    pub(crate) lacking: Vec<Entry>,
    /// The assignors of the version before a diff, or of another dump of the group, and their line.
    pub(crate) other_assignors: Vec<(String, usize)>,
    pub(crate) extras: Vec<(Extra, Option<u64>, usize)>,
    pub(crate) hints: Vec<(Hint, usize)>,
    /// The line that shows that it has more settings than were pasted.
    pub(crate) further_settings: Option<usize>,
    pub(crate) outside_group: Option<OutsideGroup>,
    pub(crate) notes: Vec<String>,
    pub(crate) layout: Layout,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setting {
    pub key: Key,
    /// As pasted, or else as this client spells it.
    pub name: String,
    /// A time is in milliseconds, and an id is [`NOT_SHOWN`]. `None` if it is unknown or not set.
    pub value: Option<String>,
    pub shown: String,
    pub source: Source,
    pub line: Option<usize>,
    /// For an unknown one, what its variable falls back on, as it is shown.
    pub fallback: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Pasted,
    Corrected,
    Default,
    /// The text sets it to something that cannot be worked out.
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub topic: Topic,
    pub text: String,
    /// What is simulated until it is answered.
    pub meanwhile: String,
    pub is_answered: bool,
    /// It counts as open only where its answer would change a finding.
    pub is_optional: bool,
}

impl Understanding {
    pub fn setting(&self, key: Key) -> Option<&Setting> {
        self.settings.iter().find(|setting| setting.key == key)
    }

    /// The value in force, be it a default.
    pub fn number(&self, key: Key) -> Option<u64> {
        self.setting(key)?.value.as_ref()?.parse().ok()
    }

    /// Whether no open question is about this.
    pub fn knows(&self, topic: Topic) -> bool {
        self.questions.iter().all(|question| question.topic != topic || question.is_answered)
    }

    pub(crate) fn stack(&self) -> &'static Stack {
        self.identity.stack
    }

    pub(crate) fn is_simulated(&self) -> bool {
        self.identity.knowledge == Knowledge::Simulated
    }

    /// Both the consumers and the partitions have been counted.
    pub(crate) fn is_sized(&self) -> bool {
        self.is_simulated() && self.knows(Topic::Consumers) && self.knows(Topic::Partitions)
    }

    /// The line that shows it.
    pub(crate) fn habit(&self, habit: Habit) -> Option<usize> {
        self.hints.iter().find(|(hint, _)| *hint == Hint::Habit(habit)).map(|&(_, line)| line)
    }

    /// Its value, if that can be worked out, and its line.
    pub(crate) fn extra(&self, wanted: Extra) -> Option<(Option<u64>, usize)> {
        let found = self.extras.iter().rfind(|(extra, ..)| *extra == wanted);
        found.map(|&(_, value, line)| (value, line))
    }

    /// How long it waits for the answer to a join, if that may be less than a rebalance takes.
    pub(crate) fn answer_timeout(&self) -> Option<Millis> {
        let until = self.identity.library().join_timeout_until;
        let is_lifted = until.is_some() && self.identity.version >= until;
        let default = default_join_timeout(self.identity.client?).filter(|_| !is_lifted)?;
        self.extra(Extra::AnswerTimeout).map_or(Some(default), |(value, _)| value)
    }

    /// As this consumer would have it in a sentence.
    pub(crate) fn spelling(&self, key: Key) -> String {
        self.layout.name(Knob::Consumer(key))
    }

    fn ignore(&mut self, entry: &Entry, why: impl Into<String>) {
        self.ignored.push(Ignored { name: entry.name.clone(), line: entry.line, why: why.into() });
    }
}

impl Reading {
    /// Of the consumer that the answers choose, or else of the first.
    pub fn understand(&self, answers: &Answers) -> Understanding {
        let consumer = self.consumer(answers);
        let identity = Identity::of(consumer, answers);
        let (stack, client) = (identity.stack, identity.simulated);
        let has_several = consumer.dumps.len() > 1;
        let dump = consumer.dumps.iter().find(|(index, _)| Some(*index) == answers.block);
        let dump = dump.or(consumer.dumps.last());
        let is_only_given = answers.client.is_some() && consumer.log.is_empty();
        let mut understood = Understanding {
            identity,
            has_settings: consumer.has_settings()
                || !answers.corrections.is_empty()
                || is_only_given,
            blocks: consumer
                .dumps
                .iter()
                .map(|(index, dump)| (*index, dump.line))
                .filter(|_| has_several)
                .collect(),
            block: dump.map(|(index, _)| *index),
            settings: Vec::new(),
            brokers: self.found.brokers.clone(),
            ignored: self.found.ignored().collect(),
            questions: Vec::new(),
            subject: Subject::usual(client),
            work: answers.work,
            unsimulated_hold: None,
            in_effect: Vec::new(),
            misplaced: Vec::new(),
            lacking: Vec::new(),
            other_assignors: Vec::new(),
            extras: Vec::new(),
            hints: consumer.all_hints().collect(),
            further_settings: None,
            outside_group: None,
            notes: Vec::new(),
            layout: Layout {
                stack,
                client,
                placed: Vec::new(),
                headings: self.found.headings.clone(),
            },
        };
        let dump = dump.map(|(_, dump)| dump);
        understood.weigh_all(consumer, dump, &self.found, answers);
        understood.settle_values(answers);
        understood.settle_brokers(answers);
        understood.fill_in_defaults();
        let is_dumped = self.found.looks_dumped || dump.is_some();
        understood.ask_the_rest(consumer, answers, is_dumped);
        understood.note_premises(consumer, is_dumped);
        understood.ignored.sort_by_key(|ignored| ignored.line);
        understood.ignored.dedup();
        understood
    }
}
