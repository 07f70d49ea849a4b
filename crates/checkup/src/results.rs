//! A report, laid out: the verdict, findings with their evidence, costs as bars, and thresholds on scales.

use super::pastes::Pastes;
use super::scale::Scale;
use super::{Watch, grouped};
use crate::diagnose::logs::{Certainty, Entry, Level, Lines, Writer};
use crate::diagnose::{Cost, Finding, Fix, Incident, Report, Threshold, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tone {
    Good,
    Doubtful,
    Bad,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub verdict: String,
    pub tone: Tone,
    /// Why the verdict is not sure or not whole, or with nothing found what was checked.
    pub reasons: Vec<String>,
    /// Empty unless there are several.
    pub consumers: Vec<ConsumerCard>,
    pub findings: Vec<FindingCard>,
    pub improvements: Vec<FindingCard>,
    pub thresholds: Vec<(Scale, Watch)>,
    pub incidents: Vec<IncidentCard>,
    /// Whose group the incidents have.
    pub incident_group: String,
    /// Trouble first.
    pub log: Vec<LogLine>,
    /// The log's lines that were not recognised.
    pub unrecognised: Option<String>,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ConsumerCard {
    pub title: String,
    pub outcome: String,
    pub tone: Tone,
    pub is_chosen: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FindingCard {
    pub title: &'static str,
    pub summary: String,
    /// Its run, if it has one.
    pub watch: Option<Watch>,
    /// That run is not of the user's own group.
    pub is_example: bool,
    pub tone: Tone,
    /// When it strikes, or how sure the log is of it.
    pub tag: &'static str,
    pub certainty: Option<Certainty>,
    pub evidence: Vec<LogLine>,
    /// Whose fault it is, what it depends on, and what would settle it.
    pub caveats: Vec<String>,
    pub grounds: Vec<String>,
    pub fix: Option<FixCard>,
    pub advice: Option<String>,
    /// Each cost that arises for the user's own group, without the fix and with it.
    pub costs: Vec<(Measure, [Bar; 2])>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FixCard {
    pub fix: Fix,
    pub diff: Vec<(DiffLine, String)>,
    pub steps: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiffLine {
    Place,
    Removed,
    Added,
}

#[derive(Clone, Debug, PartialEq)]
pub struct IncidentCard {
    pub watch: Watch,
    /// Each is measured against the worst of the incidents.
    pub costs: [(Measure, Bar); 3],
}

#[derive(Clone, Debug, PartialEq)]
pub struct LogLine {
    pub level: Level,
    pub is_from_broker: bool,
    pub quote: &'static str,
    pub explanation: &'static str,
    pub place: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Unread,
    Repeated,
    Lost,
    Rebalances,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bar {
    /// 0 only for no cost at all.
    pub percent: u64,
    pub label: String,
}

impl Measure {
    const ALL: [Self; 4] = [Self::Unread, Self::Repeated, Self::Lost, Self::Rebalances];

    pub fn title(self) -> &'static str {
        ["Unread", "Repeated", "Lost", "Rebalances"][self as usize]
    }

    fn of(self, cost: Cost) -> u64 {
        [cost.unread_seconds, cost.repeats, cost.losses, cost.rebalances][self as usize]
    }

    fn bar(self, cost: Cost, most: u64) -> Bar {
        let unit = if self == Self::Unread { " s" } else { "" };
        let label = format!("{}{unit}", grouped(self.of(cost)));
        Bar { percent: (self.of(cost) * 100).div_ceil(most.max(1)), label }
    }
}

fn tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Trouble => Tone::Bad,
        Verdict::CannotTell => Tone::Doubtful,
        Verdict::NothingFound => Tone::Good,
    }
}

impl Results {
    pub(super) fn of(report: &Report, pastes: &Pastes) -> Self {
        let places = |lines: &Lines| pastes.places(&lines.ranges, lines.count);
        let line = |entry: &Entry| LogLine {
            level: entry.level,
            is_from_broker: entry.writer == Writer::Broker,
            quote: entry.quote,
            explanation: entry.explanation,
            place: places(&entry.lines),
        };
        let lines: Vec<LogLine> = report.log.entries().iter().map(line).collect();
        let cards = |findings: &[Finding]| -> Vec<FindingCard> {
            findings.iter().map(|finding| card(finding, report, &lines, pastes)).collect()
        };
        let as_improvement =
            |card| FindingCard { tone: Tone::Good, tag: "Optional improvement", ..card };
        let consumers = report.consumers.iter().enumerate().map(|(index, consumer)| ConsumerCard {
            title: pastes.renumbered(&consumer.title()),
            outcome: consumer.outcome(),
            tone: tone(consumer.verdict),
            is_chosen: index == report.chosen,
        });
        let of_level = |level| lines.iter().filter(move |line| line.level == level).cloned();
        let unrecognised = report.log.unrecognised();
        Self {
            verdict: report.verdict.title().into(),
            tone: tone(report.verdict),
            reasons: reasons(report).iter().map(|reason| pastes.renumbered(reason)).collect(),
            consumers: consumers.filter(|_| report.consumers.len() > 1).collect(),
            findings: cards(&report.findings),
            improvements: cards(&report.improvements).into_iter().map(as_improvement).collect(),
            thresholds: report.thresholds.iter().map(threshold).collect(),
            incidents: report
                .incidents
                .iter()
                .map(|each| incident(each, &report.incidents))
                .collect(),
            incident_group: report.incident_group(),
            log: [Level::Trouble, Level::Notice, Level::Routine]
                .into_iter()
                .flat_map(of_level)
                .collect(),
            unrecognised: (unrecognised.count > 0 && !lines.is_empty())
                .then(|| places(unrecognised)),
            notes: report.notes.iter().map(|note| pastes.renumbered(note)).collect(),
        }
    }
}

fn reasons(report: &Report) -> Vec<String> {
    let mut reasons = report.doubts.clone();
    match (report.verdict, &report.questions[..]) {
        (Verdict::NothingFound, _) => {
            reasons.push(format!("Checked: {}.", report.checked.join("; ")));
            reasons.push(format!("Not checked: {}.", report.unchecked.join("; ")));
        }
        (Verdict::CannotTell, [question]) => {
            reasons.push(format!("One question is still open: {}", question.text))
        }
        (Verdict::CannotTell, [question, ..]) => {
            reasons.push(format!(
                "{} questions are still open under “Your service”. The first is: {}",
                report.questions.len(),
                question.text
            ));
        }
        (Verdict::CannotTell | Verdict::Trouble, _) => {}
    }
    reasons
}

fn card(finding: &Finding, report: &Report, lines: &[LogLine], pastes: &Pastes) -> FindingCard {
    let cause = finding.cause.and_then(|index| report.causes.get(index));
    let certainty = cause.map(|cause| cause.certainty);
    let tag = match certainty {
        Some(Certainty::Proven) => "Proven by the log",
        Some(Certainty::Likely) => "Likely cause",
        Some(Certainty::Possible) => "Possible cause",
        None if !finding.is_sure => "Not certain",
        None if finding.id.needs_no_mishap() => "In normal running",
        None => "During an incident",
    };
    let compared = |measure: Measure| {
        let costs = finding.costs()?;
        let most = measure.of(costs[0]).max(measure.of(costs[1]));
        (most > 0).then(|| (measure, costs.map(|cost| measure.bar(cost, most))))
    };
    let worded = |text: &String| pastes.renumbered(text);
    let settle = cause.and_then(|cause| cause.settle).filter(|_| !finding.is_sure);
    let caveats =
        [finding.blame().map(String::from), finding.condition(), settle.map(String::from)];
    let watch = finding.run.as_ref().map(|run| {
        let fix = finding.fix.clone().filter(|fix| fix.run.is_some());
        let fixed = fix.as_ref().and_then(|fix| fix.run.as_ref());
        Watch {
            title: finding.id.title().into(),
            summary: worded(&finding.summary),
            scenario: fixed.map_or(&run.scenario, |fixed| &fixed.side_by_side).clone(),
            shows_at: Some(run.shows_at),
            fix,
        }
    });
    let mut grounds: Vec<String> = finding.grounds.iter().map(worded).collect();
    if grounds.is_empty() && cause.is_none() {
        grounds.push(pastes.place(&finding.lines));
    }
    FindingCard {
        title: finding.id.title(),
        summary: worded(&finding.summary),
        watch,
        is_example: finding.run.as_ref().is_some_and(|run| run.group.is_none()),
        tone: if finding.is_sure { Tone::Bad } else { Tone::Doubtful },
        tag,
        certainty,
        evidence: cause
            .iter()
            .flat_map(|cause| &cause.entries)
            .filter_map(|&index| lines.get(index))
            .cloned()
            .collect(),
        caveats: caveats.iter().flatten().map(worded).collect(),
        grounds,
        fix: finding.fix.as_ref().map(|fix| fix_card(fix, pastes)),
        advice: finding.advice.as_ref().map(worded),
        costs: Measure::ALL.into_iter().filter_map(compared).collect(),
    }
}

fn fix_card(fix: &Fix, pastes: &Pastes) -> FixCard {
    let patch = &fix.patch;
    let mut diff = Vec::new();
    for hunk in &patch.hunks {
        diff.push((DiffLine::Place, pastes.renumbered(&hunk.place())));
        diff.extend(hunk.old.iter().map(|line| (DiffLine::Removed, line.clone())));
        diff.extend(hunk.new.iter().map(|line| (DiffLine::Added, line.clone())));
    }
    diff.extend(
        (!patch.loose.is_empty()).then(|| (DiffLine::Place, "not in what you pasted".into())),
    );
    diff.extend(patch.loose.iter().map(|line| (DiffLine::Added, line.clone())));
    let steps = patch.steps.iter().map(|step| pastes.renumbered(step)).collect();
    FixCard { fix: fix.clone(), diff, steps }
}

fn without_fix(title: &str, summary: &str, scenario: &str) -> Watch {
    let (title, summary, scenario) = (title.into(), summary.into(), scenario.into());
    Watch { title, summary, scenario, shows_at: None, fix: None }
}

fn threshold(threshold: &Threshold) -> (Scale, Watch) {
    (
        Scale::new(threshold.limit, threshold.present),
        without_fix(threshold.varies, &threshold.summary, &threshold.scenario),
    )
}

fn incident(incident: &Incident, all: &[Incident]) -> IncidentCard {
    let measured = |measure: Measure| {
        let most = all.iter().map(|other| measure.of(other.cost)).max().unwrap_or(0);
        (measure, measure.bar(incident.cost, most))
    };
    IncidentCard {
        watch: without_fix(incident.title, &incident.action, &incident.scenario),
        costs: [Measure::Unread, Measure::Repeated, Measure::Lost].map(measured),
    }
}
