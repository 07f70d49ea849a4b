//! What a page has open, as text, and a place in it. Links, files, reloads and Undo all carry these.

pub mod content;
pub mod draft;
pub mod excerpt;
pub mod history;
pub mod review;
pub mod tracks;

use crate::core::vocabulary::time::Millis;
use crate::document::content::Item;
use crate::document::excerpt::Excerpt;
use std::sync::Arc;

/// A run, its comparison and its lesson. The comparison is the text's `versus` line.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// Where `source` comes from, if it ships with the page.
    pub item: Option<&'static Item>,
    /// The text as it was opened or typed, which Reset goes back to. If it has steps, it is the lesson.
    pub source: Arc<str>,
    /// The learner's version, once that differs.
    pub edited: Option<Arc<str>>,
    /// The steps that show, if not all of the lesson's.
    pub excerpt: Option<Excerpt>,
    /// Its steps are being written, and do not guide the run.
    pub is_being_written: bool,
}

impl Document {
    pub fn new(source: &str) -> Self {
        Self {
            item: None,
            source: source.into(),
            edited: None,
            excerpt: None,
            is_being_written: false,
        }
    }

    /// What the editor shows, and a saved file holds.
    pub fn text(&self) -> &str {
        self.edited.as_deref().unwrap_or(&self.source)
    }

    pub fn with_text(&self, text: &str) -> Self {
        Self { edited: Some(text.into()), ..self.clone() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moment {
    pub at: Millis,
    /// The index of the lesson's step, which may swap the rules.
    pub step: usize,
    /// The learner has left the chapter's path.
    pub is_exploring: bool,
}
