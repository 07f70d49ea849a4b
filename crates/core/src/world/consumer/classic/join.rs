//! Joining: what a member gives up first, and what it does with each answer.

use super::{Classic, Stage, Unread};
use crate::trace::{Callback, Note};
use crate::vocabulary::profile::{Joining, Leading};
use crate::vocabulary::{Assignor, Exception, Partition, Partitions, Rejoin, Swap};
use crate::world::consumer::client::{Client, CommitPurpose};
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::wire::{Claims, Credentials, Join, Joined, MemberId, Rejection, Request};
use alloc::vec::Vec;

impl Classic {
    pub(super) fn read_answer(&mut self, ctx: &mut Context, client: &mut Client) {
        match self.waiting.take() {
            Some(Unread::Joined(Ok(joined))) => self.on_joined(ctx, client, joined),
            Some(Unread::Joined(Err(error))) => self.on_join_refused(ctx, client, error),
            Some(Unread::Synced(assigned)) => self.on_synced(ctx, client, assigned),
            None => {}
        }
    }

    fn notice_partitions(&mut self) {
        if self.stage == Stage::Stable && self.waiting.is_none() && self.metadata.has_changed() {
            let reason =
                if self.metadata.lacks_topics { Rejoin::OnceLed } else { Rejoin::NewPartitions };
            self.rejoin = self.rejoin.or(Some(reason));
        }
    }

    pub(super) fn rejoin_if_needed(&mut self, ctx: &mut Context, client: &mut Client) {
        self.notice_partitions();
        if self.join_at.is_due(ctx.now) {
            self.join_at = Deadline::UNSET;
        }
        let is_free = !matches!(self.stage, Stage::Joining | Stage::Syncing | Stage::Committing)
            && !client.is_hung()
            && !self.join_at.is_set();
        let Some(reason) = self.rejoin.filter(|_| is_free) else { return };
        let is_connected = client.coordinator.is_some();
        let has_counted_itself_out =
            client.config.profile.times_own_session && self.generation.is_none();
        if !self.prepared && (is_connected || has_counted_itself_out) {
            self.prepare(ctx, client);
        }
        if self.prepared && is_connected && !client.is_hung() && !self.missed_poll {
            self.join(ctx, client, reason);
        }
    }

    /// The steps that a client takes without waiting for `poll()`.
    pub(super) fn join_in_background(&mut self, ctx: &mut Context, client: &mut Client) {
        let waits_for_record = client.config.profile.joining == Joining::BetweenRecords;
        if !(waits_for_record && matches!(self.waiting, Some(Unread::Synced(_)))) {
            self.read_answer(ctx, client);
        }
        client.fetch_offsets(ctx);
        self.notice_partitions();
        if self.failure.is_some() || self.waiting.is_some() || self.rejoin.is_none() {
            return;
        }
        if waits_for_record && !self.prepared && self.gives_up_all(client) {
            client.drain(ctx);
        } else {
            self.rejoin_if_needed(ctx, client);
        }
    }

    fn gives_up_all(&self, client: &Client) -> bool {
        self.rejoin != Some(Rejoin::Starting)
            && (self.generation.is_none() || !client.config.is_cooperative())
    }

    /// Commits, and lets go of what it must. That may take several turns.
    fn prepare(&mut self, ctx: &mut Context, client: &mut Client) {
        let (profile, eager) = (client.config.profile, !client.config.is_cooperative());
        if profile.joining != Joining::InPoll && self.gives_up_all(client) && client.drain(ctx) {
            return;
        }
        if self.stage == Stage::Stable
            && (eager || profile.joining == Joining::InPoll)
            && let Some(credentials) = self.credentials()
            && (client.commit_before_rebalance(ctx, credentials)
                || (eager
                    && client.commit_on_revoke(ctx, credentials, CommitPurpose::BeforeRebalance)))
        {
            client.app.reconsider(ctx);
            client.app.paused = eager;
            self.stage = Stage::Committing;
            return;
        }
        match self.generation {
            None => {
                if profile.commits_as_stranger {
                    let member = MemberId::none(client.id);
                    client.commit_before_rebalance(ctx, Credentials { member, generation: -1 });
                }
                client.callback(ctx, Callback::Lost, Partitions::default(), -1)
            }
            Some(generation) if eager => {
                // An idle member's callback runs too, though with nothing for the log to tell.
                ctx.tally.callbacks += u64::from(client.app.holds().is_empty());
                client.callback(ctx, Callback::Revoked, Partitions::default(), generation)
            }
            Some(_) => {}
        }
        self.prepared = true;
        self.metadata.forget_other_topics(&client.config);
        client.app.paused = false;
    }

    fn claims(&self, client: &Client) -> Claims {
        let (last_assigned, generation) = self.last_assigned.clone();
        let claims =
            Claims { owned: client.app.holds().clone(), last_assigned, generation, heard_of: None };
        let is_sticky = |assignor: &Assignor| {
            matches!(assignor, Assignor::Sticky | Assignor::CooperativeSticky)
        };
        match client.config.profile.joins_with_generation {
            true => Claims { heard_of: self.generation, ..claims },
            false if client.config.strategy.iter().any(is_sticky) => claims,
            false => Claims::default(),
        }
    }

    fn join(&mut self, ctx: &mut Context, client: &mut Client, reason: Rejoin) {
        self.stage = Stage::Joining;
        self.join_times_out_at =
            Deadline(client.config.join_timeout.map(|timeout| ctx.now + timeout));
        let claims = self.claims(client);
        client.send(
            ctx,
            Request::JoinGroup(Join {
                member: self.member,
                applicant: client.applicant.clone(),
                session_timeout: client.config.session_timeout,
                assignors: client.config.strategy.clone(),
                course_epoch: self.course_epoch.filter(|_| {
                    ctx.swaps(Swap::RestartEpoch) && client.config.instance_id.is_some()
                }),
                claims,
                reason,
            }),
        );
    }

    fn on_join_refused(&mut self, ctx: &mut Context, client: &mut Client, error: Rejection) {
        self.stage = if error == Rejection::RebalanceInProgress {
            Stage::JoinBroken
        } else {
            Stage::Unjoined
        };
        let consumer = client.id.consumer;
        if error == Rejection::FencedInstanceId && self.restarts_blind && self.member.is_none() {
            self.join_at = Deadline::at(
                ctx.now + client.config.heartbeat_interval.max(client.config.profile.backoff),
            );
            client.catch(ctx, Exception::FencedInstanceId.into());
            return ctx.note(Note::about(Swap::CutOffRestart, consumer));
        }
        self.on_error(ctx, client, error);
        if error == Rejection::FencedInstanceId
            && let Some(holder) = ctx.tally.witness.holder_against(client.id)
            && holder.course_epoch.is_some()
        {
            ctx.note(Note {
                holder: Some(holder.consumer),
                ..Note::about(Swap::NewcomerFenced, consumer)
            });
        }
    }

    fn on_joined(&mut self, ctx: &mut Context, client: &mut Client, joined: Joined) {
        let Credentials { member, generation } = joined.credentials;
        self.member = Some(member);
        self.generation = Some(generation);
        self.stage = Stage::Syncing;
        self.heard_at = ctx.now;
        self.schedule_heartbeat(ctx, client);
        self.is_leader = joined.members.is_some();
        let assignment = self.lead(ctx, client, &joined);
        if !client.send(ctx, Request::SyncGroup(client.sender(joined.credentials), assignment)) {
            self.stage = Stage::SyncBroken;
        }
    }

    fn on_synced(&mut self, ctx: &mut Context, client: &mut Client, mut assigned: Partitions) {
        let generation = self.generation.unwrap_or(-1);
        let (profile, topics) = (client.config.profile, client.config.topics.clone());
        self.prepared = false;
        let is_unheard_of =
            |partition: &Partition| partition.index >= self.metadata.counts[partition.topic];
        let has_unheard_of = assigned.iter().any(is_unheard_of);
        if profile.leading == Leading::OwnTopicsOnly {
            assigned = assigned.filtered(&|partition| partition.topic.is_among(&topics));
            if has_unheard_of {
                self.metadata.refresh(ctx, client);
            }
        }
        if !self.is_leader && profile.followers_watch_topics {
            self.metadata.remember(self.metadata.counts_of(&topics));
        } else if !self.is_leader {
            // A former leader looks once more at what it had assigned from, and may start a needless rebalance.
            if self.metadata.has_changed() {
                self.rejoin = Some(Rejoin::OnceLed);
            }
            self.metadata.remember(Vec::new());
        }
        // A static member inherits the assignment of its predecessor, whose subscription may have been wider.
        if assigned
            .iter()
            .any(|partition| client.config.topics.binary_search(&partition.topic).is_err())
        {
            self.last_assigned.1 = generation;
            self.rejoin = Some(Rejoin::WrongTopics);
            return;
        }
        self.last_assigned = (assigned.clone(), generation);
        let kept = client.app.holds().filtered(&|partition| assigned.has(partition));
        if kept.len() < client.app.holds().len() {
            // A client that joins by itself has not stopped to commit before it joined.
            if client.config.profile.joining != Joining::InPoll
                && let Some(credentials) = self.credentials()
            {
                client.commit_before_rebalance(ctx, credentials);
            }
            if let Some(credentials) = self.credentials() {
                client.commit_on_revoke(ctx, credentials, CommitPurpose::Unawaited);
            }
            client.callback(ctx, Callback::Revoked, kept, generation);
            self.rejoin = Some(Rejoin::ReleasedPartitions);
        }
        if has_unheard_of {
            self.metadata.expire();
        }
        let adds_nothing = client.config.is_cooperative() && assigned.is_within(client.app.holds());
        if profile.calls_back_with_nothing || !adds_nothing || client.is_hung() {
            client.callback(ctx, Callback::Assigned, assigned, generation);
        }
        client.restart_auto_commit(ctx.now);
        if !client.config.profile.has_heartbeat_thread {
            self.start_fetchers(ctx, client);
        }
    }
}
