//! What is said of an attempt at a challenge, and of a chapter's claims.

use super::{advice, counted, rules_title};
use crate::language::Plan;
use crate::teaching::{Change, Cost, Exit, Foul, Harm, Measure, Miss};
use crate::vocabulary::time::spoken;
use crate::vocabulary::{Fact, Value};
use alloc::{format, string::String, string::ToString, vec::Vec};

pub const ONE_RIGHT_OPTION: &str = "exactly one option to be true at the next step";
pub const ALL_PLACED: &str = "exactly one owner for each partition at the next step";

/// `a`, `a and b`, `a, b and c`; a long list ends in a count.
fn listed(items: &[String]) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        _ if items.len() > 5 => format!("{} and {} more", items[..4].join(", "), items.len() - 4),
        [first @ .., last] => format!("{} and {last}", first.join(", ")),
    }
}

/// A fact's value, as a clause about the past.
fn fact(name: &str, fact: Fact, value: &Value) -> String {
    let count = if let Value::Number(number) = value { number.unsigned_abs() } else { 0 };
    let were = if count == 1 { "was" } else { "were" };
    match fact {
        Fact::Count => format!("{name} held {value} of the partitions"),
        Fact::Unread => format!("{} had no reader", counted(count, "partition")),
        Fact::UnreadSeconds => format!("partitions went unread for {value} s in all"),
        Fact::Rebalances => format!("there {were} {}", counted(count, "rebalance")),
        Fact::Failures => format!("there {were} {}", counted(count, "fatal error")),
        Fact::Moved => format!("{} moved", counted(count, "partition")),
        Fact::Callbacks => format!("{} ran", counted(count, "callback")),
        Fact::Duplicates => format!("{} {were} processed again", counted(count, "record")),
        Fact::Processed => format!("{} {were} processed", counted(count, "record")),
        Fact::Skipped => {
            format!("{} {were} skipped, and never processed", counted(count, "record"))
        }
        Fact::Lag => format!("the lag was {}", counted(count, "record")),
        Fact::Starts => format!("{name} was started {}", counted(count, "time")),
        Fact::Status if *value == Value::from("failed") => format!("{name} had exited on an error"),
        Fact::Status => format!("{name} was {value}"),
        Fact::Member if *value == Value::from("no") => format!("{name} was not in the group"),
        _ => format!("the {fact} of {name} was {value}"),
    }
}

/// `plan` is the challenge's own.
pub fn goal_missed(plan: &Plan, goal: &str, miss: &Miss) -> String {
    format!("Not met: {goal} Instead, {}.", fact(plan.name(miss.subject), miss.fact, &miss.found))
}

/// The goal that every challenge has.
pub const NO_HARM: &str = "Nothing else is worse than without your fix.";

/// `harms` are what [`harm`] says.
pub fn harm_done(harms: &[String]) -> String {
    format!("Not met: {NO_HARM} {}", harms.join(" "))
}

pub fn goal_met(goal: &str) -> String {
    format!("Met: {goal}")
}

pub fn foul(challenge: &Plan, foul: Foul) -> String {
    let why = match foul {
        Foul::CourseRules => {
            "Production does not run on the course's rules. Use Kafka classic or KIP-848.".into()
        }
        Foul::Traffic => {
            "The topics and their traffic must not change. Put them back as they were.".into()
        }
        Foul::Client => "Another client library is a rewrite of the service, not a setting.".into(),
        Foul::Work(work) => {
            format!("A record takes {} to process, and no setting changes that.", spoken(work))
        }
        Foul::Group(group) => format!(
            "The service's consumers belong in the group {}. In another, they would take no share of its work, and process its records a second time.",
            challenge.groups[group].name
        ),
        Foul::Unsubscribed(group, topic) => format!(
            "Nobody in {} would read {} any more.",
            challenge.groups[group].name, challenge.topics[topic].name
        ),
        Foul::Outsider(group) => format!(
            "With assign=, a consumer is not a member of {}: nobody would take over its partitions, or know that it reads them.",
            challenge.groups[group].name
        ),
        Foul::Bound(key) => format!("{key} is a limit for the whole cluster, and must not change."),
        Foul::OutOfBounds { key, value, least, most } => format!(
            "The broker refuses a {key} of {}: it allows {} to {}.",
            spoken(value),
            spoken(least),
            spoken(most)
        ),
    };
    format!("That does not count. {why}")
}

pub fn not_replayed(cause: &str) -> String {
    format!("The incident cannot be replayed with this fix: {cause}.")
}

fn exits(replay: &Plan, exits: &[Exit]) -> String {
    let names: Vec<_> =
        exits.iter().map(|exit| replay.consumers[exit.consumer].to_string()).collect();
    let Exit { consumer, failure, setup } = &exits[0];
    let advice = advice(replay, *consumer, setup, *failure);
    let whose = if exits.len() == 1 { ":".into() } else { format!(". In {}'s case,", names[0]) };
    format!(
        "{} exited with {}{whose} {}. {}",
        listed(&names),
        failure.exception,
        advice.why,
        advice.remedy
    )
}

/// `replay` is the incident with the fix.
pub fn harm(replay: &Plan, harm: &Harm) -> String {
    let (group, what) = match *harm {
        Harm::Exits(ref all) => return exits(replay, all),
        Harm::NotUp(group, unread) => (
            group,
            format!("{} had no reader even before the incident", counted(unread, "partition")),
        ),
        Harm::Worse { group, fact: measure, given, found } => {
            let when = match measure {
                Fact::Unread | Fact::Lag => "minutes later, ",
                Fact::Rebalances => "in one minute, long after the incident, ",
                _ => "",
            };
            let clause = fact("", measure, &Value::Number(found as i64));
            (group, format!("{when}{clause}, against {given} without your changes"))
        }
    };
    format!("This leaves {} worse off: {what}.", replay.groups[group].name)
}

fn change(challenge: &Plan, change: &Change) -> String {
    let setting = |key: &str, value: &Option<String>| match value {
        Some(value) => format!("{key}={value}"),
        None => format!("the default {key}"),
    };
    match change {
        Change::Rules(rules) => format!("the switch to {}", rules_title(*rules)),
        Change::Broker(key, value) => setting(key.name(), value),
        Change::Group(_, key, value) => setting(key.name(), value),
        Change::Consumer(id, key, value) => {
            format!("{key}={value} on {}", challenge.consumers[*id])
        }
        Change::Extras(extras) if extras.len() == 1 => "the extra consumer".into(),
        Change::Extras(extras) => counted(extras.len() as u64, "extra consumer"),
        Change::Evict(id) => format!("evicting {}", challenge.consumers[*id]),
    }
}

fn changes(challenge: &Plan, changes: &[Change]) -> String {
    listed(&changes.iter().map(|made| change(challenge, made)).collect::<Vec<_>>())
}

/// For a fix of which the challenge has nothing to say.
pub fn what_fixed_it(challenge: &Plan, needed: &[Change]) -> String {
    format!("What fixed it: {}.", changes(challenge, needed))
}

pub fn not_needed(challenge: &Plan, spare: &[Change]) -> String {
    format!("Your fix also works without {}.", changes(challenge, spare))
}

pub fn in_the_way(challenge: &Plan, evictions: &[Change]) -> String {
    format!("The replay leaves out {}, which only stood in the way.", changes(challenge, evictions))
}

pub fn idle_extras(names: &[String]) -> String {
    let has = if names.len() == 1 { "has" } else { "have" };
    format!("{} {has} no partition to read.", listed(names))
}

pub fn measure(measure: Measure) -> &'static str {
    match measure {
        Measure::Unread => "Partition-seconds unread",
        Measure::Repeats => "Records repeated",
        Measure::Rebalances => "Rebalances",
    }
}

/// Sums up the drills.
pub fn score(costs: &[Cost]) -> String {
    let within = costs.iter().filter(|cost| !cost.is_over_par).count();
    match costs.iter().all(|cost| cost.par.is_some()) {
        true => {
            format!("Costs in other incidents: {within} of {} within target", costs.len())
        }
        false => "Costs in other incidents".into(),
    }
}
