//! A named consumer across its restarts, and the supervisor that may restart it.

mod application;
mod batch;
mod caches;
mod callbacks;
mod classic;
mod client;
mod farewell;
mod manual;
mod modern;
mod process;

pub use process::Process;

use crate::language::Plan;
use crate::language::config::Config;
use crate::language::settings::{BrokerKey, Settings};
use crate::trace::{ConsumerEvent, Note, Refusal, Setup, Timer};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    BrokerId, ConsumerId, Ending, Failure, GroupId, Key, Partition, Partitions, Phase, Protocol,
    Status, Swap, Verb,
};
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::races::Delay;
use crate::world::wire::{Peer, ProcessId, Response};
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use caches::Caches;
use farewell::Farewell;

#[derive(Clone, Debug)]
pub struct Consumer {
    pub id: ConsumerId,
    /// Gathered from all its `start` lines so far.
    pub settings: Settings,
    /// `None` until its first start.
    pub config: Option<Arc<Config>>,
    pub setup: Option<Arc<Setup>>,
    pub starts: u32,
    /// `None` until it has started as a static member.
    pub course_epoch: Option<u32>,
    pub error: Option<Failure>,
    pub ending: Option<Ending>,
    /// When its supervisor starts it again.
    pub restart_at: Deadline,
    pub process: Option<Box<Process>>,
    pub phase: Phase,
    /// Its earlier processes that are still closing.
    farewells: Vec<Farewell>,
    was_cut_when_stopped: bool,
    /// What the tally has it down as holding, and whether as reading.
    tallied: (Partitions, bool),
    /// Of those, the ones that it has down as not ready to be read.
    tallied_rebuilding: Partitions,
    /// `None` for an application that keeps no state.
    caches: Option<Box<Caches>>,
}

impl Consumer {
    pub fn new(id: ConsumerId) -> Self {
        Self {
            id,
            settings: Settings::default(),
            config: None,
            setup: None,
            starts: 0,
            course_epoch: None,
            error: None,
            ending: None,
            restart_at: Deadline::UNSET,
            process: None,
            phase: Phase::Stopped,
            farewells: Vec::new(),
            was_cut_when_stopped: false,
            tallied: Default::default(),
            tallied_rebuilding: Partitions::default(),
            caches: None,
        }
    }

    pub fn process_id(&self) -> ProcessId {
        ProcessId { consumer: self.id, start: self.starts }
    }

    pub fn status(&self) -> Status {
        match &self.process {
            Some(process) => process.status(),
            None if self.ending == Some(Ending::Failed) => Status::Failed,
            None => Status::Stopped,
        }
    }

    /// Its process, if it has one, and the group of that.
    pub fn running(&mut self) -> Option<(&mut Process, GroupId)> {
        Some((self.process.as_deref_mut()?, self.config.as_ref()?.group))
    }

    pub fn holds(&self) -> &Partitions {
        &self.tallied.0
    }

    pub fn is_reading(&self) -> bool {
        self.tallied.1
    }

    /// What it holds, in two parts, each with whether it reads that.
    pub fn holdings(&self) -> [(Partitions, bool); 2] {
        let ((holds, reading), rebuilding) = (&self.tallied, &self.tallied_rebuilding);
        let ready = if rebuilding.is_empty() { holds.clone() } else { holds.without(rebuilding) };
        [(ready, *reading), (rebuilding.clone(), false)]
    }

    pub fn rebuild(&self, partition: Partition, now: Millis) -> Option<Timer> {
        let left = self.caches.as_ref()?.left(partition, now)?;
        Some(Timer { ends_at: now + left, length: self.config.as_ref()?.restore?.max(left) })
    }

    /// Its records cost it no steps.
    pub fn is_keeping_up(&self) -> bool {
        self.process.as_ref().is_some_and(|process| process.is_keeping_up())
    }

    /// Those on which it learns that this broker has gone.
    pub fn broken_connections(&self, broker: BrokerId) -> impl Iterator<Item = Peer> {
        let running = self.process.as_ref();
        let closing =
            self.farewells.iter().filter_map(move |farewell| farewell.connection_to(broker));
        running.and_then(|process| process.connection_to(broker)).into_iter().chain(closing)
    }

    /// Whether any of its processes still has this connection.
    #[cfg(feature = "conformance")]
    pub fn is_open(&self, peer: Peer) -> bool {
        self.process.iter().any(|process| process.is_open(peer))
            || self.farewells.iter().any(|farewell| farewell.is_open(peer))
    }

    pub fn next_wake(&self) -> Deadline {
        let wake = self.process.as_ref().map_or(self.restart_at, |process| process.next_wake());
        let wake = self.caches.as_ref().map_or(wake, |caches| wake.sooner(caches.next_ready()));
        self.farewells.iter().map(Farewell::next_wake).fold(wake, Deadline::sooner)
    }

    pub fn refusal(&self, verb: Verb) -> Option<Refusal> {
        let Some(process) = &self.process else {
            // Stopping a consumer that is about to be restarted stops its supervisor.
            let calls_off_restart =
                matches!(verb, Verb::Close | Verb::Crash) && self.restart_at.is_set();
            return (verb != Verb::Start && !calls_off_restart).then_some(Refusal::NotRunning);
        };
        match verb {
            Verb::Start => Some(Refusal::AlreadyRunning),
            Verb::Close if process.frozen => Some(Refusal::Frozen),
            Verb::Stall if process.is_stalled() => Some(Refusal::AlreadySo),
            Verb::Freeze if process.frozen => Some(Refusal::AlreadySo),
            Verb::Cut if process.is_cut() => Some(Refusal::AlreadySo),
            Verb::Resume if process.status() == Status::Running => Some(Refusal::NothingToResume),
            Verb::Close | Verb::Crash | Verb::Stall | Verb::Freeze | Verb::Cut | Verb::Resume => {
                None
            }
            Verb::Partitions
            | Verb::Rate
            | Verb::Delete
            | Verb::Expect
            | Verb::Evict
            | Verb::Roll
            | Verb::Reset
            | Verb::Trim => {
                unreachable!("it is not done to a process")
            }
        }
    }

    pub fn start(&mut self, ctx: &mut Context, config: Arc<Config>, by_supervisor: bool) {
        let restarts_blind = ctx.swaps(Swap::CutOffRestart)
            && core::mem::take(&mut self.was_cut_when_stopped)
            && self.course_epoch.is_some();
        if config.instance_id.is_some() && !restarts_blind {
            self.course_epoch = Some(self.course_epoch.map_or(1, |epoch| epoch + 1));
        }
        self.starts += 1;
        // A consumer is only ever run for the group of its latest start.
        self.farewells.retain(|farewell| farewell.group() == config.group);
        let setup = self.setup.insert(Arc::new(setup_of(ctx.plan, &config))).clone();
        self.error = None;
        self.ending = None;
        self.restart_at = Deadline::UNSET;
        self.config = Some(config.clone());
        self.caches = config.restore.map(|_| self.caches.take().unwrap_or_default());
        let now = ctx.now;
        ctx.tally.resubscribe(ctx.counts, now, |topics| topics.start(self.id, &config.topics, now));
        ctx.consumer_event(
            self.id,
            ConsumerEvent::Started { starts: self.starts, by_supervisor, setup: setup.clone() },
        );
        if let Some(failure) = config.refusal(ctx.plan.rules) {
            self.fail(ctx, failure);
            return self.report(ctx);
        }
        let chose = |key| config.written.get(key).is_some();
        if !chose(Key::SessionTimeout) && config.profile.is_in_the_course {
            ctx.tally.witness.saw_default_session(self.process_id());
        }
        if config.max_poll_interval.is_some_and(|limit| config.session_timeout >= limit) {
            ctx.note(Note::about(Swap::SessionNotBelowPoll, self.id));
        } else if config.heartbeat_interval * 3 > config.session_timeout
            && (chose(Key::HeartbeatInterval) || chose(Key::SessionTimeout))
        {
            ctx.note(Note::about(Swap::HeartbeatAboveThird, self.id));
        }
        self.process = Some(Box::new(Process::new(
            ctx,
            self.process_id(),
            config,
            setup,
            self.course_epoch,
            restarts_blind,
        )));
        self.run(ctx);
    }

    /// Performs a verb that [`Self::refusal`] allows.
    pub fn act(&mut self, ctx: &mut Context, verb: Verb) {
        match (verb, &mut self.process) {
            (Verb::Close, _) => {
                self.exit(ctx, Ending::Closed);
                ctx.tally.resubscribe(ctx.counts, ctx.now, |topics| topics.close(self.id));
            }
            (Verb::Crash, _) => self.exit(ctx, Ending::Crashed),
            (_, Some(process)) => process.disturb(ctx, verb),
            (_, None) => {}
        }
        self.run(ctx);
    }

    pub fn receive(&mut self, ctx: &mut Context, peer: Peer, response: Response) {
        if peer.process == self.process_id()
            && let Some(process) = &mut self.process
        {
            process.receive(ctx, peer, response);
            self.run(ctx);
        } else if !self.farewells.is_empty() {
            self.farewells.iter_mut().for_each(|farewell| farewell.receive(ctx, peer, &response));
            self.run(ctx);
        }
    }

    /// Does whatever is due.
    pub fn run(&mut self, ctx: &mut Context) {
        self.farewells.retain_mut(|farewell| farewell.run(ctx));
        match (&mut self.process, &self.config) {
            (Some(process), _) => {
                if let Some(caches) = &mut self.caches {
                    caches.work(ctx, self.id, process);
                }
                let outcome = process.run(ctx);
                self.error = process.caught().or(self.error);
                if let Err(failure) = outcome {
                    self.fail(ctx, failure);
                }
            }
            (None, Some(config)) if self.restart_at.is_due(ctx.now) => {
                return self.start(ctx, config.clone(), true);
            }
            (None, _) => {}
        }
        self.report(ctx);
    }

    fn fail(&mut self, ctx: &mut Context, failure: Failure) {
        let (config, setup) =
            self.config.clone().zip(self.setup.clone()).expect("only a started consumer fails");
        let failure = ctx.tally.witness.explained(self.process_id(), failure);
        self.error = Some(failure);
        ctx.tally.failures += 1;
        ctx.consumer_event(self.id, ConsumerEvent::Threw { failure, fatal: true, setup });
        self.exit(ctx, Ending::Failed);
        // A restart takes some time, or a refused setting would loop without end in one instant.
        let next = ProcessId { consumer: self.id, start: self.starts + 1 };
        let delay =
            config.restart_after.map(|delay| Delay::Restart { next, usually: delay.max(1) });
        self.restart_at = Deadline(delay.map(|delay| ctx.now + ctx.chance.delay(delay, ctx.now)));
    }

    fn exit(&mut self, ctx: &mut Context, ending: Ending) {
        if let Some(process) = self.process.take() {
            self.was_cut_when_stopped = process.is_cut();
            self.farewells.extend(process.exit(ctx, ending != Ending::Crashed));
        }
        self.ending = Some(ending);
        self.restart_at = Deadline::UNSET;
    }

    /// Tells the observer what has changed.
    fn report(&mut self, ctx: &mut Context) {
        let restore = self.config.as_ref().and_then(|config| config.restore);
        let rebuilding = self.caches.as_mut().zip(restore).map(|(caches, restore)| {
            caches.follow(ctx, self.id, restore, self.process.as_deref_mut());
            caches.rebuilding.clone()
        });
        let rebuilding = rebuilding.filter(|now| *now != self.tallied_rebuilding);
        let reading = self.process.as_ref().is_some_and(|process| process.is_reading(ctx));
        let holds = self.process.as_ref().map(|process| process.holds());
        let unchanged = holds.map_or(self.tallied.0.is_empty(), |holds| {
            core::ptr::eq::<[_]>(&**holds, &*self.tallied.0)
        });
        if !unchanged || reading != self.tallied.1 || rebuilding.is_some() {
            let before = self.holdings();
            self.tallied = (holds.cloned().unwrap_or_default(), reading);
            if let Some(rebuilding) = rebuilding {
                self.tallied_rebuilding = rebuilding;
            }
            for (holdings, change) in [(before, -1), (self.holdings(), 1)] {
                for (held, is_read) in holdings {
                    ctx.tally.hold(&held, is_read, change, ctx.now);
                }
            }
        }
        let phase = match self.status() {
            Status::Stopped => Phase::Stopped,
            Status::Failed => Phase::Failed,
            Status::Frozen => Phase::Frozen,
            Status::Cut => Phase::Cut,
            Status::Stalled => Phase::Stalled,
            Status::Running if !self.holds().is_empty() && reading => Phase::Reading,
            Status::Running if !self.holds().is_empty() => Phase::Stalled,
            Status::Running
                if self.process.as_ref().is_some_and(|process| process.is_joining()) =>
            {
                Phase::Joining
            }
            Status::Running => Phase::Idle,
        };
        if core::mem::replace(&mut self.phase, phase) != phase {
            ctx.consumer_event(self.id, ConsumerEvent::Phase { phase });
        }
    }
}

fn setup_of(plan: &Plan, config: &Config) -> Setup {
    let brokers = &plan.broker_settings;
    let (session_timeout, heartbeat_interval) = match config.protocol {
        Protocol::Consumer => {
            (brokers.get(BrokerKey::ConsumerSession), brokers.get(BrokerKey::ConsumerHeartbeat))
        }
        Protocol::Classic => (config.session_timeout, config.heartbeat_interval),
    };
    Setup {
        group: config.group,
        client: config.client,
        protocol: config.protocol,
        assigns_by_hand: config.assign.is_some(),
        instance_id: config.instance_id.clone(),
        session_timeout,
        heartbeat_interval,
        max_poll_interval: config.max_poll_interval.unwrap_or(u32::MAX.into()),
        rebalance_timeout: config.rebalance_timeout,
        work: config.work,
        restore: config.restore,
        auto_commit: config.auto_commit,
        hand_commit: config.hand_commit(),
    }
}
