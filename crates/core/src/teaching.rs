//! Judging what a scenario's teaching lines claim: captions, predictions and challenge goals.

use crate::language::config::Config;
use crate::language::edit::action_words;
use crate::language::script::{Prediction, Step, Task};
use crate::language::{Action, Check, Plan, Timed};
use crate::run::LimitError;
use crate::trace::{Event, Unmet};
use crate::vocabulary::{Rules, time};
use crate::words;
use crate::world::World;
use alloc::{format, string::String, sync::Arc, vec::Vec};

/// Every `expect` that fails, timed or under a step, and every `ask` without exactly one right option.
pub fn unmet(plan: &Arc<Plan>, observe: &mut dyn FnMut(Event)) -> Result<Vec<Unmet>, LimitError> {
    let mut world = World::new(plan.clone());
    world.play(plan.last_line_at(), observe)?;
    let mut unmet = core::mem::take(&mut world.unmet);
    let mut previous: Option<&Step> = None;
    for step in &plan.script.steps {
        if previous.is_none_or(|previous| previous.rules != step.rules || previous.at > step.at) {
            // All the replays share one budget.
            let spent = world.steps + (plan.actions.len() + plan.consumers.len()) as u64;
            world = World::new(Arc::new(plan.with_rules(step.rules)));
            world.steps = spent;
        }
        world.play(step.at, &mut |_| {})?;
        unmet.extend(step.checks.iter().filter_map(|check| world.test(check)));
        if !step.versus_checks.is_empty() {
            let mut other = World::new(Arc::new(world.plan().versus()));
            other.steps = world.steps + plan.actions.len() as u64;
            other.play(step.at, &mut |_| {})?;
            unmet.extend(step.versus_checks.iter().filter_map(|check| other.test(check)));
            world.steps = other.steps;
        }
        if let Some(Step { task: Task::Ask(options), line, .. }) = previous.replace(step) {
            let right = right_options(&world, options).len();
            if right != 1 {
                unmet.push(Unmet {
                    line: *line,
                    wanted: "exactly one option to hold at the next step".into(),
                    found: crate::Value::Number(right as i64),
                });
            }
        }
    }
    Ok(unmet)
}

/// The options that the run bears out.
pub fn right_options(world: &World, options: &[Prediction]) -> Vec<usize> {
    (0..options.len())
        .filter(|&index| options[index].checks.iter().all(|check| world.test(check).is_none()))
        .collect()
}

/// What a goal's checks found wrong in an attempt. Names are matched, since the attempt may have more.
pub fn goal_failures(challenge: &Plan, checks: &[Check], attempt: &World) -> Vec<String> {
    let failure = |check: &Check| match attempt.plan().subject(challenge.name(check.subject)) {
        Some(subject)
            if core::mem::discriminant(&subject) == core::mem::discriminant(&check.subject) =>
        {
            attempt
                .test(&Check { subject, ..check.clone() })
                .map(|unmet| words::fact(attempt.plan().name(subject), check.fact, &unmet.found))
        }
        _ => Some(format!("{} is missing", challenge.name(check.subject))),
    };
    checks.iter().filter_map(failure).collect()
}

/// Why an attempt dodges the incident instead of fixing it. Any setting, protocol or extra consumer is fair.
pub fn foul(challenge: &Plan, attempt: &Plan) -> Option<String> {
    if attempt.rules == Rules::Course {
        return Some(
            "Production does not run on the course's rules. Use Kafka classic or KIP-848.".into(),
        );
    }
    if attempt.topics != challenge.topics {
        return Some("The topics and their traffic are given. Put them back as they were.".into());
    }
    let least_work =
        Config::of_each_start(challenge).map(|(.., config)| config.work).min().unwrap_or(0);
    if Config::of_each_start(attempt).any(|(.., config)| config.work < least_work) {
        return Some(format!(
            "A record takes {} to process, and no setting changes that.",
            time::spoken(least_work)
        ));
    }
    let lines = |plan: &Plan, keep: &dyn Fn(&Action) -> bool| -> Vec<String> {
        let line = |timed: &Timed| {
            format!("at {} {}", time::literal(timed.at), action_words(plan, &timed.action))
        };
        plan.actions
            .iter()
            .filter(|timed| !matches!(timed.action, Action::Expect(_)) && keep(&timed.action))
            .map(line)
            .collect()
    };
    let is_extra = |action: &Action| matches!(action, Action::Start(id, _) if challenge.subject(&attempt.consumers[*id]).is_none());
    let (given, played) =
        (lines(challenge, &|_| true), lines(attempt, &|action| !is_extra(action)));
    let missing = given
        .iter()
        .find(|line| !played.contains(line))
        .map(|line| format!("“{line}” is part of the incident, and must stay."));
    missing.or_else(|| {
        played.iter().find(|line| !given.contains(line)).map(|line| {
            format!("“{line}” is a fix by hand, and nobody will be there next time. Change settings, or add consumers.")
        })
    })
}
