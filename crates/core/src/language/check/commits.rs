//! Warns of a way to commit that does not count, or that no recording confirms.

use crate::language::error::ParseError;
use crate::language::lex::line::Line;
use crate::language::plan::Plan;
use crate::language::plan::config::Config;
use crate::vocabulary::{Key, OnRevoke};

pub(super) fn warnings(plan: &Plan, lines: &[Line]) -> impl Iterator<Item = ParseError> {
    let warning = |key: Key, applies: fn(&Config) -> bool, cause: &str| {
        let mut pairs = lines.iter().flat_map(|line| &line.pairs);
        let pair = plan.sets(key).then(|| pairs.find(|pair| pair.key.is(key.name())))??;
        Config::of_each_start(plan)
            .any(|(.., config)| applies(&config))
            .then(|| pair.key.error(cause))
    };
    let overruled = warning(
        Key::Commit,
        |config| config.auto_commit && config.written.get(Key::Commit).is_some(),
        "`commit` has no effect on a consumer without `enable.auto.commit=false`",
    );
    let unconfirmed = warning(
        Key::OnRevoke,
        |config| config.on_revoke == OnRevoke::Commit && !config.profile.has(Key::Commit),
        "`on-revoke=commit` is confirmed only against Java's client, so this run may differ from a real one",
    );
    overruled.into_iter().chain(unconfirmed)
}
