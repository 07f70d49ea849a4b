//! What real Kafka does where a course rule has just decided something.

use crate::event::Note;
use crate::scenario::Plan;
use crate::scenario::settings::BrokerKey;
use crate::time::spoken;
use alloc::{format, string::String};

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Of several notes close together, the lowest rank is shown: who is fenced, then timing, then the rest.
    pub rank: u8,
    pub text: String,
}

pub fn difference(plan: &Plan, note: Note) -> Difference {
    let name = |consumer: usize| &plan.consumers[consumer];
    let (rank, text) = match note {
        Note::NewcomerFenced { newcomer, holder } => (0, format!("Real Kafka (classic) does the opposite: it lets {} in and fences {}.", name(newcomer), name(holder.consumer))),
        Note::CutOffRestart(consumer) => (0, format!("Real Kafka (classic) lets {} back in at once.", name(consumer))),
        Note::InitialWait => (1, format!("Real Kafka's (classic) first wait is {}, repeated if more join. It is not the session timeout.", spoken(plan.broker_settings.get(BrokerKey::InitialDelay)))),
        Note::DefaultSession => (1, "Real Kafka's default session is 45 s, not 10 s.".into()),
        Note::StaticPollDeadline(consumer) => (1, format!("In real Kafka a static member does not leave: {} keeps its partitions for one more session.", name(consumer))),
        Note::NewPartitions => (1, "In real Kafka (classic) the leader notices new partitions, up to 5 minutes later.".into()),
        Note::InstantFailover => (1, format!("Real Kafka takes up to {} to notice a crashed broker.", spoken(plan.broker_settings.get(BrokerKey::BrokerSession)))),
        Note::LeaveDuringJoin(consumer) => (1, format!("In real Kafka {}'s LeaveGroup waits behind its JoinGroup.", name(consumer))),
        Note::SessionNotBelowPoll(consumer) => (2, format!("The course warns that {}'s session should be below its poll interval. Real Kafka accepts it.", name(consumer))),
        Note::HeartbeatAboveThird(consumer) => (2, format!("The course warns that {}'s heartbeat interval is above a third of its session. Real Kafka accepts it.", name(consumer))),
        Note::RestartEpoch(consumer) => (2, format!("Real Kafka has no restart epoch. In classic, whoever presents {}'s instance id gets its place, under a new member id.", name(consumer))),
        Note::StraightToEmpty => (2, "Real Kafka (classic) passes through PreparingRebalance on the way to Empty.".into()),
        Note::DeadShown => (2, "Real Kafka's tools never show a deleted group as Dead: they say that it does not exist.".into()),
        Note::LeaderBySeniority => (2, "In real Kafka (classic) the next leader is arbitrary, not the longest-standing member.".into()),
        Note::CoordinatorChoice { offsets_partition, real } => {
            (3, format!("Real Kafka hashes the group id to partition {offsets_partition} of __consumer_offsets, and its leader coordinates: here, broker {real}."))
        }
        Note::SingleJoin => (4, "In real Kafka (classic) a new dynamic member sends JoinGroup twice: the first only fetches a member id.".into()),
    };
    Difference { rank, text }
}
