//! A prediction that is made by dealing out the partitions.

use crate::core::language::Plan;
use crate::core::language::script::Board;
use crate::core::words::stage::chip;
use crate::playback::hue;

/// What the learner has done on one board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Placing {
    /// For each partition, the place of a consumer on the board.
    pub chosen: Vec<Option<usize>>,
    /// The partition that is given next.
    pub selected: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Badge {
    pub name: String,
    pub hue: &'static str,
}

/// A partition on the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Slot {
    pub partition: String,
    pub owner: Option<Badge>,
    /// Whom the learner gave it to, where the run did otherwise.
    pub mistaken: Option<String>,
}

/// A board as it shows while it is asked about.
#[derive(Clone, Debug, PartialEq)]
pub struct Dealing {
    pub slots: Vec<Slot>,
    pub selected: usize,
    pub consumers: Vec<Badge>,
    pub is_complete: bool,
}

fn badge(plan: &Plan, board: &Board, place: usize) -> Badge {
    let consumer = board.consumers[place];
    Badge { name: plan.consumers[consumer].to_string(), hue: hue(consumer) }
}

impl Placing {
    pub fn new(board: &Board) -> Self {
        Self { chosen: vec![None; board.partitions.len()], selected: 0 }
    }

    /// Gives the selected partition away, and goes on to the next that has no owner.
    pub fn give(&mut self, consumer: usize) {
        let Some(owner) = self.chosen.get_mut(self.selected) else { return };
        *owner = Some(consumer);
        self.select_open();
    }

    pub(crate) fn select_open(&mut self) {
        let mut onwards = (self.selected..self.chosen.len()).chain(0..self.selected);
        self.selected = onwards.find(|&slot| self.chosen[slot].is_none()).unwrap_or(self.selected);
    }

    pub fn is_complete(&self) -> bool {
        !self.chosen.contains(&None)
    }

    pub fn dealing(&self, plan: &Plan, board: &Board) -> Dealing {
        Dealing {
            slots: self.against(plan, board, &self.chosen),
            selected: self.selected,
            consumers: (0..board.consumers.len()).map(|place| badge(plan, board, place)).collect(),
            is_complete: self.is_complete(),
        }
    }

    /// Each partition with its owner, and with the learner's choice if that was another.
    pub fn against(&self, plan: &Plan, board: &Board, owners: &[Option<usize>]) -> Vec<Slot> {
        let slot = |index: usize| Slot {
            partition: chip(plan, board.partitions[index]),
            owner: owners[index].map(|place| badge(plan, board, place)),
            mistaken: self.chosen[index]
                .filter(|&place| Some(place) != owners[index])
                .map(|place| badge(plan, board, place).name),
        };
        (0..self.chosen.len()).map(slot).collect()
    }
}
