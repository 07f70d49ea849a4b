mod attempts;
mod authoring;
mod costs;
mod saved;
mod search;
#[path = "../support/mod.rs"]
mod support;

use groupsim_player::Player;
use groupsim_player::core::language::edit;
use groupsim_player::lessons::challenge::Verdict;
use support::{compute, open};

/// For each challenge, fixes that must pass, each with words that only its debrief has.
const FIXES: [(&str, &[(&str, &str)]); 12] = [
    (
        "batch-never-commits",
        &[
            ("max.poll.records=100", "A smaller batch"),
            ("max.poll.interval.ms=10m", "A later deadline"),
        ],
    ),
    (
        "ghost-member",
        &[
            ("group.instance.id=pod", "takes its place at once"),
            ("session.timeout.ms=10s", "A shorter session"),
            ("group.instance.id={name}; at 60s evict pod-1", "Evicting the dead pod"),
        ],
    ),
    (
        "join-that-waits",
        &[
            ("partition.assignment.strategy=cooperative-sticky", "In a cooperative rebalance"),
            ("max.poll.interval.ms=30s", "A shorter poll interval"),
            ("model=consumer", "KIP-848 waits"),
            ("group.protocol=consumer", "KIP-848 waits"),
        ],
    ),
    (
        "fencing-loop",
        &[
            ("group.instance.id={name}", "With an id each"),
            ("group.instance.id=none", "Without an id"),
        ],
    ),
    (
        "rolling-restart",
        &[
            ("group.instance.id={name} session.timeout.ms=1m", "place is kept"),
            ("group.instance.id=pod-{name} session.timeout.ms=5m", "place is kept"),
        ],
    ),
    (
        "static-scale-down",
        &[
            ("at 150s evict c3", "An eviction"),
            ("on-close=leave", "leaves as it closes frees"),
            ("session.timeout.ms=45s", "A shorter session"),
            ("group.instance.id=none", "A dynamic member"),
        ],
    ),
    (
        "range-skew",
        &[
            ("partition.assignment.strategy=cooperative-sticky", "cooperative-sticky balances"),
            ("partition.assignment.strategy=roundrobin", "roundrobin deals"),
            ("partition.assignment.strategy=sticky", "Everyone still stops"),
            ("model=consumer", "uniform"),
        ],
    ),
    (
        "unreleased-instance-id",
        &[
            ("restart-after=5s", "A supervisor"),
            ("at 60s evict c2", "An eviction"),
            ("group.instance.id=none", "With no id"),
            ("model=classic", "whoever asks last"),
        ],
    ),
    (
        "scale-out",
        &[
            ("partition.assignment.strategy=cooperative-sticky", "revokes nothing else"),
            ("partition.assignment.strategy=sticky", "still lets go of everything"),
            ("model=consumer partition.assignment.strategy=none", "uniform"),
        ],
    ),
    (
        "cooperative-in-name",
        &[
            ("partition.assignment.strategy=cooperative-sticky", "Taking range out"),
            ("model=consumer partition.assignment.strategy=none", "Under KIP-848"),
        ],
    ),
    (
        "vanished-orders",
        &[
            ("commit=after max.poll.records=10", "turns losses into repeats"),
            ("commit=async max.poll.records=5", "turns losses into repeats"),
            ("enable.auto.commit=true max.poll.records=2", "The client commits in poll()"),
        ],
    ),
    (
        "slow-or-stuck",
        &[
            ("max.poll.records=10 max.poll.interval.ms=1m", "Small batches"),
            ("max.poll.records=1 max.poll.interval.ms=30s", "Small batches"),
        ],
    ),
];

/// Parts are joined by `;`. Each is an `at` line, a broker's setting, or changes as `versus` takes them.
fn changed(text: &str, parts: &str) -> String {
    parts.split(';').map(str::trim).filter(|part| !part.is_empty()).fold(
        text.into(),
        |text, part| match part.strip_prefix("brokers ").and_then(|setting| setting.split_once('='))
        {
            Some((key, value)) => edit::with_broker_setting(&text, key, Some(value)),
            None if part.starts_with("at ") => format!("{text}{part}\n"),
            None if part.starts_with("group ") => edit::with_setup_line(&text, part),
            None => edit::with_changes(&text, &edit::parse_changes(part).unwrap()),
        },
    )
}

fn attempt(name: &str, parts: &str) -> Player {
    let mut player = open(&format!("chapter={name}"));
    player.apply(&changed(player.text(), parts)).unwrap();
    player
}

fn check(player: &mut Player) -> Verdict {
    compute(player);
    player.check_fix();
    compute(player);
    player.guide.as_ref().unwrap().verdict.clone().unwrap()
}

fn judged(name: &str, parts: &str) -> Verdict {
    check(&mut attempt(name, parts))
}

/// All that the learner reads, bar the drills.
fn said(verdict: &Verdict) -> String {
    let goals = verdict.goals.iter().map(|(text, _)| text);
    goals.chain(&verdict.faults).chain(&verdict.debrief).cloned().collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_solved(verdict: &Verdict, words: &str) {
    assert!(
        verdict.is_solved() && said(verdict).contains(words),
        "wanted “{words}”:\n{}",
        said(verdict)
    );
}

#[track_caller]
fn assert_unsolved(verdict: &Verdict, words: &str) {
    assert!(
        !verdict.is_solved() && said(verdict).contains(words),
        "wanted “{words}”:\n{}",
        said(verdict)
    );
}
