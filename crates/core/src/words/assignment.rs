//! Why a member has the partitions that it has.

use super::{counted, partitions};
use crate::language::Plan;
use crate::language::script::Board;
use crate::trace::{GroupSnapshot, Member, PartitionSnapshot};
use crate::vocabulary::{
    Assignor, ConsumerId, GroupId, GroupState, Partition, Partitions, TopicId, order, seat,
};
use alloc::{format, string::String, vec, vec::Vec};
use core::ops::Range;

/// A long order is cut to this many names.
const MOST_NAMES: usize = 12;
/// How far along it to look for names that seem out of order.
const MOST_SEARCHED: usize = 200;

/// A paragraph for each sentence. `group` must have all its members and partitions.
pub fn why_dealt(plan: &Plan, group: &GroupSnapshot, consumer: ConsumerId) -> Vec<String> {
    let name = &plan.consumers[consumer];
    let Some(member) = group.member(consumer) else {
        return vec![format!(
            "{name} is not on the coordinator's list, so it is assigned nothing."
        )];
    };
    let is_being_dealt = member.target.is_none() && group.state != GroupState::Stable
        || group.state == GroupState::Assigning;
    let Some(assignor) = group.assignor.filter(|_| !is_being_dealt) else {
        return vec![
            "The partitions are about to be divided afresh. Ask again once that is done.".into(),
        ];
    };
    let share = member.target.as_ref().unwrap_or(&member.assigned);
    let dealer = if group.target_epoch.is_some() { "The coordinator" } else { "The leader" };
    let mut said = vec![format!(
        "{dealer} ran the {assignor} assignor, which gave {name} {}.",
        partitions(plan, share)
    )];
    match assignor {
        Assignor::Range => {
            said.push(line_up(plan, group));
            said.extend(
                member.topics.iter().take(3).map(|&topic| range_of(plan, group, member, topic)),
            );
        }
        Assignor::RoundRobin | Assignor::KafkaJsRoundRobin => {
            said.push(line_up(plan, group));
            said.push("It deals the partitions of all topics along that line one at a time, like cards, and passes over a member that does not read the topic.".into());
        }
        Assignor::Sticky | Assignor::CooperativeSticky | Assignor::Uniform => {
            let are_alike = group.members.iter().all(|other| other.topics == member.topics);
            let limit =
                if are_alike { "" } else { " as far as their different subscriptions allow" };
            said.push(format!(
                "It evens out {} among {}{limit}, and moves as few as it can.",
                counted(dealt(group, None) as u64, "partition"),
                counted(group.members.len() as u64, "member")
            ));
            said.extend(history(plan, group, consumer, share));
        }
    }
    if share.is_empty() && dealt(group, None) < group.members.len() {
        said.push("There are more members than partitions, and a partition is never split.".into());
    }
    said.extend(
        member
            .revoking
            .iter()
            .filter(|kept| !kept.is_empty())
            .map(|kept| format!("It has yet to give up {}.", partitions(plan, kept))),
    );
    said.extend(Some(share.without(&member.assigned)).filter(|awaited| !awaited.is_empty()).map(
        |awaited| {
            format!(
                "It gets {} once the last owner has let go, with its next heartbeat.",
                partitions(plan, &awaited)
            )
        },
    ));
    said
}

/// Such as `c1 has P0, P1; c2 has none`. `owners` has, for each partition, the place of a consumer on the board.
pub fn placed(plan: &Plan, board: &Board, owners: &[Option<usize>]) -> String {
    let share = |(place, &consumer): (usize, &ConsumerId)| {
        let held = board.partitions.iter().zip(owners).filter(|(_, owner)| **owner == Some(place));
        let chips: Vec<String> =
            held.map(|(&partition, _)| super::stage::chip(plan, partition)).collect();
        let chips = if chips.is_empty() { "none".into() } else { chips.join(", ") };
        format!("{} has {chips}", plan.consumers[consumer])
    };
    board.consumers.iter().enumerate().map(share).collect::<Vec<_>>().join("; ")
}

/// How many partitions the assignment covers, which is fewer than exist until new ones are noticed.
fn dealt(group: &GroupSnapshot, topic: Option<TopicId>) -> usize {
    let shares = group
        .members
        .iter()
        .flat_map(|member| member.target.as_ref().unwrap_or(&member.assigned).iter());
    shares.filter(|partition| topic.is_none_or(|topic| partition.topic == topic)).count()
}

fn seated(group: &GroupSnapshot) -> Vec<&Member> {
    let members: Vec<&Member> = group.members.iter().collect();
    order::sorted(&members, |a, b| {
        seat(a.instance_id.as_deref(), &a.member_id)
            .cmp(&seat(b.instance_id.as_deref(), &b.member_id))
    })
}

fn line_up(plan: &Plan, group: &GroupSnapshot) -> String {
    let members = seated(group);
    let names: Vec<&str> = members.iter().map(|member| &*plan.consumers[member.consumer]).collect();
    let by = match (
        members.iter().filter(|member| member.instance_id.is_some()).count(),
        group.target_epoch,
    ) {
        (0, None) => "by member id, which begins with the client id",
        (0, Some(_)) => "by member id, which is random",
        (count, _) if count == members.len() => "by instance id",
        _ => "static ones first, by instance id, and then by member id",
    };
    let more = if names.len() > MOST_NAMES { "…" } else { "." };
    let listed = format!(
        "It lines the members up {by}: {}{more}",
        names[..names.len().min(MOST_NAMES)].join(", ")
    );
    let is_numbered = |name: &str| name.ends_with(|c: char| c.is_ascii_digit());
    let surprise = |(place, &later): (usize, &&str)| {
        let is_odd = |earlier: &&&str| {
            earlier.len() > later.len()
                && **earlier < later
                && is_numbered(earlier)
                && is_numbered(later)
        };
        Some(format!(
            "{listed} Ids are compared as text, letter by letter, so {} comes before {later}.",
            names[..place].iter().find(is_odd)?
        ))
    };
    let by_name = names.iter().enumerate().filter(|_| group.target_epoch.is_none());
    by_name.take(MOST_SEARCHED).find_map(surprise).unwrap_or(listed)
}

fn range_of(plan: &Plan, group: &GroupSnapshot, member: &Member, topic: TopicId) -> String {
    let mut readers = seated(group);
    readers.retain(|reader| reader.topics.contains(&topic));
    let place =
        readers.iter().take_while(|reader| reader.member_id != member.member_id).count() + 1;
    let (count, members) = (dealt(group, Some(topic)), readers.len());
    let extra = match count % members {
        0 => String::new(),
        1 => ", and one more for the first".into(),
        extra => format!(", and one more for the first {extra}"),
    };
    format!(
        "It cuts {}, with {}, into one run for each: {} each{extra}. {} is number {place} of {members}.",
        plan.topics[topic].name,
        counted(count as u64, "partition"),
        count / members,
        plan.consumers[member.consumer]
    )
}

fn history(
    plan: &Plan,
    group: &GroupSnapshot,
    consumer: ConsumerId,
    share: &Partitions,
) -> Option<String> {
    let moved = |&partition: &Partition| {
        let last = group.partition(partition)?.handover?;
        let from = if last.to == consumer { last.from? } else { last.to };
        (from != consumer).then(|| {
            format!("{} from {}", partitions(plan, &vec![partition].into()), plan.consumers[from])
        })
    };
    let moves: Vec<String> = share.iter().filter_map(moved).take(4).collect();
    (!moves.is_empty()).then(|| {
        format!(
            "Over the rebalances so far, {} got {}.",
            plan.consumers[consumer],
            moves.join(", and ")
        )
    })
}

/// Where a group stands in one partition.
pub fn progress(partition: &PartitionSnapshot) -> String {
    let (end, waiting) = (partition.end, counted(partition.waiting(), "record"));
    let deleted = match partition.start {
        0 => String::new(),
        start => format!("The records before offset {start} are deleted. "),
    };
    match partition.committed {
        Some(at) => format!(
            "{deleted}The log ends at offset {end}, with {waiting} waiting. The group's bookmark is at {at}, so its lag is {}.",
            partition.lag()
        ),
        None => format!(
            "{deleted}The log ends at offset {end}, with {waiting} waiting. The group has no bookmark here, so Kafka's tool shows no lag."
        ),
    }
}

/// Such as `21–22, 40`, or `none`.
pub fn offsets(runs: &[Range<u64>]) -> String {
    let run = |run: &Range<u64>| {
        if run.end == run.start + 1 {
            format!("{}", run.start)
        } else {
            format!("{}–{}", run.start, run.end - 1)
        }
    };
    let runs: Vec<String> = runs.iter().filter(|indexes| !indexes.is_empty()).map(run).collect();
    if runs.is_empty() { "none".into() } else { runs.join(", ") }
}

pub fn mishaps(repeated: &[Range<u64>], skipped: &[Range<u64>]) -> String {
    format!("Processed twice: {}. Never processed: {}.", offsets(repeated), offsets(skipped))
}

pub const NO_OWNER: &str = "Nobody is assigned this partition just now.";

pub fn owns(plan: &Plan, member: &Member) -> String {
    format!(
        "{} is listed with {}",
        plan.consumers[member.consumer],
        partitions(plan, &member.assigned)
    )
}

pub fn in_group(plan: &Plan, group: GroupId, sentence: &str) -> String {
    if plan.groups.len() == 1 {
        sentence.into()
    } else {
        super::about(&plan.groups[group].name, sentence)
    }
}
