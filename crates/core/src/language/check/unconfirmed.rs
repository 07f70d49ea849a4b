//! Warns where a run rests on a part of a client's profile that recordings have not confirmed.

use crate::language::error::ParseError;
use crate::language::plan::Plan;
use crate::language::plan::situations::{Encounter, encounters};
use alloc::format;

pub(super) fn warnings(plan: &Plan) -> impl Iterator<Item = ParseError> {
    let warning = |Encounter { client, situation, line }| {
        client.profile().unconfirmed.contains(&situation).then(|| ParseError {
            line,
            column: 1,
            cause: format!(
                "the behaviour of {} {situation} is not confirmed, so the real client may differ from this run",
                client.title()
            ),
        })
    };
    encounters(plan).into_iter().filter_map(warning)
}
