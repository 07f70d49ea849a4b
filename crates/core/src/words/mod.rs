//! Puts events into words, for the page and the terminal alike.

mod advice;
mod captions;
pub mod describe;
mod log;
mod messages;
mod notes;
mod upcoming;

pub use advice::{Advice, advice};
pub use captions::{Caption, Weight, caption, refusal};
pub use log::{Level, LogLine, log_line};
pub use messages::{fields, label};
pub use notes::{Difference, difference};
pub use upcoming::upcoming;

use crate::language::Plan;
use crate::vocabulary::{Fact, Partition, Partitions, Rules, Value};
use alloc::{format, string::String, vec::Vec};

pub fn rules_title(model: Rules) -> &'static str {
    match model {
        Rules::Course => "Course",
        Rules::Classic => "Kafka classic",
        Rules::Consumer => "KIP-848",
    }
}

/// A fact's value, as a clause about the past.
pub fn fact(name: &str, fact: Fact, value: &Value) -> String {
    match fact {
        Fact::Count => format!("{name} held {value} of the partitions"),
        Fact::Unread => format!("{value} of the partitions had no reader"),
        Fact::Rebalances => {
            format!("there were {value} rebalances, counting the one that formed the group")
        }
        Fact::Duplicates => format!("{value} records were processed twice"),
        Fact::Processed => format!("{value} records were processed"),
        Fact::Starts => format!("{name} was started {value} times"),
        _ => format!("the {fact} of {name} was {value}"),
    }
}

/// `1 member`, `2 members`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `partition 0`, `partitions 0–2, 5`, `orders 0, 1 and payments 2`; a long list becomes a count.
pub fn partitions(plan: &Plan, partitions: &Partitions) -> String {
    let numbers = |topic: &[Partition]| {
        let run = |run: &[Partition]| match run {
            [first, _, .., last] => format!("{}–{}", first.index, last.index),
            _ => run
                .iter()
                .map(|partition| format!("{}", partition.index))
                .collect::<Vec<_>>()
                .join(", "),
        };
        topic.chunk_by(|a, b| a.index + 1 == b.index).map(run).collect::<Vec<_>>().join(", ")
    };
    let text = match partitions.len() {
        0 => return "no partitions".into(),
        1 if plan.topics.len() == 1 => format!("partition {}", partitions[0].index),
        _ if plan.topics.len() == 1 => format!("partitions {}", numbers(partitions)),
        _ => {
            let topics = partitions.chunk_by(|a, b| a.topic == b.topic);
            topics
                .map(|topic| format!("{} {}", plan.topics[topic[0].topic].name, numbers(topic)))
                .collect::<Vec<_>>()
                .join(" and ")
        }
    };
    if text.len() > 36 { counted(partitions.len() as u64, "partition") } else { text }
}
