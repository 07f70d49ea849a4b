//! Everything that ties the page to its window.

pub mod address;
mod clock;
pub mod fields;
pub mod files;
mod host;
pub mod keys;
pub mod observe;
pub mod preferences;
pub mod presenter;

use crate::app::App;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Event, HtmlElement};

/// The least window that holds everything at once.
const LEAST_FITTING: (i32, i32) = (1000, 600);

pub fn connect(app: App) {
    if let Some(splash) = document().get_element_by_id("loading") {
        splash.remove();
    }
    let Some(root) = document().document_element() else { return };
    let measured = root.clone();
    let measure = move || {
        let is_large = measured.client_width() >= LEAST_FITTING.0
            && measured.client_height() >= LEAST_FITTING.1;
        app.change(|state| {
            state.fits = is_large && (!state.look.flows || state.presenting.is_some())
        })
    };
    measure();
    listen("resize", move |_| measure());
    observe::visibility(&root, move |is_visible| {
        app.change(|state| state.is_off_screen = !is_visible)
    });
    address::connect(app);
    keys::connect(app);
    presenter::connect(app);
    host::connect(app);
}

/// Follows up a change that the learner or the host made.
pub fn changed(app: App) {
    redraw(app);
    app.peek(preferences::apply_theme);
    address::remember_soon(app);
    clock::wake(app);
}

fn redraw(app: App) {
    host::obey_waiting(app);
    app.quietly(|state| {
        if let Some(milestone) = state.player.take_milestone() {
            let name = state.player.item().map(|item| item.name);
            name.inspect(|name| preferences::achieve(state, name));
            host::announce(state, milestone, name);
        }
    });
    app.frame.notify();
    app.beat.notify();
}

/// Listens on the window for as long as the page lives.
fn listen(event: &str, handler: impl FnMut(Event) + 'static) {
    let handler = Closure::wrap(Box::new(handler) as Box<dyn FnMut(Event)>).into_js_value();
    let _ = window().add_event_listener_with_callback(event, handler.unchecked_ref());
}

fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok().flatten().map(JsCast::unchecked_into)
}

pub fn focus(selector: &str) {
    let _ = find(selector).map(|element| element.focus());
}
