//! Reads the lines that make a scenario a challenge: its goals, debriefs, drills and par.

use super::parser::Parser;
use super::script::text;
use crate::language::error::Parsed;
use crate::language::grammar::broker_keys::BrokerKey;
use crate::language::grammar::keywords::Relation;
use crate::language::lex::line::{Line, Pair, Word};
use crate::language::plan::challenge::{Condition, Debrief, Drill, Goal, Par};
use crate::language::plan::settings::Settings;
use crate::vocabulary::{Key, Rules, Verb};
use alloc::format;

/// Each is a run of its own for every check of a fix.
const MOST_DRILLS: usize = 4;
const DRILL_VERBS: [Verb; 5] = [Verb::Close, Verb::Crash, Verb::Stall, Verb::Freeze, Verb::Cut];

impl Parser {
    pub(super) fn goal(&mut self, line: &Line) -> Parsed<()> {
        let time = line.word(1, "a time")?;
        let (from, at) = match time.text.split_once("..") {
            Some((from, at)) => (Some(time.with_text(from).time()?), time.with_text(at).time()?),
            None => (None, time.time()?),
        };
        if from.is_some_and(|from| from >= at) {
            return Err(time.error("put the earlier time first, as in `30s..2m`"));
        }
        let goal = Goal { from, at, text: text(line, 2)?, checks: self.checks(line, 3)? };
        self.plan.script.goals.push(goal);
        Ok(())
    }

    pub(super) fn debrief(&mut self, line: &Line) -> Parsed<()> {
        let text = text(line, 1)?;
        line.no_words_from(2)?;
        let conditions =
            line.pairs.iter().map(|pair| self.condition(pair)).collect::<Parsed<_>>()?;
        self.plan.script.debriefs.push(Debrief { text, conditions });
        Ok(())
    }

    fn condition(&self, pair: &Pair) -> Parsed<Condition> {
        let names = [Key::NAMES, BrokerKey::NAMES, &[Verb::Evict.name()]].concat();
        let name = names[pair.key.one_of("setting", &names)?];
        let value = Some(pair.value.text.clone()).filter(|_| !pair.value.is("any"));
        let is_negated = pair.relation == Relation::Unequal;
        if pair.relation != Relation::Equal && !(is_negated && value.is_some()) {
            return Err(pair.key.error(format!("write `{name}=any`, or a value after = or !=")));
        }
        if name == Verb::Evict.name() && value.is_some() && (is_negated || !pair.value.is("none")) {
            return Err(pair.value.error("write `evict=any` or `evict=none`"));
        }
        if value.is_some() && Key::named(name).is_some() {
            Settings::parse(core::slice::from_ref(pair), &self.topics, &self.groups)?;
        }
        Ok(Condition { name, value, is_negated })
    }

    pub(super) fn drill(&mut self, line: &Line) -> Parsed<()> {
        let first = self.in_challenge(line)?;
        if self.plan.script.drills.len() == MOST_DRILLS {
            return Err(
                first.error(format!("this is past the limit of {MOST_DRILLS} `cost-drill` lines"))
            );
        }
        let at = line.word(1, "a time")?.time()?;
        let text = text(line, 2)?;
        let verbs = DRILL_VERBS.map(Verb::name);
        let verb = DRILL_VERBS[line.word(3, "an action")?.one_of("action", &verbs)?];
        let consumer = self.consumers.find(line.word(4, "a consumer")?)?;
        line.no_words_from(5)?;
        let mut length = None;
        for Pair { key, value, .. } in line.settings()? {
            key.one_of("`cost-drill` setting", &["for"])?;
            length = Some(value.time()?);
        }
        self.plan.script.drills.push(Drill { at, text, verb, consumer, length });
        Ok(())
    }

    pub(super) fn par(&mut self, line: &Line) -> Parsed<()> {
        let first = self.in_challenge(line)?;
        line.no_words_from(1)?;
        if self.plan.script.par.is_some() {
            return Err(first.error("`cost-par` is given twice"));
        }
        if line.pairs.is_empty() {
            return Err(first.error("name a fix, as in `cost-par session.timeout.ms=10s`"));
        }
        let mut par = Par::default();
        for pair in line.settings()? {
            if pair.key.is(Verb::Evict.name()) {
                par.evicts = Some(self.consumers.find(&pair.value)?);
                continue;
            }
            if pair.key.is("model") {
                pair.value.one_of("model", Rules::NAMES)?;
            } else {
                self.changed_setting(pair)?;
            }
            par.changes.push((pair.key.text.to_ascii_lowercase(), pair.value.text.clone()));
        }
        self.plan.script.par = Some(par);
        Ok(())
    }

    /// The keyword of a line that only a challenge can have.
    fn in_challenge<'a>(&self, line: &'a Line) -> Parsed<&'a Word> {
        let first = &line.words[0];
        match self.plan.script.goals.is_empty() {
            true => Err(first.error(format!("`{}` belongs after a `goal`", first.text))),
            false => Ok(first),
        }
    }
}
