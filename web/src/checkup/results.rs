//! What the simulation found: findings, the log in plain words, thresholds and incidents.

use super::copying::ReportButtons;
use super::findings::{Finding, Quote, class_of};
use super::pictures::{CostBar, ProgressBar, ThresholdScale};
use super::watching::WatchButton;
use super::{Section, store};
use groupsim_checkup::diagnose::logs::Level;
use groupsim_checkup::results::{ConsumerCard, IncidentCard, LogLine, Results};
use groupsim_checkup::{Checkup, Progress, Watch};
use groupsim_web::widgets::{Button, Folded, each, when};
use leptos::prelude::*;
use std::sync::Arc;

#[component]
pub(super) fn Outcome() -> impl IntoView {
    let class = store::text(|| {
        if store::peek(Checkup::progress).is_some() { "results stale" } else { "results" }.into()
    });
    let verdict = store::text(|| {
        let settled =
            store::peek(|checkup| checkup.results().filter(|_| checkup.progress().is_none()));
        settled.map(|results| results.verdict.clone()).unwrap_or_default()
    });
    let progress = store::watch(Checkup::progress, |progress| match progress {
        Some(Progress::Simulating(percent)) => {
            view! { <ProgressBar label="Simulating" percent /> }.into_any()
        }
        Some(Progress::Reading(_)) | None => ().into_any(),
    });
    let content = store::watch(Checkup::results, |results| {
        each(results, |results| view! { <Sections results /> })
    });
    view! { <div class=class><p class="unseen" role="status">{verdict}</p>{progress}{content}</div> }
}

#[component]
fn Sections(results: Arc<Results>) -> impl IntoView {
    let Results {
        verdict,
        tone,
        reasons,
        consumers,
        findings,
        improvements,
        thresholds,
        incidents,
        incident_group,
        log,
        unrecognised,
        notes,
    } = Arc::unwrap_or_clone(results);
    view! {
        {when(!consumers.is_empty(), || view! { <Consumers consumers /> })}
        <section class=format!("findings {}", class_of(tone)) aria-label="Verdict">
            <div class="verdict panel">
                <h3 tabindex="-1">{verdict}</h3>
                <ReportButtons />
                {each(reasons, |reason| view! { <p>{reason}</p> })}
            </div>
            {each(findings, |finding| view! { <Finding finding /> })}
        </section>
        {when(!improvements.is_empty(), || view! {
            <Section title="Could be better">{each(improvements, |finding| view! { <Finding finding /> })}</Section>
        })}
        {when(!log.is_empty(), || view! { <ExplainedLog log unrecognised /> })}
        {when(!thresholds.is_empty(), || view! {
            <Section title="Where it breaks">
                <div class="cards">{each(thresholds, |(scale, watch)| {
                    let summary = watch.summary.clone();
                    view! { <Card class="edge panel" watch><ThresholdScale scale /><p class="muted">{summary}</p></Card> }
                })}</div>
            </Section>
        })}
        {when(!incidents.is_empty(), || view! {
            <Section title="What an incident costs">
                <div class="cards">{each(incidents, |incident| view! { <Incident incident /> })}</div>
                <p class="muted">{incident_group}" “Unread” is the time in which a partition is not read, added up over all partitions. “Repeated” and “Lost” count records."</p>
            </Section>
        })}
        {when(!notes.is_empty(), || view! {
            <Section class="notes" title="Assumed">{each(notes, |note| view! { <p class="muted">{note}</p> })}</Section>
        })}
    }
}

#[component]
fn Consumers(consumers: Vec<ConsumerCard>) -> impl IntoView {
    let title = format!("{} consumers in your text", consumers.len());
    let buttons = each(consumers.into_iter().enumerate(), |(index, consumer)| {
        let ConsumerCard { title, outcome, tone, is_chosen } = consumer;
        let on_press = move || store::change(|checkup| checkup.choose_consumer(index));
        view! {
            <Button class=format!("consumer {}", class_of(tone)) pressed=is_chosen on_press>
                <span>{title}</span>
                <b>{outcome}</b>
            </Button>
        }
    });
    view! { <Section title><div class="cards">{buttons}</div></Section> }
}

#[component]
fn Card(class: &'static str, watch: Watch, children: Children) -> impl IntoView {
    let title = watch.title.clone();
    view! {
        <div class=class>
            <div class="card-head"><h4>{title}</h4><WatchButton watch label="Watch" class="small" /></div>
            {children()}
        </div>
    }
}

#[component]
fn Incident(incident: IncidentCard) -> impl IntoView {
    let summary = incident.watch.summary.clone();
    let bars = each(incident.costs, |(measure, bar)| {
        view! { <CostBar class=measure.title().to_ascii_lowercase() label=measure.title() bar /> }
    });
    view! { <Card class="mishap panel" watch=incident.watch><p class="muted">{summary}</p><div class="measures">{bars}</div></Card> }
}

#[component]
fn ExplainedLog(log: Vec<LogLine>, unrecognised: Option<String>) -> impl IntoView {
    let (routine, others): (Vec<_>, Vec<_>) =
        log.into_iter().partition(|line| line.level == Level::Routine);
    let (summary, open) = (format!("Routine messages: {}", routine.len()), others.is_empty());
    view! {
        <Section title="What the log says">
            <div class="explained panel">
                {each(others, |line| view! { <ExplainedLine line /> })}
                {when(!routine.is_empty(), || view! {
                    <Folded summary open>{each(routine, |line| view! { <ExplainedLine line /> })}</Folded>
                })}
                {each(unrecognised, |place| view! { <p class="muted">{format!("Not recognised: {place}.")}</p> })}
            </div>
        </Section>
    }
}

#[component]
fn ExplainedLine(line: LogLine) -> impl IntoView {
    let (level, explanation) = (line.level.name(), line.explanation);
    let writer = if line.is_from_broker { "broker" } else { "client" };
    view! {
        <div class=format!("log-line is-{level}")>
            <div class="tags"><span class="tag">{level}</span><span class="muted">{writer}</span></div>
            <div><Quote line /><p>{explanation}</p></div>
        </div>
    }
}
