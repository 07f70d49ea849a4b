//! Tests what a scenario claims: its `expect` lines, and its predictions.

use super::limit::{LimitError, play};
use crate::facts::{self, Observable};
use crate::language::Plan;
use crate::language::script::{Prediction, Step, Task};
use crate::trace::{Event, Kind, Unmet};
use crate::vocabulary::Value;
use crate::words;
use crate::world::World;
use alloc::{sync::Arc, vec::Vec};

/// Every `expect` that fails, timed or under a step, and every `ask` without exactly one right option.
pub fn unmet(plan: &Arc<Plan>, observe: &mut dyn FnMut(Event)) -> Result<Vec<Unmet>, LimitError> {
    let mut world = World::new(plan.clone());
    let mut unmet = Vec::new();
    play(&mut world, plan.last_line_at(), &mut |event| {
        if let Kind::Unmet(failed) = &event.kind {
            unmet.push((**failed).clone());
        }
        observe(event);
    })?;
    let mut previous: Option<&Step> = None;
    for step in &plan.script.steps {
        if previous.is_none_or(|previous| previous.rules != step.rules || previous.at > step.at) {
            // All the replays share one budget.
            let spent = world.steps + (plan.actions.len() + plan.consumers.len()) as u64;
            world = World::new(Arc::new(plan.with_rules(step.rules)));
            world.steps = spent;
        }
        play(&mut world, step.at, &mut |_| {})?;
        unmet.extend(step.checks.iter().filter_map(|check| facts::test(&world, check)));
        if !step.versus_checks.is_empty() {
            let mut other = World::new(Arc::new(world.plan().versus()));
            other.steps = world.steps + plan.actions.len() as u64;
            play(&mut other, step.at, &mut |_| {})?;
            unmet.extend(step.versus_checks.iter().filter_map(|check| facts::test(&other, check)));
            world.steps = other.steps;
        }
        if let Some(Step { task: Task::Ask(options), line, .. }) = previous.replace(step) {
            let right = right_options(&world, options).len();
            if right != 1 {
                unmet.push(Unmet {
                    line: *line,
                    wanted: words::ONE_RIGHT_OPTION.into(),
                    found: Value::Number(right as i64),
                });
            }
        }
    }
    Ok(unmet)
}

/// The options that the run bears out.
pub fn right_options(run: &dyn Observable, options: &[Prediction]) -> Vec<usize> {
    (0..options.len())
        .filter(|&index| {
            options[index].checks.iter().all(|check| facts::test(run, check).is_none())
        })
        .collect()
}
