//! The settings dialog: its fields, and what applying them does to the text.

use crate::Player;
use crate::core::language::config::Config;
use crate::core::language::settings::BrokerKey;
use crate::core::language::{Action, ParseError, Plan, Subject, edit, is_null, quoted};
use crate::core::trace::Scope;
use crate::core::vocabulary::{Client, Id, Key, OnRevoke, Protocol, Rules, TopicId, time};
use crate::core::words::edits::{self, Request};
use crate::lessons::guide::Guide;
use crate::playback::session;
use crate::player::acting::pending_restart;
use crate::player::editing::Edit;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Consumer(Key),
    Broker(BrokerKey),
    Rate(TopicId),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub target: Target,
    pub label: String,
    pub help: &'static str,
    /// Empty while the default applies.
    pub value: String,
    pub default: String,
    /// Values to choose from, with their labels. With none, the value is typed.
    pub choices: Vec<(String, String)>,
    pub is_advanced: bool,
}

/// What is wrong with a typed value, or doubtful about it.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// `None` if no one field is at fault.
    pub target: Option<Target>,
    pub text: String,
    pub is_error: bool,
}

/// Changed fields, in the scenario's terms.
struct Written {
    /// With the group's and the brokers' settings.
    text: String,
    /// For a consumer's `start` line.
    of_consumer: String,
    rates: Vec<String>,
}

const BASIC: [Key; 7] = [
    Key::InstanceId,
    Key::SessionTimeout,
    Key::HeartbeatInterval,
    Key::MaxPollInterval,
    Key::RebalanceTimeout,
    Key::Work,
    Key::Client,
];
const ADVANCED: [Key; 17] = [
    Key::Protocol,
    Key::MaxPollRecords,
    Key::Strategy,
    Key::RemoteAssignor,
    Key::AutoCommit,
    Key::AutoCommitInterval,
    Key::Commit,
    Key::OffsetReset,
    Key::MetadataMaxAge,
    Key::ReadTimeout,
    Key::Restore,
    Key::RestartAfter,
    Key::Topics,
    Key::Assign,
    Key::OnCommitFailure,
    Key::OnRevoke,
    Key::OnClose,
];

fn help(key: Key) -> (&'static str, &'static [&'static str]) {
    match key {
        Key::InstanceId => ("Static or dynamic membership", &["{name}", "shared"]),
        Key::SessionTimeout => ("Silence that counts as death", &[]),
        Key::HeartbeatInterval => ("Time between heartbeats", &[]),
        Key::MaxPollInterval => ("Longest gap between polls", &[]),
        Key::RebalanceTimeout => ("How long a rebalance waits for it", &[]),
        Key::ReadTimeout => ("How long it waits for the answer to a join", &[]),
        Key::Client => ("Its client library. Apply to see its settings", Client::NAMES),
        Key::Work => ("Time to process one record", &[]),
        Key::MaxPollRecords => ("Most records in a batch", &[]),
        Key::Strategy => (
            "How the leader divides partitions",
            &["range", "roundrobin", "sticky", "cooperative-sticky"],
        ),
        Key::RemoteAssignor => ("How the broker divides partitions", &["uniform", "range"]),
        Key::AutoCommit => ("If false, the application commits by hand", &["true", "false"]),
        Key::AutoCommitInterval => ("Time between automatic commits", &[]),
        Key::Commit => (
            "When it commits by hand: by the batch, or by the clock",
            &["after", "before", "async", "1s", "5s", "30s", "1m"],
        ),
        Key::OffsetReset => {
            ("Where to start with no valid offset", &["latest", "earliest", "none"])
        }
        Key::MetadataMaxAge => ("Time between metadata refreshes", &[]),
        Key::Restore => ("Time to rebuild its state for a partition that is new to it", &[]),
        Key::RestartAfter => ("A supervisor's delay after a fatal error", &[]),
        Key::Protocol => ("The classic protocol, or KIP-848", Protocol::NAMES),
        Key::Assign => ("Partitions picked by hand, as in orders:0,1", &[]),
        Key::OnCommitFailure => ("What it does when a commit is refused", &["continue", "exit"]),
        Key::OnRevoke => ("What its revoke callback does", OnRevoke::NAMES),
        Key::OnClose => ("With leave, a static member goes for good", &["default", "leave"]),
        _ => ("Its subscription", &[]),
    }
}

impl Player {
    pub fn config_of(&self, subject: Subject) -> Config {
        match subject {
            Subject::Group(group) => Config::of_group(self.plan(), group),
            Subject::Consumer(id) => {
                let started_with = self.session.run().replay.settings_of(id);
                // Settings that were just applied count, though the restart is not over.
                match pending_restart(self.plan(), id, self.session.now())
                    .map(|timed| &timed.action)
                {
                    Some(Action::Start(_, new)) => {
                        Config::of_consumer(self.plan(), id, &started_with.overlaid(new))
                    }
                    _ => Config::of_consumer(self.plan(), id, started_with),
                }
            }
        }
    }

    pub fn settings_fields(&self, subject: Subject) -> Vec<Field> {
        let (plan, config) = (self.plan(), self.config_of(subject));
        let mut bare = plan.clone();
        bare.groups[config.group].settings = config.written.only(Key::Client);
        let defaults = Config::of_group(&bare, config.group);
        // Another library is another application, not a fix.
        let in_challenge = self.guide.as_ref().is_some_and(Guide::is_challenge);
        let is_offered = |key: Key| {
            key.applies_to(config.protocol)
                && config.profile.has(key)
                && !(key == Key::Client && in_challenge)
        };
        let consumer_field = |&key: &Key| {
            let is_set = config.written.get(key).is_some();
            let value = config.text(plan, key).filter(|_| is_set).unwrap_or_default();
            let default = match key {
                Key::Client => None,
                Key::RebalanceTimeout if !is_set => config.text(plan, key),
                _ => defaults.text(plan, key),
            };
            let default = default.unwrap_or_else(|| {
                match key {
                    Key::Client => Client::DEFAULT.name(),
                    Key::RemoteAssignor => "uniform",
                    Key::Assign => "none",
                    _ => "never",
                }
                .into()
            });
            let (help, listed) = help(key);
            let is_shipped = |choice: &&str| {
                key != Key::Strategy
                    || config.profile.assignors.iter().any(|assignor| assignor.name() == *choice)
            };
            let listed: Vec<&str> = listed.iter().copied().filter(is_shipped).collect();
            let label = |choice: &str| match (key, choice) {
                (Key::InstanceId, "") => "Dynamic: no id".into(),
                (Key::InstanceId, "{name}") => "Static: each its own id".into(),
                (Key::InstanceId, id) => format!("Static: all use “{id}”"),
                (_, "") => format!("Default ({default})"),
                _ => choice.into(),
            };
            let typed =
                Some(value.as_str()).filter(|value| !value.is_empty() && !listed.contains(value));
            let choices = [""]
                .into_iter()
                .chain(listed.iter().copied())
                .chain(typed)
                .filter(|_| !listed.is_empty());
            let choices = choices.map(|choice| (choice.into(), label(choice))).collect();
            (is_set || is_offered(key)).then(|| Field {
                target: Target::Consumer(key),
                label: key.name().into(),
                help,
                value,
                default,
                choices,
                is_advanced: !BASIC.contains(&key),
            })
        };
        let mut fields: Vec<Field> =
            BASIC.iter().chain(&ADVANCED).filter_map(consumer_field).collect();
        if matches!(subject, Subject::Group(_)) {
            let typed = |target, label, help, value, default, is_advanced| Field {
                target,
                label,
                help,
                value,
                default,
                choices: Vec::new(),
                is_advanced,
            };
            let broker_keys: &[(BrokerKey, &str)] = match config.protocol {
                _ if plan.rules == Rules::Course => &[],
                Protocol::Consumer => &[
                    (
                        BrokerKey::ConsumerSession,
                        "On the broker, which allows 45s to 1m by default",
                    ),
                    (
                        BrokerKey::ConsumerHeartbeat,
                        "On the broker, which allows 5s to 15s by default",
                    ),
                ],
                _ => &[(BrokerKey::InitialDelay, "On the broker: an Empty group's wait")],
            };
            for &(key, help) in broker_keys {
                let value =
                    plan.broker_settings.explicit(key).map(time::literal).unwrap_or_default();
                let default = time::literal(key.default_value());
                fields.push(typed(
                    Target::Broker(key),
                    key.name().into(),
                    help,
                    value,
                    default,
                    config.protocol != Protocol::Consumer,
                ));
            }
            let topics = self.session.run().present().snapshot(Scope::OUTLINE).topics;
            for &topic in config.topics.iter().take(8) {
                let rate = time::decimal(topics[topic.index()].milli_rate);
                fields.push(typed(
                    Target::Rate(topic),
                    format!("Traffic on {}", plan.topics[topic].name),
                    "Records a second, from now on",
                    rate.clone(),
                    rate,
                    false,
                ));
            }
        }
        fields
    }

    fn write(&self, subject: Subject, changed: &[Field]) -> Written {
        let plan = self.plan();
        let mut written =
            Written { text: self.text().into(), of_consumer: String::new(), rates: Vec::new() };
        for field in changed {
            let value =
                Some(field.value.trim()).filter(|value| !value.is_empty() && !is_null(value));
            match (field.target, subject) {
                (Target::Rate(topic), _) => written.rates.push(format!(
                    "rate {} {}",
                    quoted(&plan.topics[topic].name),
                    quoted(value.unwrap_or(&field.default))
                )),
                (Target::Broker(key), _) => {
                    written.text = edit::with_broker_setting(&written.text, key.name(), value)
                }
                (Target::Consumer(key), Subject::Group(group)) => {
                    let group = Some(&*plan.groups[group].name);
                    written.text = edit::with_group_setting(&written.text, group, key.name(), value)
                }
                (Target::Consumer(key), Subject::Consumer(_)) => {
                    let unset = if key.can_be_unset() { "none" } else { &field.default };
                    written.of_consumer += &format!(" {key}={}", quoted(value.unwrap_or(unset)));
                }
            }
        }
        written
    }

    fn plan_with(&self, subject: Subject, changed: &[Field]) -> Result<Arc<Plan>, ParseError> {
        let Written { text, of_consumer, rates } = self.write(subject, changed);
        let start = (!of_consumer.is_empty())
            .then(|| format!("start {}{of_consumer}", quoted(self.plan().name(subject))));
        let add =
            |text: String, action: &String| edit::with_action(&text, self.session.now(), action);
        session::parse(&rates.iter().chain(&start).fold(text, add))
    }

    /// What to say at each changed field. Each is tried alone, to tell whose fault a complaint is.
    pub fn check_settings(&self, subject: Subject, changed: &[Field]) -> Vec<Remark> {
        let together = self.plan_with(subject, changed);
        let count = |plan: &Plan, cause: &str| {
            plan.warnings.iter().filter(|warning| warning.cause == cause).count()
        };
        let remark = |field: &Field| {
            let (text, is_error) = match self.plan_with(subject, std::slice::from_ref(field)) {
                Err(error) => (Some(error.cause).filter(|_| together.is_err())?, true),
                Ok(plan) => {
                    let mut causes = plan.warnings.iter().map(|warning| &warning.cause);
                    // Another of the changes may be just what it lacks.
                    let remains =
                        |cause: &str| together.as_ref().map_or(true, |all| count(all, cause) > 0);
                    let new = causes.find(|cause| {
                        count(&plan, cause) > count(self.plan(), cause) && remains(cause)
                    });
                    (new?.clone(), false)
                }
            };
            Some(Remark { target: Some(field.target), text, is_error })
        };
        let mut remarks: Vec<Remark> = changed.iter().filter_map(remark).collect();
        if let Some(error) =
            together.err().filter(|_| !remarks.iter().any(|remark| remark.is_error))
        {
            remarks.push(Remark { target: None, text: error.cause, is_error: true });
        }
        remarks
    }

    /// A group's settings hold from the start, so the run is replayed. A consumer's take a restart.
    pub fn apply_settings(
        &mut self,
        subject: Subject,
        changed: &[Field],
    ) -> Result<(), Vec<Remark>> {
        let remarks = self.check_settings(subject, changed);
        if remarks.iter().any(|remark| remark.is_error) {
            return Err(remarks);
        }
        let Written { text, of_consumer, rates } = self.write(subject, changed);
        let request = Request::Settings(self.plan().name(subject).into());
        let rates: Vec<_> = rates.iter().map(|rate| (0, rate.as_str())).collect();
        let outcome = match subject {
            _ if changed.is_empty() => Ok(()),
            Subject::Consumer(id) => self.restart(request, id, &of_consumer),
            Subject::Group(_) if rates.is_empty() => {
                self.commit(Edit::new(request, text)).map_err(|error| edits::impossible(&error))
            }
            Subject::Group(_) => self.act_on(Edit::new(request, text), &rates),
        };
        outcome.map_err(|text| vec![Remark { target: None, text, is_error: true }])
    }
}
