//! A group too large for lines: a cell for each partition, and a tile for each consumer.

use super::{Section, cards, group};
use crate::dialogs::Dialog;
use crate::widgets::{Button, block, drawing, each, paragraph, path, span, when};
use groupsim_player::core::language::Subject;
use groupsim_player::stage::crowd::{self, MOST_TILES};
use leptos::prelude::*;

pub(super) fn crowd(section: Section) -> AnyView {
    let app = section.app;
    let coordinator = section.layer(
        |scene, _, _| scene.coordinator.clone(),
        |own| block("coordinator strip", group::coordinator(own)),
    );
    let summary = section.layer(
        |scene, _, _| crowd::summary(scene),
        |lines| block("summary", [each(lines, |line| paragraph("", line))]),
    );
    let cells = section.layer(
        |scene, _, _| crowd::cells(scene),
        |cells| {
            let strokes = each(&cells.strokes, |(class, shape)| path(class, shape.clone()));
            drawing("cells", Some(format!("0 0 {} {}", cells.columns, cells.rows)), strokes)
        },
    );
    let tiles = section.layer(
        |scene, _, cues| {
            let tile = |card| (cards::classes(card, cues), crowd::Tile::of(card));
            (
                scene.cards.iter().take(MOST_TILES).map(tile).collect::<Vec<_>>(),
                scene.cards.len(),
                cues.locked,
            )
        },
        move |(tiles, count, locked)| {
            let tiles = each(tiles, |(class, tile)| {
                Button::holding(vec![span("name clipped", &tile.name), span("", &tile.note)])
                    .class(&format!("tile {class}"))
                    .disabled(*locked)
                    .on(app.opens(Dialog::Actions(Subject::Consumer(tile.id))))
            });
            block(
                "tiles",
                [
                    tiles,
                    when(*count > MOST_TILES, || {
                        span("muted", &format!("and {} more", count - MOST_TILES))
                    }),
                ],
            )
        },
    );
    block("group crowd", [group::heading(section), coordinator, summary, cells, tiles])
}
