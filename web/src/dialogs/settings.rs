//! A group's or a consumer's settings, and the same as Java properties.

use super::copyable;
use crate::app::App;
use crate::widgets::{alert, block, button, each, live, paragraph, select, span, text_input};
use groupsim_player::core::language::Subject;
use groupsim_player::guide::Guide;
use groupsim_player::settings_form::Field;
use leptos::prelude::*;

fn folded(summary: &'static str, is_open: bool, content: AnyView) -> AnyView {
    view! { <details open=is_open><summary>{summary}</summary>{content}</details> }.into_any()
}

pub(super) fn settings(app: App, subject: Subject) -> (String, AnyView) {
    let (name, fields, properties, in_challenge) = app.peek(|state| {
        let player = &state.player;
        let in_challenge = player.guide.as_ref().is_some_and(Guide::is_challenge);
        (
            player.plan().name(subject).to_string(),
            player.settings_fields(subject),
            player.java_properties(subject),
            in_challenge,
        )
    });
    let (edited, error) = (StoredValue::new(fields.clone()), RwSignal::new(String::new()));
    let row = |(index, field): (usize, &Field)| {
        let set = Box::new(move |value| edited.write_value()[index].value = value);
        let input = match field.choices[..] {
            [] => text_input(&field.label, &field.value, &field.default, set),
            _ => select(&field.label, &field.choices, &field.value, set),
        };
        view! { <label class="field">{span("name", &field.label)}{span("muted", field.help)}{input}</label> }.into_any()
    };
    let rows = |advanced: bool| {
        block(
            "form",
            [each(
                fields.iter().enumerate().filter(|(_, field)| field.is_advanced == advanced),
                row,
            )],
        )
    };
    let (basic, advanced) = (rows(false), rows(true));
    let apply = move || {
        let changed: Vec<Field> =
            edited.get_value().into_iter().filter(|field| !fields.contains(field)).collect();
        app.change(|state| match state.player.apply_settings(subject, &changed) {
            Ok(()) => {
                state.dialog = None;
                if in_challenge {
                    state.player.with_guide(Guide::start_judging);
                }
            }
            Err(why) => error.set(why),
        })
    };
    let (effect, verb) = match subject {
        Subject::Group(_) => {
            ("These hold for the whole group from the start, so the run is replayed.", "Apply")
        }
        Subject::Consumer(_) => {
            ("A consumer reads its settings as it starts, so it is restarted.", "Apply and restart")
        }
    };
    let lines = properties.lines().count();
    (
        format!("Settings of {name}"),
        block(
            "settings",
            [
                paragraph("muted", &format!("{effect} Write times like 500ms, 10s or 5m.")),
                basic,
                folded("Batches, offsets and assignors", in_challenge, advanced),
                folded("As Java properties", false, copyable("Java properties", properties, lines)),
                block(
                    "sheet-foot",
                    [
                        live(move || error.get(), |error| alert(Some(error))),
                        button(verb).class("primary submit").on(apply),
                    ],
                ),
            ],
        ),
    )
}
