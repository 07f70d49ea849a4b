//! A scenario that is being put together.

use crate::core::language::settings::BrokerKey;
use crate::core::vocabulary::profile::Outage;
use crate::core::vocabulary::time::{MINUTE, Millis, SECOND, decimal, literal};
use crate::core::vocabulary::{Key, Protocol};
use crate::subject::{Change, Subject, change};

/// How long an orchestrator takes to bring a process back.
pub const RESTART: Millis = 5 * SECOND;
const DEPLOY_PACE: Millis = 20 * SECOND;
/// In each partition: more than any client takes at once.
const BACKLOG: u64 = 100_000;

#[derive(Clone, Debug)]
pub struct Trial {
    pub subject: Subject,
    /// Its `topic` lines.
    pub topics: String,
    /// When the group has settled, and the trouble begins.
    pub from: Millis,
    pub end: Millis,
    lines: Vec<(Millis, String)>,
}

impl Trial {
    /// A group that keeps up with its topic.
    pub fn steady(subject: &Subject) -> Self {
        let busy = subject.consumers.min(subject.partitions) as u64;
        let milli_rate =
            (busy * 500 * SECOND / subject.work.max(1)).clamp(1, subject.partitions as u64 * 1000);
        Self::of(subject, format!("rate={}", decimal(milli_rate)))
    }

    /// A group that is far behind, as after an outage, so that every batch is full.
    pub fn behind(subject: &Subject) -> Self {
        // KafkaJS has a fetch loop for each broker, and one that has nothing to do keeps up the heartbeats.
        let broker_count =
            if subject.client.profile().has_heartbeat_thread { subject.broker_count } else { 1 };
        let subject = &Subject { broker_count, ..subject.clone() };
        Self::of(subject, format!("rate=0 backlog={}", BACKLOG * subject.partitions as u64))
    }

    fn of(subject: &Subject, traffic: String) -> Self {
        let from = 14 * SECOND + 2 * subject.broker(BrokerKey::InitialDelay);
        let mut trial = Self {
            // A service that has been running has offsets, whatever it would do without them.
            subject: subject.with(&[change(Key::OffsetReset, "earliest")]),
            topics: format!("topic orders partitions={} {traffic}\n", subject.partitions),
            from,
            end: from,
            lines: Vec::new(),
        };
        trial.lines.push((0, format!("start {}", names(subject.consumers))));
        trial
    }

    /// The first consumers start with these settings, whatever the group's.
    pub fn begun_with(mut self, settings: &str) -> Self {
        self.lines[0].1 += settings;
        self
    }

    pub fn beginning(self, from: Millis) -> Self {
        Self { from, end: from, ..self }
    }

    /// Adds an action, so long after the trouble begins.
    pub fn then(mut self, after: Millis, action: impl Into<String>) -> Self {
        self.lines.push((self.from + after, action.into()));
        self.end = self.end.max(self.from + after);
        self
    }

    /// Adds an action, so long before the trouble begins.
    pub fn earlier(mut self, lead: Millis, action: &str) -> Self {
        self.lines.push((self.from - lead, action.into()));
        self
    }

    /// Goes on for so long after its last action.
    pub fn lasting(self, length: Millis) -> Self {
        Self { end: (self.end + length).next_multiple_of(SECOND), ..self }
    }

    /// Goes on until the group has had time to recover.
    pub fn until_calm(self) -> Self {
        let length = 30 * SECOND + 2 * self.subject.work;
        self.lasting(length)
    }

    pub fn with(&self, changes: &[Change]) -> Self {
        Self { subject: self.subject.with(changes), ..self.clone() }
    }

    /// A client that gives up on a broker ends its process, which an orchestrator then brings back. Otherwise the cost
    /// would only measure how long the run is.
    pub fn supervised(self) -> Self {
        match self.subject.client.profile().outage {
            Outage::Throws => self.with(&[change(Key::RestartAfter, literal(RESTART))]),
            Outage::Waits | Outage::Restarts { .. } => self,
        }
    }

    /// c1 is stopped by `verb` for a while.
    pub fn interrupted(self, verb: &str, length: Millis) -> Self {
        self.then(0, format!("{verb} c1")).then(length, "resume c1").until_calm()
    }

    pub fn killed(self) -> Self {
        let session = session(&self.subject);
        self.then(0, "crash c1").then(RESTART, "start c1").lasting(session).until_calm()
    }

    pub fn deployed(self) -> Self {
        let (count, pace, down) = (self.subject.consumers, literal(DEPLOY_PACE), literal(RESTART));
        let roll = format!("roll {} every={pace} down={down}", names(count));
        self.then(0, roll).lasting(count as u64 * DEPLOY_PACE).until_calm()
    }

    pub fn joined(self) -> Self {
        let newcomer = format!("start c{}", self.subject.consumers + 1);
        self.then(0, newcomer)
    }

    pub fn failed_over(self, broker: usize) -> Self {
        self.then(0, format!("crash broker-{broker}")).lasting(MINUTE).until_calm()
    }

    /// `script` goes after the set-up, and `claims` among the actions.
    pub fn text(&self, script: &str, claims: &[(Millis, String)]) -> String {
        let mut lines: Vec<_> = self.lines.iter().chain(claims).collect();
        lines.sort_by_key(|(at, _)| *at);
        let actions: String =
            lines.iter().map(|(at, line)| format!("at {} {line}\n", literal(*at))).collect();
        format!("{}{}{script}\n{actions}", self.topics, self.subject.setup())
    }
}

fn names(count: usize) -> String {
    if count == 1 { "c1".into() } else { format!("c1..c{count}") }
}

/// Under KIP-848 the broker sets it.
pub fn session(subject: &Subject) -> Millis {
    let config = subject.config();
    match config.protocol {
        Protocol::Consumer => subject.broker(BrokerKey::ConsumerSession),
        _ => config.session_timeout,
    }
}

pub fn heartbeat(subject: &Subject) -> Millis {
    let config = subject.config();
    match config.protocol {
        Protocol::Consumer => subject.broker(BrokerKey::ConsumerHeartbeat),
        _ => config.heartbeat_interval,
    }
}
