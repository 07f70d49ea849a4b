//! Where a key and its value stand in their line, so that a fix can change them or put another beside them.
//!
//! A line may hold a secret too. Of its text, only what is safe to show is kept.

use super::cursor::{Separator, comment_at};
use super::levels::{Call, spring_levels};
use super::names::{Kind, Name, Style};
use super::note::{free_words, held_name};
use super::pairs::{Context, Pair};
use super::secrets::{is_familiar, is_secret};
use crate::edit::Dialect;

/// Stands for text that is not shown.
pub const HIDDEN: &str = "…";

/// A line from 1, and a byte in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// How a further key would be written beside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// In a line of its own, like this one's.
    Statement,
    /// With a comma between them.
    Element,
    /// After this, and with a space between them.
    Flag(&'static str),
    /// As another `name` and `value` in a YAML list. This one's name is in that line, after that margin.
    Item { line: usize, margin: String },
    /// In the line after this one, which makes the object that it sets.
    Constructor,
    /// We cannot tell.
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    pub start: Position,
    pub value_column: usize,
    pub end: Position,
    pub dialect: Dialect,
    pub shape: Shape,
    pub call: Option<Call>,
    /// The line is `margin`, `before`, `name`, `between`, `old` and `after`. `None` is not shown.
    pub margin: String,
    pub before: Option<String>,
    pub name: String,
    pub between: String,
    pub old: Option<String>,
    pub after: Option<String>,
    /// What stands around `old`, if that is only the default of a variable.
    pub fallback: (String, String),
    /// What the name has before the key's own, if a further key can have it too.
    pub prefix: Option<String>,
    pub quote: Option<char>,
    pub value_quote: Option<char>,
    /// Where a comma after it ends, or else where the comma before it stands.
    pub comma: Option<Position>,
    /// Spring's levels, as they are written.
    pub levels: Option<String>,
    /// The lines of the outermost and the innermost YAML heading of Spring's that it stands under.
    pub headings: Option<(usize, usize)>,
}

/// What the scanner knows of a line besides its text.
pub struct Surroundings<'a> {
    pub line: &'a str,
    pub margin: usize,
    pub is_in_yaml: bool,
    pub headings: Option<(usize, usize)>,
    pub comma_before: Option<Position>,
    pub item: Option<(usize, String)>,
}

impl Spot {
    /// The value is the `length` bytes from `column`. It is not shown until it is known to be a setting's.
    pub fn new(
        name: &Name,
        pair: &Pair,
        (column, length): (usize, usize),
        context: &Context,
        around: Surroundings,
    ) -> Option<Self> {
        let (line, span) = (around.line, pair.span.clone()?);
        let dialect = dialect(name, pair, around.is_in_yaml)?;
        let is_code = dialect.is_code();
        let (written, value) = (line.get(span.clone())?, line.get(column..column + length)?);
        let (before, after) = (line.get(around.margin..span.start)?, line.get(column + length..)?);
        let comment = (0..after.len()).find(|&at| comment_at(after, at).is_some() && at > 0);
        let bare_after = after[..comment.unwrap_or(after.len())].trim_end();
        let prefix = name.prefix.get(pair.full.len() - pair.name.len()..);
        let is_shown = prefix.is_none_or(|prefix| may_show_prefix(prefix, dialect));
        let comma = after.trim_start().strip_prefix(',').map(|rest| Position {
            line: context.line,
            column: line.len() - rest.trim_start().len(),
        });
        let comma_before = match before.trim_end().strip_suffix(',') {
            Some(rest) => Some(Position { line: context.line, column: around.margin + rest.len() }),
            None => around.comma_before.filter(|_| before.is_empty()),
        };
        let mut spot = Self {
            start: Position { line: context.line, column: span.start },
            value_column: column,
            end: Position { line: context.line, column: column + length },
            dialect,
            shape: Shape::Other,
            call: pair.call,
            margin: line[..around.margin].into(),
            before: side(before, is_code, context.is_inner),
            name: match (is_shown, prefix) {
                (false, Some(prefix)) => written.replacen(prefix, HIDDEN, 1),
                _ => written.into(),
            },
            between: line.get(span.end..column)?.into(),
            old: None,
            after: side(bare_after, is_code, context.is_inner),
            fallback: Default::default(),
            prefix: prefix.filter(|_| is_shown).map(String::from),
            quote: pair.quote,
            value_quote: value.chars().next().filter(|first| "\"'".contains(*first)),
            comma: comma.or(comma_before),
            levels: spring_part(name.prefix),
            headings: around.headings,
        };
        if !is_shown && spot.name == written {
            spot.name = name.row.into();
        }
        spot.shape = spot.shape(pair, before, context, &around);
        Some(spot)
    }

    /// Sarama's `config := sarama.NewConfig()`.
    pub fn constructor(line: &str, margin: usize, number: usize) -> Option<Self> {
        let (receiver, _) = line[margin..].split_once("= sarama.NewConfig()")?;
        let receiver = receiver.trim_end_matches([' ', ':']).trim_start_matches("var ");
        let start = Position { line: number, column: margin };
        is_identifier(receiver).then(|| Self {
            start,
            value_column: margin,
            end: start,
            dialect: Dialect::Sarama,
            shape: Shape::Constructor,
            call: None,
            margin: line[..margin].into(),
            before: Some(String::new()),
            name: String::new(),
            between: " = ".into(),
            old: None,
            after: Some(String::new()),
            fallback: Default::default(),
            prefix: Some(format!("{receiver}.")),
            quote: None,
            value_quote: None,
            comma: None,
            levels: None,
            headings: None,
        })
    }

    fn shape(&self, pair: &Pair, before: &str, context: &Context, around: &Surroundings) -> Shape {
        let after = self.after.as_deref();
        let is_listed = self.margin.trim_end().ends_with('-');
        let statement_if = |is_alone| if is_alone { Shape::Statement } else { Shape::Other };
        if pair.is_item {
            let item = around.item.clone().filter(|_| before.is_empty() && after == Some(""));
            return item.map_or(Shape::Other, |(line, margin)| Shape::Item { line, margin });
        }
        if context.is_inner {
            return statement_if(is_listed && before.len() == 1 && after == Some(before));
        }
        if let Some(flag) = ["-D", "-X ", "--consumer-property ", "-e ", "--"]
            .into_iter()
            .find(|flag| around.line[..self.start.column].ends_with(flag))
        {
            return Shape::Flag(flag);
        }
        let is_whole_line = self.before.is_some() && after == Some("");
        let is_call = !pair.opener.is_empty() && pair.call == Some(Call::Setter);
        let has_receiver = self.prefix.as_ref().is_some_and(|prefix| prefix.contains('.'));
        let is_one_statement = self.before.is_some()
            && !before.contains(' ')
            && after.is_some_and(|after| {
                let brackets = before.matches('(').count() == after.matches(')').count();
                brackets && !after.contains(['}', '=']) && after.matches(';').count() <= 1
            });
        match (self.dialect, pair.separator) {
            (_, Separator::Loose | Separator::Bracket) | (Dialect::Go, _) => Shape::Other,
            (_, Separator::Colon) if is_listed => Shape::Other,
            (Dialect::Plain | Dialect::Environment | Dialect::Logstash, _)
                if pair.quote.is_none() || around.is_in_yaml =>
            {
                statement_if(is_whole_line)
            }
            (_, Separator::Colon) if around.is_in_yaml => statement_if(is_whole_line),
            (_, Separator::Comma) if pair.opener.ends_with("entry") => {
                statement_if(is_one_statement && after == Some("),"))
            }
            (_, Separator::Comma) if is_call => statement_if(is_one_statement),
            (_, Separator::Comma) if pair.call != Some(Call::MapOf) => Shape::Other,
            (Dialect::Sarama, _) => statement_if(is_one_statement),
            (_, Separator::Equals) if before.ends_with('[') || has_receiver => {
                statement_if(is_one_statement && self.dialect != Dialect::Python)
            }
            // Outside a call, it is a variable of that name.
            (Dialect::Python | Dialect::JavaScript | Dialect::Constant, Separator::Equals)
                if pair.call.is_none() && self.comma.is_none() =>
            {
                Shape::Other
            }
            _ => Shape::Element,
        }
    }

    /// Nothing else stands in its line.
    pub fn is_alone(&self) -> bool {
        match self.shape {
            Shape::Statement | Shape::Item { .. } | Shape::Constructor => true,
            Shape::Element => {
                self.before.as_deref() == Some("")
                    && matches!(self.after.as_deref(), Some("" | ","))
            }
            Shape::Flag(_) | Shape::Other => false,
        }
    }
}

fn dialect(name: &Name, pair: &Pair, is_in_yaml: bool) -> Option<Dialect> {
    Some(match name.style {
        Style::Upper => Dialect::Environment,
        Style::Constant => Dialect::Constant,
        _ if spring_levels(name.prefix).is_some() => Dialect::Plain,
        Style::Dotted | Style::Dashed if pair.is_plain || is_in_yaml => Dialect::Plain,
        Style::Dotted => Dialect::Quoted,
        Style::Dashed => return None,
        Style::Snake if pair.separator == Separator::Arrow(" => ") && pair.quote.is_none() => {
            Dialect::Logstash
        }
        Style::Snake if name.kind == Kind::Common && !name.row.ends_with(".id") => return None,
        Style::Snake => Dialect::Python,
        Style::Camel => Dialect::JavaScript,
        Style::Pascal if matches!(name.kind, Kind::Only(client) if Dialect::Sarama.suits(client)) => {
            Dialect::Sarama
        }
        Style::Pascal if name.kind == Kind::Common && !pair.name.ends_with("Id") => Dialect::Go,
        Style::Pascal => Dialect::DotNet,
    })
}

fn is_identifier(text: &str) -> bool {
    let is_part = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
    (1..=60).contains(&text.len()) && text.bytes().all(is_part) && !is_secret(text)
}

/// Code's receivers and the names of bindings are the only words of the writer's own that are shown.
fn may_show_prefix(prefix: &str, dialect: Dialect) -> bool {
    let unheld = held_name(prefix).filter(|name| is_identifier(name));
    let unheld = unheld.map_or(prefix.into(), |name| prefix.replacen(name, "", 1));
    is_familiar(&unheld)
        || (matches!(dialect, Dialect::Sarama | Dialect::DotNet) && is_identifier(prefix))
}

/// The text on one side of a pair, if it can hold no value.
fn side(text: &str, is_code: bool, is_inner: bool) -> Option<String> {
    let quotes = text.matches(['"', '\'', '`']).count();
    let has_number = text.as_bytes().windows(3).any(|run| run.iter().all(u8::is_ascii_digit));
    let is_safe = match is_code {
        true => text.len() <= 100 && !has_number && !is_secret(text) && !text.contains(['#', '/']),
        false => free_words(text).iter().all(|word| matches!(word.as_str(), "d" | "x" | "java")),
    };
    (is_safe && quotes <= usize::from(is_inner) && text.is_ascii()).then(|| text.into())
}

/// `prefix` from its `spring.` on, if it may be shown.
pub fn spring_part(prefix: &str) -> Option<String> {
    let start = prefix.rfind("spring.").or_else(|| prefix.rfind("SPRING_"))?;
    Some(prefix[start..].into()).filter(|part: &String| may_show_prefix(part, Dialect::Plain))
}
