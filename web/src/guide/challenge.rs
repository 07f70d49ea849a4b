//! A challenge's brief, goals, hints and verdict.

use super::{onward, spoken, with_guide};
use crate::app::{App, State};
use crate::dialogs::Dialog;
use crate::terms::glossed;
use crate::widgets::{Icon, block, button, each, icon, paragraph, span, when};
use groupsim_player::content::Item;
use groupsim_player::core::language::Subject;
use groupsim_player::core::language::script::Goal;
use groupsim_player::core::vocabulary::GroupId;
use groupsim_player::core::words;
use groupsim_player::guide::{Guide, Verdict};
use leptos::prelude::*;

#[derive(PartialEq)]
pub(super) struct Challenge {
    brief: String,
    /// Each with whether it was met, once it has been judged.
    goals: Vec<(String, Option<bool>)>,
    verdict: Option<Verdict>,
    is_solved: bool,
    debrief: String,
    hints: Vec<String>,
    has_more_hints: bool,
    group: Option<GroupId>,
    next: Option<Option<&'static Item>>,
}

impl Challenge {
    pub(super) fn of(state: &State) -> Option<Self> {
        let guide = state.player.guide.as_ref()?;
        let script = &guide.plan.script;
        let verdict = guide.verdict.clone().filter(|_| !guide.is_judging());
        let goal = |(index, goal): (usize, &Goal)| match verdict
            .as_ref()
            .map(|own| own.goals[index].first())
        {
            None => (goal.text.clone(), None),
            Some(None) => (words::goal_met(&goal.text), Some(true)),
            Some(Some(miss)) => (words::goal_missed(&guide.plan, &goal.text, miss), Some(false)),
        };
        Some(Self {
            brief: guide.step().text.clone(),
            goals: script.goals.iter().enumerate().map(goal).collect(),
            verdict,
            is_solved: guide.is_solved(),
            debrief: script.debrief.clone().unwrap_or_default(),
            hints: script.hints.iter().take(guide.hints_shown).cloned().collect(),
            has_more_hints: guide.hints_shown < script.hints.len(),
            group: state.shown_group().filter(|_| !state.look.locked),
            next: state.look.shows("header").then(|| guide.item.and_then(Item::next)),
        })
    }

    pub(super) fn draw(&self, app: App) -> AnyView {
        let goals = each(&self.goals, |(text, is_met)| match is_met {
            None => block("goal", [span("tag", "Goal "), span("", text)]),
            Some(true) => block("goal right", [icon(Icon::Check), span("", text)]),
            Some(false) => block("goal wrong", [icon(Icon::Close), span("", text)]),
        });
        let foul = each(self.verdict.iter().flat_map(|verdict| &verdict.foul), |foul| {
            paragraph("verdict wrong", foul)
        });
        let solved = when(self.is_solved, || {
            block("", [span("verdict right", "Solved. "), glossed(app, &self.debrief)])
        });
        let hints = each(self.hints.iter().filter(|_| !self.is_solved), |hint| {
            block("goal", [span("tag", "Hint "), glossed(app, hint)])
        });
        block(
            "step",
            [
                block(
                    "step-body",
                    [
                        when(!self.is_solved, || block("brief", [glossed(app, &self.brief)])),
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
