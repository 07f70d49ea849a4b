//! Taking up an assignment: a commit, the revoke callback, the assign callback. Each may need a `poll()` of its own.

use super::Modern;
use crate::trace::Callback;
use crate::vocabulary::Partitions;
use crate::world::consumer::client::{Client, CommitPurpose};
use crate::world::consumer::process::GroupProtocol;
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::races::{Delay, Race};

#[derive(Clone, Debug)]
pub(super) struct Handover {
    /// A later assignment waits until this one is done.
    target: Partitions,
    pub step: Step,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Step {
    /// The automatic commit is under way, or was lost and waits for a coordinator.
    Committing,
    CommitLost,
    /// The callback waits for `poll()` to run it.
    Revoking,
    Assigning,
}

impl Modern {
    pub(super) fn on_assignment(&mut self, client: &Client, assignment: Partitions) {
        let latest =
            self.target.as_ref().or(self.handover.as_ref().map(|handover| &handover.target));
        if latest.or(self.has_taken_up.then(|| client.app.holds())) != Some(&assignment) {
            self.target = Some(assignment);
            self.begin_unasked(client);
        }
    }

    /// What needs neither a commit nor a revocation begins without a `poll()`.
    fn begin_unasked(&mut self, client: &Client) {
        let Some(target) = self.target.as_ref().filter(|_| self.handover.is_none()) else { return };
        let holds = client.app.holds();
        if self.has_taken_up && target == holds {
            self.target = None;
            self.owes_acknowledgement = true;
        } else if !client.config.auto_commit && holds.is_within(target) {
            self.handover =
                self.target.take().map(|target| Handover { target, step: Step::Assigning });
        }
    }

    /// Goes as far as this `poll()` gets before it returns records.
    pub(super) fn hand_over(&mut self, ctx: &mut Context, client: &mut Client) {
        while self.take_step(ctx, client) && !client.is_hung() && !self.returns_records(ctx, client)
        {
        }
    }

    fn returns_records(&self, ctx: &Context, client: &Client) -> bool {
        let Some(batch) = client.app.long_batch_ready(ctx) else { return false };
        let race =
            |callback| Race::CallbackOvertakesRecords { process: client.id, callback, batch };
        !self
            .next_callback(client)
            .is_some_and(|callback| ctx.chance.happens(race(callback), ctx.now))
    }

    /// Whether this `poll()` runs a callback that is ready. It passes between two threads, so that is not sure.
    fn runs_now(&mut self, ctx: &Context, client: &Client, callback: Callback) -> bool {
        let process = client.id;
        self.callback_at = Deadline::UNSET;
        if let Some(batch) = client.app.long_batch_ready(ctx) {
            return !ctx
                .chance
                .happens(Race::CallbackMissesPoll { process, callback, batch }, ctx.now);
        }
        let delay = ctx.chance.delay(Delay::Callback(process, callback), ctx.now);
        self.callback_at = Deadline::at(ctx.now + delay).only_if(delay > 0);
        delay == 0
    }

    fn next_callback(&self, client: &Client) -> Option<Callback> {
        let Handover { target, step } = self.handover.as_ref()?;
        let revokes = *step != Step::Assigning && !client.app.holds().is_within(target);
        Some(if revokes { Callback::Revoked } else { Callback::Assigned })
    }

    /// Says whether there was a step to take.
    fn take_step(&mut self, ctx: &mut Context, client: &mut Client) -> bool {
        let Some(callback) = self.next_callback(client) else {
            return client.app.is_poll_heard() && self.begin(ctx, client);
        };
        let runs = self.has_callback_ready() && self.runs_now(ctx, client, callback);
        if runs {
            self.run_callback(ctx, client);
        }
        runs
    }

    pub(super) fn has_callback_ready(&self) -> bool {
        self.is_at(Step::Revoking) || self.is_at(Step::Assigning)
    }

    pub(super) fn run_callback(&mut self, ctx: &mut Context, client: &mut Client) {
        let callback = self.next_callback(client);
        if callback == Some(Callback::Revoked)
            && let Ok(credentials) = self.committer()
        {
            client.commit_on_revoke(ctx, credentials, CommitPurpose::Unawaited);
        }
        let Some(Handover { target, step }) = &mut self.handover else { return };
        if callback == Some(Callback::Revoked) {
            *step = Step::Assigning;
            let kept = client.app.holds().shared_with(target);
            return client.callback(ctx, Callback::Revoked, kept, self.credentials.generation);
        }
        client.callback(ctx, Callback::Assigned, target.clone(), self.credentials.generation);
        client.restart_auto_commit(ctx.now);
        self.end_handover(client);
        self.has_taken_up = true;
        self.owes_acknowledgement = true;
        self.begin_unasked(client);
    }

    fn begin(&mut self, ctx: &mut Context, client: &mut Client) -> bool {
        let Some(target) = self.target.take() else { return false };
        client.app.reconsider(ctx);
        client.app.withheld = client.app.holds().without(&target);
        self.handover = Some(Handover { target, step: Step::CommitLost });
        self.commit_for_handover(ctx, client);
        // With nothing much to return, this `poll()` stays until the commit is answered.
        client.app.paused = self.is_at(Step::Committing) && !self.returns_records(ctx, client);
        true
    }

    pub(super) fn is_at(&self, step: Step) -> bool {
        self.handover.as_ref().is_some_and(|handover| handover.step == step)
    }

    pub(super) fn go_on(&mut self, from: Step, to: Step) {
        self.handover
            .iter_mut()
            .filter(|handover| handover.step == from)
            .for_each(|handover| handover.step = to);
    }

    pub(super) fn commit_for_handover(&mut self, ctx: &mut Context, client: &mut Client) {
        let waits = client.coordinator.is_none()
            && client.config.auto_commit
            && !client.app.holds().is_empty();
        if self.is_at(Step::CommitLost) && !waits {
            let is_sent = client.commit_before_rebalance(ctx, self.credentials);
            self.go_on(Step::CommitLost, if is_sent { Step::Committing } else { Step::Revoking });
        }
    }

    pub(super) fn end_handover(&mut self, client: &mut Client) {
        self.handover = None;
        self.callback_at = Deadline::UNSET;
        client.app.paused = false;
        client.app.withheld = Partitions::default();
    }
}
