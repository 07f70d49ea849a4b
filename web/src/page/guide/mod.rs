//! The panel that guides a learner through a chapter, a challenge or the quiz.

mod challenge;
mod drills;
mod placing;
mod quiz;
mod step;

use crate::app::{App, State};
use crate::browser::address;
use crate::dialogs::Dialog;
use challenge::ChallengePanel;
use groupsim_player::document::content::Item;
use groupsim_player::document::tracks::tracks;
use groupsim_player::lessons::guide::Guide;
use groupsim_player::lessons::quiz::Sitting;
use groupsim_player::playback::session::Session;
use groupsim_web::widgets::{Button, Press, each, when};
use leptos::prelude::*;
use quiz::QuizPanel;
use step::StepPanel;

#[component]
pub fn GuidePanel(app: App) -> impl IntoView {
    let kind = |state: &State| {
        Some((state.player.guide.as_ref()?.is_challenge(), state.player.quiz().is_some()))
    };
    app.watch(kind, move |kind| {
        each(kind, |(is_challenge, is_quiz)| {
            let content = match is_challenge {
                true => view! { <ChallengePanel app /> }.into_any(),
                false if is_quiz => view! { <QuizPanel app /> }.into_any(),
                false => view! { <StepPanel app /> }.into_any(),
            };
            view! { <section class="guide" aria-label="Guide">{content}</section> }
        })
    })
}

/// Words that a screen reader says as they change.
#[component]
fn Spoken(children: Children) -> impl IntoView {
    view! { <div class="said" aria-live="polite">{children()}</div> }
}

/// How far the lesson has come. While the run is on its way to a step, "Skip ahead" stands here instead.
#[component]
fn Where(app: App, is_travelling: bool, children: Children) -> impl IntoView {
    view! {
        <div class="where">
            <div class=if is_travelling { "unseen" } else { "place muted" }>{children()}</div>
            {when(is_travelling, || view! { <Button label="Skip ahead" on_press=with_guide(app, Guide::forward) /> })}
        </div>
    }
}

/// How a prediction went, and the right answer.
#[component]
fn Verdict(was_right: Option<bool>, answer: String) -> impl IntoView {
    let (class, verdict) = match was_right {
        Some(true) => ("verdict right", "You were right. "),
        Some(false) => ("verdict wrong", "Not so. "),
        None => ("", ""),
    };
    view! { <span class=class>{verdict}</span><span class="verdict">{format!("Answer: {answer}. ")}</span> }
}

/// Leads on from something finished: to what follows it, to the quiz that ends a later track, or to the other tracks.
#[component]
fn Onward(app: App, next: Option<&'static Item>) -> impl IntoView {
    let track = app.peek(|state| state.player.item()?.track());
    let quiz =
        track.filter(|_| next.is_none()).and_then(|track| Sitting::of_track(track.name, 0)?.track);
    let has_others = track.is_some() && tracks().len() > 1;
    let end = match (quiz, has_others) {
        (Some(_), _) => "Next: the quiz",
        (None, true) => "Next: more tracks",
        (None, false) => "Free play",
    };
    let label = next.map_or(end.into(), |item| format!("Next: {}", item.title()));
    let on_press = move || {
        if quiz.is_some() {
            return address::take_quiz(app, quiz);
        }
        if next.is_none() && has_others {
            return app.change(|state| state.dialog = Some(Dialog::Learn));
        }
        let is_on_call = app.peek(|state| state.player.is_on_call());
        address::go(app, next);
        app.change(|state| state.player.view.is_on_call = is_on_call);
    };
    view! { <Button label class="primary" on_press /> }
}

fn with_guide(app: App, act: impl Fn(&mut Guide, &mut Session) + Send + 'static) -> Press {
    app.does(move |state| state.player.with_guide(&act))
}
