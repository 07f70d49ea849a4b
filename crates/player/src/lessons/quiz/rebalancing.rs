//! The predictions of module 4.1.

use super::prediction::{ASKED_AT, Prediction, after, options};
use super::{Topic, played};
use crate::core::dice::Dice;
use crate::core::trace::Scope;
use crate::core::vocabulary::GroupId;
use crate::core::vocabulary::time::literal;

pub(super) static TOPICS: [Topic; 3] = [
    Topic { name: "who-stops", title: "Who stops", chapter: "cooperative", draw: who_stops },
    Topic { name: "how-long", title: "For how long", chapter: "eager", draw: how_long },
    Topic {
        name: "callbacks",
        title: "Which callbacks run",
        chapter: "cooperative",
        draw: callbacks,
    },
];

/// Each setting, and whether it makes a rebalance eager.
const SETTINGS: [(&str, bool); 4] = [
    ("partition.assignment.strategy=range", true),
    ("partition.assignment.strategy=sticky", true),
    ("partition.assignment.strategy=cooperative-sticky", false),
    ("group.protocol=consumer", false),
];

fn who_stops(dice: &mut Dice) -> Prediction {
    let (setting, is_eager) = dice.pick(&SETTINGS);
    let explanation = match is_eager {
        true => {
            "This assignor is eager. c1 gives up everything before it rejoins, and the rebalance then waits for c2."
        }
        false => {
            "With cooperative-sticky, and under KIP-848, a member gives up only what is to move. It reads the rest throughout."
        }
    };
    Prediction {
        run: format!(
            "topic orders partitions=4 rate=2\ngroup billing {setting}\nat 0s start c1 c2\nat 15s stall c2\nat 15s start c3"
        ),
        shown: ",coordinator,state",
        prompt: format!(
            "c1 and c2 have two partitions each, with {setting}. c3 is about to join, just as c2 begins a batch that takes a minute. What does c1 do 8 s later?"
        ),
        options: options([("It reads nothing", "c1 count=0"), ("It reads on", "c1 count>=1")]),
        until: after(8),
        explanation: explanation.into(),
    }
}

fn how_long(dice: &mut Dice) -> Prediction {
    let (batch, deadline) = dice.pick(&[(5, 10), (5, 20), (10, 20), (20, 5), (20, 10)]);
    Prediction {
        run: format!(
            "topic orders partitions=3 rate=1\ngroup billing max.poll.interval.ms={deadline}s\nat 0s start c1..c3\nat 15s stall c2\nat 15s close c3\nat {} resume c2",
            literal(after(batch))
        ),
        shown: ",coordinator,state,timers",
        prompt: format!(
            "The assignor is range, the session 45 s, and max.poll.interval.ms {deadline} s. c3 is about to leave, just as c2 begins a batch that takes {batch} s. For about how long does c1 stop?"
        ),
        // All three partitions are unread for that long, and were for 6 s at the start.
        options: options([
            ("5 s", "billing unread-seconds<=40"),
            ("10 s", "billing unread-seconds>=41 unread-seconds<=62"),
            ("20 s", "billing unread-seconds>=63 unread-seconds<=110"),
            ("45 s", "billing unread-seconds>=111"),
        ]),
        until: after(batch.min(deadline) + 1),
        explanation: "An eager rebalance waits until c2 calls poll(), or its deadline passes. Its heartbeats go on, so the session plays no part.".into(),
    }
}

fn callbacks(dice: &mut Dice) -> Prediction {
    let (setting, is_eager) = dice.pick(&SETTINGS);
    let calm =
        format!("topic orders partitions=2 rate=2\ngroup billing {setting}\nat 0s start c1 c2");
    let seen = played(&calm, ASKED_AT).present().group(GroupId::default(), Scope::OUTLINE);
    // One more runs in c2, as it closes.
    let count = |in_c1: u64| format!("billing callbacks={}", seen.totals.callbacks + 1 + in_c1);
    let explanation = match is_eager {
        true => {
            "This assignor is eager. c1 revokes its own partition, only to be assigned it again with the other."
        }
        false => {
            "c1 has nothing to give up, so onPartitionsRevoked does not run. onPartitionsAssigned gets only the new partition."
        }
    };
    Prediction {
        run: format!("{calm}\nat 15s close c2"),
        shown: ",coordinator,state",
        prompt: format!(
            "c1 and c2 have a partition each, with {setting}. c2 is about to leave. Which callbacks run in c1?"
        ),
        options: vec![
            ("None".into(), count(0)),
            ("Only assigned".into(), count(1)),
            ("Revoked, then assigned".into(), count(2)),
        ],
        until: after(8),
        explanation: explanation.into(),
    }
}
