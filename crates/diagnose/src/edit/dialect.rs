//! How each kind of file or code spells a setting and its value.

use super::Knob;
use crate::core::vocabulary::time::{MINUTE, SECOND};
use crate::core::vocabulary::{Assignor, Client, Key};
use crate::scan::names::Extra;
use crate::scan::secrets::words;
use crate::stack::Library;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Properties, YAML or HOCON.
    Plain,
    Environment,
    /// Kafka's own names in quotes, in code or JSON.
    Quoted,
    /// Java's `ConsumerConfig.…_CONFIG`.
    Constant,
    Python,
    Logstash,
    JavaScript,
    Sarama,
    DotNet,
    /// The fields and options of kafka-go and franz-go.
    Go,
}

/// A value, before it is known whether it needs quotes.
pub enum Literal {
    Number(String),
    Text(String),
    /// Code, which never does.
    Code(String),
}

impl Dialect {
    pub fn usual(client: Client) -> Self {
        Library::of(client).dialects[0]
    }

    pub fn is_code(self) -> bool {
        !matches!(self, Self::Plain | Self::Environment)
    }

    pub fn suits(self, client: Client) -> bool {
        self == Self::Environment || Library::of(client).dialects.contains(&self)
    }

    pub fn name(self, knob: Knob, client: Client) -> String {
        let dotted = match knob {
            Knob::Consumer(Key::MetadataMaxAge) if Library::of(client).has_topic_refresh_key => {
                "topic.metadata.refresh.interval.ms"
            }
            _ => knob.name(),
        };
        let shouted = || dotted.replace('.', "_").to_uppercase();
        match (self, knob) {
            (Self::Plain | Self::Quoted, _) => dotted.into(),
            (Self::Environment, _) => shouted(),
            (Self::Constant, _) => shouted().replace("AGE_MS", "AGE") + "_CONFIG",
            (Self::Python | Self::Logstash, _) => dotted.replace('.', "_"),
            (Self::DotNet, _) => capitalised(dotted),
            (Self::Go, Knob::Consumer(Key::OffsetReset)) => "StartOffset".into(),
            (Self::Go, _) => capitalised(dotted.trim_end_matches(".ms")),
            (Self::JavaScript, Knob::Consumer(Key::OffsetReset)) => "fromBeginning".into(),
            (Self::JavaScript, Knob::Consumer(Key::AutoCommit)) => "autoCommit".into(),
            (Self::JavaScript, _) => {
                format!("{}{}", &dotted[..1], &capitalised(dotted.trim_end_matches(".ms"))[1..])
            }
            (Self::Sarama, _) => saramas(knob).unwrap_or(dotted).into(),
        }
    }

    /// `value` is in the scenario language's words, and a time in milliseconds.
    pub fn literal(self, knob: Knob, value: &str, client: Client) -> Literal {
        let key = match knob {
            Knob::Consumer(key) => Some(key),
            _ => None,
        };
        let is_time = key.is_some_and(Key::is_time) || knob == Knob::Extra(Extra::AnswerTimeout);
        let assignors = |each: &dyn Fn(&str) -> String, between: &str| {
            let classes = value.split(',').filter_map(Assignor::named).map(Assignor::java_class);
            let names: Vec<String> =
                classes.map(|class| each(class.trim_end_matches("Assignor"))).collect();
            names.join(between)
        };
        let is_earliest = value == "earliest";
        Literal::Code(match (self, key) {
            (Self::Sarama | Self::Go, _) if is_time => go_duration(value.parse().unwrap_or(0)),
            (Self::Sarama, _) if knob == Knob::Extra(Extra::KafkaVersion) => {
                format!("sarama.{value}")
            }
            _ if value.bytes().all(|byte| byte.is_ascii_digit()) => {
                return Literal::Number(value.into());
            }
            (Self::Sarama, Some(Key::Strategy)) => {
                let list = assignors(&|name| format!("sarama.NewBalanceStrategy{name}()"), ", ");
                format!("[]sarama.BalanceStrategy{{{list}}}")
            }
            (Self::Python, Some(Key::Strategy)) => {
                let class = |name: &str| match name {
                    "CooperativeSticky" => "CooperativeStickyAssignor".into(),
                    _ => format!("{name}PartitionAssignor"),
                };
                format!("[{}]", assignors(&class, ", "))
            }
            (Self::DotNet, Some(Key::Strategy)) => {
                assignors(&|name| format!("PartitionAssignmentStrategy.{name}"), " | ")
            }
            (Self::Logstash, Some(Key::Strategy)) => {
                return Literal::Text(value.replace("roundrobin", "round_robin").replace('-', "_"));
            }
            (_, Some(Key::Strategy)) if Library::of(client).names_assignors_by_class => {
                let class =
                    |name: &str| format!("org.apache.kafka.clients.consumer.{name}Assignor");
                return Literal::Text(assignors(&class, ","));
            }
            (Self::Sarama, Some(Key::OffsetReset)) => {
                if is_earliest { "sarama.OffsetOldest" } else { "sarama.OffsetNewest" }.into()
            }
            (Self::Go, Some(Key::OffsetReset)) => {
                if is_earliest { "kafka.FirstOffset" } else { "kafka.LastOffset" }.into()
            }
            (Self::JavaScript, Some(Key::OffsetReset)) => is_earliest.to_string(),
            (Self::DotNet, Some(Key::OffsetReset | Key::Protocol)) => {
                let value = if value == "none" { "error" } else { value };
                format!("{}.{}", self.name(knob, client), capitalised(value))
            }
            (Self::Python, Some(Key::AutoCommit)) => capitalised(value),
            (
                Self::JavaScript | Self::Sarama | Self::DotNet | Self::Logstash,
                Some(Key::AutoCommit),
            ) => value.into(),
            (_, Some(Key::OffsetReset)) if value == "none" => {
                return Literal::Text(Library::of(client).no_offset_reset.into());
            }
            _ => return Literal::Text(value.into()),
        })
    }

    /// What stands between a key and its value, and after them, in a line that has no model in the paste.
    pub fn punctuation(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain | Self::Environment => ("=", ""),
            Self::Quoted | Self::JavaScript | Self::Go => (": ", ","),
            Self::Constant => (", ", ","),
            Self::Python => ("=", ","),
            Self::Logstash => (" => ", ""),
            Self::Sarama => (" = ", ""),
            Self::DotNet => (" = ", ","),
        }
    }
}

fn capitalised(name: &str) -> String {
    words(name).iter().map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

fn go_duration(time: u64) -> String {
    match time {
        _ if time.is_multiple_of(MINUTE) => format!("{} * time.Minute", time / MINUTE),
        _ if time.is_multiple_of(SECOND) => format!("{} * time.Second", time / SECOND),
        _ => format!("{time} * time.Millisecond"),
    }
}

fn saramas(knob: Knob) -> Option<&'static str> {
    Some(match knob {
        Knob::Consumer(Key::SessionTimeout) => "Consumer.Group.Session.Timeout",
        Knob::Consumer(Key::HeartbeatInterval) => "Consumer.Group.Heartbeat.Interval",
        Knob::Consumer(Key::RebalanceTimeout) => "Consumer.Group.Rebalance.Timeout",
        Knob::Consumer(Key::Strategy) => "Consumer.Group.Rebalance.GroupStrategies",
        Knob::Consumer(Key::InstanceId) => "Consumer.Group.InstanceId",
        Knob::Consumer(Key::AutoCommit) => "Consumer.Offsets.AutoCommit.Enable",
        Knob::Consumer(Key::AutoCommitInterval) => "Consumer.Offsets.AutoCommit.Interval",
        Knob::Consumer(Key::OffsetReset) => "Consumer.Offsets.Initial",
        Knob::Consumer(Key::MetadataMaxAge) => "Metadata.RefreshFrequency",
        Knob::Consumer(Key::ClientId) => "ClientID",
        Knob::Extra(Extra::AnswerTimeout) => "Net.ReadTimeout",
        Knob::Extra(Extra::KafkaVersion) => "Version",
        _ => return None,
    })
}
