//! The address bar and the history. Each entry's state holds its run, so a reload or Back loses nothing.

use super::{find, host, listen, preferences};
use crate::app::{App, State};
use gloo_timers::callback::Timeout;
use groupsim_player::content::Item;
use groupsim_player::core::language::script::Panel;
use groupsim_player::link::Link;
use groupsim_player::progress::WELCOMED;
use leptos::prelude::*;
use std::cell::RefCell;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::HtmlTextAreaElement;

/// Browsers limit how often the history may be written, and a drag of the scrubber is many changes.
const QUIET_MILLIS: u32 = 250;

thread_local!(static PENDING: RefCell<Option<Timeout>> = const { RefCell::new(None) });

pub fn open_first() -> App {
    let mut state = State { progress: preferences::progress(), ..State::default() };
    open_current(&mut state);
    keep_for_rescue(&state);
    App::new(state)
}

pub(super) fn connect(app: App) {
    listen("popstate", move |_| app.change(open_current));
    listen("beforeunload", move |_| app.peek(remember));
}

fn open_current(state: &mut State) {
    let location = window().location();
    let [query, fragment] = [location.search(), location.hash()]
        .map(|part| part.unwrap_or_default().chars().skip(1).collect::<String>());
    let remembered = window()
        .history()
        .and_then(|history| history.state())
        .ok()
        .and_then(|saved| saved.as_string());
    let addressed = Link::parse(&query, &fragment);
    if let Ok(link) = &addressed {
        state.look = link.look.clone();
    }
    state.look.theme = state.look.theme.take().or_else(preferences::theme);
    match remembered.map_or(addressed, |saved| Link::parse("", &saved)) {
        Ok(link) => open(state, link),
        Err(why) => state.player.view.complain(why),
    }
}

/// A scenario that does not parse goes to the editor, where it can be mended.
fn open(state: &mut State, link: Link) {
    state.dialog = None;
    state.message = None;
    let player = &mut state.player;
    if let Err(why) = player.open(&link) {
        player.view.complain(why);
        if let Some(text) = link.edited.or(link.scenario) {
            player.view.draft = None;
            player.type_draft(&text);
            player.view.panel = Panel::Scenario;
        }
    }
}

/// Opens something as a new entry of the history. An embed leaves its host's history alone.
fn visit(state: &mut State, link: Link, fragment: &str) {
    remember(state);
    if !host::is_embedded() {
        let _ = window()
            .history()
            .and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(fragment)));
    }
    open(state, link);
}

/// Opens a chapter or the like, or with `None` free play.
pub fn go(app: App, item: Option<&'static Item>) {
    app.change(|state| {
        preferences::achieve(state, WELCOMED);
        let fragment = item.map_or("#".into(), |item| format!("#chapter={}", item.name));
        visit(
            state,
            Link { chapter: item.map(|item| item.name.into()), ..Link::default() },
            &fragment,
        );
    })
}

pub fn open_text(state: &mut State, text: String) {
    visit(state, Link { scenario: Some(text), ..Link::default() }, "#");
}

pub fn url_of(link: &Link) -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}#{}", address.split(['?', '#']).next().unwrap_or_default(), link.fragment())
}

pub(super) fn remember_soon(app: App) {
    app.peek(keep_for_rescue);
    PENDING.set(Some(Timeout::new(QUIET_MILLIS, move || app.peek(remember))));
}

fn remember(state: &State) {
    let link = state.player.bookmark();
    let _ =
        window().history().and_then(|history| history.replace_state(&link.fragment().into(), ""));
}

/// After a panic no Rust can run, so `boot.js` must find the text already there.
fn keep_for_rescue(state: &State) {
    if let Some(field) = find("#rescue-text") {
        field.unchecked_into::<HtmlTextAreaElement>().set_value(state.player.editor_text());
    }
}
