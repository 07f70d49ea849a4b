//! The form for a step or a question. The run stays live beside it, and a click on the stage points.

use crate::app::{App, State};
use groupsim_player::core::language::script::Part;
use groupsim_player::core::vocabulary::{Fact, time};
use groupsim_player::lessons::writing::answers::{Answer, Answers, answers};
use groupsim_player::lessons::writing::form::{Form, Question};
use groupsim_web::widgets::{Alert, Button, Choices, Glyph, Icon, Select, each, when};
use leptos::prelude::*;

fn form_of(state: &State) -> Option<&Form> {
    state.player.view.form.as_ref()
}

fn question_of(state: &State) -> Option<&Question> {
    form_of(state)?.question.as_ref()
}

fn answers_of(state: &State) -> Option<Answers> {
    answers(state.player.session.run(), form_of(state)?)
}

fn change(app: App, change: impl FnOnce(&mut Form)) {
    app.change(|state| {
        if let Some(form) = &mut state.player.view.form {
            form.error = None;
            change(form);
        }
    })
}

fn change_question(app: App, edit: impl FnOnce(&mut Question)) {
    change(app, |form| form.question.as_mut().map_or((), edit))
}

#[component]
fn WordsField(
    app: App,
    label: &'static str,
    read: fn(&State) -> Option<&String>,
    write: fn(App, String),
) -> impl IntoView {
    let text = app.text(move |state| read(state).cloned().unwrap_or_default());
    let typed = move |event| write(app, event_target_value(&event));
    view! { <label>{label}<textarea rows="2" prop:value=text on:input=typed></textarea></label> }
}

/// The same choice as a click on the stage, for a keyboard.
#[component]
fn Pointer(
    app: App,
    label: &'static str,
    #[prop(optional)] parts: &'static [Part],
    read: fn(&State) -> Option<&String>,
    write: fn(App, Option<String>),
) -> impl IntoView {
    let select = move |state: &State| {
        let plan = state.player.plan();
        let names = plan.consumers.iter().chain(plan.groups.iter().map(|group| &group.name));
        let names = names.map(|name| &**name).chain(parts.iter().map(|part| part.name()));
        let unchosen = (String::new(), "Click it on the stage".to_string());
        let all: Choices =
            [unchosen].into_iter().chain(names.map(|name| (name.into(), name.into()))).collect();
        (all, read(state).cloned().unwrap_or_default())
    };
    let on_change = move |name: String| write(app, Some(name).filter(|name| !name.is_empty()));
    let list = app.watch(
        select,
        move |(choices, chosen)| view! { <Select name=label choices chosen on_change /> },
    );
    view! { <label>{label}{list}</label> }
}

#[component]
pub(super) fn StepForm(app: App, is_question: bool) -> impl IntoView {
    let title = app.text(|state| {
        let steps = &state.player.plan().script.steps;
        let reworded = form_of(state).and_then(|form| steps.get(form.step?));
        match (question_of(state), reworded) {
            (Some(question), _) => format!("A question at {}", time::clock(question.at)),
            (None, Some(step)) => format!("The step at {}", time::clock(step.at)),
            (None, None) => format!("A step at {}", time::clock(state.player.session.now())),
        }
    });
    let (label, save) =
        if is_question { ("Question", "Save the question") } else { ("Text", "Save the step") };
    view! {
        <div class="writing">
            <h2>{title}</h2>
            <WordsField app label read=|state| Some(&form_of(state)?.text) write=|app, text| change(app, |form| form.text = text) />
            <Pointer
                app
                label="Points at"
                parts=&[Part::Partitions, Part::Coordinator, Part::Brokers, Part::Messages]
                read=|state| form_of(state)?.point.as_ref()
                write=|app, name| change(app, |form| form.point = name)
            />
            {when(is_question, || view! { <Outcome app /> })}
            <div class="form-foot">
                {app.watch(|state| form_of(state)?.error.clone(), |text| view! { <Alert text /> })}
                <div class="buttons">
                    <Button label=save class="primary" on_press=app.does(|state| state.player.submit_form()) />
                    <Button label="Discard" name="Discard what is typed here" on_press=app.does(|state| state.player.view.form = None) />
                </div>
            </div>
        </div>
    }
}

/// The second half of a question, once the run has gone on from it.
#[component]
fn Outcome(app: App) -> impl IntoView {
    let is_answered = |state: &State| {
        question_of(state)
            .is_some_and(|question| question.is_answered_at(state.player.session.now()))
    };
    app.watch(is_answered, move |is_answered| {
        if !is_answered {
            return view! { <p class="caveat">"Now make it happen: act, play on, and pause where the answer shows."</p> }.into_any();
        }
        let offered = app.watch(
            |state| {
                // Their words are left out, since a field that is drawn again loses its caret.
                let mut answers = answers_of(state)?;
                answers.offered.iter_mut().for_each(|answer| answer.label.clear());
                Some(answers)
            },
            move |answers| each(answers, |answers| view! { <OfferedAnswers app answers /> }),
        );
        view! {
            <div class="writing">
                <h2>{app.text(|state| format!("Its answer, at {}", time::clock(state.player.session.now())))}</h2>
                <Pointer
                    app
                    label="Is about"
                    read=|state| question_of(state)?.subject.as_ref()
                    write=|app, name| change_question(app, |question| question.subject = name)
                />
                {offered}
                <WordsField
                    app
                    label="Explanation"
                    read=|state| Some(&question_of(state)?.explanation)
                    write=|app, text| change_question(app, |question| question.explanation = text)
                />
            </div>
        }.into_any()
    })
}

#[component]
fn OfferedAnswers(app: App, answers: Answers) -> impl IntoView {
    let choices =
        answers.facts.iter().map(|&(fact, label)| (fact.name().into(), label.into())).collect();
    let on_change =
        move |name: String| change_question(app, |question| question.fact = Fact::named(&name));
    view! {
        <div class="writing">
            <Select name="What decides it" choices chosen=answers.fact.name() on_change />
            {each(answers.offered.into_iter().zip(1..), |(answer, number)| view! { <AnswerField app answer number /> })}
            <span class="muted">"The run decides which answer is right. You can edit them."</span>
        </div>
    }
}

#[component]
fn AnswerField(app: App, answer: Answer, number: usize) -> impl IntoView {
    let Answer { check, is_right, .. } = answer;
    let label = app.text(move |state| {
        let answer = answers_of(state).and_then(|all| all.offered.into_iter().nth(number - 1));
        answer.map(|answer| answer.label).unwrap_or_default()
    });
    let reword = move |event| {
        change_question(app, |question| question.reword(&check, &event_target_value(&event)))
    };
    let name = format!("Answer {number}{}", if is_right { ", the right one" } else { "" });
    view! {
        <div class="answer">
            <span class="right">{when(is_right, || view! { <Glyph icon=Icon::Check /> })}</span>
            <input type="text" aria-label=name prop:value=label on:input=reword />
        </div>
    }
}
