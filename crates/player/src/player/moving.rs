//! Moving through a document without changing it, and what a chapter makes of that.

use crate::Player;
use crate::core::vocabulary::time::Millis;
use crate::core::words::edits::{self, Effect, Request};
use crate::document::Moment;
use crate::lessons::guide::Guide;
use crate::playback::session::Session;
use crate::playback::session::pace::{REAL_TIME, SPEEDS, Speed};

impl Player {
    /// Going to a step sets the learner's version aside, which is an edit like any other.
    pub fn with_guide(&mut self, act: impl FnOnce(&mut Guide, &mut Session)) {
        let moment = self.moment();
        if let Some(guide) = &mut self.guide {
            act(guide, &mut self.session);
            self.follow_guide(moment);
        }
    }

    fn follow_guide(&mut self, left: Moment) {
        self.view.notice = None;
        self.show_step_panel();
        let is_on_path = self.guide.as_ref().is_some_and(Guide::is_on_path);
        let edited = self.document.edited.as_deref();
        if edited.is_some_and(|edited| is_on_path || edited != self.text()) {
            let before = (self.document.clone(), left);
            self.document.edited = None;
            self.review.reread(self.session.run().plan());
            self.record(Request::ReturnToLesson, before, &[Effect::SetAside]);
        }
    }

    /// The session, for a learner who is about to move it off the chapter's path.
    pub fn take_over(&mut self) -> &mut Session {
        if !self.session.is_playing() {
            self.session.pause();
        }
        let awaits_answer = self.awaits_answer();
        if awaits_answer {
            self.view.complain(edits::PREDICT_FIRST.into());
        }
        if let Some(guide) = self.guide.as_mut().filter(|_| !awaits_answer) {
            guide.exploring = !guide.is_challenge();
        }
        &mut self.session
    }

    /// A pause on the way to a chapter's step stays on the chapter's path.
    pub fn pause(&mut self) {
        self.session.hold();
    }

    /// On a chapter's path, Play goes on to the next step. After the last one it plays on.
    pub fn toggle_play(&mut self) {
        match self.guide.as_ref().filter(|guide| guide.is_on_path()) {
            _ if self.session.is_playing() => self.pause(),
            _ if self.awaits_answer() => self.view.complain(edits::PREDICT_FIRST.into()),
            None => self.take_over().play(),
            Some(guide) if guide.is_last() || self.session.is_travelling() => self.session.resume(),
            Some(_) => self.with_guide(Guide::forward),
        }
    }

    /// A presenter's one key: the next step or question, or else Play.
    pub fn go_on(&mut self) {
        match self.guide.as_ref().filter(|guide| guide.is_on_path()) {
            Some(guide) if !guide.is_last() || self.session.is_travelling() => {
                self.with_guide(Guide::forward)
            }
            Some(_) if self.quiz().is_some() && !self.awaits_answer() => self.go_on_in_quiz(),
            Some(_) | None => self.toggle_play(),
        }
    }

    /// On the way to a chapter's step, skipping a wait stays on the chapter's path.
    pub fn skip_wait(&mut self) {
        if !self.session.is_travelling() {
            self.take_over();
        }
        self.session.skip_wait();
    }

    /// Pauses at a moment.
    pub fn go_to(&mut self, time: Millis) {
        self.take_over().pause();
        self.session.seek(time);
    }

    pub fn speed_up(&mut self) {
        let present = rank(self.session.speed);
        let faster =
            speeds().filter(|&speed| rank(speed) > present).min_by_key(|&speed| rank(speed));
        self.session.speed = faster.unwrap_or(self.session.speed);
    }

    pub fn slow_down(&mut self) {
        let present = rank(self.session.speed);
        let slower =
            speeds().filter(|&speed| rank(speed) < present).max_by_key(|&speed| rank(speed));
        self.session.speed = slower.unwrap_or(self.session.speed);
    }
}

fn speeds() -> impl Iterator<Item = Speed> {
    SPEEDS.iter().map(|(speed, _)| *speed)
}

/// Auto hurries through waits, so it counts as a little faster than real time.
fn rank(speed: Speed) -> u64 {
    match speed {
        Speed::Auto => REAL_TIME + 1,
        Speed::Fixed(rate) => rate,
    }
}
