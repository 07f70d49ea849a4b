//! The bar of actions under a phone's stage. Its buttons are for one consumer: the one whose card was tapped.

use super::View;
use super::controls::Control;
use super::node::Intent;
use crate::core::language::Subject;
use crate::core::language::script::Point;
use crate::core::language::shown::Piece;
use crate::core::trace::Scope;
use crate::core::vocabulary::{ConsumerId, Status, Verb};
use crate::core::words::stage as words;
use crate::playback::hue;
use crate::playback::session::Run;

/// Enough to find one that runs, without a crowd's cost.
const MOST_LOOKED_AT: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    /// Whom the buttons after it are for, and the class of its colour.
    Subject { name: String, hue: &'static str },
    /// With no label, it is the dots that open a menu.
    Button { label: String, name: String, intent: Intent, is_wanted: bool, is_disabled: bool },
}

/// The consumer that a chapter asks for, or else the one whose inside shows or that was tapped, or else the first that runs.
pub fn chosen(run: &Run, view: &View) -> Option<ConsumerId> {
    if let Some(Control::Consumer(_, id) | Control::Duplicate(id)) = view.wanted {
        return Some(id);
    }
    if !view.shown.has(Piece::Actions) {
        return None;
    }
    let looked_into = match view.point {
        Some(Point::Subject(Subject::Consumer(id))) if view.shown.has(Piece::Inside) => Some(id),
        _ => None,
    };
    (view.opened.or(looked_into).or(view.selected))
        .filter(|&id| run.plan().consumers.get(id).is_some() && run.has_started(id))
        .or_else(|| {
            run.plan().groups.get(view.group)?;
            let cards = run
                .present()
                .group(view.group, Scope::OUTLINE.with_consumers(MOST_LOOKED_AT))
                .consumers;
            cards
                .iter()
                .find(|card| card.process.is_some())
                .or(cards.first())
                .map(|card| card.consumer)
        })
}

pub fn slots(run: &Run, view: &View) -> Vec<Slot> {
    let (plan, has_actions) = (run.plan(), view.shown.has(Piece::Actions));
    let press = |label: &str, name: String, control: Control, is_disabled: bool| {
        let is_wanted = view.wanted == Some(control);
        let button = Slot::Button {
            label: label.into(),
            name,
            intent: Intent::Press(control),
            is_wanted,
            is_disabled,
        };
        (has_actions || is_wanted).then_some(button)
    };
    let menu = |subject: Subject, is_wanted: bool| {
        let name = format!("More for {}", plan.name(subject));
        let button = Slot::Button {
            label: String::new(),
            name,
            intent: Intent::Menu(subject),
            is_wanted,
            is_disabled: false,
        };
        (has_actions || is_wanted).then_some(button)
    };
    // A task that is not about a consumer has the bar to itself.
    let slots = match view.wanted {
        Some(control @ Control::Broker(verb, broker)) => {
            let label = if verb == Verb::Close { "Stop" } else { words::verb(verb) };
            let subject = Slot::Subject { name: format!("Broker {broker}"), hue: "inked" };
            vec![Some(subject), press(label, format!("{label} broker {broker}"), control, false)]
        }
        Some(control @ Control::AddPartition(_)) => {
            vec![press("Add partition", "Add partition".into(), control, false)]
        }
        Some(Control::DeleteGroup(group) | Control::ResetOffsets(group, _)) => {
            let subject = Slot::Subject { name: plan.groups[group].name.to_string(), hue: "inked" };
            vec![Some(subject), menu(Subject::Group(group), true)]
        }
        _ if plan.groups.is_empty() => {
            vec![press("Add a group", "Add a group".into(), Control::AddGroup, false)]
        }
        wanted => {
            let card = chosen(run, view).and_then(|id| run.present().consumer(id));
            let group = match wanted {
                Some(Control::AddConsumer(group)) => group,
                _ => card.as_ref().map_or(view.group, |card| card.setup.group),
            };
            let is_alone = card.is_none() || !has_actions;
            let label = if is_alone { "Add consumer" } else { "Add" };
            let mut slots =
                vec![press(label, "Add consumer".into(), Control::AddConsumer(group), false)];
            if let Some(card) = card {
                let (id, name) = (card.consumer, &plan.consumers[card.consumer]);
                let (first, is_gone) = match card.status {
                    Status::Running => (Verb::Stall, false),
                    Status::Stopped | Status::Failed => (Verb::Start, true),
                    _ => (Verb::Resume, false),
                };
                let does = |verb: Verb, is_disabled| {
                    let label = words::verb(verb);
                    press(
                        label,
                        format!("{label} {name}"),
                        Control::Consumer(verb, id),
                        is_disabled,
                    )
                };
                // A task's own button takes the first place, as a card's would.
                let first = match wanted {
                    Some(Control::Consumer(verb, _)) if verb != Verb::Close => verb,
                    _ => first,
                };
                slots.extend([
                    Some(Slot::Subject { name: name.to_string(), hue: hue(id) }),
                    does(first, false),
                    does(Verb::Close, is_gone),
                    menu(Subject::Consumer(id), wanted == Some(Control::Duplicate(id))),
                ]);
            }
            slots
        }
    };
    slots.into_iter().flatten().collect()
}
