//! A quiz on each track. A seed varies each run, and the run gives the answer.

mod assignment;
mod coordination;
mod offsets;
mod poll_loop;
mod prediction;
mod rebalancing;
mod sitting;

pub(crate) use prediction::ASKED_AT;
pub use sitting::Sitting;

use crate::core::dice::Dice;
use crate::core::language::script::Task;
use crate::core::run::{Replay, right_options};
use crate::playback::session::{self};
use prediction::Prediction;

/// The quizzes of the tracks after module 2.1.
static OF_TRACKS: [(&str, &[Topic]); 4] = [
    ("assignment", &assignment::TOPICS),
    ("rebalancing", &rebalancing::TOPICS),
    ("offsets", &offsets::TOPICS),
    ("poll-loop", &poll_loop::TOPICS),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub topic: &'static Topic,
    pub prompt: String,
    pub options: Vec<String>,
    pub right: usize,
    pub explanation: String,
    /// The run up to the question, with nothing of what follows.
    posed: String,
    /// All of it, as a chapter of two steps.
    pub whole: String,
}

/// What one question is about.
#[derive(Debug)]
pub struct Topic {
    /// For the host.
    pub name: &'static str,
    pub title: &'static str,
    /// The chapter that teaches it.
    pub chapter: &'static str,
    draw: fn(&mut Dice) -> Prediction,
}

impl PartialEq for Topic {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

pub struct Quiz {
    pub sitting: Sitting,
    pub questions: Vec<Question>,
}

/// The run of a text that this module wrote, at a moment.
fn played(text: &str, until: u64) -> Replay {
    let mut run = Replay::new(session::parse(text).expect("the tests parse every question"));
    run.seek(until, u64::MAX);
    run
}

impl Question {
    fn new(topic: &'static Topic, prediction: &Prediction) -> Self {
        let whole = prediction.whole();
        let run = played(&whole, prediction.until);
        let Task::Ask(options) = &run.present().plan().script.steps[0].task else {
            unreachable!("a question begins with `ask`")
        };
        Self {
            topic,
            prompt: prediction.prompt.clone(),
            options: options.iter().map(|option| option.text.clone()).collect(),
            right: right_options(run.present(), options)[0],
            explanation: prediction.explanation.clone(),
            posed: prediction.posed(),
            whole,
        }
    }
}

impl Quiz {
    pub fn new(sitting: &Sitting) -> Self {
        let mut dice = Dice::new(sitting.seed.into());
        let draw = |topic: &'static Topic| Question::new(topic, &(topic.draw)(&mut dice));
        Self { sitting: sitting.clone(), questions: sitting.topics().iter().map(draw).collect() }
    }

    fn place(&self) -> usize {
        self.sitting.index.min(self.questions.len() - 1)
    }

    /// The one on the stage. The last stays there beside the score.
    pub fn question(&self) -> &Question {
        &self.questions[self.place()]
    }

    /// The option chosen for the question on the stage.
    pub fn answer(&self) -> Option<usize> {
        self.sitting.answers.get(self.place()).copied()
    }

    pub fn is_over(&self) -> bool {
        self.sitting.index == self.questions.len()
    }

    /// For each question that has been answered, whether rightly.
    pub fn marks(&self) -> Vec<bool> {
        let answers = self.sitting.answers.iter().zip(&self.questions);
        answers.map(|(&chosen, question)| chosen == question.right).collect()
    }

    pub fn score(&self) -> usize {
        self.marks().iter().filter(|&&is_right| is_right).count()
    }

    pub(crate) fn text(&self) -> &str {
        if self.answer().is_some() { &self.question().whole } else { &self.question().posed }
    }
}
