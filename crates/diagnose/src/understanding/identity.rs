//! Which stack a consumer runs on, and in which version.

use crate::Answers;
use crate::consumers::Consumer;
use crate::core::vocabulary::{Client, Key};
use crate::scan::clues::{self, Clues};
use crate::scan::hints::Hint;
use crate::scan::note::Fact;
use crate::stack::{Era, Knowledge, Library, STACKS, Stack, Version};

#[derive(Clone, Debug, PartialEq)]
pub struct Identity {
    pub stack: &'static Stack,
    /// The stack's, unless its version is too old.
    pub knowledge: Knowledge,
    /// `None` if the text does not tell, or if it is none of the simulated ones.
    pub client: Option<Client>,
    /// The client, or else the likeliest.
    pub simulated: Client,
    pub reason: &'static str,
    /// The line that tells the stack.
    pub line: Option<usize>,
    /// The client's, and the line that tells it.
    pub version: Option<Version>,
    pub version_line: Option<usize>,
    pub framework_version: Option<Version>,
    /// The other clients that fit the text as well.
    pub(crate) rivals: Vec<Client>,
    /// More than the shape of its keys tells the client.
    pub(crate) is_named: bool,
    has_group: bool,
}

impl Identity {
    pub(super) fn of(consumer: &Consumer, answers: &Answers) -> Self {
        let mut clues = Clues::default();
        for note in consumer.written.iter().flat_map(|written| &written.notes) {
            if let Fact::Clue(clue) = note.fact {
                clues.add(clue, note.line);
            }
        }
        consumer.dumps.iter().for_each(|(_, dump)| clues.add(clues::DUMP, dump.line));
        let verdict = clues.verdict(consumer.log.client());
        let hints: Vec<(Hint, usize)> = consumer.all_hints().collect();
        let is_possible = |stack: &Stack| match answers.client {
            Some(chosen) => stack.client == Some(chosen),
            // A Java framework that is named beside another client's log is some other service's.
            None => {
                let is_java = |client| Library::of(client).runs_on_jvm;
                !stack.client.is_some_and(is_java) || consumer.log.client().is_none_or(is_java)
            }
        };
        let hinted = STACKS.iter().filter(|stack| is_possible(stack)).find_map(|stack| {
            hints
                .iter()
                .find(|(hint, _)| *hint == Hint::Stack(stack))
                .map(|&(_, line)| (stack, line))
        });
        let is_chosen = answers.stack.is_some() || answers.client.is_some();
        let plain = answers.client.or(verdict.clients.first().copied()).map(Stack::plain);
        let stack =
            answers.stack.or(hinted.map(|(stack, _)| stack)).or(plain).unwrap_or(Stack::other());
        let is_told = is_chosen || hinted.is_some();
        let simulated = stack.client.unwrap_or(Client::DEFAULT);
        let version_of = |wanted: &[&'static str]| {
            let mut versions = hints.iter().filter_map(|&(hint, line)| match hint {
                Hint::Version(stack, version) if wanted.contains(&stack.name) => {
                    Some((version, line))
                }
                _ => None,
            });
            // People also name the version that they had before.
            versions.next().filter(|(first, _)| {
                versions.all(|(other, _)| (other.0, other.1) == (first.0, first.1))
            })
        };
        let pasted_framework = version_of(&["spring-boot"]).filter(|_| stack.is_spring());
        let framework_version =
            answers.framework_version.or(pasted_framework.map(|(version, _)| version));
        let bundled = stack.eras_of(framework_version).filter_map(|era| era.client).last();
        let pasted = version_of(&[simulated.name()])
            .filter(|_| answers.version.is_none() && stack.client.is_some());
        let mut identity = Self {
            stack,
            knowledge: stack.knowledge,
            client: stack.client.filter(|_| is_told || verdict.clients.len() == 1),
            simulated,
            reason: match hinted {
                _ if is_chosen => "You chose it.",
                Some(_) => "The text names it, or uses its keys.",
                None => verdict.reason,
            },
            line: hinted.map(|(_, line)| line).or(verdict.line).filter(|_| !is_chosen),
            version: answers.version.or(pasted.map(|(version, _)| version)).or(bundled),
            version_line: pasted.map(|(_, line)| line),
            framework_version,
            rivals: verdict.clients.iter().copied().skip(1).filter(|_| !is_told).collect(),
            is_named: is_told || verdict.is_named,
            has_group: consumer.written.as_ref().is_none_or(|written| written.claim().is_some()),
        };
        if identity.eras().any(|era| era.is_too_old) {
            identity.knowledge = Knowledge::Unknown;
        }
        identity
    }

    /// As in `Spring Boot 3.3.5 on Java` or `librdkafka 1.6`.
    pub fn title(&self) -> String {
        let with = |title: &str, version: Option<Version>| match version {
            Some(version) => format!("{title} {version}"),
            None => title.into(),
        };
        match self.client {
            Some(client) if self.stack.is_plain() => with(client.title(), self.version),
            Some(client) => {
                let version = self
                    .version
                    .filter(|_| self.version_line.is_some() || self.framework_version.is_none());
                format!(
                    "{} on {}",
                    with(self.stack.title, self.framework_version),
                    with(client.title(), version)
                )
            }
            None if self.stack.is_plain() || self.stack == Stack::other() => "unknown".into(),
            None => self.stack.title.into(),
        }
    }

    /// The package whose version is the client's.
    pub(crate) fn package(&self) -> &'static str {
        self.library().package.unwrap_or(self.simulated.title())
    }

    /// That of the client, or else of the likeliest one.
    pub(crate) fn library(&self) -> &'static Library {
        Library::of(self.simulated)
    }

    /// Those of the client and of the framework that these versions lie in.
    pub(crate) fn eras(&self) -> impl Iterator<Item = &'static Era> {
        let of_client = Stack::plain(self.simulated).eras_of(self.version);
        of_client
            .chain(self.stack.eras_of(self.framework_version.filter(|_| !self.stack.is_plain())))
    }

    /// Whether its version is neither given nor implied by the framework's.
    pub(crate) fn lacks_version(&self) -> bool {
        self.version.is_none() && self.framework_version.is_none()
    }

    pub(crate) fn has(&self, key: Key) -> bool {
        let is_listed = self.stack.defaults.iter().any(|(listed, _)| *listed == key);
        match (self.knowledge, self.stack.client) {
            (Knowledge::Unknown, _) => true,
            (_, None) => is_listed || key == Key::ClientId,
            (_, Some(client)) => {
                is_listed
                    || (client.profile().has(key)
                        && self.eras().all(|era| !era.lacks.contains(&key)))
            }
        }
    }

    /// Those that differ from the newest version of its client. A later one prevails.
    pub(crate) fn defaults(&self) -> impl Iterator<Item = (Key, &'static str)> {
        let ungrouped = if self.has_group { &[] } else { self.stack.without_group };
        self.eras()
            .flat_map(|era| era.defaults)
            .chain(self.stack.defaults)
            .chain(ungrouped)
            .copied()
    }
}
