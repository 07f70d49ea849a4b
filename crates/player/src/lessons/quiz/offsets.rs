//! The predictions of module 5.

use super::Topic;
use super::prediction::{Prediction, after, options};
use crate::core::dice::Dice;

pub(super) static TOPICS: [Topic; 3] = [
    Topic { name: "crash", title: "Repeated or lost", chapter: "when-to-commit", draw: crash },
    Topic {
        name: "offset-reset",
        title: "When auto.offset.reset counts",
        chapter: "offset-reset",
        draw: offset_reset,
    },
    Topic {
        name: "safe-reset",
        title: "Resetting a group",
        chapter: "offset-reset",
        draw: safe_reset,
    },
];

fn crash(dice: &mut Dice) -> Prediction {
    let (settings, habit, explanation) = dice.pick(&[
        ("enable.auto.commit=false", "calls commitSync() after each batch", "Nothing of this batch was committed, so the next process does it all."),
        ("enable.auto.commit=false commit=async", "calls commitAsync() after each batch", "Nothing of this batch was committed, so the next process does it all."),
        ("enable.auto.commit=false commit=before", "calls commitSync() before each batch", "All of the batch was committed, so the next process begins after it."),
        ("", "commits automatically", "The client commits only in poll(), and only what earlier polls returned. Nothing of this batch was committed."),
    ]);
    Prediction {
        run: format!(
            "topic jobs partitions=1 rate=0 backlog=10\ngroup mailer work=1.5s max.poll.records=5 group.instance.id={{name}} {settings}\nat 0s start c1\nat 15s crash c1\nat 16s start c1"
        ),
        shown: ",bookmarks",
        prompt: format!(
            "c1 is a Java consumer that {habit}. It has processed 2 records of a batch of 5, and is about to crash and restart. What becomes of that batch?"
        ),
        options: options([
            ("Each record is processed once", "mailer duplicates=0 skipped=0"),
            ("2 are processed twice", "mailer duplicates=2"),
            ("3 are never processed", "mailer skipped=3"),
        ]),
        until: after(10),
        explanation: explanation.into(),
    }
}

fn offset_reset(dice: &mut Dice) -> Prediction {
    let (policy, start) = (dice.pick(&["earliest", "latest"]), dice.pick(&[5, 11]));
    let explanation = match start {
        5 => "The committed offset is still in the log, so auto.offset.reset plays no part.",
        _ => "The committed offset is out of range, so auto.offset.reset decides.",
    };
    Prediction {
        run: format!(
            "topic jobs partitions=1 rate=1\ngroup mailer\nat 0s start c1\nat 8.5s close c1\nat 14s rate jobs 0\nat 15s trim jobs {start}\nat 16s start c1 auto.offset.reset={policy}"
        ),
        shown: ",bookmarks",
        prompt: format!(
            "A stopped group has committed offset 8, and the log ends at 14. Retention is about to delete the records before {start}. Then c1 starts, with auto.offset.reset={policy}. Where does it begin?"
        ),
        options: vec![
            ("At 8".into(), "mailer processed=14 duplicates=0".into()),
            (
                format!("At {start}"),
                if start < 8 { "mailer duplicates=3" } else { "mailer processed=11" }.into(),
            ),
            ("At 14".into(), "mailer processed=8".into()),
        ],
        until: after(8),
        explanation: explanation.into(),
    }
}

fn safe_reset(dice: &mut Dice) -> Prediction {
    let (settings, verb, event, explanation) = dice.pick(&[
        ("", "close", "c1, its one dynamic member, is about to shut down cleanly", "c1 left as it closed, so the group was Empty."),
        ("", "crash", "c1, its one member, is about to be killed", "The coordinator lists c1 until its session ends. The tool changes only a group without members."),
        ("group.instance.id={name}", "close", "c1, its one static member, is about to shut down cleanly", "A static member does not leave as it closes. It is listed until its session ends, and the tool changes only a group without members."),
    ]);
    Prediction {
        run: format!(
            "topic jobs partitions=1 rate=0 backlog=10\ngroup mailer {settings}\nat 0s start c1\nat 15s {verb} c1\nat 20s reset mailer to=earliest"
        ),
        shown: ",bookmarks,coordinator,state",
        prompt: format!(
            "A group's session is 45 s. {event}. Then, 5 s later, an operator resets the group's offsets to earliest. What happens?"
        ),
        options: options([
            ("The offset goes back to 0", "mailer lag=10"),
            ("The tool refuses", "mailer lag=0"),
        ]),
        until: after(7),
        explanation: explanation.into(),
    }
}
