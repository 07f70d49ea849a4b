//! The work of each frame: the clock, and whatever is computed a little at a time.

use crate::Player;
use crate::core::vocabulary::time::Millis;
use crate::lessons::guide::Guide;

impl Player {
    pub fn tick(&mut self, elapsed: Millis) {
        self.session.tick(elapsed);
        self.review.work();
        if self.guide.as_ref().is_some_and(Guide::is_judging) {
            self.go_on_checking();
        }
    }

    /// Work is left for [`Self::tick`], even in a pause.
    pub fn is_computing(&self) -> bool {
        self.session.progress().is_some()
            || self.review.is_pending()
            || self.guide.as_ref().is_some_and(Guide::is_judging)
    }
}
