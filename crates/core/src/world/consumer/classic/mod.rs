//! The client's side of the classic protocol.

mod fetchers;
mod heartbeat;
mod join;
mod leader;
mod metadata;
mod outage;

use super::client::{Asked, Client, CommitPurpose};
use super::process::GroupProtocol;
use crate::language::config::Config;
use crate::trace::{Callback, ConsumerEvent, Note};
use crate::vocabulary::profile::{Joining, Outage, Reaction};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Exception, Failure, Leaving, Partitions, Protocol, Rejoin, Swap};
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::wire::{Credentials, Joined, MemberId, Rejection, Request, Response};
use fetchers::Fetchers;
use metadata::Metadata;

#[derive(Clone, Debug)]
pub(super) struct Classic {
    member: Option<MemberId>,
    generation: Option<i32>,
    stage: Stage,
    rejoin: Option<Rejoin>,
    /// It has committed and let go of what it must, ready to join.
    prepared: bool,
    waiting: Option<Unread>,
    /// What the next `poll()` throws.
    failure: Option<Failure>,
    missed_poll: bool,
    heartbeat_at: Deadline,
    heard_at: Millis,
    /// What sends its heartbeats, if no thread does, once it has had an assignment.
    fetchers: Option<Fetchers>,
    last_assigned: (Partitions, i32),
    metadata: Metadata,
    is_leader: bool,
    course_epoch: Option<u32>,
    /// Course rules: its epoch did not advance, so it expects to be refused for a while.
    restarts_blind: bool,
    /// It does not try again to join before this.
    join_at: Deadline,
    join_times_out_at: Deadline,
    /// It keeps asking a coordinator that is down: when it does so next, and when its retries run out.
    retrying: Option<(Millis, Millis)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Unjoined,
    Joining,
    Syncing,
    /// The request failed, and it has yet to join again.
    JoinBroken,
    SyncBroken,
    Stable,
    /// The automatic commit before a rejoin is under way, and then answered.
    Committing,
    Committed,
}

/// An answer that only `poll()` acts on.
#[derive(Clone, Debug)]
enum Unread {
    Joined(Result<Joined, Rejection>),
    Synced(Partitions),
}

impl Classic {
    pub fn new(
        ctx: &Context,
        config: &Config,
        course_epoch: Option<u32>,
        restarts_blind: bool,
    ) -> Self {
        Self {
            member: None,
            generation: None,
            stage: Stage::Unjoined,
            rejoin: Some(Rejoin::Starting),
            prepared: false,
            waiting: None,
            failure: None,
            missed_poll: false,
            heartbeat_at: Deadline::UNSET,
            heard_at: ctx.now,
            fetchers: None,
            last_assigned: (Partitions::default(), -1),
            metadata: Metadata::new(ctx, config),
            is_leader: false,
            course_epoch,
            restarts_blind,
            join_at: Deadline::UNSET,
            join_times_out_at: Deadline::UNSET,
            retrying: None,
        }
    }

    fn credentials(&self) -> Option<Credentials> {
        Some(Credentials { member: self.member?, generation: self.generation? })
    }

    /// The heartbeat thread rests from the sending of a JoinGroup until its answer has been read.
    fn heartbeats(&self) -> bool {
        !matches!(self.stage, Stage::Unjoined | Stage::Joining | Stage::JoinBroken)
    }

    /// One of its threads must, for a refresh to happen. A `poll()` that is about to rejoin gets to that first.
    fn tends_network(&self, client: &Client) -> bool {
        self.heartbeats() || (self.prepared && client.app.is_polling())
    }

    fn forget_generation(&mut self) {
        self.generation = None;
        self.stage = Stage::Unjoined;
        self.prepared = false;
        self.waiting = None;
        self.rejoin = Some(Rejoin::Evicted);
    }

    fn forget_identity(&mut self) {
        self.forget_generation();
        self.member = None;
    }

    fn on_error(&mut self, ctx: &mut Context, client: &mut Client, error: Rejection) {
        if let Rejection::MemberIdRequired(member) = error {
            self.member = Some(member);
        }
        if let Some(fetchers) = self.fetchers.filter(|_| self.rejoin.is_none()) {
            self.join_at = fetchers.end_at(ctx, client);
        }
        match client.config.profile.reaction(error.code()) {
            Reaction::Retry => {}
            Reaction::Rejoin => self.rejoin = self.rejoin.or(Some(Rejoin::GroupRebalancing)),
            Reaction::ResetGeneration => self.forget_generation(),
            Reaction::ResetMember => self.forget_identity(),
            Reaction::Report => {
                self.join_at = Deadline::at(ctx.now + client.config.profile.max_backoff);
                error
                    .code()
                    .fatal()
                    .into_iter()
                    .for_each(|exception| client.catch(ctx, exception.into()));
            }
            Reaction::Throw => {
                self.forget_identity();
                self.failure = self.failure.or(error.code().fatal().map(Failure::from));
            }
        }
    }

    fn give_up_on_application(&mut self, ctx: &mut Context, client: &mut Client) {
        let consumer = client.id.consumer;
        let is_static = client.config.instance_id.is_some();
        let limit = client.setup.max_poll_interval;
        let leaves = !is_static || ctx.swaps(Swap::StaticPollDeadline);
        ctx.consumer_event(
            consumer,
            ConsumerEvent::PollDeadline { limit, leaves, protocol: Protocol::Classic },
        );
        if is_static {
            ctx.note(Note::about(Swap::StaticPollDeadline, consumer));
        }
        self.leave(ctx, client, Leaving::PollDeadline);
        self.missed_poll = true;
    }

    fn leave(&mut self, ctx: &mut Context, client: &mut Client, why: Leaving) {
        let leaves = client.config.instance_id.is_none()
            || (client.config.leaves_on_close && why == Leaving::Closed)
            || (ctx.swaps(Swap::StaticPollDeadline) && why == Leaving::PollDeadline);
        // The course's one JoinGroup brings no member id until it is answered, so there the process stands for it.
        let member = self.member.or(ctx
            .swaps(Swap::LeaveDuringJoin)
            .then_some(MemberId { process: client.id, serial: 0 }));
        if let Some(member) = member.filter(|_| leaves && self.stage != Stage::Unjoined) {
            let instance_id = client.config.instance_id.clone();
            client.send(ctx, Request::LeaveGroup { member, instance_id, reason: why });
        }
        self.forget_identity();
    }
}

impl GroupProtocol for Classic {
    fn background(&mut self, ctx: &mut Context, client: &mut Client) {
        if self.tends_network(client) {
            self.metadata.refresh_if_due(ctx, client);
        }
        self.weather_outage(ctx, client);
        self.beat(ctx, client);
        let profile = client.config.profile;
        if profile.joining != Joining::InPoll {
            self.join_in_background(ctx, client);
        } else if profile.drops_unpolled_join && matches!(self.waiting, Some(Unread::Joined(Ok(_))))
        {
            self.read_answer(ctx, client);
        }
    }

    fn poll(&mut self, ctx: &mut Context, client: &mut Client) -> Result<(), Failure> {
        self.missed_poll = false;
        self.read_answer(ctx, client);
        let profile = client.config.profile;
        if let Some(failure) = self.failure {
            if profile.lets_go_before_throwing {
                if client.drain(ctx) {
                    return Ok(());
                }
                client.callback(ctx, Callback::Revoked, Partitions::default(), -1);
            }
            return Err(failure);
        }
        self.rejoin_if_needed(ctx, client);
        if !profile.reads_while_joining {
            let waits = self.is_joining() || client.coordinator.is_none();
            if waits && !client.app.paused {
                client.app.reconsider(ctx);
            }
            client.app.paused = waits;
        }
        if self.fetchers.is_some() {
            self.beat_between_records(ctx, client);
        }
        Ok(())
    }

    fn receive(
        &mut self,
        ctx: &mut Context,
        client: &mut Client,
        asked: Asked,
        response: Response,
    ) {
        match response {
            Response::JoinGroup(outcome) if self.stage == Stage::Joining => {
                // A commit that has waited behind the join names the generation before.
                if outcome.is_ok() && client.config.profile.joining != Joining::InPoll {
                    client.app.commit_ended(ctx.now, Some(Exception::CommitFailed.into()));
                }
                self.waiting = Some(Unread::Joined(outcome))
            }
            Response::SyncGroup(Ok(_))
                if self.stage == Stage::Syncing
                    && client.config.profile.drops_unpolled_join
                    && !client.app.is_polling() =>
            {
                self.stage = Stage::JoinBroken;
                self.rejoin = Some(Rejoin::JoinDropped);
            }
            Response::SyncGroup(Ok(assigned)) if self.stage == Stage::Syncing => {
                self.stage = Stage::Stable;
                self.rejoin = None;
                self.waiting = Some(Unread::Synced(assigned));
            }
            Response::SyncGroup(Err(error)) if self.stage == Stage::Syncing => {
                self.stage = Stage::SyncBroken;
                self.on_error(ctx, client, error);
            }
            Response::Heartbeat(outcome) if asked.credentials == self.credentials() => {
                self.heard_at = ctx.now;
                self.fetchers.iter_mut().for_each(|fetchers| fetchers.awaits_answer = false);
                outcome.unwrap_or_else(|error| self.on_error(ctx, client, error));
            }
            Response::OffsetCommit(outcome) if asked.credentials == self.credentials() => {
                if asked.commit == Some(CommitPurpose::BeforeRebalance)
                    && self.stage == Stage::Committing
                {
                    self.stage = Stage::Committed;
                }
                // Only `commitSync()` makes anything of a missing group.
                if let Err(error) = outcome
                    && error != Rejection::GroupIdNotFound
                    && (client.config.profile.heeds_commit_errors
                        || error == Rejection::FencedInstanceId)
                {
                    self.on_error(ctx, client, error);
                }
            }
            // It is late, or asks for nothing.
            Response::FindCoordinator(_)
            | Response::JoinGroup(_)
            | Response::SyncGroup(_)
            | Response::Heartbeat(_)
            | Response::LeaveGroup
            | Response::OffsetCommit(_)
            | Response::OffsetFetch(_)
            | Response::ConsumerGroupHeartbeat(_)
            | Response::Disconnected => {}
        }
    }

    fn disconnected(&mut self) {
        self.fetchers.iter_mut().for_each(|fetchers| fetchers.awaits_answer = false);
        self.stage = match self.stage {
            // An answer that has arrived is still read.
            Stage::Joining if self.waiting.is_some() => Stage::Joining,
            Stage::Joining => Stage::JoinBroken,
            Stage::Syncing => Stage::SyncBroken,
            Stage::Committing => Stage::Stable,
            Stage::Unjoined
            | Stage::JoinBroken
            | Stage::SyncBroken
            | Stage::Stable
            | Stage::Committed => self.stage,
        };
    }

    fn connection_reset(&mut self, client: &Client) {
        let was_asking = matches!(self.stage, Stage::Joining | Stage::Syncing);
        match client.config.profile.outage {
            Outage::Throws if was_asking => {
                self.failure = self.failure.or(Some(Exception::Disconnect.into()))
            }
            Outage::Restarts { .. } => self.rejoin = self.rejoin.or(Some(Rejoin::CoordinatorLost)),
            Outage::Waits | Outage::Throws => {}
        }
        self.disconnected();
    }

    fn miss_broker(&mut self) {
        self.metadata.expire();
    }

    fn committer(&self) -> Result<Credentials, Failure> {
        match self.stage {
            Stage::Joining | Stage::Syncing | Stage::JoinBroken | Stage::SyncBroken => {
                Err(Exception::RebalanceInProgress.into())
            }
            Stage::Unjoined => Err(Exception::CommitFailed.into()),
            Stage::Stable | Stage::Committing | Stage::Committed => {
                self.credentials().ok_or(Exception::CommitFailed.into())
            }
        }
    }

    fn close(&mut self, ctx: &mut Context, client: &mut Client) {
        let callback = if self.committer().is_ok() { Callback::Revoked } else { Callback::Lost };
        client.callback(ctx, callback, Partitions::default(), self.generation.unwrap_or(-1));
        self.leave(ctx, client, Leaving::Closed);
    }

    fn next_wake(&self, client: &Client) -> Deadline {
        let retry = self.join_at.only_if(client.app.is_polling());
        self.next_beat(client)
            .sooner(retry)
            .sooner(self.next_in_outage(client))
            .sooner(self.metadata.refresh_at.only_if(self.tends_network(client)))
    }

    fn is_joining(&self) -> bool {
        self.stage != Stage::Stable
    }

    fn must_rejoin(&self) -> bool {
        self.is_joining() || self.rejoin.is_some()
    }

    fn lingers_until(&self, ctx: &Context, client: &Client) -> Deadline {
        let running = self.fetchers.filter(|_| self.stage == Stage::Stable);
        running.map_or(Deadline::UNSET, |fetchers| fetchers.end_at(ctx, client))
    }

    fn missed_poll(&self) -> bool {
        self.missed_poll
    }
}
