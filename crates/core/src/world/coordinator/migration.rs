//! A group changes its protocol: to KIP-848 with the first member that speaks it, and back after the last.

use super::classic::ClassicGroup;
use super::modern::ModernGroup;
use super::roster::{Issuer, Member};
use super::{AnyMachine, Coordinator, Machine};
use crate::trace::{Cause, GroupEvent};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Assignor, GroupState, Partitions};
use crate::world::context::Context;
use crate::world::wire::{Claims, JOIN_EPOCH, Join, MemberId, Rejection, Request};
use alloc::{sync::Arc, vec::Vec};

/// What a member has asked for in JoinGroup, beyond what either protocol asks.
#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub claims: Claims,
    pub assignors: Arc<[Assignor]>,
    pub session_timeout: Millis,
}

impl Terms {
    pub fn of(join: &Join) -> Self {
        Self {
            claims: join.claims.clone(),
            assignors: join.assignors.clone(),
            session_timeout: join.session_timeout,
        }
    }
}

/// What one machine hands to the other. All its members are classic.
pub(super) struct Estate {
    pub state: GroupState,
    /// The generation, or the group epoch: one carries on as the other.
    pub generation: i32,
    pub members: Vec<Member<(Terms, Partitions)>>,
    /// The one who leads, if the group is to be classic.
    pub leader: Option<MemberId>,
    pub issuer: Issuer,
}

impl Coordinator {
    /// Puts in place the machine that is to answer, or refuses a KIP-848 heartbeat.
    pub(super) fn convert_for(
        &mut self,
        ctx: &mut Context,
        request: &Request,
    ) -> Result<(), Rejection> {
        match (&mut self.protocol, request) {
            (AnyMachine::Classic(group), Request::ConsumerGroupHeartbeat(sender, report)) => {
                if sender.generation != JOIN_EPOCH {
                    return Err(Rejection::GroupIdNotFound);
                }
                ModernGroup::check_assignor(report.assignor)?;
                let estate = group.bequeath(ctx, sender.instance_id.as_deref())?;
                let cause = Cause::Joined(sender.member.consumer());
                self.protocol = AnyMachine::Modern(ModernGroup::inherit(ctx, estate, cause));
                self.announce_conversion(ctx);
            }
            (AnyMachine::Modern(group), Request::JoinGroup(_)) if group.summary().members == 0 => {
                self.protocol =
                    AnyMachine::Classic(ClassicGroup::inherit(ctx, group.bequeath(ctx)));
                self.announce_conversion(ctx);
            }
            (AnyMachine::Classic(_) | AnyMachine::Modern(_), _) => {}
        }
        Ok(())
    }

    /// A group that only keeps offsets is an Empty classic one.
    pub(super) fn revive(&mut self, ctx: &Context) {
        let issuer = match &mut self.protocol {
            AnyMachine::Classic(group) => core::mem::take(&mut group.issuer),
            AnyMachine::Modern(group) => core::mem::take(&mut group.issuer),
        };
        let estate = Estate {
            state: GroupState::Empty,
            generation: 0,
            members: Vec::new(),
            leader: None,
            issuer,
        };
        self.protocol = AnyMachine::Classic(ClassicGroup::inherit(ctx, estate));
    }

    pub(super) fn downgrade_if_due(&mut self, ctx: &mut Context) {
        let AnyMachine::Modern(group) = &mut self.protocol else { return };
        let Some(downgrade) = group.downgrade else { return };
        self.protocol = AnyMachine::Classic(ClassicGroup::inherit(ctx, group.bequeath(ctx)));
        self.announce_conversion(ctx);
        if let AnyMachine::Classic(group) = &mut self.protocol {
            group.take_over(ctx, downgrade.rebalances_for);
        }
    }

    fn announce_conversion(&self, ctx: &mut Context) {
        if self.exists {
            let members = self.summary().members;
            ctx.group_event(GroupEvent::Converted { to: self.protocol(), members });
        }
    }
}
