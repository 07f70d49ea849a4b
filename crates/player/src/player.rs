//! The state of one page: a session, perhaps a guide over it, and how the two answer the learner.

use crate::content::{self, Item};
use crate::core::language::script::Panel;
use crate::core::language::{ParseError, Plan, edit};
use crate::core::vocabulary::time::Millis;
use crate::core::vocabulary::{GroupId, Rules};
use crate::guide::Guide;
use crate::link::Link;
use crate::session::{self, Changes, Session};

pub struct Player {
    pub session: Session,
    pub guide: Option<Guide>,
    pub panel: Panel,
    /// The group that the side panel shows. It follows what is acted on or pointed at.
    pub group: GroupId,
    /// Why the last thing asked for did not happen, or what else it did.
    pub notice: Option<String>,
    /// The text from before the last action that dropped or rewrote part of the run.
    pub undo: Option<String>,
    item: Option<&'static Item>,
    /// What Reset goes back to.
    opened: String,
    reported: Option<Milestone>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    ChapterFinished,
    ChallengeSolved,
}

impl Default for Player {
    fn default() -> Self {
        let mut session = Session::new(content::FREE_PLAY).expect("the bundled scenario parses");
        session.seek(content::FREE_PLAY_OPENS_AT);
        session.play();
        Self {
            session,
            guide: None,
            panel: Panel::Timeline,
            group: GroupId::default(),
            notice: None,
            undo: None,
            item: None,
            opened: content::FREE_PLAY.into(),
            reported: None,
        }
    }
}

impl Player {
    pub fn text(&self) -> &str {
        &self.session.run().text
    }

    /// The text to save: a chapter's own while the learner is on its path, since steps may swap its rules.
    pub fn source(&self) -> String {
        let on_path = self.guide.as_ref().filter(|guide| !guide.exploring && !guide.is_challenge());
        on_path.map_or(self.text(), |guide| &guide.text).into()
    }

    pub fn plan(&self) -> &Plan {
        self.session.run().plan()
    }

    pub fn item(&self) -> Option<&'static Item> {
        self.item
    }

    /// Opens what a link names. On an error the present run stays.
    pub fn open(&mut self, link: &Link) -> Result<(), String> {
        let item = link
            .chapter
            .as_deref()
            .map(|name| {
                content::find(name)
                    .ok_or(format!("There is no chapter or challenge named “{name}”."))
            })
            .transpose()?;
        let source =
            link.scenario.as_deref().or(item.map(|item| item.text)).unwrap_or(content::FREE_PLAY);
        let broken = |error: ParseError| format!("The scenario has a mistake at {error}");
        let plan = session::parse(source).map_err(broken)?;
        let mut text = link.edited.clone().unwrap_or_else(|| source.into());
        if let Some(model) = link.rules {
            text = edit::with_rules(&text, model);
        }
        let versus = link.versus.clone().unwrap_or_else(|| plan.script.versus.clone());
        let start = if source == content::FREE_PLAY { content::FREE_PLAY_OPENS_AT } else { 0 };
        self.session.rewrite_at(&text, versus.clone(), link.at.unwrap_or(start)).map_err(broken)?;
        (self.item, self.opened) = (item, link.reset.as_deref().unwrap_or(source).into());
        (self.notice, self.undo, self.reported) = (None, None, None);
        (self.panel, self.group) = (Panel::Timeline, GroupId::default());

        self.guide = (!plan.script.steps.is_empty()).then(|| Guide::new(item, source, plan));
        if let Some(guide) = &mut self.guide {
            guide.index = link.step.unwrap_or(1).clamp(1, guide.steps().len()) - 1;
            guide.go_to(&mut self.session, guide.index);
            let at = link.at.unwrap_or(guide.step().at);
            if link.edited.is_some()
                || link.rules.is_some()
                || link.versus.is_some()
                || at != guide.step().at
            {
                let text = if link.edited.is_some() || link.rules.is_some() {
                    text
                } else {
                    self.session.run().text.clone()
                };
                self.session.rewrite_at(&text, versus, at).map_err(broken)?;
                guide.exploring = !guide.is_challenge();
            }
            self.show_step_panel();
        }
        if link.autoplay.unwrap_or(link.at.is_none()) && self.guide.is_none() {
            self.session.play()
        } else {
            self.session.pause()
        }
        Ok(())
    }

    /// The link that reopens this run, paused at this moment.
    pub fn link(&self) -> Link {
        let source = self.guide.as_ref().map_or(self.plan(), |guide| &guide.plan);
        let versus =
            Some(self.session.versus.clone()).filter(|versus| *versus != source.script.versus);
        let mut link = Link { at: Some(self.session.now()), versus, ..Link::default() };
        let Some(guide) = &self.guide else {
            match self.item.filter(|item| item.text == self.text()) {
                Some(item) => link.chapter = Some(item.name.into()),
                None => link.scenario = Some(self.text().into()),
            }
            return link;
        };
        link.step = Some(guide.index + 1);
        link.chapter = guide.item.map(|item| item.name.into());
        link.scenario = guide.item.is_none().then(|| guide.text.clone());
        if guide.exploring || guide.is_challenge() {
            link.edited =
                Some(self.text().into()).filter(|text| *text != guide.text || guide.exploring);
        } else if self.session.is_travelling() {
            link.at = Some(guide.step().at);
        }
        link
    }

    /// The link that a reload follows. Unlike a shared one, it plays on, and keeps what Reset goes back to.
    pub fn bookmark(&self) -> Link {
        let reset = Some(self.opened.clone())
            .filter(|opened| self.guide.is_none() && opened != self.text());
        Link { reset, autoplay: Some(self.session.is_playing()), ..self.link() }
    }

    pub fn reset(&mut self) {
        let (model, text) = (self.plan().rules, self.text().to_string());
        let keeps_rules = self.guide.is_none() && self.item.is_none();
        let link = Link {
            chapter: self.item.map(|item| item.name.into()),
            scenario: Some(self.opened.clone()),
            rules: keeps_rules.then_some(model),
            ..Link::default()
        };
        self.notice = self.open(&link).err();
        if self.guide.is_none() && text != self.text() {
            (self.undo, self.notice) = (Some(text), Some("Your actions were cleared.".into()));
        }
    }

    pub fn tick(&mut self, elapsed: Millis) {
        self.session.tick(elapsed);
        if let Some(guide) = &mut self.guide {
            guide.judge(&mut self.session);
        }
    }

    /// Something newly achieved. Each is reported once.
    pub fn take_milestone(&mut self) -> Option<Milestone> {
        let guide = self.guide.as_ref()?;
        let reached = match guide.is_challenge() {
            true => guide.is_solved().then_some(Milestone::ChallengeSolved),
            false => (guide.is_last() && guide.has_arrived(&self.session))
                .then_some(Milestone::ChapterFinished),
        };
        reached.filter(|&reached| self.reported.replace(reached).is_none())
    }

    pub fn with_guide(&mut self, act: impl FnOnce(&mut Guide, &mut Session)) {
        if let Some(guide) = &mut self.guide {
            act(guide, &mut self.session);
            guide.judge(&mut self.session);
            (self.notice, self.undo) = (None, None);
            self.show_step_panel();
        }
    }

    fn show_step_panel(&mut self) {
        if let Some(guide) = &self.guide {
            self.panel = guide.step().panel.unwrap_or(Panel::Timeline);
            self.group = guide.group_in_question();
        }
    }

    /// The session, for a learner who is about to move it off the chapter's path.
    pub fn take_over(&mut self) -> &mut Session {
        if self.session.is_travelling() && !self.session.is_playing() {
            self.session.pause();
        }
        if let Some(guide) = &mut self.guide {
            guide.exploring = !guide.is_challenge();
            if guide.is_judging() {
                guide.verdict = None;
            }
        }
        &mut self.session
    }

    /// A pause on the way to a chapter's step stays on the chapter's path.
    pub fn pause(&mut self) {
        self.session.hold();
    }

    /// On a chapter's path, Play goes on to the next step. After the last one it plays on.
    pub fn toggle_play(&mut self) {
        let on_path = self.guide.as_ref().filter(|guide| !guide.exploring && !guide.is_challenge());
        match on_path {
            _ if self.session.is_playing() => self.pause(),
            None => self.take_over().play(),
            Some(guide) if guide.is_last() || self.session.is_travelling() => self.session.resume(),
            Some(_) => self.with_guide(Guide::forward),
        }
    }

    /// On the way to a chapter's step, skipping a wait stays on the chapter's path.
    pub fn skip_wait(&mut self) {
        if !self.session.is_travelling() {
            self.take_over();
        }
        self.session.skip_wait();
    }

    /// Replaces the run's text, at the same moment.
    pub fn rewrite(&mut self, text: &str) -> Result<(), ParseError> {
        self.session.rewrite(text, self.session.versus.clone())?;
        self.take_over();
        (self.notice, self.undo) = (None, None);
        Ok(())
    }

    /// Runs text from the editor. A chapter, or a new challenge, opens as one.
    pub fn apply(&mut self, text: &str) -> Result<(), ParseError> {
        let plan = session::parse(text)?;
        let words = |plan: &Plan| {
            plan.script.steps.iter().map(|step| step.text.clone()).collect::<Vec<_>>()
        };
        let same_lesson = self.guide.as_ref().filter(|guide| words(&guide.plan) == words(&plan));
        let is_plain =
            plan.script.steps.is_empty() && plan.script.versus == self.plan().script.versus;
        if is_plain || same_lesson.is_some_and(Guide::is_challenge) {
            self.rewrite(text)?;
            if self.guide.is_none() {
                (self.item, self.opened) = (None, text.into());
            }
        } else {
            let step = same_lesson.map(|guide| guide.index + 1);
            self.notice =
                self.open(&Link { scenario: Some(text.into()), step, ..Link::default() }).err();
        }
        Ok(())
    }

    /// Pauses at a moment.
    pub fn go_to(&mut self, time: Millis) {
        self.take_over().pause();
        self.session.seek(time);
    }

    pub fn undo(&mut self) {
        if let Some(text) = self.undo.take() {
            self.notice = self.rewrite(&text).err().map(|error| error.to_string());
        }
    }

    /// Replays the same actions under other rules.
    pub fn switch_rules(&mut self, model: Rules) {
        self.session.versus.retain(|(key, value)| key != "model" || value != model.name());
        self.notice = self
            .rewrite(&edit::with_rules(self.text(), model))
            .err()
            .map(|error| error.to_string());
    }

    pub fn compare(&mut self, versus: Changes) -> Result<(), String> {
        let text = self.text().to_string();
        self.session.rewrite(&text, versus).map_err(|error| error.cause)?;
        self.take_over();
        Ok(())
    }

    /// Puts real Kafka beside this run, and replays from just before the course rule that differed.
    pub fn see_in_kafka(&mut self, decided_at: Millis) {
        self.notice = self.compare(vec![("model".into(), Rules::Classic.name().into())]).err();
        self.session.seek(decided_at.saturating_sub(20));
        self.session.play();
    }
}
