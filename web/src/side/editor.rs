//! The run as editable text, and as a file.

use crate::app::{App, State};
use crate::browser::files;
use crate::widgets::{alert, block, button, when};
use groupsim_player::core::scenario::script::Panel;
use leptos::prelude::*;

fn shown_text(state: &State) -> String {
    state.draft.clone().unwrap_or_else(|| state.player.text().into())
}

/// On a mistake, both the run and the typed text stay.
fn run_draft(state: &mut State) {
    if let Some(draft) = &state.draft {
        state.draft_error =
            state.player.apply(draft).err().map(|error| format!("Not run: {error}"));
        state.draft.take_if(|_| state.draft_error.is_none());
    }
}

pub(super) fn editor(app: App) -> AnyView {
    let locked = app.peek(|state| state.look.locked);
    let footer = app.watch(
        |state| (state.draft.is_some(), state.draft_error.clone()),
        move |(has_draft, error)| {
            let buttons = block(
                "buttons",
                [
                    button("Run this text")
                        .class("primary")
                        .disabled(!has_draft)
                        .on(app.does(run_draft)),
                    button("Discard")
                        .disabled(!has_draft)
                        .on(app.does(|state| (state.draft, state.draft_error) = (None, None))),
                    file_buttons(app),
                ],
            );
            block("", [alert(error.as_deref()), when(!locked, || buttons)])
        },
    );
    view! {
        <div class="editor">
            <textarea
                aria-label="Scenario text"
                spellcheck="false"
                autocapitalize="off"
                readonly=locked
                prop:value=app.text(shown_text)
                on:input=move |event| app.change(|state| state.draft = Some(event_target_value(&event)))
                on:keydown=move |event| if event.key() == "Enter" && (event.ctrl_key() || event.meta_key()) { app.change(run_draft) }
            ></textarea>
            {footer}
        </div>
    }
    .into_any()
}

pub fn file_buttons(app: App) -> AnyView {
    let opened = move |text: Result<String, String>| {
        app.change(|state| {
            state.dialog = None;
            match text {
                Ok(text) => crate::browser::address::open_text(state, text),
                Err(why) => state.player.notice = Some(why),
            }
            if state.draft.is_some() {
                state.player.panel = Panel::Scenario;
            }
        })
    };
    let save = move || {
        app.peek(|state| {
            files::save(
                "scenario.sim",
                "text/plain",
                &state.draft.clone().unwrap_or_else(|| state.player.source()),
            )
        })
    };
    vec![
        when(!app.peek(|state| state.look.locked), || {
            button("Open .sim").on(move || files::choose(opened))
        }),
        button("Save .sim").on(save),
    ]
    .into_any()
}
