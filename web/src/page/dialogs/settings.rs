//! A group's or a consumer's settings, and the same as Java properties.

use super::{Copyable, Sheet};
use crate::app::{App, State};
use groupsim_player::core::language::Subject;
use groupsim_player::core::vocabulary::Client;
use groupsim_player::lessons::guide::Guide;
use groupsim_player::player::settings_form::{Field, Remark, Target};
use groupsim_player::player::typed;
use groupsim_web::fields;
use groupsim_web::widgets::{
    Alert, Button, Entry, FieldRemark, Folded, Select, TextInput, each, live, when,
};
use leptos::prelude::*;

fn field_id(index: usize) -> String {
    format!("setting-{index}")
}

#[component]
pub(super) fn Settings(app: App, subject: Subject) -> impl IntoView {
    let (name, fields, properties, in_challenge) = app.peek(|state| {
        let player = &state.player;
        let in_challenge = player.guide.as_ref().is_some_and(Guide::is_challenge);
        (
            player.plan().name(subject).to_string(),
            player.settings_fields(subject),
            (player.config_of(subject).client == Client::DEFAULT)
                .then(|| player.java_properties(subject)),
            in_challenge,
        )
    });
    let given = StoredValue::new(fields);
    let prefix = StoredValue::new(typed::settings_of(&name));
    let key_of = move |field: &Field| prefix.get_value() + &field.label;
    let as_typed = move |state: &State, field: &Field| {
        let value = state.player.view.typed.get(&key_of(field))?.into();
        Some(Field { value, ..field.clone() })
    };
    let changed = move |state: &State| -> Vec<Field> {
        given.read_value().iter().filter_map(|field| as_typed(state, field)).collect()
    };
    let remarks = RwSignal::new(Vec::<Remark>::new());
    // A value that is half typed is no mistake, so a field is first marked by Apply.
    let recheck = move || {
        let mut new = app.peek(|state| state.player.check_settings(subject, &changed(state)));
        let old = remarks.get_untracked();
        new.retain(|new| {
            !new.is_error || old.iter().any(|old| old.is_error && old.target == new.target)
        });
        remarks.set(new);
    };
    recheck();
    let rows = |is_advanced: bool| {
        let chosen = given.get_value().into_iter().enumerate();
        each(chosen.filter(|(_, field)| field.is_advanced == is_advanced), |(index, field)| {
            let (key, applied) = (key_of(&field), field.value.clone());
            let on_entry = move |value: String| {
                app.change(|state| state.player.view.typed.set(&key, &value, &applied));
                recheck();
            };
            let field = app.peek(|state| as_typed(state, &field)).unwrap_or(field);
            view! { <SettingRow id=field_id(index) field remarks on_entry /> }
        })
    };
    let shows_advanced = in_challenge || app.peek(changed).iter().any(|field| field.is_advanced);
    let close = move |state: &mut State| {
        state.player.view.typed.discard(&prefix.read_value());
        state.dialog = None;
    };
    let discard = app.watch(
        move |state| !changed(state).is_empty(),
        move |has_changes| {
            when(
                has_changes,
                || view! { <Button label="Discard changes" on_press=app.does(close) /> },
            )
        },
    );
    let (basic, advanced) = (rows(false), rows(true));
    let apply = move || {
        app.change(|state| match state.player.apply_settings(subject, &changed(state)) {
            Ok(()) => {
                close(state);
                if in_challenge {
                    state.player.check_fix();
                }
            }
            Err(found) => {
                let is_wrong = |field: &Field| {
                    found
                        .iter()
                        .any(|remark| remark.is_error && remark.target == Some(field.target))
                };
                if let Some(index) = given.read_value().iter().position(is_wrong) {
                    fields::visit(&field_id(index));
                }
                remarks.set(found);
            }
        })
    };
    let (effect, verb) = match subject {
        Subject::Group(_) => {
            ("These apply to the whole group from the start, so the run is replayed.", "Apply")
        }
        Subject::Consumer(_) => {
            ("A consumer reads its settings as it starts, so it is restarted.", "Apply and restart")
        }
    };
    let error = move || remark_at(remarks, None).map(|remark| remark.text);
    view! {
        <Sheet app title=format!("Settings of {name}") class="settings">
            <p class="muted">{format!("{effect} Write times like 500ms, 10s or 5m.")}</p>
            <div class="form">{basic}</div>
            <Folded summary="Batches, offsets and assignors" open=shows_advanced><div class="form">{advanced}</div></Folded>
            {each(properties, |text| view! {
                <Folded summary="As Java properties"><Copyable name="Java properties" rows=text.lines().count() text /></Folded>
            })}
            <div class="sheet-foot">
                {live(error, |text| view! { <Alert text /> })}
                <div class="buttons">{discard}<Button label=verb class="primary submit" on_press=apply /></div>
            </div>
        </Sheet>
    }
}

/// With no target, the remark on the whole form.
fn remark_at(remarks: RwSignal<Vec<Remark>>, target: Option<Target>) -> Option<Remark> {
    remarks.read().iter().find(|remark| remark.target == target).cloned()
}

#[component]
fn SettingRow(
    id: String,
    field: Field,
    remarks: RwSignal<Vec<Remark>>,
    #[prop(into)] on_entry: Entry,
) -> impl IntoView {
    let Field { label, help, value, default, choices, target, .. } = field;
    let (name, marked) = (label.clone(), id.clone());
    let input = match choices.is_empty() {
        true => view! { <TextInput name value placeholder=default on_input=on_entry /> }.into_any(),
        false => view! { <Select name choices chosen=value on_change=on_entry /> }.into_any(),
    };
    let remark = live(
        move || remark_at(remarks, Some(target)),
        move |remark| {
            let is_error = remark.as_ref().is_some_and(|remark| remark.is_error);
            view! { <FieldRemark field=marked.clone() text=remark.map(|remark| remark.text) is_error /> }
        },
    );
    view! { <label class="field" id=id><span class="name">{label}</span><span class="muted">{help}</span>{input}{remark}</label> }
}
