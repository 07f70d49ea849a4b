//! From a link to a document and a moment, and back.

use crate::core::language::script::Panel;
use crate::core::language::{ParseError, Plan, edit};
use crate::core::words::edits;
use crate::document::{Document, Moment};
use crate::draft::Draft;
use crate::link::Link;
use crate::session::{self, Past};
use crate::{Player, content, guide};

/// Where a document opens unless told otherwise. `step` counts from 0.
pub(crate) fn opening_moment(source: &str, plan: &Plan, step: usize) -> Moment {
    let step = step.min(plan.script.steps.len().saturating_sub(1));
    let is_free_play =
        || edit::with_versus(source, &[]) == edit::with_rules(content::FREE_PLAY, plan.rules);
    let at = match plan.script.steps.get(step) {
        Some(step) => step.at,
        None if is_free_play() => content::FREE_PLAY_OPENS_AT,
        None => 0,
    };
    Moment { at, step, is_exploring: false }
}

fn read(
    link: &Link,
    item: Option<&'static content::Item>,
) -> Result<(Document, Moment), ParseError> {
    let given =
        link.scenario.as_deref().or(item.map(|item| item.text)).unwrap_or(content::FREE_PLAY);
    let source = link.reset.as_deref().unwrap_or(given);
    let plan = session::parse(source)?;
    let opening = opening_moment(source, &plan, link.step.unwrap_or(1).saturating_sub(1));
    let unedited = guide::text_of_step(source, &plan, opening.step);
    let own = link.edited.as_deref().or(link.reset.as_ref().map(|_| given));

    let mut text = own.unwrap_or(&unedited).to_string();
    if let Some(rules) = link.rules {
        text = edit::with_rules(&text, rules);
    }
    // In link format 1, `edited` leaves the comparison to the lesson unless `versus` is given.
    let inherited = Some(&plan.script.versus).filter(|_| link.edited.is_some());
    if let Some(versus) = link.versus.as_ref().or(inherited)
        && !session::parse(&text).is_ok_and(|plan| plan.script.versus == *versus)
    {
        text = edit::with_versus(&text, versus);
    }

    let at = link.at.unwrap_or(opening.at);
    let is_exploring = own.is_some() || !guide::path_has(&plan, opening.step, at);
    let document = match own {
        None if plan.script.steps.is_empty() => Document::new(&text),
        _ => Document::new(source).with_text(&text),
    };
    let item = item.filter(|item| *item.text == *document.source);
    Ok((Document { item, ..document }, Moment { at, is_exploring, ..opening }))
}

impl Player {
    /// Opens what a link names, with a new history. On an error the present run stays.
    pub fn open(&mut self, link: &Link) -> Result<(), String> {
        let find = |name| {
            content::find(name).ok_or(format!("There is no chapter or challenge named “{name}”."))
        };
        let item = link.chapter.as_deref().map(find).transpose()?;
        read(link, item)
            .and_then(|(document, moment)| self.show(document, moment, Past::Forgotten))
            .map_err(|error| edits::mistake(&error))?;
        self.history = Default::default();
        self.view = Default::default();
        self.review.recall_dismissed();
        self.show_step_panel();
        if let Some(text) = &link.draft {
            let base = link.drafted_from.as_deref().unwrap_or(self.document.text());
            self.view.draft = Some(Draft::new(text, base));
            self.view.panel = Panel::Scenario;
        }
        if link.autoplay.unwrap_or(link.at.is_none()) && self.guide.is_none() {
            self.session.play();
        }
        Ok(())
    }

    /// The link that reopens this run, paused at this moment.
    pub fn link(&self) -> Link {
        let (document, moment) = (&self.document, self.moment());
        let link = Link { at: Some(moment.at), ..Link::default() };
        let Some(guide) = &self.guide else {
            return Link { scenario: Some(document.text().into()), ..link };
        };
        // A time that lies off the path says by itself that the learner has taken over.
        let needs_text = document.edited.is_some()
            || (moment.is_exploring && guide::path_has(&guide.plan, moment.step, moment.at));
        Link {
            chapter: document.item.map(|item| item.name.into()),
            scenario: document.item.is_none().then(|| document.source.to_string()),
            step: Some(moment.step + 1),
            edited: needs_text.then(|| self.text().into()),
            versus: Some(self.session.versus.clone())
                .filter(|versus| *versus != guide.plan.script.versus),
            ..link
        }
    }

    /// The link that a reload follows. It also plays on, and keeps the draft and what Reset goes back to.
    pub fn bookmark(&self) -> Link {
        let (document, draft) = (&self.document, self.view.draft.as_ref());
        Link {
            reset: (self.guide.is_none() && document.edited.is_some())
                .then(|| document.source.to_string()),
            autoplay: Some(self.session.is_playing()),
            draft: draft.map(|draft| draft.text.clone()),
            drafted_from: draft.map(|draft| draft.base.clone()),
            ..self.link()
        }
    }
}
