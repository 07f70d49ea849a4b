//! The supported interface: parse a scenario, run it, read its facts.

use crate::facts::Facts;
use crate::language::{self, ParseError, Plan};
use crate::trace::Unmet;
use crate::vocabulary::{Rules, limits};
use crate::world::World;
use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt;

/// A parsed `.sim` file.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario(Arc<Plan>);

/// A scenario being played. Time only moves forward; clone it to keep a moment.
#[derive(Clone, Debug)]
pub struct Simulation(World);

/// A run went past the limit on simulated time or on work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LimitError(pub(crate) String);

impl fmt::Display for LimitError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl core::error::Error for LimitError {}

impl Scenario {
    /// Reads the text of a `.sim` file.
    pub fn parse(text: &str) -> Result<Self, ParseError> {
        language::parse(text).map(|plan| Self(Arc::new(plan)))
    }

    /// The same actions under other rules.
    pub fn with_rules(&self, rules: Rules) -> Self {
        Self(Arc::new(self.0.with_rules(rules)))
    }

    /// Another name for [`Self::with_rules`].
    pub fn with_model(&self, model: Rules) -> Self {
        self.with_rules(model)
    }

    /// Plays the scenario, and returns each `expect` that does not hold.
    pub fn check(&self) -> Result<Vec<Unmet>, LimitError> {
        crate::teaching::unmet(&self.0, &mut |_| {})
    }
}

impl Simulation {
    /// A run at time 0, before its first action.
    pub fn new(scenario: &Scenario) -> Self {
        Self(World::new(scenario.0.clone()))
    }

    /// Plays everything up to and including `time_ms`. An earlier time changes nothing.
    pub fn advance_to(&mut self, time_ms: u64) -> Result<(), LimitError> {
        self.0.play(time_ms, &mut |_| {})
    }

    /// What is true now.
    pub fn facts(&self) -> Facts {
        self.0.facts()
    }
}

impl World {
    /// Advances within the limits.
    pub fn play(
        &mut self,
        until: u64,
        observe: &mut dyn FnMut(crate::trace::Event),
    ) -> Result<(), LimitError> {
        if self.steps == 0 || until > limits::RUN_TIME {
            self.plan().affordable_until(until).map_err(LimitError)?;
        }
        if self.advance(until, limits::STEPS, observe) { Ok(()) } else { Err(self.out_of_budget()) }
    }

    pub fn out_of_budget(&self) -> LimitError {
        LimitError(alloc::format!(
            "the run reached the work limit of {} steps at {}; shorten it, or use fewer consumers",
            limits::STEPS,
            crate::vocabulary::time::clock(self.now())
        ))
    }
}
