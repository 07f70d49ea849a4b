//! The tracks, each with its chapters, challenges and quiz.

use super::{Dialog, Sheet};
use crate::app::App;
use crate::browser::{address, entry};
use groupsim_player::document::content::{Item, Shelf};
use groupsim_player::document::tracks::{LESSON, Track, tracks};
use groupsim_player::lessons::quiz::Sitting;
use groupsim_player::panels::plan::{Setting, plan};
use groupsim_web::files;
use groupsim_web::widgets::{Button, Glyph, Icon, each, when};
use leptos::prelude::*;

#[component]
pub(super) fn Learn(app: App) -> impl IntoView {
    view! {
        <Sheet app title="Learn" class="learn">
            <div class="tracks">{each(tracks(), |track| view! { <TrackShelf app track /> })}</div>
            <div class="buttons">
                <Button label="Free play" on_press=move || address::go(app, None) />
                {when(!entry::other_work().is_empty(), || view! { <Button label="Your work" on_press=app.opens(Dialog::Work) /> })}
            </div>
        </Sheet>
    }
}

#[component]
fn TrackShelf(app: App, track: &'static Track) -> impl IntoView {
    let is_lesson = track.name == LESSON.name;
    let items = match is_lesson {
        true => view! { <LessonShelves app track /> }.into_any(),
        false => {
            let mut numbers = 1..;
            let items = each(track.items, |item| match item.shelf {
                Shelf::Challenge => item_button(app, item, "Challenge ".into()),
                Shelf::Chapter | Shelf::Comparison => {
                    item_button(app, item, format!("{} ", numbers.next().unwrap_or(0)))
                }
            });
            view! { {items}<QuizEntry app track label="Quiz" /> }.into_any()
        }
    };
    view! {
        <div class=if is_lesson { "track wide" } else { "track" } role="group" aria-label=track.title>
            <div class="track-head">
                <h3>{track.title}</h3>
                {each(track.minutes, |minutes| view! { <span class="muted">{format!("about {minutes} min")}</span> })}
                <Button label="Plan" name="Plan and answers" class="link plan" on_press=move || save_plan(app, track) />
            </div>
            {items}
        </div>
    }
}

fn save_plan(app: App, track: &Track) {
    let keeps_to_kafka = app.peek(|state| state.look.keeps_to_kafka);
    let setting = Setting { address: &address::of_page(), keeps_to_kafka };
    files::save(&format!("plan-{}.html", track.name), "text/html", &plan(track, &setting))
}

/// Module 2.1 is long enough for a column of each kind.
#[component]
fn LessonShelves(app: App, track: &'static Track) -> impl IntoView {
    let shelf = |shelf: Shelf| {
        let items = track.items.iter().filter(|item| item.shelf == shelf);
        each(items.zip(1..), |(item, number)| item_button(app, item, format!("{number} ")))
    };
    view! {
        <div class="shelves">
            <div class="shelf"><h4>"Chapters"</h4>{shelf(Shelf::Chapter)}</div>
            <div class="shelf">
                <h4>"Side by side"</h4>
                {shelf(Shelf::Comparison)}
                <h4>"Quiz"</h4>
                <QuizEntry app track label="Seven predictions" />
                <h4>"Your own service"</h4>
                <Button label="Check my setup" class="item" on_press=move || address::check(app) />
            </div>
            <div class="shelf"><h4>"Challenges"</h4>{shelf(Shelf::Challenge)}</div>
        </div>
    }
}

#[component]
fn QuizEntry(app: App, track: &'static Track, label: &'static str) -> impl IntoView {
    each(Sitting::of_track(track.name, 0), |sitting| {
        let best = app.peek(|state| state.progress.best_quiz_score(sitting.track));
        let best = best.map(|score| format!(" best: {score} of {}", sitting.length()));
        view! {
            <Button label class="item" on_press=move || address::take_quiz(app, sitting.track)>
                {each(best, |best| view! { <span class="muted">{best}</span> })}
            </Button>
        }
    })
}

fn item_button(app: App, item: &'static Item, lead: String) -> AnyView {
    let is_done = app.peek(|state| state.progress.has(item.name));
    view! {
        <Button class="item" on_press=move || address::go(app, Some(item))>
            <span class="muted">{lead}</span>
            <span>{item.title()}</span>
            {when(is_done, || view! { <Glyph icon=Icon::Check /><span class="unseen">" (done)"</span> })}
        </Button>
    }
    .into_any()
}
