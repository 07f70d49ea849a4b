//! Which client a text is for. The spelling of its keys picks a family, and other words pick within it.

use super::names::{Kind, Meaning, Name, Style};
use crate::core::vocabulary::Client::{
    self, Aiokafka, Java, KafkaJs, KafkaPython, Librdkafka, Sarama,
};
use crate::core::vocabulary::Key;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clue {
    weight: u32,
    clients: &'static [Client],
    reason: &'static str,
}

const fn clue(weight: u32, clients: &'static [Client], reason: &'static str) -> Clue {
    Clue { weight, clients, reason }
}

const SPELLING: &str = "The keys are spelt as this client spells them.";
const NAMED: &str = "The text names this client, or one of its classes.";
const OWN_KEY: &str = "The text uses a key or a value that is typical of this client.";

pub const DUMP: Clue = clue(30, &[Java], "Java's client logs its settings in this form.");

pub const MAP: Clue = clue(
    4,
    &[Librdkafka],
    "The settings are a map with quoted, dotted keys, as librdkafka takes them.",
);
pub const PUT: Clue = clue(5, &[Java], "The keys are put into Java's properties.");
const RDKAFKA_VALUE: Clue = clue(3, &[Librdkafka], OWN_KEY);
/// Java's own values are class names, which count among the words.
const OWN_VALUES: [Clue; 1] = [RDKAFKA_VALUE];

/// Each with the first line that has it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clues {
    found: BTreeMap<Clue, usize>,
}

pub struct Verdict {
    /// Those that fit best: one if the text tells, and none if nothing in it points to any.
    pub clients: Vec<Client>,
    pub reason: &'static str,
    pub line: Option<usize>,
    /// It rests on more than the shape of the keys.
    pub is_named: bool,
}

pub fn in_name(name: &Name) -> Vec<Clue> {
    let is_telling = match name.meaning {
        Meaning::Consumer(key) => key != Key::ClientId,
        Meaning::GroupId | Meaning::Servers => true,
        Meaning::Extra(_) => matches!(name.kind, Kind::Only(_)),
        Meaning::Broker(_) | Meaning::Neighbour | Meaning::JavaKey => false,
    };
    let family: &[Client] = match (name.style, name.kind) {
        _ if !is_telling => return Vec::new(),
        (_, Kind::Only(client)) => only(client),
        (Style::Constant, _) => &[Java],
        (Style::Dotted | Style::Upper, _) => &[Java, Librdkafka],
        (Style::Dashed, _) => &[Java],
        (Style::Snake, Kind::Kafka) => &[KafkaPython, Aiokafka],
        (Style::Pascal, Kind::Kafka) => &[Librdkafka],
        (Style::Camel, Kind::Common) if name.meaning != Meaning::GroupId => &[KafkaJs],
        _ => return Vec::new(),
    };
    let mut clues = vec![clue(10, family, SPELLING)];
    clues.extend(match (name.meaning, name.style) {
        (Meaning::Consumer(Key::RebalanceTimeout), Style::Snake) => {
            Some(clue(3, &[Aiokafka], OWN_KEY))
        }
        (Meaning::Consumer(Key::MaxPollRecords), Style::Dotted | Style::Upper) => {
            Some(clue(2, &[Java], OWN_KEY))
        }
        _ => None,
    });
    if name.prefix == "consumer." {
        let reason = "Kafka Connect and Streams, which have this prefix, use Java's client.";
        clues.push(clue(5, &[Java], reason));
    }
    clues
}

/// For a value that only this client takes.
pub fn in_value(client: Client) -> Option<Clue> {
    OWN_VALUES.into_iter().find(|clue| clue.clients.contains(&client))
}

pub fn in_words(text: &str) -> impl Iterator<Item = Clue> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let python = ["kafka-python", "from kafka import"].iter().any(|words| text.contains(words));
    let words = text.split(move |c| !is_part(c)).filter(|word| word.len() >= 3);
    let clues = words.filter_map(|word| {
        Some(match word {
            "sarama" | "Sarama" => clue(9, &[Sarama], NAMED),
            "kafkajs" | "KafkaJS" | "eachMessage" | "eachBatch" => clue(9, &[KafkaJs], NAMED),
            "groupId" => clue(1, &[KafkaJs], SPELLING),
            "aiokafka" | "AIOKafkaConsumer" => clue(9, &[Aiokafka], NAMED),
            "KafkaConsumer" => clue(3, &[Java, KafkaPython], NAMED),
            "confluent_kafka" | "librdkafka" | "rdkafka" | "RdKafka" | "Rdkafka"
            | "rd_kafka_conf_set" | "SetKey" | "kcat" | "kafkacat" | "ConsumerBuilder" => {
                clue(9, &[Librdkafka], NAMED)
            }
            "apache" | "Properties" | "quarkus" | "akka" | "pekko" | "micronaut"
            | "ConsumerRecords" => clue(5, &[Java], NAMED),
            "jaas" | "truststore" => clue(3, &[Java], OWN_KEY),
            "deserializer" => clue(2, &[Java], OWN_KEY),
            "mechanisms" | "queued" | "eof" => RDKAFKA_VALUE,
            _ => return None,
        })
    });
    clues.chain(python.then_some(clue(8, &[KafkaPython], NAMED)))
}

impl Clues {
    pub fn add(&mut self, clue: Clue, line: usize) {
        self.found.entry(clue).or_insert(line);
    }

    /// `logged` is the client whose log lines stand in the same text.
    pub fn verdict(&self, logged: Option<Client>) -> Verdict {
        let logged =
            logged.map(|client| clue(25, only(client), "The log lines come from this client."));
        let of = |client: Client| {
            self.found.keys().chain(&logged).filter(move |clue| clue.clients.contains(&client))
        };
        let score = |client: Client| of(client).map(|clue| clue.weight).sum::<u32>();
        let best = Client::ALL.iter().map(|&client| score(client)).max().filter(|&best| best > 0);
        let clients: Vec<Client> =
            Client::ALL.iter().copied().filter(|&client| Some(score(client)) == best).collect();
        let telling = match clients[..] {
            [client] => of(client).max_by_key(|clue| (clue.clients.len() == 1, clue.weight)),
            _ => None,
        };
        let is_shape = |clue: &Clue| [SPELLING, OWN_KEY, MAP.reason].contains(&clue.reason);
        Verdict {
            is_named: telling.is_some() && of(clients[0]).any(|clue| !is_shape(clue)),
            clients,
            reason: telling
                .map_or("The text does not show which client it is for.", |clue| clue.reason),
            line: telling.and_then(|clue| self.found.get(clue).copied()),
        }
    }
}

fn only(client: Client) -> &'static [Client] {
    std::slice::from_ref(&Client::ALL[client as usize])
}
