//! The history of edits, as lines. Each text stands once, and edits name it by its number.

use super::record::{Fields, Writer};
use crate::document::content::ON_KAFKA;
use crate::document::draft::Draft;
use crate::document::excerpt::Excerpt;
use crate::document::history::{Entry, History};
use crate::document::{Document, Moment, tracks};
use std::sync::Arc;

/// Browsers store a few megabytes for a whole site. Older edits than fit in this are left out.
const MOST_BYTES: usize = 256 << 10;

/// From the nearest edit outwards, in both directions.
pub(super) fn write(history: &History, out: &mut Writer) {
    let (mut texts, limit) = (Vec::new(), out.0.len() + MOST_BYTES);
    let (done, undone) = (Vec::from_iter(&history.done), Vec::from_iter(&history.undone));
    for (kind, entries) in [("done", done), ("undone", undone)] {
        for entry in entries.into_iter().rev() {
            let (whole, known) = (out.0.len(), texts.len());
            write_entry(kind, entry, &mut texts, out);
            if out.0.len() > limit {
                out.0.truncate(whole);
                texts.truncate(known);
                break;
            }
        }
    }
}

fn write_entry<'a>(kind: &str, entry: &'a Entry, texts: &mut Vec<&'a str>, out: &mut Writer) {
    let mut number_of = |text: &'a str| {
        texts.iter().position(|known| *known == text).unwrap_or_else(|| {
            out.line("text").field(&text);
            texts.push(text);
            texts.len() - 1
        })
    };
    let places = [&entry.before, &entry.after];
    let numbers =
        places.map(|(document, _)| [number_of(&document.source), number_of(document.text())]);
    let draft = entry.draft.as_ref().map(|draft| [number_of(&draft.text), number_of(&draft.base)]);
    out.line(kind).field(&entry.name).field(&entry.ends_draft);
    for ((document, moment), [source, text]) in places.into_iter().zip(numbers) {
        out.field(&source).field(&text).field(&document.item.is_some());
        out.optional(document.excerpt.as_ref().map(|excerpt| excerpt as _));
        out.field(&document.is_being_written);
        out.field(&moment.at).field(&moment.step).field(&moment.is_exploring);
    }
    draft.iter().flatten().for_each(|number| _ = out.field(number));
}

pub(super) fn read_entry(fields: &mut Fields, texts: &[Arc<str>]) -> Option<Entry> {
    let (name, ends_draft) = (fields.text()?, fields.flag());
    let (before, after) = (read_place(fields, texts)?, read_place(fields, texts)?);
    let mut text = || texts.get(fields.index()?);
    let draft = text().zip(text()).map(|(text, base)| Draft::new(text, base));
    Some(Entry { name, before, after, draft, ends_draft })
}

fn read_place(fields: &mut Fields, texts: &[Arc<str>]) -> Option<(Document, Moment)> {
    let (source, text) = (texts.get(fields.index()?)?, texts.get(fields.index()?)?);
    let is_bundled = fields.flag();
    let document = Document {
        item: tracks::items().chain(ON_KAFKA).find(|item| is_bundled && *item.text == **source),
        source: source.clone(),
        edited: (text != source).then(|| text.clone()),
        excerpt: Excerpt::parse(&fields.text()?).ok(),
        is_being_written: fields.flag(),
    };
    Some((
        document,
        Moment { at: fields.number()?, step: fields.index()?, is_exploring: fields.flag() },
    ))
}
