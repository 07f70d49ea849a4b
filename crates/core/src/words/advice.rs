//! Why an exception was thrown, and what to do about it.

use crate::language::Plan;
use crate::language::settings::BrokerKey;
use crate::trace::Setup;
use crate::vocabulary::profile::Joining;
use crate::vocabulary::time::spoken;
use crate::vocabulary::{ConsumerId, Exception, Failure, Holder, Key, Misconfiguration};
use alloc::{format, string::String};

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// A clause, to follow the exception's name.
    pub why: String,
    pub remedy: &'static str,
}

pub fn advice(plan: &Plan, consumer: ConsumerId, setup: &Setup, failure: Failure) -> Advice {
    let id = setup.instance_id.as_deref().unwrap_or_default();
    let unique_ids = "Give each process its own group.instance.id.";
    let (why, remedy) = match (failure.exception, failure.holder) {
        (Exception::FencedInstanceId, Some(holder))
            if holder.consumer == consumer && holder.course_epoch.is_some() =>
        {
            (
                format!("its old session still holds the instance id “{id}”"),
                "It retries, and gets in when that session ends.",
            )
        }
        (
            Exception::FencedInstanceId,
            Some(Holder { consumer: holder, course_epoch: Some(epoch) }),
        ) => (
            format!(
                "{} already holds the instance id “{id}” at epoch {epoch}, and this epoch is not higher",
                plan.consumers[holder]
            ),
            unique_ids,
        ),
        (Exception::FencedInstanceId, Some(holder)) => (
            format!(
                "{} joined with the same instance id, “{id}”, and took its place",
                plan.consumers[holder.consumer]
            ),
            unique_ids,
        ),
        (Exception::UnreleasedInstanceId, Some(holder)) if holder.consumer == consumer => (
            format!("its last process never released the instance id “{id}”"),
            "Close consumers cleanly, or start again once the old session has ended.",
        ),
        (Exception::UnreleasedInstanceId, Some(holder)) => (
            format!("{} still holds the instance id “{id}”", plan.consumers[holder.consumer]),
            "Give each process its own id; or, to replace a dead one, wait for its session to end.",
        ),
        (Exception::InconsistentGroupProtocol, _) if !setup.client.profile().shares_assignors() => {
            (
                "its assignor has a name that no other client knows".into(),
                "Give KafkaJS a group of its own.",
            )
        }
        (Exception::InconsistentGroupProtocol, _) => (
            "it lists no assignor that the coordinator knows all members to support".into(),
            "List the group's assignor in partition.assignment.strategy too.",
        ),
        (Exception::InvalidSessionTimeout, _) => {
            let [least, most] = [BrokerKey::MinSession, BrokerKey::MaxSession]
                .map(|key| spoken(plan.broker_settings.get(key)));
            (
                format!(
                    "the broker allows sessions from {least} to {most}, not {}",
                    spoken(setup.session_timeout)
                ),
                "Choose a session.timeout.ms within the broker's bounds.",
            )
        }
        (Exception::GroupMaxSizeReached, _) => (
            "the group is full".into(),
            "Run fewer consumers, or raise the broker's limit on group size.",
        ),
        (Exception::UnsupportedAssignor, _) => (
            "the broker has no such assignor".into(),
            "Set group.remote.assignor to uniform or range.",
        ),
        (Exception::NoOffsetForPartition, _) => (
            "the group has no committed offset, and auto.offset.reset is none".into(),
            "Set auto.offset.reset to earliest or latest.",
        ),
        (Exception::OffsetOutOfRange, _) => (
            "the records at its offset have been deleted, and auto.offset.reset is none".into(),
            "Stop the group, and reset its offsets to where it should go on.",
        ),
        (Exception::CommitFailed, _) if setup.assigns_by_hand => (
            "it is no member, and a group that has members takes commits only from them".into(),
            "Give a consumer that uses assign() a group id of its own.",
        ),
        (Exception::UnknownServer, _) => (
            "the broker cannot convert a classic group that is still in its first join".into(),
            "Start it again once the classic members have their partitions.",
        ),
        (Exception::CommitFailed, _) => (
            "it had lost its place in the group by the time it committed".into(),
            match setup.client.profile() {
                profile if !profile.has_poll_deadline() => {
                    "If records are slow, raise session.timeout.ms and rebalance.timeout.ms."
                }
                profile if !profile.has(Key::MaxPollRecords) => {
                    "If records are slow, raise max.poll.interval.ms. If it was paused, look at its session."
                }
                _ => {
                    "If batches are slow, lower max.poll.records or raise max.poll.interval.ms. If it was paused, look at its session."
                }
            },
        ),
        (Exception::RebalanceInProgress, _) => (
            "it committed in the middle of a rebalance".into(),
            match setup.client.profile().joining {
                Joining::InPoll => "Call poll() to finish the rebalance, then commit again.",
                Joining::BetweenRecords | Joining::InBackground => {
                    "Commit again once the rebalance is over."
                }
            },
        ),
        (Exception::Timeout, _) if setup.client.profile().has(Key::ReadTimeout) => (
            "its client's read timeout ended while it waited for the answer to a join".into(),
            "Set net.read.timeout.ms, which is Net.ReadTimeout, above rebalance.timeout.ms.",
        ),
        (Exception::Timeout, _) => (
            "its commit reached no coordinator in time".into(),
            "Restore the connection; a later commit covers these records.",
        ),
        (Exception::Disconnect, _) => (
            "it could not reach its coordinator, and its client's retries ran out".into(),
            "Have the application try again after an error, or a supervisor restart it.",
        ),
        (Exception::FencedInstanceId | Exception::UnreleasedInstanceId, None) => {
            (format!("another process holds the instance id “{id}”"), unique_ids)
        }
        (Exception::GroupIdNotFound | Exception::Kafka, _) if failure.mistake.is_none() => (
            "its group was deleted, or went back to the classic protocol, while it was away".into(),
            "Start it again, and it joins afresh.",
        ),
        (Exception::Config | Exception::Kafka | Exception::GroupIdNotFound, _) => {
            misconfiguration(setup, failure.mistake.expect("the rest come of a mistake"))
        }
    };
    Advice { why, remedy }
}

fn misconfiguration(setup: &Setup, mistake: Misconfiguration) -> (String, &'static str) {
    match mistake {
        Misconfiguration::Forbidden(key @ Key::RemoteAssignor) => {
            (format!("{key} belongs to KIP-848"), "Remove the setting, or switch to KIP-848.")
        }
        Misconfiguration::Forbidden(key) => (
            format!("KIP-848 forbids {key}, since the broker decides that now"),
            "Remove the setting, or switch to the classic protocol.",
        ),
        Misconfiguration::NotInTheCourse => (
            "the course's rules have no KIP-848".into(),
            "Remove group.protocol, or switch to Kafka's rules.",
        ),
        Misconfiguration::Zero(key) => {
            (format!("{key} cannot be zero or empty"), "Give it a value, or remove it.")
        }
        Misconfiguration::HeartbeatTooSlow => (
            format!(
                "its heartbeat interval ({}) is not below its session timeout ({})",
                spoken(setup.heartbeat_interval),
                spoken(setup.session_timeout)
            ),
            "Keep heartbeat.interval.ms to a third of session.timeout.ms, or less.",
        ),
        Misconfiguration::IllegalInstanceId => (
            "its instance id is not one that Kafka allows".into(),
            "Use up to 249 ASCII letters, digits, dots, dashes and underscores.",
        ),
        Misconfiguration::UnknownAssignor(assignor) => {
            (format!("its client has no {assignor} assignor"), "Choose another assignor.")
        }
        Misconfiguration::EagerBesideCooperative => (
            "its client refuses a list of both eager and cooperative assignors".into(),
            "List one kind. To change kinds, stop the whole group first.",
        ),
        Misconfiguration::PollIntervalBelowSession => (
            "its client refuses a poll interval below its session timeout".into(),
            "Raise max.poll.interval.ms, or lower session.timeout.ms.",
        ),
        Misconfiguration::NoOffsetReset => (
            "its client always resets a missing offset".into(),
            "Set auto.offset.reset to earliest or latest.",
        ),
        Misconfiguration::ServerOnlyAssignor => (
            "the uniform assignor exists only on the broker".into(),
            "Choose another assignor, or switch to KIP-848.",
        ),
    }
}
