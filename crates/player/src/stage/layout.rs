//! Where everything on the stage goes, in CSS pixels within a group's section.

use super::{Card, Scene};

/// Past this many partitions or consumers, lines give way to tiles.
pub(super) const MOST_ROWS: usize = 24;
/// The padding around the sections, as in `stage.css`.
pub const MARGIN: i32 = 8;
const NARROW: i32 = 540;
const HEADING: i32 = 32;
const STRIP: i32 = 34;
const FULL_CARD: i32 = 86;
/// A card with two lines and no more.
const MEDIUM_CARD: i32 = 58;
const ROW: i32 = 27;
const SLOT_ROW: i32 = 21;
const TALLEST_SLOT: i32 = 58;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// Too many to draw lines for. The rest of the layout is then empty.
    pub is_crowd: bool,
    /// The coordinator is a strip above the rest, and has no wires.
    pub is_narrow: bool,
    pub height: i32,
    pub slots: Vec<Rect>,
    pub cards: Vec<Rect>,
    pub coordinator: Rect,
}

impl Rect {
    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub fn middle(self) -> i32 {
        self.y + self.height / 2
    }

    /// The class that says how much fits in a box of this height.
    pub fn density(self) -> &'static str {
        match self.height {
            76.. => "full",
            44.. => "medium",
            _ => "row",
        }
    }
}

/// A card's height when ordinary cards get `pitch`. Errors need room to be read, and the departed need little.
fn card_pitch(card: &Card, pitch: i32, is_narrow: bool) -> i32 {
    match &card.trouble {
        Some(_) if pitch >= MEDIUM_CARD => FULL_CARD + if is_narrow { 44 } else { 14 },
        Some(_) => MEDIUM_CARD + if is_narrow { 14 } else { 0 },
        None if card.is_gone => ROW + 3,
        None => pitch,
    }
}

fn cards_height(scene: &Scene, pitch: i32, is_narrow: bool) -> i32 {
    scene.cards.iter().map(|card| card_pitch(card, pitch, is_narrow)).sum()
}

fn is_crowd(scene: &Scene) -> bool {
    scene.cards.len() > MOST_ROWS || scene.slots.len() > MOST_ROWS
}

/// Lays out every group in `width`, as roomily as fits `height`. With no height, the page scrolls instead.
pub fn layouts(scenes: &[Scene], width: i32, height: Option<i32>) -> Vec<Layout> {
    let is_narrow = width < NARROW;
    let top = HEADING + if is_narrow { STRIP } else { 0 };
    let room = height.unwrap_or(scenes.len() as i32 * (top + 5 * FULL_CARD));
    // A narrow row has no room for its buttons beside its words.
    let tightest = if is_narrow { MEDIUM_CARD } else { ROW };
    let needs = |scene: &Scene, pitch: i32| {
        let slot_pitch = (pitch / 3).max(SLOT_ROW);
        let coordinator = if is_narrow {
            0
        } else if pitch == FULL_CARD && scenes.len() == 1 {
            216
        } else {
            78
        };
        top + 4
            + cards_height(scene, pitch, is_narrow)
                .max(scene.slots.len() as i32 * slot_pitch)
                .max(coordinator)
    };
    let total = |pitch: i32| {
        scenes.iter().filter(|scene| !is_crowd(scene)).map(|scene| needs(scene, pitch)).sum::<i32>()
    };
    let pitches = [FULL_CARD, MEDIUM_CARD, 40, 34, 30];
    let pitch = pitches
        .into_iter()
        .find(|&pitch| pitch >= tightest && total(pitch) <= room)
        .unwrap_or(tightest);
    let spare =
        height.map_or(0, |height| (height - total(pitch)).max(0) / scenes.len().max(1) as i32);
    let layout = |scene: &Scene| {
        if is_crowd(scene) {
            Layout { is_crowd: true, is_narrow, ..Layout::default() }
        } else {
            place(scene, width, needs(scene, pitch) + spare, top, pitch)
        }
    };
    scenes.iter().map(layout).collect()
}

fn place(scene: &Scene, width: i32, height: i32, top: i32, pitch: i32) -> Layout {
    let is_narrow = width < NARROW;
    let is_roomy = width >= 740;
    let (slot_width, gap, coordinator_width) = if is_narrow {
        (74, 24, 0)
    } else if is_roomy {
        (150, 68, 164)
    } else {
        (92, 34, 158)
    };
    let wire = if is_narrow {
        0
    } else if is_roomy {
        48
    } else {
        26
    };
    let card_x = slot_width + gap;
    let card_width = width - card_x - wire - coordinator_width;

    let mut y = top;
    let card = |card: &Card| {
        let own = card_pitch(card, pitch, is_narrow);
        y += own;
        Rect {
            x: card_x,
            y: y - own,
            width: card_width,
            height: own - if own > 40 { 6 } else { 2 },
        }
    };
    let cards: Vec<Rect> = scene.cards.iter().map(card).collect();

    // Partitions keep pace with cards where they can, so that one to one is drawn level.
    let slot_pitch = ((height - top - 4) / scene.slots.len().max(1) as i32)
        .min(if scene.cards.len() >= scene.slots.len() { pitch } else { pitch.max(TALLEST_SLOT) });
    let slot_height = (slot_pitch - if slot_pitch > 40 { 6 } else { 2 }).min(TALLEST_SLOT - 4);
    let inset = (slot_pitch - if slot_pitch > 40 { 6 } else { 2 } - slot_height) / 2;
    let slots = (0..scene.slots.len() as i32)
        .map(|index| Rect {
            x: 0,
            y: top + index * slot_pitch + inset,
            width: slot_width,
            height: slot_height,
        })
        .collect();

    let coordinator = match is_narrow {
        true => Rect { x: 0, y: HEADING, width, height: STRIP - 6 },
        false => Rect {
            x: width - coordinator_width,
            y: top,
            width: coordinator_width,
            height: if height - top >= 216 { (height - top - 6).min(252) } else { 74 },
        },
    };
    Layout { is_crowd: false, is_narrow, height, slots, cards, coordinator }
}

/// A curve that leaves one point and reaches the other level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Curve {
    from: (i32, i32),
    to: (i32, i32),
}

impl Curve {
    pub fn path(self) -> String {
        let ((x0, y0), (x1, y1)) = (self.from, self.to);
        let bend = (x0 + x1) / 2;
        format!("M{x0} {y0}C{bend} {y0} {bend} {y1} {x1} {y1}")
    }

    /// The point `along` thousandths of the way.
    pub fn point(self, along: u64) -> (i32, i32) {
        let (t, u) = (along as i64, 1000 - along as i64);
        let blend = |[a, b, c, d]: [i32; 4]| {
            ((u * u * u * i64::from(a)
                + 3 * u * u * t * i64::from(b)
                + 3 * u * t * t * i64::from(c)
                + t * t * t * i64::from(d))
                / 1_000_000_000) as i32
        };
        let ((x0, y0), (x1, y1)) = (self.from, self.to);
        (blend([x0, (x0 + x1) / 2, (x0 + x1) / 2, x1]), blend([y0, y0, y1, y1]))
    }
}

impl Layout {
    pub fn tie(&self, slot: usize, card: usize) -> Option<Curve> {
        let (slot, card) = (self.slots.get(slot)?, self.cards.get(card)?);
        Some(Curve { from: (slot.right(), slot.middle()), to: (card.x, card.middle()) })
    }

    /// The stub of a line, for a partition that nobody holds.
    pub fn loose_end(&self, slot: usize) -> Curve {
        let (x, y) = (self.slots[slot].right(), self.slots[slot].middle());
        Curve { from: (x, y), to: (x + 12, y) }
    }

    pub fn wire(&self, card: usize) -> Option<Curve> {
        let (own, target) = (self.cards.get(card).filter(|_| !self.is_narrow)?, self.coordinator);
        let port = target.y + target.height * (card as i32 + 2) / (self.cards.len() as i32 + 3);
        Some(Curve { from: (own.right(), own.middle()), to: (target.x, port) })
    }
}

/// How much of a partition's bar some records fill, in percent. It is logarithmic, since lag spans many orders.
pub fn bar_percent(records: u64) -> u64 {
    let quarter_doublings = (u128::from(records.min(1 << 20) + 4)).pow(4).ilog2() - 8;
    (u64::from(quarter_doublings) * 100 / 40).min(100)
}
