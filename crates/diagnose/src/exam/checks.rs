//! What the settings alone show. A finding that rests on an open question says so, or is not raised.

use super::assessment::Assessment;
use super::case::Symptom;
use super::examiner::Examiner;
use super::outcome::Outcome;
use super::refusals::NEVER_JOINS;
use super::trial::{heartbeat, session};
use super::{cases, reasoned, side_effects, work};
use crate::core::vocabulary::Key;
use crate::core::vocabulary::profile::Scruple;
use crate::core::vocabulary::time::spoken;
use crate::core::words::counted;
use crate::scan::names::Extra;
use crate::subject::{SHARED_ID, Subject};
use crate::{Finding, Knowledge, Source, Topic};

pub const SESSION_KEYS: &[Key] = &[Key::SessionTimeout, Key::HeartbeatInterval];

impl Examiner<'_> {
    /// If its log `is_proven_to_run`, a refusal only shows that we have not read the settings in force.
    pub async fn settings(&mut self, is_proven_to_run: bool) -> Assessment {
        let understood = self.understood;
        let subject = self.base.unshared();
        let mut found = Assessment {
            findings: Vec::new(),
            doubts: Vec::new(),
            questions: Vec::new(),
            subject,
            is_running: true,
        };
        let is_read = understood.identity.knowledge != Knowledge::Unknown
            && (understood.has_settings || understood.work.is_some());
        if !is_read {
            return found;
        }
        let refusal = self.refusal().await;
        let repairs =
            refusal.iter().flat_map(|refusal| &refusal.fix).flat_map(|fix| fix.changes.clone());
        found.subject = found.subject.with(&repairs.collect::<Vec<_>>());
        // Defaults that stand in for unknown values can be refused too, which is no fault of the user's.
        let is_embedded = understood.stack().client.is_some();
        let starts = !is_embedded
            || !self.shows(&cases::refused(&found.subject).trial, Symptom::Refusal).await;
        found.is_running = starts && refusal.is_none();
        if let Some(refusal) = refusal.as_ref().filter(|_| is_proven_to_run) {
            let why = refusal.summary.trim_start_matches(NEVER_JOINS);
            found.doubts.push(format!("The log shows that the consumer joined its group, so it must run with other settings than these. These would be refused{why}"));
        }
        if !starts || (refusal.is_some() && is_proven_to_run) {
            self.base = Subject {
                settings: Vec::new(),
                defaults: Vec::new(),
                brokers: Vec::new(),
                ..found.subject.clone()
            };
            self.is_stand_in = true;
            found.findings.extend(refusal.filter(|_| !is_proven_to_run));
            return found;
        }
        self.base = found.subject.clone();
        found.findings = self.check(&found.subject).await;
        if let Some(refusal) = refusal {
            for finding in found
                .findings
                .iter_mut()
                .filter(|finding| finding.lines.iter().any(|line| refusal.lines.contains(line)))
            {
                finding.summary = format!(
                    "Once the settings are accepted, there is another problem. {}",
                    finding.summary
                );
            }
            found.findings.insert(0, refusal);
        }
        found
    }

    async fn check(&self, subject: &Subject) -> Vec<Finding> {
        let understood = self.understood;
        let mut findings = self.misplaced(subject).await;
        findings.extend(reasoned::lacking_keys(understood));
        if understood.stack().client.is_some() {
            findings.extend(self.shared_id(subject).await);
        }
        if !understood.is_simulated() {
            let is_refused_anyway = understood.identity.client.is_some_and(|client| {
                client.profile().refuses.contains(&Scruple::HeartbeatNotBelowSession)
            });
            findings.extend(reasoned::slow_heartbeat(understood).filter(|_| !is_refused_anyway));
            return findings;
        }
        if self.knows_work() {
            match self.shows(&work::overwork(subject), Symptom::Eviction).await {
                true => findings.extend(self.slow_work(subject).await),
                false => findings.extend(self.busy_rebalance(subject).await),
            }
            findings.extend(self.loss(subject).await);
        }
        findings.extend(reasoned::slow_to_rejoin(understood));
        findings.extend(self.mismatch(subject).await);
        findings.extend(self.short_pause(subject).await);
        findings.extend(self.idleness(subject).await);
        findings
    }

    async fn shared_id(&self, subject: &Subject) -> Option<Finding> {
        let understood = self.understood;
        let is_counted = understood.is_simulated() && understood.knows(Topic::Consumers);
        if understood.subject.get(Key::InstanceId) != Some(SHARED_ID)
            || (is_counted && subject.consumers == 1)
        {
            return None;
        }
        let summary = |_: &Outcome| {
            "Every process with these settings has the same group.instance.id. Kafka takes them for one member, and fences all but one.".into()
        };
        let mut finding =
            self.find(cases::shared_id(subject), &[Key::InstanceId], &summary).await?;
        // Spring and Logstash add each thread's number to the id.
        let threads = understood.extra(Extra::Concurrency).map_or(Some(1), |(count, _)| count);
        let is_numbered = understood.in_effect.iter().any(|entry| {
            entry.key == Key::InstanceId
                && entry.value == crate::scan::values::Value::Id { is_numbered: true }
        });
        let is_given = understood
            .setting(Key::InstanceId)
            .is_some_and(|setting| setting.source == Source::Corrected);
        if !is_counted
            || threads.is_none_or(|threads| threads >= subject.consumers as u64)
            || (is_numbered && !is_given)
        {
            finding.only_if("more than one process runs with this same value");
        }
        Some(finding)
    }

    async fn short_pause(&self, subject: &Subject) -> Option<Finding> {
        let pause = side_effects::short_pause(subject);
        let trial = cases::before_heartbeat(self.runner, subject).await?;
        let summary = |_: &Outcome| {
            let [pause, beat, session] = [pause, heartbeat(subject), session(subject)].map(spoken);
            format!(
                "With a heartbeat every {beat} and a session timeout of {session}, a pause of {pause} is enough to remove a consumer from the group."
            )
        };
        self.find(
            cases::silence(trial, "freeze", pause, self.moves(SESSION_KEYS)),
            SESSION_KEYS,
            &summary,
        )
        .await
    }

    async fn mismatch(&self, subject: &Subject) -> Option<Finding> {
        for (others, line) in &self.understood.other_assignors {
            let summary = |_: &Outcome| {
                format!(
                    "This consumer has no assignor in common with members that use those of line {line} ({others}). In a rolling deploy, the group refuses it."
                )
            };
            if let Some(mut finding) = self
                .find(cases::mismatch(subject, subject.client, others), &[Key::Strategy], &summary)
                .await
            {
                finding.lines.insert(0, *line);
                return Some(finding);
            }
        }
        None
    }

    async fn idleness(&self, subject: &Subject) -> Option<Finding> {
        if !self.understood.knows(Topic::Partitions) || subject.consumers <= subject.partitions {
            return None;
        }
        let summary = |outcome: &Outcome| {
            let (consumers, partitions) =
                (subject.consumers, counted(subject.partitions as u64, "partition"));
            format!(
                "Only one consumer in a group reads each partition. With {consumers} consumers on {partitions}, that leaves {} without work.",
                outcome.idle
            )
        };
        let whole = Subject { keeps_size: self.understood.is_sized(), ..subject.clone() };
        self.find(cases::idle(&whole), &[], &summary).await
    }
}
