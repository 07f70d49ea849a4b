//! The predictions of module 6.1.

use super::Topic;
use super::prediction::{Prediction, after, options};
use crate::core::dice::Dice;
use crate::core::vocabulary::time::spoken;

pub(super) static TOPICS: [Topic; 3] = [
    Topic {
        name: "auto-commit",
        title: "When the client commits",
        chapter: "inside-poll",
        draw: auto_commit,
    },
    Topic { name: "rejoin", title: "When a member rejoins", chapter: "inside-poll", draw: rejoin },
    Topic { name: "sizing", title: "Sizing a batch", chapter: "poll-deadline", draw: sizing },
];

fn auto_commit(dice: &mut Dice) -> Prediction {
    let records = dice.pick(&[2, 5, 40, 60]);
    Prediction {
        run: format!(
            "topic jobs partitions=1 rate=0 backlog=80\ngroup mailer work=1s max.poll.records={records}\nat 0s start c1"
        ),
        shown: ",bookmarks,timers",
        prompt: format!(
            "c1 began on a backlog 11 s ago. A record takes 1 s, max.poll.records is {records}, and the client commits automatically, every 5 s. How many of its records are committed in another 15 s?"
        ),
        options: options([
            ("None", "mailer lag=80"),
            ("Most of those that are done", "mailer lag<=65"),
        ]),
        until: after(14),
        explanation: format!(
            "An automatic commit happens only in poll(), which c1 calls every {records} s."
        ),
    }
}

fn rejoin(dice: &mut Dice) -> Prediction {
    let records = dice.pick(&[14, 16, 40, 60]);
    Prediction {
        run: format!(
            "topic jobs partitions=2 rate=0 backlog=160\ngroup mailer work=1s max.poll.records={records}\nat 0s start c1\nat 15s start c2"
        ),
        shown: ",coordinator,state,timers",
        prompt: format!(
            "c1 has both partitions, and is 11 s into a batch that takes {records} s. It sends a heartbeat every 3 s. c2 is about to join. Will it have a partition 8 s later?"
        ),
        options: options([("Yes", "c2 count=1"), ("No", "c2 count=0")]),
        until: after(8),
        explanation: format!(
            "A heartbeat only brings the news. c1 gives up partitions in its next poll(), which is {} s away.",
            records - 11
        ),
    }
}

fn sizing(dice: &mut Dice) -> Prediction {
    let (records, work) =
        dice.pick(&[(10, 2_000), (20, 2_000), (40, 500), (80, 500), (100, 200), (200, 200)]);
    Prediction {
        run: format!(
            "topic jobs partitions=1 rate=0 backlog=500\ngroup mailer work={work}ms max.poll.records={records} max.poll.interval.ms=30s session.timeout.ms=10s\nat 0s start c1"
        ),
        shown: ",coordinator,state,timers",
        prompt: format!(
            "c1 has a long backlog. A record takes {}, max.poll.records is {records}, the session 10 s, and max.poll.interval.ms 30 s. Does it keep its place?",
            spoken(work)
        ),
        options: options([("Yes", "c1 member=yes"), ("No", "c1 member=no")]),
        until: after(22),
        explanation: format!(
            "A batch takes {}, and must end within max.poll.interval.ms. The session asks only for heartbeats, which another thread sends.",
            spoken(records * work)
        ),
    }
}
