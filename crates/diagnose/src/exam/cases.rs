//! The cases that do not depend on how slow the records are.

use super::case::{Case, Symptom};
use super::remedies::{self, Remedy};
use super::runner::Runner;
use super::trial::{Trial, heartbeat, session};
use super::work;
use crate::FindingId;
use crate::core::vocabulary::time::{MINUTE, Millis, SECOND};
use crate::core::vocabulary::{Client, Key, Protocol};
use crate::subject::{Change, DEFAULT, SHARED_ID, Subject, change, written};

/// Two for each of a dozen consumers.
const MANY_STOPS: u64 = 24;

fn quick(subject: &Subject) -> Subject {
    subject.working(subject.work.min(Subject::QUICK_WORK))
}

pub fn refused(subject: &Subject) -> Case {
    let subject = &subject.unshared();
    let mut trial = Trial::steady(&quick(subject));
    trial.subject.settings.clone_from(&subject.settings);
    Case {
        id: FindingId::SettingsRefused,
        trial,
        symptom: Symptom::Refusal,
        remedies: remedies::repairs(subject),
    }
}

pub fn shared_id(subject: &Subject) -> Case {
    let alone = Subject { consumers: 1, ..quick(subject).at_least(2).small() };
    let mut trial = Trial::steady(&alone.with(&[change(Key::InstanceId, SHARED_ID)])).joined();
    if subject.keeps_size && subject.consumers > 2 {
        let others: Vec<String> =
            (3..=subject.consumers).map(|number| format!("c{number}")).collect();
        trial = trial.then(0, format!("start {}", others.join(" ")));
    }
    let trial = trial.until_calm();
    Case {
        id: FindingId::SharedInstanceId,
        trial,
        symptom: Symptom::Fencing,
        remedies: vec![remedies::own_ids()],
    }
}

/// A newcomer with the subject's settings meets members that have `others`.
pub fn mismatch(subject: &Subject, client: Client, others: &str) -> Case {
    let settings = written(&[change(Key::Client, client), change(Key::Strategy, others)]);
    let trial = Trial::steady(&quick(subject).small().at_least(2))
        .begun_with(&settings)
        .joined()
        .until_calm();
    let own: Vec<_> = subject.config().strategy.iter().map(|assignor| assignor.name()).collect();
    let both = Remedy::new(
        vec![change(Key::Strategy, format!("{},{others}", own.join(",")))],
        "It takes two deploys: drop the old assignor only when every member lists the new one.",
    );
    let old = Remedy::new(
        vec![change(Key::Strategy, others)],
        "The group keeps its old assignor. To change it, stop every member first.",
    );
    Case {
        id: FindingId::AssignorMismatch,
        trial,
        symptom: Symptom::Mismatch,
        remedies: vec![both, old],
    }
}

/// A steady group, at the worst moment for c1 to fall silent: just before its next heartbeat.
pub async fn before_heartbeat(runner: &Runner, subject: &Subject) -> Option<Trial> {
    let mut trial = Trial::steady(&quick(subject).small());
    let interval = heartbeat(subject);
    // A commit renews the session too, so at the worst moment c1 is in a slow record, and makes none.
    if subject.client.profile().has_heartbeat_thread
        && work::allowance(subject) > 2 * session(subject) + interval + MINUTE
    {
        trial = trial.earlier(8 * SECOND, "stall c1");
    }
    let last = runner.play(&trial).await?.last_heartbeat.unwrap_or(trial.from);
    let from = (last + interval).saturating_sub(20).max(trial.from) / 10 * 10;
    Some(trial.beginning(from))
}

/// c1 falls silent for `length`, by `verb`.
pub fn silence(trial: Trial, verb: &str, length: Millis, mut remedies: Vec<Remedy>) -> Case {
    let subject = &trial.subject;
    remedies.push(remedies::quicker_heartbeat(session(subject)));
    remedies.push(remedies::longer_session(
        subject,
        length.max(heartbeat(subject)).max(session(subject) / 2 + 1),
    ));
    let trial = trial.interrupted(verb, length);
    Case { id: FindingId::SessionExpired, trial, symptom: Symptom::Expiry, remedies }
}

/// c1 is killed and comes back, and the group waits for longer than `limit`.
pub fn ghost(subject: &Subject, limit: Millis, mut remedies: Vec<Remedy>) -> Case {
    let usual = subject.client.profile().defaults.session_timeout;
    if session(subject) > usual {
        remedies.push(remedies::shorter_session(subject, usual));
    }
    remedies.push(remedies::own_ids());
    remedies.push(remedies::shorter_session(subject, 10 * SECOND));
    let trial = Trial::steady(&quick(subject).small()).supervised().killed();
    Case { id: FindingId::GhostMember, trial, symptom: Symptom::Wait(limit), remedies }
}

/// c1 hangs, and a newcomer has to wait for it.
pub fn hung(subject: &Subject) -> Case {
    let timeout = subject.config().rebalance_timeout.min(10 * MINUTE);
    let trial =
        Trial::steady(&quick(subject).small().at_least(2)).joined().interrupted("stall", timeout);
    let sooner = (timeout / 5).max(session(subject));
    let key = if subject.client.profile().has(Key::RebalanceTimeout) {
        Key::RebalanceTimeout
    } else {
        Key::MaxPollInterval
    };
    let remedies = vec![
        remedies::cooperative(),
        Remedy::new(
            vec![change(key, sooner)],
            "A consumer whose work takes longer than that is removed from the group.",
        ),
    ];
    Case { id: FindingId::JoinBlocked, trial, symptom: Symptom::Wait(timeout / 2), remedies }
}

/// A side-by-side changes only settings, so the wider topic stands beside the narrow one.
pub fn idle(subject: &Subject) -> Case {
    let Subject { consumers, partitions, .. } = *subject;
    let [narrow, wide] = [partitions, consumers].map(|count| format!("orders-{count}"));
    let mut trial =
        Trial::steady(&quick(subject).with(&[change(Key::Topics, &narrow)])).lasting(10 * SECOND);
    trial.topics =
        format!("topic {narrow} partitions={partitions}\ntopic {wide} partitions={consumers}\n");
    let remedy = Remedy {
        changes: vec![change(Key::Topics, wide)],
        summary: format!("Run fewer consumers, unless the extra ones are standbys. If {partitions} consumers cannot keep up, grow the topic to {consumers} partitions."),
        step: None,
        price: "Keys move to other partitions, so their order is lost across the change. A topic cannot shrink.".into(),
        text: Some(format!("kafka-topics.sh --bootstrap-server <broker> --alter --topic <topic> --partitions {consumers}")),
    };
    Case { id: FindingId::IdleConsumers, trial, symptom: Symptom::Idleness, remedies: vec![remedy] }
}

/// A rolling deploy that often stops the whole group, or in which each partition goes unread for `seconds`, on average.
pub fn restarts(subject: &Subject, seconds: u64, mut remedies: Vec<Remedy>) -> Case {
    remedies.extend([remedies::own_ids(), remedies::cooperative()]);
    let config = subject.config();
    let stops_all = config.protocol == Protocol::Classic && !config.is_cooperative();
    let rebalances = if stops_all { MANY_STOPS } else { u64::MAX };
    let symptom = Symptom::Stops { rebalances, seconds: seconds * subject.partitions as u64 };
    Case {
        id: FindingId::RestartRebalances,
        trial: Trial::steady(subject).deployed(),
        symptom,
        remedies,
    }
}

/// The group has no offsets, and records are waiting.
pub fn reset(subject: &Subject) -> Case {
    let mut trial =
        Trial::steady(&quick(subject).small()).with(&[change(Key::OffsetReset, "latest")]);
    trial.topics = format!("topic orders partitions={} backlog=1000\n", trial.subject.partitions);
    let remedies = vec![remedies::from_earliest()];
    Case {
        id: FindingId::RecordsLost,
        trial: trial.beginning(0).until_calm(),
        symptom: Symptom::Loss,
        remedies,
    }
}

pub fn outsider(subject: &Subject) -> Case {
    let by_hand = [change(Key::Assign, "orders:0"), change(Key::AutoCommit, false)];
    let subject = Subject { partitions: 3, ..quick(subject).small() }.with(&by_hand);
    let remedy = Remedy {
        changes: vec![change(Key::Assign, DEFAULT)],
        summary:
            "Use subscribe() instead of assign(). Or give that consumer a group id of its own."
                .into(),
        price: "The group decides which partitions the consumer gets.".into(),
        text: Some("consumer.subscribe(topics)".into()),
        step: None,
    };
    let trial = Trial::steady(&subject).begun_with(" assign=none").joined().until_calm();
    Case {
        id: FindingId::CommitFromOutside,
        trial,
        symptom: Symptom::FailedCommit,
        remedies: vec![remedy],
    }
}

pub async fn failover(runner: &Runner, subject: &Subject) -> Option<Trial> {
    let trial = Trial::steady(subject).supervised();
    let broker = runner.play(&trial).await?.coordinator;
    Some(trial.failed_over(broker))
}

/// A run in which it matters whether `key` has the value that was `meant`.
pub fn no_effect(
    subject: &Subject,
    key: Key,
    meant: Option<&Change>,
    remedies: Vec<Remedy>,
) -> Case {
    let actual = quick(subject).small().at_least(2);
    let wanted = actual.with(meant.map_or(&[], std::slice::from_ref));
    let between = |of: &dyn Fn(&Subject) -> Millis| {
        let [less, more] = [of(&actual).min(of(&wanted)), of(&actual).max(of(&wanted))];
        (less + (more - less).min(MINUTE) / 2).clamp(SECOND, 60 * MINUTE)
    };
    let steady = Trial::steady(&actual);
    let trial = match key {
        Key::MaxPollInterval => steady.interrupted("stall", between(&work::allowance)),
        Key::SessionTimeout | Key::HeartbeatInterval => {
            steady.interrupted("freeze", between(&session))
        }
        Key::RebalanceTimeout => steady
            .joined()
            .interrupted("stall", between(&|subject| subject.config().rebalance_timeout)),
        Key::MaxPollRecords => work::busy_join(&actual.working(subject.work.max(100))),
        Key::OffsetReset => {
            let in_force = change(key, subject.config().offset_reset);
            reset(subject).trial.with(&[in_force])
        }
        Key::AutoCommit | Key::AutoCommitInterval => steady.killed(),
        _ => steady.deployed(),
    };
    Case { id: FindingId::SettingHasNoEffect, trial, symptom: Symptom::Any, remedies }
}
