//! The bar under the stage: another group, the brokers, and a key to the lines.

use super::Cues;
use crate::app::App;
use crate::dialogs::Dialog;
use crate::header;
use crate::widgets::{Icon, block, button, span, when};
use groupsim_player::controls::Control;
use groupsim_player::core::language::script::{Part, Point};
use groupsim_player::core::trace::Scope;
use groupsim_player::core::words::counted;
use leptos::prelude::*;

pub(super) fn cluster(app: App) -> AnyView {
    app.watch(
        |state| {
            let (player, has_header) = (&state.player, state.look.shows("header"));
            let rules = (!has_header).then_some(player.plan().rules);
            (
                player.session.run().present().snapshot(Scope::OUTLINE).brokers,
                Cues::of(state),
                rules,
            )
        },
        move |&(ref all, cues, rules)| {
            let down = all.iter().filter(|broker| !broker.is_up).count();
            let brokers = counted(all.len() as u64, "broker")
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
                        None => block(
                            "legend",
                            [
                                span("reading", "reading"),
                                span("held", "held, not read"),
                                span("stale", "thinks it still owns"),
                            ],
                        ),
                    },
                ],
            )
        },
    )
}
