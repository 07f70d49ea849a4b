//! Two sets of settings with one group id.

use super::fixes::fix;
use super::input::{Input, Namesake};
use crate::core::vocabulary::Client;
use crate::core::vocabulary::profile::Leading;
use crate::edit::{GROUP_BLANK, Knob};
use crate::{Finding, FindingId, Fix, Understanding};

pub fn finding(input: &Input, doubts: &mut Vec<String>) -> Option<Finding> {
    let understood = &input.understood;
    let clashes =
        |stack: &crate::Stack| stack.has_own_protocol != understood.stack().has_own_protocol;
    let assigns_own_topics_only =
        |client: Client| client.profile().leading == Leading::OwnTopicsOnly;
    // The listeners of one application come and go together, whatever their topics.
    let namesakes = || {
        let is_harmless =
            |other: &&Namesake| other.is_fellow_listener && other.reads_other_topics == Some(true);
        input.namesakes.iter().filter(move |other| !is_harmless(other))
    };
    let is_telling = |other: &&Namesake| {
        other.reads_other_topics == Some(!other.is_fellow_listener) || clashes(other.stack)
    };
    let other = namesakes().find(is_telling).or(namesakes().next())?;
    let start = format!("The consumer of line {} has the same group id", other.line);
    let (summary, condition) = match () {
        _ if clashes(other.stack) => (
            format!(
                "{start}. Kafka Streams cannot share a group with a plain consumer, so whichever joins second is refused."
            ),
            None,
        ),
        _ if other.is_fellow_listener && other.reads_other_topics == Some(false) => (
            format!(
                "{start}, and the same topics. A record goes to only one of the two listeners."
            ),
            Some("each listener is meant to get every record"),
        ),
        _ if other.reads_other_topics != Some(true) => {
            doubts.push(format!("{start}. That is right for copies of one application. But if two different applications read one topic this way, each gets only some of its records."));
            return None;
        }
        _ if understood.identity.client.is_some_and(assigns_own_topics_only) => (
            format!(
                "{start}, and subscribes to different topics. In KafkaJS, the group's leader assigns only the topics that it subscribes to, so the other topics go unread."
            ),
            None,
        ),
        _ => (
            format!(
                "{start}, and subscribes to different topics. Whenever one of the two joins or leaves, the other rebalances too."
            ),
            Some("they are not meant to rebalance together"),
        ),
    };
    let mut finding = Finding::new(
        FindingId::SharedGroupId,
        summary,
        vec![input.line.min(other.line), input.line.max(other.line)],
    );
    condition.into_iter().for_each(|condition| finding.only_if(condition));
    Some(Finding { fix: Some(own_group(understood)), ..finding })
}

pub fn own_group(understood: &Understanding) -> Fix {
    let price = "A new group has no offsets, so auto.offset.reset decides where it starts.";
    let summary = "Give each application a group id of its own.";
    let is_placed = understood.layout.placed.iter().any(|placed| placed.knob == Some(Knob::Group));
    // A Streams application's id also names its state, so it is the other that must move.
    let is_movable =
        is_placed && !understood.stack().has_own_protocol && !understood.stack().shares_settings;
    let mut fix = fix(
        understood,
        summary,
        price,
        &[],
        Vec::from_iter(is_movable.then(|| (Knob::Group, Some(GROUP_BLANK.into())))),
    );
    fix.patch.steps.extend(is_movable.then(|| "Fill in the new group id.".into()));
    fix
}
