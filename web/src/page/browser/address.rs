//! The address bar: what it opens, and going to something else.

use super::entry::{self, Entry, Saved};
use super::work::{self, Work};
use super::{host, preferences};
use crate::app::{App, State};
use groupsim_player::core::language::script::Panel;
use groupsim_player::core::vocabulary::Rules;
use groupsim_player::core::words::edits;
use groupsim_player::document::content::{Item, Shelf};
use groupsim_player::lessons::quiz::Sitting;
use groupsim_player::playback::session::HalfParsed;
use groupsim_player::share::link::Check;
use groupsim_player::share::link::Link;
use groupsim_player::share::packed;
use groupsim_web::dom;
use groupsim_web::dom::listen;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

pub fn open_first() -> App {
    let mut state = State { progress: preferences::progress(), ..State::default() };
    let is_new = entry::saved().is_none();
    preferences::recall(&mut state);
    open_current(&mut state);
    let has_draft = state.player.view.draft.is_some();
    if is_new && state.is_first_screen() && !host::is_embedded() && !has_draft {
        state.player.view.panel = preferences::panel().unwrap_or(Panel::Timeline);
    }
    state.offered = is_new.then(|| work_to_offer(&state)).flatten();
    entry::keep_for_rescue(&state);
    App::new(state)
}

/// The latest work that was left at this address, or on the front page, at any. Only an embed offers it twice.
fn work_to_offer(state: &State) -> Option<Work> {
    let (location, here) = (window().location(), entry::address_digest());
    let options = [location.search(), location.hash()].map(Result::unwrap_or_default).concat();
    let is_front_page = options.is_empty() && !host::is_embedded();
    let mut left =
        entry::other_work().into_iter().filter(|_| !state.look.locked && !state.look.is_unseen);
    left.find(|work| is_front_page || work.address == here)
        .filter(|work| host::is_embedded() || work::is_news(work))
}

pub(super) fn connect(app: App) {
    listen("popstate", move |_| {
        entry::hold();
        once_current_is_parsed(move || {
            app.change(|state| {
                entry::note_as_left(state);
                open_current(state);
            })
        })
    });
}

fn addressed() -> (Link, Option<String>) {
    let location = window().location();
    let [query, fragment] = [location.search(), location.hash()].map(Result::unwrap_or_default);
    Link::read(query.get(1..).unwrap_or_default(), fragment.get(1..).unwrap_or_default())
}

/// The scenario that the present entry is likely to open.
fn current_text() -> Option<String> {
    let link = match entry::saved() {
        Some(saved) => Link::read("", saved.lines().next()?).0,
        None => addressed().0,
    };
    link.edited.or(link.scenario)
}

pub fn once_current_is_parsed(open: impl FnOnce() + 'static) {
    once_parsed(current_text(), Box::new(open))
}

/// The text is parsed in tasks of its own, so that `open` finds its plan ready.
pub fn once_parsed(text: Option<String>, open: Box<dyn FnOnce()>) {
    let Some(text) = text else { return open() };
    dom::soon(move || {
        let Some(half) = HalfParsed::of(text) else { return open() };
        dom::soon(move || {
            half.finish();
            dom::soon(open)
        })
    })
}

fn open_current(state: &mut State) {
    let (addressed, mistake) = addressed();
    state.look = addressed.look.clone();
    state.look.theme = state.look.theme.take().or_else(preferences::theme);
    match entry::recall() {
        Some(saved) => resume(state, Saved::read(&saved)),
        None => open(state, addressed, "", Entry { complaint: mistake, ..Entry::default() }),
    }
}

fn resume(state: &mut State, Saved { bookmark, entry, kept }: Saved) {
    let (link, mistake) = Link::read("", bookmark);
    open(state, link, kept, Entry { complaint: entry.complaint.or(mistake), ..entry });
}

/// A scenario that does not parse goes to the editor, where it can be mended.
fn open(state: &mut State, link: Link, kept: &str, mut entry: Entry) {
    state.offered = None;
    state.dialog = None;
    state.message = None;
    (state.tapped, state.shown_run, state.wants_details) = (None, 0, None);
    (state.opened, state.dragged_to) = (None, None);
    let player = &mut state.player;
    let failure = player.open(&link).err();
    let look = &state.look;
    // In a host's text nobody can mend it, and another run in its place would mislead.
    state.unopened = failure.clone().filter(|_| look.flows || look.locked || !look.shows("side"));
    if state.unopened.is_some() {
        player.pause();
    }
    if failure.is_some() {
        player.history = Default::default();
        if let Some(text) = link.edited.or(link.scenario) {
            player.view.draft = None;
            player.type_draft(&text);
            player.view.panel = Panel::Scenario;
        }
    }
    if failure.is_none() {
        player.resume(kept);
    }
    entry.complaint = failure.or(entry.complaint);
    if let Some(why) = &entry.complaint {
        player.view.complain(why.clone());
    }
    entry::begin(state, entry);
}

/// Goes to a new entry of the history. An embed leaves its host's history alone.
fn push(state: &State, fragment: Option<&str>) {
    entry::remember(state, true);
    if !host::is_embedded() {
        let _ = window()
            .history()
            .and_then(|history| history.push_state_with_url(&JsValue::NULL, "", fragment));
    }
}

fn visit(state: &mut State, link: Link, fragment: &str) {
    push(state, Some(fragment));
    open(state, link, "", Entry::default());
}

/// Opens stored work as it was left.
pub fn reopen(state: &mut State, work: &Work) {
    let Some(run) = work.run() else {
        (state.dialog, state.offered) = (None, None);
        return state.player.view.complain(edits::WORK_GONE.into());
    };
    let (bookmark, kept) = run.split_once('\n').unwrap_or((&run, ""));
    push(state, (work.address != entry::address_digest()).then_some("#"));
    let entry = Entry { work: Some(work.key.clone()), ..Entry::default() };
    resume(state, Saved { bookmark, entry, kept });
}

/// Opens a chapter or the like, or with `None` free play.
pub fn go(app: App, item: Option<&'static Item>) {
    go_to_step(app, item, None)
}

/// `step` counts from 1.
pub fn go_to_step(app: App, item: Option<&'static Item>, step: Option<usize>) {
    app.change(|state| {
        let chapter = item.map(|item| item.name.to_string());
        let follows_course = item.is_none_or(|item| item.shelf == Shelf::Chapter);
        let rules = (state.look.keeps_to_kafka && follows_course).then_some(Rules::Classic);
        let options = [
            chapter.as_ref().map(|name| format!("chapter={name}")),
            rules.map(|rules| format!("rules={rules}")),
        ];
        let fragment = format!("#{}", options.into_iter().flatten().collect::<Vec<_>>().join("&"));
        visit(state, Link { chapter, rules, step, ..Link::default() }, &fragment);
    })
}

/// Opens a quiz with a seed that is short enough to read out to a room.
pub fn take_quiz(app: App, track: Option<&'static str>) {
    let seed = 1 + (js_sys::Math::random() * 9999.0) as u32;
    app.change(|state| {
        let sitting =
            track.and_then(|track| Sitting::of_track(track, seed)).unwrap_or(Sitting::new(seed));
        let fragment = format!("#quiz={}", sitting.name());
        visit(state, Link { quiz: Some(sitting), ..Link::default() }, &fragment);
    })
}

/// Opens "Check my setup", as it was left.
pub fn check(app: App) {
    app.change(|state| visit(state, Link { check: Some(Check::Page), ..Link::default() }, "#check"))
}

pub fn open_link(state: &mut State, link: Link) {
    visit(state, link, "#");
}

pub fn open_text(state: &mut State, text: String) {
    open_link(state, Link::of_file(text));
}

/// Without its options.
pub fn of_page() -> String {
    let address = window().location().href().unwrap_or_default();
    address.split(['?', '#']).next().unwrap_or_default().into()
}

pub fn url_of(link: &Link) -> String {
    format!("{}#{}", of_page(), packed::fragment(link))
}
