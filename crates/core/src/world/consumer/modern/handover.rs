//! Taking up an assignment: a commit, the revoke callback, the assign callback. Each may need a `poll()` of its own.

use super::{Modern, Stage};
use crate::trace::Callback;
use crate::vocabulary::Partitions;
use crate::world::consumer::client::Client;
use crate::world::context::Context;
use crate::world::deadline::Deadline;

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
        let latest = self.target.as_ref().or(self.handover.as_ref().map(|own| &own.target));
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
        } else if !client.config.auto_commit && holds.iter().all(|&own| target.has(own)) {
            self.handover =
                self.target.take().map(|target| Handover { target, step: Step::Assigning });
        }
    }

    /// Goes as far as this `poll()` gets before it returns records.
    pub(super) fn hand_over(&mut self, ctx: &mut Context, client: &mut Client) {
        while self.take_step(ctx, client)
            && !client.is_hung()
            && !client.app.has_long_batch_ready(ctx)
        {}
    }

    /// Says whether there was a step to take.
    pub(super) fn take_step(&mut self, ctx: &mut Context, client: &mut Client) -> bool {
        let Some(Handover { target, step }) = &mut self.handover else {
            return client.app.is_poll_heard() && self.begin(ctx, client);
        };
        let kept = client.app.holds().filtered(&|partition| target.has(partition));
        match step {
            Step::Committing | Step::CommitLost => return false,
            Step::Revoking if kept != *client.app.holds() => {
                *step = Step::Assigning;
                client.callback(ctx, Callback::Revoked, kept, self.credentials.generation);
            }
            Step::Revoking | Step::Assigning => {
                let runs_at = ctx.chance.callback_runs_at(client.id, self.assigned_at, ctx.now);
                self.callback_at =
                    Deadline::at(runs_at).only_if(runs_at > ctx.now && self.stage == Stage::Member);
                if self.callback_at.is_set() {
                    return false;
                }
                self.assigned_at = ctx.now;
                client.callback(
                    ctx,
                    Callback::Assigned,
                    target.clone(),
                    self.credentials.generation,
                );
                client.restart_auto_commit(ctx.now);
                self.end_handover(client);
                self.has_taken_up = true;
                self.owes_acknowledgement = true;
                self.begin_unasked(client);
            }
        }
        true
    }

    fn begin(&mut self, ctx: &mut Context, client: &mut Client) -> bool {
        let Some(target) = self.target.take() else { return false };
        client.app.reconsider(ctx);
        client.app.withheld = client.app.holds().without(&target);
        self.handover = Some(Handover { target, step: Step::CommitLost });
        self.commit_for_handover(ctx, client);
        // With nothing much to return, this `poll()` stays until the commit is answered.
        client.app.paused = self.is_at(Step::Committing) && !client.app.has_long_batch_ready(ctx);
        true
    }

    pub(super) fn is_at(&self, step: Step) -> bool {
        self.handover.as_ref().is_some_and(|own| own.step == step)
    }

    pub(super) fn go_on(&mut self, from: Step, to: Step) {
        self.handover.iter_mut().filter(|own| own.step == from).for_each(|own| own.step = to);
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
