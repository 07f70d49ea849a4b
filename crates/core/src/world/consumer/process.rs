//! One running consumer: a heartbeat thread and an application thread, which fail separately.

use super::classic::Classic;
use super::client::{Asked, Client, CommitPurpose};
use super::farewell::Farewell;
use super::manual::Manual;
use super::modern::Modern;
use crate::language::config::Config;
use crate::trace::{Activity, ProcessSnapshot, Reader, Setup, Timer};
use crate::vocabulary::profile::{Committing, Joining};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    BrokerId, Exception, Failure, HandCommit, OnRevoke, Partition, Partitions, Protocol, Status,
    TopicId, Verb,
};
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::races::Delay;
use crate::world::wire::{Credentials, Peer, ProcessId, Rejection, Response};
use alloc::{sync::Arc, vec::Vec};

/// What a group protocol does for its client.
pub(super) trait GroupProtocol {
    /// The heartbeat thread's turn.
    fn background(&mut self, ctx: &mut Context, client: &mut Client);
    /// The group's share of one call to `poll()`.
    fn poll(&mut self, ctx: &mut Context, client: &mut Client) -> Result<(), Failure>;
    fn receive(&mut self, ctx: &mut Context, client: &mut Client, asked: Asked, response: Response);
    /// The connection is gone, and with it any answer that was awaited.
    fn disconnected(&mut self);
    /// Some broker has hung up or cannot be found. A connection that the client drops itself does not count.
    fn miss_broker(&mut self) {}
    /// A cut has healed, and reset the connection that was open.
    fn connection_reset(&mut self, _: &Client) {
        self.disconnected();
    }
    /// The other thread has woken, with no word of a `poll()`: it has thawed, or has something to send.
    fn wake(&mut self, _: &mut Context, _: &mut Client) {}
    /// What to commit as, or what `commitSync()` throws without asking the broker.
    fn committer(&self) -> Result<Credentials, Failure>;
    fn close(&mut self, ctx: &mut Context, client: &mut Client);
    fn next_wake(&self, client: &Client) -> Deadline;
    fn is_joining(&self) -> bool;
    /// It knows of a rebalance, whether or not it has begun to join.
    fn must_rejoin(&self) -> bool {
        self.is_joining()
    }
    /// Until when a `close()` at this moment waits before it says anything.
    fn lingers_until(&self, _: &Context, _: &Client) -> Deadline {
        Deadline::UNSET
    }
    /// The heartbeat thread gave up on the application, which has not polled since.
    fn missed_poll(&self) -> bool;
}

#[derive(Clone, Debug)]
enum Membership {
    Classic(Classic),
    Modern(Modern),
    Manual(Manual),
}

#[derive(Clone, Debug)]
pub struct Process {
    client: Client,
    membership: Membership,
    stalled: bool,
    pub frozen: bool,
    /// Answers that reached its socket while it was frozen.
    unread: Vec<(Peer, Response)>,
    booting_until: Deadline,
}

impl Process {
    pub(super) fn new(
        ctx: &Context,
        id: ProcessId,
        config: Arc<Config>,
        setup: Arc<Setup>,
        course_epoch: Option<u32>,
        restarts_blind: bool,
    ) -> Self {
        let membership = match (&config.assign, config.protocol) {
            (Some(picked), _) => Membership::Manual(Manual::new(id, picked.clone())),
            (None, Protocol::Consumer) => Membership::Modern(Modern::new(id)),
            (None, Protocol::Classic) => {
                Membership::Classic(Classic::new(ctx, &config, course_epoch, restarts_blind))
            }
        };
        let booting_until = Deadline::at(ctx.now + ctx.chance.delay(Delay::Start(id), ctx.now));
        Self {
            client: Client::new(ctx, id, config, setup),
            membership,
            stalled: false,
            frozen: false,
            unread: Vec::new(),
            booting_until,
        }
    }

    fn protocol(&self) -> &dyn GroupProtocol {
        match &self.membership {
            Membership::Classic(classic) => classic,
            Membership::Modern(modern) => modern,
            Membership::Manual(manual) => manual,
        }
    }

    fn parts(&mut self) -> (&mut dyn GroupProtocol, &mut Client) {
        match &mut self.membership {
            Membership::Classic(classic) => (classic, &mut self.client),
            Membership::Modern(modern) => (modern, &mut self.client),
            Membership::Manual(manual) => (manual, &mut self.client),
        }
    }

    pub fn status(&self) -> Status {
        match () {
            _ if self.frozen => Status::Frozen,
            _ if self.is_cut() => Status::Cut,
            _ if self.is_stalled() => Status::Stalled,
            _ => Status::Running,
        }
    }

    pub fn is_stalled(&self) -> bool {
        self.stalled || self.client.is_hung()
    }

    pub fn is_cut(&self) -> bool {
        self.client.cut
    }

    pub fn is_joining(&self) -> bool {
        self.protocol().is_joining()
    }

    pub fn is_reading(&self, ctx: &Context) -> bool {
        self.status() == Status::Running && ctx.any_broker_up && !self.protocol().missed_poll()
    }

    #[cfg(feature = "conformance")]
    pub fn has_polled_since(&self, time: Millis) -> bool {
        self.client.app.has_polled_since(time)
    }

    #[cfg(feature = "conformance")]
    pub(super) fn is_open(&self, peer: Peer) -> bool {
        self.client.is_open(peer)
    }

    pub fn holds(&self) -> &Partitions {
        self.client.app.holds()
    }

    pub fn member_epoch(&self) -> Option<i32> {
        match &self.membership {
            Membership::Classic(_) | Membership::Manual(_) => None,
            Membership::Modern(modern) => Some(modern.epoch()),
        }
    }

    pub fn reader(&self, partition: Partition, rebuild: Option<Timer>) -> Reader {
        let (in_hand, processing_since) = self.client.app.in_hand(partition).unzip();
        Reader {
            consumer: self.client.id.consumer,
            in_hand,
            processing_since: processing_since.flatten(),
            rebuild,
        }
    }

    pub fn observed(&self, now: Millis, is_reading: bool) -> ProcessSnapshot {
        let Client { app, setup, .. } = &self.client;
        let length = setup.max_poll_interval;
        ProcessSnapshot {
            is_blocked: self.is_stalled() || self.frozen,
            is_cut: self.is_cut(),
            is_reading,
            is_joining: self.is_joining(),
            is_troubled: self.client.is_troubled,
            coordinator: self.client.coordinator,
            last_heartbeat: self.client.last_heartbeat,
            last_commit: self.client.last_commit,
            poll: Timer { ends_at: app.away_since().unwrap_or(now) + length, length },
            batch: app.batch_progress(),
            activity: if self.client.is_hung() { Activity::InCallback } else { app.observed() },
        }
    }

    pub(super) fn caught(&self) -> Option<Failure> {
        self.client.caught
    }

    pub(super) fn connection_to(&self, broker: BrokerId) -> Option<Peer> {
        self.client.connection_to(broker)
    }

    pub(super) fn next_wake(&self) -> Deadline {
        match self.booting_until.0 {
            _ if self.frozen => Deadline::UNSET,
            Some(_) => self.booting_until,
            None => self.client.next_wake().sooner(self.protocol().next_wake(&self.client)),
        }
    }

    /// Brings the count of processed records up to now, without changing what will happen.
    pub fn settle(&mut self, ctx: &mut Context) {
        self.client.app.settle(ctx);
    }

    /// It reads nothing of these partitions, which have no position yet or were held back already.
    pub(super) fn hold_back(&mut self, rebuilding: Partitions) {
        self.client.app.rebuilding = rebuilding;
    }

    pub(super) fn read_rebuilt(&mut self, ctx: &mut Context, rebuilding: Partitions) {
        self.client.app.reconsider(ctx);
        self.hold_back(rebuilding);
    }

    pub fn is_keeping_up(&self) -> bool {
        self.client.app.is_keeping_up()
    }

    pub fn traffic_changed(&mut self, ctx: &mut Context, topic: TopicId) {
        self.client.app.traffic_changed(ctx, topic);
    }

    pub fn brokers_change(&mut self, ctx: &mut Context) {
        self.client.app.brokers_change(ctx);
    }

    pub fn lose_broker(&mut self) {
        self.parts().0.miss_broker();
    }

    pub(super) fn disturb(&mut self, ctx: &mut Context, verb: Verb) {
        self.client.app.reconsider(ctx);
        match verb {
            Verb::Stall => self.stalled = true,
            Verb::Freeze => self.frozen = true,
            Verb::Cut => self.client.cut = true,
            Verb::Start
            | Verb::Close
            | Verb::Crash
            | Verb::Partitions
            | Verb::Rate
            | Verb::Delete
            | Verb::Expect
            | Verb::Evict
            | Verb::Roll
            | Verb::Reset
            | Verb::Trim => unreachable!("it is no disturbance"),
            Verb::Resume => {
                self.stalled = false;
                self.client.return_from_callback(ctx);
                let was_frozen = core::mem::take(&mut self.frozen);
                if was_frozen {
                    self.client.thaw(ctx);
                }
                for (peer, response) in core::mem::take(&mut self.unread) {
                    self.receive(ctx, peer, response);
                }
                if was_frozen {
                    let (protocol, client) = self.parts();
                    protocol.wake(ctx, client);
                }
                if self.client.cut {
                    let (protocol, client) = self.parts();
                    client.reconnect(ctx);
                    protocol.miss_broker();
                    protocol.connection_reset(client);
                }
            }
        }
        self.client.app.block(ctx.now, self.is_stalled() || self.frozen);
        if verb == Verb::Stall {
            self.client.app.prefetch();
        }
    }

    pub(super) fn receive(&mut self, ctx: &mut Context, peer: Peer, response: Response) {
        if self.client.cut || !self.client.is_open(peer) {
            return;
        }
        if self.frozen {
            return self.unread.push((peer, response));
        }
        let (protocol, client) = self.parts();
        client.is_troubled &= !matches!(response, Response::OffsetCommit(Ok(())));
        let is_unavailable = response.error() == Some(Rejection::CoordinatorNotAvailable);
        match response {
            Response::Disconnected | Response::FindCoordinator(Err(_)) => {
                // With no coordinator, it has asked for nothing but a lookup.
                client.is_adrift = client.coordinator.is_none();
                protocol.miss_broker();
                self.lose_coordinator(ctx)
            }
            _ if is_unavailable && client.config.has_async_poll() => {
                let asked = client.answered(peer.correlation);
                client.ask_again(ctx.now, asked, &response);
                protocol.receive(ctx, client, asked, response);
            }
            _ if is_unavailable => self.lose_coordinator(ctx),
            Response::FindCoordinator(Ok(broker)) => client.found(ctx, broker),
            Response::OffsetFetch(Ok(offsets)) => client.app.resume_from(ctx, &offsets),
            Response::OffsetFetch(Err(_)) => client.app.offset_fetch_lost(),
            Response::OffsetCommit(outcome) => {
                let asked = client.answered(peer.correlation);
                if outcome.is_ok() {
                    client.confirm(peer.correlation);
                } else if asked.commit == Some(CommitPurpose::Periodic) {
                    client.retry_auto_commit(ctx.now);
                }
                if asked.commit == Some(CommitPurpose::Awaited) {
                    let failure = outcome.err().map(|error| commit_failure(client, error));
                    client.app.commit_ended(ctx.now, failure);
                }
                protocol.receive(ctx, client, asked, response);
            }
            Response::JoinGroup(_)
            | Response::SyncGroup(_)
            | Response::Heartbeat(_)
            | Response::LeaveGroup
            | Response::ConsumerGroupHeartbeat(_) => {
                let asked = client.answered(peer.correlation);
                protocol.receive(ctx, client, asked, response);
            }
        }
    }

    fn lose_coordinator(&mut self, ctx: &Context) {
        let (protocol, client) = self.parts();
        client.disconnect(ctx.now);
        protocol.disconnected();
    }

    /// Lets both threads do what is due. An error is fatal to the application.
    pub(super) fn run(&mut self, ctx: &mut Context) -> Result<(), Failure> {
        if self.frozen || self.booting_until.is_ahead(ctx.now) {
            return Ok(());
        }
        if core::mem::take(&mut self.booting_until).is_set() {
            self.client.boot(ctx.now);
        }
        let (protocol, client) = self.parts();
        protocol.background(ctx, client);
        if client.config.profile.commits_in_background() {
            let is_left_out = match client.config.profile.committing {
                Committing::SinceStart => protocol.must_rejoin(),
                _ => protocol.is_joining(),
            };
            client.auto_commit(ctx, protocol.committer().ok().filter(|_| !is_left_out));
        }
        client.app.finish_batch(ctx);
        client.app.commit_if_due(ctx);
        commit_batch(ctx, protocol, client)?;
        if client.app.is_polling() {
            client.app.begin_poll(ctx);
            protocol.poll(ctx, client)?;
        }
        if client.app.is_polling() {
            let is_heard = client.app.is_poll_heard();
            // Its other thread acknowledges an assignment while `poll()` has yet to ask for the offsets.
            if client.app.lacks_positions() && client.config.has_async_poll() {
                protocol.background(ctx, client);
            }
            client.poll(ctx, protocol.committer().ok().filter(|_| !protocol.is_joining()))?;
            if !is_heard {
                protocol.wake(ctx, client);
            }
            protocol.background(ctx, client);
            commit_batch(ctx, protocol, client)?;
        }
        client.look_up_coordinator(ctx);
        Ok(())
    }

    /// `orderly` means that `close()` runs first.
    pub(super) fn exit(mut self, ctx: &mut Context, orderly: bool) -> Option<Farewell> {
        let (protocol, client) = self.parts();
        let polled_at = client.app.away_since().unwrap_or(ctx.now);
        if orderly {
            client.app.finish_record(ctx);
        }
        let cut_short = client.app.abandon_batch(ctx);
        if !orderly {
            return None;
        }
        client.stop_hanging(ctx);
        let commits = match client.config.hand_commit() {
            Some(HandCommit::After | HandCommit::Before) => {
                cut_short || client.config.on_revoke == OnRevoke::Commit
            }
            Some(HandCommit::Async | HandCommit::Every(_)) | None => true,
        };
        let lingers = protocol.lingers_until(ctx, client).0.filter(|_| !client.cut);
        let held_back = lingers.and_then(|until| Some((until, client.coordinator.take()?)));
        client.last_words = held_back.map(|_| Vec::new());
        let mut waits = false;
        if commits && let Ok(credentials) = protocol.committer() {
            // Only a commit waits for a coordinator. The leave then profits from it.
            client.last_words = (!client.cut).then(Vec::new);
            waits = client.commit(ctx, credentials, CommitPurpose::Closing) && !client.cut;
        }
        protocol.close(ctx, client);
        (waits || held_back.is_some())
            .then(|| Farewell::new(self.client, ctx.now, polled_at, held_back))
    }
}

/// The application's own commit. Unless told to exit, the application survives all but fencing and a deleted group.
fn commit_batch(
    ctx: &mut Context,
    protocol: &mut dyn GroupProtocol,
    client: &mut Client,
) -> Result<(), Failure> {
    let profile = client.config.profile;
    if client.app.commit_is_unsent(ctx.now) {
        match protocol.committer() {
            // `commitAsync()` tells only its callback of a failure, and never tries again.
            committer if client.config.commit == HandCommit::Async => {
                if committer.is_ok_and(|credentials| {
                    client.commit(ctx, credentials, CommitPurpose::Unawaited)
                }) {
                    protocol.wake(ctx, client);
                }
                client.app.commit_ended(ctx.now, None);
            }
            Ok(credentials) if client.commit(ctx, credentials, CommitPurpose::Awaited) => {
                client.app.commit_sent();
                protocol.wake(ctx, client);
            }
            // Its partitions went while it worked, so there is nothing to commit.
            Ok(_) if client.coordinator.is_some() => client.app.commit_ended(ctx.now, None),
            Ok(_) | Err(_) if !profile.returns_commit_errors => {
                client.app.commit_ended(ctx.now, None)
            }
            // A client that joins by itself has the commit wait behind that.
            Err(failure)
                if failure.exception == Exception::RebalanceInProgress
                    && profile.joining != Joining::InPoll => {}
            Err(failure) if client.coordinator.is_some() => {
                client.app.commit_ended(ctx.now, Some(failure))
            }
            Ok(_) | Err(_) => {}
        }
    }
    match client.app.take_commit_failure(ctx.now) {
        Some(failure)
            if client.config.exits_on_commit_failure
                || matches!(failure.exception, Exception::FencedInstanceId | Exception::Kafka) =>
        {
            return Err(failure);
        }
        Some(failure) => client.catch(ctx, failure),
        None => {}
    }
    Ok(())
}

fn commit_failure(client: &Client, error: Rejection) -> Failure {
    // For an error that it has no case for in a commit, a client throws its most general exception.
    let has_case = match client.config.has_async_poll() {
        true => matches!(error, Rejection::UnknownMemberId | Rejection::StaleMemberEpoch),
        false => error != Rejection::GroupIdNotFound,
    };
    if !has_case {
        return Exception::Kafka.into();
    }
    let survivable = if error == Rejection::RebalanceInProgress {
        Exception::RebalanceInProgress
    } else {
        Exception::CommitFailed
    };
    error.code().fatal().unwrap_or(survivable).into()
}
