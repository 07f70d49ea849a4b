//! The labels of the stage. Where there are several, they run from the fullest to the shortest.

use super::captions::because;
use super::terms::Term;
use super::{counted, partitions};
use crate::language::Plan;
use crate::language::settings::BrokerKey;
use crate::trace::{
    Api, BrokerSnapshot, Cause, ConsumerSnapshot, GroupSnapshot, Member, Message,
    PartitionSnapshot, Removal, Totals,
};
use crate::vocabulary::hash::group_hash;
use crate::vocabulary::time::{HOUR, MINUTE, Millis, SECOND, clock};
use crate::vocabulary::{
    BrokerId, Client, ConsumerId, Ending, Failure, GroupId, GroupState, HeartbeatPurpose, Id,
    Leaving, Partition, Partitions, Phase, Protocol, Rules, TopicId, Verb,
};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};

/// What a consumer is to its group, if that is anything but a plain member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Leader,
    /// Dead, and still listed.
    Ghost,
    /// A static member that has closed, and whose place is kept.
    Away,
    /// Not listed, and still holding partitions.
    Zombie,
    /// Shut out over its instance id.
    Fenced,
    /// It picked its own partitions, and never asked to join.
    Outsider,
    /// A classic member of a KIP-848 group.
    Guest,
}

/// What a consumer is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doing {
    Reading,
    /// Slow enough to follow: the offset of the record in hand.
    Processing(u64),
    /// The same, of a record that has been processed before.
    Repeating(u64),
    /// Its state is ready in this much time.
    Rebuilding(Millis),
    Joining,
    Assigning,
    /// It has joined, and waits for its partitions.
    Syncing,
    Idle,
    AwaitingHandover,
    Stalled,
    /// Stalled, with a client that calls a handler instead of being polled.
    Stuck,
    /// Its heartbeat thread has given up on a batch that is still running.
    Overrunning,
    Frozen,
    Cut,
    NoBroker,
    Ended(Ending),
    /// Its supervisor starts it in this much time.
    Restarting(Millis),
}

/// Why a consumer is no longer on the coordinator's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Removed(Removal),
    ReplacedBy(ConsumerId),
}

impl Role {
    pub fn labels(self) -> [&'static str; 2] {
        match self {
            Self::Leader => ["leader"; 2],
            Self::Ghost => ["ghost: still listed", "ghost"],
            Self::Away => ["away: place kept", "away"],
            Self::Zombie => ["zombie: not a member", "zombie"],
            Self::Fenced => ["fenced: shut out", "fenced"],
            Self::Guest => ["still classic", "classic"],
            Self::Outsider => ["assign(): not a member", "assign()"],
        }
    }

    pub fn term(self) -> Term {
        match self {
            Self::Leader => Term::Leader,
            Self::Ghost => Term::Ghost,
            Self::Away => Term::Static,
            Self::Zombie => Term::Zombie,
            Self::Fenced => Term::Fenced,
            Self::Outsider => Term::Assign,
            Self::Guest => Term::Mixed,
        }
    }
}

impl Doing {
    pub fn labels(self) -> [String; 2] {
        let same = |text: &str| [text.into(), text.into()];
        match self {
            Self::Reading => same("Reading"),
            Self::Processing(offset) => [format!("Processing {offset}"), "Busy".into()],
            Self::Repeating(offset) => [format!("Repeating {offset}"), "Again".into()],
            Self::Rebuilding(_) => ["Rebuilding".into(), "Cache".into()],
            Self::Joining => same("Joining"),
            Self::Assigning => ["Assigning".into(), "Leads".into()],
            Self::Syncing => same("Syncing"),
            Self::Idle => same("Idle"),
            Self::AwaitingHandover => same("Waiting"),
            Self::Stalled | Self::Stuck => same("Stalled"),
            Self::Overrunning => ["Too slow".into(), "Slow".into()],
            Self::Frozen => same("Frozen"),
            Self::Cut => same("Cut off"),
            Self::NoBroker => ["No broker".into(), "Alone".into()],
            Self::Ended(Ending::Closed) => ["Stopped".into(), "Off".into()],
            Self::Ended(Ending::Crashed) => ["Crashed".into(), "Dead".into()],
            Self::Ended(Ending::Failed) | Self::Restarting(_) => same("Exited"),
        }
    }

    /// What goes on from its label.
    pub fn detail(self) -> Option<String> {
        Some(match self {
            Self::Idle => "no partition".into(),
            Self::AwaitingHandover => "for a handover".into(),
            Self::Stalled | Self::Overrunning => "not polling".into(),
            Self::Rebuilding(left) => format!("{} to go", countdown(left)),
            Self::Stuck => "in its handler".into(),
            Self::Frozen => "no heartbeats".into(),
            Self::NoBroker => "is reachable".into(),
            Self::Restarting(wait) => format!("restarts in {}", countdown(wait)),
            Self::Reading
            | Self::Processing(_)
            | Self::Repeating(_)
            | Self::Joining
            | Self::Assigning
            | Self::Syncing
            | Self::Cut
            | Self::Ended(_) => return None,
        })
    }
}

/// All that a card says, as one sentence.
pub fn status(plan: &Plan, doing: Doing, role: Option<Role>, holds: &Partitions) -> String {
    let held = partitions(plan, holds);
    let what = match doing {
        Doing::Reading => format!("Reading {held}"),
        Doing::Processing(offset) => format!("Reading {held}, and processing record {offset}"),
        Doing::Repeating(offset) => format!("Reading {held}, and processing record {offset} again"),
        Doing::Rebuilding(left) => format!("Rebuilding its state, for {} more", countdown(left)),
        Doing::Joining => "Joining".into(),
        Doing::Assigning => "Dividing the partitions among the members".into(),
        Doing::Syncing => "Waiting for its partitions".into(),
        Doing::Idle => "Idle: no partition".into(),
        Doing::AwaitingHandover => "Waiting for a handover".into(),
        Doing::Stalled => "Stalled: alive, not polling".into(),
        Doing::Stuck => "Stalled: its handler does not return".into(),
        Doing::Overrunning => "Past its poll deadline, and still on the same batch".into(),
        Doing::Frozen => "Frozen: no heartbeats".into(),
        Doing::Cut => "Cut off from the brokers".into(),
        Doing::NoBroker => "No broker is reachable".into(),
        Doing::Ended(Ending::Closed) => "Stopped".into(),
        Doing::Ended(Ending::Crashed) => "Crashed".into(),
        Doing::Ended(Ending::Failed) => "Exited".into(),
        Doing::Restarting(wait) => format!("Exited, and restarts in {}", countdown(wait)),
    };
    match role {
        None => format!("{what}."),
        Some(Role::Leader) => format!("{what}. It is the leader."),
        Some(Role::Ghost) => format!("{what}. It is a ghost: the coordinator still lists it."),
        Some(Role::Away) => format!("{what}. It is static, so its place is kept."),
        Some(Role::Zombie) => {
            format!("{what}. It is a zombie: no longer a member, it thinks that it owns {held}.")
        }
        Some(Role::Guest) => format!("{what}. It speaks the classic protocol, in a KIP-848 group."),
        Some(Role::Outsider) => format!("{what}. It picked them by hand, and is no member."),
        Some(Role::Fenced) => format!("{what}. It is fenced: another process has its instance id."),
    }
}

/// Why it has lost its place, and why its commit is refused.
pub fn too_slow(limit: Millis) -> [String; 3] {
    let limit = countdown(limit);
    [
        format!("a batch took over its {limit} limit"),
        format!("batch over {limit}"),
        "too slow".into(),
    ]
}

pub const THINKS_IT_OWNS: &str = "thinks it owns";

/// Its instance id and epoch, if it has them.
pub fn identity(consumer: &ConsumerSnapshot) -> [String; 3] {
    match (&consumer.setup.instance_id, consumer.epoch) {
        (Some(id), Some(epoch)) => [
            format!("static id {id} · epoch {epoch}"),
            format!("id {id} · epoch {epoch}"),
            format!("{id} · epoch {epoch}"),
        ],
        (Some(id), None) => [format!("static id {id}"), format!("id {id}"), id.to_string()],
        (None, Some(epoch)) => {
            [format!("epoch {epoch}"), format!("epoch {epoch}"), epoch.to_string()]
        }
        (None, None) => Default::default(),
    }
}

/// Likewise after its client, which is the last to go for want of room.
pub fn client_and_identity(consumer: &ConsumerSnapshot) -> [String; 3] {
    let (client, [long, short, _]) = (consumer.setup.client.title(), identity(consumer));
    let after_client =
        |rest: String| if rest.is_empty() { client.into() } else { format!("{client} · {rest}") };
    [after_client(long), after_client(short), client.into()]
}

/// Nothing is said of Java's, which most runs have.
pub fn client(consumer: &ConsumerSnapshot) -> Option<String> {
    let client = consumer.setup.client;
    (client != Client::DEFAULT).then(|| format!("Its client is {}.", client.title()))
}

pub fn trouble(plan: &Plan, consumer: &ConsumerSnapshot, failure: Failure) -> String {
    let advice = super::advice(plan, consumer.consumer, &consumer.setup, failure);
    format!("{}, because {}. {}", failure.exception, advice.why, advice.remedy)
}

pub fn verb(verb: Verb) -> &'static str {
    match verb {
        Verb::Start => "Start",
        Verb::Close => "Remove",
        Verb::Crash => "Crash",
        Verb::Stall => "Stall",
        Verb::Freeze => "Freeze",
        Verb::Cut => "Cut off",
        Verb::Resume => "Resume",
        Verb::Delete => "Delete",
        Verb::Evict => "Evict",
        Verb::Roll => "Rolling restart",
        Verb::Partitions | Verb::Rate | Verb::Expect | Verb::Reset | Verb::Trim => verb.name(),
    }
}

pub fn protocol(protocol: Protocol) -> &'static str {
    match protocol {
        Protocol::Classic => "classic",
        Protocol::Consumer => "KIP-848",
    }
}

/// The time left on a ring.
pub fn countdown(left: Millis) -> String {
    let seconds = left.div_ceil(SECOND);
    if seconds < 100 { format!("{seconds} s") } else { clock(seconds * SECOND) }
}

/// The same for a small ring, in at most four characters.
pub fn ring_figure(left: Millis) -> String {
    match left.div_ceil(SECOND) {
        ..600 => countdown(left),
        600..6_000 => format!("{}m", left / MINUTE),
        _ => format!("{}h", (left / HOUR).min(999)),
    }
}

/// A partition as a chip. With several topics, a letter stands for the topic.
pub fn chip(plan: &Plan, partition: Partition) -> String {
    match (plan.topics.len(), partition.topic.index()) {
        (1, _) => format!("P{}", partition.index),
        (_, topic @ ..26) => format!("{}{}", char::from(b'A' + topic as u8), partition.index),
        (_, topic) => format!("T{topic}.{}", partition.index),
    }
}

pub fn partition_names(plan: &Plan, partition: Partition) -> [String; 2] {
    let chip = chip(plan, partition);
    match plan.topics.len() {
        1 => [format!("Partition {}", partition.index), chip],
        _ => [format!("{chip} · {} {}", plan.topics[partition.topic].name, partition.index), chip],
    }
}

pub fn topics(plan: &Plan, topics: &[TopicId]) -> [String; 2] {
    let names: Vec<&str> = topics.iter().take(4).map(|&topic| &*plan.topics[topic].name).collect();
    match topics.len() {
        1 => [names[0].into(), names[0].into()],
        count @ ..=4 => [names.join(", "), counted(count as u64, "topic")],
        count => [counted(count as u64, "topic"), count.to_string()],
    }
}

pub fn taken_from(name: &str) -> String {
    format!("from {name}")
}

/// Records that nobody has processed, and whether anybody is reading them.
pub fn backlog(waiting: u64, is_read: bool) -> [String; 3] {
    match (waiting, is_read) {
        (0, true) => Default::default(),
        (_, true) => {
            [format!("{waiting} to process"), format!("{waiting} to do"), format!("+{waiting}")]
        }
        (0, false) => ["no reader".into(), "no reader".into(), "unread".into()],
        (_, false) => {
            [format!("no reader · {waiting} to process"), "no reader".into(), "unread".into()]
        }
    }
}

pub fn again(records: u64) -> [String; 3] {
    [format!("the same {records} again"), format!("{records} again"), "again".into()]
}

pub fn rebuilding(left: Millis) -> [String; 3] {
    [format!("cache ready in {}", countdown(left)), "no cache yet".into(), "unread".into()]
}

/// In a rebalance. Only an incremental one is sure to give the partition to another.
pub fn given_up(by: &str, is_incremental: bool) -> [String; 3] {
    match is_incremental {
        true => [format!("being handed over by {by}"), format!("leaving {by}"), "moves".into()],
        false => [format!("no reader: {by} gave it up"), "given up".into(), "unread".into()],
    }
}

pub fn keeps_flowing() -> [String; 3] {
    ["keeps flowing".into(), "flowing".into(), "flows".into()]
}

pub fn assignors_order(first: &str, second: &str) -> [String; 2] {
    [
        format!("In the assignor's order: as text, {first} sorts before {second}"),
        format!("Kafka sorts {first} before {second}"),
    ]
}

/// The same of one of several groups.
pub fn unread_by(group: &str) -> [String; 3] {
    [format!("no reader in {group}"), "a group has no reader".into(), "unread".into()]
}

pub fn repeated(records: u64) -> [String; 3] {
    [format!("{records} processed twice"), format!("{records} twice"), "twice".into()]
}

pub fn skipped(records: u64) -> [String; 3] {
    [format!("{records} never processed"), format!("{records} skipped"), "lost".into()]
}

/// `group` is named where several groups share the log.
pub fn bookmark(group: Option<&str>, partition: &PartitionSnapshot) -> [String; 3] {
    let lag = lag(partition).unwrap_or_default();
    match (group, partition.committed) {
        (None, None) => ["nothing committed yet".into(), "no commit yet".into(), String::new()],
        (None, Some(at)) => {
            [format!("committed {at} · {lag}"), format!("committed {at}"), at.to_string()]
        }
        (Some(group), None) => {
            [format!("{group}: no commit yet"), format!("{group}: none"), String::new()]
        }
        (Some(group), Some(at)) => {
            [format!("{group} at {at} · {lag}"), format!("{group} at {at}"), at.to_string()]
        }
    }
}

/// With no committed offset there is no lag to name, as in Kafka's tool.
pub fn lag(partition: &PartitionSnapshot) -> Option<String> {
    partition.committed.map(|_| format!("lag {}", partition.lag()))
}

/// Records processed twice or passed over, if any were.
pub fn losses(totals: &Totals) -> String {
    let losses = [
        (totals.duplicates, "processed twice"),
        (totals.skipped.saturating_sub(totals.skipped_at_first), "skipped"),
    ];
    losses
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, what)| format!("{count} {what}"))
        .collect::<Vec<_>>()
        .join(" · ")
}

/// Kafka's tools do not show a deleted group as Dead, so only the course does here.
pub fn state(rules: Rules, state: GroupState) -> &'static str {
    if state == GroupState::Dead && rules != Rules::Course { "No such group" } else { state.name() }
}

pub fn counter(group: &GroupSnapshot) -> (String, Term) {
    match group.target_epoch {
        Some(_) => (format!("epoch {}", group.generation), Term::Epoch),
        None => (format!("generation {}", group.generation), Term::Generation),
    }
}

pub fn broker(broker: &BrokerSnapshot) -> [String; 2] {
    let number = broker.broker;
    if broker.is_up {
        [format!("Broker {number}"), format!("B{number}")]
    } else {
        [format!("Broker {number} is down"), format!("B{number} down")]
    }
}

pub fn exit(plan: &Plan, exit: Exit) -> [String; 2] {
    let both = |full: &str, short: &str| [full.into(), short.into()];
    match exit {
        Exit::ReplacedBy(new) => {
            [format!("replaced by {}", plan.consumers[new]), "replaced".into()]
        }
        Exit::Removed(Removal::SessionExpired(session)) => {
            [format!("silent for {}", countdown(session)), "silent".into()]
        }
        Exit::Removed(Removal::Left(Leaving::Closed)) => both("left", "left"),
        Exit::Removed(Removal::Left(Leaving::PollDeadline)) => both("stopped polling", "no poll"),
        Exit::Removed(
            Removal::JoinUnanswered
            | Removal::MissedJoin
            | Removal::MissedSync
            | Removal::MissedRevocation,
        ) => both("took too long", "late"),
        Exit::Removed(Removal::Evicted) => both("evicted by operator", "evicted"),
        Exit::Removed(Removal::GroupFull) => both("group is full", "full"),
    }
}

/// Whether the member's process has given way to a later one of the same consumer.
pub fn is_succeeded(group: &GroupSnapshot, member: &Member) -> bool {
    group
        .consumer(member.consumer)
        .is_some_and(|consumer| consumer.process.is_some() && consumer.starts != member.start)
}

pub const OLD: &str = "old";

pub fn member_name(plan: &Plan, group: &GroupSnapshot, member: &Member) -> String {
    let name = &plan.consumers[member.consumer];
    if is_succeeded(group, member) { format!("the old {name}") } else { name.to_string() }
}

pub fn members(count: usize) -> String {
    counted(count as u64, "member")
}

/// For whom a rebalance waits, and for how long at most. Each is a line.
pub fn awaiting(names: &[String], at_most: Millis) -> [String; 2] {
    let who = match names {
        [one] => one.clone(),
        _ => members(names.len()),
    };
    [format!("waits for {who}"), format!("at most {}", countdown(at_most))]
}

/// The same on one member's wire, with what it is to do.
pub fn awaiting_one(member: Option<&Member>, name: &str, at_most: Millis) -> [String; 3] {
    let [who, bound] = awaiting(&[name.into()], at_most);
    let is_modern = member.is_some_and(|member| member.protocol == Protocol::Consumer);
    [who, if is_modern { "to let go" } else { "to rejoin" }.into(), bound]
}

pub fn gathering(left: Millis) -> [String; 2] {
    [format!("waits {}", countdown(left)), "for more members".into()]
}

pub fn took_over(from: BrokerId) -> [String; 2] {
    ["moved here".into(), format!("from broker {from}")]
}

pub const NO_COORDINATOR: [&str; 2] = ["no coordinator", "until one is elected"];

pub fn silence(length: Millis) -> [String; 2] {
    ["no heartbeat".into(), format!("for {}", countdown(length))]
}

/// A message's name, and the lines under it. Its partitions are drawn as chips.
pub fn envelope(plan: &Plan, message: &Message) -> (&'static str, Vec<String>) {
    let fields = &message.fields;
    let name =
        if message.api == Api::ConsumerGroupHeartbeat { Api::Heartbeat } else { message.api }
            .name();
    let lines = match (message.error, fields.purpose, fields.generation) {
        (Some(error), ..) => {
            let (first, rest) =
                error.name().split_at(error.name().find('_').map_or(0, |at| at + 1));
            vec![first.into(), rest.into()]
        }
        (_, Some(HeartbeatPurpose::Join), _) => vec!["let me join".into()],
        (_, Some(HeartbeatPurpose::Leave(_)), _) => vec!["I leave".into()],
        (_, Some(_), _) => vec!["I now hold".into()],
        _ if message.is_request && message.api == Api::JoinGroup => {
            fields.instance_id.iter().map(|id| format!("id {id}")).collect()
        }
        _ if message.is_request => Vec::new(),
        (_, _, Some(generation)) if message.api == Api::JoinGroup => match &fields.members {
            Some(listed) if listed.len() <= 3 => {
                let names: Vec<&str> =
                    listed.iter().map(|member| &*plan.consumers[member.consumer]).collect();
                vec!["you lead".into(), names.join(", ")]
            }
            Some(listed) => vec!["you lead".into(), members(listed.len())],
            None => vec![format!("generation {generation}")],
        },
        (_, _, Some(epoch)) => vec![format!("epoch {epoch}")],
        _ => fields.coordinator.iter().map(|broker| format!("broker {broker}")).collect(),
    };
    (name, lines)
}

/// What took a group into a state.
pub fn transition(plan: &Plan, to: GroupState, cause: Cause) -> String {
    match to {
        GroupState::Stable | GroupState::Empty if cause == Cause::Failover => {
            "loaded by a new coordinator".into()
        }
        GroupState::PreparingRebalance => because(plan, cause),
        GroupState::CompletingRebalance => "the joins are answered".into(),
        GroupState::Assigning => "a new assignment is due".into(),
        GroupState::Reconciling => "some are not on target".into(),
        GroupState::Stable => "each has its share".into(),
        GroupState::Empty => "no member is left".into(),
        GroupState::Dead if plan.rules == Rules::Course => "it was deleted".into(),
        GroupState::Dead => "deleted: Kafka shows no state".into(),
    }
}

/// The way from a group id's hash to a broker: the sum, and what its result is to the broker.
pub fn hash_steps(plan: &Plan, group: &GroupSnapshot) -> (String, String, &'static str) {
    let hash = group_hash(&plan.groups[group.group].name);
    if plan.rules == Rules::Course {
        let (brokers, pick) = (plan.brokers, hash % plan.brokers);
        return (
            hash.to_string(),
            format!("mod {brokers} = {pick}, counting brokers from 0"),
            "picks",
        );
    }
    let partitions = plan.broker_settings.get(BrokerKey::OffsetsPartitions);
    (
        hash.to_string(),
        format!("mod {partitions} = partition {} of __consumer_offsets", group.offsets_partition),
        "is led by",
    )
}

/// A line on a crowd's partitions, and one on its consumers.
pub fn crowd(group: &GroupSnapshot) -> [String; 2] {
    let unread = group.partitions.iter().filter(|partition| !partition.is_read).count();
    let waiting =
        group.partitions.iter().map(|partition| partition.waiting()).fold(0, u64::saturating_add);
    let phases = Phase::ALL.iter().filter_map(|&phase| {
        let count = group.consumers.iter().filter(|consumer| consumer.phase == phase).count();
        (count > 0).then(|| format!(" · {count} {phase}"))
    });
    [
        format!(
            "{} · {unread} unread · {} to process",
            counted(group.totals.partitions as u64, "partition"),
            counted(waiting, "record")
        ),
        counted(group.consumers.len() as u64, "consumer") + &phases.collect::<String>(),
    ]
}

pub fn and_more(count: usize) -> String {
    format!("and {count} more")
}

pub fn tiles_left_out(count: usize, troubled: usize) -> String {
    match troubled {
        0 => format!("{}, none in trouble", and_more(count)),
        _ => format!("{}, {troubled} of them in trouble", and_more(count)),
    }
}

pub fn groups_left_out(count: usize) -> String {
    format!("Too large to draw: {count} more of the groups. The Tables view has them.")
}

/// The name of a group's band on the scrubber, where a group's own would not fit.
pub fn band_of(plan: &Plan, group: GroupId) -> String {
    if plan.groups.len() == 1 { "group".into() } else { format!("group {}", group.index() + 1) }
}
