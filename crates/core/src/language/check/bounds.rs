//! Warns of a KIP-848 session or heartbeat with which a real broker would not start.

use crate::language::error::ParseError;
use crate::language::grammar::broker_keys::BrokerKey;
use crate::language::grammar::keywords::Keyword;
use crate::language::lex::line::{Line, Pair};
use crate::language::plan::Plan;
use crate::vocabulary::time::literal;
use alloc::{format, vec::Vec};

pub(super) fn warnings(plan: &Plan, lines: &[Line]) -> Vec<ParseError> {
    let warning = |pair: &Pair| {
        let key = BrokerKey::named(&pair.key.text)?;
        let bound = plan.broker_settings.unwritten_bound(key)?;
        let (value, usual) =
            (literal(plan.broker_settings.get(key)), literal(bound.default_value()));
        Some(pair.value.error(format!(
            "a real broker would also need `{bound}={value}` to start (the default is {usual}); this run assumes that it is set"
        )))
    };
    let brokers = lines.iter().find(|line| line.keyword() == Some(Keyword::Brokers));
    brokers.iter().flat_map(|line| &line.pairs).filter_map(warning).collect()
}
