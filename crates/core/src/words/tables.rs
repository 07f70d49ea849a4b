//! The stage and the timeline as tables.

use crate::language::Plan;
use crate::trace::{Cause, GroupSnapshot, Member};
use crate::vocabulary::GroupState;
use crate::vocabulary::time::Millis;
use alloc::{format, string::String, vec, vec::Vec};

/// A table's caption, which says so if only `most` of its rows show.
pub fn caption(title: &str, count: usize, most: usize) -> String {
    if count > most { format!("{title}: the first {most} of {count}") } else { title.into() }
}

/// Those who hold a partition, each with whether it has lost it.
pub fn holders(holders: &[(&str, bool)]) -> String {
    let names: Vec<String> = holders
        .iter()
        .map(
            |&(name, has_lost)| {
                if has_lost { format!("{name} (has lost it)") } else { name.into() }
            },
        )
        .collect();
    if names.is_empty() { "nobody".into() } else { names.join(", ") }
}

/// How a listed member stands with the coordinator.
pub fn standing(member: &Member, is_dead: bool, awaited_for: Option<Millis>) -> String {
    let what = if is_dead { "listed, though its process is gone" } else { "listed" };
    match (awaited_for, member.waiting) {
        (Some(wait), _) => format!("{what}; awaited for at most {}", super::stage::countdown(wait)),
        (None, Some(api)) => format!("{what}; its {api} is held"),
        (None, None) => what.into(),
    }
}

pub fn struck(why: &str) -> String {
    format!("removed: {why}")
}

/// The facts that the coordinator's box and the two figures draw.
pub fn coordinator(
    plan: &Plan,
    group: &GroupSnapshot,
    last_step: Option<(GroupState, GroupState, Cause)>,
) -> Vec<Vec<String>> {
    let (hash, sum, _) = super::stage::hash_steps(plan, group);
    let step = last_step.map(|(from, to, cause)| {
        format!(
            "{from} to {}: {}",
            super::stage::state(plan.rules, to),
            super::stage::transition(plan, to, cause)
        )
    });
    let rows = [
        ("Broker", group.coordinator.map_or("none".into(), |broker| format!("{broker}"))),
        ("Chosen by", format!("the group id's hash, {hash}, {sum}")),
        (
            "State",
            format!(
                "{}, {}",
                super::stage::state(plan.rules, group.state),
                super::stage::counter(group).0
            ),
        ),
        ("Last step", step.unwrap_or("none".into())),
    ];
    rows.into_iter().map(|(name, value)| vec![name.into(), value]).collect()
}
