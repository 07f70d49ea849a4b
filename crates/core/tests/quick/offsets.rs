//! Commits by hand, resets and trims, where the language decides and no recording does.

use crate::support::{group_at, holds, log};
use groupsim_core::Scenario;

const SET_UP: &str = "topic jobs partitions=1 rate=0 backlog=10
    group app auto.offset.reset=earliest enable.auto.commit=false session.timeout.ms=10s\n";

fn text(lines: &str) -> String {
    format!("{SET_UP}{}", lines.replace("; ", "\n"))
}

#[test]
fn mistakes_name_their_cause() {
    for (lines, cause) in [
        ("at 0s start a commit=later", "after, before, async, or a time"),
        ("at 0s start a commit=30", "with a unit"),
        ("at 0s start a on-revoke=comit", "commit"),
        ("at 0s reset app", "`to=earliest`"),
        ("at 0s reset app to=yesterday", "`to=earliest`"),
        ("at 0s reset app from=3", "takes one group"),
        ("at 0s reset ap to=latest", "app"),
        ("at 0s reset app to=1.5", "an offset"),
        ("at 0s trim jobs", "an offset"),
        ("at 0s trim job 5", "jobs"),
    ] {
        let error = Scenario::parse(&text(lines)).err().unwrap_or_else(|| panic!("{lines}"));
        assert!(error.to_string().contains(cause), "{lines}: {error}");
    }
}

#[test]
fn a_line_as_people_type_it_means_the_same() {
    for (typed, clean) in [
        ("at 1s reset group app to latest", "at 1s reset app to=latest"),
        ("at 1s RESET app 7", "at 1s reset app to=7"),
        ("at 1s trim topic jobs to 4", "at 1s trim jobs 4"),
        ("at 0s start a commit before", "at 0s start a commit=before"),
        ("at 0s start a commit 2s", "at 0s start a commit=2s"),
    ] {
        let [typed, clean] =
            [typed, clean].map(|line| text(&format!("{line}; at 2s start b work=1s")));
        assert_eq!(log(&typed, 9_000), log(&clean, 9_000));
        assert_eq!(group_at(&typed, 9_000), group_at(&clean, 9_000));
    }
}

#[test]
fn a_consumer_may_be_named_commit() {
    holds(&text("at 0s start a commit b; at 20s expect app members=3"));
}

#[test]
fn a_commit_setting_that_does_nothing_gets_a_warning() {
    let warnings = |lines: &str| {
        let scenario = Scenario::parse(&text(lines)).unwrap();
        scenario.warnings().map(|warning| warning.to_string()).collect::<String>()
    };
    assert_eq!(warnings("at 0s start a commit=before"), "");
    assert!(warnings("at 0s start a commit=before enable.auto.commit=true").contains("no effect"));
    assert!(warnings("at 0s start a commit=before client=sarama").contains("no effect"));
}

#[test]
fn a_close_loses_nothing_and_repeats_nothing_however_it_commits() {
    for commit in ["after", "before", "async", "1m"] {
        holds(&text(&format!(
            "at 0s start a commit={commit} work=1s; at 7.5s close a; at 8s expect app lag=6; \
             at 9s start b; at 30s expect app processed=10 duplicates=0 skipped=0"
        )));
    }
}

#[test]
fn only_commit_sync_tells_the_application_that_it_was_out() {
    for (commit, error) in [("after", "CommitFailedException"), ("async", "none")] {
        holds(&text(&format!(
            "at 0s start a commit={commit} work=1s max.poll.interval.ms=5s; at 15s expect a error={error}; \
             at 15s expect app lag=10"
        )));
    }
}

#[test]
fn an_idle_consumer_that_commits_by_the_clock_keeps_its_place() {
    holds(&text(
        "at 0s start a commit=20s max.poll.interval.ms=2s; at 19s expect app lag=10; \
         at 21s expect app lag=0; at 5m expect app rebalances=1",
    ));
}

#[test]
fn a_reset_is_refused_until_a_crashed_members_session_has_ended() {
    let run = text(
        "at 0s start a; at 10s crash a; at 12s reset app to=4; at 12s expect app lag=0; \
         at 25s reset app to=4; at 25s expect app lag=6",
    );
    holds(&run);
    assert!(log(&run, 13_000).iter().any(|line| line.contains("Cannot reset app to=4")));
}

#[test]
fn a_trim_never_goes_back_or_past_the_end_and_spares_new_partitions() {
    let run = text("at 1s trim jobs 99; at 2s trim jobs 3; at 3s partitions jobs 2");
    let starts: Vec<u64> = group_at(&run, 4_000).partitions.iter().map(|log| log.start).collect();
    assert_eq!(starts, [10, 0]);
}

#[test]
fn earliest_is_where_the_log_starts_now() {
    holds(&text("at 0s trim jobs 4; at 1s start a; at 9s expect app processed=6 skipped=4 lag=0"));
}

#[test]
fn a_consumer_that_keeps_up_loses_nothing_to_a_trim() {
    holds(&text(
        "at 0s rate jobs 5; at 0s start a enable.auto.commit=true; at 30s trim jobs 9999; \
         at 60s expect app processed=310 skipped=0",
    ));
}

#[test]
fn a_stalled_consumer_falls_out_of_range_and_resets() {
    for (reset, least) in [("earliest", 15), ("latest", 35)] {
        holds(&text(&format!(
            "at 0s start a; at 5s close a; at 6s start a auto.offset.reset={reset}; at 15s stall a; \
             at 16s rate jobs 4; at 26s rate jobs 0; at 27s trim jobs 30; at 28s resume a; \
             at 40s expect app skipped>={least} skipped<={}",
            least + 5
        )));
    }
}

/// As in the recording `classic-mixed-member-does-not-rejoin`.
#[test]
fn an_eager_rebalance_calls_an_idle_members_revoke_callback_too() {
    holds(&text(
        "at 0s start a b; at 9s expect app idle=1 callbacks=2; \
         at 10s start c; at 19s expect app rebalances=2 callbacks=7",
    ));
}
