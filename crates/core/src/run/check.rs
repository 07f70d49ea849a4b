//! Tests what a scenario claims: its `expect` lines, and its predictions.

use super::limit::{LimitError, out_of_budget, reach};
use crate::facts::{self, Observable};
use crate::language::script::{Board, Prediction, Step, Task};
use crate::language::{Check, Plan};
use crate::trace::{Event, Kind, Unmet};
use crate::vocabulary::{Value, limits};
use crate::words;
use crate::world::World;
use alloc::{sync::Arc, vec::Vec};

/// Every `expect` that fails, timed or under a step, and every `ask` without exactly one right option.
pub fn unmet(plan: &Arc<Plan>, observe: &mut dyn FnMut(Event)) -> Result<Vec<Unmet>, LimitError> {
    let mut checker = Checker::new(plan.clone());
    while !checker.work(limits::STEPS, observe)? {}
    Ok(checker.unmet)
}

/// The same test in instalments, for a page that must not freeze.
pub struct Checker {
    /// What has been found so far.
    pub unmet: Vec<Unmet>,
    plan: Arc<Plan>,
    world: World,
    stage: Stage,
    /// The second run of a side-by-side, while a step's claims about it are tested.
    other: Option<World>,
}

#[derive(Clone, Copy)]
enum Stage {
    TimedLines,
    Step(usize),
    Done,
}

impl Checker {
    pub fn new(plan: Arc<Plan>) -> Self {
        let world = World::new(plan.clone());
        Self { unmet: Vec::new(), plan, world, stage: Stage::TimedLines, other: None }
    }

    /// Does about `allowance` steps, and says whether all is tested. `observe` gets the scenario's own run.
    pub fn work(
        &mut self,
        allowance: u64,
        observe: &mut dyn FnMut(Event),
    ) -> Result<bool, LimitError> {
        let limit = self.other.as_ref().unwrap_or(&self.world).steps.saturating_add(allowance);
        loop {
            let next = match self.stage {
                Stage::TimedLines => self.test_timed_lines(limit, observe)?.then_some(0),
                Stage::Step(index) => self.test_step(index, limit)?.then_some(index + 1),
                Stage::Done => return Ok(true),
            };
            match next {
                Some(index) => self.begin_step(index),
                None => return Ok(false),
            }
        }
    }

    fn test_timed_lines(
        &mut self,
        limit: u64,
        observe: &mut dyn FnMut(Event),
    ) -> Result<bool, LimitError> {
        reach(&mut self.world, self.plan.last_line_at(), limit, &mut |event| {
            if let Kind::Unmet(failed) = &event.kind {
                self.unmet.push((**failed).clone());
            }
            observe(event);
        })
    }

    fn begin_step(&mut self, index: usize) {
        let plan = &self.plan;
        let Some(step) = plan.script.steps.get(index) else { return self.stage = Stage::Done };
        let previous = plan.script.steps[..index].last();
        if previous.is_none_or(|previous| previous.rules != step.rules || previous.at > step.at) {
            // All the replays share one budget.
            let spent = self.world.steps + (plan.actions.len() + plan.consumers.len()) as u64;
            self.world = World::new(Arc::new(plan.with_rules(step.rules)));
            self.world.steps = spent;
        }
        self.stage = Stage::Step(index);
    }

    fn test_step(&mut self, index: usize, limit: u64) -> Result<bool, LimitError> {
        let (steps, world) = (&self.plan.script.steps, &mut self.world);
        let step = &steps[index];
        if self.other.is_none() {
            if !reach(world, step.at, limit, &mut |_| {})? {
                return Ok(false);
            }
            test_all(world, &step.checks, &mut self.unmet)?;
        }
        if !step.versus_checks.is_empty() {
            let other = self.other.get_or_insert_with(|| {
                let mut other = World::new(Arc::new(world.plan().versus()));
                other.steps = world.steps + self.plan.actions.len() as u64;
                other
            });
            if !reach(other, step.at, limit, &mut |_| {})? {
                return Ok(false);
            }
            test_all(other, &step.versus_checks, &mut self.unmet)?;
            world.steps = other.steps;
            self.other = None;
        }
        if let Some(Step { task: Task::Ask(options), line, .. }) = steps[..index].last() {
            let right = right_options(world, options).len();
            if right != 1 {
                self.unmet.push(Unmet {
                    line: *line,
                    wanted: words::ONE_RIGHT_OPTION.into(),
                    found: Value::Number(right as i64),
                });
            }
        }
        if let Some(Step { task: Task::Place(board), line, .. }) = steps[..index].last() {
            let unsettled = owners(world, board).iter().filter(|owner| owner.is_none()).count();
            if unsettled > 0 {
                self.unmet.push(Unmet {
                    line: *line,
                    wanted: words::ALL_PLACED.into(),
                    found: Value::Number(unsettled as i64),
                });
            }
        }
        Ok(true)
    }
}

fn test_all(world: &mut World, checks: &[Check], unmet: &mut Vec<Unmet>) -> Result<(), LimitError> {
    world.steps += checks.iter().map(|check| world.cost_of(check)).sum::<u64>();
    if world.steps >= limits::STEPS {
        return Err(out_of_budget(world));
    }
    unmet.extend(checks.iter().filter_map(|check| facts::test(world, check)));
    Ok(())
}

/// For each of its partitions, which of its consumers holds that, if exactly one does.
pub fn owners(run: &dyn Observable, board: &Board) -> Vec<Option<usize>> {
    let owner = |&partition| {
        let holds = |&index: &usize| {
            run.consumer(board.consumers[index]).is_some_and(|seen| seen.holds.has(partition))
        };
        let mut holders = (0..board.consumers.len()).filter(holds);
        holders.next().filter(|_| holders.next().is_none())
    };
    board.partitions.iter().map(owner).collect()
}

/// The options that the run bears out.
pub fn right_options(run: &dyn Observable, options: &[Prediction]) -> Vec<usize> {
    (0..options.len())
        .filter(|&index| {
            options[index].checks.iter().all(|check| facts::test(run, check).is_none())
        })
        .collect()
}
