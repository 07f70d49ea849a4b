//! Finds by bisection how slow a record, or how long a pause, the group can bear.

use super::case::{COSTS, Symptom};
use super::cases::before_heartbeat;
use super::outcome::Outcome;
use super::runner::Runner;
use super::trial::{Trial, session};
use super::work;
use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::{MINUTE, Millis, SECOND, spoken};
use crate::subject::Subject;
use crate::{LONGEST_WORK, Source, Threshold, Understanding};

/// Times of two significant digits, or of whole minutes, up to `most`.
fn ladder(most: Millis) -> Vec<Millis> {
    let next = |&time: &Millis| {
        let step = match time {
            ..100 => 1,
            100..SECOND => 10,
            SECOND..10_000 => 100,
            10_000..120_000 => SECOND,
            120_000..600_000 => 10 * SECOND,
            _ => MINUTE,
        };
        (time < most).then_some(time + step)
    };
    std::iter::successors(Some(1), next).collect()
}

struct Crossing {
    limit: Millis,
    /// A run just past it.
    scenario: String,
    outcome: Outcome,
}

/// The last time before `symptom` shows, if it does by `most`.
async fn search(
    runner: &Runner,
    most: Millis,
    symptom: Symptom,
    trial: &dyn Fn(Millis) -> Trial,
) -> Option<Crossing> {
    let times = ladder(most);
    // A run that ends exactly on a deadline is a coin's toss, so each is tried a little short.
    let at =
        |index: usize| trial(times[index] - times[index] / 500 - u64::from(times[index] >= 100));
    let (mut safe, mut harmful) = (0, times.len() - 1);
    let mut outcome = runner.play(&at(harmful)).await?;
    symptom.sign(&at(harmful), &outcome)?;
    while safe + 1 < harmful {
        let middle = (safe + harmful) / 2;
        let found = runner.play(&at(middle)).await?;
        if symptom.sign(&at(middle), &found).is_some() {
            (harmful, outcome) = (middle, found);
        } else {
            safe = middle;
        }
    }
    let past = trial(times[harmful]);
    let scenario =
        runner.scenario(&past, "Just past the limit", &[(past.end, "app".into(), COSTS)]).await?;
    Some(Crossing { limit: times[safe], scenario, outcome })
}

pub async fn thresholds(
    runner: &Runner,
    understood: &Understanding,
    subject: &Subject,
) -> Vec<Threshold> {
    let knows = |keys: &[Key]| {
        keys.iter()
            .filter_map(|&key| understood.setting(key))
            .all(|setting| setting.source != Source::Unknown)
    };
    let (config, records) = (subject.config(), work::stretch(subject).max(1) * subject.bundle);
    let (present, is_simulated) = (understood.work, understood.unsimulated_hold.is_none());
    let working = |time: Millis| subject.working(time * subject.bundle);
    let twice = |limit: Millis| (2 * limit / records + 2).min(LONGEST_WORK);
    let mut thresholds: Vec<Threshold> = Vec::new();

    let keys: &[Key] = match config.profile.has_heartbeat_thread {
        true => &[Key::MaxPollInterval, Key::MaxPollRecords],
        false => &[Key::SessionTimeout],
    };
    let has_limit = config.profile.has_poll_deadline() || !config.profile.has_heartbeat_thread;
    let overwork = |time| work::overwork(&working(time));
    if has_limit
        && is_simulated
        && knows(keys)
        && let Some(Crossing { limit, scenario, outcome }) =
            search(runner, twice(work::allowance(subject)), Symptom::Eviction, &overwork).await
    {
        let effect = if outcome.has_committed {
            "keeps dropping out of the group"
        } else {
            "drops out of the group before it commits"
        };
        let summary = format!(
            "If a record takes more than {}, a consumer with a backlog {effect}.",
            spoken(limit)
        );
        thresholds.push(Threshold {
            id: "work",
            varies: "Time for a record",
            limit,
            present,
            summary,
            scenario,
        });
    }
    runner.percent.update(|percent| percent + 8);

    let join = |time| work::busy_join(&working(time));
    if is_simulated
        && config.profile.has(Key::RebalanceTimeout)
        && knows(&[Key::RebalanceTimeout])
        && let Some(Crossing { limit, scenario, .. }) = search(
            runner,
            twice(config.rebalance_timeout + 10 * SECOND),
            Symptom::MissedRebalance,
            &join,
        )
        .await
        && thresholds.iter().all(|threshold| limit < threshold.limit)
    {
        let summary = format!(
            "If a record takes more than {}, a rebalance removes a consumer with a backlog from the group.",
            spoken(limit)
        );
        thresholds.push(Threshold {
            id: "work-in-rebalance",
            varies: "Time for a record, in a rebalance",
            limit,
            present,
            summary,
            scenario,
        });
    }
    runner.percent.update(|percent| percent + 8);

    if knows(&[Key::SessionTimeout, Key::HeartbeatInterval])
        && let Some(trial) = before_heartbeat(runner, subject).await
        && let Some(Crossing { limit, scenario, .. }) =
            search(runner, session(subject) + 10 * SECOND, Symptom::Eviction, &|time| {
                trial.clone().interrupted("freeze", time)
            })
            .await
    {
        let summary =
            format!("A pause of more than {} can remove a consumer from the group.", spoken(limit));
        thresholds.push(Threshold {
            id: "pause",
            varies: "Length of a pause",
            limit,
            present: None,
            summary,
            scenario,
        });
    }
    thresholds
}
