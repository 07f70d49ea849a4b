//! The board on which a learner deals out partitions, and the same with its corrections.

use super::with_guide;
use crate::app::App;
use groupsim_player::lessons::placing::{Badge, Dealing, Slot};
use groupsim_web::widgets::{Button, each};
use leptos::prelude::*;

/// A press on a consumer gives it the selected partition, so each partition takes one.
#[component]
pub(super) fn Board(app: App, dealing: Dealing) -> impl IntoView {
    let Dealing { slots, selected, consumers, .. } = dealing;
    let prompt = format!("Give {} to", slots[selected].partition);
    let slots = each(slots.into_iter().enumerate(), |(index, slot)| {
        let owner = slot.owner.as_ref().map_or("nobody yet", |owner| &owner.name);
        let name = format!("{} {owner}", slot.partition);
        let on_press = with_guide(app, move |guide, _| guide.placing().selected = index);
        view! { <Button class="slot" name pressed=index == selected on_press>{face(slot)}</Button> }
    });
    let consumers = each(consumers.into_iter().enumerate(), |(index, Badge { name, hue })| {
        let on_press = with_guide(app, move |guide, _| guide.placing().give(index));
        view! { <Button name=format!("Give it to {name}") label=name class=hue on_press /> }
    });
    view! {
        <div class="board">
            <div class="slots">{slots}</div>
            <div class="dealer"><span aria-live="polite">{prompt}</span><div class="takers">{consumers}</div></div>
        </div>
    }
}

#[component]
pub(super) fn Corrections(slots: Vec<Slot>) -> impl IntoView {
    let slots = each(slots, |slot| {
        let class = if slot.mistaken.is_some() { "slot misplaced" } else { "slot" };
        view! { <div class=class>{face(slot)}</div> }
    });
    view! { <div class="slots">{slots}</div> }
}

fn face(Slot { partition, owner, mistaken }: Slot) -> AnyView {
    let (class, name) = owner.map_or(("owner open".into(), "?".into()), |Badge { name, hue }| {
        (format!("owner {hue}"), name)
    });
    let mistaken =
        each(mistaken, |name| view! { <span class="unseen">" not "</span><s>{name}</s> });
    view! { <span>{partition}</span><span class="owners">{mistaken}<span class=class>{name}</span></span> }.into_any()
}
