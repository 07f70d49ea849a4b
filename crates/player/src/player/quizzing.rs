//! Taking a quiz.

use crate::Player;
use crate::core::vocabulary::limits;
use crate::core::vocabulary::time::Millis;
use crate::document::{Document, Moment};
use crate::lessons::guide::Guide;
use crate::lessons::quiz::{ASKED_AT, Quiz};
use crate::playback::session::Past;
use crate::share::embed::News;
use crate::share::link::Link;

impl Player {
    /// The quiz, unless the learner has put another text in its place.
    pub fn quiz(&self) -> Option<&Quiz> {
        self.quiz.as_ref().filter(|quiz| *quiz.text() == *self.document.source)
    }

    /// Until a question is answered, its run stands still: what came next would tell, or mislead.
    pub(super) fn horizon_of(&self, document: &Document) -> Millis {
        let open = self.quiz.as_ref().filter(|quiz| *quiz.text() == *document.source);
        if open.is_some_and(|quiz| quiz.answer().is_none()) { ASKED_AT } else { limits::RUN_TIME }
    }

    pub fn awaits_answer(&self) -> bool {
        self.quiz().is_some_and(|quiz| quiz.answer().is_none())
    }

    /// Takes the first answer to a question, and plays what happens.
    pub fn answer_quiz(&mut self, option: usize) -> Vec<News> {
        let Some(quiz) = self.quiz.as_mut().filter(|quiz| quiz.answer().is_none()) else {
            return Vec::new();
        };
        let Some(answer) = quiz.question().options.get(option).cloned() else { return Vec::new() };
        quiz.sitting.answers.push(option);
        let (groupsim, seed) = (crate::share::embed::VERSION, quiz.sitting.seed);
        let (track, out_of) = (quiz.sitting.track, quiz.questions.len());
        let mut news = vec![News::QuizAnswered {
            groupsim,
            track,
            seed,
            question: quiz.sitting.answers.len(),
            name: quiz.question().topic.name,
            answer,
            is_right: option == quiz.question().right,
        }];
        if quiz.sitting.answers.len() == out_of {
            news.push(News::QuizFinished { groupsim, track, seed, score: quiz.score(), out_of });
        }
        self.show_question();
        self.with_guide(Guide::forward);
        news
    }

    /// Goes on from an answered question to the next, or to the score.
    pub fn go_on_in_quiz(&mut self) {
        let Some(quiz) = self.quiz.as_mut().filter(|quiz| quiz.answer().is_some()) else { return };
        quiz.sitting.index = quiz.questions.len().min(quiz.sitting.index + 1);
        if !quiz.is_over() {
            self.show_question();
        }
    }

    fn show_question(&mut self) {
        let Some(quiz) = &self.quiz else { return };
        let document = Document::new(quiz.text());
        let moment = Moment { at: ASKED_AT, ..Moment::default() };
        self.show(document, moment, Past::Forgotten).expect("the tests parse every question");
        self.history = Default::default();
        self.take_as_given();
        self.view.notice = None;
        self.show_step_panel();
    }
}

impl Quiz {
    /// A link to a quiz, with the scenario that it stands for. Its answers hold under its own rules.
    pub(super) fn spelt_out(&self, link: &Link) -> Link {
        let scenario = link.scenario.clone().unwrap_or_else(|| self.text().into());
        Link { scenario: Some(scenario), chapter: None, rules: None, ..link.clone() }
    }
}
