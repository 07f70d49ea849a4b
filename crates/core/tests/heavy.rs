//! Small files that ask for much. Work is counted here, and timed in `benches/native.rs`.

use groupsim_core::internal::language;
use groupsim_core::internal::run::rigged::RiggedRun;
use groupsim_core::{Scenario, Simulation};
use std::sync::Arc;

const DAY: u64 = 86_400_000;

fn case(name: &str) -> String {
    std::fs::read_to_string(format!("tests/heavy-cases/{name}.sim")).unwrap()
}

/// The steps up to `until`.
fn steps(text: &str, until: u64) -> u64 {
    let mut run = RiggedRun::plain(Arc::new(language::parse(text).unwrap()));
    run.advance(until, &mut |_| {});
    run.steps()
}

/// Whether a day's run is given up on within `most` steps.
fn is_refused_within(text: &str, most: u64) -> bool {
    let mut run = RiggedRun::plain(Arc::new(language::parse(text).unwrap()));
    while run.steps() < most && !run.is_out_of_budget(DAY) && run.step(DAY, &mut |_| {}) {}
    run.is_out_of_budget(DAY)
}

#[test]
fn a_run_past_the_work_limit_is_refused_in_its_first_minutes() {
    for name in ["late-refusal", "manual-commit-300-24h", "manual-commit-1000-topics"] {
        let scenario = Scenario::parse(&case(name)).unwrap();
        let mut run = Simulation::new(&scenario);
        let error = run.advance_to(scenario.default_end()).unwrap_err().to_string();
        assert!(error.contains("would pass the computation limit"), "{name}: {error}");
        assert!(run.now() < scenario.default_end() / 100, "{name} got to {}", run.now());
        run.advance_to(run.now() + 1_000).expect("a shorter run is still allowed");
    }
}

#[test]
fn a_refusal_does_not_wait_for_later_lines_that_change_little() {
    let crowd = "topic t partitions=2000\ngroup g\nat 0s start c1..c2000\n";
    for later in
        ["at 1h roll c1..c50", "at 2h rate t 0", "at 3h crash broker-1", "at 4h expect g lag>=0"]
    {
        assert!(is_refused_within(&format!("{crowd}{later}"), 1_500_000), "{later}");
    }
    let endless = "topic t partitions=90 backlog=1_000_000_000_000\ngroup g auto.offset.reset=earliest \
        enable.auto.commit=false max.poll.records=1\nat 0s start c1..c90";
    assert!(is_refused_within(endless, 1_500_000));
}

#[test]
fn a_pace_that_will_not_last_is_no_reason_to_refuse() {
    let busy = "group g enable.auto.commit=false auto.offset.reset=earliest max.poll.records=1\nat 0s start c1..c90";
    assert!(is_refused_within(&format!("topic t partitions=90 rate=4000\n{busy}"), 1_500_000));
    for (topic, later) in [
        ("rate=0 backlog=900_000", ""),
        ("rate=4000", "at 10m rate t 1"),
        ("rate=4000", "at 10m close c2..c90"),
        ("rate=4000", "at 10m stall c1..c90"),
        ("rate=4000", "at 10m roll g max.poll.records=500 enable.auto.commit=true"),
        ("rate=4000", "at 10m crash broker-1 broker-2 broker-3"),
    ] {
        let text = format!("topic t partitions=90 {topic}\n{busy}\n{later}");
        assert!(!is_refused_within(&text, 1_500_000), "{text}");
    }
}

#[test]
fn a_change_of_traffic_costs_nothing_for_each_partition_that_is_kept_up_with() {
    let cost = |partitions: usize, line: &dyn Fn(usize) -> String| {
        let plain = format!(
            "topic t partitions={partitions}\ntopic u partitions=1\ngroup g\nat 0s start c1..c4\n"
        );
        let lines: String =
            (1..=100).map(|turn| format!("at {}ms {}\n", 10_000 + turn, line(turn))).collect();
        steps(&format!("{plain}{lines}"), 11_000) - steps(&plain, 11_000)
    };
    let rate = |turn| format!("rate t {}", turn % 50);
    let growth = |turn| format!("partitions u {}", turn + 1);
    assert!(cost(10_000, &rate) <= cost(100, &rate) + 10);
    assert!(cost(10_000, &growth) <= cost(100, &growth) + 10);
}

#[test]
fn a_commit_counts_by_its_offsets() {
    let commits = |partitions: usize| {
        let text = format!("topic t partitions={partitions}\ngroup g\nat 0s start c1");
        steps(&text, 120_000) - steps(&text, 20_000)
    };
    assert_eq!(commits(16_000) - commits(8_000), 20 * 8_000 / 8);
}

#[test]
fn the_other_cases_take_few_steps() {
    for name in ["rate-lines-100", "slow-parse-2000", "uneven-sticky", "uneven-uniform"] {
        let text = case(name);
        let spent = steps(&text, Scenario::parse(&text).unwrap().default_end());
        assert!(spent < 4_000_000, "{name}: {spent}");
    }
}

#[test]
fn lines_with_one_range_of_topics_share_it() {
    let plan = language::parse(&case("slow-parse-2000")).unwrap();
    let lists: Vec<_> =
        language::config::Config::of_each_start(&plan).map(|(.., config)| config.topics).collect();
    assert_eq!((lists.len(), lists[0].len()), (2_000, 1_000));
    assert!(lists.iter().all(|list| Arc::ptr_eq(list, &lists[0])));
}

#[test]
fn a_range_of_topics_goes_by_their_names_and_not_by_their_places() {
    let read = |list: &str| {
        let plan = language::parse(&format!(
            "topic t10 x t9 t09 t11 t8 partitions=1\ngroup g topics={list}"
        ));
        let plan = plan.map_err(|error| error.cause)?;
        let config = language::config::Config::of_group(&plan, Default::default());
        Ok::<_, String>(
            config.topics.iter().map(|&id| &*plan.topics[id].name).collect::<Vec<_>>().join(" "),
        )
    };
    assert_eq!(read("t8..t11").unwrap(), "t10 t9 t11 t8");
    assert_eq!(read("x,t09..t10").unwrap(), "t10 x t09");
    assert!(read("t9..t12").unwrap_err().contains("`t12`"));
    assert_eq!(read("t10,t8..t11").unwrap_err(), "the topic `t10` is listed twice");
}
