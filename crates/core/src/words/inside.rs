//! The picture of the inside of a consumer: its code, and the labels of its threads.

use super::stage::countdown;
use crate::trace::{Activity, BatchProgress, Callback, Setup};
use crate::vocabulary::profile::{Delivery, Joining};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Client, Failure, HandCommit, Protocol};
use alloc::{format, string::String, vec::Vec};

/// In a listing, a line's first character says what runs there. Lines with `+`, `<` or `-` are there only without
/// auto-commit: `+` is the commit, and `<` the same in an application that commits first.
const JAVA: &str = "\
Sconsumer.subscribe(topics, listener);
 while (running) {
?  var records = consumer.poll(timeout);
<  consumer.commitSync();
   for (var record : records) {
!    process(record);
   }
+  consumer.commitSync();
 }";
const LIBRDKAFKA: &str = "\
Srd_kafka_subscribe(rk, topics);
 while (running) {
?  msg = rd_kafka_consumer_poll(rk, 100);
   if (!msg) continue;
!  process(msg);
+  rd_kafka_commit(rk, NULL, 0);
   rd_kafka_message_destroy(msg);
 }";
const KAFKAJS: &str = "\
Sawait consumer.subscribe({ topics })
?await consumer.run({
-  autoCommit: false,
   eachMessage: async ({ message }) => {
!    await process(message)
+    await consumer.commitOffsets(next)
   },
 })";
const SARAMA: &str = "\
Sfunc (h H) ConsumeClaim(s, claim) error {
?  for msg := range claim.Messages() {
!    process(msg)
     s.MarkMessage(msg, \"\")
+    s.Commit()
   }
   return nil
 }";
const KAFKA_PYTHON: &str = "\
Sconsumer.subscribe(topics)
 while running:
?  batch = consumer.poll(timeout_ms=100)
   for records in batch.values():
     for record in records:
!      process(record)
+  consumer.commit()";
const AIOKAFKA: &str = "\
Sconsumer.subscribe(topics)
 while running:
?  batch = await consumer.getmany()
   for records in batch.values():
     for record in records:
!      await process(record)
+  await consumer.commit()";

pub const MOST_LINES: usize = 8;

/// How programs for one client are written and spoken of.
struct Idiom {
    code: &'static str,
    /// In place of its first line, if it can pick partitions by hand.
    assign: &'static str,
    /// What it calls for its records.
    poll: &'static str,
    lanes: [&'static str; 2],
}

fn idiom(setup: &Setup) -> Idiom {
    let java = Idiom {
        code: JAVA,
        assign: "consumer.assign(partitions);",
        poll: "poll()",
        lanes: ["Application thread", "Heartbeat thread"],
    };
    let python = Idiom { code: KAFKA_PYTHON, assign: "consumer.assign(partitions)", ..java };
    let called = |code, lanes| Idiom { code, assign: "", poll: "fetch", lanes };
    match setup.client {
        Client::Java => java,
        Client::Librdkafka => {
            Idiom { code: LIBRDKAFKA, assign: "rd_kafka_assign(rk, partitions);", ..java }
        }
        Client::KafkaJs => called(KAFKAJS, ["Its only thread", "Heartbeats, on that thread"]),
        Client::Sarama => called(SARAMA, ["Handler goroutines", "Heartbeat goroutine"]),
        Client::KafkaPython => python,
        Client::Aiokafka => Idiom {
            code: AIOKAFKA,
            poll: "getmany()",
            lanes: ["Application task", "Heartbeat task"],
            ..python
        },
    }
}

/// The application's code, as its client and its settings have it. Each line comes with what runs there.
pub fn listing(setup: &Setup) -> Vec<(Option<Activity>, &'static str)> {
    let Idiom { code, assign, .. } = idiom(setup);
    let line = |line: &'static str| match line.split_at(1) {
        ("S", _) if setup.assigns_by_hand && !assign.is_empty() => Some((None, assign)),
        ("?", code) => Some((Some(Activity::Polling), code)),
        ("!", code) => Some((Some(Activity::Processing), code)),
        (mark @ ("+" | "<"), code) => {
            let (place, code) = match setup.hand_commit? {
                HandCommit::After => ("+", code),
                HandCommit::Before => ("<", code),
                HandCommit::Async => ("+", "  consumer.commitAsync();"),
                HandCommit::Every(_) => ("+", "  if (isTime()) consumer.commitSync();"),
            };
            (mark == place).then_some((Some(Activity::Committing), code))
        }
        ("-", code) => (!setup.auto_commit).then_some((None, code)),
        (_, code) => Some((None, code)),
    };
    code.lines().filter_map(line).collect()
}

fn is_polled(setup: &Setup) -> bool {
    setup.client.profile().delivery == Delivery::Polled
}

/// What the application calls for its records.
pub fn poll(setup: &Setup) -> &'static str {
    idiom(setup).poll
}

/// Where it is while it waits for records.
fn library(setup: &Setup) -> &'static str {
    if is_polled(setup) { poll(setup) } else { "its library" }
}

pub fn awaiting_records(setup: &Setup, holds_any: bool) -> String {
    let place = format!("In {}", library(setup));
    match holds_any {
        true if setup.auto_commit => {
            format!("{place}, waiting for records. Offsets are committed for it, now and then.")
        }
        true => format!("{place}, waiting for records."),
        false => format!("{place}. It has no partition, so no record comes."),
    }
}

pub fn joining(setup: &Setup) -> &'static str {
    match (setup.protocol, setup.client.profile().joining) {
        (Protocol::Classic, Joining::InPoll) => {
            "A rebalance runs inside poll(), which now waits for JoinGroup and SyncGroup."
        }
        _ => "Its library is joining the group, in the background.",
    }
}

/// The callbacks that have just run, in their order.
pub fn called_back(setup: &Setup, callbacks: &[Callback]) -> String {
    let profile = setup.client.profile();
    let general =
        ["its assign callback", "its revoke callback", "its callback for lost partitions"];
    let names = profile.callback_names.unwrap_or(general);
    let called: Vec<&str> = callbacks.iter().map(|&callback| names[callback as usize]).collect();
    let is_in_poll = is_polled(setup) && profile.joining != Joining::InBackground;
    let place = if is_in_poll { poll(setup) } else { "its library" };
    format!("A rebalance just ran inside {place}: {}.", called.join(", then "))
}

pub const IN_CALLBACK: &str =
    "Its revoke callback does not return, and the rebalance waits for it.";
pub const COMMITTING: &str = "It waits for the coordinator to answer its commit.";
pub const FROZEN: &str = "The whole process is paused. No thread runs.";
pub const TOO_BUSY: &str = "too busy a run to draw";
pub const NOT_RUNNING: &str = "No process is running.";

pub fn stalled(length: Option<Millis>) -> String {
    let so_far = length.map(|length| format!(" {} so far.", countdown(length)));
    format!("Stuck in process(), which does not return.{}", so_far.unwrap_or_default())
}

pub fn processing(setup: &Setup, batch: BatchProgress, now: Millis) -> String {
    let (number, since) = ((batch.done + 1).min(batch.size), countdown(now - batch.polled_at));
    format!("Record {number} of {}, {since} after the last {}.", batch.size, poll(setup))
}

pub fn thrown(setup: &Setup, from: Activity, failure: Failure, is_fatal: bool) -> String {
    let place = match from {
        Activity::Committing => "Its commit",
        _ if is_polled(setup) => poll(setup),
        _ => "Its library",
    };
    let then = match (failure.holder, is_fatal) {
        (Some(_), _) => "Another process has its instance id",
        (None, true) => "The process exited",
        (None, false) => "The loop went on",
    };
    format!("{place} threw {}. {then}.", failure.exception)
}

pub fn lanes(setup: &Setup) -> [&'static str; 2] {
    idiom(setup).lanes
}

/// `left` is the time to its poll deadline, while it is away from `poll()`.
pub fn poll_deadline(setup: &Setup, left: Option<Millis>) -> [String; 2] {
    match left {
        _ if !setup.has_poll_deadline() => ["has no poll deadline".into(), "no deadline".into()],
        None => ["polls in time".into(), "in time".into()],
        Some(0) => ["missed its poll deadline".into(), "too late".into()],
        Some(left) => {
            let left = countdown(left);
            [format!("out in {left}, unless it polls"), format!("must poll in {left}")]
        }
    }
}

/// How its session stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Session {
    Safe,
    EndsIn(Millis),
    /// The coordinator does not list it.
    Absent,
}

pub fn session(session: Session) -> [String; 2] {
    match session {
        Session::Safe => ["beating, so the session is safe".into(), "session is safe".into()],
        Session::EndsIn(left) => {
            let left = countdown(left);
            [format!("silent: session ends in {left}"), format!("out in {left}")]
        }
        Session::Absent => ["it has no session".into(), "no session".into()],
    }
}

pub fn coordinators_view(name: &str, session: Session) -> [String; 2] {
    let seen = match session {
        Session::Safe => "looks healthy",
        Session::EndsIn(_) => "has gone quiet",
        Session::Absent => "is not a member",
    };
    [format!("To the coordinator, {name} {seen}."), format!("Coordinator: it {seen}.")]
}

pub fn ago(length: Millis) -> String {
    format!("{} ago", countdown(length))
}
