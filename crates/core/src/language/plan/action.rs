//! What an `at` line does, and what `expect` asks of a fact.

use super::settings::Settings;
use crate::language::grammar::keywords::Relation;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{BrokerId, ConsumerId, Fact, GroupId, ResetTo, TopicId, Value, Verb};
use alloc::sync::Arc;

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
}

#[derive(Clone, Debug, PartialEq)]
pub struct Timed {
    pub at: Millis,
    pub line: usize,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    Start(ConsumerId, Arc<Settings>),
    /// `close`, `crash`, `stall`, `freeze`, `cut`, `resume` or `evict`.
    Consumer(Verb, ConsumerId),
    /// `start`, `close` or `crash`.
    Broker(Verb, BrokerId),
    Partitions(TopicId, usize),
    Rate(TopicId, u64),
    Delete(GroupId),
    Reset(GroupId, ResetTo),
    /// Deletes each partition's records before this offset.
    Trim(TopicId, u64),
    Expect(Check),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Group(GroupId),
    Consumer(ConsumerId),
}
