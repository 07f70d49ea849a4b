//! The settings and answers that a finding rests on, and the conditions that they put on it.

use crate::core::vocabulary::Key;
use crate::core::vocabulary::time::spoken;
use crate::scan::block::Entry;
use crate::{Finding, Source, Understanding};

impl Understanding {
    /// Each of these values, with where it is from.
    pub(super) fn grounds(&self, keys: &[Key]) -> Vec<String> {
        let ground = |&key: &Key| {
            let setting = self
                .setting(key)
                .filter(|setting| setting.value.is_some() || setting.fallback.is_some())?;
            let source = match (setting.source, setting.line) {
                (Source::Corrected, _) => "your answer".into(),
                (Source::Pasted, Some(line)) => format!("line {line}"),
                (Source::Unknown, Some(line)) => format!("the fallback in line {line}"),
                _ if self.identity.client.is_none() && self.stack().is_plain() => {
                    format!("the default of {}", self.stack().title)
                }
                _ => format!("the default of {}", self.identity.title()),
            };
            let value = if key == Key::InstanceId {
                "the same for every process"
            } else {
                setting.fallback.as_ref().unwrap_or(&setting.shown)
            };
            Some(format!("{key} is {value} ({source})"))
        };
        keys.iter().filter_map(ground).collect()
    }

    /// A finding that rests on these settings. `None` if one of them is unknown.
    pub(super) fn resting_on(&self, mut finding: Finding, keys: &[Key]) -> Option<Finding> {
        for setting in keys.iter().filter_map(|&key| self.setting(key)) {
            if setting.source == Source::Unknown {
                setting.fallback.as_ref()?;
                finding.only_if(format!("the variable in line {} is not set", setting.line?));
            }
            finding.lines.extend(setting.line);
            let is_own_key = |entry: &Entry| entry.key == setting.key && entry.is_custom;
            if let (Source::Pasted, Some(line)) = (setting.source, setting.line)
                && self.stack().is_spring()
                && self.in_effect.iter().any(is_own_key)
            {
                finding.only_if(format!(
                    "the application passes the key in line {line} to this consumer"
                ));
            }
        }
        let is_default =
            |&key: &Key| self.setting(key).is_some_and(|setting| setting.source == Source::Default);
        if self.further_settings.is_some() && keys.iter().any(is_default) {
            finding.only_if("the settings that you did not paste leave these defaults unchanged");
        }
        let is_open = |entry: &&Entry| {
            entry.may_be_applications() && keys.contains(&entry.key) && is_default(&entry.key)
        };
        if let Some(entry) = self.misplaced.iter().find(is_open) {
            finding.only_if(format!(
                "the application does not read the key in line {} itself",
                entry.line
            ));
        }
        finding.lines.sort_unstable();
        finding.lines.dedup();
        finding.grounds.splice(0..0, self.grounds(keys));
        if self.identity.client.is_some() && !self.knows(crate::Topic::Client) {
            finding.only_if(format!(
                "the application passes these keys to {} unchanged",
                self.identity.simulated.title()
            ));
        }
        Some(finding)
    }

    pub(super) fn work_ground(&self) -> Option<String> {
        self.work.map(|work| format!("a record takes {} (your answer)", spoken(work)))
    }
}
