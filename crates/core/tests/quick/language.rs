//! Scenario files as people save and type them.

use crate::support;
use groupsim_core::internal::dice::Dice;
use groupsim_core::internal::language::{self, edit};
use groupsim_core::{Scenario, Simulation};

const CLEAN: &str = "model classic
topic orders partitions=3 backlog=10000
group billing session.timeout.ms=10000 client.id=\"my app\" partition.assignment.strategy=range,sticky
at 0s start c1..c3
at 20.5s crash c2
at 60s expect billing members=2
";

#[test]
fn the_ways_that_people_save_a_file_give_the_same_plan() {
    let forms = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.trim_end().into(),
        CLEAN.replace("at ", "\tat\t"),
        CLEAN.replace("s start", "s\u{a0}start"),
        CLEAN.replace('\n', "  \t\n"),
        CLEAN.replace('\n', " # a comment\n"),
        CLEAN
            .replace("model classic", "MODEL Classic")
            .replace("at ", "AT ")
            .replace("crash", "Crash")
            .replace("session", "SESSION"),
        CLEAN.replace('=', " = "),
        CLEAN.replace("10000", "10_000"),
        CLEAN.replace("ms=10000", "ms=10 s"),
        CLEAN.replace("\"my app\"", "“my app”"),
        CLEAN.replace("c1..c3", "c1…c3"),
        CLEAN.replace("range,sticky", "org.apache.kafka.clients.consumer.RangeAssignor, sticky"),
    ];
    for form in forms {
        assert_eq!(language::parse(&form), language::parse(CLEAN), "{form:?}");
    }
    assert_eq!(support::log(&CLEAN.replace('\n', "\n\n \n"), 60_000), support::log(CLEAN, 60_000));
}

#[test]
fn names_may_be_in_any_script() {
    support::holds(
        "topic 注文 partitions=2\ngroup \"группа заказов\"\nat 0s start صارف1..صارف2\nat 9s expect صارف2 partitions=注文:1\nat 9s expect \"группа заказов\" members=2",
    );
}

#[test]
fn a_mistake_gets_its_line_its_column_and_its_cause() {
    for (line, column, cause) in [
        ("at 1s stal c1", 7, "did you mean `stall`?"),
        ("at 1s start c9 sesion.timeout.ms=1", 16, "did you mean `session.timeout.ms`?"),
        ("at 1,5s stall c1", 4, "write decimals with a point"),
        ("at 5 stall c1", 4, "with a unit"),
        ("at -1s stall c1", 4, "negative"),
        ("at 1s start c9 max.poll.records=1.000", 33, "whole number"),
        ("at 1s start c9 client.id='a b'", 26, "double quotes"),
        ("at 1s start c9 client.id=\"a", 26, "never closed"),
        ("at 1s stall c7", 13, "unknown consumer `c7`"),
        ("at 1s partitions orders 2", 1, "never shrink"),
        ("at 1s stall broker-1", 13, "only start, close or crash"),
        ("at 1s expect c1 lag=0", 17, "a fact of a group"),
        ("at 1s start billing", 13, "is a group"),
        ("stall c1", 1, "needs a time"),
        ("/* note", 1, "has no `*/`"),
        ("model course", 1, "given twice"),
        ("format 2", 8, "format 1 only"),
        ("step 1s Hello", 9, "double quotes"),
        ("step 1s \"Hi\" point=c8", 20, "unknown group or consumer"),
        ("ask 1s \"Well?\"", 1, "at least two `option`"),
        ("try 7s \"Do it\"", 5, "needs an action at the same time"),
        ("option \"Yes\" c1 count=1", 1, "after an `ask`"),
        ("goal 1s \"Win\" billing lag=0", 1, "exactly one `step`"),
        ("goal 1s \"Win\" billing", 15, "expected a check"),
    ] {
        let error = Scenario::parse(&format!("{CLEAN}{line}")).unwrap_err();
        assert!(
            (error.line, error.column) == (7, column) && error.cause.contains(cause),
            "{line}: {error}"
        );
    }
}

#[test]
fn an_impossible_action_is_refused_with_its_reason_and_changes_nothing() {
    let log = support::log(
        &format!("{CLEAN}at 30s stall c2\nat 31s delete billing\nat 32s start c1"),
        60_000,
    );
    let (refusals, rest): (Vec<_>, Vec<_>) =
        log.into_iter().partition(|line| line.contains("Cannot"));
    assert_eq!(
        refusals,
        [
            "scenario: line 7: Cannot stall c2: it is not running.",
            "scenario: line 8: Cannot delete billing: only an Empty group can be deleted, and this one has members.",
            "scenario: line 9: Cannot start c1: it is already running.",
        ]
    );
    assert_eq!(rest, support::log(CLEAN, 60_000));
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let groups = |count| (0..count).map(|number| format!("group g{number}\n")).collect::<String>();
    for (text, limit) in [
        ("#".repeat((1 << 20) + 1), "1 MB"),
        ("topic t partitions=20001".into(), "20000"),
        ("topic t1..t3 partitions=9000".into(), "20000 partitions"),
        ("topic t1..t1001 partitions=1".into(), "1000 topics"),
        (format!("{CLEAN}{}", "versus work=1ms\n".repeat(2)), "compared twice"),
        (
            format!(
                "{CLEAN}at 0s start d1..d1900 restart-after=0s max.poll.records=0\nat 1h stall c1"
            ),
            "computation limit",
        ),
        (
            format!(
                "{CLEAN}at 0s start d1..d1900\nat 0s expect d1..d1900 partitions=orders:{}0",
                "0,".repeat(9_000)
            ),
            "200000 actions",
        ),
        (groups(51), "50 groups"),
        (format!("{CLEAN}at 0s start d1..d1998"), "2000 consumers"),
        (format!("{CLEAN}at 0s start d1..d99999999999"), "2000 names"),
        (format!("{CLEAN}at 25h stall c1"), "24 simulated hours"),
        (
            format!("{CLEAN}at 0s start d1..d1900 heartbeat.interval.ms=100\nat 24h stall c1"),
            "computation limit",
        ),
        (format!("{CLEAN}{}", "at 0s start d1..d1900\n".repeat(110)), "200000 actions"),
    ] {
        let error = Scenario::parse(&text).unwrap_err();
        assert!(error.cause.contains(limit), "{limit}: {error}");
    }
    assert!(Simulation::new(&Scenario::parse(CLEAN).unwrap()).advance_to(u64::MAX).is_err());
}

#[test]
fn what_is_at_the_limits_runs() {
    support::holds(
        "topic t partitions=20000\ngroup g\nat 0s start c1..c2000\nat 9s expect g state=Stable members=2000 unread=0",
    );
    support::holds(&format!("{CLEAN}at 24h expect billing state=Stable"));
}

#[test]
fn edits_keep_comments_and_layout() {
    let text = "# mine\nMODEL course # why\ngroup g  work=1s # slow\n";
    assert_eq!(
        edit::with_rules(text, groupsim_core::Rules::Classic),
        "# mine\nMODEL classic # why\ngroup g  work=1s # slow\n"
    );
    assert_eq!(
        edit::with_group_setting(text, None, "client.id", Some("a \"b\"")),
        "# mine\nMODEL course # why\ngroup g  work=1s client.id=\"a \\\"b\\\"\" # slow\n"
    );
    assert_eq!(
        edit::with_group_setting(text, Some("g"), "work", None),
        "# mine\nMODEL course # why\ngroup g # slow\n"
    );
}

/// `GROUPSIM_SEEDS` makes it longer.
#[test]
fn mangled_files_run_or_get_an_error_inside_the_file() {
    let (corpus, seeds) = (
        support::bundled(),
        std::env::var("GROUPSIM_SEEDS").map_or(4_000, |count| count.parse().unwrap()),
    );
    let mut accepted = 0;
    for seed in 0..seeds {
        let mut dice = Dice::new(seed);
        let mut text = corpus[dice.below(corpus.len())].1.clone();
        for _ in 0..=dice.below(3) {
            let donor: Vec<&str> =
                corpus[dice.below(corpus.len())].1.split_inclusive([' ', '\n', '=']).collect();
            let oddities = [
                "",
                "0",
                "\"",
                "“",
                "..",
                "=",
                ",",
                "\n",
                "\r",
                "#",
                "\\",
                "é",
                "𝄞",
                "\0",
                "99999999999999999999",
                "4294967296",
                "{name}",
            ];
            let piece = if dice.below(2) == 0 { dice.pick(&donor) } else { dice.pick(&oddities) };
            let starts: Vec<usize> = text.char_indices().map(|(index, _)| index).collect();
            let from = dice.below(starts.len());
            text.replace_range(
                starts[from]..starts[(from + dice.below(4)).min(starts.len() - 1)],
                piece,
            );
        }
        let outcome = std::panic::catch_unwind(|| {
            Scenario::parse(&text).map(|scenario| Simulation::new(&scenario).advance_to(40_000))
        });
        match outcome.unwrap_or_else(|_| panic!("seed {seed} panics:\n{text}")) {
            Ok(_) => accepted += 1,
            Err(error) => assert!(
                error.column >= 1 && (1..=text.split(['\n', '\r']).count()).contains(&error.line),
                "seed {seed}: {error}"
            ),
        }
    }
    assert!(accepted > seeds / 20, "only {accepted} got past the parser");
}
