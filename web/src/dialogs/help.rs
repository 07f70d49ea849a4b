//! How to read the page, and its keys.

use crate::browser::keys::{KEYS, PRESENTER_KEYS};
use crate::widgets::{block, table};
use leptos::prelude::*;

const LEGEND: [[&str; 2]; 8] = [
    [
        "Rules",
        "Course runs the lesson as written, mistakes included. Kafka classic and KIP-848 are Kafka's two real protocols.",
    ],
    [
        "Lines",
        "Solid: being read. Dotted: held, but not read. Red dashes: the consumer believes that it owns a partition that it has lost.",
    ],
    [
        "Lag",
        "Records past the last committed offset. The solid part of the bar is not processed yet; the pale part is processed but not committed.",
    ],
    [
        "Session ring",
        "Time until the coordinator gives up on a silent member. Each heartbeat refills it.",
    ],
    [
        "Poll ring",
        "Time until the consumer's own heartbeat thread gives up on the application. Each poll() refills it.",
    ],
    [
        "Scrubber",
        "The group's band is yellow in a rebalance. A consumer's is solid while it reads, grey while it joins, thin while idle, and dotted in trouble.",
    ],
    ["Auto speed", "Slows down for messages, and hurries through waits."],
    ["The past", "Scrub or step back, then act: what you did later stays, unless you drop it."],
];

pub(super) fn help() -> (String, AnyView) {
    let rows = |rows: &[[&str; 2]]| {
        rows.iter().map(|row| row.map(String::from).into()).collect::<Vec<_>>()
    };
    (
        "Help".into(),
        block(
            "help",
            [
                table("Reading the page", &["Part", "Meaning"], &rows(&LEGEND)),
                block(
                    "",
                    [
                        table("Keys", &["Key", "Does"], &rows(KEYS)),
                        table("In presenter mode", &["Key", "Does"], &rows(PRESENTER_KEYS)),
                    ],
                ),
            ],
        ),
    )
}
