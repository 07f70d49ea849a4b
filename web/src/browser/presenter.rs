//! Presenter mode: full screen, large type, and a pause at each change of state.

use super::listen;
use crate::app::{App, State};
use groupsim_player::core::vocabulary::ConsumerId;
use leptos::prelude::*;

pub(super) fn connect(app: App) {
    // The browser takes Escape for itself to leave full screen.
    listen("fullscreenchange", move |_| {
        if document().fullscreen_element().is_none() && app.peek(|state| state.presenting.is_some())
        {
            app.change(toggle);
        }
    });
}

pub fn toggle(state: &mut State) {
    state.presenting = state.presenting.xor(Some(ConsumerId::default()));
    state.player.session.pauses_at_states = state.presenting.is_some();
    match document().document_element() {
        Some(root) if state.presenting.is_some() && document().fullscreen_enabled() => {
            drop(root.request_fullscreen())
        }
        _ if document().fullscreen_element().is_some() => document().exit_fullscreen(),
        _ => {}
    }
}
