//! Time travel: a run that can be at any moment, by replay from a bounded set of checkpoints.

mod history;
mod lookahead;
mod precompute;
mod trail;

pub use history::{GroupSample, History, Sample};
pub use lookahead::Lookahead;
pub use precompute::Precompute;
pub use trail::{Stint, Trail};

use super::{LimitError, limit};
use crate::facts::Observable;
use crate::language::settings::Settings;
use crate::language::{Action, Plan, Timed};
use crate::trace::{Act, Event, Refusal};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{ConsumerId, Id};
use crate::world::{ITEMS_PER_STEP, World};
use alloc::{collections::VecDeque, sync::Arc, vec, vec::Vec};

/// Older events are dropped, and come back by replay if someone seeks there.
const LOG_CAPACITY: usize = 20_000;
const FIRST_CHECKPOINT_SPACING: u64 = 2_000;
/// To describe and keep an event takes as long as so many steps.
const EVENT_COST: u64 = 2;
/// Steps between two looks at what is left of an allowance.
const INSTALMENT: u64 = 500;

#[derive(Clone, Debug)]
struct Moment {
    world: World,
    /// How many events have happened so far.
    events: usize,
}

#[derive(Clone, Debug)]
pub struct Replay {
    present: Moment,
    checkpoints: Vec<Moment>,
    /// The least work between two checkpoints. It doubles whenever they are thinned.
    checkpoint_spacing: u64,
    log: VecDeque<Event>,
    /// The number of the log's first event.
    log_start: usize,
    history: History,
    /// The present is a whole instant, not part of one.
    arrived: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seek {
    Arrived,
    /// Its allowance of work ran out. Call again.
    Underway,
    OutOfBudget,
}

impl Replay {
    pub fn new(plan: Arc<Plan>) -> Self {
        let present = Moment { world: World::new(plan), events: 0 };
        let history = History::default();
        Self {
            checkpoints: vec![present.clone()],
            present,
            checkpoint_spacing: FIRST_CHECKPOINT_SPACING,
            log: VecDeque::new(),
            log_start: 0,
            history,
            arrived: true,
        }
    }

    fn world(&self) -> &World {
        &self.present.world
    }

    /// The moment that it is at.
    pub fn present(&self) -> &dyn Observable {
        self.world()
    }

    /// Why this action is impossible now.
    pub fn refusal(&self, act: Act) -> Option<Refusal> {
        self.world().refusal(act)
    }

    /// The plan's actions that have run by now.
    pub fn past_actions(&self) -> &[Timed] {
        &self.world().plan().actions[..self.world().actions_done()]
    }

    /// What a consumer has gathered from its `start` lines so far.
    pub fn settings_of(&self, consumer: ConsumerId) -> &Settings {
        self.world().settings_of(consumer)
    }

    /// Why a seek ended with [`Seek::OutOfBudget`].
    pub fn limit_error(&self) -> LimitError {
        limit::out_of_budget(self.world())
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The present, as the history would keep it.
    pub fn sample(&self) -> Sample {
        Sample::of(self.world())
    }

    /// How many events have happened by now.
    pub fn event_count(&self) -> usize {
        self.present.events
    }

    /// The recent events up to now, oldest first, each with its number.
    pub fn events(&self) -> impl DoubleEndedIterator<Item = (usize, &Event)> {
        (self.log_start..self.present.events)
            .zip(self.log.range(..self.present.events - self.log_start))
    }

    /// Moves towards `target`, doing about `allowance` steps of work at most.
    pub fn seek(&mut self, target: Millis, allowance: u64) -> Seek {
        self.restore_nearest(target);
        let mut left = allowance;
        loop {
            if self.world().has_step_by(target) && limit::is_out_of_budget(self.world(), target) {
                return Seek::OutOfBudget;
            }
            let stop = target.min(self.history.next_sample_at().max(self.world().now()));
            let effort_before = self.effort();
            self.advance(stop, left.min(INSTALMENT));
            left = left.saturating_sub(self.effort() - effort_before);
            if self.arrived {
                if self.history.reach(&self.present.world) {
                    self.consider_checkpoint();
                }
                if stop == target {
                    return Seek::Arrived;
                }
                left = left.saturating_sub(cost_of_stop(self.world()));
            }
            if left == 0 {
                return Seek::Underway;
            }
        }
    }

    fn effort(&self) -> u64 {
        self.world().steps + EVENT_COST * self.present.events as u64
    }

    fn advance(&mut self, until: Millis, steps: u64) {
        let Self { present: Moment { world, events }, log, log_start, history, .. } = self;
        self.arrived = world.advance(until, world.steps + steps, &mut |event| {
            history.record(*events, &event);
            if *events == *log_start + log.len() {
                log.push_back(event);
            }
            *events += 1;
            if log.len() > LOG_CAPACITY {
                log.pop_front();
                *log_start += 1;
            }
        });
    }

    fn restore_nearest(&mut self, target: Millis) {
        let now = self.world().now();
        // Jumping ahead past the log's end would leave the timeline blank, so that is left to long jumps.
        let keeps_log = |moment: &&Moment| {
            moment.events <= self.log_start + self.log.len()
                || moment.events > self.present.events + LOG_CAPACITY
        };
        let nearest = self
            .checkpoints
            .iter()
            .rev()
            .filter(|moment| moment.world.now() <= target)
            .find(keeps_log);
        if let Some(moment) =
            nearest.filter(|moment| target < now || moment.world.now() > now).cloned()
        {
            self.restore(moment);
        }
    }

    fn restore(&mut self, moment: Moment) {
        if !(self.log_start..=self.log_start + self.log.len()).contains(&moment.events) {
            self.log.clear();
            self.log_start = moment.events;
        }
        (self.present, self.arrived) = (moment, true);
    }

    /// How large a checkpoint is, in partitions.
    pub fn size(&self) -> usize {
        20 * self.world().plan().consumers.len() + self.world().partitions_in_groups()
    }

    fn consider_checkpoint(&mut self) {
        let steps = self.world().steps;
        let is_near = |last: &Moment| steps < last.world.steps + self.checkpoint_spacing;
        // The largest runs keep only their beginning, since one copy takes as long as a frame may.
        let most = (1_000_000 / self.size().max(1)).min(48);
        if most < 2 || self.checkpoints.last().is_some_and(is_near) {
            return;
        }
        self.checkpoints.push(self.present.clone());
        if self.checkpoints.len() > most {
            self.checkpoints =
                core::mem::take(&mut self.checkpoints).into_iter().step_by(2).collect();
            self.checkpoint_spacing *= 2;
        }
    }

    /// Switches to another plan, keeping whatever the two have in common. Seek afterwards.
    pub fn replan(&mut self, plan: Arc<Plan>) {
        let Some(common) = common_actions(self.world().plan(), &plan) else {
            return *self = Self::new(plan);
        };
        let parts_at = |plan: &Plan| plan.actions.get(common).map_or(Millis::MAX, |timed| timed.at);
        let (dropped_at, added_at) = (parts_at(self.world().plan()), parts_at(&plan));
        // The history is cut by time, so nothing of a dropped action's instant may stay.
        let is_shared = |Moment { world, .. }: &Moment| {
            world.steps == 0 && world.now() == 0
                || (world.now() < dropped_at && world.now() <= added_at)
        };
        if !(self.arrived && is_shared(&self.present)) {
            let base = self.checkpoints.iter().rfind(|moment| is_shared(moment)).cloned();
            self.restore(base.expect("the first checkpoint comes before every action"));
        }
        self.forget_future();
        self.checkpoints
            .iter_mut()
            .chain([&mut self.present])
            .for_each(|moment| moment.world.adopt(plan.clone()));
    }

    fn forget_future(&mut self) {
        let (steps, now) = (self.world().steps, self.world().now());
        self.checkpoints.retain(|moment| moment.world.steps <= steps && moment.world.now() <= now);
        self.log.truncate(self.present.events - self.log_start);
        self.history.forget_after(now, self.present.events);
    }
}

/// To stop at a moment walks every consumer and its partitions, which is work though it is no step.
fn cost_of_stop(world: &World) -> u64 {
    ((4 * world.plan().consumers.len() + 2 * world.partitions_in_groups()) / ITEMS_PER_STEP) as u64
}

/// How many actions both plans begin with, or `None` if their set-ups differ.
fn common_actions(old: &Plan, new: &Plan) -> Option<usize> {
    let same_setup =
        (old.rules, old.seed, old.brokers, &old.broker_settings, &old.topics, &old.groups)
            == (new.rules, new.seed, new.brokers, &new.broker_settings, &new.topics, &new.groups);
    let is_same = |&id: &ConsumerId| {
        (old.consumers.get(id), old.homes.get(id)) == (new.consumers.get(id), new.homes.get(id))
    };
    let same_names = old.consumers.ids().take_while(is_same).count();
    let renamed = |action: &Action| matches!(*action, Action::Start(id, _) | Action::Consumer(_, id) if id.index() >= same_names);
    same_setup.then(|| {
        old.actions
            .iter()
            .zip(&new.actions)
            .take_while(|(old, new)| old == new && !renamed(&old.action))
            .count()
    })
}
