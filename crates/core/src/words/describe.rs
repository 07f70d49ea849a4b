//! The tables of `kafka-consumer-groups --describe`, for this moment.

use crate::language::Plan;
use crate::trace::{GroupSnapshot, PartitionSnapshot};
use crate::vocabulary::Assignor;
use crate::vocabulary::{GroupState, PerPartition};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};

keywords! {
    Aspect {
        Offsets = "--offsets",
        Members = "--members",
        State = "--state",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    /// What the tool says on standard error, in our words.
    pub notice: Option<String>,
    pub columns: Vec<&'static str>,
    pub rows: Vec<Vec<String>>,
}

const HOST: &str = "/127.0.0.1";

/// At most `most_rows` rows of one table.
pub fn describe(
    plan: &Plan,
    group: &GroupSnapshot,
    aspect: Aspect,
    most_rows: usize,
) -> Description {
    let (name, members) = (plan.groups[group.group].name.to_string(), &group.members);
    let failure = |notice: String| Description { notice: Some(notice), ..Description::default() };
    let Some(host) = group.coordinator else {
        return failure("The tool waits: the group has no coordinator.".into());
    };
    if !group.exists {
        return failure(format!("GroupIdNotFoundException: there is no group {name}."));
    }
    let dash = || String::from("-");
    let (mut columns, mut rows): (Vec<&str>, Vec<Vec<String>>) = match aspect {
        Aspect::Offsets => {
            let mut owners = PerPartition::<Option<usize>>::default();
            for (index, member) in members.iter().enumerate() {
                member.assigned.iter().for_each(|&partition| *owners.slot(partition) = Some(index));
            }
            let row = |seen: &PartitionSnapshot| {
                let partition = seen.partition;
                let (owner, committed) =
                    (owners.get(partition).map(|index| &members[index]), seen.committed);
                (owner.is_some() || committed.is_some()).then(|| {
                    vec![
                        name.clone(),
                        plan.topics[partition.topic].name.to_string(),
                        partition.index.to_string(),
                        committed.map_or_else(dash, |offset| offset.to_string()),
                        seen.end.to_string(),
                        committed.map_or_else(dash, |_| seen.lag().to_string()),
                        owner.map_or_else(dash, |owner| owner.member_id.to_string()),
                        owner.map_or_else(dash, |_| HOST.into()),
                        owner.map_or_else(dash, |owner| owner.client_id.to_string()),
                    ]
                })
            };
            let columns = vec![
                "GROUP",
                "TOPIC",
                "PARTITION",
                "CURRENT-OFFSET",
                "LOG-END-OFFSET",
                "LAG",
                "CONSUMER-ID",
                "HOST",
                "CLIENT-ID",
            ];
            (columns, group.partitions.iter().filter_map(row).take(most_rows).collect())
        }
        Aspect::Members => {
            let rows = members.iter().take(most_rows).map(|member| {
                let instance_id = member.instance_id.as_deref().map_or_else(dash, String::from);
                vec![
                    name.clone(),
                    member.member_id.to_string(),
                    instance_id,
                    HOST.into(),
                    member.client_id.to_string(),
                    member.assigned.len().to_string(),
                ]
            });
            (
                vec![
                    "GROUP",
                    "CONSUMER-ID",
                    "GROUP-INSTANCE-ID",
                    "HOST",
                    "CLIENT-ID",
                    "#PARTITIONS",
                ],
                rows.collect(),
            )
        }
        Aspect::State => {
            // A classic group names its strategy only while it is Stable. A KIP-848 group always does.
            let strategy = match group.target_epoch {
                Some(_) => group.assignor.or(Some(Assignor::Uniform)),
                None => group.assignor.filter(|_| group.state == GroupState::Stable),
            };
            let row = vec![
                name.clone(),
                format!("broker-{host}:9092 ({host})"),
                strategy.map_or_else(dash, |assignor| assignor.name().into()),
                group.state.name().into(),
                members.len().to_string(),
            ];
            (
                vec!["GROUP", "COORDINATOR (ID)", "ASSIGNMENT-STRATEGY", "STATE", "#MEMBERS"],
                vec![row],
            )
        }
    };
    if aspect == Aspect::Members && members.iter().all(|member| member.instance_id.is_none()) {
        columns.remove(2);
        rows.iter_mut().for_each(|row| drop(row.remove(2)));
    }
    let notice = match group.state {
        GroupState::Stable => None,
        GroupState::Empty | GroupState::Dead => Some(format!("{name} has no active members.")),
        _ => Some(format!("Warning: {name} is rebalancing.")),
    };
    Description { notice, columns, rows }
}
