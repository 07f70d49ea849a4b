//! One consumer's findings, and what keeps them from being sure or whole.

use super::examiner::Examiner;
use super::input::Input;
use super::runner::Runner;
use super::{advice, lag, shared_group, verdict};
use crate::logs::{Cause, Certainty};
use crate::subject::Subject;
use crate::{Finding, FindingId, Question, Topic, Understanding, Verdict};

pub struct Assessment {
    pub findings: Vec<Finding>,
    pub doubts: Vec<String>,
    pub questions: Vec<Question>,
    /// With the trouble mended that would hide all other.
    pub subject: Subject,
    /// Its settings are not refused.
    pub is_running: bool,
}

impl Assessment {
    pub fn verdict(&self) -> Verdict {
        match () {
            _ if self.findings.iter().any(|finding| finding.is_sure) => Verdict::Trouble,
            _ if self.findings.is_empty()
                && self.doubts.is_empty()
                && self.questions.is_empty() =>
            {
                Verdict::NothingFound
            }
            _ => Verdict::CannotTell,
        }
    }

    /// Plays the findings again with all the user's consumers and partitions.
    pub async fn work_out_costs(&mut self, runner: &Runner, input: &Input) {
        if !input.understood.is_sized() || self.findings.iter().all(|finding| finding.run.is_none())
        {
            return;
        }
        let whole = Subject { keeps_size: true, ..input.understood.subject.clone() };
        let replayed = findings(runner, input, &whole).await.findings;
        for finding in &mut self.findings {
            let changes = |finding: &Finding| finding.fix.as_ref().map(|fix| fix.changes.clone());
            let is_same = |other: &&Finding| {
                (other.id, &other.lines, changes(other))
                    == (finding.id, &finding.lines, changes(finding))
            };
            if let Some(other) = replayed.iter().find(is_same).filter(|other| other.run.is_some()) {
                finding.run.clone_from(&other.run);
                if let Some((fix, replayed)) = finding.fix.as_mut().zip(other.fix.as_ref()) {
                    fix.run.clone_from(&replayed.run);
                }
            }
        }
    }
}

pub async fn assess(runner: &Runner, input: &Input) -> Assessment {
    let understood = &input.understood;
    runner.begin();
    let mut assessment = findings(runner, input, &understood.subject).await;
    let mut decisive = weigh_alternatives(runner, input, &mut assessment).await;
    let has = |id| assessment.findings.iter().any(|finding| finding.id == id);
    decisive.extend(has(FindingId::WorkEndsSession).then_some(Topic::Heartbeats));
    decisive.extend(has(FindingId::RebalanceTimeoutEvicts).then_some(Topic::StopsEarly));
    let is_about_work = assessment.findings.iter().any(|finding| finding.id.is_about_slow_work());
    let matters = |question: &&Question| match question.topic {
        topic if question.is_optional => decisive.contains(&topic),
        Topic::Work | Topic::Batch => understood.has_settings || is_about_work,
        _ => understood.has_settings,
    };
    assessment.questions = understood
        .questions
        .iter()
        .filter(|question| !question.is_answered)
        .filter(matters)
        .cloned()
        .collect();
    assessment.doubts.splice(0..0, verdict::doubts(input, &assessment.findings));
    if runner.has_given_up.get() {
        assessment.doubts.push(
            "Some checks were skipped, because they would have to simulate most of a day.".into(),
        );
    }
    assessment
}

/// The log's causes first, and then what the settings and the table show.
async fn findings(runner: &Runner, input: &Input, subject: &Subject) -> Assessment {
    let understood = &input.understood;
    let mut examiner = Examiner::new(runner, understood, subject);
    let is_proven_to_run = input.log.shows_membership()
        && input.causes.iter().all(|cause| cause.id != FindingId::SettingsRefused);
    let mut assessment = examiner.settings(is_proven_to_run).await;
    let mut own = std::mem::take(&mut assessment.findings);
    own.extend(shared_group::finding(input, &mut assessment.doubts));
    own.extend(lag::findings(&input.description, &mut assessment.doubts));
    own.sort_by_key(|finding| finding.id);
    own.dedup_by(|later, first| later.id == first.id && later.id == FindingId::IdleConsumers);
    for (index, cause) in input.causes.iter().enumerate() {
        let shown = own.iter().position(|finding| finding.id == cause.id).map(|at| own.remove(at));
        let mut finding = match shown {
            Some(finding) => finding,
            None => examiner.of_cause(cause).await,
        };
        add_cause(&mut finding, cause);
        if finding.fix.is_none() {
            finding.advice =
                finding.advice.or_else(|| advice::advice(cause, understood, assessment.is_running));
        }
        assessment.findings.push(Finding { cause: Some(index), ..finding });
    }
    // Without settings, the defaults only stand in for them.
    own.retain(|finding| understood.has_settings || finding.grounds.is_empty());
    assessment.findings.append(&mut own);
    assessment.findings.sort_by_key(|finding| !finding.is_sure);
    assessment
}

fn add_cause(finding: &mut Finding, cause: &Cause) {
    finding.summary = format!("{} {}", cause.summary, finding.summary).trim_end().into();
    finding.lines = [&cause.lines[..], &finding.lines].concat();
    if cause.certainty == Certainty::Proven {
        finding.is_sure = true;
        let conditions = std::mem::take(&mut finding.conditions);
        if let Some(fix) = finding.fix.as_mut().filter(|_| !conditions.is_empty()) {
            fix.patch
                .steps
                .push(format!("These numbers hold only if {}.", conditions.join(", and if ")));
        }
    }
}

/// A finding is sure only if it holds for every answer. Returns the questions that decide something.
async fn weigh_alternatives(
    runner: &Runner,
    input: &Input,
    assessment: &mut Assessment,
) -> Vec<Topic> {
    let mut decisive = Vec::new();
    let is_proven_to_run = input.log.shows_membership();
    for alternative in &input.alternatives {
        let other = brief(runner, &alternative.understood, is_proven_to_run).await;
        let is_from_settings =
            |finding: &&mut Finding| finding.cause.is_none() && !finding.grounds.is_empty();
        // Settings that are refused hide their other faults.
        let holds = |finding: &Finding| {
            other
                .findings
                .iter()
                .any(|found| found.id == finding.id || found.id == FindingId::SettingsRefused)
        };
        for finding in assessment.findings.iter_mut().filter(is_from_settings) {
            if !holds(finding) && !finding.conditions.contains(&alternative.if_not) {
                finding.only_if(&alternative.if_not);
                decisive.push(alternative.topic);
            }
        }
        // A finding about a key that is ignored also says where it is refused.
        let is_told = |found: &Finding, finding: &Finding| {
            finding.id == found.id
                || (finding.id == FindingId::SettingHasNoEffect && finding.lines == found.lines)
        };
        let is_new =
            |found: &&Finding| !assessment.findings.iter().any(|finding| is_told(found, finding));
        if let Some(found) = other.findings.iter().find(is_new) {
            assessment.doubts.push(format!("If {}: {}", alternative.if_so, found.summary));
            decisive.push(alternative.topic);
        } else if other.is_running && !assessment.is_running && is_proven_to_run {
            assessment.doubts.push(format!("The settings are accepted if {}.", alternative.if_so));
            decisive.push(alternative.topic);
        }
    }
    decisive
}

async fn brief(runner: &Runner, understood: &Understanding, is_proven_to_run: bool) -> Assessment {
    let mut examiner =
        Examiner { is_brief: true, ..Examiner::new(runner, understood, &understood.subject) };
    examiner.settings(is_proven_to_run).await
}
