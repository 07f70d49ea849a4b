//! What real Kafka does where a course rule has just decided something.

use crate::language::Plan;
use crate::language::settings::BrokerKey;
use crate::trace::Note;
use crate::vocabulary::ConsumerId;
use crate::vocabulary::time::spoken;
use alloc::{format, string::String};

#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    /// Of several notes close together, the lowest rank is shown: who is fenced, then timing, then the rest.
    pub rank: u8,
    /// Whether it changes what someone would do with a real group.
    pub is_major: bool,
    pub text: String,
}

pub fn difference(plan: &Plan, note: Note) -> Difference {
    let name = |consumer: ConsumerId| &plan.consumers[consumer];
    let setting = |key| spoken(plan.broker_settings.get(key));
    let text = match note {
        Note::NewcomerFenced { newcomer, holder } => format!(
            "The course fences the newcomer. Real Kafka (classic) does the opposite: \
             it lets {} in and fences {}.",
            name(newcomer),
            name(holder.consumer)
        ),
        Note::CutOffRestart(id) => {
            format!("Real Kafka (classic) lets {} back in at once.", name(id))
        }
        Note::InitialWait => format!(
            "The course has a new group wait one session. \
             In real Kafka (classic) the first wait is {}, repeated if more join.",
            setting(BrokerKey::InitialDelay)
        ),
        Note::DefaultSession => "Real Kafka's default session is 45 s, not 10 s.".into(),
        Note::StaticPollDeadline(id) => format!(
            "In real Kafka a static member does not leave: \
             {} keeps its partitions for one more session.",
            name(id)
        ),
        Note::NewPartitions => {
            "In real Kafka (classic) the leader notices new partitions, up to 5 minutes later."
                .into()
        }
        Note::InstantFailover => format!(
            "Real Kafka takes up to {} to notice a crashed broker.",
            setting(BrokerKey::BrokerSession)
        ),
        Note::LeaveDuringJoin(id) => {
            format!("In real Kafka (classic) {}'s LeaveGroup waits behind its JoinGroup.", name(id))
        }
        Note::SessionNotBelowPoll(id) => format!(
            "The course warns that {}'s session should be below its poll interval. \
             Real Kafka accepts it.",
            name(id)
        ),
        Note::HeartbeatAboveThird(id) => format!(
            "The course warns that {}'s heartbeat interval is above a third of its session. \
             Real Kafka accepts it.",
            name(id)
        ),
        Note::RestartEpoch(id) => format!(
            "Real Kafka has no restart epoch. \
             In classic, whoever presents {}'s instance id gets its place.",
            name(id)
        ),
        Note::StraightToEmpty => {
            "Real Kafka (classic) passes through PreparingRebalance on the way to Empty.".into()
        }
        Note::DeadShown => "Real Kafka's tools never show a deleted group as Dead: \
             they say that it does not exist."
            .into(),
        Note::LeaderBySeniority => "In real Kafka (classic) the next leader is arbitrary, \
             not the longest-standing member."
            .into(),
        Note::CoordinatorChoice { offsets_partition, real } => format!(
            "Real Kafka hashes the group id to partition {offsets_partition} of __consumer_offsets, \
             and its leader coordinates: here, broker {real}."
        ),
        Note::SingleJoin => "In real Kafka (classic) a new dynamic member sends JoinGroup twice: \
             the first only fetches a member id."
            .into(),
    };
    Difference { rank: rank(note), is_major: is_major(note), text }
}

fn rank(note: Note) -> u8 {
    use Note::*;
    match note {
        NewcomerFenced { .. } | CutOffRestart(_) => 0,
        InitialWait
        | DefaultSession
        | StaticPollDeadline(_)
        | NewPartitions
        | InstantFailover
        | LeaveDuringJoin(_) => 1,
        SessionNotBelowPoll(_)
        | HeartbeatAboveThird(_)
        | RestartEpoch(_)
        | StraightToEmpty
        | DeadShown
        | LeaderBySeniority => 2,
        CoordinatorChoice { .. } => 3,
        SingleJoin => 4,
    }
}

fn is_major(note: Note) -> bool {
    use Note::*;
    match note {
        NewcomerFenced { .. }
        | CutOffRestart(_)
        | DefaultSession
        | StaticPollDeadline(_)
        | NewPartitions
        | InstantFailover => true,
        InitialWait
        | LeaveDuringJoin(_)
        | SessionNotBelowPoll(_)
        | HeartbeatAboveThird(_)
        | RestartEpoch(_)
        | StraightToEmpty
        | DeadShown
        | LeaderBySeniority
        | CoordinatorChoice { .. }
        | SingleJoin => false,
    }
}
