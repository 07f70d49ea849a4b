//! A chapter's step: its text, its question or task, and the way on.

use super::placing::{Board, Corrections};
use super::{Onward, Spoken, Verdict, Where, with_guide};
use crate::app::{App, State};
use crate::terms::Glossed;
use groupsim_player::core::language::script::{self, Task};
use groupsim_player::core::language::shown::Piece;
use groupsim_player::core::vocabulary::{Rules, time};
use groupsim_player::core::words::{assignment, rules_title};
use groupsim_player::document::content::Item;
use groupsim_player::lessons::guide::{Guide, Reveal};
use groupsim_player::lessons::placing::Dealing;
use groupsim_player::panels::story;
use groupsim_player::player::showing::Prompt;
use groupsim_web::widgets::{Button, Icon, IconButton, each, when};
use leptos::prelude::*;

#[derive(Clone, PartialEq)]
struct Step {
    number: usize,
    count: usize,
    words: Words,
    /// What the run is doing on its way to the step.
    passing: Option<String>,
    /// Where the page holds still: the words of every step, to keep room for.
    reserved: Vec<Words>,
    /// Where no transport shows it.
    clock: Option<String>,
    exploring: bool,
    /// The rules that its words are about, if a link has opened it under others.
    written_for: Option<Rules>,
    next: Option<&'static Item>,
    /// Offering more would take an embed away from its paragraph.
    stands_alone: bool,
}

#[derive(Clone, PartialEq)]
struct Words {
    reveal: Option<Reveal>,
    prompt: Prompt,
    options: Vec<String>,
    dealing: Option<Dealing>,
}

impl Words {
    fn is_question(&self) -> bool {
        !self.options.is_empty() || self.dealing.is_some()
    }
}

fn options(step: &script::Step) -> Vec<String> {
    match &step.task {
        Task::Ask(options) => options.iter().map(|option| option.text.clone()).collect(),
        Task::Read | Task::Try(_) | Task::Place(_) => Vec::new(),
    }
}

/// Each step at its longest.
fn reserved(state: &State, guide: &Guide) -> Vec<Words> {
    let words = |index: usize| {
        let step = &guide.steps()[index];
        Words {
            reveal: (index > guide.excerpt.first)
                .then(|| longest_reveal(guide, index - 1))
                .flatten(),
            prompt: state.look.prompt(guide, step, None),
            options: options(step),
            dealing: guide.dealing(index),
        }
    };
    (guide.excerpt.first..=guide.excerpt.last).map(words).collect()
}

fn longest_reveal(guide: &Guide, asked: usize) -> Option<Reveal> {
    let step = &guide.steps()[asked];
    let answer = match &step.task {
        Task::Place(board) => {
            assignment::placed(&guide.plan, board, &vec![Some(0); board.partitions.len()])
        }
        Task::Read | Task::Try(_) | Task::Ask(_) => {
            options(step).into_iter().max_by_key(String::len)?
        }
    };
    let slots = guide.dealing(asked).map(|dealing| dealing.slots).unwrap_or_default();
    Some(Reveal { was_right: Some(true), answer, slots })
}

impl Step {
    fn of(state: &State) -> Option<Self> {
        let (player, look) = (&state.player, &state.look);
        let (guide, session) = (player.guide.as_ref()?, &player.session);
        let holds_still = player.holds_still(look);
        Some(Self {
            number: guide.index - guide.excerpt.first + 1,
            count: guide.steps_on_show().len(),
            words: Words {
                reveal: guide.reveal(session),
                prompt: look.prompt(guide, guide.step(), player.wanted_control()),
                options: options(guide.step()),
                dealing: guide.dealing(guide.index),
            },
            passing: session.is_travelling().then(|| {
                let story = story::story(session.run(), true);
                let since = guide.steps()[guide.index.saturating_sub(1)].at;
                // Its sentences speak of messages and the coordinator, which an early step has not introduced.
                if story.at > since && player.pieces(look).has(Piece::Messages) && !holds_still {
                    story.caption
                } else {
                    "Time passes…".into()
                }
            }),
            reserved: if holds_still { reserved(state, guide) } else { Vec::new() },
            clock: (look.is_figure && !player.has_transport(look))
                .then(|| time::clock(session.now())),
            exploring: guide.exploring,
            written_for: Some(guide.step().rules)
                .filter(|&rules| rules != player.plan().rules && !player.history.can_undo()),
            next: guide.item.and_then(Item::next),
            stands_alone: !look.shows("header")
                || look.locked
                || player.document().excerpt.is_some(),
        })
    }
}

#[component]
pub(super) fn StepPanel(app: App) -> impl IntoView {
    app.watch(Step::of, move |step| {
        each(step, |step| match step.exploring {
            true => view! { <Exploring app number=step.number written_for=step.written_for /> }
                .into_any(),
            false => view! { <OnPath app step /> }.into_any(),
        })
    })
}

#[component]
fn Exploring(app: App, number: usize, written_for: Option<Rules>) -> impl IntoView {
    let (text, way_back) = match written_for.map(rules_title) {
        Some(rules) => (format!("This chapter is written for {rules} rules."), "Go to"),
        None => ("You have taken over. The chapter keeps your place.".into(), "Return to"),
    };
    let on_press = with_guide(app, |guide, session| guide.go_to(session, guide.index));
    view! {
        <div class="exploring">
            <p>{text}</p>
            <Button label=format!("{way_back} step {number}") class="primary" on_press />
        </div>
    }
}

#[component]
fn OnPath(app: App, step: Step) -> impl IntoView {
    let Step { words, passing, reserved, .. } = step.clone();
    let has_arrived = passing.is_none();
    let answers = when(has_arrived, || view! { <Answers app words=words.clone() /> });
    let reserved = each(reserved, |words| {
        view! { <div class="step-body reserved"><StepText app words=words.clone() /><Answers app words /></div> }
    });
    view! {
        <div class="step">
            <div class="step-bodies">
                <div class="step-body">
                    <Spoken>{when(has_arrived, || view! { <StepText app words /> })}</Spoken>
                    {each(passing, |caption| view! { <p class="passing">{caption}</p> })}
                    {answers}
                </div>
                {reserved}
            </div>
            <StepButtons app step />
        </div>
    }
}

#[component]
fn StepText(app: App, words: Words) -> impl IntoView {
    let lead = match (words.prompt.is_task, words.is_question()) {
        (true, _) => Some("Your turn "),
        (false, true) => Some("Predict "),
        (false, false) => None,
    };
    view! {
        <div class="step-text">
            {each(words.reveal, |Reveal { was_right, answer, .. }| view! { <Verdict was_right answer /> })}
            {each(lead, |lead| view! { <span class="tag">{lead}</span> })}
            <Glossed app text=words.prompt.text />
        </div>
    }
}

/// The corrections of the last step's board, and this step's options or board.
#[component]
fn Answers(app: App, words: Words) -> impl IntoView {
    let slots = words.reveal.map(|reveal| reveal.slots).filter(|slots| !slots.is_empty());
    let buttons = each(words.options.into_iter().enumerate(), |(index, label)| {
        let on_press = with_guide(app, move |guide, session| guide.predict(session, index));
        view! { <Button label class="option" on_press /> }
    });
    view! {
        {each(slots, |slots| view! { <Corrections slots /> })}
        {each(words.dealing, |dealing| view! { <Board app dealing /> })}
        <div class="options">{buttons}</div>
    }
}

#[component]
fn StepButtons(app: App, step: Step) -> impl IntoView {
    let Step { number, count, words, next, .. } = step;
    let has_arrived = step.passing.is_none();
    let is_end = number == count && has_arrived;
    let go_on = |label: &'static str, class: &'static str| {
        view! { <Button label class on_press=with_guide(app, Guide::forward) /> }.into_any()
    };
    let forward = match () {
        _ if is_end && !step.stands_alone => view! { <Onward app next /> }.into_any(),
        _ if is_end => {
            let on_press = with_guide(app, |guide, session| guide.go_to(session, 0));
            view! { <Button label="Start again" disabled=count == 1 on_press /> }.into_any()
        }
        _ if !has_arrived => {
            view! { <Button label="Next" disabled=true on_press=|| () /> }.into_any()
        }
        _ if words.prompt.is_task => go_on("Do it for me", ""),
        _ if words.dealing.as_ref().is_some_and(|dealing| dealing.is_complete) => {
            go_on("Check", "primary")
        }
        _ if words.is_question() => go_on("Just show me", ""),
        _ => go_on("Next", "primary"),
    };
    let (disabled, on_press) = (number == 1, with_guide(app, Guide::back));
    let (place, back) = match step.clock {
        Some(clock) => (
            format!("{number} of {count} · {clock}"),
            view! { <IconButton icon=Icon::Back name="Previous" disabled on_press /> }.into_any(),
        ),
        None => (
            format!("Step {number} of {count}"),
            view! { <Button label="Previous" disabled on_press /> }.into_any(),
        ),
    };
    view! { <div class="step-buttons"><Where app is_travelling=!has_arrived>{place}</Where>{back}{forward}</div> }
}
