//! "Check my setup": a page for one's own settings or log, in the run's place.

mod findings;
mod form;
mod paste;
mod pictures;
mod results;
mod store;
mod watching;

pub use watching::banner;

use crate::app::App;
use crate::browser::{self, host, intake, preferences};
use crate::dialogs::Dialog;
use crate::notices;
use crate::widgets::{Button, Icon, block, button, each, icon, paragraph, span, when};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;

#[inline(never)]
pub fn page(app: App) -> AnyView {
    intake::connect(app, paste::take);
    // An embed never takes the focus, unless it has been used.
    if !host::is_embedded() || store::peek(|checkup| checkup.last_watched().is_some()) {
        focus_soon(&[".checkup h2", ".checkup .came-from"]);
    }
    let class = app.text(|_| {
        let is_blank = store::peek(|checkup| !checkup.has_reading());
        if is_blank { "checkup blank" } else { "checkup" }.into()
    });
    let lead = "Paste your consumer’s settings or its log, and watch what goes wrong.";
    view! {
        {header(app)}
        <main class=class>
            <div class="title"><h2 tabindex="-1">"Check my setup"</h2>{paragraph("muted", lead)}</div>
            {block("given", [paste::panel(app), form::questions(app)])}
            {results::results(app)}
            {form::settings(app)}
            {notices::notices(app)}
        </main>
    }
    .into_any()
}

/// The usual header's tools are about the run, which does not show.
fn header(app: App) -> AnyView {
    let (shows, is_locked) = app.peek(|state| (state.look.shows("header"), state.look.locked));
    let menu = vec![span("muted", "Learn:"), span("clipped", "Check my setup"), icon(Icon::Down)];
    let bar = [
        when(!is_locked, || Button::holding(menu).class("menu").on(app.opens(Dialog::Learn))),
        block("tools", [button("Switch theme").on(app.does(preferences::switch_theme))]),
    ];
    let class = if shows { "checking" } else { "unseen" };
    view! { <header class=class><h1>"Consumer groups"</h1>{when(shows, || block("bar", bar))}</header> }
        .into_any()
}

/// Once the views have been drawn, the keyboard goes to the last of these that is there.
fn focus_soon(selectors: &'static [&'static str]) {
    Timeout::new(0, || selectors.iter().for_each(|selector| browser::focus(selector))).forget();
}

fn section(class: &str, title: &str, content: impl Into<Vec<AnyView>>) -> AnyView {
    let (class, name, content) = (class.to_string(), title.to_string(), content.into());
    view! { <section class=class aria-label=name><h3 tabindex="-1">{title.to_string()}</h3>{content}</section> }.into_any()
}

fn card_title(text: &str) -> AnyView {
    view! { <h4>{text.to_string()}</h4> }.into_any()
}

/// It may break after each dot, as a long name of a setting must.
fn breakable(text: &str) -> AnyView {
    each(text.split_inclusive(['.', '_']), |part| view! { {part.to_string()}<wbr /> }.into_any())
}
