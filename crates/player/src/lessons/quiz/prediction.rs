//! One question, as it is drawn. It says all that its answer depends on, so that it also stands on paper.

use crate::core::language::edit;
use crate::core::vocabulary::time::{Millis, SECOND, literal};

/// Whatever is predicted begins a second later, at 15 s.
pub(crate) const ASKED_AT: Millis = 14 * SECOND;

pub(super) struct Prediction {
    /// Set-up lines and actions.
    pub run: String,
    /// The pieces that show beside the logs, the consumers and their groups.
    pub shown: &'static str,
    pub prompt: String,
    /// Each with the facts that make it right.
    pub options: Vec<(String, String)>,
    pub until: Millis,
    pub explanation: String,
}

impl Prediction {
    fn opening(&self, keyword: &str) -> String {
        let Self { run, shown, prompt, .. } = self;
        // So that no record on the stage is passed over, for a reason that no question gives.
        let run = edit::with_group_setting(run, None, "auto.offset.reset", Some("earliest"));
        format!(
            "title \"Quiz\"\nmodel classic\n{run}\n{keyword} {} \"{prompt}\" show=partitions,consumers,groups,tools{shown}\n",
            literal(ASKED_AT)
        )
    }

    pub fn posed(&self) -> String {
        edit::cut_after(&self.opening("step"), ASKED_AT)
    }

    pub fn whole(&self) -> String {
        let mut text = self.opening("ask");
        for (option, facts) in &self.options {
            text += &format!("option \"{option}\" {facts}\n");
        }
        text + &format!("step {} \"{}\"\n", literal(self.until), self.explanation)
    }
}

pub(super) fn options<const N: usize>(options: [(&str, &str); N]) -> Vec<(String, String)> {
    options.iter().map(|&(text, facts)| (text.into(), facts.into())).collect()
}

/// So many seconds after the event.
pub(super) fn after(seconds: u64) -> Millis {
    (15 + seconds) * SECOND
}
