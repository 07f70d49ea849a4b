//! The findings about keys that stand where the client does not read them.

use super::examiner::Examiner;
use super::fixes::can_make;
use super::objections::is_refused_key;
use super::remedies::{self, Remedy};
use super::{cases, reasoned};
use crate::Finding;
use crate::core::vocabulary::Key;
use crate::scan::block::Standing;
use crate::subject::{Change, Subject};

impl Examiner<'_> {
    /// Putting these keys where they have an effect, if any is misplaced.
    pub(super) fn moves(&self, keys: &[Key]) -> Vec<Remedy> {
        let mut changes: Vec<Change> = Vec::new();
        for meant in self.understood.intended().into_iter().filter(|(key, _)| keys.contains(key)) {
            changes.retain(|(key, _)| *key != meant.0);
            changes.push(meant);
        }
        let names: Vec<_> =
            changes.iter().map(|(key, _)| self.understood.layout.whole_name(*key)).collect();
        let summary = format!("Write it as {}, where the client reads it.", names.join(" and "));
        let remedy =
            Remedy::new(changes, "The service has never run with this value.").saying(summary);
        Vec::from_iter((!remedy.changes.is_empty()).then_some(remedy))
    }

    pub(super) async fn misplaced(&self, subject: &Subject) -> Vec<Finding> {
        let understood = self.understood;
        let (mut findings, mut keys) = (Vec::new(), Vec::new());
        for entry in
            understood.misplaced.iter().rev().filter(|entry| !is_refused_key(understood, entry))
        {
            let (key, Standing::NoEffect(why)) = (entry.key, entry.standing) else { continue };
            let remedies = self.moves(&[key]);
            let meant = remedies.first().map(|remedy| remedy.changes[0].clone());
            let Some(setting) = understood.setting(key).filter(|_| !keys.contains(&key)) else {
                continue;
            };
            let is_so_anyway = meant.as_ref().is_some_and(|meant| {
                setting.value.as_ref() == Some(&meant.1) || subject.settings.contains(meant)
            });
            keys.push(key);
            if is_so_anyway || key == Key::ClientId {
                continue;
            }
            let in_force =
                if setting.shown.is_empty() { "whatever is set elsewhere" } else { &setting.shown };
            let summary = format!(
                "{} in line {} has no effect: {why}. So {key} is {in_force}.",
                entry.name, entry.line
            );
            let mut finding = reasoned::no_effect(entry, summary);
            if entry.may_be_applications() {
                finding.only_if("the application does not read that key itself");
            }
            if understood.is_simulated() {
                let shown =
                    self.prove(cases::no_effect(subject, key, meant.as_ref(), remedies)).await;
                (finding.run, finding.fix) =
                    shown.map_or((None, None), |(shown, _)| (shown.run, shown.fix));
            } else if let Some(remedy) =
                remedies.first().filter(|remedy| can_make(understood, &remedy.changes[0]))
            {
                let is_accepted = self.troubles(&subject.with(&remedy.changes)).await.is_empty();
                finding.fix = is_accepted.then(|| remedy.to_fix(understood));
            }
            match (&finding.fix, meant) {
                (Some(_), _) => {}
                (None, Some(_)) => {
                    finding.fix = Some(reasoned::removal(understood, entry, remedies::MEANT_HARM))
                }
                (None, None) => {
                    finding.advice = Some(format!(
                        "Write it as {}, where the client reads it.",
                        understood.layout.whole_name(key)
                    ))
                }
            }
            if let Some(fix) = finding.fix.as_mut().filter(|_| entry.may_be_applications()) {
                let step =
                    "First search the code for that key. If it is read there, leave it as it is.";
                fix.patch.steps.push(step.into());
            }
            findings.push(finding);
        }
        findings.reverse();
        findings
    }
}
