//! Runs the checks, the drills and the searches, in slices that a page can fit between two frames.

mod case;
mod cases;
mod checks;
mod drills;
mod edges;
mod lab;
mod outcome;
mod remedies;
mod staging;
mod trial;
mod work;

use crate::core::vocabulary::Client;
use crate::logs::Cause;
use crate::subject::Subject;
use crate::{Answers, Finding, FindingId, Reading, Report, Topic, Understanding};
use case::Examiner;
use lab::Lab;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

pub struct Examination {
    lab: Rc<Lab>,
    rest: Option<Pin<Box<dyn Future<Output = Report>>>>,
}

impl Examination {
    pub fn new(reading: &Reading, answers: &Answers) -> Self {
        let understood = reading.understand(answers);
        let causes = reading.log.causes(&understood);
        let has_settings = reading.has_settings() || !answers.corrections.is_empty();
        let lab = Rc::new(Lab::default());
        let own = lab.clone();
        let rest = Box::pin(async move { examine(&own, &understood, &causes, has_settings).await });
        Self { lab, rest: Some(rest) }
    }

    /// Does a few milliseconds of work at most. The last step returns the report.
    pub fn step(&mut self) -> Option<Report> {
        let Poll::Ready(report) =
            self.rest.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        else {
            return None;
        };
        self.rest = None;
        self.lab.percent.set(100);
        Some(report)
    }

    pub fn percent(&self) -> u8 {
        self.lab.percent.get()
    }

    /// All the steps that are left.
    pub fn finish(mut self) -> Report {
        while self.rest.is_some() {
            if let Some(report) = self.step() {
                return report;
            }
        }
        Report::default()
    }
}

async fn examine(
    lab: &Lab,
    understood: &Understanding,
    causes: &[Cause],
    has_settings: bool,
) -> Report {
    let mut examiner = Examiner { lab, understood, coping: None };
    let mut report = Report { notes: notes(understood), ..Report::default() };
    let refusal = examiner.refusal(&understood.subject).await;
    let mut subject = checks::viable(&understood.subject, refusal.as_ref());
    let is_refused = refusal.is_some();
    let mut own = Vec::from_iter(refusal);
    // Defaults that stand in for unknown values can be refused too, which is no fault of the user's.
    let starts =
        lab.play(&cases::refused(&subject).trial).await.is_some_and(|run| run.refused.is_none());
    if !starts {
        subject = Subject { settings: Vec::new(), brokers: Vec::new(), ..subject };
        report.notes.push("The drills need the values that could not be worked out.".into());
    }
    if starts && (has_settings || understood.knows(Topic::Work)) {
        // What rests on a repaired value is not the user's doing.
        let repaired = own.first().map_or(Vec::new(), |refusal| refusal.lines.clone());
        let findings = check(&mut examiner, &subject).await.into_iter();
        own.extend(
            findings.filter(|finding| finding.lines.iter().all(|line| !repaired.contains(line))),
        );
    }
    own.sort_by_key(|finding| finding.id);
    lab.percent.set(35);
    for (index, cause) in causes.iter().enumerate() {
        let proven = own.iter().position(|finding| finding.id == cause.id).map(|at| own.remove(at));
        let finding = match proven {
            Some(finding) => Some(finding),
            None => examiner.stage(cause.id, cause.mishap, &cause.values, &subject).await,
        };
        report.findings.extend(finding.map(|finding| Finding {
            summary: format!("{} {}", cause.summary, finding.summary).trim_end().into(),
            lines: [&cause.lines[..], &finding.lines].concat(),
            cause: Some(index),
            ..finding
        }));
    }
    report.findings.append(&mut own);
    lab.percent.set(45);
    if has_settings && starts && !is_refused {
        report.drills = drills::drills(lab, &subject).await;
        report.edges = edges::edges(lab, understood, &subject).await;
    }
    if lab.has_given_up.get() {
        report.notes.push(
            "Some runs are left out: they would last most of a day, or be too much work.".into(),
        );
    }
    report
}

async fn check(examiner: &mut Examiner<'_>, subject: &Subject) -> Vec<Finding> {
    let (lab, understood) = (examiner.lab, examiner.understood);
    let mut findings = Vec::from_iter(examiner.shared_id(subject).await);
    if understood.knows(Topic::Work) {
        let slow = examiner.slow_work(subject).await;
        if slow.is_none() {
            examiner.coping = Some(subject.clone());
            findings.extend(examiner.busy_rebalance(subject).await);
        }
        lab.percent.set(10);
        findings.extend(slow);
        findings.extend(examiner.loss(subject).await);
    }
    lab.percent.set(20);
    findings.extend(examiner.mismatch(subject).await);
    findings.extend(examiner.misplaced(subject).await);
    findings.extend(examiner.short_pause(subject).await);
    findings.extend(examiner.ghost(subject).await);
    findings.extend(examiner.idleness(subject).await);
    lab.percent.set(25);
    let is_overworked = |finding: &Finding| {
        matches!(finding.id, FindingId::BatchOutlastsDeadline | FindingId::WorkEndsSession)
    };
    if !findings.iter().any(is_overworked) {
        findings.extend(examiner.deploy(subject).await);
    }
    findings
}

fn notes(understood: &Understanding) -> Vec<String> {
    let mut notes = understood.notes.clone();
    if let Some(line) = understood.blocks.get(understood.block) {
        notes.push(format!(
            "The text has {} dumps that differ. This is about the one at line {line}.",
            understood.blocks.len()
        ));
    }
    if understood.simulated == Client::Aiokafka {
        notes.push(
            "The work is taken to be awaited. Work that blocks the event loop is a pause.".into(),
        );
    }
    if understood.simulated == Client::KafkaJs {
        notes.push("Slow work is tried at its worst, with every broker's fetch loop busy. An idle loop keeps the session alive.".into());
    }
    notes
}

#[cfg(test)]
mod tests;
