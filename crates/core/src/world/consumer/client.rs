//! The parts of a consumer that both protocols share: its link to the coordinator, and commits.

use super::application::Application;
use super::callbacks::Listener;
use crate::language::config::Config;
use crate::trace::{ConsumerEvent, Setup};
use crate::vocabulary::profile::Committing;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{BrokerId, Failure, HeartbeatPurpose, Protocol};
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::races::{Delay, Race};
use crate::world::wire::{
    Applicant, Body, Credentials, Offsets, Peer, ProcessId, Request, Response, Sender,
};
use alloc::{collections::VecDeque, sync::Arc, vec::Vec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum CommitPurpose {
    Periodic,
    BeforeRebalance,
    /// The application waits in `commitSync()`.
    Awaited,
    /// Nothing that the application does next depends on the answer.
    Unawaited,
    Closing,
}

/// What a client remembers of a heartbeat or a commit, to make sense of the answer.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Asked {
    pub credentials: Option<Credentials>,
    pub commit: Option<CommitPurpose>,
}

#[derive(Clone, Debug)]
pub(super) struct Client {
    pub id: ProcessId,
    pub config: Arc<Config>,
    pub setup: Arc<Setup>,
    pub app: Application,
    pub listener: Listener,
    pub cut: bool,
    pub coordinator: Option<BrokerId>,
    pub connection: u32,
    /// The coordinator that it had before it last lost its connection.
    pub former_coordinator: Option<BrokerId>,
    /// Its last lookup has failed.
    pub is_adrift: bool,
    /// The correlation of its next request.
    correlation: u32,
    awaited: VecDeque<(u32, Asked)>,
    pub applicant: Arc<Applicant>,
    /// What `close()` has to send, kept until its commit is answered.
    pub last_words: Option<Vec<(Request, Asked, Option<HeartbeatPurpose>)>>,
    /// The last of those has not been sent.
    pub owes_leave: bool,
    pub connected_at: Millis,
    /// When a classic client's heartbeat thread notices that connection.
    pub beats_from: Millis,
    /// The last failure that the application survived.
    pub caught: Option<Failure>,
    /// No commit has succeeded since it caught that.
    pub is_troubled: bool,
    pub last_heartbeat: Option<Millis>,
    pub last_commit: Option<Millis>,
    /// When it next asks who the coordinator is.
    pub look_up_at: Deadline,
    backoff: Millis,
    /// After a cut or a freeze, it fetches nothing new before this.
    fetches_from: Deadline,
    /// It commits then, or in the first `poll()` from then on.
    auto_commit_at: Deadline,
    /// The next `poll()` learns that an automatic commit failed, and only then begins to back off.
    has_failed_commit: bool,
    /// A moment of the commit timer, for the clients in which that runs on through a rebalance.
    commit_tick: Millis,
    /// Its latest commit, by correlation, for the clients that commit only progress.
    unconfirmed: Option<(u32, Offsets)>,
}

impl Client {
    pub fn new(ctx: &Context, id: ProcessId, config: Arc<Config>, setup: Arc<Setup>) -> Self {
        Self {
            id,
            app: Application::new(id, config.clone()),
            listener: Listener::of(&config),
            cut: false,
            coordinator: None,
            connection: 0,
            former_coordinator: None,
            is_adrift: false,
            correlation: 0,
            last_words: None,
            owes_leave: false,
            awaited: VecDeque::new(),
            applicant: Arc::new(Applicant {
                client_id: config.client_id.clone(),
                instance_id: config.instance_id.clone(),
                topics: config.topics.clone(),
                rebalance_timeout: config.rebalance_timeout,
            }),
            connected_at: ctx.now,
            beats_from: ctx.now,
            caught: None,
            is_troubled: false,
            last_heartbeat: None,
            last_commit: None,
            setup,
            look_up_at: Deadline::UNSET,
            fetches_from: Deadline::UNSET,
            backoff: config.profile.backoff,
            auto_commit_at: Deadline::UNSET,
            has_failed_commit: false,
            commit_tick: ctx.now,
            unconfirmed: None,
            config,
        }
    }

    pub fn next_wake(&self) -> Deadline {
        let is_polling = self.app.is_polling();
        let commit = self.auto_commit_at.only_if(
            (is_polling || self.config.profile.commits_in_background()) && self.can_auto_commit(),
        );
        let fetch = self.fetches_from.only_if(is_polling);
        self.look_up_at.sooner(commit).sooner(fetch).sooner(self.app.next_wake())
    }

    /// The process is up, and its timers begin.
    pub fn boot(&mut self, now: Millis) {
        self.look_up_at = Deadline::AT_ONCE;
        self.app.restart_commit_clock(now);
        self.commit_tick = now + self.config.auto_commit_interval.unwrap_or_default();
    }

    pub fn sender(&self, Credentials { member, generation }: Credentials) -> Sender {
        let instance_id =
            self.config.instance_id.clone().filter(|_| {
                self.config.assign.is_none() && self.config.profile.repeats_instance_id
            });
        Sender { member, generation, instance_id }
    }

    /// Sends to the coordinator, and says whether one is known.
    pub fn send(&mut self, ctx: &mut Context, request: Request) -> bool {
        self.ask(ctx, request, Asked::default(), None)
    }

    /// Likewise, and keeps `asked` for the answer. Only the observer learns `purpose`.
    pub fn ask(
        &mut self,
        ctx: &mut Context,
        request: Request,
        asked: Asked,
        purpose: Option<HeartbeatPurpose>,
    ) -> bool {
        let is_lookup = matches!(request, Request::FindCoordinator);
        if let Some(kept) = self.last_words.as_mut().filter(|_| !is_lookup) {
            // A leave waits for the answer to the commit before it, which shows only while answers are held up.
            self.owes_leave = !kept.is_empty() && ctx.lacks_a_replica();
            kept.push((request.clone(), asked, purpose));
            if self.owes_leave {
                return true;
            }
        }
        if self.coordinator.is_none() && !is_lookup {
            return self.last_words.is_some();
        }
        let peer =
            Peer { process: self.id, connection: self.connection, correlation: self.correlation };
        self.correlation += 1;
        if asked.credentials.is_some() {
            self.awaited.push_back((peer.correlation, asked));
        }
        let mut message = ctx.envelope(peer, Body::Request(request));
        message.broker = self.coordinator.filter(|_| !is_lookup);
        message.lost = self.cut;
        message.purpose = purpose;
        ctx.transmit(message);
        true
    }

    /// Its connection to this broker, if that is its coordinator.
    pub fn connection_to(&self, broker: BrokerId) -> Option<Peer> {
        let peer = Peer { process: self.id, connection: self.connection, correlation: 0 };
        (self.coordinator == Some(broker)).then_some(peer)
    }

    /// Whether this is the connection that it has now.
    pub fn is_open(&self, peer: Peer) -> bool {
        (peer.process, peer.connection) == (self.id, self.connection)
    }

    /// Answers come in order, so whatever was asked before this one will get none.
    pub fn answered(&mut self, correlation: u32) -> Asked {
        while let Some(&(oldest, asked)) = self.awaited.front()
            && oldest <= correlation
        {
            self.awaited.pop_front();
            if oldest == correlation {
                return asked;
            }
        }
        Asked::default()
    }

    pub fn look_up_coordinator(&mut self, ctx: &mut Context) {
        if self.look_up_at.is_due(ctx.now) {
            self.look_up_at = Deadline::UNSET;
            self.send(ctx, Request::FindCoordinator);
        }
    }

    pub fn found(&mut self, ctx: &Context, broker: BrokerId) {
        self.coordinator = Some(broker);
        self.is_adrift = false;
        self.connected_at = ctx.now;
        self.beats_from = ctx.now + ctx.chance.delay(Delay::Heartbeat(self.id), ctx.now);
        self.backoff = self.config.profile.backoff;
    }

    pub fn disconnect(&mut self, now: Millis) {
        self.former_coordinator = self.coordinator.take().or(self.former_coordinator);
        self.connection += 1;
        if self.config.protocol == Protocol::Classic && self.awaits_commit(CommitPurpose::Periodic)
        {
            match self.config.profile.committing {
                Committing::InPoll if !self.app.is_polling() => self.has_failed_commit = true,
                _ => self.auto_commit_at.bring_forward(now + self.config.profile.backoff),
            }
        }
        self.awaited.clear();
        self.look_up_at = Deadline::at(now + self.backoff);
        self.backoff = (self.backoff * 2).min(self.config.profile.max_backoff);
        self.app.offset_fetch_lost();
        self.app.commit_lost();
    }

    /// Java's KIP-848 client looks its coordinator up again, but keeps the connection. So what it
    /// sends next waits behind what it has sent already.
    pub fn ask_again(&mut self, now: Millis, asked: Asked, failure: &Response) {
        self.look_up_at = Deadline::at(now);
        if matches!(failure, Response::OffsetFetch(_)) {
            self.app.offset_fetch_lost();
        } else if asked.commit == Some(CommitPurpose::Awaited) {
            self.app.commit_lost();
        }
    }

    /// The cut has healed, and left every connection broken.
    pub fn reconnect(&mut self, ctx: &Context) {
        self.cut = false;
        self.disconnect(ctx.now);
        let after = self
            .look_up_at
            .0
            .filter(|_| !ctx.chance.happens(Race::FetchOvertakesLookup(self.id), ctx.now));
        self.fetches_from =
            Deadline::at(after.unwrap_or(ctx.now) + self.config.profile.reconnect_backoff);
    }

    /// Its next fetch races the heartbeat that may tell it that it is out.
    pub fn thaw(&mut self, ctx: &Context) {
        let delay = ctx.chance.delay(Delay::Fetch, ctx.now);
        if delay > 0 {
            self.fetches_from = Deadline::at(ctx.now + delay);
        }
    }

    fn can_fetch(&self, ctx: &Context) -> bool {
        !self.cut && ctx.any_broker_up && !self.fetches_from.is_ahead(ctx.now)
    }

    /// Says whether the application has records left to get through before it lets go.
    pub fn drain(&mut self, ctx: &mut Context) -> bool {
        self.app.drain(ctx, self.can_fetch(ctx))
    }

    /// Whether it fetches from this broker, or may look for its coordinator there.
    pub fn needs(&self, ctx: &Context, broker: BrokerId) -> bool {
        self.coordinator.is_none_or(|coordinator| coordinator == broker)
            || self.app.reads_from(ctx, broker)
    }

    /// Whether a heartbeat that is due can go out now.
    pub fn can_heartbeat(&self) -> bool {
        self.coordinator.is_some()
    }

    /// Starts the automatic commit that comes before partitions move, and says whether there is one.
    pub fn commit_before_rebalance(&mut self, ctx: &mut Context, credentials: Credentials) -> bool {
        self.config.auto_commit && self.commit(ctx, credentials, CommitPurpose::BeforeRebalance)
    }

    /// When the heartbeat thread will give up on the application. It only looks now and then, so a
    /// `poll()` at that very moment is in time.
    pub fn poll_deadline(&self) -> Deadline {
        let ends = self.app.away_since().and_then(|since| self.poll_deadline_from(since).0);
        let is_in_time = |&ends: &Millis| self.app.polls_again_at() == Deadline::at(ends);
        Deadline(ends.filter(|ends| !is_in_time(ends)))
    }

    pub fn poll_deadline_from(&self, polled_at: Millis) -> Deadline {
        let ends = self.config.max_poll_interval.map(|limit| polled_at + limit);
        Deadline(ends).only_if(self.setup.has_poll_deadline())
    }

    /// Commits the present positions, and says whether a request went out.
    pub fn commit(
        &mut self,
        ctx: &mut Context,
        credentials: Credentials,
        purpose: CommitPurpose,
    ) -> bool {
        let offsets = self.app.offsets_to_commit(ctx);
        if self.config.profile.commits_only_progress && !offsets.is_empty() {
            self.unconfirmed = Some((self.correlation, offsets.clone()));
        }
        let asked = Asked { credentials: Some(credentials), commit: Some(purpose) };
        let is_sent = !offsets.is_empty()
            && self.ask(ctx, Request::OffsetCommit(self.sender(credentials), offsets), asked, None);
        if is_sent {
            self.last_commit = Some(ctx.now);
        }
        is_sent
    }

    /// The commit of this correlation has succeeded.
    pub fn confirm(&mut self, correlation: u32) {
        if let Some((_, offsets)) = self.unconfirmed.take_if(|(sent, _)| *sent == correlation) {
            self.app.note_saved(&offsets);
        }
    }

    /// A periodic commit has been refused.
    pub fn retry_auto_commit(&mut self, now: Millis) {
        if self.config.profile.committing == Committing::SinceLast {
            self.commit_tick = now + self.config.profile.backoff;
            self.restart_auto_commit(now);
        }
    }

    pub fn fetch_offsets(&mut self, ctx: &mut Context) {
        if self.coordinator.is_some()
            && let Some(partitions) = self.app.take_unpositioned()
        {
            self.send(ctx, Request::OffsetFetch(partitions));
        }
    }

    /// The rest of `poll()`: offsets, the automatic commit, and records.
    pub fn poll(
        &mut self,
        ctx: &mut Context,
        committer: Option<Credentials>,
    ) -> Result<(), Failure> {
        if self.coordinator.is_some() {
            self.app.check_positions()?;
        }
        self.fetch_offsets(ctx);
        if self.fetches_from.is_due(ctx.now) {
            self.fetches_from = Deadline::UNSET;
        }
        if core::mem::take(&mut self.has_failed_commit) && self.auto_commit_at.is_set() {
            self.auto_commit_at = Deadline::at(ctx.now + self.config.profile.backoff);
        }
        if self.app.take_end_of_fetch() && self.config.auto_commit {
            self.auto_commit_at = Deadline::AT_ONCE;
        }
        if !self.config.profile.commits_in_background() {
            self.auto_commit(ctx, committer);
        }
        self.app.fetch(ctx, self.can_fetch(ctx));
        self.app.check_range()
    }

    /// While lookups keep failing, a real client is being told of a broker that has crashed. It sends there, in vain.
    pub fn would_send(&self) -> bool {
        let keeps_failing = self.backoff > 2 * self.config.profile.backoff
            && !self.fetches_from.is_set()
            && !self.cut;
        self.coordinator.is_some() || keeps_failing
    }

    pub fn awaits_commit(&self, purpose: CommitPurpose) -> bool {
        self.awaited.iter().any(|(_, asked)| asked.commit == Some(purpose))
    }

    /// A classic client puts the commit off until it has a coordinator. A KIP-848 client, until the last is answered.
    fn can_auto_commit(&self) -> bool {
        match self.config.protocol {
            Protocol::Classic => self.coordinator.is_some(),
            Protocol::Consumer => !self.awaits_commit(CommitPurpose::Periodic) && self.would_send(),
        }
    }

    pub fn auto_commit(&mut self, ctx: &mut Context, committer: Option<Credentials>) {
        if self.auto_commit_at.is_due(ctx.now) && self.can_auto_commit() && self.app.is_poll_heard()
        {
            self.restart_auto_commit(ctx.now);
            if let Some(credentials) = committer {
                self.commit(ctx, credentials, CommitPurpose::Periodic);
            }
        }
    }

    pub fn restart_auto_commit(&mut self, now: Millis) {
        let Config { auto_commit, auto_commit_interval, profile, .. } = *self.config;
        let Some(auto_commit_interval) = auto_commit_interval else {
            return self.auto_commit_at = Deadline::UNSET;
        };
        let interval = auto_commit_interval.max(profile.backoff);
        let next = match profile.committing {
            Committing::SinceLast | Committing::SinceStart if self.commit_tick > now => {
                self.commit_tick
            }
            Committing::SinceStart => now + interval - (now - self.commit_tick) % interval,
            _ => now + interval,
        };
        let is_off = profile.committing == Committing::SinceStart && auto_commit_interval == 0;
        let commits = auto_commit && !is_off && !self.app.holds().is_empty();
        if commits {
            self.commit_tick = next;
        }
        self.auto_commit_at = Deadline::at(next).only_if(commits);
    }

    pub fn catch(&mut self, ctx: &mut Context, failure: Failure) {
        let failure = ctx.tally.witness.explained(self.id, failure);
        self.caught = Some(failure);
        self.is_troubled = true;
        ctx.consumer_event(
            self.id.consumer,
            ConsumerEvent::Threw { failure, fatal: false, setup: self.setup.clone() },
        );
    }
}
