//! The two phases of a rebalance: collecting joins, then handing out the leader's assignment.

use super::{ClassicGroup, InitialDelay, Member, Seat};
use crate::world::deadline::Deadline;

use crate::language::settings::BrokerKey;
use crate::trace::{Cause, GroupEvent, Note, Removal};
use crate::vocabulary::hash::java_hash;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Assignor, GroupState, Partitions, Swap};
use crate::world::context::Context;
use crate::world::wire::{
    Credentials, Joined, MemberId, Peer, Rejection, Response, Sender, Subscriber,
};
use alloc::vec::Vec;

impl ClassicGroup {
    /// Opens a join phase if none is open, and ends it if nobody is missing.
    pub(super) fn rebalance(&mut self, ctx: &mut Context, cause: Cause) {
        if self.state != GroupState::PreparingRebalance {
            self.cause = cause;
            if ctx.swaps(Swap::StraightToEmpty)
                && self.members.is_empty()
                && self.state == GroupState::Stable
            {
                self.complete_join(ctx);
                return ctx.note(Note::of(Swap::StraightToEmpty));
            }
            self.open_join_phase(ctx);
        }
        self.complete_join_if_all_in(ctx);
        self.read_queued_leaves(ctx);
    }

    fn open_join_phase(&mut self, ctx: &mut Context) {
        if self.state == GroupState::Dead {
            self.state = GroupState::Empty;
        }
        let from = self.state;
        ctx.tally.rebalances +=
            u64::from(from != GroupState::CompletingRebalance && !self.members.is_empty());
        self.enter(ctx, GroupState::PreparingRebalance);
        self.sync_deadline = Deadline::UNSET;
        self.orphaned_sync = None;
        for index in 0..self.members.len() {
            let seat = &mut self.members[index].state;
            seat.owes_sync = false;
            if from == GroupState::CompletingRebalance {
                seat.assigned = Partitions::default();
            }
            self.answer_sync(ctx, index, Err(Rejection::RebalanceInProgress));
        }
        self.join_deadline = Deadline::at(ctx.now + self.rebalance_timeout());
        if from == GroupState::Empty {
            let (window, budget) = match ctx.broker_setting(BrokerKey::InitialDelay) {
                _ if ctx.swaps(Swap::InitialWait) => (self.members[0].state.session_timeout, 0),
                delay => (delay, self.rebalance_timeout().saturating_sub(delay)),
            };
            if window > 0 {
                self.wait_for_more(ctx, window, budget, false);
                ctx.note(Note::of(Swap::InitialWait));
            }
        }
    }

    fn wait_for_more(&mut self, ctx: &mut Context, window: Millis, budget: Millis, extended: bool) {
        self.initial_delay = Some(InitialDelay { window, budget });
        self.join_deadline = Deadline::at(ctx.now + window);
        ctx.group_event(GroupEvent::InitialDelay { length: window, extended });
    }

    fn rebalance_timeout(&self) -> Millis {
        self.members.iter().map(|member| member.applicant.rebalance_timeout).max().unwrap_or(0)
    }

    pub(super) fn complete_join_if_all_in(&mut self, ctx: &mut Context) {
        debug_assert_eq!(
            self.joins_waiting,
            self.members.iter().filter(|member| member.state.join.is_some()).count()
        );
        let all_in = self.joins_waiting == self.members.len() && self.pending.is_empty();
        if self.state == GroupState::PreparingRebalance && all_in && self.initial_delay.is_none() {
            self.complete_join(ctx);
        }
    }

    pub(super) fn join_deadline_passed(&mut self, ctx: &mut Context) {
        if let Some(InitialDelay { window, budget: budget @ 1.. }) = self.initial_delay
            && core::mem::take(&mut self.saw_newcomer)
        {
            return self.wait_for_more(
                ctx,
                ctx.broker_setting(BrokerKey::InitialDelay).min(budget),
                budget.saturating_sub(window),
                true,
            );
        }
        self.initial_delay = None;
        self.remove_all(ctx, Removal::MissedJoin, &|member| {
            member.state.join.is_none() && member.applicant.instance_id.is_none()
        });
        if self.joins_waiting == 0 && !self.members.is_empty() {
            self.join_deadline = Deadline::at(ctx.now + self.rebalance_timeout());
        } else {
            self.complete_join(ctx);
        }
    }

    fn complete_join(&mut self, ctx: &mut Context) {
        self.join_deadline = Deadline::UNSET;
        self.initial_delay = None;
        self.generation += 1;
        self.assignor = self.vote();
        if self
            .leader
            .and_then(|id| self.members.index_of(id))
            .is_none_or(|index| self.members[index].state.join.is_none())
        {
            self.leader = self.successor(ctx, &|member| member.state.join.is_some());
            if self.joins_waiting > 1 {
                ctx.note(Note::of(Swap::LeaderBySeniority));
            }
        }
        ctx.group_event(GroupEvent::Generation {
            generation: self.generation,
            leader: self.leader.map(MemberId::consumer),
            members: self.members.len(),
        });
        if self.members.is_empty() {
            self.write_down(ctx);
            return self.enter(ctx, GroupState::Empty);
        }
        self.enter(ctx, GroupState::CompletingRebalance);
        self.sync_deadline = Deadline::at(ctx.now + self.rebalance_timeout());
        self.joins_waiting = 0;
        for index in 0..self.members.len() {
            let Member { id, state: seat, .. } = &mut self.members[index];
            seat.is_new = false;
            seat.owes_sync = true;
            if let (id, Some(peer)) = (*id, seat.join.take()) {
                ctx.respond(peer, Response::JoinGroup(Ok(self.joined(id, false))));
            }
            self.renew_session(index, ctx.now);
        }
        self.read_queued_leaves(ctx);
    }

    /// Kafka takes whoever comes first in a hash map. The course says the longest-standing member.
    pub(super) fn successor(
        &self,
        ctx: &Context,
        eligible: &dyn Fn(&Member<Seat>) -> bool,
    ) -> Option<MemberId> {
        let rank = |member: &&Member<Seat>| {
            if ctx.swaps(Swap::LeaderBySeniority) {
                member.state.seniority
            } else {
                ctx.chance.hash_rank(member.name_hash, self.largest_size)
            }
        };
        self.members
            .iter()
            .filter(|member| eligible(member))
            .min_by_key(rank)
            .map(|member| member.id)
    }

    pub(super) fn all_support(&self, assignor: Assignor) -> bool {
        self.members.iter().all(|member| member.state.assignors.contains(&assignor))
    }

    /// Each member votes for the first assignor on its list that everyone supports.
    pub(super) fn vote(&self) -> Option<Assignor> {
        let candidates: Vec<Assignor> = Assignor::ALL
            .iter()
            .copied()
            .filter(|&assignor| !self.members.is_empty() && self.all_support(assignor))
            .collect();
        let choice = |member: &Member<Seat>| {
            member.state.assignors.iter().copied().find(|assignor| candidates.contains(assignor))
        };
        let votes = |assignor: Assignor| {
            self.members.iter().filter(|member| choice(member) == Some(assignor)).count()
        };
        let map_order = |assignor: Assignor| {
            crate::world::chance::Chance::default().hash_rank(java_hash(assignor.name()), 1)
        };
        candidates
            .iter()
            .copied()
            .min_by_key(|&assignor| (core::cmp::Reverse(votes(assignor)), map_order(assignor)))
    }

    pub(super) fn joined(&self, member: MemberId, skip_assignment: bool) -> Joined {
        let subscriber = |member: &Member<Seat>| Subscriber {
            id: member.id,
            name: member.name.clone(),
            instance_id: member.applicant.instance_id.clone(),
            topics: member.applicant.topics.clone(),
            claims: member.state.claims.clone(),
        };
        let (Some(leader), Some(assignor)) = (self.leader, self.assignor) else {
            unreachable!("a generation with members has a leader and an assignor")
        };
        let members = (leader == member).then(|| self.members.iter().map(subscriber).collect());
        Joined {
            credentials: Credentials { member, generation: self.generation },
            assignor,
            leader: Some(leader),
            members,
            skip_assignment,
        }
    }

    pub(super) fn sync(
        &mut self,
        ctx: &mut Context,
        peer: Peer,
        sender: &Sender,
        assignment: Option<&[(MemberId, Partitions)]>,
    ) -> Result<(), Rejection> {
        let index = self.validate(ctx, sender)?;
        if self.state == GroupState::PreparingRebalance {
            return Err(Rejection::RebalanceInProgress);
        }
        let seat = &mut self.members[index].state;
        seat.sync = Some(peer);
        seat.owes_sync = false;
        let mut answered = index..index + usize::from(self.state == GroupState::Stable);
        let has_led =
            self.state == GroupState::CompletingRebalance && self.leader == Some(sender.member);
        if has_led {
            // Both lists are in the roster's order, and any change to the roster ends this state.
            for (member, (_, partitions)) in
                self.members.iter_mut().zip(assignment.unwrap_or_default())
            {
                member.state.assigned = partitions.clone();
            }
            self.write_down(ctx);
            self.enter(ctx, GroupState::Stable);
            answered = 0..self.members.len();
        }
        for index in answered {
            self.answer_sync(ctx, index, Ok(self.members[index].state.assigned.clone()));
        }
        if has_led {
            self.read_queued_leaves(ctx);
        }
        Ok(())
    }

    pub(super) fn answer_sync(
        &mut self,
        ctx: &mut Context,
        index: usize,
        answer: Result<Partitions, Rejection>,
    ) {
        if let Some(peer) = self.members[index].state.sync.take() {
            ctx.respond(peer, Response::SyncGroup(answer));
            self.renew_session(index, ctx.now);
        }
    }

    pub(super) fn sync_deadline_passed(&mut self, ctx: &mut Context) {
        self.sync_deadline = Deadline::UNSET;
        if let Some(late) = self
            .members
            .iter()
            .find(|member| member.state.owes_sync)
            .map(|member| member.id.consumer())
            .or(self.orphaned_sync.take())
        {
            self.remove_all(ctx, Removal::MissedSync, &|member| member.state.owes_sync);
            self.rebalance(ctx, Cause::Removed(late, Removal::MissedSync));
        }
    }
}
