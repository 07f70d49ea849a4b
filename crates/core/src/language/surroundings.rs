//! What a line's meaning takes from the lines above it: an open comment, or a Markdown fence.

use super::error::ParseError;
use super::habits::{self, Meant};
use super::lexer::Line;
use super::parser::Keyword;
use super::{asides, lexer};
use alloc::{format, string::String};

pub struct Surroundings {
    /// Where the open comment began, and what closes it.
    comment: Option<(usize, &'static str)>,
    has_fences: bool,
    is_fenced: bool,
}

impl Surroundings {
    pub fn of(text: &str) -> Self {
        Self {
            comment: None,
            has_fences: lexer::raw_lines(text).any(asides::is_fence),
            is_fenced: false,
        }
    }

    /// After the last line: a comment that never ended, with the number of its first line.
    pub fn unclosed(&self) -> Option<(usize, Meant)> {
        self.comment.map(|(number, close)| {
            (number, refused(number, format!("this comment has no `{close}`")))
        })
    }

    pub fn read(&mut self, raw: &str, number: usize) -> Meant {
        let (content, meant) = (asides::content(raw), habits::read(raw, number));
        let line = meant.line.as_ref().ok().and_then(Option::as_ref);
        let nothing = Meant { line: Ok(None), doubt: None };
        if let Some((_, close)) = self.comment {
            let after = raw.split_once(close).map(|(_, after)| after.trim());
            self.comment = self.comment.filter(|_| after.is_none());
            // Edits see one line at a time, and would take this one for a statement.
            let is_statement = raw.split_whitespace().next().and_then(Keyword::named).is_some();
            return match after {
                _ if is_statement => refused(number, "within a comment of several lines, this reads like a statement; begin it with `#`".into()),
                Some(after) if !after.is_empty() => refused(number, format!("begin a new line after `{close}`")),
                _ => nothing,
            };
        }
        self.is_fenced ^= asides::is_fence(raw);
        let is_prose = self.has_fences && !self.is_fenced && line.is_some_and(is_prose);
        match asides::comment(content) {
            Some((open, Some(close))) if !content[open.len()..].contains(close) => {
                self.comment = Some((number, close));
                nothing
            }
            _ if is_prose => refused(
                number,
                "text outside the Markdown fence is read too; leave it out, or begin it with `#`"
                    .into(),
            ),
            _ => meant,
        }
    }
}

/// "Try this:" begins with a keyword too, but a teaching line has a text in quotes or a setting.
fn is_prose(line: &Line) -> bool {
    let is_bare = line.pairs.is_empty() && !line.words.iter().any(|word| word.quoted);
    line.keyword().is_none_or(|keyword| keyword > Keyword::At && is_bare)
}

fn refused(line: usize, cause: String) -> Meant {
    Meant { line: Err(ParseError { line, column: 1, cause }), doubt: None }
}
