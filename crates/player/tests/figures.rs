//! The figures that show why, and the marks that were once misread.

mod support;

use groupsim_player::Player;
use groupsim_player::core::language::shown::Shown;
use groupsim_player::stage::View;
use groupsim_player::stage::node::Node;
use support::nodes::{all, desktop, drawn, texts};
use support::{compute, open, paused_at};

const TWO: &str = "topic t partitions=2 rate=2\ngroup g auto.offset.reset=earliest";
const LOOP: &str = "topic t partitions=1 rate=0 backlog=20\ngroup g enable.auto.commit=false work=1s max.poll.interval.ms=10s auto.offset.reset=earliest\nat 0s start c1\n";

fn figure(player: &Player, name: &str) -> Node {
    drawn(player, View { shown: Shown::USUAL.changed_by(name).unwrap(), ..desktop() })
}

fn spoken(root: &Node) -> String {
    all(root, "drawn")[0].name.clone()
}

fn inside(text: &str, at: u64) -> Node {
    figure(&paused_at(text, at), "inside")
}

fn lit(root: &Node) -> String {
    texts(root, "line lit").concat().trim().into()
}

fn heartbeats(root: &Node) -> usize {
    all(root, "beat").iter().map(|shape| shape.text.matches('M').count()).sum()
}

#[test]
fn a_stall_is_a_line_that_never_ends_beside_a_heart_that_beats() {
    let root = inside(&format!("{TWO}\nat 0s start c1\nat 40s stall c1"), 54_000);
    assert_eq!((lit(&root), heartbeats(&root)), ("process(record);".into(), 10));
    assert_eq!(
        texts(&root, "verdict-of"),
        ["out in 4:46, unless it polls", "beating, so the session is safe"]
    );
    assert!(spoken(&root).contains("14 s so far") && spoken(&root).ends_with("c1 looks healthy."));
}

#[test]
fn a_rebalance_runs_inside_poll_and_a_fencing_error_is_thrown_from_it() {
    let joined = inside(&format!("{TWO}\nat 0s start c1\nat 20s start c2"), 23_000);
    assert!(lit(&joined).contains("poll("));
    assert!(
        spoken(&joined).contains("inside poll(): onPartitionsRevoked, then onPartitionsAssigned")
    );
    let fenced =
        inside(&format!("{TWO} group.instance.id=a\nat 0s start c1\nat 20s start c2"), 30_000);
    assert!(texts(&fenced, "line lit thrown")[0].contains("poll("));
    assert_eq!(texts(&fenced, "happening"), ["FencedInstanceIdException"]);
}

#[test]
fn the_code_follows_the_settings_and_a_refused_commit_is_thrown_from_its_line() {
    assert!(
        !texts(&inside(&format!("{TWO}\nat 0s start c1"), 9_000), "listing")[0].contains("commit")
    );
    let working = inside(LOOP, 7_500);
    assert!(spoken(&working).contains("Record 5 of 20"), "{}", spoken(&working));
    assert_eq!(texts(&working, "record")[0], "4");
    assert_eq!(lit(&inside(LOOP, 24_000)), "consumer.commitSync();");
}

#[test]
fn kafkajs_has_one_thread_and_a_slow_record_silences_it() {
    let text = "topic t partitions=3 rate=3\ngroup g client=kafkajs work=60s\nat 0s start c1";
    let root = inside(text, 25_000);
    assert_eq!(lit(&root), "await process(message)");
    assert!(
        spoken(&root).contains("Heartbeats, on that thread: silent: session ends in"),
        "{}",
        spoken(&root)
    );
    assert_eq!(all(&root, "shade").len(), 1);
}

#[test]
fn the_inside_is_the_same_however_its_moment_was_reached() {
    let text = format!("{LOOP}at 30s start c2\nat 50s freeze c1\nat 70s resume c1\n");
    let mut player = paused_at(&text, 0);
    for at in [12_000, 13_000, 60_000, 45_000, 200_000, 75_000] {
        player.session.seek(at);
        compute(&mut player);
        assert_eq!(figure(&player, "inside"), inside(&text, at), "{at}");
    }
}

fn step(chapter: &str, step: usize) -> Node {
    let player = open(&format!("chapter={chapter}&step={step}"));
    drawn(&player, player.staged(&Default::default(), desktop()))
}

#[test]
fn an_order_is_in_order_with_one_owner_and_not_if_shared_or_moved() {
    for (number, said) in [
        (
            10,
            "one key, one partition. What the shop did: placed, then paid, then shipped. in order",
        ),
        (
            11,
            "group forbids this. What the shop did: placed, then shipped, then paid. shipped before it was paid",
        ),
        (
            12,
            "moved. What the shop did: placed, then shipped. shipped before it was paid 1 record out of order in all",
        ),
    ] {
        assert!(
            spoken(&step("one-owner", number)).ends_with(said),
            "{}",
            spoken(&step("one-owner", number))
        );
    }
}

#[test]
fn a_record_that_overtook_stays_ahead_once_the_other_is_done() {
    let text = "topic t partitions=3 rate=2 keys=6\ngroup g auto.offset.reset=earliest\nat 0s start c1..c3\nat 40s stall c1\nat 43s partitions t 4\nat 44.9s rate t 0\nat 50s resume c1";
    let root = figure(&paused_at(text, 55_000), "order");
    assert!(spoken(&root).contains("placed, then shipped, then paid"), "{}", spoken(&root));
}

#[test]
fn the_chapters_say_of_throughput_what_the_curve_shows() {
    assert!(spoken(&step("why-groups", 11)).contains("1 consumer: 1.7 a second; 2 consumers: 2.5 a second; 3 consumers: 5 a second; 4 consumers: 5 a"));
    let twelve = spoken(&step("why-groups", 12));
    for said in [
        "6 consumers: 10 a second. Each has 2 partitions.",
        "15 a second in",
        "12 consumers: 20 a",
        "15 consumers: 20 a",
    ] {
        assert!(twelve.contains(said), "{twelve}");
    }
    assert!(
        spoken(&step("one-owner", 13)).contains("3 consumers: 300 a second; 4 consumers: 300 a")
    );
}

#[test]
fn a_dynamic_restart_rebuilds_what_a_static_one_keeps() {
    let states = texts(&step("static-membership", 11), "cache-state");
    assert!(
        states[1].starts_with("d1 had it: ") && states[3] == "same owner again: reading",
        "{states:?}"
    );
}

#[test]
fn a_figure_that_the_run_cannot_have_says_what_it_needs() {
    let player = paused_at(&format!("{TWO} work=0ms\nat 0s start c1"), 9_000);
    for (name, need) in [("order", "keys=6"), ("cache", "restore=20s"), ("throughput", "work=0")] {
        assert!(spoken(&figure(&player, name)).contains(need));
    }
}

#[test]
fn a_batch_that_outlasts_its_deadline_shows_its_cause_and_its_repeats() {
    assert!(
        texts(&drawn(&paused_at(LOOP, 18_000), desktop()), "card")[0]
            .contains("over its 10 s limit")
    );
    let root = drawn(&paused_at(LOOP, 30_000), desktop());
    let card = &texts(&root, "card")[0];
    assert!(card.contains("Repeating") && card.contains("over its 10 s limit"), "{card}");
    assert_eq!(texts(&root, "note"), ["the same 20 again"]);
}

#[test]
fn a_cooperative_rebalance_says_what_flows_and_what_is_handed_over() {
    let notes = |strategy: &str| {
        let text = format!(
            "topic t partitions=3 rate=3\ngroup g partition.assignment.strategy={strategy}\nat 0s start c1\nat 10s start c2\nat 31s stall c2\nat 31.5s start c3\nat 36s resume c2\n"
        );
        let mut player = paused_at(&text, 31_500);
        let mut notes = Vec::new();
        for at in (31_500..40_000).step_by(50) {
            player.session.seek(at);
            compute(&mut player);
            notes.extend(texts(&drawn(&player, desktop()), "note"));
        }
        notes.sort();
        notes.dedup();
        notes.join(";")
    };
    let (cooperative, eager) = (notes("cooperative-sticky"), notes("range"));
    assert!(cooperative.contains("flowing") && cooperative.contains(" c1"), "{cooperative}");
    assert!(
        !eager.contains("flowing") && (eager.contains("gave it up") || eager.contains("given up")),
        "{eager}"
    );
}

#[test]
fn cards_stand_as_people_count_unless_the_assignor_deals_otherwise_and_then_it_says_so() {
    for (strategy, second, is_said) in [("range", "c10", true), ("sticky", "c2", false)] {
        let text = format!(
            "topic t partitions=12\ngroup g partition.assignment.strategy={strategy}\nat 0s start c1..c11"
        );
        let root = drawn(&paused_at(&text, 20_000), desktop());
        assert!(texts(&root, "card")[1].starts_with(second));
        assert_eq!(texts(&root, "label-aside").concat().contains("c11 before c2"), is_said);
    }
}

#[test]
fn a_past_freeze_is_still_a_freeze_and_a_refused_commit_stays_the_commits() {
    let thawed =
        inside(&format!("{TWO}\nat 0s start c1\nat 20s freeze c1\nat 35s resume c1"), 40_000);
    assert_eq!(texts(&thawed, "stint"), ["frozen"]);
    let exited = inside(&LOOP.replace("work=1s", "work=1s on-commit-failure=exit"), 90_000);
    assert_eq!(lit(&exited), "consumer.commitSync();");
}

#[test]
fn what_a_crashed_process_had_is_not_said_to_be_given_up() {
    let text = format!("{TWO}\nat 0s start c1\nat 20s crash c1\nat 22s start c1");
    let notes = texts(&drawn(&paused_at(&text, 30_000), desktop()), "note");
    assert!(
        notes.iter().all(|note| note.starts_with("no reader") && !note.contains("gave")),
        "{notes:?}"
    );
}

#[test]
fn the_figures_are_drawn_at_any_width_and_beside_many_groups() {
    let text = "topic t partitions=2 keys=4\ngroup a restore=1s\ngroup b\ngroup c\ngroup d\ngroup e\nat 0s start c1";
    let player = paused_at(text, 20_000);
    for (name, said) in [
        ("inside", "Inside c1"),
        ("order", "The key is"),
        ("throughput", "The curve"),
        ("cache", "with c1"),
    ] {
        for width in [21, 54, 60, 300, 900] {
            let view = View {
                shown: Shown::USUAL.changed_by(name).unwrap(),
                ..View::of_size(width, None)
            };
            assert!(spoken(&drawn(&player, view)).contains(said), "{name} at {width}");
        }
    }
}

#[test]
fn the_code_commits_where_and_how_the_scenario_says() {
    for (commit, wanted) in [
        ("after", "process(record);}consumer.commitSync();}"),
        ("before", "poll(timeout);consumer.commitSync();for"),
        ("async", "}consumer.commitAsync();}"),
        ("30s", "}if(isTime())consumer.commitSync();}"),
    ] {
        let text = format!("{TWO} enable.auto.commit=false commit={commit}\nat 0s start c1");
        let code = texts(&inside(&text, 9_000), "listing").concat().replace(' ', "");
        assert!(code.contains(wanted) && code.matches("commit").count() == 1, "{code}");
    }
}
