//! Pasted settings, from the text to the findings.

mod consumers;
mod findings;
mod fixes;
mod fuzz;
mod libraries;
mod secrets;
mod services;
mod shapes;
mod verdicts;

use groupsim_core::Scenario;
use groupsim_diagnose::{Answers, Examination, Report, Source, Topic, Understanding, read};

const PASTES: [&str; 7] = [
    include_str!("../pastes/boot.yaml"),
    include_str!("../pastes/confluent.py.txt"),
    include_str!("../pastes/kafkajs.js.txt"),
    include_str!("../pastes/props.java.txt"),
    include_str!("../pastes/sarama.go.txt"),
    include_str!("../pastes/dump.log"),
    include_str!("../pastes/kwargs.py.txt"),
];

/// As in `work=2s consumers=3 session.timeout.ms=10s`.
fn answers(text: &str) -> Answers {
    let mut answers = Answers::default();
    for pair in text.split_whitespace() {
        match pair.split_once('=').unwrap() {
            ("client", text) => answers.answer(Topic::Client, text),
            ("version", text) => answers.answer(Topic::Version, text),
            ("framework", text) => answers.answer(Topic::FrameworkVersion, text),
            ("batch", text) => answers.answer(Topic::Batch, text),
            ("heartbeats", text) => answers.answer(Topic::Heartbeats, text),
            ("work", text) => answers.answer(Topic::Work, text),
            ("consumers", text) => answers.answer(Topic::Consumers, text),
            ("partitions", text) => answers.answer(Topic::Partitions, text),
            _ => answers.correct_pair(pair),
        }
        .unwrap();
    }
    answers
}

fn understand(text: &str) -> Understanding {
    read(text).unwrap_or_else(|_| panic!("refused:\n{text}")).understand(&Answers::default())
}

/// The client and what is set, with `?` for what is not known.
fn gist(text: &str) -> String {
    let Ok(reading) = read(text) else { return "refused".into() };
    let understood = reading.understand(&Answers::default());
    let set = understood.settings.iter().filter(|setting| setting.source != Source::Default);
    let set: String = set
        .map(|setting| format!(" {}={}", setting.key, setting.value.as_deref().unwrap_or("?")))
        .collect();
    format!("{}{set}", understood.identity.client.map_or("?", |client| client.name()))
}

fn quickly(text: &str, given: &str) -> Report {
    let reading = read(text).unwrap_or_else(|_| panic!("refused:\n{text}"));
    Examination::new(&reading, &answers(given)).finish()
}

/// Every scenario in the report is held to its own `expect` lines.
fn examine(text: &str, given: &str) -> Report {
    let report = quickly(text, given);
    let findings = || report.findings.iter().chain(&report.improvements);
    let fixes = || findings().filter_map(|finding| finding.fix.as_ref()?.run.as_ref());
    let scenarios = (findings().filter_map(|finding| Some(&finding.run.as_ref()?.scenario)))
        .chain(fixes().map(|fix| &fix.scenario))
        .chain(report.incidents.iter().map(|incident| &incident.scenario))
        .chain(report.thresholds.iter().map(|threshold| &threshold.scenario));
    for text in scenarios {
        let scenario = Scenario::parse(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(text.contains(" expect "), "{text}");
        assert_eq!(scenario.check().unwrap(), [], "{text}");
    }
    for fix in fixes() {
        Scenario::parse(&fix.side_by_side).unwrap();
    }
    report
}

/// Reports every row that is wrong, and not only the first.
fn expect_all<'a>(rows: impl IntoIterator<Item = (&'a str, String, String)>) {
    let wrong = rows.into_iter().filter(|(_, found, wanted)| found != wanted);
    let wrong: String = wrong
        .map(|(text, found, wanted)| format!("\n{text}\n  found:  {found}\n  wanted: {wanted}\n"))
        .collect();
    assert!(wrong.is_empty(), "{wrong}");
}
