//! What `--json` prints.

use groupsim_diagnose::{Cost, Finding, Identity, Listed, Report, Source};
use serde_json::{Value, json};

pub fn document(report: &Report) -> Value {
    let understood = &report.understood;
    let from = |sources: &'static [Source]| {
        understood.settings.iter().filter(move |setting| sources.contains(&setting.source))
    };
    let values = |sources| -> Value {
        from(sources)
            .filter_map(|setting| Some((setting.key.name(), setting.value.as_deref()?)))
            .collect()
    };
    let lines =
        from(&[Source::Pasted, Source::Unknown]).map(|setting| (setting.key.name(), setting.line));
    let brokers = understood
        .brokers
        .iter()
        .filter_map(|setting| Some((setting.key.name(), setting.value?.to_string())));
    let ignored = understood
        .ignored
        .iter()
        .map(|ignored| json!({"name": ignored.name, "line": ignored.line, "why": ignored.why}));
    let questions = report.questions.iter().map(|question| {
        json!({"about": question.topic.name(), "question": question.text, "meanwhile": question.meanwhile})
    });
    let incidents = report.incidents.iter().map(|incident| {
        json!({"id": incident.id, "action": incident.action, "cost": cost(incident.cost), "scenario": incident.scenario})
    });
    let thresholds = report.thresholds.iter().map(|threshold| {
        json!({"id": threshold.id, "limit_ms": threshold.limit, "summary": threshold.summary, "scenario": threshold.scenario})
    });
    json!({
        "verdict": report.verdict.name(),
        "doubts": report.doubts,
        "consumers": Value::from_iter(report.consumers.iter().map(consumer)),
        "consumer": report.chosen + 1,
        "client": understood.identity.client,
        "stack": stack(&understood.identity),
        "settings": values(&[Source::Pasted, Source::Corrected]),
        "lines": Value::from_iter(lines),
        "defaults": values(&[Source::Default]),
        "brokers": Value::from_iter(brokers),
        "ignored": Value::from_iter(ignored),
        "questions": Value::from_iter(questions),
        "findings": Value::from_iter(report.findings.iter().map(finding)),
        "improvements": Value::from_iter(report.improvements.iter().map(finding)),
        "drills": Value::from_iter(incidents),
        "edges": Value::from_iter(thresholds),
        "checked": report.checked,
        "not_checked": report.unchecked,
        "notes": report.notes,
        "log": super::log::json(&report.log, &report.causes),
    })
}

fn consumer(consumer: &Listed) -> Value {
    json!({
        "line": consumer.line,
        "stack": consumer.stack,
        "verdict": consumer.verdict.name(),
        "first_finding": consumer.first_finding.map(|id| id.name()),
    })
}

fn stack(identity: &Identity) -> Value {
    let is_guessed = identity.client.is_none() && identity.stack.is_plain();
    json!({
        "name": (!is_guessed).then_some(identity.stack.name),
        "level": identity.knowledge.name(),
        "line": identity.line,
        "client_version": identity.version.map(|version| version.to_string()),
        "framework_version": identity.framework_version.map(|version| version.to_string()),
    })
}

fn finding(finding: &Finding) -> Value {
    let (run, fix) = (finding.run.as_ref(), finding.fix.as_ref());
    let fixed = fix.and_then(|fix| fix.run.as_ref());
    json!({
        "id": finding.id.name(),
        "summary": finding.summary,
        "certain": finding.is_sure,
        "conditions": finding.conditions,
        "grounds": finding.grounds,
        "lines": finding.lines,
        "scenario": run.map(|run| &run.scenario),
        "cost": run.map(|run| cost(run.cost)),
        "cost_is_yours": run.is_some_and(|run| run.group.is_some()),
        "advice": finding.advice,
        "fix": fix.map(|fix| &fix.summary),
        "fix_price": fix.map(|fix| &fix.price),
        "fix_text": fix.map(|fix| fix.patch.text()),
        "fix_diff": fix.map(|fix| fix.patch.diff()),
        "fix_steps": fix.map(|fix| &fix.patch.steps),
        "fix_scenario": fixed.map(|fixed| &fixed.scenario),
        "fix_cost": fixed.map(|fixed| cost(fixed.cost)),
    })
}

fn cost(Cost { unread_seconds, repeats, losses, rebalances }: Cost) -> Value {
    json!({"unread_seconds": unread_seconds, "repeats": repeats, "losses": losses, "rebalances": rebalances})
}
