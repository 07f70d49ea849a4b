//! What the stage draws, read from its nodes.

mod support;

use groupsim_player::Player;
use groupsim_player::core::language::shown::Shown;
use groupsim_player::panels::explain::explain;
use groupsim_player::stage::motion::Gait;
use groupsim_player::stage::node::{Intent, Node};
use groupsim_player::stage::{self, View};
use support::nodes::{all, desktop, drawn, said, texts};
use support::paused_at;

const THREE: &str = "topic orders partitions=3 rate=3\ngroup g\nat 0s start c1..c3\n";

fn at(lines: &str, time: u64) -> Node {
    drawn(&paused_at(&format!("{THREE}{lines}"), time), desktop())
}

/// When the first event whose log line has these words happens after 20 s.
fn when(lines: &str, words: &str) -> u64 {
    let player = paused_at(&format!("{THREE}{lines}"), 200_000);
    let log = groupsim_player::panels::timeline::log(player.session.run(), words, usize::MAX);
    log.iter().map(|(at, _)| *at).find(|&at| at >= 20_000).unwrap()
}

#[test]
fn a_log_shows_its_records_on_either_side_of_its_bookmark() {
    let root = at("", 18_500);
    let log = all(&root, "log")[0];
    assert_eq!(texts(log, "record settled"), ["12", "13", "14", "15"]);
    assert_eq!(texts(log, "record processed"), ["16", "17", "18"]);
    assert_eq!(texts(log, "bookmark-label"), ["committed 16", "lag 3"]);
    assert_eq!(texts(&root, "token hue-0"), ["18"]);
}

#[test]
fn with_no_committed_offset_records_wait_and_there_is_no_lag() {
    let root = at("", 5_000);
    assert_eq!(
        said(all(&root, "log")[2]),
        "Partition 2 no reader · 5 to process 0 1 2 3 4 nothing committed yet"
    );
}

#[test]
fn a_fast_partition_is_a_bar_with_the_same_marks() {
    let text = "topic t partitions=2 rate=2000\ngroup g work=0ms\nat 0s start a b\nat 20s crash b";
    let root = drawn(&paused_at(text, 70_000), desktop());
    assert_eq!(
        ["record", "bar", "bookmark", "span repeated"].map(|class| all(&root, class).len()),
        [0, 2, 2, 1]
    );
}

#[test]
fn a_ghost_is_dead_on_its_card_and_alive_in_the_list() {
    let root = at("at 20s crash c2", 30_000);
    assert_eq!(texts(all(&root, "card ghost")[0], "role"), ["ghost: still listed"]);
    assert_eq!(texts(&root, "entry dead"), ["c2 P1"]);
    assert_eq!(texts(&root, "silence"), ["no heartbeat for 12 s"]);
}

#[test]
fn a_zombie_holds_what_the_list_gives_to_another_who_repeats_its_records() {
    let root = at("at 20s cut c2", 70_000);
    assert_eq!(texts(all(&root, "card zombie")[0], "belief"), ["thinks it owns P1"]);
    assert_eq!(texts(&root, "entry"), ["c1 P0 P1", "c2 silent for 45 s", "c3 P2"]);
    assert_eq!(texts(all(&root, "log")[1], "record repeated"), ["16", "17", "18", "19"]);
    assert_eq!((all(&root, "tie stale").len(), all(&root, "break").len()), (1, 1));
}

#[test]
fn records_that_a_reset_passes_over_are_struck_but_not_those_from_before_the_group() {
    assert!(all(&at("", 8_000), "record skipped").is_empty());
    let root = at("at 20s close c1..c3\nat 21s delete g\nat 21s start c1", 25_000);
    assert_eq!(texts(all(&root, "log")[2], "record skipped"), ["20", "21", "22", "23"]);
}

#[test]
fn a_fenced_consumer_shows_its_exception_and_who_has_its_place() {
    let root = at("at 10s start a group.instance.id=x\nat 20s start b group.instance.id=x", 26_000);
    assert_eq!(texts(all(&root, "card fenced")[0], "name"), ["a"]);
    assert_eq!(texts(&root, "entry struck"), ["a replaced by b"]);
}

#[test]
fn a_waiting_rebalance_points_at_whom_it_waits_for_and_says_how_long_at_most() {
    for (fault, at_most, ends) in [("crash", "34 s", 63), ("stall", "4:50", 320)] {
        let lines = format!("at 20s {fault} c2\nat 25s start c4");
        let root = at(&lines, 30_000);
        assert_eq!(texts(&root, "awaiting"), [format!("waits for c2 to rejoin at most {at_most}")]);
        assert_eq!(texts(&root, "message arrived"), ["JoinGroup"; 3]);
        assert_eq!(texts(&at(&lines, ends * 1000 + 100), "state"), ["Stable"]);
    }
}

#[test]
fn a_wait_for_a_ghost_does_not_point_at_its_successor() {
    let root = at("at 20s crash c2\nat 22s start c2", 30_000);
    assert_eq!(
        (texts(&root, "banner"), all(&root, "pointer").len()),
        (vec!["waits for the old c2 at most 34 s".into()], 0)
    );
    assert_eq!(texts(&root, "entry awaited"), ["c2 old P1"]);
    assert_eq!(texts(&root, "message arrived"), ["JoinGroup"; 3]);
}

#[test]
fn long_names_keep_their_ends_and_the_add_button_its_place() {
    let root = at("at 0s start consumer-1 a-very-long-name-of-a-pod-2", 20_000);
    let names = texts(&root, "badge");
    assert!(
        names[3] == "consumer-1" && names[4].starts_with('…') && names[4].ends_with("pod-2"),
        "{names:?}"
    );
    for root in [root, at("", 20_000)] {
        assert_eq!(texts(all(&root, "heading")[1], "add"), ["Add consumer"]);
    }
}

#[test]
fn a_shared_log_explains_each_groups_progress() {
    let player =
        paused_at(&format!("{THREE}group h\nat 0s start x group=h\nat 20s close x"), 30_500);
    let root = drawn(&player, desktop());
    let Some(Intent::Explain(question)) = all(&root, "log")[0].intent else {
        panic!("it is no button")
    };
    let said = explain(player.session.run(), question).unwrap().paragraphs;
    assert!(said[0].starts_with("g: ") && said[0].ends_with("its lag is 5."), "{said:?}");
    assert_eq!(
        said[said.len() - 2..],
        [
            "h: The log ends at offset 31, with 11 records waiting. The group's bookmark is at 20, so its lag is 11.",
            "Nobody is assigned this partition just now.",
        ]
    );
    assert_eq!(texts(&root, "note"), ["no reader in h"; 3]);
}

#[test]
fn the_assignment_leaves_the_leader_and_reaches_each_member() {
    let lines = "at 20s close c3";
    let sent = when(lines, "+ assignment");
    let root = at(lines, sent + 1);
    assert!(texts(&root, "message request").contains(&"SyncGroup c1 P0 P1 c2 P2".into()));
    assert_eq!(texts(all(&root, "card leader")[0], "status"), ["Assigning"]);
    assert_eq!(
        texts(&at(lines, sent + 7), "message response"),
        ["SyncGroup P0 P1", "SyncGroup P2"]
    );
    assert_eq!(texts(&at(lines, sent + 2_000), "chip new"), ["P1", "P2"]);
}

#[test]
fn a_message_moves_one_way_and_waits_midway_for_those_who_want_less_motion() {
    let picture = stage::picture(paused_at(THREE, 1).session.run(), desktop());
    let x = |micros, gait| picture.motion.at(micros, gait)[0].rect.unwrap().x;
    assert!(x(1_000, Gait::Followable) + 25 < x(3_000, Gait::Followable));
    assert_eq!(x(1_000, Gait::Still), x(3_000, Gait::Still));
}

#[test]
fn each_kind_of_rebalance_leaves_other_lines_reading() {
    let reading = |setup: &str| {
        let text = format!(
            "topic t partitions=6 rate=6\n{setup}\nat 0s start a b\nat 19s stall b\nat 20s start c"
        );
        let root = drawn(&paused_at(&text, 40_000), desktop());
        ["tie reading", "message arrived", "chip revoking"].map(|class| all(&root, class).len())
    };
    assert_eq!(reading("group g"), [0, 2, 0]);
    assert_eq!(reading("group g partition.assignment.strategy=cooperative-sticky"), [3, 2, 0]);
    assert_eq!(reading("model consumer\ngroup g"), [3, 0, 1]);
}

#[test]
fn groups_share_one_drawing_of_a_topic() {
    let root = at("group h\nat 0s start x group=h\nat 20s close x", 30_500);
    assert_eq!(all(&root, "log").len(), 3);
    assert_eq!(
        texts(all(&root, "log")[0], "bookmark-label"),
        ["g at 26", "lag 5", "h at 20", "lag 11"]
    );
}

#[test]
fn the_coordinator_moves_into_another_broker() {
    let host = |root: &Node| {
        let panel = all(root, "coordinator")[0].rect.unwrap();
        all(root, "broker")
            .into_iter()
            .find(|broker| broker.rect.unwrap().overlaps(panel))
            .map(said)
            .unwrap()
    };
    let seen = [19_000, 22_000, 35_000].map(|time| at("at 20s crash broker-1", time));
    assert_eq!(seen.each_ref().map(host), ["Broker 1", "Broker 1 is down", "Broker 2"]);
    assert_eq!(texts(&seen[2], "banner"), ["moved here from broker 1"]);
}

#[test]
fn with_every_broker_down_each_card_says_so() {
    let root = at("at 20s crash broker-1 broker-2 broker-3", 30_000);
    assert!(texts(&root, "card").iter().all(|card| card.contains("No broker is reachable")));
}

fn figure(player: &Player, name: &str) -> Node {
    drawn(player, View { shown: Shown::USUAL.changed_by(name).unwrap(), ..desktop() })
}

#[test]
fn the_figures_show_alone() {
    let hash = figure(&paused_at("topic t partitions=1\ngroup order-processors", 0), "hash");
    assert_eq!(texts(&hash, "sum"), ["mod 50 = partition 30 of __consumer_offsets"]);
    assert_eq!(
        (texts(&hash, "broker host"), all(&hash, "log").len()),
        (vec!["Broker 1".into()], 0)
    );
    let states = figure(&paused_at(&format!("{THREE}at 20s start c4"), 20_500), "states");
    assert_eq!(
        [texts(&states, "node state"), texts(&states, "cause")],
        [["PreparingRebalance"], ["c4 joined"]]
    );
    assert_eq!((all(&states, "shaft").len(), all(&states, "shaft taken").len()), (7, 1));
}

#[test]
fn only_the_course_shows_a_group_as_dead() {
    for (step, lit) in [(9, vec!["Dead"]), (11, vec![])] {
        assert_eq!(
            texts(
                &figure(&support::open(&format!("chapter=states&step={step}")), "states"),
                "node state"
            ),
            lit
        );
    }
}

#[test]
fn a_tap_on_an_assignment_says_why() {
    let player = paused_at("topic t partitions=12\ngroup g\nat 0s start c1..c10", 20_000);
    let root = drawn(&player, View::of_size(900, Some(900)));
    let Some(Intent::Explain(question)) = all(&root, "entry")[1].intent else {
        panic!("it is no button")
    };
    assert_eq!(
        explain(player.session.run(), question).unwrap().paragraphs,
        [
            "The leader ran the range assignor, which gave c10 partitions 2, 3.",
            "It lines the members up by member id, which begins with the client id: c1, c10, c2, c3, c4, c5, c6, c7, c8, c9. \
             Ids are compared as text, letter by letter, so c10 comes before c2.",
            "It cuts t, with 12 partitions, into one run for each: 1 each, and one more for the first 2. c10 is number 2 of 10.",
        ]
    );
}

#[test]
fn it_gives_up_detail_by_steps_and_fits_fifteen_on_twelve_partitions() {
    let mut styles = Vec::new();
    for count in 1..=25 {
        let player =
            paused_at(&format!("topic t partitions=12\ngroup g\nat 0s start c1..c{count}"), 20_000);
        let root = drawn(&player, desktop());
        let style = ["roomy", "tall", "row", "line", "tile"]
            .into_iter()
            .find(|class| all(&root, class).len() == count);
        styles.push(style.unwrap());
        for column in ["card", "log"].into_iter().filter(|_| count <= 15) {
            let places: Vec<_> = all(&root, column).iter().map(|node| node.rect.unwrap()).collect();
            assert!(places.windows(2).all(|pair| pair[0].bottom() < pair[1].y), "{count}");
            assert!(places.iter().all(|place| place.bottom() <= 450), "{count}");
        }
    }
    styles.dedup();
    assert_eq!(styles, ["roomy", "tall", "line", "row", "tile"]);
}

#[test]
fn few_consumers_are_drawn_large() {
    let picture =
        stage::picture(paused_at(THREE, 20_000).session.run(), View::of_size(1400, Some(800)));
    assert!(
        picture.scale >= 150 && picture.width * picture.scale / 100 > 1390,
        "{}",
        picture.scale
    );
}

#[test]
fn a_card_names_its_client_and_has_only_that_clients_clocks() {
    let root = at("at 0s start go client=sarama\nat 15s stall go", 20_000);
    assert!(!texts(&root, "card stalled")[0].contains("poll"));
    let four = THREE.replace("partitions=3", "partitions=4") + "at 0s start go client=sarama";
    let names = |root: &Node, client| {
        texts(root, "card").iter().filter(|text| text.contains(client)).count()
    };
    for root in
        [drawn(&paused_at(&four, 20_000), desktop()), at("at 9s roll c3 client=sarama", 30_000)]
    {
        assert_eq!(
            (names(&root, "Sarama"), names(&root, "Java") + 1),
            (1, all(&root, "card").len())
        );
    }
    assert_eq!((all(&root, "ring session").len(), all(&root, "ring poll").len()), (4, 3));
    assert!(all(&at("", 20_000), "identity").is_empty());
}

#[test]
fn a_log_with_both_repeats_and_skips_names_the_later() {
    let notes = |step| {
        let player = support::open(&format!("chapter=when-to-commit&step={step}"));
        texts(&drawn(&player, desktop()), "note")
    };
    assert_eq!(notes(4), ["2 processed twice"]);
    assert_eq!(notes(7), ["3 never processed"]);
}

#[test]
fn a_zombie_that_reads_nothing_is_not_said_to_repeat_records() {
    for verb in ["cut", "freeze"] {
        for consumer in ["c1", "c3"] {
            let picture = at(&format!("at 20s {verb} {consumer}"), 100_000);
            assert_eq!(all(&picture, "card zombie").len(), 1, "{verb} {consumer}");
            let notes = texts(&picture, "note").join("; ");
            assert!(!notes.contains("again"), "{verb} {consumer}: {notes}");
        }
    }
}
