//! What happens in a run. Each event carries its cause as data; `words` puts it into sentences.

use crate::language::Action;
use crate::language::config::Config;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    Assignor, BrokerId, ConsumerId, Exception, GroupId, GroupState, Holder, Leaving, Partitions,
    Phase, Rejoin,
};
use crate::world::wire::Message;
use alloc::{boxed::Box, sync::Arc};

#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub at: Millis,
    /// `None` for what concerns the whole cluster.
    pub group: Option<GroupId>,
    /// The group's routine traffic from the start up to here.
    pub routine: Routine,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Routine {
    pub heartbeats: u32,
    pub commits: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// An action of the scenario, other than a consumer's start, took effect.
    Acted(Action),
    Refused {
        line: usize,
        action: Action,
        why: Refusal,
    },
    Sent(Box<Message>),
    Consumer(ConsumerId, ConsumerEvent),
    Group(GroupEvent),
    /// A course rule decided something that Kafka decides otherwise.
    Note(Note),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    AlreadyRunning,
    NotRunning,
    AlreadySo,
    NothingToResume,
    Frozen,
    NotEmpty,
    NoSuchGroup,
    NoCoordinator,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ConsumerEvent {
    Started {
        starts: u32,
        by_supervisor: bool,
        config: Arc<Config>,
    },
    /// The leader ran the assignor.
    Computed {
        assignor: Assignor,
        members: usize,
    },
    /// A rebalance callback. `changed` is its argument, and `holds` what the process has afterwards.
    Callback {
        callback: Callback,
        changed: Partitions,
        holds: Partitions,
        generation: i32,
    },
    PollDeadline {
        limit: Millis,
        leaves: bool,
    },
    /// No answer for a whole session, so the client looks for its coordinator again.
    LostContact,
    /// It starts from a committed offset that lies before records already processed.
    Redelivery {
        records: u64,
    },
    Skipped {
        records: u64,
        on_first_start: bool,
    },
    Threw {
        exception: Exception,
        fatal: bool,
        config: Arc<Config>,
    },
    Phase(Phase),
}

keywords! {
    Callback {
        Assigned = "assigned",
        Revoked = "revoked",
        Lost = "lost",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum GroupEvent {
    State {
        from: GroupState,
        to: GroupState,
        generation: i32,
        cause: Cause,
        members: usize,
        idle: usize,
    },
    /// The wait of an Empty group for more consumers starts, or is extended.
    InitialDelay {
        length: Millis,
        extended: bool,
    },
    /// A join phase ended.
    Generation {
        generation: i32,
        leader: Option<ConsumerId>,
        members: usize,
    },
    Removed {
        consumer: ConsumerId,
        why: Removal,
    },
    /// A process took over a static member's place.
    Replaced {
        old: ConsumerId,
        new: ConsumerId,
        instance_id: Arc<str>,
        rebalances: bool,
    },
    /// The coordinator moved, or went missing.
    Coordinator(Option<BrokerId>),
    /// KIP-848: the group epoch rose.
    Epoch {
        epoch: i32,
        cause: Cause,
    },
    /// KIP-848: the coordinator computed who should have what.
    Target {
        epoch: i32,
        assignor: Assignor,
    },
    /// KIP-848: a static member left, and its partitions wait for it.
    Away(ConsumerId),
}

/// Why a rebalance began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Joined(ConsumerId),
    Rejoined(ConsumerId, Rejoin),
    Removed(ConsumerId, Removal),
    NewPartitions,
    Failover,
    Deleted,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Removal {
    Left(Leaving),
    SessionExpired(Millis),
    /// A newcomer's first join went unanswered for five minutes.
    JoinUnanswered,
    MissedJoin,
    MissedSync,
    MissedRevocation,
    GroupFull,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Note {
    NewcomerFenced { newcomer: ConsumerId, holder: Holder },
    CutOffRestart(ConsumerId),
    RestartEpoch(ConsumerId),
    InitialWait,
    DefaultSession,
    StaticPollDeadline(ConsumerId),
    NewPartitions,
    InstantFailover,
    LeaveDuringJoin(ConsumerId),
    SessionNotBelowPoll(ConsumerId),
    HeartbeatAboveThird(ConsumerId),
    StraightToEmpty,
    DeadShown,
    LeaderBySeniority,
    CoordinatorChoice { offsets_partition: usize, real: BrokerId },
    SingleJoin,
}

impl Event {
    pub fn ran_an_assignor(&self) -> bool {
        matches!(
            self.kind,
            Kind::Group(GroupEvent::Target { .. })
                | Kind::Consumer(_, ConsumerEvent::Computed { .. })
        )
    }

    /// Whether it is worth a step of its own on the page.
    pub fn is_visible(&self) -> bool {
        !matches!(
            self.kind,
            Kind::Consumer(
                _,
                ConsumerEvent::Phase(_) | ConsumerEvent::Skipped { on_first_start: true, .. }
            )
        )
    }
}
