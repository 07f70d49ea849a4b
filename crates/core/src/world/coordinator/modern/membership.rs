//! Who a KIP-848 heartbeat is from, and what that does to the group epoch.

use super::{Member, ModernGroup, Seat};
use crate::language::config::Config;
use crate::language::settings::BrokerKey;
use crate::trace::{Cause, GroupEvent, Removal};
use crate::vocabulary::{Assignor, HeartbeatPurpose, Holder, Partitions};
use crate::world::context::Context;
use crate::world::wire::{
    Credentials, HeartbeatAnswer, JOIN_EPOCH, MemberId, Rejection, STATIC_LEAVE_EPOCH,
};
use alloc::sync::Arc;

impl ModernGroup {
    /// The answer, or none for a member that is leaving and will not read one.
    pub(super) fn heartbeat(
        &mut self,
        ctx: &mut Context,
        sender: Credentials,
        config: Arc<Config>,
        owned: &Partitions,
        purpose: HeartbeatPurpose,
    ) -> Result<Option<HeartbeatAnswer>, Rejection> {
        let index = match purpose {
            HeartbeatPurpose::Join => self.join(ctx, sender.member, config)?,
            HeartbeatPurpose::Leave(why) => {
                match self.members.identify(sender.member, &config)? {
                    index if sender.generation == STATIC_LEAVE_EPOCH => self.step_away(ctx, index),
                    index => self.remove(ctx, index, Removal::Left(why)),
                }
                return Ok(None);
            }
            _ => self.validate(sender, &config, owned)?,
        };
        if self.topics_grew {
            self.bump_epoch(ctx, Cause::NewPartitions);
        }
        self.update_target(ctx);
        let changed = self.reconcile(ctx, index, owned);
        self.renew_session(ctx, index);
        let seat = &self.members[index].state;
        // A client that missed an answer shows it by what it says it owns.
        let is_news = changed
            || purpose == HeartbeatPurpose::Join
            || (sender.generation != seat.epoch && *owned != seat.assigned);
        Ok(Some(HeartbeatAnswer {
            epoch: seat.epoch,
            interval: ctx.broker_setting(BrokerKey::ConsumerHeartbeat),
            assignment: is_news.then(|| seat.assigned.clone()),
        }))
    }

    /// The previous epoch passes too, since the answer that raised it may have been lost.
    fn validate(
        &self,
        sender: Credentials,
        config: &Config,
        owned: &Partitions,
    ) -> Result<usize, Rejection> {
        let index = self.members.identify(sender.member, config)?;
        let seat = &self.members[index].state;
        let lags_harmlessly = || {
            sender.generation == seat.previous_epoch
                && owned.iter().all(|&partition| seat.assigned.has(partition))
        };
        if sender.generation == seat.epoch || lags_harmlessly() {
            Ok(index)
        } else {
            Err(Rejection::FencedMemberEpoch)
        }
    }

    fn join(
        &mut self,
        ctx: &mut Context,
        id: MemberId,
        config: Arc<Config>,
    ) -> Result<usize, Rejection> {
        if config
            .remote_assignor
            .is_some_and(|assignor| !matches!(assignor, Assignor::Uniform | Assignor::Range))
        {
            return Err(Rejection::UnsupportedAssignor);
        }
        let name = ctx.chance.member_name(id, None);
        if let Some(holder) = self.members.holder_of(&config) {
            return self.replace(ctx, holder, Member { id, name, config, state: Seat::default() });
        }
        if let Some(index) = self.members.index_of(id) {
            return Ok(index);
        }
        if self.members.len() as u64 >= ctx.broker_setting(BrokerKey::ConsumerMaxSize) {
            return Err(Rejection::GroupMaxSizeReached);
        }
        let index = self.members.add(Member { id, name, config, state: Seat::default() });
        self.unsettled += 1;
        self.bump_epoch(ctx, Cause::Joined(id.consumer()));
        Ok(index)
    }

    fn replace(
        &mut self,
        ctx: &mut Context,
        holder: usize,
        new: Member<Seat>,
    ) -> Result<usize, Rejection> {
        let (old_consumer, new_consumer) = (self.members[holder].id.consumer(), new.id.consumer());
        if self.members[holder].state.epoch != STATIC_LEAVE_EPOCH {
            return Err(Rejection::UnreleasedInstanceId(Holder {
                consumer: old_consumer,
                course_epoch: None,
            }));
        }
        let old = self.members.remove(holder);
        let resubscribes = old.config.topics != new.config.topics;
        let instance_id = new.config.instance_id.clone().expect("only a static member is replaced");
        let index = self.members.add(Member {
            state: Seat { epoch: JOIN_EPOCH, previous_epoch: JOIN_EPOCH, ..old.state },
            ..new
        });
        let rebalances = resubscribes || self.vote() != self.preferred;
        ctx.group_event(GroupEvent::Replaced {
            old: old_consumer,
            new: new_consumer,
            instance_id,
            rebalances,
        });
        if rebalances {
            self.bump_epoch(ctx, Cause::Joined(new_consumer));
        }
        Ok(index)
    }

    /// A static member's leave keeps its place, and its session runs on.
    fn step_away(&mut self, ctx: &mut Context, index: usize) {
        self.finish_revocation(index);
        self.members[index].state.epoch = STATIC_LEAVE_EPOCH;
        self.set_settled(index, false);
        ctx.group_event(GroupEvent::Away { consumer: self.members[index].id.consumer() });
    }

    pub(super) fn remove(&mut self, ctx: &mut Context, index: usize, why: Removal) {
        self.finish_revocation(index);
        self.set_settled(index, true);
        let gone = self.members.remove(index);
        self.mark_taken(&gone.state.assigned, false);
        ctx.group_event(GroupEvent::Removed { consumer: gone.id.consumer(), why });
        self.bump_epoch(ctx, Cause::Removed(gone.id.consumer(), why));
        if self.members.is_empty() {
            (self.target_epoch, self.next_target_at) = (self.epoch, 0);
        }
    }
}
