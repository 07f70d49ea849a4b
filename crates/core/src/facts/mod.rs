//! The facts of a run: the one source for `expect`, the JSON output and the page.

mod table;

pub use table::Facts;

use crate::language::config::Config;
use crate::language::{Check, Subject, partitions_text};
use crate::trace::Unmet;
use crate::vocabulary::time::SECOND;
use crate::vocabulary::{ConsumerId, Fact, GroupId, Partition, Rules, Value};
use crate::world::World;
use crate::world::consumer::Consumer;
use alloc::vec::Vec;
use table::Table;

/// A run may have very many unmet checks, each of very many partitions.
const LONGEST_FOUND: usize = 1_000;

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
