//! What is said of a stack, and how surely.

use crate::{expect_all, quickly};
use groupsim_core::internal::vocabulary::Key;
use groupsim_diagnose::{STACKS, Verdict, read};

const SIZED: &str = "work=20ms consumers=3 partitions=6";

/// The stack, the verdict, and each finding, with `?` if it is not certain.
fn said(text: &str, given: &str) -> String {
    let report = quickly(text, given);
    let findings = report
        .findings
        .iter()
        .map(|finding| format!(" {}{}", finding.id.name(), if finding.is_sure { "" } else { "?" }));
    format!(
        "{} {}{}",
        report.understood.identity.stack.name,
        report.verdict.name(),
        findings.collect::<String>()
    )
}

fn expect(rows: &[(&str, &str, &str)]) {
    expect_all(rows.iter().map(|&(text, given, wanted)| (text, said(text, given), wanted.into())));
}

#[test]
fn every_stack_that_we_speak_for_has_its_source() {
    for stack in STACKS.iter().filter(|stack| stack.knowledge.name() != "unknown") {
        assert!(!stack.source.is_empty(), "{stack:?}");
    }
}

#[test]
fn a_stack_that_is_not_simulated_gets_no_run_and_no_green() {
    expect(&[
        (
            "kafka.ReaderConfig{GroupID: \"g\", HeartbeatInterval: 12 * time.Second}",
            "work=9m",
            "kafka-go cannot-tell",
        ),
        (
            "kafka.ReaderConfig{GroupID: \"g\", SessionTimeout: 2 * time.Second, HeartbeatInterval: time.Second}",
            "",
            "kafka-go cannot-tell settings-refused?",
        ),
        (
            "kgo.ConsumerGroup(\"g\"),\nkgo.HeartbeatInterval(time.Minute),",
            "",
            "franz-go trouble settings-refused",
        ),
        (
            "kafka.consumer({ kafkaJS: { groupId: 'g', fromBeginning: true } })",
            "work=1m",
            "confluent-javascript cannot-tell",
        ),
        (
            "p.put(StreamsConfig.APPLICATION_ID_CONFIG, \"g\");",
            "work=9s",
            "kafka-streams cannot-tell",
        ),
        (
            "p.put(StreamsConfig.consumerPrefix(\"heartbeat.interval.ms\"), 50000);",
            "",
            "kafka-streams trouble settings-refused",
        ),
        (
            "micronaut.application.name: a\nkafka.consumers.default.max.poll.records: 900",
            "work=9s",
            "micronaut cannot-tell",
        ),
        ("akka.kafka.consumer.kafka-clients.session.timeout.ms = 1", SIZED, "akka cannot-tell"),
        (
            "KafkaIO.read().withConsumerConfigUpdates(Map.of(\"max.poll.records\", 9000))",
            "work=9s",
            "beam cannot-tell",
        ),
        ("kafka-clients:1.1.0\nmax.poll.records=9000", "work=9s", "java cannot-tell"),
    ]);
}

#[test]
fn what_only_looks_like_a_plain_consumer_is_not_taken_for_one() {
    expect(&[
        ("application.id=a\nmax.poll.records=2000", "work=1s", "kafka-streams cannot-tell"),
        (
            "WITH ('properties.group.id' = 'g', 'properties.max.poll.records' = '9')",
            SIZED,
            "flink cannot-tell",
        ),
        (
            "@KafkaListener(groupId = \"g\")\nvoid take(@Topic(\"t\") String a) {}",
            "work=1s",
            "micronaut cannot-tell",
        ),
        ("SET 'auto.offset.reset' = 'earliest';", "work=9m", "ksqldb cannot-tell"),
        (
            "p.put(\"max.poll.records\", 900);\nnew KafkaShareConsumer<>(p);",
            "work=1s",
            "share-consumer cannot-tell",
        ),
        (
            "{\"connector.class\": \"S3_SINK\", \"kafka.auth.mode\": \"a\", \"max.poll.records\": \"9\"}",
            SIZED,
            "confluent-cloud cannot-tell",
        ),
        (
            "group.id=connect-a\nsession.timeout.ms=3000\nheartbeat.interval.ms=900",
            SIZED,
            "connect-worker nothing-found",
        ),
        (
            "{\"Consumer\": {\"GroupId\": \"g\", \"SessionTimeoutMs\": 45000}}",
            "",
            "librdkafka cannot-tell",
        ),
        (
            "consumer({ kafkaJS: { groupId: 'g', sessionTimeout: 400000 } })",
            "",
            "confluent-javascript cannot-tell",
        ),
    ]);
}

#[test]
fn defaults_are_those_of_the_version() {
    for (text, session) in [
        ("max.poll.records=5", 45_000),
        ("implementation 'org.apache.kafka:kafka-clients:2.8.1'\nmax.poll.records=5", 10_000),
        (
            "<artifactId>kafka-clients</artifactId>\n<version>6.2.1-ccs</version>\nmax.poll.records=5",
            10_000,
        ),
        ("Our brokers have Kafka version 2.4.\nmax.poll.records=5", 45_000),
        ("id 'org.springframework.boot' version '2.5.9'\nspring.kafka.consumer.group-id=g", 10_000),
        ("confluent-kafka==1.6.1\nConsumer({'group.id': 'g'})", 10_000),
        ("kafka-python\nKafkaConsumer(group_id='g', api_version=(2, 5))", 30_000),
        ("kafka-python==2.0.2\nKafkaConsumer(group_id='g', api_version=(2, 5))", 10_000),
        ("kafka-python>=2.0\nKafkaConsumer(group_id='g')", 45_000),
    ] {
        let understood = read(text).unwrap().understand(&Default::default());
        assert_eq!(understood.number(Key::SessionTimeout), Some(session), "{text}");
    }
}

#[test]
fn a_version_is_asked_for_only_where_it_decides() {
    let beat = "p.put(\"heartbeat.interval.ms\", 12000);";
    let boot = "spring.kafka.consumer.max-poll-interval=600000";
    expect(&[
        ("max.poll.records=5", SIZED, "java nothing-found"),
        (beat, SIZED, "java cannot-tell"),
        (beat, &format!("{SIZED} version=3.4"), "java nothing-found"),
        (beat, "version=2.8", "java trouble settings-refused"),
        (boot, SIZED, "spring-boot cannot-tell"),
        (boot, &format!("{SIZED} framework=3.5"), "spring-boot nothing-found"),
        (boot, "framework=3.4", "spring-boot trouble setting-has-no-effect"),
        (
            "spring.kafka.consumer.session-timeout=9s",
            "",
            "spring-boot cannot-tell setting-has-no-effect?",
        ),
        (
            "librdkafka\n'max.poll.interval.ms': 20000",
            "",
            "librdkafka cannot-tell settings-refused?",
        ),
    ]);
    assert_eq!(quickly(beat, SIZED).questions[0].topic.name(), "client-version");
}

#[test]
fn an_open_question_is_never_green_and_says_where_the_threshold_is() {
    let report = quickly("max.poll.records=500", "consumers=3 partitions=6");
    assert_eq!(report.verdict, Verdict::CannotTell);
    assert_eq!(report.doubts, ["Processing is fast enough if a record takes less than 600 ms."]);
    expect(&[
        ("max.poll.records=${N:900}", "work=1s", "java cannot-tell batch-outlasts-deadline?"),
        (
            "shop.tuning.max.poll.records=900",
            "work=1s",
            "java cannot-tell batch-outlasts-deadline?",
        ),
        ("group.id=g", "work=1s", "java cannot-tell batch-outlasts-deadline?"),
        ("max.poll.records=5\ngroup.instance.id=a-1", "work=20ms partitions=6", "java cannot-tell"),
        (
            "10:00:00 [Consumer clientId=a, groupId=g] Successfully joined group",
            SIZED,
            "java cannot-tell",
        ),
    ]);
}

#[test]
fn what_the_paste_gives_reason_to_doubt_is_not_taken_for_granted() {
    let slow = "cannot-tell batch-outlasts-deadline?";
    let rows = [
        (
            "from kafka import KafkaConsumer\nKafkaConsumer(group_id='g', **settings)",
            "kafka-python",
        ),
        (
            "from kafka import KafkaConsumer\nKafkaConsumer('t', max_poll_records=900)",
            "kafka-python",
        ),
        ("@KafkaListener(topics = \"t\", groupId = \"g\")", "spring-boot"),
        ("props.load(file);\nprops.put(\"group.id\", \"g\");", "java"),
        ("p.put(\"max.poll.records\", 900);\nconsumer.assign(some);", "java"),
        ("spring.kafka.consumer.group-id=g\nkafka.consumer.max-poll-records=900", "spring-boot"),
        ("KAFKA_CONSUMER_MAX_POLL_RECORDS=900", "java"),
    ];
    expect_all(rows.map(|(text, stack)| (text, said(text, "work=1s"), format!("{stack} {slow}"))));
    let short = "p.put(\"session.timeout.ms\", 4000);\np.put(\"heartbeat.interval.ms\", 500);";
    let connector = |key: &str| format!("{{\"connector.class\": \"A\",\n\"{key}\": \"9\"}}");
    expect(&[
        (rows[0].0, SIZED, "kafka-python cannot-tell"),
        (
            rows[0].0,
            "work=1s max.poll.records=500 max.poll.interval.ms=5m",
            "kafka-python trouble batch-outlasts-deadline",
        ),
        (
            "spring.kafka.consumer.max-poll-records=9\nkafka.audit.max-poll-records=900",
            "work=1s",
            "spring-boot cannot-tell",
        ),
        ("max.poll.records=100000", "work=20ms", "java cannot-tell batch-outlasts-deadline?"),
        (
            "p.put(\"max.poll.records\", 9);\np.put(\"max.poll.records\", 900);",
            "work=1s",
            "java cannot-tell",
        ),
        (
            "const (\n\theartbeatInterval = 40 * time.Second\n)\nbootstrap.servers=a",
            "",
            "java cannot-tell",
        ),
        ("g, err := sarama.NewConsumerGroup(brokers, group, config)", SIZED, "sarama cannot-tell"),
        (short, SIZED, "java cannot-tell settings-refused?"),
        (short, "group.min.session.timeout.ms=6s", "java trouble settings-refused"),
        (short, &format!("{SIZED} group.min.session.timeout.ms=1s"), "java nothing-found"),
        ("p.put(\"session.timeout.ms\", 2000);", "", "java trouble settings-refused"),
        (&connector("glacier.max.poll.records"), SIZED, "connect nothing-found"),
        (&connector("kafka.max.poll.records"), SIZED, "connect cannot-tell setting-has-no-effect?"),
    ]);
}

#[test]
fn how_the_handler_takes_its_records_is_read_or_asked() {
    let js = |handler: &str| {
        format!("kafka.consumer({{ groupId: 'g', sessionTimeout: 20000 }})\n{handler}")
    };
    let rdkafka = |call: &str| {
        format!(
            "from confluent_kafka import Consumer\nConsumer({{'enable.auto.commit': False}})\n{call}"
        )
    };
    let sarama = |code: &str| format!("c := sarama.NewConfig()\n{code}");
    let rows = [
        (js(""), "work=25s", "kafkajs cannot-tell work-ends-session?"),
        (js(""), "work=25s heartbeats=no", "kafkajs trouble work-ends-session"),
        (js("run({ eachMessage: handle })"), "work=25s", "kafkajs trouble work-ends-session"),
        (
            js("eachMessage: () => setInterval(() => heartbeat(), 3000)"),
            "work=25s",
            "kafkajs cannot-tell",
        ),
        (
            js("eachMessage: () => setInterval(() => heartbeat(), 3000)"),
            "work=2m",
            "kafkajs trouble rebalance-timeout-evicts",
        ),
        (js("run({ eachBatch: handle })"), SIZED, "kafkajs cannot-tell"),
        (js("run({ eachBatch: handle })"), "work=1s batch=50", "kafkajs trouble work-ends-session"),
        (rdkafka("c.consume(400)"), "work=1s", "librdkafka trouble batch-outlasts-deadline"),
        (rdkafka("c.consume(size)"), SIZED, "librdkafka cannot-tell"),
        (rdkafka("c.poll(1.0)"), SIZED, "librdkafka nothing-found"),
        (
            "AIOKafkaConsumer(group_id='g', enable_auto_commit=False)\nawait c.getmany(max_records=400)".into(),
            "work=1s",
            "aiokafka trouble batch-outlasts-deadline",
        ),
        (sarama(""), "work=1s", "sarama cannot-tell rebalance-timeout-evicts?"),
        (
            sarama("case <-session.Context().Done():"),
            "work=1s consumers=3 partitions=6",
            "sarama nothing-found",
        ),
    ];
    expect(&rows.each_ref().map(|(text, given, wanted)| (text.as_str(), *given, *wanted)));
}

#[test]
fn what_a_library_does_not_know_it_refuses_or_ignores() {
    expect(&[
        ("kafka.ReaderConfig{SessionTimeout: 30000}", "", "kafka-go cannot-tell settings-refused?"),
        ("kafka.ReaderConfig{SessionTimeout: 0}", "", "kafka-go cannot-tell"),
        ("librdkafka\n'session.timeuot.ms': 9000", "", "librdkafka trouble settings-refused"),
        (
            "librdkafka\n'fetch.max.wait.ms': 9, 'group.id': 'g'",
            "",
            "librdkafka trouble settings-refused",
        ),
        ("librdkafka 2.3\n'max.poll.records': 9", "", "librdkafka trouble settings-refused"),
        ("librdkafka\n'max.poll.records': 9", "", "librdkafka trouble setting-has-no-effect"),
        (
            "librdkafka\n'max.poll.interval.ms': 2147483647",
            "",
            "librdkafka trouble settings-refused",
        ),
        (
            "kafka-python 2.2.0\nKafkaConsumer(group_instance_id=pod)",
            "",
            "kafka-python trouble settings-refused",
        ),
        (
            "kafka-python\nKafkaConsumer(group_id='g', request_timeout_ms=600000)",
            "",
            "kafka-python trouble settings-refused",
        ),
        (
            "spring.kafka.consumer.auto-offset-reset=smallest",
            "",
            "spring-boot trouble settings-refused",
        ),
    ]);
}

#[test]
fn a_log_overrules_a_refusal_that_rests_on_a_default() {
    let report = quickly(
        "'max.poll.interval.ms': 15000\n10:00:00 Application maximum poll interval (15000ms) exceeded by 9ms",
        "",
    );
    assert_eq!(
        report.findings.iter().map(|finding| finding.id.name()).collect::<Vec<_>>(),
        ["batch-outlasts-deadline"]
    );
    assert!(
        report.doubts.iter().any(|doubt| doubt.contains("older than 1.7")),
        "{:?}",
        report.doubts
    );
}

#[test]
fn a_trade_off_is_no_finding_and_comes_with_a_change_that_is_no_worse() {
    for given in [SIZED, "work=20ms consumers=20 partitions=40"] {
        let report = quickly("max.poll.records=5\nsession.timeout.ms=300000", given);
        assert_eq!(
            (report.verdict, report.improvements[0].id.name()),
            (Verdict::NothingFound, "ghost-member")
        );
        for [before, after] in report.improvements.iter().map(|found| found.costs().unwrap()) {
            assert!(after.is_within(before) && after != before);
        }
    }
}

#[test]
fn what_people_really_have_wrong() {
    let table = |rows: &str| {
        format!(
            "GROUP TOPIC PARTITION CURRENT-OFFSET LOG-END-OFFSET LAG CONSUMER-ID HOST CLIENT-ID\n{rows}"
        )
    };
    let js = |topic: &str| {
        format!(
            "const c = kafka.consumer({{ groupId: 'g' }})\nawait c.subscribe({{ topic: '{topic}' }})\n"
        )
    };
    let listener = |topic: &str| format!("@KafkaListener(topics = \"{topic}\", groupId = \"g\")\n");
    let rows = [
        ("10:00:00 [Consumer clientId=a, groupId=g] Found no committed offset for partition t-0\n10:00:00 [Consumer clientId=a, groupId=g] Resetting offset for partition t-0 to offset 50000.".into(), "java cannot-tell backlog-skipped?"),
        ("10:00:00 Number of alive brokers '1' does not meet the required replication factor '3' for the offsets topic\n10:00:09 Stabilized group g generation 1".into(), "other cannot-tell offsets-topic-unavailable?"),
        ("10:00:00 [Consumer clientId=a, groupId=g] Error while fetching metadata: {t=UNKNOWN_TOPIC_OR_PARTITION}".into(), "java cannot-tell topic-missing?"),
        ("10:00:00 [Consumer clientId=a, groupId=g] failed authentication due to: SSL handshake failed".into(), "java trouble brokers-unreachable"),
        ("10:00:00 Discovered coordinator b for group g.\n10:00:00 Marking the coordinator b dead for group g\n".repeat(2), "other cannot-tell brokers-unreachable? coordinator-moved?"),
        ("IllegalStateException: No group.id found in consumer config".into(), "java trouble settings-refused"),
        ("10:00:00 entering loop for consumer group, g\n10:00:30 Joined group g as member a in generation 2".into(), "kafka-go cannot-tell ghost-member? join-blocked?"),
        ("10:00:00 replication factor: 3 larger than available brokers: 1\n10:00:01 COORDINATOR_NOT_AVAILABLE".into(), "other cannot-tell offsets-topic-unavailable? coordinator-moved?"),
        ("10:00:00 member a is not the expected one, will respond with instance fenced error".into(), "other trouble shared-instance-id"),
        (listener("a") + &listener("a"), "spring-boot cannot-tell shared-group-id?"),
        (listener("a") + &listener("b"), "spring-boot cannot-tell"),
        ("auto.offset.reset=latest\n10:00:00 [Consumer clientId=a, groupId=g] Found no committed offset for partition t-0".into(), "java cannot-tell backlog-skipped?"),
        ("auto.offset.reset=earliest\n10:00:00 [Consumer clientId=a, groupId=g] Found no committed offset for partition t-0".into(), "java cannot-tell"),
        (js("a") + &js("b"), "kafkajs trouble shared-group-id"),
        (js("a") + &js("a"), "kafkajs cannot-tell"),
        ("10:00:00 Number of alive brokers '1' does not meet the required replication factor '3' for the offsets topic".into(), "other trouble offsets-topic-unavailable"),
        ("10:00:00 NotEnoughReplicasException: the ISR is insufficient to satisfy the min.isr requirement of 2 for partition __consumer_offsets-3".into(), "other trouble offsets-topic-unavailable"),
        ("10:00:00 [Partition orders-1 broker=1] Shrinking ISR from 1,2 to 1\n10:00:00 Stabilized group g generation 2".into(), "other cannot-tell"),
        ("10:00:00 sarama client/coordinator found\n10:00:30 read tcp a:1->b:9092: i/o timeout".into(), "sarama cannot-tell join-cut-short?"),
        (table("g t 0 5 9 4 a h a\ng t 1 5 90005 90000 b h b\n"), "other cannot-tell partition-behind?"),
        (table("g t 0 5 9 4 a h a\ng t 1 5 7 2 b h b\n"), "other cannot-tell"),
        ("Consumer group 'g' has no active members.\n\n".to_owned() + &table("g t 0 5 9 4 - - -\n"), "other cannot-tell no-members?"),
        (table("g t 0 5 9 4 a h a\ng - - - - - b h b\n"), "other cannot-tell idle-consumers?"),
        (table("g t 0 90000 9 -89991 a h a\n"), "other cannot-tell records-lost?"),
        (table("g t 0 5 9 4\na h a\ng t 1 5 90005 90000\nb h b\n").replace(" CONSUMER-ID", "\nCONSUMER-ID"), "other cannot-tell partition-behind?"),
        ("GROUP CONSUMER-ID HOST CLIENT-ID #PARTITIONS\ng a h a 1\ng b h b 0".into(), "other cannot-tell idle-consumers?"),
    ];
    expect(&rows.each_ref().map(|(text, wanted): &(String, &str)| (text.as_str(), "", *wanted)));
    let counted = quickly(
        &format!("max.poll.records=5\n{}", table("g t 0 5 9 4 a h a\ng t 1 5 7 2 b h b\n")),
        "work=20ms",
    );
    assert_eq!(counted.verdict, Verdict::NothingFound, "the table answers how many there are");
}

#[test]
fn a_cause_in_a_log_gets_no_number_that_was_invented() {
    let report =
        quickly("10:00:00 [Consumer clientId=a, groupId=g] consumer poll timeout has expired.", "");
    let finding = &report.findings[0];
    assert!(finding.is_sure && finding.fix.is_none() && finding.costs().is_none());
    assert!(
        finding
            .advice
            .as_ref()
            .is_some_and(|advice| !advice.contains(|c: char| c.is_ascii_digit()))
    );
    assert_eq!(report.questions[0].topic.name(), "work");
}

#[test]
fn work_that_outlasts_the_logs_own_deadline_is_not_said_to_explain_nothing() {
    let log = "%4|1700000000.000|MAXPOLL|rdkafka#consumer-1| [thrd:main]: Application maximum poll interval (8000ms) exceeded by 9ms (adjust max.poll.interval.ms for long-running message processing): leaving group";
    let report = quickly(log, "work=20s");
    let advice = report.findings[0].advice.as_deref().unwrap_or_default();
    assert!(
        report.findings[0].fix.is_some()
            || advice.starts_with("One record takes 20 s, which is longer"),
        "{advice}"
    );
}
