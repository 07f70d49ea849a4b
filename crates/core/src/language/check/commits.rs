//! Warns of a `commit=` that automatic commits make void.

use crate::language::error::ParseError;
use crate::language::lex::line::Line;
use crate::language::plan::Plan;
use crate::language::plan::config::Config;
use crate::vocabulary::Key;

pub(super) fn warning(plan: &Plan, lines: &[Line]) -> Option<ParseError> {
    let mut pairs = lines.iter().flat_map(|line| &line.pairs);
    let pair = pairs.find(|pair| pair.key.is(Key::Commit.name()))?;
    let is_void = |config: Config| config.auto_commit && config.written.get(Key::Commit).is_some();
    Config::of_each_start(plan).any(|(.., config)| is_void(config)).then(|| {
        pair.key.error("`commit` has no effect on a consumer without `enable.auto.commit=false`")
    })
}
