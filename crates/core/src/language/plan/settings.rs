//! Consumer settings, as written.

pub use super::broker_settings::BrokerSettings;
pub use crate::language::grammar::broker_keys::BrokerKey;
use crate::vocabulary::{
    Assignor, Client, GroupId, HandCommit, Key, OffsetReset, OnRevoke, Partitions, Protocol,
    TopicId,
};
use alloc::{sync::Arc, vec::Vec};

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
    Partitions(Partitions),
    Protocol(Protocol),
    Client(Client),
    Commit(HandCommit),
    OnRevoke(OnRevoke),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings(pub(in crate::language) Vec<(Key, Setting)>);

impl Settings {
    pub fn get(&self, key: Key) -> Option<&Setting> {
        self.0
            .iter()
            .find(|(written, _)| *written == key)
            .map(|(_, setting)| setting)
            .filter(|setting| **setting != Setting::Unset)
    }

    /// These settings, with `newer` ones in place of those that they repeat.
    pub fn overlaid(&self, newer: &Self) -> Self {
        let kept = self.0.iter().filter(|(key, _)| newer.0.iter().all(|(other, _)| other != key));
        Self(kept.chain(&newer.0).cloned().collect())
    }

    pub fn with(&self, key: Key, setting: Setting) -> Self {
        self.overlaid(&Self(Vec::from([(key, setting)])))
    }

    pub fn client(&self) -> Client {
        if let Some(&Setting::Client(client)) = self.get(Key::Client) {
            client
        } else {
            Client::DEFAULT
        }
    }

    /// The first group, unless they name another.
    pub fn group(&self) -> GroupId {
        if let Some(&Setting::Group(group)) = self.get(Key::Group) {
            group
        } else {
            GroupId::default()
        }
    }

    pub fn only(&self, key: Key) -> Self {
        Self(self.0.iter().filter(|(written, _)| *written == key).cloned().collect())
    }

    /// Only those that their client has.
    pub(in crate::language) fn in_force(mut self) -> Self {
        let profile = self.client().profile();
        self.0.retain(|&(key, _)| profile.has(key));
        self
    }
}
