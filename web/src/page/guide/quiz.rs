//! The quiz: a prediction, what the run made of it, and at the end the score.

use super::{Spoken, Verdict, Where, with_guide};
use crate::app::{App, State};
use crate::browser::{address, host, preferences};
use crate::dialogs::Dialog;
use crate::terms::Glossed;
use groupsim_player::document::content;
use groupsim_player::lessons::progress;
use groupsim_player::lessons::quiz::{Question, Topic};
use groupsim_player::share::embed::News;
use groupsim_web::widgets::{Button, Glyph, Icon, each};
use leptos::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Asking,
    /// The run is on its way to the answer.
    Watching,
    Answered {
        chosen: usize,
    },
    TakenOver,
}

#[derive(Clone, PartialEq)]
enum Shown {
    Question { number: usize, count: usize, question: Question, phase: Phase, marks: Vec<bool> },
    Score { marks: Vec<(&'static Topic, bool)>, has_chapters: bool },
}

#[component]
pub(super) fn QuizPanel(app: App) -> impl IntoView {
    app.watch(shown, move |shown| {
        each(shown, |shown| match shown {
            Shown::Question { number, count, question, phase, marks } => {
                view! { <QuizQuestion app number count question phase marks /> }.into_any()
            }
            Shown::Score { marks, has_chapters } => {
                view! { <Score app marks has_chapters /> }.into_any()
            }
        })
    })
}

fn shown(state: &State) -> Option<Shown> {
    let (quiz, guide) = (state.player.quiz()?, state.player.guide.as_ref()?);
    let mut marks = quiz.marks();
    if quiz.is_over() {
        return Some(Shown::Score {
            marks: quiz.questions.iter().map(|question| question.topic).zip(marks).collect(),
            has_chapters: state.look.shows("header") && !state.look.locked,
        });
    }
    let phase = match quiz.answer() {
        _ if guide.exploring => Phase::TakenOver,
        None => Phase::Asking,
        Some(chosen) if guide.is_last() && guide.has_arrived(&state.player.session) => {
            Phase::Answered { chosen }
        }
        Some(_) => Phase::Watching,
    };
    let index = quiz.sitting.index();
    // The run tells first.
    marks.truncate(index + usize::from(matches!(phase, Phase::Answered { .. })));
    Some(Shown::Question {
        number: index + 1,
        count: quiz.questions.len(),
        question: quiz.question().clone(),
        phase,
        marks,
    })
}

fn answer(state: &mut State, option: usize) {
    for news in state.player.answer_quiz(option) {
        if let News::QuizFinished { track, score, .. } = news {
            preferences::achieve(state, &progress::quiz_score(track, score));
        }
        host::tell(state, &news);
    }
}

#[component]
fn Mark(is_right: bool) -> impl IntoView {
    let (class, icon, word) = match is_right {
        true => ("mark right", Icon::Check, "Right. "),
        false => ("mark wrong", Icon::Close, "Wrong. "),
    };
    view! { <div class=class><Glyph icon /><span class="unseen">{word}</span></div> }
}

#[component]
fn QuizQuestion(
    app: App,
    number: usize,
    count: usize,
    question: Question,
    phase: Phase,
    marks: Vec<bool>,
) -> impl IntoView {
    let options = question.options.iter().cloned().enumerate().filter(|_| phase == Phase::Asking);
    let options = each(options, |(index, label)| {
        view! { <Button label class="option" on_press=app.does(move |state| answer(state, index)) /> }
    });
    let pips = each(0..count, |index| match marks.get(index) {
        Some(&is_right) => view! { <Mark is_right /> }.into_any(),
        None => {
            view! { <div class=if index + 1 == number { "mark present" } else { "mark" }></div> }
                .into_any()
        }
    });
    let prompt = question.prompt.clone();
    view! {
        <div class="step quiz">
            <div class="step-body">
                <Spoken>
                    <div class="step-text"><span class="tag">"Predict "</span><Glossed app text=prompt /></div>
                    <Outcome app question phase />
                </Spoken>
                <div class="options">{options}</div>
            </div>
            <div class="step-buttons">
                <Where app is_travelling=phase == Phase::Watching>
                    <span>{format!("Question {number} of {count}")}</span>
                    <div class="marks">{pips}</div>
                </Where>
                <Forward app phase is_last=number == count />
            </div>
        </div>
    }
}

#[component]
fn Outcome(app: App, question: Question, phase: Phase) -> impl IntoView {
    let aside = |text: &'static str| view! { <p class="outcome muted">{text}</p> }.into_any();
    match phase {
        Phase::Asking => ().into_any(),
        Phase::Watching => aside("Watch what happens…"),
        Phase::TakenOver => aside("You have taken over. The quiz keeps your place."),
        Phase::Answered { chosen } => view! {
            <div class="outcome">
                <Verdict was_right=Some(chosen == question.right) answer=question.options[question.right].clone() />
                <Glossed app text=question.explanation />
            </div>
        }.into_any(),
    }
}

#[component]
fn Forward(app: App, phase: Phase, is_last: bool) -> impl IntoView {
    let button = match phase {
        Phase::Asking | Phase::Watching => None,
        Phase::Answered { .. } => {
            let label = if is_last { "See my score" } else { "Next question" };
            Some((label, "primary", app.does(|state| state.player.go_on_in_quiz())))
        }
        Phase::TakenOver => {
            let back = with_guide(app, |guide, session| guide.go_to(session, guide.index));
            Some(("Return to the quiz", "primary", back))
        }
    };
    each(button, |(label, class, on_press)| view! { <Button label class on_press /> })
}

#[component]
fn Score(app: App, marks: Vec<(&'static Topic, bool)>, has_chapters: bool) -> impl IntoView {
    let score = marks.iter().filter(|(_, is_right)| *is_right).count();
    let count = marks.len();
    let another =
        move || address::take_quiz(app, app.peek(|state| state.player.quiz()?.sitting.track));
    let topics = each(marks, |(topic, is_right)| {
        let title = match content::find(topic.chapter).filter(|_| has_chapters && !is_right) {
            Some(item) => {
                let name = format!("{}: open its chapter", topic.title);
                view! { <Button label=topic.title class="link" name on_press=move || address::go(app, Some(item)) /> }.into_any()
            }
            None => view! { <span>{topic.title}</span> }.into_any(),
        };
        view! { <div class="topic"><Mark is_right />{title}</div> }
    });
    view! {
        <div class="step quiz">
            <div class="step-body">
                <Spoken><p class="step-text verdict">{format!("You got {score} of {count} right.")}</p></Spoken>
                <div class="topics">{topics}</div>
            </div>
            <div class="step-buttons">
                <Button label="My result as text" on_press=app.opens(Dialog::QuizResult) />
                <Button label="Another quiz" class="primary" on_press=another />
            </div>
        </div>
    }
}
