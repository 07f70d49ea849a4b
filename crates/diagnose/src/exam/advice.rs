//! What to do about a cause that a log shows. A number is given only where the paste, the log or an answer has it.

use super::examiner::Examiner;
use super::fixes::fix;
use super::{reasoned, shared_group};
use crate::core::vocabulary::Key;
use crate::core::vocabulary::profile::Outage;
use crate::core::vocabulary::time::spoken;
use crate::edit::Knob;
use crate::logs::{Cause, Certainty};
use crate::scan::names::Extra;
use crate::stack::Handler;
use crate::{Finding, FindingId as Id, Fix, Mishap, Stack, Understanding};

impl Examiner<'_> {
    /// For a cause that the settings alone do not show. It has yet to get the cause's summary and lines.
    pub async fn of_cause(&self, cause: &Cause) -> Finding {
        let understood = self.understood;
        let is_reproducible = understood.is_simulated()
            || (understood.stack() == Stack::other() && !understood.has_settings);
        let reproduced = match is_reproducible {
            true => self.reproduce(cause.id, cause.mishap, has_sound_fix(cause, understood)).await,
            false => None,
        };
        let mut finding = reproduced.unwrap_or(Finding::new(cause.id, "", Vec::new()));
        finding.is_sure = false;
        if let Some(fix) = finding.fix.as_mut().filter(|_| cause.id == Id::BacklogSkipped) {
            fix.patch.steps.push(reasoned::REWIND.into());
        }
        finding.fix = finding.fix.or_else(|| reasoned_fix(cause, understood));
        finding
    }
}

/// Whether the reproduced run's remedies need nothing that the run invents.
fn has_sound_fix(cause: &Cause, understood: &Understanding) -> bool {
    let is_latest = understood
        .setting(Key::OffsetReset)
        .is_some_and(|setting| setting.value.as_deref() == Some("latest"));
    let knows_session = understood.has_settings && understood.number(Key::SessionTimeout).is_some();
    // Without a thread for heartbeats, a long session may be what the work needs.
    let may_shorten =
        understood.subject.client.profile().has_heartbeat_thread || understood.work.is_some();
    cause.certainty != Certainty::Possible
        && understood.identity.client.is_some()
        && match cause.id {
            Id::SharedInstanceId | Id::CommitFromOutside => true,
            Id::GhostMember => knows_session && may_shorten,
            Id::RecordsLost => {
                cause.mishap == Some(Mishap::OffsetReset) && understood.has_settings && is_latest
            }
            Id::BacklogSkipped => true,
            _ => false,
        }
}

fn reasoned_fix(cause: &Cause, understood: &Understanding) -> Option<Fix> {
    match (cause.id, cause.mishap) {
        (Id::SettingsRefused, Some(Mishap::OtherProtocol)) => {
            reasoned::other_protocols_keys(understood, &cause.keys)
        }
        (Id::SharedGroupId, _) if cause.certainty != Certainty::Possible => {
            Some(shared_group::own_group(understood))
        }
        (Id::JoinCutShort, _) => reasoned::longer_answer_timeout(understood),
        (Id::BacklogSkipped, _) if cause.certainty != Certainty::Possible => {
            reasoned::from_the_start(understood)
        }
        (Id::OffsetsTopicUnavailable, Some(Mishap::TooFewBrokers)) => {
            let brokers = cause.count.filter(|&brokers| brokers > 0)?;
            let summary = format!(
                "Start the missing brokers. If there are meant to be only {brokers}, set offsets.topic.replication.factor to {brokers} on each, and restart it."
            );
            let price = "With fewer replicas, the loss of a broker can lose every group's offsets.";
            Some(fix(
                understood,
                &summary,
                price,
                &[],
                vec![(Knob::Extra(Extra::OffsetsReplicas), Some(brokers.to_string()))],
            ))
        }
        _ => None,
    }
}

/// Without `was_played`, no run has tried the settings, since they would be refused.
pub fn advice(cause: &Cause, understood: &Understanding, was_played: bool) -> Option<String> {
    let name = |key| understood.spelling(key);
    let (deadline, session) = (name(Key::MaxPollInterval), name(Key::SessionTimeout));
    let client = understood.identity.client;
    Some(match (cause.id, cause.mishap) {
        (Id::BatchOutlastsDeadline, _) => match understood.work.filter(|_| understood.is_simulated()) {
            Some(work) if understood.number(Key::MaxPollInterval).is_some_and(|limit| work > limit) => format!("One record takes {}, which is longer than {deadline}. Raise it above the time of the slowest record, or keep polling while another thread does the work.", spoken(work)),
            Some(_) if !was_played => format!("The work between two polls must take less than {deadline}. Paste the settings to get a fix with exact values."),
            Some(work) => format!("With these settings, records that take {} are not slow enough to cause this. Before you raise {deadline}, look for a slower record, a retry or a call that hangs.", spoken(work)),
            None if !understood.is_simulated() && client.is_some() => format!("Find out why the consumer goes so long without polling. If the delay is expected, raise {deadline} above it."),
            None if client.is_some_and(|client| !client.profile().has(Key::MaxPollRecords)) => format!("The work between two polls must take less than {deadline}. Say how long a record takes to get a fix with an exact value."),
            None => format!("All the records of a poll must be processed before the next poll is due. Lower {}, or raise {deadline}. Say how long a record takes to get a fix with an exact value.", name(Key::MaxPollRecords)),
        },
        (Id::WorkEndsSession, _) => "Call heartbeat() every few seconds while the handler works, or raise sessionTimeout above the time of the slowest record.".into(),
        (Id::RebalanceTimeoutEvicts, _) if understood.identity.library().handler == Handler::ClaimLoop => "Return from ConsumeClaim as soon as the session's context is done. If finishing the current record still takes too long, raise Consumer.Group.Rebalance.Timeout, and set Net.ReadTimeout higher still.".into(),
        (Id::RebalanceTimeoutEvicts, _) => "A consumer must finish its current records within the rebalance timeout. Take fewer records at a time, or raise that timeout.".into(),
        (Id::SessionExpired, _) => format!("Find out what stopped the heartbeats: a killed process, a pause or a network fault. Raise {session} only to cover a pause that you have measured."),
        (Id::JoinBlocked, _) => "Find the member that is slow to rejoin, and shorten what it does between two polls. A shorter timeout would only remove it from the group.".into(),
        (Id::GhostMember, _) => format!("Close the consumer when its process is told to stop, so that it leaves the group. A lower {session} shortens the wait after a real crash."),
        (Id::RestartRebalances, _) => "If these restarts are deploys, nothing is wrong. To make them less disruptive, give each process an instance id, or use a cooperative assignor.".into(),
        (Id::SharedInstanceId, _) => format!("Give each process a {} of its own, which it keeps across restarts.", name(Key::InstanceId)),
        (Id::AssignorMismatch, _) => "Compare the assignors of all members, and see whether another application has the same group id. To change assignors, list both in one deploy and drop the old one in the next, or stop the whole group.".into(),
        (Id::SharedGroupId, _) => "Give each application, or each subscription, a group id of its own.".into(),
        (Id::SettingsRefused, Some(Mishap::SessionOutOfRange)) => format!("Keep {session} within the brokers' limits, which by default are 6 s and 30 min. Paste the settings to see which line to change."),
        (Id::SettingsRefused, Some(Mishap::NoGroupId)) => "Give the consumer a group id, and check that the setting reaches the client.".into(),
        (Id::SettingsRefused, _) => "The log line names the setting that was refused. Paste the settings too, to see which line to change.".into(),
        (Id::RecordsLost, Some(Mishap::OffsetReset)) => "Compare the topic's retention with how far behind the group gets, or how long it is stopped. An offset past the end of the log means that the topic was recreated or truncated.".into(),
        (Id::RecordsLost, _) => "Commit, or store the offset, only after a record is processed.".into(),
        (Id::IdleConsumers, _) => "Compare the number of consumers with the number of partitions. Consumers beyond the number of partitions get no work.".into(),
        (Id::CoordinatorMoved, _) if understood.identity.simulated.profile().outage == Outage::Throws => format!("If the coordinator crashes, {} runs out of retries before another broker takes over, and returns an error. Make sure that the application then consumes again after a pause, or that its process is restarted.", understood.identity.simulated.title()),
        (Id::CoordinatorMoved, _) => "If the consumer finds its coordinator again, it needs no fix. If it does not, look at that broker, and at the address that it advertises.".into(),
        (Id::CommitFromOutside, _) => "Give a consumer that uses assign() a group id of its own.".into(),
        (Id::BacklogSkipped, _) => "If those records are wanted, set auto.offset.reset to earliest. A group that has committed since must also have its offsets reset.".into(),
        (Id::OffsetsTopicUnavailable, Some(Mishap::TooFewBrokers)) => "Start the missing brokers, or lower offsets.topic.replication.factor to the number of brokers.".into(),
        (Id::OffsetsTopicUnavailable, _) => "Bring back the brokers that hold __consumer_offsets, until each partition has a leader and enough in-sync replicas. With fewer than three brokers, offsets.topic.replication.factor must not exceed the number of brokers.".into(),
        (Id::AccessDenied, _) => "Check the login, and the ACLs: a consumer needs Read on its group and on its topics.".into(),
        (Id::GroupFull, _) => "Run fewer consumers, or raise the brokers' group.max.size or group.consumer.max.size.".into(),
        (Id::RecordUnreadable, _) => "Use the deserializer that matches what is written, or catch the error and seek past the record.".into(),
        (Id::TopicMissing, _) => "Check the topic's name and the cluster, or create the topic.".into(),
        (Id::BrokersUnreachable, _) => "Changing a timeout will not fix this. From the consumer's host, try each address in the brokers' advertised.listeners, with the consumer's security protocol and certificates.".into(),
        (Id::JoinCutShort | Id::SettingHasNoEffect | Id::PartitionBehind | Id::NoMembers, _) => return None,
    })
}
