//! The causes of one group's log, as they gather their evidence.

use super::Certainty::{self, Proven};
use super::sign::Sign;
use super::timeline::Episode;
use super::{Cause, LogReading};
use crate::core::vocabulary::Client;
use crate::core::vocabulary::time::Millis;
use crate::{FindingId as Id, Mishap, Understanding};

const MOST_LINES: usize = 20;

pub(super) struct Ranking<'a> {
    pub log: &'a LogReading,
    pub understood: &'a Understanding,
    pub client: Option<Client>,
    pub session: Millis,
    pub long_wait: Millis,
    pub causes: Vec<Cause>,
}

/// A cause that is gathering its evidence.
pub(super) struct Suspect<'a> {
    log: &'a LogReading,
    cause: &'a mut Cause,
}

impl Suspect<'_> {
    /// The first few lines of each of these kinds.
    pub fn citing(mut self, signs: &[Sign]) -> Self {
        let entries = self.log.entries.iter().enumerate();
        for (index, entry) in entries.filter(|(_, entry)| signs.contains(&entry.sign)) {
            entry.lines.listed().take(5).for_each(|line| self.cite(index, line));
        }
        self
    }

    pub fn during(mut self, episode: &Episode) -> Self {
        for &(sign, writer, line) in &episode.evidence {
            let mut entries = self.log.entries.iter();
            if let Some(index) =
                entries.position(|entry| (entry.sign, entry.writer) == (sign, writer))
            {
                self.cite(index, line);
            }
        }
        self
    }

    pub fn counting(self, count: Option<u64>) -> Self {
        self.cause.count = count;
        self
    }

    pub fn shown_by(self, mishap: Mishap) {
        self.cause.mishap = Some(mishap);
    }

    fn cite(&mut self, entry: usize, line: usize) {
        if !self.cause.entries.contains(&entry) {
            self.cause.entries.push(entry);
            self.cause.keys.extend(&self.log.entries[entry].keys);
        }
        if let Err(place) = self.cause.lines.binary_search(&line)
            && self.cause.lines.len() < MOST_LINES
        {
            self.cause.lines.insert(place, line);
        }
    }
}

impl Ranking<'_> {
    pub fn has(&self, signs: &[Sign]) -> bool {
        self.count(signs) > 0
    }

    pub fn count(&self, signs: &[Sign]) -> usize {
        let entries = self.log.entries.iter().filter(|entry| signs.contains(&entry.sign));
        entries.map(|entry| entry.lines.count).sum()
    }

    /// The greatest that such lines give.
    pub fn number(&self, sign: Sign) -> Option<u64> {
        self.log
            .entries
            .iter()
            .filter(|entry| entry.sign == sign)
            .filter_map(|entry| entry.number)
            .max()
    }

    pub fn is_suspected(&self, id: Id) -> bool {
        self.causes.iter().any(|cause| cause.id == id)
    }

    /// A cause that is named twice keeps the surer wording, and all the evidence.
    pub fn suspect(
        &mut self,
        id: Id,
        certainty: Certainty,
        summary: impl Into<String>,
    ) -> Suspect<'_> {
        let mut fresh = Cause {
            id,
            certainty,
            summary: summary.into(),
            settle: (certainty != Proven).then(|| settle(id)),
            entries: Vec::new(),
            lines: Vec::new(),
            mishap: None,
            count: None,
            keys: Vec::new(),
        };
        let known = self.causes.iter().position(|cause| cause.id == id);
        let index = known.unwrap_or(self.causes.len());
        match self.causes.get_mut(index) {
            Some(old) if certainty < old.certainty => {
                fresh.entries = std::mem::take(&mut old.entries);
                fresh.lines = std::mem::take(&mut old.lines);
                *old = fresh;
            }
            Some(_) => {}
            None => self.causes.push(fresh),
        }
        Suspect { log: self.log, cause: &mut self.causes[index] }
    }
}

/// Which line or setting would tell this cause from the others.
fn settle(id: Id) -> &'static str {
    match id {
        Id::BatchOutlastsDeadline => {
            "These lines cannot prove it. Look for \"poll timeout has expired\" or \"MAXPOLL\" in each member's log, or compare max.poll.interval.ms with the time that one poll's records take."
        }
        Id::WorkEndsSession => {
            "These lines cannot prove it: a pause of the process looks the same. Log how long each handler takes, and compare the longest with sessionTimeout."
        }
        Id::SessionExpired => {
            "These lines cannot prove it. If it is so, the coordinator's log has \"has failed, removing it from the group\" or \"session expired\" for this member. Then look for a pause, a kill or a network fault in the session before that line."
        }
        Id::RebalanceTimeoutEvicts => {
            "These lines cannot prove it. If it is so, the coordinator's log has \"removed dynamic members who haven't joined\". Compare the rebalance timeout with the time that the consumer needs to finish its current records."
        }
        Id::JoinBlocked => {
            "These lines cannot prove it. Find the member that was last to log its join, and see what its application was doing. max.poll.interval.ms, or the rebalance timeout, is how long the others will wait."
        }
        Id::GhostMember => {
            "These lines cannot prove it. If it is so, the coordinator's log has \"has failed, removing it from the group\" or \"session expired\" just as the wait ends, and the old process did not log that it left."
        }
        Id::SharedInstanceId => {
            "These lines cannot prove it. Compare group.instance.id across the running processes. If it is a dead process that holds the id, the trouble ends with its session."
        }
        Id::CommitFromOutside => {
            "These lines cannot prove it. See whether this consumer calls assign(), and whether another subscribes with the same group.id."
        }
        Id::RestartRebalances => {
            "These lines cannot prove it. Compare their times with your deploys. The coordinator's \"Preparing to rebalance\" lines give each reason."
        }
        Id::RecordsLost => {
            "These lines cannot prove it. Compare the last offset that the application processed with the first that it read afterwards."
        }
        Id::IdleConsumers => {
            "These lines cannot prove that it lasts. kafka-consumer-groups --describe --members shows how many partitions each member has now."
        }
        Id::CoordinatorMoved => {
            "These lines cannot prove it. If it is so, another broker logs \"Elected as the group coordinator\" or loads __consumer_offsets at that time, and the consumer then discovers that broker."
        }
        Id::OffsetsTopicUnavailable => {
            "These lines cannot prove it: a new cluster briefly gives the same answer. kafka-topics --describe --topic __consumer_offsets shows whether the topic exists, and whether each partition has a leader."
        }
        Id::SharedGroupId => {
            "These lines cannot prove it. kafka-consumer-groups --describe --members --verbose shows who is in the group, and what each reads."
        }
        Id::BacklogSkipped => {
            "These lines cannot tell whether those records were wanted. If the group is meant to read only what comes after it starts, nothing is wrong."
        }
        Id::JoinCutShort => {
            "These lines cannot prove it: a broker that does not answer looks the same. If it is so, the coordinator logs \"Preparing to rebalance\" before the timeout, and \"Stabilized\" only after it."
        }
        Id::BrokersUnreachable => {
            "These lines cannot tell why. Try the address in them from the consumer's host, and compare it with the brokers' advertised.listeners and their security protocol."
        }
        Id::TopicMissing => {
            "These lines cannot prove that it lasts: a topic that is being created looks the same. kafka-topics --list, against the consumer's brokers, shows whether it is there."
        }
        Id::SettingsRefused
        | Id::AssignorMismatch
        | Id::SettingHasNoEffect
        | Id::AccessDenied
        | Id::GroupFull
        | Id::RecordUnreadable
        | Id::PartitionBehind
        | Id::NoMembers => "Paste the consumer's settings beside these lines.",
    }
}
