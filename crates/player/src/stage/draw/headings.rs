//! The names over the columns, with the buttons that go with them.

use super::super::geometry::{best_fit, fitting, text_width};
use super::super::node::{Intent, Kind, Node, block, mark, text};
use super::super::scene::GroupScene;
use super::super::{Stage, group_hue};
use crate::core::language::Subject;
use crate::core::language::script::{Part, Point};
use crate::core::language::shown::Piece;
use crate::core::vocabulary::{Id, TopicId};
use crate::core::words::{figures, stage as words};
use crate::stage::controls::Control;

/// Names are set in a monospaced font.
fn name_width(name: &str) -> i32 {
    name.chars().count() as i32 * 8
}

pub fn topic(stage: &Stage, width: i32) -> Node {
    let mut topics: Vec<TopicId> = stage.logs.iter().map(|log| log.topic).collect();
    topics.dedup();
    let grow = topics
        .first()
        .map(|&topic| Control::AddPartition(topic))
        .filter(|&control| stage.offers(control));
    let room = width - grow.map_or(0, |_| stage.target() + 6);
    let names = words::topics(stage.plan, &topics);
    let name = best_fit(&names, 14, room - 48);
    let mut parts = Vec::new();
    parts.extend(
        (name_width(name) + 48 <= room)
            .then(|| text("label", if topics.len() == 1 { "Topic" } else { "Topics" })),
    );
    parts.push(text("name", name));
    parts.extend(grow.map(|grow| stage.button("", "Add partition", grow).class("plus")));
    let mut room = room - 54 - name_width(name) - 6;
    // On a phone, the key is in the bottom row, and a tap on a log has it too.
    let has_key =
        stage.shows(Piece::Bookmarks) && !stage.is_stacked() && room >= stage.target() + 10;
    room -= if has_key { stage.target() + 12 } else { 0 };
    if let [group] = &stage.groups[..]
        && !stage.view.has_few_buttons
    {
        let arriving = group.seen.partitions.iter().map(|log| log.milli_rate).sum();
        let flow = figures::flow(arriving, stage.processing_rate(group));
        parts.extend(fitting(&flow, 12, room).map(|flow| text("label-aside", flow)));
    }
    parts.extend(has_key.then(|| text("term key", "Key").does(Intent::Key)));
    block("heading", parts).stands_for(Point::Part(Part::Partitions)).keyed(Kind::Heading, 0)
}

pub fn add(stage: &Stage, group: &GroupScene, label: &str) -> Node {
    let id = group.seen.group;
    stage
        .button(label, "Add consumer", Control::AddConsumer(id))
        .class("add plus")
        .keyed(Kind::Add, id.index() as u64)
}

pub fn group(stage: &Stage, group: &GroupScene, width: i32, holds_add: bool) -> Node {
    let (id, name) = (group.seen.group, &*stage.plan.groups[group.seen.group].name);
    let (has_menu, has_add) =
        (stage.offers_menu(id), holds_add && stage.offers(Control::AddConsumer(id)));
    let mut room = width
        - if stage.shows(Piece::Groups) { name_width(name) } else { 0 }
        - if has_menu { stage.target() + 6 } else { 0 };
    let add_label = has_add.then(|| best_fit(&["Add consumer", "Add"], 13, room - 44));
    room -= add_label.map_or(0, |label| text_width(label, 13) + 44);
    let mut parts = Vec::new();
    if stage.shows(Piece::Groups) {
        parts.extend((room >= 54).then(|| text("label", "Group")));
        let name = text("name", name).class_if(stage.points_at_group(id), "pointed");
        parts.push(name.class(group_hue(id)).class_if(stage.groups.len() > 1, "toned"));
    }
    if has_menu {
        let menu = mark("act more")
            .named(&format!("More for {name}"))
            .does(Intent::Menu(Subject::Group(id)));
        parts.push(menu.class_if(stage.wants_menu(id), "wanted"));
    }
    parts.extend(add_label.map(|label| add(stage, group, label)));
    let losses = [words::losses(&group.seen.totals)];
    parts.extend(
        fitting(&losses, 12, room - 66)
            .filter(|_| stage.shows(Piece::Bookmarks))
            .map(|label| text("losses", label)),
    );
    if let Some([first, second]) = group.odd_neighbours().filter(|_| losses[0].is_empty()) {
        let notes = words::assignors_order(stage.name(first), stage.name(second));
        parts.extend(fitting(&notes, 12, room - 54).map(|note| text("label-aside", note)));
    }
    block("heading", parts)
        .stands_for(Point::Subject(Subject::Group(id)))
        .keyed(Kind::Heading, 2 + id.index() as u64)
}
