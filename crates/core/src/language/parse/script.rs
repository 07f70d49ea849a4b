//! Reads the teaching lines of a scenario.

use super::parser::Parser;
use crate::language::error::Parsed;
use crate::language::grammar::keywords::Keyword;
use crate::language::lex::line::{Line, Pair, Word};
use crate::language::plan::action::Action;
use crate::language::plan::script::{Board, Panel, Part, Point, Prediction, Step, Task};
use crate::language::plan::settings::Settings;
use crate::language::plan::shown::Shown;
use crate::vocabulary::Rules;
use alloc::{format, string::String, vec::Vec};

impl Parser {
    pub(super) fn script_line(&mut self, keyword: Keyword, line: &Line) -> Parsed<()> {
        let misplaced =
            |after: &str| line.words[0].error(format!("`{keyword}` belongs after {after}"));
        match keyword {
            Keyword::Title => self.plan.script.title = Some(only_text(line)?),
            Keyword::Hint => self.plan.script.hints.push(only_text(line)?),
            Keyword::Debrief => self.debrief(line)?,
            Keyword::CostDrill => self.drill(line)?,
            Keyword::CostPar => self.par(line)?,
            Keyword::Versus => self.versus(line)?,
            Keyword::Goal => self.goal(line)?,
            Keyword::Expect | Keyword::ExpectVersus => {
                let orphan = || misplaced("a `step`; otherwise give it a time: `at 10s expect …`");
                self.plan.script.steps.last().ok_or_else(orphan)?;
                let checks = self.checks(line, 1)?;
                let step = self.plan.script.steps.last_mut().ok_or_else(orphan)?;
                if keyword == Keyword::Expect { &mut step.checks } else { &mut step.versus_checks }
                    .extend(checks);
            }
            Keyword::Option => {
                let option = Prediction { text: text(line, 1)?, checks: self.checks(line, 2)? };
                match self.plan.script.steps.last_mut().map(|step| &mut step.task) {
                    Some(Task::Ask(options)) => options.push(option),
                    Some(Task::Place(_)) => return Err(misplaced("an `ask` without `place=`")),
                    _ => return Err(misplaced("an `ask`")),
                }
            }
            _ => {
                let step = self.step(keyword, line)?;
                self.plan.script.steps.push(step);
            }
        }
        Ok(())
    }

    fn step(&self, keyword: Keyword, line: &Line) -> Parsed<Step> {
        let time = line.word(1, "a time")?;
        let rules = self.plan.script.steps.last().map_or(self.plan.rules, |step| step.rules);
        let mut step = Step {
            line: line.number(),
            at: time.time()?,
            text: text(line, 2)?,
            task: Task::Read,
            point: None,
            panel: None,
            shown: self.plan.script.steps.last().map_or(Shown::USUAL, |step| step.shown),
            rules,
            checks: Vec::new(),
            versus_checks: Vec::new(),
        };
        line.no_words_from(3)?;
        if keyword == Keyword::Ask {
            step.task = Task::Ask(Vec::new());
        } else if keyword == Keyword::Try {
            let from = self.plan.actions.partition_point(|timed| timed.at < step.at);
            let mut then = self.plan.actions[from..]
                .iter()
                .take_while(|timed| timed.at == step.at && step.at > 0);
            let timed = then.find(|timed| !matches!(timed.action, Action::Expect(_)));
            step.task = Task::Try(timed.ok_or_else(|| time.error("`try` needs an action at the same time for the learner to do, and cannot be at 0s"))?.action.clone());
            step.at -= 1;
        }
        for Pair { key, value, .. } in line.settings()? {
            match key.one_of("step setting", &["point", "panel", "show", "model", "place"])? {
                0 => step.point = Some(self.point(value)?),
                1 => step.panel = Some(Panel::ALL[value.one_of("panel", Panel::NAMES)?]),
                2 => {
                    step.shown =
                        step.shown.changed_by(&value.text).map_err(|cause| value.error(cause))?
                }
                3 => step.rules = Rules::ALL[value.one_of("model", Rules::NAMES)?],
                _ if keyword != Keyword::Ask => return Err(key.error("`place` goes on an `ask`")),
                _ => {
                    step.task =
                        Task::Place(Board { group: self.groups.find(value)?, ..Board::default() })
                }
            }
        }
        Ok(step)
    }

    fn point(&self, word: &Word) -> Parsed<Point> {
        match (Part::named(&word.text), self.subject(word)) {
            (Some(part), subject) if !word.quoted || subject.is_err() => Ok(Point::Part(part)),
            (_, subject) => subject.map(Point::Subject),
        }
    }

    fn versus(&mut self, line: &Line) -> Parsed<()> {
        line.no_words_from(1)?;
        if line.pairs.is_empty() {
            return Err(line.words[0].error("say what differs, as in `versus model=classic`"));
        }
        for pair in line.settings()? {
            if self.plan.script.versus.iter().any(|(key, _)| pair.key.is(key)) {
                return Err(pair.key.error(format!("`{}` is compared twice", pair.key.text)));
            } else if pair.key.is("model") {
                self.plan.script.versus_rules =
                    Some(Rules::ALL[pair.value.one_of("model", Rules::NAMES)?]);
            } else {
                let changed = self.changed_setting(pair)?;
                self.plan.script.versus_settings =
                    self.plan.script.versus_settings.overlaid(&changed);
            }
            self.plan
                .script
                .versus
                .push((pair.key.text.to_ascii_lowercase(), pair.value.text.clone()));
        }
        Ok(())
    }

    /// One setting that a second run or a reference fix changes for every group.
    pub(super) fn changed_setting(&mut self, pair: &Pair) -> Parsed<Settings> {
        let changed = Settings::parse(core::slice::from_ref(pair), &self.topics, &self.groups)?;
        let counts = self.plan.topics.map(|topic| topic.partitions);
        self.check_assigned(&changed, &counts, pair.key.line)?;
        Ok(changed)
    }
}

pub(super) fn text(line: &Line, index: usize) -> Parsed<String> {
    let word = line.word(index, "a text in double quotes")?;
    if !word.quoted {
        return Err(word.error("put the text in double quotes"));
    }
    Ok(word.text.clone())
}

fn only_text(line: &Line) -> Parsed<String> {
    let text = text(line, 1)?;
    line.ends_after(2).map(|()| text)
}
