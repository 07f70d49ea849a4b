//! What a person reads in the terminal: the verdict and the findings first.

use super::log;
use groupsim_diagnose::{Finding, Question, Report, Setting, Source, Topic, Understanding};

pub fn page(report: &Report) -> String {
    let understood = &report.understood;
    let mut page = consumers(report);
    let line =
        understood.identity.line.map(|line| format!(" See line {line}.")).unwrap_or_default();
    page += &format!("Client: {}. {}{line}\n\n", report.stack_line(), understood.identity.reason);
    page += &format!("{}.\n", report.verdict.title());
    page.extend(report.doubts.iter().map(|doubt| format!("  {doubt}\n")));
    page.push('\n');
    for (found, number) in report.findings.iter().zip(1..) {
        page += &section(&format!("{number}. {}", heading(found)), finding(found, report));
    }
    page += &section("Questions", report.questions.iter().map(question));
    // `--apply` numbers them on from the findings.
    for (found, number) in report.improvements.iter().zip(report.findings.len() + 1..) {
        let heading = format!("{number}. Could be better: {}", heading(found));
        page += &section(&heading, finding(found, report));
    }
    page += &section("Log", log::text(&report.log));
    page += &section(
        "Where it breaks",
        report.thresholds.iter().map(|threshold| threshold.summary.clone()),
    );
    if understood.has_settings {
        page += &section("Settings", understood.settings.iter().filter_map(setting));
    }
    let brokers = understood.brokers.iter().filter_map(|setting| {
        let source = setting.line.map_or("--set".into(), |line| format!("line {line}"));
        Some(format!("{} = {}, {source}", setting.key, setting.value?))
    });
    page += &section("Brokers", brokers);
    page += &incidents(report);
    page += &section("Ignored", ignored(understood));
    page += &section("Notes", report.notes.iter().cloned());
    page += &section("Checked", report.checked.iter().map(|what| what.to_string()));
    page + &section("Not checked", report.unchecked.iter().map(|what| what.to_string()))
}

fn section(heading: &str, lines: impl IntoIterator<Item = String>) -> String {
    let lines: String = lines.into_iter().map(|line| format!("  {line}\n")).collect();
    if lines.is_empty() { lines } else { format!("{heading}\n{lines}\n") }
}

fn consumers(report: &Report) -> String {
    let count = report.consumers.len();
    let lines = report.consumers.iter().enumerate().map(|(index, consumer)| {
        let mark = if index == report.chosen { '>' } else { ' ' };
        format!("{mark} --group {:<3}{}. {}.", index + 1, consumer.title(), consumer.outcome())
    });
    let heading = format!(
        "The text has {count} consumers. This report is about the one marked >. Choose another with --group and its number or group id."
    );
    section(&heading, lines.filter(|_| count > 1))
}

fn heading(finding: &Finding) -> String {
    let sureness = if finding.is_sure { "" } else { ", not certain" };
    format!("{} ({}){sureness}", finding.id.title(), finding.id.name())
}

fn finding(finding: &Finding, report: &Report) -> Vec<String> {
    let mut lines = vec![finding.summary.clone()];
    lines.extend(finding.reasons(&report.causes));
    if let Some(fix) = &finding.fix {
        lines.push(format!("Fix: {}", fix.summary));
        lines.extend(fix.patch.diff().lines().map(|line| format!("    {line}")));
        lines.extend(fix.patch.steps.iter().cloned());
        lines.push(format!("Trade-off: {}", fix.price));
        lines.extend(finding.cost_sentence());
    }
    match (&finding.fix, &finding.advice) {
        (_, Some(advice)) => lines.push(format!("What to do: {advice}")),
        (None, None) if finding.cause.is_none() => {
            lines.push("No change of settings fixed it in the simulation.".into());
        }
        _ => {}
    }
    lines
}

fn question(question: &Question) -> String {
    let flag = match question.topic {
        Topic::Value(_) | Topic::Broker(_) => format!("--set {}=…", question.topic.name()),
        topic => format!("--{}", topic.name()),
    };
    format!("{} Answer with {flag}. Assumed for now: {}.", question.text, question.meanwhile)
}

fn setting(setting: &Setting) -> Option<String> {
    let source = match (setting.source, setting.line) {
        (Source::Corrected, _) => "--set".into(),
        (Source::Pasted | Source::Unknown, Some(line)) => format!("line {line}"),
        _ => setting.value.as_ref().map(|_| "default".to_owned())?,
    };
    let shown = match &setting.fallback {
        Some(fallback) => format!("? or {fallback}"),
        None if setting.source == Source::Unknown => "?".into(),
        None => setting.shown.clone(),
    };
    Some(format!("{:<31}{shown:<26} {source}", setting.key.name()))
}

fn incidents(report: &Report) -> String {
    let rows = report.incidents.iter().map(|incident| {
        let cost = incident.cost;
        format!(
            "{:<24}{:>8}{:>10}{:>8}  {}",
            incident.title, cost.unread_seconds, cost.repeats, cost.losses, incident.action
        )
    });
    let key = format!(
        "* Seconds in which a partition is not read, added up over all partitions. Repeated and Lost count records. {}",
        report.incident_group()
    );
    let key = (!report.incidents.is_empty()).then_some(key);
    section(
        &format!("{:<26}{:>8}{:>10}{:>8}", "What an incident costs", "Unread*", "Repeated", "Lost"),
        rows.chain(key),
    )
}

/// A dump has a hundred keys with one reason, so each reason stands once.
fn ignored(understood: &Understanding) -> Vec<String> {
    let mut reasons: Vec<(&str, Vec<String>)> = Vec::new();
    for ignored in &understood.ignored {
        let name = format!("{} (line {})", ignored.name, ignored.line);
        match reasons.iter_mut().find(|(why, _)| *why == ignored.why) {
            Some((_, names)) => names.push(name),
            None => reasons.push((&ignored.why, vec![name])),
        }
    }
    reasons.iter().map(|(why, names)| format!("{}: {why}", names.join(", "))).collect()
}
