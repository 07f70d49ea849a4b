//! Joining: what a member gives up first, and what it does with each answer.

use super::{Classic, Stage};
use crate::trace::{Callback, Note};
use crate::vocabulary::{Exception, Partitions, Rejoin, Swap};
use crate::world::consumer::client::Client;
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::wire::{Claims, Credentials, Join, Joined, Rejection, Request};
use alloc::vec::Vec;

impl Classic {
    pub(super) fn join(&mut self, ctx: &mut Context, client: &mut Client, reason: Rejoin) {
        if !self.prepared {
            let eager = !client.config.is_cooperative();
            if self.stage == Stage::Stable
                && let Some(credentials) = self.credentials()
                && client.commit_before_rebalance(ctx, credentials)
            {
                client.app.reconsider(ctx);
                client.app.paused = eager;
                self.stage = Stage::Committing;
                return;
            }
            match self.generation {
                None => client.callback(ctx, Callback::Lost, Partitions::default(), -1),
                Some(generation) if eager => {
                    client.callback(ctx, Callback::Revoked, Partitions::default(), generation)
                }
                Some(_) => {}
            }
            self.prepared = true;
            self.metadata.forget_other_topics(&client.config);
            client.app.paused = false;
            if client.is_hung() {
                return;
            }
        }
        self.stage = Stage::Joining;
        let (last_assigned, generation) = self.last_assigned.clone();
        let claims = Claims {
            owned: client.app.holds().clone(),
            last_assigned,
            generation,
            heard_of: self.generation,
        };
        client.send(
            ctx,
            Request::JoinGroup(Join {
                member: self.member,
                applicant: client.applicant.clone(),
                session_timeout: client.config.session_timeout,
                assignors: client.config.strategy.clone(),
                course_epoch: Some(self.course_epoch).filter(|_| {
                    ctx.swaps(Swap::RestartEpoch) && client.config.instance_id.is_some()
                }),
                claims,
                reason,
            }),
        );
    }

    pub(super) fn on_join_refused(
        &mut self,
        ctx: &mut Context,
        client: &mut Client,
        error: Rejection,
    ) {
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
        self.on_error(client, error);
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

    pub(super) fn on_joined(&mut self, ctx: &mut Context, client: &mut Client, joined: Joined) {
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

    pub(super) fn on_synced(
        &mut self,
        ctx: &mut Context,
        client: &mut Client,
        assigned: Partitions,
    ) {
        let generation = self.generation.unwrap_or(-1);
        self.prepared = false;
        // A former leader looks once more at what it had assigned from, and may start a needless rebalance.
        if !self.is_leader {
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
            client.callback(ctx, Callback::Revoked, kept, generation);
            self.rejoin = Some(Rejoin::ReleasedPartitions);
        }
        if assigned.iter().any(|partition| partition.index >= self.metadata.counts[partition.topic])
        {
            self.metadata.expire();
        }
        client.callback(ctx, Callback::Assigned, assigned, generation);
        client.restart_auto_commit(ctx.now);
    }
}
