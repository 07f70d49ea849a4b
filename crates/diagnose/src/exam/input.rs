//! All that an examination needs of one consumer, with the other ways in which its open questions could be answered.

use crate::consumers::Consumer;
use crate::describe::Description;
use crate::logs::{Cause, LogReading};
use crate::name::Name;
use crate::scan::hints::Hint;
use crate::scan::levels::Call;
use crate::{Answers, Reading, Stack, Topic, Understanding};

pub struct Input {
    pub line: usize,
    pub parts: String,
    pub is_bystander: bool,
    /// Its settings are from a file or from code, and none were logged.
    pub is_written: bool,
    pub understood: Understanding,
    pub log: LogReading,
    pub causes: Vec<Cause>,
    pub description: Description,
    pub alternatives: Vec<Alternative>,
    pub namesakes: Vec<Namesake>,
    /// The line of its profile, if the text does not tell which is active.
    pub profile: Option<usize>,
    /// The first line for which the reader had no room.
    pub overflow: Option<usize>,
    /// How many of the text's consumers are not listed.
    pub left_out: usize,
}

/// The same consumer, if an open question has another answer than the one that stands in.
pub struct Alternative {
    pub topic: Topic,
    /// Clauses that follow "if": this answer, and its opposite.
    pub if_so: String,
    pub if_not: String,
    pub understood: Understanding,
}

/// Another consumer whose settings have the same group id.
pub struct Namesake {
    pub line: usize,
    pub stack: &'static Stack,
    /// `None` unless the topics of both are written out.
    pub reads_other_topics: Option<bool>,
    /// Both are listeners, and so of one application.
    pub is_fellow_listener: bool,
}

impl Input {
    pub fn of(reading: &Reading, answers: &Answers) -> Self {
        let (consumer, understood) = (reading.consumer(answers), reading.understand(answers));
        let profile = consumer.written.as_ref().and_then(|written| written.profile);
        let parts = [
            (
                consumer.written.is_some(),
                if profile.is_some() { "a profile's settings" } else { "settings" },
            ),
            (!consumer.dumps.is_empty(), "logged settings"),
            (
                !consumer.log.is_empty(),
                if consumer.is_bystander() { "log lines of other clients" } else { "log" },
            ),
            (consumer.description.first_line().is_some(), "table"),
        ];
        let parts: Vec<&str> =
            parts.into_iter().filter(|(has, _)| *has).map(|(_, part)| part).collect();
        Self {
            line: consumer.line,
            parts: parts.join(", "),
            is_bystander: consumer.is_bystander(),
            is_written: consumer.written.is_some() && consumer.dumps.is_empty(),
            causes: consumer.log.causes(&understood),
            log: consumer.log.clone(),
            description: consumer.description.clone(),
            alternatives: alternatives(reading, answers, &understood),
            namesakes: namesakes(reading, consumer),
            understood,
            profile,
            overflow: reading.found.overflow,
            left_out: reading.left_out,
        }
    }
}

fn alternatives(
    reading: &Reading,
    answers: &Answers,
    understood: &Understanding,
) -> Vec<Alternative> {
    let identity = &understood.identity;
    let mut all = Vec::new();
    let mut add = |topic, [if_so, if_not]: [String; 2], answers: Answers| {
        if understood.has_settings && !understood.knows(topic) {
            all.push(Alternative {
                topic,
                if_so,
                if_not,
                understood: reading.understand(&answers),
            });
        }
    };
    let client = identity.simulated.title();
    for &rival in &identity.rivals {
        let clauses = [rival.title(), client].map(|title| format!("the client is {title}"));
        add(Topic::Client, clauses, Answers { client: Some(rival), ..answers.clone() });
    }
    let versions = |title: &str, before| {
        [
            format!("the version of {title} is older than {before}"),
            format!("the version of {title} is {before} or later"),
        ]
    };
    for era in Stack::plain(identity.simulated).eras.iter().filter(|era| !era.defaults.is_empty()) {
        let title = identity.package();
        add(
            Topic::Version,
            versions(title, era.before),
            Answers { version: Some(era.before.earlier()), ..answers.clone() },
        );
    }
    for era in identity.stack.eras.iter().filter(|era| !era.lacks_names.is_empty()) {
        let older = Answers { framework_version: Some(era.before.earlier()), ..answers.clone() };
        add(Topic::FrameworkVersion, versions("Spring Boot", era.before), older);
    }
    all
}

fn namesakes(reading: &Reading, consumer: &Consumer) -> Vec<Namesake> {
    let is_general = |consumer: &Consumer| {
        consumer.written.as_ref().is_some_and(|written| written.profile.is_none())
    };
    let topics = |consumer: &Consumer| -> Vec<Name> {
        consumer
            .all_hints()
            .filter_map(
                |(hint, _)| if let Hint::Subscription(topics) = hint { Some(topics) } else { None },
            )
            .collect()
    };
    let is_listener = |consumer: &Consumer| {
        let notes = consumer.written.iter().flat_map(|written| &written.notes);
        let mut spots = notes.filter_map(|note| note.spot.as_ref());
        spots.any(|spot| matches!(spot.call, Some(Call::Listener(_))))
    };
    let subscribed = topics(consumer);
    let others = reading.consumers.iter().enumerate().filter(|(_, other)| {
        !std::ptr::eq(*other, consumer)
            && consumer.group.is_some()
            && other.group == consumer.group
            && is_general(other)
            && is_general(consumer)
    });
    let namesake = |(index, other): (usize, &Consumer)| Namesake {
        line: other.written.as_ref().map_or(other.line, |written| written.line),
        stack: reading.understand(&Answers { consumer: Some(index), ..Answers::default() }).stack(),
        reads_other_topics: (!subscribed.is_empty() && !topics(other).is_empty())
            .then(|| topics(other) != subscribed),
        is_fellow_listener: is_listener(consumer) && is_listener(other),
    };
    others.map(namesake).collect()
}
