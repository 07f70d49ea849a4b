//! The bar under the stage: the brokers, another group, and a first visit's offer.

use super::Cues;
use crate::app::App;
use crate::browser::{address, preferences};
use crate::dialogs::Dialog;
use crate::header;
use crate::widgets::{Icon, block, button, icon_button, span, when};
use groupsim_player::content;
use groupsim_player::controls::Control;
use groupsim_player::core::scenario::script::{Part, Point};
use groupsim_player::core::words::counted;
use groupsim_player::progress::WELCOMED;
use leptos::prelude::*;

pub(super) fn cluster(app: App) -> AnyView {
    app.watch(
        |state| {
            let (player, has_header) = (&state.player, state.look.shows("header"));
            let offers = has_header
                && player.guide.is_none()
                && !state.look.locked
                && !state.progress.has(WELCOMED);
            let rules = (!has_header).then_some(player.plan().model);
            (player.session.run().world().shared.brokers_up.clone(), Cues::of(state), offers, rules)
        },
        move |&(ref brokers_up, cues, offers, rules)| {
            let down = brokers_up.iter().filter(|&&is_up| !is_up).count();
            let brokers = counted(brokers_up.len() as u64, "broker")
                + &if down > 0 { format!(", {down} down") } else { String::new() };
            block(
                "cluster",
                [
                    when(!cues.locked, || {
                        button("Add group")
                            .icon(Icon::Plus)
                            .class("small")
                            .on(app.presses(Control::AddGroup))
                    }),
                    when(!cues.locked, || {
                        button(&brokers)
                            .icon(Icon::Down)
                            .class("small")
                            .class(cues.pointed(Point::Part(Part::Brokers)))
                            .class_if(matches!(cues.wanted, Some(Control::Broker(..))), "wanted")
                            .on(app.opens(Dialog::Brokers))
                    }),
                    match rules {
                        Some(model) => header::rules(app, model, cues.locked),
                        None if offers => offer(app),
                        None => block(
                            "legend",
                            [
                                span("reading", "reading"),
                                span("held", "held, not read"),
                                span("stale", "believed, but lost"),
                            ],
                        ),
                    },
                ],
            )
        },
    )
}

fn offer(app: App) -> AnyView {
    block(
        "offer",
        [
            span("", "New here?"),
            button("Start the chapters")
                .class("link")
                .on(move || address::go(app, content::ITEMS.first())),
            icon_button(Icon::Close, "Dismiss the offer")
                .class("small bare")
                .on(app.does(|state| preferences::achieve(state, WELCOMED))),
        ],
    )
}
