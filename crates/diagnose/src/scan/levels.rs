//! Where a key stands, and whether it has any effect there.

use super::names::{Kind, Meaning, Name, Style};
use crate::core::vocabulary::Key;

const LONGEST_PATH: usize = 240;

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
}

impl Levels {
    pub fn begin_line(&mut self, indent: usize) {
        while let Some(level) = self.open.pop_if(|level| level.indent >= indent) {
            self.path.truncate(level.start);
        }
    }

    pub fn open(&mut self, name: &str, indent: usize, is_braced: bool) {
        if self.path.len() + name.len() < LONGEST_PATH {
            self.open.push(Level { indent, start: self.path.len(), is_braced });
            self.path.extend([name, "."]);
        }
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
    Getter,
    Setter,
    Other,
}

impl Call {
    pub fn named(callee: &str) -> Self {
        let method = callee.rsplit('.').next().unwrap_or_default();
        let begins = |word: &str| {
            method.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        match method {
            "Kafka" => Self::NewKafka,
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
        return if is_foreign(name) { Place::Foreign } else { USUAL };
    };
    match spring_levels(name.prefix) {
        Some(levels) => in_spring(name, key, &levels),
        None if is_foreign(name) || call == Some(Call::Producer) => Place::Foreign,
        None if name.is_misspelt => MISSPELT,
        None if name.style == Style::Camel => in_kafkajs(key, call),
        None => USUAL,
    }
}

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
    let is_broker = matches!(name.meaning, Meaning::Broker(_));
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
    const NOT_READ: Place = Place::NoEffect("Spring does not read it at this level");
    let is_variable = name.style == Style::Upper;
    let in_map = |rank| match name.style {
        _ if name.is_misspelt => MISSPELT,
        Style::Dotted | Style::Upper if name.row == key.name() => Place::InEffect { rank },
        _ => Place::NoEffect(
            "at this level Spring passes names on as they are, and Kafka knows only its own",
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
        "kafka.consumer.properties." | "kafka.streams.properties." => in_map(3),
        "kafka.properties." => in_map(1),
        "kafka.consumer." if has_own_name => USUAL,
        "kafka." if key == Key::ClientId && has_own_name => Place::InEffect { rank: 0 },
        _ if levels.starts_with("cloud.stream.kafka.") => match () {
            _ if ends(".consumer.configuration.") => in_map(6),
            _ if ends(".binder.consumerproperties.") || ends(".binder.consumer.properties.") => {
                in_map(5)
            }
            _ if ends(".binder.configuration.") || ends(".configuration.consumer.") => in_map(4),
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
