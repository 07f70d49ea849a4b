//! What the user adds to a paste, or corrects in it.

use crate::core::language::settings::BrokerKey;
use crate::core::vocabulary::time::{HOUR, Millis};
use crate::core::vocabulary::{Client, Key, OffsetReset, Protocol};
use crate::scan::numbers::Constants;
use crate::scan::tidy::plain;
use crate::scan::values::{self, Unit, Value};
use crate::stack::{Stack, Version};
use crate::understanding::KEYS;

pub const MOST_CONSUMERS: usize = 200;
pub const MOST_PARTITIONS: usize = 2_000;
pub const MOST_IN_BATCH: u64 = 1_000_000;
pub const LONGEST_WORK: Millis = HOUR;
const TIME_WANTED: &str = "Give a time, such as 45s, or a number of milliseconds.";

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// The client, or the stack that it is part of.
    Client,
    Version,
    FrameworkVersion,
    /// How many records the application takes at a time, where no setting decides that.
    Batch,
    /// Whether a KafkaJS handler calls `heartbeat()`.
    Heartbeats,
    /// Whether a Sarama handler returns as soon as its session ends.
    StopsEarly,
    Work,
    Consumers,
    Partitions,
    Value(Key),
    Broker(BrokerKey),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    pub client: Option<Client>,
    pub stack: Option<&'static Stack>,
    pub version: Option<Version>,
    pub framework_version: Option<Version>,
    pub batch: Option<u64>,
    pub heartbeats: Option<bool>,
    pub stops_early: Option<bool>,
    /// Which of several consumers the other answers are about, from 0. Otherwise they are about each.
    pub consumer: Option<usize>,
    /// Which of the text's dumps, from 0. Otherwise it is the consumer's last.
    pub block: Option<usize>,
    /// The time for a record.
    pub work: Option<Millis>,
    pub consumers: Option<usize>,
    pub partitions: Option<usize>,
    pub(crate) corrections: Vec<(Key, Value)>,
    pub(crate) brokers: Vec<(BrokerKey, u64)>,
}

impl Answers {
    /// Gives a setting this value whatever was pasted, or with no text its default.
    pub fn correct(&mut self, key: Key, text: &str) -> Result<(), String> {
        if !KEYS.contains(&key) {
            return Err(format!("{key} is not a consumer setting."));
        }
        let value = match plain(text).trim() {
            "" => Value::Unset,
            "{name}" if key == Key::InstanceId => Value::Known("{name}".into()),
            text => values::read(key, text, Unit::Millis, false, &Constants::new()),
        };
        if matches!(value, Value::Unknown | Value::Fallback(_) | Value::IllegalId) {
            return Err(match key {
                _ if key.is_time() => TIME_WANTED.into(),
                Key::MaxPollRecords => "Give a whole number.".into(),
                Key::ClientId => "An id has letters, digits, dots, dashes and underscores.".into(),
                Key::InstanceId => "Give the id, or {name} if each process has its own.".into(),
                _ => format!("Choose among {}.", choices(key, Client::DEFAULT).join(", ")),
            });
        }
        self.uncorrect(key);
        self.corrections.push((key, value));
        Ok(())
    }

    /// The same, written as `session.timeout.ms=30s`.
    pub fn correct_pair(&mut self, pair: &str) -> Result<(), String> {
        if let Some((name, text)) = pair.split_once('=')
            && let Some(key) = BrokerKey::named(name.trim())
        {
            return self.answer(Topic::Broker(key), text);
        }
        let known =
            pair.split_once('=').and_then(|(name, text)| Some((Key::named(name.trim())?, text)));
        let (key, text) = known.ok_or_else(|| {
            format!(
                "Write KEY=VALUE. The key is a broker setting, or one of {}.",
                KEYS.map(Key::name).join(", ")
            )
        })?;
        self.correct(key, text)
    }

    pub fn uncorrect(&mut self, key: Key) {
        self.corrections.retain(|(corrected, _)| *corrected != key);
    }

    /// Takes an answer as it was typed. No text takes the answer back.
    pub fn answer(&mut self, topic: Topic, text: &str) -> Result<(), String> {
        let text = plain(text);
        let text = Some(text.trim()).filter(|text| !text.is_empty());
        let number = |text, unit| values::number(text, unit, &Constants::new());
        let count = |most: usize| {
            let read = |text| {
                let count = number(text, None).filter(|count| (1..=most as u64).contains(count));
                count
                    .map(|count| count as usize)
                    .ok_or(format!("Give a whole number from 1 to {most}."))
            };
            text.map(read).transpose()
        };
        match (topic, text) {
            (Topic::Client, _) => {
                let unknown = || {
                    format!(
                        "Choose among {}, or give the name of a framework.",
                        Client::NAMES.join(", ")
                    )
                };
                let stack = text.map(|text| Stack::named(text).ok_or_else(unknown)).transpose()?;
                self.client = stack.filter(|stack| stack.is_plain()).and_then(|stack| stack.client);
                self.stack = stack.filter(|stack| !stack.is_plain());
            }
            (Topic::Version, _) => self.version = text.map(version).transpose()?,
            (Topic::FrameworkVersion, _) => {
                self.framework_version = text.map(version).transpose()?
            }
            (Topic::Batch, _) => {
                self.batch = count(MOST_IN_BATCH as usize)?.map(|count| count as u64)
            }
            (Topic::Heartbeats, _) => self.heartbeats = text.map(yes_or_no).transpose()?,
            (Topic::StopsEarly, _) => self.stops_early = text.map(yes_or_no).transpose()?,
            (Topic::Work, _) => {
                let read = |text| {
                    let work =
                        if text == "0" { Some(0) } else { number(text, Some(Unit::Unclear)) };
                    work.filter(|&work| work <= LONGEST_WORK)
                        .ok_or("Give a time with its unit, such as 250ms or 2s, up to an hour.")
                };
                self.work = text.map(read).transpose()?;
            }
            (Topic::Consumers, _) => self.consumers = count(MOST_CONSUMERS)?,
            (Topic::Partitions, _) => self.partitions = count(MOST_PARTITIONS)?,
            (Topic::Value(key), Some(text)) => self.correct(key, text)?,
            (Topic::Value(key), None) => self.uncorrect(key),
            (Topic::Broker(key), _) => {
                let unit = key.is_time().then_some(Unit::Millis);
                let wanted = unit.map_or("Give a whole number.", |_| TIME_WANTED);
                let value = text.map(|text| number(text, unit).ok_or(wanted)).transpose()?;
                self.brokers.retain(|(corrected, _)| *corrected != key);
                self.brokers.extend(value.map(|value| (key, value)));
            }
        }
        Ok(())
    }
}

impl Topic {
    /// As the command's JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Client => "client",
            Self::Version => "client-version",
            Self::FrameworkVersion => "framework-version",
            Self::Batch => "batch",
            Self::Heartbeats => "heartbeats",
            Self::StopsEarly => "stops-early",
            Self::Work => "work",
            Self::Consumers => "consumers",
            Self::Partitions => "partitions",
            Self::Value(key) => key.name(),
            Self::Broker(key) => key.name(),
        }
    }
}

fn version(text: &str) -> Result<Version, &'static str> {
    Version::at_start(text.trim_start_matches('v')).ok_or("Give a version, such as 2.8.")
}

fn yes_or_no(text: &str) -> Result<bool, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "yes" | "true" => Ok(true),
        "no" | "false" => Ok(false),
        _ => Err("Say yes or no."),
    }
}

/// The values of a key that has only a few.
pub fn choices(key: Key, client: Client) -> Vec<&'static str> {
    match key {
        Key::Strategy => {
            client.profile().assignors.iter().map(|assignor| assignor.name()).collect()
        }
        Key::RemoteAssignor => vec!["uniform", "range"],
        Key::OffsetReset => OffsetReset::NAMES.into(),
        Key::Protocol => Protocol::NAMES.into(),
        _ => key.switch().map_or(Vec::new(), Vec::from),
    }
}
