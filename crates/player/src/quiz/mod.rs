//! A quiz on the lesson's closing questions. A seed varies each run, and the run gives the answer.

mod questions;
mod sitting;
mod worksheet;

pub use sitting::Sitting;
pub use worksheet::{answer_sheet, worksheet};

use crate::Player;
use crate::core::dice::Dice;
use crate::core::language::script::Task;
use crate::core::run::{Replay, right_options};
use crate::document::{Document, Moment};
use crate::guide::Guide;
use crate::link::Link;
use crate::session::{self, Past};
use questions::{Prediction, TOPICS};
use serde::Serialize;

pub const LENGTH: usize = TOPICS.len();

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

/// One of the lesson's closing questions.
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

/// What the host of an embed is told. `web/scripts/embed.d.ts` has its type.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum News {
    QuizAnswered {
        groupsim: u32,
        seed: u32,
        question: usize,
        name: &'static str,
        answer: String,
        is_right: bool,
    },
    QuizFinished {
        groupsim: u32,
        seed: u32,
        score: usize,
        out_of: usize,
    },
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
    #[inline(never)]
    pub fn new(sitting: &Sitting) -> Self {
        let mut dice = Dice::new(sitting.seed.into());
        let draw = |topic: &'static Topic| Question::new(topic, &(topic.draw)(&mut dice));
        Self { sitting: sitting.clone(), questions: TOPICS.iter().map(draw).collect() }
    }

    /// The one on the stage. The last stays there beside the score.
    pub fn question(&self) -> &Question {
        &self.questions[self.sitting.index.min(LENGTH - 1)]
    }

    /// The option chosen for the question on the stage.
    pub fn answer(&self) -> Option<usize> {
        self.sitting.answers.get(self.sitting.index.min(LENGTH - 1)).copied()
    }

    pub fn is_over(&self) -> bool {
        self.sitting.index == LENGTH
    }

    /// For each question that has been answered, whether rightly.
    pub fn marks(&self) -> Vec<bool> {
        let answers = self.sitting.answers.iter().zip(&self.questions);
        answers.map(|(&chosen, question)| chosen == question.right).collect()
    }

    pub fn score(&self) -> usize {
        self.marks().iter().filter(|&&is_right| is_right).count()
    }

    fn text(&self) -> &str {
        if self.answer().is_some() { &self.question().whole } else { &self.question().posed }
    }

    /// A link to a quiz, with the scenario that it stands for. Its answers hold under its own rules.
    pub(crate) fn spelt_out(&self, link: &Link) -> Link {
        let scenario = link.scenario.clone().unwrap_or_else(|| self.text().into());
        Link { scenario: Some(scenario), chapter: None, rules: None, ..link.clone() }
    }
}

impl Player {
    /// The quiz, unless the learner has put another text in its place.
    pub fn quiz(&self) -> Option<&Quiz> {
        self.quiz.as_ref().filter(|quiz| *quiz.text() == *self.document.source)
    }

    /// Takes the first answer to a question, and plays what happens.
    pub fn answer_quiz(&mut self, option: usize) -> Vec<News> {
        let Some(quiz) = self.quiz.as_mut().filter(|quiz| quiz.answer().is_none()) else {
            return Vec::new();
        };
        let Some(answer) = quiz.question().options.get(option).cloned() else { return Vec::new() };
        quiz.sitting.answers.push(option);
        let (groupsim, seed) = (crate::embed::VERSION, quiz.sitting.seed);
        let mut news = vec![News::QuizAnswered {
            groupsim,
            seed,
            question: quiz.sitting.answers.len(),
            name: quiz.question().topic.name,
            answer,
            is_right: option == quiz.question().right,
        }];
        if quiz.sitting.answers.len() == LENGTH {
            news.push(News::QuizFinished { groupsim, seed, score: quiz.score(), out_of: LENGTH });
        }
        self.show_question();
        self.with_guide(Guide::forward);
        news
    }

    /// Goes on from an answered question to the next, or to the score.
    pub fn go_on_in_quiz(&mut self) {
        let Some(quiz) = self.quiz.as_mut().filter(|quiz| quiz.answer().is_some()) else { return };
        quiz.sitting.index = LENGTH.min(quiz.sitting.index + 1);
        if !quiz.is_over() {
            self.show_question();
        }
    }

    fn show_question(&mut self) {
        let Some(quiz) = &self.quiz else { return };
        let document = Document::new(quiz.text());
        let moment = Moment { at: questions::ASKED_AT, ..Moment::default() };
        self.show(document, moment, Past::Forgotten).expect("the tests parse every question");
        self.history = Default::default();
        self.view.notice = None;
        self.show_step_panel();
    }
}
