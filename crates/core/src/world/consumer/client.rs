//! The parts of a consumer that both protocols share: its link to the coordinator, and commits.

use super::application::Application;
use crate::language::config::Config;
use crate::trace::{Callback, ConsumerEvent, Setup};
use crate::vocabulary::time::{Millis, NEVER};
use crate::vocabulary::{BrokerId, Failure, Partitions};
use crate::world::context::Context;
use crate::world::wire::{Body, CommitPurpose, Credentials, Peer, ProcessId, Request};
use alloc::sync::Arc;

#[derive(Clone, Debug)]
pub(super) struct Client {
    pub id: ProcessId,
    pub config: Arc<Config>,
    setup: Arc<Setup>,
    pub app: Application,
    pub cut: bool,
    pub coordinator: Option<BrokerId>,
    pub connection: u32,
    pub connected_at: Millis,
    /// The last failure that the application survived.
    pub caught: Option<Failure>,
    /// No commit has succeeded since it caught that.
    pub is_troubled: bool,
    pub last_heartbeat: Option<Millis>,
    pub last_commit: Option<Millis>,
    pub look_up_at: Millis,
    backoff: Millis,
    auto_commit_at: Millis,
}

impl Client {
    pub fn new(ctx: &Context, id: ProcessId, config: Arc<Config>, setup: Arc<Setup>) -> Self {
        Self {
            id,
            app: Application::new(config.clone()),
            cut: false,
            coordinator: None,
            connection: 0,
            connected_at: ctx.now,
            caught: None,
            is_troubled: false,
            last_heartbeat: None,
            last_commit: None,
            setup,
            look_up_at: NEVER,
            backoff: config.profile.backoff,
            auto_commit_at: NEVER,
            config,
        }
    }

    pub fn next_wake(&self) -> Millis {
        let auto_commit_at = if self.app.is_polling() { self.auto_commit_at } else { NEVER };
        self.look_up_at.min(auto_commit_at).min(self.app.next_wake())
    }

    /// Sends to the coordinator, and says whether one is known.
    pub fn send(&self, ctx: &mut Context, request: Request) -> bool {
        let can_send = self.coordinator.is_some() || request == Request::FindCoordinator;
        if can_send {
            let peer = Peer { process: self.id, connection: self.connection };
            ctx.transmit(
                peer,
                self.coordinator,
                Body::Request(self.config.clone(), request),
                self.cut,
            );
        }
        can_send
    }

    pub fn look_up_coordinator(&mut self, ctx: &mut Context) {
        if self.look_up_at <= ctx.now {
            self.look_up_at = NEVER;
            self.send(ctx, Request::FindCoordinator);
        }
    }

    pub fn found(&mut self, now: Millis, broker: BrokerId) {
        (self.coordinator, self.connected_at, self.backoff) =
            (Some(broker), now, self.config.profile.backoff);
    }

    pub fn disconnect(&mut self, now: Millis) {
        self.coordinator = None;
        self.connection += 1;
        self.look_up_at = now + self.backoff;
        self.backoff = (self.backoff * 2).min(self.config.profile.max_backoff);
        self.app.disconnected();
    }

    /// Whether a heartbeat that is due can go out now.
    pub fn can_heartbeat(&self) -> bool {
        self.coordinator.is_some()
            && (self.config.profile.has_heartbeat_thread || self.app.is_polling())
    }

    /// Starts the automatic commit that comes before partitions move, and says whether there is one.
    pub fn commit_before_rebalance(&mut self, ctx: &mut Context, credentials: Credentials) -> bool {
        self.config.auto_commit
            && self.config.profile.commits_before_rebalance
            && self.commit(ctx, credentials, CommitPurpose::BeforeRebalance)
    }

    /// When the heartbeat thread will give up on the application.
    pub fn poll_deadline(&self) -> Millis {
        self.app
            .away_since()
            .filter(|_| self.config.profile.has_poll_deadline)
            .map_or(NEVER, |since| since + self.config.max_poll_interval)
    }

    /// Commits the present positions, and says whether a request went out.
    pub fn commit(
        &mut self,
        ctx: &mut Context,
        credentials: Credentials,
        purpose: CommitPurpose,
    ) -> bool {
        let offsets = self.app.positions(ctx);
        let is_sent = !offsets.is_empty()
            && self.send(ctx, Request::OffsetCommit(credentials, purpose, offsets));
        if is_sent {
            self.last_commit = Some(ctx.now);
        }
        is_sent
    }

    /// The rest of `poll()`: offsets, the automatic commit, and records.
    pub fn poll(
        &mut self,
        ctx: &mut Context,
        committer: Option<Credentials>,
    ) -> Result<(), Failure> {
        if self.coordinator.is_some()
            && let Some(partitions) = self.app.take_unpositioned()?
        {
            self.send(ctx, Request::OffsetFetch(partitions));
        }
        if self.auto_commit_at <= ctx.now {
            self.restart_auto_commit(ctx.now);
            if let Some(credentials) = committer {
                self.commit(ctx, credentials, CommitPurpose::Periodic);
            }
        }
        self.app.fetch(ctx, !self.cut && ctx.any_broker_up);
        Ok(())
    }

    pub fn restart_auto_commit(&mut self, now: Millis) {
        let commits = self.config.auto_commit && !self.app.holds().is_empty();
        self.auto_commit_at = if commits {
            now + self.config.auto_commit_interval.max(self.config.profile.backoff)
        } else {
            NEVER
        };
    }

    /// Runs a rebalance callback, after which the process holds `holds`.
    pub fn callback(
        &mut self,
        ctx: &mut Context,
        callback: Callback,
        holds: Partitions,
        generation: i32,
    ) {
        let changed = if callback == Callback::Assigned {
            holds.without(self.app.holds())
        } else {
            self.app.holds().without(&holds)
        };
        if callback == Callback::Assigned {
            ctx.tally.took_up(&changed, self.id.consumer, ctx.now);
        }
        if callback == Callback::Assigned || !changed.is_empty() {
            self.app.hold(ctx, holds.clone());
            ctx.consumer_event(
                self.id.consumer,
                ConsumerEvent::Callback { callback, changed, holds, generation },
            );
        }
    }

    pub fn catch(&mut self, ctx: &mut Context, failure: Failure) {
        (self.caught, self.is_troubled) = (Some(failure), true);
        ctx.consumer_event(
            self.id.consumer,
            ConsumerEvent::Threw { failure, fatal: false, setup: self.setup.clone() },
        );
    }
}
