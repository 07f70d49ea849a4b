//! A consumer's card: what it is doing, and its two timers.

use crate::core::language::settings::BrokerKey;
use crate::core::vocabulary::time::{self, Millis, NEVER, SECOND};
use crate::core::vocabulary::{ConsumerId, GroupId, Phase, Rules, Verb};
use crate::core::words;
use crate::core::world::World;
use crate::core::world::consumer::{Consumer, Ending};
use crate::core::world::coordinator::MemberView;

/// A shorter batch is part of ordinary reading.
const LONG_BATCH: Millis = 2 * SECOND;

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub id: ConsumerId,
    pub name: String,
    pub phase: Phase,
    pub is_leader: bool,
    pub status: String,
    /// Its instance id and epoch, if it has them.
    pub identity: String,
    pub holds: usize,
    pub trouble: Option<Trouble>,
    /// Stopped, and forgotten by the coordinator.
    pub is_gone: bool,
    /// The verbs of its one-click buttons.
    pub verbs: Vec<Verb>,
}

impl Card {
    /// The status, for a card of one line.
    pub fn brief_status(&self) -> String {
        let head = self.status.split(':').next().unwrap_or_default();
        head.replace(" partitions ", " P").replace(" partition ", " P")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Trouble {
    pub exception: &'static str,
    pub why: String,
    pub remedy: &'static str,
}

/// A timer as a ring. With no text it is not running.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gauge {
    pub percent: u64,
    pub text: String,
    pub is_draining: bool,
}

pub(super) fn card(
    world: &World,
    group: GroupId,
    consumer: &Consumer,
    member: Option<&MemberView>,
) -> Card {
    let plan = world.plan();
    let config = consumer.config.as_ref().expect("a card is of a consumer that has started");
    let is_member = member.is_some_and(|member| member.id.process == consumer.process_id());
    let is_evicted = !is_member && !consumer.holds().is_empty();
    let batch = consumer
        .process
        .as_ref()
        .and_then(|process| process.batch_progress())
        .filter(|(_, size)| size * config.work >= LONG_BATCH);
    let status: String = match (consumer.phase, batch) {
        (Phase::Stopped | Phase::Failed, _) => {
            let how = match consumer.ending {
                Some(Ending::Crashed) => "Crashed",
                Some(Ending::Failed) => "Exited",
                _ => "Stopped",
            };
            format!(
                "{how}{}",
                if consumer.restart_at != NEVER {
                    ", will restart"
                } else if member.is_some() {
                    ", still a member"
                } else {
                    ""
                }
            )
        }
        (Phase::Frozen, _) => {
            if is_evicted { "Frozen, and removed" } else { "Frozen: no heartbeats" }.into()
        }
        (Phase::Cut, _) => {
            if is_evicted { "Cut off, and removed" } else { "Cut off from the brokers" }.into()
        }
        (Phase::Stalled, _) if is_evicted => "Not polling, and removed".into(),
        (Phase::Stalled, _) => "Stalled: alive, not polling".into(),
        (Phase::Reading, _) if is_evicted => "Removed, but still reading".into(),
        (Phase::Reading, Some((done, size))) => format!("Busy: {} of {size}", done + 1),
        (Phase::Reading, None) => format!("Reading {}", words::partitions(plan, consumer.holds())),
        (Phase::Idle, _)
            if member.is_some_and(|member| {
                member.target.as_ref().is_some_and(|(_, target)| !target.is_empty())
            }) =>
        {
            "Waiting for a handover".into()
        }
        (Phase::Idle, _) => "Idle: no partition".into(),
        (Phase::Joining, _) => "Joining".into(),
    };
    let epoch = world.epoch(consumer.id).map(|epoch| format!("epoch {epoch}"));
    let summary = world.coordinators[group].summary();
    let is_fatal = consumer.phase == Phase::Failed;
    // A survived exception stops mattering once the consumer is a working member again.
    let exception = consumer.error.filter(|_| {
        is_fatal || consumer.process.as_ref().is_some_and(|process| process.is_troubled())
    });
    Card {
        id: consumer.id,
        name: plan.consumers[consumer.id].to_string(),
        phase: consumer.phase,
        is_leader: is_member && summary.generation > 0 && summary.leader == Some(consumer.id),
        status,
        identity: config
            .instance_id
            .iter()
            .map(|id| format!("static {id}"))
            .chain(epoch)
            .collect::<Vec<_>>()
            .join(" · "),
        holds: consumer.holds().len(),
        trouble: exception.map(|exception| {
            let advice = words::advice(plan, consumer.id, config, exception);
            Trouble { exception: exception.name(), why: advice.why, remedy: advice.remedy }
        }),
        is_gone: consumer.phase == Phase::Stopped && member.is_none(),
        verbs: match () {
            _ if consumer.process.is_none() => vec![Verb::Start],
            _ if consumer.refusal(Verb::Resume).is_none() => vec![Verb::Resume, Verb::Close],
            _ => vec![Verb::Stall, Verb::Close],
        },
    }
}

/// The session as the coordinator counts it, and the poll deadline as the client does.
pub(super) fn gauges(
    world: &World,
    consumer: &Consumer,
    member: Option<&MemberView>,
) -> [Gauge; 2] {
    let (plan, now) = (world.plan(), world.now());
    let gauge = |left: Millis, whole: Millis, is_draining| {
        let seconds = left.min(whole).div_ceil(SECOND);
        Gauge {
            percent: left.min(whole) * 100 / whole.max(1),
            text: if seconds < 100 {
                format!("{seconds} s")
            } else {
                time::clock(seconds * SECOND)
            },
            is_draining,
        }
    };
    let session = member.filter(|member| member.session_ends != NEVER).map(|member| {
        let (whole, interval) = match plan.rules {
            Rules::Consumer => (
                plan.broker_settings.get(BrokerKey::ConsumerSession),
                plan.broker_settings.get(BrokerKey::ConsumerHeartbeat),
            ),
            _ => (member.config.session_timeout, member.config.heartbeat_interval),
        };
        let left = member.session_ends.saturating_sub(now);
        gauge(left, whole, left + interval + 100 < whole)
    });
    let poll = consumer.process.as_ref().zip(consumer.config.as_ref()).map(|(process, config)| {
        let away = process.away_since().map_or(0, |since| now - since);
        gauge(
            config.max_poll_interval.saturating_sub(away),
            config.max_poll_interval,
            process.stalled || process.frozen || away >= LONG_BATCH,
        )
    });
    [session.unwrap_or_default(), poll.unwrap_or_default()]
}
