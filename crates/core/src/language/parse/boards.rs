//! Works out the consumers and the partitions that each `place=` asks about.

use crate::language::error::{ParseError, Parsed};
use crate::language::plan::Plan;
use crate::language::plan::action::Action;
use crate::language::plan::config::Config;
use crate::language::plan::script::{Board, Task};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{GroupId, Key, Partition, Verb};
use alloc::{format, string::String};

/// More would not fit on a phone.
const MOST_CONSUMERS: usize = 6;
const MOST_PARTITIONS: usize = 12;
/// Each goes through all the actions.
const MOST_BOARDS: usize = 50;

pub(super) fn lay_out(plan: &mut Plan) -> Parsed<()> {
    let mut count = 0;
    for index in 1..plan.script.steps.len() {
        let asked = &plan.script.steps[index - 1];
        let Task::Place(Board { group, .. }) = asked.task else { continue };
        count += 1;
        let board = match count <= MOST_BOARDS {
            true => board(plan, group, plan.script.steps[index].at),
            false => {
                Err(format!("this is past the limit of {MOST_BOARDS} questions with `place=`"))
            }
        };
        let board = board.map_err(|cause| ParseError { line: asked.line, column: 1, cause })?;
        plan.script.steps[index - 1].task = Task::Place(board);
    }
    Ok(())
}

fn board(plan: &Plan, group: GroupId, at: Millis) -> Result<Board, String> {
    let mut counts = plan.topics.map(|topic| topic.partitions);
    let mut homes = plan.consumers.map(|_| GroupId::default());
    let mut is_running = plan.consumers.map(|_| false);
    for timed in plan.actions.iter().take_while(|timed| timed.at <= at) {
        match timed.action {
            Action::Start(id, ref settings) => {
                is_running[id] = true;
                homes[id] = settings.get(Key::Group).map_or(homes[id], |_| settings.group());
            }
            Action::Consumer(Verb::Close | Verb::Crash, id) => is_running[id] = false,
            Action::Partitions(topic, count) => counts[topic] = count,
            _ => {}
        }
    }
    let topics = Config::of_group(plan, group).topics;
    let board = Board {
        group,
        consumers: plan
            .consumers
            .ids()
            .filter(|&id| is_running[id] && homes[id] == group)
            .collect(),
        partitions: topics.iter().flat_map(|&topic| Partition::all(topic, counts[topic])).collect(),
    };
    let (consumers, partitions) = (board.consumers.len(), board.partitions.len());
    if !(2..=MOST_CONSUMERS).contains(&consumers) || partitions > MOST_PARTITIONS {
        return Err(format!(
            "`place=` takes 2 to {MOST_CONSUMERS} consumers and at most {MOST_PARTITIONS} partitions. At the next step, the group has consumers: {consumers}, partitions: {partitions}"
        ));
    }
    Ok(board)
}
