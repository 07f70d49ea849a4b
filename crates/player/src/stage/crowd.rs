//! A group too large for lines, as counts, cells and tiles.

use super::{Card, Scene, hue};
use crate::core::vocabulary::{ConsumerId, Phase};
use crate::core::words::counted;

pub const MOST_TILES: usize = 300;

/// A cell for each partition, in its owner's colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Cells {
    pub columns: usize,
    pub rows: usize,
    /// A class and an SVG path, for each look that a cell has.
    pub strokes: Vec<(String, String)>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub id: ConsumerId,
    pub name: String,
    /// How many partitions it reads, or why it reads none.
    pub note: String,
}

impl Tile {
    pub fn of(card: &Card) -> Self {
        let note = if card.phase == Phase::Reading {
            format!("×{}", card.holds)
        } else {
            card.phase.name().into()
        };
        Self { id: card.id, name: card.name.clone(), note }
    }
}

/// A line on the partitions, and one on the consumers.
pub fn summary(scene: &Scene) -> [String; 2] {
    let unread = scene.slots.iter().filter(|slot| slot.is_unread).count();
    let lag = scene.slots.iter().map(|slot| slot.lag).fold(0, u64::saturating_add);
    let phases = Phase::ALL.iter().filter_map(|&phase| {
        let count = scene.cards.iter().filter(|card| card.phase == phase).count();
        (count > 0).then(|| format!(" · {count} {phase}"))
    });
    [
        format!("{} · {unread} unread · lag {lag}", counted(scene.slots.len() as u64, "partition")),
        counted(scene.cards.len() as u64, "consumer") + &phases.collect::<String>(),
    ]
}

pub fn cells(scene: &Scene) -> Cells {
    let columns = (scene.slots.len() * 20).isqrt().div_ceil(10).max(4) * 10;
    let mut strokes = Vec::new();
    for (index, slot) in scene.slots.iter().enumerate() {
        let class = slot.owner.filter(|_| !slot.is_unread).map_or("unread", hue);
        crate::bands::add_stroke(
            &mut strokes,
            class,
            &format!("M{}.1 {}.1h.8v.8h-.8z", index % columns, index / columns),
        );
    }
    Cells { columns, rows: scene.slots.len().div_ceil(columns).max(1), strokes }
}
