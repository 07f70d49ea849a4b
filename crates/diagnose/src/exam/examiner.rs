//! A suspicion becomes a finding only if a run shows it, and a remedy a fix only if the same run then goes well.

use super::case::{Case, Symptom, probes};
use super::fixes::can_make;
use super::outcome::Outcome;
use super::remedies::Remedy;
use super::runner::{Probe, Runner, heading};
use super::trial::Trial;
use crate::core::vocabulary::Key;
use crate::subject::{Subject, change, written};
use crate::{Finding, FindingId, Fix, FixedRun, Patch, Run, Understanding};

/// What every examination needs.
pub struct Examiner<'a> {
    pub runner: &'a Runner,
    pub understood: &'a Understanding,
    /// The user's service. No fix may bring it trouble that it does not have.
    pub base: Subject,
    /// Its settings were refused, so `base` has a client's defaults in their place.
    pub is_stand_in: bool,
    /// Only which findings there are is wanted, and neither their scenarios nor their fixes.
    pub is_brief: bool,
    /// A fix must be no worse on any cost.
    pub is_improving: bool,
}

impl<'a> Examiner<'a> {
    pub fn new(runner: &'a Runner, understood: &'a Understanding, base: &Subject) -> Self {
        Self {
            runner,
            understood,
            base: base.clone(),
            is_stand_in: false,
            is_brief: false,
            is_improving: false,
        }
    }

    /// Whether the runs have the user's own time for a record.
    pub fn knows_work(&self) -> bool {
        self.understood.work.is_some() && self.understood.unsimulated_hold.is_none()
    }

    pub async fn shows(&self, trial: &Trial, symptom: Symptom) -> bool {
        self.runner.play(trial).await.is_some_and(|outcome| symptom.sign(trial, &outcome).is_some())
    }

    /// The finding has yet to get its summary and its lines.
    pub async fn prove(&self, case: Case) -> Option<(Finding, Outcome)> {
        let Case { id, trial, symptom, .. } = &case;
        let outcome = self.runner.play(trial).await?;
        let sign = symptom.sign(trial, &outcome)?;
        let mut finding = Finding::new(*id, "", Vec::new());
        // What else is found depends on how a refusal is mended.
        if self.is_brief && *id != FindingId::SettingsRefused {
            return Some((finding, outcome));
        }
        let probes = probes(&case, sign);
        finding.fix = self.best_fix(&case, &outcome, &probes).await;
        if self.understood.identity.knowledge == crate::Knowledge::Read {
            finding.fix.iter_mut().for_each(|fix| fix.run = None);
        } else {
            let Subject { consumers, partitions, keeps_size, .. } = trial.subject;
            let own = &self.understood.subject;
            let is_own = keeps_size && partitions == own.partitions;
            finding.run = Some(Run {
                scenario: self.runner.scenario(trial, id.title(), &probes).await?,
                shows_at: sign.at,
                cost: outcome.cost,
                group: (is_own
                    && (consumers == own.consumers || *id == FindingId::SharedInstanceId))
                    .then_some((own.consumers, partitions)),
            });
        }
        Some((finding, outcome))
    }

    /// `None` also if the value of one of the `keys` that it rests on is unknown.
    pub async fn find(
        &self,
        case: Case,
        keys: &[Key],
        summary: &dyn Fn(&Outcome) -> String,
    ) -> Option<Finding> {
        self.understood.resting_on(Finding::new(case.id, "", Vec::new()), keys)?;
        let (mut finding, outcome) = self.prove(case).await?;
        finding.summary = summary(&outcome);
        if let Some(outside) = &self.understood.outside_group {
            finding.only_if(outside.condition);
        }
        finding.grounds.push("a simulation shows it".into());
        self.understood.resting_on(finding, keys)
    }

    /// The same, where it also rests on the time for a record.
    pub async fn find_at_work(
        &self,
        case: Case,
        keys: &[Key],
        summary: &dyn Fn(&Outcome) -> String,
    ) -> Option<Finding> {
        let mut finding = self.find(case, keys, summary).await?;
        finding.grounds.splice(0..0, self.understood.work_ground());
        Some(finding)
    }

    /// The first that cures it and brings no new trouble. A refusal hides all other, so there the least will do.
    async fn best_fix(&self, case: &Case, before: &Outcome, probes: &[Probe]) -> Option<Fix> {
        let is_refusal = case.id == FindingId::SettingsRefused;
        let base = if is_refusal { &case.trial.subject } else { &self.base };
        let base = &Subject { work: self.base.work, ..base.clone() };
        let (mut known, mut best) = (None, None);
        for remedy in &case.remedies {
            let Some(after) = self.cure(case, remedy, before).await else { continue };
            if known.is_none() {
                known = Some(self.troubles(base).await);
            }
            let own: Vec<_> = remedy
                .changes
                .iter()
                .filter(|(key, _)| crate::understanding::KEYS.contains(key))
                .cloned()
                .collect();
            let troubles = self.troubles(&base.with(&own)).await;
            let new =
                troubles.iter().filter(|id| known.iter().flatten().all(|old| old != *id)).count();
            let is_better = !self.is_improving
                || (after.cost.is_within(before.cost)
                    && self.is_no_worse(&base.with(&own)).await == Some(true));
            // What the work does to the repaired settings is a finding of its own.
            let new = if is_refusal {
                usize::from(troubles.contains(&FindingId::SessionExpired))
            } else {
                new
            };
            if is_better && (new == 0 || (is_refusal && best.is_none())) {
                best = Some((remedy, after.cost));
                if new == 0 {
                    break;
                }
            }
        }
        let (remedy, cost) = best?;
        let mut fix = remedy.to_fix(self.understood);
        if let Some(text) = &remedy.text {
            fix.patch = Patch::of_text(text.clone());
        }
        fix.patch.steps.extend(remedy.step.map(String::from));
        let mut changes = remedy.changes.clone();
        let waits_now = case.trial.subject.config().join_timeout;
        let waits_then = case.trial.subject.with(&changes).config().join_timeout;
        if waits_then != waits_now {
            changes.extend(waits_then.map(|timeout| change(Key::ReadTimeout, timeout)));
        }
        let versus = format!("{}versus{}\n", heading(case.id.title()), written(&changes));
        fix.run = Some(FixedRun {
            scenario: self
                .runner
                .scenario(&case.trial.with(&remedy.changes), "The same, with the fix", probes)
                .await?,
            side_by_side: case.trial.text(&versus, &[]),
            cost,
        });
        Some(fix)
    }

    async fn cure(&self, case: &Case, remedy: &Remedy, before: &Outcome) -> Option<Outcome> {
        let fixed = case.trial.with(&remedy.changes);
        if fixed.subject == case.trial.subject
            || !remedy.changes.iter().all(|change| can_make(self.understood, change))
        {
            return None;
        }
        self.runner
            .play(&fixed)
            .await
            .filter(|after| case.symptom.is_cured(&case.trial, before, after))
    }
}
