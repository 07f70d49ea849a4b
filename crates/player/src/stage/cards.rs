//! A consumer's card: what it is doing, and its two timers.

use crate::core::language::Plan;
use crate::core::trace::{ConsumerSnapshot, GroupSnapshot, Member, Timer};
use crate::core::vocabulary::time::Millis;
use crate::core::vocabulary::{ConsumerId, Phase, Status, Verb};
use crate::core::words;

#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub id: ConsumerId,
    pub name: String,
    pub phase: Phase,
    pub is_leader: bool,
    pub status: String,
    /// The same, for a card of one line.
    pub brief_status: String,
    /// Its instance id and epoch, if it has them.
    pub identity: String,
    pub holds: usize,
    pub trouble: Option<Trouble>,
    /// Stopped, and forgotten by the coordinator.
    pub is_gone: bool,
    /// The verbs of its one-click buttons.
    pub verbs: Vec<Verb>,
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

pub(super) fn card(plan: &Plan, group: &GroupSnapshot, consumer: &ConsumerSnapshot) -> Card {
    let (id, member) = (consumer.consumer, group.member(consumer.consumer));
    let [status, brief_status] = words::stage::status(plan, consumer, member);
    // A survived exception stops mattering once the consumer is a working member again.
    let failure = consumer.failure.filter(|_| {
        consumer.phase == Phase::Failed
            || consumer.process.is_some_and(|process| process.is_troubled)
    });
    Card {
        id,
        name: plan.consumers[id].to_string(),
        phase: consumer.phase,
        is_leader: consumer.is_member && group.generation > 0 && group.leader == Some(id),
        status,
        brief_status,
        identity: words::stage::identity(consumer),
        holds: consumer.holds.len(),
        trouble: failure.map(|failure| {
            let advice = words::advice(plan, id, &consumer.setup, failure);
            Trouble { exception: failure.exception.name(), why: advice.why, remedy: advice.remedy }
        }),
        is_gone: consumer.phase == Phase::Stopped && member.is_none(),
        verbs: match consumer.status {
            Status::Stopped | Status::Failed => vec![Verb::Start],
            Status::Running => vec![Verb::Stall, Verb::Close],
            _ => vec![Verb::Resume, Verb::Close],
        },
    }
}

/// The session as the coordinator counts it, and the poll deadline as the client does.
pub(super) fn gauges(
    now: Millis,
    consumer: &ConsumerSnapshot,
    member: Option<&Member>,
) -> [Gauge; 2] {
    let gauge = |timer: Timer, is_draining: &dyn Fn(Millis) -> bool| {
        let left = timer.ends_at.saturating_sub(now).min(timer.length);
        Gauge {
            percent: left * 100 / timer.length.max(1),
            text: words::stage::countdown(left),
            is_draining: is_draining(timer.length - left),
        }
    };
    let session = member
        .and_then(|member| member.session)
        .map(|timer| gauge(timer, &|spent| spent > consumer.setup.heartbeat_interval + 100));
    let poll = consumer.process.map(|process| {
        gauge(process.poll, &|spent| process.is_blocked || spent >= words::stage::LONG_BATCH)
    });
    [session.unwrap_or_default(), poll.unwrap_or_default()]
}
