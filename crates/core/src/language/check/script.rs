//! Refuses teaching lines that do not fit together.

use crate::language::error::{ParseError, Parsed};
use crate::language::plan::script::{Script, Step, Task};

pub(super) fn check(script: &Script) -> Parsed<()> {
    if let Some(goal) = script
        .goals
        .first()
        .filter(|_| !matches!(script.steps[..], [Step { task: Task::Read, .. }]))
    {
        let cause = "a challenge has exactly one `step`, its brief, and no `ask` or `try`".into();
        return Err(ParseError { line: goal.checks[0].line, column: 1, cause });
    }
    for (index, step) in script.steps.iter().enumerate() {
        let cause = match &step.task {
            Task::Ask(options) if options.len() < 2 => {
                "an `ask` needs at least two `option` lines after it"
            }
            Task::Ask(_) | Task::Place(_) | Task::Try(_) if index + 1 == script.steps.len() => {
                "a `step` must follow, to show what happens"
            }
            _ => continue,
        };
        return Err(ParseError { line: step.line, column: 1, cause: cause.into() });
    }
    Ok(())
}
