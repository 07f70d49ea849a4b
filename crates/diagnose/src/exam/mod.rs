//! Runs the checks, the incidents and the searches, in slices that a page can fit between two frames.

mod advice;
mod assessment;
mod case;
mod cases;
mod checks;
mod evidence;
mod examiner;
mod fixes;
mod improvements;
mod incidents;
mod input;
mod lag;
mod misplaced;
mod objections;
mod outcome;
mod reasoned;
mod refusals;
mod remedies;
mod reproduction;
mod runner;
mod shared_group;
mod side_effects;
mod slow_work;
mod thresholds;
mod trial;
mod verdict;
mod work;

use crate::{Answers, Listed, Reading, Report};
use assessment::{Assessment, assess};
use input::Input;
use runner::Runner;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

pub struct Examination {
    runner: Rc<Runner>,
    rest: Option<Pin<Box<dyn Future<Output = Report>>>>,
}

impl Examination {
    /// It is about the consumer that the answers choose, or else about the one with the worst verdict.
    pub fn new(reading: &Reading, answers: &Answers) -> Self {
        let chosen = reading.chosen(answers);
        let input = |index| {
            let answers = match chosen {
                Some(chosen) if chosen != index => {
                    Answers { brokers: answers.brokers.clone(), ..Answers::default() }
                }
                _ => answers.clone(),
            };
            Input::of(reading, &Answers { consumer: Some(index), ..answers })
        };
        let inputs: Vec<Input> = (0..reading.consumer_count()).map(input).collect();
        let runner = Rc::new(Runner::default());
        let shared = runner.clone();
        Self { runner, rest: Some(Box::pin(async move { examine(&shared, inputs, chosen).await })) }
    }

    /// Does a few milliseconds of work at most. The last step returns the report.
    pub fn step(&mut self) -> Option<Report> {
        let Poll::Ready(report) =
            self.rest.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        else {
            return None;
        };
        self.rest = None;
        self.runner.percent.set(100);
        Some(report)
    }

    pub fn percent(&self) -> u8 {
        self.runner.percent.get()
    }

    /// All the steps that are left. It panics if [`Self::step`] has returned the report already.
    pub fn finish(mut self) -> Report {
        assert!(self.rest.is_some(), "the examination is over");
        loop {
            if let Some(report) = self.step() {
                return report;
            }
        }
    }
}

async fn examine(runner: &Runner, mut inputs: Vec<Input>, chosen: Option<usize>) -> Report {
    let mut assessments = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        assessments.push(assess(runner, input).await);
        runner.percent.set((35 * (index + 1) / inputs.len()) as u8);
    }
    doubt_what_profiles_mend(&inputs, &mut assessments);
    let listed = |(input, assessment): (&Input, &Assessment)| Listed {
        line: input.line,
        stack: input.understood.identity.title(),
        parts: input.parts.clone(),
        verdict: assessment.verdict(),
        first_finding: assessment.findings.first().map(|finding| finding.id),
    };
    let consumers: Vec<Listed> = inputs.iter().zip(&assessments).map(listed).collect();
    let urgency = |&index: &usize| {
        (
            inputs[index].is_bystander,
            consumers[index].verdict,
            consumers[index].first_finding.is_none(),
        )
    };
    let chosen = chosen.or((0..inputs.len()).min_by_key(urgency)).unwrap_or(0);
    let (input, mut assessment) = (inputs.swap_remove(chosen), assessments.swap_remove(chosen));
    let understood = &input.understood;
    let (mut incidents, mut thresholds, mut improvements) = (Vec::new(), Vec::new(), Vec::new());
    runner.begin();
    if assessment.is_running && understood.has_settings && understood.is_simulated() {
        incidents = incidents::incidents(runner, understood, &assessment.subject).await;
        thresholds = thresholds::thresholds(runner, understood, &assessment.subject).await;
        improvements = improvements::improvements(runner, &input, &assessment).await;
    }
    assessment.work_out_costs(runner, &input).await;
    let mut notes = verdict::notes(&input);
    if runner.has_given_up.get() {
        notes.push(
            "Some simulations were skipped, because they would cover most of a day or take too long to compute.".into(),
        );
    }
    let verdict = assessment.verdict();
    let (checked, unchecked) = verdict::scope(&input);
    let mut doubts = assessment.doubts;
    doubts.extend(verdict::safe_below(understood, &thresholds));
    Report {
        consumers,
        chosen,
        verdict,
        doubts,
        questions: assessment.questions,
        findings: assessment.findings,
        improvements,
        incidents,
        thresholds,
        checked,
        unchecked,
        notes,
        understood: input.understood,
        log: input.log,
        causes: input.causes,
    }
}

/// The general settings may never run without a profile, and it is not known which is active.
fn doubt_what_profiles_mend(inputs: &[Input], assessments: &mut [Assessment]) {
    let (general, profiles): (Vec<_>, Vec<_>) =
        inputs.iter().zip(assessments).partition(|(input, _)| input.profile.is_none());
    let general = general.into_iter().filter(|(input, _)| input.is_written);
    for finding in general.flat_map(|(_, assessment)| &mut assessment.findings) {
        let is_mended = profiles
            .iter()
            .any(|(_, profile)| profile.findings.iter().all(|other| other.id != finding.id));
        if is_mended && finding.cause.is_none() {
            finding.only_if("none of the Spring profiles that change these settings is active");
        }
    }
}

#[cfg(test)]
mod tests;
