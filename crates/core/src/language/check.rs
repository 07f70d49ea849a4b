//! What `expect` asks of a fact.

use super::{Plan, Subject};
use crate::vocabulary::{Fact, Partition, Partitions, Value, order};
use alloc::{format, string::String, vec::Vec};
use core::fmt::Write;

keywords! {
    Relation {
        Equal = "=",
        Unequal = "!=",
        AtMost = "<=",
        AtLeast = ">=",
    }
}

impl Relation {
    pub(super) fn at_start_of(text: &str) -> Option<Self> {
        match text.as_bytes() {
            [b'=', ..] => Some(Self::Equal),
            [b'!', b'=', ..] => Some(Self::Unequal),
            [b'<', b'=', ..] => Some(Self::AtMost),
            [b'>', b'=', ..] => Some(Self::AtLeast),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub line: usize,
    pub subject: Subject,
    pub fact: Fact,
    pub relation: Relation,
    pub wanted: Value,
}

impl Check {
    pub fn accepts(&self, found: &Value) -> bool {
        match (self.relation, found, &self.wanted) {
            (Relation::Equal, ..) => *found == self.wanted,
            (Relation::Unequal, ..) => *found != self.wanted,
            (Relation::AtMost, Value::Number(found), Value::Number(wanted)) => found <= wanted,
            (Relation::AtLeast, Value::Number(found), Value::Number(wanted)) => found >= wanted,
            _ => false,
        }
    }

    pub fn text(&self, plan: &Plan) -> String {
        format!("{} {}{}{}", plan.name(self.subject), self.fact, self.relation, self.wanted)
    }
}

pub fn can_be_none(fact: Fact) -> bool {
    matches!(
        fact,
        Fact::Leader
            | Fact::Coordinator
            | Fact::Assignor
            | Fact::Partitions
            | Fact::Error
            | Fact::Epoch
    )
}

/// `orders:0,1;payments:2`, with the topics in order of name, or `none`.
pub fn partitions_text(plan: &Plan, partitions: &Partitions) -> String {
    let topics: Vec<&[Partition]> = partitions.chunk_by(|a, b| a.topic == b.topic).collect();
    let name = |topic: &[Partition]| &plan.topics[topic[0].topic].name;
    let mut text = String::new();
    for topic in order::sorted(&topics, |a, b| name(a).cmp(name(b))) {
        text += if text.is_empty() { "" } else { ";" };
        text += name(topic);
        for (place, partition) in topic.iter().enumerate() {
            text.push(if place == 0 { ':' } else { ',' });
            let _ = write!(text, "{}", partition.index);
        }
    }
    if text.is_empty() { "none".into() } else { text }
}
