//! The stage and the timeline as tables, for those who cannot use the pictures.

use crate::core::language::Plan;
use crate::core::trace::{BrokerSnapshot, PartitionSnapshot, Scope, Timer};
use crate::core::vocabulary::{GroupId, time};
use crate::core::words::{self, assignment, stage as labels};
use crate::panels::timeline::{self, Row, Shape};
use crate::playback::session::Run;
use crate::stage::scene::{Card, Entry, GroupScene, Standing, TieKind, skipped};

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub caption: String,
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
}

/// Each has at most `most` rows, and says so if there are more.
pub fn tables(run: &Run, group: GroupId, most: usize) -> Vec<Table> {
    let (plan, scene) = (run.plan(), crate::stage::scene(run, group));
    let table = |title, columns, count, rows: &mut dyn Iterator<Item = Vec<String>>| Table {
        caption: words::tables::caption(title, count, most),
        columns,
        rows: rows.take(most).collect(),
    };
    let brokers = run.present().snapshot(Scope::OUTLINE).brokers;
    let broker = |snapshot: &BrokerSnapshot| {
        vec![snapshot.broker.to_string(), if snapshot.is_up { "up" } else { "down" }.into()]
    };
    let (partitions, rows) = (&scene.seen.partitions, timeline::rows(run, group, most));
    vec![
        table(
            "Partitions",
            &[
                "Partition",
                "Held by",
                "Being read",
                "Log end",
                "Waiting",
                "Committed",
                "Processed twice",
                "Skipped",
            ],
            partitions.len(),
            &mut partitions.iter().map(|row| partition(plan, &scene, row)),
        ),
        table(
            "Consumers",
            &["Consumer", "Doing", "Session", "Poll"],
            scene.cards.len(),
            &mut scene.cards.iter().map(|card| consumer(run, card)),
        ),
        table(
            "The coordinator's list",
            &["Member", "Assigned", "Standing"],
            scene.entries.len(),
            &mut scene.entries.iter().map(|listed| entry(plan, listed)),
        ),
        table(
            "Coordinator",
            &["Fact", "Value"],
            0,
            &mut words::tables::coordinator(plan, &scene.seen, scene.recent.transition).into_iter(),
        ),
        table("Brokers", &["Broker", "State"], brokers.len(), &mut brokers.iter().map(broker)),
        table(
            "Timeline",
            &["Time", "From", "To", "What"],
            0,
            &mut rows.into_iter().map(|row| event(plan, row)),
        ),
    ]
}

fn partition(plan: &Plan, scene: &GroupScene, seen: &PartitionSnapshot) -> Vec<String> {
    let ties = scene.ties.iter().filter(|tie| tie.partition == seen.partition);
    let holders: Vec<_> =
        ties.map(|tie| (&*plan.consumers[tie.consumer], tie.kind == TieKind::Stale)).collect();
    let [name, _] = labels::partition_names(plan, seen.partition);
    vec![
        name,
        words::tables::holders(&holders),
        if seen.is_read { "yes" } else { "no" }.into(),
        seen.end.to_string(),
        seen.waiting().to_string(),
        seen.committed.map_or("none".into(), |offset| offset.to_string()),
        assignment::offsets(&seen.repeated),
        assignment::offsets(&skipped(seen)),
    ]
}

fn consumer(run: &Run, card: &Card) -> Vec<String> {
    let left = |timer: Option<Timer>| {
        timer
            .map(|running| labels::countdown(running.ends_at.saturating_sub(run.now())))
            .unwrap_or_default()
    };
    let name = run.plan().consumers[card.seen.consumer].to_string();
    vec![name, card.sentences(run.plan()).join(" "), left(card.session), left(card.poll())]
}

fn entry(plan: &Plan, entry: &Entry) -> Vec<String> {
    let (assigned, standing) = match &entry.standing {
        Standing::Listed { member, is_dead, awaited_for, .. } => (
            words::partitions(plan, &member.assigned),
            words::tables::standing(member, *is_dead, *awaited_for),
        ),
        Standing::Struck(exit) => {
            (String::new(), words::tables::struck(&labels::exit(plan, *exit)[0]))
        }
    };
    vec![plan.consumers[entry.consumer].to_string(), assigned, standing]
}

fn event(plan: &Plan, row: Row) -> Vec<String> {
    let consumer = row.consumer.map_or(String::new(), |id| plan.consumers[id].to_string());
    let [from, to] = match row.shape {
        Shape::Request => [consumer, "coordinator".into()],
        Shape::Response => ["coordinator".into(), consumer],
        Shape::State => ["coordinator".into(), String::new()],
        Shape::Wait | Shape::Remark => [consumer, String::new()],
    };
    vec![time::stamp(row.at), from, to, row.label]
}
