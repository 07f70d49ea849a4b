//! The state of one page: a document, the history of its edits, its playback, and what is on show.

mod acting;
mod checking;
mod drafting;
mod editing;
mod file;
pub mod headroom;
mod keeping;
mod moving;
mod obeying;
mod opening;
mod pressing;
mod properties;
mod quizzing;
mod refusals;
pub mod settings_form;
pub mod showing;
mod ticking;
pub mod typed;
pub mod view;
mod writing;

use crate::core::language::script::Panel;
use crate::core::language::{ParseError, Plan};
use crate::core::vocabulary::hash::java_hash;
use crate::document::content::{self, Item, Shelf};
use crate::document::history::History;
use crate::document::review::Review;
use crate::document::{Document, Moment, tracks};
use crate::lessons::Milestone;
use crate::lessons::guide::{self, Guide};
use crate::lessons::progress::Place;
use crate::lessons::quiz::Quiz;
use crate::playback::session::{self, Past, Session};
use crate::share::link::Check;
use view::View;

pub struct Player {
    pub(crate) document: Document,
    pub history: History,
    pub session: Session,
    pub guide: Option<Guide>,
    pub(crate) quiz: Option<Quiz>,
    pub review: Review,
    pub view: View,
    /// A digest of the text as it came from a link, a file or a host. Any other is somebody's work.
    pub(crate) given: i32,
    pub(crate) reported: Option<Milestone>,
}

impl Default for Player {
    fn default() -> Self {
        let mut session = Session::new(content::FREE_PLAY).expect("the bundled scenario parses");
        session.seek(content::FREE_PLAY_OPENS_AT);
        session.play();
        Self {
            document: Document::new(content::FREE_PLAY),
            history: History::default(),
            session,
            guide: None,
            quiz: None,
            review: Review::default(),
            view: View::default(),
            given: java_hash(content::FREE_PLAY),
            reported: None,
        }
    }
}

impl Player {
    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn moment(&self) -> Moment {
        let guide = self.guide.as_ref();
        Moment {
            at: self.session.now(),
            step: guide.map_or(0, |guide| guide.index),
            is_exploring: guide.is_some_and(|guide| guide.exploring),
        }
    }

    /// The text that runs: the document's, under the rules of a chapter's step.
    pub fn text(&self) -> &str {
        &self.session.run().text
    }

    pub fn plan(&self) -> &Plan {
        self.session.run().plan()
    }

    pub fn item(&self) -> Option<&'static Item> {
        self.document.item
    }

    /// Puts a document on the page, paused at a moment. On an error nothing changes.
    pub(crate) fn show(
        &mut self,
        mut document: Document,
        moment: Moment,
        past: Past,
    ) -> Result<(), ParseError> {
        let source = session::parse(&document.source)?;
        let step = moment.step.min(source.script.steps.len().saturating_sub(1));
        let is_guided = !source.script.steps.is_empty() && !document.is_being_written;
        let unedited = match is_guided {
            true => guide::text_of_step(&document.source, &source, step),
            false => document.source.to_string(),
        };
        document.edited.take_if(|edited| **edited == *unedited);
        let text = document.edited.as_deref().unwrap_or(&unedited);
        let horizon = self.horizon_of(&document);
        let former = std::mem::replace(&mut self.session.horizon, horizon);
        self.session.load(text, moment.at, past).inspect_err(|_| self.session.horizon = former)?;
        self.session.pause();

        let is_same_lesson = document.source == self.document.source
            && document.excerpt == self.document.excerpt
            && is_guided == self.guide.is_some();
        if past == Past::Forgotten || !is_same_lesson {
            self.guide = is_guided.then(|| Guide::new(&document, source.clone()));
            self.reported = None;
        }
        if let Some(guide) = &mut self.guide {
            let is_exploring = moment.is_exploring || document.edited.is_some();
            guide.stand(&mut self.session, step, is_exploring);
        }
        // A lesson's claims are about its own run, and the tests see to the bundled ones.
        let running = self.session.run().plan();
        let claims = if self.guide.is_some() { &source } else { running };
        self.review.begin(running, Some(claims).filter(|_| document.item.is_none()));
        self.document = document;
        Ok(())
    }

    pub fn is_free_play(&self) -> bool {
        *self.document.source == *content::FREE_PLAY
    }

    /// Free play as it opens: the group is reading, and nothing has been done to it.
    pub fn is_untouched(&self) -> bool {
        self.is_free_play()
            && self.document.edited.is_none()
            && self.session.now() >= content::FREE_PLAY_OPENS_AT
    }

    /// The step that a whole chapter of the first track is on.
    pub fn place(&self) -> Option<Place> {
        let item = self
            .item()
            .filter(|item| item.shelf == Shelf::Chapter && self.document.excerpt.is_none())?;
        Some(Place {
            item: tracks::first_items().iter().find(|first| first.name == item.name)?,
            step: self.guide.as_ref()?.index + 1,
        })
    }

    pub fn is_on_call(&self) -> bool {
        self.view.is_on_call && self.guide.as_ref().is_some_and(Guide::is_challenge)
    }

    /// "Check my setup" hides the run.
    pub fn is_checking(&self) -> bool {
        self.view.check == Some(Check::Page)
    }

    /// Turns the side panel to what the lesson's step speaks of.
    pub(crate) fn show_step_panel(&mut self) {
        if let Some(guide) = &self.guide {
            self.view.panel = guide.step().panel.unwrap_or(Panel::Timeline);
            self.view.group = guide.group_in_question();
        }
    }

    /// Something newly achieved. Each is reported once.
    pub fn take_milestone(&mut self) -> Option<Milestone> {
        let guide = self.guide.as_ref().filter(|_| self.quiz().is_none())?;
        let reached = match guide.is_challenge() {
            true => guide.is_solved().then_some(Milestone::ChallengeSolved),
            false => (guide.has_moved
                && guide.index + 1 == guide.steps().len()
                && guide.has_arrived(&self.session))
            .then_some(Milestone::ChapterFinished),
        };
        reached.filter(|&reached| self.reported.replace(reached).is_none())
    }
}
