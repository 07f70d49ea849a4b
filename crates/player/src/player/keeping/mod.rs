//! What a reload keeps beside the bookmark: the history of edits, the open view, and all that is half typed.
//!
//! It is stored in browsers, so a kind of line may gain fields at its end, and an unknown kind is passed over.

mod edits;
mod record;

use crate::Player;
use crate::core::language::script::{Panel, Task};
use crate::core::vocabulary::hash::java_hash;
use crate::core::vocabulary::{Fact, GroupId, Id};
use crate::core::words;
use crate::document::content;
use crate::lessons::writing::form::{Form, Question};
use crate::playback::session::pace::SPEEDS;
use crate::player::typed;
use record::{Fields, Writer};
use std::sync::Arc;

impl Player {
    pub(super) fn take_as_given(&mut self) {
        self.given = java_hash(self.document.text());
    }

    /// Whether something here was typed or built, and would be lost with the page.
    pub fn has_work(&self) -> bool {
        let (document, view) = (&self.document, &self.view);
        let is_bundled = (document.item.is_some() && document.edited.is_none())
            || document.text() == content::FREE_PLAY;
        (!is_bundled && java_hash(document.text()) != self.given)
            || view.draft.is_some()
            || view.form.as_ref().is_some_and(Form::has_words)
            || !view.typed.0.is_empty()
    }

    /// On one line.
    pub fn work_title(&self) -> String {
        let (plan, lesson) = (self.plan(), self.guide.as_ref().map(|guide| &*guide.plan));
        let title = lesson.unwrap_or(plan).script.title.as_deref();
        let name = title.or(plan.groups.iter().next().map(|group| &*group.name));
        words::edits::work_title(name, plan.consumers.len(), self.view.draft.is_some())
    }

    /// Lines for [`Self::resume`], each with its line break before it.
    pub fn kept(&self) -> String {
        let (mut out, view) = (Writer::default(), &self.view);
        out.line("given").field(&self.given.cast_unsigned());
        let speed = SPEEDS.iter().position(|(speed, _)| *speed == self.session.speed);
        out.line("view").field(&view.panel).field(&view.group.index()).field(&speed.unwrap_or(0));
        out.field(&view.log_filter);
        for (field, text) in &view.typed.0 {
            out.line("typed").field(field).field(text);
        }
        if let Some(guide) = &self.guide {
            out.line("guide").field(&guide.hints_shown);
            for chosen in &guide.predictions {
                out.optional(chosen.as_ref().map(|option| option as _));
            }
            out.line("placed");
            for chosen in guide.placings.iter().flat_map(|placing| &placing.chosen) {
                out.optional(chosen.as_ref().map(|consumer| consumer as _));
            }
        }
        view.form.iter().for_each(|form| write_form(form, &mut out));
        edits::write(&self.history, &mut out);
        out.0
    }

    /// Follows the opening of the bookmark that these lines were kept with.
    pub fn resume(&mut self, kept: &str) {
        let mut texts = Vec::new();
        for line in kept.split('\n') {
            self.take_up(&mut Fields::of(line), &mut texts);
        }
        // Its field applies it on losing the focus, which went with the page.
        if let Some(title) = self.view.typed.get(typed::TITLE).map(String::from) {
            self.retitle(&title);
        }
    }

    fn take_up(&mut self, fields: &mut Fields, texts: &mut Vec<Arc<str>>) -> Option<()> {
        match fields.text()?.as_str() {
            "given" => self.given = (fields.number()? as u32).cast_signed(),
            "view" => {
                self.view.panel = Panel::named(&fields.text()?)?;
                self.view.group =
                    self.plan().groups.ids().nth(fields.index()?).unwrap_or(GroupId::at(0));
                self.session.speed = SPEEDS.get(fields.index()?)?.0;
                self.view.log_filter = fields.text()?;
            }
            "typed" => self.view.typed.0.push((fields.text()?, fields.text()?)),
            "guide" => {
                let guide = self.guide.as_mut()?;
                guide.hints_shown = fields.index()?;
                guide.predictions.fill_with(|| fields.index());
            }
            "placed" => {
                let guide = self.guide.as_mut()?;
                for (placing, step) in guide.placings.iter_mut().zip(&guide.plan.script.steps) {
                    let Task::Place(board) = &step.task else { continue };
                    placing.chosen.fill_with(|| {
                        fields.index().filter(|&place| place < board.consumers.len())
                    });
                    placing.select_open();
                }
            }
            "form" => self.view.form = Some(read_form(fields)?),
            "text" => texts.push(fields.text()?.into()),
            "done" => self.history.done.push_front(edits::read_entry(fields, texts)?),
            "undone" => self.history.undone.insert(0, edits::read_entry(fields, texts)?),
            _ => {}
        }
        Some(())
    }
}

fn write_form(form: &Form, out: &mut Writer) {
    out.line("form").field(&form.text).optional(form.point.as_ref().map(|point| point as _));
    out.optional(form.step.as_ref().map(|step| step as _));
    let Some(question) = &form.question else { return };
    out.field(&question.at).optional(question.subject.as_ref().map(|subject| subject as _));
    out.optional(question.fact.as_ref().map(|fact| fact as _)).field(&question.explanation);
    for (check, label) in &question.labels {
        out.field(check).field(label);
    }
}

fn read_form(fields: &mut Fields) -> Option<Form> {
    let (text, point, step) = (fields.text()?, fields.optional(), fields.index());
    let question = fields.number().map(|at| Question {
        at,
        subject: fields.optional(),
        fact: fields.text().and_then(|name| Fact::named(&name)),
        explanation: fields.text().unwrap_or_default(),
        labels: std::iter::from_fn(|| fields.text().zip(fields.text())).collect(),
    });
    Some(Form { text, point, step, question, error: None })
}
