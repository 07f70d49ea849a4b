//! Draws a short scenario at random, so that the model meets cases that nobody thought of.

use groupsim_core::internal::dice::Dice;
use std::fmt::Write;

/// Odd seeds draw the classic protocol, and even ones KIP-848.
pub fn scenario(seed: u64) -> String {
    let mut dice = Dice::new(seed);
    let mut text = format!("# Drawn by `cargo xtask conformance --draw {seed}`.\n");
    let membership = dice.pick(&["", "", " group.instance.id={name}"]);
    let protocol = if seed % 2 == 1 {
        format!(
            "session.timeout.ms=8s heartbeat.interval.ms=2s partition.assignment.strategy={}",
            dice.pick(&["range", "roundrobin", "sticky", "cooperative-sticky"])
        )
    } else {
        text += "model consumer\nbrokers 3 group.consumer.session.timeout.ms=8s group.consumer.heartbeat.interval.ms=2s\n";
        format!("group.remote.assignor={}", dice.pick(&["uniform", "range"]))
    };
    let mut partitions = 2 + dice.below(6);
    text += &format!("topic orders partitions={partitions}\n");
    if dice.below(3) == 0 {
        text += &format!("topic payments partitions={}\n", 1 + dice.below(4));
    }
    text += &format!(
        "group order-processors {protocol} max.poll.interval.ms=14s metadata.max.age.ms=7s{membership}\n\nat 0s start c1 c2\n"
    );

    // For each consumer, the last verb done to it.
    let mut last = ["start", "start", "close", "close"];
    let mut tenths = 40;
    for _ in 0..7 {
        tenths += 35 + dice.below(70);
        let consumer = dice.below(last.len() + 1);
        let action = match last.get_mut(consumer) {
            None => {
                partitions += 1 + dice.below(2);
                format!("partitions orders {partitions}")
            }
            Some(verb) => {
                *verb = match *verb {
                    "close" | "crash" => "start",
                    "stall" | "freeze" | "cut" => dice.pick(&["resume", "resume", "crash"]),
                    _ => dice.pick(&["close", "crash", "stall", "freeze", "cut"]),
                };
                format!("{verb} c{}", consumer + 1)
            }
        };
        writeln!(text, "at {}.{}s {action}", tenths / 10, tenths % 10)
            .expect("a string takes any text");
    }
    text
}
