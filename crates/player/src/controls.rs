//! The buttons on the stage, each as the scenario lines that it adds.

use crate::Player;
use crate::core::language::config::Config;
use crate::core::language::{Action, Subject, edit, quoted};
use crate::core::trace::Scope;
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::vocabulary::{BrokerId, ConsumerId, GroupId, Id, Key, TopicId, Verb};

/// How long the page's Restart leaves a consumer down.
pub const RESTART_GAP: Millis = 2 * SECOND;
const GROUP_NAMES: [&str; 2] = ["analytics", "fraud-detection"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    AddConsumer(GroupId),
    Consumer(Verb, ConsumerId),
    Restart(ConsumerId),
    /// A second process with the same instance id.
    Duplicate(ConsumerId),
    Broker(Verb, BrokerId),
    AddPartition(TopicId),
    AddGroup,
    DeleteGroup(GroupId),
}

impl Player {
    /// A refusal becomes the notice.
    pub fn press(&mut self, control: Control) {
        if let Err(refusal) = self.try_press(control) {
            (self.notice, self.undo) = (Some(refusal), None);
        }
    }

    fn try_press(&mut self, control: Control) -> Result<(), String> {
        let (plan, text) = (self.session.run().plan().clone(), self.text().to_string());
        let name = |consumer: ConsumerId| quoted(&plan.consumers[consumer]);
        match control {
            Control::AddConsumer(group) => self.act(&self.start_new(group)),
            Control::Consumer(verb, consumer) => self.act(&format!("{verb} {}", name(consumer))),
            Control::Restart(consumer) => self.restart(consumer, ""),
            Control::Duplicate(consumer) => self.duplicate(consumer),
            Control::Broker(verb, broker) => self.act(&format!("{verb} broker-{broker}")),
            Control::AddPartition(topic) => self.act(&format!(
                "partitions {} {}",
                quoted(&plan.topics[topic].name),
                self.session.run().present().snapshot(Scope::OUTLINE).topics[topic.index()]
                    .partitions
                    + 1
            )),
            Control::DeleteGroup(group) => {
                self.act(&format!("delete {}", quoted(&plan.groups[group].name)))
            }
            Control::AddGroup => {
                let mut names = GROUP_NAMES
                    .map(String::from)
                    .into_iter()
                    .chain((2..).map(|number| format!("group-{number}")));
                let group = names.find(|name| plan.subject(name).is_none()).unwrap_or_default();
                let base = if plan.topics.is_empty() {
                    edit::with_setup_line(&text, "topic orders partitions=3")
                } else {
                    text
                };
                self.act_on(
                    Some(&edit::with_setup_line(&base, &format!("group {group}"))),
                    &[(0, &format!("start {} group={group}", self.unused_name()))],
                )
            }
        }
    }

    /// Closes the consumer if it runs, and starts it again with these settings.
    pub fn restart(&mut self, consumer: ConsumerId, settings: &str) -> Result<(), String> {
        let name = quoted(&self.plan().consumers[consumer]);
        let (close, start) = (format!("close {name}"), format!("start {name}{settings}"));
        match self.session.run().present().consumer(consumer).and_then(|own| own.process) {
            Some(_) => self.act_on(None, &[(0, &close), (RESTART_GAP, &start)]),
            None => self.act(&start),
        }
    }

    /// A dynamic consumer has no id to share, so its group is made static from the start.
    fn duplicate(&mut self, consumer: ConsumerId) -> Result<(), String> {
        let config = self
            .session
            .run()
            .present()
            .consumer(consumer)
            .map(|own| own.setup)
            .ok_or("That consumer has not started.")?;
        let (text, group) =
            (self.text().to_string(), self.plan().groups[config.group].name.clone());
        let id =
            config.instance_id.clone().unwrap_or_else(|| self.plan().consumers[consumer].clone());
        let base = if config.instance_id.is_some() {
            text.clone()
        } else {
            edit::with_group_setting(&text, Some(&group), Key::InstanceId.name(), Some("{name}"))
        };
        self.act_on(
            Some(&base),
            &[(
                0,
                &format!("{} {}={}", self.start_new(config.group), Key::InstanceId, quoted(&id)),
            )],
        )?;
        if base != text {
            (self.undo, self.notice) = (
                Some(text),
                Some(format!(
                    "Only static consumers have an instance id to share, so {group} was replayed as a static group."
                )),
            );
        }
        Ok(())
    }

    fn start_new(&self, group: GroupId) -> String {
        let in_group = if group == GroupId::default() {
            String::new()
        } else {
            format!(" group={}", quoted(&self.plan().groups[group].name))
        };
        format!("start {}{in_group}", self.unused_name())
    }

    /// A chapter's future is dropped when the learner acts, so the names in it are free.
    fn unused_name(&self) -> String {
        let in_chapter = self.guide.as_ref().is_some_and(|guide| !guide.is_challenge());
        let is_free = |name: &String| match self.plan().subject(name) {
            Some(Subject::Consumer(id)) => in_chapter && !self.session.run().has_started(id),
            subject => subject.is_none(),
        };
        (1..).map(|number| format!("c{number}")).find(is_free).unwrap_or_default()
    }

    /// The control that a chapter is waiting for.
    pub fn wanted_control(&self) -> Option<Control> {
        let run = self.session.run();
        Some(match *self.guide.as_ref()?.wanted(&self.session)? {
            Action::Start(id, ref settings) if !run.has_started(id) => {
                let config = Config::of_consumer(self.plan(), id, settings);
                let others = run
                    .present()
                    .group(config.group, Scope::OUTLINE.with_consumers(usize::MAX))
                    .consumers;
                let twin = others.iter().find(|other| {
                    config.instance_id.is_some() && other.setup.instance_id == config.instance_id
                });
                twin.map_or(Control::AddConsumer(config.group), |twin| {
                    Control::Duplicate(twin.consumer)
                })
            }
            Action::Start(id, _) => Control::Consumer(Verb::Start, id),
            Action::Consumer(verb, id) => Control::Consumer(verb, id),
            Action::Broker(verb, broker) => Control::Broker(verb, broker),
            Action::Partitions(topic, _) => Control::AddPartition(topic),
            Action::Delete(group) => Control::DeleteGroup(group),
            Action::Rate(..) | Action::Expect(_) => return None,
        })
    }
}
