//! Messages to and from the page that embeds this one.

use super::{listen, observe};
use crate::app::{App, State};
use groupsim_player::Milestone;
use groupsim_player::embed::{Command, Notification};
use leptos::prelude::*;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use std::cell::RefCell;
use std::collections::VecDeque;
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Window};

thread_local! {
    /// Commands wait while the run is being computed, so that each sees what the one before it did.
    static INBOX: RefCell<VecDeque<Option<Command>>> = const { RefCell::new(VecDeque::new()) };
}

fn host() -> Option<Window> {
    window().parent().ok()?.filter(|parent| *parent != window())
}

pub(super) fn is_embedded() -> bool {
    host().is_some()
}

fn tell(state: &State, notification: &Notification) {
    if let (Some(host), Ok(message)) = (host(), notification.serialize(&Serializer::json_compatible())) {
        // A page from a file has no origin that can be named.
        let origin = state.look.origin.as_deref().filter(|&origin| origin != "null");
        let _ = host.post_message(&message, origin.unwrap_or("*"));
    }
}

pub(super) fn announce(state: &State, milestone: Milestone, name: Option<&'static str>) {
    tell(state, &Notification::milestone(milestone, name));
}

pub(super) fn connect(app: App) {
    let (Some(host), Some(body)) = (host(), document().body()) else { return };
    listen("message", move |event| {
        let event: MessageEvent = event.unchecked_into();
        let is_from_host = event.source().is_some_and(|source| js_sys::Object::is(&source, &host));
        if is_from_host && app.peek(|state| state.look.origin.as_ref().is_none_or(|origin| *origin == event.origin())) {
            INBOX.with_borrow_mut(|inbox| inbox.push_back(serde_wasm_bindgen::from_value(event.data()).ok()));
            super::changed(app);
        }
    });
    let measured = body.clone();
    observe::resizes(&body, move || app.peek(|state| tell(state, &Notification::resized(measured.offset_height() as u32))));
    app.peek(|state| tell(state, &Notification::new("ready")));
}

pub(super) fn obey_waiting(app: App) {
    app.quietly(|state| {
        while state.player.session.progress().is_none()
            && let Some(command) = INBOX.with_borrow_mut(VecDeque::pop_front)
        {
            let answer = command.map_or_else(Notification::malformed, |command| state.player.obey(&command));
            // Whatever a dialog was about may be gone.
            state.dialog.take_if(|_| answer.kind == "done");
            tell(state, &answer);
        }
    })
}
