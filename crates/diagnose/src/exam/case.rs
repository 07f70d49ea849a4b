//! A suspicion becomes a finding only if a run shows it, and a remedy a fix only if the same run then goes well.

use super::fixes::can_make;
use super::lab::{Lab, Probe, heading};
use super::outcome::{Outcome, Sign};
use super::remedies::Remedy;
use super::trial::Trial;
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::vocabulary::{Fact, Id, Key};
use crate::subject::{Subject, change, written};
use crate::{Finding, FindingId, Fix, FixedRun, Patch, Run, Understanding};

pub const COSTS: &[Fact] =
    &[Fact::Rebalances, Fact::UnreadSeconds, Fact::Duplicates, Fact::Skipped];

#[derive(Clone, Copy, PartialEq)]
pub enum Symptom {
    Refusal,
    Fencing,
    Mismatch,
    FailedCommit,
    Eviction,
    Expiry,
    MissedRebalance,
    Loss,
    Idleness,
    /// One rebalance lasts longer than this.
    Wait(Millis),
    /// There are so many rebalances, or fewer that leave partitions unread for so many seconds in all.
    Stops {
        rebalances: u64,
        seconds: u64,
    },
    /// The run is worth seeing whatever happens in it.
    Any,
}

impl Symptom {
    pub fn sign(self, trial: &Trial, outcome: &Outcome) -> Option<Sign> {
        let at_end = |shows: bool| shows.then_some(Sign { at: trial.end, consumer: None });
        let cost = outcome.cost;
        match self {
            Self::Refusal => outcome.refused,
            Self::Fencing => outcome.fenced,
            Self::Mismatch => outcome.mismatched,
            Self::FailedCommit => outcome.failed_commit,
            Self::Eviction => outcome.eviction(),
            Self::Expiry => outcome.expired,
            Self::MissedRebalance => outcome.missed_rebalance,
            Self::Loss => at_end(cost.losses > 0),
            Self::Idleness => at_end(outcome.idle > 0),
            Self::Wait(limit) => (outcome.wait() > limit).then(|| Sign {
                at: outcome.longest_wait.1.saturating_sub(SECOND),
                consumer: None,
            }),
            Self::Stops { rebalances, seconds } => at_end(
                cost.rebalances >= rebalances
                    || (cost.rebalances >= 3 && cost.unread_seconds >= seconds),
            ),
            Self::Any => at_end(true),
        }
    }

    fn is_cured(self, trial: &Trial, before: &Outcome, after: &Outcome) -> bool {
        let is_gone = self.sign(trial, after).is_none();
        let is_relieved = after.cost.unread_seconds * 3 < before.cost.unread_seconds;
        let starts = after.refused.or(after.fenced).or(after.mismatched).is_none();
        let stays = after.eviction().is_none() || before.eviction().is_some();
        starts
            && match self {
                Self::Any => true,
                Self::Wait(_) | Self::Stops { .. } => stays && (is_gone || is_relieved),
                Self::MissedRebalance => {
                    after.eviction().is_none() && after.unsettled_since.is_none()
                }
                _ => stays && is_gone,
            }
    }
}

pub struct Case {
    pub id: FindingId,
    pub trial: Trial,
    pub symptom: Symptom,
    /// The cheapest first.
    pub remedies: Vec<Remedy>,
}

/// What every examination needs.
pub struct Examiner<'a> {
    pub lab: &'a Lab,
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
    pub fn new(lab: &'a Lab, understood: &'a Understanding, base: &Subject) -> Self {
        Self {
            lab,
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
        self.lab.play(trial).await.is_some_and(|outcome| symptom.sign(trial, &outcome).is_some())
    }

    /// The finding has yet to get its summary and its lines.
    pub async fn prove(&self, case: Case) -> Option<(Finding, Outcome)> {
        let Case { id, trial, symptom, .. } = &case;
        let outcome = self.lab.play(trial).await?;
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
                scenario: self.lab.scenario(trial, id.title(), &probes).await?,
                shows_at: sign.at,
                cost: outcome.cost,
                group: (is_own
                    && (consumers == own.consumers || *id == FindingId::SharedInstanceId))
                    .then_some((own.consumers, partitions)),
            });
        }
        Some((finding, outcome))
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
                .lab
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
        self.lab
            .play(&fixed)
            .await
            .filter(|after| case.symptom.is_cured(&case.trial, before, after))
    }
}

fn probes(case: &Case, sign: Sign) -> Vec<Probe> {
    // By then the news has reached both sides.
    let soon_after = (sign.at + 50).next_multiple_of(10);
    let end = case.trial.end.max(soon_after);
    let of_consumer =
        |at, facts| (at, format!("c{}", sign.consumer.map_or(0, Id::index) + 1), facts);
    let of_group = |at, facts| (at, String::from("app"), facts);
    match case.symptom {
        Symptom::Refusal | Symptom::Fencing | Symptom::Mismatch | Symptom::FailedCommit => vec![
            of_consumer(end, &[Fact::Status, Fact::Member, Fact::Error][..]),
            of_group(end, &[Fact::Members, Fact::Failures][..]),
        ],
        Symptom::Eviction | Symptom::Expiry | Symptom::MissedRebalance => {
            vec![of_consumer(soon_after, &[Fact::Member][..]), of_group(end, COSTS)]
        }
        Symptom::Wait(_) => {
            vec![of_group(sign.at, &[Fact::State, Fact::Unread][..]), of_group(end, COSTS)]
        }
        Symptom::Idleness => vec![of_group(end, &[Fact::Members, Fact::Idle][..])],
        Symptom::Loss | Symptom::Stops { .. } => vec![of_group(end, COSTS)],
        Symptom::Any => vec![
            of_group(end, COSTS),
            of_group(end, &[Fact::Assignor, Fact::Processed, Fact::Lag][..]),
        ],
    }
}
