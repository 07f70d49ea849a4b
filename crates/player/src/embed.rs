//! The messages that a host page and an embed exchange. `web/scripts/embed.d.ts` has their types.

use crate::core::facts::Facts;
use crate::core::limits;
use crate::link::Link;
use crate::{Milestone, Player};
use serde::{Deserialize, Serialize};

pub const VERSION: u32 = 1;

#[derive(Clone, Debug, Default, Deserialize)]
pub struct Command {
    pub groupsim: u32,
    #[serde(rename = "type")]
    pub kind: String,
    pub chapter: Option<String>,
    pub scenario: Option<String>,
    pub rules: Option<String>,
    pub autoplay: Option<bool>,
    pub action: Option<String>,
    pub time_ms: Option<u32>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Notification {
    groupsim: u32,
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

    pub fn malformed() -> Self {
        Self::error("A message is an object with `groupsim: 1`, a `type`, and fields of the types in embed.d.ts.".into())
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

impl Player {
    pub fn obey(&mut self, command: &Command) -> Notification {
        match self.carry_out(command) {
            Err(message) => Notification::error(message),
            Ok(()) if command.kind == "facts" => Notification {
                facts: Some(self.session.run().world().facts()),
                ..Notification::new("facts")
            },
            Ok(()) => Notification::new("done"),
        }
    }

    fn carry_out(&mut self, command: &Command) -> Result<(), String> {
        if command.groupsim != VERSION {
            return Err(format!(
                "This embed speaks version {VERSION} of the messages, not {}.",
                command.groupsim
            ));
        }
        let needs = |field: &str| format!("A `{}` message needs `{field}`.", command.kind);
        let time = command.time_ms.map(u64::from);
        if time.is_some_and(|time| time > limits::RUN_TIME) {
            return Err("`time_ms` is past the limit of 24 simulated hours.".into());
        }
        match command.kind.as_str() {
            "load" if command.chapter.is_none() && command.scenario.is_none() => {
                return Err(needs("chapter` or `scenario"));
            }
            "load" => {
                let mut link = Link {
                    chapter: command.chapter.clone(),
                    scenario: command.scenario.clone(),
                    at: time,
                    autoplay: command.autoplay,
                    ..Link::default()
                };
                if let Some(rules) = &command.rules {
                    link.set("rules", rules)
                        .map_err(|cause| format!("`rules` is wrong: {cause}."))?;
                }
                self.open(&link)?;
            }
            "act" => self.act(command.action.as_ref().ok_or_else(|| needs("action"))?)?,
            "play" => self.take_over().play(),
            "pause" => self.session.pause(),
            "seek" => {
                let time = time.ok_or_else(|| needs("time_ms"))?;
                self.take_over().seek(time);
            }
            "facts" => {}
            other => {
                return Err(format!(
                    "Unknown type `{other}`; choose from load, act, play, pause, seek, facts."
                ));
            }
        }
        Ok(())
    }
}
