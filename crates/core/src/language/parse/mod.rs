//! Lines to a plan. Set-up lines may stand anywhere, so each kind of line has a pass of its own.

mod actions;
mod boards;
mod challenge;
mod names;
mod parser;
pub mod roll;
mod script;
mod settings;
mod setup;
mod values;

use super::error::{ParseError, Parsed};
use super::grammar::keywords::Keyword;
use super::lex::line::Line;
use super::plan::Plan;
use crate::vocabulary::Verb;
use alloc::{format, vec::Vec};
use parser::Parser;

pub fn plan(read: &[Line]) -> Parsed<Plan> {
    let mut lines = Vec::new();
    for line in read {
        let keyword = keyword(line)?;
        // Checked first: a later format may have words that this one lacks.
        if keyword == Keyword::Format && line.word(1, "a version")?.text != "1" {
            return Err(line.words[1].error("this groupsim reads format 1 only; use a newer one"));
        }
        lines.push((keyword, line));
    }
    if lines.is_empty() {
        let cause =
            "the scenario is empty; begin with a line such as `topic orders partitions=3`".into();
        return Err(ParseError { line: 1, column: 1, cause });
    }
    let of = |wanted: Keyword| {
        lines.iter().filter(move |(keyword, _)| *keyword == wanted).map(|(_, line)| *line)
    };

    let mut parser = Parser::new();
    for keyword in [Keyword::Format, Keyword::Model, Keyword::Seed, Keyword::Brokers] {
        if let Some(second) = of(keyword).nth(1) {
            return Err(second.words[0].error(format!("`{keyword}` is given twice")));
        }
        of(keyword).try_for_each(|line| parser.singular(keyword, line))?;
    }
    of(Keyword::Topic).try_for_each(|line| parser.topic(line))?;
    parser.plan.every_topic = parser.plan.topics.ids().collect();
    parser.plan.topics_by_name = parser.topics.by_name();
    of(Keyword::Group).try_for_each(|line| parser.group(line))?;
    of(Keyword::At).try_for_each(|line| parser.declare_consumers(line))?;
    of(Keyword::At).try_for_each(|line| parser.action(line))?;
    parser.order_actions()?;
    parser.find_homes();
    for (keyword, line) in lines.iter().filter(|(keyword, _)| *keyword > Keyword::At) {
        parser.script_line(*keyword, line)?;
    }
    boards::lay_out(&mut parser.plan)?;
    Ok(parser.plan)
}

fn keyword(line: &Line) -> Parsed<Keyword> {
    let first = &line.words[0];
    match first.one_of("keyword", Keyword::NAMES) {
        Ok(index) => Ok(Keyword::ALL[index]),
        Err(_) if Verb::named(&first.text).is_some() => {
            Err(first.error(format!("an action needs a time: `at 10s {} …`", first.text)))
        }
        Err(error) => Err(error),
    }
}
