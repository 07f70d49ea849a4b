//! What each mark on the stage means. The samples have the stage's own classes, so that they look as it does.

use super::Sheet;
use crate::app::App;
use groupsim_web::widgets::each;
use leptos::prelude::*;

/// A sample's class and its text, and what it means.
const MARKS: [[&str; 3]; 15] = [
    ["record waiting", "7", "A record waiting to be processed."],
    ["record in-hand", "7", "In a consumer's hands: poll() has returned it."],
    ["record processed", "7", "Processed, but not yet committed."],
    ["record settled", "7", "Behind the bookmark, or from before the group began."],
    ["record repeated", "7", "Processed more than once."],
    ["record skipped", "7", "Passed over, and never processed."],
    ["record deleted", "7", "Deleted from the log, as by retention."],
    [
        "bookmark",
        "",
        "The bookmark: the group's committed offset. Lag counts from here to the log's end, so it includes records that are processed already.",
    ],
    ["chip", "P1", "A partition that the consumer holds."],
    ["chip promised", "→P1", "KIP-848: one that it is to get."],
    ["chip revoking", "P1", "KIP-848: one that it must give up."],
    [
        "chip stale",
        "P1",
        "Dashes mark a belief that is no longer true: a zombie's partition, or a ghost's place on the list.",
    ],
    ["ring session", "", "The session ring: the time left to send a heartbeat."],
    ["ring poll", "", "The poll ring: the time left to call poll() again."],
    ["sign heart", "", "A heartbeat."],
];

#[component]
pub(super) fn Key(app: App) -> impl IntoView {
    view! { <Sheet app title="Key to the picture"><Marks /></Sheet> }
}

#[component]
pub(super) fn Marks() -> impl IntoView {
    let rows = each(MARKS, |[class, label, meaning]| {
        let dial = class.starts_with("ring").then(|| view! { <span class="dial"></span> });
        view! {
            <span class="sheet-of-stage" aria-hidden="true"><span class=class>{label}{dial}</span></span>
            <span>{meaning}</span>
        }
    });
    view! { <div class="marks-key hue-0">{rows}</div> }
}
