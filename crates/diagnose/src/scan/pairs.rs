//! A name that has a value, and the state of the line that it stands in.

use super::cursor::Separator;
use super::levels::Call;
use super::spot::Spot;
use super::tidy::Mark;
use std::ops::Range;

pub(super) const LONGEST_NAME: usize = 200;

/// What holds for a line, or for the rest of it.
#[derive(Clone, Default)]
pub struct Context {
    pub line: usize,
    pub indent: usize,
    pub mark: Mark,
    pub is_commented: bool,
    /// This may be part of a value, so nothing but recognised keys is taken from it.
    pub is_hushed: bool,
    pub is_logged: bool,
    /// Inside a string, such as `"max.poll.records:5"`.
    pub is_inner: bool,
    pub has_had_pair: bool,
    /// Where in the line the text that is being walked ends.
    pub end: usize,
}

impl Context {
    pub fn at(line: usize) -> Self {
        Self { line, ..Self::default() }
    }
}

/// A name, with what stands around it.
#[derive(Clone)]
pub struct Pair {
    pub name: String,
    /// With the levels that it stands under.
    pub full: String,
    pub quote: Option<char>,
    pub separator: Separator,
    /// The word before the bracket that it stands in: `props.put`, or `conf` for `conf["…"]`.
    pub opener: String,
    pub call: Option<Call>,
    /// A bare word after it is text, as in properties and YAML, and no variable.
    pub is_plain: bool,
    /// The line has `value`, and the name came before it.
    pub is_item: bool,
    /// Where the name stands in its line, with its quotes.
    pub span: Option<Range<usize>>,
    pub spot: Option<Spot>,
}

impl Pair {
    pub fn dumped(name: &str) -> Self {
        let (name, full, opener) = (name.into(), name.into(), String::new());
        Self {
            name,
            full,
            quote: None,
            separator: Separator::Equals,
            opener,
            call: None,
            is_plain: true,
            is_item: false,
            span: None,
            spot: None,
        }
    }
}
