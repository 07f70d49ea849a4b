//! `range` and `roundrobin`, which deal afresh each time and ignore who had what.

use super::{Problem, Shares};
use crate::vocabulary::{Partition, order, seat};
use alloc::vec::Vec;

fn seating(problem: &Problem) -> Vec<usize> {
    let key = |member: usize| {
        let member = &problem.members[member];
        seat(member.instance_id, member.member_name)
    };
    order::ranked(problem.members.len(), &|a, b| key(a).cmp(&key(b)))
}

pub(super) fn range(problem: &Problem) -> Shares {
    let seats = seating(problem);
    let mut shares = problem.empty_shares();
    for &topic in &problem.topics {
        let subscribers: Vec<usize> =
            seats.iter().copied().filter(|&member| problem.members[member].wants(topic)).collect();
        let count = problem.counts[topic];
        let mut partitions = Partition::all(topic, count);
        for (seat, &member) in subscribers.iter().enumerate() {
            let run = count / subscribers.len() + usize::from(seat < count % subscribers.len());
            shares[member].extend(partitions.by_ref().take(run));
        }
    }
    shares
}

#[inline(never)]
pub(super) fn round_robin(problem: &Problem) -> Shares {
    let seats = seating(problem);
    let mut shares = problem.empty_shares();
    let mut turns = seats.iter().cycle();
    for partition in problem.partitions() {
        if let Some(&member) = turns.find(|&&member| problem.members[member].wants(partition.topic))
        {
            shares[member].push(partition);
        }
    }
    shares
}
