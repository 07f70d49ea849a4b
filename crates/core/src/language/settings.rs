//! Consumer and broker settings, as written.

use super::error::Parsed;
use super::lexer::{Pair, Word};
use super::names::{Names, expand};
use super::{GroupId, TopicId};
use crate::vocabulary::time::{MINUTE, Millis, SECOND};
use crate::world::assign::Assignor;
use alloc::{format, sync::Arc, vec::Vec};

keywords! {
    Key {
        SessionTimeout = "session.timeout.ms",
        HeartbeatInterval = "heartbeat.interval.ms",
        MaxPollInterval = "max.poll.interval.ms",
        MaxPollRecords = "max.poll.records",
        InstanceId = "group.instance.id",
        ClientId = "client.id",
        Strategy = "partition.assignment.strategy",
        RemoteAssignor = "group.remote.assignor",
        AutoCommit = "enable.auto.commit",
        AutoCommitInterval = "auto.commit.interval.ms",
        OffsetReset = "auto.offset.reset",
        MetadataMaxAge = "metadata.max.age.ms",
        Group = "group",
        Topics = "topics",
        Work = "work",
        RestartAfter = "restart-after",
    }
}

impl Key {
    /// Whether `none` takes the setting back. For the others it is a value like any other.
    pub fn can_be_unset(self) -> bool {
        !matches!(self, Self::OffsetReset | Self::ClientId)
    }
}

keywords! {
    OffsetReset {
        Latest = "latest",
        Earliest = "earliest",
        None = "none",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Setting {
    /// Takes back what a group or an earlier start set.
    Unset,
    Number(u64),
    Text(Arc<str>),
    Flag(bool),
    Assignors(Arc<[Assignor]>),
    Reset(OffsetReset),
    Group(GroupId),
    Topics(Arc<[TopicId]>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings(Vec<(Key, Setting)>);

impl Settings {
    pub fn get(&self, key: Key) -> Option<&Setting> {
        self.0
            .iter()
            .find(|(own, _)| *own == key)
            .map(|(_, setting)| setting)
            .filter(|setting| **setting != Setting::Unset)
    }

    /// These settings, with `newer` ones in place of those that they repeat.
    pub fn overlaid(&self, newer: &Self) -> Self {
        let kept = self.0.iter().filter(|(key, _)| newer.0.iter().all(|(other, _)| other != key));
        Self(kept.chain(&newer.0).cloned().collect())
    }

    pub(super) fn parse(pairs: &[Pair], topics: &Names, groups: &Names) -> Parsed<Self> {
        let parse = |pair: &Pair| {
            let key = consumer_key(&pair.key)?;
            Ok((key, consumer_setting(key, &pair.value, topics, groups)?))
        };
        pairs.iter().map(parse).collect::<Parsed<_>>().map(Self)
    }
}

fn consumer_key(word: &Word) -> Parsed<Key> {
    let instead = match () {
        _ if word.is("group.id") => "write `group=NAME` on the `start` line",
        _ if word.is("group.protocol") => "write a line `model classic` or `model consumer`",
        _ if BrokerKey::named(&word.text).is_some() => "it goes on the `brokers` line",
        _ => return Ok(Key::ALL[word.one_of("setting", Key::NAMES)?]),
    };
    Err(word.error(format!("`{}` cannot be set here; {instead}", word.text)))
}

fn consumer_setting(key: Key, value: &Word, topics: &Names, groups: &Names) -> Parsed<Setting> {
    Ok(match key {
        _ if key.can_be_unset() && value.is("none") && !value.quoted => Setting::Unset,
        Key::RestartAfter if value.is("never") => Setting::Unset,
        Key::SessionTimeout
        | Key::HeartbeatInterval
        | Key::MaxPollInterval
        | Key::AutoCommitInterval
        | Key::MetadataMaxAge => Setting::Number(value.millis()?),
        Key::MaxPollRecords => Setting::Number(value.integer(key.name(), 0, i32::MAX as u64)?),
        Key::InstanceId | Key::ClientId if value.text.len() > 1000 => {
            return Err(value.error("this id is past the limit of 1000 bytes"));
        }
        Key::InstanceId | Key::ClientId => Setting::Text(value.text.as_str().into()),
        Key::Strategy => Setting::Assignors(
            value.items().take(16).map(|item| assignor(&item)).collect::<Parsed<_>>()?,
        ),
        Key::RemoteAssignor => Setting::Assignors([assignor(value)?].into()),
        Key::AutoCommit => Setting::Flag(value.one_of("value", &["true", "false"])? == 0),
        Key::OffsetReset => {
            Setting::Reset(OffsetReset::ALL[value.one_of("value", OffsetReset::NAMES)?])
        }
        Key::Group => Setting::Group(groups.find(value)?),
        Key::Topics => Setting::Topics(subscription(value, topics)?),
        Key::Work | Key::RestartAfter => Setting::Number(value.time()?),
    })
}

fn subscription(value: &Word, topics: &Names) -> Parsed<Arc<[TopicId]>> {
    let mut wanted = alloc::vec![false; crate::vocabulary::limits::TOPICS];
    for item in value.items() {
        for name in expand(&item)? {
            if core::mem::replace(&mut wanted[topics.find(&name)?], true) {
                return Err(value.error(format!("the topic `{}` is listed twice", name.text)));
            }
        }
    }
    Ok((0..wanted.len()).filter(|&topic| wanted[topic]).collect())
}

/// People paste Java class names from their configuration.
fn assignor(word: &Word) -> Parsed<Assignor> {
    let class = word.text.rsplit('.').next();
    match Assignor::ALL.iter().find(|assignor| Some(assignor.java_class()) == class) {
        Some(&assignor) => Ok(assignor),
        None => Ok(Assignor::ALL[word.one_of("assignor", Assignor::NAMES)?]),
    }
}

keywords! {
    BrokerKey {
        InitialDelay = "group.initial.rebalance.delay.ms",
        MinSession = "group.min.session.timeout.ms",
        MaxSession = "group.max.session.timeout.ms",
        MaxSize = "group.max.size",
        ConsumerSession = "group.consumer.session.timeout.ms",
        ConsumerMinSession = "group.consumer.min.session.timeout.ms",
        ConsumerMaxSession = "group.consumer.max.session.timeout.ms",
        ConsumerHeartbeat = "group.consumer.heartbeat.interval.ms",
        ConsumerMinHeartbeat = "group.consumer.min.heartbeat.interval.ms",
        ConsumerMaxHeartbeat = "group.consumer.max.heartbeat.interval.ms",
        ConsumerMaxSize = "group.consumer.max.size",
        AssignmentInterval = "group.consumer.assignment.interval.ms",
        OffsetsPartitions = "offsets.topic.num.partitions",
        BrokerSession = "broker.session.timeout.ms",
        BrokerHeartbeat = "broker.heartbeat.interval.ms",
    }
}

impl BrokerKey {
    pub fn default_value(self) -> u64 {
        match self {
            Self::InitialDelay => 3 * SECOND,
            Self::MinSession => 6 * SECOND,
            Self::MaxSession => 30 * MINUTE,
            Self::MaxSize | Self::ConsumerMaxSize => i32::MAX as u64,
            Self::ConsumerSession | Self::ConsumerMinSession => 45 * SECOND,
            Self::ConsumerMaxSession => MINUTE,
            Self::ConsumerHeartbeat | Self::ConsumerMinHeartbeat => 5 * SECOND,
            Self::ConsumerMaxHeartbeat => 15 * SECOND,
            Self::AssignmentInterval => SECOND,
            Self::OffsetsPartitions => 50,
            Self::BrokerSession => 9 * SECOND,
            Self::BrokerHeartbeat => 2 * SECOND,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BrokerSettings([Option<u64>; BrokerKey::ALL.len()]);

impl BrokerSettings {
    pub fn explicit(&self, key: BrokerKey) -> Option<u64> {
        self.0[key as usize]
    }

    pub fn get(&self, key: BrokerKey) -> Millis {
        self.explicit(key).unwrap_or(key.default_value())
    }

    pub(super) fn parse(pairs: &[Pair]) -> Parsed<Self> {
        let mut settings = Self::default();
        for Pair { key, value, .. } in pairs {
            let key = BrokerKey::ALL[key.one_of("broker setting", BrokerKey::NAMES)?];
            let number = if key.name().ends_with(".ms") {
                value.millis()?
            } else {
                value.integer(key.name(), 1, i32::MAX as u64)?
            };
            if number == 0
                && !matches!(key, BrokerKey::InitialDelay | BrokerKey::AssignmentInterval)
            {
                return Err(value.error(format!("{key} must be at least 1")));
            }
            settings.0[key as usize] = Some(number);
        }
        match (settings.contradiction(), pairs.first()) {
            (Some((low, high)), Some(pair)) => {
                Err(pair.key.error(format!("no broker would start: {low} must be below {high}")))
            }
            _ => Ok(settings),
        }
    }

    /// KIP-848's bounds bind only when written, so that a scenario can shorten a timeout in one setting.
    fn contradiction(&self) -> Option<(BrokerKey, BrokerKey)> {
        use BrokerKey::*;
        if self.get(ConsumerHeartbeat) >= self.get(ConsumerSession) {
            return Some((ConsumerHeartbeat, ConsumerSession));
        }
        let bounds = [
            (ConsumerMinSession, ConsumerSession, ConsumerMaxSession),
            (ConsumerMinHeartbeat, ConsumerHeartbeat, ConsumerMaxHeartbeat),
        ];
        for (least, key, most) in bounds {
            if self.explicit(least).is_some_and(|least| least > self.get(key)) {
                return Some((least, key));
            }
            if self.explicit(most).is_some_and(|most| most < self.get(key)) {
                return Some((key, most));
            }
        }
        (self.get(MinSession) > self.get(MaxSession)).then_some((MinSession, MaxSession))
    }
}
