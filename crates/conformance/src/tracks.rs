//! Both runs, reduced to the same ordered lists: one for each consumer, and a few for each group.

use crate::observed_facts::partition_set;
use crate::recording::{Recording, Seen, exception_for};
use groupsim_core::internal::language::config::Config;
use groupsim_core::internal::language::{Plan, partitions_text};
use groupsim_core::internal::trace::{Act, Cause, ConsumerEvent, Event, GroupEvent, Kind};
use groupsim_core::internal::vocabulary::time::Millis;
use groupsim_core::internal::vocabulary::{Assignor, ConsumerId, GroupState, Verb};
use groupsim_core::{Callback, Protocol};
use std::collections::BTreeMap;

pub(crate) type Track = Vec<(Millis, String)>;

/// Keyed by the consumer or group, and by what is tracked.
pub(crate) struct Tracks<'a> {
    plan: &'a Plan,
    by_load: bool,
    samples_states: bool,
    /// The simulated consumer whose `close()` is running. Callbacks from there are left out on both sides.
    exiting: Option<(Millis, ConsumerId)>,
    pub lists: BTreeMap<(String, Aspect), Track>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aspect {
    CallbacksAndExceptions,
    Generations,
    States,
    /// Seen only by sampling, which misses brief ones. The samples must be a subsequence.
    SampledStates,
}

/// The uniform assignor walks hash sets of random topic ids, so only how many partitions move is compared.
pub(crate) fn compares_by_load(plan: &Plan) -> bool {
    Config::of_each_start(plan).any(|(.., config)| {
        config.protocol == Protocol::Consumer && config.remote_assignor != Some(Assignor::Range)
    })
}

/// The protocol of the process that this consumer runs then.
fn protocol_of(plan: &Plan, name: &str, at: Millis) -> Protocol {
    let configs = Config::of_each_start(plan)
        .filter(|&(since, id, _)| since <= at && *plan.consumers[id] == *name);
    configs.last().map_or(Protocol::Classic, |(.., config)| config.protocol)
}

impl<'a> Tracks<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let samples_states =
            Config::of_each_start(plan).any(|(.., config)| config.protocol == Protocol::Consumer);
        let by_load = compares_by_load(plan);
        let mut tracks =
            Self { plan, by_load, samples_states, exiting: None, lists: BTreeMap::new() };
        plan.groups.iter().for_each(|group| tracks.sample(0, &group.name, "Empty"));
        tracks
    }

    pub fn of_recording(plan: &'a Plan, recording: &Recording) -> Self {
        let mut tracks = Self::new(plan);
        let mut exited = BTreeMap::new();
        for entry in &recording.entries {
            let (at, name) = (entry.ms, entry.of.as_str());
            match &entry.seen {
                Seen::Did { verb, start } if verb == "close" => drop(exited.insert(name, *start)),
                Seen::Callback { start, .. } | Seen::Exception { start, .. }
                    if exited.get(name).is_some_and(|last| start <= last) => {}
                Seen::Callback { callback, partitions, generation, .. } => {
                    let round =
                        (protocol_of(plan, name, at) == Protocol::Classic).then_some(*generation);
                    tracks.callback(at, name, callback, partitions, round)
                }
                Seen::Exception { start, name: exception, fatal } => {
                    tracks.exception(at, name, exception_for(exception), *fatal);
                    exited.extend(fatal.then_some((name, *start)));
                }
                Seen::Generation { generation } => {
                    tracks.push(at, name, Aspect::Generations, generation.to_string())
                }
                Seen::Entered { state } => tracks.push(at, name, Aspect::States, state.clone()),
                Seen::Converted { to } => {
                    tracks.push(at, name, Aspect::Generations, format!("a {to} group"))
                }
                Seen::Described { state, coordinator: Some(_), .. } => {
                    tracks.sample(at, name, state)
                }
                _ => {}
            }
        }
        tracks
    }

    pub fn simulate(&mut self, event: &Event) {
        let (plan, at) = (self.plan, event.at);
        let group = event.group.map_or("", |group| &plan.groups[group].name);
        match event.kind {
            Kind::Acted(Act::Consumer { verb: Verb::Close, consumer, .. }) => {
                self.exiting = Some((at, consumer))
            }
            Kind::Consumer(consumer, _) if self.exiting == Some((at, consumer)) => {}
            Kind::Consumer(
                consumer,
                ConsumerEvent::Callback {
                    callback, ref changed, generation, protocol, client, ..
                },
            ) => {
                let callback = if !client.profile().has_lost_callback && callback == Callback::Lost
                {
                    Callback::Revoked
                } else {
                    callback
                };
                self.callback(
                    at,
                    &plan.consumers[consumer],
                    callback.name(),
                    &partitions_text(plan, changed),
                    (protocol == Protocol::Classic).then_some(generation),
                );
            }
            Kind::Consumer(consumer, ConsumerEvent::Picked { ref partitions, .. }) => self
                .callback(
                    at,
                    &plan.consumers[consumer],
                    "picked",
                    &partitions_text(plan, partitions),
                    None,
                ),
            Kind::Consumer(consumer, ConsumerEvent::Threw { failure, fatal, .. }) => {
                self.exception(at, &plan.consumers[consumer], failure.exception.name(), fatal);
                self.exiting = fatal.then_some((at, consumer));
            }
            Kind::Group(
                GroupEvent::Generation { generation, .. }
                | GroupEvent::Epoch { epoch: generation, .. },
            ) => self.push(at, group, Aspect::Generations, generation.to_string()),
            Kind::Group(GroupEvent::Converted { to, .. }) => {
                self.push(at, group, Aspect::Generations, format!("a {to} group"))
            }
            Kind::Group(GroupEvent::State { from, to, cause, protocol, .. }) => {
                self.sample(at, group, to.name());
                // These change a group's state without a line in the coordinator's log.
                let is_silent = matches!(
                    cause,
                    Cause::Failover | Cause::Deleted | Cause::Committed(_) | Cause::Reset
                ) || (cause == Cause::Downgraded
                    && to == GroupState::Stable
                    && from != GroupState::CompletingRebalance);
                if protocol == Protocol::Classic && !is_silent {
                    self.push(at, group, Aspect::States, to.name().into())
                }
            }
            _ => {}
        }
    }

    fn sample(&mut self, at: Millis, group: &str, state: &str) {
        if self.samples_states {
            self.push(at, group, Aspect::SampledStates, state.into());
        }
    }

    /// Only a classic consumer's `generation` is compared.
    fn callback(
        &mut self,
        at: Millis,
        name: &str,
        callback: &str,
        partitions: &str,
        generation: Option<i32>,
    ) {
        let round = generation.filter(|_| callback == "assigned");
        if partitions == "none" && round.is_none() {
            return;
        }
        let what = if self.by_load {
            format!("{} partitions", partition_set(partitions).len())
        } else {
            partitions.into()
        };
        let round =
            round.map(|generation| format!(" in generation {generation}")).unwrap_or_default();
        self.lists
            .entry((name.into(), Aspect::CallbacksAndExceptions))
            .or_default()
            .push((at, format!("{callback} {what}{round}")));
    }

    fn exception(&mut self, at: Millis, name: &str, exception: &str, fatal: bool) {
        if fatal {
            self.lists
                .entry((name.into(), Aspect::CallbacksAndExceptions))
                .or_default()
                .push((at, format!("exits with {exception}")));
        } else {
            self.push(at, name, Aspect::CallbacksAndExceptions, format!("catches {exception}"));
        }
    }

    /// Repeats count once: how many commits fail in one rebalance is a matter of milliseconds.
    fn push(&mut self, at: Millis, name: &str, aspect: Aspect, item: String) {
        let track = self.lists.entry((name.into(), aspect)).or_default();
        if aspect == Aspect::Generations || track.last().is_none_or(|(_, last)| *last != item) {
            track.push((at, item));
        }
    }
}
