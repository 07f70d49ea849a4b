//! How a kind of event serializes: as one `type` and its fields, however the enums nest.

use super::{Act, ConsumerEvent, GroupEvent, Kind, Message, Note, Refusal, Unmet};
use crate::vocabulary::ConsumerId;
use serde::{Serialize, Serializer};

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
enum Flat<'a> {
    Acted(&'a Act),
    Refused {
        line: usize,
        #[serde(flatten)]
        act: &'a Act,
        why: Refusal,
    },
    Unmet(&'a Unmet),
    Sent(&'a Message),
    Note {
        note: &'a Note,
    },
    #[serde(untagged)]
    Consumer {
        consumer: ConsumerId,
        #[serde(flatten)]
        event: &'a ConsumerEvent,
    },
    #[serde(untagged)]
    Group(&'a GroupEvent),
}

impl Serialize for Kind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Acted(act) => Flat::Acted(act),
            Self::Refused { line, act, why } => Flat::Refused { line: *line, act, why: *why },
            Self::Unmet(unmet) => Flat::Unmet(unmet),
            Self::Sent(message) => Flat::Sent(message),
            Self::Note { note } => Flat::Note { note },
            Self::Consumer(consumer, event) => Flat::Consumer { consumer: *consumer, event },
            Self::Group(event) => Flat::Group(event),
        }
        .serialize(serializer)
    }
}
