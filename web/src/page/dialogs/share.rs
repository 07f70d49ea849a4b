//! The run as a link, an embed, a QR code, or a file.

use super::{Copyable, Sheet};
use crate::app::{App, State};
use crate::browser::address;
use crate::side::FileButtons;
use crate::writer;
use groupsim_player::core::vocabulary::GroupId;
use groupsim_player::core::words::edits;
use groupsim_player::panels::export;
use groupsim_player::playback::session::Session;
use groupsim_player::share::qr;
use groupsim_web::files;
use groupsim_web::widgets::{Button, each, live, when};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// In `picture.js`.
    #[wasm_bindgen(js_name = stageAsSvg)]
    fn stage_as_svg(is_light: bool) -> String;
}

#[component]
pub(super) fn Share(app: App) -> impl IntoView {
    let is_own_lesson = app.peek(|state| {
        let (player, document) = (&state.player, state.player.document());
        let is_as_given = document.item.is_none() && document.edited.is_none();
        document.is_being_written || (player.guide.is_some() && is_as_given)
    });
    let from_start = RwSignal::new(is_own_lesson);
    let select = move |state: &State| {
        let player = &state.player;
        let is_checking = is_own_lesson && player.review.is_pending();
        let unsettled = player.unsettled_questions().into_iter().next().filter(|_| is_own_lesson);
        (from_start.get(), is_checking, unsettled)
    };
    let content = app.watch(select, move |(is_from_start, is_checking, unsettled)| {
        if is_checking {
            return view! { <p class="muted">"Playing your chapter through, to check its answers…"</p> }.into_any();
        }
        if let Some((index, text)) = unsettled {
            return view! { <Unsettled app index text /> }.into_any();
        }
        let url = app.peek(|state| match is_from_start {
            true => address::url_of(&state.player.link_from_start()),
            false => address::url_of(&state.player.link()),
        });
        let coded = url.clone();
        let code = when(is_served(&url), || view! { <QrCode url=coded /> });
        view! { <div><Links app url from_start /><Downloads app /></div>{code} }.into_any()
    });
    view! { <Sheet app title="Share" class="share">{content}</Sheet> }
}

/// Neither a phone nor a course page can open a file on this computer.
fn is_served(url: &str) -> bool {
    url.starts_with("http")
}

/// In place of the links to a chapter that would mark every answer wrong.
#[component]
fn Unsettled(app: App, index: usize, text: String) -> impl IntoView {
    let mend = writer::begins(app, move |player| player.begin_rewording(index));
    let is_locked = app.peek(|state| state.look.locked);
    view! {
        <div>
            <p class="caveat" role="alert">{format!("{} “{text}”", edits::UNSETTLED)}</p>
            <div class="buttons">
                {when(!is_locked, || view! { <Button label="Mend the question" class="primary" on_press=mend /> })}
                <FileButtons app />
            </div>
        </div>
    }
}

#[component]
fn Links(app: App, url: String, from_start: RwSignal<bool>) -> impl IntoView {
    let is_from_start = from_start.get_untracked();
    let has_changes =
        app.peek(|state| state.player.guide.is_some() && state.player.document().edited.is_some());
    let has_draft = app.peek(|state| state.player.view.draft.is_some());
    let is_loopback = ["http://127.", "http://localhost", "http://[::1]"]
        .iter()
        .any(|start| url.starts_with(start));
    let reach = match is_served(&url) {
        true => is_loopback.then_some("This link and its QR code work on this computer only."),
        false => Some(
            "This page is a file, so its link works on this computer only. Hand out the .sim file, or put the page on a web server.",
        ),
    };
    let snippet = is_served(&url).then(|| export::embed_snippet(&url));
    view! {
        {when(has_draft, || view! { <p class="caveat">{edits::DRAFT_LEFT_OUT}</p> })}
        <div class="buttons">
            <Button label="At this moment" pressed=!is_from_start on_press=move || from_start.set(false) />
            <Button label="From the start" pressed=is_from_start on_press=move || from_start.set(true) />
        </div>
        {when(is_from_start && has_changes, || view! { <p class="caveat">{edits::CHANGES_LEFT_OUT}</p> })}
        <h3>"A link"</h3>
        <Copyable name="link" text=url rows=3 />
        {each(reach, |text| view! { <p class="muted">{text}</p> })}
        {each(snippet, |text| view! { <h3>"For a course page"</h3><Copyable name="embed snippet" text rows=3 /> })}
    }
}

#[component]
fn QrCode(url: String) -> impl IntoView {
    let Some((side, modules)) = qr::code(&url) else {
        return view! { <p class="muted">"This run is too long for a QR code. Share the link or the file."</p> }.into_any();
    };
    let is_large = RwSignal::new(false);
    live(
        move || is_large.get(),
        move |pressed| {
            let modules = modules.clone();
            view! {
                <Button class="code" pressed on_press=move || is_large.set(!pressed)>
                    <svg class="qr" viewBox=format!("0 0 {side} {side}") role="img" aria-label="QR code of the link"><path d=modules /></svg>
                    <span>{if pressed { "Make it small" } else { "Fill the screen" }}</span>
                </Button>
            }
        },
    )
}

#[component]
fn Downloads(app: App) -> impl IntoView {
    let (omission, has_stage) = app.peek(|state| {
        (
            export::omission(&state.player.session),
            state.look.shows("stage") && !state.player.is_on_call(),
        )
    });
    view! {
        <h3>"Files"</h3>
        <div class="buttons">
            <FileButtons app />
            {when(has_stage, || view! {
                <Download app label="Stage as SVG" file="stage.svg" kind="image/svg+xml" write=|_, _| stage_as_svg(false) />
            })}
            <Download app label="Timeline as SVG" file="timeline.svg" kind="image/svg+xml" write=export::svg />
            <Download app label="Timeline as Mermaid" file="timeline.mmd" kind="text/plain" write=export::mermaid />
            <Download app label="Log as text" file="groupsim.log" kind="text/plain" write=|session, _| export::log(session) />
        </div>
        {each(omission, |note| view! { <p class="caveat">{note}</p> })}
    }
}

#[component]
fn Download(
    app: App,
    label: &'static str,
    file: &'static str,
    /// Its MIME type.
    kind: &'static str,
    write: fn(&Session, GroupId) -> String,
) -> impl IntoView {
    each(app.peek(|state| state.shown_group()), |group| {
        let on_press =
            move || files::save(file, kind, &app.peek(|state| write(&state.player.session, group)));
        view! { <Button label on_press /> }
    })
}
