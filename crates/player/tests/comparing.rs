//! Two runs have parted whenever anything that shows of them differs.

mod support;

use groupsim_player::playback::comparison::{Comparison, comparison};
use support::{changes, compute, open, paused_at};

fn free_play_against(versus: &str, at: u64) -> Comparison {
    let mut player = open(&format!("at={at}ms"));
    player.compare(changes(versus)).unwrap();
    compute(&mut player);
    comparison(&player.session).unwrap()
}

#[test]
fn runs_that_differ_only_in_a_figure_part_and_the_figure_is_named() {
    for (versus, second, words) in [
        ("work=5s", 11, "has processed"),
        ("auto.offset.reset=earliest", 11, "has skipped 20 records"),
        ("auto.commit.interval.ms=1s", 12, "the lag is"),
        ("heartbeat.interval.ms=1s", 12, "heartbeats"),
    ] {
        let shown = free_play_against(versus, 40_000);
        assert_eq!(shown.parting, Some(second * 1000), "{}", shown.verdict);
        assert!(shown.verdict.contains(words), "{}", shown.verdict);
    }
}

#[test]
fn figures_never_differ_beside_the_words_that_the_runs_have_not_parted() {
    for versus in [
        "work=5s",
        "work=11ms",
        "auto.offset.reset=earliest",
        "enable.auto.commit=false",
        "max.poll.records=1 work=2s",
        "group.instance.id={name}",
    ] {
        for at in (9_900..16_000).step_by(137) {
            let shown = free_play_against(versus, at);
            let are_equal = shown.costs.iter().all(|(_, [left, right])| left == right);
            assert!(are_equal || !shown.verdict.contains("not parted"), "{versus} at {at}");
        }
    }
    let unaffected = free_play_against("max.poll.records=400", 40_000);
    assert_eq!(unaffected.verdict, "The two runs have not parted yet.");
}

#[test]
fn each_group_has_its_own_row_of_skipped_records() {
    let skips = |shown: Comparison| shown.costs[4..].to_vec();
    let alone = skips(free_play_against("auto.offset.reset=earliest", 40_000));
    assert_eq!(alone, [("Records skipped".into(), [20, 0])]);
    let text = "versus auto.offset.reset=earliest\ntopic t partitions=1 rate=0 backlog=7\n\
        group a\ngroup b\nat 0s start c1\nat 0s start c2 group=b";
    assert_eq!(
        skips(comparison(&paused_at(text, 20_000).session).unwrap()),
        [("Records skipped by a".into(), [7, 0]), ("Records skipped by b".into(), [7, 0])]
    );
}

#[test]
fn the_lag_plot_leaves_out_a_topic_that_only_a_reset_has_touched() {
    let text = "versus work=2h\ntopic a b partitions=1 rate=0 backlog=100\n\
        group g work=1h auto.offset.reset=earliest\n\
        at 0s reset g to=60\nat 0s start c1 topics=a";
    assert_eq!(comparison(&paused_at(text, 20_000).session).unwrap().most_lag, 40);
}
