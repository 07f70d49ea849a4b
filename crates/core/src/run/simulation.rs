//! A scenario being played, forwards only.

use super::{LimitError, Scenario, limit};
use crate::facts::{self, Facts, Observable};
use crate::language::edit;
use crate::trace::{Event, Refusal, Scope, Snapshot, act_of};
use crate::vocabulary::limits;
use crate::vocabulary::time::Millis;
use crate::words;
use crate::world::World;
use alloc::{collections::VecDeque, string::String};
use core::fmt;

/// A scenario being played. Time only moves forward; clone it to keep a moment.
#[derive(Clone, Debug)]
pub struct Simulation {
    scenario: Scenario,
    world: World,
    /// Events that have happened, and that no iterator has yielded yet.
    unread: VecDeque<Event>,
}

/// Why [`Simulation::act`] did nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ActError {
    /// The text is not one action of the scenario language. This says why.
    Unreadable(String),
    /// The action is impossible just now.
    Refused(Refusal),
    /// The run is past a limit.
    Limit(LimitError),
}

impl fmt::Display for ActError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unreadable(cause) => out.write_str(cause),
            Self::Refused(why) => out.write_str(words::obstacle(*why)),
            Self::Limit(error) => error.fmt(out),
        }
    }
}

impl core::error::Error for ActError {}

impl Simulation {
    /// A run at time 0, before its first action.
    pub fn new(scenario: &Scenario) -> Self {
        Self {
            scenario: scenario.clone(),
            world: World::new(scenario.plan.clone()),
            unread: VecDeque::new(),
        }
    }

    /// The scenario, with every action that [`Self::act`] has added.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The present moment, in milliseconds from the start.
    pub fn now(&self) -> u64 {
        self.world.now()
    }

    /// Plays everything up to and including `time_ms`, and drops its events. An earlier time changes nothing.
    pub fn advance_to(&mut self, time_ms: u64) -> Result<(), LimitError> {
        self.world.report_messages(false);
        let outcome = limit::play(&mut self.world, time_ms, &mut |_| {});
        self.world.report_messages(true);
        self.unread.retain(|event| event.at > time_ms);
        outcome
    }

    /// Does about `allowance` steps towards `time_ms`, and says whether it got there. Messages are not reported.
    #[cfg(feature = "internal")]
    #[doc(hidden)]
    pub fn work(
        &mut self,
        time_ms: u64,
        allowance: u64,
        observe: &mut dyn FnMut(Event),
    ) -> Result<bool, LimitError> {
        limit::foresee(&self.world, time_ms)?;
        self.world.report_messages(false);
        let has_arrived = self.world.advance(time_ms, self.world.steps + allowance, observe);
        self.world.report_messages(true);
        Ok(has_arrived)
    }

    /// Plays up to and including `time_ms`, as far as its events are asked for. An error is the last item.
    pub fn events_until(&mut self, time_ms: u64) -> Events<'_> {
        let error = limit::foresee(&self.world, time_ms).err();
        Events { run: self, until: time_ms, error, is_over: false }
    }

    /// Performs an action now, written as in a scenario but without its time: `stall c2`, `start c9 work=1s`.
    ///
    /// It comes after all else that is due in this instant. The next [`Self::events_until`] begins with its events.
    pub fn act(&mut self, action: &str) -> Result<(), ActError> {
        if action.contains(['\n', '\r']) {
            return Err(ActError::Unreadable(words::ONE_LINE.into()));
        }
        let text = edit::with_action(&self.scenario.text, self.now(), action);
        let longer = Scenario::parse(&text).map_err(|error| ActError::Unreadable(error.cause))?;
        let longer = longer.with_rules(self.scenario.plan.rules);
        self.finish_instant()?;
        let added = longer.plan.actions[self.world.actions_done()..]
            .iter()
            .take_while(|timed| timed.at == self.now());
        if let Some(why) =
            added.filter_map(|timed| act_of(&timed.action)).find_map(|act| self.world.refusal(act))
        {
            return Err(ActError::Refused(why));
        }
        self.world.adopt(longer.plan.clone());
        self.scenario = longer;
        self.finish_instant()
    }

    fn finish_instant(&mut self) -> Result<(), ActError> {
        let now = self.now();
        limit::play(&mut self.world, now, &mut |event| self.unread.push_back(event))
            .map_err(ActError::Limit)
    }

    /// What is true now, by the names that `expect` uses.
    pub fn facts(&self) -> Facts {
        facts::all(&self.world)
    }

    /// What is true now, in as much detail as `scope` asks for.
    pub fn snapshot(&self, scope: Scope) -> Snapshot {
        self.world.snapshot(scope)
    }
}

/// The events of a run, in order. See [`Simulation::events_until`].
#[derive(Debug)]
#[must_use = "the run moves on only as its events are asked for"]
pub struct Events<'a> {
    run: &'a mut Simulation,
    until: Millis,
    error: Option<LimitError>,
    is_over: bool,
}

impl Iterator for Events<'_> {
    type Item = Result<Event, LimitError>;

    fn next(&mut self) -> Option<Self::Item> {
        let Simulation { world, unread, .. } = &mut *self.run;
        while !self.is_over {
            if let Some(error) = self.error.take() {
                self.is_over = true;
                return Some(Err(error));
            }
            if unread.front().is_some_and(|event| event.at <= self.until) {
                return unread.pop_front().map(Ok);
            }
            if !world.has_step_by(self.until) {
                self.is_over = world.advance(self.until, limits::STEPS, &mut |_| {});
            } else if limit::is_out_of_budget(world, self.until) {
                self.error = Some(limit::out_of_budget(world));
            } else {
                world.step(&mut |event| unread.push_back(event));
            }
        }
        None
    }
}

/// A run that is left midway still has its counts up to date.
impl Drop for Events<'_> {
    fn drop(&mut self) {
        self.run.world.settle();
    }
}
