//! Which parts show, and in what order.

use crate::app::{App, State};
use crate::widgets::{block, nothing, when};
use crate::{comparison, dialogs, guide, header, side, stage, story, transport};
use groupsim_player::core::language::shown::{Piece, Shown};
use groupsim_player::link::PANELS;
use leptos::prelude::*;

/// The pieces that show: those that the link names, or else a chapter's step, or else all.
pub fn shown(state: &State) -> Shown {
    let (look, guide) = (&state.look, state.player.guide.as_ref().filter(|guide| !guide.exploring));
    let mut shown = look.shown.or(guide.map(|guide| guide.step().shown)).unwrap_or(Shown::USUAL);
    // A host that asks for a panel by name gets it.
    for (panel, piece) in [("side", Piece::Panel), ("transport", Piece::Playback)] {
        if look.panels.is_some() && look.shown.is_none() && look.shows(panel) {
            shown = shown.with(piece);
        }
    }
    if look.locked { shown.without(Piece::Actions) } else { shown }
}

fn classes(state: &State) -> String {
    let (session, look) = (&state.player.session, &state.look);
    let flags = [
        (true, "app"),
        (state.fits, "fits"),
        (look.compact, "compact"),
        (look.flows, "flows"),
        (state.player.guide.is_some(), "guided"),
        (!shown(state).has(Piece::Playback), "plain-playback"),
        (stage::is_hurried(state), "hurried"),
        (state.presenting.is_some(), "presenting"),
        (session.is_playing() && !state.is_off_screen && state.dialog.is_none(), "playing"),
    ];
    flags
        .iter()
        .filter(|(is_set, _)| *is_set)
        .map(|(_, class)| *class)
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn page(app: App) -> AnyView {
    let parts = app.watch(
        |state| (PANELS.map(|panel| state.look.shows(panel)), state.look.locked),
        move |_| {
            let shows = |panel| app.peek(|state| state.look.shows(panel));
            let has_side = shows("side");
            view! {
                {if shows("header") {
                    header::header(app)
                } else {
                    view! { <header class="unseen"><h1>"Consumer groups"</h1></header> }.into_any()
                }}
                <main>
                    {block("narration", [guide::guide(app), when(shows("caption"), || story::story(app))])}
                    {when(shows("stage"), || stages(app))}
                    {when(shows("transport"), || transport::transport(app))}
                    {app.watch(
                        move |state| has_side && shown(state).has(Piece::Panel) && state.player.session.runs.len() == 1,
                        move |&shows| if shows { side::side(app) } else { nothing() },
                    )}
                    {crate::notices::notices(app)}
                    {story::announcer(app)}
                </main>
            }
            .into_any()
        },
    );
    view! { <div class=app.text(classes)>{parts} {dialogs::dialog(app)}</div> }.into_any()
}

fn stages(app: App) -> AnyView {
    app.watch(
        |state| state.player.session.runs.len() == 2,
        move |&is_compared| match is_compared {
            true => block(
                "stages two",
                [stage::stage(app, 0), stage::stage(app, 1), comparison::comparison(app)],
            ),
            false => block("stages", [stage::stage(app, 0)]),
        },
    )
}
