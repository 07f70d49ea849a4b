//! What every check takes for granted, where the paste gives reason to doubt it.

use super::Understanding;
use crate::consumers::Consumer;
use crate::edit::Dialect;
use crate::scan::hints::{Habit, Hint};
use crate::scan::levels::Call;
use crate::scan::spot::Spot;
use crate::stack::Knowledge;

/// A sign that the consumer joins no group, so that no session and no deadline applies to it.
#[derive(Clone, Debug, PartialEq)]
pub struct OutsideGroup {
    /// A sentence.
    pub sign: String,
    /// A clause that follows "if".
    pub condition: &'static str,
}

impl Understanding {
    pub(super) fn note_premises(&mut self, consumer: &Consumer, is_dumped: bool) {
        let Some(written) = &consumer.written else { return };
        if is_dumped || self.identity.knowledge == Knowledge::Unknown {
            return;
        }
        self.further_settings = self.further_settings(written.line);
        if !self.is_simulated() || consumer.log.shows_membership() {
            return;
        }
        let picks = self.habit(Habit::PicksPartitions);
        let is_groupless = Dialect::Python.suits(self.identity.simulated)
            && self.has_constructor()
            && written.claim().is_none()
            && self.further_settings.is_none();
        self.outside_group = match picks.filter(|_| self.habit(Habit::Subscribes).is_none()) {
            Some(line) => Some(OutsideGroup {
                sign: format!(
                    "Line {line} picks partitions by hand. A consumer that does not subscribe joins no group."
                ),
                condition: "the consumer subscribes to its topics",
            }),
            None => is_groupless.then(|| OutsideGroup {
                sign: "No group_id is set. Without one, the consumer joins no group and commits nothing.".into(),
                condition: "the consumer has a group_id",
            }),
        };
    }

    fn has_constructor(&self) -> bool {
        self.hints.iter().any(|(hint, _)| matches!(hint, Hint::Constructor(_)))
    }

    /// Code loads more, or has no settings but a listener's, and no file of settings was pasted.
    fn further_settings(&self, first_line: usize) -> Option<usize> {
        let is_listeners = |spot: &Spot| matches!(spot.call, Some(Call::Listener(_)));
        let placed = self.layout.placed.iter().map(|placed| &placed.spot);
        let mut general = placed.filter(|spot| !is_listeners(spot)).peekable();
        let is_bare =
            general.peek().is_none() && self.in_effect.iter().all(|entry| entry.spot.is_some());
        let is_made_elsewhere = self.identity.client.is_some()
            && self.identity.library().has_separate_config
            && !self.has_constructor()
            && self.in_effect.is_empty()
            && self.habit(Habit::Consumes).is_some();
        let has_file = general.any(|spot| !spot.dialect.is_code());
        let loads = self.habit(Habit::LoadsMore).or(self.habit(Habit::UsesBootsProperties));
        loads.or((is_bare || is_made_elsewhere).then_some(first_line)).filter(|_| !has_file)
    }
}
