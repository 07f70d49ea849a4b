//! The stage and the timeline as tables, for those who cannot use the pictures.

use crate::core::vocabulary::{GroupId, time};
use crate::core::words;
use crate::session::Run;
use crate::stage::{self, TieKind};
use crate::timeline::{self, Row, Shape};

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub caption: String,
    pub columns: &'static [&'static str],
    pub rows: Vec<Vec<String>>,
}

/// Each has at most `most` rows, and says so if there are more.
pub fn tables(run: &Run, group: GroupId, most: usize) -> [Table; 3] {
    let scene = stage::scene(run, group);
    let caption = |title: &str, count: usize| words::tables::caption(title, count, most);
    let partitions = scene.slots.iter().enumerate().take(most).map(|(index, slot)| {
        let ties = scene.ties.iter().filter(|tie| tie.slot == index);
        let holders: Vec<_> =
            ties.map(|tie| (&*scene.cards[tie.card].name, tie.kind == TieKind::Stale)).collect();
        vec![
            slot.name.clone(),
            words::tables::holders(&holders),
            if slot.is_unread { "no" } else { "yes" }.into(),
            slot.lag.to_string(),
        ]
    });
    let consumers =
        scene.cards.iter().zip(&scene.gauges).take(most).map(|(card, [session, poll])| {
            let trouble = card.trouble.as_ref().map(|trouble| format!(": {}", trouble.exception));
            vec![
                card.name.clone() + if card.is_leader { " (leader)" } else { "" },
                card.status.clone() + &trouble.unwrap_or_default(),
                session.text.clone(),
                poll.text.clone(),
            ]
        });
    let event = |row: Row| {
        let consumer =
            row.consumer.map_or(String::new(), |id| run.plan().consumers[id].to_string());
        let [from, to] = match row.shape {
            Shape::Request => [consumer, "coordinator".into()],
            Shape::Response => ["coordinator".into(), consumer],
            Shape::State => ["coordinator".into(), String::new()],
            Shape::Wait | Shape::Remark => [consumer, String::new()],
        };
        vec![time::stamp(row.at), from, to, row.label]
    };
    [
        Table {
            caption: caption("Partitions", scene.slots.len()),
            columns: &["Partition", "Held by", "Being read", "Lag"],
            rows: partitions.collect(),
        },
        Table {
            caption: caption("Consumers", scene.cards.len()),
            columns: &["Consumer", "Doing", "Session", "Poll"],
            rows: consumers.collect(),
        },
        Table {
            caption: "Timeline".into(),
            columns: &["Time", "From", "To", "What"],
            rows: timeline::rows(run, group, most).into_iter().map(event).collect(),
        },
    ]
}
