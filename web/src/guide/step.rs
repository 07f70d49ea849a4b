//! A chapter's step: its text, its question or task, and the way on.

use super::{onward, spoken, with_guide};
use crate::app::{App, State};
use crate::widgets::{block, button, each, paragraph, span, when};
use groupsim_player::content::Item;
use groupsim_player::core::language::script::Task;
use groupsim_player::core::language::shown::Piece;
use groupsim_player::guide::{Guide, Reveal};
use groupsim_player::story;
use leptos::prelude::*;

#[derive(PartialEq)]
pub(super) struct Step {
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
    pub(super) fn of(state: &State) -> Option<Self> {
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
                // Its sentences speak of messages and the coordinator, which an early step has not introduced.
                if story.at > since && crate::page::shown(state).has(Piece::Messages) {
                    story.caption
                } else {
                    "Time passes…".into()
                }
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

    pub(super) fn draw(&self, app: App) -> AnyView {
        if self.exploring {
            return block(
                "exploring",
                [
                    paragraph("", "You have taken over. The chapter keeps your place."),
                    button(&format!("Return to step {}", self.number))
                        .class("primary")
                        .on(with_guide(app, |guide, session| guide.go_to(session, guide.index))),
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
                [
                    reveal,
                    when(!lead.is_empty(), || span("tag", lead)),
                    crate::terms::glossed(app, &self.text),
                ],
            )
        });
        let options =
            each(self.options.iter().enumerate().filter(|_| has_arrived), |(index, option)| {
                button(option)
                    .class("option")
                    .on(with_guide(app, move |guide, session| guide.predict(session, index)))
            });
        let is_end = self.number == self.count && has_arrived;
        let forward = match () {
            _ if is_end && !self.stands_alone => onward(app, self.next),
            _ if is_end => {
                button("Start again").on(with_guide(app, |guide, session| guide.go_to(session, 0)))
            }
            _ if !has_arrived => button("Skip ahead").on(with_guide(app, Guide::forward)),
            _ if self.is_task => button("Do it for me").on(with_guide(app, Guide::forward)),
            _ if !self.options.is_empty() => {
                button("Just show me").on(with_guide(app, Guide::forward))
            }
            _ => button("Next").class("primary").on(with_guide(app, Guide::forward)),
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
                        button("Previous")
                            .disabled(self.number == 1)
                            .on(with_guide(app, Guide::back)),
                        forward,
                    ],
                ),
            ],
        )
    }
}
