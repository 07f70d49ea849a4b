//! Decides whether a recording is a run that the simulation allows.
//!
//! Much of a real run is arbitrary: member ids, how long a client took to start, which of two heartbeats
//! came first. The simulation is given the recorded ids and start-up delays, and if it still differs,
//! is tried again with small timing jitter. Under each try, order and content must match exactly.

use crate::commits::Commits;
use crate::observed_facts::Observer;
use crate::recording::Recording;
use crate::repeats;
use crate::replay::{self, shown::Shown};
use crate::slack::{RECORD_NOISE, Slack};
use crate::timing::{ROUND, Timing};
use crate::tracks::{Aspect, Track, Tracks, compares_by_load};
use groupsim_core::Value;
use groupsim_core::internal::facts;
use groupsim_core::internal::language::{Action, Plan, Subject};
use groupsim_core::internal::run::rigged::RiggedRun;
use groupsim_core::internal::trace::Scope;
use groupsim_core::internal::vocabulary::time::{Millis, SECOND, stamp};
use groupsim_core::internal::vocabulary::{ConsumerId, Fact, GroupId};
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rigour {
    /// Events and final facts, with counts of records only roughly.
    Events,
    /// Also commits and unread time, and counts as closely as the two runs' times agree.
    Counts,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Agreement {
    pub items: usize,
    pub commits: usize,
    pub facts: usize,
    pub largest_time_gap: Millis,
    pub tolerance: Millis,
    pub timing: Timing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub at: Millis,
    pub about: String,
    pub kafka: String,
    pub simulation: String,
    /// What both did just before.
    pub before: Vec<String>,
    pub stage: Stage,
}

/// What is compared, in order. A difference in one means that those before it agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Events,
    Commits,
    Repeats,
    FinalFacts,
}

impl Agreement {
    /// With what the recording shows, and otherwise the usual outcome of each race.
    pub fn is_at_first_try(&self) -> bool {
        self.timing == Timing::default()
    }
}

impl Difference {
    /// A wrong event that a delay has only put off a little is no progress.
    fn progress(&self) -> (Stage, Millis) {
        (self.stage, self.at / SECOND)
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { items, commits, facts, largest_time_gap, tolerance, timing } = self;
        write!(
            out,
            "agrees on {items} events, {commits} commits and {facts} final facts; times within {largest_time_gap} ms ({tolerance} allowed)"
        )?;
        match self.is_at_first_try() {
            true => write!(out, "; on the first simulation"),
            false => write!(out, "; with delays of up to {} ms", timing.most_jitter()),
        }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "DIFFERS at {}, in {}", stamp(self.at), self.about)?;
        self.before.iter().try_for_each(|item| writeln!(out, "  both:       {item}"))?;
        write!(out, "  Kafka:      {}\n  simulation: {}", self.kafka, self.simulation)
    }
}

pub fn compare(
    plan: &Plan,
    recording: &Recording,
    rigour: Rigour,
    timing: &Timing,
) -> Result<Agreement, Difference> {
    Comparison::new(plan, recording, rigour).with(timing)
}

/// Looks for a timing under which they agree. Failing that, it reports the try that agreed for longest.
pub fn search(
    plan: &Plan,
    recording: &Recording,
    rigour: Rigour,
    tries: u16,
) -> Result<Agreement, Difference> {
    search_in(&Comparison::new(plan, recording, rigour), tries)
}

/// Whether a recording that agrees under `timing` needs an unusual outcome of this `Race` or `Delay`:
/// to agree on the first simulation if it does so, and otherwise to agree within so many tries.
pub fn needs(variant: &'static str, recording: &Recording, timing: &Timing, tries: u16) -> bool {
    let plan = recording.plan().expect("a scenario that was played parses");
    let comparison =
        Comparison { left_out: Some(variant), ..Comparison::new(&plan, recording, Rigour::Counts) };
    comparison.with(timing).is_err()
        && (*timing == Timing::default() || search_in(&comparison, tries).is_err())
}

fn search_in(comparison: &Comparison, tries: u16) -> Result<Agreement, Difference> {
    let mut closest: Option<Difference> = None;
    for first in (0..tries).step_by(ROUND.into()) {
        let difference = match comparison.climb(first..tries.min(first.saturating_add(ROUND))) {
            Ok(agreement) => return Ok(agreement),
            Err(difference) => difference,
        };
        closest =
            closest.filter(|best| best.progress() >= difference.progress()).or(Some(difference));
    }
    Err(closest.expect("there was a try"))
}

/// Counted from outside, a skip shows only once a later record of its partition is processed.
fn skips_that_show(run: &RiggedRun, group: GroupId) -> Value {
    let partitions = run.partitions_ever_read(group);
    let group = run.present().group(group, Scope::OUTLINE);
    let last_gaps = partitions.iter().filter_map(|partition| {
        partition
            .skipped
            .last()
            .filter(|gap| gap.end == partition.frontier)
            .map(|gap| gap.end - gap.start)
    });
    Value::Number((group.totals.skipped - last_gaps.sum::<u64>()) as i64)
}

/// The simulation where the recording ends.
pub fn replayed(plan: Arc<Plan>, recording: &Recording, timing: &Timing) -> RiggedRun {
    let shown = Arc::new(replay::shown::by(&plan, recording));
    let mut run = replay::run(&plan, &shown, timing, None);
    run.advance(recording.header.end_ms, &mut |_| {});
    run
}

/// The `expect` lines that the real run contradicts.
pub fn refuted_expectations(plan: &Plan, recording: &Recording) -> Vec<String> {
    let refuted = plan.actions.iter().filter_map(|timed| {
        let Action::Expect(check) = &timed.action else { return None };
        let found = Observer { recording, plan, at: timed.at }.fact(check.subject, check.fact)?;
        (!check.accepts(&found)).then(|| {
            format!("line {}: wanted {}, but Kafka had {found}", check.line, check.text(plan))
        })
    });
    refuted.collect()
}

struct Comparison<'a> {
    plan: Arc<Plan>,
    recording: &'a Recording,
    real: Tracks<'a>,
    shown: Arc<Shown>,
    left_out: Option<&'static str>,
    slack: Slack,
    rigour: Rigour,
}

/// What matching the tracks found. The simulation is where Kafka ended at any time from `earliest_end` to `latest_end`.
struct Alignment {
    items: usize,
    largest_time_gap: Millis,
    earliest_end: Millis,
    latest_end: Millis,
}

impl<'a> Comparison<'a> {
    fn new(plan: &'a Plan, recording: &'a Recording, rigour: Rigour) -> Self {
        Self {
            plan: Arc::new(plan.clone()),
            recording,
            real: Tracks::of_recording(plan, recording),
            shown: Arc::new(replay::shown::by(plan, recording)),
            left_out: None,
            slack: Slack::of(&recording.plan().expect("a scenario that was played parses")),
            rigour,
        }
    }

    /// Builds on the timing that has got furthest, within these tries alone.
    fn climb(&self, tries: Range<u16>) -> Result<Agreement, Difference> {
        let mut closest: Option<(Timing, Difference)> = None;
        for number in tries {
            let timing =
                Timing::of_try(number, closest.as_ref().map(|(timing, wrong)| (timing, wrong.at)));
            let difference = match self.with(&timing) {
                Ok(agreement) => return Ok(agreement),
                Err(difference) => difference,
            };
            // Another timing that gets as far may get further from there.
            let is_closer = |(_, best): &(Timing, Difference)| {
                difference.progress() > best.progress()
                    || (difference.progress() == best.progress() && timing.is_simple())
            };
            if closest.as_ref().is_none_or(is_closer) {
                closest = Some((timing, difference));
            }
        }
        Err(closest.expect("there was a try").1)
    }

    fn with(&self, timing: &Timing) -> Result<Agreement, Difference> {
        let end = self.recording.header.end_ms;

        let start = || replay::run(&self.plan, &self.shown, timing, self.left_out);
        let mut simulated = Tracks::new(&self.plan);
        let committed =
            start().commits(end + self.slack.time, &mut |event| simulated.simulate(&event));

        let mut alignment =
            Alignment { items: 0, largest_time_gap: 0, earliest_end: 0, latest_end: Millis::MAX };
        let keys: std::collections::BTreeSet<_> =
            self.real.lists.keys().chain(simulated.lists.keys()).collect();
        let empty = Track::new();
        let differences = keys.into_iter().filter_map(|key| {
            let [real, simulated] =
                [&self.real, &simulated].map(|tracks| tracks.lists.get(key).unwrap_or(&empty));
            self.align(key, real, simulated, &mut alignment).err()
        });
        differences.min_by_key(|difference| difference.at).map_or(Ok(()), Err)?;

        let judge = Commits {
            plan: &self.plan,
            recording: self.recording,
            slack: self.slack,
            gap: alignment.largest_time_gap,
        };
        let of_consumer = |(consumer, name): (ConsumerId, &Arc<str>)| {
            judge.compare(
                name,
                &committed.iter().filter(|commit| commit.consumer == consumer).collect::<Vec<_>>(),
            )
        };
        let consumers = self.plan.consumers.entries().filter(|_| self.rigour == Rigour::Counts);
        let judged: Vec<_> = consumers.map(of_consumer).collect();
        let first = judged
            .iter()
            .filter_map(|verdict| verdict.as_ref().err())
            .min_by_key(|verdict| verdict.at);
        first.cloned().map_or(Ok(()), Err)?;
        let commits = judged.iter().flatten().sum();

        let mut run = start();
        run.advance(end.min(alignment.latest_end).max(alignment.earliest_end), &mut |_| {});
        let Alignment { items, largest_time_gap, .. } = alignment;
        if self.rigour == Rigour::Counts {
            repeats::compare(&run, self.recording, largest_time_gap)?;
        }
        Ok(Agreement {
            items,
            commits,
            facts: self.final_facts(&run, largest_time_gap)?,
            largest_time_gap,
            tolerance: self.slack.time,
            timing: timing.clone(),
        })
    }

    fn align(
        &self,
        (name, aspect): &(String, Aspect),
        real: &Track,
        simulated: &Track,
        alignment: &mut Alignment,
    ) -> Result<(), Difference> {
        let show = |item: Option<&(Millis, String)>| {
            item.map_or("nothing more".into(), |(at, what)| format!("{what} at {}", stamp(*at)))
        };
        let differ = |index: usize, ours: Option<&(Millis, String)>| Difference {
            at: real.get(index).into_iter().chain(ours).map(|(at, _)| *at).min().unwrap_or(0),
            about: format!(
                "{name}'s {}",
                match aspect {
                    Aspect::CallbacksAndExceptions => "callbacks and exceptions",
                    Aspect::Generations => "generations",
                    Aspect::States | Aspect::SampledStates => "states",
                }
            ),
            stage: Stage::Events,
            kafka: show(real.get(index)),
            simulation: show(ours),
            before: real[index.saturating_sub(2)..index]
                .iter()
                .map(|item| show(Some(item)))
                .collect(),
        };
        if *aspect == Aspect::SampledStates {
            let mut next = 0;
            for (index, (at, state)) in real.iter().enumerate() {
                let holds_then = |place: usize| {
                    simulated[place].0 <= at + self.slack.time
                        && simulated
                            .get(place + 1)
                            .is_none_or(|(until, _)| until + self.slack.time >= *at)
                };
                next = 1
                    + (next..simulated.len())
                        .find(|&place| simulated[place].1 == *state && holds_then(place))
                        .ok_or_else(|| differ(index, simulated.get(next)))?;
            }
            alignment.items += real.len();
            return Ok(());
        }
        for (index, (at, what)) in real.iter().enumerate() {
            let ours = simulated.get(index);
            let (own_at, _) = ours
                .filter(|(our_at, our_what)| {
                    our_what == what && our_at.abs_diff(*at) <= self.slack.time
                })
                .ok_or_else(|| differ(index, ours))?;
            alignment.largest_time_gap = alignment.largest_time_gap.max(own_at.abs_diff(*at));
            alignment.earliest_end = alignment.earliest_end.max(*own_at);
        }
        alignment.items += real.len();
        match simulated.get(real.len()) {
            // The recording may have stopped just short of it.
            Some((at, _)) if at + self.slack.time >= self.recording.header.end_ms => {
                alignment.latest_end = alignment.latest_end.min(at.saturating_sub(1))
            }
            Some(surplus) => return Err(differ(real.len(), Some(surplus))),
            None => {}
        }
        Ok(())
    }

    fn final_facts(&self, run: &RiggedRun, gap: Millis) -> Result<usize, Difference> {
        let (plan, end) = (&*self.plan, self.recording.header.end_ms);
        let observer = Observer { recording: self.recording, plan, at: end };
        let subjects = plan
            .groups
            .ids()
            .map(Subject::Group)
            .chain(plan.consumers.ids().map(Subject::Consumer));
        let mut compared = 0;
        for subject in subjects {
            let is_own = |fact: &&Fact| {
                fact.is_of_group() == matches!(subject, Subject::Group(_))
                    && !(matches!(fact, Fact::Partitions | Fact::Moved) && compares_by_load(plan))
                    && (**fact != Fact::UnreadSeconds || self.rigour == Rigour::Counts)
            };
            for &fact in Fact::ALL.iter().filter(is_own) {
                let Some(real) = observer.fact(subject, fact) else { continue };
                let simulated = match (fact, subject) {
                    (Fact::Skipped, Subject::Group(group)) => skips_that_show(run, group),
                    // Kafka's figure covers every topic that the group has offsets in.
                    (Fact::Lag, Subject::Group(group)) => {
                        let partitions = run.partitions_ever_read(group);
                        Value::Number(partitions.iter().map(|row| row.lag() as i64).sum())
                    }
                    _ => facts::fact(run.present(), subject, fact),
                };
                let agrees = match (&real, &simulated) {
                    (Value::Number(real), Value::Number(simulated)) => {
                        real.abs_diff(*simulated) <= self.allowance(run, subject, fact, gap)
                    }
                    _ => real == simulated,
                };
                if !agrees {
                    return Err(Difference {
                        at: end,
                        about: format!("{}'s final `{fact}`", plan.name(subject)),
                        kafka: real.to_string(),
                        simulation: simulated.to_string(),
                        before: Vec::new(),
                        stage: Stage::FinalFacts,
                    });
                }
                compared += 1;
            }
        }
        Ok(compared)
    }

    /// By how much a final number may differ.
    fn allowance(&self, run: &RiggedRun, subject: Subject, fact: Fact, gap: Millis) -> u64 {
        match (fact, subject) {
            (Fact::UnreadSeconds, Subject::Group(group)) => {
                let partitions =
                    run.present().group(group, Scope::OUTLINE).totals.partitions as u64;
                (partitions * (gap + RECORD_NOISE)).div_ceil(SECOND)
            }
            (Fact::Processed | Fact::Skipped | Fact::Duplicates | Fact::Lag, _) => {
                match self.rigour {
                    Rigour::Counts => self.slack.records(gap),
                    Rigour::Events => {
                        self.slack.most_records(matches!(fact, Fact::Lag | Fact::Duplicates))
                    }
                }
            }
            _ => 0,
        }
    }
}
