//! What must hold after every step, whatever the faults.

use super::World;
use crate::vocabulary::{GroupState, PerPartition};
use alloc::{format, string::String};

impl World {
    pub fn check_invariants(&self) -> Result<(), String> {
        for (group, coordinator) in self.coordinators.iter().enumerate() {
            let broken = |what: &str| Err(format!("{}: {what}", self.plan().groups[group].name));
            let (summary, members) = (coordinator.summary(), coordinator.members());
            let mut owned = PerPartition::<bool>::default();
            for (index, member) in members.iter().enumerate() {
                if member
                    .assigned
                    .iter()
                    .any(|&partition| core::mem::replace(owned.slot(partition), true))
                {
                    return broken("a partition has two owners in the assignment");
                }
                let instance_id = &member.config.instance_id;
                if instance_id.is_some()
                    && members[..index].iter().any(|other| other.config.instance_id == *instance_id)
                {
                    return broken("two members share an instance id");
                }
            }
            if matches!(summary.state, GroupState::Empty | GroupState::Dead) && !members.is_empty()
            {
                return broken("a group without members lists some");
            }
            if summary
                .leader
                .is_some_and(|leader| members.iter().all(|member| member.id.consumer() != leader))
            {
                return broken("the leader is not a member");
            }
            if self.partitions_of(group).any(|partition| {
                coordinator
                    .offsets
                    .get(partition)
                    .is_some_and(|offset| offset > self.log_end(partition))
            }) {
                return broken("an offset is committed past the log end");
            }
        }
        Ok(())
    }
}
