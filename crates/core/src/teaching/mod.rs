//! Judges an attempt at a challenge.

use crate::facts::{self, Observable};
use crate::language::config::Config;
use crate::language::{Check, Plan, Subject};
use crate::trace::{Act, act_in, act_of};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Fact, Rules, Value, Verb};
use alloc::vec::Vec;

/// A check of a goal that an attempt did not meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    /// In the challenge's plan.
    pub subject: Subject,
    pub fact: Fact,
    /// `None` if the attempt has nothing of that name.
    pub found: Option<Value>,
}

/// How an attempt dodges the incident instead of fixing it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Foul {
    CourseRules,
    Traffic,
    /// A record is processed in less than this.
    Work(Millis),
    /// An action of the challenge's plan.
    Dropped(Millis, Act),
    /// An action of the attempt's plan.
    ByHand(Millis, Act),
}

/// What a goal's checks found wrong in an attempt. Names are matched, since the attempt may have more.
pub fn misses(challenge: &Plan, checks: &[Check], attempt: &dyn Observable) -> Vec<Miss> {
    let miss = |check: &Check| {
        let found = match attempt.plan().counterpart(challenge, check.subject) {
            Some(subject) => Some(facts::test(attempt, &Check { subject, ..check.clone() })?.found),
            None => None,
        };
        Some(Miss { subject: check.subject, fact: check.fact, found })
    };
    checks.iter().filter_map(miss).collect()
}

/// Any setting, protocol or extra consumer is fair.
pub fn foul(challenge: &Plan, attempt: &Plan) -> Option<Foul> {
    if attempt.rules == Rules::Course {
        return Some(Foul::CourseRules);
    }
    if attempt.topics != challenge.topics {
        return Some(Foul::Traffic);
    }
    let least_work =
        Config::of_each_start(challenge).map(|(.., config)| config.work).min().unwrap_or(0);
    if Config::of_each_start(attempt).any(|(.., config)| config.work < least_work) {
        return Some(Foul::Work(least_work));
    }
    let is_extra = |act: Act| {
        matches!(act, Act::Consumer { verb: Verb::Start, .. })
            && act_in(challenge, attempt, act).is_none()
    };
    let dropped = lacking(attempt, challenge).next().map(|(at, act)| Foul::Dropped(at, act));
    dropped.or_else(|| {
        lacking(challenge, attempt)
            .find(|&(_, act)| !is_extra(act))
            .map(|(at, act)| Foul::ByHand(at, act))
    })
}

fn acts(plan: &Plan) -> impl Iterator<Item = (Millis, Act)> {
    plan.actions.iter().filter_map(|timed| Some((timed.at, act_of(&timed.action)?)))
}

/// The actions of `other` that `plan` does not have.
fn lacking(plan: &Plan, other: &Plan) -> impl Iterator<Item = (Millis, Act)> {
    acts(other).filter(move |&(at, act)| {
        act_in(plan, other, act).is_none_or(|own| !acts(plan).any(|timed| timed == (at, own)))
    })
}
