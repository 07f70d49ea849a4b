//! A run's events as text.

use super::Scenario;
use crate::trace::Event;
use crate::words::FoldedLog;
use alloc::string::String;

/// Turns a run's events into the lines that `groupsim run` prints. The wording may change.
///
/// A line that repeats many times stands once, with its count, so lines can come later than their events.
#[derive(Clone, Debug, Default)]
pub struct Log(FoldedLog);

impl Log {
    /// Takes the next event of a run of `scenario`, and returns the whole lines that are ready, if any.
    pub fn push(&mut self, scenario: &Scenario, event: &Event) -> String {
        self.0.push(&scenario.plan, event)
    }

    /// The lines that are left after the last event.
    pub fn finish(mut self) -> String {
        self.0.flush()
    }
}
