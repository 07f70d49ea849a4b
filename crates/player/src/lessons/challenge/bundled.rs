//! Tells an attempt at a bundled challenge from a challenge of one's own, where only its text is known.

use crate::core::language::edit;
use crate::core::vocabulary::hash::java_hash;
use crate::document::content::{self, Item, Shelf};
use crate::document::tracks;

/// Earlier releases saved an attempt without its challenge, and some with other words than today's.
/// Each is a digest of a text in `tests/challenges/released.sim`.
const EARLIER_WORDINGS: [(&str, i32); 10] = [
    ("batch-never-commits", 213_519_010),
    ("ghost-member", -1_454_285_568),
    ("join-that-waits", 1_042_112_943),
    ("fencing-loop", 1_459_912_102),
    ("rolling-restart", 1_217_586_703),
    ("static-scale-down", -1_600_856_145),
    ("range-skew", 1_852_573_998),
    ("unreleased-instance-id", -807_517_339),
    ("batch-never-commits", 1_367_632_619),
    ("rolling-restart", -758_762_729),
];

/// The bundled challenge whose brief, goals and other teaching lines a text has.
pub(crate) fn attempted(text: &str) -> Option<&'static Item> {
    let wording = |text: &str| java_hash(&edit::lesson_words(text).join("\n"));
    let wanted = wording(text);
    let mut challenges = tracks::items().filter(|item| item.shelf == Shelf::Challenge);
    challenges.find(|item| wording(item.text) == wanted).or_else(|| {
        content::find(EARLIER_WORDINGS.iter().find(|(_, earlier)| *earlier == wanted)?.0)
    })
}
