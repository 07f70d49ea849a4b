//! The facts of a run: the one source for `expect`, the JSON output and the page.

use crate::language::config::Config;
use crate::language::{Check, ConsumerId, GroupId, Plan, Relation, Rules, Subject};
use crate::vocabulary::time::{Millis, SECOND};
use crate::vocabulary::{Partition, Partitions};
use crate::world::World;
use crate::world::consumer::Consumer;
use alloc::{format, string::String, string::ToString, vec::Vec};
use core::fmt::{self, Write};
use serde::ser::{Serialize, SerializeMap, Serializer};

keywords! {
    Fact {
        State = "state",
        Generation = "generation",
        Members = "members",
        Idle = "idle",
        Leader = "leader",
        Coordinator = "coordinator",
        Assignor = "assignor",
        Unread = "unread",
        Lag = "lag",
        Duplicates = "duplicates",
        Skipped = "skipped",
        Processed = "processed",
        Rebalances = "rebalances",
        UnreadSeconds = "unread-seconds",
        Failures = "failures",
        Status = "status",
        Member = "member",
        Partitions = "partitions",
        Count = "count",
        Error = "error",
        Starts = "starts",
        Epoch = "epoch",
    }
}

impl Fact {
    pub fn is_of_group(self) -> bool {
        self < Self::Status
    }

    pub fn needs_progress(self) -> bool {
        matches!(self, Self::Duplicates | Self::Skipped | Self::Processed)
    }
}

keywords! {
    Status {
        Running = "running",
        Stalled = "stalled",
        Frozen = "frozen",
        Cut = "cut",
        Stopped = "stopped",
        Failed = "failed",
    }
}

/// The value of one fact.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// A count, a generation, an epoch or a broker's number.
    Number(i64),
    /// A name, a list of partitions, `yes`, `no` or `none`.
    Text(String),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(out),
            Self::Text(text) => text.fmt(out),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => serializer.serialize_i64(*number),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}

/// A run may have very many unmet checks, each of very many partitions.
const LONGEST_FOUND: usize = 1_000;

/// A check that did not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unmet {
    /// The line of the `expect`, counted from 1.
    pub line: usize,
    /// The check, such as `c1 count>=2`.
    pub wanted: String,
    /// The fact's value, cut short if it is very long.
    pub found: Value,
}

impl fmt::Display for Unmet {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "line {}: wanted {}, found {}", self.line, self.wanted, self.found)
    }
}

/// Every fact at one moment. It serializes as `groupsim run --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    time_ms: Millis,
    groups: Table<Table<Value>>,
    consumers: Table<Table<Value>>,
}

/// A map that keeps its order.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Table<T>(Vec<(String, T)>);

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for Facts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("time_ms", &self.time_ms)?;
        map.serialize_entry("groups", &self.groups)?;
        map.serialize_entry("consumers", &self.consumers)?;
        map.end()
    }
}

impl Facts {
    /// One fact of a group or a consumer, by the names that `expect` uses.
    pub fn get(&self, name: &str, fact: &str) -> Option<&Value> {
        let (_, facts) =
            self.groups.0.iter().chain(&self.consumers.0).find(|(own, _)| own == name)?;
        facts.0.iter().find(|(own, _)| own == fact).map(|(_, value)| value)
    }
}

/// A line for each group and consumer, in the words of `expect`.
impl fmt::Display for Facts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (name, facts) in self.groups.0.iter().chain(&self.consumers.0) {
            out.write_str(name)?;
            facts.0.iter().try_for_each(|(fact, value)| write!(out, " {fact}={value}"))?;
            out.write_char('\n')?;
        }
        Ok(())
    }
}

/// `orders:0,1;payments:2`, with the topics in order of name, or `none`.
pub fn partitions_text(plan: &Plan, partitions: &Partitions) -> String {
    let topics: Vec<&[Partition]> = partitions.chunk_by(|a, b| a.topic == b.topic).collect();
    let name = |topic: &[Partition]| &plan.topics[topic[0].topic].name;
    let list = |topic: &[Partition]| {
        topic.iter().map(|partition| partition.index.to_string()).collect::<Vec<_>>().join(",")
    };
    let parts: Vec<String> = crate::vocabulary::order::sorted(&topics, |a, b| name(a).cmp(name(b)))
        .iter()
        .map(|topic| format!("{}:{}", name(topic), list(topic)))
        .collect();
    if parts.is_empty() { "none".into() } else { parts.join(";") }
}

fn number(count: impl TryInto<i64>) -> Value {
    Value::Number(count.try_into().unwrap_or(i64::MAX))
}

fn or_none(value: Option<Value>) -> Value {
    value.unwrap_or_else(|| "none".into())
}

impl World {
    /// The topics that its consumers have subscribed to, or before any starts, those that they would.
    pub fn topics_of(&self, group: GroupId) -> Vec<usize> {
        match self.shared.tallies[group].subscribes_to(0) {
            None => Config::of_group(self.plan(), group).topics.to_vec(),
            Some(_) => (0..self.shared.counts.len())
                .filter(|&topic| self.shared.tallies[group].subscribes_to(topic) == Some(true))
                .collect(),
        }
    }

    /// The consumers whose latest start was in this group.
    pub fn consumers_of(&self, group: GroupId) -> impl Iterator<Item = &Consumer> {
        self.consumers.iter().filter(move |consumer| {
            consumer.config.as_ref().is_some_and(|config| config.group == group)
        })
    }

    pub fn partitions_of(&self, group: GroupId) -> impl Iterator<Item = Partition> {
        self.topics_of(group)
            .into_iter()
            .flat_map(|topic| Partition::all(topic, self.shared.counts[topic]))
    }

    pub fn log_end(&self, partition: Partition) -> u64 {
        self.shared.logs[partition.topic].end(partition.index, self.now())
    }

    pub fn lag(&self, group: GroupId, partition: Partition) -> u64 {
        self.log_end(partition) - self.coordinators[group].offsets.get(partition).unwrap_or(0)
    }

    pub fn fact(&self, subject: Subject, fact: Fact) -> Value {
        match subject {
            Subject::Group(group) => self.group_fact(group, fact),
            Subject::Consumer(id) => self.consumer_fact(id, fact),
        }
    }

    fn group_fact(&self, group: GroupId, fact: Fact) -> Value {
        let (coordinator, tally) = (&self.coordinators[group], &self.shared.tallies[group]);
        let summary = coordinator.summary();
        match fact {
            Fact::State => summary.state.name().into(),
            Fact::Generation => number(summary.generation),
            Fact::Members => number(coordinator.members().len()),
            Fact::Idle => number(
                coordinator.members().iter().filter(|member| member.assigned.is_empty()).count(),
            ),
            Fact::Leader => {
                or_none(summary.leader.map(|leader| (*self.plan().consumers[leader]).into()))
            }
            Fact::Coordinator => or_none(coordinator.host.map(number)),
            Fact::Assignor => or_none(summary.assignor.map(|assignor| assignor.name().into())),
            Fact::Unread => number(
                self.partitions_of(group)
                    .filter(|&partition| tally.progress(partition).readers == 0)
                    .count(),
            ),
            Fact::Lag => number(
                self.partitions_of(group).map(|partition| self.lag(group, partition)).sum::<u64>(),
            ),
            Fact::Duplicates => number(tally.duplicates),
            Fact::Skipped => number(tally.skipped()),
            Fact::Processed => number(tally.processed),
            Fact::Rebalances => number(tally.rebalances),
            Fact::UnreadSeconds => number(tally.unread_millis(self.now()) / SECOND),
            Fact::Failures => number(tally.failures),
            _ => unreachable!("the parser checks whose fact it is"),
        }
    }

    fn consumer_fact(&self, id: ConsumerId, fact: Fact) -> Value {
        let consumer = &self.consumers[id];
        match fact {
            Fact::Status => consumer.status().name().into(),
            Fact::Member => {
                let is_member = consumer.config.as_ref().is_some_and(|config| {
                    self.coordinators[config.group].counts_as_member(consumer.process_id())
                });
                if is_member { "yes" } else { "no" }.into()
            }
            Fact::Partitions => Value::Text(partitions_text(self.plan(), consumer.holds())),
            Fact::Count => number(consumer.holds().len()),
            Fact::Error => or_none(consumer.error.map(|exception| exception.name().into())),
            Fact::Starts => number(consumer.starts),
            Fact::Epoch => or_none(self.epoch(id).map(number)),
            _ => unreachable!("the parser checks whose fact it is"),
        }
    }

    /// The course's restart counter, or the KIP-848 member epoch.
    pub fn epoch(&self, id: ConsumerId) -> Option<i32> {
        let consumer = &self.consumers[id];
        match self.plan().rules {
            Rules::Course => {
                consumer.config.as_ref()?.instance_id.as_ref().map(|_| consumer.course_epoch as i32)
            }
            _ => consumer.process.as_ref()?.member_epoch(),
        }
    }

    pub fn facts(&self) -> Facts {
        let table = |subjects: &mut dyn Iterator<Item = Subject>, of_group: bool| {
            let facts = |subject| {
                Table(
                    Fact::ALL
                        .iter()
                        .filter(|fact| fact.is_of_group() == of_group)
                        .map(|&fact| (fact.name().into(), self.fact(subject, fact)))
                        .collect(),
                )
            };
            Table(
                subjects
                    .map(|subject| (self.plan().name(subject).into(), facts(subject)))
                    .collect(),
            )
        };
        Facts {
            time_ms: self.now(),
            groups: table(&mut (0..self.coordinators.len()).map(Subject::Group), true),
            consumers: table(&mut (0..self.consumers.len()).map(Subject::Consumer), false),
        }
    }

    pub fn test(&self, check: &Check) -> Option<Unmet> {
        let found = self.fact(check.subject, check.fact);
        (!check.accepts(&found)).then(|| Unmet {
            line: check.line,
            wanted: check.text(self.plan()),
            found: match found {
                Value::Text(text) if text.len() > LONGEST_FOUND => {
                    Value::Text(text.chars().take(LONGEST_FOUND).chain(['…']).collect())
                }
                _ => found,
            },
        })
    }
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
