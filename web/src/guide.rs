//! A chapter's step, or a challenge's brief and goals.

use crate::app::{App, State};
use crate::browser::address;
use crate::dialogs::Dialog;
use crate::widgets::{Icon, block, button, each, icon, nothing, paragraph, span, when};
use groupsim_player::content::Item;
use groupsim_player::core::scenario::Subject;
use groupsim_player::core::scenario::script::Task;
use groupsim_player::guide::{Guide, Reveal, Verdict};
use groupsim_player::story;
use leptos::prelude::*;

pub fn guide(app: App) -> AnyView {
    app.watch(
        |state| state.player.guide.as_ref().map(Guide::is_challenge),
        move |is_challenge| {
            let content = match is_challenge {
                None => return nothing(),
                Some(true) => {
                    app.watch(Challenge::of, move |shown| each(shown, |shown| shown.draw(app)))
                }
                Some(false) => {
                    app.watch(Step::of, move |shown| each(shown, |shown| shown.draw(app)))
                }
            };
            view! { <section class="guide" aria-label="Guide">{content}</section> }.into_any()
        },
    )
}

fn spoken(content: Vec<AnyView>) -> AnyView {
    view! { <div class="said" aria-live="polite">{content}</div> }.into_any()
}

/// Leads on from something finished, or back to free play.
fn onward(app: App, next: Option<&'static Item>) -> AnyView {
    let label = next.map_or("Free play".into(), |item| format!("Next: {}", item.title()));
    button(&label).class("primary").on(move || address::go(app, next))
}

#[derive(PartialEq)]
struct Step {
    number: usize,
    count: usize,
    text: String,
    /// What the run is doing on its way to the step.
    passing: Option<String>,
    options: Vec<String>,
    is_task: bool,
    reveal: Option<Reveal>,
    exploring: bool,
    next: Option<&'static Item>,
    /// Offering more would take an embed away from its paragraph.
    stands_alone: bool,
}

impl Step {
    fn of(state: &State) -> Option<Self> {
        let (guide, session) = (state.player.guide.as_ref()?, &state.player.session);
        let step = guide.step();
        Some(Self {
            number: guide.index + 1,
            count: guide.steps().len(),
            text: step.text.clone(),
            passing: session.is_travelling().then(|| {
                let (story, since) = (
                    story::story(session.run(), true),
                    guide.steps()[guide.index.saturating_sub(1)].at,
                );
                if story.at > since { story.caption } else { "Time passes…".into() }
            }),
            options: match &step.task {
                Task::Ask(options) => options.iter().map(|option| option.text.clone()).collect(),
                _ => Vec::new(),
            },
            is_task: matches!(step.task, Task::Try(_)),
            reveal: guide.reveal(session),
            exploring: guide.exploring,
            next: guide.item.and_then(Item::next),
            stands_alone: !state.look.shows("header") || state.look.locked,
        })
    }

    fn draw(&self, app: App) -> AnyView {
        let with_guide =
            move |act: fn(&mut Guide, &mut _)| app.does(move |state| state.player.with_guide(act));
        if self.exploring {
            return block(
                "exploring",
                [
                    paragraph("", "You have taken over. The chapter keeps your place."),
                    button(&format!("Return to step {}", self.number))
                        .class("primary")
                        .on(with_guide(|guide, session| guide.go_to(session, guide.index))),
                ],
            );
        }
        let has_arrived = self.passing.is_none();
        let reveal = each(&self.reveal, |Reveal { was_right, answer }| {
            let (class, verdict) = match was_right {
                Some(true) => ("verdict right", "You were right. "),
                Some(false) => ("verdict wrong", "Not so. "),
                None => ("", ""),
            };
            vec![span(class, verdict), span("verdict", &format!("Answer: {answer}. "))].into_any()
        });
        let lead = match (self.is_task, self.options.is_empty()) {
            (true, _) => "Your turn ",
            (_, false) => "Predict ",
            _ => "",
        };
        let text = when(has_arrived, || {
            block(
                "step-text",
                [reveal, when(!lead.is_empty(), || span("tag", lead)), span("", &self.text)],
            )
        });
        let options =
            each(self.options.iter().enumerate().filter(|_| has_arrived), |(index, option)| {
                button(option).class("option").on(app.does(move |state| {
                    state.player.with_guide(|guide, session| guide.predict(session, index))
                }))
            });
        let is_end = self.number == self.count && has_arrived;
        let forward = match () {
            _ if is_end && !self.stands_alone => onward(app, self.next),
            _ if is_end => {
                button("Start again").on(with_guide(|guide, session| guide.go_to(session, 0)))
            }
            _ if !has_arrived => button("Skip ahead").on(with_guide(Guide::forward)),
            _ if self.is_task => button("Do it for me").on(with_guide(Guide::forward)),
            _ if !self.options.is_empty() => button("Just show me").on(with_guide(Guide::forward)),
            _ => button("Next").class("primary").on(with_guide(Guide::forward)),
        };
        block(
            "step",
            [
                block(
                    "step-body",
                    [
                        spoken(vec![text]),
                        each(&self.passing, |caption| paragraph("passing", caption)),
                        block("options", [options]),
                    ],
                ),
                block(
                    "step-buttons",
                    [
                        span("muted", &format!("Step {} of {}", self.number, self.count)),
                        button("Previous").disabled(self.number == 1).on(with_guide(Guide::back)),
                        forward,
                    ],
                ),
            ],
        )
    }
}

#[derive(PartialEq)]
struct Challenge {
    brief: String,
    goals: Vec<String>,
    verdict: Option<Verdict>,
    is_solved: bool,
    debrief: String,
    hints: Vec<String>,
    has_more_hints: bool,
    group: Option<usize>,
    next: Option<Option<&'static Item>>,
}

impl Challenge {
    fn of(state: &State) -> Option<Self> {
        let guide = state.player.guide.as_ref()?;
        let script = &guide.plan.script;
        Some(Self {
            brief: guide.step().text.clone(),
            goals: script.goals.iter().map(|goal| goal.text.clone()).collect(),
            verdict: guide.verdict.clone().filter(|_| !guide.is_judging()),
            is_solved: guide.is_solved(),
            debrief: script.debrief.clone().unwrap_or_default(),
            hints: script.hints.iter().take(guide.hints_shown).cloned().collect(),
            has_more_hints: guide.hints_shown < script.hints.len(),
            group: state.shown_group().filter(|_| !state.look.locked),
            next: state.look.shows("header").then(|| guide.item.and_then(Item::next)),
        })
    }

    fn draw(&self, app: App) -> AnyView {
        let goals = each(self.goals.iter().enumerate(), |(index, goal)| {
            match self.verdict.as_ref().and_then(|verdict| verdict.goals.get(index)) {
                None => block("goal", [span("tag", "Goal "), span("", goal)]),
                Some(failures) if failures.is_empty() => {
                    block("goal right", [icon(Icon::Check), span("", &format!("Met: {goal}"))])
                }
                Some(failures) => block(
                    "goal wrong",
                    [
                        icon(Icon::Close),
                        span("", &format!("Not met: {goal} Instead, {}.", failures[0])),
                    ],
                ),
            }
        });
        let foul = each(self.verdict.iter().flat_map(|verdict| &verdict.foul), |foul| {
            paragraph("verdict wrong", &format!("That does not count. {foul}"))
        });
        let solved = when(self.is_solved, || {
            block("", [span("verdict right", "Solved. "), span("", &self.debrief)])
        });
        let hints = each(self.hints.iter().filter(|_| !self.is_solved), |hint| {
            block("goal", [span("tag", "Hint "), span("", hint)])
        });
        let with_guide =
            move |act: fn(&mut Guide, &mut _)| app.does(move |state| state.player.with_guide(act));
        block(
            "step",
            [
                block(
                    "step-body",
                    [
                        when(!self.is_solved, || paragraph("brief", &self.brief)),
                        spoken(vec![goals, foul, solved, hints]),
                    ],
                ),
                block(
                    "step-buttons challenge",
                    [
                        each(self.group, |group| {
                            button("Change settings")
                                .on(app.opens(Dialog::Settings(Subject::Group(group))))
                        }),
                        button("Hint")
                            .disabled(!self.has_more_hints)
                            .on(with_guide(|guide, _| guide.hints_shown += 1)),
                        match self.next.filter(|_| self.is_solved) {
                            Some(next) => onward(app, next),
                            None => button("Check my fix")
                                .class("primary")
                                .on(with_guide(Guide::start_judging)),
                        },
                    ],
                ),
            ],
        )
    }
}
