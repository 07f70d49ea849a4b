//! Logs that we wrote, with each library's messages cut to what tells them apart.

use groupsim_core::Client::{self, *};

pub struct Sample {
    /// The first cause, or none for a healthy log.
    pub cause: Option<&'static str>,
    pub client: Option<Client>,
    /// Each line is seconds, a space and a message.
    script: &'static str,
}

impl Sample {
    pub fn messages(&self) -> impl Iterator<Item = (u64, String)> {
        self.script.lines().map(|line| {
            let (seconds, message) = line.trim().split_once(' ').unwrap();
            let message = message.replace("$J", "[Consumer clientId=till-1, groupId=tills]");
            (seconds.parse().unwrap(), message)
        })
    }

    /// Each message, laid out with its clock reading.
    pub fn lines(&self, layout: impl Fn(&str, &str) -> String) -> Vec<String> {
        let clock = |seconds: u64| format!("10:{:02}:{:02}", seconds / 60, seconds % 60);
        self.messages().map(|(seconds, message)| layout(&clock(seconds), &message)).collect()
    }

    pub fn text(&self) -> String {
        self.lines(|clock, message| format!("[2025-03-04 {clock},120] INFO {message}\n")).concat()
    }
}

const fn ill(cause: &'static str, client: Option<Client>, script: &'static str) -> Sample {
    Sample { cause: Some(cause), client, script }
}

const fn well(client: Option<Client>, script: &'static str) -> Sample {
    Sample { cause: None, client, script }
}

#[rustfmt::skip]
pub const SAMPLES: &[Sample] = &[
    ill("batch-outlasts-deadline", Some(Java),
        "0 $J consumer poll timeout has expired.
         0 $J Member till-1-77 sending LeaveGroup request to coordinator b1:9092 due to consumer poll timeout has expired.
         9 $J Failing OffsetCommit request since the consumer is not part of an active group"),
    ill("batch-outlasts-deadline", Some(Java),
        "0 o.s.k.l.KafkaMessageListenerContainer : Consumer exception
         0 Caused by: org.apache.kafka.clients.consumer.CommitFailedException: Commit cannot be completed since the group has already rebalanced"),
    ill("batch-outlasts-deadline", Some(Java),
        "0 $J Member Zq with epoch 4 generated the heartbeat to leave due to expired poll timer."),
    ill("batch-outlasts-deadline", Some(Librdkafka),
        "0 MAXPOLL [thrd:main]: Application maximum poll interval (60000ms) exceeded by 212ms"),
    ill("batch-outlasts-deadline", Some(KafkaPython),
        "0 kafka.coordinator Heartbeat poll expired, leaving group
         0 kafka.coordinator Leaving consumer group (tills)."),
    ill("batch-outlasts-deadline", Some(Aiokafka),
        "0 aiokafka.consumer.group_coordinator LeaveGroup request succeeded
         20 aiokafka.consumer.group_coordinator OffsetCommit failed for group tills due to group error (UnknownMemberIdError)"),
    ill("batch-outlasts-deadline", None,
        "0 Preparing to rebalance group tills in state Stable with old generation 4 (reason: Removing member till-1-77 on LeaveGroup; client reason: consumer poll timeout has expired.)"),
    ill("commit-from-outside", Some(Java),
        "0 $J Assigned to partition(s): sales-0
         5 $J Offset commit failed on partition sales-0 at offset 7: The coordinator is not aware of this member."),
    ill("work-ends-session", Some(KafkaJs),
        r#"0 {"logger":"kafkajs","message":"[Connection] Response Heartbeat(key: 12, version: 3)","error":"The coordinator is not aware of this member"}"#),
    ill("rebalance-timeout-evicts", Some(Sarama),
        "0 kafka server: The provided member is not known in the current generation"),
    ill("rebalance-timeout-evicts", None,
        "0 Preparing to rebalance group tills in state Stable with old generation 1 (reason: Adding new member b)
         60 Group tills removed dynamic members who haven't joined: Set(a)
         60 Stabilized group tills generation 2 with 1 members"),
    ill("session-expired", Some(Librdkafka),
        "0 SESSTMOUT [thrd:main]: Consumer group session timed out (in join-state steady) after 45012 ms"),
    ill("session-expired", Some(Aiokafka),
        "0 aiokafka Heartbeat failed: local member_id was not recognized"),
    ill("session-expired", Some(Java),
        "0 Member till-1-77 in group tills has failed, removing it from the group
         9 $J Attempt to heartbeat with Generation{generationId=3} failed due to UNKNOWN_MEMBER_ID, resetting generation"),
    ill("session-expired", None,
        "0 [GroupId tills] Member Zq fenced from the group because the member session expired."),
    ill("ghost-member", None,
        "0 Preparing to rebalance group tills in state Stable with old generation 1 (reason: Adding new member b)
         3 Stabilized group other generation 9 with 4 members
         40 Member a in group tills has failed, removing it from the group
         40 Stabilized group tills generation 2 with 1 members"),
    ill("ghost-member", Some(KafkaJs),
        r#"0 {"logger":"kafkajs","message":"[ConsumerGroup] Consumer has joined the group","memberAssignment":{"sales":[0]},"duration":24310}"#),
    ill("join-blocked", None,
        "0 Preparing to rebalance group tills in state PreparingRebalance with old generation 6 (reason: Adding new member b)
         140 Stabilized group tills generation 7 (__consumer_offsets-4)"),
    ill("join-blocked", Some(Java),
        "0 $J (Re-)joining group
         200 $J Successfully joined group with generation 8"),
    ill("join-blocked", Some(Java),
        "0 $J Attempt to heartbeat failed since group is rebalancing
         3 $J Attempt to heartbeat failed since group is rebalancing
         6 $J Attempt to heartbeat failed since group is rebalancing
         9 $J Attempt to heartbeat failed since group is rebalancing
         12 $J Attempt to heartbeat failed since group is rebalancing"),
    ill("shared-instance-id", Some(Java),
        "0 $J Caught fenced group.instance.id Optional[pod] error in heartbeat thread"),
    ill("shared-instance-id", Some(Java),
        "0 $J GroupHeartbeatRequest failed due to unreleased instance id pod"),
    ill("assignor-mismatch", Some(Librdkafka),
        "0 JoinGroup failed: Broker: Inconsistent group protocol"),
    ill("settings-refused", Some(Librdkafka),
        "0 JoinGroup failed: Broker: Invalid session timeout"),
    ill("records-lost", Some(Java),
        "0 $J Fetch position FetchPosition{offset=12} is out of range for partition sales-0, resetting offset"),
    ill("idle-consumers", Some(Java),
        "0 $J Successfully joined group with generation Generation{generationId=2, protocol='range'}
         0 $J Notifying assignor about the new Assignment(partitions=[])
         0 $J Adding newly assigned partitions: "),
    ill("restart-rebalances", None,
        "0 Preparing to rebalance group tills in state Stable with old generation 1 (reason: removing member a on LeaveGroup)
         9 Preparing to rebalance group tills in state Stable with old generation 2 (reason: Adding new member c)
         30 Preparing to rebalance group tills in state Stable with old generation 3 (reason: removing member b on LeaveGroup)
         39 Preparing to rebalance group tills in state Stable with old generation 4 (reason: Adding new member d)"),
    ill("coordinator-moved", Some(Java),
        "0 $J Group coordinator b1:9092 is unavailable or invalid due to cause: error response NOT_COORDINATOR.
         2 $J Discovered group coordinator b2:9092"),

    // A first start on a new cluster, a newcomer's rebalance, and a close.
    well(Some(Java),
        "0 $J Subscribed to topic(s): sales
         1 $J Group coordinator b1:9092 is unavailable or invalid due to cause: error response NOT_COORDINATOR.
         2 $J (Re-)joining group
         2 $J Request joining group due to: rebalance failed due to MemberIdRequiredException
         5 $J Successfully joined group with generation Generation{generationId=1, protocol='range'}
         5 $J Found no committed offset for partition sales-0
         60 $J Request joining group due to: group is already rebalancing
         60 $J Offset commit failed on partition sales-0 at offset 9: The group is rebalancing
         61 $J (Re-)joining group
         62 $J Successfully joined group with generation Generation{generationId=2, protocol='range'}
         90 $J Member till-1-77 sending LeaveGroup request to coordinator b1:9092 due to the consumer is being closed"),
    // A cooperative newcomer's first round is empty.
    well(Some(Java),
        "0 $J Successfully joined group with generation Generation{generationId=2, protocol='cooperative-sticky'}
         0 $J Notifying assignor about the new Assignment(partitions=[])
         3 $J Notifying assignor about the new Assignment(partitions=[sales-1])
         99 $J Unsubscribed all topics or patterns"),
    // The lines between two quick rebalances are left out.
    well(None,
        "0 Preparing to rebalance group tills in state Stable with old generation 1 (reason: Adding new member b)
         300 Stabilized group tills generation 3 with 3 members"),
    // One restart.
    well(None,
        "0 Member a in group tills has left, removing it from the group
         0 Group tills with generation 2 is now empty
         9 Preparing to rebalance group tills in state Empty with old generation 2 (reason: Adding new member b)
         21 Stabilized group tills generation 3 with 9 members"),
    well(Some(KafkaJs), "0 [Runner] The group is rebalancing, re-joining"),
    // A broker's own connections are not a consumer's.
    well(None, "0 org.apache.kafka.clients.NetworkClient - [RaftManager id=1] Disconnecting from node 4 due to request timeout."),
    well(Some(KafkaJs),
        r#"0 {"logger":"kafkajs","message":"[Connection] Response Heartbeat(key: 12, version: 3)","error":"The group is rebalancing, so a rejoin is needed"}
           1 {"logger":"kafkajs","message":"[ConsumerGroup] Consumer has joined the group","memberAssignment":{"sales":[0]},"duration":31}"#),
];
