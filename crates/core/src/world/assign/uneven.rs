//! Balancing when members subscribe to different topics.
//!
//! Both assignors give free partitions to the least loaded subscriber, then move partitions while
//! that narrows a gap of two or more. They differ in the order in which they look.

use super::{Problem, Shares};
use crate::vocabulary::{Partition, PerId, PerPartition, TopicId, order};
use alloc::{vec, vec::Vec};

/// `uniform` gives up after this many passes; `sticky` has long settled by then.
const PASSES: usize = 16;

struct Board {
    /// For each topic, its subscribers in the order that breaks ties.
    subscribers: PerId<TopicId, Vec<usize>>,
    owners: PerPartition<Option<usize>>,
    loads: Vec<usize>,
    /// Where each member stands in the order that `subscribers` began in.
    places: Vec<usize>,
}

impl Board {
    fn new(problem: &Problem, had: &Shares, tie_order: &[usize]) -> Self {
        let subscribers = |topic| {
            tie_order
                .iter()
                .copied()
                .filter(|&member| problem.members[member].wants(topic))
                .collect()
        };
        let mut board = Self {
            subscribers: problem.counts.ids().map(subscribers).collect(),
            owners: PerPartition::default(),
            loads: vec![0; had.len()],
            places: order::ranked(tie_order.len(), &|a, b| tie_order[a].cmp(&tie_order[b])),
        };
        for (member, share) in had.iter().enumerate() {
            share.iter().for_each(|&partition| board.give(partition, member));
        }
        board
    }

    fn give(&mut self, partition: Partition, member: usize) {
        if let Some(previous) = self.owners.slot(partition).replace(member) {
            self.loads[previous] -= 1;
        }
        self.loads[member] += 1;
    }

    /// Gives the partition to its topic's least loaded subscriber, if it is free or that helps.
    fn improve(&mut self, partition: Partition) -> bool {
        let lightest = self.subscribers[partition.topic]
            .iter()
            .copied()
            .min_by_key(|&member| self.loads[member]);
        let helps = |lightest: &usize| {
            self.owners
                .get(partition)
                .is_none_or(|owner| self.loads[owner] > self.loads[*lightest] + 1)
        };
        lightest.filter(helps).map(|lightest| self.give(partition, lightest)).is_some()
    }

    /// Likewise, but to its `former` owner if that helps at all.
    fn improve_for(&mut self, partition: Partition, former: Option<usize>) -> bool {
        match (former, self.owners.get(partition)) {
            (Some(former), Some(owner)) if self.loads[owner] > self.loads[former] + 1 => {
                self.give(partition, former);
                true
            }
            _ => self.improve(partition),
        }
    }

    fn settle(&mut self, partitions: &[Partition], formers: &PerPartition<Option<usize>>) {
        for _ in 0..PASSES {
            if partitions.iter().filter(|&&own| self.improve_for(own, formers.get(own))).count()
                == 0
            {
                break;
            }
        }
    }

    /// `uniform` breaks ties by the loads that a topic's subscribers had when it came to that topic.
    fn line_up(&mut self, topic: TopicId) {
        self.subscribers[topic] = order::sorted(&self.subscribers[topic], |&a, &b| {
            (self.loads[a], self.places[a]).cmp(&(self.loads[b], self.places[b]))
        });
    }

    /// Moves a topic's partitions off its most loaded holders, their last ones first, while that helps.
    fn even_out(&mut self, topic: TopicId, count: usize) -> bool {
        let mut held = vec![Vec::new(); self.loads.len()];
        for partition in Partition::all(topic, count) {
            self.owners.get(partition).inspect(|&owner| held[owner].push(partition));
        }
        self.line_up(topic);
        let mut donors = self.subscribers[topic].clone();
        let mut moved = false;
        while let Some(place) = (0..donors.len()).max_by_key(|&place| self.loads[donors[place]]) {
            match held[donors[place]].pop() {
                Some(partition) if self.improve(partition) => moved = true,
                Some(_) => break,
                None => drop(donors.swap_remove(place)),
            }
        }
        moved
    }

    fn fill(&mut self, problem: &Problem, topics: &[TopicId]) -> (Vec<Partition>, Vec<Partition>) {
        let all: Vec<Partition> =
            topics.iter().flat_map(|&topic| Partition::all(topic, problem.counts[topic])).collect();
        let free: Vec<Partition> =
            all.iter().copied().filter(|&partition| self.owners.get(partition).is_none()).collect();
        for &partition in &free {
            self.improve(partition);
        }
        (free, all)
    }

    fn shares(&self, problem: &Problem) -> Shares {
        let mut shares = problem.empty_shares();
        for partition in problem.partitions() {
            shares[self.owners.get(partition).expect("every topic here has a subscriber")]
                .push(partition);
        }
        shares
    }
}

pub(super) fn sticky(problem: &Problem, had: Shares) -> Shares {
    let mut board = Board::new(problem, &had, &problem.by_member_id());
    let scarce_first = order::sorted(&problem.topics, |&a, &b| {
        board.subscribers[a].len().cmp(&board.subscribers[b].len())
    });
    let (free, all) = board.fill(problem, &scarce_first);
    let formers = former_owners(problem);
    board.settle(&free, &formers);
    board.settle(&all, &formers);
    board.shares(problem)
}

/// For each partition, its latest claimant among those who have missed a generation.
fn former_owners(problem: &Problem) -> PerPartition<Option<usize>> {
    let claimed_in = |member: usize| problem.members[member].claimed_in;
    let latest = (0..problem.members.len()).map(claimed_in).max();
    let mut formers = PerPartition::default();
    for member in (0..problem.members.len()).filter(|&member| Some(claimed_in(member)) < latest) {
        for partition in problem.valid_claims(member) {
            let former: &mut Option<usize> = formers.slot(partition);
            *former =
                former.filter(|&other| claimed_in(other) >= claimed_in(member)).or(Some(member));
        }
    }
    formers
}

pub(super) fn uniform(problem: &Problem, had: Shares) -> Shares {
    let mut board = Board::new(problem, &had, &problem.by_hash());
    let subscribers = |topic: TopicId| board.subscribers[topic].len();
    let richest_first = order::sorted(&problem.topics, |&a, &b| {
        (problem.counts[b] * subscribers(a))
            .cmp(&(problem.counts[a] * subscribers(b)))
            .then(subscribers(a).cmp(&subscribers(b)))
            .then(problem.chance.topic_rank(a).cmp(&problem.chance.topic_rank(b)))
    });
    for &topic in &richest_first {
        board.line_up(topic);
        board.fill(problem, &[topic]);
    }
    for _ in 0..PASSES {
        if richest_first
            .iter()
            .filter(|&&topic| board.even_out(topic, problem.counts[topic]))
            .count()
            == 0
        {
            break;
        }
    }
    board.shares(problem)
}
