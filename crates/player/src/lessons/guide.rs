//! Walks a learner through a chapter's steps, or keeps their place in a challenge.

use crate::core::language::config::Config;
use crate::core::language::script::{Point, Step, Task};
use crate::core::language::shown::Piece;
use crate::core::language::{Action, Plan, Subject, edit};
use crate::core::run::{owners, right_options};
use crate::core::vocabulary::GroupId;
use crate::core::vocabulary::time::Millis;
use crate::core::words;
use crate::document::Document;
use crate::document::content::Item;
use crate::document::excerpt::Excerpt;
use crate::lessons::challenge::{Judge, Verdict};
use crate::lessons::placing::{Dealing, Placing, Slot};
use crate::playback::session::{Past, Session};
use std::sync::Arc;

pub struct Guide {
    pub item: Option<&'static Item>,
    pub text: String,
    pub plan: Arc<Plan>,
    /// The steps that show.
    pub excerpt: Excerpt,
    pub index: usize,
    /// The learner has taken over, and the run is no longer the chapter's.
    pub exploring: bool,
    /// Somebody has gone to a step, and not only opened at one.
    pub(crate) has_moved: bool,
    /// For each step, the option that the learner predicted.
    pub predictions: Vec<Option<usize>>,
    /// For each step, where they have put the partitions, if it asks for that.
    pub placings: Vec<Placing>,
    pub hints_shown: usize,
    /// Of the run as it stands. Any edit takes it back.
    pub verdict: Option<Verdict>,
    pub(crate) judge: Option<Box<Judge>>,
}

/// What the run made of the learner's prediction.
#[derive(Clone, Debug, PartialEq)]
pub struct Reveal {
    pub was_right: Option<bool>,
    pub answer: String,
    /// The partitions with their owners, if the learner misplaced some.
    pub slots: Vec<Slot>,
}

/// A lesson's text under the rules of one of its steps.
pub(crate) fn text_of_step(text: &str, plan: &Plan, index: usize) -> String {
    match plan.script.steps.get(index) {
        Some(step) if step.rules != plan.rules => edit::with_rules(text, step.rules),
        _ => text.into(),
    }
}

/// Where the run plays from on its way to a step, unless it jumps there.
fn travel_start(plan: &Plan, index: usize) -> Option<Millis> {
    let [.., from, to] = plan.script.steps.get(..=index)? else { return None };
    // These figures draw no messages, so the way to one is not worth watching. The curve does not change with time.
    let figures = [Piece::Inside, Piece::Order, Piece::Sharing, Piece::Cache];
    let has_figure = |step: &Step| figures.iter().any(|&piece| step.shown.has(piece));
    let jumps = to.shown.has(Piece::Throughput)
        || (has_figure(to) && !has_figure(from))
        || (to.shown.has(Piece::Inside) && from.point != to.point);
    (from.rules == to.rules && from.at < to.at && !jumps).then_some(from.at)
}

/// Whether a time lies on the way to a step, at it, or after the last one.
pub(crate) fn path_has(plan: &Plan, excerpt: Excerpt, index: usize, at: Millis) -> bool {
    let steps = &plan.script.steps;
    steps.get(index).is_some_and(|step| {
        at >= travel_start(plan, index).unwrap_or(step.at)
            && (at <= step.at || index == excerpt.last.min(steps.len() - 1))
    })
}

impl Guide {
    pub fn new(document: &Document, plan: Arc<Plan>) -> Self {
        let predictions = vec![None; plan.script.steps.len()];
        let placing = |step: &Step| match &step.task {
            Task::Place(board) => Placing::new(board),
            Task::Read | Task::Try(_) | Task::Ask(_) => Placing::default(),
        };
        Self {
            placings: plan.script.steps.iter().map(placing).collect(),
            item: document.item,
            text: document.source.to_string(),
            excerpt: document.excerpt.unwrap_or(Excerpt { first: 0, last: predictions.len() - 1 }),
            plan,
            index: 0,
            exploring: false,
            has_moved: false,
            predictions,
            hints_shown: 0,
            verdict: None,
            judge: None,
        }
    }

    pub fn steps(&self) -> &[Step] {
        &self.plan.script.steps
    }

    pub fn steps_on_show(&self) -> &[Step] {
        &self.steps()[self.excerpt.first..=self.excerpt.last]
    }

    pub fn step(&self) -> &Step {
        &self.steps()[self.index]
    }

    /// The group that this step points into, or else the last one that did.
    pub fn group_in_question(&self) -> GroupId {
        let group = |step: &Step| match step.point? {
            Point::Subject(Subject::Group(group)) => Some(group),
            Point::Subject(Subject::Consumer(id)) => Config::of_each_start(&self.plan)
                .find(|(_, started, _)| *started == id)
                .map(|(.., config)| config.group),
            Point::Part(_) => None,
        };
        self.steps()[..=self.index].iter().rev().find_map(group).unwrap_or_default()
    }

    pub fn is_challenge(&self) -> bool {
        !self.plan.script.goals.is_empty()
    }

    /// All that decides whether a challenge is solved.
    pub fn goals(&self) -> Vec<String> {
        let goals = self.plan.script.goals.iter().map(|goal| goal.text.clone());
        goals.chain([words::NO_HARM.into()]).collect()
    }

    pub fn is_last(&self) -> bool {
        self.index == self.excerpt.last
    }

    /// The run has come to the step's moment, so its text is true.
    pub fn has_arrived(&self, session: &Session) -> bool {
        !self.exploring && !session.is_travelling() && session.progress().is_none()
    }

    /// In a chapter, and not taken over.
    pub fn is_on_path(&self) -> bool {
        !self.exploring && !self.is_challenge()
    }

    /// Goes to a step. Going on to the next one plays what lies between.
    pub fn go_to(&mut self, session: &mut Session, index: usize) {
        let index = self.excerpt.nearest(index);
        let to = self.steps()[index].at;
        let from = travel_start(&self.plan, index).filter(|_| index == self.index + 1);
        let text = text_of_step(&self.text, &self.plan, index);
        session.pause();
        // Only the work limit can refuse a text that parsed under other rules, and then the run stays as it is.
        if session.load(&text, from.unwrap_or(to), Past::Kept).is_ok() && from.is_some() {
            session.travel_to(to);
        }
        self.index = index;
        self.exploring = false;
        self.has_moved = true;
    }

    /// Takes up a step where the paused session is, which may be on the way there.
    pub(crate) fn stand(&mut self, session: &mut Session, index: usize, is_exploring: bool) {
        self.index = index;
        self.exploring = is_exploring && !self.is_challenge();
        self.verdict = None;
        self.judge = None;
        if self.is_on_path() && session.now() < self.step().at {
            session.travel_to(self.step().at);
            session.hold();
            // It cannot arrive unless somebody plays on.
            self.has_moved = true;
        }
    }

    /// While the run is on its way to a step, "next" means "get there now".
    pub fn forward(&mut self, session: &mut Session) {
        if session.is_travelling() {
            session.seek(self.step().at);
        } else if !self.is_last() {
            self.go_to(session, self.index + 1);
        }
    }

    pub fn back(&mut self, session: &mut Session) {
        self.go_to(session, self.index.saturating_sub(1));
    }

    pub fn predict(&mut self, session: &mut Session, option: usize) {
        self.predictions[self.index] = Some(option);
        self.forward(session);
    }

    pub fn placing(&mut self) -> &mut Placing {
        &mut self.placings[self.index]
    }

    /// The board of a step, if it has one.
    pub fn dealing(&self, index: usize) -> Option<Dealing> {
        let Task::Place(board) = &self.steps()[index].task else { return None };
        Some(self.placings[index].dealing(&self.plan, board))
    }

    /// The action that the learner is asked to perform now.
    pub fn wanted(&self, session: &Session) -> Option<&Action> {
        if let (Task::Try(action), true) = (&self.step().task, self.has_arrived(session)) {
            Some(action)
        } else {
            None
        }
    }

    pub fn reveal(&self, session: &Session) -> Option<Reveal> {
        let asked = self
            .index
            .checked_sub(1)
            .filter(|&asked| asked >= self.excerpt.first && self.has_arrived(session))?;
        // Played on past the last step, the run may bear out another option.
        if session.now() != self.step().at {
            return None;
        }
        match &self.steps()[asked].task {
            Task::Ask(options) => {
                let right = *right_options(session.run().present(), options).first()?;
                Some(Reveal {
                    was_right: self.predictions[asked].map(|chosen| chosen == right),
                    answer: options[right].text.clone(),
                    slots: Vec::new(),
                })
            }
            Task::Place(board) => {
                let (placing, owners) =
                    (&self.placings[asked], owners(session.run().present(), board));
                let was_right = placing.is_complete().then(|| placing.chosen == owners);
                let slots =
                    (was_right == Some(false)).then(|| placing.against(&self.plan, board, &owners));
                (!owners.contains(&None)).then(|| Reveal {
                    was_right,
                    answer: words::assignment::placed(&self.plan, board, &owners),
                    slots: slots.unwrap_or_default(),
                })
            }
            Task::Read | Task::Try(_) => None,
        }
    }

    pub fn is_judging(&self) -> bool {
        self.judge.is_some()
    }

    pub fn is_solved(&self) -> bool {
        self.verdict.as_ref().is_some_and(Verdict::is_solved)
    }
}
