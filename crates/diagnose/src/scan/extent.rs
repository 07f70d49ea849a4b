//! Finds where the value of a pair ends, which may be on a later line, and steps over secrets.

use super::cursor::{
    LONGEST_VALUE, Separator, begins_pair, comment_at, string_length, value_extent,
};
use super::names::{Meaning, look_up};
use super::pairs::{Context, Pair};
use super::secrets::is_secret;
use super::spot::{Position, Spot, Surroundings};
use super::tidy::Mark;
use super::values::unquoted;
use super::{Scanner, Skip};
use crate::core::vocabulary::Key;

/// A recognised key whose value may go on in the next line.
pub struct Pending {
    pair: Pair,
    value: String,
    is_open: bool,
    context: Context,
}

impl Scanner {
    pub(super) fn known_value(
        &mut self,
        pair: &mut Pair,
        meaning: Meaning,
        rest: &str,
        context: &mut Context,
    ) -> usize {
        let is_list = matches!(meaning, Meaning::Consumer(Key::Strategy) | Meaning::Servers);
        let extent = value_extent(rest, is_list && pair.is_plain);
        let (value, after) = rest.split_at(extent.length);
        let value = if matches!(value, "|" | ">" | "|-" | ">-") { "" } else { value.trim_end() };
        pair.spot = self.spot(pair, (context.end - rest.len(), value.len()), context);
        let is_last =
            after.is_empty() || comment_at(after, 0).is_some_and(|_| !after.starts_with(';'));
        let may_go_on = extent.is_open || value.is_empty() || value.ends_with([',', '\\', '+']);
        let is_sure = !context.is_commented && !context.is_inner && !context.is_logged;
        if is_last && may_go_on && is_sure && meaning != Meaning::Servers {
            self.end_value();
            let (pair, value, context) = (pair.clone(), value.into(), context.clone());
            self.pending = Some(Pending { pair, value, is_open: extent.is_open, context });
        } else {
            self.pair(pair, value, context);
        }
        after.len()
    }

    fn spot(&self, pair: &Pair, value: (usize, usize), context: &Context) -> Option<Spot> {
        let name = look_up(&pair.full).filter(|_| !context.is_logged && !context.is_commented)?;
        let around = Surroundings {
            line: &self.text,
            margin: self.margin,
            is_in_yaml: self.levels.is_in_yaml() && self.calls.is_empty(),
            headings: self.levels.headings(&self.found.headings),
            comma_before: self.comma,
            item: self.item_start.clone(),
        };
        Spot::new(&name, pair, value, context, around).filter(|_| !self.is_cut)
    }

    /// Takes from a line what belongs to the value before it, and returns the rest.
    pub(super) fn continue_value<'a>(&mut self, text: &'a str, context: &mut Context) -> &'a str {
        let Some(Pending { pair, value, is_open, context: began }) = &mut self.pending else {
            return text;
        };
        let is_item = text.starts_with("- ") || context.mark == Mark::Dash;
        let is_id = pair.name.to_ascii_lowercase().ends_with("id");
        let goes_on = *is_open
            || value.ends_with([',', '\\', '+'])
            || pair.separator == Separator::Comma
            || (!is_id && (is_item || context.indent > began.indent));
        let unlisted = text.trim_start_matches("- ");
        if !goes_on || begins_pair(unlisted) || value.len() > LONGEST_VALUE {
            context.is_hushed |= is_id && value.is_empty() && context.indent > began.indent;
            self.end_value();
            return text;
        }
        let joined = format!("{} {unlisted}", value.trim_end_matches('\\'));
        let joined = joined.trim_start();
        let extent = value_extent(joined, pair.is_plain);
        let left = (joined.len() - extent.length).min(unlisted.len());
        (*value, *is_open) = (joined[..extent.length].trim_end().into(), extent.is_open);
        if let Some(spot) = &mut pair.spot {
            let taken = unlisted[..unlisted.len() - left].trim_end();
            let column = context.end - unlisted.len() + taken.len();
            spot.end = Position { line: context.line, column };
            spot.comma = unlisted[taken.len()..]
                .trim_start()
                .strip_prefix(',')
                .map(|rest| Position { line: context.line, column: context.end - rest.len() });
        }
        if left > 0 && !extent.is_open {
            self.end_value();
        }
        self.found.cover(context.line);
        &unlisted[unlisted.len() - left..]
    }

    pub(super) fn end_value(&mut self) {
        if let Some(Pending { pair, value, mut context, .. }) = self.pending.take() {
            self.pair(&pair, value.trim_end_matches(['\\', ' ']), &mut context);
        }
    }

    /// The value of a key that means nothing to the simulation is stepped over, unless it holds further keys.
    pub(super) fn other_value(
        &mut self,
        pair: &Pair,
        rest: &str,
        context: &mut Context,
    ) -> Option<usize> {
        let is_secret = is_secret(&pair.name);
        let opens_line = !context.has_had_pair && !context.is_commented;
        let is_empty = rest.is_empty() || comment_at(rest, 0).is_some();
        let is_block = rest.len() <= 2 && rest.starts_with(['|', '>']);
        // A `case`, an `if` or a `try` ends in a colon too.
        let is_heading = is_empty
            && pair.separator == Separator::Colon
            && pair.span.as_ref().is_some_and(|span| span.start <= self.margin + 1)
            && !matches!(pair.name.as_str(), "try" | "else" | "except" | "finally");
        if !is_secret && !context.is_commented && (rest.starts_with('{') || is_heading) {
            self.levels.open(&pair.name, context.indent, !is_empty);
            let margin = &self.text[..self.margin];
            self.levels.note_heading(context.line, margin, &mut self.found.headings);
            return None;
        }
        self.other_pair(pair, rest, context);
        let fence = ["\"\"\"", "'''", "`"].into_iter().find(|fence| rest.starts_with(fence));
        if let Some(fence) = fence.filter(|_| is_secret) {
            let end = rest[fence.len()..].find(fence);
            self.skip = end.is_none().then_some(Skip::Until(fence, context.line));
            return Some(end.map_or(0, |end| rest.len() - end - 2 * fence.len()));
        }
        if is_secret && opens_line && !rest.starts_with('{') {
            self.skip = match () {
                _ if pair.is_plain && rest.ends_with('\\') && pair.name.contains('.') => {
                    Some(Skip::Continuation)
                }
                _ if is_block => Some(Skip::Deeper(context.indent)),
                _ if rest.ends_with([',', ';']) => None,
                _ => Some(Skip::Wary(context.indent)),
            };
        }
        let string = rest.starts_with(['"', '\'']).then(|| string_length(rest)).flatten();
        if let Some(length) = string {
            if let Some(inner) = unquoted(&rest[..length]).filter(|_| !is_secret) {
                self.look_into(inner, context.end - rest.len() + 1, context);
            }
            // In properties and YAML a quote may be just the first letter.
            context.is_hushed |= !rest[length..].trim_start().starts_with([',', ')', '}', ';']);
            return Some(rest.len() - length);
        }
        context.is_hushed |=
            is_secret || pair.is_plain || pair.separator == Separator::Colon && opens_line;
        match () {
            _ if !is_secret => None,
            _ if opens_line
                && pair.quote.is_none()
                && (pair.is_plain || pair.separator == Separator::Colon)
                && !rest.contains(" -X ")
                && !rest.contains(" -D")
                && !rest.ends_with(',') =>
            {
                Some(0)
            }
            _ => Some(
                rest.trim_start_matches(|c: char| {
                    !c.is_whitespace() && (pair.is_plain || !",)}".contains(c))
                })
                .len(),
            ),
        }
    }
}
