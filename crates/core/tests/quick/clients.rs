//! What the recordings of other clients do not show: the language, the words, and settings that are refused.

use crate::support::{group_at, holds, log, play};
use groupsim_core::internal::language::{self, config::Config};
use groupsim_core::internal::vocabulary::{GroupId, Key};
use groupsim_core::internal::words;
use groupsim_core::{Client, Scenario};

const TOPIC: &str = "topic t partitions=2\n";

fn in_force(settings: &str, key: Key) -> Option<String> {
    let plan = language::parse(&format!("{TOPIC}group g {settings}")).unwrap();
    Config::of_group(&plan, GroupId::default()).text(&plan, key)
}

fn warnings(lines: &str) -> Vec<(usize, String)> {
    let plan = language::parse(&format!("{TOPIC}{lines}")).unwrap();
    plan.warnings.into_iter().map(|warning| (warning.line, warning.cause)).collect()
}

#[test]
fn the_rebalance_timeout_is_each_clients_own() {
    for (settings, timeout) in [
        ("client=java max.poll.interval.ms=2m rebalance.timeout.ms=9s", 120),
        ("client=librdkafka", 300),
        ("client=kafkajs max.poll.interval.ms=2m", 60),
        ("client=sarama rebalance.timeout.ms=9s", 9),
        ("client=aiokafka session.timeout.ms=20s", 20),
    ] {
        let group = group_at(&format!("{TOPIC}group g {settings}\nat 0s start a"), 1);
        assert_eq!(group.consumers[0].setup.rebalance_timeout, timeout * 1000, "{settings}");
    }
}

#[test]
fn a_client_keeps_its_defaults_and_its_protocol_under_any_rules() {
    assert_eq!(in_force("client=sarama", Key::AutoCommitInterval).unwrap(), "1s");
    assert_eq!(in_force("client=kafkajs", Key::AutoCommitInterval), None);
    assert_eq!(in_force("client=kafkajs\nmodel course", Key::SessionTimeout).unwrap(), "30s");
    assert_eq!(in_force("client=librdkafka\nmodel consumer", Key::Protocol).unwrap(), "consumer");
    holds(&format!(
        "model consumer\n{TOPIC}group g\nat 0s start a client=sarama\nat 10s expect g leader=a"
    ));
}

#[test]
fn a_setting_that_a_client_lacks_is_ignored_with_a_warning_where_it_is_written() {
    let lines =
        "group other client=aiokafka max.poll.interval.ms=9s\ngroup g max.poll.interval.ms=9s
        at 0s start a group=g\nat 0s start b c group=g client=sarama
        at 1s start d group=g rebalance.timeout.ms=9s\nat 10s stall a b
        at 30s expect a member=no\nat 30s expect b member=yes";
    holds(&format!("{TOPIC}{lines}"));
    let found = warnings(lines);
    assert_eq!(found.iter().map(|warning| warning.0).collect::<Vec<_>>(), [3, 6]);
    assert!(found[0].1.ends_with("on the client sarama, which has no poll deadline"), "{found:?}");
    assert_eq!(warnings("group g client=kafkajs group.instance.id=a").len(), 1);
    assert_eq!(warnings("group g client=kafkajs rebalance.timeout.ms=9s"), []);
}

#[test]
fn a_run_says_where_it_uses_what_is_not_confirmed_for_its_client() {
    let actions =
        "at 0s start a\nat 0s start b client=java\nat 9s crash broker-1\nat 30s crash broker-2";
    let found = warnings(&format!("group g client=kafka-python\n{actions}"));
    assert!(
        matches!(&found[..], [(5, cause)] if cause.starts_with("the behaviour of kafka-python when a broker crashes is not confirmed")),
        "{found:?}"
    );
    assert_eq!(warnings(&format!("group g client=java\n{actions}")), []);
    let sticky = "group g partition.assignment.strategy=sticky\nat 0s start a\nat 1s start b";
    assert_eq!(warnings(&format!("{sticky} client=sarama"))[0].0, 4);
}

#[test]
fn each_sticky_assignor_moves_the_partitions_that_its_library_does() {
    for (client, moved) in [("java", "4,5"), ("librdkafka", "0,1"), ("kafka-python", "4,5")] {
        holds(&format!(
            "topic t partitions=6\ngroup g client={client} partition.assignment.strategy=cooperative-sticky
            at 0s start a b\nat 20s start c\nat 40s expect c partitions=t:{moved}"
        ));
    }
}

#[test]
fn sarama_outlasts_a_long_join_only_with_a_longer_read_timeout() {
    for (setting, failures) in [("", 1), ("net.read.timeout.ms=65s", 0)] {
        holds(&format!(
            "{TOPIC}group g client=sarama {setting}\nat 0s start a\nat 6s stall a\nat 8s start b
            at 80s expect g failures={failures}"
        ));
    }
    assert_eq!(warnings("group g net.read.timeout.ms=65s").len(), 1);
}

#[test]
fn kafkajs_carries_on_if_its_coordinator_is_back_before_its_retries_run_out() {
    for (back_at, gives_up) in [(15, false), (60, true)] {
        let text = format!(
            "brokers 1\n{TOPIC}group g client=kafkajs\nat 0s start a\nat 10s crash broker-1
            at {back_at}s start broker-1\nat 2m expect g state=Stable members=1 unread=0 failures=0"
        );
        holds(&text);
        assert_eq!(log(&text, 120_000).concat().contains("retries exceeded"), gives_up);
    }
}

#[test]
fn an_unknown_client_is_a_mistake() {
    let error = Scenario::parse(&format!("{TOPIC}group g client=kafka-js")).unwrap_err();
    assert!(error.cause.contains("did you mean `kafkajs`?"), "{error}");
}

#[test]
fn each_client_refuses_what_its_library_does() {
    let mixed = "partition.assignment.strategy=range,cooperative-sticky";
    for (settings, refusers) in [
        (mixed, "librdkafka kafka-python aiokafka"),
        ("partition.assignment.strategy=sticky", "librdkafka"),
        ("max.poll.interval.ms=8s", "librdkafka"),
        ("heartbeat.interval.ms=7s session.timeout.ms=7s", "java kafkajs sarama kafka-python"),
        ("auto.offset.reset=none", "kafkajs sarama"),
    ] {
        let refuses = |client: &&&str| {
            let text = format!("{TOPIC}group g client={client} {settings}\nat 0s start a");
            group_at(&text, 1).consumers[0].failure.is_some()
        };
        let found: Vec<&str> = Client::NAMES.iter().filter(refuses).copied().collect();
        assert_eq!(found.join(" "), refusers, "{settings}");
    }
}

#[test]
fn a_crash_loses_only_the_record_in_hand_and_only_where_offsets_are_stored_early() {
    for (client, lost) in [("librdkafka", 1), ("aiokafka", 1), ("sarama", 0), ("kafkajs", 0)] {
        // Several of these records are played as one batch.
        holds(&format!(
            "topic t partitions=1 rate=0 backlog=1000
            group g client={client} work=20ms auto.offset.reset=earliest session.timeout.ms=20s
            at 0s start a\nat 6.01s stall a\nat 12s crash a\nat 13s start a
            at 90s expect g skipped={lost} lag=0"
        ));
    }
}

#[test]
fn only_kafkajs_rebalances_when_its_coordinator_moves() {
    for client in Client::NAMES {
        let rebalances = if *client == "kafkajs" { 2 } else { 1 };
        holds(&format!(
            "{TOPIC}group app client={client}\nat 0s start a b\nat 12s close broker-2
            at 40s expect app state=Stable members=2 rebalances={rebalances}"
        ));
    }
}

#[test]
fn kafka_python_sees_a_missed_poll_only_at_its_next_heartbeat() {
    for (client, is_member) in [("java", "no"), ("kafka-python", "yes")] {
        holds(&format!(
            "{TOPIC}group g client={client} max.poll.interval.ms=7s\nat 0s start a\nat 6.5s stall a
            at 14s expect a member={is_member}\nat 16s expect a member=no"
        ));
    }
}

#[test]
fn a_lost_record_is_not_blamed_on_an_offset_reset() {
    let text = include_str!("../../../../scenarios/clients/librdkafka-crash-loses-record.sim");
    let lines = log(text, 70_000).join("\n");
    assert!(lines.contains("1 record committed but not processed"), "{lines}");
    assert!(!lines.contains("auto.offset.reset"), "{lines}");
}

#[test]
fn the_words_give_a_client_no_thread_or_method_that_it_lacks() {
    for client in ["kafkajs", "sarama"] {
        let text = format!(
            "{TOPIC}group g client={client}\nat 0s start a b c\nat 10s stall a\nat 12s freeze b
            at 2m resume a b\nat 3m close c"
        );
        let plan = language::parse(&text).unwrap();
        let events = play(&text, 200_000).1;
        let captions = events.iter().filter_map(|event| Some(words::caption(&plan, event)?.text));
        for sentence in captions.chain(log(&text, 200_000)) {
            let is_javas =
                ["poll", "thread", "onPartitions"].iter().any(|word| sentence.contains(word));
            assert!(!is_javas, "{sentence}");
        }
    }
}

#[test]
fn a_clean_close_finishes_the_record_whose_offset_is_stored() {
    holds(
        "topic t partitions=1 rate=0 backlog=1\ngroup g client=librdkafka work=20s auto.offset.reset=earliest
        at 0s start a\nat 10s close a\nat 12s start a\nat 60s expect g processed=1 skipped=0 duplicates=0",
    );
}

#[test]
fn saramas_workers_each_finish_a_record_in_the_time_of_one() {
    holds(
        "topic t partitions=3 rate=0 backlog=300\ngroup g client=sarama work=2s auto.offset.reset=earliest
        at 0s start a\nat 10s expect g processed=9\nat 20s expect g processed=24\nat 40s expect g processed=54",
    );
}
