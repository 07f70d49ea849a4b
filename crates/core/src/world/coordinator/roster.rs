//! A group's members, found by member id or by instance id.

use crate::trace;
use crate::vocabulary::hash::java_hash;
use crate::vocabulary::{ConsumerId, Holder, Id, Partitions, PerId, Protocol, TopicId};
use crate::world::context::Context;
use crate::world::wire::{Applicant, MemberId, ProcessId, Rejection};
use alloc::{sync::Arc, vec::Vec};
use core::ops::{Deref, DerefMut};

/// A member, with its protocol's own state `S`.
#[derive(Clone, Debug)]
pub(super) struct Member<S> {
    pub id: MemberId,
    pub name: Arc<str>,
    /// Each new assignment asks for it again.
    pub name_hash: i32,
    pub applicant: Arc<Applicant>,
    pub state: S,
}

impl<S> Member<S> {
    pub fn new(id: MemberId, name: Arc<str>, applicant: Arc<Applicant>, state: S) -> Self {
        Self { id, name_hash: java_hash(&name), name, applicant, state }
    }

    pub fn as_holder(&self) -> Holder {
        Holder { consumer: self.id.consumer(), course_epoch: None }
    }

    /// The same member, with another protocol's state.
    pub fn with<T>(&self, state: T) -> Member<T> {
        Member::new(self.id, self.name.clone(), self.applicant.clone(), state)
    }

    /// What both protocols know of a member.
    pub fn observed(&self, protocol: Protocol, assigned: &Partitions) -> trace::Member {
        trace::Member {
            consumer: self.id.consumer(),
            start: self.id.process.start,
            protocol,
            member_id: self.name.clone(),
            instance_id: self.applicant.instance_id.clone(),
            client_id: self.applicant.client_id.clone(),
            topics: self.applicant.topics.clone(),
            assigned: assigned.clone(),
            revoking: None,
            target: None,
            epoch: None,
            session: None,
            waiting: None,
            awaited_until: None,
        }
    }
}

/// Makes the ids of classic members. It remembers the last one that each consumer was given.
#[derive(Clone, Debug, Default)]
pub(super) struct Issuer(PerId<ConsumerId, Option<MemberId>>);

impl Issuer {
    pub fn next(&mut self, process: ProcessId) -> MemberId {
        let last = self.0.slot(process.consumer);
        let serial = last.filter(|last| last.process == process).map_or(0, |last| last.serial + 1);
        *last.insert(MemberId { process, serial })
    }
}

/// Sorted by id. Lookups by instance id happen only on joins and errors, so they scan.
#[derive(Clone, Debug)]
pub(super) struct Roster<S> {
    members: Vec<Member<S>>,
    /// Their ids again, close together, since every request searches them.
    ids: Vec<MemberId>,
}

impl<S> Roster<S> {
    pub fn new() -> Self {
        Self { members: Vec::new(), ids: Vec::new() }
    }

    pub fn index_of(&self, id: MemberId) -> Option<usize> {
        // Most groups are a run of neighbouring consumers, which needs no search.
        let guess = id.consumer().index().wrapping_sub(self.ids.first()?.consumer().index());
        let is_right = self.ids.get(guess) == Some(&id);
        let index = if is_right { guess } else { self.ids.binary_search(&id).ok()? };
        debug_assert_eq!(self.members[index].id, id);
        Some(index)
    }

    pub fn has_process(&self, process: ProcessId) -> bool {
        self.members.binary_search_by(|member| member.id.process.cmp(&process)).is_ok()
    }

    pub fn holder_of(&self, instance_id: Option<&str>) -> Option<usize> {
        let wanted = Some(instance_id?);
        self.members.iter().position(|member| member.applicant.instance_id.as_deref() == wanted)
    }

    /// The sender's place, unless its instance id has gone to another member or it is unknown.
    pub fn identify(
        &self,
        ctx: &mut Context,
        id: MemberId,
        instance_id: Option<&str>,
    ) -> Result<usize, Rejection> {
        if let Some(index) = self.index_of(id) {
            return Ok(index);
        }
        let holder = self.holder_of(instance_id).ok_or(Rejection::UnknownMemberId)?;
        ctx.tally.witness.saw_refused(id.process, self.members[holder].as_holder());
        Err(Rejection::FencedInstanceId)
    }

    pub fn anyone_reads(&self, topic: TopicId) -> bool {
        self.members.iter().any(|member| topic.is_among(&member.applicant.topics))
    }

    pub fn add(&mut self, member: Member<S>) -> usize {
        let index = self.members.partition_point(|other| other.id < member.id);
        self.ids.insert(index, member.id);
        self.members.insert(index, member);
        index
    }

    pub fn remove(&mut self, index: usize) -> Member<S> {
        self.ids.remove(index);
        self.members.remove(index)
    }
}

impl<S> Deref for Roster<S> {
    type Target = [Member<S>];

    fn deref(&self) -> &Self::Target {
        &self.members
    }
}

impl<S> DerefMut for Roster<S> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.members
    }
}
