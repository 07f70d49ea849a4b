//! The lines above the stage: what just happened, how Kafka differs, and what comes next.

use crate::core::trace::{Cause, ConsumerEvent, Event, GroupEvent, Kind, Scope};
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::vocabulary::{GroupId, GroupState};
use crate::core::words::{self, Caption, Upset, Weight};
use crate::playback::session::Run;
use crate::share::link::Corrections;

/// Once an exchange is over, its weightiest sentence stands for all of this much of it.
const EXCHANGE_SPAN: Millis = 40;
/// A note on who is fenced stays until the next action. Others go after this long.
const NOTE_LIFE: Millis = 20 * SECOND;
/// How far back to look. A crowd's rebalance has thousands of events.
const RECENT: usize = 600;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Story {
    pub caption: String,
    /// When the caption's event happened.
    pub at: Millis,
    pub is_trouble: bool,

    /// The latest change worth interrupting a screen reader for.
    pub announcement: String,
}

fn recent(run: &Run) -> impl Iterator<Item = &Event> {
    run.replay.events().rev().take(RECENT).map(|(_, event)| event)
}

/// A run that plays is told in fewer sentences, so that each can be read. Stepping shows them all.
pub fn story(run: &Run, is_playing: bool) -> Story {
    let plan = run.plan();
    let told = |event: &Event| {
        let mut caption = words::caption(plan, event)?;
        if let Some(upset) = sole_upset(run, event) {
            caption.text = words::settled_after(plan, upset, &caption.text);
        }
        if let (Some(group), Kind::Group(_), 2..) = (event.group, &event.kind, plan.groups.len()) {
            caption.text = words::about(&plan.groups[group].name, &caption.text);
        }
        Some((event.at, event.group, caption))
    };
    let is_fleeting = |(at, _, caption): &(Millis, _, Caption)| {
        is_playing && caption.weight < Weight::Turn && run.now() <= at + EXCHANGE_SPAN
    };
    let mut captions = recent(run).filter_map(told).skip_while(is_fleeting);
    let Some((latest_at, mut group, mut best)) = captions.next() else {
        let caption = if recent(run).next().is_some() {
            words::EXCHANGING
        } else if plan.groups.is_empty() {
            words::NO_GROUP
        } else {
            words::NO_CONSUMER
        };
        return Story { caption: caption.into(), ..Story::default() };
    };
    let is_over = run.now() > latest_at + EXCHANGE_SPAN;
    let mut best_at = latest_at;
    for (at, own_group, caption) in
        captions.take_while(|(at, ..)| at + if is_over { EXCHANGE_SPAN } else { 0 } >= latest_at)
    {
        // Of equals in one instant the first is the cause; across instants the last is the outcome.
        if (caption.weight > best.weight && (at == best_at || best.weight < Weight::Turn))
            || (caption.weight == best.weight && at == best_at && caption.weight < Weight::Turn)
        {
            (best_at, group, best) = (at, own_group, caption);
        }
    }
    if is_over && best.weight < Weight::Turn {
        best = group.and_then(|group| holdup(run, group)).unwrap_or(best);
    }
    let announcement = recent(run)
        .filter_map(told)
        .find(|(.., caption)| caption.weight >= Weight::Turn)
        .map(|(.., caption)| caption.text)
        .unwrap_or_default();
    Story {
        is_trouble: best.weight == Weight::Trouble,
        caption: best.text,
        at: best_at,

        announcement,
    }
}

/// For a group's coming to rest, what unsettled it: but only if nothing else did, so that no stale cause is named.
fn sole_upset(run: &Run, settled: &Event) -> Option<Upset> {
    let is_rest = |event: &Event| {
        matches!(event.kind, Kind::Group(GroupEvent::State { to: GroupState::Stable, .. }))
    };
    let Kind::Group(GroupEvent::State { to: GroupState::Stable, generation: 2.., cause, .. }) =
        settled.kind
    else {
        return None;
    };
    let earlier = recent(run)
        .skip_while(|event| !std::ptr::eq(*event, settled))
        .skip(1)
        .filter(|event| event.group == settled.group);
    let (mut came, mut went, mut has_rebalanced) = (Vec::new(), Vec::new(), false);
    for event in earlier.take_while(|event| !is_rest(event)) {
        match event.kind {
            Kind::Consumer(consumer, ConsumerEvent::Started { .. }) => came.push(consumer),
            Kind::Group(
                GroupEvent::Removed { consumer, .. } | GroupEvent::Away { consumer, .. },
            ) => went.push(consumer),
            Kind::Group(GroupEvent::Generation { .. } | GroupEvent::Epoch { .. }) => {
                has_rebalanced = true
            }
            _ => {}
        }
    }
    match (cause, &came[..], &went[..]) {
        (_, [back], [gone]) if back == gone => Some(Upset::Restart(*back)),
        _ if !has_rebalanced => None,
        (Cause::Joined(mover), [only], []) | (Cause::Removed(mover, _), [], [only])
            if mover == *only =>
        {
            Some(Upset::Cause(cause))
        }
        (Cause::Rejoined(..) | Cause::NewPartitions, [], []) => Some(Upset::Cause(cause)),
        _ => None,
    }
}

fn holdup(run: &Run, group: GroupId) -> Option<Caption> {
    let group = run.present().group(group, Scope::OUTLINE.with_consumers(usize::MAX));
    Some(Caption { weight: Weight::Step, text: words::holdup(run.plan(), &group)? })
}

/// When a course rule decided something, and what Kafka does instead.
pub fn correction(run: &Run, corrections: Corrections) -> Option<(Millis, String)> {
    let is_action = |event: &Event| {
        matches!(
            event.kind,
            Kind::Acted(_) | Kind::Consumer(_, ConsumerEvent::Started { by_supervisor: false, .. })
        )
    };
    let notes =
        recent(run).take_while(|event| !is_action(event)).filter_map(|event| match event.kind {
            Kind::Note { note, .. } => Some((event.at, words::difference(run.plan(), note))),
            _ => None,
        });
    let current = notes.filter(|(at, note)| note.rank == 0 || at + NOTE_LIFE >= run.now());
    let is_wanted = |is_major| {
        corrections == Corrections::All || (corrections == Corrections::Major && is_major)
    };
    current
        .filter(|(_, note)| is_wanted(note.is_major))
        .min_by_key(|(_, note)| note.rank)
        .map(|(at, note)| (at, note.text))
}

pub fn next_line(run: &Run) -> String {
    words::next_line(run.plan(), run.now(), run.lookahead.awaited(), run.has_looked_ahead)
}
