//! The top bar: what is open, the rules, and the ways to everything else.

use crate::app::App;
use crate::browser::{preferences, presenter};
use crate::dialogs::Dialog;
use crate::widgets::{Button, Icon, block, button, each, icon, icon_button, span, when};
use groupsim_player::core::language::Subject;
use groupsim_player::core::vocabulary::Rules;
use groupsim_player::core::words::rules_title;
use leptos::prelude::*;

pub fn header(app: App) -> AnyView {
    let content = app.watch(
        |state| {
            let plan = state.player.plan();
            let title =
                state.player.guide.as_ref().map_or(plan, |guide| &guide.plan).script.title.clone();
            (title, plan.rules, state.shown_group(), state.look.locked, state.presenting.is_some())
        },
        move |&(ref title, model, group, locked, is_presenting)| {
            let menu = Button::holding(vec![
                span("muted", "Learn:"),
                span("clipped", title.as_deref().unwrap_or("Free play")),
                icon(Icon::Down),
            ]);
            let tools = [
                when(!locked, || button("Compare").on(app.opens(Dialog::Compare))),
                each(group.filter(|_| !locked), |group| {
                    button("Settings").on(app.opens(Dialog::Settings(Subject::Group(group))))
                }),
                button("Share").on(app.opens(Dialog::Share)),
                icon_button(Icon::Theme, "Switch theme").on(app.does(preferences::switch_theme)),
                icon_button(Icon::Present, "Presenter mode")
                    .pressed(is_presenting)
                    .on(app.does(presenter::toggle)),
                icon_button(Icon::Help, "Help and keys").on(app.opens(Dialog::Help)),
            ];
            block(
                "bar",
                [
                    when(!locked, || menu.class("menu").on(app.opens(Dialog::Learn))),
                    rules(app, model, locked),
                    block("tools", tools),
                ],
            )
        },
    );
    view! { <header><h1>"Consumer groups"</h1>{content}</header> }.into_any()
}

pub fn rules(app: App, current: Rules, locked: bool) -> AnyView {
    let choices = each(Rules::ALL, |&model| {
        button(rules_title(model))
            .pressed(model == current)
            .disabled(locked)
            .on(app.does(move |state| state.player.switch_rules(model)))
    });
    view! { <div class="rules" role="group" aria-label="Rules">{span("muted", "Rules")}{block("segments", [choices])}</div> }
        .into_any()
}
