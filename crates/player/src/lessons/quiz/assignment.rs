//! The predictions of module 3.1.

use super::Topic;
use super::prediction::{Prediction, after, options};
use crate::core::dice::Dice;

pub(super) static TOPICS: [Topic; 3] = [
    Topic { name: "share", title: "Range and round-robin by hand", chapter: "range", draw: share },
    Topic { name: "idle", title: "Range over several topics", chapter: "round-robin", draw: idle },
    Topic { name: "moves", title: "What sticky saves", chapter: "sticky", draw: moves },
];

fn share(dice: &mut Dice) -> Prediction {
    let (assignor, partitions) =
        (dice.pick(&["range", "range", "roundrobin"]), dice.pick(&[5, 6, 7]));
    let explanation = match assignor {
        "range" => {
            "Range cuts the topic into one run for each member, in order. Those left over go to the first members."
        }
        _ => "Round-robin deals one partition at a time, so c2 gets every third, from P1 on.",
    };
    Prediction {
        run: format!(
            "topic orders partitions={partitions} rate=2\ngroup billing partition.assignment.strategy={assignor}\nat 0s start c1\nat 15s start c2 c3"
        ),
        shown: "",
        prompt: format!(
            "A topic has {partitions} partitions, from P0 on, and the assignor is {assignor}. c2 and c3 are about to join c1, and their ids sort in that order. What will c2 get?"
        ),
        options: options([
            ("P1 and P4", "c2 partitions=orders:1,4"),
            ("P2 and P3", "c2 partitions=orders:2,3"),
            ("P3 and P4", "c2 partitions=orders:3,4"),
        ]),
        until: after(6),
        explanation: explanation.into(),
    }
}

fn idle(dice: &mut Dice) -> Prediction {
    let (assignor, partitions, total) = dice.pick(&[
        ("range", 2, 3),
        ("range", 2, 4),
        ("range", 3, 4),
        ("range", 3, 5),
        ("roundrobin", 2, 4),
        ("roundrobin", 2, 5),
    ]);
    let explanation = match assignor {
        "range" => format!(
            "Range cuts each topic by itself, and always begins with the same member. Only the first {partitions} get anything."
        ),
        _ => {
            format!("Round-robin deals both topics as one list, of {} partitions.", 2 * partitions)
        }
    };
    Prediction {
        run: format!(
            "topic orders payments partitions={partitions} rate=1\ngroup billing partition.assignment.strategy={assignor}\nat 0s start c1 c2\nat 15s start c3..c{total}"
        ),
        shown: "",
        prompt: format!(
            "A group reads two topics of {partitions} partitions each, and its assignor is {assignor}. It is about to grow to {total} consumers. How many will be idle?"
        ),
        options: options([
            ("None", "billing idle=0"),
            ("1", "billing idle=1"),
            ("2", "billing idle=2"),
        ]),
        until: after(6),
        explanation,
    }
}

fn moves(dice: &mut Dice) -> Prediction {
    let (assignor, explanation) = dice.pick(&[
        ("sticky", "Sticky leaves each member what it has, as far as balance allows. Only c1's partitions move."),
        ("range", "Range cuts afresh: c2 gets P0 to P2, and so loses P3 to c3."),
        ("roundrobin", "Round-robin deals afresh. Only P4 and P5 happen to stay where they were."),
    ]);
    Prediction {
        run: format!(
            "topic orders partitions=6 rate=2\ngroup billing partition.assignment.strategy={assignor}\nat 0s start c1..c3\nat 15s close c1"
        ),
        shown: "",
        prompt: format!(
            "c1, c2 and c3 share a topic of 6 partitions, and the assignor is {assignor}. c1 is about to leave. How many partitions will change owners?"
        ),
        options: options([
            ("2", "billing moved=2"),
            ("3", "billing moved=3"),
            ("4", "billing moved=4"),
        ]),
        until: after(6),
        explanation: explanation.into(),
    }
}
