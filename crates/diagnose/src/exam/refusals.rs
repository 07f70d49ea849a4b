//! The finding that a client or a broker refuses the settings.

use super::case::Symptom;
use super::cases;
use super::examiner::Examiner;
use super::fixes::fix;
use super::objections::{Objection, objections};
use crate::core::language::settings::BrokerKey;
use crate::core::vocabulary::Key;
use crate::subject::{Change, Subject, change};
use crate::{Finding, FindingId};

pub const NEVER_JOINS: &str = "The consumer cannot join its group";

fn has_default(limit: BrokerKey) -> String {
    format!("the brokers have Kafka's default {limit}")
}

impl Examiner<'_> {
    /// All that is refused, as one finding, since a fix for part of it would not let the consumer start.
    pub(super) async fn refusal(&self) -> Option<Finding> {
        let objections = objections(self.understood);
        let changes: Vec<Change> =
            objections.iter().flat_map(|objection| objection.changes.clone()).collect();
        let mut subject = self.base.with(&changes);
        if self.understood.stack().doubles_deadline {
            let deadline = subject.config().max_poll_interval.unwrap_or_default();
            let doubled =
                (2 * deadline).min(self.understood.identity.library().longest_poll_interval);
            subject = subject.with(&[change(Key::MaxPollInterval, doubled)]);
        }
        let shown = match self.understood.stack().client {
            Some(_) => self.refusal_in_a_run(&subject).await,
            None => None,
        };
        if objections.is_empty() {
            return shown;
        }
        let clauses = objections.iter().map(|objection| objection.why.as_str());
        let clauses = clauses.chain(shown.iter().map(|shown| {
            shown.summary.trim_start_matches(NEVER_JOINS).trim_matches([':', ' ', '.'])
        }));
        let summary = format!("{NEVER_JOINS}: {}.", clauses.collect::<Vec<_>>().join("; "));
        let lines = objections
            .iter()
            .map(|objection| objection.line)
            .chain(shown.iter().flat_map(|shown| shown.lines.clone()));
        let mut finding = Finding::new(FindingId::SettingsRefused, summary, lines.collect());
        finding.grounds = objections
            .iter()
            .map(|objection| format!("the library's source, and line {}", objection.line))
            .collect();
        let further = shown.and_then(|shown| shown.fix);
        let remedies = objections
            .iter()
            .map(|objection| objection.remedy.as_str())
            .chain(further.iter().map(|fix| fix.summary.as_str()));
        let later: Vec<Change> = further.iter().flat_map(|fix| fix.changes.clone()).collect();
        let is_kept = |knob| later.iter().all(|(key, _)| knob != crate::edit::Knob::Consumer(*key));
        let wishes = objections
            .iter()
            .flat_map(|Objection { wishes, .. }| wishes.clone())
            .filter(|(knob, _)| is_kept(*knob));
        let changes = changes
            .into_iter()
            .filter(|(key, _)| is_kept(crate::edit::Knob::Consumer(*key)))
            .chain(later.clone());
        let price = "The service has never run with these settings.";
        finding.fix = Some(fix(
            self.understood,
            &remedies.collect::<Vec<_>>().join(" "),
            price,
            &changes.collect::<Vec<_>>(),
            wishes.collect(),
        ));
        // Of a client that is not simulated, the session is the only objection.
        if let (None, Some(limit)) = (self.understood.stack().client, self.understood.open_limit())
        {
            finding.only_if(has_default(limit));
        }
        if !self.understood.identity.is_named {
            finding.only_if(format!(
                "these keys are passed to {} unchanged",
                self.understood.identity.simulated.title()
            ));
        }
        Some(finding)
    }

    async fn refusal_in_a_run(&self, subject: &Subject) -> Option<Finding> {
        let understood = self.understood;
        let (mut finding, outcome) = self.prove(cases::refused(subject)).await?;
        finding.summary = format!("{NEVER_JOINS}: {}.", outcome.refusal);
        let mut keys: Vec<Key> =
            finding.fix.iter().flat_map(|fix| &fix.changes).map(|(key, _)| *key).collect();
        let is_about_limits = keys.contains(&Key::SessionTimeout)
            && Key::SessionTimeout.applies_to(subject.config().protocol);
        if is_about_limits && understood.brokers.iter().any(|setting| setting.value.is_none()) {
            return None;
        }
        // These two are refused for how they compare with the session.
        if !keys.contains(&Key::SessionTimeout)
            && keys.iter().all(|key| matches!(key, Key::HeartbeatInterval | Key::MaxPollInterval))
        {
            keys.push(Key::SessionTimeout);
        }
        if let Some(limit) = understood.open_limit() {
            let brokers =
                vec![(BrokerKey::MinSession, 0), (BrokerKey::MaxSession, i32::MAX as u64)];
            let lenient = cases::refused(&Subject { brokers, ..subject.clone() });
            if !self.shows(&lenient.trial, Symptom::Refusal).await {
                finding.only_if(has_default(limit));
            }
        }
        finding.grounds.push("a simulation shows it".into());
        understood.resting_on(finding, &keys)
    }
}
