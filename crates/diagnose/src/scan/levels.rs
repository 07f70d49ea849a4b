//! Where a key stands, and whether it has any effect there.

use super::names::{Extra, Kind, Meaning, Name, Style};
use super::spot::spring_part;
use crate::core::vocabulary::Key;

const LONGEST_PATH: usize = 240;
const MOST_HEADINGS: usize = 500;

/// The open levels of YAML, JSON or HOCON, by their indentation.
#[derive(Default)]
pub struct Levels {
    /// Each name, and a dot after it.
    pub path: String,
    open: Vec<Level>,
}

struct Level {
    indent: usize,
    start: usize,
    is_braced: bool,
    /// Its place among the headings, if it is one of Spring's.
    heading: Option<usize>,
}

/// A level of Spring's YAML, under which a fix may put a key.
#[derive(Clone, Debug, PartialEq)]
pub struct Heading {
    pub line: usize,
    /// The line of the outermost of Spring's levels around it.
    pub root: usize,
    /// From `spring.` on, with its own name.
    pub levels: String,
    /// The margin of the lines directly under it, and how many there are.
    pub inner_margin: String,
    pub children: usize,
    /// What is under it stands in braces, where we add nothing.
    pub is_braced: bool,
    /// Its own line.
    pub text: String,
}

impl Levels {
    pub fn begin_line(&mut self, indent: usize, margin: &str, headings: &mut [Heading]) {
        while let Some(level) = self.open.pop_if(|level| level.indent >= indent) {
            self.path.truncate(level.start);
        }
        if let Some(index) = self.open.last().and_then(|level| level.heading) {
            let heading = &mut headings[index];
            heading.children += 1;
            if heading.children == 1 {
                heading.inner_margin = margin.into();
            }
        }
    }

    pub fn open(&mut self, name: &str, indent: usize, is_braced: bool) {
        if self.path.len() + name.len() < LONGEST_PATH {
            self.open.push(Level { indent, start: self.path.len(), is_braced, heading: None });
            self.path.extend([name, "."]);
        }
    }

    /// Notes the level that was just opened, if it is one of Spring's.
    pub fn note_heading(&mut self, line: usize, margin: &str, headings: &mut Vec<Heading>) {
        let root = self.headings(headings).map_or(line, |(root, _)| root);
        if let Some(level) = self.open.last_mut()
            && let Some(levels) = spring_part(&self.path).filter(|_| headings.len() < MOST_HEADINGS)
        {
            let name = self.path[level.start..].trim_end_matches('.');
            let (text, inner_margin) = (format!("{margin}{name}:"), format!("{margin}  "));
            level.heading = Some(headings.len());
            let is_braced = level.is_braced;
            headings.push(Heading {
                line,
                root,
                levels,
                inner_margin,
                children: 0,
                is_braced,
                text,
            });
        }
    }

    /// The lines of the outermost and the innermost heading that are open.
    pub fn headings(&self, headings: &[Heading]) -> Option<(usize, usize)> {
        let innermost = &headings[self.open.iter().rev().find_map(|level| level.heading)?];
        Some((innermost.root, innermost.line))
    }

    pub fn is_in_yaml(&self) -> bool {
        self.open.last().is_some_and(|level| !level.is_braced)
    }

    /// A brace closes on the line that opened it.
    pub fn close(&mut self, indent: usize) {
        if let Some(level) = self.open.pop_if(|level| level.is_braced && level.indent == indent) {
            self.path.truncate(level.start);
        }
    }
}

/// The call that a key is an argument of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    NewKafka,
    Consumer,
    Subscribe,
    Run,
    Producer,
    /// Spring's or Micronaut's annotation, which began in this line.
    Listener(usize),
    Getter,
    Setter,
    /// `Map.of`, which takes keys and values in turn.
    MapOf,
    Other,
}

impl Call {
    pub fn named(callee: &str, line: usize) -> Self {
        let method = callee.rsplit('.').next().unwrap_or_default();
        let begins = |word: &str| {
            method.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        match method {
            "Kafka" => Self::NewKafka,
            "KafkaListener" => Self::Listener(line),
            "producerPrefix" | "restoreConsumerPrefix" | "globalConsumerPrefix" => Self::Producer,
            "of" if callee.contains("Map.") => Self::MapOf,
            "consumer" => Self::Consumer,
            "subscribe" => Self::Subscribe,
            "run" if callee.contains("onsumer") => Self::Run,
            _ if method.ends_with("roducer") || callee.contains("roducerProps") => Self::Producer,
            _ if begins("get") => Self::Getter,
            _ if ["put", "set", "with", "option", "entry"].into_iter().any(begins) => Self::Setter,
            _ => Self::Other,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// Of two that set one key, the higher rank wins.
    InEffect { rank: u8 },
    /// It was meant for the consumer, which never sees it. This says why.
    NoEffect(&'static str),
    /// It is some other program's, or the producer's.
    Foreign,
}

const USUAL: Place = Place::InEffect { rank: 2 };

pub fn place(name: &Name, call: Option<Call>) -> Place {
    let Meaning::Consumer(key) = name.meaning else {
        let is_ours = !is_foreign(name) && call != Some(Call::Producer);
        return if is_ours { USUAL } else { Place::Foreign };
    };
    match spring_levels(name.prefix) {
        Some(levels) => in_spring(name, key, &levels),
        None if is_foreign(name) || call == Some(Call::Producer) => Place::Foreign,
        None if name.is_misspelt => MISSPELT,
        None if name.row == "offsets.commit.interval" => {
            Place::NoEffect("Sarama keeps it only so that old code compiles")
        }
        None if name.style == Style::Camel => in_kafkajs(key, call),
        None => USUAL,
    }
}

/// The application may still read such a key by itself.
pub const NOT_SPRINGS: &str = "Spring does not read it at this level";
const MISSPELT: Place = Place::NoEffect("it is misspelt");

fn is_foreign(name: &Name) -> bool {
    let prefix = name.prefix.to_ascii_lowercase();
    let others = [
        "producer",
        "admin",
        "zookeeper",
        "zk",
        "sasl",
        "auth",
        "security",
        "servlet",
        "server",
        "share",
        "datasource",
        "hikari",
        "registry",
        "redis",
        "rabbit",
        "http",
        "mqtt",
        "default_",
    ];
    let mut nearest = prefix.trim_end_matches('.').rsplit('.').take(2);
    let is_ours = ["kafka", "consumer", "listener"].iter().any(|word| prefix.contains(word));
    let stands_alone = prefix.is_empty() || prefix.ends_with('.');
    let is_anyones = match name.style {
        Style::Upper => !is_ours,
        Style::Dashed => !is_ours && !prefix.is_empty(),
        _ => !is_ours && !stands_alone,
    };
    if ["restore.consumer.", "global.consumer.", "outgoing.", "output."]
        .iter()
        .any(|level| prefix.starts_with(level) || prefix.contains(&format!(".{level}")))
        && !prefix.contains("bindings.")
    {
        return true;
    }
    let is_broker =
        matches!(name.meaning, Meaning::Broker(_) | Meaning::Extra(Extra::OffsetsReplicas));
    let is_nearest_ours = prefix.trim_end_matches(['.', '_']).ends_with("consumer");
    (!is_broker
        && !is_nearest_ours
        && nearest.any(|level| others.iter().any(|other| level.contains(other))))
        || (name.kind == Kind::Common && is_anyones)
}

/// What lies between `spring` and the name, in lower case and without dashes.
pub fn spring_levels(prefix: &str) -> Option<String> {
    if !["pring", "PRING"].iter().any(|word| prefix.contains(word)) {
        return None;
    }
    let prefix = format!(".{}", prefix.to_ascii_lowercase().replace('_', ".").replace('-', ""));
    let (_, levels) = prefix.rsplit_once(".spring.")?;
    Some(levels.into())
}

fn in_spring(name: &Name, key: Key, levels: &str) -> Place {
    const NOT_READ: Place = Place::NoEffect(NOT_SPRINGS);
    let is_variable = name.style == Style::Upper;
    let in_map = |rank| match name.style {
        _ if name.is_misspelt => MISSPELT,
        Style::Dotted | Style::Upper if name.row == key.name() => Place::InEffect { rank },
        _ => Place::NoEffect(
            "at this level Spring passes the key to Kafka unchanged, and Kafka does not know this spelling",
        ),
    };
    let has_own_name = matches!(
        name.row,
        "max.poll.records"
            | "max.poll.interval"
            | "heartbeat.interval"
            | "auto.commit.interval"
            | "auto.offset.reset"
            | "enable.auto.commit"
            | "client.id"
    ) && (name.style != Style::Dotted || is_variable);
    let ends = |ending: &str| levels.ends_with(ending);
    match levels {
        "kafka.consumer.properties."
        | "kafka.streams.properties."
        | "kafka.streams.properties.consumer."
        | "kafka.streams.properties.main.consumer." => in_map(3),
        _ if levels.contains("streams.") && is_foreign(name) => Place::Foreign,

        _ if levels.contains("producer") || levels.contains("admin.") => Place::Foreign,
        "kafka.properties." => in_map(1),
        "kafka.consumer." if has_own_name => USUAL,
        "kafka." if key == Key::ClientId && has_own_name => Place::InEffect { rank: 0 },
        _ if levels.starts_with("cloud.stream.kafka.") => match () {
            _ if ends(".consumer.configuration.") => in_map(6),
            _ if ends(".binder.consumerproperties.") || ends(".binder.consumer.properties.") => {
                in_map(5)
            }
            _ if ends(".binder.configuration.") || ends(".configuration.consumer.") => in_map(4),
            _ if ends(".configuration.main.consumer.") => in_map(5),
            _ if ends(".consumer.") && name.row == "start.offset" => Place::InEffect { rank: 5 },
            _ if matches!(key, Key::ClientId | Key::MetadataMaxAge) => Place::Foreign,
            _ => NOT_READ,
        },
        _ if matches!(key, Key::ClientId | Key::MetadataMaxAge) => Place::Foreign,
        _ if levels.starts_with("kafka.") || levels.starts_with("cloud.stream.") => NOT_READ,
        _ if name.kind == Kind::Common || is_foreign(name) => Place::Foreign,
        _ => NOT_READ,
    }
}

fn in_kafkajs(key: Key, call: Option<Call>) -> Place {
    let (wanted, why) = match key {
        Key::SessionTimeout
        | Key::HeartbeatInterval
        | Key::RebalanceTimeout
        | Key::MetadataMaxAge => (Call::Consumer, "KafkaJS reads it only in kafka.consumer({…})"),
        Key::OffsetReset => (Call::Subscribe, "KafkaJS reads it only in consumer.subscribe({…})"),
        Key::AutoCommit | Key::AutoCommitInterval => {
            (Call::Run, "KafkaJS reads it only in consumer.run({…})")
        }
        _ => return USUAL,
    };
    match call {
        Some(call @ (Call::NewKafka | Call::Consumer | Call::Subscribe | Call::Run))
            if call != wanted =>
        {
            Place::NoEffect(why)
        }
        _ => USUAL,
    }
}
