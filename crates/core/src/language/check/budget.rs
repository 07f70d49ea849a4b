//! Refuses a scenario whose run is sure to be too much work, before any of it is done.

use crate::language::error::{ParseError, Parsed};
use crate::language::plan::Plan;
use crate::language::plan::config::Config;
use crate::vocabulary::{Key, limits};
use alloc::format;

pub(super) fn check(plan: &Plan) -> Parsed<()> {
    let line = plan.actions.last().map_or(1, |timed| timed.line);
    let mut picked = 0;
    for (.., config) in Config::of_each_start(plan).take_while(|_| plan.sets(Key::Assign)) {
        picked += config.assign.map_or(0, |partitions| partitions.len());
        if picked > limits::PICKED {
            let cause = format!(
                "this is past the limit of {} partitions that consumers pick by hand",
                limits::PICKED
            );
            return Err(ParseError { line, column: 1, cause });
        }
    }
    plan.affordable_until(plan.last_line_at()).map_err(|cause| ParseError {
        line,
        column: 1,
        cause,
    })
}
