//! The answers that a question offers: the one that the run bears out, and its likeliest rivals.

use super::form::Form;
use crate::core::facts;
use crate::core::language::script::{Prediction, Task};
use crate::core::language::{Plan, Subject, quoted};
use crate::core::run::right_options;
use crate::core::vocabulary::{Fact, Rules, Value};
use crate::core::words::counted;
use crate::playback::session::Run;

const OF_CONSUMER: &[(Fact, &str)] = &[
    (Fact::Count, "How many partitions it holds"),
    (Fact::Member, "Whether it is a member"),
    (Fact::Status, "What has become of it"),
];
const OF_GROUP: &[(Fact, &str)] = &[
    (Fact::Members, "How many members it has"),
    (Fact::Idle, "How many members are idle"),
    (Fact::Unread, "How many partitions are unread"),
    (Fact::Generation, "Its generation"),
    (Fact::State, "Its state"),
    (Fact::Duplicates, "Whether records were repeated"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    pub label: String,
    /// As an `option` line ends, such as `c4 count=0`.
    pub check: String,
    pub is_right: bool,
}

/// What a question can turn on.
#[derive(Clone, Debug, PartialEq)]
pub struct Answers {
    pub facts: Vec<(Fact, &'static str)>,
    pub fact: Fact,
    pub offered: Vec<Answer>,
    /// They are the options that the question has already.
    pub are_as_written: bool,
}

/// `None` until the form has a question, and that has a subject.
pub fn answers(run: &Run, form: &Form) -> Option<Answers> {
    let question = form.question.as_ref()?;
    let name = question.subject.as_ref()?;
    let subject = run.plan().subject(name)?;
    let mut facts = Vec::from(match subject {
        Subject::Group(_) => OF_GROUP,
        Subject::Consumer(_) => OF_CONSUMER,
    });
    let written = as_written(run, form, subject);
    let chosen = facts.iter().map(|(fact, _)| *fact).find(|&fact| Some(fact) == question.fact);
    let fact = chosen.or(written.as_ref().and(question.fact)).unwrap_or(facts[0].0);
    if written.is_some() && chosen.is_none() {
        facts.push((fact, "As it was written"));
    }
    let are_as_written = written.is_some();
    let mut offered = written.unwrap_or_else(|| {
        let found = facts::fact(run.present(), subject, fact);
        let answer = |(label, test, is_right)| Answer {
            label,
            check: format!("{} {fact}{test}", quoted(name)),
            is_right,
        };
        candidates(fact, &found, run.plan().rules).into_iter().map(answer).collect()
    });
    for answer in &mut offered {
        if let Some((_, label)) = question.labels.iter().find(|(check, _)| *check == answer.check) {
            answer.label.clone_from(label);
        }
    }
    Some(Answers { facts, fact, offered, are_as_written })
}

/// What an option is known by, whatever its words.
pub(crate) fn checks_of(plan: &Plan, option: &Prediction) -> String {
    option.checks.iter().map(|check| check.text(plan)).collect::<Vec<_>>().join(" ")
}

/// A saved question keeps its options while it turns on the same fact, and just one of them is right.
fn as_written(run: &Run, form: &Form, subject: Subject) -> Option<Vec<Answer>> {
    let Task::Ask(options) = &run.plan().script.steps.get(form.step?)?.task else { return None };
    let (first, right) = (&options[0].checks[0], right_options(run.present(), options));
    let is_same = first.subject == subject && Some(first.fact) == form.question.as_ref()?.fact;
    let answer = |(index, option): (usize, &Prediction)| Answer {
        label: option.text.clone(),
        check: checks_of(run.plan(), option),
        is_right: right.contains(&index),
    };
    (is_same && right.len() == 1).then(|| options.iter().enumerate().map(answer).collect())
}

/// Each one's label, the end of its check, and whether it holds.
fn candidates(fact: Fact, found: &Value, rules: Rules) -> Vec<(String, String, bool)> {
    let &Value::Number(number) = found else {
        let found = found.to_string();
        let rebalancing =
            if rules == Rules::Consumer { "Reconciling" } else { "PreparingRebalance" };
        let mut values = match fact {
            Fact::Member => vec!["yes", "no"],
            Fact::Status => vec!["running", "stopped", "failed"],
            _ => vec!["Stable", rebalancing, "Empty"],
        };
        if !values.contains(&found.as_str()) {
            values[1] = &found;
        }
        return values
            .iter()
            .map(|choice| (label(choice), format!("={choice}"), *choice == found))
            .collect();
    };
    if fact == Fact::Duplicates {
        return vec![
            ("No record is processed twice".into(), "=0".into(), number == 0),
            ("Some are processed twice".into(), ">=1".into(), number > 0),
        ];
    }
    // The right one is not always in the same place.
    let least = (number - 2 + number % 2).max(0);
    let label = |count: i64| match fact {
        Fact::Generation => format!("Generation {count}"),
        Fact::Members | Fact::Idle => counted(count as u64, "member"),
        _ => counted(count as u64, "partition"),
    };
    (least..least + 3)
        .map(|choice| (label(choice), format!("={choice}"), choice == number))
        .collect()
}

fn label(value: &str) -> String {
    match value {
        "yes" => "It is a member".into(),
        "no" => "It is not a member".into(),
        "failed" => "It has failed".into(),
        "cut" => "It is cut off".into(),
        state if state.starts_with(|c: char| c.is_ascii_uppercase()) => state.into(),
        status => format!("It is {status}"),
    }
}
