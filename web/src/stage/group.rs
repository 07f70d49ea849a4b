//! A group: its partitions, the lines to their owners, and its coordinator.

use super::{Cues, Section, cards, placed};
use crate::dialogs::Dialog;
use crate::widgets::{
    Icon, block, button, drawing, each, icon_button, memo, paragraph, path, span, when,
};
use groupsim_player::controls::Control;
use groupsim_player::core::language::Subject;
use groupsim_player::core::language::script::{Part, Point};
use groupsim_player::session::pace;
use groupsim_player::stage::layout::{Layout, Rect, bar_percent};
use groupsim_player::stage::{self, CoordinatorBox, Heading, Scene, Slot, TieKind, hue};
use leptos::prelude::*;

pub(super) fn group(section: Section) -> AnyView {
    let height = memo(Box::new(move || {
        format!("{}px", section.read(|_, layout, _| layout.height).unwrap_or(0))
    }));
    let layers = vec![
        heading(section),
        drawing(
            "lines",
            None,
            section.layer(lines, |lines| each(lines, |(class, shape)| path(class, shape.clone()))),
        ),
        section.layer(
            |scene, layout, cues| {
                (
                    scene.slots.clone(),
                    layout.slots.clone(),
                    cues.pointed(Point::Part(Part::Partitions)),
                )
            },
            |(slots, rects, pointed)| {
                each(slots.iter().zip(rects), |(own, rect)| slot(own, *rect, pointed))
            },
        ),
        cards::cards(section),
        section.layer(
            |scene, layout, cues| {
                (
                    scene.coordinator.clone(),
                    layout.coordinator,
                    cues.pointed(Point::Part(Part::Coordinator)),
                )
            },
            |(own, rect, pointed)| {
                let size = match rect.height {
                    200.. => "tall",
                    44.. => "short",
                    _ => "strip",
                };
                placed(format!("coordinator {size} {pointed}"), *rect, coordinator(own))
            },
        ),
        drawing("lines flights", None, flights(section)),
    ];
    view! { <div class="group" style:height=height>{layers}</div> }.into_any()
}

pub(super) fn heading(section: Section) -> AnyView {
    let Section { app, group, .. } = section;
    let draw = move |(heading, cues): &(Heading, Cues)| {
        let grow = heading.first_topic.map(Control::AddPartition).filter(|_| !cues.locked);
        let add = Control::AddConsumer(group);
        block(
            "heading",
            [
                block(
                    "topic-name",
                    [
                        span("label", "Topic"),
                        span("name clipped", &heading.topics),
                        each(grow, |grow| {
                            icon_button(Icon::Plus, "Add partition")
                                .class("small")
                                .class_if(cues.wanted == Some(grow), "wanted")
                                .on(app.presses(grow))
                        }),
                    ],
                ),
                block(
                    &format!("group-name {}", cues.pointed(Point::Subject(Subject::Group(group)))),
                    [
                        span("label", "Group"),
                        span("name clipped", &heading.group),
                        when(!cues.locked, || {
                            icon_button(Icon::Down, &format!("More for {}", heading.group))
                                .class("small")
                                .class_if(
                                    cues.wanted == Some(Control::DeleteGroup(group)),
                                    "wanted",
                                )
                                .on(app.opens(Dialog::Actions(Subject::Group(group))))
                        }),
                    ],
                ),
                span("losses clipped", &heading.losses),
                when(!cues.locked, || {
                    button("Add consumer")
                        .icon(Icon::Plus)
                        .class("primary small add")
                        .class_if(cues.wanted == Some(add), "wanted")
                        .on(app.presses(add))
                }),
            ],
        )
    };
    section.layer(|scene, _, cues| (scene.heading.clone(), cues), draw)
}

/// Each partition keeps one line for good, so that the line moves when ownership does.
fn lines(scene: &Scene, layout: &Layout, _: Cues) -> Vec<(String, String)> {
    let mut owners = vec![None; scene.slots.len()];
    let mut extra = Vec::new();
    for tie in &scene.ties {
        let Some(curve) = layout.tie(tie.slot, tie.card) else { continue };
        let kind = match tie.kind {
            TieKind::Reading => "reading",
            TieKind::Held => "held",
            TieKind::Stale => "stale",
        };
        let line = (format!("tie {kind} {}", hue(tie.consumer)), curve.path());
        match &mut owners[tie.slot] {
            owner @ None if tie.kind != TieKind::Stale => *owner = Some(line),
            _ => extra.push(line),
        }
    }
    let owned = owners.into_iter().enumerate().flat_map(|(slot, line)| {
        let (class, shape) =
            line.unwrap_or_else(|| ("tie loose".into(), layout.loose_end(slot).path()));
        [(class.clone(), shape.clone()), (class.replace("tie", "records"), shape)]
    });
    let wires = scene.cards.iter().enumerate().filter_map(|(index, card)| {
        Some((format!("wire {}", card.phase), layout.wire(index)?.path()))
    });
    owned.chain(wires).chain(extra).collect()
}

fn slot(slot: &Slot, rect: Rect, pointed: &str) -> AnyView {
    let bar = |class: &str, records| path(class, format!("M0 .5H{}", bar_percent(records)));
    let class = format!(
        "slot {} {} {pointed}",
        slot.owner.map_or("", hue),
        if slot.is_unread { "unread" } else { "" }
    );
    let flag = match () {
        _ if slot.is_unread => "unread",
        _ if slot.is_repeating => "repeating",
        _ => "",
    };
    placed(
        if slot.short_name.len() > 4 { class + " long" } else { class },
        rect,
        vec![
            span(
                "name clipped",
                if rect.width < 140 || slot.lag > 999 || rect.density() == "row" {
                    &slot.short_name
                } else {
                    &slot.name
                },
            ),
            span("flag", flag),
            span("lag", &format!("lag {}", slot.lag)),
            drawing(
                "backlog",
                Some("0 0 100 1".into()),
                vec![bar("uncommitted", slot.lag), bar("waiting", slot.waiting)].into_any(),
            ),
        ],
    )
}

pub(super) fn coordinator(own: &CoordinatorBox) -> Vec<AnyView> {
    let host = own.host.map_or("Down".into(), |broker| format!("Broker {broker}"));
    let states = each(&own.states, |&(name, is_current)| {
        view! { <li class=name aria-current=is_current.then_some("true")>{name}</li> }.into_any()
    });
    vec![
        span("name", "Coordinator"),
        span(
            if own.host.is_some() { "host" } else { "host problem" },
            &format!("{host} · {}", own.counter),
        ),
        view! { <ol class="states" aria-label="Group state">{states}</ol> }.into_any(),
        paragraph("waits", &own.waits),
    ]
}

fn flights(section: Section) -> AnyView {
    let Section { app, run, group, .. } = section;
    app.watch_on(
        app.frame,
        move |state| {
            let session = &state.player.session;
            let Some(run) =
                session.runs.get(run).filter(|run| run.plan().groups.get(group).is_some())
            else {
                return Vec::new();
            };
            let is_real_time = session
                .rate()
                .is_some_and(|rate| (pace::REAL_TIME / 4..=4 * pace::REAL_TIME).contains(&rate));
            let place = |flight: &stage::Flight| {
                let (x, y) = section.read(|scene, layout, _| {
                    Some(
                        layout
                            .wire(scene.cards.iter().position(|card| card.id == flight.consumer)?)?
                            .point(flight.along),
                    )
                })??;
                Some((
                    format!("flight {} {}", flight.class, hue(flight.consumer)),
                    format!("M{x} {y}h0"),
                ))
            };
            stage::flights(run, group, session.micros(), is_real_time)
                .iter()
                .filter_map(place)
                .collect()
        },
        |dots: &Vec<(String, String)>| each(dots, |(class, shape)| path(class, shape.clone())),
    )
}
