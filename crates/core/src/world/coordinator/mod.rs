//! One group's coordinator: where it runs, the offsets that it keeps, and its protocol's machine.

mod classic;
mod migration;
mod modern;
mod offsets;
mod replication;
mod roster;

use crate::language::Plan;
use crate::language::config::Config;
use crate::language::settings::BrokerKey;
use crate::world::deadline::Deadline;

use crate::trace::{self, Cause, GroupEvent, Note, Refusal};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    Assignor, BrokerId, ConsumerId, GroupId, GroupState, Partition, Protocol, Rules, Swap, TopicId,
};
use crate::world::context::Context;
use crate::world::wire::{Join, Offsets, Peer, ProcessId, Rejection, Request, Response, Sender};
use alloc::vec::Vec;
use classic::ClassicGroup;
use modern::ModernGroup;
use offsets::Committed;
use replication::Backlog;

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
    /// The assignment that it had written down was not copied in time.
    fn write_failed(&mut self, _: &mut Context) {}
    fn holds_instance_id(&self, instance_id: &str) -> bool;
    /// Removes the member that holds it.
    fn evict(&mut self, ctx: &mut Context, instance_id: &str);
}

#[derive(Clone, Debug)]
enum AnyMachine {
    Classic(ClassicGroup),
    Modern(ModernGroup),
}

#[derive(Clone, Debug)]
pub struct Coordinator {
    pub host: Option<BrokerId>,
    /// Where it is, or was.
    pub last_host: BrokerId,
    pub offsets: Committed,
    protocol: AnyMachine,
    /// Somebody has asked to join since the group was last deleted.
    exists: bool,
    backlog: Backlog,
}

impl Coordinator {
    pub fn new(plan: &Plan, group: GroupId, host: BrokerId) -> Self {
        let protocol = match Config::of_group(plan, group).protocol {
            Protocol::Consumer if plan.rules != Rules::Course => {
                AnyMachine::Modern(ModernGroup::new())
            }
            Protocol::Consumer | Protocol::Classic => AnyMachine::Classic(ClassicGroup::new()),
        };
        Self {
            host: Some(host),
            last_host: host,
            offsets: Committed::default(),
            protocol,
            exists: false,
            backlog: Backlog::default(),
        }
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

    fn protocol(&self) -> Protocol {
        match self.protocol {
            AnyMachine::Classic(_) => Protocol::Classic,
            AnyMachine::Modern(_) => Protocol::Consumer,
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
        self.machine().next_wake().sooner(self.backlog.next_wake()).only_if(self.host.is_some())
    }

    pub fn run_timers(&mut self, ctx: &mut Context) {
        if self.host.is_some() {
            self.replicated(ctx, |coordinator, ctx| {
                coordinator.machine_mut().run_timers(ctx);
                coordinator.downgrade_if_due(ctx);
            });
            self.release_answers(ctx);
        }
    }

    pub fn topic_grew(&mut self, ctx: &mut Context, topic: TopicId) {
        self.machine_mut().topic_grew(ctx, topic);
    }

    pub fn handle(&mut self, ctx: &mut Context, peer: Peer, request: Request) {
        if let Some(request) = self.backlog.let_through(peer, request) {
            self.replicated(ctx, |coordinator, ctx| coordinator.answer(ctx, peer, request));
        }
    }

    fn answer(&mut self, ctx: &mut Context, peer: Peer, request: Request) {
        match request {
            Request::OffsetFetch(partitions) => {
                let offsets =
                    partitions.iter().map(|&partition| (partition, self.offsets.get(partition)));
                ctx.respond(peer, Response::OffsetFetch(Ok(offsets.collect())));
            }
            Request::OffsetCommit(sender, offsets) => {
                let outcome = self.validate_commit(ctx, &sender, &offsets);
                if outcome.is_ok() {
                    ctx.write_to_log();
                    self.offsets.store(&offsets);
                }
                ctx.respond(peer, Response::OffsetCommit(outcome));
            }
            Request::FindCoordinator => unreachable!("any broker answers a lookup"),
            Request::JoinGroup(_)
            | Request::SyncGroup(..)
            | Request::Heartbeat(_)
            | Request::LeaveGroup { .. }
            | Request::ConsumerGroupHeartbeat(..) => {
                if let Err(refusal) = self.convert_for(ctx, &request) {
                    return ctx.respond(peer, Response::ConsumerGroupHeartbeat(Err(refusal)));
                }
                self.machine_mut().handle(ctx, peer, request);
                self.downgrade_if_due(ctx);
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
        self.create(ctx, Cause::Committed(sender.member.consumer()));
        Ok(())
    }

    /// A commit from outside any generation creates the group that it names.
    fn create(&mut self, ctx: &mut Context, cause: Cause) {
        self.exists = true;
        self.revive(ctx);
        ctx.group_event(GroupEvent::State {
            from: GroupState::Dead,
            to: GroupState::Empty,
            generation: 0,
            cause,
            members: 0,
            idle: 0,
            protocol: self.protocol(),
        });
    }

    pub fn move_to(&mut self, ctx: &mut Context, host: Option<BrokerId>) {
        self.host = host;
        self.last_host = host.unwrap_or(self.last_host);
        self.backlog = Backlog::default();
        ctx.set_log_behind(false);
        ctx.group_event(GroupEvent::Coordinator { broker: host });
        if host.is_some() {
            self.machine_mut().reload(ctx);
        }
    }

    pub fn eviction_refusal(&self, instance_id: &str) -> Option<Refusal> {
        match self.host {
            None => Some(Refusal::NoCoordinator),
            Some(_) => {
                (!self.machine().holds_instance_id(instance_id)).then_some(Refusal::NotListed)
            }
        }
    }

    pub fn evict(&mut self, ctx: &mut Context, instance_id: &str) {
        self.replicated(ctx, |coordinator, ctx| {
            coordinator.machine_mut().evict(ctx, instance_id);
            coordinator.downgrade_if_due(ctx);
        });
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

    pub fn reset_refusal(&self) -> Option<Refusal> {
        match self.host {
            None => Some(Refusal::NoCoordinator),
            Some(_) => (!matches!(self.summary().state, GroupState::Empty | GroupState::Dead))
                .then_some(Refusal::Active),
        }
    }

    pub fn reset(&mut self, ctx: &mut Context, offsets: &[(Partition, u64)]) {
        if !self.exists {
            self.create(ctx, Cause::Reset);
        }
        self.offsets.store(offsets);
    }

    pub fn delete(&mut self, ctx: &mut Context) {
        self.offsets = Committed::default();
        self.exists = false;
        self.machine_mut().delete();
        ctx.group_event(GroupEvent::State {
            from: GroupState::Empty,
            to: GroupState::Dead,
            generation: 0,
            cause: Cause::Deleted,
            members: 0,
            idle: 0,
            protocol: self.protocol(),
        });
        ctx.note(Note::of(Swap::DeadShown));
    }
}

/// Checked before the group is looked at, whatever its protocol.
fn check_session(ctx: &Context, join: &Join) -> Result<(), Rejection> {
    let allowed =
        ctx.broker_setting(BrokerKey::MinSession)..=ctx.broker_setting(BrokerKey::MaxSession);
    allowed.contains(&join.session_timeout).then_some(()).ok_or(Rejection::InvalidSessionTimeout)
}
