//! Weighs the lines, and ranks what may have caused them.

use super::Certainty::{Likely, Possible, Proven};
use super::faults::MEMBERSHIP;
use super::ranking::Ranking;
use super::sign::Sign::{self, *};
use super::{Cause, LogReading};
use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::{Millis, SECOND, spoken};
use crate::stack::{Library, commits_before_work};
use crate::{FindingId as Id, Mishap, Stack, Understanding};

/// An ordinary rebalance is over sooner, unless heartbeats are far apart.
const LONG_WAIT: Millis = 10 * SECOND;
/// Fewer than these are an ordinary restart, and ordinary scaling.
const MANY_RESTARTS: u64 = 2;
const MANY_TAKEOVERS: u64 = 3;
const MANY_REBALANCES: u64 = 6;

/// What a consumer writes when it finds that it has been removed, for whatever reason.
const COMPLAINTS: &[Sign] = &[CommitRefused, UnknownMember, StaleGeneration, PartitionsLost];
const EXPIRIES: &[Sign] = &[MemberExpired, RebalanceForExpiry, SessionTimedOut];
pub(super) const FAILURES: &[Sign] = &[Unreachable, ReadTimedOut];
const DEPARTURES: &[Sign] = &[Left, RebalanceForLeave];

pub(super) fn rank(log: &LogReading, understood: &Understanding) -> Vec<Cause> {
    let heartbeat = understood.number(Key::HeartbeatInterval).unwrap_or(0);
    let mut ranking = Ranking {
        log,
        understood,
        client: understood
            .identity
            .client
            .or(log.client.filter(|_| understood.stack().defaults.is_empty())),
        session: understood.number(Key::SessionTimeout).unwrap_or(45 * SECOND),
        long_wait: LONG_WAIT.max(heartbeat.saturating_mul(3)),
        causes: Vec::new(),
    };
    // Among equally sure causes, the earlier here is the deeper.
    ranking.weigh_brokers();
    ranking.weigh_refusals();
    ranking.weigh_sharing();
    ranking.weigh_records();
    ranking.weigh_lateness();
    ranking.weigh_expiry();
    ranking.weigh_complaints();
    ranking.weigh_cut_join();
    ranking.weigh_waits();
    ranking.weigh_churn();
    ranking.weigh_the_rest();
    ranking.weigh_first_offsets();
    ranking.weigh_subscriptions();
    ranking.weigh_silence();
    ranking.weigh_topics();
    ranking.causes.sort_by_key(|cause| cause.certainty);
    ranking.causes
}

impl Ranking<'_> {
    /// Whether a consumer lived to learn that it had been removed.
    fn has_victim(&self) -> bool {
        // An old generation is also what a commit meets when it races an ordinary rebalance.
        let is_no_race =
            !self.has(&[Joined, Assigned, Stabilized]) || self.count(&[StaleGeneration]) > 5;
        self.has(&[CommitRefused, UnknownMember, SessionTimedOut])
            || (self.has(&[StaleGeneration]) && is_no_race)
    }

    fn work_stops_heartbeats(&self) -> bool {
        self.client.is_some_and(|client| !client.profile().has_heartbeat_thread)
    }

    fn heartbeats_on_event_loop(&self) -> bool {
        self.client.is_some_and(|client| Library::of(client).heartbeats_on_event_loop)
    }

    fn may_have_poll_deadline(&self) -> bool {
        let stack = self.understood.stack();
        // A client of its own, of which the table lists every setting.
        let has_none = stack.client.is_none() && !stack.defaults.is_empty();
        !has_none && self.client.is_none_or(|client| client.profile().has_poll_deadline())
    }

    fn weigh_refusals(&mut self) {
        for (sign, summary, mishap) in [
            (
                KeyOfOtherProtocol,
                "The client refuses a setting that its group.protocol does not have. Under KIP-848 the brokers decide the session, the heartbeats and the assignor.",
                Some(Mishap::OtherProtocol),
            ),
            (
                SessionOutOfRange,
                "The coordinator refuses the consumer's session timeout, which is outside its group.min.session.timeout.ms and group.max.session.timeout.ms.",
                Some(Mishap::SessionOutOfRange),
            ),
            (
                KeyUnknown,
                "The client refuses a setting that it does not have, or a value that it does not take.",
                Some(Mishap::UnknownKey),
            ),
            (NoGroupId, "The client refuses to go on without a group id.", Some(Mishap::NoGroupId)),
            (
                SettingsRefused,
                "The client or the broker says that it refuses the consumer's settings.",
                None,
            ),
        ] {
            if self.has(&[sign]) && !self.is_suspected(Id::SettingsRefused) {
                let suspect = self.suspect(Id::SettingsRefused, Proven, summary).citing(&[sign]);
                if let Some(mishap) = mishap {
                    suspect.shown_by(mishap);
                }
            }
        }
        if self.has(&[InstanceIdFenced]) {
            let summary = "A consumer was fenced: while it was still running, another joined with the same group.instance.id.";
            self.suspect(Id::SharedInstanceId, Proven, summary)
                .citing(&[InstanceIdFenced, InstanceIdReplaced]);
        }
        let takeovers = &self.log.timeline.takeovers;
        if takeovers.size >= MANY_TAKEOVERS {
            let summary = format!(
                "One group.instance.id moved from one process to another {} times in quick succession. Two processes are taking it from each other, or one keeps restarting.",
                takeovers.size
            );
            self.suspect(Id::SharedInstanceId, Likely, summary).during(takeovers);
        }
        if self.has(&[InstanceIdHeld]) {
            let summary = "A new consumer's group.instance.id is still held by a member that died without leaving. The new one can join only when that member's session has ended.";
            let certainty = if self.has(&[MemberExpired]) { Likely } else { Possible };
            self.suspect(Id::GhostMember, certainty, summary)
                .citing(&[InstanceIdHeld, MemberExpired]);
            let summary = "A new consumer was refused because its group.instance.id is in use. This happens when two running processes share one.";
            self.suspect(Id::SharedInstanceId, Likely, summary).citing(&[InstanceIdHeld]);
        }
    }

    fn weigh_lateness(&mut self) {
        if self.has(&[PollOverdue]) {
            let limit = self.number(PollOverdue).map(|time| format!(", which is {}", spoken(time)));
            let summary = format!(
                "The application went without polling for longer than max.poll.interval.ms{}. Its work was slow, or it hung.",
                limit.unwrap_or_default()
            );
            self.suspect(Id::BatchOutlastsDeadline, Proven, summary)
                .citing(&[PollOverdue])
                .citing(COMPLAINTS);
        }
        if self.has(&[DroppedForLateness]) {
            let summary =
                "A rebalance ran out of time, and went on without a member that had not rejoined.";
            self.suspect(Id::RebalanceTimeoutEvicts, Proven, summary)
                .citing(&[DroppedForLateness, SlowHandler])
                .citing(COMPLAINTS);
        }
    }

    fn weigh_expiry(&mut self) {
        if !self.has(EXPIRIES) {
            return;
        }
        let (has_victim, is_cut) = (self.has_victim(), self.has(FAILURES));
        let mut certainty =
            if self.has(&[MemberExpired, RebalanceForExpiry]) { Proven } else { Likely };
        let wait = &self.log.timeline.wait_for_expiry;
        if self.has(&[PollOverdue]) && !self.has(&[SessionTimedOut]) {
            // A static member whose poll is overdue does not leave. It stops its heartbeats.
            certainty = Possible;
        } else if self.work_stops_heartbeats() && has_victim && !is_cut {
            let summary = "A KafkaJS consumer's session ended, though it was alive and reports no network error. It sends no heartbeat while a handler runs.";
            self.suspect(Id::WorkEndsSession, Likely, summary).citing(EXPIRIES).citing(COMPLAINTS);
            certainty = Likely;
        } else if wait.size >= SECOND && !has_victim {
            let summary = format!(
                "A rebalance stood still for {}, until a silent member's session ended. This happens when a process is killed and its replacement joins.",
                spoken(wait.size)
            );
            self.suspect(Id::GhostMember, Proven, summary).during(wait);
        }
        let (mishap, summary) = match (has_victim, is_cut) {
            (true, true) => (
                Mishap::Network,
                "A consumer's heartbeats did not get through for a whole session, and requests to brokers failed too: look at the network, or at the broker.",
            ),
            (true, false) if self.heartbeats_on_event_loop() => (
                Mishap::Pause,
                "A consumer sent no heartbeat for a whole session, and then carried on. aiokafka sends them from the event loop, so any call that blocks the loop stops them.",
            ),
            (true, false) => (
                Mishap::Pause,
                "A consumer's heartbeats stopped for a whole session, and then it carried on: a long pause of the process, or a break in the network.",
            ),
            (false, _) => (
                Mishap::Crash,
                "A member's heartbeats stopped for a whole session, and no line shows it coming back. It was killed, paused or cut off, or it is a static member whose poll was overdue.",
            ),
        };
        self.suspect(Id::SessionExpired, certainty, summary)
            .citing(EXPIRIES)
            .citing(COMPLAINTS)
            .citing(if has_victim { FAILURES } else { &[] })
            .shown_by(mishap);
        let is_plain =
            self.understood.stack().is_plain() || self.understood.stack() == Stack::other();
        if !has_victim
            && !self.has(&[PollOverdue])
            && is_plain
            && self.client.is_none_or(commits_before_work)
        {
            let summary = "By default, librdkafka and aiokafka can commit a record before it is processed. If the silent member used one of them and crashed, the record that it was processing may be lost. No log line would show that.";
            self.suspect(Id::RecordsLost, Possible, summary)
                .citing(EXPIRIES)
                .shown_by(Mishap::Crash);
        }
        if !has_victim && is_plain && (self.client.is_none() || self.work_stops_heartbeats()) {
            let summary = "If the silent member is KafkaJS, it may only have been busy: that client sends no heartbeat while a handler runs.";
            self.suspect(Id::WorkEndsSession, Possible, summary).citing(EXPIRIES);
        }
    }

    /// A consumer says that it was removed, and no line says why.
    fn weigh_complaints(&mut self) {
        let is_explained = self.has(&[PollOverdue, DroppedForLateness, InstanceIdFenced])
            || self.has(EXPIRIES)
            || self.log.timeline.takeovers.size >= MANY_TAKEOVERS;
        if is_explained || !(self.has_victim() || self.has(&[StockAdvice])) {
            return;
        }
        let is_about_commit = self.has(&[CommitRefused, StockAdvice]);
        let is_cut = self.has(FAILURES);
        let [late, silent, dropped] =
            [Id::BatchOutlastsDeadline, Id::SessionExpired, Id::RebalanceTimeoutEvicts];
        let lacks_deadline =
            self.client.is_some_and(|client| !client.profile().has_poll_deadline());
        let order: &[Id] = match () {
            _ if self.has(&[PickedByHand]) => &[Id::CommitFromOutside, late, silent],
            _ if self.work_stops_heartbeats() && is_cut => &[silent, Id::WorkEndsSession, dropped],
            _ if self.work_stops_heartbeats() => &[Id::WorkEndsSession, silent, dropped],
            _ if lacks_deadline && !is_cut => &[dropped, silent],
            _ if !self.may_have_poll_deadline() => &[silent, dropped],
            _ if self.has(DEPARTURES) && !self.has(&[Closing]) => &[late, silent, dropped],
            _ if self.heartbeats_on_event_loop() => &[silent, late, dropped],
            _ if is_about_commit && !is_cut => &[late, silent, Id::CommitFromOutside],
            _ => &[silent, late, dropped],
        };
        let always_subscribes = self.understood.stack().always_subscribes;
        let order = order.iter().filter(|&&id| !(always_subscribes && id == Id::CommitFromOutside));
        for (place, &id) in order.enumerate() {
            let (why, hints): (&str, &[Sign]) = match id {
                Id::BatchOutlastsDeadline => (
                    "A consumer leaves the group when the work between two polls takes longer than max.poll.interval.ms.",
                    &[StockAdvice, Left],
                ),
                Id::WorkEndsSession => (
                    "KafkaJS sends no heartbeat while a handler runs, so one slow record can end its session.",
                    &[],
                ),
                Id::RebalanceTimeoutEvicts => (
                    "A member that is too busy to rejoin within the rebalance timeout is dropped.",
                    &[SlowHandler, ToldToRejoin],
                ),
                Id::CommitFromOutside => (
                    "A consumer that uses assign() never joins the group. Its commits are refused while other consumers subscribe with the same group id.",
                    &[PickedByHand, StockAdvice],
                ),
                _ => (
                    "This happens after a pause or a network fault that lasts longer than the session timeout.",
                    &[Unreachable, ReadTimedOut, StockAdvice],
                ),
            };
            let certainty = if place == 0 { Likely } else { Possible };
            let summary = format!("A consumer found that it is not a member of its group. {why}");
            let suspect = self.suspect(id, certainty, summary).citing(COMPLAINTS).citing(hints);
            if id == silent {
                suspect.shown_by(if is_cut { Mishap::Network } else { Mishap::Pause });
            }
        }
    }

    fn weigh_waits(&mut self) {
        let timeline = &self.log.timeline;
        let (at_broker, at_client) = (&timeline.wait_at_broker, &timeline.wait_at_client);
        if at_broker.size >= self.long_wait {
            let summary = format!(
                "A rebalance took {}, and no session ended in that time. So it waited for a member that kept up its heartbeats, but did not rejoin.",
                spoken(at_broker.size)
            );
            self.suspect(Id::JoinBlocked, Likely, summary).during(at_broker).shown_by(Mishap::Hang);
        }
        if timeline.dawdling.size >= self.long_wait {
            let summary = format!(
                "For {}, a consumer's heartbeats were answered with a call to rejoin. Its application, or another member's, was too busy to do so.",
                spoken(timeline.dawdling.size)
            );
            self.suspect(Id::JoinBlocked, Likely, summary)
                .during(&timeline.dawdling)
                .shown_by(Mishap::Hang);
        }
        // The broker's lines, if there are any, say more.
        if at_client.size >= self.long_wait && !self.has(&[Stabilized]) {
            let wait = spoken(at_client.size);
            let fits_session = at_client.size <= self.session.saturating_add(5 * SECOND);
            if fits_session {
                let summary = format!(
                    "A consumer waited {wait} to join. That is within the session timeout, so the group may have waited for a process that was killed."
                );
                self.suspect(Id::GhostMember, Likely, summary).during(at_client);
            }
            let summary = format!(
                "A consumer waited {wait} to join. A rebalance waits for every member, and a busy one rejoins only when its work is done."
            );
            let certainty = if fits_session { Possible } else { Likely };
            self.suspect(Id::JoinBlocked, certainty, summary)
                .during(at_client)
                .shown_by(Mishap::Hang);
        }
    }

    fn weigh_churn(&mut self) {
        let (restarts, storm) = (&self.log.timeline.restarts, &self.log.timeline.storm);
        let elsewhere = "A member that misses its poll deadline also leaves and comes back. Only that member's own log would show it.";
        if restarts.size >= MANY_RESTARTS && !self.has(&[PollOverdue]) {
            let summary = format!(
                "{} times in a row, a member left and a new one joined. Each departure and each arrival is a rebalance.",
                restarts.size
            );
            self.suspect(Id::RestartRebalances, Likely, summary).during(restarts);
            if !self.has(&[Closing]) && self.may_have_poll_deadline() {
                self.suspect(Id::BatchOutlastsDeadline, Possible, elsewhere).during(restarts);
            }
        }
        if storm.size >= MANY_REBALANCES && self.causes.is_empty() && !self.has(&[Stabilized]) {
            let summary = format!(
                "The group rebalanced {} times within minutes, and these lines show no fault in this consumer. Others may be restarting.",
                storm.size
            );
            self.suspect(Id::RestartRebalances, Possible, summary).during(storm);
            if self.may_have_poll_deadline() {
                self.suspect(Id::BatchOutlastsDeadline, Possible, elsewhere).during(storm);
            }
            let summary = "Another member may be losing its session again and again, and only its own log would say so.";
            let id =
                if self.work_stops_heartbeats() { Id::WorkEndsSession } else { Id::SessionExpired };
            self.suspect(id, Possible, summary).during(storm);
        }
    }

    fn weigh_the_rest(&mut self) {
        let timeline = &self.log.timeline;
        if self.has(&[OffsetOutOfRange]) {
            let summary = "The group's offset is no longer in the log. If retention deleted the records before they were read, they are lost.";
            self.suspect(Id::RecordsLost, Likely, summary)
                .citing(&[OffsetOutOfRange])
                .shown_by(Mishap::OffsetReset);
        }
        if timeline.idle.size > 0 && !self.has(&[ForeignTopics]) {
            let summary = "A consumer was given no partition. The group has more consumers than partitions, or its assignor shares them out topic by topic.";
            self.suspect(Id::IdleConsumers, Likely, summary).during(&timeline.idle);
        }
        let is_for_good =
            |cause: &Cause| cause.id == Id::OffsetsTopicUnavailable && cause.certainty == Proven;
        let never_holds = self.count(&[CoordinatorLost]) > 1
            && self.count(&[CoordinatorFound]) > 1
            && !self.has(MEMBERSHIP);
        if never_holds && self.causes.is_empty() {
            let summary = "A consumer finds its coordinator and loses it again and again, and no line shows it in the group. That broker is not working, or the address that it advertises cannot be reached from the consumer's host.";
            self.suspect(Id::BrokersUnreachable, Likely, summary)
                .citing(&[CoordinatorFound, CoordinatorLost]);
        }
        let has_moved = timeline.failovers.size > 0 || self.has(&[GroupUnloaded]);
        if has_moved && !self.causes.iter().any(is_for_good) {
            let summary = if self.has(&[GroupUnloaded]) {
                "A broker gave up coordinating a group, as it does when it shuts down or loses a partition of __consumer_offsets. The members need only find the next one."
            } else {
                "A consumer lost its coordinator. A broker may have restarted, or only the connection to it broke."
            };
            let certainty = if self.causes.is_empty() { Likely } else { Possible };
            self.suspect(Id::CoordinatorMoved, certainty, summary)
                .citing(&[GroupUnloaded])
                .during(&timeline.failovers);
        }
    }
}
