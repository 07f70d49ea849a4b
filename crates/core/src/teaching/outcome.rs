//! Whether a replay meets a challenge's goals, and leaves the service no worse off than it was.

use super::record::{Exit, Record, traffic};
use crate::language::script::Goal;
use crate::language::{Check, Plan, Subject};
use crate::vocabulary::time::{MINUTE, Millis, SECOND};
use crate::vocabulary::{Fact, GroupId, Value, limits, order};
use alloc::vec::Vec;

/// How long a run is watched after its last event: past the default poll deadline and a session.
pub(super) const AFTERMATH: Millis = 6 * MINUTE;
/// The backlog that such a wait leaves must be gone before the last minute, or it would hide a fix's own lag.
const CATCHING_UP: Millis = 2 * MINUTE;

/// A check of a goal that a replay did not meet.
#[derive(Clone, Debug, PartialEq)]
pub struct Miss {
    pub subject: Subject,
    pub fact: Fact,
    pub found: Value,
}

/// How the service is worse off with a fix than without.
#[derive(Clone, Debug, PartialEq)]
pub enum Harm {
    /// Processes that exit as they did not before, all with one kind of exception.
    Exits(Vec<Exit>),
    /// So many partitions have no reader when the incident begins.
    NotUp(GroupId, u64),
    /// `Rebalances` and `Lag` are of the last minute, and `Skipped` leaves out the records from before the group's time.
    Worse { group: GroupId, fact: Fact, given: u64, found: u64 },
}

fn just_before(time: Millis) -> Millis {
    time.saturating_sub(1)
}

/// The last moment before anything has happened to the service, other than its start.
fn calm(challenge: &Plan) -> Option<Millis> {
    let first = challenge.actions.first()?.at;
    challenge.actions.iter().find(|timed| timed.at > first).map(|timed| just_before(timed.at))
}

pub(super) fn last_event(challenge: &Plan) -> Millis {
    challenge.script.goals.iter().map(|goal| goal.at).fold(challenge.last_line_at(), Millis::max)
}

fn end(challenge: &Plan) -> Millis {
    (last_event(challenge) + AFTERMATH + CATCHING_UP).min(limits::RUN_TIME)
}

/// Lag rises and falls with each commit, so it is read throughout.
fn last_minute(challenge: &Plan) -> impl Iterator<Item = Millis> {
    let end = end(challenge);
    (end - MINUTE..=end).step_by(5 * SECOND as usize)
}

/// When a run must be read for [`misses`] and [`harms`], in order.
pub fn moments(challenge: &Plan) -> Vec<Millis> {
    let mut moments: Vec<Millis> = last_minute(challenge).collect();
    moments.extend(calm(challenge));
    for goal in &challenge.script.goals {
        moments.push(goal.at);
        moments.extend(goal.from.map(just_before));
    }
    let mut moments = order::sorted(&moments, Millis::cmp);
    moments.dedup();
    moments
}

fn is_running_total(fact: Fact) -> bool {
    fact.needs_progress()
        || matches!(fact, Fact::Rebalances | Fact::UnreadSeconds | Fact::Failures | Fact::Starts)
        || matches!(fact, Fact::Moved | Fact::Callbacks)
}

pub fn misses(challenge: &Plan, goal: &Goal, replay: &Record) -> Vec<Miss> {
    let miss = |check: &Check| {
        let (name, fact) = (challenge.name(check.subject), check.fact);
        let found = match goal.from.filter(|&from| from > 0 && is_running_total(fact)) {
            Some(from) => {
                let [before, after] =
                    [just_before(from), goal.at].map(|at| replay.count(at, name, fact));
                Value::Number(after.saturating_sub(before) as i64)
            }
            None => replay.value(goal.at, name, fact).clone(),
        };
        (!check.accepts(&found)).then_some(Miss { subject: check.subject, fact, found })
    };
    goal.checks.iter().filter_map(miss).collect()
}

/// `given` is the incident with no fix.
pub fn harms(challenge: &Plan, given: &Record, replay: &Record) -> Vec<Harm> {
    let mut exits: Vec<Vec<Exit>> = Vec::new();
    for exit in replay.exits.iter().filter(|exit| !given.has_exit_like(exit)) {
        match exits.iter_mut().find(|alike| alike[0].failure.exception == exit.failure.exception) {
            Some(alike) => alike.push(exit.clone()),
            None => exits.push(Vec::from([exit.clone()])),
        }
    }
    let of_groups =
        challenge.groups.ids().filter_map(|group| harm(challenge, group, given, replay));
    // An exit explains whatever else went wrong.
    if exits.is_empty() {
        of_groups.collect()
    } else {
        exits.into_iter().map(Harm::Exits).collect()
    }
}

/// A challenge whose fix has to cost something says how much in a goal. Only what precedes that goal is compared.
fn compared_at(challenge: &Plan, group: GroupId, fact: Fact) -> Option<Millis> {
    let can_be_priced = fact.needs_progress() || fact == Fact::UnreadSeconds;
    let is_price = |check: &Check| check.fact == fact && check.subject == Subject::Group(group);
    let goals = challenge.script.goals.iter();
    let pricing = goals.filter(|goal| can_be_priced && goal.checks.iter().any(is_price));
    pricing.map(|goal| goal.from.map(just_before)).fold(Some(end(challenge)), Option::min)
}

/// The gravest.
fn harm(challenge: &Plan, group: GroupId, given: &Record, replay: &Record) -> Option<Harm> {
    let name = &*challenge.groups[group].name;
    if let Some(calm) = calm(challenge) {
        let [given, found] = [given, replay].map(|run| run.count(calm, name, Fact::Unread));
        if found > given {
            return Some(Harm::NotUp(group, found));
        }
    }
    let measure = |run: &Record, fact: Fact, at: Millis| {
        let totals = run.totals(at, group);
        match fact {
            Fact::Skipped => totals.skipped.saturating_sub(totals.skipped_at_first),
            Fact::Rebalances => totals.rebalances - run.totals(at - MINUTE, group).rebalances,
            Fact::UnreadSeconds => totals.unread / SECOND,
            Fact::Lag => {
                last_minute(challenge).map(|at| run.count(at, name, fact)).max().unwrap_or(0)
            }
            _ => run.count(at, name, fact),
        }
    };
    // Each allows for timing: where in a commit interval, or a heartbeat's, a thing falls.
    let allowances = [
        (Fact::Skipped, 0),
        (Fact::Unread, 0),
        (Fact::Rebalances, 1),
        (Fact::Duplicates, traffic(challenge, 5)),
        (Fact::UnreadSeconds, 3 * given.totals(end(challenge), group).partitions as u64),
        (Fact::Lag, traffic(challenge, 15)),
        (Fact::Processed, traffic(challenge, 10)),
    ];
    allowances.into_iter().find_map(|(fact, allowance)| {
        let at = compared_at(challenge, group, fact)?;
        let [given, found] = [given, replay].map(|run| measure(run, fact, at));
        let is_worse = (found < given) == (fact == Fact::Processed);
        (is_worse && found.abs_diff(given) > allowance).then_some(Harm::Worse {
            group,
            fact,
            given,
            found,
        })
    })
}
