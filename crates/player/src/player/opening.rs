//! From a link to a document and a moment, and back.

use crate::Player;
use crate::core::language::script::Panel;
use crate::core::language::{ParseError, Plan, edit};
use crate::core::vocabulary::Rules;
use crate::core::words::edits;
use crate::document::content;
use crate::document::content::Item;
use crate::document::draft::Draft;
use crate::document::{Document, Moment};
use crate::lessons::guide;
use crate::lessons::quiz::Quiz;
use crate::playback::session::{self, Past};
use crate::player::view::{Notice, Offer};
use crate::share::link::Link;

/// Where a document opens unless told otherwise. `step` counts from 0.
pub(crate) fn opening_moment(source: &str, plan: &Plan, step: usize) -> Moment {
    let step = step.min(plan.script.steps.len().saturating_sub(1));
    let at = match plan.script.steps.get(step) {
        Some(step) => step.at,
        None if source == content::FREE_PLAY || is_edition_of_free_play(source, plan.rules) => {
            content::FREE_PLAY_OPENS_AT
        }
        None => 0,
    };
    Moment { at, step, is_exploring: false }
}

/// Whether it is free play but for its rules and a comparison.
fn is_edition_of_free_play(source: &str, rules: Rules) -> bool {
    // Edits read every line again, which a long text is spared.
    content::FREE_PLAY.lines().skip(1).all(|line| source.contains(line))
        && edit::with_versus(source, &[]) == edit::with_rules(content::FREE_PLAY, rules)
}

/// What a link opens, and what it asked for in vain.
struct Opening {
    document: Document,
    moment: Moment,
    regret: Option<String>,
}

fn read(link: &Link, item: Option<&'static Item>) -> Result<Opening, ParseError> {
    let given =
        link.scenario.as_deref().or(item.map(|item| item.text)).unwrap_or(content::FREE_PLAY);
    let source = link.reset.as_deref().unwrap_or(given);
    let plan = session::parse(source)?;
    let steps = if link.is_being_written { &[][..] } else { &plan.script.steps };
    let excerpt = link.steps.and_then(|asked| asked.of(steps));
    let step = excerpt.unwrap_or_default().nearest(link.step.unwrap_or(1).saturating_sub(1));
    let opening = opening_moment(source, &plan, step);
    let unedited = match steps {
        [] => source.into(),
        _ => guide::text_of_step(source, &plan, opening.step),
    };
    let edited = link.edited.as_deref().or(link.reset.as_ref().map(|_| given));
    let mut regret =
        (link.steps.is_some() && excerpt.is_none()).then(|| edits::no_such_steps(steps.len()));

    let mut text = edited.unwrap_or(&unedited).to_string();
    // A chapter that is asked for under its own rules keeps the steps that swap them.
    let is_chapter = edited.is_none() && !steps.is_empty() && plan.script.goals.is_empty();
    if let Some(rules) = link.rules.filter(|&rules| !is_chapter || rules != plan.rules) {
        text = edit::with_rules(&text, rules);
        if is_chapter && text != unedited {
            regret = Some(edits::no_words_for(rules));
        }
    }
    // In link format 1, `edited` leaves the comparison to the lesson unless `versus` is given.
    let inherited = Some(&plan.script.versus).filter(|_| link.edited.is_some());
    if let Some(versus) = link.versus.as_ref().or(inherited)
        && !session::parse(&text).is_ok_and(|plan| plan.script.versus == *versus)
    {
        text = edit::with_versus(&text, versus);
    }

    let at = link.at.unwrap_or(opening.at);
    let is_exploring =
        edited.is_some() || !guide::path_has(&plan, excerpt.unwrap_or_default(), opening.step, at);
    let document = match edited {
        None if steps.is_empty() => Document::new(&text),
        _ => Document::new(source).with_text(&text),
    };
    let item = item.filter(|item| *item.text == *document.source && !link.is_being_written);
    Ok(Opening {
        document: Document { item, excerpt, is_being_written: link.is_being_written, ..document },
        moment: Moment { at, is_exploring, ..opening },
        regret,
    })
}

impl Link {
    /// The bundled text that it names: under Kafka's rules, a chapter's edition on those.
    pub fn item(&self) -> Result<Option<&'static Item>, String> {
        let Some(name) = &self.chapter else { return Ok(None) };
        let item = content::find(name)
            .ok_or(format!("There is no chapter or challenge named “{name}”."))?;
        let asks_for_kafka =
            self.edited.is_none() && self.rules.is_some_and(|rules| rules != Rules::Course);
        Ok(item.on_kafka().filter(|_| self.is_on_kafka || asks_for_kafka).or(Some(item)))
    }
}

impl Player {
    /// Opens what a link names, with a new history. On an error the present run stays.
    pub fn open(&mut self, link: &Link) -> Result<(), String> {
        let quiz = link.quiz.as_ref().map(Quiz::new);
        let spelt_out = quiz.as_ref().map(|quiz| quiz.spelt_out(link));
        let link = spelt_out.as_ref().unwrap_or(link);
        let mistake = |error| edits::mistake(&error);
        let Opening { document, moment, regret } = read(link, link.item()?).map_err(mistake)?;
        let former = std::mem::replace(&mut self.quiz, quiz);
        if let Err(error) = self.show(document, moment, Past::Forgotten) {
            self.quiz = former;
            return Err(mistake(error));
        }
        self.history = Default::default();
        self.take_as_given();
        self.view = Default::default();
        self.view.is_on_call = link.is_on_call;
        self.view.check = link.check;
        let is_as_found = link.check.is_some() && self.document.edited.is_none();
        self.session.fix = is_as_found.then(|| self.session.versus.clone());
        // A scenario may mean to show a refusal, but an option that changes its rules does not.
        let is_changed = link.rules.is_some() || link.versus.is_some();
        self.view.notice = self.refusal().filter(|_| is_changed).map(|refusal| Notice {
            text: edits::effects(&[refusal]),
            offers: vec![Offer::TakeOut],
        });
        regret.into_iter().for_each(|regret| self.view.complain(regret));
        self.review.recall_dismissed();
        self.show_step_panel();
        if let Some(text) = &link.draft {
            let base = link.drafted_from.as_deref().unwrap_or(self.document.text());
            self.view.draft = Some(Draft::new(text, base));
            self.view.panel = Panel::Scenario;
        }
        if link.autoplay.unwrap_or(link.at.is_none()) && self.guide.is_none() && !self.is_checking()
        {
            self.session.play();
        }
        Ok(())
    }

    /// The link that opens the lesson as given, or else this run, at its beginning.
    pub fn link_from_start(&self) -> Link {
        self.link_to_quiz().unwrap_or_else(|| self.link_to_text())
    }

    /// Whoever is given a quiz takes all of it themselves.
    fn link_to_quiz(&self) -> Option<Link> {
        Some(Link { quiz: Some(self.quiz()?.sitting.afresh()), ..Link::default() })
    }

    fn link_to_text(&self) -> Link {
        let document = &self.document;
        let text = if self.guide.is_some() { &document.source } else { document.text() };
        Link {
            chapter: document.item.map(|item| item.name.into()),
            is_on_kafka: document.item.is_some_and(|item| item.on_kafka() == Some(item)),
            scenario: document.item.is_none().then(|| text.into()),
            steps: document.excerpt,
            is_on_call: self.is_on_call(),
            ..Link::default()
        }
    }

    /// The link that reopens this run, paused at this moment.
    pub fn link(&self) -> Link {
        let to_quiz = self.link_to_quiz().filter(|_| self.document.edited.is_none());
        to_quiz.unwrap_or_else(|| self.link_to_moment())
    }

    fn link_to_moment(&self) -> Link {
        let (document, moment) = (&self.document, self.moment());
        let link = Link { at: Some(moment.at), ..self.link_to_text() };
        let Some(guide) = &self.guide else {
            // A chapter that is being written opens on the way to its next step.
            let steps = &self.plan().script.steps;
            let passed = steps.iter().take_while(|step| step.at + 1 < moment.at).count();
            let step = steps.get(passed).or(steps.last());
            let at = step.map(|step| step.at).filter(|at| at + 1 == moment.at).or(link.at);
            return Link { step: step.map(|_| steps.len().min(passed + 1)), at, ..link };
        };
        // A time that lies off the path says by itself that the learner has taken over.
        let needs_text = document.edited.is_some()
            || (moment.is_exploring
                && guide::path_has(&guide.plan, guide.excerpt, moment.step, moment.at));
        Link {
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
            at: Some(self.session.now()),
            autoplay: Some(self.session.is_playing()),
            check: self.view.check,
            is_being_written: document.is_being_written,
            draft: draft.map(|draft| draft.text.clone()),
            drafted_from: draft.map(|draft| draft.base.clone()),
            quiz: self.quiz().map(|quiz| quiz.sitting.clone()),
            ..self.link_to_moment()
        }
    }
}
