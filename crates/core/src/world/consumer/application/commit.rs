//! The application's own commits: before a batch, after it, or by the clock.

use super::{Activity, Application, POLL_TIMEOUT};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Exception, Failure, HandCommit};
use crate::world::consumer::batch::Batch;
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use alloc::boxed::Box;

impl Application {
    fn committing(&self, now: Millis) -> Activity {
        Activity::Committing { gives_up_at: now + self.config.profile.commit_timeout, sent: false }
    }

    /// What it does with a batch that `poll()` has just returned.
    pub(super) fn on_batch(&mut self, now: Millis, mut batch: Batch) -> Activity {
        if self.config.hand_commit() != Some(HandCommit::Before) {
            return Activity::Processing(batch);
        }
        batch.pause(now, true);
        self.unbegun = Some(Box::new(batch));
        self.committing(now)
    }

    /// What it does when it is through with one.
    pub(super) fn after_batch(&self, now: Millis) -> Activity {
        match self.config.hand_commit() {
            Some(HandCommit::After | HandCommit::Async) => self.committing(now),
            Some(HandCommit::Before | HandCommit::Every(_)) | None => self.back_to_poll(),
        }
    }

    /// Whether it calls `poll()` at the very end of a batch.
    pub(super) fn polls_after_batch(&self, ends_at: Millis) -> bool {
        self.config.hand_commit() != Some(HandCommit::After) && !self.commit_at.is_due(ends_at)
    }

    pub fn restart_commit_clock(&mut self, now: Millis) {
        if let Some(HandCommit::Every(interval)) = self.config.hand_commit() {
            self.commit_at = Deadline::at(now + interval.max(POLL_TIMEOUT));
        }
    }

    /// It looks at its clock between any two polls.
    pub fn commit_if_due(&mut self, ctx: &mut Context) {
        if !(self.commit_at.is_due(ctx.now) && self.is_polling()) {
            return;
        }
        self.restart_commit_clock(ctx.now);
        // With no position to commit, `commitSync()` returns at once.
        if self.positions.iter().any(Option::is_some) {
            self.reconsider(ctx);
            self.last_poll = Some(ctx.now);
            self.last_heard_poll = Some(ctx.now);
            self.activity = self.committing(ctx.now);
        }
    }

    /// Whether `commitSync()` still has to send its request. It fails here once its time is up.
    pub fn commit_is_unsent(&mut self, now: Millis) -> bool {
        let Activity::Committing { gives_up_at, sent } = self.activity else { return false };

        if gives_up_at <= now {
            self.commit_ended(now, Some(Exception::Timeout.into()));
            return false;
        }
        !sent
    }

    pub fn is_committing(&self) -> bool {
        matches!(self.activity, Activity::Committing { .. })
    }

    pub fn commit_sent(&mut self) {
        if let Activity::Committing { sent, .. } = &mut self.activity {
            *sent = true;
        }
    }

    pub fn commit_lost(&mut self) {
        if let Activity::Committing { sent, .. } = &mut self.activity {
            *sent = false;
        }
    }

    pub fn commit_ended(&mut self, now: Millis, failure: Option<Failure>) {
        if self.is_committing() {
            let failure = failure.filter(|_| self.config.profile.returns_commit_errors);
            self.activity = failure.map_or_else(|| self.after_commit(now), Activity::CommitFailed);
        }
    }

    pub fn take_commit_failure(&mut self, now: Millis) -> Option<Failure> {
        let Activity::CommitFailed(failure) = self.activity else { return None };
        self.activity = self.after_commit(now);
        Some(failure)
    }

    fn after_commit(&mut self, now: Millis) -> Activity {
        match self.unbegun.take() {
            Some(mut batch) => {
                batch.pause(now, self.blocked);
                Activity::Processing(*batch)
            }
            None => self.back_to_poll(),
        }
    }
}
