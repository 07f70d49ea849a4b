//! The run as a link, an embed, a QR code, or a file.

use super::copyable;
use crate::app::App;
use crate::browser::{address, files};
use crate::side;
use crate::widgets::{block, button, each, paragraph, subheading, when};
use groupsim_player::core::vocabulary::GroupId;
use groupsim_player::core::words::edits;
use groupsim_player::export;
use groupsim_player::session::Run;
use leptos::prelude::*;

pub(super) fn share(app: App) -> (String, AnyView) {
    let (url, group) =
        app.peek(|state| (address::url_of(&state.player.link()), state.shown_group()));
    let (has_draft, omission) = app.peek(|state| {
        (state.player.view.draft.is_some(), export::omission(state.player.session.run()))
    });
    let code = match export::qr_code(&url) {
        Some((side, modules)) => view! {
            <svg class="qr" viewBox=format!("0 0 {side} {side}") role="img" aria-label="QR code of the link"><path d=modules /></svg>
        }
        .into_any(),
        None => paragraph("muted", "This run is too long for a QR code. Share the link or the file."),
    };
    let download = |label,
                    name: &'static str,
                    kind: &'static str,
                    write: fn(&Run, GroupId) -> String| {
        each(group, |group| {
            button(label).on(move || {
                files::save(name, kind, &app.peek(|state| write(state.player.session.run(), group)))
            })
        })
    };
    let is_local =
        ["file:", "http://127.", "http://localhost"].iter().any(|start| url.starts_with(start));
    let texts = block(
        "",
        [
            when(has_draft, || paragraph("caveat", edits::DRAFT_LEFT_OUT)),
            subheading("A link to this moment"),
            copyable("link", url.clone(), 3),
            when(is_local, || {
                paragraph("muted", "This page's address works on this computer only.")
            }),
            subheading("For a course page"),
            copyable("embed snippet", export::embed_snippet(&url), 3),
            subheading("Files"),
            block(
                "buttons",
                [
                    side::file_buttons(app),
                    download("Timeline as SVG", "timeline.svg", "image/svg+xml", export::svg),
                    download("Timeline as Mermaid", "timeline.mmd", "text/plain", export::mermaid),
                    download("Log as text", "groupsim.log", "text/plain", |run, _| {
                        export::log(run)
                    }),
                ],
            ),
            each(omission, |note| paragraph("caveat", note)),
        ],
    );
    ("Share".into(), block("share", [texts, code]))
}
