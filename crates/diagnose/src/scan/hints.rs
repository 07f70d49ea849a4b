//! What a line tells besides its settings: the stack, a version, how the application takes its records.

use crate::name::Name;
use crate::stack::{STACKS, Stack, Version};
use aho_corasick::{AhoCorasick, MatchKind};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hint {
    Stack(&'static Stack),
    Version(&'static Stack, Version),
    Habit(Habit),
    /// It takes so many records at once.
    Batch(u64),
    /// Code or a manifest that makes one consumer. A second of the same kind makes another.
    Constructor(&'static str),
    /// Where a further set of settings may begin.
    Opener,
    Subscription(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Consumes,
    Produces,
    /// A connector that only writes to Kafka, and one that reads from it.
    IsSource,
    IsSink,
    TakesOne,
    TakesMany,
    CallsHeartbeat,
    HasTimer,
    /// A Sarama handler that returns as soon as its session ends.
    WatchesSession,
    /// One that first empties its channel.
    EmptiesChannel,
    Pauses,
    Subscribes,
    PicksPartitions,
    /// It takes further settings from a file or a variable.
    LoadsMore,
    /// kafka-python is told that the brokers are older than 3.0.
    NamesOldBrokers,
    /// Spring's consumers are made from a map of the application's own.
    HasOwnFactory,
    UsesBootsProperties,
}

use Habit::*;

#[rustfmt::skip]
const HABITS: &[(Habit, &[&str])] = &[
    (Consumes, &["messaging.incoming.", "spring.kafka.consumer.", "@KafkaListener", "KafkaStreams(", "Karafka::App", "NewConsumerGroup(", "topics =>", "KafkaConsumer(", "KafkaConsumer<", ".consumer({", "ReaderConfig{", "kgo.ConsumerGroup("]),
    (Produces, &["roducer"]),
    (IsSource, &["SourceConnector", "io.debezium.connector.", "DatagenConnector", "topic.prefix"]),
    (IsSink, &["SinkConnector"]),
    (TakesOne, &[".poll(", ".Poll(", ".Consume(", ".ReadMessage(", "consumer_poll(", ".recv()", "eachMessage", "@EventPattern", "@MessagePattern", "async for ", ".getone("]),
    (TakesMany, &[".consume(", "consume_batch", ".getmany(", "eachBatch"]),
    (CallsHeartbeat, &["heartbeat()", "getHeartbeat", "(heartbeat,"]),
    (HasTimer, &["setInterval("]),
    (WatchesSession, &["Context().Done()"]),
    (EmptiesChannel, &["range claim.Messages()"]),
    (Pauses, &[".pause(", ".Pause(", "async-acks", "setAsyncAcks"]),
    (Subscribes, &[".subscribe(", ".Subscribe", "_subscribe("]),
    (PicksPartitions, &["onsumer.assign(", "onsumer.Assign(", ".ConsumePartition("]),
    (LoadsMore, &["rops.load(", "roperties.load(", "loadConfig(", "loadProperties(", "rops.putAll(", "roperties.putAll(", "onfig.putAll(", "conf.update(", "config.update("]),
    (NamesOldBrokers, &["api_version=(0", "api_version=(1", "api_version=(2"]),
    (HasOwnFactory, &["new DefaultKafkaConsumerFactory"]),
    (UsesBootsProperties, &["buildConsumerProperties"]),
];

/// It makes a producer just as well.
pub const SARAMAS_CONSTRUCTOR: &str = "sarama.NewConfig(";
pub const CONNECTORS_CONSTRUCTOR: &str = "connector.class";
#[rustfmt::skip]
const CONSTRUCTORS: &[&str] = &[
    "KafkaConsumer(", ".consumer(", "Consumer({", "ReaderConfig{", "kgo.NewClient(", "new ConsumerConfig", "kafka {",
    "kind: Deployment", "kind: StatefulSet", SARAMAS_CONSTRUCTOR, CONNECTORS_CONSTRUCTOR,
];
/// What a library's own class has before `Consumer(` or `KafkaConsumer(`.
const CLASS_PREFIXES: [&str; 4] = ["", "AIO", "Deserializing", "Avro"];
const OPENERS: &[&str] = &["Properties(", "new HashMap", "Map.of(", "mapOf(", " = {", "ConfigMap{"];

#[derive(Clone, Copy)]
enum Pattern {
    Plain(Hint),
    Package(&'static Stack),
    Subscribe,
    Spread,
}

static PATTERNS: LazyLock<(AhoCorasick, Vec<Pattern>)> = LazyLock::new(|| {
    let mut rows: Vec<(&str, Pattern)> = vec![
        (".subscribe(", Pattern::Subscribe),
        ("**", Pattern::Spread),
        ("...", Pattern::Spread),
    ];
    for stack in STACKS {
        rows.extend(stack.signs.iter().map(|&sign| (sign, Pattern::Plain(Hint::Stack(stack)))));
        rows.extend(stack.packages.iter().map(|&name| (name, Pattern::Package(stack))));
    }
    for &(habit, signs) in HABITS {
        rows.extend(signs.iter().map(|&sign| (sign, Pattern::Plain(Hint::Habit(habit)))));
    }
    rows.extend(CONSTRUCTORS.iter().map(|&sign| (sign, Pattern::Plain(Hint::Constructor(sign)))));
    rows.extend(OPENERS.iter().map(|&sign| (sign, Pattern::Plain(Hint::Opener))));
    let (texts, patterns): (Vec<&str>, Vec<Pattern>) = rows.into_iter().unzip();
    let finder = AhoCorasick::builder().match_kind(MatchKind::Standard).build(texts);
    (finder.expect("the patterns are few and short"), patterns)
});

/// Finds hints, also where a version stands in the line after its package, as Maven has it.
#[derive(Default)]
pub struct Hinter {
    package: Option<&'static Stack>,
}

impl Hinter {
    /// Of a line that `is_logged`, only the stack and the version count.
    pub fn line(&mut self, text: &str, is_logged: bool) -> Vec<Hint> {
        let (finder, patterns) = &*PATTERNS;
        let mut hints = Vec::new();
        if let Some((stack, (_, rest))) = self.package.take().zip(text.split_once("<version>")) {
            hints.extend(Version::at_start(rest).map(|version| Hint::Version(stack, version)));
        }
        for found in finder.find_overlapping_iter(text) {
            let (sign, rest) = (&text[found.range()], &text[found.end()..]);
            let hint = match patterns[found.pattern()] {
                // In a person's own words, that is the brokers' version.
                Pattern::Package(_) if sign == "Kafka version" && !is_logged => None,
                Pattern::Package(stack) => {
                    self.package = rest.starts_with("</artifactId>").then_some(stack);
                    version_after(rest).map(|version| Hint::Version(stack, version))
                }
                Pattern::Plain(hint @ Hint::Stack(_)) => Some(hint),
                _ if is_logged => None,
                Pattern::Plain(Hint::Constructor("KafkaConsumer(" | "Consumer({"))
                    if !CLASS_PREFIXES.contains(&last_word(&text[..found.start()])) =>
                {
                    None
                }
                Pattern::Plain(Hint::Habit(TakesMany)) => Some(batch(sign, rest)),
                Pattern::Plain(hint) => Some(hint),
                Pattern::Subscribe => subscription(rest).map(Hint::Subscription),
                Pattern::Spread => (spreads_settings(rest) && !text.contains("def "))
                    .then_some(Hint::Habit(LoadsMore)),
            };
            hints.extend(hint.filter(|hint| !hints.contains(hint)));
        }
        hints
    }
}

/// Whether this follows the mark in Python's `**config,` or JavaScript's `...options }`.
fn spreads_settings(rest: &str) -> bool {
    let after = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "._".contains(c));
    let name = rest[..rest.len() - after.len()].to_ascii_lowercase();
    ["conf", "cfg", "opt", "setting", "prop", "kw", "param"].iter().any(|word| name.contains(word))
        && after.trim_start().chars().next().is_none_or(|next| ",)}".contains(next))
}

fn last_word(text: &str) -> &str {
    text.rsplit(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default()
}

/// A lower bound, as in `>=2.0`, tells no version.
fn version_after(mut rest: &str) -> Option<Version> {
    const BETWEEN: &[char] = &[' ', ':', '=', '"', '\'', '-', '@', '^', '~', '(', ')', '/', 'v'];
    for _ in 0..2 {
        let words = ["</artifactId><version>", "version", "Version"];
        rest = rest.trim_start_matches(&BETWEEN[..BETWEEN.len() - 1]);
        rest = words.iter().find_map(|word| rest.strip_prefix(word)).unwrap_or(rest);
    }
    Version::at_start(rest.trim_start_matches(BETWEEN))
}

/// The size in `consume(500)`, `consume(num_messages=500)` or `getmany(max_records=500)`.
fn batch(call: &str, arguments: &str) -> Hint {
    let arguments = arguments.split(')').next().unwrap_or_default();
    let named = ["num_messages", "max_records"].iter().find_map(|name| arguments.split_once(name));
    let first = (call == ".consume(").then_some(arguments);
    let size = named.map(|(_, rest)| rest.trim_start_matches([' ', '='])).or(first);
    let size = size.and_then(|size| size.split(',').next()?.trim().replace('_', "").parse().ok());
    match size {
        Some(size @ 1..) => Hint::Batch(size),
        _ => Hint::Habit(TakesMany),
    }
}

/// Only topics that are written out tell one subscription from another.
pub fn subscription(arguments: &str) -> Option<Name> {
    let mut topics: Vec<&str> = arguments.split(['\'', '"']).skip(1).step_by(2).collect();
    topics.sort_unstable();
    (!topics.is_empty()).then(|| Name::of(&topics.join(",")))
}
