//! What is done to a run from outside, and why that may be impossible.

use crate::language::{Action, Plan};
use crate::vocabulary::{BrokerId, ConsumerId, GroupId, ResetTo, TopicId, Verb};
use serde::Serialize;

/// An action of the scenario, without its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Act {
    /// Something done to a consumer.
    #[non_exhaustive]
    Consumer {
        /// `start`, `close`, `crash`, `stall`, `freeze`, `cut`, `resume` or `evict`.
        verb: Verb,
        /// To whom.
        consumer: ConsumerId,
    },
    /// Something done to a broker.
    #[non_exhaustive]
    Broker {
        /// `start`, `close` or `crash`.
        verb: Verb,
        /// To which.
        broker: BrokerId,
    },
    /// A topic grows.
    #[non_exhaustive]
    Partitions {
        /// The topic.
        topic: TopicId,
        /// How many partitions it has afterwards.
        count: usize,
    },
    /// A topic's traffic changes.
    #[non_exhaustive]
    Rate {
        /// The topic.
        topic: TopicId,
        /// Records in 1,000 seconds.
        milli_rate: u64,
    },
    /// A group is deleted.
    #[non_exhaustive]
    Delete {
        /// The group, which the event names too.
        #[serde(skip)]
        group: GroupId,
    },
    /// A group's offsets are reset, on all partitions of its topics.
    #[non_exhaustive]
    Reset {
        /// The group, which the event names too.
        #[serde(skip)]
        group: GroupId,
        /// Where to.
        to: ResetTo,
    },
    /// A topic's oldest records are deleted.
    #[non_exhaustive]
    Trim {
        /// The topic.
        topic: TopicId,
        /// Each partition keeps its records from this offset on.
        before: u64,
    },
}

keywords! {
    /// Why an action is impossible just now.
    #[non_exhaustive]
    Refusal {
        AlreadyRunning = "already-running",
        NotRunning = "not-running",
        AlreadySo = "already-so",
        NothingToResume = "nothing-to-resume",
        Frozen = "frozen",
        NotEmpty = "not-empty",
        NoSuchGroup = "no-such-group",
        NoCoordinator = "no-coordinator",
        NotStatic = "not-static",
        NotListed = "not-listed",
        Active = "active",
    }
}

/// `None` for a check, which does nothing to the run.
pub fn act_of(action: &Action) -> Option<Act> {
    Some(match *action {
        Action::Start(consumer, _) => Act::Consumer { verb: Verb::Start, consumer },
        Action::Consumer(verb, consumer) => Act::Consumer { verb, consumer },
        Action::Broker(verb, broker) => Act::Broker { verb, broker },
        Action::Partitions(topic, count) => Act::Partitions { topic, count },
        Action::Rate(topic, milli_rate) => Act::Rate { topic, milli_rate },
        Action::Delete(group) => Act::Delete { group },
        Action::Reset(group, to) => Act::Reset { group, to },
        Action::Trim(topic, before) => Act::Trim { topic, before },
        Action::Expect(_) => return None,
    })
}

/// An action of `other` in the ids of `plan`, if that has all the names in it.
pub fn act_in(plan: &Plan, other: &Plan, act: Act) -> Option<Act> {
    let own_topic =
        |topic: TopicId| plan.topics.find(|declared| declared.name == other.topics[topic].name);
    let own_group =
        |group: GroupId| plan.groups.find(|declared| declared.name == other.groups[group].name);
    Some(match act {
        Act::Consumer { verb, consumer } => Act::Consumer {
            verb,
            consumer: plan.consumers.find(|name| *name == other.consumers[consumer])?,
        },
        Act::Broker { .. } => act,
        Act::Partitions { topic, count } => Act::Partitions { topic: own_topic(topic)?, count },
        Act::Rate { topic, milli_rate } => Act::Rate { topic: own_topic(topic)?, milli_rate },
        Act::Delete { group } => Act::Delete { group: own_group(group)? },
        Act::Reset { group, to } => Act::Reset { group: own_group(group)?, to },
        Act::Trim { topic, before } => Act::Trim { topic: own_topic(topic)?, before },
    })
}
