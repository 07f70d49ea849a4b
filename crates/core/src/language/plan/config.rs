//! The settings that one process runs with, once defaults are filled in.

use super::Plan;
use super::action::Action;
use super::naming::partitions_text;
use super::settings::{Setting, Settings};
use crate::vocabulary::profile::{Profile, RebalanceTimeout};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    Assignor, COURSE_SESSION, Client, ConsumerId, GroupId, HandCommit, Key, OffsetReset, OnRevoke,
    Partitions, Protocol, Swap, TopicId,
};
use alloc::{string::String, string::ToString, sync::Arc, vec::Vec};

#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    /// What the scenario set, on the group or on the consumer, but for what its client lacks.
    pub written: Settings,
    pub client: Client,
    pub profile: &'static Profile,
    pub group: GroupId,
    pub protocol: Protocol,
    pub topics: Arc<[TopicId]>,
    pub session_timeout: Millis,
    pub heartbeat_interval: Millis,
    /// `None` for a client without a poll deadline.
    pub max_poll_interval: Option<Millis>,
    pub max_poll_records: u64,
    /// How long it asks the coordinator to wait for it in a rebalance.
    pub rebalance_timeout: Millis,
    /// How long it waits for the answer to a JoinGroup, unless that is as long as it takes.
    pub join_timeout: Option<Millis>,
    pub instance_id: Option<Arc<str>>,
    pub client_id: Arc<str>,
    pub strategy: Arc<[Assignor]>,
    pub remote_assignor: Option<Assignor>,
    pub auto_commit: bool,
    pub auto_commit_interval: Option<Millis>,
    pub offset_reset: OffsetReset,
    pub metadata_max_age: Millis,
    pub work: Millis,
    /// The time to rebuild its state for a partition that it did not hold last.
    pub restore: Option<Millis>,
    pub restart_after: Option<Millis>,
    /// The partitions that it picks by hand, in place of joining its group.
    pub assign: Option<Partitions>,
    /// It counts only without `auto_commit`.
    pub commit: HandCommit,
    pub exits_on_commit_failure: bool,
    pub on_revoke: OnRevoke,
    /// `close()` gives up its place, even if it is static.
    pub leaves_on_close: bool,
}

impl Config {
    pub fn of_consumer(plan: &Plan, consumer: ConsumerId, overrides: &Settings) -> Self {
        let group = overrides.group();
        Self::resolve(
            plan,
            group,
            &plan.consumers[consumer],
            plan.groups[group].settings.overlaid(overrides),
        )
    }

    /// What a consumer of the group gets if it sets nothing itself.
    pub fn of_group(plan: &Plan, group: GroupId) -> Self {
        Self::resolve(plan, group, "{name}", plan.groups[group].settings.clone())
    }

    /// The configuration of each `start` line's consumer, with the time of the line.
    pub fn of_each_start(plan: &Plan) -> impl Iterator<Item = (Millis, ConsumerId, Self)> {
        let mut overrides = plan.consumers.map(|_| Settings::default());
        plan.actions.iter().filter_map(move |timed| {
            let Action::Start(consumer, ref settings) = timed.action else { return None };
            overrides[consumer] = overrides[consumer].overlaid(settings);
            Some((timed.at, consumer, Self::of_consumer(plan, consumer, &overrides[consumer])))
        })
    }

    fn resolve(plan: &Plan, group: GroupId, name: &str, written: Settings) -> Self {
        let written = written.in_force();
        let number = |key| {
            if let Some(Setting::Number(number)) = written.get(key) { Some(*number) } else { None }
        };
        let text = |key| {
            if let Some(Setting::Text(text)) = written.get(key) {
                Some(Arc::from(text.replace("{name}", name)))
            } else {
                None
            }
        };
        let assignors = |key| {
            if let Some(Setting::Assignors(list)) = written.get(key) {
                Some(list.clone())
            } else {
                None
            }
        };
        let flag = |key| {
            if let Some(Setting::Flag(flag)) = written.get(key) { Some(*flag) } else { None }
        };
        let assign = match written.get(Key::Assign) {
            Some(Setting::Partitions(partitions)) => Some(partitions.clone()),
            _ => None,
        };
        let client = written.client();
        let profile = client.profile();
        let defaults = &profile.defaults;
        let default_session = if plan.rules.swaps(Swap::DefaultSession) && profile.is_in_the_course
        {
            COURSE_SESSION
        } else {
            defaults.session_timeout
        };
        let session_timeout = number(Key::SessionTimeout).unwrap_or(default_session);
        let max_poll_interval = number(Key::MaxPollInterval).or(defaults.max_poll_interval);
        let default_rebalance_timeout = match defaults.rebalance_timeout {
            RebalanceTimeout::PollInterval => max_poll_interval.expect("such a client has one"),
            RebalanceTimeout::Session => session_timeout,
            RebalanceTimeout::Fixed(time) => time,
        };
        Self {
            client,
            profile,
            group,
            protocol: match written.get(Key::Protocol) {
                Some(&Setting::Protocol(protocol)) => protocol,
                _ if profile.has(Key::Protocol) => plan.rules.protocol(),
                _ => Protocol::Classic,
            },
            topics: match (&assign, written.get(Key::Topics)) {
                (Some(partitions), _) => partitions
                    .chunk_by(|a, b| a.topic == b.topic)
                    .map(|of_topic| of_topic[0].topic)
                    .collect(),
                (None, Some(Setting::Topics(topics))) => topics.clone(),
                (None, _) => plan.every_topic.clone(),
            },
            session_timeout,
            heartbeat_interval: number(Key::HeartbeatInterval)
                .unwrap_or(defaults.heartbeat_interval),
            max_poll_interval,
            rebalance_timeout: number(Key::RebalanceTimeout).unwrap_or(default_rebalance_timeout),
            join_timeout: number(Key::ReadTimeout).or(profile.join_timeout),
            max_poll_records: number(Key::MaxPollRecords).unwrap_or(defaults.max_poll_records),
            instance_id: text(Key::InstanceId),
            client_id: text(Key::ClientId).unwrap_or_else(|| name.into()),
            strategy: assignors(Key::Strategy).unwrap_or_else(|| defaults.strategy.into()),
            remote_assignor: assignors(Key::RemoteAssignor).map(|list| list[0]),
            auto_commit: flag(Key::AutoCommit).unwrap_or(defaults.auto_commit),
            auto_commit_interval: number(Key::AutoCommitInterval).or(defaults.auto_commit_interval),
            offset_reset: if let Some(Setting::Reset(reset)) = written.get(Key::OffsetReset) {
                *reset
            } else {
                defaults.offset_reset
            },
            metadata_max_age: number(Key::MetadataMaxAge).unwrap_or(defaults.metadata_max_age),
            work: number(Key::Work).unwrap_or(10),
            restore: number(Key::Restore).filter(|&time| time > 0),
            restart_after: number(Key::RestartAfter),
            assign,
            exits_on_commit_failure: flag(Key::OnCommitFailure) == Some(true),
            commit: match written.get(Key::Commit) {
                Some(&Setting::Commit(commit)) => commit,
                _ => HandCommit::After,
            },
            on_revoke: match written.get(Key::OnRevoke) {
                Some(&Setting::OnRevoke(on_revoke)) => on_revoke,
                _ => OnRevoke::Return,
            },
            leaves_on_close: flag(Key::OnClose) == Some(true),
            written,
        }
    }

    /// A classic consumer keeps its partitions through a rebalance only if all its assignors allow that.
    pub fn is_cooperative(&self) -> bool {
        self.strategy.iter().all(|&assignor| assignor == Assignor::CooperativeSticky)
    }

    /// When the application commits, unless it leaves that to its client.
    pub fn hand_commit(&self) -> Option<HandCommit> {
        (!self.auto_commit).then_some(self.commit)
    }

    /// Then no two polls are alike, however small their batches.
    pub fn commits_each_batch(&self) -> bool {
        !matches!(self.hand_commit(), None | Some(HandCommit::Every(_)))
    }

    /// A KIP-848 client whose two threads pass everything to each other through queues.
    pub fn has_async_poll(&self) -> bool {
        self.protocol == Protocol::Consumer && self.profile.has_async_poll
    }

    /// A setting's value as a scenario would write it, if it has one.
    pub fn text(&self, plan: &Plan, key: Key) -> Option<String> {
        let time = |time| Some(crate::vocabulary::time::literal(time));
        let switch = |is_on: bool| Some(key.switch()?[usize::from(is_on)].into());
        match key {
            _ if !self.profile.has(key) => None,
            Key::Client => Some(self.client.name().into()),
            Key::RebalanceTimeout => time(self.rebalance_timeout),
            Key::ReadTimeout => time(self.join_timeout?),
            Key::SessionTimeout => time(self.session_timeout),
            Key::HeartbeatInterval => time(self.heartbeat_interval),
            Key::MaxPollInterval => time(self.max_poll_interval?),
            Key::MaxPollRecords => Some(self.max_poll_records.to_string()),
            Key::InstanceId => self.instance_id.as_deref().map(String::from),
            Key::ClientId => Some(self.client_id.to_string()),
            Key::Strategy => Some(
                self.strategy.iter().map(|assignor| assignor.name()).collect::<Vec<_>>().join(","),
            ),
            Key::RemoteAssignor => self.remote_assignor.map(|assignor| assignor.name().into()),
            Key::AutoCommit => switch(self.auto_commit),
            Key::AutoCommitInterval => time(self.auto_commit_interval?),
            Key::OffsetReset => Some(self.offset_reset.name().into()),
            Key::MetadataMaxAge => time(self.metadata_max_age),
            Key::Group => Some(plan.groups[self.group].name.to_string()),
            Key::Topics => Some(
                self.topics
                    .iter()
                    .map(|&topic| &*plan.topics[topic].name)
                    .collect::<Vec<_>>()
                    .join(","),
            ),
            Key::Work => time(self.work),
            Key::Restore => self.restore.and_then(time),
            Key::RestartAfter => self.restart_after.and_then(time),
            Key::Protocol => Some(self.protocol.name().into()),
            Key::Assign => self.assign.as_ref().map(|picked| partitions_text(plan, picked)),
            Key::OnCommitFailure => switch(self.exits_on_commit_failure),
            Key::Commit => Some(self.commit.text()),
            Key::OnRevoke => Some(self.on_revoke.name().into()),
            Key::OnClose => switch(self.leaves_on_close),
        }
    }
}
