//! What an examination finds. None of it holds a secret or an id.

use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::Millis;
use crate::edit::{Patch, Wish};
use crate::logs::{Cause, LogReading};
use crate::{FindingId, Question, Understanding};

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// Every consumer that the text is about.
    pub consumers: Vec<Listed>,
    /// The one that the rest is about.
    pub chosen: usize,
    pub understood: Understanding,
    pub log: LogReading,
    pub causes: Vec<Cause>,
    pub verdict: Verdict,
    /// What keeps the verdict from being sure or whole, other than the questions.
    pub doubts: Vec<String>,
    /// The open ones that matter.
    pub questions: Vec<Question>,
    /// The most likely or most harmful first. A log's causes come before what the settings alone show.
    pub findings: Vec<Finding>,
    /// Trade-offs of a healthy setup, each with a change that is no worse on any cost.
    pub improvements: Vec<Finding>,
    /// Empty unless there are settings, they are not refused, and their stack is simulated.
    pub incidents: Vec<Incident>,
    pub thresholds: Vec<Threshold>,
    pub checked: Vec<&'static str>,
    pub unchecked: Vec<&'static str>,
    /// What was assumed or left out, in whole sentences.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// A finding holds whatever the answers to the open questions are.
    Trouble,
    CannotTell,
    /// No question is open.
    NothingFound,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Trouble => "trouble",
            Self::CannotTell => "cannot-tell",
            Self::NothingFound => "nothing-found",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Trouble => "Trouble found",
            Self::CannotTell => "Cannot tell yet",
            Self::NothingFound => "Nothing found",
        }
    }
}

/// One of a text's consumers. Its group's name is an id, so it goes by its line.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub line: usize,
    pub stack: String,
    /// What the text has of it, such as `settings and log`.
    pub parts: String,
    pub verdict: Verdict,
    pub first_finding: Option<FindingId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub id: FindingId,
    pub summary: String,
    /// It holds whatever is still unknown.
    pub is_sure: bool,
    /// What it depends on, as clauses that follow "if".
    pub conditions: Vec<String>,
    /// The lines of the paste that it rests on, from 1.
    pub lines: Vec<usize>,
    /// The values that it rests on, each with where it is from.
    pub grounds: Vec<String>,
    /// For what a log suggests, its place among [`Report::causes`].
    pub cause: Option<usize>,
    pub run: Option<Run>,
    pub fix: Option<Fix>,
    /// What to do, where there is no fix to give.
    pub advice: Option<String>,
}

impl Finding {
    pub(crate) fn new(id: FindingId, summary: impl Into<String>, lines: Vec<usize>) -> Self {
        Self {
            id,
            summary: summary.into(),
            is_sure: true,
            conditions: Vec::new(),
            lines,
            grounds: Vec::new(),
            cause: None,
            run: None,
            fix: None,
            advice: None,
        }
    }

    pub(crate) fn only_if(&mut self, condition: impl Into<String>) {
        self.conditions.push(condition.into());
        self.is_sure = false;
    }

    /// As a sentence.
    pub fn condition(&self) -> Option<String> {
        (!self.conditions.is_empty())
            .then(|| format!("This holds only if {}.", self.conditions.join(", and if ")))
    }

    /// The costs without the fix and with it, if they were worked out for the user's own group.
    pub fn costs(&self) -> Option<[Cost; 2]> {
        let run = self.run.as_ref().filter(|run| run.group.is_some())?;
        Some([run.cost, self.fix.as_ref()?.run.as_ref()?.cost])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// Its `expect` lines show the finding.
    pub scenario: String,
    /// When the trouble is plain to see.
    pub shows_at: Millis,
    pub cost: Cost,
    /// Its consumers and partitions, if they are the user's own. Otherwise it is only an example.
    pub group: Option<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub summary: String,
    /// What gets worse in exchange.
    pub price: String,
    /// In the scenario language's words.
    pub changes: Vec<(Key, String)>,
    pub patch: Patch,
    /// The finding's run with the change made, if it has one.
    pub run: Option<FixedRun>,
    pub(crate) wishes: Vec<Wish>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FixedRun {
    /// Its `expect` lines show the trouble gone.
    pub scenario: String,
    /// The finding's run with a `versus` line, for the stage to play both.
    pub side_by_side: String,
    pub cost: Cost,
}

/// What a run cost, from its first mishap on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cost {
    /// Summed over partitions.
    pub unread_seconds: u64,
    pub repeats: u64,
    pub losses: u64,
    pub rebalances: u64,
}

impl Cost {
    pub fn is_within(self, other: Self) -> bool {
        self.unread_seconds <= other.unread_seconds
            && self.repeats <= other.repeats
            && self.losses <= other.losses
            && self.rebalances <= other.rebalances
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Incident {
    /// `slow-record`, `killed-pod`, `rolling-deploy`, `pause`, `scale-up` or `coordinator-failover`.
    pub id: &'static str,
    pub title: &'static str,
    /// What is done to the group, as a sentence.
    pub action: String,
    pub cost: Cost,
    pub scenario: String,
}

/// A time above which something goes wrong.
#[derive(Clone, Debug, PartialEq)]
pub struct Threshold {
    /// `work`, `work-in-rebalance` or `pause`.
    pub id: &'static str,
    /// What varies, as a label.
    pub varies: &'static str,
    /// The longest that was found to be safe.
    pub limit: Millis,
    /// The user's own value, if they gave one.
    pub present: Option<Millis>,
    pub summary: String,
    /// A run just past it.
    pub scenario: String,
}
