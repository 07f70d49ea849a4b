//! The changes that are worth trying, each with its price.

use crate::core::language::settings::BrokerKey;
use crate::core::vocabulary::profile::Scruple;
use crate::core::vocabulary::time::{MINUTE, Millis, SECOND, spoken};
use crate::core::vocabulary::{Assignor, Client, Key};
use crate::stack::Library;
use crate::subject::{Change, DEFAULT, ILLEGAL_ID, OWN_ID, Subject, change};
use crate::understanding::shown;

#[derive(Clone)]
pub struct Remedy {
    pub changes: Vec<Change>,
    pub summary: String,
    pub price: String,
    /// What to copy, if it is not the changes.
    pub text: Option<String>,
    /// What the user must do besides.
    pub step: Option<&'static str>,
}

pub const MEANT_HARM: &str =
    "Remove it. If this value took effect, it would cause a problem of its own.";

impl Remedy {
    pub fn new(changes: Vec<Change>, price: impl Into<String>) -> Self {
        let clause = |(key, value): &Change| match value.as_str() {
            DEFAULT => format!("remove {key}"),
            OWN_ID => format!("give each process a {key} of its own"),
            _ => format!("set {key} to {}", shown(*key, Some(value))),
        };
        let clauses = changes.iter().map(clause).collect::<Vec<_>>().join(", and ");
        let (first, rest) = clauses.split_at(clauses.len().min(1));
        Self {
            changes,
            summary: format!("{}{rest}.", first.to_uppercase()),
            price: price.into(),
            text: None,
            step: None,
        }
    }

    pub fn saying(self, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..self }
    }
}

/// Up to a figure that one would type.
pub fn round_up(time: Millis) -> Millis {
    time.next_multiple_of(if time > 2 * MINUTE { MINUTE } else { 5 * SECOND })
}

/// A batch that takes no longer than `length`.
pub fn smaller_batch(subject: &Subject, length: Millis) -> Option<Remedy> {
    let fits = (length / subject.work.max(1)).max(1);
    let step = 10_u64.pow(fits.ilog10());
    let records = fits / step * step;
    let price = "The consumer polls more often. If it commits after each batch, it also commits more often.";
    (records < subject.config().max_poll_records)
        .then(|| Remedy::new(vec![change(Key::MaxPollRecords, records)], price))
}

/// A deadline with room for twice `length`.
pub fn later_deadline(subject: &Subject, length: Millis) -> Remedy {
    let deadline = round_up(2 * length)
        .max(subject.config().max_poll_interval.unwrap_or_default())
        .min(Library::of(subject.client).longest_poll_interval);
    let price = format!(
        "A hung consumer keeps its partitions for {}, and a rebalance can wait as long.",
        spoken(deadline)
    );
    Remedy::new(vec![change(Key::MaxPollInterval, deadline)], price)
}

/// For records so slow that even one is too much for the deadline.
pub fn one_at_a_time(subject: &Subject) -> Remedy {
    let later = later_deadline(subject, subject.work);
    let single = (subject.config().max_poll_records > 1).then(|| change(Key::MaxPollRecords, 1));
    Remedy::new(later.changes.into_iter().chain(single).collect(), later.price)
}

/// A session with room for `length`, and as much again if the broker allows it.
pub fn longer_session(subject: &Subject, length: Millis) -> Remedy {
    let config = subject.config();
    let session = round_up(2 * length).min(subject.broker(BrokerKey::MaxSession));
    let mut changes = vec![change(Key::SessionTimeout, session)];
    if config.rebalance_timeout < session {
        let key = if config.profile.has(Key::RebalanceTimeout) {
            Key::RebalanceTimeout
        } else {
            Key::MaxPollInterval
        };
        changes.push(change(key, session));
    }
    Remedy::new(
        changes,
        format!("A crashed consumer's partitions go unread for up to {}.", spoken(session)),
    )
}

pub fn shorter_session(subject: &Subject, session: Millis) -> Remedy {
    let mut changes = vec![change(Key::SessionTimeout, session)];
    changes.extend((subject.config().heartbeat_interval > session / 3).then(|| beat_for(session)));
    Remedy::new(
        changes,
        format!(
            "A pause of nearly {} is enough to remove a healthy consumer from the group.",
            spoken(session)
        ),
    )
}

fn beat_for(session: Millis) -> Change {
    change(Key::HeartbeatInterval, (session / 3).min(3 * SECOND))
}

pub fn quicker_heartbeat(session: Millis) -> Remedy {
    Remedy::new(vec![beat_for(session)], "The coordinator gets a few more requests.")
}

pub fn longer_rebalance(length: Millis) -> Remedy {
    let timeout = round_up(length).min(i32::MAX as u64);
    let price = format!("A rebalance can hold up the whole group for {}.", spoken(timeout));
    Remedy::new(vec![change(Key::RebalanceTimeout, timeout)], price)
}

pub fn from_earliest() -> Remedy {
    let price = "A group without offsets reads all that the topic still holds.";
    Remedy::new(vec![change(Key::OffsetReset, "earliest")], price)
}

pub fn own_ids() -> Remedy {
    let price = "Each id must survive a restart, as a StatefulSet's pod names do. A stopped process's partitions \
                 go unread until it is back, or its session ends.";
    Remedy::new(vec![change(Key::InstanceId, OWN_ID)], price)
}

pub fn cooperative() -> Remedy {
    let price = "A partition that moves takes two rebalances. A running group cannot switch in one rolling deploy, \
                 unless its members list this assignor already.";
    Remedy::new(vec![change(Key::Strategy, Assignor::CooperativeSticky)], price)
}

pub fn commit_after_work(client: Client) -> Remedy {
    let mut remedy = Remedy::new(
        vec![change(Key::AutoCommit, false)],
        "The application must commit. After a crash, the records that it had not committed are processed again.",
    );
    remedy.step = Some(
        "Add the commit to your code in the same deploy. Without it, the group's offsets never advance.",
    );
    remedy.saying(match Library::of(client).has_offset_store {
        true => {
            "Set enable.auto.commit to false, and commit each record after processing it. \
             Alternatively, set enable.auto.offset.store=false, and store each offset after processing."
        }
        false => "Set enable.auto.commit to false, and commit after processing.",
    })
}

/// For settings that are refused: the likeliest repairs, then each setting taken back, then all of them.
pub fn repairs(subject: &Subject) -> Vec<Remedy> {
    let config = subject.config();
    let [least, most] =
        [BrokerKey::MinSession, BrokerKey::MaxSession].map(|key| subject.broker(key));
    let session = config.session_timeout.min(most).max(least);
    let mut changes = Vec::new();
    for (key, value) in &subject.settings {
        if !key.applies_to(config.protocol) || (value == "0" && *key == Key::MaxPollRecords) {
            changes.push(change(*key, DEFAULT));
        } else if value == ILLEGAL_ID {
            changes.push(change(*key, OWN_ID));
        } else if *key == Key::Strategy
            && value.contains(',')
            && value.contains("cooperative")
            && config.profile.refuses.contains(&Scruple::EagerBesideCooperative)
        {
            changes.push(change(*key, Assignor::CooperativeSticky));
        }
    }
    if Key::SessionTimeout.applies_to(config.protocol) {
        changes.extend(
            (session != config.session_timeout).then(|| change(Key::SessionTimeout, session)),
        );
        changes.extend((config.heartbeat_interval >= session).then(|| beat_for(session)));
        let is_too_soon = config.profile.refuses.contains(&Scruple::PollIntervalBelowSession)
            && config.max_poll_interval.is_some_and(|limit| limit < session);
        changes.extend(is_too_soon.then(|| change(Key::MaxPollInterval, session)));
    }
    // A session that has been raised to the least allowed leaves little room for the usual heartbeat.
    let mut with_beat = changes.clone();
    if Key::SessionTimeout.applies_to(config.protocol)
        && changes.iter().all(|(key, _)| *key != Key::HeartbeatInterval)
    {
        with_beat.push(beat_for(session));
    }
    let back = |(key, _): &Change| {
        change(*key, if *key == Key::OffsetReset { "earliest" } else { DEFAULT })
    };
    let singly = subject.settings.iter().map(|setting| vec![back(setting)]);
    let lists = [changes, with_beat].into_iter().chain(singly).chain([subject
        .settings
        .iter()
        .map(back)
        .collect()]);
    lists
        .map(|changes| {
            Remedy::new(
                changes,
                "You will need another way to achieve what the refused value was for.",
            )
        })
        .collect()
}
