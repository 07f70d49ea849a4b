#![allow(dead_code, reason = "each test file uses a part")]

use groupsim_core::internal::trace::Event;
use groupsim_core::internal::{language, words, world::World};
use groupsim_core::{Scenario, internal::vocabulary::time::Millis};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Every `.sim` file of the repository, with its text.
pub fn bundled() -> Vec<(PathBuf, String)> {
    fn walk(folder: &Path, found: &mut Vec<(PathBuf, String)>) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                walk(&path, found);
            } else {
                found.push((path.clone(), fs::read_to_string(path).unwrap()));
            }
        }
    }
    let mut found = Vec::new();
    for folder in ["../../scenarios", "../../web/content"] {
        walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), &mut found);
    }
    found.sort();
    found
}

#[track_caller]
pub fn holds(text: &str) {
    assert!(text.contains("expect"), "it checks nothing");
    let unmet: Vec<String> =
        Scenario::parse(text).unwrap().check().unwrap().iter().map(ToString::to_string).collect();
    assert!(unmet.is_empty(), "{unmet:#?}\n{text}");
}

pub fn play(text: &str, until: Millis) -> (World, Vec<Event>) {
    let (mut world, mut events) =
        (World::new(Arc::new(language::parse(text).unwrap())), Vec::new());
    world.play(until, &mut |event| events.push(event)).unwrap();
    (world, events)
}

/// The log, as `source: text`.
pub fn log(text: &str, until: Millis) -> Vec<String> {
    let (world, events) = play(text, until);
    events
        .iter()
        .filter_map(|event| words::log_line(world.plan(), event))
        .map(|line| format!("{}: {}", line.source, line.text))
        .collect()
}
