//! What a fix costs in the drills.

use crate::support::{compute, fact, open};
use crate::{FIXES, attempt, check, judged};
use groupsim_player::core::teaching::Measure;

/// The drills and measures in which a fix is over par.
fn over_par(name: &str, fix: &str) -> Vec<(String, Measure)> {
    let verdict = judged(name, fix);
    assert!(verdict.is_solved() && verdict.drills.len() == 2, "{name}: {fix}");
    let of_drills = verdict.drills.iter().flat_map(|drill| {
        drill
            .costs
            .iter()
            .filter(|cost| cost.is_over_par)
            .map(|cost| (drill.title.clone(), cost.measure))
    });
    of_drills.collect()
}

#[test]
fn each_par_is_the_cost_of_a_fix_that_passes() {
    for (name, fixes) in FIXES {
        let verdict = judged(name, fixes[0].0);
        let costs: Vec<_> = verdict.drills.iter().flat_map(|drill| drill.costs).collect();
        assert!(costs.iter().all(|cost| cost.par == Some(cost.own)), "{name}: {costs:?}");
        assert!(
            verdict.drills.iter().all(|drill| drill.costs[0].own > 0),
            "{name}: a drill does nothing"
        );
    }
}

#[test]
fn each_blunt_fix_has_its_price() {
    for (name, fix, drill, measure) in [
        (
            "batch-never-commits",
            "max.poll.interval.ms=10m",
            "A crash in mid-batch",
            Measure::Repeats,
        ),
        ("ghost-member", "session.timeout.ms=6s", "A 20 s pause", Measure::Rebalances),
        (
            "ghost-member",
            "at 1m start pod-1 session.timeout.ms=6s",
            "A 20 s pause",
            Measure::Rebalances,
        ),
        (
            "join-that-waits",
            "max.poll.interval.ms=30s",
            "A call that takes a minute",
            Measure::Rebalances,
        ),
        ("fencing-loop", "group.instance.id=none", "Killed, back in 5 s", Measure::Unread),
        (
            "rolling-restart",
            "group.instance.id={name} session.timeout.ms=5m",
            "A real crash",
            Measure::Unread,
        ),
        ("static-scale-down", "on-close=leave", "A restart that takes 90 s", Measure::Rebalances),
        (
            "static-scale-down",
            "session.timeout.ms=6s",
            "A restart that takes 90 s",
            Measure::Rebalances,
        ),
        (
            "unreleased-instance-id",
            "group.instance.id=none",
            "A clean restart",
            Measure::Rebalances,
        ),
    ] {
        let over = over_par(name, fix);
        assert!(over.contains(&(drill.into(), measure)), "{name}, {fix}: {over:?}");
    }
}

#[test]
fn a_fix_as_good_as_par_is_within_it() {
    for (name, fix) in [
        ("batch-never-commits", "max.poll.records=50"),
        ("ghost-member", "group.instance.id=orders-0 heartbeat.interval.ms=2s"),
        ("rolling-restart", "group.instance.id=pod-{name} session.timeout.ms=58s"),
        ("static-scale-down", "at 200s start c3 on-close=leave"),
        ("unreleased-instance-id", "restart-after=10s"),
    ] {
        assert_eq!(over_par(name, fix), [], "{name}: {fix}");
    }
}

#[test]
fn a_drill_can_be_watched_and_shows_what_it_was_scored() {
    let mut player = attempt("ghost-member", "session.timeout.ms=6s");
    let verdict = check(&mut player);
    player.watch_drill(0);
    assert!(player.session.is_playing() && player.guide.as_ref().unwrap().is_solved());
    let mut count_at = |at: u64, name: &str| -> u64 {
        player.go_to(at);
        compute(&mut player);
        fact(&player, "order-processors", name).parse().unwrap()
    };
    let seen = ["unread-seconds", "duplicates", "rebalances"]
        .map(|name| count_at(500_000, name) - count_at(119_999, name));
    assert_eq!(seen, verdict.drills[0].costs.map(|cost| cost.own));
    assert_eq!(check(&mut player), verdict, "a drill is no part of the fix");
}

#[test]
fn an_unsolved_challenge_is_not_scored() {
    assert_eq!(check(&mut open("chapter=ghost-member")).drills, []);
}
