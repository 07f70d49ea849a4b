//! A report as Markdown, for a ticket or a colleague.

use crate::logs::Cause;
use crate::{Cost, Finding, Listed, Report};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

impl Listed {
    /// As in `Spring Boot on Java, from line 5 (settings, log)`.
    pub fn title(&self) -> String {
        let stack = if self.stack == "unknown" { "Unknown client" } else { &self.stack };
        format!("{stack}, from line {} ({})", self.line, self.parts)
    }

    pub fn outcome(&self) -> String {
        match self.first_finding {
            Some(id) => format!("{}: {}", self.verdict.title(), id.title().to_lowercase()),
            None => self.verdict.title().into(),
        }
    }
}

impl Cause {
    /// As in `From the log, this cause is likely. See lines 2, 5.`
    pub fn basis(&self) -> String {
        let numbers: Vec<String> = self.lines.iter().map(usize::to_string).collect();
        let noun = if numbers.len() == 1 { "line" } else { "lines" };
        format!(
            "From the log, this cause is {}. See {noun} {}.",
            self.certainty.name(),
            numbers.join(", ")
        )
    }
}

impl Finding {
    /// The sentences that follow its summary: whose fault it is, how sure it is, and what it rests on.
    pub fn reasons(&self, causes: &[Cause]) -> Vec<String> {
        let cause = self.cause.and_then(|index| causes.get(index));
        let mut reasons = Vec::from_iter(self.blame().map(String::from));
        reasons.extend(self.condition());
        reasons.extend(cause.map(Cause::basis));
        reasons.extend(
            cause.and_then(|cause| cause.settle).filter(|_| !self.is_sure).map(String::from),
        );
        if !self.grounds.is_empty() {
            reasons.push(format!("Based on: {}.", self.grounds.join("; ")));
        } else if let (None, Some(line)) = (cause, self.lines.first()) {
            reasons.push(format!(
                "Based on: line {line}{}.",
                if self.lines.len() > 1 { " and others" } else { "" }
            ));
        }
        reasons
    }

    pub fn blame(&self) -> Option<&'static str> {
        self.id.is_brokers_fault().then_some(match self.is_sure {
            true => "The problem is in the brokers, not in the consumer.",
            false => "If so, the problem is in the brokers, not in the consumer.",
        })
    }

    /// What the fix changes, for the user's own group.
    pub fn cost_sentence(&self) -> Option<String> {
        let ([before, after], (consumers, partitions)) = (self.costs()?, self.run.as_ref()?.group?);
        let figures =
            |cost: Cost| [cost.unread_seconds, cost.repeats, cost.losses, cost.rebalances];
        let names = ["unread seconds", "repeated records", "lost records", "rebalances"];
        let arising = names.into_iter().zip(figures(before).into_iter().zip(figures(after)));
        let arising = arising.filter(|(_, costs)| *costs != (0, 0));
        let changes: Vec<String> =
            arising.map(|(name, (now, fixed))| format!("{name} from {now} to {fixed}")).collect();
        let sentence = format!(
            "In a simulation of your {consumers} consumers on {partitions} partitions, the fix changes {}.",
            changes.join(", ")
        );
        Some(sentence).filter(|_| !changes.is_empty())
    }
}

impl Report {
    /// As in `Spring Boot on Java: simulated`.
    pub fn stack_line(&self) -> String {
        let identity = &self.understood.identity;
        let known = match identity.knowledge {
            crate::Knowledge::Simulated if identity.client.is_none() => {
                format!("simulated as {} until you say which it is", identity.simulated.title())
            }
            crate::Knowledge::Simulated => "simulated".into(),
            crate::Knowledge::Read => "its settings are checked, but it is not simulated".into(),
            crate::Knowledge::Unknown => "not simulated".into(),
        };
        format!("{} ({known})", identity.title())
    }

    /// Whose group the incidents have, as a sentence.
    pub fn incident_group(&self) -> String {
        let subject = &self.understood.subject;
        let whose = if self.understood.is_sized() { "your" } else { "an example group of" };
        format!(
            "The incidents are simulated with {whose} {} consumers on {} partitions. Each consumer is busy at most half the time.",
            subject.consumers, subject.partitions
        )
    }

    /// `page` is the address at which groupsim is served. `worded` may renumber a sentence's lines.
    pub fn markdown(&self, page: &str, worded: &dyn Fn(&str) -> String) -> String {
        let prose = |text: &str| escaped(&worded(text));
        let list = |items: &mut dyn Iterator<Item = String>| {
            items.map(|item| format!("- {}\n", prose(&item))).collect::<String>()
        };
        let mut blocks = vec![
            format!("# Check my setup: {}\n", self.verdict.title()),
            prose(&format!("Client: {}.", self.stack_line())) + "\n",
        ];
        blocks.push(list(&mut self.doubts.iter().cloned()));
        let mut section = |heading: &str, body: String| {
            blocks.extend((!body.is_empty()).then(|| format!("## {heading}\n\n{body}")))
        };
        let listed = self.consumers.iter().enumerate().filter(|_| self.consumers.len() > 1);
        let mut listed = listed.map(|(index, consumer)| {
            let mark = if index == self.chosen { ". This report is about this one" } else { "" };
            format!("{}. {}{mark}.", consumer.title(), consumer.outcome())
        });
        section("Consumers", list(&mut listed));
        for (heading, findings) in
            [("Findings", &self.findings), ("Could be better", &self.improvements)]
        {
            let each =
                findings.iter().map(|finding| self.finding_in_markdown(finding, page, worded));
            section(heading, each.collect::<Vec<_>>().join("\n"));
        }
        section(
            "Open questions",
            list(&mut self.questions.iter().map(|question| {
                format!("{} Assumed for now: {}.", question.text, question.meanwhile)
            })),
        );
        let scope = [("Checked", &self.checked), ("Not checked", &self.unchecked)];
        let mut scope = scope
            .into_iter()
            .filter(|(_, what)| !what.is_empty())
            .map(|(label, what)| format!("{label}: {}.", what.join("; ")));
        section("Scope", list(&mut scope) + &list(&mut self.notes.iter().cloned()));
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n")
    }

    fn finding_in_markdown(
        &self,
        finding: &Finding,
        page: &str,
        worded: &dyn Fn(&str) -> String,
    ) -> String {
        let prose = |text: &str| escaped(&worded(text));
        let sureness = if finding.is_sure { "" } else { " (not certain)" };
        let mut blocks =
            vec![format!("### {}{sureness}", finding.id.title()), prose(&finding.summary)];
        blocks.push(
            finding
                .reasons(&self.causes)
                .iter()
                .map(|reason| format!("- {}", prose(reason)))
                .collect::<Vec<_>>()
                .join("\n"),
        );
        if let Some(fix) = &finding.fix {
            blocks.push(format!("**Fix:** {}", prose(&fix.summary)));
            let diff = fix.patch.diff();
            let lines = diff
                .lines()
                .map(|line| if line.starts_with("@@") { worded(line) } else { line.into() });
            blocks.extend(
                (!diff.is_empty())
                    .then(|| format!("```diff\n{}\n```", lines.collect::<Vec<_>>().join("\n"))),
            );
            blocks.extend(fix.patch.steps.iter().map(|step| prose(step)));
            blocks.push(
                format!(
                    "**Trade-off:** {}",
                    prose(
                        &[fix.price.clone(), finding.cost_sentence().unwrap_or_default()].join(" ")
                    )
                )
                .trim_end()
                .into(),
            );
        }
        blocks.extend(
            finding.advice.iter().map(|advice| format!("**What to do:** {}", prose(advice))),
        );
        if let Some(run) = &finding.run {
            let fixed = finding.fix.as_ref().and_then(|fix| fix.run.as_ref());
            let scenario = utf8_percent_encode(
                fixed.map_or(&run.scenario, |fixed| &fixed.side_by_side),
                NON_ALPHANUMERIC,
            );
            let label =
                if run.group.is_some() { "Watch the simulation" } else { "Watch an example of it" };
            blocks.push(format!("[{label}](<{page}#scenario={scenario}>)"));
        }
        blocks.retain(|block| !block.is_empty());
        blocks.join("\n\n") + "\n"
    }
}

/// Names such as `__consumer_offsets` are not emphasis.
fn escaped(text: &str) -> String {
    text.replace("__", "\\_\\_").replace('*', "\\*").replace('<', "\\<")
}
