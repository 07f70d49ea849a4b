//! The facts of a real run at one moment, worked out from its recording alone.

use crate::recording::{Entry, Recording, Seen, exception_for};
use groupsim_core::internal::language::config::Config;
use groupsim_core::internal::language::{Action, Plan, Subject};
use groupsim_core::internal::run::rigged::Subscriptions;
use groupsim_core::internal::vocabulary::Verb;
use groupsim_core::internal::vocabulary::time::Millis;
use groupsim_core::internal::vocabulary::{ConsumerId, Fact, GroupId, Status, TopicId};
use groupsim_core::{Protocol, Rules, Value};
use std::collections::{BTreeMap, BTreeSet};

/// A measurement asked for at some moment arrives within this time.
const MEASURING_TAKES: Millis = 900;
/// Two lines of the coordinator's log that are this close come of one request.
const AT_ONCE: Millis = 50;
/// From a change in a group until a description has it.
const SAMPLING_TAKES: Millis = 400;

/// A consumer's status and its number of starts, after these entries of its own.
pub(crate) fn status_at<'a>(entries: impl Iterator<Item = &'a Seen>) -> (Status, u32) {
    entries.fold((Status::Stopped, 0), |(status, starts), seen| match seen {
        Seen::Did { verb, start } => (
            match (verb.as_str(), status) {
                ("start" | "resume", _) => Status::Running,
                ("freeze", _) | ("cut" | "stall", Status::Frozen) => Status::Frozen,
                ("cut", _) | ("stall", Status::Cut) => Status::Cut,
                ("stall", _) => Status::Stalled,
                _ => Status::Stopped,
            },
            *start,
        ),
        Seen::Exception { start, fatal: true, .. }
            if *start == starts && status != Status::Stopped =>
        {
            (Status::Failed, starts)
        }
        _ => (status, starts),
    })
}

pub(crate) fn partition_set(text: &str) -> BTreeSet<(&str, usize)> {
    let topics = text.split(';').filter_map(|part| part.split_once(':'));
    topics
        .flat_map(|(topic, indexes)| {
            indexes.split(',').filter_map(move |index| Some((topic, index.parse().ok()?)))
        })
        .collect()
}

pub(crate) struct Observer<'a> {
    pub recording: &'a Recording,
    pub plan: &'a Plan,
    pub at: Millis,
}

/// A group's state, coordinator, assignor and members.
type Description<'a> = (&'a str, Option<i64>, &'a str, &'a BTreeMap<String, String>);

fn count(number: usize) -> Value {
    Value::Number(number as i64)
}

impl<'a> Observer<'a> {
    fn seen(&self, name: &'a str) -> impl DoubleEndedIterator<Item = &'a Seen> + Clone {
        let at = self.at;
        let is_measurement = |seen: &Seen| matches!(seen, Seen::Lag { .. } | Seen::Records { .. });
        self.recording
            .of(name)
            .filter(move |&(ms, seen)| {
                if is_measurement(seen) {
                    (at..=at + MEASURING_TAKES).contains(&ms)
                } else {
                    ms <= at
                }
            })
            .map(|(_, seen)| seen)
    }

    /// `None` for a fact that cannot be seen from outside at this moment.
    pub fn fact(&self, subject: Subject, fact: Fact) -> Option<Value> {
        let is_sampled = matches!(
            fact,
            Fact::State | Fact::Members | Fact::Idle | Fact::Leader | Fact::Member | Fact::Epoch
        );
        let group = match subject {
            Subject::Group(group) => Some(group),
            Subject::Consumer(consumer) => self.configs().get(&consumer).map(|config| config.group),
        };
        match subject {
            _ if is_sampled && group.is_some_and(|group| self.is_description_stale(group)) => None,
            Subject::Group(group) => self.group_fact(group, fact),
            Subject::Consumer(consumer) => self.consumer_fact(consumer, fact),
        }
    }

    fn holds(&self, name: &'a str) -> BTreeSet<(&'a str, usize)> {
        let (status, starts) = status_at(self.seen(name));
        let mut holds = BTreeSet::new();
        for seen in self.seen(name).filter(|_| !matches!(status, Status::Stopped | Status::Failed))
        {
            match seen {
                Seen::Callback { start, callback, partitions, .. }
                    if *start == starts && (callback == "assigned" || callback == "picked") =>
                {
                    holds.extend(partition_set(partitions))
                }
                // A KIP-848 client lists what it had when it dropped out, and loses any later gain as well.
                Seen::Callback { start, callback, .. }
                    if *start == starts && callback == "lost" =>
                {
                    holds.clear()
                }
                Seen::Callback { start, partitions, .. } if *start == starts => {
                    holds = &holds - &partition_set(partitions)
                }
                _ => {}
            }
        }
        holds
    }

    fn configs(&self) -> BTreeMap<ConsumerId, Config> {
        Config::of_each_start(self.plan)
            .filter(|(at, ..)| *at <= self.at)
            .map(|(_, consumer, config)| (consumer, config))
            .collect()
    }

    fn description(&self, group: GroupId) -> Option<Description<'a>> {
        self.seen(&self.plan.groups[group].name).rev().find_map(|seen| match seen {
            Seen::Described { state, coordinator, assignor, members, .. } => {
                Some((state.as_str(), *coordinator, assignor.as_str(), members))
            }
            _ => None,
        })
    }

    /// The coordinator has just logged a change, which no description has yet.
    fn is_description_stale(&self, group: GroupId) -> bool {
        let history = self.recording.of(&self.plan.groups[group].name).rev();
        let recent = history.filter(|&(at, _)| (at..at + SAMPLING_TAKES).contains(&self.at));
        recent.take_while(|(_, seen)| !matches!(seen, Seen::Described { .. })).any(|(_, seen)| {
            matches!(seen, Seen::Entered { .. } | Seen::Generation { .. } | Seen::Target { .. })
        })
    }

    /// The consumer and the start that a member id belongs to, if that process ever learnt it.
    fn owner(&self, member_id: &str) -> Option<(&'a str, u32)> {
        self.recording.entries.iter().find_map(|entry| match &entry.seen {
            Seen::MemberId { start, id } if id == member_id => Some((entry.of.as_str(), *start)),
            _ => None,
        })
    }

    fn consumer_fact(&self, consumer: ConsumerId, fact: Fact) -> Option<Value> {
        let name = &*self.plan.consumers[consumer];
        let (status, starts) = status_at(self.seen(name));
        Some(match fact {
            Fact::Status => status.name().into(),
            Fact::Starts => count(starts as usize),
            Fact::Count => count(self.holds(name).len()),
            Fact::Partitions => {
                let holds: Vec<_> = self.holds(name).into_iter().collect();
                let list = |topic: &[(&str, usize)]| {
                    format!(
                        "{}:{}",
                        topic[0].0,
                        topic
                            .iter()
                            .map(|(_, index)| index.to_string())
                            .collect::<Vec<_>>()
                            .join(",")
                    )
                };
                if holds.is_empty() {
                    "none".into()
                } else {
                    Value::Text(
                        holds.chunk_by(|a, b| a.0 == b.0).map(list).collect::<Vec<_>>().join(";"),
                    )
                }
            }
            Fact::Error => (self.seen(name).rev())
                .find_map(|seen| {
                    if let Seen::Exception { start, name, .. } = seen {
                        (*start == starts).then_some(exception_for(name))
                    } else {
                        None
                    }
                })
                .unwrap_or("none")
                .into(),
            Fact::Member => {
                let (state, _, _, members) =
                    self.description(self.configs().get(&consumer)?.group)?;
                let owners: Option<Vec<_>> = members.keys().map(|id| self.owner(id)).collect();
                if owners.filter(|_| state != "unreachable")?.contains(&(name, starts)) {
                    "yes"
                } else {
                    "no"
                }
                .into()
            }
            Fact::Epoch if status == Status::Running => {
                let config = self.configs().remove(&consumer)?;
                let epochs =
                    self.seen(&self.plan.groups[config.group].name).rev().find_map(|seen| {
                        match seen {
                            Seen::Described { epochs, .. } => Some(epochs),
                            _ => None,
                        }
                    })?;
                let (_, &epoch) =
                    epochs.iter().find(|(id, _)| self.owner(id) == Some((name, starts)))?;
                (config.protocol == Protocol::Consumer).then_some(Value::Number(epoch.into()))?
            }
            _ => return None,
        })
    }

    fn group_fact(&self, group: GroupId, fact: Fact) -> Option<Value> {
        let history = self.seen(&self.plan.groups[group].name).rev();
        let (state, coordinator, assignor, members) = self
            .description(group)
            .filter(|(state, ..)| *state != "unreachable" || fact == Fact::Unread)?;
        let is_stable = state == "Stable";
        let protocol = history.clone().find_map(|seen| match seen {
            Seen::Entered { .. } => Some(Protocol::Classic),
            Seen::Target { .. } => Some(Protocol::Consumer),
            Seen::Converted { to } => Protocol::named(to),
            _ => None,
        });
        let is_classic = protocol
            .map_or(self.plan.rules != Rules::Consumer, |protocol| protocol == Protocol::Classic);
        let latest = |pick: &dyn Fn(&'a Seen) -> Option<Value>| history.clone().find_map(pick);
        let records = |pick: fn(u64, u64, u64) -> u64| {
            latest(&|seen| {
                if let Seen::Records { processed, duplicates, skipped, .. } = *seen {
                    Some(count(pick(processed, duplicates, skipped) as usize))
                } else {
                    None
                }
            })
        };
        match fact {
            Fact::State if state == "missing" => Some(
                if history.clone().any(|seen| *seen == Seen::Deleted) { "Dead" } else { "Empty" }
                    .into(),
            ),
            Fact::State => Some(state.into()),
            Fact::Generation if state == "missing" => Some(count(0)),
            Fact::Generation => latest(&|seen| match *seen {
                Seen::Generation { generation } => Some(Value::Number(generation.into())),
                Seen::Deleted => Some(count(0)),
                _ => None,
            }),
            Fact::Members => Some(count(members.len())),
            Fact::Idle if is_stable || !is_classic => {
                Some(count(members.values().filter(|partitions| *partitions == "none").count()))
            }
            Fact::Leader if is_classic && is_stable => {
                let leader = latest(&|seen| match seen {
                    Seen::Leader { id } => Some(id.as_str().into()),
                    Seen::Converted { .. } => Some("".into()),
                    _ => None,
                })?
                .to_string();
                // A static successor inherits the role without a word in the log.
                self.owner(&leader)
                    .filter(|_| members.contains_key(&leader))
                    .map(|(name, _)| name.into())
            }
            Fact::Coordinator => coordinator.map(Value::Number),
            Fact::Assignor if is_stable => Some(assignor.into()),
            Fact::Unread => self.unread(group).map(count),
            Fact::UnreadSeconds => self.unread_seconds(group).map(count),
            Fact::Failures => self.failures(group).map(count),
            Fact::Moved => self.moved(group).map(count),
            Fact::Rebalances => {
                let targets = history.clone().filter(|seen| matches!(seen, Seen::Target { .. }));
                Some(count(self.rebalances(group) + targets.count()))
            }
            Fact::Lag => latest(&|seen| {
                if let Seen::Lag { records } = *seen { Some(count(records as usize)) } else { None }
            }),
            Fact::Processed => records(|processed, _, _| processed),
            Fact::Duplicates => records(|_, duplicates, _| duplicates),
            // Counted from outside, a skip shows only once a later record of its partition is processed.
            Fact::Skipped
                if self.plan.topics.iter().all(|topic| topic.milli_rate > 0) && is_stable =>
            {
                records(|_, _, skipped| skipped)
            }
            _ => None,
        }
    }

    /// The join phases that began in a settled group, and had anybody in them.
    fn rebalances(&self, group: GroupId) -> usize {
        let history = self.recording.of(&self.plan.groups[group].name);
        let entered = history.filter_map(|(at, seen)| match seen {
            Seen::Entered { state } => Some((at, state.as_str())),
            // An upgrade ends whatever phase the group was in.
            Seen::Converted { to } if Protocol::named(to) == Some(Protocol::Consumer) => {
                Some((at, "Converted"))
            }
            _ => None,
        });
        let states: Vec<_> = entered.collect();
        let counts = |&index: &usize| {
            let (at, state) = states[index];
            let interrupts = index > 0 && states[index - 1].1 == "CompletingRebalance";
            // Of several members that go at once, the first leaves somebody behind.
            let before = Self { at: at.saturating_sub(1), ..*self }.description(group);
            let is_deserted = before.is_none_or(|(.., members)| members.len() < 2)
                && (states.get(index + 1))
                    .is_some_and(|&(then, next)| next == "Empty" && then <= at + AT_ONCE);
            at <= self.at && state == "PreparingRebalance" && !interrupts && !is_deserted
        };
        (0..states.len()).filter(counts).count()
    }

    /// The names of its consumers. `None` if any consumer has changed groups.
    fn consumers_of(&self, group: GroupId) -> Option<Vec<&'a str>> {
        let latest = self.configs();
        let mut starts = Config::of_each_start(self.plan).filter(|(at, ..)| *at <= self.at);
        starts.all(|(_, consumer, config)| latest[&consumer].group == config.group).then_some(())?;
        let of_group = latest.iter().filter(|(_, config)| config.group == group);
        Some(of_group.map(|(&consumer, _)| &*self.plan.consumers[consumer]).collect())
    }

    fn moved(&self, group: GroupId) -> Option<usize> {
        let (names, mut owners, mut moved) = (self.consumers_of(group)?, BTreeMap::new(), 0);
        for Entry { ms, of, seen } in &self.recording.entries {
            if let Seen::Callback { callback, partitions, .. } = seen
                && (callback == "assigned" || callback == "picked")
                && *ms <= self.at
                && names.contains(&of.as_str())
            {
                for partition in partition_set(partitions) {
                    moved += usize::from(owners.insert(partition, of).is_some_and(|old| old != of));
                }
            }
        }
        Some(moved)
    }

    fn failures(&self, group: GroupId) -> Option<usize> {
        let seen = self.consumers_of(group)?.into_iter().flat_map(|name| self.seen(name));
        Some(seen.filter(|seen| matches!(seen, Seen::Exception { fatal: true, .. })).count())
    }

    /// `unread`, summed over the moments at which it can change.
    fn unread_seconds(&self, group: GroupId) -> Option<usize> {
        let first = Config::of_each_start(self.plan).find(|(.., config)| config.group == group)?.0;
        let changes = |entry: &&Entry| {
            matches!(entry.seen, Seen::Did { .. } | Seen::Callback { .. } | Seen::Exception { .. })
        };
        let entries = self.recording.entries.iter().filter(changes).map(|entry| entry.ms);
        let actions = self.plan.actions.iter().map(|timed| timed.at);
        let moments: BTreeSet<Millis> = entries
            .chain(actions)
            .chain([self.at])
            .filter(|at| (first..=self.at).contains(at))
            .collect();
        let mut millis = 0;
        for (&at, &until) in moments.iter().zip(moments.iter().skip(1)) {
            millis += Self { at, ..*self }.unread(group)? * (until - at) as usize;
        }
        Some(millis / 1000)
    }

    /// Those that count as the group's, by what the scenario has asked for so far.
    fn topics(&self, group: GroupId) -> BTreeSet<TopicId> {
        let (mut subscriptions, mut starts) =
            (Subscriptions::default(), Config::of_each_start(self.plan));
        for timed in self.plan.actions.iter().take_while(|timed| timed.at <= self.at) {
            if let Action::Consumer(Verb::Close, consumer) = timed.action {
                subscriptions.close(consumer);
            } else if matches!(timed.action, Action::Start(..))
                && let Some((at, consumer, config)) = starts.next()
            {
                match config.group == group {
                    true => subscriptions.start(consumer, &config.topics, at),
                    false => subscriptions.move_away(consumer),
                }
            }
        }
        self.plan.topics.ids().filter(|&topic| subscriptions.has(topic)).collect()
    }

    fn unread(&self, group: GroupId) -> Option<usize> {
        let configs: Vec<_> =
            self.configs().into_iter().filter(|(_, config)| config.group == group).collect();
        // From outside, a consumer that is lost in a long batch looks like one that polls.
        if configs.is_empty()
            || configs.iter().any(|(_, config)| {
                let batches = if config.protocol == Protocol::Consumer { 2 } else { 1 };
                let away = batches * config.work * config.max_poll_records;
                config.max_poll_interval.is_some_and(|limit| away >= limit)
            })
        {
            return None;
        }
        let mut counts = self.plan.topics.map(|topic| topic.partitions);
        for timed in self.plan.actions.iter().filter(|timed| timed.at <= self.at) {
            if let Action::Partitions(topic, count) = timed.action {
                counts[topic] = count;
            }
        }
        let topics = self.topics(group);
        let names = configs.iter().map(|(consumer, _)| &*self.plan.consumers[*consumer]);
        let read: BTreeSet<_> = names
            .filter(|name| status_at(self.seen(name)).0 == Status::Running)
            .flat_map(|name| self.holds(name))
            .collect();
        Some(topics.iter().map(|&topic| counts[topic]).sum::<usize>() - read.len())
    }
}
