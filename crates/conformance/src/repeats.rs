//! Compares which records were processed more than once.

use crate::compare::Difference;
use crate::recording::{Recording, Seen, partition};
use crate::slack::Slack;
use crate::tracks::compares_by_load;
use groupsim_core::internal::language::Plan;
use groupsim_core::internal::run::door::RiggedRun;
use groupsim_core::internal::vocabulary::time::Millis;
use groupsim_core::{Partition, Scope};
use std::ops::Range;

type Run = (Partition, Range<u64>);

/// Each run of repeats on either side must lie within one on the other, but for the slack at its ends.
pub(crate) fn compare(
    run: &RiggedRun,
    recording: &Recording,
    gap: Millis,
) -> Result<(), Difference> {
    let plan = run.present().plan();
    for (id, group) in plan.groups.entries().filter(|_| recording.header.version > 1) {
        let real = recorded(plan, recording, &group.name);
        let partitions = run.present().group(id, Scope::ALL).partitions.into_iter();
        let own: Vec<Run> = partitions
            .flat_map(|own| own.repeated.into_iter().map(move |offsets| (own.partition, offsets)))
            .collect();
        if let Some(stray) = unmatched(plan, &real, &own, gap).or(unmatched(plan, &own, &real, gap))
        {
            return Err(Difference {
                at: recording.header.end_ms,
                about: format!("{}'s repeats", group.name),
                kafka: shown(plan, &real, stray),
                simulation: shown(plan, &own, stray),
                before: Vec::new(),
                events_agree: true,
            });
        }
    }
    Ok(())
}

fn recorded(plan: &Plan, recording: &Recording, group: &str) -> Vec<Run> {
    let last = recording.of(group).rev().find_map(|(_, seen)| match seen {
        Seen::Records { repeats, .. } => Some(repeats),
        _ => None,
    });
    let runs = last.into_iter().flatten().flat_map(|(name, runs)| {
        runs.iter().filter_map(|&(from, to)| Some((partition(plan, name)?, from..to)))
    });
    runs.collect()
}

fn unmatched(plan: &Plan, runs: &[Run], others: &[Run], gap: Millis) -> Option<Partition> {
    let by_load = compares_by_load(plan);
    let is_matched = |(partition, offsets): &&Run| {
        let slack = Slack::in_partition(plan, partition.topic, gap);
        let alike = others
            .iter()
            .filter(|(other, _)| other == partition || (by_load && other.topic == partition.topic));
        let is_near = |offset: u64| {
            alike
                .clone()
                .any(|(_, other)| other.start <= offset + slack && offset < other.end + slack)
        };
        offsets.end - offsets.start <= slack || offsets.clone().all(is_near)
    };
    runs.iter().find(|run| !is_matched(run)).map(|(partition, _)| *partition)
}

fn shown(plan: &Plan, runs: &[Run], partition: Partition) -> String {
    let own: Vec<_> =
        runs.iter().filter(|(own, _)| *own == partition).map(|(_, run)| run).collect();
    format!("{}:{} {own:?}", plan.topics[partition.topic].name, partition.index)
}
