//! What is said of an attempt at a challenge, and of a chapter's claims.

use super::act;
use crate::language::Plan;
use crate::teaching::{Foul, Miss};
use crate::vocabulary::time::{literal, spoken};
use crate::vocabulary::{Fact, Value};
use alloc::{format, string::String};

pub const ONE_RIGHT_OPTION: &str = "exactly one option to hold at the next step";

/// A fact's value, as a clause about the past.
fn fact(name: &str, fact: Fact, value: &Value) -> String {
    match fact {
        Fact::Count => format!("{name} held {value} of the partitions"),
        Fact::Unread => format!("{value} of the partitions had no reader"),
        Fact::Rebalances => {
            format!("there were {value} rebalances, counting the one that formed the group")
        }
        Fact::Duplicates => format!("{value} records were processed twice"),
        Fact::Processed => format!("{value} records were processed"),
        Fact::Starts => format!("{name} was started {value} times"),
        _ => format!("the {fact} of {name} was {value}"),
    }
}

/// `plan` is the challenge's own.
pub fn goal_missed(plan: &Plan, goal: &str, miss: &Miss) -> String {
    let name = plan.name(miss.subject);
    match &miss.found {
        Some(value) => format!("Not met: {goal} Instead, {}.", fact(name, miss.fact, value)),
        None => format!("Not met: {goal} Instead, {name} is missing."),
    }
}

pub fn goal_met(goal: &str) -> String {
    format!("Met: {goal}")
}

pub fn foul(challenge: &Plan, attempt: &Plan, foul: Foul) -> String {
    let why = match foul {
        Foul::CourseRules => {
            "Production does not run on the course's rules. Use Kafka classic or KIP-848.".into()
        }
        Foul::Traffic => {
            "The topics and their traffic are given. Put them back as they were.".into()
        }
        Foul::Work(least) => {
            format!("A record takes {} to process, and no setting changes that.", spoken(least))
        }
        Foul::Dropped(at, dropped) => format!(
            "“at {} {}” is part of the incident, and must stay.",
            literal(at),
            act(challenge, dropped)
        ),
        Foul::ByHand(at, added) => format!(
            "“at {} {}” is a fix by hand, and nobody will be there next time. Change settings, or add consumers.",
            literal(at),
            act(attempt, added)
        ),
    };
    format!("That does not count. {why}")
}
