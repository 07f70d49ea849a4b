//! A finding, a drill or an edge as a run on the stage.

use super::Checkup;
use crate::core::language::Action;
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::diagnose::Fix;
use crate::link::Link;
use crate::view::Check;
use crate::{Player, session};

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
    fn opens_at(&self) -> Millis {
        const FORMED: Millis = 7 * SECOND;
        let plan = session::parse(&self.scenario).ok();
        let actions = plan.iter().flat_map(|plan| &plan.actions);
        let mut mishaps =
            actions.filter(|own| own.at > 0 && !matches!(own.action, Action::Expect(_)));
        let at = mishaps.next().map_or(FORMED, |first| first.at.saturating_sub(LEAD_IN));
        at.min(self.shows_at.map_or(at, |shown| shown.saturating_sub(LEAD_IN)))
    }
}

impl Checkup {
    /// The link that plays it.
    pub fn watch(&mut self, watch: &Watch) -> Link {
        self.watched.retain(|own| own.scenario != watch.scenario);
        self.watched.push(watch.clone());
        Link {
            scenario: Some(watch.scenario.clone()),
            at: Some(watch.opens_at()),
            autoplay: Some(true),
            check: Some(Check::Run),
            ..Link::default()
        }
    }

    /// What the player's run was opened for. After a reload that is forgotten.
    pub fn watched(&self, player: &Player) -> Option<&Watch> {
        self.watched.iter().find(|own| *own.scenario == *player.document().source)
    }

    pub fn last_watched(&self) -> Option<&Watch> {
        self.watched.last()
    }
}
