//! The animation loop. It runs only while something moves.

use crate::app::{App, State};
use leptos::prelude::*;
use std::cell::Cell;
use wasm_bindgen::prelude::*;

/// Numbers and rings need no more than this many milliseconds between redraws.
const BEAT: u64 = 100;
/// A long seek has better use for the time.
const BEAT_IN_SEEK: u64 = 400;
/// A longer gap between frames is a hidden tab or a hiccup, not time to play through.
const LONGEST_FRAME: u64 = 100;

thread_local!(static IS_AWAKE: Cell<bool> = const { Cell::new(false) });

fn is_resting(state: &State) -> bool {
    let player = &state.player;
    !player.is_computing()
        && (player.session.is_at_rest() || state.is_off_screen || state.dialog.is_some())
}

pub(super) fn wake(app: App) {
    if !app.peek(is_resting) && !IS_AWAKE.replace(true) {
        request_frame(app, None, None);
    }
}

fn request_frame(app: App, last_frame: Option<u64>, last_beat: Option<u64>) {
    let callback =
        Closure::once_into_js(move |now: f64| frame(app, now as u64, last_frame, last_beat));
    let _ = window().request_animation_frame(callback.unchecked_ref());
}

fn frame(app: App, now: u64, last_frame: Option<u64>, last_beat: Option<u64>) {
    if app.peek(is_resting) {
        return IS_AWAKE.set(false);
    }
    let outline = |state: &State| {
        let session = &state.player.session;
        let events = session.progress().is_none().then(|| session.run().replay.event_count());
        let has_looked_ahead = session.runs.iter().all(|run| run.has_looked_ahead);
        (events, session.is_playing(), has_looked_ahead, state.player.is_computing())
    };
    let before = app.peek(outline);
    app.quietly(|state| {
        state.player.tick(now.saturating_sub(last_frame.unwrap_or(now)).min(LONGEST_FRAME))
    });
    let after = app.peek(outline);
    let beat = if after.0.is_some() { BEAT } else { BEAT_IN_SEEK };
    // Whatever woke the clock has been drawn already.
    let last_beat = last_beat.unwrap_or(now);
    let is_beat = now >= last_beat + beat || after != before;
    if is_beat {
        super::redraw(app)
    } else {
        app.frame.notify()
    }
    request_frame(app, Some(now), Some(if is_beat { now } else { last_beat }));
}
