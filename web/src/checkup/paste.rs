//! Where text comes in, and what has come in so far. Once read, it is never shown.

use super::pictures::ProgressBar;
use super::{focus_soon, store};
use crate::intake;
use groupsim_checkup::core::vocabulary::Client;
use groupsim_checkup::core::words::counted;
use groupsim_checkup::diagnose::MAX_BYTES;
use groupsim_checkup::{Checkup, EXAMPLES, Label, Origin, Progress, grouped};
use groupsim_web::widgets::{Alert, Button, Folded, Glyph, Icon, IconButton, Scroller, each, when};
use leptos::html::Textarea;
use leptos::prelude::*;

/// A few words that say nothing by themselves are left to the box, as part of what is being typed.
pub(super) fn take(origin: Origin, text: Result<String, String>) -> bool {
    store::change(|checkup| {
        let text = match text {
            Ok(text) => text,
            Err(why) => {
                checkup.problem = Some(why);
                return true;
            }
        };
        let is_fragment = origin == Origin::Pasted && text.len() < 100 && !text.contains('\n');
        let is_left = !checkup.add(origin, text) && is_fragment;
        checkup.problem.take_if(|_| is_left);
        !is_left
    })
}

#[component]
pub(super) fn PastePanel() -> impl IntoView {
    let field = NodeRef::<Textarea>::new();
    let check = move || {
        let Some(field) = field.get_untracked() else { return };
        let text = field.value();
        if !text.trim().is_empty() {
            if store::change(|checkup| checkup.add(Origin::Pasted, text)) {
                field.set_value("");
            }
        } else if store::peek(|checkup| !checkup.labels().is_empty()) {
            focus_soon(&[".checkup .findings h3"]);
        } else {
            let problem = "Paste or type some settings or log lines first.";
            store::change(|checkup| checkup.problem = Some(problem.into()));
            let _ = field.focus();
        }
    };
    let placeholder = store::text(|| {
        match store::peek(|checkup| checkup.labels().is_empty() || checkup.is_example()) {
            _ if store::peek(Checkup::replacing).is_some() => "Paste or drop the replacement",
            true => "Paste settings or a log, or drop a file",
            false => "Add a log, or more settings",
        }
        .into()
    });
    let start_over = || {
        store::change(|checkup| *checkup = Checkup::default());
        focus_soon(&[".checkup textarea"]);
    };
    let is_blank = |checkup: &Checkup| checkup.labels().is_empty();
    view! {
        <section class="paste panel" aria-label="Your text">
            {store::watch(|checkup| (checkup.labels(), checkup.replacing()), |(labels, replacing)| {
                each(labels.into_iter().enumerate(), |(index, label)| view! { <Source index label is_going={replacing == Some(index)} /> })
            })}
            <Tally />
            <textarea
                node_ref=field
                aria-label="Settings or log"
                placeholder=placeholder
                autocomplete="off"
                autocapitalize="off"
                spellcheck="false"
            ></textarea>
            {store::watch(Checkup::progress, |progress| match progress {
                Some(Progress::Reading(percent)) => view! { <ProgressBar label="Reading" percent /> }.into_any(),
                Some(Progress::Simulating(_)) | None => ().into_any(),
            })}
            {store::watch(|checkup| checkup.problem.clone(), |text| view! { <Alert text /> })}
            <div class="buttons">
                <Button label="Check" class="primary" on_press=check />
                <Button label="Choose a file" on_press=|| intake::choose(take) />
                {store::watch(is_blank, move |is_blank| when(!is_blank, || view! { <Button label="Start over" class="link" on_press=start_over /> }))}
            </div>
            <div class="privacy muted">
                <Glyph icon=Icon::Lock />
                <span>"Your text stays in this tab. It is never sent, saved or put in a link."</span>
            </div>
        </section>
        {store::watch(is_blank, |is_blank| when(is_blank, || view! { <Invitation /> }))}
    }
}

#[component]
fn Tally() -> impl IntoView {
    store::watch(
        |checkup| checkup.form().map_or((0, 0), |form| form.tally()),
        |(read, ignored)| {
            let label = format!("{} read, {ignored} ignored", counted(read as u64, "setting"));
            let on_press = || focus_soon(&[".checkup .understood h3"]);
            when(read + ignored > 0, || view! { <Button label class="link tally" on_press /> })
        },
    )
}

#[component]
fn Source(index: usize, label: Label, is_going: bool) -> impl IntoView {
    let (name, detail, example) = match label.origin {
        Origin::Pasted => (label.name, String::new(), None),
        Origin::File(file) => (label.name, file, None),
        Origin::Example(example) => ("example".into(), example.title.into(), Some(example.text)),
    };
    let lines =
        format!("{} line{}", grouped(label.lines as u64), if label.lines == 1 { "" } else { "s" });
    let (removal, remove) =
        (format!("Remove {name}"), move || store::change(|checkup| checkup.remove(index)));
    let detail = if label.is_replacement && detail.is_empty() { "replaced".into() } else { detail };
    let (replacement, can_replace) = (format!("Replace {name}"), example.is_none());
    let replace = move || {
        store::change(|checkup| checkup.toggle_replacing(index));
        focus_soon(&[".checkup .paste textarea"]);
    };
    view! {
        <div class=if is_going { "source going" } else { "source" }>
            <div class="source-head">
                <span class="which">{name}</span>
                <span class="clipped">{detail}</span>
                <span class="muted">{lines}</span>
                {when(can_replace, || view! { <Button label="Replace" name=replacement class="small" pressed=is_going on_press=replace /> })}
                <IconButton icon=Icon::Close name=removal class="small bare" on_press=remove />
            </div>
            {each(example, |text| view! {
                <Folded summary="Show its text">
                    <Scroller class="listing" name="The example’s text">{each(text.lines(), |line| view! { <span>{line}</span> })}</Scroller>
                </Folded>
            })}
        </div>
    }
}

#[component]
fn Invitation() -> impl IntoView {
    let examples = each(&EXAMPLES, |example| {
        let on_press = move || {
            store::change(|checkup| checkup.show_example(example));
            focus_soon(&[".checkup h2"]);
        };
        view! { <Button label=example.title on_press /> }
    });
    let clients = Client::ALL.iter().map(|client| client.title()).collect::<Vec<_>>().join(", ");
    let scope = format!(
        "It simulates {clients}, also when Spring, Kafka Connect or Logstash runs the client. If it does not know your client, it says so. Paste up to {} MB of properties, YAML, code, logs or kafka-consumer-groups output. An excerpt is enough.",
        MAX_BYTES / 1_000_000
    );
    view! {
        <div class="invitation">
            <div class="buttons"><span>"Or try an example:"</span>{examples}</div>
            <p class="muted">{scope}</p>
        </div>
    }
}
