//! Decides what to keep of a name and its value.

use super::block::{BrokerSetting, Entry, Standing};
use super::cursor::{LONGEST_VALUE, Separator, name_length, value_extent};
use super::dump::Dump;
use super::hints::{self, Hint};
use super::levels::{Call, Place, place, spring_levels};
use super::names::{Extra, Kind, Meaning, Name, Style, look_up};
use super::note::{Claim, Fact, Owner, free_words};
use super::numbers::amount;
use super::pairs::{Context, Pair};
use super::secrets::{is_familiar, is_secret, may_show};
use super::spot::Spot;
use super::tidy::Mark;
use super::values::{self, Unit, Value};
use super::{Scanner, clues};
use crate::core::vocabulary::Key;
use crate::edit::Dialect;
use crate::name::Name as Hashed;
use crate::stack::Stack;

const MOST_CONSTANTS: usize = 200;
const NO_EFFECT: &str = "It has no bearing on how the group behaves, or is not simulated.";

impl Scanner {
    pub(super) fn pair(&mut self, pair: &Pair, value: &str, context: &mut Context) {
        let Some(name) = look_up(&pair.full) else { return self.other_pair(pair, value, context) };
        let value = if value.len() > LONGEST_VALUE { "…" } else { value };
        // After a missing opening quote, or in Markdown.
        let value = if value.contains('$') { value } else { value.trim_matches('`') };
        let value = if value.matches(['"', '\'']).count() == 1 {
            value.trim_end_matches(['"', '\''])
        } else {
            value
        };
        let (line, place) = (context.line, place(&name, pair.call));
        self.remember(pair, value, context);
        if context.is_logged && (name.style != Style::Dotted || name.kind == Kind::Common) {
            return;
        }
        let shown = if is_familiar(&pair.name) { &pair.name } else { name.row };
        if context.is_commented || place == Place::Foreign {
            if matches!(pair.separator, Separator::Equals | Separator::Colon | Separator::Comma)
                && !context.is_logged
            {
                let why = if context.is_commented {
                    "It is commented out."
                } else {
                    "It is not a setting of this consumer."
                };
                self.found.is_kafka |= !context.is_commented && name.meaning == Meaning::Servers;
                self.found.ignore(shown, line, why);
            }
            return;
        }
        let (fact, why) = match name.meaning {
            Meaning::Consumer(key) => {
                return self.consumer_setting(key, &name, place, pair, value, context);
            }
            _ if context.mark == Mark::Minus => (None, "The diff removes it."),
            Meaning::Broker(key) => {
                let value =
                    values::number(value, key.is_time().then_some(Unit::Millis), &self.constants);
                let is_prose = context.is_logged
                    || matches!(pair.separator, Separator::Loose | Separator::Bracket);
                if value.is_some() || !is_prose {
                    self.found.brokers.retain(|other| other.key != key);
                    self.found.brokers.push(BrokerSetting { key, value, line: Some(line) });
                    self.found.cover(line);
                }
                return;
            }
            Meaning::Extra(Extra::KafkaVersion) if !is_saramas_version(&name, value) => {
                return self.other_pair(pair, value, context);
            }
            Meaning::Extra(extra) => {
                (Some(Fact::Extra(extra, self.extra(extra, &name, value))), use_of(extra))
            }
            Meaning::GroupId => {
                let claim = claim(&name, pair, value);
                if let Some(Dump::Consumer(block)) = &mut self.dump {
                    block.group = claim.name.filter(|_| value != "null");
                }
                let is_streams = name.row == "application.id" && is_streams_id(&name, pair);
                if let Some(streams) = Stack::named("kafka-streams").filter(|_| is_streams) {
                    self.note(line, owner(&name, pair), Fact::Hint(Hint::Stack(streams)), None);
                }
                let is_ours = is_streams || name.row != "application.id";
                (is_ours.then_some(Fact::Group(claim)), "It is used only to tell groups apart.")
            }
            Meaning::Servers | Meaning::Neighbour => (Some(Fact::Neighbour), NO_EFFECT),
            Meaning::JavaKey => (Some(Fact::JavaKey(name.row)), NO_EFFECT),
        };
        if let Some(fact) = fact.filter(|_| !context.is_logged && self.dump.is_none()) {
            let mut spot = pair.spot.clone();
            if let (Some(spot), Fact::Extra(_, Some(_))) = (&mut spot, &fact) {
                show_value(spot, value);
            }
            self.found.is_kafka |= name.kind == Kind::Kafka && name.meaning != Meaning::JavaKey;
            self.note_shape(&name, pair, context);
            self.note(line, owner(&name, pair), fact, spot);
        }
        self.found.ignore(shown, line, why);
    }

    fn extra(&self, extra: Extra, name: &Name, text: &str) -> Option<u64> {
        match extra {
            Extra::OffsetStore => {
                match values::read(Key::AutoCommit, text, Unit::Millis, false, &self.constants) {
                    Value::Known(stores) => Some(u64::from(stores == "true")),
                    _ => None,
                }
            }
            Extra::AnswerTimeout | Extra::IdleTimeout => {
                values::number(text, Some(Unit::of(name, false)), &self.constants)
            }
            Extra::KafkaVersion => {
                let mut parts = text.strip_prefix("sarama.V")?.split('_').map(str::parse::<u8>);
                let [major, minor] = [parts.next()?.ok()?, parts.next()?.ok()?].map(u64::from);
                Some(100 * major + minor)
            }
            Extra::Concurrency | Extra::ChannelBuffer | Extra::OffsetsReplicas => {
                values::number(text, None, &self.constants)
            }
        }
    }

    fn consumer_setting(
        &mut self,
        key: Key,
        name: &Name,
        place: Place,
        pair: &Pair,
        text: &str,
        context: &Context,
    ) {
        let unit = Unit::of(name, pair.quote.is_some());
        let mut value = values::read(key, text, unit, !pair.is_plain, &self.constants);
        // kafka-go takes a zero for its default.
        if text == "0" && pair.spot.as_ref().is_some_and(|spot| spot.dialect == Dialect::Go) {
            value = Value::Unset;
        }
        let is_id = matches!(key, Key::InstanceId | Key::ClientId);
        let is_prose = context.is_logged
            || matches!(pair.separator, Separator::Loose | Separator::Bracket)
            || (pair.is_plain && matches!(pair.separator, Separator::Arrow(_)));
        if (is_prose && (is_id || value == Value::Unknown))
            || matches!(self.dump, Some(Dump::Broker))
        {
            return;
        }
        if is_id && context.is_hushed && !context.is_inner && self.skip.is_some() {
            value = Value::Unknown;
        }
        self.found.looks_dumped |= pair.is_plain && (text == "null" || text.starts_with("[class "));
        let mut spot = pair.spot.clone();
        match (&mut spot, &value) {
            (Some(spot), Value::Known(_)) => show_value(spot, text),
            (Some(spot), Value::Fallback(_)) => narrow_to_fallback(spot, text),
            _ => {}
        }
        let is_springs = spring_levels(name.prefix).is_some();
        let is_worded = name.style == Style::Dotted || is_springs;
        let is_in_file =
            !is_springs && (pair.is_plain || self.levels.is_in_yaml() && self.calls.is_empty());
        let entry = Entry {
            key,
            name: if is_familiar(&pair.name) && pair.name.len() >= name.row.len() / 2 {
                pair.name.clone()
            } else if name.is_misspelt {
                pair.full[name.prefix.len()..].into()
            } else {
                name.row.into()
            },
            row: name.row,
            value,
            line: context.line,
            standing: match place {
                Place::NoEffect(why) => Standing::NoEffect(why),
                Place::InEffect { rank } if !context.is_logged => Standing::InEffect { rank },
                _ => Standing::InEffect { rank: 0 },
            },
            mark: context.mark,
            spot,
            scope: scope(name, pair),
            is_misspelt: name.is_misspelt,
            is_custom: is_variable(name, pair)
                || (is_in_file && !free_words(written_prefix(name, pair)).is_empty()),
            is_prefixed: is_in_file && !name.prefix.is_empty(),
            value_for: values::only_for(key, text).filter(|_| is_worded),
        };
        self.found.cover(context.line);
        if let Some(Dump::Consumer(block)) = &mut self.dump {
            return block.set(entry);
        }
        self.note_shape(name, pair, context);
        let owner = owner(name, pair);
        if let Some(clue) = entry.value_for.and_then(clues::in_value) {
            self.note(context.line, owner, Fact::Clue(clue), None);
        }
        self.note(context.line, owner, Fact::Setting(Box::new(entry)), None);
    }

    fn note_shape(&mut self, name: &Name, pair: &Pair, context: &Context) {
        self.found.is_diff |= context.mark == Mark::Plus;
        let mut clues = if is_variable(name, pair) { Vec::new() } else { clues::in_name(name) };
        if name.style == Style::Dotted && pair.quote.is_some() && !pair.is_plain {
            let is_java = pair.opener.ends_with(".put")
                || pair.opener.ends_with("Property")
                || matches!(pair.separator, Separator::Arrow(" -> " | " to "));
            if is_java {
                clues.push(clues::PUT);
            } else if pair.separator != Separator::Comma || pair.opener.ends_with("set") {
                clues.push(clues::MAP);
            }
        }
        let is_logstash = pair.spot.as_ref().is_some_and(|spot| spot.dialect == Dialect::Logstash);
        let stack = Stack::named("logstash").filter(|_| is_logstash);
        let facts = clues.into_iter().map(Fact::Clue);
        for fact in facts.chain(stack.map(|stack| Fact::Hint(Hint::Stack(stack)))) {
            self.note(context.line, owner(name, pair), fact, None);
        }
    }

    /// A number with a name may be a setting's value further down.
    fn remember(&mut self, pair: &Pair, rest: &str, context: &Context) {
        let is_variable = pair.separator == Separator::Equals
            && pair.quote.is_none()
            && !pair.name.contains(['.', '-']);
        if !is_variable
            || context.is_commented
            || context.is_logged
            || context.is_hushed
            || is_secret(&pair.name)
        {
            return;
        }
        let head = rest.get(..rest.len().min(80)).unwrap_or_default();
        match amount(head[..value_extent(head, false).length].trim_end(), &self.constants) {
            Some(amount) if self.constants.len() < MOST_CONSTANTS => {
                self.constants.insert(pair.name.clone(), amount)
            }
            _ => self.constants.remove(&pair.name),
        };
    }

    pub(super) fn other_pair(&mut self, pair: &Pair, rest: &str, context: &Context) {
        self.remember(pair, rest, context);
        let (document, line) = (self.home.document, context.line);
        if let (Some(Call::Listener(start)), "topics") = (pair.call, pair.name.as_str()) {
            let topics = hints::subscription(&rest[..value_extent(rest, false).length]);
            if let Some(topics) = topics.filter(|_| !context.is_commented) {
                let fact = Fact::Hint(Hint::Subscription(topics));
                self.note(line, Some(Owner::of_listener(start)), fact, None);
            }
        }
        if !context.is_commented && self.found.profiles.pair(&pair.full, rest, document, line) {
            return self.found.cover(line);
        }
        if context.is_hushed
            || context.is_commented
            || context.is_logged
            || matches!(self.dump, Some(Dump::Broker))
        {
            return;
        }
        self.found.looks_dumped |=
            rest == "null" && pair.is_plain && pair.separator == Separator::Equals;
        // Base64 ends in `=`, and code makes objects.
        let callee = rest.trim_start_matches("new ").trim_start_matches("await ");
        let makes_object =
            callee[name_length(callee)..].starts_with(['(', '<']) && !context.has_had_pair;
        let is_setting = pair.quote.is_some()
            || (!makes_object && (pair.name.contains('.') || !rest.is_empty()));
        if !is_setting || !self.found.has_room_for(&pair.name) {
            return;
        }
        let why = match () {
            _ if is_secret(&pair.name) => {
                "It may hold a secret, and has no bearing on how the group behaves."
            }
            _ if pair.name.ends_with("MaxProcessingTime") => {
                "It only pauses fetching. Sarama has no poll deadline."
            }
            _ if pair.name.ends_with("auto.commit.enable") => {
                "It is the old consumer's name for enable.auto.commit."
            }
            _ => NO_EFFECT,
        };
        // A receiver's name is the writer's own word.
        let without_receiver = pair.name.split_once('.').map_or("", |(_, field)| field);
        if may_show(&pair.name, !context.has_had_pair) {
            self.found.ignore(&pair.name, context.line, why);
        } else if without_receiver.contains(|c: char| c.is_ascii_uppercase())
            && may_show(without_receiver, false)
        {
            self.found.ignore(without_receiver, context.line, why);
        } else {
            self.found.pass_over(context.line);
        }
    }
}

fn use_of(extra: Extra) -> &'static str {
    match extra {
        Extra::Concurrency => {
            "It is not a Kafka setting. It is used only to count the threads or tasks."
        }
        Extra::OffsetStore => {
            "If it is false, the simulation assumes that the application commits after processing."
        }
        Extra::AnswerTimeout => {
            "It is simulated only for Sarama's joins. A fix changes it only if the client requires that."
        }
        Extra::IdleTimeout | Extra::KafkaVersion => {
            "It is not simulated. A fix changes it only if the client requires that."
        }
        Extra::ChannelBuffer | Extra::OffsetsReplicas => "It is not simulated.",
    }
}

/// As in `sessionTimeout = 5`, which any language may have.
fn is_variable(name: &Name, pair: &Pair) -> bool {
    name.style == Style::Camel
        && pair.separator == Separator::Equals
        && !matches!(pair.call, Some(Call::Listener(_) | Call::Consumer))
}

fn owner(name: &Name, pair: &Pair) -> Option<Owner> {
    if let Some(Call::Listener(line)) = pair.call {
        return Some(Owner::of_listener(line));
    }
    let receiver = pair.opener.rsplit_once('.').map_or("", |(receiver, _)| receiver);
    match name.style {
        _ if pair.opener.ends_with("Prefix") => None,
        Style::Constant => Owner::of(receiver),
        _ => Owner::of(&[name.prefix, receiver].concat()),
    }
}

/// An environment variable's name does not go on from the levels above it.
fn written_prefix<'a>(name: &Name<'a>, pair: &Pair) -> &'a str {
    match name.style {
        Style::Upper => name.prefix.get(pair.full.len() - pair.name.len()..).unwrap_or_default(),
        _ => name.prefix,
    }
}

fn scope(name: &Name, pair: &Pair) -> &'static str {
    let wrapped = match pair.opener.rsplit('.').next() {
        Some("mainConsumerPrefix") => "main.consumer.",
        Some("consumerPrefix") => "consumer.",
        _ => "",
    };
    let prefix = format!(".{}{wrapped}", name.prefix.to_ascii_lowercase().replace('_', "."));
    let scopes = ["consumer.override.", "main.consumer.", "consumer."];
    scopes.into_iter().find(|scope| prefix.ends_with(&format!(".{scope}"))).unwrap_or_default()
}

fn claim(name: &Name, pair: &Pair, value: &str) -> Claim {
    let text = values::unquoted(value).or(Some(value).filter(|_| pair.is_plain));
    let text = text.filter(|text| !text.is_empty() && !text.contains(['*', '<', '…']));
    let is_placeholder = |text: &str| text.contains(['$', '{', '%']);
    Claim {
        // In code, a placeholder only hands on what a file has said.
        name: text.filter(|text| pair.is_plain || !is_placeholder(text)).map(Hashed::of),
        is_literal: text.is_some_and(|text| !is_placeholder(text)),
        is_kafkas: name.kind == Kind::Kafka
            || matches!(name.style, Style::Dotted | Style::Constant)
            || matches!(pair.call, Some(Call::Consumer | Call::Listener(_)))
            || pair.full.to_ascii_lowercase().contains("kafka"),
    }
}

fn is_streams_id(name: &Name, pair: &Pair) -> bool {
    name.style == Style::Constant
        || pair.full == "application.id"
        || pair.full.to_ascii_lowercase().contains("streams")
}

fn is_saramas_version(name: &Name, value: &str) -> bool {
    let receiver = name.prefix.to_ascii_lowercase();
    value.starts_with("sarama.")
        || (!value.starts_with('"') && ["conf", "cfg"].iter().any(|word| receiver.contains(word)))
}

/// A value that was worked out is made of numbers, units and fixed words.
fn show_value(spot: &mut Spot, text: &str) {
    let has_remark = text.split(' ').count() > 12 || is_secret(text);
    spot.old = (spot.start.line == spot.end.line && !has_remark).then(|| text.into());
}

/// A fix keeps the variable, and changes what it falls back on.
fn narrow_to_fallback(spot: &mut Spot, text: &str) {
    let is_whole =
        spot.start.line == spot.end.line && spot.value_column + text.len() == spot.end.column;
    if let Some(range) = values::fallback(text).filter(|_| is_whole && !is_secret(text)) {
        let (old, tail) = (&text[range.clone()], &text[range.end..]);
        spot.end.column -= tail.len();
        spot.value_column += range.start;
        spot.value_quote = old.chars().next().filter(|first| "\"'".contains(*first));
        spot.fallback = (text[..range.start].into(), tail.into());
        spot.old = Some(old.into());
    }
}
