//! Right answers pass however they were entered, and dodges do not.

use crate::support::{compute, fact, field, open};
use crate::{FIXES, assert_solved, assert_unsolved, attempt, check, judged, said};
use groupsim_player::Player;
use groupsim_player::core::language::Subject;
use groupsim_player::core::vocabulary::{ConsumerId, GroupId, Verb};
use groupsim_player::document::content::Shelf;
use groupsim_player::document::tracks;
use groupsim_player::lessons::Milestone;
use groupsim_player::stage::controls::Control;

fn consumer(player: &Player, name: &str) -> ConsumerId {
    player.plan().consumers.find(|known| **known == *name).unwrap()
}

/// Through the settings form.
fn set(player: &mut Player, name: &str, label: &str, value: &str) {
    let subject: Subject = player.plan().subject(name).unwrap();
    player.apply_settings(subject, &[field(player, subject, label, value)]).unwrap();
    compute(player);
}

fn press(player: &mut Player, verb: Verb, name: &str) {
    player.press(Control::Consumer(verb, consumer(player, name)));
}

#[test]
fn each_challenge_starts_unsolved_and_its_debrief_speaks_to_each_fix_alone() {
    let challenges = tracks::items().filter(|item| item.shelf == Shelf::Challenge);
    assert!(challenges.map(|item| item.name).eq(FIXES.map(|(name, _)| name)));
    for (name, fixes) in FIXES {
        let untouched = judged(name, "");
        assert_unsolved(&untouched, "Not met");
        assert!(untouched.faults.is_empty() && untouched.goals.last().unwrap().1, "{name}");
        for (fix, words) in fixes {
            let verdict = judged(name, fix);
            assert_solved(&verdict, words);
            let mut others = fixes.iter().filter(|(_, other)| other != words);
            let is_mixed = others.any(|(_, other)| said(&verdict).contains(other));
            assert!(!is_mixed, "{name}, {fix}: {}", said(&verdict));
        }
    }
}

#[test]
fn half_a_fix_does_not_pass_a_tracks_challenge() {
    for (name, half, words) in [
        ("scale-out", "partition.assignment.strategy=range", "partitions moved"),
        ("cooperative-in-name", "partition.assignment.strategy=sticky", "had no reader"),
        ("cooperative-in-name", "max.poll.interval.ms=5s", "was not in the group"),
        ("vanished-orders", "commit=after", "processed again"),
        ("vanished-orders", "max.poll.records=1", "Not met"),
        ("slow-or-stuck", "max.poll.interval.ms=1m", "rebalance"),
        ("slow-or-stuck", "max.poll.records=10", "had no reader"),
        ("slow-or-stuck", "max.poll.records=10 max.poll.interval.ms=20s", "rebalance"),
    ] {
        assert_unsolved(&judged(name, half), words);
    }
}

#[test]
fn an_added_consumer_does_not_fail_a_supervisor() {
    let mut player = open("chapter=unreleased-instance-id");
    player.press(Control::AddConsumer(GroupId::default()));
    set(&mut player, "order-processors", "restart-after", "10s");
    assert_solved(&check(&mut player), "also works without the extra consumer");
    assert_eq!(fact(&player, "order-processors", "members"), "3");
}

#[test]
fn an_idle_extra_consumer_is_said_to_be_idle() {
    let mut player = open("chapter=range-skew");
    player.press(Control::AddConsumer(GroupId::default()));
    set(&mut player, "order-processors", "partition.assignment.strategy", "roundrobin");
    let verdict = check(&mut player);
    assert_solved(&verdict, "c7 has no partition to read");
    assert!(!said(&verdict).contains("Every consumer"));
}

#[test]
fn rebalances_before_the_deployment_are_not_held_against_it() {
    let fix =
        "model=consumer group.instance.id={name}; brokers group.consumer.session.timeout.ms=60s";
    assert_solved(&judged("rolling-restart", fix), "place is kept");
    assert_unsolved(&judged("rolling-restart", ""), "there were 6 rebalances");
    assert_unsolved(&judged("rolling-restart", "group.instance.id={name}"), "rebalances");
}

#[test]
fn one_consumers_settings_hold_from_its_first_start() {
    let mut player = open("chapter=fencing-loop");
    set(&mut player, "c2", "group.instance.id", "{name}");
    assert_solved(&check(&mut player), "With an id each");
    assert!(player.text().contains("at 20s start c2 group.instance.id=c2\n"), "{}", player.text());

    // c3 shares its `start` line, and has stopped.
    let mut player = open("chapter=static-scale-down");
    set(&mut player, "c3", "on-close", "leave");
    assert_solved(&check(&mut player), "leaves as it closes");
    assert_eq!(fact(&player, "c3", "status"), "stopped");
    assert_eq!(player.text().matches("on-close=leave").count(), 2, "the debrief's, and c3's");
}

#[test]
fn moving_the_troubled_pod_to_another_group_is_no_fix() {
    for (name, pod) in [
        ("ghost-member", "pod-1"),
        ("ghost-member", "pod-2"),
        ("rolling-restart", "c3"),
        ("static-scale-down", "c3"),
    ] {
        let verdict = judged(name, &format!("group other; at 0s start {pod} group=other"));
        assert_unsolved(&verdict, "belong in the group order-processors");
    }
}

#[test]
fn a_pod_that_exits_at_start_is_no_fix() {
    for setting in ["session.timeout.ms=5s", "max.poll.records=0", "auto.offset.reset=none"] {
        let mut player = open("chapter=ghost-member");
        player
            .apply(&player.text().replace("start pod-1", &format!("start pod-1 {setting}")))
            .unwrap();
        assert_unsolved(&check(&mut player), "pod-1 exited with");
    }
}

#[test]
fn a_group_that_reads_nothing_has_not_avoided_its_rebalances() {
    let fix = "max.poll.interval.ms=205s; brokers group.initial.rebalance.delay.ms=205s";
    for more in ["", "auto.offset.reset=earliest"] {
        let verdict = judged("rolling-restart", &format!("{fix}; {more}"));
        assert_unsolved(&verdict, "6 partitions had no reader even before the incident");
    }
}

#[test]
fn what_the_broker_refuses_does_not_count() {
    let session = "model=consumer; brokers group.consumer.session.timeout.ms=600m";
    assert_unsolved(&judged("join-that-waits", session), "it allows 45 s to 60 s");
    let raised = format!("{session}; brokers group.consumer.max.session.timeout.ms=600m");
    assert_unsolved(&judged("join-that-waits", &raised), "does not count");
    let heartbeat = "model=consumer; brokers group.consumer.heartbeat.interval.ms=1s";
    assert_unsolved(&judged("join-that-waits", heartbeat), "it allows 5 s to 15 s");
    let lowered = "session.timeout.ms=4s; brokers group.min.session.timeout.ms=1s";
    assert_unsolved(&judged("ghost-member", lowered), "a limit for the whole cluster");
}

#[test]
fn a_verdict_goes_when_its_run_changes() {
    let mut player = attempt("ghost-member", "session.timeout.ms=10s");
    assert!(check(&mut player).is_solved());
    assert_eq!(player.take_milestone(), Some(Milestone::ChallengeSolved));
    press(&mut player, Verb::Close, "pod-2");
    assert_eq!(player.guide.as_ref().unwrap().verdict, None);

    // The next one comes with the run that it is about.
    assert!(check(&mut player).is_solved());
    assert_eq!(fact(&player, "pod-2", "count"), "3");
    player.undo();
    assert!(player.text().contains("close pod-2") && !player.guide.as_ref().unwrap().is_solved());
}

#[test]
fn a_setting_that_makes_the_pods_exit_is_explained() {
    let verdict = judged("ghost-member", "session.timeout.ms=5s");
    assert_unsolved(&verdict, "pod-1 and pod-2 exited with InvalidSessionTimeoutException");
    assert_unsolved(&verdict, "allows sessions from 6 s to 30 min, not 5 s");
}

#[test]
fn an_accident_spoils_nothing() {
    let mut player = open("chapter=ghost-member");
    press(&mut player, Verb::Stall, "pod-2");
    press(&mut player, Verb::Resume, "pod-2");
    set(&mut player, "order-processors", "session.timeout.ms", "10s");
    assert_solved(&check(&mut player), "A shorter session");
    assert!(!player.text().contains("stall") && player.view.notice.is_some());
}

#[test]
fn an_eviction_by_accident_spoils_nothing() {
    let fix = "group.instance.id={name} session.timeout.ms=1m; at 20s evict c1";
    let mut player = attempt("rolling-restart", fix);
    assert_solved(&check(&mut player), "leaves out evicting c1");
    assert!(!player.text().contains("evict c1"), "{}", player.text());
    assert_unsolved(&judged("rolling-restart", "at 20s evict c1"), "rebalances");
}

#[test]
fn a_refused_kip_848_setting_is_forgotten_under_the_classic_protocol() {
    let fix = "brokers group.consumer.session.timeout.ms=600m; max.poll.interval.ms=30s";
    assert_solved(&judged("join-that-waits", fix), "A shorter poll interval");
}

#[test]
fn a_pod_that_picks_its_own_partitions_is_no_fix() {
    for (name, line) in [
        ("ghost-member", "start pod-1 assign=orders:0,1,2"),
        ("join-that-waits", "start c1 assign=orders:0"),
        ("static-scale-down", "start c3 assign=orders:0"),
        ("static-scale-down", "start spare assign=orders:4,5"),
    ] {
        assert_unsolved(
            &judged(name, &format!("at 30m {line}")),
            "not a member of order-processors",
        );
    }
}

#[test]
fn poking_neither_solves_nor_spoils() {
    let pokes = [
        "at 0s rate orders 0",
        "at 1s partitions orders 12",
        "at 10s crash broker-1",
        "at 5s start spare; at 9s close spare",
        "group other; at 5s start spare group=other",
    ];
    for (name, fixes) in FIXES {
        let [unfixed, fixed] = ["", fixes[0].0].map(|fix| said(&judged(name, fix)));
        for poke in pokes {
            assert_eq!(said(&judged(name, poke)), unfixed, "{name}: {poke}");
            assert_eq!(
                said(&judged(name, &format!("{}; {poke}", fixes[0].0))),
                fixed,
                "{name}: {poke}"
            );
        }
        let mut player = open(&format!("chapter={name}"));
        let calm = player
            .text()
            .lines()
            .filter(|line| !line.starts_with("at ") || line.contains(" start "));
        player.apply(&calm.collect::<Vec<_>>().join("\n")).unwrap();
        assert_eq!(said(&check(&mut player)), unfixed, "{name} without its incident");
    }
    let mut player = attempt("fencing-loop", "group.instance.id={name}");
    compute(&mut player);
    player.press(Control::Duplicate(consumer(&player, "c1")));
    assert_solved(&check(&mut player), "With an id each");
}

#[test]
fn the_job_itself_cannot_be_made_easier() {
    for (name, fixes) in FIXES {
        let fix = fixes[0].0;
        assert_unsolved(&judged(name, &format!("{fix}; work=0ms")), "no setting changes that");
        assert_unsolved(&judged(name, &format!("{fix}; client=sarama")), "a rewrite");
        assert_unsolved(&judged(name, &format!("{fix}; model=course")), "the course's rules");
        let mut player = attempt(name, fix);
        player.apply(&player.text().replace("topic orders", "topic orders spare")).unwrap();
        assert_unsolved(&check(&mut player), "traffic must not change");
    }
    let fewer = "partition.assignment.strategy=roundrobin topics=orders,payments";
    assert_unsolved(&judged("range-skew", fewer), "would read refunds");
}

#[test]
fn skipping_the_backlog_is_refused_for_the_records_that_it_skips() {
    for fix in ["auto.offset.reset=latest", "auto.offset.reset=latest enable.auto.commit=true"] {
        let verdict = judged("batch-never-commits", fix);
        assert_unsolved(&verdict, "Instead, 1500 records were skipped, and never processed.");
    }
}

#[test]
fn a_fix_that_meets_the_goal_and_does_harm_is_told_which() {
    for (name, fix, harm) in [
        ("ghost-member", "group.instance.id=pod auto.commit.interval.ms=1h", "were skipped"),
        (
            "ghost-member",
            "group.instance.id=pod auto.commit.interval.ms=1h auto.offset.reset=earliest",
            "processed again",
        ),
        (
            "join-that-waits",
            "model=consumer max.poll.interval.ms=1h",
            "minutes later, 3 partitions had no reader",
        ),
        (
            "rolling-restart",
            "group.instance.id={name} session.timeout.ms=1m auto.offset.reset=earliest; \
            brokers group.initial.rebalance.delay.ms=12s",
            "unread",
        ),
        (
            "join-that-waits",
            "max.poll.interval.ms=30s on-revoke=hang; at 30m start c3 auto.commit.interval.ms=1m",
            "minutes later",
        ),
    ] {
        let verdict = judged(name, fix);
        let [others @ .., (unmet, false)] = &verdict.goals[..] else { panic!("{fix}") };
        assert!(others.iter().all(|(_, is_met)| *is_met), "{fix}: {}", said(&verdict));
        assert!(unmet.contains(harm) && !verdict.is_solved(), "{unmet}");
        let stated = open(&format!("chapter={name}")).guide.unwrap().goals();
        assert_eq!(stated.len(), verdict.goals.len());
        assert!(stated.iter().zip(&verdict.goals).all(|(goal, (said, _))| said.contains(goal)));
    }
}

#[test]
fn a_change_that_did_not_matter_gets_no_credit() {
    let verdict = judged("ghost-member", "group.instance.id=pod session.timeout.ms=2m");
    assert_solved(&verdict, "Your fix also works without session.timeout.ms=2m.");
    assert!(!said(&verdict).contains("A shorter session"));
}

#[test]
fn on_call_survives_a_reload_and_is_for_challenges_alone() {
    let player = open("chapter=ghost-member&on-call");
    assert!(open(&player.bookmark().fragment()).view.is_on_call);
    assert!(!open("chapter=join&on-call").is_on_call() && player.is_on_call());
}
