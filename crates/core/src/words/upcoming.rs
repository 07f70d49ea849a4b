//! A phrase for what is about to happen.

use crate::language::edit::action_words;
use crate::language::{Action, Plan};
use crate::trace::{Callback, ConsumerEvent, Event, GroupEvent, Kind, Removal};
use crate::vocabulary::Verb;
use crate::world::wire::{Body, Response};
use alloc::{format, string::String};

/// The event as something still to come, if it is worth waiting for.
pub fn upcoming(plan: &Plan, event: &Event) -> Option<String> {
    let name = |consumer: usize| &plan.consumers[consumer];
    Some(match event.kind {
        Kind::Acted(Action::Consumer(verb, consumer)) => format!(
            "{} {}",
            name(consumer),
            match verb {
                Verb::Close => "shuts down",
                Verb::Crash => "crashes",
                Verb::Stall => "stalls",
                Verb::Freeze => "freezes",
                Verb::Cut => "is cut off",
                _ => "resumes",
            }
        ),
        Kind::Acted(ref action) => format!("the scenario's line “{}”", action_words(plan, action)),
        Kind::Consumer(consumer, ref event) => format!(
            "{}{}",
            name(consumer),
            match event {
                ConsumerEvent::Started { .. } => " starts",
                ConsumerEvent::Computed { .. } => " computes the assignment",
                ConsumerEvent::PollDeadline { .. } => "'s poll deadline",
                ConsumerEvent::LostContact => " gives up on its connection",
                ConsumerEvent::Callback { callback: Callback::Assigned, .. } =>
                    " gets its assignment",
                ConsumerEvent::Callback { .. } => " lets go of partitions",
                ConsumerEvent::Threw { .. } => " gets an exception",
                _ => return None,
            }
        ),
        Kind::Group(GroupEvent::Removed { consumer, why: Removal::SessionExpired(_) }) => {
            format!("{}'s session ends", name(consumer))
        }
        Kind::Group(GroupEvent::Removed { consumer, .. }) => {
            format!("{} is removed", name(consumer))
        }
        Kind::Group(GroupEvent::Generation { .. }) => "the join phase ends".into(),
        Kind::Group(GroupEvent::InitialDelay { extended: true, .. }) => {
            "the first wait ends".into()
        }
        Kind::Group(GroupEvent::Coordinator(_)) => "another broker takes over".into(),
        Kind::Group(GroupEvent::Target { .. }) => "a heartbeat prompts a new assignment".into(),
        Kind::Group(GroupEvent::State { to, .. }) => format!("the group goes to {to}"),
        Kind::Sent(ref message) => {
            let name = name(message.peer.process.consumer);
            match message.body {
                Body::Response(Response::Heartbeat(..) | Response::ConsumerGroupHeartbeat(..)) => {
                    format!("{name}'s heartbeat is answered")
                }
                Body::Response(_) => format!("{name} gets an answer"),
                Body::Request(..) => {
                    format!("{name} sends {}", super::messages::api(&message.body))
                }
            }
        }
        _ => return None,
    })
}
