//! One sentence for what just happened and why.

use super::{advice, counted, partitions, refusal};
use crate::language::Plan;

use crate::trace::{
    Act, Api, Callback, Cause, ConsumerEvent, Event, GroupEvent, Kind, Message, Removal,
};
use crate::vocabulary::time::{decimal, spoken};
use crate::vocabulary::{
    ConsumerId, ErrorCode, Exception, GroupState, HeartbeatPurpose, Key, Leaving, Protocol, Rejoin,
    ResetTo, Rules, Verb,
};
use alloc::{format, string::String};

/// Of several things in one instant, the heaviest gets the caption.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Weight {
    Message,
    Step,
    Turn,
    Trouble,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Caption {
    pub weight: Weight,
    pub text: String,
}

pub fn caption(plan: &Plan, event: &Event) -> Option<Caption> {
    let (weight, text) = match &event.kind {
        Kind::Acted(act) => (Weight::Turn, acted(plan, *act)?),
        Kind::Refused { act, why, .. } => (Weight::Trouble, refusal(plan, *act, *why)),
        Kind::Sent(message) => (Weight::Message, sent(plan, message)?),
        Kind::Consumer(consumer, event) => of_consumer(plan, *consumer, event)?,
        Kind::Group(event) => of_group(plan, event)?,
        Kind::Note { .. } | Kind::Unmet(_) => return None,
    };
    Some(Caption { weight, text })
}

fn acted(plan: &Plan, act: Act) -> Option<String> {
    Some(match act {
        Act::Consumer { verb, consumer } => {
            // One that picks its partitions has no place on the list, and no heartbeats.
            let may_be_outsider = plan.sets(Key::Assign);
            let what = match verb {
                Verb::Crash if may_be_outsider => "crashes",
                // Not every client has a `poll()`, or two threads.
                Verb::Stall if plan.sets(Key::Client) => "stalls: its application gets no further",
                Verb::Freeze if plan.sets(Key::Client) => {
                    "freezes: all of it stops, heartbeats too"
                }
                Verb::Stall if may_be_outsider => "stalls: it stops calling poll()",
                Verb::Close => "shuts down cleanly",
                Verb::Crash => "crashes. It tells nobody, so the coordinator still counts on it",
                Verb::Stall => {
                    "stalls: it stops calling poll(), but its heartbeat thread carries on"
                }
                Verb::Freeze => "freezes: both its threads stop, as in a long garbage collection",
                Verb::Cut => "is cut off: it runs, but reaches no broker",
                Verb::Evict => "is taken off the member list by an operator",
                _ => "resumes",
            };
            format!("{} {what}.", plan.consumers[consumer])
        }
        Act::Broker { verb, broker } => format!(
            "Broker {broker} {}.",
            match verb {
                Verb::Start => "is back",
                Verb::Close => "shuts down",
                _ => "crashes",
            }
        ),
        Act::Partitions { topic, count }
            if plan.rules == Rules::Classic && !plan.sets(Key::Protocol) =>
        {
            format!(
                "{} grows to {count} partitions. Nothing happens until the leader next refreshes its metadata.",
                plan.topics[topic].name
            )
        }
        Act::Partitions { topic, count } => {
            format!("{} grows to {count} partitions.", plan.topics[topic].name)
        }
        Act::Rate { topic, milli_rate } => {
            format!(
                "{} now gets {} records a second.",
                plan.topics[topic].name,
                decimal(milli_rate)
            )
        }
        Act::Reset { group, to } => format!(
            "An operator moves the committed offsets of {} to {}.",
            plan.groups[group].name,
            match to {
                ResetTo::Earliest => "the start of each log".into(),
                ResetTo::Latest => "the end of each log".into(),
                ResetTo::Offset(offset) => format!("{offset}, or as near as each log allows"),
            }
        ),
        Act::Trim { topic, before } => format!(
            "Any records that {} has before offset {before} are deleted, read or not.",
            plan.topics[topic].name
        ),
        Act::Delete { .. } => return None,
    })
}

fn sent(plan: &Plan, message: &Message) -> Option<String> {
    let (name, fields) = (&plan.consumers[message.consumer], &message.fields);
    if message.is_lost {
        return None;
    }
    if message.is_request {
        return Some(match (message.api, fields.reason) {
            (_, Some(Rejoin::Starting)) => {
                format!("{name} sends JoinGroup, asking to be a member.")
            }
            (_, Some(reason)) => {
                format!("{name} sends JoinGroup again, because {}.", rejoin_reason(reason))
            }
            (Api::SyncGroup, _) if fields.shares.is_none() => {
                format!("{name} sends SyncGroup, asking for its partitions.")
            }
            _ if fields.purpose == Some(HeartbeatPurpose::Join) => {
                format!("{name} asks to join, with a heartbeat at epoch 0.")
            }
            _ => return None,
        });
    }
    if let Some(broker) = fields.coordinator {
        return Some(format!(
            "A broker tells {name} that broker {broker} is its group's coordinator."
        ));
    }
    Some(match message.error? {
        ErrorCode::MemberIdRequired => {
            format!("The coordinator gives {name} a member id, and has it ask again with that.")
        }
        ErrorCode::CoordinatorNotAvailable if message.api != Api::FindCoordinator => format!(
            "The coordinator cannot copy its log to a crashed broker, so after 5 s it fails {name}'s request."
        ),
        ErrorCode::CoordinatorNotAvailable => {
            format!("No broker coordinates the group just now, so {name} keeps asking.")
        }
        error if message.api == Api::OffsetCommit => {
            format!("{name}'s commit is refused with {error}, so its progress is not saved.")
        }
        ErrorCode::RebalanceInProgress => format!(
            "{name} learns of the rebalance from the coordinator's answer, and must rejoin."
        ),
        error if error.fatal().is_some() => format!("The coordinator answers {name} with {error}."),
        error => format!("{name} learns that the group went on without it: {error}."),
    })
}

fn of_consumer(
    plan: &Plan,
    consumer: ConsumerId,
    event: &ConsumerEvent,
) -> Option<(Weight, String)> {
    let name = &plan.consumers[consumer];
    Some(match *event {
        ConsumerEvent::Started { starts, by_supervisor, ref setup } => {
            let verb = match (by_supervisor, starts) {
                (true, _) => "is restarted by its supervisor",
                (_, 1) => "starts",
                _ => "starts again",
            };
            let id = setup
                .instance_id
                .as_ref()
                .map(|id| format!(" with the instance id “{id}”"))
                .unwrap_or_default();
            (
                Weight::Turn,
                format!("{name} {verb}{id}, and asks a broker where its coordinator is."),
            )
        }
        ConsumerEvent::Computed { members: 1, .. } => (
            Weight::Step,
            format!(
                "{name}, the leader and only member, takes every partition and says so in SyncGroup."
            ),
        ),
        ConsumerEvent::Computed { assignor, members } => (
            Weight::Step,
            format!(
                "{name}, the leader, divides the partitions among {} ({assignor}) and sends the result in SyncGroup.",
                counted(members as u64, "member")
            ),
        ),
        ConsumerEvent::Callback { callback: Callback::Revoked, ref changed, ref holds, .. }
            if !holds.is_empty() =>
        {
            (
                Weight::Step,
                format!(
                    "{name} gives up {} and keeps reading {}.",
                    partitions(plan, changed),
                    partitions(plan, holds)
                ),
            )
        }
        ConsumerEvent::Callback { callback: Callback::Revoked, ref changed, .. } => (
            Weight::Step,
            format!(
                "{name} gives up {}, and reads nothing until it is assigned again.",
                partitions(plan, changed)
            ),
        ),
        ConsumerEvent::Callback { callback: Callback::Lost, ref changed, .. } => {
            (Weight::Step, format!("{name} finds that it has lost {}.", partitions(plan, changed)))
        }
        ConsumerEvent::Callback { ref changed, protocol: Protocol::Consumer, .. }
            if !changed.is_empty() =>
        {
            (
                Weight::Step,
                format!(
                    "{name} takes {}, and confirms with a heartbeat.",
                    partitions(plan, changed)
                ),
            )
        }
        ConsumerEvent::PollDeadline { limit, leaves, protocol } => {
            let sender = if plan.sets(Key::Client) { "client" } else { "heartbeat thread" };
            let then = if leaves {
                "leaves the group for it"
            } else if protocol == Protocol::Consumer {
                "says that it is away; being static, it keeps its place until its session ends"
            } else {
                "goes quiet; being static, it keeps its place until its session ends"
            };
            (
                Weight::Trouble,
                format!(
                    "{name} has not called poll() for {}, so its {sender} {then}.",
                    spoken(limit)
                ),
            )
        }
        ConsumerEvent::Hung { ref partitions, .. } => (
            Weight::Trouble,
            format!(
                "{name} hangs in its revoke callback, so it never lets go of {}. Its heartbeats carry on.",
                super::partitions(plan, partitions)
            ),
        ),
        ConsumerEvent::Picked { ref partitions } => (
            Weight::Turn,
            format!(
                "{name} picks {} by hand. It joins nothing, and uses the group id only for offsets.",
                super::partitions(plan, partitions)
            ),
        ),
        ConsumerEvent::LostContact => (
            Weight::Step,
            format!(
                "{name} has had no answer for too long and looks for its coordinator. It still believes that it owns its partitions."
            ),
        ),
        ConsumerEvent::RetriesRanOut { pause } => (
            Weight::Trouble,
            format!(
                "{name} has kept asking a coordinator that is down, and runs out of retries. In {} it starts again as a new member.",
                spoken(pause)
            ),
        ),
        ConsumerEvent::SessionLapsed => (
            Weight::Trouble,
            format!(
                "{name} has had no answer for a whole session, so it counts itself out of the group."
            ),
        ),
        ConsumerEvent::Rebuilding { ref partitions, length } => (
            Weight::Trouble,
            format!(
                "{name} has no state for {}. It needs {} to rebuild that, before it can read there.",
                super::partitions(plan, partitions),
                crate::vocabulary::time::spoken(length)
            ),
        ),
        ConsumerEvent::Rebuilt { ref partitions } => (
            Weight::Step,
            format!(
                "{name} has rebuilt its state, and reads {}.",
                super::partitions(plan, partitions)
            ),
        ),
        ConsumerEvent::CommittedEarly { records } => (
            Weight::Trouble,
            format!(
                "{name} takes over at the committed offset, which passes over {} that nobody has finished.",
                counted(records, "record")
            ),
        ),
        ConsumerEvent::Redelivery { records } => (
            Weight::Step,
            format!(
                "{name} takes over at the last committed offset, so {} will be processed a second time.",
                counted(records, "record")
            ),
        ),
        ConsumerEvent::Skipped { records, on_first_start: false } => (
            Weight::Step,
            format!(
                "{name} finds no committed offset and starts at the end of the log, skipping {}.",
                counted(records, "record")
            ),
        ),
        ConsumerEvent::OutOfRange { to_latest, records, .. } => (
            Weight::Trouble,
            format!(
                "{name} asks for records that are deleted, so auto.offset.reset sends it to the {} of the log, skipping {}.",
                if to_latest { "end" } else { "start" },
                counted(records, "record")
            ),
        ),
        ConsumerEvent::Threw { failure, fatal, ref setup } => {
            let what = match failure.exception {
                Exception::FencedInstanceId if fatal => "is fenced, and exits with",
                _ if fatal => "exits with",
                _ => "gets",
            };
            (
                Weight::Trouble,
                format!(
                    "{name} {what} {}: {}.",
                    failure.exception,
                    advice(plan, consumer, setup, failure).why
                ),
            )
        }
        _ => return None,
    })
}

fn of_group(plan: &Plan, event: &GroupEvent) -> Option<(Weight, String)> {
    let name = |consumer: ConsumerId| &plan.consumers[consumer];
    let text = match *event {
        GroupEvent::State { .. } => of_state(plan, event)?,
        GroupEvent::InitialDelay { length, extended: false } => format!(
            "The group was Empty, so the coordinator waits {} for other consumers to join.",
            spoken(length)
        ),
        GroupEvent::InitialDelay { length, .. } => format!(
            "More consumers joined during the wait, so the coordinator waits another {}.",
            spoken(length)
        ),
        GroupEvent::Generation { generation, leader, members } => format!(
            "The join is complete: generation {generation} has {}, and {} is its leader.",
            counted(members as u64, "member"),
            name(leader?)
        ),
        GroupEvent::Removed { consumer, why } => format!(
            "The coordinator removes a member: {}.",
            because(plan, Cause::Removed(consumer, why))
        ),
        GroupEvent::Replaced { old, new, ref instance_id, rebalances } => {
            let then = if rebalances { "" } else { " and its partitions, with no rebalance" };
            let (old, new) = (name(old), name(new));
            match old == new {
                true => format!("{new} is back as “{instance_id}”, and gets its old place{then}."),
                false => {
                    format!("{new} joins as “{instance_id}”, so it takes {old}'s place{then}.")
                }
            }
        }
        GroupEvent::Coordinator { broker: Some(broker), .. } => format!(
            "Broker {broker} takes over as coordinator. \
             It loads the group's saved state, so no rebalance is needed."
        ),
        GroupEvent::Coordinator { broker: None, .. } => "The coordinator's broker is gone. \
             Consumers keep their partitions while they look for a new one."
            .into(),
        GroupEvent::Epoch { epoch, cause } => format!(
            "The group epoch rises to {epoch}, because {}. \
             Members learn what moves from their next heartbeats.",
            because(plan, cause)
        ),
        GroupEvent::Target { epoch, assignor } => {
            format!("The coordinator works out who should have what at epoch {epoch} ({assignor}).")
        }
        GroupEvent::Converted { to, members: 0 } => {
            format!(
                "The group was Empty, so it takes its newcomer's protocol, {to}. Its offsets stay."
            )
        }
        GroupEvent::Converted { to: Protocol::Consumer, .. } => {
            "A KIP-848 member joins, so the coordinator converts the group. \
             It assigns from now on, and the classic members keep their places."
                .into()
        }
        GroupEvent::Converted { to: Protocol::Classic, .. } => "The last KIP-848 member has gone, \
             so the coordinator turns the group back into a classic one."
            .into(),
        GroupEvent::Away { consumer, .. } => format!(
            "{} says that it will be back (epoch -2), so its partitions wait for it.",
            name(consumer)
        ),
    };
    let weight = match event {
        GroupEvent::Coordinator { broker: None, .. }
        | GroupEvent::Converted { members: 1.., .. } => Weight::Trouble,
        GroupEvent::Removed { .. } | GroupEvent::Target { .. } => Weight::Step,
        _ => Weight::Turn,
    };
    Some((weight, text))
}

fn of_state(plan: &Plan, event: &GroupEvent) -> Option<String> {
    let GroupEvent::State { from, to, generation, cause, members, idle, protocol } = *event else {
        return None;
    };
    let (why, is_modern) = (because(plan, cause), protocol == Protocol::Consumer);
    Some(match to {
        GroupState::PreparingRebalance if from != GroupState::Empty && members > 0 => {
            format!("A rebalance begins, because {why}. Every member must join again.")
        }
        GroupState::Stable if cause == Cause::Failover => {
            "The new coordinator loads the last finished generation, and forgets the rebalance."
                .into()
        }
        GroupState::Stable => {
            let lead = if generation == 1 { "The group has formed: it is" } else { "The group is" };
            let counter = if is_modern { "epoch" } else { "generation" };
            let idle = match idle {
                0 => String::new(),
                1 => " 1 of them has no partition.".into(),
                _ => format!(" {idle} of them have no partition."),
            };
            let members = counted(members as u64, "member");
            format!("{lead} Stable at {counter} {generation} with {members}.{idle}")
        }
        GroupState::Empty => {
            "The group is Empty. Its offsets are kept, by default for 7 days.".into()
        }
        GroupState::Dead => "The group is deleted, and its offsets with it.".into(),
        _ => return None,
    })
}

/// The one thing that unsettled a group since it was last at rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Upset {
    Cause(Cause),
    Restart(ConsumerId),
}

/// Leads the sentence on a group that has come to rest.
pub fn settled_after(plan: &Plan, upset: Upset, sentence: &str) -> String {
    match upset {
        Upset::Cause(cause) => {
            format!("{}, and the rebalance is over. {sentence}", capitalised(plan, cause))
        }
        Upset::Restart(consumer) => {
            format!("{} has restarted. {sentence}", plan.consumers[consumer])
        }
    }
}

/// A cause at the start of a sentence. A consumer's name keeps its case.
fn capitalised(plan: &Plan, cause: Cause) -> String {
    match cause {
        Cause::NewPartitions => "A topic grew".into(),
        Cause::Failover => "The coordinator changed".into(),
        Cause::Deleted => "The group was deleted".into(),
        Cause::Reset => "Its offsets were reset".into(),
        Cause::AssignorTie => "The vote on the assignor is tied".into(),
        Cause::WriteFailed => "The assignment could not be saved".into(),
        Cause::Downgraded => "The group went back to the classic protocol".into(),
        Cause::Joined(_) | Cause::Rejoined(..) | Cause::Removed(..) | Cause::Committed(_) => {
            because(plan, cause)
        }
    }
}

fn rejoin_reason(reason: Rejoin) -> &'static str {
    match reason {
        Rejoin::Starting => "it is starting",
        Rejoin::GroupRebalancing => "the group is rebalancing",
        Rejoin::Evicted => "it lost its place",
        Rejoin::ReleasedPartitions => "it has released partitions for others",
        Rejoin::NewPartitions => "it has noticed new partitions",
        Rejoin::CoordinatorLost => "its client takes the loss of its coordinator for a rebalance",
        Rejoin::JoinDropped => "its client dropped a join that ended between two calls to poll()",
        Rejoin::OnceLed => "what it knows of the topics has changed since it last led",
        Rejoin::WrongTopics => "it was given a topic that it does not subscribe to",
    }
}

pub(super) fn because(plan: &Plan, cause: Cause) -> String {
    let name = |consumer: ConsumerId| &plan.consumers[consumer];
    match cause {
        Cause::Joined(consumer) => format!("{} joined", name(consumer)),
        Cause::Rejoined(consumer, Rejoin::ReleasedPartitions) => {
            format!("{} released partitions for others", name(consumer))
        }
        Cause::Rejoined(consumer, Rejoin::NewPartitions) => {
            format!("{}, the leader, noticed new partitions", name(consumer))
        }
        Cause::Rejoined(consumer, _) => format!("{} rejoined", name(consumer)),
        Cause::Removed(consumer, why) => format!(
            "{} {}",
            name(consumer),
            match why {
                Removal::SessionExpired(session) =>
                    return format!("{} sent no heartbeat for {}", name(consumer), spoken(session)),
                Removal::Left(Leaving::Closed) => "left",
                Removal::Left(Leaving::PollDeadline) => "missed its poll deadline",
                Removal::JoinUnanswered => "waited five minutes for its first join",
                Removal::MissedJoin => "did not rejoin in time",
                Removal::MissedSync => "never sent SyncGroup",
                Removal::MissedRevocation => "did not give up its partitions in time",
                Removal::GroupFull => "found the group full",
                Removal::Evicted => "was removed by an operator",
            }
        ),
        Cause::NewPartitions => "a topic grew".into(),
        Cause::Failover => "the coordinator changed".into(),
        Cause::Deleted => "it was deleted".into(),
        Cause::Reset => "its offsets were reset".into(),
        Cause::Committed(consumer) => format!("{} committed to it", name(consumer)),
        Cause::AssignorTie => "the vote on the assignor is tied".into(),
        Cause::WriteFailed => "the assignment could not be saved in time".into(),
        Cause::Downgraded => "the group went back to the classic protocol".into(),
    }
}
