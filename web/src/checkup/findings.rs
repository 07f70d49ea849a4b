//! A finding: what goes wrong, its grounds, and the fix with its price.

use super::copying::{Copier, CopyFix};
use super::pictures::{CostBar, Sureness};
use super::store;
use super::watching::WatchButton;
use groupsim_checkup::results::{DiffLine, FindingCard, FixCard, LogLine, Tone};
use groupsim_web::widgets::{each, when};
use leptos::prelude::*;

pub(super) fn class_of(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "is-good",
        Tone::Doubtful => "is-doubtful",
        Tone::Bad => "is-bad",
    }
}

#[component]
pub(super) fn Finding(finding: FindingCard) -> impl IntoView {
    let FindingCard { title, summary, tag, evidence, caveats, grounds, is_example, .. } = finding;
    let costs = each(finding.costs, |(measure, [before, after])| {
        view! {
            <div class="pair">
                <span class="pair-name">{measure.title()}</span>
                <CostBar class="before" label="now" bar=before />
                <CostBar class="after" label="fixed" bar=after />
            </div>
        }
    });
    let proof = finding.watch.map(|watch| {
        let label = if watch.fix.is_some() { "Watch it beside the fix" } else { "Watch it happen" };
        let run = match is_example {
            true => {
                view! { <p class="muted">"This simulation is an example. It does not use the size of your group."</p> }
                    .into_any()
            }
            false => view! { <div class="pairs">{costs}</div> }.into_any(),
        };
        view! { <div class="proof">{run}<WatchButton watch label class="primary" /></div> }
    });
    view! {
        <div class=format!("finding panel {}", class_of(finding.tone))>
            <div class="fault">
                <div class="tags">
                    {each(finding.certainty, |certainty| view! { <Sureness certainty /> })}
                    <span class="tag">{tag}</span>
                </div>
                <h4>{title}</h4>
                <p>{summary}</p>
                {when(!evidence.is_empty(), || view! {
                    <div class="evidence">{each(evidence, |line| view! { <Quote line /> })}</div>
                })}
                {when(!grounds.is_empty(), || view! {
                    <ul class="grounds" aria-label="Based on">{each(grounds, |ground| view! { <li>{ground}</li> })}</ul>
                })}
                {each(caveats, |text| view! { <p class="settle">{text}</p> })}
            </div>
            {each(finding.fix, |card| view! { <Remedy card /> })}
            {each(finding.advice, |advice| view! { <div class="advice"><span class="tag">"What to do"</span><p>{advice}</p></div> })}
            {proof}
        </div>
    }
}

#[component]
fn Remedy(card: FixCard) -> impl IntoView {
    let FixCard { fix, diff, steps } = card;
    let tag = if fix.run.is_some() { "A fix that worked in simulation" } else { "The fix" };
    let (summary, price, text) = (fix.summary.clone(), fix.price.clone(), fix.patch.text());
    let is_one_text = store::peek(|checkup| checkup.fixed_text(&fix).is_some());
    let whole = move || store::peek(|checkup| checkup.fixed_text(&fix));
    view! {
        <div class="remedy">
            <span class="tag">{tag}</span>
            <p class="fix-summary">{summary}</p>
            {when(!diff.is_empty(), || view! { <Diff diff /> })}
            {each(steps, |step| view! { <p class="step">{step}</p> })}
            <div class="buttons">
                {when(!text.is_empty(), || view! { <CopyFix text label="Copy the fix" /> })}
                {when(is_one_text, || view! { <Copier label="Copy my text, fixed" text=whole /> })}
            </div>
            <Price price />
        </div>
    }
}

#[component]
fn Diff(diff: Vec<(DiffLine, String)>) -> impl IntoView {
    let lines = each(diff, |(kind, text)| match kind {
        DiffLine::Place => view! { <span class="place">{text}</span> }.into_any(),
        DiffLine::Removed => view! { <del>{text}</del> }.into_any(),
        DiffLine::Added => view! { <ins>{text}</ins> }.into_any(),
    });
    view! { <div class="diff">{lines}</div> }
}

#[component]
pub(super) fn Quote(line: LogLine) -> impl IntoView {
    view! { <div class="quoted"><span class="code">{line.quote}</span><span class="place">{line.place}</span></div> }
}

#[component]
pub(super) fn Price(price: String) -> impl IntoView {
    view! { <p class="price"><b>"Trade-off: "</b>{price}</p> }
}
