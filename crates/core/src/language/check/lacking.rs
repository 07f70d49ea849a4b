//! Warns of the settings that a consumer's client does not have.

use crate::language::error::ParseError;
use crate::language::lex::line::Line;
use crate::language::plan::Plan;
use crate::language::plan::action::Action;
use crate::language::plan::settings::Settings;
use crate::vocabulary::{Client, GroupId, Key};
use alloc::{format, vec::Vec};

/// One for each client and setting, where the scenario first brings the two together.
pub(super) fn warnings(plan: &Plan, lines: &[Line]) -> Vec<ParseError> {
    let mut met: Vec<(Client, Key)> = Vec::new();
    let mut warnings = Vec::new();
    let mut look_at = |settings: &Settings, group: GroupId, start_line: Option<usize>| {
        let client = settings.client();
        for &key in Key::ALL {
            if client.profile().has(key)
                || settings.get(key).is_none()
                || met.contains(&(client, key))
            {
                continue;
            }
            met.push((client, key));
            let is_its_group = |line: &Line| {
                line.words[0].is("group")
                    && line.words.iter().skip(1).any(|word| *word.text == *plan.groups[group].name)
            };
            let places = lines.iter().filter_map(|line| {
                let pair = line.pairs.iter().find(|pair| pair.key.is(key.name()))?;
                Some(((Some(line.number()) != start_line, !is_its_group(line)), &pair.key))
            });
            let nearest = places.min_by_key(|&(distance, _)| distance);
            warnings.extend(nearest.map(|(_, word)| word.error(cause(client, key))));
        }
    };
    let mut written = plan.consumers.map(|_| Settings::default());
    let mut is_started = plan.groups.map(|_| false);
    for timed in &plan.actions {
        let Action::Start(consumer, ref settings) = timed.action else { continue };
        written[consumer] = written[consumer].overlaid(settings);
        let group = written[consumer].group();
        is_started[group] = true;
        look_at(&plan.groups[group].settings.overlaid(&written[consumer]), group, Some(timed.line));
    }
    for (id, group) in plan.groups.entries().filter(|&(id, _)| !is_started[id]) {
        look_at(&group.settings, id, None);
    }
    warnings
}

fn cause(client: Client, key: Key) -> alloc::string::String {
    let instead = match key {
        Key::RebalanceTimeout => ", which sends `max.poll.interval.ms` in its place",
        Key::MaxPollInterval => ", which has no poll deadline",
        Key::MaxPollRecords => ", which hands over one record at a time",
        Key::InstanceId => ", which has no static members",
        Key::Strategy => ", which has only its own round robin",
        Key::Protocol | Key::RemoteAssignor => ", which has only the classic protocol",
        Key::Commit => ", for which only a commit after the work is simulated",
        _ => "",
    };
    format!("`{key}` has no effect on the client {client}{instead}")
}
