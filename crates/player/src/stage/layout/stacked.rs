//! Top to bottom, for a phone: a row of logs, a row of consumers, and under each group's cards its coordinator's list.
//! It gives up detail by steps, until it fits its height.

use super::super::geometry::{Rect, rect};
use super::super::scene::GroupScene;
use super::super::{Stage, figures};
use super::{BANNER, CardStyle, GroupLayout, Layout, LogStyle, Panel};
use crate::core::language::script::{Part, Point};
use crate::core::language::shown::Piece;
use crate::stage::controls::Control;

const GAP: i32 = 6;
const TARGET: i32 = 44;
const LEAST_LOG: i32 = 23;
/// A narrower log has no room for words under its records.
const LEAST_TALL_LOG: i32 = 76;
/// A narrower coordinator cannot name its state.
const LEAST_GROUP: i32 = 148;
/// The width of a card with two labelled rings.
const LEAST_COLUMN: i32 = 96;
const MOST_CARD: i32 = 176;
/// Spare height goes to the ties and to the lane, up to these.
const MOST_TIES: i32 = 120;
const MOST_LANE: i32 = 132;

/// How much detail there is room for.
#[derive(Clone, Copy)]
struct Fit {
    logs: LogStyle,
    /// The heights that records and messages cross.
    ties: i32,
    lane: i32,
    cards: CardStyle,
    /// The height of a row of the coordinator. At `TARGET`, its words can be tapped.
    row: i32,
    /// Headings, and the broker that a coordinator is in.
    has_labels: bool,
}

const ROOMIEST: Fit = Fit {
    logs: LogStyle::Tall,
    ties: 56,
    lane: 112,
    cards: CardStyle::Column,
    row: TARGET,
    has_labels: true,
};
const FITS: [Fit; 7] = {
    let snug = Fit { ties: 44, lane: 61, row: 24, ..ROOMIEST };
    let short = Fit { logs: LogStyle::Short, ..snug };
    let slim = Fit { cards: CardStyle::Tile, ..short };
    let bare = Fit { ties: 26, lane: 46, has_labels: false, ..slim };
    [
        ROOMIEST,
        Fit { row: TARGET, lane: 80, ..snug },
        snug,
        short,
        slim,
        bare,
        Fit { cards: CardStyle::Chip, ties: 20, ..bare },
    ]
};

fn places(group: &GroupScene) -> i32 {
    group.cards.len().max(group.entries.len()).max(1) as i32
}

/// Each group's share of the width, by its number of cards.
fn columns(stage: &Stage) -> Vec<Rect> {
    let (width, count) = (stage.view.width, stage.groups.len() as i32);
    let spare = (width + GAP - count * (LEAST_GROUP + GAP)).max(0);
    let extras = |group| (places(group) * (TARGET + GAP) - LEAST_GROUP).max(0) + places(group);
    let (total, mut x) = (stage.groups.iter().map(extras).sum::<i32>(), 0);
    let column = |group| {
        let column = rect(x, 0, LEAST_GROUP + spare * extras(group) / total, 0);
        x = column.right() + GAP;
        column
    };
    stage.groups.iter().map(column).collect()
}

pub(super) fn has_room(stage: &Stage) -> bool {
    let fits = |(group, column): (&GroupScene, Rect)| {
        column.right() <= stage.view.width && (column.width + GAP) / places(group) >= TARGET + GAP
    };
    stage.logs.len() as i32 * (LEAST_LOG + GAP) <= stage.view.width + GAP
        && stage.groups.iter().zip(columns(stage)).all(fits)
}

pub(super) fn layout(stage: &Stage) -> Layout {
    let Some(height) = stage.view.height else { return place(stage, ROOMIEST) };
    let fitting = FITS.into_iter().find(|&fit| place(stage, fit).height <= height);
    let mut fit = fitting.unwrap_or(FITS[FITS.len() - 1]);
    let spare = |fit| (height - place(stage, fit).height).max(0);
    fit.ties = MOST_TIES.min(fit.ties + spare(fit) / 3);
    fit.lane = MOST_LANE.min(fit.lane + spare(fit));
    place(stage, fit)
}

fn place(stage: &Stage, fit: Fit) -> Layout {
    let (width, columns) = (stage.view.width, columns(stage));
    let mut y = 0;
    let mut take = |height: i32| {
        y += height;
        rect(0, y - height, width, height)
    };
    let mut layout = Layout {
        width,
        scale: 100,
        is_stacked: true,
        figures: take(figures::height(stage, width)),
        groups: vec![GroupLayout::default(); stage.groups.len()],
        ..Layout::default()
    };
    let has_buttons = stage.groups.iter().any(|group| {
        let id = group.seen.group;
        stage.offers(Control::AddConsumer(id)) || stage.offers_menu(id)
    });
    let heading = if has_buttons { TARGET } else { 22 };
    // One group's name shares the topic's line. With several, each stands under its own.
    let names_below = has_buttons || stage.groups.len() > 1;
    let is_pointed = stage.groups.iter().any(|group| stage.points_at_group(group.seen.group));
    if fit.has_labels || has_buttons || (is_pointed && !names_below) {
        let row = take(heading);
        let split = if names_below {
            width
        } else if stage.shows(Piece::Partitions) {
            width / 3
        } else {
            0
        };
        layout.topic_heading = Rect { width: split, ..row };
        if let Some(only) = layout.groups.first_mut().filter(|_| !names_below) {
            only.heading = Rect { x: split, width: width - split, ..row };
        }
    }
    if stage.shows(Piece::Partitions) {
        let count = stage.logs.len();
        // Wider than between records, so that each log reads as one thing.
        let gap = if count <= 6 { 2 * GAP } else { GAP };
        let is_narrow = (width + gap) / count.max(1) as i32 - gap < LEAST_TALL_LOG;
        layout.log_style = if is_narrow { LogStyle::Short } else { fit.logs };
        let note = if layout.log_style == LogStyle::Tall { super::NOTE_ROW } else { 0 };
        let row = centred(take(stage.log_height(layout.log_style) + note), count, 2 * MOST_CARD);
        layout.logs = (0..count).map(|index| row.column(index, count, gap)).collect();
    }
    if stage.shows(Piece::Consumers) {
        take(if stage.shows(Piece::Partitions) { fit.ties } else { 12 });
        let narrowest = (stage.groups.iter().zip(&columns))
            .map(|(group, column)| (column.width + GAP) / group.cards.len().max(1) as i32 - GAP)
            .min()
            .unwrap_or(width);
        let has_large_rings = narrowest >= LEAST_COLUMN;
        layout.card_style = if fit.cards == CardStyle::Column && !has_large_rings {
            CardStyle::Tile
        } else {
            fit.cards
        };
        let row = take(card_height(stage, layout.card_style, narrowest));
        for ((group, column), placed) in stage.groups.iter().zip(&columns).zip(&mut layout.groups) {
            let count = group.cards.len();
            let row = centred(within(row, *column), count, MOST_CARD);
            placed.cards = (0..count).map(|index| row.column(index, count, GAP)).collect();
        }
    }
    if stage.shows(Piece::Coordinator) {
        place_cluster(stage, fit, &columns, &mut layout, &mut take);
    }
    if names_below && stage.shows(Piece::Consumers) {
        let row = take(heading + 2).shifted(0, 1);
        layout.groups.iter_mut().zip(&columns).for_each(|(placed, column)| {
            placed.heading = Rect { height: heading, ..within(row, *column) }
        });
    }
    layout.height = take(0).y;
    layout
}

fn within(row: Rect, column: Rect) -> Rect {
    Rect { x: column.x, width: column.width, ..row }
}

/// The middle of a row, so that `count` things in it are each at most `most` wide.
fn centred(row: Rect, count: usize, most: i32) -> Rect {
    let width = row.width.min(count as i32 * (most + GAP) - GAP);
    Rect { width, ..row }.shifted((row.width - width) / 2, 0)
}

fn card_height(stage: &Stage, style: CardStyle, width: i32) -> i32 {
    let has = |condition: bool, height: i32| if condition { height } else { 0 };
    let rings = match style {
        CardStyle::Column => 54,
        CardStyle::Tile => 22,
        _ => 0,
    };
    let cards = || stage.groups.iter().flat_map(|group| &group.cards);
    // An exception's name takes the place of the chips and the rings.
    let exception =
        has(cards().any(|card| card.failure.is_some()), super::exception_lines(width) * 14);
    let zombie = has(cards().any(|card| card.is_zombie()), 34);
    56 + (18 + has(stage.shows(Piece::Timers), rings)).max(exception).max(zombie)
        + has(stage.groups.iter().any(|group| stage.shows_identities(group)), 16)
        + has(cards().any(|card| card.was_too_slow), 15)
        + has(stage.stacked_card_has_button(), TARGET + 4)
}

fn place_cluster(
    stage: &Stage,
    fit: Fit,
    columns: &[Rect],
    layout: &mut Layout,
    take: &mut impl FnMut(i32) -> Rect,
) {
    let has_messages = stage.shows(Piece::Messages) && stage.shows(Piece::Consumers);
    let lane = take(if has_messages { fit.lane } else { 16 });
    for ((group, column), placed) in stage.groups.iter().zip(columns).zip(&mut layout.groups) {
        placed.lane = within(lane, *column);
        placed.panel = Some(panel(stage, fit, group, placed));
    }
    let panels = || layout.groups.iter().flat_map(|placed| &placed.panel);
    let height = panels().map(|panel| panel.rect.height).max().unwrap_or(0);
    take(height);
    layout
        .groups
        .iter_mut()
        .flat_map(|placed| &mut placed.panel)
        .for_each(|panel| panel.rect.height = height);

    let has_buttons = !stage.view.has_bar
        && (stage.shows(Piece::Actions) || matches!(stage.view.wanted, Some(Control::Broker(..))));
    let are_in_question = matches!(stage.view.wanted, Some(Control::Broker(..)))
        || stage.points_at(Point::Part(Part::Brokers))
        || stage.brokers.iter().any(|broker| !broker.is_up);
    if !stage.shows(Piece::Brokers) || !(fit.has_labels || are_in_question) {
        return;
    }
    let bar = if has_buttons { TARGET + 2 } else { 24 };
    take(bar);
    let hosts = stage.groups.iter().zip(columns);
    layout.brokers = hosts
        .map(|(group, column)| {
            (stage.seat_of(group), rect(column.x, lane.bottom(), column.width, height + bar))
        })
        .collect();
    let mut others = stage.shown_brokers();
    others.retain(|&broker| {
        (are_in_question || fit.row == TARGET)
            && layout.brokers.iter().all(|(host, _)| *host != broker)
    });
    for pair in others.chunks(2) {
        take(4);
        let row = take(bar + 2);
        layout.brokers.extend(
            pair.iter()
                .enumerate()
                .map(|(index, &broker)| (broker, row.column(index, pair.len(), GAP))),
        );
    }
}

/// Each entry of the list lies under its consumer's card, unless a consumer has two.
fn panel(stage: &Stage, fit: Fit, group: &GroupScene, placed: &GroupLayout) -> Panel {
    let (left, width) = (placed.lane.x, placed.lane.width);
    let mut y = 3;
    let mut take = |height: i32| {
        y += height;
        rect(4, y - height, width - 8, height)
    };
    let row = take(fit.row.max(40));
    let under_card = |consumer| {
        let card = placed.cards.get(group.card_index(consumer)?)?;
        Some(Rect { x: card.x - left + 3, width: card.width - 6, ..row })
    };
    let mut entries: Vec<Option<Rect>> =
        group.entries.iter().map(|entry| under_card(entry.consumer)).collect();
    if entries.contains(&None) || entries.windows(2).any(|pair| pair[0] == pair[1]) {
        entries =
            (0..entries.len()).map(|index| Some(row.column(index, entries.len(), 4))).collect();
    }
    let (first, has_state) = (take(fit.row), stage.shows(Piece::State));
    let title = Rect { x: 6, width: 96, ..first };
    let beside = Rect { x: width - 146, width: 140, ..first };
    let (state, counter) = match width {
        _ if !has_state => (None, None),
        340.. => (
            Some(beside),
            Some(Rect { x: title.right(), width: beside.x - title.right(), ..first }),
        ),
        250.. => (Some(beside), Some(take(16).shifted(2, 0))),
        _ => (Some(take(fit.row)), Some(take(16).shifted(2, 0))),
    };
    take(2);
    let banner = Some(take(if width < 250 { BANNER - 4 } else { 18 }));
    let rect = rect(left, placed.lane.bottom(), width, take(4).bottom());
    Panel { rect, title, group: None, state, counter, caption: None, entries, banner }
}
