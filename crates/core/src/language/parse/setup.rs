//! Reads the set-up lines: the rules, the brokers, topics and groups.

use super::names::expand;
use super::parser::Parser;
use super::settings::{modelled, setting_among};
use crate::language::error::Parsed;
use crate::language::grammar::keywords::{Keyword, TOPIC_KEYS};
use crate::language::lex::line::{Line, Pair};
use crate::language::plan::broker_settings::BrokerSettings;
use crate::language::plan::settings::Settings;
use crate::language::plan::{Group, Topic};
use crate::vocabulary::{Key, Rules, limits};
use alloc::{format, vec::Vec};

impl Parser {
    pub(super) fn singular(&mut self, keyword: Keyword, line: &Line) -> Parsed<()> {
        let value = line.word(
            1,
            if keyword == Keyword::Model { "course, classic or consumer" } else { "a number" },
        )?;
        match keyword {
            Keyword::Model => self.plan.rules = Rules::ALL[value.one_of("model", Rules::NAMES)?],
            Keyword::Seed => self.plan.seed = value.integer("the seed", 0, u64::MAX)?,
            Keyword::Brokers => {
                self.plan.brokers = value.count("the number of brokers", limits::BROKERS)?;
                self.plan.broker_settings = BrokerSettings::parse(line.settings()?)?;
                return line.no_words_from(2);
            }
            _ => {}
        }
        line.ends_after(2)
    }

    pub(super) fn topic(&mut self, line: &Line) -> Parsed<()> {
        let first = line.word(1, "a name")?;
        let mut topic = Topic {
            name: "".into(),
            partitions: 0,
            milli_rate: 10_000,
            backlog: 0,
            weights: Vec::new(),
            keys: None,
        };
        for Pair { key, value, .. } in modelled(line.settings()?) {
            match setting_among(key, "topic setting", TOPIC_KEYS)? {
                0 => {
                    topic.partitions =
                        value.count("the number of partitions", limits::PARTITIONS)?
                }
                1 => topic.milli_rate = value.milli_rate()?,
                2 => topic.backlog = value.integer("the backlog", 0, limits::BACKLOG)?,
                3 => topic.keys = Some(value.count("the number of keys", limits::KEYS)? as u64),
                _ => {
                    topic.weights = value
                        .items()
                        .map(|item| item.integer("a weight", 0, 1_000_000))
                        .collect::<Parsed<_>>()?
                }
            }
        }
        if topic.partitions == 0 {
            return Err(first.error("a topic needs `partitions=N`"));
        }
        if topic.keys.is_some() && !topic.weights.is_empty() {
            return Err(
                first.error("write `keys` or `weights`, not both: keys decide where records go")
            );
        }
        if !topic.weights.is_empty()
            && (topic.weights.len() != topic.partitions
                || topic.weights.iter().all(|&weight| weight == 0))
        {
            return Err(first.error(format!(
                "`weights` needs {} numbers, one for each partition, and not all 0",
                topic.partitions
            )));
        }
        let mut total: usize = self.plan.topics.iter().map(|topic| topic.partitions).sum();
        let mut keys: u64 = self.plan.topics.iter().filter_map(|topic| topic.keys).sum();
        for word in &line.words[1..] {
            for name in expand(word)? {
                if name.text.contains([':', ';']) {
                    return Err(name.error("a topic's name cannot hold `:` or `;`"));
                }
                self.topics.declare(&name)?;
                self.plan.topics.push(Topic { name: name.text.as_str().into(), ..topic.clone() });
                keys += topic.keys.unwrap_or(0);
                if keys > limits::KEYS as u64 {
                    let most = limits::KEYS;
                    return Err(name.error(format!("this is past the limit of {most} keys")));
                }
                total += topic.partitions;
                if total > limits::PARTITIONS {
                    return Err(name.error(format!(
                        "this is past the limit of {} partitions",
                        limits::PARTITIONS
                    )));
                }
            }
        }
        Ok(())
    }

    pub(super) fn group(&mut self, line: &Line) -> Parsed<()> {
        let name = line.word(1, "a name")?;
        line.no_words_from(2)?;
        self.groups.declare(name)?;
        let settings = Settings::parse(line.settings()?, &self.topics, &self.groups)?;
        if settings.get(Key::Group).is_some() {
            return Err(name.error("`group=` goes on a `start` line"));
        }
        let counts = self.plan.topics.map(|topic| topic.partitions);
        self.check_assigned(&settings, &counts, line.number())?;
        self.plan.groups.push(Group { name: name.text.as_str().into(), settings });
        Ok(())
    }
}
