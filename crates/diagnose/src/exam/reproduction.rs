//! Reproduces what a log points to: with the user's settings if it can happen with them, and else with the nearest.

use super::case::{Case, Symptom};
use super::examiner::Examiner;
use super::trial::session;
use super::{cases, work};
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::vocabulary::{Assignor, Client, Key};
use crate::stack::Library;
use crate::subject::{Subject, change};

use crate::{Finding, FindingId, LONGEST_WORK, Mishap};

impl Examiner<'_> {
    /// The run has numbers of its own making, so it gets a fix only if that `has_sound_fix`.
    pub async fn reproduce(
        &self,
        id: FindingId,
        mishap: Option<Mishap>,
        has_sound_fix: bool,
    ) -> Option<Finding> {
        let subject =
            &Subject { keeps_size: self.base.keeps_size && has_sound_fix, ..self.base.clone() };
        let typical = match id {
            FindingId::WorkEndsSession => Client::KafkaJs,
            FindingId::RebalanceTimeoutEvicts => Client::Sarama,
            FindingId::RecordsLost if mishap != Some(Mishap::OffsetReset) => Client::Librdkafka,
            _ => Client::DEFAULT,
        };
        let nearest = [subject.client, typical].map(|client| (Subject::usual(client), false));
        for (subject, is_own) in [(subject.clone(), !self.is_stand_in)].into_iter().chain(nearest) {
            for case in self.ways(id, mishap, &subject).await.unwrap_or_default() {
                let remedies = if has_sound_fix && is_own { case.remedies } else { Vec::new() };
                if let Some((finding, _)) = self.prove(Case { id, remedies, ..case }).await {
                    let summary = match is_own {
                        true => String::new(),
                        false if !self.understood.has_settings => String::new(),
                        false => format!(
                            "This could not be reproduced with the settings that you pasted, so the simulation is an example with the defaults of {}.",
                            subject.client.title()
                        ),
                    };
                    return Some(Finding { summary, ..finding });
                }
            }
        }
        None
    }

    /// The runs that might show the cause.
    async fn ways(
        &self,
        id: FindingId,
        mishap: Option<Mishap>,
        subject: &Subject,
    ) -> Option<Vec<Case>> {
        let (profile, few) = (subject.client.profile(), subject.small().at_least(2));
        // Records just slow enough for a batch to last this long, unless they are slower anyway.
        let lasting = |length: Millis| {
            let work = length.div_ceil(work::stretch(subject).max(1)).next_multiple_of(10);
            few.working(subject.work.max(work).min(LONGEST_WORK))
        };
        let beyond = |limit: Millis| limit + limit / 3;
        let overworked = || work::too_slow(&lasting(beyond(work::allowance(subject))), Vec::new());
        Some(match (id, mishap) {
            (FindingId::SettingsRefused, Some(Mishap::SessionOutOfRange)) => {
                let too_short = [change(Key::SessionTimeout, 5 * SECOND)];
                vec![cases::refused(&few), cases::refused(&few.with(&too_short))]
            }
            (FindingId::SharedInstanceId, _) if profile.has(Key::InstanceId) => {
                vec![cases::shared_id(subject)]
            }
            (FindingId::BatchOutlastsDeadline, _) if profile.has_poll_deadline() => {
                vec![overworked()]
            }
            (FindingId::WorkEndsSession, _) if !profile.has_heartbeat_thread => vec![overworked()],
            // Work that blocks the event loop stops the heartbeats too.
            (FindingId::WorkEndsSession, _)
                if !Library::of(subject.client).heartbeats_on_event_loop =>
            {
                return None;
            }
            (FindingId::SessionExpired | FindingId::GhostMember, Some(Mishap::Crash))
            | (FindingId::GhostMember, _) => {
                vec![cases::ghost(&few, session(subject) / 4, Vec::new())]
            }
            (FindingId::SessionExpired | FindingId::WorkEndsSession, mishap) => {
                let verb = if mishap == Some(Mishap::Network) { "cut" } else { "freeze" };
                let trial = cases::before_heartbeat(self.runner, &few).await?;
                vec![cases::silence(
                    trial,
                    verb,
                    beyond(session(subject)).next_multiple_of(SECOND),
                    Vec::new(),
                )]
            }
            (FindingId::RebalanceTimeoutEvicts, _) => {
                let slow = lasting(beyond(subject.config().rebalance_timeout) + 10 * SECOND);
                // Where the rebalance timeout is the poll deadline, the consumer leaves a moment before it is dropped.
                let symptom = if profile.has(Key::RebalanceTimeout) {
                    Symptom::MissedRebalance
                } else {
                    Symptom::Eviction
                };
                vec![Case { symptom, ..work::dropped_in_rebalance(&slow, Vec::new()) }]
            }
            (FindingId::JoinBlocked, Some(Mishap::Hang)) => vec![cases::hung(subject)],
            (FindingId::JoinBlocked, _) => {
                let length = (subject.config().rebalance_timeout * 2 / 3).min(200 * SECOND);
                let busy = work::blocked_join(&lasting(length), Vec::new());
                vec![Case { symptom: Symptom::Wait(length / 2), ..busy }, cases::hung(subject)]
            }
            (FindingId::AssignorMismatch, _) => {
                let own = subject.config().strategy;
                let usual = [Assignor::Range, Assignor::RoundRobin, Assignor::Sticky];
                let other = usual.into_iter().find(|assignor| !own.contains(assignor))?;
                let client = if profile.assignors.contains(&other) {
                    subject.client
                } else {
                    Client::DEFAULT
                };
                vec![cases::mismatch(subject, client, other.name())]
            }
            (FindingId::RecordsLost, Some(Mishap::OffsetReset))
            | (FindingId::BacklogSkipped, _) => vec![cases::reset(subject)],
            (FindingId::RecordsLost, _) if profile.commits_in_background() => {
                work::crashes_at_work(&lasting(20 * SECOND)).step_by(5).collect()
            }
            (FindingId::IdleConsumers, _) => {
                let crowd = Subject {
                    consumers: subject.consumers.max(3),
                    partitions: 2,
                    ..subject.clone()
                };
                vec![cases::idle(if subject.consumers > subject.partitions {
                    subject
                } else {
                    &crowd
                })]
            }
            (FindingId::RestartRebalances, _) => {
                vec![cases::restarts(
                    &subject.at_least(3).working(Subject::QUICK_WORK),
                    0,
                    Vec::new(),
                )]
            }
            (FindingId::CommitFromOutside, _) if profile.has(Key::Assign) => {
                vec![cases::outsider(subject)]
            }
            (FindingId::CoordinatorMoved, _) => {
                let trial = cases::failover(self.runner, &few.working(Subject::QUICK_WORK)).await?;
                vec![Case { id, trial, symptom: Symptom::Any, remedies: Vec::new() }]
            }
            _ => return None,
        })
    }
}
