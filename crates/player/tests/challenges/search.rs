//! Searches each challenge's settings for a pass that leaves the service worse off.

use crate::support::open;
use crate::{FIXES, changed, check};
use groupsim_core::{Facts, Scenario, Simulation, Value};
use groupsim_player::core::dice::Dice;
use groupsim_player::core::language::Plan;

/// Sensible values, extreme ones, and ones that Kafka refuses.
const CONSUMER: [(&str, &[&str]); 16] = [
    ("session.timeout.ms", &["5s", "6s", "1m", "30m"]),
    ("heartbeat.interval.ms", &["1s", "44s"]),
    ("max.poll.interval.ms", &["50ms", "2s", "205s", "1h"]),
    ("max.poll.records", &["0", "1", "5000"]),
    ("group.instance.id", &["{name}", "shared", "none"]),
    ("partition.assignment.strategy", &["roundrobin", "cooperative-sticky"]),
    ("enable.auto.commit", &["true", "false"]),
    ("auto.commit.interval.ms", &["1s", "1m", "1h"]),
    ("auto.offset.reset", &["earliest", "latest", "none"]),
    ("restart-after", &["2s", "1h"]),
    ("topics", &["orders"]),
    ("group.protocol", &["consumer"]),
    ("assign", &["orders:0"]),
    ("on-close", &["leave"]),
    ("on-revoke", &["hang", "commit"]),
    ("commit", &["before", "1m"]),
];
const OTHERS: [&str; 9] = [
    "model=consumer",
    "model=classic",
    "brokers group.initial.rebalance.delay.ms=0",
    "brokers group.initial.rebalance.delay.ms=12s",
    "brokers group.initial.rebalance.delay.ms=205s",
    "brokers group.consumer.session.timeout.ms=1m",
    "brokers group.consumer.heartbeat.interval.ms=15s",
    "brokers group.max.size=1",
    "at 0s start x1 x2",
];
/// Later than the judge looks.
const HORIZON: u64 = 45 * 60_000;

fn settings() -> impl Iterator<Item = String> {
    CONSUMER
        .iter()
        .flat_map(|(key, values)| values.iter().map(move |value| format!("{key}={value}")))
}

fn facts_of(text: &str) -> Facts {
    let mut run = Simulation::new(&Scenario::parse(text).unwrap());
    run.advance_to(HORIZON).unwrap();
    run.facts()
}

/// By the public library's facts alone, with none of the judge's code.
fn worse_off(name: &str, plan: &Plan, given: &Facts, fixed: &Facts) -> Option<String> {
    let rate = plan.topics.iter().map(|topic| topic.milli_rate).sum::<u64>() as i64 / 1000;
    let partitions = plan.topics.iter().map(|topic| topic.partitions).sum::<usize>() as i64;
    let rise = |fact: &str| match [given, fixed].map(|run| run.get("order-processors", fact)) {
        [Some(Value::Number(given)), Some(Value::Number(fixed))] => fixed - given,
        _ => panic!("{fact} is a number"),
    };
    // There, three absences of 50 s from two partitions are the goal's stated price.
    let price = if name == "rolling-restart" { 330 } else { 0 };
    // Likewise the repeats that two other challenges allow.
    let repeats = match name {
        "vanished-orders" => 20,
        "slow-or-stuck" => 30,
        _ => 5 * rate,
    };
    let limits = [
        ("unread", 0),
        ("skipped", 10 * rate),
        ("duplicates", repeats),
        ("lag", 20 * rate),
        ("rebalances", 10),
        ("unread-seconds", price + 3 * partitions),
    ];
    let risen = limits.iter().find(|&&(fact, limit)| rise(fact) > limit).map(|(fact, _)| *fact);
    let fallen = (rise("processed") < -10 * rate).then_some("processed");
    let failed = Some(&Value::from("failed"));
    let down = plan.consumers.iter().find(|pod| fixed.get(pod, "status") == failed);
    let fact = risen.or(fallen).map(|fact| format!("{fact} changes by {}", rise(fact)));
    fact.or(down.map(|pod| format!("{pod} is down")))
}

/// No fix and each known one, with every single change beside it; then drawn sets of changes.
fn attempts(plan: &Plan, fixes: &[(&str, &str)], draws: usize) -> Vec<String> {
    let for_all: Vec<String> = settings().chain(OTHERS.map(String::from)).collect();
    let for_one: Vec<String> = (plan.consumers.iter())
        .flat_map(|pod| {
            let starts = settings().map(move |setting| format!("at 30m start {pod} {setting}"));
            starts.chain([format!("at 30m evict {pod}")])
        })
        .collect();
    let bases: Vec<&str> = fixes.iter().map(|(fix, _)| *fix).chain([""]).collect();
    let mut attempts: Vec<String> = bases
        .iter()
        .flat_map(|base| for_all.iter().map(move |change| format!("{base}; {change}")))
        .collect();
    let mut dice = Dice::new(1);
    for _ in 0..draws {
        let mut parts = vec![dice.pick(&bases)];
        for _ in 0..=dice.below(3) {
            let pool = dice.pick(&[&for_all, &for_one]);
            parts.push(&pool[dice.below(pool.len())]);
        }
        attempts.push(parts.join("; "));
    }
    attempts
}

#[test]
fn no_pass_leaves_the_service_worse_off() {
    let draws = crate::support::sessions(100).count();
    let mut faults = Vec::new();
    for (name, fixes) in FIXES {
        // Drills have no say in a pass.
        let bundled = open(&format!("chapter={name}"));
        let lines = bundled.text().lines().filter(|line| !line.starts_with("cost-"));
        let source: String = lines.flat_map(|line| [line, "\n"]).collect();
        let given = facts_of(&source);
        let attempts = attempts(bundled.plan(), fixes, draws);
        let mut passes = 0;
        for parts in &attempts {
            let mut player = crate::support::paused_at(&source, 0);
            player.apply(&changed(&source, parts)).unwrap();
            if check(&mut player).is_solved() {
                passes += 1;
                let harm = worse_off(name, player.plan(), &given, &facts_of(player.text()));
                faults.extend(harm.map(|harm| format!("{name}: {parts}: {harm}")));
            }
        }
        println!("{name}: {passes} of {} pass", attempts.len());
        assert!((40..attempts.len() - 40).contains(&passes), "{name}: {passes} pass");
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
