//! What people type in a scenario gives the run that they meant, or a message that names the cause.

use crate::support;
use groupsim_core::internal::language::config::Config;
use groupsim_core::internal::language::script::Point;
use groupsim_core::internal::language::settings::BrokerKey;
use groupsim_core::internal::language::{self, Action, Plan, edit};
use groupsim_core::internal::vocabulary::Key;
use groupsim_core::{Rules, Scenario};

const SETUP: &str = "topic orders partitions=3\ngroup g\n";
const CLEAN: &str = "model classic
topic orders payments partitions=3 rate=30
group g session.timeout.ms=10s partition.assignment.strategy=range,sticky client.id=app
at 0s start c1..c3
at 5s start c4 max.poll.records=10 work=5ms
at 10s close broker-1
at 20s start broker-1
at 30s crash c1 c2
at 31s expect c1 status=stopped partitions=orders:0;payments:0
";

/// The plan without its warnings and line numbers.
#[track_caller]
fn run_of(text: &str) -> Plan {
    let mut plan = language::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    plan.warnings.clear();
    for timed in &mut plan.actions {
        timed.line = 0;
        if let Action::Expect(check) = &mut timed.action {
            check.line = 0;
        }
    }
    plan
}

#[track_caller]
fn warnings(text: &str) -> Vec<String> {
    let scenario = Scenario::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    scenario.warnings().map(|warning| warning.to_string()).collect()
}

#[track_caller]
fn assert_clean(text: &str) {
    assert_eq!(run_of(text), run_of(CLEAN), "{text}");
    assert_eq!(warnings(text), [""; 0], "{text}");
}

#[track_caller]
fn assert_warns(text: &str, cause: &str) {
    let warnings = warnings(text);
    assert!(matches!(&warnings[..], [only] if only.contains(cause)), "{text}\n{warnings:?}");
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let error = Scenario::parse(text).expect_err(text);
    assert!(error.cause.contains(cause), "{text}\n{error}");
}

fn each_line(before: &str, after: &str) -> String {
    CLEAN.lines().map(|line| format!("{before}{line}{after}\n")).collect()
}

fn consumers(text: &str) -> String {
    run_of(text).consumers.iter().map(|name| &**name).collect::<Vec<_>>().join(" ")
}

#[test]
fn comments_of_other_languages_are_comments() {
    for comment in [
        "// it's \"one",
        "//x=1",
        "-- a, b",
        "; why",
        "/* a */",
        "<!-- a -->",
        "(a pod)",
        "% a",
        "— a",
    ] {
        assert_clean(&each_line("", &format!(" {comment}")));
        assert_clean(&each_line(&format!("  {comment}\n"), ""));
        assert_clean(&CLEAN.replace("work=5ms", &format!("work=5ms {comment}")));
        assert_clean(&CLEAN.replace("c1 c2", &format!("c1 c2 {comment}")));
    }
    assert_clean(&each_line("", "// close by"));
    assert_clean(&each_line("/* a */ ", ";/* b */"));
    assert_clean(&format!("/*\n * Two pods.\n   And a \"broker.\n */\n{CLEAN}"));
}

#[test]
fn punctuation_between_names_and_settings_and_after_a_line_is_dropped() {
    for end in [",", ";", " ;", ", # why", "; // why", ";;"] {
        assert_clean(&each_line("", end));
    }
    for (clean, typed) in [
        ("10s partition", "10s, partition"),
        ("10s partition", "10 s; partition"),
        ("sticky client", "sticky,client"),
        ("3 rate", "3, rate"),
        ("10 work", "10;work"),
        ("orders payments", "orders, payments"),
        ("c1..c3", "c1, c2,c3"),
        ("c1 c2", "c1, and c2."),
        ("stopped partitions=orders:0;", "stopped, partitions=orders:0; "),
        ("model classic", "model: classic"),
        ("at 0s start", "at 0s: start"),
    ] {
        assert_clean(&CLEAN.replace(clean, typed));
    }
}

#[test]
fn a_setting_may_have_a_colon_or_nothing_for_its_equals_sign() {
    for sign in [" ", ":", ": ", " : "] {
        assert_clean(&CLEAN.replace('=', sign));
    }
    assert_clean(&CLEAN.replace("session.timeout.ms=10s", "\"session.timeout.ms\": \"10s\","));
}

#[test]
fn markdown_is_dropped() {
    for fence in ["```", "```sim", "~~~ text", "````"] {
        assert_clean(&format!("{fence}\n{CLEAN}{}\n", &fence[..3]));
    }
    for (before, after) in
        [("> ", ""), (">>", ""), ("- ", ""), ("1. ", ""), ("`", "`"), ("> * `", "`")]
    {
        assert_clean(&each_line(before, after));
    }
    assert_refused(&format!("Try this:\n```\n{CLEAN}```"), "outside the Markdown code block");
    assert_refused(&format!("```\n{CLEAN}modle course\n```"), "did you mean `model`?");
}

/// What follows `start`, as it was typed and as it was meant.
const TYPED: [(&str, &str); 23] = [
    ("c1 // the first pod", "c1"),
    ("c1 -- first", "c1"),
    ("c1 ; first", "c1"),
    ("c1 /* first */", "c1"),
    ("c1 // g", "c1"),
    ("c1;", "c1"),
    ("`c1`", "c1"),
    ("c1 session.timeout.ms 10s", "c1 session.timeout.ms=10s"),
    ("c1 work 50ms", "c1 work=50ms"),
    ("c1 work: 1s", "c1 work=1s"),
    ("c1 group.instance.id:a", "c1 group.instance.id=a"),
    ("broker 1", "broker-1"),
    ("Broker2", "broker-2"),
    ("broker_3", "broker-3"),
    ("broker - 1", "broker-1"),
    ("broker1..broker2", "broker-1 broker-2"),
    ("c1 group.instance.id = (null)", "c1 group.instance.id=none"),
    ("c1 and c2", "c1 c2"),
    ("consumer c1", "c1"),
    ("c1 with work=1s", "c1 work=1s"),
    ("c1 to c3", "c1..c3"),
    ("c1 group.instance.id=nil", "c1 group.instance.id=none"),
    ("c1 client.id=None", "c1"),
];

/// What stands before and after a line, in files of several styles.
const COMPANY: [(&str, &str); 4] = [
    ("", ""),
    ("// Pods\n", ""),
    ("```\nbrokers 3 log.dirs=/a\n", "\n```"),
    ("", "\nat 9s start d1, d2 // late"),
];

#[test]
fn a_line_means_what_its_writer_meant_whatever_else_is_in_the_file() {
    for (typed, meant) in TYPED {
        for (before, after) in COMPANY {
            let run = |words| run_of(&format!("{before}{SETUP}at 0s start {words}{after}"));
            assert_eq!(run(typed), run(meant), "{typed}");
        }
        assert_eq!(warnings(&format!("{SETUP}at 0s start {typed}")), [""; 0]);
    }
    assert_clean(&CLEAN.replace("close broker-1", "close broker 1"));
    assert_clean(&CLEAN.replace("c1 c2", "consumers c1 and c2"));
    assert_eq!(
        run_of(&format!("{SETUP}at 1s delete group g\nat 2s partitions of topic orders to 6")),
        run_of(&format!("{SETUP}at 1s delete g\nat 2s partitions orders 6"))
    );
}

#[test]
fn what_could_mean_two_things_is_never_guessed() {
    for (typed, cause) in [
        ("3 consumers", "not a count"),
        ("two more pods", "not a count"),
        ("[c1 c2]", "`[c1` does not look like a name"),
        ("client c1", "`client` does not look like a name"),
        ("pod a", "`pod` does not look like a name"),
        ("c1-c3", "write `c1..c3`"),
        ("c1 to d", "`to` does not look like a name"),
        ("a new consumer", "`consumer` does not look like a name"),
        ("c1 after 5s", "`after` does not look like a name"),
        ("broker #1", "a broker is written `broker-1`"),
        ("c1; c2", "separate names with a space"),
        ("c1; at 5s start c2", "a line of its own"),
        ("c1 /* first", "`/*`"),
        ("3", "write `c1..c3`"),
        ("all", "name the consumers"),
        ("null", "put it in double quotes"),
    ] {
        for (before, after) in COMPANY {
            assert_refused(&format!("{before}{SETUP}at 0s start {typed}{after}"), cause);
        }
    }
    for (line, cause) in [
        ("at 0s start c1 work=1s ; client.id=a", "separate settings with a space"),
        ("at 0s start c1 --work=1s", "`--work`"),
        ("at 0s start c1 work=1s sesion.timeout.ms 9s", "did you mean `session.timeout.ms`?"),
        ("/*\nmodel course\n*/", "begin it with `#`"),
        ("at 0s start c1 session.timeout.ms=10 seconds", "the units are ms, s, m and h"),
        ("at 0s expect g members=nil", "found `nil`"),
        ("title \"Two\" pods", "after the closing quote"),
        ("/* Pods", "has no `*/`"),
    ] {
        assert_refused(&format!("{SETUP}{line}"), cause);
    }
}

#[test]
fn names_that_only_resemble_a_habit_are_names() {
    for names in [
        "a b",
        "old new",
        "client server",
        "1 2 3",
        "consumer",
        "work c1",
        "c1 \"and\" \"//\"",
        "log.a log.b log.c",
        "pod-1 pod-2",
        "c1 client.id=http://a;b",
        "c1 group.instance.id=\"null\"",
    ] {
        assert_eq!(warnings(&format!("{SETUP}at 0s start {names}")), [""; 0], "{names}");
        let listed = names.split(' ').filter(|word| !word.contains('=')).collect::<Vec<_>>();
        assert_eq!(
            consumers(&format!("{SETUP}at 0s start {names}")),
            listed.join(" ").replace('"', "")
        );
    }
    assert_eq!(run_of("topic log.events metrics.cpu rate partitions=3").topics.len(), 3);
    assert_eq!(run_of("topic from to partitions=3").topics.len(), 2);
}

#[test]
fn a_null_is_no_value_unless_it_is_in_quotes() {
    let twins = |null: &str| {
        format!(
            "topic orders partitions=2\ngroup g group.instance.id = {null}\nat 0s start a\nat 20s start b\n"
        )
    };
    let both_read = "at 30s expect a b status=running count=1 error=null";
    for null in ["null", "NULL", "nil", "undefined"] {
        assert_eq!(warnings(&twins(null)), [""; 0]);
        support::holds(&(twins(null) + both_read));
    }
    support::holds(&(twins("\"null\"") + "at 30s expect a error=FencedInstanceIdException"));
    support::holds(&(twins("None") + both_read));
    assert_warns(&twins("\"\""), "for no id, write `none`");
    assert_clean(&CLEAN.replace("client.id=app", "client.id=app auto.offset.reset=nil"));
    assert_eq!(
        run_of("topic t partitions=1\ngroup g group.remote.assignor = null work=\"\""),
        run_of("topic t partitions=1\ngroup g group.remote.assignor=none work=none")
    );
}

#[test]
fn a_real_setting_that_is_not_modelled_has_no_effect_and_its_value_is_never_repeated() {
    for (after, key) in [
        ("group g", "request.timeout.ms"),
        ("group g", "fetch.max.wait.ms"),
        ("group g", "max.partition.fetch.bytes"),
        ("start c4", "ssl.keystore.password"),
        ("rate=30", "retention.ms"),
        ("rate=30", "replication-factor"),
    ] {
        for value in ["hunter2", "30", "a:9092, hunter2:9092", "hunter2,b=c//==", "\"hunter2 x\""] {
            let text = CLEAN.replace(after, &format!("{after} {key}={value}"));
            assert_eq!(run_of(&text), run_of(CLEAN), "{text}");
            assert_warns(&text, &format!("`{key}` is not simulated, and has no effect here"));
            assert!(!warnings(&text)[0].contains("hunter2"));
        }
    }
    assert_warns(&format!("brokers 3 offsets.retention.minutes=5\n{SETUP}"), "no effect");
    assert_warns("group g client.rack = work=1s", "no effect");
    for line in [
        "group h sasl.jaas.config=hunter2 hunter2 password=\"hunter2\";",
        "group h ssl.key.password='hunter2'",
        "group h ssl.key.password: hunter2 hunter2",
        "ssl.key.password:hunter2",
    ] {
        let error = Scenario::parse(&format!("{SETUP}{line}")).unwrap_err();
        assert!(!error.cause.contains("hunter2") && !error.cause.contains("did you"), "{error}");
    }
}

#[test]
fn a_modelled_setting_that_is_misspelt_or_misplaced_is_still_a_mistake() {
    for (line, names) in [("group g", Key::NAMES), ("brokers 3", BrokerKey::NAMES)] {
        for name in names {
            for dropped in 0..name.len() {
                let typo = format!("{}{}", &name[..dropped], &name[dropped + 1..]);
                assert_refused(&format!("{line} {typo}=1"), &format!("did you mean `{name}`?"));
            }
        }
    }
    assert_refused("brokers 3 session.timeout.ms=9s", "goes on a `group` or `start` line");
    assert_refused("group g group.max.size=9", "goes on the `brokers` line");
}

#[test]
fn a_bare_number_that_must_have_meant_seconds_gets_a_warning() {
    let text = "group g session.timeout.ms=30";
    assert_eq!(run_of(text), run_of("group g session.timeout.ms=30ms"));
    assert_warns(text, "write `30s` for seconds, or `30ms` if you mean it");
    assert_warns("group g max.poll.interval.ms=300", "`300s`");
    assert_warns("group g max.poll.interval.ms=1800", "`1800s`");
    assert_warns("brokers 3 group.initial.rebalance.delay.ms=3", "`3s`");
    let meant =
        "group g session.timeout.ms=30ms heartbeat.interval.ms=500 auto.commit.interval.ms=0";
    assert_eq!(warnings(meant), [""; 0]);
}

#[test]
fn bundled_scenarios_have_no_warnings() {
    for (path, text) in support::bundled() {
        let mut found = warnings(&text);
        // One recording may agree where others of the same client and situation differ.
        let is_of_a_client = path.parent().is_some_and(|folder| folder.ends_with("clients"));
        found.retain(|warning| !(is_of_a_client && warning.contains("is not confirmed")));
        assert_eq!(found, [""; 0], "{}", path.display());
    }
}

/// Anything quadratic would take hours here.
#[test]
fn a_megabyte_of_habits_is_read_and_gives_few_warnings() {
    let lines: String = (0..30_000).map(|n| format!("at 0s start c1 ssl.k{n}=1\n")).collect();
    let many = warnings(&format!("{SETUP}{lines}"));
    assert_eq!(many.len(), 21);
    assert!(many[20].starts_with("line 23, column 16: 29980 more warnings"), "{}", many[20]);
    assert_eq!(consumers(&format!("{SETUP}{}", "at 0s start c1 // pod\n".repeat(40_000))), "c1");
    for piece in [
        ",",
        "a,1,",
        "; ",
        ",;",
        "/**/",
        "` ",
        "and ",
        "ssl.a=1,",
        "work 1 ",
        "a.b,",
        "broker 1 ",
        "\n//",
    ] {
        for start in ["at 0s start c1 ", "at 0s start c1 client.id=", "at 0s start c1 ssl.a="] {
            let text = format!("{SETUP}{start}{}", piece.repeat(1_000_000 / piece.len()));
            assert!(Scenario::parse(&text).map_or(0, |read| read.warnings().count()) <= 21);
        }
    }
}

#[test]
fn the_pages_edits_work_on_texts_with_these_habits() {
    let edits: [&dyn Fn(&str) -> String; 9] = [
        &|text| edit::with_action(text, 40_000, "stall c3"),
        &|text| edit::cut_after(text, 7_000),
        &|text| edit::with_rules(text, Rules::Course),
        &|text| edit::with_group_setting(text, Some("g"), "group.instance.id", Some("pod")),
        &|text| edit::with_group_setting(text, None, "session.timeout.ms", Some("20s")),
        &|text| edit::with_group_setting(text, None, "session.timeout.ms", None),
        &|text| edit::with_group_setting(text, None, "client.id", None),
        &|text| edit::with_broker_setting(text, "group.max.size", Some("2")),
        &edit::without_script,
    ];
    for text in [
        format!("```\n{CLEAN}```"),
        format!("/*\n Pods\n*/\n{CLEAN}// The end"),
        each_line("", " // why"),
        each_line("", "; why").replace("; why\nat", ";\nat"),
        each_line("", "/* why */"),
        each_line("> `", "`"),
        CLEAN.replace('=', ": "),
        CLEAN
            .replace("10s partition", "10s, partition")
            .replace("sticky client.id=app", "sticky; client.id=app;"),
    ] {
        for edit in edits {
            assert_eq!(run_of(&edit(&text)), run_of(&edit(CLEAN)), "{}", edit(&text));
        }
    }
    let last = edit::with_group_setting("group g work=1s;", None, "client.id", Some("app"));
    assert_eq!(run_of(&last), run_of("group g work=1s client.id=app"));
}

#[test]
fn whatever_we_write_of_an_odd_name_is_read_back_as_that_name() {
    let names = r"// -- ; % — /* (a) <!-- a//b a/*b a-- a; a;b `a` a: a. and the to all null NIL ~ 3 5s \
        consumer broker broker1 Broker_2 c1-c3 c1..c3 c1…c3 work session.timeout.ms a=b a< a#b 'a \
        “a” - > messages group topic at start";
    for name in names.split_whitespace().chain(["a b", "a\"b"]) {
        let (word, declared) = (language::quoted(name), language::in_quotes(name));
        let text = format!("topic t partitions=1\ngroup g\nat 0s start {declared}");
        let text = edit::with_group_setting(&text, None, "client.id", Some(name));
        let text = edit::with_action(&text, 1, &format!("start {word} group.instance.id={word}"));
        let text = edit::with_action(&text, 2, &format!("stall {word}"));
        let plan = run_of(&edit::with_action(&text, 3, &format!("expect {word} starts=1")));
        assert_eq!((plan.consumers.len(), plan.actions.len()), (1, 4), "{text}");
        let (_, consumer, config) = Config::of_each_start(&plan).last().unwrap();
        let read = [&plan.consumers[consumer], &config.client_id, &config.instance_id.unwrap()];
        assert_eq!(read.map(|text| &**text), [name; 3]);

        let text =
            format!("topic t partitions=1\ngroup g\ngroup {declared}\nat 0s start c group={word}");
        let plan = run_of(&format!("{text}\nat 1s roll {word}\nat 9s delete {word}"));
        let (.., config) = Config::of_each_start(&plan).last().unwrap();
        assert_eq!(&*plan.groups[config.group].name, name);
    }
    for plain in ["c1", "order-processors", "consumer", "none", "range,sticky", "10s", "{name}"] {
        assert_eq!(language::quoted(plain), plain);
    }
}

#[test]
fn a_step_points_at_a_part_of_the_page_unless_the_name_is_in_quotes() {
    for name in ["messages", "panel"] {
        let point = |word: &str| {
            let text = format!("{SETUP}at 0s start {name}\nstep 1s \"Look.\" point={word}");
            run_of(&text).script.steps[0].point.unwrap()
        };
        assert!(matches!(point(name), Point::Part(_)));
        let word = edit::point_word(&run_of(&format!("{SETUP}at 0s start {name}")), name);
        assert_eq!(word, format!("\"{name}\""));
        assert!(matches!(point(&word), Point::Subject(_)));
    }
}

#[test]
fn a_seventeenth_assignor_is_refused() {
    let group =
        |count| format!("group g partition.assignment.strategy={}", vec!["range"; count].join(","));
    assert_eq!(warnings(&group(16)), [""; 0]);
    assert_refused(&group(17), "past the limit of 16 assignors");
}

#[test]
fn short_files_with_one_habit_each() {
    let clean =
        |settings: &str| format!("topic orders partitions=2\ngroup g {settings}\nat 0s start a");
    let both = "session.timeout.ms=45000 max.poll.records=10";
    assert_eq!(run_of(&clean(&both.replace(' ', ", "))), run_of(&clean(both)));
    assert_eq!(run_of(&clean("request.timeout.ms=30000")), run_of(&clean("")));
    assert_eq!(run_of(&format!("```\n{}\n```", clean(""))), run_of(&clean("")));
    let broker = format!("{SETUP}at 0s start c1\nat 10s close broker-1\nat 20s start broker 1");
    assert_eq!(run_of(&broker), run_of(&broker.replace("broker 1", "broker-1")));
}
