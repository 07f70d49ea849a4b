//! What the settings alone show. A finding that rests on an open question says so, or is not raised.

use super::assessment::Assessment;
use super::case::{Case, Examiner, Symptom};
use super::fixes::{can_make, fix};
use super::objections::{Objection, is_refused_key, objections};
use super::outcome::Outcome;
use super::remedies::{self, Remedy};
use super::trial::{heartbeat, session};
use super::{cases, reasoned, troubles, work};
use crate::core::language::settings::BrokerKey;
use crate::core::vocabulary::Key;
use crate::core::vocabulary::profile::Scruple;
use crate::core::vocabulary::time::spoken;
use crate::core::words::counted;
use crate::scan::block::Standing;
use crate::scan::hints::Habit;
use crate::scan::names::Extra;
use crate::subject::{Change, SHARED_ID, Subject, change};
use crate::{Finding, FindingId, Knowledge, Source, Topic};

const WORK_KEYS: &[Key] = &[Key::MaxPollInterval, Key::MaxPollRecords];
const SESSION_KEYS: &[Key] = &[Key::SessionTimeout, Key::HeartbeatInterval];
/// A fetch takes 1 MB from each partition, which is so many records of 200 bytes.
const LARGEST_LIKELY_POLL: u64 = 5_000;
const NEVER_JOINS: &str = "The consumer cannot join its group";

fn has_default(limit: BrokerKey) -> String {
    format!("the brokers have Kafka's default {limit}")
}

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

    /// Putting these keys where they have an effect, if any is misplaced.
    fn moves(&self, keys: &[Key]) -> Vec<Remedy> {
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

    /// All that is refused, as one finding, since a fix for part of it would not let the consumer start.
    async fn refusal(&self) -> Option<Finding> {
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

    async fn slow_work(&self, subject: &Subject) -> Option<Finding> {
        let understood = self.understood;
        let has_thread = subject.client.profile().has_heartbeat_thread;
        let keys = if has_thread { WORK_KEYS } else { SESSION_KEYS };
        let [each, batch, limit] =
            [subject.work / subject.bundle, work::batch_time(subject), work::allowance(subject)]
                .map(spoken);
        let summary = |outcome: &Outcome| {
            let cause = match (work::stretch(subject) * subject.bundle, has_thread) {
                (1, false) => format!(
                    "KafkaJS sends no heartbeat while a handler runs, and a record takes {each}, which is longer than the session timeout of {limit}"
                ),
                (count, false) => format!(
                    "KafkaJS sends no heartbeat while a handler runs, and a batch of {count} records at {each} each takes longer than the session timeout of {limit}"
                ),
                (1, true) => format!("One record takes {each}, but the poll deadline is {limit}"),
                (count, true) => format!(
                    "A full batch of {count} records at {each} each takes {batch}, but the poll deadline is {limit}"
                ),
            };
            let effect = match outcome.has_committed {
                false => {
                    "drops out of the group before it can commit, so it gets the same records again and again"
                }
                true => "drops out of the group each time, and the group rebalances",
            };
            format!("{cause}. The consumer {effect}.")
        };
        let mut finding =
            self.find_at_work(work::too_slow(subject, self.moves(keys)), keys, &summary).await?;
        if !understood.knows(Topic::Heartbeats) {
            finding.only_if("the handler does not call heartbeat() while it works");
        }
        if let Some(line) = understood.habit(Habit::Pauses).filter(|_| has_thread) {
            finding.only_if(format!(
                "the consumer stops polling while it works (line {line} suggests that it may keep polling)"
            ));
        }
        let bearable = work::allowance(subject) / (subject.work / subject.bundle).max(1);
        if bearable > LARGEST_LIKELY_POLL {
            finding.only_if(format!(
                "a poll really returns more than {bearable} records (the limits on fetch size may prevent that)"
            ));
        }
        let fits = bearable / 2;
        if let Some(fix) =
            finding.fix.as_mut().filter(|_| subject.bundle > 1 && fits > 0 && has_thread)
        {
            fix.summary += &format!(
                " Or change the code to take no more than {} at a time.",
                counted(fits, "record")
            );
        }
        Some(finding)
    }

    async fn busy_rebalance(&self, subject: &Subject) -> Option<Finding> {
        let keys = &[Key::RebalanceTimeout, Key::MaxPollInterval, Key::MaxPollRecords];
        let summary = |_: &Outcome| {
            let records = work::stretch(subject) * subject.bundle;
            let timeout = subject.config().rebalance_timeout;
            reasoned::too_busy_to_rejoin(records, work::batch_time(subject), timeout)
        };
        let mut finding = self
            .find_at_work(work::dropped_in_rebalance(subject, self.moves(keys)), keys, &summary)
            .await?;
        if !self.understood.knows(Topic::StopsEarly)
            && subject.work <= subject.config().rebalance_timeout
        {
            finding.only_if("ConsumeClaim empties its channel before it returns");
        }
        Some(finding)
    }

    async fn loss(&self, subject: &Subject) -> Option<Finding> {
        let is_open =
            self.understood.extra(Extra::OffsetStore).is_some_and(|(stores, _)| stores.is_none());
        if !troubles::can_lose(subject) || is_open {
            return None;
        }
        let (mut losing, mut tried) = (Vec::new(), 0);
        for case in work::crashes_at_work(subject) {
            tried += 1;
            if self.lab.play(&case.trial).await?.cost.losses > 0 {
                losing.push(case);
            }
        }
        let count = losing.len();
        let case = losing.pop().filter(|_| count > 1)?;
        let summary = |_: &Outcome| {
            format!(
                "{} can commit a record as soon as the application has received it, even before it is processed. In {count} of {tried} simulated crashes of a busy consumer, records were lost.",
                subject.client.title()
            )
        };
        self.find_at_work(case, &[Key::AutoCommit, Key::AutoCommitInterval], &summary).await
    }

    async fn short_pause(&self, subject: &Subject) -> Option<Finding> {
        let pause = troubles::short_pause(subject);
        let trial = cases::before_heartbeat(self.lab, subject).await?;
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

    async fn misplaced(&self, subject: &Subject) -> Vec<Finding> {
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
