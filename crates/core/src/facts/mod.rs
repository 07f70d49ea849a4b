//! The facts of a run, read from snapshots: the one source for `expect` and the JSON output.

mod table;

pub use table::{Facts, all};

use crate::language::{Check, Plan, Subject, partitions_text};
use crate::trace::{ConsumerSnapshot, GroupSnapshot, PartitionSnapshot, Scope, Snapshot, Unmet};
use crate::vocabulary::time::{Millis, SECOND};
use crate::vocabulary::{ConsumerId, Fact, GroupId, Status, Value};
use alloc::sync::Arc;

/// A run may have very many unmet checks, each of very many partitions.
const LONGEST_FOUND: usize = 1_000;

fn number(count: impl TryInto<i64>) -> Value {
    Value::Number(count.try_into().unwrap_or(i64::MAX))
}

fn or_none(value: Option<Value>) -> Value {
    value.unwrap_or_else(|| "none".into())
}

/// The least that a group's snapshot must hold for this fact.
pub fn scope_for(fact: Fact) -> Scope {
    match fact {
        Fact::Lag | Fact::Unread => Scope::OUTLINE.with_partitions(usize::MAX),
        Fact::Idle => Scope::OUTLINE.with_consumers(usize::MAX),
        _ => Scope::OUTLINE,
    }
}

pub fn of_group(plan: &Plan, group: &GroupSnapshot, fact: Fact) -> Value {
    let GroupSnapshot { totals, members, partitions, .. } = group;
    match fact {
        Fact::State => group.state.name().into(),
        Fact::Generation => number(group.generation),
        Fact::Members => number(totals.members),
        Fact::Idle => number(members.iter().filter(|member| member.assigned.is_empty()).count()),
        Fact::Leader => or_none(group.leader.map(|leader| (*plan.consumers[leader]).into())),
        Fact::Coordinator => or_none(group.coordinator.map(|broker| number(broker.number()))),
        Fact::Assignor => or_none(group.assignor.map(|assignor| assignor.name().into())),
        Fact::Unread => number(partitions.iter().filter(|partition| !partition.is_read).count()),
        Fact::Lag => number(partitions.iter().map(PartitionSnapshot::lag).sum::<u64>()),
        Fact::Duplicates => number(totals.duplicates),
        Fact::Skipped => number(totals.skipped),
        Fact::Processed => number(totals.processed),
        Fact::Rebalances => number(totals.rebalances),
        Fact::UnreadSeconds => number(totals.unread / SECOND),
        Fact::Failures => number(totals.failures),
        Fact::OutOfOrder => number(totals.out_of_order),
        Fact::Moved => number(totals.moved),
        Fact::Callbacks => number(totals.callbacks),
        Fact::Status
        | Fact::Member
        | Fact::Partitions
        | Fact::Count
        | Fact::Error
        | Fact::Starts
        | Fact::Epoch => unreachable!("the parser checks whose fact it is"),
    }
}

/// A consumer that has never started has no snapshot.
pub fn of_consumer(plan: &Plan, consumer: Option<&ConsumerSnapshot>, fact: Fact) -> Value {
    match fact {
        Fact::Status => consumer.map_or(Status::Stopped, |consumer| consumer.status).name().into(),
        Fact::Member => {
            if consumer.is_some_and(|consumer| consumer.is_member) { "yes" } else { "no" }.into()
        }
        Fact::Partitions => {
            or_none(consumer.map(|consumer| Value::Text(partitions_text(plan, &consumer.holds))))
        }
        Fact::Count => number(consumer.map_or(0, |consumer| consumer.holds.len())),
        Fact::Error => {
            or_none(consumer.and_then(|consumer| Some(consumer.failure?.exception.name().into())))
        }
        Fact::Starts => number(consumer.map_or(0, |consumer| consumer.starts)),
        Fact::Epoch => or_none(consumer.and_then(|consumer| consumer.epoch).map(number)),
        Fact::State
        | Fact::Generation
        | Fact::Members
        | Fact::Idle
        | Fact::Leader
        | Fact::Coordinator
        | Fact::Assignor
        | Fact::Unread
        | Fact::Lag
        | Fact::Duplicates
        | Fact::Skipped
        | Fact::OutOfOrder
        | Fact::Processed
        | Fact::Rebalances
        | Fact::UnreadSeconds
        | Fact::Failures
        | Fact::Moved
        | Fact::Callbacks => unreachable!("the parser checks whose fact it is"),
    }
}

/// Whatever can take snapshots of a run. Its facts follow from them.
pub trait Observable {
    fn plan(&self) -> &Arc<Plan>;
    fn now(&self) -> Millis;
    fn snapshot(&self, scope: Scope) -> Snapshot;
    fn group(&self, group: GroupId, scope: Scope) -> GroupSnapshot;
    /// `None` for a consumer that has never started.
    fn consumer(&self, consumer: ConsumerId) -> Option<ConsumerSnapshot>;
}

pub fn fact(run: &dyn Observable, subject: Subject, fact: Fact) -> Value {
    match subject {
        Subject::Group(group) => of_group(run.plan(), &run.group(group, scope_for(fact)), fact),
        Subject::Consumer(id) => of_consumer(run.plan(), run.consumer(id).as_ref(), fact),
    }
}

pub fn test(run: &dyn Observable, check: &Check) -> Option<Unmet> {
    let found = fact(run, check.subject, check.fact);
    (!check.accepts(&found)).then(|| Unmet {
        line: check.line,
        wanted: check.text(run.plan()),
        found: match found {
            Value::Text(text) if text.len() > LONGEST_FOUND => {
                Value::Text(text.chars().take(LONGEST_FOUND).chain(['…']).collect())
            }
            _ => found,
        },
    })
}
