//! Bars, scales and meters. Each has its figures as text too.

use groupsim_checkup::diagnose::logs::Certainty;
use groupsim_checkup::results::Bar;
use groupsim_checkup::scale::Scale;
use groupsim_web::widgets::each;
use leptos::prelude::*;

/// The style sheet makes a length or a place of `--at`.
#[component]
fn At(class: &'static str, percent: u64, #[prop(optional)] text: String) -> impl IntoView {
    view! { <span class=class style=("--at", format!("{percent}%"))>{text}</span> }
}

#[component]
pub(super) fn CostBar(#[prop(into)] class: String, label: &'static str, bar: Bar) -> impl IntoView {
    view! {
        <div class=format!("measure {class} {}", if bar.percent == 0 { "nil" } else { "" })>
            <span class="of">{label}</span>
            <At class="length" percent=bar.percent />
            <span class="amount">{bar.label}</span>
        </div>
    }
}

#[component]
pub(super) fn ProgressBar(label: &'static str, percent: u8) -> impl IntoView {
    view! {
        <div class="working" role="progressbar" aria-label=label aria-valuenow=percent.to_string()>
            <span>{format!("{label}: {percent}%")}</span>
            <At class="length" percent=percent.into() />
        </div>
    }
}

#[component]
pub(super) fn ThresholdScale(scale: Scale) -> impl IntoView {
    let Scale { threshold, yours, is_past, ticks } = scale;
    let (class, name) = match &yours {
        None => ("scale", format!("The limit is {}.", threshold.label)),
        Some(yours) => {
            let (class, side) = if is_past {
                ("scale placed-on past", "past")
            } else {
                ("scale placed-on", "within")
            };
            (class, format!("Your {} is {side} the limit of {}.", yours.label, threshold.label))
        }
    };
    view! {
        <div class=class role="img" aria-label=name>
            <At class="track" percent=threshold.percent />
            <At class="brink" percent=threshold.percent />
            <At class="notch limit" percent=threshold.percent text=threshold.label />
            {each(ticks, |tick| view! { <At class="notch" percent=tick.percent text=tick.label /> })}
            {each(yours, |yours| view! {
                <At class="you" percent=yours.percent text=format!("You: {}", yours.label) />
                <At class="pin" percent=yours.percent />
            })}
        </div>
    }
}

/// Three steps, as many of them filled as the log is sure.
#[component]
pub(super) fn Sureness(certainty: Certainty) -> impl IntoView {
    let steps = [Certainty::Possible, Certainty::Likely, Certainty::Proven];
    let classes = steps.map(|step| if certainty <= step { "filled" } else { "" });
    view! { <div class="sureness">{each(classes, |class| view! { <span class=class></span> })}</div> }
}
