//! The seven predictions of module 2.1.

use super::prediction::{ASKED_AT, Prediction, after, options};
use super::{Topic, played};
use crate::core::dice::Dice;
use crate::core::trace::Scope;
use crate::core::vocabulary::GroupId;
use crate::core::vocabulary::time::literal;
use crate::core::words::counted;

pub(super) static TOPICS: [Topic; 7] = [
    Topic { name: "why-groups", title: "Why groups exist", chapter: "why-groups", draw: scaling },
    Topic { name: "group-id", title: "What group.id decides", chapter: "group-id", draw: group_id },
    Topic {
        name: "one-owner",
        title: "One owner for each partition",
        chapter: "one-owner",
        draw: one_owner,
    },
    Topic {
        name: "coordinator",
        title: "The coordinator's job",
        chapter: "coordinator",
        draw: coordinator,
    },
    Topic {
        name: "heartbeats",
        title: "The point of heartbeats",
        chapter: "liveness-and-progress",
        draw: heartbeats,
    },
    Topic {
        name: "progress",
        title: "Liveness against progress",
        chapter: "liveness-and-progress",
        draw: progress,
    },
    Topic {
        name: "static",
        title: "Static against dynamic",
        chapter: "static-membership",
        draw: restart,
    },
];

fn scaling(dice: &mut Dice) -> Prediction {
    let (total, rate) = dice.pick(&[(2, 3), (2, 5), (3, 5), (3, 9), (6, 9), (6, 15)]);
    let capacity = 2 * total;
    Prediction {
        run: format!(
            "topic orders partitions=6 rate={rate}\ngroup billing work=500ms max.poll.records=1 auto.commit.interval.ms=1s\nat 0s start c1\nat 15s start c2..c{total}"
        ),
        shown: "",
        prompt: format!(
            "{rate} records a second arrive on 6 partitions, and a consumer can process 2 a second. c1 is alone, and falling behind. Its group is about to grow to {total} consumers. What happens to the waiting records?"
        ),
        options: options([
            ("They keep piling up", "billing lag>=31 duplicates<=30"),
            ("The group catches up", "billing lag<=30 duplicates<=30"),
            ("Every consumer processes all of them", "billing duplicates>=31"),
        ]),
        until: after(90),
        explanation: format!(
            "A group divides the work. Together, {total} consumers process {capacity} records a second, against the {rate} that arrive."
        ),
    }
}

fn group_id(dice: &mut Dice) -> Prediction {
    let share = dice.pick(&[1, 2]);
    let partitions = 3 * share;
    let id = dice.pick(&["billing", "billing", "billing-v2", "audit"]);
    let (other_group, explanation) = match id {
        "billing" => (
            String::new(),
            "The same group.id makes c3 a member of the same group, so the three divide the partitions.",
        ),
        _ => (
            format!("group {id}\n"),
            "Another group.id is another group. It gets every partition, and keeps offsets of its own.",
        ),
    };
    Prediction {
        run: format!(
            "topic orders partitions={partitions} rate=2\ngroup billing\n{other_group}at 0s start c1 c2\nat 15s start c3 group={id}"
        ),
        shown: "",
        prompt: format!(
            "c1 and c2 read a topic of {partitions} partitions, with the group.id “billing”. c3 is about to subscribe to it, with the group.id “{id}”. How many partitions will c3 read?"
        ),
        options: vec![
            ("None".into(), "c3 count=0".into()),
            (share.to_string(), format!("c3 count={share}")),
            (format!("All {partitions}"), format!("c3 count={partitions}")),
        ],
        until: after(12),
        explanation: explanation.into(),
    }
}

fn one_owner(dice: &mut Dice) -> Prediction {
    let (partitions, total) =
        dice.pick(&[(4, 3), (5, 4), (4, 4), (2, 3), (3, 4), (2, 4), (3, 5), (2, 5), (3, 6)]);
    let option = |idle: u64| {
        let text = if idle == 0 { "None".into() } else { idle.to_string() };
        (text, format!("billing idle={idle} members={total}"))
    };
    Prediction {
        run: format!(
            "topic orders partitions={partitions} rate=2\ngroup billing\nat 0s start c1 c2\nat 15s start c3..c{total}"
        ),
        shown: "",
        prompt: format!(
            "A topic has {partitions} partitions. The group that reads it is about to grow from 2 consumers to {total}. How many of them will have nothing to read?"
        ),
        options: (0..4).map(option).collect(),
        until: after(8),
        explanation: format!(
            "Within a group a partition has one owner, and is never split. So {partitions} partitions give work to at most {partitions} consumers."
        ),
    }
}

fn coordinator(dice: &mut Dice) -> Prediction {
    let group = dice.pick(&["billing", "shipping", "audit", "search"]);
    let calm = format!("topic orders partitions=3 rate=2\ngroup {group}\nat 0s start c1..c3");
    let seen = played(&calm, ASKED_AT).present().group(GroupId::default(), Scope::OUTLINE);
    let host = seen.coordinator.expect("every broker is up").number();
    let other = host % 3 + 1;
    let (action, event, explanation) = match dice.below(3) {
        0 => (
            format!("crash broker-{host}"),
            format!("Broker {host} is about to crash"),
            "The coordinator keeps the group's members and offsets, and other brokers have copies. One of them takes over, and no partition moves.",
        ),
        1 => (
            format!("crash broker-{other}"),
            format!("Broker {other} is about to crash"),
            "One broker keeps the group's members and offsets. The loss of another changes neither.",
        ),
        _ => (
            "close c3".into(),
            "c3 is about to shut down cleanly".into(),
            "The coordinator keeps the list of members. When the list changes, it has the partitions divided again.",
        ),
    };
    let facts = |relation: &str, generation: &str| {
        format!("{group} coordinator{relation}{host} generation{generation} state=Stable")
    };
    Prediction {
        run: format!("{calm}\nat 15s {action}"),
        shown: ",coordinator,brokers,state",
        prompt: format!(
            "Broker {host} of 3 is the coordinator of a group of c1, c2 and c3. {event}. What has become of the group 20 s later?"
        ),
        options: vec![
            ("Same coordinator, no rebalance".into(), facts("=", "=1")),
            ("Same coordinator, a rebalance".into(), facts("=", ">=2")),
            ("New coordinator, no rebalance".into(), facts("!=", "=1")),
            ("New coordinator, a rebalance".into(), facts("!=", ">=2")),
        ],
        until: after(20),
        explanation: explanation.into(),
    }
}

fn heartbeats(dice: &mut Dice) -> Prediction {
    let (session, pause) = dice.pick(&[(10, 20), (15, 8), (20, 10), (20, 30), (30, 45), (45, 30)]);
    Prediction {
        run: format!(
            "topic orders partitions=2 rate=2\ngroup billing session.timeout.ms={session}s\nat 0s start c1 c2\nat 15s freeze c2"
        ),
        shown: ",coordinator,state,messages,timers",
        prompt: format!(
            "c1 and c2 have a partition each, and session.timeout.ms is {session} s. All of c2's process is about to freeze, its heartbeats too. How do things stand after {pause} s?"
        ),
        options: options([
            ("c2 is a member, and its partition waits", "billing members=2 unread=1"),
            ("c2 is a member, but c1 reads its partition", "billing members=2 unread=0"),
            ("c2 is out, and c1 reads its partition", "billing members=1 unread=0"),
        ]),
        until: after(pause),
        explanation: format!(
            "Heartbeats are how the coordinator knows that c2 is alive. It waits {session} s from the last one, and only then does the partition move."
        ),
    }
}

fn progress(dice: &mut Dice) -> Prediction {
    let interval = dice.pick(&[40, 60, 90]);
    let (verb, wait) = dice.pick(&[("stall", 25), ("stall", interval + 15), ("crash", 25)]);
    let (event, explanation) = match verb {
        "stall" => (
            "c2's application is about to hang on a call that never returns",
            format!(
                "Heartbeats come from another thread, so c2 stays alive. Only the poll deadline, {interval} s after its last poll(), shows that it makes no progress."
            ),
        ),
        _ => (
            "c2's process is about to be killed",
            "A dead process sends no heartbeats, so its session ends after 10 s. The poll deadline is for one that lives, but makes no progress.".into(),
        ),
    };
    Prediction {
        run: format!(
            "topic orders partitions=2 rate=2\ngroup billing session.timeout.ms=10s max.poll.interval.ms={interval}s\nat 0s start c1 c2\nat 15s {verb} c2"
        ),
        shown: ",coordinator,state,messages,timers",
        prompt: format!(
            "session.timeout.ms is 10 s, and max.poll.interval.ms is {interval} s. {event}. Where is c2 after {wait} s?"
        ),
        options: options([
            ("Still in the group", "c2 member=yes"),
            ("Out, since its session ended", "c2 member=no status=stopped"),
            ("Out, since it missed its poll deadline", "c2 member=no status=stalled"),
        ]),
        until: after(wait),
        explanation,
    }
}

fn restart(dice: &mut Dice) -> Prediction {
    let (is_static, away) =
        dice.pick(&[(true, 10), (true, 15), (true, 20), (true, 45), (false, 10), (false, 20)]);
    let (id, kind, explanation) = match is_static {
        true => (
            " group.instance.id={name}",
            "Each consumer has a group.instance.id of its own",
            "A static member's place is kept for one session, here 30 s. Back in time, it causes no rebalance. Too late, it causes one as it is removed and one as it joins.",
        ),
        false => (
            "",
            "No consumer has a group.instance.id",
            "A dynamic member leaves as it closes, and comes back as a stranger: one rebalance for each.",
        ),
    };
    let option = |count: u64| {
        let text = if count == 0 { "None".into() } else { counted(count, "rebalance") };
        (text, format!("billing rebalances={}", count + 1))
    };
    Prediction {
        run: format!(
            "topic orders partitions=3 rate=2\ngroup billing session.timeout.ms=30s{id}\nat 0s start c1..c3\nat 15s close c3\nat {} start c3",
            literal(after(away))
        ),
        shown: ",coordinator,state,timers,ids",
        prompt: format!(
            "{kind}, and session.timeout.ms is 30 s. One of three is about to shut down cleanly, and to start again {away} s later. How many rebalances does that cause?"
        ),
        options: (0..3).map(option).collect(),
        until: after(away + 8),
        explanation: explanation.into(),
    }
}
