//! Plays trials a slice at a time. Each `await` is a place where the caller gets its thread back.

use super::outcome::Outcome;
use super::trial::Trial;
use crate::Cost;
use crate::core::language::parse;
use crate::core::vocabulary::time::{HOUR, Millis, SECOND};
use crate::core::vocabulary::{ConsumerId, Fact};
use groupsim_core::{Event, Scenario, Scope, Simulation, Totals};
use std::cell::Cell;
use std::task::Poll;

/// The simulation's steps between two pauses.
const SLICE: u64 = 2_000;
/// Slices for one run, and for all of them.
const MOST_FOR_A_RUN: u32 = 2_500;
const MOST_IN_ALL: u32 = 10_000;
const LONGEST_RUN: Millis = 23 * HOUR;

/// Facts to write down as `expect` lines: when, whose, and which.
pub type Probe = (Millis, String, &'static [Fact]);

#[derive(Default)]
pub struct Runner {
    pub percent: Cell<u8>,
    slices: Cell<u32>,
    /// Some run was too long, or too much work.
    pub has_given_up: Cell<bool>,
}

async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| match std::mem::replace(&mut has_paused, true) {
        true => Poll::Ready(()),
        false => Poll::Pending,
    })
    .await;
}

impl Runner {
    /// Each consumer of a text has the same budget.
    pub fn begin(&self) {
        self.slices.set(0);
        self.has_given_up.set(false);
    }

    fn give_up<T>(&self) -> Option<T> {
        self.has_given_up.set(true);
        None
    }

    /// The run, and the count of slices at which it is given up.
    fn start(&self, trial: &Trial) -> Option<(Simulation, u32)> {
        let scenario =
            (trial.end <= LONGEST_RUN).then(|| Scenario::parse(&trial.text("", &[])).ok());
        let scenario = scenario.flatten().or_else(|| self.give_up())?;
        Some((Simulation::new(&scenario), MOST_IN_ALL.min(self.slices.get() + MOST_FOR_A_RUN)))
    }

    async fn reach(
        &self,
        run: &mut Simulation,
        until: Millis,
        limit: u32,
        observe: &mut dyn FnMut(Event),
    ) -> Option<()> {
        loop {
            pause().await;
            match run.work(until, SLICE, observe) {
                Ok(true) => return Some(()),
                Ok(false) if self.slices.get() < limit => self.slices.set(self.slices.get() + 1),
                _ => return self.give_up(),
            }
        }
    }

    pub async fn play(&self, trial: &Trial) -> Option<Outcome> {
        let (mut run, limit) = self.start(trial)?;
        let plan = parse(&trial.text("", &[])).ok()?;
        let mut outcome = Outcome::default();
        let mut observe = |event| outcome.note(&plan, trial.from, event);
        self.reach(&mut run, trial.from.saturating_sub(1), limit, &mut observe).await?;
        let before = run.snapshot(Scope::OUTLINE.with_consumers(1)).groups.pop()?;
        self.reach(&mut run, trial.end, limit, &mut observe).await?;
        let after = run.snapshot(Scope::ALL.with_messages(0)).groups.pop()?;
        let growth =
            |count: fn(&Totals) -> u64| count(&after.totals).saturating_sub(count(&before.totals));
        outcome.cost = Cost {
            unread_seconds: growth(|totals| totals.unread) / SECOND,
            repeats: growth(|totals| totals.duplicates),
            losses: growth(|totals| totals.skipped),
            rebalances: growth(|totals| totals.rebalances),
        };
        outcome.wait_until(trial.end, trial.from);
        outcome.idle = after.members.iter().filter(|member| member.assigned.is_empty()).count();
        outcome.has_committed =
            after.partitions.iter().any(|partition| partition.committed > Some(0));
        let first =
            before.consumer(ConsumerId::default()).and_then(|consumer| consumer.process.as_ref());
        outcome.last_heartbeat = first.and_then(|process| process.last_heartbeat);
        outcome.coordinator = before.coordinator.map_or(1, |broker| broker.number());
        Some(outcome)
    }

    /// The trial's text, with what the probes find as its `expect` lines. They are in order of time.
    pub async fn scenario(&self, trial: &Trial, title: &str, probes: &[Probe]) -> Option<String> {
        let (mut run, limit) = self.start(trial)?;
        let mut claims = Vec::new();
        for (at, name, wanted) in probes {
            self.reach(&mut run, *at, limit, &mut |_| {}).await?;
            let facts = run.facts();
            let found = wanted
                .iter()
                .filter_map(|fact| Some(format!(" {fact}={}", facts.get(name, fact.name())?)));
            let found: String = found.collect();
            claims.extend((!found.is_empty()).then(|| (*at, format!("expect {name}{found}"))));
        }
        Some(trial.text(&heading(title), &claims))
    }
}

pub fn heading(title: &str) -> String {
    format!("title \"{title}\"\n")
}
