use crate::support;

#[track_caller]
fn deals(topics: &str, strategy: &str, shares: &[&str]) {
    let checks: String = shares
        .iter()
        .zip(1..)
        .map(|(share, number)| format!("at 9s expect c{number} partitions={share}\n"))
        .collect();
    support::holds(&format!(
        "topic {topics}\ngroup g partition.assignment.strategy={strategy}\nat 0s start c1..c{}\n{checks}",
        shares.len()
    ));
}

#[test]
fn range_deals_runs_and_starts_again_for_each_topic() {
    deals("t partitions=7", "range", &["t:0,1,2", "t:3,4", "t:5,6"]);
    deals("t u partitions=2", "range", &["t:0;u:0", "t:1;u:1", "none"]);
}

#[test]
fn roundrobin_carries_on_across_topics() {
    deals("t u partitions=2", "roundrobin", &["t:0;u:1", "t:1", "u:0"]);
}

#[test]
fn sticky_deals_fresh_partitions_in_turn() {
    deals("t partitions=6", "sticky", &["t:0,3", "t:1,4", "t:2,5"]);
}

#[test]
fn members_are_seated_by_string_order_with_static_ones_first() {
    support::holds("topic t partitions=3\ngroup g\nat 0s start c2 c10\nat 0s start z group.instance.id=z
        at 9s expect z partitions=t:0\nat 9s expect c10 partitions=t:1\nat 9s expect c2 partitions=t:2");
}

#[test]
fn unequal_subscriptions_end_level_where_they_can() {
    for (model, strategy) in [("consumer", ""), ("classic", "partition.assignment.strategy=sticky")]
    {
        support::holds(&format!(
            "model {model}\ntopic t u partitions=60\ngroup g {strategy}\nat 0s start c1
            at 20s start c2..c6 topics=t\nat 20s start c7..c12\nat 60s expect c1..c12 count=10"
        ));
    }
}

#[test]
fn group_ids_hash_to_kafkas_offsets_partitions() {
    use groupsim_core::internal::vocabulary::hash::group_hash;
    for (group, partition) in [
        ("order-processors", 30),
        ("analytics", 10),
        ("fraud-detection", 44),
        ("polygenelubricants", 0),
    ] {
        assert_eq!(group_hash(group) % 50, partition, "{group}");
    }
}

#[test]
fn a_partition_has_moved_only_if_another_consumer_had_it_last() {
    crate::support::holds(
        "topic orders partitions=2\ngroup billing group.instance.id={name}
        at 0s start c1 c2\nat 10s close c2\nat 12s start c2\nat 20s expect billing moved=0 callbacks=4
        at 20s crash c2\nat 80s expect billing moved=1 callbacks=6",
    );
}

#[test]
fn a_consumer_may_be_named_like_a_later_fact() {
    crate::support::holds(
        "topic orders partitions=3\ngroup billing\nat 0s start a moved callbacks b
        at 1s expect a moved callbacks b status=running\nat 20s expect billing moved 0",
    );
}
