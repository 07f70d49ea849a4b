//! The messages that a host page and an embed exchange. `web/scripts/embed.d.ts` has their types.

use crate::core::facts::Facts;
use crate::core::vocabulary::limits;
use crate::lessons::Milestone;
use crate::lessons::quiz::Sitting;
use crate::share::link::Link;
use serde::Serialize;

pub const VERSION: u32 = 1;

/// One field of a message. Any fraction, negative number or object is `Other`.
#[derive(Clone, Debug, PartialEq)]
pub enum Field {
    Absent,
    Text(String),
    Whole(u64),
    Flag(bool),
    Other,
}

/// A message from the host, as a lookup of its fields.
#[derive(Clone, Copy)]
pub struct Command<'a>(pub &'a dyn Fn(&str) -> Field);

impl Command<'_> {
    fn typed<T>(
        self,
        name: &str,
        kind: &str,
        pick: fn(Field) -> Option<T>,
    ) -> Result<Option<T>, String> {
        match self.0(name) {
            Field::Absent => Ok(None),
            field => pick(field).map(Some).ok_or_else(|| format!("`{name}` must be {kind}.")),
        }
    }

    pub(crate) fn text(self, name: &str) -> Result<Option<String>, String> {
        self.typed(
            name,
            "a string",
            |field| if let Field::Text(text) = field { Some(text) } else { None },
        )
    }

    pub(crate) fn time(self) -> Result<Option<u64>, String> {
        self.typed(
            "time_ms",
            "a whole number of milliseconds, up to the limit of 24 hours",
            |field| match field {
                Field::Whole(time @ ..=limits::RUN_TIME) => Some(time),
                _ => None,
            },
        )
    }

    pub(crate) fn link(self) -> Result<Link, String> {
        let autoplay = self.typed("autoplay", "true or false", |field| {
            if let Field::Flag(flag) = field { Some(flag) } else { None }
        })?;
        let mut link = Link {
            chapter: self.text("chapter")?,
            scenario: self.text("scenario")?,
            at: self.time()?,
            autoplay,
            ..Link::default()
        };
        if let Some(rules) = self.text("rules")? {
            link.set("rules", &rules).map_err(|cause| format!("`rules` is wrong: {cause}."))?;
        }
        link.quiz = self.typed(
            "quiz",
            "a whole number below 2^32, or a track and a number, as in \"offsets.7\"",
            |field| match field {
                Field::Whole(seed) => u32::try_from(seed).ok().map(Sitting::new),
                Field::Text(name) => Sitting::read(&name)
                    .ok()
                    .filter(|sitting| sitting.track.is_some())
                    .map(|sitting| sitting.afresh()),
                _ => None,
            },
        )?;
        if link.chapter.is_none() && link.scenario.is_none() && link.quiz.is_none() {
            return Err("A `load` message needs `chapter` or `scenario`, or else `quiz`.".into());
        }
        Ok(link)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Notification {
    pub(crate) groupsim: u32,
    #[serde(rename = "type")]
    pub kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub facts: Option<Facts>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub height: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'static str>,
}

impl Notification {
    pub fn new(kind: &'static str) -> Self {
        Self { groupsim: VERSION, kind, ..Self::default() }
    }

    pub fn error(message: String) -> Self {
        Self { message: Some(message), ..Self::new("error") }
    }

    pub fn resized(height: u32) -> Self {
        Self { height: Some(height), ..Self::new("resized") }
    }

    pub fn milestone(milestone: Milestone, name: Option<&'static str>) -> Self {
        Self {
            name,
            ..Self::new(if milestone == Milestone::ChapterFinished {
                "chapter-finished"
            } else {
                "challenge-solved"
            })
        }
    }
}

/// What the host is told of a quiz.
#[derive(Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum News {
    QuizAnswered {
        groupsim: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        track: Option<&'static str>,
        seed: u32,
        question: usize,
        name: &'static str,
        answer: String,
        is_right: bool,
    },
    QuizFinished {
        groupsim: u32,
        #[serde(skip_serializing_if = "Option::is_none")]
        track: Option<&'static str>,
        seed: u32,
        score: usize,
        out_of: usize,
    },
}
