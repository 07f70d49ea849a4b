//! Which client a text is for. The spelling of its keys picks a family, and other words pick within it.

use super::names::{Kind, Meaning, Name, Style};
use crate::core::vocabulary::Client::{
    self, Aiokafka, Java, KafkaJs, KafkaPython, Librdkafka, Sarama,
};
use crate::core::vocabulary::Key;
use std::collections::BTreeSet;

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
const OWN_KEY: &str = "A key or a value is one that this client has.";

pub const DUMP: Clue = clue(30, &[Java], "Java's client logs its settings in this form.");
pub const SPRING: Clue = clue(20, &[Java], "Spring uses Java's client.");
pub const MAP: Clue =
    clue(4, &[Librdkafka], "Quoted, dotted keys in a map are how librdkafka is set up.");
pub const PUT: Clue = clue(5, &[Java], "The keys are put into Java's properties.");
const RDKAFKA_VALUE: Clue = clue(3, &[Librdkafka], OWN_KEY);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clues {
    found: BTreeSet<Clue>,
    /// A client that has no profile, and the most similar one that has.
    stranger: Option<(&'static str, Client)>,
}

pub struct Verdict {
    pub client: Option<Client>,
    /// What to simulate, even if the text does not tell.
    pub nearest: Client,
    pub reason: &'static str,
}

impl Clues {
    pub fn add(&mut self, clue: Clue) {
        self.found.insert(clue);
    }

    pub fn has(&self, clue: Clue) -> bool {
        self.found.contains(&clue)
    }

    pub fn name(&mut self, name: &Name) {
        let is_telling = !matches!(
            name.meaning,
            Meaning::Broker(_) | Meaning::Concurrency | Meaning::Consumer(Key::ClientId)
        );
        let family: &[Client] = match (name.style, name.kind) {
            _ if !is_telling => return,
            (_, Kind::Only(client)) => only(client),
            (Style::Constant, _) => &[Java],
            (Style::Dotted | Style::Upper, _) => &[Java, Librdkafka],
            (Style::Dashed, _) => &[Java],
            (Style::Snake, Kind::Kafka) => &[KafkaPython, Aiokafka],
            (Style::Pascal, _) if name.prefix.ends_with("Consumer.") => &[Sarama],
            (Style::Pascal, Kind::Kafka) => &[Librdkafka],
            (Style::Camel, Kind::Common) if name.meaning != Meaning::GroupId => &[KafkaJs],
            _ => return,
        };
        self.add(clue(10, family, SPELLING));
        match (name.meaning, name.style) {
            (Meaning::Consumer(Key::RebalanceTimeout), Style::Snake) => {
                self.add(clue(3, &[Aiokafka], OWN_KEY))
            }
            (Meaning::Consumer(Key::MaxPollRecords), Style::Dotted | Style::Upper) => {
                self.add(clue(2, &[Java], OWN_KEY));
            }
            _ => {}
        }
        if name.prefix.ends_with("consumer.override.") || name.prefix == "consumer." {
            self.add(clue(
                5,
                &[Java],
                "Kafka Connect and Streams, which have this prefix, use Java's client.",
            ));
        }
    }

    /// Java has other words for these.
    pub fn value(&mut self, text: &str) {
        let first = text.trim_matches(['"', '\'']).split(',').next().unwrap_or_default();
        if matches!(
            first,
            "smallest"
                | "largest"
                | "beginning"
                | "end"
                | "range"
                | "roundrobin"
                | "cooperative-sticky"
        ) {
            self.add(RDKAFKA_VALUE);
        }
    }

    pub fn line(&mut self, text: &str) {
        let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
        for word in text.split(|c| !is_part(c)).filter(|word| word.len() >= 3) {
            self.add(match word {
                "sarama" | "Sarama" => clue(9, &[Sarama], NAMED),
                "kafkajs" | "KafkaJS" | "eachMessage" | "eachBatch" => clue(9, &[KafkaJs], NAMED),
                "groupId" => clue(1, &[KafkaJs], SPELLING),
                "aiokafka" | "AIOKafkaConsumer" => clue(9, &[Aiokafka], NAMED),
                "KafkaConsumer" => clue(3, &[Java, KafkaPython], NAMED),
                "confluent_kafka" | "librdkafka" | "rdkafka" | "RdKafka" | "Rdkafka"
                | "rd_kafka_conf_set" | "SetKey" | "kcat" | "kafkacat" | "karafka" | "Karafka" => {
                    clue(9, &[Librdkafka], NAMED)
                }
                "apache" | "Properties" | "quarkus" | "akka" | "pekko" | "micronaut"
                | "ConsumerRecords" => clue(5, &[Java], NAMED),
                "jaas" | "truststore" => clue(3, &[Java], OWN_KEY),
                "deserializer" => clue(2, &[Java], OWN_KEY),
                "mechanisms" | "queued" | "eof" => RDKAFKA_VALUE,
                "ReaderConfig" | "segmentio" | "kgo" => {
                    self.stranger = Some((
                        "This Go client has no profile. Sarama is the most like it.",
                        Sarama,
                    ));
                    continue;
                }
                "racecar" | "Racecar" | "offset_commit_interval" | "each_message" => {
                    self.stranger =
                        Some(("ruby-kafka has no profile. KafkaJS is the most like it.", KafkaJs));
                    continue;
                }
                _ => continue,
            });
        }
        if text.contains("kafka-python") {
            self.add(clue(8, &[KafkaPython], NAMED));
        }
    }

    /// `logged` is the client whose log lines stand in the same text.
    pub fn verdict(&self, logged: Option<Client>) -> Verdict {
        let logged =
            logged.map(|client| clue(25, only(client), "The log's lines are this client's."));
        let of = |client: Client| {
            self.found.iter().chain(&logged).filter(move |clue| clue.clients.contains(&client))
        };
        let score = |client: Client| of(client).map(|clue| clue.weight).sum::<u32>();
        let best = Client::ALL.iter().map(|&client| score(client)).max().unwrap_or(0);
        let mut leaders = Client::ALL.iter().copied().filter(|&client| score(client) == best);
        let nearest = leaders.next().unwrap_or(Java);
        match (self.stranger, of(nearest).max_by_key(|clue| (clue.clients.len() == 1, clue.weight)))
        {
            (Some((reason, nearest)), _) if best < 19 => Verdict { client: None, nearest, reason },
            (_, Some(clue)) if leaders.next().is_none() => {
                Verdict { client: Some(nearest), nearest, reason: clue.reason }
            }
            _ => Verdict {
                client: None,
                nearest,
                reason: "The text does not tell which client it is for.",
            },
        }
    }
}

fn only(client: Client) -> &'static [Client] {
    std::slice::from_ref(&Client::ALL[client as usize])
}
