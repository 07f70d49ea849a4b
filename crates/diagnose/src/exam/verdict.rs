//! What stands beside a verdict: why it is not sure, what was checked, and what was assumed.

use super::input::Input;
use super::{objections, reasoned};
use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::spoken;
use crate::logs::Level;
use crate::{Finding, FindingId, Knowledge, Stack, Threshold, Understanding};

pub fn doubts(input: &Input, findings: &[Finding]) -> Vec<String> {
    let (understood, log) = (&input.understood, &input.log);
    let has_table = input.description.first_line().is_some();
    if !understood.has_settings && log.is_empty() && !has_table {
        return vec!["The text has no consumer settings, only producer settings, broker settings or a broker address. If your consumer uses nothing but defaults, say which client it is.".into()];
    }
    if log.is_about_others() && !understood.has_settings {
        return vec!["These lines are about Connect's workers, or about a consumer outside any group. Paste the log of a consumer that is in a group.".into()];
    }
    let mut doubts = Vec::from_iter(stack_doubt(understood));
    doubts.extend(understood.further_settings.map(|line| {
        format!("Line {line} shows that the consumer also gets settings from elsewhere, such as a file. Paste those too.")
    }));
    doubts.extend(understood.outside_group.as_ref().map(|outside| outside.sign.clone()));
    doubts.extend(objections::open_objection(understood));
    doubts.extend(reasoned::long_batch(understood));
    doubts.extend(reasoned::unused_properties(understood));
    let is_explained = findings.iter().any(|finding| finding.is_sure && finding.cause.is_some());
    let worst = log.entries().iter().map(|entry| entry.level).max();
    doubts.extend(match worst {
        _ if is_explained => None,
        _ if !input.causes.is_empty() => {
            Some("The log points to the causes below, the likeliest first, but it does not prove any of them.".into())
        }
        Some(Level::Trouble) => Some("The log shows a problem, but no cause that groupsim recognises.".into()),
        Some(Level::Notice) => {
            Some("The log has lines that are harmless only if they are rare.".into())
        }
        Some(Level::Routine) | None => None,
    });
    let reset = understood.setting(Key::OffsetReset).and_then(|setting| setting.value.as_deref());
    if let Some(line) = log.late_start().filter(|_| {
        findings.iter().all(|finding| finding.id != FindingId::BacklogSkipped)
            && (!understood.has_settings || reset != Some("earliest"))
    }) {
        doubts.push(format!("Line {line} says that the group had no committed offset. If auto.offset.reset is latest, what was written before then is skipped."));
    }
    if !log.is_empty() && log.unrecognised().count > 0 && !is_explained {
        doubts.push(format!("{} of the lines could not be recognised.", log.unrecognised().count));
    }
    if !understood.has_settings && findings.is_empty() && doubts.is_empty() {
        doubts.push("The text shows no problem, but it does not include the consumer's settings. Paste those too.".into());
    }
    doubts.extend(input.overflow.map(|line| {
        format!("The text has too many settings: those from line {line} on were not read.")
    }));
    doubts
}

fn stack_doubt(understood: &Understanding) -> Option<String> {
    let (identity, stack) = (&understood.identity, understood.stack());
    match identity.knowledge {
        Knowledge::Simulated => None,
        Knowledge::Read => Some(format!(
            "{} is not simulated, so problems that depend on how it polls are not checked. {}",
            stack.title, stack.remark
        )),
        Knowledge::Unknown if stack == Stack::other() && !understood.has_settings => None,
        Knowledge::Unknown => {
            let what = if stack.knowledge == Knowledge::Unknown {
                stack.title.into()
            } else {
                format!("a version as old as {}", identity.title())
            };
            Some(format!(
                "groupsim cannot check the settings of {what}. It reports only what a log shows about the group."
            ))
        }
    }
}

/// Where the threshold is, while the time for a record is open.
pub fn safe_below(understood: &Understanding, thresholds: &[Threshold]) -> Option<String> {
    let limit = thresholds
        .iter()
        .filter(|threshold| threshold.id != "pause")
        .map(|threshold| threshold.limit)
        .min();
    let each =
        if understood.knows(crate::Topic::Batch) { "a record takes" } else { "each batch takes" };
    let client = match understood.identity.client {
        Some(_) => String::new(),
        None => format!(", and the client is {}", understood.identity.simulated.title()),
    };
    let limit = limit.filter(|_| understood.work.is_none())?;
    Some(format!("Processing is fast enough if {each} less than {}{client}.", spoken(limit)))
}

/// What was checked, and what was not.
pub fn scope(input: &Input) -> (Vec<&'static str>, Vec<&'static str>) {
    let understood = &input.understood;
    let is_read = understood.has_settings && understood.identity.knowledge != Knowledge::Unknown;
    let is_simulated = is_read && understood.is_simulated();
    let all = [
        (is_read, "whether the settings are accepted and reach the consumer"),
        (is_simulated && understood.work.is_some(), "whether slow records exceed a timeout"),
        (is_simulated, "whether a short pause ends the session"),
        (understood.is_sized(), "whether every consumer gets a partition"),
        (!input.log.is_empty(), "the log"),
        (input.description.first_line().is_some(), "the lag"),
        (false, "the handler's code"),
        (false, "the brokers' health, the network and the logins"),
    ];
    let of = |wanted: bool| {
        all.iter().filter(|(is_checked, _)| *is_checked == wanted).map(|&(_, what)| what).collect()
    };
    (of(true), of(false))
}

pub fn notes(input: &Input) -> Vec<String> {
    let understood = &input.understood;
    let mut notes = understood.notes.clone();
    let is_simulated = understood.is_simulated() && understood.has_settings;
    notes.extend(
        Some(understood.stack().remark.into())
            .filter(|remark: &String| is_simulated && !remark.is_empty()),
    );
    if let Some((_, line)) =
        understood.blocks.iter().find(|(index, _)| Some(*index) == understood.block)
    {
        notes.push(format!(
            "The log has {} different ConsumerConfig dumps for this group. This report uses the one at line {line}.",
            understood.blocks.len()
        ));
    }
    notes.extend(input.profile.map(|line| {
        format!(
            "The text does not say which Spring profile is active. This report uses the one at line {line}."
        )
    }));
    if input.left_out > 0 {
        notes.push(format!(
            "The text has {} more groups than are listed. Paste one group's lines to examine it.",
            input.left_out
        ));
    }
    if !is_simulated {
        return notes;
    }
    let own_key = understood.in_effect.iter().find(|entry| entry.is_custom);
    if let Some(entry) = own_key.filter(|_| understood.stack().is_spring()) {
        notes.push(format!(
            "Spring does not read the key in line {}. This report assumes that the application passes it to the consumer.",
            entry.line
        ));
    }
    if understood
        .setting(Key::OffsetReset)
        .is_some_and(|setting| setting.value.as_deref() == Some("latest"))
    {
        notes.push("auto.offset.reset is latest, so while the group has no committed offset it skips what was written before it started.".into());
    }
    if understood.identity.library().heartbeats_on_event_loop {
        notes.push(
            "The simulation assumes that the handler awaits its work. Work that blocks the event loop stops the heartbeats, like a pause of the process.".into(),
        );
    }
    let has_thread = understood.identity.simulated.profile().has_heartbeat_thread;
    if !has_thread && understood.unsimulated_hold.is_none() {
        notes.push("Slow records are simulated in the worst case, where the fetch loop of every broker is busy. If one loop is idle, it keeps sending heartbeats.".into());
    }
    notes
}
