//! Reads the settings of consumers and of brokers.

use super::names::Names;
use crate::language::error::Parsed;
use crate::language::grammar::broker_keys::BrokerKey;
use crate::language::grammar::unmodelled;
use crate::language::lex::line::{Pair, Word};
use crate::language::plan::broker_settings::BrokerSettings;
use crate::language::plan::settings::{Setting, Settings};
use crate::vocabulary::{
    Assignor, Client, GroupId, HandCommit, Key, OffsetReset, OnRevoke, Partition, Partitions,
    Protocol, TopicId, limits,
};
use alloc::{format, vec::Vec};

impl Settings {
    pub(super) fn parse(
        pairs: &[Pair],
        topics: &Names<TopicId>,
        groups: &Names<GroupId>,
    ) -> Parsed<Self> {
        let parse = |pair: &Pair| {
            let key = Key::ALL[setting_among(&pair.key, "setting", Key::NAMES)?];
            Ok((key, consumer_setting(key, &pair.value, topics, groups)?))
        };
        modelled(pairs).map(parse).collect::<Parsed<_>>().map(Self)
    }
}

impl BrokerSettings {
    pub(super) fn parse(pairs: &[Pair]) -> Parsed<Self> {
        let mut settings = Self::default();
        for Pair { key, value, .. } in modelled(pairs) {
            let key = BrokerKey::ALL[setting_among(key, "broker setting", BrokerKey::NAMES)?];
            let number = if key.is_time() {
                value.millis()?
            } else {
                value.integer(key.name(), 1, i32::MAX as u64)?
            };
            if number == 0
                && !matches!(
                    key,
                    BrokerKey::InitialDelay | BrokerKey::AssignmentInterval | BrokerKey::MinSession
                )
            {
                return Err(value.error(format!("{key} must be at least 1")));
            }
            settings.set(key, number);
        }
        match (settings.contradiction(), pairs.first()) {
            (Some((low, high)), Some(pair)) => Err(pair.key.error(match (low, high) {
                (BrokerKey::MinSession, _) => {
                    format!("no consumer could join: {low} is above {high}")
                }
                (BrokerKey::ConsumerHeartbeat, BrokerKey::ConsumerSession) => {
                    format!("no broker would start: {low} must be below {high}")
                }
                _ => format!("no broker would start: {low} must not be above {high}"),
            })),
            _ => Ok(settings),
        }
    }
}

pub(super) fn modelled(pairs: &[Pair]) -> impl Iterator<Item = &Pair> {
    pairs.iter().filter(|pair| !unmodelled::has(&pair.key.text))
}

/// Which of a line's `names` this is. A setting that belongs elsewhere is told where.
pub(super) fn setting_among(word: &Word, kind: &str, names: &[&str]) -> Parsed<usize> {
    word.one_of(kind, names).map_err(|unknown| {
        let instead = match () {
            _ if word.is("group.id") => "write `group=NAME` on the `start` line",

            _ if BrokerKey::named(&word.text).is_some() => "it goes on the `brokers` line",
            _ if Key::named(&word.text).is_some() => "it goes on a `group` or `start` line",
            _ => return unknown,
        };
        word.error(format!("`{}` cannot be set here; {instead}", word.text))
    })
}

fn consumer_setting(
    key: Key,
    value: &Word,
    topics: &Names<TopicId>,
    groups: &Names<GroupId>,
) -> Parsed<Setting> {
    Ok(match key {
        _ if key.can_be_unset() && value.is("none") && !value.quoted => Setting::Unset,
        Key::RestartAfter if value.is("never") => Setting::Unset,
        Key::SessionTimeout
        | Key::HeartbeatInterval
        | Key::MaxPollInterval
        | Key::RebalanceTimeout
        | Key::ReadTimeout
        | Key::AutoCommitInterval
        | Key::MetadataMaxAge => Setting::Number(value.millis()?),
        Key::MaxPollRecords => Setting::Number(value.integer(key.name(), 0, i32::MAX as u64)?),
        Key::InstanceId | Key::ClientId if value.text.len() > 1000 => {
            return Err(value.error("this id is past the limit of 1000 bytes"));
        }
        Key::InstanceId | Key::ClientId => Setting::Text(value.text.as_str().into()),
        Key::Strategy if value.items().count() > limits::ASSIGNORS => {
            let most = limits::ASSIGNORS;
            return Err(value.error(format!("this is past the limit of {most} assignors")));
        }
        Key::Strategy => {
            Setting::Assignors(value.items().map(|item| assignor(&item)).collect::<Parsed<_>>()?)
        }
        Key::RemoteAssignor => Setting::Assignors([assignor(value)?].into()),
        Key::AutoCommit | Key::OnCommitFailure | Key::OnClose => {
            Setting::Flag(value.one_of("value", &key.switch().expect("each is a switch"))? == 1)
        }
        Key::Commit => Setting::Commit(hand_commit(value)?),
        Key::OnRevoke => Setting::OnRevoke(OnRevoke::ALL[value.one_of("value", OnRevoke::NAMES)?]),
        Key::Protocol => {
            Setting::Protocol(Protocol::ALL[value.one_of("protocol", Protocol::NAMES)?])
        }
        Key::Client => Setting::Client(Client::ALL[value.one_of("client", Client::NAMES)?]),
        Key::Assign => Setting::Partitions(partition_list(value, topics)?),
        Key::OffsetReset => {
            Setting::Reset(OffsetReset::ALL[value.one_of("value", OffsetReset::NAMES)?])
        }
        Key::Group => Setting::Group(groups.find(value)?),
        Key::Topics => Setting::Topics(topics.find_set(value)?),
        Key::Work | Key::Restore | Key::RestartAfter => Setting::Number(value.time()?),
    })
}

fn hand_commit(value: &Word) -> Parsed<HandCommit> {
    if value.text.starts_with(|c: char| c.is_ascii_digit()) {
        return value.time().map(HandCommit::Every);
    }
    let named = HandCommit::NAMES.iter().position(|name| value.is(name));
    named
        .map(|index| HandCommit::NAMED[index])
        .ok_or_else(|| value.error("`commit` is after, before, async, or a time such as 30s"))
}

/// As in `orders:0,1;payments:2`.
pub(super) fn partition_list(value: &Word, topics: &Names<TopicId>) -> Parsed<Partitions> {
    let mut partitions = Vec::new();
    for part in value.text.split(';') {
        let (topic, indexes) = part
            .split_once(':')
            .ok_or_else(|| value.error("write partitions as `orders:0,1;payments:2`, or `none`"))?;
        let topic = topics.find(&value.with_text(topic))?;
        for index in value.with_text(indexes).items() {
            partitions.push(Partition {
                topic,
                index: index.integer("a partition", 0, limits::PARTITIONS as u64)? as usize,
            });
        }
    }
    Ok(partitions.into())
}

/// People paste Java class names from their configuration.
fn assignor(word: &Word) -> Parsed<Assignor> {
    let class = word.text.rsplit('.').next();
    match Assignor::ALL.iter().find(|assignor| Some(assignor.java_class()) == class) {
        Some(&assignor) => Ok(assignor),
        None => Ok(Assignor::ALL[word.one_of("assignor", Assignor::NAMES)?]),
    }
}
