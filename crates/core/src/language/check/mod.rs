//! What can be judged only of a whole plan: its script, its cost, and its warnings.

mod bounds;
mod budget;
mod commits;
mod lacking;
mod script;
mod unconfirmed;
mod warnings;

use super::error::Parsed;
use super::lex::line::Line;
use super::plan::Plan;
use crate::vocabulary::Key;
use alloc::vec::Vec;

/// The plan with its warnings, unless it must be refused.
pub fn checked(plan: Plan, lines: &[Line]) -> Parsed<Plan> {
    script::check(&plan.script)?;
    budget::check(&plan)?;
    let may_lack =
        [Key::Client, Key::RebalanceTimeout, Key::ReadTimeout].iter().any(|&key| plan.sets(key));
    let mut doubts = if may_lack { lacking::warnings(&plan, lines) } else { Vec::new() };
    doubts.extend(bounds::warnings(&plan, lines));
    if plan.sets(Key::Client) {
        doubts.extend(unconfirmed::warnings(&plan));
    }
    if plan.sets(Key::Commit) {
        doubts.extend(commits::warning(&plan, lines));
    }
    Ok(Plan { warnings: warnings::collect(lines, doubts), ..plan })
}
