#![allow(dead_code, reason = "each test file uses a part")]

use groupsim_core::internal::vocabulary::time::Millis;
use groupsim_core::internal::{language, words};
use groupsim_core::{Event, GroupSnapshot, Scenario, Scope, Simulation};
use std::fs;
use std::path::{Path, PathBuf};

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

pub fn play(text: &str, until: Millis) -> (Simulation, Vec<Event>) {
    let mut run = Simulation::new(&Scenario::parse(text).unwrap());
    let events = run.events_until(until).collect::<Result<_, _>>().unwrap();
    (run, events)
}

/// The first group.
pub fn group_at(text: &str, at: Millis) -> GroupSnapshot {
    play(text, at).0.snapshot(Scope::ALL).groups.remove(0)
}

/// The log, as `source: text`.
pub fn log(text: &str, until: Millis) -> Vec<String> {
    let (plan, events) = (language::parse(text).unwrap(), play(text, until).1);
    let lines = events.iter().filter_map(|event| words::log_line(&plan, event));
    lines.map(|line| format!("{}: {}", line.source, line.text)).collect()
}
