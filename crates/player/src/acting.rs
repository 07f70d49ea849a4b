//! Acting on a run: which of its future is kept, and what a chapter makes of the action.

use crate::core::language::{Action, Plan, edit};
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
            return Err("An action is one line.".into());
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
        let world = self.session.run().world();
        // A consumer's index in the new plan is its index in the old one only if nothing was dropped.
        let as_played = |action: &Action| match *action {
            Action::Start(id, ref settings) => {
                Action::Start(self.consumer_named(&plan.consumers[id]), settings.clone())
            }
            Action::Consumer(verb, id) => {
                Action::Consumer(verb, self.consumer_named(&plan.consumers[id]))
            }
            ref other => other.clone(),
        };
        if let Some(refusal) = added().find_map(|action| {
            Some(words::refusal(&plan, action, world.refusal(&as_played(action))?))
        }) {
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

    fn consumer_named(&self, name: &str) -> usize {
        self.plan().consumers.iter().position(|own| &**own == name).unwrap_or(usize::MAX)
    }

    /// Whether this is what the chapter asked for. Any new consumer stands for the one in its script.
    fn is_wanted(&self, plan: &Plan, action: &Action) -> bool {
        let Some(wanted) = self.guide.as_ref().and_then(|guide| guide.wanted(&self.session)) else {
            return false;
        };
        let is_new = |name: &str| {
            self.session
                .run()
                .world()
                .consumers
                .get(self.consumer_named(name))
                .is_none_or(|consumer| consumer.starts == 0)
        };
        match (wanted, action) {
            (Action::Start(wanted, _), Action::Start(id, _))
                if is_new(&self.plan().consumers[*wanted]) =>
            {
                is_new(&plan.consumers[*id])
            }
            _ => edit::action_words(self.plan(), wanted) == edit::action_words(plan, action),
        }
    }
}
