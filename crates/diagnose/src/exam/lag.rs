//! What a table of `kafka-consumer-groups --describe` shows. One table is one moment: it takes two to show a trend.

use crate::core::words::counted;
use crate::describe::{Description, Row};
use crate::{Finding, FindingId};

/// Less than this is what a busy partition has between two commits.
const NOTABLE_LAG: u64 = 1_000;
const MOST_NAMED: usize = 5;

fn lag(row: &Row) -> u64 {
    row.lag.unwrap_or(0)
}

pub fn findings(description: &Description, doubts: &mut Vec<String>) -> Vec<Finding> {
    let rows = description.latest();
    if let Some(line) = description.is_rebalancing {
        doubts.push(format!("Line {line} says that the group is rebalancing. If it is still rebalancing a minute later, a member is slow to rejoin. The logs will show which one."));
        return Vec::new();
    }
    let behind =
        no_members(description).or_else(|| stuck(description)).or_else(|| skewed(description));
    let total: u64 = rows.iter().map(lag).sum();
    if behind.is_none() && rows.iter().any(|row| lag(row) >= NOTABLE_LAG) {
        doubts.push(format!("The group is {total} records behind, spread over its partitions. To see whether the lag is growing, paste a second table from a minute later."));
    }
    if let Some(row) = rows.iter().find(|row| row.committed.is_none() && row.end > Some(0)) {
        doubts.push(format!("The partition of line {} has records and no committed offset. Its consumer has not committed yet, or started at the end because auto.offset.reset is latest.", row.line));
    }
    behind.into_iter().chain(past_the_end(rows)).chain(idle(description)).collect()
}

fn size(description: &Description) -> String {
    let [consumers, partitions] =
        [description.consumers(), description.partitions()].map(|count| count.unwrap_or(0) as u64);
    format!(
        "The table has {} on {}.",
        counted(consumers, "consumer"),
        counted(partitions, "partition")
    )
}

fn named(rows: &[&Row]) -> String {
    let numbers: Vec<String> =
        rows.iter().take(MOST_NAMED).map(|row| row.partition.to_string()).collect();
    let noun = if rows.len() == 1 { "partition" } else { "partitions" };
    format!(
        "{noun} {}{}",
        numbers.join(", "),
        if rows.len() > MOST_NAMED { " and others" } else { "" }
    )
}

fn lines(rows: &[&Row]) -> Vec<usize> {
    rows.iter().take(MOST_NAMED).map(|row| row.line).collect()
}

fn no_members(description: &Description) -> Option<Finding> {
    let rows = description.latest();
    let total: u64 = rows.iter().map(lag).sum();
    let is_empty = rows
        .iter()
        .all(|row| row.is_unowned || (description.is_empty.is_some() && row.member.is_none()));
    let line = description.is_empty.unwrap_or(rows.first()?.line);
    let summary = format!("The group has no members, and is {} behind.", counted(total, "record"));
    let mut finding = Finding::new(FindingId::NoMembers, summary, vec![line]);
    finding.only_if(
        "its consumers are meant to be running, and do not pick their partitions with assign()",
    );
    finding.advice = Some("If the process is running, its log says why it left. For example, a consumer that misses its poll deadline leaves the group but keeps running.".into());
    Some(finding).filter(|_| is_empty && total > 0)
}

/// Between two tables, the lag grew and the committed offset stood still.
fn stuck(description: &Description) -> Option<Finding> {
    let (rows, first) = (description.latest(), description.rows.first()?.table);
    let earlier = description
        .rows
        .iter()
        .take_while(|row| row.table == first)
        .filter(|_| rows[0].table != first);
    let earlier: std::collections::BTreeMap<_, _> =
        earlier.map(|row| ((row.topic, row.partition), row)).collect();
    let is_stuck = |row: &&Row| {
        earlier.get(&(row.topic, row.partition)).is_some_and(|old| {
            old.committed == row.committed && lag(old) >= NOTABLE_LAG && lag(row) > lag(old)
        })
    };
    let stuck: Vec<&Row> = rows.iter().filter(is_stuck).collect();
    let summary = format!(
        "{} From one table to the next, the committed offset of {} stood still while the lag grew.",
        size(description),
        named(&stuck)
    );
    let mut finding = Finding::new(FindingId::PartitionBehind, summary, lines(&stuck));
    finding.only_if("the tables were taken more than one commit interval apart");
    finding.advice = Some("Read the log of the consumer in that row: it hangs, fails on one record, or cannot commit.".into());
    Some(finding).filter(|_| !stuck.is_empty())
}

/// A minority of the partitions has nearly all the lag.
fn skewed(description: &Description) -> Option<Finding> {
    let rows = description.latest();
    let most = rows.iter().map(lag).max().filter(|&most| most >= NOTABLE_LAG)?;
    let (behind, others): (Vec<&Row>, Vec<&Row>) =
        rows.iter().partition(|row| lag(row) * 10 >= most);
    let (share, total): (u64, u64) =
        (behind.iter().map(|row| lag(row)).sum(), rows.iter().map(lag).sum());
    if behind.len() > others.len() || share < total / 10 * 9 {
        return None;
    }
    let worst = behind.iter().max_by_key(|row| lag(row))?;
    let siblings = others.iter().filter(|row| row.topic == worst.topic);
    let is_busier = siblings
        .filter_map(|row| row.end)
        .max()
        .zip(worst.end)
        .is_some_and(|(usual, end)| end / 3 >= usual / 2);
    let why = match () {
        _ if worst.is_unowned => {
            "The partition furthest behind has no consumer. Either the group has stopped subscribing to its topic, or the partition is new and has not been noticed."
        }
        _ if is_busier => {
            "The partition furthest behind has received more records than the others. This happens when a few keys have most of the records."
        }
        _ => {
            "The partition furthest behind has received no more records than the others, so its consumer is slow or stuck."
        }
    };
    let summary = format!(
        "{} Of a lag of {total} records, {share} are on {}. {why}",
        size(description),
        named(&behind)
    );
    let mut finding = Finding::new(FindingId::PartitionBehind, summary, lines(&behind));
    finding.only_if("the lag looks the same a minute later");
    finding.advice = Some("More consumers will not help, because only one reads each partition. Paste a second table. If CURRENT-OFFSET has not moved, read that consumer's log. If it has, look at how the keys are spread.".into());
    Some(finding)
}

/// The tool reads the two offsets at different times, so a slightly negative lag is usual.
fn past_the_end(rows: &[Row]) -> Option<Finding> {
    let is_past = |row: &&Row| {
        let offsets = row.committed.zip(row.end);
        offsets
            .is_some_and(|(committed, end)| committed / 2 > end && committed - end >= NOTABLE_LAG)
    };
    let past: Vec<&Row> = rows.iter().filter(is_past).collect();
    let summary = format!(
        "The committed offset of {} is far past the end of the log, as happens when a topic is recreated. A consumer that starts there falls back on auto.offset.reset.",
        named(&past)
    );
    let mut finding = Finding::new(FindingId::RecordsLost, summary, lines(&past));
    finding.only_if("auto.offset.reset is latest");
    finding.advice = Some(
        "Stop the group, and move its offsets with kafka-consumer-groups --reset-offsets.".into(),
    );
    Some(finding).filter(|_| !past.is_empty())
}

fn idle(description: &Description) -> Option<Finding> {
    let idle = description.idle();
    let summary = format!("{} {} of them have no partition.", size(description), idle.len());
    let mut finding = Finding::new(
        FindingId::IdleConsumers,
        summary,
        idle.iter().copied().take(MOST_NAMED).collect(),
    );
    finding.only_if("those consumers are not meant to be standbys");
    finding.advice = Some("Only one consumer in a group reads each partition. With several topics, the range assignor can also leave consumers idle. The roundrobin and sticky assignors would give them work.".into());
    Some(finding).filter(|_| !idle.is_empty())
}
