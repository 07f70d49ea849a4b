//! Reads a text's lines, past what surrounds them: comments of several lines, and Markdown's fences.

use super::line::{Line, raw_lines};
use super::{asides, habits};
use crate::language::error::{ParseError, Parsed};
use crate::language::grammar::keywords::Keyword;
use crate::vocabulary::limits;
use alloc::{format, string::String, vec::Vec};

/// Each line that says something.
pub fn lines(text: &str) -> Parsed<Vec<Line>> {
    if text.len() > limits::SCENARIO_BYTES {
        let most = limits::SCENARIO_BYTES;
        return refused(1, format!("the scenario is past the limit of {most} bytes (1 MB)"));
    }
    let has_fences = raw_lines(text).any(asides::is_fence);
    let mut is_fenced = false;
    let mut lines = Vec::new();
    let mut raws = raw_lines(text).zip(1..);
    while let Some((raw, number)) = raws.next() {
        is_fenced ^= asides::is_fence(raw);
        let content = asides::content(raw);
        if let Some((open, Some(close))) = asides::comment(content)
            && !content[open.len()..].contains(close)
        {
            skip_comment(&mut raws, number, close)?;
        } else if let Some(line) = habits::read(raw, number)? {
            if has_fences && !is_fenced && is_prose(&line) {
                let cause =
                    "this text is outside the Markdown code block; remove it, or begin it with `#`";
                return refused(number, cause);
            }
            lines.push(line);
        }
    }
    Ok(lines)
}

/// Takes the rest of the comment that begins on line `first`.
fn skip_comment<'a>(
    raws: impl Iterator<Item = (&'a str, usize)>,
    first: usize,
    close: &str,
) -> Parsed<()> {
    for (raw, number) in raws {
        // Edits see one line at a time, and would take this one for a statement.
        if raw.split_whitespace().next().and_then(Keyword::named).is_some() {
            let cause =
                "this line is inside a comment but looks like a statement; begin it with `#`";
            return refused(number, cause);
        }
        match raw.split_once(close).map(|(_, after)| after.trim()) {
            Some("") => return Ok(()),
            Some(_) => return refused(number, format!("begin a new line after `{close}`")),
            None => {}
        }
    }
    refused(first, format!("this comment has no `{close}`"))
}

/// "Try this:" begins with a keyword too, but a teaching line has a text in quotes or a setting.
fn is_prose(line: &Line) -> bool {
    let is_bare = line.pairs.is_empty() && !line.words.iter().any(|word| word.quoted);
    line.keyword().is_none_or(|keyword| keyword > Keyword::At && is_bare)
}

fn refused<T>(line: usize, cause: impl Into<String>) -> Parsed<T> {
    Err(ParseError { line, column: 1, cause: cause.into() })
}
