//! What a press of each button on the stage does, as the scenario lines that it adds.

use crate::Player;
use crate::core::language::config::Config;
use crate::core::language::{Action, RESTART_GAP, Subject, edit, quoted};
use crate::core::trace::Scope;
use crate::core::vocabulary::{ConsumerId, GroupId, Id, Key, Protocol, ResetTo, TopicId, Verb};
use crate::core::words::edits::{self, Effect, Request};
use crate::playback::session::Run;
use crate::player::editing::Edit;
use crate::stage::controls::Control;

const GROUP_NAMES: [&str; 2] = ["analytics", "fraud-detection"];

impl Player {
    /// A refusal becomes the notice.
    pub fn press(&mut self, control: Control) {
        if let Err(refusal) = self.try_press(control) {
            self.view.complain(refusal);
        }
    }

    fn try_press(&mut self, control: Control) -> Result<(), String> {
        let plan = self.session.run().plan().clone();
        let name = |consumer: ConsumerId| quoted(&plan.consumers[consumer]);
        match control {
            Control::AddConsumer(group) => self.act(&self.start_new(group)),
            Control::Consumer(verb, consumer) => self.act(&format!("{verb} {}", name(consumer))),
            Control::Restart(consumer) => {
                self.restart(Request::Action(format!("restart {}", name(consumer))), consumer, "")
            }
            Control::Duplicate(consumer) => self.duplicate(consumer),
            Control::Broker(verb, broker) => self.act(&format!("{verb} broker-{broker}")),
            Control::AddPartition(topic) => self.add_partition(topic),
            Control::DeleteGroup(group) => {
                self.act(&format!("delete {}", quoted(&plan.groups[group].name)))
            }
            Control::ResetOffsets(group, to) => {
                self.act(&format!("reset {} to={to}", quoted(&plan.groups[group].name)))
            }
            Control::AddGroup => self.add_group(),
            Control::Roll(group, protocol) => self.roll(group, protocol),
        }
    }

    /// A topic never shrinks, so later lines that this overtakes must go.
    fn add_partition(&mut self, topic: TopicId) -> Result<(), String> {
        let outline = self.session.run().present().snapshot(Scope::OUTLINE);
        let count = outline.topics[topic.index()].partitions + 1;
        let action = format!("partitions {} {count}", quoted(&self.plan().topics[topic].name));
        let overtaken: Vec<usize> = (self.plan().actions.iter())
            .filter(|timed| timed.action == Action::Partitions(topic, count))
            .map(|timed| timed.line)
            .collect();
        let mut edit = self.edit_for(&action);
        if !overtaken.is_empty() && !self.runs_a_chapter() {
            edit.text = edit::without_lines(&edit.text, &overtaken);
            edit.effects.push(Effect::Overtook(overtaken.len()));
        }
        self.act_on(edit, &[(0, &action)])
    }

    /// A client refuses to start with the other protocol's settings, so those are taken back.
    fn roll(&mut self, group: GroupId, protocol: Option<Protocol>) -> Result<(), String> {
        let mut action = format!("roll {}", quoted(&self.plan().groups[group].name));
        if let Some(protocol) = protocol {
            action += &format!(" {}={protocol}", Key::Protocol);
            let configs = Config::of_each_start(self.plan()).map(|(.., config)| config);
            let of_group: Vec<Config> = configs.filter(|config| config.group == group).collect();
            let is_set = |key: Key| of_group.iter().any(|config| config.written.get(key).is_some());
            for key in Key::ALL.iter().filter(|&&key| !key.applies_to(protocol) && is_set(key)) {
                action += &format!(" {key}=none");
            }
        }
        self.act(&action)
    }

    fn add_group(&mut self) -> Result<(), String> {
        let mut names = GROUP_NAMES
            .map(String::from)
            .into_iter()
            .chain((2..).map(|number| format!("group-{number}")));
        let group = names.find(|name| self.plan().subject(name).is_none()).unwrap_or_default();
        let line = format!("group {group}");
        let mut edit = self.edit_for(&line);
        if self.plan().topics.is_empty() {
            edit.text = edit::with_setup_line(&edit.text, "topic orders partitions=3");
            edit.effects.push(Effect::AddedTopic);
        }
        edit.text = edit::with_setup_line(&edit.text, &line);
        self.act_on(edit, &[(0, &format!("start {} group={group}", self.unused_name()))])
    }

    /// Closes the consumer if it runs on either side, and starts it again with these settings.
    pub(crate) fn restart(
        &mut self,
        request: Request,
        consumer: ConsumerId,
        settings: &str,
    ) -> Result<(), String> {
        let name = quoted(&self.plan().consumers[consumer]);
        let (close, start) = (format!("close {name}"), format!("start {name}{settings}"));
        let edit = Edit::new(request, self.text().into());
        let is_running =
            |run: &Run| run.present().consumer(consumer).is_some_and(|seen| seen.process.is_some());
        match self.session.runs.iter().any(is_running) {
            true => self.act_on(edit, &[(0, &close), (RESTART_GAP, &start)]),
            false => self.act_on(edit, &[(0, &start)]),
        }
    }

    /// A dynamic consumer has no id to share, so its group is made static from the start.
    fn duplicate(&mut self, consumer: ConsumerId) -> Result<(), String> {
        let setup =
            self.session.run().present().consumer(consumer).ok_or(edits::NOT_STARTED)?.setup;
        let id = setup.instance_id.as_ref().unwrap_or(&self.plan().consumers[consumer]);
        // Without quotes, `none` would take the id away.
        let id = if id.eq_ignore_ascii_case("none") {
            crate::core::language::in_quotes(id)
        } else {
            quoted(id)
        };
        let action = format!("{} {}={id}", self.start_new(setup.group), Key::InstanceId);
        let mut edit = self.edit_for(&action);
        if setup.instance_id.is_none() {
            let group = &self.plan().groups[setup.group].name;
            edit.text = edit::with_group_setting(
                &edit.text,
                Some(group),
                Key::InstanceId.name(),
                Some("{name}"),
            );
            edit.effects.push(Effect::MadeStatic(group.to_string()));
        }
        self.act_on(edit, &[(0, &action)])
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
        let in_chapter = self.runs_a_chapter();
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
            Action::Reset(group, to @ (ResetTo::Earliest | ResetTo::Latest)) => {
                Control::ResetOffsets(group, to)
            }
            Action::Reset(..) | Action::Trim(..) | Action::Rate(..) | Action::Expect(_) => {
                return None;
            }
        })
    }
}
