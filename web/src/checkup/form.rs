//! What is asked, and what was understood. Each change counts at once.

use super::{Section, store};
use groupsim_checkup::Checkup;
use groupsim_checkup::diagnose::{Source, Topic};
use groupsim_checkup::form::{Field, Remark};
use groupsim_web::widgets::{Folded, Icon, IconButton, Select, each, when};
use leptos::prelude::*;

/// More ignored keys than this are folded away.
const FEW: usize = 6;
/// A longer one needs a row of its own.
const LONGEST_CHOICE: usize = 12;

type Setter = fn(&mut Checkup, Topic, &str);

#[component]
pub(super) fn Questions() -> impl IntoView {
    store::watch(Checkup::form, |form| {
        each(form, |form| {
            view! {
                <Section class="questions panel" title="Your service">
                    {each(form.questions.into_iter().enumerate(), |(index, field)| view! {
                        <EntryField id=format!("question-{index}") field set=Checkup::answer />
                    })}
                    <BlockChooser blocks=form.blocks chosen=form.block />
                </Section>
            }
        })
    })
}

#[component]
fn BlockChooser(blocks: Vec<(usize, String)>, chosen: Option<usize>) -> impl IntoView {
    const LABEL: &str = "Which set of logged settings?";
    let choices =
        blocks.iter().map(|(index, place)| (index.to_string(), format!("From {place}"))).collect();
    let on_change =
        |index: String| store::change(|checkup| checkup.choose_block(index.parse().unwrap_or(0)));
    when(!blocks.is_empty(), || {
        view! {
            <div class="entry-field"><span class="what">{LABEL}</span><Select name=LABEL choices chosen=chosen.unwrap_or(0).to_string() on_change /></div>
        }
    })
}

#[component]
pub(super) fn SettingsInForce() -> impl IntoView {
    let correct: Setter = |checkup, topic, text| {
        if let Topic::Value(key) = topic {
            checkup.correct(key, text)
        }
    };
    let fields = |kind: &str, fields: Vec<Field>, set: Setter| {
        each(fields.into_iter().enumerate(), |(index, field)| {
            view! { <EntryField id=format!("{kind}-{index}") can_undo=field.source == Source::Corrected field set /> }
        })
    };
    store::watch(Checkup::form, move |form| {
        each(form, |form| {
            view! {
                <Section class="understood panel" title="Settings in force">
                    <p class="muted">"Correct any of them, or try another value."</p>
                    {fields("value", form.settings, correct)}
                    <Listed title="Broker settings" count=form.brokers.len()>{fields("broker", form.brokers, Checkup::answer)}</Listed>
                    <Listed title="Ignored" count=form.ignored.len()>{each(form.ignored, |remark| view! { <IgnoredKey remark /> })}</Listed>
                </Section>
            }
        })
    })
}

#[component]
fn Listed(title: &'static str, count: usize, children: Children) -> impl IntoView {
    let open = count <= FEW;
    when(count > 0, || view! { <Folded summary=format!("{title}: {count}") open children /> })
}

#[component]
fn IgnoredKey(remark: Remark) -> impl IntoView {
    view! {
        <div class="aside-key">
            <span class="code">{remark.name}</span><span class="place">{remark.place}</span><p class="muted">{remark.text}</p>
        </div>
    }
}

#[component]
fn EntryField(
    id: String,
    field: Field,
    set: Setter,
    #[prop(optional)] can_undo: bool,
) -> impl IntoView {
    let Field { topic, label, text, placeholder, choices, remark, source, mistake } = field;
    let about = format!("{id}-about");
    let typed =
        move |event| store::change(|checkup| set(checkup, topic, &event_target_value(&event)));
    let finish = move || store::change(|checkup| checkup.finish(topic));
    let is_wide = !choices.is_empty() && text.len() > LONGEST_CHOICE;
    let (input_id, described_by) = (id.clone(), about.clone());
    let input = match choices.is_empty() {
        true => view! {
            <input
                type="text"
                id=input_id
                aria-describedby=described_by
                aria-invalid=mistake.is_some().then_some("true")
                placeholder=placeholder
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
                prop:value=text
                on:input=typed
                on:change=move |_| finish()
            />
        }.into_any(),
        false => view! {
            <select id=input_id aria-describedby=described_by on:change=move |event| { typed(event); finish() }>
                {each(choices, |(value, label)| {
                    let is_chosen = value == text;
                    view! { <option value=value prop:selected=is_chosen>{label}</option> }
                })}
            </select>
        }.into_any(),
    };
    let undo = when(can_undo, || {
        let on_press = move || store::change(|checkup| checkup.take_back(topic));
        view! { <IconButton icon=Icon::Undo name=format!("Undo the change to {label}") class="small bare" on_press /> }
    });
    let source = match source {
        Source::Pasted => "pasted",
        Source::Corrected => "corrected",
        Source::Default => "default",
        Source::Unknown => "unknown",
    };
    // A long name of a setting may break after each dot.
    let label = each(label.split_inclusive(['.', '_']), |part| view! { {part.to_string()}<wbr /> });
    view! {
        <div class=format!("entry-field {source} {}", if is_wide { "wide" } else { "" })>
            <label class="what" for=id>{label}</label>
            {input}
            {undo}
            <div class="about" id=about>
                <span class="from">{remark}</span>
                <span class="problem" role="alert">{mistake.unwrap_or_default()}</span>
            </div>
        </div>
    }
}
