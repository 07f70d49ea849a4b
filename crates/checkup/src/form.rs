//! What was understood and what is asked, as fields to correct and fill in.

use super::Checkup;
use crate::core::vocabulary::{Client, Key, time};
use crate::diagnose::{
    self, Knowledge, NOT_SHOWN, Question, STACKS, Setting, Source, Stack, Topic, Understanding,
};

/// What stands in a field, whether or not it makes sense.
pub(super) struct Typed {
    topic: Topic,
    text: String,
    mistake: Option<String>,
    /// A value that is half typed is no mistake yet.
    is_finished: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub topic: Topic,
    pub label: String,
    pub text: String,
    pub placeholder: String,
    /// Values to choose from, with their labels. With none, the value is typed.
    pub choices: Vec<(String, String)>,
    /// Where its value is from, or what holds until it has one.
    pub remark: String,
    pub source: Source,
    pub mistake: Option<String>,
}

/// A key that was ignored.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub name: String,
    pub place: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Form {
    /// The client first.
    pub questions: Vec<Field>,
    /// Each of this consumer's dumps, if they differ: its number and where it begins. Then the chosen one.
    pub blocks: Vec<(usize, String)>,
    pub block: Option<usize>,
    /// Those that the text sets come before the defaults.
    pub settings: Vec<Field>,
    read: usize,
    pub brokers: Vec<Field>,
    pub ignored: Vec<Remark>,
}

impl Form {
    /// How many settings the text sets, and how many of its keys were ignored.
    pub fn tally(&self) -> (usize, usize) {
        (self.read + self.brokers.len(), self.ignored.len())
    }
}

/// As it can be typed back: `shown` is rounded.
fn exact(setting: &Setting) -> String {
    let value = setting.value.as_deref().filter(|&value| value != NOT_SHOWN).unwrap_or_default();
    let millis = value.parse().ok().filter(|_| setting.key.is_time());
    millis.map_or(value.into(), time::literal)
}

fn choices(key: Key, client: Client, chosen: &str, unset: &str) -> Vec<(String, String)> {
    let mut values = diagnose::choices(key, client);
    if !values.is_empty() && !values.contains(&chosen) {
        values.insert(0, chosen);
    }
    let label = |value: &str| if value.is_empty() { unset.into() } else { value.into() };
    values.into_iter().map(|value| (value.into(), label(value))).collect()
}

impl Checkup {
    pub fn form(&self) -> Option<Form> {
        let reading = self.reading.as_ref()?;
        let understood = reading.understand(&self.answers);
        let client = understood.identity.simulated;
        let asked = understood.questions.iter().filter(|question| question.topic != Topic::Client);
        let asked = asked.map(|question| self.question(question, client));
        let (set, defaults): (Vec<&Setting>, Vec<&Setting>) =
            understood.settings.iter().partition(|setting| setting.line.is_some());
        let remark = |name: &str, line: usize, text: String| Remark {
            name: name.into(),
            place: self.pastes.place(&[line]),
            text,
        };
        let brokers = understood.brokers.iter().map(|setting| {
            let is_time = setting.key.is_time();
            let written =
                |value: u64| if is_time { time::literal(value) } else { value.to_string() };
            let place = self.pastes.place(setting.line.as_slice());
            let (source, remark) = match (setting.line, setting.value) {
                (None, _) => (Source::Corrected, "your change".into()),
                (_, None) => (Source::Unknown, format!("{place}: not known")),
                _ => (Source::Pasted, place),
            };
            let text = setting.value.map(written).unwrap_or_default();
            Field {
                remark,
                ..self.field(Topic::Broker(setting.key), setting.key.name(), text, source)
            }
        });
        Some(Form {
            questions: [self.client(&understood)].into_iter().chain(asked).collect(),
            blocks: understood
                .blocks
                .iter()
                .map(|&(index, line)| (index, self.pastes.place(&[line])))
                .collect(),
            block: understood.block,
            settings: set
                .iter()
                .chain(&defaults)
                .map(|setting| self.setting(setting, client))
                .collect(),
            read: set.len(),
            brokers: brokers.collect(),
            ignored: (understood.ignored.iter())
                .map(|ignored| {
                    remark(&ignored.name, ignored.line, self.pastes.renumbered(&ignored.why))
                })
                .collect(),
        })
    }

    fn field(&self, topic: Topic, label: &str, text: String, source: Source) -> Field {
        let typed = self.typed.iter().find(|typed| typed.topic == topic);
        Field {
            topic,
            label: label.into(),
            text: typed.map_or(text, |typed| typed.text.clone()),
            placeholder: String::new(),
            choices: Vec::new(),
            remark: String::new(),
            source,
            mistake: typed
                .filter(|typed| typed.is_finished)
                .and_then(|typed| typed.mistake.clone()),
        }
    }

    fn client(&self, understood: &Understanding) -> Field {
        let (identity, is_open) = (&understood.identity, !understood.knows(Topic::Client));
        let is_told =
            !is_open && (identity.stack != Stack::other() || self.answers.stack.is_some());
        let is_offered = |stack: &&Stack| match stack.knowledge {
            _ if *stack == identity.stack => true,
            Knowledge::Simulated | Knowledge::Read => stack.name != "connect-worker",
            Knowledge::Unknown => *stack == Stack::other(),
        };
        let mut stacks: Vec<&Stack> = STACKS.iter().filter(is_offered).collect();
        stacks.sort_by_key(|stack| (!stack.is_plain(), stack.knowledge as u8));
        let title =
            |stack: &Stack| if stack == Stack::other() { "Something else" } else { stack.title };
        let known = stacks.into_iter().map(|stack| (stack.name.into(), title(stack).into()));
        let place = identity.line.map(|line| format!(" See {}.", self.pastes.place(&[line])));
        let question = understood.questions.iter().find(|question| question.topic == Topic::Client);
        let remark = match question.filter(|_| is_open) {
            Some(question) => format!(
                "{} Assumed for now: {}",
                self.pastes.renumbered(&question.text),
                question.meanwhile
            ),
            None => format!("{}{}", identity.reason, place.unwrap_or_default()),
        };
        let (text, source) =
            if is_told { (identity.stack.name, Source::Pasted) } else { ("", Source::Unknown) };
        Field {
            choices: (!is_told)
                .then(|| (String::new(), "Choose…".into()))
                .into_iter()
                .chain(known)
                .collect(),
            remark,
            text: text.into(),
            ..self.field(Topic::Client, "Client", String::new(), source)
        }
    }

    fn question(&self, question: &Question, client: Client) -> Field {
        let matters = |report: &diagnose::Report| {
            report.questions.iter().any(|open| open.topic == question.topic)
        };
        let source = match question.is_answered {
            true => Source::Corrected,
            false if self.report.as_ref().map_or(!question.is_optional, matters) => Source::Unknown,
            false => Source::Default,
        };
        let label = self.pastes.renumbered(&question.text);
        let field = self.field(question.topic, &label, String::new(), source);
        let choices = match question.topic {
            Topic::Value(key) => choices(key, client, &field.text, "Choose…"),
            Topic::Heartbeats | Topic::StopsEarly => {
                [("", "Choose…"), ("yes", "Yes"), ("no", "No")]
                    .map(|(value, label)| (value.into(), label.into()))
                    .into()
            }
            _ => Vec::new(),
        };
        let placeholder = match question.topic {
            Topic::Work => "e.g. 200ms",
            Topic::Version | Topic::FrameworkVersion => "e.g. 2.8",
            Topic::Value(Key::InstanceId) => "{name} if so",
            Topic::Value(key) if key.is_time() => "e.g. 30s",
            _ => "",
        };
        let remark = match question.is_answered {
            true => String::new(),
            false => format!("Assumed for now: {}", question.meanwhile),
        };
        Field { choices, placeholder: placeholder.into(), remark, ..field }
    }

    fn setting(&self, setting: &Setting, client: Client) -> Field {
        let field =
            self.field(Topic::Value(setting.key), &setting.name, exact(setting), setting.source);
        let place = self.pastes.place(setting.line.as_slice());
        let (remark, placeholder) = match setting.source {
            Source::Pasted => (place, setting.shown.as_str()),
            Source::Corrected => ("your change".into(), setting.shown.as_str()),
            Source::Default => ("default".into(), setting.shown.as_str()),
            Source::Unknown => {
                (format!("{place}: not known"), setting.fallback.as_deref().unwrap_or("unknown"))
            }
        };
        Field {
            choices: choices(setting.key, client, &field.text, placeholder),
            placeholder: placeholder.into(),
            remark,
            ..field
        }
    }

    /// An empty text takes the answer back.
    pub fn answer(&mut self, topic: Topic, text: &str) {
        let outcome = self.answers.answer(topic, text);
        self.note(topic, text, outcome);
    }

    /// An empty text stands for the default.
    pub fn correct(&mut self, key: Key, text: &str) {
        let outcome = self.answers.correct(key, text);
        self.note(Topic::Value(key), text, outcome);
    }

    pub fn take_back(&mut self, topic: Topic) {
        self.answer(topic, "");
        self.typed.retain(|typed| typed.topic != topic);
    }

    /// The typing in a field is over, so its mistake may be told.
    pub fn finish(&mut self, topic: Topic) {
        let typed = self.typed.iter_mut().filter(|typed| typed.topic == topic);
        typed.for_each(|typed| typed.is_finished = true);
    }

    pub fn choose_block(&mut self, index: usize) {
        self.answers.block = Some(index);
        self.examine();
    }

    fn note(&mut self, topic: Topic, text: &str, outcome: Result<(), String>) {
        if outcome.is_err() {
            // Otherwise the `300` that was typed on the way to `300,000` would stay in force.
            let _ = self.answers.answer(topic, "");
        }
        self.examine();
        self.typed.retain(|typed| typed.topic != topic);
        let mistake = outcome.err();
        self.typed.push(Typed { topic, text: text.into(), mistake, is_finished: false });
    }
}
