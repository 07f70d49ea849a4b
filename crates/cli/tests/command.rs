use serde_json::{Value, json};
use std::io::Write;
use std::process::{Command, Stdio};

const TWINS: &str =
    "topic orders partitions=3\ngroup g group.instance.id=pod\nat 0s start a\nat 20s start b\n";

fn groupsim(arguments: &str, input: impl AsRef<[u8]>) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_groupsim"));
    let mut child = command
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // It may refuse its arguments without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn run_prints_the_timeline_and_the_facts_a_minute_after_the_last_line() {
    let (status, printed, _) = groupsim("run -", TWINS);
    assert_eq!(status, 0);
    assert!(
        printed.contains("ERROR a                FencedInstanceIdException: b joined"),
        "{printed}"
    );
    assert!(printed.contains("\nAt 1:20.000:\ng state=Stable generation=1"), "{printed}");
}

#[test]
fn json_is_one_document_keyed_by_name() {
    let facts: Value =
        serde_json::from_str(&groupsim("run - --json --until 30s --model course", TWINS).1)
            .unwrap();
    assert_eq!(
        (&facts["time_ms"], &facts["groups"]["g"]["coordinator"]),
        (&json!(30_000), &json!(2))
    );
    assert_eq!(
        facts["consumers"]["b"],
        json!({"status": "failed", "member": "no", "partitions": "none", "count": 0, "error": "FencedInstanceIdException", "starts": 1, "epoch": 1})
    );
}

#[test]
fn check_reports_each_unmet_expectation() {
    assert_eq!(
        groupsim("check -", format!("{TWINS}at 30s expect b count=3")),
        (0, "-: ok\n".into(), String::new())
    );
    let unmet = "-: line 5: wanted a count=3, found 0\n-: line 6: wanted g members>=2, found 1\n";
    assert_eq!(
        groupsim("check -", format!("{TWINS}at 30s expect a count=3\nat 30s expect g members>=2")),
        (1, unmet.into(), String::new())
    );
}

#[test]
fn what_cannot_be_read_exits_with_two_and_says_why() {
    for (arguments, input, cause) in [
        (
            "run -",
            &b"modle classic"[..],
            "line 1, column 1: unknown keyword `modle`; did you mean `model`?",
        ),
        ("check -", b"\xff\xfem\0", "UTF-8"),
        ("check -", b"", "the scenario is empty"),
        ("check missing.sim", b"", "missing.sim: "),
        ("run - --until 25h", TWINS.as_bytes(), "24 simulated hours"),
        ("run - --until soon", b"", "a duration"),
        ("run -", &[b'#'; 1_100_000], "1 MB"),
    ] {
        let (status, printed, complaint) = groupsim(arguments, input);
        assert!(
            status == 2 && printed.is_empty() && complaint.contains(cause),
            "{arguments}: {status} {complaint}"
        );
    }
}

#[test]
fn events_are_one_object_a_line_with_names_for_ids() {
    let (status, printed, _) =
        groupsim("run - --events", format!("{TWINS}at 30s stall a\nat 30s cut b"));
    let events: Vec<Value> =
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let first = |kind: &str| events.iter().find(|event| event["type"] == kind).unwrap();
    assert_eq!(status, 0);
    assert_eq!(
        first("threw")["failure"],
        json!({"exception": "FencedInstanceIdException", "holder": {"consumer": "b"}})
    );
    assert_eq!(first("callback")["holds"][2], json!({"topic": "orders", "index": 2}));
    assert_eq!(
        [&first("state")["group"], &first("state")["cause"]],
        [&json!("g"), &json!({"joined": "a"})]
    );
    assert_eq!(
        ["time_ms", "verb", "consumer", "why"].map(|field| &first("refused")[field]),
        [&json!(30_000), &json!("stall"), &json!("a"), &json!("not-running")]
    );
    assert_eq!([&first("acted")["verb"], &first("sent")["api"]], ["cut", "FindCoordinator"]);
    assert_eq!(groupsim("run - --events --json", TWINS).0, 2);
}

#[test]
fn warnings_go_to_standard_error_and_change_nothing_else() {
    let noted = TWINS.replace("group g", "group g request.timeout.ms=30000");
    let warning = "-: warning: line 2, column 9: `request.timeout.ms` is not simulated, and has no effect here\n";
    for arguments in ["run -", "run - --json", "run - --events", "check -"] {
        assert_eq!(groupsim(arguments, &noted), (0, groupsim(arguments, TWINS).1, warning.into()));
    }
}

#[test]
fn the_log_folds_repeats_and_the_events_do_not() {
    let waiting = "topic t partitions=2\ngroup g\nat 0s start a\nat 20s stall a\nat 30s start b";
    let printed = groupsim("run -", waiting).1;
    assert!(printed.contains("REBALANCE_IN_PROGRESS (19 times, until 1:27."), "{printed}");
    assert!(printed.contains("the rebalance waits for a to rejoin"), "{printed}");
    assert_eq!(groupsim("run - --events", waiting).1.matches("REBALANCE_IN_PROGRESS").count(), 20);
}

#[test]
#[cfg(target_os = "linux")]
fn a_write_that_fails_is_no_panic() {
    let doubtful = format!("{TWINS}at 30s stall a\nat 31s start c session.timeout.ms=30\n");
    let unmet = format!("{TWINS}at 30s expect a count=3");
    let full = || Stdio::from(std::fs::File::create("/dev/full").unwrap());
    for (arguments, input, is_stdout_full, status) in [
        ("run nope.sim", "", false, 2),
        ("walk", "", false, 2),
        ("run - --json", &doubtful, false, 0),
        ("check -", &doubtful, false, 0),
        ("run -", TWINS, true, 2),
        ("run - --events", TWINS, true, 2),
        ("check -", TWINS, true, 2),
        ("check -", &unmet, true, 1),
        ("--help", "", true, 2),
    ] {
        let mut child = Command::new(env!("CARGO_BIN_EXE_groupsim"))
            .args(arguments.split(' '))
            .stdin(Stdio::piped())
            .stdout(if is_stdout_full { full() } else { Stdio::null() })
            .stderr(full())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(status), "{arguments}");
    }
}

const SETTINGS: &str =
    "max.poll.records=200\nsession.timeout.ms=${SESSION}\nsasl.password=swordfish\n";

#[test]
fn diagnose_prints_settings_and_findings_whose_scenarios_pass() {
    let (status, printed, _) =
        groupsim("diagnose - --work 2s --consumers 3 --partitions 6 --json", SETTINGS);
    let found: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((status, &found["client"]), (0, &json!("java")));
    assert_eq!(found["settings"], json!({"max.poll.records": "200"}));
    assert_eq!(found["ignored"][0]["name"], "sasl.password");
    assert_eq!(found["questions"][0]["about"], "session.timeout.ms");
    let finding = &found["findings"][0];
    assert_eq!(finding["id"], "batch-outlasts-deadline");
    assert_eq!(finding["fix"], "Set max.poll.records to 20.");
    for scenario in ["scenario", "fix_scenario"] {
        assert_eq!(
            groupsim("check -", finding[scenario].as_str().unwrap()),
            (0, "-: ok\n".into(), String::new())
        );
    }
    assert!(!printed.contains("swordfish"));
}

#[test]
fn diagnose_takes_corrections_and_speaks_the_clients_syntax() {
    let (status, printed, _) = groupsim(
        "diagnose - --client kafkajs --work 20s --set session.timeout.ms=10s",
        "max.poll.records=200\nsasl.password=swordfish",
    );
    assert_eq!(status, 0);
    assert!(
        printed.contains("(work-ends-session)") && printed.contains("sessionTimeout: 40000,"),
        "{printed}"
    );
    assert!(
        printed.contains("max.poll.records (line 1): KafkaJS has no such setting."),
        "{printed}"
    );
    assert!(!printed.contains("swordfish"));
}

#[test]
fn diagnose_refuses_without_repeating_the_text() {
    for (arguments, input, cause) in [
        ("diagnose -", "password=swordfish".into(), "Nothing in this"),
        ("diagnose -", SETTINGS.repeat(1_000_000), "over the limit of 50 MB"),
        ("diagnose - --work 5", SETTINGS.into(), "--work: Give a time with its unit"),
        ("diagnose - --consumers 201", SETTINGS.into(), "from 1 to 200"),
        ("diagnose - --dump 2", SETTINGS.into(), "from 1 to 1"),
    ] {
        let (status, printed, complaint) = groupsim(arguments, input);
        assert_eq!((status, printed.as_str()), (2, ""));
        assert!(complaint.contains(cause) && !complaint.contains("swordfish"), "{complaint}");
    }
}

#[test]
fn diagnose_explains_a_log_and_counts_what_it_does_not_know() {
    let log = "password=swordfish\nswordfish: The coordinator is not aware of this member\nswordfish again\n";
    let (status, printed, _) = groupsim("diagnose - --json", log);
    let found: Value = serde_json::from_str(&printed).unwrap();
    assert_eq!((status, &found["findings"][0]["id"]), (0, &json!("session-expired")));
    assert_eq!(found["log"]["causes"][0]["certainty"], "likely");
    assert_eq!(found["log"]["entries"][0]["lines"], json!({"count": 1, "ranges": [[2, 2]]}));
    let (_, page, _) = groupsim("diagnose -", log);
    for words in ["this cause is likely. See line 2.", "cannot prove it", "Not recognised: line"] {
        assert!(page.contains(words), "{page}");
    }
    assert!(!printed.contains("swordfish") && !page.contains("swordfish"));
}

#[test]
fn diagnose_asks_for_a_brokers_limit_before_it_finds_a_refusal() {
    let text = "session.timeout.ms=5000\ngroup.min.session.timeout.ms=${LEAST}\n";
    let found = |options: &str| -> Value {
        serde_json::from_str(&groupsim(&format!("diagnose - --json{options}"), text).1).unwrap()
    };
    let is_refused = |options| found(options)["findings"][0]["id"] == "settings-refused";
    assert_eq!(found("")["questions"][0]["about"], "group.min.session.timeout.ms");
    assert!(!is_refused("") && !is_refused(" --set group.min.session.timeout.ms=4s"));
    assert!(is_refused(" --set group.min.session.timeout.ms=8s"));
}

#[test]
fn diagnose_reads_utf_16_as_it_reads_utf_8() {
    let wide = format!("\u{feff}{}", SETTINGS.replace('\n', "\r\n"));
    let wide: Vec<u8> = wide.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(groupsim("diagnose -", wide), groupsim("diagnose -", SETTINGS));
}

const TWO_GROUPS: &str = "group.id=tills\nclient.id=swordfish\nmax.poll.records=900\n\ngroup.id=mails\nmax.poll.records=5\n";

#[test]
fn diagnose_lists_the_consumers_and_examines_the_one_that_is_named() {
    let found = |options: &str| -> Value {
        serde_json::from_str(
            &groupsim(&format!("diagnose - --work 1s --json{options}"), TWO_GROUPS).1,
        )
        .unwrap()
    };
    assert_eq!(
        (&found("")["verdict"], &found("")["consumers"][1]["verdict"]),
        (&json!("trouble"), &json!("cannot-tell"))
    );
    assert_eq!(found(" --group mails")["settings"]["max.poll.records"], "5");
    assert_eq!(found(" --group mails"), found(" --group 2"));
    assert!(groupsim("diagnose - --group posts", TWO_GROUPS).2.contains("from 1 to 2"));
}

#[test]
fn diagnose_prints_no_id_in_any_form() {
    for form in ["", " --json", " --markdown"] {
        let (_, printed, _) = groupsim(&format!("diagnose - --work 1s{form}"), TWO_GROUPS);
        assert!(printed.contains("+max.poll.records=50"), "{printed}");
        assert!(
            ["swordfish", "tills", "mails"].iter().all(|id| !printed.contains(id)),
            "{printed}"
        );
    }
}

#[test]
fn diagnose_applies_a_fix() {
    assert_eq!(
        groupsim("diagnose - --work 1s --apply 1", TWO_GROUPS).1,
        TWO_GROUPS.replace("900", "50")
    );
    assert!(groupsim("diagnose - --apply 1", TWO_GROUPS).2.contains("no finding 1"));
}

#[test]
fn diagnose_names_compression_as_the_cause() {
    for start in [&b"\x1f\x8b\x08"[..], b"PK\x03\x04", b"\x28\xb5\x2f\xfd", b"\xfd7zXZ\0"] {
        let (status, _, complaint) =
            groupsim("diagnose -", [start, b"\nmax.poll.records=5"].concat());
        assert!(status == 2 && complaint.contains("compressed"), "{complaint}");
    }
}

#[test]
fn diagnose_prints_what_its_manual_shows() {
    let page = include_str!("../../../docs/diagnose.md");
    let block = |kind: &str| {
        let (_, rest) = page.split_once(&format!("```{kind}\n")).unwrap();
        rest.split_once("```").unwrap().0
    };
    let command = block("sh").trim().replace("groupsim diagnose application.yaml", "diagnose -");
    let (_, printed, _) = groupsim(&command, block("yaml"));
    // The manual wraps long lines.
    let unwrapped = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(unwrapped(&printed).starts_with(&unwrapped(block("text"))), "{printed}");
}
