//! The teaching lines of a scenario: a chapter's steps, a challenge's goals, a comparison.

use super::action::{Action, Check, Subject};
pub use super::challenge::{Condition, Debrief, Drill, Goal, Par};
use super::settings::Settings;
use super::shown::Shown;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{ConsumerId, GroupId, Partition, Rules};
use alloc::{string::String, vec::Vec};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    pub title: Option<String>,
    pub steps: Vec<Step>,
    pub goals: Vec<Goal>,
    pub hints: Vec<String>,
    pub debriefs: Vec<Debrief>,
    pub drills: Vec<Drill>,
    pub par: Option<Par>,
    /// How the other run of a side-by-side differs: `model`, or settings for every group.
    pub versus: Vec<(String, String)>,
    pub(in crate::language) versus_rules: Option<Rules>,
    pub(in crate::language) versus_settings: Settings,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub line: usize,
    pub at: Millis,
    pub text: String,
    pub task: Task,
    pub point: Option<Point>,
    pub panel: Option<Panel>,
    pub shown: Shown,
    pub rules: Rules,
    /// What the text claims, checked at the step's moment under its rules.
    pub checks: Vec<Check>,
    /// What it claims of the other run of a side-by-side.
    pub versus_checks: Vec<Check>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Read,
    /// The learner performs this action of the scenario, which comes just after the step.
    Try(Action),
    /// The learner predicts. The right option is the one whose checks hold at the next step.
    Ask(Vec<Prediction>),
    /// The learner gives each partition to a consumer. Right is who holds it at the next step.
    Place(Board),
}

impl Task {
    pub fn is_question(&self) -> bool {
        matches!(self, Self::Ask(_) | Self::Place(_))
    }
}

/// What a group has by the time of the answer.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    pub group: GroupId,
    /// Those that the scenario has started and not stopped.
    pub consumers: Vec<ConsumerId>,
    pub partitions: Vec<Partition>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    pub text: String,
    pub checks: Vec<Check>,
}

/// What a step speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    Subject(Subject),
    Part(Part),
}

keywords! {
    Part {
        Partitions = "partitions",
        Coordinator = "coordinator",
        Brokers = "brokers",
        Messages = "messages",
        Panel = "panel",
    }
}

keywords! {
    Panel {
        Timeline = "timeline",
        Describe = "describe",
        Log = "log",
        Tables = "tables",
        Scenario = "scenario",
    }
}
