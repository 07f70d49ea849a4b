//! A consumer: what it believes, and what its threads are doing.

use super::Timer;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{
    BrokerId, Client, ConsumerId, Ending, Failure, GroupId, HandCommit, Partitions, Phase,
    Protocol, Status,
};
use alloc::sync::Arc;
use serde::Serialize;

/// A consumer that has been started.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ConsumerSnapshot {
    /// Which.
    pub consumer: ConsumerId,
    /// What its latest process runs with, or ran with.
    pub setup: Arc<Setup>,
    /// How often it was started.
    pub starts: u32,
    /// What has been done to it.
    pub status: Status,
    /// What it is doing.
    pub phase: Phase,
    /// The coordinator lists its latest process.
    pub is_member: bool,
    /// What it believes that it owns.
    pub holds: Partitions,
    /// The course's restart counter, or the KIP-848 member epoch.
    pub epoch: Option<i32>,
    /// The last exception that its latest process saw.
    pub failure: Option<Failure>,
    /// How that process ended, if it has.
    pub ending: Option<Ending>,
    /// When its supervisor starts it again.
    #[serde(rename = "restarts_at_ms")]
    pub restarts_at: Option<Millis>,
    /// The process, while it runs.
    pub process: Option<ProcessSnapshot>,
}

/// The settings of a process that explain its behaviour.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Setup {
    /// Its group.
    pub group: GroupId,
    /// The library that it is written with.
    pub client: Client,
    /// `group.protocol`.
    pub protocol: Protocol,
    /// It picks its partitions with `assign()`, and is no member of its group.
    pub assigns_by_hand: bool,
    /// `group.instance.id`.
    pub instance_id: Option<Arc<str>>,
    /// The silence that counts as its death, whether the client or the broker sets it.
    #[serde(rename = "session_timeout_ms")]
    pub session_timeout: Millis,
    /// The time between its heartbeats, likewise.
    #[serde(rename = "heartbeat_interval_ms")]
    pub heartbeat_interval: Millis,
    /// `max.poll.interval.ms`. For a client without a poll deadline, it is longer than any run.
    #[serde(rename = "max_poll_interval_ms")]
    pub max_poll_interval: Millis,
    /// How long the coordinator waits for it in a rebalance.
    #[serde(rename = "rebalance_timeout_ms")]
    pub rebalance_timeout: Millis,
    /// The time to process one record.
    #[serde(rename = "work_ms")]
    pub work: Millis,
    /// The time to rebuild its state for one partition, if it keeps any.
    #[serde(rename = "restore_ms")]
    pub restore: Option<Millis>,
    /// `enable.auto.commit`.
    pub auto_commit: bool,
    #[serde(skip)]
    pub(crate) hand_commit: Option<HandCommit>,
}

impl Setup {
    /// Whether its client gives up on an application that is slow to poll.
    pub fn has_poll_deadline(&self) -> bool {
        !self.assigns_by_hand && self.client.profile().has_poll_deadline()
    }
}

/// A running process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ProcessSnapshot {
    /// Its application thread is stalled or frozen.
    pub is_blocked: bool,
    /// Its link to the brokers is cut.
    pub is_cut: bool,
    /// It polls, and reaches a broker.
    pub is_reading: bool,
    /// It is not a settled member, by its own account.
    pub is_joining: bool,
    /// No commit has succeeded since it caught its last exception.
    pub is_troubled: bool,
    /// The broker that it takes for its coordinator.
    pub coordinator: Option<BrokerId>,
    /// When it last sent one.
    #[serde(rename = "last_heartbeat_ms")]
    pub last_heartbeat: Option<Millis>,
    /// When it last sent a commit.
    #[serde(rename = "last_commit_ms")]
    pub last_commit: Option<Millis>,
    /// The time left to call `poll()` again, if its client [has a deadline](Setup::has_poll_deadline).
    pub poll: Timer,
    /// The records that the last `poll()` returned, while it works on them.
    pub batch: Option<BatchProgress>,
    /// Where in its loop the application thread is.
    pub activity: Activity,
}

keywords! {
    /// The parts of an application's loop.
    #[non_exhaustive]
    Activity {
        Polling = "polling",
        InCallback = "in-callback",
        Processing = "processing",
        Committing = "committing",
    }
}

/// How far an application is through a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct BatchProgress {
    /// Records processed.
    pub done: u64,
    /// Records in the batch.
    pub size: u64,
    /// When `poll()` returned them.
    #[serde(rename = "polled_at_ms")]
    pub polled_at: Millis,
}
