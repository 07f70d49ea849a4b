//! What the stage shows, as plain data: partitions, their owners, and the coordinator.

mod cards;
pub mod crowd;
pub mod layout;

pub use cards::{Card, Gauge, Trouble};

use crate::core::trace::{
    ConsumerSnapshot, GroupSnapshot, Message, PartitionSnapshot, Reader, Scope,
};
use crate::core::vocabulary::time::Millis;
use crate::core::vocabulary::{
    BrokerId, ConsumerId, GroupId, Id, Partition, PerPartition, TopicId, limits, order,
};
use crate::core::words;
use crate::session::Run;

const HUES: [&str; 8] = ["hue-0", "hue-1", "hue-2", "hue-3", "hue-4", "hue-5", "hue-6", "hue-7"];
/// How long a heartbeat, which really takes milliseconds, is drawn for.
const PULSE: Millis = 450;

/// The class that gives a consumer its colour.
pub fn hue(consumer: ConsumerId) -> &'static str {
    HUES[consumer.index() % HUES.len()]
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    pub heading: Heading,
    pub slots: Vec<Slot>,
    pub cards: Vec<Card>,
    /// For each card, its session and poll timers.
    pub gauges: Vec<[Gauge; 2]>,
    pub ties: Vec<Tie>,
    pub coordinator: CoordinatorBox,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    pub group: String,
    pub topics: String,
    /// The topic that "Add partition" grows.
    pub first_topic: Option<TopicId>,
    /// Records processed twice or passed over, if any were.
    pub losses: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slot {
    pub name: String,
    pub short_name: String,
    pub lag: u64,
    /// The part of the lag that nobody has processed. The rest is processed but not committed.
    pub waiting: u64,
    pub is_unread: bool,
    pub is_repeating: bool,
    pub owner: Option<ConsumerId>,
}

/// A line from a partition to a consumer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tie {
    pub slot: usize,
    pub card: usize,
    pub consumer: ConsumerId,
    pub kind: TieKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TieKind {
    Reading,
    /// It has the partition, and reads nothing from it.
    Held,
    /// It believes that it has the partition, and the coordinator does not.
    Stale,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CoordinatorBox {
    pub host: Option<BrokerId>,
    pub counter: String,
    pub states: Vec<(&'static str, bool)>,
    /// What it is waiting for.
    pub waits: String,
}

/// A message on the wire between a card and the coordinator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    pub consumer: ConsumerId,
    /// Thousandths of the way from the consumer to the coordinator.
    pub along: u64,
    pub class: &'static str,
}

/// The first groups, for as long as their partitions are few enough to draw several times a second.
pub fn scenes(run: &Run) -> Vec<Scene> {
    let mut drawn = 0;
    let fits = |group: &GroupSnapshot| {
        drawn += group.totals.partitions;
        drawn <= limits::PARTITIONS
    };
    let outline = run.present().snapshot(Scope::OUTLINE);
    outline.groups.into_iter().take_while(fits).map(|group| scene(run, group.group)).collect()
}

pub fn scene(run: &Run, group: GroupId) -> Scene {
    let (plan, group) = (run.plan(), &run.present().group(group, Scope::ALL.with_messages(0)));
    let mut own: Vec<_> = group.consumers.iter().collect();
    // Assignors put c10 before c2. Listing them so keeps the lines from crossing.
    if (10..=layout::MOST_ROWS).contains(&own.len()) {
        own =
            order::sorted(&own, |a, b| plan.consumers[a.consumer].cmp(&plan.consumers[b.consumer]));
    }
    let mut assigned = PerPartition::default();
    for member in &group.members {
        member
            .assigned
            .iter()
            .for_each(|&partition| *assigned.slot(partition) = Some(member.consumer));
    }
    let slot = |seen: &PartitionSnapshot| {
        let Partition { topic, index } = seen.partition;
        let (name, short_name) = match group.topics.len() {
            1 => (format!("Partition {index}"), format!("P{index}")),
            _ => (
                format!("{}-{index}", plan.topics[topic].name),
                format!("{}-{index}", plan.topics[topic].name),
            ),
        };
        Slot {
            name,
            short_name,
            lag: seen.lag(),
            waiting: seen.lag(),
            is_unread: !seen.is_read,
            is_repeating: false,
            owner: None,
        }
    };
    let mut scene =
        Scene { slots: group.partitions.iter().map(slot).collect(), ..Scene::default() };
    for (card, consumer) in own.into_iter().enumerate() {
        let (id, member) = (consumer.consumer, group.member(consumer.consumer));
        scene.cards.push(cards::card(plan, group, consumer));
        scene.gauges.push(cards::gauges(run.now(), consumer, member));
        // A member that has died still has its partitions, as far as the coordinator knows.
        let held = if consumer.process.is_some() {
            Some(&consumer.holds)
        } else {
            member.map(|member| &member.assigned)
        };
        for &partition in held.into_iter().flat_map(|held| held.iter()) {
            let Ok(index) = group.partitions.binary_search_by_key(&partition, |own| own.partition)
            else {
                continue;
            };
            let kind = match () {
                _ if member.is_none()
                    || assigned.get(partition).is_some_and(|owner| owner != id) =>
                {
                    TieKind::Stale
                }
                _ if consumer.process.is_some_and(|process| process.is_reading) => TieKind::Reading,
                _ => TieKind::Held,
            };
            scene.ties.push(Tie { slot: index, card, consumer: id, kind });
            let (seen, slot) = (&group.partitions[index], &mut scene.slots[index]);
            let reader = seen.readers.iter().find(|reader| reader.consumer == id);
            if let Some(position) =
                reader.and_then(Reader::position).filter(|_| kind != TieKind::Stale)
            {
                slot.waiting = (seen.end - position).min(slot.lag);
                slot.is_repeating = position < seen.frontier;
            }
            slot.owner = slot.owner.filter(|_| kind == TieKind::Stale).or(Some(id));
        }
    }
    let names: Vec<&str> = group.topics.iter().map(|&topic| &*plan.topics[topic].name).collect();
    scene.heading = Heading {
        group: plan.groups[group.group].name.to_string(),
        topics: if names.len() > 2 {
            words::counted(names.len() as u64, "topic")
        } else {
            names.join(", ")
        },
        first_topic: group.topics.first().copied(),
        losses: words::stage::losses(&group.totals),
    };
    Scene { coordinator: coordinator_box(group, run.now()), ..scene }
}

fn coordinator_box(group: &GroupSnapshot, now: Millis) -> CoordinatorBox {
    use crate::core::vocabulary::GroupState::*;
    let states = if group.target_epoch.is_some() {
        [Empty, Assigning, Reconciling, Stable, Dead]
    } else {
        [Empty, PreparingRebalance, CompletingRebalance, Stable, Dead]
    };
    CoordinatorBox {
        host: group.coordinator,
        counter: words::stage::counter(group),
        states: states.iter().map(|&state| (state.name(), state == group.state)).collect(),
        waits: words::stage::waits(group, now),
    }
}

/// The messages in flight at `micros`. At ordinary speeds, each recent heartbeat is drawn as well.
pub fn flights(run: &Run, group: GroupId, micros: u64, with_heartbeats: bool) -> Vec<Flight> {
    let group = run
        .present()
        .group(group, Scope::OUTLINE.with_messages(32).with_consumers(layout::MOST_ROWS));
    let flight = |message: &Message| {
        // It starts a little way out, so that it shows on a paused page.
        let done = 150
            + (micros.saturating_sub(message.sent_at * 1000) * 850
                / ((message.arrives_at - message.sent_at) * 1000))
                .min(850);
        let (along, class) = match () {
            _ if message.is_lost => (done / 2, "error"),
            _ if message.is_request => (done, if message.is_routine { "beat" } else { "request" }),
            _ if message.is_trouble() => (1000 - done, "error"),
            _ => (1000 - done, if message.is_routine { "beat" } else { "response" }),
        };
        Flight { consumer: message.consumer, along, class }
    };
    let pulse = |consumer: &ConsumerSnapshot| {
        let process = consumer.process.filter(|_| with_heartbeats)?;
        let age = Some(run.now() - process.last_heartbeat?).filter(|&age| age < PULSE)?;
        Some(Flight {
            consumer: consumer.consumer,
            along: age * 1000 / PULSE / if process.is_cut { 2 } else { 1 },
            class: "beat",
        })
    };
    group.messages.iter().map(flight).chain(group.consumers.iter().filter_map(pulse)).collect()
}
