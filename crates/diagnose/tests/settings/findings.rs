use crate::{PASTES, answers, examine, expect_all};
use groupsim_core::Client;
use groupsim_diagnose::{Examination, read};

/// Each finding and each trade-off, with its fix as it would be copied.
fn found(text: &str, given: &str) -> String {
    let findings = {
        let report = examine(text, given);
        report.findings.into_iter().chain(report.improvements)
    };
    let findings = findings.map(|finding| {
        format!(
            "{}: {}",
            finding.id.name(),
            finding.fix.map_or("no fix".into(), |fix| fix.patch.text())
        )
    });
    findings.collect::<Vec<_>>().join(" | ")
}

fn expect(rows: &[(&str, &str, &str)]) {
    expect_all(rows.iter().map(|&(text, given, wanted)| (text, found(text, given), wanted.into())));
}

#[test]
fn sound_settings_raise_no_alarm() {
    for client in Client::NAMES {
        for given in
            ["", "work=5ms consumers=1 partitions=1", "work=50ms consumers=6 partitions=12"]
        {
            assert_eq!(
                found("group.id=g", &format!("client={client} {given}")),
                "",
                "{client} {given}"
            );
        }
    }
    expect(&[
        (PASTES[0], "work=100ms consumers=4 partitions=8", ""),
        (PASTES[3], "work=10ms consumers=1", ""),
        (PASTES[5], "work=20ms", ""),
        ("session.timeout.ms=6000\nheartbeat.interval.ms=2000", "work=20ms", ""),
        ("session.timeout.ms=60000\nmax.poll.records=5", "work=2s", ""),
        ("group.protocol=consumer", "work=20ms consumers=6", ""),
        ("group.instance.id=${POD}\nsession.timeout.ms=300000", "work=20ms consumers=12", ""),
        ("ConsumerConfig values:\n\tgroup.instance.id = pod-2", "consumers=3", ""),
        ("'enable.auto.offset.store': False", "work=20s", ""),
    ]);
}

#[test]
fn nothing_rests_on_an_open_question() {
    expect(&[
        ("max.poll.records=${N}", "work=2s", ""),
        (
            "max.poll.records=${N}",
            "work=2s max.poll.records=400",
            "batch-outlasts-deadline: max.poll.records=20",
        ),
        ("session.timeout.ms=${S}\nheartbeat.interval.ms=60000", "", ""),
        ("max.poll.interval.ms=1000", "", ""),
    ]);
}

#[test]
fn each_finding_has_a_fix_in_the_syntax_that_was_pasted() {
    expect(&[
        (PASTES[0], "work=1s", "batch-outlasts-deadline:       max-poll-records: 50"),
        (PASTES[1], "work=20s", "records-lost:     'enable.auto.commit': 'false',"),
        (PASTES[2], "work=25s", "work-ends-session: sessionTimeout: 50000"),
        (
            PASTES[3],
            "consumers=2",
            "shared-instance-id: p.put(ConsumerConfig.GROUP_INSTANCE_ID_CONFIG, System.getenv(\"POD_NAME\"));",
        ),
        (
            PASTES[4],
            "work=500ms",
            "rebalance-timeout-evicts: c.Consumer.Group.Rebalance.Timeout = 4 * time.Minute\nc.Net.ReadTimeout = 245 * time.Second",
        ),
        (PASTES[5], "work=400ms", "join-blocked: max.poll.records=20"),
        (
            PASTES[6],
            "version=2.0.2 work=12m",
            "batch-outlasts-deadline:     max_poll_interval_ms=1440000,\n    max_poll_records=1,\n    request_timeout_ms=1445000,\n    connections_max_idle_ms=1500000,",
        ),
        (
            "'group.instance.id': 'a', 'partition.assignment.strategy': 'range,cooperative-sticky'",
            "consumers=1",
            "settings-refused: 'partition.assignment.strategy': 'cooperative-sticky'",
        ),
        ("group.protocol=consumer", "work=1s", "batch-outlasts-deadline: max.poll.records=50"),
        (
            "group.max.session.timeout.ms=70000\nsession.timeout.ms=90000",
            "",
            "settings-refused: session.timeout.ms=70000",
        ),
        ("session.timeout.ms=3000", "", "settings-refused: session.timeout.ms=6000"),
        ("'session.timeout.ms': 3000", "", "settings-refused: 'session.timeout.ms': 6000"),
        (
            "session.timeout.ms=4000\nheartbeat.interval.ms=1000\ngroup.min.session.timeout.ms=1000",
            "",
            "",
        ),
        ("'max.poll.interval.ms': 10000", "", "settings-refused: 'max.poll.interval.ms': 45000"),
        ("group.protocol=consumer\nsession.timeout.ms=9000", "", "settings-refused: "),
        (
            "session.timeout.ms=10000\nheartbeat.interval.ms=9000",
            "",
            "session-expired: heartbeat.interval.ms=3000",
        ),
        ("session.timeout.ms=300000", "", "ghost-member: session.timeout.ms=45000"),
        (
            "group.id=g",
            "consumers=5 partitions=3",
            "idle-consumers: kafka-topics.sh --bootstrap-server <broker> --alter --topic <topic> --partitions 5",
        ),
        (
            "-'partition.assignment.strategy': 'range',\n+'partition.assignment.strategy': 'roundrobin',",
            "",
            "assignor-mismatch: 'partition.assignment.strategy': 'roundrobin,range',",
        ),
        (
            "spring.kafka.consumer.max.poll.interval.ms=600000",
            "",
            "setting-has-no-effect: spring.kafka.consumer.properties.max.poll.interval.ms=600000",
        ),
    ]);
}

#[test]
fn a_scenario_shows_the_trouble_and_its_fix_shows_none() {
    let finding = examine("max.poll.records=500", "work=1s").findings.remove(0);
    let (fix, finding) = (finding.fix.unwrap().run.unwrap(), finding.run.unwrap());
    assert!(
        finding.scenario.contains(" member=no") && finding.cost.repeats > 0,
        "{}",
        finding.scenario
    );
    assert!(fix.scenario.contains(" member=yes") && fix.cost.repeats == 0, "{}", fix.scenario);
    assert!(fix.side_by_side.contains("\nversus max.poll.records=50\n"));
}

#[test]
fn thresholds_are_found_by_search_and_incidents_count_their_cost() {
    let report = examine("max.poll.records=500", "");
    let thresholds: Vec<_> =
        report.thresholds.iter().map(|threshold| (threshold.id, threshold.limit)).collect();
    assert_eq!(thresholds, [("work", 600), ("pause", 42_000)]);
    let ids: Vec<_> = report.incidents.iter().map(|incident| incident.id).collect();
    assert_eq!(
        ids,
        [
            "slow-record",
            "killed-pod",
            "rolling-deploy",
            "pause",
            "scale-up",
            "coordinator-failover"
        ]
    );
    // A slow record holds up its consumer's two partitions for a minute, and nothing else.
    let slow = report.incidents[0].cost;
    assert_eq!((slow.unread_seconds, slow.rebalances), (120, 0));
    assert!(report.incidents[1].cost.unread_seconds > 200);
}

#[test]
fn a_client_that_gives_up_in_a_failover_is_restarted_and_the_report_says_so() {
    let failover =
        |client| examine("group.id=g", &format!("client={client}")).incidents.pop().unwrap();
    let (sarama, java) = (failover("sarama"), failover("java"));
    assert!(sarama.action.contains("Sarama runs out of retries"), "{}", sarama.action);
    // Six partitions are read again within half a minute each.
    assert!((1..180).contains(&sarama.cost.unread_seconds), "{}", sarama.scenario);
    assert!(!java.action.contains("retries") && !java.scenario.contains("restart-after"));
}

#[test]
fn an_examination_goes_in_steps_and_its_progress_only_rises() {
    let mut examination = Examination::new(&read(PASTES[0]).unwrap(), &answers("work=1s"));
    let mut percents = Vec::new();
    while examination.step().is_none() {
        percents.push(examination.percent());
    }
    assert!(percents.len() > 50 && percents.is_sorted() && percents.last() < Some(&100));
    assert_eq!(examination.percent(), 100);
}
