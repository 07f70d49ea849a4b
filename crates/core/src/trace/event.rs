//! What happens in a run. Each event carries its cause as data.

use crate::trace::{Act, Cause, Message, Note, Refusal, Removal, Setup, Unmet};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    Assignor, BrokerId, Client, ConsumerId, Failure, GroupId, GroupState, Partitions, Phase,
    Protocol,
};
use alloc::{boxed::Box, sync::Arc};
use serde::Serialize;

/// One thing that happened.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Event {
    /// When, in milliseconds from the start.
    #[serde(rename = "time_ms")]
    pub at: Millis,
    /// `None` for what concerns the whole cluster.
    pub group: Option<GroupId>,
    /// The group's routine traffic from the start up to here.
    pub routine: Routine,
    /// What happened. Its fields serialize beside these, with a `type`.
    #[serde(flatten)]
    pub kind: Kind,
}

/// Messages that are counted, since there are too many to be events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Routine {
    /// Heartbeats that were sent and not lost.
    pub heartbeats: u32,
    /// Likewise, commits.
    pub commits: u32,
}

/// The kinds of event.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// An action of the scenario, other than a consumer's start, took effect.
    Acted(Act),
    /// An action was impossible, and was skipped.
    #[non_exhaustive]
    Refused {
        /// Its line in the scenario.
        line: usize,
        /// The action.
        act: Act,
        /// What stood in its way.
        why: Refusal,
    },
    /// An `expect` did not hold.
    Unmet(Box<Unmet>),
    /// A message that is not routine was sent.
    Sent(Box<Message>),
    /// A course rule decided something that Kafka decides otherwise.
    #[non_exhaustive]
    Note {
        /// Which rule.
        note: Note,
    },
    /// Something happened in a consumer.
    Consumer(ConsumerId, ConsumerEvent),
    /// Something happened in the group's coordinator.
    Group(GroupEvent),
}

/// What happens in a consumer.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ConsumerEvent {
    /// A process started.
    #[non_exhaustive]
    Started {
        /// How many starts that makes.
        starts: u32,
        /// It is a restart after a fatal error.
        by_supervisor: bool,
        /// What it runs with.
        setup: Arc<Setup>,
    },
    /// The leader ran the assignor.
    #[non_exhaustive]
    Computed {
        /// The one that the group chose.
        assignor: Assignor,
        /// Among how many it divided.
        members: usize,
    },
    /// A rebalance callback ran.
    #[non_exhaustive]
    Callback {
        /// Which.
        callback: Callback,
        /// Its argument.
        changed: Partitions,
        /// What the process has afterwards.
        holds: Partitions,
        /// The generation, or under KIP-848 the member epoch.
        generation: i32,
        /// The consumer's protocol.
        protocol: Protocol,
        /// Its client.
        client: Client,
    },
    /// The heartbeat thread gave up on the application.
    #[non_exhaustive]
    PollDeadline {
        /// `max.poll.interval.ms`.
        #[serde(rename = "limit_ms")]
        limit: Millis,
        /// It gives up its place too, which a static member does not.
        leaves: bool,
        /// The consumer's protocol.
        protocol: Protocol,
    },
    /// The application is stuck in `onPartitionsRevoked`. The `Callback` follows when that returns.
    #[non_exhaustive]
    Hung {
        /// What it was asked to give up.
        partitions: Partitions,
        /// Its client.
        client: Client,
    },
    /// It took partitions with `assign()`.
    #[non_exhaustive]
    Picked {
        /// Which.
        partitions: Partitions,
    },
    /// It begins to rebuild its state, and reads these partitions only afterwards.
    #[non_exhaustive]
    Rebuilding {
        /// Those that it did not hold last.
        partitions: Partitions,
        /// How long that takes.
        #[serde(rename = "length_ms")]
        length: Millis,
    },
    /// Its state is ready.
    #[non_exhaustive]
    Rebuilt {
        /// For which partitions.
        partitions: Partitions,
    },
    /// No answer came for too long, so the client looks for its coordinator again.
    LostContact,
    /// No answer came for a session, so the client counts itself out of the group.
    SessionLapsed,
    /// The client has stopped asking a coordinator that is down, and starts again by itself as a new member.
    #[non_exhaustive]
    RetriesRanOut {
        /// How long it waits before that.
        #[serde(rename = "pause_ms")]
        pause: Millis,
    },
    /// It starts from a committed offset that lies before records already processed.
    #[non_exhaustive]
    Redelivery {
        /// How many will be processed again.
        records: u64,
    },
    /// It starts from a committed offset that lies past records which nobody has processed.
    #[non_exhaustive]
    CommittedEarly {
        /// How many. They are lost, unless the process that was handed them still finishes them.
        records: u64,
    },
    /// With no committed offset, it starts at the end of the log.
    #[non_exhaustive]
    Skipped {
        /// How many that passes over.
        records: u64,
        /// The group had read nothing yet.
        on_first_start: bool,
    },
    /// The records at its position are deleted, so it goes where `auto.offset.reset` says.
    #[non_exhaustive]
    OutOfRange {
        /// Where that happened.
        partitions: Partitions,
        /// It goes to the end of the log, and not to its start.
        to_latest: bool,
        /// How many records that passes over, which nobody has processed.
        records: u64,
    },
    /// The application got an exception.
    #[non_exhaustive]
    Threw {
        /// Which, and why.
        failure: Failure,
        /// The process exits.
        fatal: bool,
        /// What it ran with.
        setup: Arc<Setup>,
    },
    /// What it is doing changed.
    #[non_exhaustive]
    Phase {
        /// What it does now.
        phase: Phase,
    },
}

keywords! {
    /// The methods of a rebalance listener.
    #[non_exhaustive]
    Callback {
        Assigned = "assigned",
        Revoked = "revoked",
        Lost = "lost",
    }
}

/// What happens in a coordinator.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GroupEvent {
    /// The group changed state.
    #[non_exhaustive]
    State {
        /// The state before.
        from: GroupState,
        /// The state now.
        to: GroupState,
        /// The generation, or under KIP-848 the group epoch.
        generation: i32,
        /// What began the latest rebalance.
        cause: Cause,
        /// How many the coordinator lists.
        members: usize,
        /// How many of them have no partition.
        idle: usize,
        /// The protocol that the group runs.
        protocol: Protocol,
    },
    /// The wait of an Empty group for more consumers starts, or is extended.
    #[non_exhaustive]
    InitialDelay {
        /// How long this wait is.
        #[serde(rename = "length_ms")]
        length: Millis,
        /// It follows an earlier one.
        extended: bool,
    },
    /// A join phase ended.
    #[non_exhaustive]
    Generation {
        /// The new generation.
        generation: i32,
        /// `None` if no member is left.
        leader: Option<ConsumerId>,
        /// How many it has.
        members: usize,
    },
    /// A member is taken off the list.
    #[non_exhaustive]
    Removed {
        /// Who.
        consumer: ConsumerId,
        /// Why.
        why: Removal,
    },
    /// A process took over a static member's place.
    #[non_exhaustive]
    Replaced {
        /// Who had it.
        old: ConsumerId,
        /// Who has it now.
        new: ConsumerId,
        /// The id that both presented.
        instance_id: Arc<str>,
        /// The change needs a rebalance.
        rebalances: bool,
    },
    /// The coordinator moved, or went missing.
    #[non_exhaustive]
    Coordinator {
        /// Where it is now.
        broker: Option<BrokerId>,
    },
    /// KIP-848: the group epoch rose.
    #[non_exhaustive]
    Epoch {
        /// The new one.
        epoch: i32,
        /// Why.
        cause: Cause,
    },
    /// KIP-848: the coordinator computed who should have what.
    #[non_exhaustive]
    Target {
        /// The epoch that it is for.
        epoch: i32,
        /// The one that it ran.
        assignor: Assignor,
    },
    /// The group changed its protocol.
    #[non_exhaustive]
    Converted {
        /// The one that it runs now.
        to: Protocol,
        /// How many members it took along.
        members: usize,
    },
    /// KIP-848: a static member left, and its partitions wait for it.
    #[non_exhaustive]
    Away {
        /// Who.
        consumer: ConsumerId,
    },
}

/// Whether an event is worth a step of its own on the page.
pub fn is_visible(event: &Event) -> bool {
    !matches!(
        event.kind,
        Kind::Unmet(_)
            | Kind::Consumer(
                _,
                ConsumerEvent::Phase { .. } | ConsumerEvent::Skipped { on_first_start: true, .. }
            )
    )
}

/// Whether an event is one that a wait can be said to be for.
pub fn ends_a_wait(event: &Event) -> bool {
    match &event.kind {
        Kind::Acted(_) => true,
        Kind::Sent(message) => !message.only_marks_time(),
        Kind::Refused { .. } | Kind::Unmet(_) | Kind::Note { .. } => false,
        Kind::Consumer(_, event) => !matches!(
            event,
            ConsumerEvent::Redelivery { .. }
                | ConsumerEvent::Rebuilding { .. }
                | ConsumerEvent::CommittedEarly { .. }
                | ConsumerEvent::Skipped { .. }
                | ConsumerEvent::OutOfRange { .. }
                | ConsumerEvent::Phase { .. }
        ),
        Kind::Group(event) => !matches!(
            event,
            GroupEvent::InitialDelay { extended: false, .. }
                | GroupEvent::Replaced { .. }
                | GroupEvent::Epoch { .. }
                | GroupEvent::Away { .. }
        ),
    }
}
