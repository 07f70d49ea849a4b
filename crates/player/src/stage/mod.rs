//! What the stage shows, as plain data: partitions, their owners, and the coordinator.

mod cards;
pub mod crowd;
pub mod layout;

pub use cards::{Card, Gauge, Trouble};

use crate::core::vocabulary::time::{self, Millis};
use crate::core::vocabulary::{
    BrokerId, ConsumerId, GroupId, Partition, PerPartition, Rules, TopicId, limits, order,
};
use crate::core::world::World;
use crate::core::world::wire::Body;

const HUES: [&str; 8] = ["hue-0", "hue-1", "hue-2", "hue-3", "hue-4", "hue-5", "hue-6", "hue-7"];
/// How long a heartbeat, which really takes milliseconds, is drawn for.
const PULSE: Millis = 450;

/// The class that gives a consumer its colour.
pub fn hue(consumer: ConsumerId) -> &'static str {
    HUES[consumer % HUES.len()]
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
pub fn scenes(world: &World) -> Vec<Scene> {
    let mut drawn = 0;
    let fits = |&group: &GroupId| {
        drawn +=
            world.topics_of(group).iter().map(|&topic| world.shared.counts[topic]).sum::<usize>();
        drawn <= limits::PARTITIONS
    };
    (0..world.coordinators.len()).take_while(fits).map(|group| scene(world, group)).collect()
}

pub fn scene(world: &World, group: GroupId) -> Scene {
    let (plan, tally) = (world.plan(), &world.shared.tallies[group]);
    let members = world.coordinators[group].members();
    let partitions: Vec<Partition> = world.partitions_of(group).collect();
    let topics = world.topics_of(group);
    let mut own: Vec<_> = world.consumers_of(group).collect();
    // Assignors put c10 before c2. Listing them so keeps the lines from crossing.
    if (10..=layout::MOST_ROWS).contains(&own.len()) {
        own = order::sorted(&own, |a, b| plan.consumers[a.id].cmp(&plan.consumers[b.id]));
    }

    let mut assigned = PerPartition::default();
    let mut membership = vec![None; world.consumers.len()];
    for member in &members {
        member
            .assigned
            .iter()
            .for_each(|&partition| *assigned.slot(partition) = Some(member.id.process));
        // The latest process speaks for its name, unless only an earlier one is still listed.
        membership[member.id.consumer()] = Some(member);
    }
    let mut scene = Scene::default();
    let mut slots: Vec<Slot> = partitions
        .iter()
        .map(|&partition| {
            let topic = &plan.topics[partition.topic].name;
            let (name, short_name) = match topics.len() {
                1 => (format!("Partition {}", partition.index), format!("P{}", partition.index)),
                _ => {
                    (format!("{topic}-{}", partition.index), format!("{topic}-{}", partition.index))
                }
            };
            let lag = world.lag(group, partition);
            Slot {
                name,
                short_name,
                lag,
                waiting: lag,
                is_unread: tally.progress(partition).readers == 0,
                is_repeating: false,
                owner: None,
            }
        })
        .collect();

    for (card, consumer) in own.into_iter().enumerate() {
        let member = membership[consumer.id];
        scene.cards.push(cards::card(world, group, consumer, member));
        scene.gauges.push(cards::gauges(world, consumer, member));
        // A member that has died still has its partitions, as far as the coordinator knows.
        let held = if consumer.process.is_some() {
            Some(consumer.holds())
        } else {
            member.map(|member| &member.assigned)
        };
        for &partition in held.into_iter().flat_map(|held| held.iter()) {
            let Ok(slot) = partitions.binary_search(&partition) else { continue };
            let is_anothers = assigned.get(partition).is_some_and(|process| {
                process != consumer.process_id() && process.consumer != consumer.id
            });
            let kind = match () {
                _ if member.is_none() || is_anothers => TieKind::Stale,
                _ if consumer.is_reading() => TieKind::Reading,
                _ => TieKind::Held,
            };
            scene.ties.push(Tie { slot, card, consumer: consumer.id, kind });
            if let Some(position) = consumer
                .process
                .as_ref()
                .and_then(|process| process.position(partition))
                .filter(|_| kind != TieKind::Stale)
            {
                slots[slot].waiting = (world.log_end(partition) - position).min(slots[slot].lag);
                slots[slot].is_repeating = position < tally.progress(partition).frontier;
            }
            slots[slot].owner =
                slots[slot].owner.filter(|_| kind == TieKind::Stale).or(Some(consumer.id));
        }
    }

    let losses = [
        (tally.duplicates, "processed twice"),
        (tally.skipped().saturating_sub(tally.skipped_at_first), "skipped"),
    ];
    scene.heading = Heading {
        group: plan.groups[group].name.to_string(),
        topics: if topics.len() > 2 {
            format!("{} topics", topics.len())
        } else {
            topics.iter().map(|&topic| &*plan.topics[topic].name).collect::<Vec<_>>().join(", ")
        },
        first_topic: topics.first().copied(),
        losses: losses
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{count} {what}"))
            .collect::<Vec<_>>()
            .join(" · "),
    };
    let awaited = members.iter().filter(|member| member.is_awaited).count();
    Scene { slots, coordinator: coordinator_box(world, group, awaited), ..scene }
}

fn coordinator_box(world: &World, group: GroupId, awaited: usize) -> CoordinatorBox {
    use crate::core::vocabulary::GroupState::*;
    let (coordinator, is_modern) =
        (&world.coordinators[group], world.plan().rules == Rules::Consumer);
    let summary = coordinator.summary();
    let states = if is_modern {
        [Empty, Assigning, Reconciling, Stable, Dead]
    } else {
        [Empty, PreparingRebalance, CompletingRebalance, Stable, Dead]
    };
    CoordinatorBox {
        host: coordinator.host,
        counter: format!(
            "{} {}",
            if is_modern { "epoch" } else { "generation" },
            summary.generation
        ),
        states: states.iter().map(|&state| (state.name(), state == summary.state)).collect(),
        waits: match summary.initial_delay_ends {
            Some(end) => {
                format!("waits {} s more", end.saturating_sub(world.now()).div_ceil(time::SECOND))
            }
            None if awaited > 0 => {
                format!("waits for {}", crate::core::words::counted(awaited as u64, "member"))
            }
            None => String::new(),
        },
    }
}

/// The messages in flight at `micros`. At ordinary speeds, each recent heartbeat is drawn as well.
pub fn flights(world: &World, group: GroupId, micros: u64, with_heartbeats: bool) -> Vec<Flight> {
    let in_flight = world.shared.agenda.in_flight().filter(|message| message.group == group);
    let mut flights: Vec<Flight> = in_flight
        .map(|message| {
            // It starts a little way out, so that it shows on a paused page.
            let done = 150
                + (micros.saturating_sub(message.sent_at * 1000) * 850
                    / ((message.arrives_at - message.sent_at) * 1000))
                    .min(850);
            let (along, class) = match &message.body {
                _ if message.lost => (done / 2, "error"),
                Body::Request(..) => {
                    (done, if message.body.is_routine() { "beat" } else { "request" })
                }
                body if body.error().is_some_and(|error| !error.is_part_of_joining()) => {
                    (1000 - done, "error")
                }
                body => (1000 - done, if body.is_routine() { "beat" } else { "response" }),
            };
            Flight { consumer: message.peer.process.consumer, along, class }
        })
        .take(32)
        .collect();
    for consumer in world.consumers_of(group).filter(|_| with_heartbeats) {
        let Some(process) = &consumer.process else { continue };
        if let Some(age) =
            process.last_heartbeat().map(|sent_at| world.now() - sent_at).filter(|&age| age < PULSE)
        {
            flights.push(Flight {
                consumer: consumer.id,
                along: age * 1000 / PULSE / if process.is_cut() { 2 } else { 1 },
                class: "beat",
            });
        }
    }
    flights
}
