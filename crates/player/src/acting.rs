//! Acting on a run: which of its future is kept, and what a chapter makes of the action.

use crate::core::language::{Action, Plan, edit};
use crate::core::trace::{Act, Refusal, act_in, act_of};
use crate::core::vocabulary::Verb;
use crate::core::vocabulary::time::Millis;
use crate::core::words;
use crate::guide::Guide;
use crate::{Player, session};

impl Player {
    /// Performs one action, such as `stall c2`, now.
    pub fn act(&mut self, action: &str) -> Result<(), String> {
        self.act_on(None, &[(0, action)])
    }

    /// Adds actions to `base`, or else to the run's text, each some time after now. The first must be possible, or nothing changes.
    pub fn act_on(&mut self, base: Option<&str>, actions: &[(Millis, &str)]) -> Result<(), String> {
        if actions.iter().any(|(_, action)| action.contains(['\n', '\r'])) {
            return Err(words::ONE_LINE.into());
        }
        if self.session.progress().is_some() {
            return Err("The run is still being computed.".into());
        }
        let (now, old_text) = (self.session.now(), self.text().to_string());
        let base = base.unwrap_or(&old_text);
        let in_challenge = self.guide.as_ref().is_some_and(Guide::is_challenge);
        let in_chapter = self.guide.is_some() && !in_challenge;
        // What has been played already is a past to branch from. What has not is a script to keep.
        let branches =
            in_chapter || (!in_challenge && now < self.session.run().replay.history().furthest);
        let base = if in_chapter { edit::without_script(base) } else { base.into() };
        let kept = if branches { edit::cut_after(&base, now) } else { base };
        let first_line = kept.trim_end().lines().count() + 1;
        let text = actions
            .iter()
            .fold(kept, |text, (delay, action)| edit::with_action(&text, now + delay, action));
        let plan = session::parse(&text)
            .map_err(|error| format!("Cannot do that: {}.", error.cause.trim_end_matches('?')))?;
        let added = || {
            plan.actions.iter().filter(|timed| timed.line == first_line).map(|timed| &timed.action)
        };

        if added().any(|action| self.is_wanted(&plan, action)) {
            self.with_guide(Guide::forward);
            return Ok(());
        }
        let refusal = |act: Act| {
            // A consumer's id in the new plan is its id in the old one only if nothing was dropped.
            let why = match (act_in(self.plan(), &plan, act), act) {
                (Some(as_played), _) => self.session.run().replay.refusal(as_played)?,
                (None, Act::Consumer { verb, .. }) if verb != Verb::Start => Refusal::NotRunning,
                (None, _) => return None,
            };
            Some(words::refusal(&plan, act, why))
        };
        if let Some(refusal) = added().filter_map(act_of).find_map(refusal) {
            return Err(refusal);
        }
        let dropped = branches && !in_chapter && self.plan().last_line_at() > now;
        self.rewrite(&text).map_err(|error| error.to_string())?;
        let caused =
            self.session.run().replay.events().next_back().filter(|(_, event)| event.at == now);
        self.group = caused.and_then(|(_, event)| event.group).unwrap_or(self.group);
        if dropped {
            (self.undo, self.notice) = (
                Some(old_text),
                Some("You acted in the past, so the later actions were dropped.".into()),
            );
        }
        if in_chapter {
            self.session.play();
        }
        self.session.dwell();
        Ok(())
    }

    /// Whether this is what the chapter asked for. Any new consumer stands for the one in its script.
    fn is_wanted(&self, plan: &Plan, action: &Action) -> bool {
        let Some(wanted) = self.guide.as_ref().and_then(|guide| guide.wanted(&self.session)) else {
            return false;
        };
        let is_new = |name: &str| {
            self.plan()
                .consumers
                .find(|own| **own == *name)
                .is_none_or(|id| !self.session.run().has_started(id))
        };
        match (wanted, action) {
            (Action::Start(wanted, _), Action::Start(id, _))
                if is_new(&self.plan().consumers[*wanted]) =>
            {
                is_new(&plan.consumers[*id])
            }
            _ => act_of(wanted) == act_of(action).and_then(|act| act_in(self.plan(), plan, act)),
        }
    }
}
