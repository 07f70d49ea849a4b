//! The run as editable text, and as a file.

use crate::app::{App, State};
use crate::browser::files;
use crate::widgets::{alert, block, button, when};
use leptos::prelude::*;

fn shown_text(state: &State) -> String {
    state.draft.clone().unwrap_or_else(|| state.player.source())
}

fn type_draft(state: &mut State, text: String) {
    if state.draft.replace(text).is_none() {
        state.drafted_from = state.player.text().into();
    }
}

/// On a mistake, both the run and the typed text stay.
fn run_draft(state: &mut State) {
    let Some(draft) = &state.draft else { return };
    let replaced = Some(state.player.text().to_string()).filter(|text| *text != state.drafted_from);
    state.draft_error = state.player.apply(draft).err().map(|error| format!("Not run: {error}"));
    if state.draft.take_if(|_| state.draft_error.is_none()).is_some() && replaced.is_some() {
        state.player.notice =
            Some("The run had changed since you began typing. Your text has replaced it.".into());
        state.player.undo = replaced;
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
                on:input=move |event| app.change(|state| type_draft(state, event_target_value(&event)))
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
        })
    };
    let save =
        move || app.peek(|state| files::save("scenario.sim", "text/plain", &shown_text(state)));
    vec![
        when(!app.peek(|state| state.look.locked), || {
            button("Open .sim").on(move || files::choose(opened))
        }),
        button("Save .sim").on(save),
    ]
    .into_any()
}
