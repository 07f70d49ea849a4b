//! The client's side of KIP-848, where one heartbeat joins, reports and leaves.

use super::client::{Asked, Client, CommitPurpose};
use super::process::GroupProtocol;
use crate::trace::{Callback, ConsumerEvent};
use crate::vocabulary::profile::Reaction;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Failure, HeartbeatPurpose, Leaving, Partitions};
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::wire::{
    Credentials, JOIN_EPOCH, LEAVE_EPOCH, MemberId, ProcessId, Report, Request, Response,
    STATIC_LEAVE_EPOCH,
};

#[derive(Clone, Debug)]
pub(super) struct Modern {
    credentials: Credentials,
    stage: Stage,
    /// An assignment that it has been sent and has not yet taken up.
    target: Option<Partitions>,
    owes_acknowledgement: bool,
    /// Its last heartbeat failed, so the next leaves nothing out.
    owes_full_report: bool,
    failure: Option<Failure>,
    heartbeat_at: Deadline,
    in_flight_since: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Joining,
    Member,
    /// The automatic commit before taking up an assignment is under way, and then answered.
    Committing,
    Committed,
    /// Out of the group and silent, until `poll()` reports its partitions lost.
    Fenced,
    Stale,
}

impl Modern {
    pub fn new(process: ProcessId) -> Self {
        Self {
            credentials: Credentials {
                member: MemberId { process, serial: 0 },
                generation: JOIN_EPOCH,
            },
            stage: Stage::Joining,
            target: None,
            owes_acknowledgement: false,
            owes_full_report: false,
            failure: None,
            heartbeat_at: Deadline::UNSET,
            in_flight_since: None,
        }
    }

    pub fn epoch(&self) -> i32 {
        self.credentials.generation
    }

    fn is_silent(&self) -> bool {
        matches!(self.stage, Stage::Fenced | Stage::Stale)
    }

    fn drop_out(&mut self, stage: Stage, epoch: i32) {
        self.stage = stage;
        self.credentials.generation = epoch;
        self.target = None;
        self.owes_acknowledgement = false;
        self.in_flight_since = None;
    }

    fn leave(&mut self, ctx: &mut Context, client: &mut Client, why: Leaving) {
        self.drop_out(
            Stage::Stale,
            if client.config.instance_id.is_some() { STATIC_LEAVE_EPOCH } else { LEAVE_EPOCH },
        );
        ctx.tally.witness.saw_leave(client.id.consumer, why);
        self.send_heartbeat(ctx, client, Report::default(), HeartbeatPurpose::Leave(why));
    }

    fn send_heartbeat(
        &self,
        ctx: &mut Context,
        client: &mut Client,
        report: Report,
        purpose: HeartbeatPurpose,
    ) {
        let request = Request::ConsumerGroupHeartbeat(client.sender(self.credentials), report);
        let asked = Asked { credentials: Some(self.credentials), commit: None };
        client.ask(ctx, request, asked, Some(purpose));
    }

    fn on_assignment(&mut self, client: &Client, assignment: Partitions) {
        let changes_nothing = self.stage == Stage::Member && assignment == *client.app.holds();
        // Without automatic commits, it has begun on the earlier assignment and needs `poll()` to finish.
        if changes_nothing && (self.target.is_none() || client.config.auto_commit) {
            self.owes_acknowledgement |= self.target.take().is_some();
        } else {
            self.target = Some(assignment);
        }
    }

    fn reconcile(&mut self, ctx: &mut Context, client: &mut Client) {
        let Some(target) = self.target.clone() else { return };
        if self.stage == Stage::Member && client.commit_before_rebalance(ctx, self.credentials) {
            client.app.reconsider(ctx);
            client.app.paused = true;
            self.stage = Stage::Committing;
        }
        if self.stage != Stage::Committing {
            let kept = client.app.holds().filtered(&|partition| target.has(partition));
            client.callback(ctx, Callback::Revoked, kept, self.epoch());
            client.callback(ctx, Callback::Assigned, target, self.epoch());
            client.restart_auto_commit(ctx.now);
            self.stage = Stage::Member;
            self.target = None;
            self.owes_acknowledgement = true;
            client.app.paused = false;
        }
    }

    /// This client has no session timer of its own, so it waits as for any other request.
    fn heartbeat_due(&self, client: &Client) -> Deadline {
        match self.in_flight_since {
            Some(since) => Deadline::at(since + client.config.profile.request_timeout),
            None if self.owes_acknowledgement || self.stage == Stage::Joining => Deadline::AT_ONCE,
            None => self.heartbeat_at,
        }
    }
}

impl GroupProtocol for Modern {
    fn background(&mut self, ctx: &mut Context, client: &mut Client) {
        if self.is_silent() || !client.can_heartbeat() {
            return;
        }
        if client.poll_deadline().is_due(ctx.now) {
            let leaves = client.config.instance_id.is_none();
            ctx.consumer_event(
                client.id.consumer,
                ConsumerEvent::PollDeadline { limit: client.config.max_poll_interval, leaves },
            );
            self.leave(ctx, client, Leaving::PollDeadline);
        } else if self.heartbeat_due(client).is_due(ctx.now) && self.in_flight_since.is_some() {
            ctx.consumer_event(client.id.consumer, ConsumerEvent::LostContact);
            client.disconnect(ctx.now);
            self.disconnected();
        } else if self.heartbeat_due(client).is_due(ctx.now) {
            let purpose = match core::mem::take(&mut self.owes_acknowledgement) {
                _ if self.stage == Stage::Joining => HeartbeatPurpose::Join,
                true => HeartbeatPurpose::Acknowledge,
                false => HeartbeatPurpose::Routine,
            };
            self.in_flight_since = Some(ctx.now);
            client.last_heartbeat = Some(ctx.now);
            let is_full =
                core::mem::take(&mut self.owes_full_report) || purpose == HeartbeatPurpose::Join;
            let report = Report {
                applicant: is_full.then(|| client.applicant.clone()),
                assignor: client.config.remote_assignor.filter(|_| is_full),
                owned: (is_full || purpose == HeartbeatPurpose::Acknowledge)
                    .then(|| client.app.holds().clone()),
            };
            self.send_heartbeat(ctx, client, report, purpose);
        }
    }

    fn poll(&mut self, ctx: &mut Context, client: &mut Client) -> Result<(), Failure> {
        if self.is_silent() {
            client.app.paused = false;
            if self.failure.is_none() || !ctx.chance.error_overtakes_callback(client.id) {
                client.callback(ctx, Callback::Lost, Partitions::default(), self.epoch());
            }
            if let Some(failure) = self.failure.take() {
                // Its last commit is made as no member.
                self.credentials.generation = LEAVE_EPOCH;
                return Err(failure);
            }
            self.drop_out(Stage::Joining, JOIN_EPOCH);
        }
        self.reconcile(ctx, client);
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
            Response::OffsetCommit(_)
                if asked.commit == Some(CommitPurpose::BeforeRebalance)
                    && self.stage == Stage::Committing =>
            {
                self.stage = Stage::Committed
            }
            Response::ConsumerGroupHeartbeat(outcome)
                if asked.credentials == Some(self.credentials) && !self.is_silent() =>
            {
                match outcome {
                    Ok(beat) => {
                        if let Some(assignment) = beat.assignment {
                            self.on_assignment(client, assignment);
                        }
                        self.credentials.generation = beat.epoch;
                        let sent_at = self.in_flight_since.take().unwrap_or(ctx.now);
                        self.heartbeat_at = Deadline::at(
                            sent_at
                                + beat.interval.max(10)
                                + ctx.chance.lateness(client.id, ctx.now),
                        );
                        if self.stage == Stage::Joining {
                            self.stage = Stage::Member;
                        }
                    }
                    Err(error) => {
                        let throws =
                            client.config.profile.reaction(error.code()) == Reaction::Throw;
                        self.failure = error.code().fatal().filter(|_| throws).map(Failure::from);
                        self.drop_out(Stage::Fenced, JOIN_EPOCH);
                    }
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
        if self.in_flight_since.take().is_some() {
            self.heartbeat_at = Deadline::AT_ONCE;
            self.owes_full_report = true;
        }
        if self.stage == Stage::Committing {
            self.stage = Stage::Committed;
        }
    }

    fn committer(&self) -> Result<Credentials, Failure> {
        Ok(self.credentials)
    }

    fn close(&mut self, ctx: &mut Context, client: &mut Client) {
        client.callback(
            ctx,
            if self.epoch() > 0 { Callback::Revoked } else { Callback::Lost },
            Partitions::default(),
            self.epoch(),
        );
        if !self.is_silent() {
            self.leave(ctx, client, Leaving::Closed);
        }
    }

    fn next_wake(&self, client: &Client) -> Deadline {
        if self.is_silent() || !client.can_heartbeat() {
            Deadline::UNSET
        } else {
            self.heartbeat_due(client).sooner(client.poll_deadline())
        }
    }

    fn is_joining(&self) -> bool {
        self.stage == Stage::Joining || self.is_silent()
    }

    fn missed_poll(&self) -> bool {
        self.stage == Stage::Stale
    }
}
