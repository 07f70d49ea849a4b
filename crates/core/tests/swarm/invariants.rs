//! What must always hold of a coordinator, whatever the faults.

use groupsim_core::{GroupSnapshot, GroupState};
use std::collections::BTreeSet;

pub fn check(group: &GroupSnapshot) -> Result<(), &'static str> {
    let members = &group.members;
    let (mut owned, mut instance_ids) = (BTreeSet::new(), BTreeSet::new());
    if !members
        .iter()
        .flat_map(|member| member.assigned.iter())
        .all(|partition| owned.insert(partition))
    {
        return Err("a partition has two owners in the assignment");
    }
    if !members.iter().flat_map(|member| &member.instance_id).all(|id| instance_ids.insert(id)) {
        return Err("two members share an instance id");
    }
    if matches!(group.state, GroupState::Empty | GroupState::Dead) && !members.is_empty() {
        return Err("a group without members lists some");
    }
    if group.leader.is_some_and(|leader| group.member(leader).is_none()) {
        return Err("the leader is not a member");
    }
    if group.partitions.iter().any(|partition| partition.committed > Some(partition.end)) {
        return Err("an offset is committed past the log end");
    }
    if group.partitions.iter().any(|partition| partition.start > partition.end) {
        return Err("a log starts past its end");
    }
    let mut readers =
        group.partitions.iter().flat_map(|log| log.readers.iter().map(|reader| (reader, log.end)));
    if readers.any(|(reader, end)| reader.position() > Some(end)) {
        return Err("a consumer reads past the log end");
    }
    Ok(())
}
