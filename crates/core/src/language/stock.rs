//! Reads free play as it opens, and the lines that its first buttons add, so that the page's first load needs no parser.
//!
//! It accepts only texts that have one reading and no mistake. The parser has every other.

use super::settings::Settings;
use super::{Action, Group, Plan, Timed, Topic, duration};
use crate::vocabulary::{BrokerId, ConsumerId, Id, Rules, Verb, limits};
use alloc::{format, sync::Arc, vec::Vec};

/// With one digit to a number, no text this short is past any limit.
const MOST_BYTES: usize = limits::NAME_CHARS;

pub fn plan(text: &str) -> Option<Plan> {
    let mut plan = Plan::empty();
    for (raw, line) in Some(text).filter(|own| own.len() <= MOST_BYTES)?.split('\n').zip(1..) {
        match (line, &Vec::from_iter(raw.split(' '))[..]) {
            (1, ["model", rules]) => plan.rules = Rules::named(rules)?,
            (2, ["topic", topic, partitions, rate]) => plan.topics.push(Topic {
                name: name(topic)?,
                partitions: digit(partitions, "partitions=")?,
                milli_rate: digit(rate, "rate=")? as u64 * 1000,
                backlog: 0,
                weights: Vec::new(),
            }),
            (3, ["group", group]) => {
                plan.groups.push(Group { name: name(group)?, settings: Settings::default() })
            }
            (4.., [""]) => {}
            (4.., ["at", time, verb, subject]) => {
                let in_order = plan.last_line_at()..=limits::RUN_TIME;
                let is_plain = time.bytes().all(|own| b"0123456789.ms".contains(&own));
                let at = duration(time).ok().filter(|at| is_plain && in_order.contains(at))?;
                for action in actions(&mut plan, Verb::named(verb)?, subject)? {
                    plan.actions.push(Timed { at, line, action });
                }
            }
            _ => return None,
        }
    }
    plan.every_topic = plan.topics.ids().collect();
    plan.topics_by_name = plan.every_topic.to_vec();
    (!plan.groups.is_empty()).then_some(plan)
}

fn actions(plan: &mut Plan, verb: Verb, subject: &str) -> Option<Vec<Action>> {
    if let Some(broker) = digit(subject, "broker-") {
        let action = Action::Broker(verb, BrokerId::at(broker - 1));
        return (verb <= Verb::Crash && broker <= plan.brokers).then(|| Vec::from([action]));
    }
    let (first, last) = subject.split_once("..").unwrap_or((subject, subject));
    let mut actions = Vec::new();
    for number in digit(first, "c")?..=digit(last, "c")? {
        if verb == Verb::Start && number == plan.consumers.len() + 1 {
            plan.consumers.push(format!("c{number}").into());
        }
        let consumer =
            Some(ConsumerId::at(number - 1)).filter(|_| number <= plan.consumers.len())?;
        actions.push(match verb {
            Verb::Start => Action::Start(consumer, Arc::default()),
            Verb::Close | Verb::Crash | Verb::Stall | Verb::Freeze | Verb::Cut | Verb::Resume => {
                Action::Consumer(verb, consumer)
            }
            _ => return None,
        });
    }
    Some(actions).filter(|own| !own.is_empty())
}

fn name(word: &str) -> Option<Arc<str>> {
    let is_letters =
        |part: &str| !part.is_empty() && part.bytes().all(|own| own.is_ascii_lowercase());
    (word != "none" && word.split('-').all(is_letters)).then(|| word.into())
}

/// The 1 to 9 that follows `stem`.
fn digit(word: &str, stem: &str) -> Option<usize> {
    match word.strip_prefix(stem)?.as_bytes() {
        &[digit @ b'1'..=b'9'] => Some((digit - b'0').into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::readings::as_typed;
    use crate::vocabulary::time;

    const FREE_PLAY: &str = include_str!("../../../../web/content/free-play.sim");

    fn is_read(text: &str) -> bool {
        plan(text).inspect(|plan| assert_eq!(Ok(plan), as_typed(text).as_ref(), "{text}")).is_some()
    }

    #[test]
    fn it_reads_free_play_with_three_presses() {
        let presses = "at 86398.999s freeze c1\nat 86399.001s crash broker-3\nat 1440m start c4\n";
        assert!(is_read(FREE_PLAY) && is_read(&format!("{FREE_PLAY}{presses}")));
    }

    #[test]
    fn what_it_reads_the_parser_reads_alike() {
        for word in
            ["the", "to", "null", "none", "broker", "broker-1", "rate", "rem", "c", "a-", ""]
        {
            for old in ["course", "orders", "order-processors", "3", "c1..c3", "0s"] {
                is_read(&FREE_PLAY.replacen(old, word, 1));
            }
        }
        let times = [0, 5, 12_345, 120_000, 3_723_004, 86_400_001].map(time::literal);
        let odd_times = ["0", ".5s", "5.s", "1.000s", "1..s", "5sm", "5"];
        let subjects = ["c1", "c4", "c5", "c2..c4", "c2..c2", "c3..c1", "broker-2", "broker-4"];
        let mut read = 0;
        for time in times.iter().map(|own| &**own).chain(odd_times) {
            for (verb, subject) in
                Verb::NAMES.iter().flat_map(|verb| subjects.map(|own| (verb, own)))
            {
                read += usize::from(is_read(&format!("{FREE_PLAY}at {time} {verb} {subject}\n")));
            }
        }
        assert!(read > 100, "{read}");
    }
}
