//! What `--json` prints.

use groupsim_diagnose::{Cost, Finding, Reading, Report, Source, Topic, Understanding};
use serde_json::{Value, json};

pub fn document(reading: &Reading, understood: &Understanding, report: &Report) -> Value {
    let from = |sources: &'static [Source]| {
        understood.settings.iter().filter(move |setting| sources.contains(&setting.source))
    };
    let values = |sources| -> Value {
        from(sources).filter_map(|own| Some((own.key.name(), own.value.as_deref()?))).collect()
    };
    let lines = from(&[Source::Pasted, Source::Unknown]).map(|own| (own.key.name(), own.line));
    let ignored = understood
        .ignored
        .iter()
        .map(|own| json!({"name": own.name, "line": own.line, "why": own.why}));
    let questions = understood.questions.iter().filter(|own| !own.is_answered).map(
        |own| json!({"about": topic(own.topic), "question": own.text, "meanwhile": own.meanwhile}),
    );
    let drills = report.drills.iter().map(|own| {
        json!({"id": own.id, "action": own.action, "cost": cost(own.cost), "scenario": own.scenario})
    });
    let edges = report.edges.iter().map(|own| {
        json!({"id": own.id, "limit_ms": own.limit, "summary": own.summary, "scenario": own.scenario})
    });
    json!({
        "client": understood.client,
        "settings": values(&[Source::Pasted, Source::Corrected]),
        "lines": Value::from_iter(lines),
        "defaults": values(&[Source::Default]),
        "brokers": Value::from_iter(understood.brokers.iter().filter_map(|own| Some((own.key.name(), own.value?.to_string())))),
        "ignored": Value::from_iter(ignored),
        "questions": Value::from_iter(questions),
        "findings": Value::from_iter(report.findings.iter().map(finding)),
        "drills": Value::from_iter(drills),
        "edges": Value::from_iter(edges),
        "notes": report.notes,
        "log": super::log::json(&reading.log, &reading.log.causes(understood)),
    })
}

fn topic(topic: Topic) -> &'static str {
    match topic {
        Topic::Client => "client",
        Topic::Work => "work",
        Topic::Consumers => "consumers",
        Topic::Partitions => "partitions",
        Topic::Value(key) => key.name(),
        Topic::Broker(key) => key.name(),
    }
}

fn finding(finding: &Finding) -> Value {
    let fix = finding.fix.as_ref();
    json!({
        "id": finding.id.name(),
        "summary": finding.summary,
        "lines": finding.lines,
        "scenario": finding.scenario,
        "cost": cost(finding.cost),
        "fix": fix.map(|fix| &fix.summary),
        "fix_price": fix.map(|fix| &fix.price),
        "fix_text": fix.map(|fix| &fix.text),
        "fix_scenario": fix.map(|fix| &fix.scenario),
        "fix_cost": fix.map(|fix| cost(fix.cost)),
    })
}

fn cost(Cost { unread_seconds, repeats, losses, rebalances }: Cost) -> Value {
    json!({"unread_seconds": unread_seconds, "repeats": repeats, "losses": losses, "rebalances": rebalances})
}
