//! A key's whole name and its value, as they would stand in one place of the paste.

use super::dialect::Literal;
use super::{Dialect, Knob, Layout, OWN_ID_BLANK};
use crate::core::vocabulary::Key;
use crate::scan::names::Extra;
use crate::scan::note::held_name;
use crate::scan::spot::Spot;
use crate::stack::Library;
use crate::subject::OWN_ID;

const BOOT: &str = "spring.kafka.consumer.";
/// Spring Boot has had names of its own for these in every version.
const BOOTS_OWN: [(Key, &str); 5] = [
    (Key::MaxPollRecords, "max-poll-records"),
    (Key::HeartbeatInterval, "heartbeat-interval"),
    (Key::OffsetReset, "auto-offset-reset"),
    (Key::AutoCommit, "enable-auto-commit"),
    (Key::AutoCommitInterval, "auto-commit-interval"),
];
const SET_POD_NAME: &str = "Set the environment variable POD_NAME to a name that is different for each process and stays the same across restarts.";

impl Layout {
    /// Where there is no line to go by.
    pub(super) fn usual(&self) -> Dialect {
        let mut written = self.placed.iter().map(|placed| placed.spot.dialect);
        let dotnet = written.find(|&dialect| dialect == Dialect::DotNet);
        self.stack.dialect.or(dotnet).unwrap_or(Dialect::usual(self.client))
    }

    /// The key as this consumer would have it, for a sentence.
    pub fn name(&self, knob: Knob) -> String {
        let alias = self.stack.aliases.iter().find(|(_, meant)| knob == Knob::Consumer(*meant));
        let knob = alias.map_or(knob, |&(written, _)| Knob::Consumer(written));
        let name = self.usual().name(knob, self.client);
        match self.stack.prefix {
            prefix if prefix.starts_with("spring.") || knob == Knob::Group => name,
            prefix => format!("{prefix}{name}"),
        }
    }

    /// A sentence with these keys as this consumer's code has them.
    pub fn reworded(&self, sentence: &str, keys: impl Iterator<Item = Key>) -> String {
        // The values of these two have other words as well.
        let has_one_name = |key: &Key| !matches!(key, Key::OffsetReset | Key::Strategy);
        keys.filter(has_one_name)
            .filter(|_| self.usual().is_code())
            .fold(sentence.into(), |sentence: String, key| {
                sentence.replace(key.name(), &self.name(Knob::Consumer(key)))
            })
    }

    /// With Spring's levels too.
    pub fn whole_name(&self, key: Key) -> String {
        match self.stack.is_spring() {
            true => <[String; 2]>::from(self.in_spring(Knob::Consumer(key), None)).concat(),
            false => self.name(Knob::Consumer(key)),
        }
    }

    /// The levels under which Spring reads a new key, and its name there.
    pub(super) fn in_spring(&self, knob: Knob, beside: Option<&Spot>) -> (String, String) {
        let levels = beside.and_then(|spot| spot.levels.as_deref());
        let is_variable = beside.is_some_and(|spot| spot.dialect == Dialect::Environment);
        let all_levels =
            self.placed.iter().rev().filter_map(|placed| placed.spot.levels.as_deref());
        let binding =
            all_levels.filter_map(held_name).find(|name| *name != "default" && !is_variable);
        let is_boots =
            is_variable || levels.is_some_and(|levels| levels.starts_with("spring.kafka."));
        let own = BOOTS_OWN.iter().find(|(key, _)| knob == Knob::Consumer(*key));
        let levels = match (binding, own) {
            _ if self.stack.name == "kafka-streams" => "spring.kafka.streams.properties.".into(),
            (Some(binding), _) => {
                format!("spring.cloud.stream.kafka.bindings.{binding}.consumer.configuration.")
            }
            _ if !is_boots && self.stack.prefix.starts_with("spring.cloud.") => {
                self.stack.prefix.into()
            }
            (None, Some((_, name))) => return (BOOT.into(), (*name).into()),
            (None, None) if knob == Knob::Group => return (BOOT.into(), "group-id".into()),
            (None, None) => format!("{BOOT}properties."),
        };
        (levels, knob.name().into())
    }

    /// The name of a new key in the manner of `spot`, with its quotes.
    pub(super) fn name_beside(&self, knob: Knob, spot: &Spot) -> Option<String> {
        let written = spot.prefix.as_deref()?;
        let in_dialect = |text: &str| match spot.dialect {
            Dialect::Environment => text.replace(['.', '-'], "_").to_uppercase(),
            _ => text.into(),
        };
        let own = spot.dialect.name(knob, self.client);
        let name = if spot.levels.is_some() {
            let (levels, name) = self.in_spring(knob, Some(spot));
            written
                .to_ascii_lowercase()
                .starts_with("spring")
                .then(|| in_dialect(&(levels + &name)))?
        } else if spot.dialect == Dialect::Sarama {
            let receiver = ["Consumer.", "Net.", "Metadata."]
                .iter()
                .find_map(|field| written.split_once(field));
            format!("{}{own}", receiver.map_or(written, |(receiver, _)| receiver))
        } else if self.stack.prefixes.is_empty() || self.stack.prefix.is_empty() {
            // Only ConsumerConfig has every constant.
            let is_other_class =
                spot.dialect == Dialect::Constant && !written.ends_with("ConsumerConfig.");
            format!("{}{own}", if is_other_class { "ConsumerConfig." } else { written })
        } else {
            let scopes = ["consumer.override.", "consumer."].map(in_dialect);
            let base =
                scopes.iter().find_map(|scope| written.strip_suffix(scope)).unwrap_or(written);
            format!("{base}{}{own}", in_dialect(self.stack.prefix))
        };
        let quote = spot.quote.map(String::from).unwrap_or_default();
        Some(format!("{quote}{name}{quote}"))
    }

    /// A line for a key that has no place in the paste.
    pub(super) fn loose_line(&self, knob: Knob, value: &str, steps: &mut Vec<String>) -> String {
        if knob == Knob::Extra(Extra::OffsetsReplicas) {
            return format!("{}={value}", knob.name());
        }
        let dialect = self.usual();
        let (between, after) = dialect.punctuation();
        let name = match dialect {
            Dialect::Plain if self.stack.is_spring() => {
                let (levels, name) = self.in_spring(knob, None);
                levels + &name
            }
            Dialect::Sarama => format!("config.{}", self.name(knob)),
            _ => self.name(knob),
        };
        if dialect == Dialect::JavaScript && Library::of(self.client).reads_options_per_call {
            steps.push(format!(
                "Put {name} among the options of {}().",
                match knob {
                    Knob::Consumer(Key::OffsetReset) => "consumer.subscribe",
                    Knob::Consumer(Key::AutoCommit | Key::AutoCommitInterval) => "consumer.run",
                    _ => "kafka.consumer",
                }
            ));
        }
        format!("{name}{between}{}{after}", self.value(knob, value, None, false, steps))
    }

    /// As it would stand in `spot`, if `is_in_place`, or else beside it.
    pub(super) fn value(
        &self,
        knob: Knob,
        value: &str,
        spot: Option<&Spot>,
        is_in_place: bool,
        steps: &mut Vec<String>,
    ) -> String {
        let dialect = spot.map_or(self.usual(), |spot| spot.dialect);
        let is_json =
            spot.is_some_and(|spot| spot.quote == Some('"') && spot.between.contains(':'));
        let literal = match dialect.literal(knob, value, self.client) {
            _ if value == OWN_ID => self.own_id(dialect, spot, is_json, steps),
            // .NET's appsettings.json names a member of an enum.
            Literal::Code(code) if is_json && dialect == Dialect::DotNet && code.contains('.') => {
                Literal::Text(code.rsplit('.').next().unwrap_or_default().into())
            }
            literal => literal,
        };
        if let Literal::Code(code) = &literal {
            let needs =
                [("time.", "package time"), ("os.", "os"), ("Assignor]", "the assignor's class")];
            let has_time = self
                .placed
                .iter()
                .any(|placed| placed.spot.old.as_ref().is_some_and(|old| old.contains("time.")));
            let import = needs
                .iter()
                .find(|(sign, _)| code.contains(sign) && !(*sign == "time." && has_time));
            steps.extend(
                import.map(|(_, what)| format!("Import {what}, unless the file already does.")),
            );
        }
        let kept = spot.filter(|_| is_in_place).and_then(|spot| spot.value_quote);
        let is_fallback = spot.is_some_and(|spot| is_in_place && !spot.fallback.0.is_empty());
        let was_bare = spot.is_some_and(|spot| {
            is_in_place
                && spot.old.as_ref().is_some_and(|old| {
                    old.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
                })
        });
        let usual_quote = match dialect {
            Dialect::Python | Dialect::JavaScript => '\'',
            _ => '"',
        };
        // Ruby's and PHP's keys aside, a key's quotes are right for a value too.
        let quote = kept.or(spot.and_then(|spot| spot.quote)).unwrap_or(usual_quote);
        // A map of strings takes no number, and neither does a manifest's list of variables.
        let takes_strings = spot.is_some_and(|spot| match dialect {
            Dialect::Quoted | Dialect::Constant => {
                Library::of(self.client).runs_on_jvm || spot.between.contains(',')
            }
            Dialect::Environment => spot.between.contains(':'),
            _ => false,
        });
        let wants_quotes = kept.is_some() || (takes_strings && !was_bare && !is_fallback);
        match literal {
            Literal::Code(code) => code,
            Literal::Number(text) if !wants_quotes => text,
            Literal::Text(text) if !wants_quotes && (!dialect.is_code() || is_fallback) => text,
            Literal::Number(text) | Literal::Text(text) => format!("{quote}{text}{quote}"),
        }
    }

    /// A variable is written only where the syntax expands it.
    fn own_id(
        &self,
        dialect: Dialect,
        spot: Option<&Spot>,
        is_json: bool,
        steps: &mut Vec<String>,
    ) -> Literal {
        let is_springs = spot.map_or(self.stack.is_spring(), |spot| spot.levels.is_some());
        let code = |code: &str| Some(Literal::Code(code.into()));
        let variable = match dialect {
            _ if is_json => None,
            Dialect::Plain if is_springs => Some(Literal::Text("${POD_NAME}".into())),
            Dialect::Logstash => Some(Literal::Text("${POD_NAME}".into())),
            Dialect::Quoted | Dialect::Constant if Library::of(self.client).runs_on_jvm => {
                code("System.getenv(\"POD_NAME\")")
            }
            Dialect::Python => code("os.environ['POD_NAME']"),
            Dialect::Sarama => code("os.Getenv(\"POD_NAME\")"),
            Dialect::DotNet => code("Environment.GetEnvironmentVariable(\"POD_NAME\")"),
            Dialect::Plain
            | Dialect::Environment
            | Dialect::Quoted
            | Dialect::Constant
            | Dialect::JavaScript
            | Dialect::Go => None,
        };
        steps.push(match variable {
            Some(_) => SET_POD_NAME.into(),
            None => {
                "Fill in the id: each process needs one of its own, which it keeps across restarts."
                    .into()
            }
        });
        variable.unwrap_or(Literal::Text(OWN_ID_BLANK.into()))
    }
}
