//! One group's coordinator: where it runs, the offsets that it keeps, and its protocol's machine.

mod classic;
mod modern;
mod roster;

use crate::language::Plan;
use crate::world::deadline::Deadline;

use crate::trace::{self, Cause, GroupEvent, Note, Refusal};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    Assignor, BrokerId, ConsumerId, GroupState, PerPartition, Rules, Swap, TopicId,
};
use crate::world::context::Context;
use crate::world::wire::{Offsets, Peer, ProcessId, Rejection, Request, Response, Sender};
use alloc::vec::Vec;
use classic::ClassicGroup;
use modern::ModernGroup;

/// What the coordinator knows of the group as a whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Summary {
    pub state: GroupState,
    pub members: usize,
    pub generation: i32,
    /// KIP-848: the epoch that the target assignment was computed for.
    pub target_epoch: Option<i32>,
    pub leader: Option<ConsumerId>,
    pub assignor: Option<Assignor>,
    /// When an Empty group stops waiting for more consumers.
    pub initial_delay_ends: Option<Millis>,
}

/// A group protocol, as the coordinator runs it.
trait Machine {
    fn summary(&self) -> Summary;
    fn members(&self, plan: &Plan, most: usize) -> Vec<trace::Member>;
    fn counts_as_member(&self, process: ProcessId) -> bool;
    fn handle(&mut self, ctx: &mut Context, peer: Peer, request: Request);
    fn validate_commit(
        &mut self,
        ctx: &mut Context,
        sender: &Sender,
        offsets: &Offsets,
    ) -> Result<(), Rejection>;
    fn next_wake(&self) -> Deadline;
    fn run_timers(&mut self, ctx: &mut Context);
    fn topic_grew(&mut self, ctx: &mut Context, topic: TopicId);
    /// Starts again from what the last coordinator had written down.
    fn reload(&mut self, ctx: &mut Context);
    fn delete(&mut self);
    /// Becomes an Empty group that only keeps offsets.
    fn revive(&mut self);
}

#[derive(Clone, Debug)]
enum AnyMachine {
    Classic(ClassicGroup),
    Modern(ModernGroup),
}

#[derive(Clone, Debug)]
pub struct Coordinator {
    pub host: Option<BrokerId>,
    pub offsets: PerPartition<Option<u64>>,
    protocol: AnyMachine,
    /// Somebody has asked to join since the group was last deleted.
    exists: bool,
}

impl Coordinator {
    pub fn new(rules: Rules, host: BrokerId) -> Self {
        let protocol = match rules {
            Rules::Consumer => AnyMachine::Modern(ModernGroup::new()),
            Rules::Course | Rules::Classic => AnyMachine::Classic(ClassicGroup::new()),
        };
        Self { host: Some(host), offsets: PerPartition::default(), protocol, exists: false }
    }

    fn machine(&self) -> &dyn Machine {
        match &self.protocol {
            AnyMachine::Classic(group) => group,
            AnyMachine::Modern(group) => group,
        }
    }

    fn machine_mut(&mut self) -> &mut dyn Machine {
        match &mut self.protocol {
            AnyMachine::Classic(group) => group,
            AnyMachine::Modern(group) => group,
        }
    }

    pub fn exists(&self) -> bool {
        self.exists
    }

    pub fn summary(&self) -> Summary {
        self.machine().summary()
    }

    pub fn members(&self, plan: &Plan, most: usize) -> Vec<trace::Member> {
        self.machine().members(plan, most)
    }

    pub fn counts_as_member(&self, process: ProcessId) -> bool {
        self.machine().counts_as_member(process)
    }

    pub fn next_wake(&self) -> Deadline {
        self.machine().next_wake().only_if(self.host.is_some())
    }

    pub fn run_timers(&mut self, ctx: &mut Context) {
        if self.host.is_some() {
            self.machine_mut().run_timers(ctx);
        }
    }

    pub fn topic_grew(&mut self, ctx: &mut Context, topic: TopicId) {
        self.machine_mut().topic_grew(ctx, topic);
    }

    pub fn handle(&mut self, ctx: &mut Context, peer: Peer, request: Request) {
        match request {
            Request::OffsetFetch(partitions) => {
                ctx.respond(
                    peer,
                    Response::OffsetFetch(
                        partitions
                            .iter()
                            .map(|&partition| (partition, self.offsets.get(partition)))
                            .collect(),
                    ),
                );
            }
            Request::OffsetCommit(sender, offsets) => {
                let outcome = self.validate_commit(ctx, &sender, &offsets);
                if outcome.is_ok() {
                    offsets.iter().for_each(|&(partition, offset)| {
                        *self.offsets.slot(partition) = Some(offset)
                    });
                }
                ctx.respond(peer, Response::OffsetCommit(outcome));
            }
            Request::FindCoordinator => unreachable!("any broker answers a lookup"),
            Request::JoinGroup(_)
            | Request::SyncGroup(..)
            | Request::Heartbeat(_)
            | Request::LeaveGroup { .. }
            | Request::ConsumerGroupHeartbeat(..) => {
                self.machine_mut().handle(ctx, peer, request);
                self.exists |=
                    !matches!(self.summary().state, GroupState::Empty | GroupState::Dead);
            }
        }
    }

    fn validate_commit(
        &mut self,
        ctx: &mut Context,
        sender: &Sender,
        offsets: &Offsets,
    ) -> Result<(), Rejection> {
        if self.exists {
            return self.machine_mut().validate_commit(ctx, sender, offsets);
        }
        if sender.generation >= 0 {
            return Err(Rejection::GroupIdNotFound);
        }
        // A commit from outside any generation creates the group that it names.
        self.exists = true;
        let from = self.summary().state;
        self.machine_mut().revive();
        ctx.group_event(GroupEvent::State {
            from,
            to: GroupState::Empty,
            generation: 0,
            cause: Cause::Committed(sender.member.consumer()),
            members: 0,
            idle: 0,
        });
        Ok(())
    }

    pub fn move_to(&mut self, ctx: &mut Context, host: Option<BrokerId>) {
        self.host = host;
        ctx.group_event(GroupEvent::Coordinator { broker: host });
        if host.is_some() {
            self.machine_mut().reload(ctx);
        }
    }

    pub fn deletion_refusal(&self) -> Option<Refusal> {
        match self.summary().state {
            _ if self.host.is_none() => Some(Refusal::NoCoordinator),
            GroupState::Empty if self.exists => None,
            GroupState::Empty | GroupState::Dead => Some(Refusal::NoSuchGroup),
            GroupState::PreparingRebalance
            | GroupState::CompletingRebalance
            | GroupState::Stable
            | GroupState::Assigning
            | GroupState::Reconciling => Some(Refusal::NotEmpty),
        }
    }

    pub fn delete(&mut self, ctx: &mut Context) {
        self.offsets = PerPartition::default();
        self.exists = false;
        self.machine_mut().delete();
        ctx.group_event(GroupEvent::State {
            from: GroupState::Empty,
            to: GroupState::Dead,
            generation: 0,
            cause: Cause::Deleted,
            members: 0,
            idle: 0,
        });
        ctx.note(Note::of(Swap::DeadShown));
    }
}
