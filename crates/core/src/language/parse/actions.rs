//! Reads `at` lines and the checks of `expect`.

use super::names::expand;
use super::parser::Parser;
use super::settings::partition_list;
use crate::language::error::{ParseError, Parsed, unknown};
use crate::language::grammar::keywords::{Relation, can_be_none};
use crate::language::grammar::numbered::broker_number;
use crate::language::lex::line::{Line, Pair, Word};
use crate::language::plan::action::{Action, Check, Subject, Timed};
use crate::language::plan::naming::partitions_text;
use crate::language::plan::settings::{Setting, Settings};
use crate::vocabulary::{
    Assignor, BrokerId, Exception, Fact, GroupId, GroupState, Id, Key, PerId, ResetTo, Status,
    TopicId, Value, Verb, limits, order,
};
use alloc::{format, sync::Arc, vec::Vec};

impl Parser {
    /// A consumer exists if some line starts it.
    pub(super) fn declare_consumers(&mut self, line: &Line) -> Parsed<()> {
        line.word(1, "a time")?.time()?;
        if verb(line)? != Verb::Start {
            return Ok(());
        }
        let names = self.names(&line.words[3..])?;
        self.spend(names.len(), &line.words[2])?;
        if let [name] = &names[..] {
            self.refuse_count(name)?;
        }
        for name in names {
            if broker_number(&name.text).is_some() || self.consumers.get(&name.text).is_some() {
                continue;
            }
            if self.groups.get(&name.text).is_some() {
                return Err(name
                    .error(format!("`{}` is a group; a consumer needs another name", name.text)));
            }
            if self.plan.topics.is_empty() {
                return Err(name.error(
                    "a consumer needs a topic; add a line such as `topic orders partitions=3`",
                ));
            }
            if self.plan.groups.is_empty() {
                return Err(name.error(
                    "a consumer needs a group; add a line such as `group order-processors`",
                ));
            }
            self.consumers.declare(&name)?;
            self.plan.consumers.push(name.text.as_str().into());
        }
        Ok(())
    }

    /// `start 3` is a count, unless the consumers so far are named by number.
    fn refuse_count(&self, name: &Word) -> Parsed<()> {
        let is_count = !name.quoted && matches!(name.text.parse(), Ok(2..100u8));
        if !is_count || self.plan.consumers.iter().any(|other| other.parse::<u64>().is_ok()) {
            return Ok(());
        }
        Err(name.error(format!(
            "a line takes names, not a count; write `c1..c{0}`, or `\"{0}\"` for one consumer of that name",
            name.text
        )))
    }

    pub(super) fn action(&mut self, line: &Line) -> Parsed<()> {
        let (at, verb, first) = (line.words[1].time()?, verb(line)?, line.word(3, "a name")?);
        let actions = match verb {
            Verb::Partitions | Verb::Rate => {
                let (topic, value) = (self.topics.find(first)?, line.word(4, "a number")?);
                line.ends_after(5)?;
                Vec::from([match verb {
                    Verb::Rate => Action::Rate(topic, value.milli_rate()?),
                    _ => Action::Partitions(
                        topic,
                        value.count("the number of partitions", limits::PARTITIONS)?,
                    ),
                }])
            }
            Verb::Delete => {
                line.ends_after(4)?;
                Vec::from([Action::Delete(self.groups.find(first)?)])
            }
            Verb::Reset => Vec::from([Action::Reset(self.groups.find(first)?, reset_to(line)?)]),
            Verb::Trim => {
                let (topic, before) = (self.topics.find(first)?, line.word(4, "an offset")?);
                line.ends_after(5)?;
                Vec::from([Action::Trim(topic, offset(before)?)])
            }
            Verb::Roll => return self.roll(at, line),
            Verb::Expect => self.checks(line, 3)?.into_iter().map(Action::Expect).collect(),
            _ => self.process_actions(verb, line)?,
        };
        if !matches!(verb, Verb::Start | Verb::Expect) {
            self.spend(actions.len(), first)?;
        }
        self.plan.actions.extend(actions.into_iter().map(|action| Timed {
            at,
            line: line.number(),
            action,
        }));
        Ok(())
    }

    fn process_actions(&mut self, verb: Verb, line: &Line) -> Parsed<Vec<Action>> {
        if verb != Verb::Start {
            line.ends_after(line.words.len())?;
        }
        let settings = Arc::new(Settings::parse(line.settings()?, &self.topics, &self.groups)?);
        let names = self.names(&line.words[3..])?;
        let brokers = self.plan.brokers;
        let action = |name: &Word| match broker_number(&name.text) {
            None if verb == Verb::Start => {
                Ok(Action::Start(self.consumers.find(name)?, settings.clone()))
            }
            None => Ok(Action::Consumer(verb, self.consumers.find(name)?)),
            Some(broker) if !(1..=brokers).contains(&broker) => {
                Err(name.error(format!("the brokers are broker-1 to broker-{brokers}")))
            }
            Some(_) if verb > Verb::Crash => {
                Err(name.error("a broker can only start, close or crash"))
            }
            Some(_) if !line.pairs.is_empty() => {
                Err(name.error("a broker's settings go on the `brokers` line"))
            }
            Some(broker) => Ok(Action::Broker(verb, BrokerId::at(broker - 1))),
        };
        names.iter().map(action).collect()
    }

    /// Sorts by time, and refuses what is impossible under any rules.
    pub(super) fn order_actions(&mut self) -> Parsed<()> {
        self.plan.actions = order::sorted(&self.plan.actions, |a, b| a.at.cmp(&b.at));
        if !self.rolls.is_empty() {
            self.spell_out_rolls()?;
        }
        let mut counts = self.plan.topics.map(|topic| topic.partitions);
        let (mut growths, mut checked) = (counts.map(|_| 0), None);
        for timed in &self.plan.actions {
            // The starts of one line share their settings.
            if let Action::Start(_, settings) = &timed.action
                && checked.replace(timed.line) != Some(timed.line)
            {
                self.check_assigned(settings, &counts, timed.line)?;
                for &key in Key::ALL.iter().filter(|&&key| settings.get(key).is_some()) {
                    if !self.plan.start_keys.contains(&key) {
                        self.plan.start_keys.push(key);
                    }
                }
            }
            let Action::Partitions(topic, count) = timed.action else { continue };
            let had = core::mem::replace(&mut counts[topic], count);
            growths[topic] += usize::from(self.plan.topics[topic].keys.is_some());
            let cause = if count <= had {
                format!(
                    "a topic can only grow, never shrink: `{}` has {had} partitions by then",
                    self.plan.topics[topic].name
                )
            } else if counts.iter().sum::<usize>() > limits::PARTITIONS {
                format!("this is past the limit of {} partitions", limits::PARTITIONS)
            } else if growths[topic] > limits::GROWTHS_WITH_KEYS {
                format!("a topic with keys can grow {} times at most", limits::GROWTHS_WITH_KEYS)
            } else {
                continue;
            };
            return Err(ParseError { line: timed.line, column: 1, cause });
        }
        Ok(())
    }

    pub(super) fn find_homes(&mut self) {
        let mut groups = self.plan.consumers.map(|_| GroupId::default());
        for timed in self.plan.actions.iter().rev() {
            if let Action::Start(consumer, ref settings) = timed.action {
                groups[consumer] = settings.group();
            }
        }
        let mut sizes = self.plan.groups.map(|_| 0);
        self.plan.homes = groups.map(|&group| {
            sizes[group] += 1;
            (group, sizes[group] - 1)
        });
    }

    /// `assign=` may name only the partitions that exist, which `counts` has.
    pub(super) fn check_assigned(
        &self,
        settings: &Settings,
        counts: &PerId<TopicId, usize>,
        line: usize,
    ) -> Parsed<()> {
        let Some(Setting::Partitions(assigned)) = settings.get(Key::Assign) else { return Ok(()) };
        let Some(missing) =
            assigned.iter().find(|partition| partition.index >= counts[partition.topic])
        else {
            return Ok(());
        };
        let cause = format!(
            "`{}` has no partition {} then; its last is {}",
            self.plan.topics[missing.topic].name,
            missing.index,
            counts[missing.topic] - 1
        );
        Err(ParseError { line, column: 1, cause })
    }

    /// The checks of a line whose names start at word `from`.
    pub(super) fn checks(&mut self, line: &Line, from: usize) -> Parsed<Vec<Check>> {
        let first = line.word(from, "a group or a consumer")?;
        if line.pairs.is_empty() {
            return Err(line.words[line.words.len() - 1]
                .error("expected a check such as `state=Stable`; compare with =, !=, <= or >="));
        }
        let names = self.names(&line.words[from..])?;
        // A long list of partitions is kept once for each name.
        let weight: usize = line.pairs.iter().map(|pair| 1 + pair.value.text.len() / 64).sum();
        self.spend(names.len() * weight, first)?;
        let wanted = line.pairs.iter().map(|pair| self.wanted(pair)).collect::<Parsed<Vec<_>>>()?;
        let mut checks = Vec::new();
        for name in &names {
            let subject = self.subject(name)?;
            for (pair, (fact, wanted)) in line.pairs.iter().zip(&wanted) {
                if fact.is_of_group() != matches!(subject, Subject::Group(_)) {
                    let owner = if fact.is_of_group() { "group" } else { "consumer" };
                    return Err(pair.key.error(format!(
                        "`{fact}` is a fact of a {owner}, which `{}` is not",
                        name.text
                    )));
                }
                checks.push(Check {
                    line: line.number(),
                    subject,
                    fact: *fact,
                    relation: pair.relation,
                    wanted: wanted.clone(),
                });
            }
        }
        Ok(checks)
    }

    pub(super) fn subject(&self, name: &Word) -> Parsed<Subject> {
        let group = self.groups.get(&name.text).map(Subject::Group);
        group.or(self.consumers.get(&name.text).map(Subject::Consumer)).ok_or_else(|| {
            name.error(unknown(
                "group or consumer",
                &name.text,
                &[self.groups.all(), self.consumers.all()].concat(),
            ))
        })
    }

    /// The fact, and its value spelt as a run reports it.
    fn wanted(&self, Pair { key, relation, value }: &Pair) -> Parsed<(Fact, Value)> {
        let fact = Fact::ALL[key.one_of("fact", Fact::NAMES)?];
        let choice =
            |kind: &str, names: &[&str]| Ok(Value::from(names[value.one_of(kind, names)?]));
        let wanted = match fact {
            _ if can_be_none(fact) && value.is("none") => Value::from("none"),
            Fact::State => choice("state", GroupState::NAMES)?,
            Fact::Assignor => choice("assignor", Assignor::NAMES)?,
            Fact::Status => choice("status", Status::NAMES)?,
            Fact::Member => choice("value", &["yes", "no"])?,
            Fact::Error => choice("exception", Exception::NAMES)?,
            Fact::Leader => Value::from(&*self.plan.consumers[self.consumers.find(value)?]),
            Fact::Partitions => {
                Value::Text(partitions_text(&self.plan, &partition_list(value, &self.topics)?))
            }
            Fact::Epoch if value.text == "-1" => Value::Number(-1),
            Fact::Epoch if value.text == "-2" => Value::Number(-2),
            _ => Value::Number(value.integer(fact.name(), 0, i64::MAX as u64)? as i64),
        };
        if matches!(relation, Relation::AtMost | Relation::AtLeast)
            && matches!(wanted, Value::Text(_))
        {
            return Err(key.error(format!("`{relation}` compares numbers; use = or != here")));
        }
        Ok((fact, wanted))
    }

    pub(super) fn names(&self, words: &[Word]) -> Parsed<Vec<Word>> {
        let mut names = Vec::new();
        for word in words {
            names.extend(expand(word)?);
            if names.len() > 2 * limits::CONSUMERS {
                return Err(word.error(format!(
                    "this is past the limit of {} names on a line",
                    2 * limits::CONSUMERS
                )));
            }
        }
        Ok(names)
    }

    pub(super) fn spend(&mut self, items: usize, word: &Word) -> Parsed<()> {
        self.items += items;
        if self.items > limits::ACTIONS {
            return Err(word.error(format!(
                "this is past the limit of {} actions and checks",
                limits::ACTIONS
            )));
        }
        Ok(())
    }
}

fn offset(word: &Word) -> Parsed<u64> {
    word.integer("an offset", 0, i64::MAX as u64)
}

/// `to=earliest`, or just `earliest`.
fn reset_to(line: &Line) -> Parsed<ResetTo> {
    const WANTED: &str = "`to=earliest`, `to=latest` or an offset such as `to=30`";
    let value = match (&line.words[4..], line.settings()?) {
        ([value], []) => value,
        ([], [Pair { key, value, .. }]) if key.is("to") => value,
        _ => return Err(line.words[2].error(format!("`reset` takes one group, then {WANTED}"))),
    };
    match value {
        _ if value.is("earliest") => Ok(ResetTo::Earliest),
        _ if value.is("latest") => Ok(ResetTo::Latest),
        _ if value.text.starts_with(|c: char| c.is_ascii_digit()) => {
            offset(value).map(ResetTo::Offset)
        }
        _ => Err(value.error(format!("expected {WANTED}"))),
    }
}

fn verb(line: &Line) -> Parsed<Verb> {
    Ok(Verb::ALL[line.word(2, "an action")?.one_of("action", Verb::NAMES)?])
}
