//! Six things that happen to every service sooner or later, and what each costs this one.

use super::case::COSTS;
use super::cases::failover;
use super::lab::Lab;
use super::trial::{RESTART, Trial};
use crate::Drill;
use crate::core::vocabulary::time::{MINUTE, Millis, SECOND, spoken};
use crate::subject::Subject;

const PAUSE: Millis = 15 * SECOND;

pub async fn drills(lab: &Lab, subject: &Subject) -> Vec<Drill> {
    let steady = || Trial::steady(subject);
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
            format!(
                "One process stands still for {}, as in a long garbage collection.",
                spoken(PAUSE)
            ),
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
            failover(lab, subject).await,
        ),
    ];
    let mut drills = Vec::new();
    for (id, title, action, trial) in plans {
        if let Some(trial) = trial
            && let Some(outcome) = lab.play(&trial).await
            && let Some(scenario) =
                lab.scenario(&trial, title, &[(trial.end, "app".into(), COSTS)]).await
        {
            drills.push(Drill { id, title, action, cost: outcome.cost, scenario });
        }
        lab.percent.update(|percent| percent + 5);
    }
    drills
}
