//! Actions, in the scenario's own words, and why one is impossible.

use crate::language::{Plan, quoted};
use crate::trace::{Act, Refusal};
use crate::vocabulary::time::{Millis, clock, decimal};
use crate::vocabulary::{TopicId, limits};
use alloc::{format, string::String};

/// Such as `stall c2`.
pub fn act(plan: &Plan, act: Act) -> String {
    let name = |topic: TopicId| quoted(&plan.topics[topic].name);
    match act {
        Act::Consumer { verb, consumer } => format!("{verb} {}", quoted(&plan.consumers[consumer])),
        Act::Broker { verb, broker } => format!("{verb} broker-{broker}"),
        Act::Partitions { topic, count } => format!("partitions {} {count}", name(topic)),
        Act::Rate { topic, milli_rate } => format!("rate {} {}", name(topic), decimal(milli_rate)),
        Act::Delete { group } => format!("delete {}", quoted(&plan.groups[group].name)),
        Act::Reset { group, to } => format!("reset {} to={to}", quoted(&plan.groups[group].name)),
        Act::Trim { topic, before } => format!("trim {} {before}", name(topic)),
    }
}

pub const ONE_LINE: &str = "An action is one line.";

pub fn obstacle(why: Refusal) -> &'static str {
    match why {
        Refusal::AlreadyRunning => "it is already running",
        Refusal::NotRunning => "it is not running",
        Refusal::AlreadySo => "it is in that state already",
        Refusal::NothingToResume => "it is not stalled, frozen or cut off",
        Refusal::Frozen => "a frozen process cannot run close(); resume it, or crash it",
        Refusal::NotEmpty => "only an Empty group can be deleted, and this one has members",
        Refusal::Active => "the group has members, which would commit over the new offsets",
        Refusal::NoSuchGroup => "the group does not exist until a consumer joins it",
        Refusal::NoCoordinator => "the group has no coordinator just now",
        Refusal::NotStatic => {
            "only a static member can be evicted, and this one has no instance id"
        }
        Refusal::NotListed => "the coordinator lists no member with its instance id",
    }
}

pub fn refusal(plan: &Plan, refused: Act, why: Refusal) -> String {
    let why = obstacle(why);
    format!("Cannot {}: {why}.", act(plan, refused))
}

pub fn soon_out_of_budget(at: Millis) -> String {
    format!(
        "this run would pass the computation limit of {} steps by {}; shorten it, or use fewer consumers, partitions or commits",
        limits::STEPS,
        clock(at)
    )
}

pub fn out_of_budget(at: Millis) -> String {
    format!(
        "the run reached the computation limit of {} steps at {}; shorten it, or use fewer consumers",
        limits::STEPS,
        clock(at)
    )
}
