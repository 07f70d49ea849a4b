//! Performs a scenario's actions on real processes, on the wall clock.

use super::cluster::Cluster;
use super::host::{Heard, Host, check_interrupt};
use super::listener::Listener;
use crate::observed_facts::status_at;
use crate::recording::{Header, Recording, Seen, VERSION, plan_for_kafka};
use anyhow::{Context, Result, ensure};
use groupsim_core::internal::language::config::Config;
use groupsim_core::internal::language::settings::{BrokerKey, Setting, Settings};
use groupsim_core::internal::language::{Action, Plan, partitions_text};
use groupsim_core::internal::run::rigged::RiggedRun;
use groupsim_core::internal::vocabulary::time::{Millis, SECOND};
use groupsim_core::internal::vocabulary::{
    ConsumerId, HandCommit, Key, OnRevoke, PerId, PerPartition, Status, Verb,
};
use groupsim_core::{Client, Protocol};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const WARM_UP_TOPIC: &str = "groupsim-warm-up";
const TICK: Duration = Duration::from_millis(20);
const START_UP_LIMIT: Duration = Duration::from_secs(600);

pub struct Player {
    text: String,
    plan: Arc<Plan>,
    /// Runs the operator, and each consumer that is never sent a signal.
    shared: Host,
    /// For a consumer that is crashed or frozen, a JVM for each of its lives.
    dedicated: BTreeMap<ConsumerId, Vec<Host>>,
    /// For each `start` line to come, a process that waits for it, unless its client is Java's.
    waiting: PerId<ConsumerId, VecDeque<Option<Host>>>,
    /// Those that have been started. Any but the last may still be closing.
    started: PerId<ConsumerId, Vec<Option<Host>>>,
    settings: PerId<ConsumerId, Settings>,
    frozen: PerId<ConsumerId, bool>,
    /// Consulted only for how many records each partition should have by now.
    traffic: RiggedRun,
    produced: PerPartition<u64>,
    lines: Receiver<Heard>,
    listener: Listener,
    began: Option<Instant>,
    cluster: Cluster,
}

impl Player {
    /// Starts a cluster and warms up every JVM, so that playing can begin at once.
    /// The folder `logs` gets the scenario, and what the brokers and each consumer's process log.
    pub fn prepare(text: &str, logs: Option<PathBuf>) -> Result<Self> {
        let plan = Arc::new(plan_for_kafka(text)?);
        let (sender, lines) = mpsc::channel();
        if let Some(folder) = &logs {
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
            fs::write(folder.join("scenario.sim"), text)?;
        }
        let cluster = Cluster::start(&plan, sender, logs)?;
        let mut waiting = plan.consumers.map(|_| VecDeque::new());
        let mut is_java = Vec::new();
        for (_, id, config) in Config::of_each_start(&plan) {
            is_java.push(config.client == Client::Java);
            ensure!(
                config.client == Client::Java
                    || (config.assign.is_none() && config.on_revoke == OnRevoke::Return),
                "only Java's recorder plays `assign` and `on-revoke`"
            );
            ensure!(
                config.restore.is_none() && plan.topics.iter().all(|topic| topic.keys.is_none()),
                "no recorder plays `restore` or `keys`"
            );
            let log_name = format!("{}.{}", plan.consumers[id], waiting[id].len() + 1);
            let host = (config.client != Client::Java)
                .then(|| Host::for_consumer(config.client, &log_name, &cluster.outlets));
            waiting[id].push_back(host.transpose()?);
        }
        let mut is_java = is_java.into_iter();
        let mut dedicated = BTreeMap::<_, Vec<_>>::new();
        let mut needs_host = plan.consumers.map(|_| true);
        for (index, timed) in plan.actions.iter().enumerate() {
            let is_signalled = |id| {
                plan.actions[index..].iter().any(|later| matches!(later.action, Action::Consumer(Verb::Crash | Verb::Freeze, victim) if victim == id))
            };
            match timed.action {
                Action::Start(id, _)
                    if is_java.next() == Some(true)
                        && is_signalled(id)
                        && std::mem::take(&mut needs_host[id]) =>
                {
                    dedicated
                        .entry(id)
                        .or_default()
                        .push(Host::for_java_consumers(128, &cluster.outlets)?)
                }
                Action::Consumer(Verb::Crash, id) => needs_host[id] = true,
                _ => {}
            }
        }
        let mut player = Self {
            text: text.into(),
            shared: Host::for_java_consumers(1000, &cluster.outlets)?,
            dedicated,
            waiting,
            started: plan.consumers.map(|_| Vec::new()),
            settings: plan.consumers.map(|_| Settings::default()),
            frozen: plan.consumers.map(|_| false),
            traffic: RiggedRun::plain(plan.clone()),
            produced: PerPartition::default(),
            lines,
            listener: Listener::default(),
            began: None,
            cluster,
            plan,
        };
        player.set_up().with_context(|| player.last_errors())?;
        Ok(player)
    }

    fn last_errors(&self) -> String {
        let log =
            fs::read_to_string(self.cluster.folder.path().join("errors.log")).unwrap_or_default();
        let causes: Vec<&str> =
            log.lines().filter(|line| !line.starts_with(char::is_whitespace)).collect();
        format!("Kafka's last errors: {:?}", &causes[causes.len().saturating_sub(3)..])
    }

    fn set_up(&mut self) -> Result<()> {
        let plan = self.plan.clone();
        let others = self.waiting.iter().flatten().flatten().count();
        self.await_ready(plan.brokers + 1 + others)?;
        self.shared.tell(&["operate", &self.cluster.bootstrap])?;
        let internal = [
            ("__consumer_offsets", plan.broker_settings.get(BrokerKey::OffsetsPartitions) as usize),
            (WARM_UP_TOPIC, 1),
        ];
        for (topic, partitions) in internal
            .into_iter()
            .chain(plan.topics.iter().map(|topic| (&*topic.name, topic.partitions)))
        {
            self.shared.tell(&[
                "create",
                topic,
                &partitions.to_string(),
                &plan.brokers.to_string(),
            ])?;
        }
        self.shared.tell(&["produce", WARM_UP_TOPIC, "0", "1"])?;
        self.produce()?;
        self.shared.tell(&["flush", ""])?;
        self.await_ready(1)?;

        let session = 45_000.clamp(
            plan.broker_settings.get(BrokerKey::MinSession),
            plan.broker_settings.get(BrokerKey::MaxSession),
        );
        let protocols: BTreeSet<Protocol> =
            Config::of_each_start(&plan).map(|(.., config)| config.protocol).collect();
        let servers = format!("bootstrap.servers={}", self.cluster.bootstrap);
        let hosts: Vec<&Host> = self.dedicated.values().flatten().chain([&self.shared]).collect();
        for (index, host) in hosts.iter().enumerate() {
            for &protocol in &protocols {
                let setting = if protocol == Protocol::Classic {
                    format!("session.timeout.ms={session}")
                } else {
                    format!("group.protocol={protocol}")
                };
                let group = format!("group.id={WARM_UP_TOPIC}-{protocol}-{index}");
                host.tell(&[
                    "warm-up",
                    WARM_UP_TOPIC,
                    &servers,
                    &setting,
                    &group,
                    "auto.offset.reset=earliest",
                ])?;
            }
        }
        self.await_ready(hosts.len() * protocols.len())?;
        self.listener.groups = plan.groups.iter().map(|group| group.name.to_string()).collect();
        plan.groups.iter().try_for_each(|group| self.shared.tell(&["watch", &group.name]))
    }

    fn await_ready(&mut self, count: usize) -> Result<()> {
        let (goal, since) = (self.listener.readies + count, Instant::now());
        while self.listener.readies < goal {
            ensure!(
                since.elapsed() < START_UP_LIMIT,
                "Kafka did not answer within {START_UP_LIMIT:?}"
            );
            self.listen(TICK)?;
        }
        Ok(())
    }

    fn elapsed(&self, at: Instant) -> Millis {
        self.began.map_or(0, |began| at.saturating_duration_since(began).as_millis() as Millis)
    }

    fn listen(&mut self, length: Duration) -> Result<()> {
        let until = Instant::now() + length;
        while let Ok((at, line)) =
            self.lines.recv_timeout(until.saturating_duration_since(Instant::now()))
        {
            self.listener.hear(self.elapsed(at), &line)?;
        }
        check_interrupt()
    }

    /// Soon after a closing `expect`, or else once the simulation has gone quiet.
    pub fn end_of(plan: &Plan) -> Millis {
        let mut last = plan.last_line_at();
        if plan.actions.last().is_some_and(|timed| matches!(timed.action, Action::Expect(_))) {
            return last + SECOND;
        }
        RiggedRun::plain(Arc::new(plan.clone()))
            .advance(plan.default_end(), &mut |event| last = last.max(event.at));
        plan.default_end().min(last + 8 * SECOND)
    }

    pub fn play(mut self, after: Duration) -> Result<Recording> {
        self.listen(after)?;
        let (plan, end) = (self.plan.clone(), Self::end_of(&self.plan));
        if let Some(start_up) = self.cluster.outlets.log("brokers")? {
            start_up.set_len(0)?;
        }
        self.began = Some(Instant::now());
        for instant in plan.actions.chunk_by(|a, b| a.at == b.at) {
            self.wait_until(instant[0].at)?;
            instant.iter().try_for_each(|timed| self.perform(&timed.action))?;
            if instant.iter().any(|timed| matches!(timed.action, Action::Expect(_))) {
                self.measure()?;
            }
        }
        self.wait_until(end)?;
        self.measure()?;
        self.listen(Duration::from_millis(300))?;

        let mut entries = std::mem::take(&mut self.listener.entries);
        let is_described = |name: &str| {
            entries.iter().rev().filter(|entry| entry.of == name).find_map(|entry| {
                match entry.seen {
                    Seen::Described { coordinator, .. } => Some(coordinator.is_some()),
                    _ => None,
                }
            })
        };
        for group in plan
            .groups
            .iter()
            .filter(|group| self.cluster.any_broker_up() && is_described(&group.name) == Some(true))
            .collect::<Vec<_>>()
        {
            self.shared.tell(&["tool", &group.name])?;
            self.await_ready(1)?;
        }
        entries.extend(
            self.listener.entries.drain(..).filter(|entry| matches!(entry.seen, Seen::Tool { .. })),
        );
        entries.retain(|entry| {
            entry.ms <= end
                || matches!(entry.seen, Seen::Lag { .. } | Seen::Records { .. } | Seen::Tool { .. })
        });
        entries.sort_by_key(|entry| entry.ms);
        Ok(Recording {
            header: Header {
                version: VERSION,
                kafka: self.listener.kafka.clone(),
                clients: self.listener.clients.clone(),
                end_ms: end,
                scenario: self.text.clone(),
            },
            entries,
        })
    }

    fn wait_until(&mut self, at: Millis) -> Result<()> {
        while let Some(left @ 1..) = at.checked_sub(self.elapsed(Instant::now())) {
            self.listen(TICK.min(Duration::from_millis(left)))?;
            // Stopping short of the action keeps records out of partitions that it has yet to create.
            self.traffic.advance(self.elapsed(Instant::now()).min(at - 1), &mut |_| {});
            self.produce()?;
        }
        Ok(())
    }

    fn produce(&mut self) -> Result<()> {
        for (partition, end) in self.traffic.log_ends() {
            let missing = end - std::mem::replace(self.produced.slot(partition), end);
            if missing > 0 {
                self.shared.tell(&[
                    "produce",
                    &self.plan.topics[partition.topic].name,
                    &partition.index.to_string(),
                    &missing.to_string(),
                ])?;
            }
        }
        Ok(())
    }

    fn measure(&mut self) -> Result<()> {
        for (id, group) in self.plan.groups.entries() {
            let partitions = self.traffic.partitions_ever_read(id);
            let log_end: u64 =
                partitions.iter().map(|progress| self.produced.get(progress.partition)).sum();
            self.shared.tell(&["offsets", &group.name, &log_end.to_string()])?;
            self.listener.note(
                self.elapsed(Instant::now()),
                &group.name,
                self.listener.records(&group.name),
            );
        }
        Ok(())
    }

    fn perform(&mut self, action: &Action) -> Result<()> {
        match *action {
            Action::Start(id, ref settings) => self.act_on_consumer(Verb::Start, id, settings),
            Action::Consumer(Verb::Evict, id) => {
                let config = Config::of_consumer(&self.plan, id, &self.settings[id]);
                let group = &self.plan.groups[config.group].name;
                config
                    .instance_id
                    .map_or(Ok(()), |instance_id| self.shared.tell(&["evict", group, &instance_id]))
            }
            Action::Consumer(verb, id) => self.act_on_consumer(verb, id, &Settings::default()),
            Action::Broker(verb, broker) => self.cluster.act(verb, broker.number()),
            Action::Partitions(topic, count) => {
                self.shared.tell(&["grow", &self.plan.topics[topic].name, &count.to_string()])
            }
            Action::Delete(group) => self.shared.tell(&["delete", &self.plan.groups[group].name]),
            Action::Reset(group, to) => {
                let partitions = self.traffic.partitions_ever_read(group);
                let topics: BTreeSet<&str> = partitions
                    .iter()
                    .map(|log| &*self.plan.topics[log.partition.topic].name)
                    .collect();
                let (name, to) = (&*self.plan.groups[group].name, to.to_string());
                self.shared.tell(&[vec!["reset", name, &to], Vec::from_iter(topics)].concat())
            }
            Action::Trim(topic, before) => {
                let ends = self.traffic.log_ends().into_iter();
                let starts = ends.filter(|(partition, _)| partition.topic == topic);
                let starts: Vec<String> =
                    starts.map(|(_, end)| before.min(end).to_string()).collect();
                self.shared.tell(&["trim", &self.plan.topics[topic].name, &starts.join(",")])
            }
            Action::Rate(..) | Action::Expect(_) => Ok(()),
        }
    }

    fn host_of(&self, id: ConsumerId) -> &Host {
        let other = self.started[id].last().and_then(Option::as_ref);
        other.or_else(|| self.dedicated.get(&id)?.last()).unwrap_or(&self.shared)
    }

    /// Like the simulation, it ignores what is impossible.
    fn act_on_consumer(&mut self, verb: Verb, id: ConsumerId, settings: &Settings) -> Result<()> {
        let (name, now) = (self.plan.consumers[id].clone(), self.elapsed(Instant::now()));
        let (status, mut start) = status_at(
            self.listener
                .entries
                .iter()
                .filter(|entry| *entry.of == *name)
                .map(|entry| &entry.seen),
        );
        let has_supervisor =
            Config::of_consumer(&self.plan, id, &self.settings[id]).restart_after.is_some();
        let is_alive = !matches!(status, Status::Stopped | Status::Failed);
        let is_possible = match verb {
            Verb::Start => !is_alive,
            Verb::Close | Verb::Crash if status == Status::Failed => has_supervisor,
            Verb::Close => is_alive && !self.frozen[id],
            _ => is_alive,
        };
        let next = if verb == Verb::Start { self.waiting[id].pop_front() } else { None };
        if !is_possible {
            return Ok(());
        }
        if verb == Verb::Start && status == Status::Failed {
            self.host_of(id).tell(&["close", &name])?;
        }
        self.started[id].extend(next);
        let link = self.cluster.links.get(&id);
        match verb {
            Verb::Start => {
                link.iter().for_each(|(link, _)| link.heal());
                (start, self.settings[id], self.frozen[id]) =
                    (start + 1, self.settings[id].overlaid(settings), false);
                let config = Config::of_consumer(&self.plan, id, &self.settings[id]);
                self.listener
                    .group_of
                    .insert(name.to_string(), self.plan.groups[config.group].name.to_string());
                let words = start_command(
                    &self.plan,
                    &config,
                    &name,
                    start,
                    link.map_or(&self.cluster.bootstrap, |(_, servers)| servers),
                );
                self.host_of(id).tell(&words.iter().map(String::as_str).collect::<Vec<_>>())?;
            }
            Verb::Crash => {
                let other = self.started[id].pop().flatten();
                drop(other.or_else(|| self.dedicated.get_mut(&id)?.pop()))
            }
            Verb::Freeze => {
                self.frozen[id] = true;
                self.host_of(id).signal("STOP")?;
            }
            Verb::Cut => link.iter().for_each(|(link, _)| link.cut()),
            _ => {
                self.host_of(id).tell(&[verb.name(), &name])?;
                if verb == Verb::Resume {
                    link.iter().for_each(|(link, _)| link.heal());
                    if std::mem::take(&mut self.frozen[id]) {
                        self.host_of(id).signal("CONT")?;
                    }
                }
            }
        }
        self.listener.note(now, &name, Seen::Did { verb: verb.name().into(), start });
        Ok(())
    }
}

fn start_command(
    plan: &Plan,
    config: &Config,
    name: &str,
    start: u32,
    servers: &str,
) -> Vec<String> {
    let topics =
        config.topics.iter().map(|&topic| &*plan.topics[topic].name).collect::<Vec<_>>().join(",");
    let restart_after = config.restart_after.map_or("-1".into(), |delay| delay.to_string());
    let assign = partitions_text(plan, &config.assign.clone().unwrap_or_default());
    let head = [
        "start".into(),
        name.into(),
        start.to_string(),
        format!("topics={topics}"),
        format!("work={}", config.work),
        format!("restart-after={restart_after}"),
        format!("assign={assign}"),
        format!("exits-on-commit-failure={}", config.exits_on_commit_failure),
        format!("hangs-on-revoke={}", config.on_revoke == OnRevoke::Hang),
        format!("leaves-on-close={}", config.leaves_on_close),
        format!("bootstrap.servers={servers}"),
    ];
    let settings = match config.client {
        Client::Java => [config.java_properties(plan), java_application(config)].concat(),
        _ => written_settings(plan, config),
    };
    head.into_iter()
        .chain(settings.into_iter().map(|(key, value)| format!("{key}={value}")))
        .collect()
}

/// What only Java's recorder plays.
fn java_application(config: &Config) -> Vec<(&'static str, String)> {
    let commit = match config.hand_commit() {
        None => "auto".into(),
        Some(HandCommit::Every(interval)) => interval.to_string(),
        Some(commit) => commit.text(),
    };
    let commits_on_revoke = config.on_revoke == OnRevoke::Commit;
    vec![("commit", commit), ("commits-on-revoke", commits_on_revoke.to_string())]
}

/// Under Kafka's names, which each recorder turns into its client's. The rest is left to that client's defaults.
fn written_settings(plan: &Plan, config: &Config) -> Vec<(&'static str, String)> {
    let value = |key: Key| match config.written.get(key) {
        Some(Setting::Number(number)) => Some(number.to_string()),
        None if key != Key::ClientId
            && (key, config.protocol) != (Key::Protocol, Protocol::Consumer) =>
        {
            None
        }
        _ => config.text(plan, key),
    };
    let keys = Key::ALL.iter().filter(|&&key| key < Key::Client);
    let group = ("group.id", plan.groups[config.group].name.to_string());
    keys.filter_map(|&key| Some((key.name(), value(key)?))).chain([group]).collect()
}
