//! A finding, an incident or a threshold as a run on the stage.

use super::Checkup;
use crate::core::language::{self, Action};
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::diagnose::Fix;

/// Long enough to take in the picture before it changes.
const LEAD_IN: Millis = 2 * SECOND;

#[derive(Clone, Debug, PartialEq)]
pub struct Watch {
    pub title: String,
    pub summary: String,
    /// With a fix, it plays that too.
    pub scenario: String,
    pub shows_at: Option<Millis>,
    pub fix: Option<Fix>,
}

impl Watch {
    /// Just before the first mishap, or with none once the group has formed.
    pub fn opens_at(&self) -> Millis {
        const FORMED: Millis = 7 * SECOND;
        let plan = language::parse(&self.scenario).ok();
        let actions = plan.iter().flat_map(|plan| &plan.actions);
        let mut mishaps =
            actions.filter(|timed| timed.at > 0 && !matches!(timed.action, Action::Expect(_)));
        let at = mishaps.next().map_or(FORMED, |first| first.at.saturating_sub(LEAD_IN));
        at.min(self.shows_at.map_or(at, |shown| shown.saturating_sub(LEAD_IN)))
    }
}

impl Checkup {
    /// Notes that it is being opened on the stage.
    pub fn watch(&mut self, watch: &Watch) {
        self.watched.retain(|earlier| earlier.scenario != watch.scenario);
        self.watched.push(watch.clone());
    }

    /// What this scenario was opened for. After a reload that is forgotten.
    pub fn watched(&self, scenario: &str) -> Option<&Watch> {
        self.watched.iter().find(|watch| watch.scenario == scenario)
    }

    pub fn last_watched(&self) -> Option<&Watch> {
        self.watched.last()
    }
}
