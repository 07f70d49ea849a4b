//! What an edit of a run is called, what else it changed, and why one cannot be made.

use super::{counted, rules_title};
use crate::language::ParseError;
use crate::trace::Unmet;
use crate::vocabulary::time::{Millis, clock};
use crate::vocabulary::{Key, Rules};
use alloc::{format, string::String, vec::Vec};

/// What was asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    /// A line of the scenario, without its time.
    Action(String),
    /// Of a group or a consumer.
    Settings(String),
    Rules(Rules),
    Compare,
    StopComparing,
    RunDraft,
    DiscardDraft,
    DropLater,
    /// Of the settings that the rules refuse.
    TakeOut,
    ReturnToLesson,
    /// Of a challenge's incident, with the learner's fix.
    Replay,
    Drill,
    /// The run becomes a challenge's incident.
    Adopt,
    BeginWriting,
    /// Of a step, a question or the title.
    Writing,
    FinishWriting,
    Reset,
}

/// What an edit did besides, which its control does not show.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Actions that come after the new one, and the first of them.
    KeptLater {
        count: usize,
        first: String,
        at: Millis,
    },
    DroppedLater(usize),
    LeftChapter(usize),
    /// Later lines that grew a topic to no more than it has now.
    Overtook(usize),
    MadeStatic(String),
    AddedTopic,
    RestartedEarly(String),
    /// One run of the two can take the action, and the other skips it.
    OneRunOnly {
        is_first: bool,
    },
    SameRules,
    /// Consumers exit as they start, since their protocol has no such settings.
    Refused {
        keys: Vec<Key>,
        is_second_run: bool,
    },
    TookOut(Vec<Key>),
    Cleared(Cleared),
    Merged,
    Replaced,
    DiscardedDraft,
    SetAside,
    Replayed,
    OwnChallenge,
}

/// How a run differed from the one that was opened.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cleared {
    pub actions: bool,
    pub settings: bool,
    pub rules: bool,
    pub comparison: bool,
}

pub const STILL_COMPUTING: &str = "The run is still being computed.";
pub const PREDICT_FIRST: &str = "Choose an answer first. Then the run plays on.";
pub const NEWER_DRAFT: &str = "Redo brings back what you typed since.";
pub const WORK_GONE: &str = "Another tab has changed that work since. Look under “Your work”.";
pub const NOT_STARTED: &str = "That consumer has not started.";
pub const DRAFT_NOT_RUN: &str =
    "This text is a draft. Until you run it, the run, its link and Save .sim leave it out.";
pub const DRAFT_LEFT_OUT: &str =
    "Your draft in the Scenario view has not been run, so these leave it out.";
pub const CHANGES_LEFT_OUT: &str =
    "From the start, the lesson opens as given, without your changes to its run.";
pub const EARLIER_LEFT_OUT: &str =
    "The start of this long run is left out. `groupsim run` prints it all.";
pub const TAP_A_MESSAGE: &str = "Tap a message to read it.";
pub const NO_WORDS: &str = "Type the text first.";
pub const NO_ANSWER_YET: &str = "Play on to the moment that answers the question, and pause there.";
pub const NO_SUBJECT: &str = "Click the consumer or the group that the answer is about.";
pub const FINISH_THIS_FIRST: &str = "Save or discard this one first.";
pub const UNSETTLED: &str = "The run no longer gives this question exactly one right answer. Mend it before you hand it out:";
pub const EMPTY_ANSWER: &str = "Each answer needs some words.";
pub const WITHIN_QUESTION: &str =
    "This moment lies between a question and its answer. Choose one before or after them.";

/// In place of a task whose button the page hides.
pub fn comes_next(action: &str) -> String {
    format!("Next in this run: “{action}”.")
}

/// For a bundled challenge that an author has made their own.
pub fn own_title(title: &str) -> String {
    format!("{title}, my version")
}

/// What stored work is listed as. `name` is its lesson's title, or else its first group's name.
pub fn work_title(name: Option<&str>, consumers: usize, has_draft: bool) -> String {
    let draft = if has_draft { ", and a draft" } else { "" };
    format!("{}: {}{draft}", name.unwrap_or("A run"), counted(consumers as u64, "consumer"))
}

pub fn no_such_steps(count: usize) -> String {
    format!("This link's `steps` is wrong: what it opens has {}.", counted(count as u64, "step"))
}

pub fn no_words_for(rules: Rules) -> String {
    format!(
        "This chapter is not written for {} rules, so here is its run alone.",
        rules_title(rules)
    )
}

pub fn name(request: &Request) -> String {
    match request {
        Request::Action(action) => format!("“{action}”"),
        Request::Settings(name) => format!("the change to the settings of {name}"),
        Request::Rules(rules) => format!("the switch to {} rules", rules_title(*rules)),
        Request::Compare => "the comparison".into(),
        Request::StopComparing => "the end of the comparison".into(),
        Request::RunDraft => "running your text".into(),
        Request::DiscardDraft => "discarding your draft".into(),
        Request::DropLater => "dropping the later actions".into(),
        Request::TakeOut => "the removal of the settings".into(),
        Request::ReturnToLesson => "the return to the lesson".into(),
        Request::BeginWriting => "starting your chapter".into(),
        Request::Writing => "the change to your chapter".into(),
        Request::FinishWriting => "finishing your chapter".into(),
        Request::Replay => "the replay of the incident".into(),
        Request::Drill => "the replay of the other incident".into(),
        Request::Adopt => "the change to the challenge".into(),
        Request::Reset => "the reset".into(),
    }
}

pub fn undone(name: &str) -> String {
    format!("Undid {name}.")
}

pub fn redone(name: &str) -> String {
    format!("Redid {name}.")
}

pub fn effects(effects: &[Effect]) -> String {
    effects.iter().map(effect).collect::<Vec<_>>().join(" ")
}

fn effect(effect: &Effect) -> String {
    let later = |count: usize| counted(count as u64, "later action");
    match effect {
        Effect::KeptLater { count: 1, first, at } => {
            format!("“{first}” still follows, at {}.", clock(*at))
        }
        Effect::KeptLater { count, first, at } => {
            format!("{} still follow, from “{first}” at {}.", later(*count), clock(*at))
        }
        Effect::DroppedLater(count) => format!("Dropped {}.", later(*count)),
        Effect::LeftChapter(count) => {
            format!("Your run goes on without the chapter's {}.", later(*count))
        }
        Effect::Overtook(count) => {
            format!("Dropped {} that would no longer add a partition.", later(*count))
        }
        Effect::MadeStatic(group) => format!(
            "Only static consumers have an instance id to share, so {group} was replayed as a static group."
        ),
        Effect::AddedTopic => "A group needs a topic, so one was added.".into(),
        Effect::RestartedEarly(name) => {
            format!("{name} was about to restart. It starts now instead, with the same settings.")
        }
        Effect::OneRunOnly { is_first: true } => {
            "Only the first run can do that. The second skips it.".into()
        }
        Effect::OneRunOnly { is_first: false } => {
            "Only the second run can do that. The first skips it.".into()
        }
        Effect::SameRules => "Both runs would have these rules, so rules are no longer compared.".into(),
        Effect::Refused { keys, is_second_run } => {
            let why = match keys[0] {
                Key::Protocol => "The course's rules have no KIP-848, and so no",
                Key::RemoteAssignor => "The classic protocol does not allow",
                _ => "KIP-848 leaves such things to the broker, and does not allow",
            };
            let (keys, whose) = (names(keys), if *is_second_run { " in the second run" } else { "" });
            format!("{why} {keys}. So the consumers{whose} that set this exit as they start.")
        }
        Effect::TookOut(keys) => format!("Took out {}.", names(keys)),
        Effect::Cleared(what) => cleared(what),
        Effect::Merged => {
            "The run had changed since you began typing. Those changes were kept with your text."
                .into()
        }
        Effect::Replaced => "The run had changed since you began typing, in ways that clash with your text. Your text has replaced it.".into(),
        Effect::DiscardedDraft => "Your draft was discarded.".into(),
        Effect::Replayed => "The incident was replayed with your fix from the start, and nothing else that you did.".into(),
        Effect::OwnChallenge => "This is now a challenge of your own, and its run is the incident.".into(),
        Effect::SetAside => "Your own changes were set aside.".into(),
    }
}

fn names(keys: &[Key]) -> String {
    keys.iter().map(|key| key.name()).collect::<Vec<_>>().join(", ")
}

fn cleared(what: &Cleared) -> String {
    let parts = [
        (what.actions, "your actions"),
        (what.settings, "your settings"),
        (what.rules, "your choice of rules"),
        (what.comparison, "your comparison"),
    ];
    let parts: Vec<&str> =
        parts.iter().filter(|(differs, _)| *differs).map(|part| part.1).collect();
    let list = match &parts[..] {
        [] => "your changes to the text".into(),
        [only] => String::from(*only),
        [most @ .., last] => format!("{} and {last}", most.join(", ")),
    };
    format!("Back to the run as it was opened, without {list}.")
}

pub fn impossible(error: &ParseError) -> String {
    format!("Cannot do that: {}.", error.cause.trim_end_matches('?'))
}

pub fn mistake(error: &ParseError) -> String {
    format!("The scenario has a mistake at {error}")
}

pub fn not_run(error: &ParseError) -> String {
    format!("Not run: {error}")
}

/// A claim of the scenario that its run does not bear out.
pub fn false_claim(unmet: &Unmet) -> String {
    format!("the run does not bear this out: wanted {}, found {}", unmet.wanted, unmet.found)
}

pub fn warning(line: usize, cause: &str) -> String {
    format!("Line {line}: {cause}")
}

/// The first of some warnings, standing for them all.
pub fn warnings(first: &str, others: usize) -> String {
    match others {
        0 => format!("Warning. {first}"),
        _ => format!("{} warnings. {first}", others + 1),
    }
}
