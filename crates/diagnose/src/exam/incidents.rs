//! Six things that happen to every service sooner or later, and what each costs this one.

use super::case::COSTS;
use super::cases::failover;
use super::outcome::Outcome;
use super::runner::Runner;
use super::trial::{RESTART, Trial};
use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::{MINUTE, Millis, SECOND, spoken};
use crate::subject::Subject;
use crate::{Cost, Incident, Understanding};
use groupsim_core::Exception;

const PAUSE: Millis = 15 * SECOND;

/// Its id, its title, what is done, and its run.
type Plan = (&'static str, &'static str, String, Option<Trial>);

async fn plans(runner: &Runner, understood: &Understanding, subject: &Subject) -> Vec<Plan> {
    let steady = || Trial::steady(subject).supervised();
    let slow = (2 * subject.work).max(MINUTE);
    let restart = spoken(RESTART);
    let plans = [
        (
            "slow-record",
            "A slow record",
            format!("One record takes {}.", spoken(slow)),
            Some(steady().interrupted("stall", slow)),
        ),
        (
            "killed-pod",
            "A killed pod",
            format!("One process is killed, and is back after {restart}."),
            Some(steady().killed()),
        ),
        (
            "rolling-deploy",
            "A rolling deploy",
            format!("Each consumer in turn closes, and is back after {restart}."),
            Some(steady().deployed()),
        ),
        (
            "pause",
            "A pause",
            format!("One process freezes for {}, as in a long garbage collection.", spoken(PAUSE)),
            Some(steady().interrupted("freeze", PAUSE)),
        ),
        (
            "scale-up",
            "A scale-up",
            "One more consumer joins.".into(),
            Some(steady().joined().until_calm()),
        ),
        (
            "coordinator-failover",
            "A coordinator failover",
            "The broker that coordinates the group crashes.".into(),
            failover(runner, subject).await,
        ),
    ];
    // What a slow record does to such a handler is not simulated.
    plans.into_iter().skip(usize::from(understood.unsimulated_hold.is_some())).collect()
}

pub async fn costs(
    runner: &Runner,
    understood: &Understanding,
    subject: &Subject,
) -> Option<Vec<Cost>> {
    let mut costs = Vec::new();
    for (.., trial) in plans(runner, understood, subject).await {
        costs.push(runner.play(&trial?).await?.cost);
    }
    Some(costs)
}

pub async fn incidents(
    runner: &Runner,
    understood: &Understanding,
    subject: &Subject,
) -> Vec<Incident> {
    let mut incidents = Vec::new();
    for (id, title, action, trial) in plans(runner, understood, subject).await {
        if let Some(trial) = trial
            && let Some(outcome) = runner.play(&trial).await
            && let Some(scenario) =
                runner.scenario(&trial, title, &[(trial.end, "app".into(), COSTS)]).await
        {
            let action = action + &exits(&trial, &outcome).unwrap_or_default();
            incidents.push(Incident { id, title, action, cost: outcome.cost, scenario });
        }
        runner.percent.update(|percent| percent + 5);
    }
    incidents
}

/// Why processes exited in the run, as sentences that follow its description.
fn exits(trial: &Trial, outcome: &Outcome) -> Option<String> {
    trial.subject.get(Key::RestartAfter)?;
    let why = match outcome.gave_up? {
        Exception::Timeout => "stops waiting for the rebalance after its read timeout",
        _ => "runs out of retries before another broker takes over",
    };
    Some(format!(
        " {} {why}, and returns an error to the application. The simulation assumes that the process then exits, and is back after {}.",
        trial.subject.client.title(),
        spoken(RESTART)
    ))
}
