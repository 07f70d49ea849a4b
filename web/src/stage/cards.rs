//! A card for each consumer, with its buttons and its two timers.

use super::{Cues, Section, placed};
use crate::dialogs::Dialog;
use crate::widgets::{block, button, each, span, when};
use groupsim_player::controls::Control;
use groupsim_player::core::language::Subject;
use groupsim_player::core::language::script::Point;
use groupsim_player::core::vocabulary::Verb;
use groupsim_player::stage::layout::Rect;
use groupsim_player::stage::{Card, Gauge, hue};
use leptos::prelude::*;

pub(super) fn cards(section: Section) -> AnyView {
    section.layer(
        |scene, layout, cues| (scene.cards.clone(), layout.cards.clone(), cues),
        move |(cards, rects, cues)| {
            each(cards.iter().zip(rects).enumerate(), |(index, (own, rect))| {
                card(section, index, own, *rect, *cues)
            })
        },
    )
}

pub(super) fn classes(card: &Card, cues: Cues) -> String {
    format!(
        "{} {} {} {}",
        card.phase,
        hue(card.id),
        cues.pointed(Point::Subject(Subject::Consumer(card.id))),
        if cues.selected == Some(card.id) { "selected" } else { "" }
    )
}

fn card(section: Section, index: usize, card: &Card, rect: Rect, cues: Cues) -> AnyView {
    let trouble = each(&card.trouble, |trouble| {
        block(
            "trouble",
            [
                span("exception", trouble.exception),
                block(
                    "advice",
                    [
                        span("", &format!("Because {}. ", trouble.why)),
                        span("remedy", trouble.remedy),
                    ],
                ),
            ],
        )
    });
    let gauges = section.layer(
        move |scene, _, _| scene.gauges.get(index).cloned().unwrap_or_default(),
        |[session, poll]| block("gauges", [ring("session", session), ring("poll", poll)]),
    );
    placed(
        format!(
            "card {} {}",
            classes(card, cues),
            if card.trouble.is_some() { "troubled" } else { "" }
        ),
        rect,
        vec![
            block(
                "who",
                [
                    span("name clipped", &card.name),
                    when(card.is_leader, || span("leader", "leader")),
                    span("identity clipped", &card.identity),
                ],
            ),
            span(
                "status clipped",
                &if rect.density() == "row" || rect.width < 270 {
                    card.brief_status.clone()
                } else {
                    card.status.clone()
                },
            ),
            trouble,
            when(!cues.locked, || buttons(section, card, cues)),
            when(!card.is_gone && card.trouble.is_none(), || gauges),
        ],
    )
}

fn buttons(Section { app, .. }: Section, card: &Card, cues: Cues) -> AnyView {
    let direct = each(&card.verbs, |&verb| {
        let label = match verb {
            Verb::Start => "Start",
            Verb::Close => "Remove",
            Verb::Resume => "Resume",
            _ => "Stall",
        };
        let control = Control::Consumer(verb, card.id);
        button(label)
            .named(&format!("{label} {}", card.name))
            .class("small")
            .class_if(cues.wanted == Some(control), "wanted")
            .on(app.presses(control))
    });
    let wants_more = match cues.wanted {
        Some(Control::Consumer(verb, id)) => id == card.id && !card.verbs.contains(&verb),
        Some(Control::Duplicate(id)) => id == card.id,
        _ => false,
    };
    let more = button("More")
        .named(&format!("More for {}", card.name))
        .class("small")
        .class_if(wants_more, "wanted");
    block("buttons", [direct, more.on(app.opens(Dialog::Actions(Subject::Consumer(card.id))))])
}

fn ring(name: &'static str, gauge: &Gauge) -> AnyView {
    let left = if gauge.text.is_empty() { "–" } else { &gauge.text };
    view! {
        <div class=if gauge.is_draining { "gauge draining" } else { "gauge" } title=format!("{name} timer: {left}")>
            <svg viewBox="0 0 40 40" aria-hidden="true">
                <circle class="track" cx="20" cy="20" r="17.5" />
                <circle cx="20" cy="20" r="17.5" pathLength="100" stroke-dasharray=format!("{} 100", gauge.percent) />
            </svg>
            {span("timer", name)}
            {span("left", left)}
        </div>
    }
    .into_any()
}
