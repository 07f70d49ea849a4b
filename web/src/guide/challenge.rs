//! A challenge's brief, goals, hints and verdict.

use super::{onward, spoken, with_guide};
use crate::app::{App, State};
use crate::dialogs::Dialog;
use crate::widgets::{Icon, block, button, each, icon, paragraph, span, when};
use groupsim_player::content::Item;
use groupsim_player::core::language::Subject;
use groupsim_player::guide::{Guide, Verdict};
use leptos::prelude::*;

#[derive(PartialEq)]
pub(super) struct Challenge {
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
    pub(super) fn of(state: &State) -> Option<Self> {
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

    pub(super) fn draw(&self, app: App) -> AnyView {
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
                            .on(with_guide(app, |guide, _| guide.hints_shown += 1)),
                        match self.next.filter(|_| self.is_solved) {
                            Some(next) => onward(app, next),
                            None => button("Check my fix")
                                .class("primary")
                                .on(with_guide(app, Guide::start_judging)),
                        },
                    ],
                ),
            ],
        )
    }
}
