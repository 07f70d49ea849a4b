//! The words that interrupt.

use crate::app::App;
use crate::widgets::{Icon, alert, block, button, icon_button, nothing, paragraph, when};
use leptos::prelude::*;

pub fn notices(app: App) -> AnyView {
    let notice = app.watch(
        |state| {
            (
                state.player.notice.clone().or(state.player.session.halt.clone()),
                state.player.undo.is_some(),
            )
        },
        move |(notice, can_undo)| {
            let dismiss =
                app.does(|state| (state.player.notice, state.player.session.halt) = (None, None));
            block(
                if notice.is_some() { "notice" } else { "unseen" },
                [
                    alert(notice.as_deref()),
                    when(notice.is_some() && *can_undo, || {
                        button("Undo").on(app.does(|state| state.player.undo()))
                    }),
                    when(notice.is_some(), || icon_button(Icon::Close, "Dismiss").on(dismiss)),
                ],
            )
        },
    );
    let progress = app.watch(
        |state| state.player.session.progress(),
        move |progress| match progress {
            Some(percent) => block(
                "notice",
                [
                    paragraph("", &format!("Computing the run: {percent}%")),
                    button("Cancel").on(app.does(|state| state.player.take_over().cancel())),
                ],
            ),
            None => nothing(),
        },
    );
    block("notices", [notice, progress])
}
