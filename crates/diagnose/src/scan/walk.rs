//! Walks a line of any language, and finds the names that have a value.

use super::Scanner;
use super::cursor::{
    Separator, begins_pair, comment_at, is_name_part, name_length, opens_string, separator,
    string_length,
};
use super::item::Item;
use super::levels::Call;
use super::names::{Name, Style, look_up};
use super::pairs::{Context, LONGEST_NAME, Pair};
use std::ops::Range;

const DEEPEST_CALL: usize = 32;

impl Scanner {
    pub(super) fn walk(&mut self, text: &str, context: &mut Context) {
        let (bytes, mut at, mut last_word) = (text.as_bytes(), 0, "");
        while let Some(&byte) = bytes.get(at) {
            if !byte.is_ascii() || byte == b' ' {
                at += 1;
                continue;
            }
            let rest = &text[at..];
            if let Some(ending) = self.comment_ending.filter(|ending| rest.starts_with(ending)) {
                (self.comment_ending, context.is_commented) = (None, false);
                at += ending.len();
                continue;
            }
            let mut word = None;
            match byte {
                _ if byte.is_ascii_alphanumeric() || byte == b'_' => {
                    let length = name_length(rest);
                    // As in `java -Dmax.poll.records=5`.
                    let is_option = byte == b'D' && text[..at].ends_with('-');
                    let name = rest[usize::from(is_option)..length].trim_end_matches(['.', '-']);
                    word = Some((name, None, length));
                }
                _ if opens_string(text, at) => match string_length(rest) {
                    Some(length) => {
                        word = Some((&rest[1..length - 1], Some(char::from(byte)), length))
                    }
                    None if rest[1..].starts_with(|c: char| c.is_ascii_alphabetic()) => {
                        let length = name_length(&rest[1..]) + 1;
                        word = Some((&rest[1..length], Some(char::from(byte)), length));
                    }
                    None => {}
                },
                b'(' if !context.is_commented => self.enter(Call::named(last_word, context.line)),
                b')' if !context.is_commented => drop(self.calls.pop()),
                b'}' => {
                    self.item = Item::Fresh;
                    self.levels.close(context.indent);
                }
                b'/' if rest.starts_with("/>") => self.item = Item::Fresh,
                _ => {
                    if let Some(ending) =
                        comment_at(text, at).filter(|_| !context.is_commented && !context.is_inner)
                    {
                        // What looks like the start of a long comment may be part of a password.
                        self.comment_ending =
                            Some(ending).filter(|ending| !ending.is_empty() && !context.is_hushed);
                        context.is_commented = true;
                    }
                }
            }
            let Some((name, quote, length)) = word else {
                at += 1;
                continue;
            };
            let opener = if text[..at].trim_end().ends_with(['(', '[']) { last_word } else { "" };
            let after = &rest[length..];
            let start =
                context.end - rest.len() + usize::from(quote.is_none() && !rest.starts_with(name));
            let span = start..context.end - after.len();
            let left = self.word((name, quote, span), opener, after, context);
            let left = left.unwrap_or(after.len());
            at = text.len() - left;
            last_word = if quote.is_none() { name } else { "" };
        }
    }

    fn enter(&mut self, call: Call) {
        if self.calls.len() < DEEPEST_CALL {
            self.calls.push(call);
        }
    }

    /// If a value was taken, how much of the line is left after it.
    fn word(
        &mut self,
        (name, quote, span): (&str, Option<char>, Range<usize>),
        opener: &str,
        after: &str,
        context: &mut Context,
    ) -> Option<usize> {
        if !name.bytes().all(|byte| is_name_part(byte) || b"[]".contains(&byte)) {
            self.look_into(name, span.start + 1, context);
            return None;
        }
        // Kafka Streams wraps a key, as in `put(consumerPrefix(KEY), 5)`.
        let wrapper = opener.rsplit('.').next().filter(|call| call.ends_with("Prefix"));
        let call = self.calls.last().copied();
        let after = match wrapper.and(after.strip_prefix(')')) {
            Some(rest) if rest.starts_with(',') => {
                self.calls.pop();
                rest
            }
            _ => after,
        };
        let (separator, rest) = match separator(after) {
            Some((Separator::Loose, "{")) => (Separator::Colon, "{"),
            other => other?,
        };
        let is_firm = matches!(separator, Separator::Equals | Separator::Colon);
        if name.len() > LONGEST_NAME
            || !name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '[')
            || (!is_firm && name.len() < 8)
            || (!is_firm
                && quote.is_none()
                && !name.ends_with("_CONFIG")
                && look_up(name).is_none())
        {
            return None;
        }
        let is_bracketed = name.contains('[');
        let mut name = if is_bracketed {
            name.replace('[', ".")
                .replace(']', "")
                .replace("..", ".")
                .trim_start_matches('.')
                .into()
        } else {
            String::from(name)
        };
        let mut is_item = false;
        if (name == "value" || name == "valueFrom")
            && let Some(setting) = self.item_value(rest)
        {
            if name == "valueFrom" {
                self.pair(
                    &Pair { full: self.levels.path.clone() + &setting, ..Pair::dumped(&setting) },
                    "${}",
                    context,
                );
                return Some(rest.len());
            }
            (name, is_item) = (setting, true);
        } else if is_firm
            && (name == "name" || name == "key")
            && let Some(left) = self.item_name(rest, context)
        {
            return Some(left);
        }
        let is_spelt_plainly = match name.contains(|c: char| c.is_ascii_lowercase()) {
            true => {
                name.contains(['.', '-']) && !name[1..].contains(|c: char| c.is_ascii_uppercase())
            }
            false => !name.ends_with("_CONFIG"),
        };
        let mut pair = Pair {
            full: if context.is_logged {
                name.clone()
            } else {
                [self.levels.path.as_str(), &name].concat()
            },
            is_plain: is_bracketed
                || (quote.is_none() && (is_spelt_plainly || self.levels.path.contains("spring."))),
            name,
            quote,
            separator,
            opener: opener.chars().take(LONGEST_NAME).collect(),
            call,
            is_item,
            span: Some(span),
            spot: None,
        };
        let is_arrow = separator == Separator::Arrow(" => ");
        let is_constant = pair.name.ends_with("_CONFIG");
        let known = look_up(&pair.full);
        let is_pair = match separator {
            Separator::Equals => true,
            // Otherwise it is a host and a port, or a user and a password.
            Separator::Colon => {
                known.is_some()
                    || quote.is_some()
                    || rest.is_empty()
                    || rest.starts_with(['{', '"', '\''])
                    || after[..after.len() - rest.len()].ends_with([' ', '\t'])
            }
            Separator::Arrow(_) => {
                let is_logstashs = |name: Name| is_arrow && name.style == Style::Snake;
                quote.is_some()
                    || is_constant
                    || known.is_some_and(|name| pair.is_plain || is_logstashs(name))
            }
            Separator::Comma if pair.call == Some(Call::Getter) => false,
            Separator::Comma => {
                is_constant
                    || (quote.is_some()
                        && (known.is_some()
                            || (pair.call == Some(Call::Setter) && !opener.is_empty())))
            }
            Separator::Bracket => {
                known.is_some() && !rest.starts_with(')') && pair.name.contains('.')
            }
            Separator::Loose => known.is_some_and(|known| known.style == Style::Dotted),
        };
        if !is_pair {
            return None;
        }
        let left = match known.map(|known| known.meaning) {
            Some(meaning) => Some(self.known_value(&mut pair, meaning, rest, context)),
            None => self.other_value(&pair, rest, context),
        };
        context.has_had_pair = true;
        if separator == Separator::Bracket {
            self.enter(Call::Other);
        }
        left
    }

    /// A string can hold a setting whole, as in an annotation or a list of environment variables.
    pub(super) fn look_into(&mut self, string: &str, column: usize, context: &Context) {
        let text = string.trim_start_matches([' ', '-']);
        if !context.is_inner
            && begins_pair(text)
            && look_up(text[..name_length(text)].trim_start_matches('D')).is_some()
        {
            let end = column + string.len();
            let mut inner = Context { is_inner: true, is_hushed: true, end, ..context.clone() };
            self.walk(string, &mut inner);
        }
    }
}
