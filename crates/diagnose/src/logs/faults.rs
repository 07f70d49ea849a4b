//! Weighs the causes that lie elsewhere than in a member's timing: in the brokers, the group id or the offsets.

use super::Certainty::{Likely, Possible, Proven};
use super::causes::FAILURES;
use super::ranking::Ranking;
use super::sign::Sign::{self, *};
use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::{Millis, SECOND, spoken};
use crate::{FindingId as Id, Mishap, Source};

/// Only a consumer that has reached its group writes one of these.
pub(super) const MEMBERSHIP: &[Sign] = &[
    Joined,
    Assigned,
    AssignedNothing,
    Revoked,
    PollOverdue,
    SessionTimedOut,
    CommitRefused,
    ToldToRejoin,
];
/// A clock with whole seconds can be off by this much.
const SLACK: Millis = 2 * SECOND;
const MANY_SKIPPED: u64 = 1_000;

impl Ranking<'_> {
    /// Whether the first line of a working group comes after the first of these.
    fn is_outlived(&self, trouble: Sign) -> bool {
        let place =
            |signs: &[Sign]| self.log.entries.iter().position(|entry| signs.contains(&entry.sign));
        place(&[Joined, Assigned, Stabilized]) > place(&[trouble])
    }

    pub(super) fn weigh_brokers(&mut self) {
        if self.has(&[HandshakeFailed]) {
            let summary = "TLS with a broker failed. Either the client does not trust the certificate, or the certificate is for another host name, or that port does not use TLS.";
            self.suspect(Id::BrokersUnreachable, Proven, summary).citing(&[HandshakeFailed]);
        }
        if self.has(&[OffsetsTopicRefused]) && self.is_outlived(OffsetsTopicRefused) {
            let summary = "At first the brokers could not create __consumer_offsets, since too few of them were up. A later line shows the group at work.";
            self.suspect(Id::OffsetsTopicUnavailable, Possible, summary)
                .citing(&[OffsetsTopicRefused]);
        } else if self.has(&[OffsetsTopicRefused]) {
            let summary = "The brokers cannot create __consumer_offsets, because its replication factor is higher than the number of brokers. Without it, no group has a coordinator.";
            let brokers = self.number(OffsetsTopicRefused);
            self.suspect(Id::OffsetsTopicUnavailable, Proven, summary)
                .citing(&[OffsetsTopicRefused, NoCoordinator])
                .counting(brokers)
                .shown_by(Mishap::TooFewBrokers);
        } else if self.has(&[OffsetsNotStored]) {
            let summary = "A partition of __consumer_offsets has no leader or too few in-sync replicas, so its coordinator could not store a group's assignment or its offsets.";
            self.suspect(Id::OffsetsTopicUnavailable, Proven, summary).citing(&[
                OffsetsNotStored,
                OffsetsIsrShrank,
                NoCoordinator,
            ]);
        } else if self.has(&[TopicRefused]) && self.has(&[NoCoordinator, CoordinatorLost]) {
            let summary = "There are too few brokers to create a topic, and a consumer has no coordinator. That topic may be __consumer_offsets.";
            self.suspect(Id::OffsetsTopicUnavailable, Likely, summary)
                .citing(&[TopicRefused, NoCoordinator, CoordinatorLost])
                .shown_by(Mishap::TooFewBrokers);
        } else if self.has(&[NoCoordinator]) && self.has(&[OffsetsIsrShrank]) {
            let summary = "A partition of __consumer_offsets lost in-sync replicas, and a consumer found no coordinator.";
            self.suspect(Id::OffsetsTopicUnavailable, Likely, summary)
                .citing(&[OffsetsIsrShrank, NoCoordinator]);
        } else if self.has(&[NoCoordinator])
            && !self.has(MEMBERSHIP)
            && !self.has(&[CoordinatorLost, CoordinatorFound, Stabilized, NewEpoch])
        {
            let summary = "The brokers answer that the group has no coordinator, and no line shows one being found. This persists if __consumer_offsets cannot be created, or has lost its replicas.";
            self.suspect(Id::OffsetsTopicUnavailable, Likely, summary).citing(&[NoCoordinator]);
        }
        if self.has(&[AccessDenied]) {
            let summary =
                "A broker refused the consumer's login, or its access to a group or a topic.";
            self.suspect(Id::AccessDenied, Proven, summary).citing(&[AccessDenied]);
        }
        if self.has(&[GroupFull]) {
            let summary = "The coordinator refused a consumer, because the group is as large as the brokers allow.";
            self.suspect(Id::GroupFull, Proven, summary).citing(&[GroupFull]);
        }
    }

    pub(super) fn weigh_sharing(&mut self) {
        if self.has(&[ForeignTopics]) {
            let summary = "Members of this group subscribe to different topics. In KafkaJS, the group's leader assigns only the topics that it subscribes to, so the other topics go unread. A member ignores topics that it did not ask for.";
            self.suspect(Id::SharedGroupId, Proven, summary)
                .citing(&[ForeignTopics, AssignedNothing]);
        }
        if !self.has(&[NoCommonAssignor]) {
            return;
        }
        if self.understood.stack().has_own_protocol || self.has(&[WorkersGroup]) {
            let who = if self.has(&[WorkersGroup]) { "Connect's workers" } else { "Kafka Streams" };
            let summary = format!(
                "A member was refused for its protocol, in a group that is used by {who}. No plain consumer can share such a group, whatever its assignors."
            );
            self.suspect(Id::SharedGroupId, Likely, summary).citing(&[NoCommonAssignor]);
        } else {
            let summary = "The coordinator refused a consumer that has no protocol in common with the group's members. Either their assignors differ, or the members use another library or are another kind of application.";
            self.suspect(Id::AssignorMismatch, Proven, summary).citing(&[NoCommonAssignor]);
        }
    }

    /// Subscriptions that differ are allowed, so they count only where the group is restless or a member has nothing.
    pub(super) fn weigh_subscriptions(&mut self) {
        let differing = &self.log.timeline.subscriptions;
        let is_restless =
            self.is_suspected(Id::RestartRebalances) || self.is_suspected(Id::IdleConsumers);
        if differing.size > 1 && is_restless {
            let summary = "Members of this group subscribe to different topics. Whenever one of them comes or goes, all the others rebalance too.";
            self.suspect(Id::SharedGroupId, Possible, summary).during(differing);
        }
    }

    pub(super) fn weigh_first_offsets(&mut self) {
        let setting = self.understood.setting(Key::OffsetReset);
        let is_latest = setting.is_some_and(|setting| {
            let is_sure = setting.source != Source::Default || self.understood.has_settings;
            is_sure && setting.value.as_deref() == Some("latest")
        });
        if !self.has(&[NoCommittedOffset, ResetToEnd]) {
            return;
        }
        if !is_latest && !self.has(&[ResetToEnd]) {
            let is_open = !self.understood.has_settings
                && setting.is_some_and(|setting| setting.value.as_deref() == Some("latest"));
            if let Some(offset) =
                self.number(OffsetReset).filter(|&at| is_open && at >= MANY_SKIPPED)
            {
                let summary = format!(
                    "The group has no committed offset, and starts at offset {offset}. If auto.offset.reset is latest, as it is by default, what was written before that is never read."
                );
                self.suspect(Id::BacklogSkipped, Possible, summary)
                    .citing(&[NoCommittedOffset, OffsetReset]);
            }
            return;
        }
        let start = "The group has no committed offset and auto.offset.reset is latest, so it starts at the end";
        let (certainty, summary) = match self.number(OffsetReset).max(self.number(ResetToEnd)) {
            // Every new group with the default skips a few, and goes on well enough.
            Some(..MANY_SKIPPED) => return,
            None if self.log.timeline.outlives_its_start => return,
            Some(offset) => (
                Likely,
                format!("{start}, at offset {offset}. What was written before that is never read."),
            ),
            None => (
                Likely,
                format!("{start}. What was written before its first assignment is never read."),
            ),
        };
        self.suspect(Id::BacklogSkipped, certainty, summary).citing(&[
            NoCommittedOffset,
            ResetToEnd,
            OffsetReset,
        ]);
    }

    /// Sarama gives up on any answer after `Net.ReadTimeout`, also on that to a join, which the coordinator holds back.
    pub(super) fn weigh_cut_join(&mut self) {
        let gives_up = self.client.is_some_and(|client| client.profile().join_timeout.is_some());
        let Some(timeout) = self.understood.answer_timeout().filter(|_| gives_up) else { return };
        let longest = self.understood.number(Key::RebalanceTimeout).unwrap_or(0);
        if !self.has(&[ReadTimedOut]) || timeout > longest || self.has(&[Unreachable]) {
            return;
        }
        let wait = &self.log.timeline.wait_for_answer;
        let [timeout_text, longest] = [timeout, longest].map(spoken);
        let (certainty, first) = match wait.size.abs_diff(timeout) <= SLACK {
            true => (
                Likely,
                format!(
                    "A read timed out {} after the consumer contacted its coordinator.",
                    spoken(wait.size)
                ),
            ),
            false => (Possible, "A read timed out.".into()),
        };
        let summary = format!(
            "{first} Sarama waits for the answer to a join no longer than Net.ReadTimeout, which is {timeout_text}, and a rebalance may take {longest}."
        );
        self.suspect(Id::JoinCutShort, certainty, summary).citing(&[ReadTimedOut]).during(wait);
    }

    pub(super) fn weigh_records(&mut self) {
        if self.has(&[Undecodable]) {
            let summary = "A record could not be deserialized. Unless the application seeks past it, each poll meets the same record again.";
            self.suspect(Id::RecordUnreadable, Proven, summary).citing(&[Undecodable]);
        }
    }

    /// Comes last, since a failed connection is often only the background of some other trouble.
    pub(super) fn weigh_silence(&mut self) {
        let is_alone = self.causes.iter().all(|cause| cause.certainty == Possible);
        if is_alone
            && self.has(FAILURES)
            && !self.has(MEMBERSHIP)
            && !self.has(&[Stabilized, NewEpoch])
        {
            // Only a broker that the cluster has named has a number.
            let summary = match self.number(Unreachable) {
                Some(_) => {
                    "The consumer reached the cluster, and then failed to reach a broker at the address that it advertises. That broker is down, or its advertised.listeners cannot be reached from the consumer's host."
                }
                None => {
                    "Requests or connections to brokers failed, and no line shows the consumer in its group."
                }
            };
            let certainty = if self.causes.is_empty() { Likely } else { Possible };
            self.suspect(Id::BrokersUnreachable, certainty, summary).citing(FAILURES);
        }
    }

    /// A broker says the same of a partition that has just moved, but then the group has other things to tell.
    pub(super) fn weigh_topics(&mut self) {
        let is_alone = self.causes.iter().all(|cause| cause.id == Id::IdleConsumers);
        if is_alone && self.has(&[UnknownTopic]) && !self.has(&[Assigned]) {
            let summary = "The brokers do not know a topic that the consumer asks for, and no line shows it getting a partition.";
            // That is also why it has been given nothing.
            self.causes.clear();
            self.suspect(Id::TopicMissing, Likely, summary)
                .citing(&[UnknownTopic, AssignedNothing]);
        }
    }
}
