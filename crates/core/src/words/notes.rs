//! What real Kafka does where a course rule has just decided something.

use crate::language::Plan;
use crate::language::settings::BrokerKey;
use crate::trace::Note;
use crate::vocabulary::time::spoken;
use crate::vocabulary::{BrokerId, ConsumerId, Swap};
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
    let name = |consumer: Option<ConsumerId>| consumer.map_or("", |id| &plan.consumers[id]);
    let who = name(note.consumer);
    let broker = note.broker.map_or(0, BrokerId::number);
    let setting = |key| spoken(plan.broker_settings.get(key));
    let text = match note.swap {
        Swap::NewcomerFenced => format!(
            "The course fences the newcomer. Real Kafka (classic) does the opposite: \
             it lets {who} in and fences {}.",
            name(note.holder)
        ),
        Swap::CutOffRestart => {
            format!("Real Kafka (classic) lets {who} back in at once.")
        }
        Swap::InitialWait => format!(
            "The course has a new group wait one session. \
             In real Kafka (classic) the first wait is {}, repeated if more join.",
            setting(BrokerKey::InitialDelay)
        ),
        Swap::DefaultSession => "Real Kafka's default session is 45 s, not 10 s.".into(),
        Swap::StaticPollDeadline => format!(
            "In real Kafka a static member does not leave: \
             {who} keeps its partitions for one more session."
        ),
        Swap::NewPartitions => {
            "In real Kafka (classic) the leader notices new partitions, by default up to 5 minutes later."
                .into()
        }
        Swap::InstantFailover => format!(
            "Real Kafka takes about {} to notice a crashed broker.",
            setting(BrokerKey::BrokerSession)
        ),
        Swap::LeaveDuringJoin => {
            format!("In real Kafka (classic) {who}'s LeaveGroup waits behind its JoinGroup.")
        }
        Swap::SessionNotBelowPoll => format!(
            "The course warns that {who}'s session should be below its poll interval. \
             Real Kafka accepts it."
        ),
        Swap::HeartbeatAboveThird => format!(
            "The course warns that {who}'s heartbeat interval is above a third of its session. \
             Real Kafka accepts it."
        ),
        Swap::RestartEpoch => format!(
            "Real Kafka has no restart epoch. \
             In classic, whoever presents {who}'s instance id gets its place."
        ),
        Swap::StraightToEmpty => {
            "Real Kafka (classic) passes through PreparingRebalance on the way to Empty.".into()
        }
        Swap::DeadShown => "Since Kafka 4.0, its tools do not show a deleted group as Dead: \
             they say that it does not exist."
            .into(),
        Swap::LeaderBySeniority => "In real Kafka (classic) the next leader is arbitrary, \
             not the longest-standing member."
            .into(),
        Swap::CoordinatorChoice => format!(
            "Real Kafka hashes the group id to partition {} of __consumer_offsets, \
             and the broker in charge of that coordinates: here, broker {broker}.",
            note.offsets_partition.unwrap_or(0)
        ),
        Swap::NextBroker => match note.broker {
            Some(_) => format!(
                "In real Kafka the first in-sync replica of the group's partition of __consumer_offsets \
             takes over, not the next broker: here, broker {broker}."
            ),
            None => "In real Kafka only an in-sync replica of the group's partition of __consumer_offsets \
             can take over, and none is up."
                .into(),
        },
        Swap::LastingMemberId => format!(
            "In real Kafka only {who}'s instance id lasts: each start gets a new member id."
        ),
        Swap::FreshMetadata => format!(
            "In real Kafka (classic) {who} assigns only the partitions that it knew of \
             at its last metadata refresh."
        ),
        Swap::SingleJoin => "In real Kafka (classic) a new dynamic member sends JoinGroup twice: \
             the first only fetches a member id."
            .into(),
    };
    let (rank, is_major) = weight(note.swap);
    Difference { rank, is_major, text }
}

fn weight(swap: Swap) -> (u8, bool) {
    use Swap::*;
    match swap {
        NewcomerFenced | CutOffRestart => (0, true),
        DefaultSession | StaticPollDeadline | NewPartitions | InstantFailover => (1, true),
        InitialWait | LeaveDuringJoin => (1, false),
        SessionNotBelowPoll | HeartbeatAboveThird | RestartEpoch | StraightToEmpty | DeadShown
        | LeaderBySeniority => (2, false),
        CoordinatorChoice => (3, false),
        SingleJoin | LastingMemberId | FreshMetadata | NextBroker => (4, false),
    }
}
