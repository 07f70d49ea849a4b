//! The panel in which a chapter is written: its steps so far, or the form for one.

mod form;

use crate::app::{App, State};
use crate::dialogs::Dialog;
use form::StepForm;
use gloo_timers::callback::Timeout;
use groupsim_player::Player;
use groupsim_player::core::language::script::Step;
use groupsim_player::core::vocabulary::time::{self, Millis};
use groupsim_player::player::typed::TITLE;
use groupsim_web::widgets::{Button, Icon, IconButton, Press, each, when};
use leptos::prelude::*;

#[component]
pub fn Writer(app: App) -> impl IntoView {
    let content = app.watch(
        |state| state.player.view.form.as_ref().map(|form| form.question.is_some()),
        move |is_question| match is_question {
            Some(is_question) => view! { <StepForm app is_question /> }.into_any(),
            None => view! { <Contents app /> }.into_any(),
        },
    );
    view! { <section class="side writer panel" aria-label="Your chapter">{content}</section> }
}

/// Opens the form, and takes the keyboard there.
pub fn begins(app: App, begin: impl Fn(&mut Player) + Send + 'static) -> Press {
    app.does(move |state| {
        state.dialog = None;
        begin(&mut state.player);
        // A dialog that closes hands the focus back first.
        Timeout::new(0, || groupsim_web::dom::focus(".writer textarea")).forget();
    })
}

#[component]
fn Contents(app: App) -> impl IntoView {
    let applied = |state: &State| state.player.plan().script.title.clone().unwrap_or_default();
    let title = app.text(move |state| {
        state.player.view.typed.get(TITLE).map_or_else(|| applied(state), String::from)
    });
    let typed = move |event| {
        app.change(|state| {
            let applied = applied(state);
            state.player.view.typed.set(TITLE, &event_target_value(&event), &applied)
        })
    };
    let retitle =
        move |event| app.change(|state| state.player.retitle(&event_target_value(&event)));
    let summary = |step: &Step| (step.at, step.task.is_question(), step.text.clone());
    let steps = app.watch(
        move |state: &State| {
            state.player.plan().script.steps.iter().map(summary).collect::<Vec<_>>()
        },
        move |steps| {
            each(steps.into_iter().enumerate(), |(index, (at, asks, text))| {
                view! { <WrittenStep app index at asks text /> }
            })
        },
    );
    view! {
        <div class="writing">
            <label>"Title"<input type="text" prop:value=title on:input=typed on:change=retitle /></label>
            <div>{steps}</div>
            <p class="muted">"Play and act as you like. Pause where there is something to say."</p>
            <div class="buttons">
                <Button label="Add a step" class="primary" on_press=begins(app, Player::begin_step) />
                <Button label="Ask a question" on_press=begins(app, Player::begin_question) />
            </div>
            <div class="buttons">
                <Button label="Share" name="Share your chapter" on_press=app.opens(Dialog::Share) />
                <Button label="Done" on_press=app.does(|state| state.player.finish_writing()) />
            </div>
        </div>
    }
}

#[component]
fn WrittenStep(app: App, index: usize, at: Millis, asks: bool, text: String) -> impl IntoView {
    let remove = app.does(move |state| state.player.remove_step(index));
    view! {
        <div class="written">
            <Button class="item" on_press=begins(app, move |player| player.begin_rewording(index))>
                <span class="muted">{time::clock(at)}</span>
                {when(asks, || view! { <span class="tag">"Ask"</span> })}
                <span class="clipped">{if text.is_empty() { "The answer".into() } else { text }}</span>
            </Button>
            <IconButton icon=Icon::Close name=format!("Delete step {}", index + 1) class="small bare" on_press=remove />
        </div>
    }
}
