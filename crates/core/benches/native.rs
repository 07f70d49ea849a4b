//! The native figures of `docs/performance.md`.

use groupsim_core::{Scenario, Simulation, Value};
use std::time::{Duration, Instant};

const HOUR: u64 = 3_600_000;

/// An hour in which some consumers are restarted in turn.
fn rolling_restart(consumers: u64, restarts: u64, settings: &str) -> Duration {
    let mut text = format!(
        "topic orders partitions={} rate={}\n{settings}\nat 0s start c1..c{consumers}\n",
        consumers * 10,
        consumers * 10
    );
    let gap = 3_000_000 / restarts;
    for number in 1..=restarts {
        let at = 60_000 + number * gap;
        text += &format!("at {at}ms close c{number}\nat {}ms start c{number}\n", at + gap / 2);
    }
    let began = Instant::now();
    let mut run = Simulation::new(&Scenario::parse(&text).unwrap());
    run.advance_to(HOUR).unwrap();
    assert_eq!(run.facts().get("g", "unread"), Some(&Value::Number(0)));
    began.elapsed()
}

fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim).into()
}

fn main() {
    let kinds = [
        ("dynamic", "group g"),
        ("static", "group g group.instance.id={name}"),
        ("KIP-848", "model consumer\ngroup g"),
    ];
    let small = kinds
        .map(|(_, settings)| (0..3).map(|_| rolling_restart(100, 100, settings)).min().unwrap());
    println!(
        "Native, one hour with a rolling restart. Peak memory at 100 consumers: {}",
        peak_memory()
    );
    for ((name, settings), small) in kinds.into_iter().zip(small) {
        println!("  {name}: 100 consumers on 1,000 partitions, {small:.0?}");
        for restarts in [100, 1_000] {
            let large = rolling_restart(1_000, restarts, settings);
            println!(
                "    ten times the size, {restarts} restarts: {large:.1?}, {:.0} times as long",
                large.div_duration_f64(small)
            );
        }
    }
}
