//! The tools that a learner does not need at first.

use super::{Choice, Dialog, Sheet};
use crate::app::{App, State};
use crate::browser::{address, entry, preferences, presenter};
use crate::header::RulesChooser;
use crate::writer;
use groupsim_player::Player;
use groupsim_player::core::language::Subject;
use groupsim_player::core::vocabulary::TopicId;
use groupsim_player::lessons::guide::Guide;
use groupsim_player::lessons::quiz::Quiz;
use groupsim_player::panels::worksheet;
use groupsim_player::share::link::Corrections;
use groupsim_player::stage::controls::Control;
use groupsim_web::files;
use groupsim_web::widgets::{Press, Select, each, when};
use leptos::prelude::*;

const CORRECTIONS: [&str; 3] = ["Those that matter", "All of them", "None"];

#[component]
pub(super) fn More(app: App) -> impl IntoView {
    let is_locked = app.peek(|state| state.look.locked);
    let is_on_path = app.peek(|state| state.player.guide.as_ref().is_some_and(Guide::is_on_path));
    let is_presenting = app.peek(|state| state.presenting.is_some());
    let has_rules = app.peek(State::is_handheld);
    let explore = closing(app, |state| state.player.go_to(state.player.session.now()));
    view! {
        <Sheet app title="More">
            {when(has_rules, || view! { <RulesChooser app /> })}
            <div class="choices">
                {when(is_on_path, || view! {
                    <Tool label="Explore this run" effect="Show every part and control. The chapter keeps your place." on_press=explore />
                })}
                {when(!is_locked, || view! { <EditingTools app /> })}
                <Tool label="Share" effect="A link to this moment, an embed, or files." on_press=app.opens(Dialog::Share) />
                <Choice
                    label="Presenter mode"
                    effect="Full screen, large type, and a pause at each change of state."
                    is_named=true
                    pressed=is_presenting
                    on_press=closing(app, presenter::toggle)
                />
                <Tool label="Switch theme" effect="Light or dark." on_press=closing(app, preferences::switch_theme) />
                <Tool label="Help and keys" effect="How to read the picture, and every term." on_press=app.opens(Dialog::Help) />
            </div>
            <CorrectionsChooser app />
        </Sheet>
    }
}

fn closing(app: App, change: fn(&mut State)) -> Press {
    app.does(move |state| {
        state.dialog = None;
        change(state)
    })
}

#[component]
fn Tool(label: &'static str, effect: &'static str, #[prop(into)] on_press: Press) -> impl IntoView {
    view! { <Choice label effect is_named=true on_press /> }
}

/// Those that a locked page does without.
#[component]
fn EditingTools(app: App) -> impl IntoView {
    let (group, can_write, is_quiz) = app.peek(|state| {
        (state.shown_group(), state.player.can_write(), state.player.quiz().is_some())
    });
    let has_topic = group.is_some() && app.peek(|state| !state.player.plan().topics.is_empty());
    let settings = group.map(|group| app.opens(Dialog::Settings(Subject::Group(group))));
    let [add_step, ask] =
        [Player::begin_step, Player::begin_question].map(|begin| writer::begins(app, begin));
    let [worksheet, answers] = [
        saves(app, "worksheet", worksheet::worksheet),
        saves(app, "answers", worksheet::answer_sheet),
    ];
    view! {
        {each(settings, |on_press| view! {
            <Tool label="Settings" effect="Static or dynamic, timeouts, work time, traffic." on_press />
        })}
        <Tool label="Compare" effect="The same actions twice, with one thing changed." on_press=app.opens(Dialog::Compare) />
        {each(group.map(|group| app.opens(Dialog::Actions(0, Subject::Group(group)))), |on_press| view! {
            <Tool label="The group" effect="Restart its consumers in turn, or delete it." on_press />
        })}
        {when(has_topic, || view! {
            <Tool label="Grow the topic" effect="Add a partition." on_press=app.presses(Control::AddPartition(TopicId::default())) />
        })}
        <Tool label="Add group" effect="Another group reads the same topic." on_press=app.presses(Control::AddGroup) />
        <Tool label="Brokers" effect="Stop one, crash it, bring it back." on_press=app.opens(Dialog::Brokers) />
        {when(can_write, || view! {
            <Tool label="Add a step" effect="Write your own chapter: say something at this moment." on_press=add_step />
            <Tool label="Ask a question" effect="Have your learners predict. The run gives the answer." on_press=ask />
        })}
        {when(!entry::other_work().is_empty(), || view! {
            <Tool label="Your work" effect="What you typed or built earlier, kept in this browser." on_press=app.opens(Dialog::Work) />
        })}
        {when(is_quiz, || view! {
            <Tool label="Save the worksheet" effect="This quiz on one page, to print for a class." on_press=worksheet />
            <Tool label="Save its answers" effect="A separate page, for the instructor." on_press=answers />
        })}
        <Tool
            label="Check my setup"
            effect="Paste your settings or your log, and see what goes wrong."
            on_press=move || address::check(app)
        />
    }
}

fn saves(app: App, name: &'static str, write: fn(&Quiz) -> String) -> Press {
    let save = move |quiz: &Quiz| {
        files::save(&format!("quiz-{}-{name}.html", quiz.sitting.seed), "text/html", &write(quiz))
    };
    Press::from(move || app.peek(|state| state.player.quiz().map_or((), save)))
}

#[component]
fn CorrectionsChooser(app: App) -> impl IntoView {
    const NAME: &str = "Corrections of the lesson";
    let choices = Corrections::NAMES
        .iter()
        .zip(CORRECTIONS)
        .map(|(&name, label)| (name.into(), label.into()))
        .collect();
    let chosen = Corrections::NAMES[app.peek(|state| state.look.corrections) as usize];
    let on_change = move |chosen: String| {
        let index = Corrections::NAMES.iter().position(|name| *name == chosen).unwrap_or(0);
        app.change(|state| state.look.corrections = Corrections::ALL[index])
    };
    view! { <div class="sheet-foot"><span>{NAME}</span><Select name=NAME choices chosen on_change /></div> }
}
