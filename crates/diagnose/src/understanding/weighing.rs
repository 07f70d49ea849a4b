//! Sorts a consumer's keys among those in effect, the misplaced and the ignored.

use super::Understanding;
use crate::Answers;
use crate::consumers::Consumer;
use crate::core::vocabulary::{Key, Protocol};
use crate::edit::{Dialect, Knob, Placed};
use crate::scan::Found;
use crate::scan::block::{Block, Entry, Standing};
use crate::scan::hints::Hint;
use crate::scan::note::{Fact, Note};
use crate::scan::spot::Shape;
use crate::scan::tidy::Mark;
use crate::scan::values::Value;
use crate::stack::{Knowledge, Stack};

/// What a consumer logs is in force, whatever was written.
const LOGGED: Standing = Standing::InEffect { rank: u8::MAX };

/// Where one framework has two kinds of file, as Connect has, the kind that is named nearest to this note.
fn kind_of_file(note: &Note, kinds: &[&Note]) -> Option<&'static Stack> {
    let distance = |kind: &&&Note| {
        (
            kind.home.text != note.home.text,
            kind.home.paragraph != note.home.paragraph,
            // A connector may have a worker's converters too.
            matches!(kind.fact, Fact::Hint(Hint::Stack(kind)) if kind.otherwise.is_none()),
            kind.line.abs_diff(note.line),
        )
    };
    match kinds.iter().min_by_key(distance)?.fact {
        Fact::Hint(Hint::Stack(kind)) => Some(kind),
        _ => None,
    }
}

/// Whether this stack would never read the key, so that only the application's own code can hand it on.
fn is_applications(entry: &Entry, stack: &Stack) -> bool {
    let spot = entry.spot.as_ref();
    match spot.map(|spot| spot.dialect) {
        _ if stack.is_spring() => entry.is_prefixed,
        Some(Dialect::Environment) => stack.is_plain(),
        _ if stack.otherwise.is_some() => spot.is_some_and(|spot| {
            !matches!(spot.prefix.as_deref(), Some("" | "consumer." | "consumer.override."))
        }),
        _ => false,
    }
}

impl Understanding {
    pub(super) fn weigh_all(
        &mut self,
        consumer: &Consumer,
        dump: Option<&Block>,
        found: &Found,
        answers: &Answers,
    ) {
        let notes = consumer.written.as_ref().map_or(&[][..], |written| &written.notes);
        let is_kind = |note: &&Note| matches!(note.fact, Fact::Hint(Hint::Stack(kind)) if kind.title == self.stack().title);
        let kinds: Vec<&Note> = notes.iter().filter(is_kind).collect();
        for note in notes {
            let stack = kind_of_file(note, &kinds).unwrap_or(self.stack());
            self.weigh_note(note, stack, found.is_diff);
        }
        if let Some(dump) = dump {
            dump.entries
                .iter()
                .for_each(|entry| self.take(Entry { standing: LOGGED, ..entry.clone() }));
            let peers = consumer.dumps.iter().filter(|(_, other)| other != dump);
            peers
                .filter_map(|(_, peer)| peer.get(Key::Strategy))
                .for_each(|entry| self.note_assignors(entry));
        }
        if let Some((time, line)) =
            consumer.log.poll_interval().filter(|_| !self.stack().doubles_deadline)
        {
            self.take(Entry::logged(Key::MaxPollInterval, time.min(i32::MAX as u64), line, LOGGED));
        }
        if found.looks_dumped || dump.is_some() {
            self.drop_other_protocol(answers);
        }
    }

    fn weigh_note(&mut self, note: &Note, stack: &'static Stack, is_diff: bool) {
        let knob = match &note.fact {
            Fact::Setting(entry) => return self.weigh(entry, stack, is_diff),
            Fact::Extra(extra, value) => {
                self.extras.push((*extra, *value, note.line));
                Some(Knob::Extra(*extra))
            }
            Fact::Group(_) => Some(Knob::Group),
            Fact::JavaKey(name) => Some(Knob::Foreign(name)),
            Fact::Neighbour | Fact::Hint(_) => None,
            Fact::Clue(_) | Fact::Import => return,
        };
        if let Some(spot) = note.spot.clone().filter(|_| stack == self.stack()) {
            self.layout.placed.push(Placed { knob, spot, rank: Some(0) });
        }
    }

    fn weigh(&mut self, entry: &Entry, stack: &'static Stack, is_diff: bool) {
        if entry.mark == Mark::Minus || (entry.mark == Mark::Dash && is_diff) {
            self.note_assignors(entry);
            return self.ignore(entry, "The diff removes it.");
        }
        let client = self.identity.simulated;
        let alias = stack.aliases.iter().find(|(from, _)| *from == entry.key);
        let mut entry = Entry { key: alias.map_or(entry.key, |&(_, to)| to), ..entry.clone() };
        entry.is_custom |= is_applications(&entry, stack);
        match self.standing(&entry, stack) {
            Ok(standing) => entry.standing = standing,
            Err(why) => return self.ignore(&entry, why),
        }
        let has_key = self.identity.has(entry.key);
        let rank = match entry.standing {
            Standing::InEffect { rank } if has_key => Some(rank),
            Standing::InEffect { .. } | Standing::NoEffect(_) => None,
        };
        let placed = entry.spot.clone().map(|spot| Placed {
            knob: Some(Knob::Consumer(entry.key)),
            spot,
            rank,
        });
        self.layout.placed.extend(placed);
        if !has_key {
            let title = if stack.client.is_some() { client.title() } else { stack.title };
            let which = if stack.client.is_some() && client.profile().has(entry.key) {
                "This version of "
            } else {
                ""
            };
            self.ignore(&entry, format!("{which}{title} has no such setting."));
            self.lacking.push(entry);
        } else if let Standing::NoEffect(why) = entry.standing {
            self.ignore(&entry, format!("It has no effect: {why}."));
            self.misplaced.push(entry);
        } else {
            self.take(entry);
        }
    }

    /// Whether it reaches the consumer in this stack, or why it is not meant to.
    fn standing(&self, entry: &Entry, stack: &Stack) -> Result<Standing, String> {
        let client = self.identity.simulated;
        let dialect = entry.spot.as_ref().map(|spot| spot.dialect);
        if self.identity.knowledge == Knowledge::Unknown {
            return Ok(Standing::InEffect { rank: 0 });
        }
        if stack.fixes.contains(&entry.key) {
            return Err(format!("{} decides this itself.", stack.title));
        }
        let levels = entry.spot.as_ref().and_then(|spot| spot.levels.as_ref());
        if stack.name == "spring-cloud-stream"
            && (entry.key, &entry.value) == (Key::AutoCommit, &Value::Known("true".into()))
            && levels.is_some_and(|levels| !levels.ends_with(".consumer.configuration."))
        {
            return Err("Spring Cloud Stream turns it off, unless a binding turns it on.".into());
        }
        let library = self.identity.library();
        let is_topic_refresh = entry.row == "topic.metadata.refresh.interval.ms";
        if entry.key == Key::MetadataMaxAge && is_topic_refresh != library.has_topic_refresh_key {
            return Err(format!("{} refreshes its metadata by another setting.", client.title()));
        }
        let is_python = Dialect::Python.suits(client);
        if is_python && dialect.is_none() && entry.key.is_time() && !entry.row.ends_with(".ms") {
            return Err(format!("{} has no setting of this name.", client.title()));
        }
        if levels.is_some() && self.identity.eras().any(|era| era.lacks_names.contains(&entry.row))
        {
            return Ok(Standing::NoEffect("Spring Boot reads this key only from version 3.5 on"));
        }
        let reach = stack.prefixes.iter().position(|prefix| *prefix == entry.scope);
        let has_strange_prefix = entry.spot.as_ref().is_some_and(|spot| spot.prefix.is_none());
        Ok(match (entry.standing, reach, stack.otherwise) {
            (Standing::NoEffect(_), ..)
                if dialect == Some(Dialect::JavaScript) && !library.reads_options_per_call =>
            {
                Standing::InEffect { rank: 0 }
            }
            (Standing::InEffect { .. }, ..) if stack.is_spring() && entry.is_custom => {
                Standing::InEffect { rank: 0 }
            }
            (standing, ..) if stack.prefixes.is_empty() => standing,
            (Standing::InEffect { rank }, Some(index), _) => {
                // A connector's own keys prevail over its worker's.
                let bonus = stack.prefixes.len() - index + usize::from(stack.otherwise.is_some());
                Standing::InEffect { rank: rank + bonus as u8 }
            }
            (standing @ Standing::NoEffect(_), Some(_), _) => standing,
            // Some connectors have consumers of their own, under a prefix of their own.
            (_, None, Some(why)) if entry.key != Key::ClientId && !has_strange_prefix => {
                Standing::NoEffect(why)
            }
            (_, None, _) => return Err("It is not a setting of this consumer.".into()),
        })
    }

    fn take(&mut self, entry: Entry) {
        let rank =
            |entry: &Entry| if let Standing::InEffect { rank } = entry.standing { rank } else { 0 };
        let Some(rival) = self.in_effect.iter_mut().find(|rival| rival.key == entry.key) else {
            return self.in_effect.push(entry);
        };
        let mut loser = entry;
        if rank(&loser) >= rank(rival) {
            std::mem::swap(rival, &mut loser);
        }
        if loser.value == rival.value || loser.line == rival.line {
            return;
        }
        let is_statement = |entry: &Entry| {
            entry
                .spot
                .as_ref()
                .is_some_and(|spot| spot.dialect.is_code() && spot.shape == Shape::Statement)
        };
        if is_statement(rival) && is_statement(&loser) && rank(rival) == rank(&loser) {
            // They may be in two branches.
            rival.value = Value::Unknown;
            let why = format!(
                "Line {} sets it too, and only the code shows which value is used.",
                rival.line
            );
            return self.ignore(&loser, why);
        }
        let (line, is_logged) = (rival.line, rival.standing == LOGGED && loser.standing != LOGGED);
        if is_logged && matches!(loser.value, Value::Known(_)) {
            self.notes.push(format!(
                "The {} that the consumer logged in line {line} differs from the one set in line {}, so that setting did not reach the consumer.",
                loser.key, loser.line
            ));
        }
        self.ignore(&loser, format!("Line {line} overrides it."));
    }

    fn note_assignors(&mut self, entry: &Entry) {
        if let (Key::Strategy, Value::Known(list)) = (entry.key, &entry.value) {
            self.other_assignors.push((list.clone(), entry.line));
        }
    }

    /// A dump lists the defaults of both protocols, which the client would refuse if they were set.
    fn drop_other_protocol(&mut self, answers: &Answers) {
        let corrected = answers.corrections.iter().map(|(key, value)| (*key, value));
        let mut values =
            corrected.chain(self.in_effect.iter().map(|entry| (entry.key, &entry.value)));
        let protocol = match values.find(|(key, _)| *key == Key::Protocol) {
            Some((_, Value::Known(name))) if name == "consumer" => Protocol::Consumer,
            _ => Protocol::Classic,
        };
        for entry in std::mem::take(&mut self.in_effect) {
            if entry.key.applies_to(protocol) {
                self.in_effect.push(entry);
            } else if entry.value != Value::Unset {
                self.ignore(&entry, "The client logs it, but this group protocol does not use it.");
            }
        }
    }
}
