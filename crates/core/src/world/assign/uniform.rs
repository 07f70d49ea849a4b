//! `uniform`, the default of KIP-848, which the broker runs.

use super::{Problem, Shares, uneven};
use crate::vocabulary::{Partition, order};
use alloc::{vec, vec::Vec};

#[inline(never)]
pub(super) fn assign(problem: &Problem) -> Shares {
    let members = problem.members.len();
    let mut shares: Shares =
        (0..members).map(|member| problem.valid_claims(member).collect()).collect();
    if !problem.subscriptions_are_equal() {
        return uneven::uniform(problem, shares);
    }
    let total = problem.partitions().count();
    let least = total / members;
    let mut bonuses = total % members;
    let mut pool = in_walking_order(problem, &problem.left_over(&shares));
    let mut quotas = vec![least; members];
    let order = problem.by_hash();
    for (visited, &member) in order.iter().enumerate() {
        // A bonus goes to whoever can keep it without a move, and otherwise to the last ones visited.
        if bonuses > 0 && (shares[member].len() > least || members - visited <= bonuses) {
            bonuses -= 1;
            quotas[member] += 1;
        }
        if shares[member].len() > quotas[member] {
            shares[member] = in_walking_order(problem, &shares[member]);
            pool.extend(shares[member].drain(quotas[member]..));
        }
    }
    let mut pool = pool.into_iter();
    for member in order {
        let missing = quotas[member] - shares[member].len();
        shares[member].extend(pool.by_ref().take(missing));
    }
    shares
}

/// Kafka walks the topics in the order of their random ids.
fn in_walking_order(problem: &Problem, partitions: &[Partition]) -> Vec<Partition> {
    let rank = |partition: &Partition| problem.chance.topic_rank(partition.topic);
    order::sorted(partitions, |a, b| rank(a).cmp(&rank(b)))
}
