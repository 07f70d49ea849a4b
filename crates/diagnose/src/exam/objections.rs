//! What a library refuses that no run shows: keys and values that it does not know, and limits of its own.

use super::fixes::{STATIC_MEMBERS, USUAL_IDLE_TIMEOUT};
use super::remedies::round_up;
use crate::core::language::settings::BrokerKey;
use crate::core::vocabulary::time::{HOUR, MINUTE, spoken};
use crate::core::vocabulary::{Client, Key};
use crate::edit::{Dialect, Knob, Wish};
use crate::scan::block::Entry;
use crate::scan::names::Extra;
use crate::scan::values::Value;
use crate::subject::{Change, JOIN_MARGIN, change};
use crate::{Knowledge, Source, Stack, Understanding};

pub struct Objection {
    /// A clause that follows "The consumer cannot join its group:".
    pub why: String,
    pub line: usize,
    /// A sentence.
    pub remedy: String,
    pub wishes: Vec<Wish>,
    /// What the remedy makes of the settings in force.
    pub changes: Vec<Change>,
}

fn objection(why: String, line: usize, remedy: String, wish: Wish) -> Objection {
    let changes = match &wish {
        (Knob::Consumer(key), Some(value)) => vec![change(*key, value)],
        _ => Vec::new(),
    };
    Objection { why, line, remedy, wishes: vec![wish], changes }
}

pub fn objections(understood: &Understanding) -> Vec<Objection> {
    if understood.identity.knowledge == Knowledge::Unknown {
        return Vec::new();
    }
    let mut all = unknown_keys(understood);
    all.extend(understood.in_effect.iter().filter_map(|entry| unknown_value(understood, entry)));
    let (identity, library) = (&understood.identity, understood.identity.library());
    if identity.stack.client.is_none() {
        all.extend(session_out_of_range(understood));
    } else if identity.client.is_some() {
        all.extend(long_poll_interval(understood));
        all.extend(old_protocol_version(understood));
        let has_api_timeout = identity.version >= library.api_timeout_since;
        let above_limit = above_api_timeout(understood).filter(|_| has_api_timeout);
        all.extend(above_limit.or_else(|| timeouts_out_of_order(understood)));
    }
    all
}

/// Whether the key is handed to the library as it stands, and is not a variable of that name.
fn is_handed_over(entry: &Entry, client: Client) -> bool {
    entry.spot.as_ref().is_some_and(|spot| {
        let is_variable = spot.dialect == Dialect::Python && spot.call.is_none();
        spot.dialect.suits(client)
            && spot.dialect != Dialect::Environment
            && !is_variable
            && !entry.is_custom
    })
}

pub fn is_refused_key(understood: &Understanding, entry: &Entry) -> bool {
    let identity = &understood.identity;
    let is_ignored = identity.library().ignored_key.is_some_and(|(key, since)| {
        key == entry.key && identity.version.is_none_or(|version| version >= since)
    })
        // A fix for a refusal must work in every version that it may be.
        && (identity.version.is_some() || understood.misplaced.iter().all(|other| !other.is_misspelt));
    identity.stack.client.is_some()
        && Stack::plain(identity.simulated).refuses_unknown_keys
        && is_handed_over(entry, identity.simulated)
        && (entry.is_misspelt || !identity.has(entry.key) && !is_ignored)
}

fn unknown_keys(understood: &Understanding) -> Vec<Objection> {
    let client = understood.identity.simulated;
    let why = |name: &str, line| {
        format!("{} does not know {name} in line {line}, and refuses unknown keys", client.title())
    };
    let mut all = Vec::new();
    let entries = understood.misplaced.iter().chain(&understood.lacking);
    for entry in entries.filter(|entry| is_refused_key(understood, entry)) {
        let (name, knob) = (&entry.name, Knob::Consumer(entry.key));
        let (remedy, value) = match &entry.value {
            Value::Known(value) if understood.identity.has(entry.key) => {
                (format!("Spell it {}.", understood.spelling(entry.key)), Some(value.clone()))
            }
            _ => (format!("Remove {name}."), None),
        };
        let why = match understood.identity.library().ignored_key {
            Some((key, since)) if key == entry.key && !entry.is_misspelt => format!(
                "{} before {since} refuses {name}, which line {} sets",
                client.title(),
                entry.line
            ),
            _ => why(name, entry.line),
        };
        all.push(objection(why, entry.line, remedy, (knob, value)));
    }
    let refuses_java_keys = Stack::plain(client).refuses_unknown_keys
        && Dialect::Quoted.suits(client)
        && understood.identity.is_named;
    for placed in understood.layout.placed.iter().filter(|_| refuses_java_keys) {
        if let (Some(knob @ Knob::Foreign(name)), Dialect::Quoted) =
            (placed.knob, placed.spot.dialect)
        {
            let line = placed.spot.start.line;
            all.push(objection(
                why(name, line),
                line,
                format!("Remove {name}, which only the Java client has."),
                (knob, None),
            ));
        }
    }
    all
}

fn unknown_value(understood: &Understanding, entry: &Entry) -> Option<Objection> {
    let identity = &understood.identity;
    let client =
        identity.client.filter(|&client| Dialect::Plain.suits(client) && identity.is_named)?;
    let owner =
        entry.value_for.filter(|&owner| owner != client && is_handed_over(entry, client))?;
    let value = understood
        .setting(entry.key)
        .filter(|setting| setting.source == Source::Pasted)?
        .value
        .clone()?;
    let why = format!(
        "the value of {} in line {} is written for {}, and {} does not accept it",
        entry.name,
        entry.line,
        owner.title(),
        client.title()
    );
    Some(objection(
        why,
        entry.line,
        format!("Write the value as {} expects it.", client.title()),
        (Knob::Consumer(entry.key), Some(value)),
    ))
}

fn long_poll_interval(understood: &Understanding) -> Option<Objection> {
    let (key, longest) =
        (Key::MaxPollInterval, understood.identity.library().longest_poll_interval);
    understood.number(key).filter(|&time| time > longest)?;
    let line = understood.setting(key)?.line?;
    let (client, hours) = (understood.identity.simulated.title(), longest / HOUR);
    let why = format!("{client} accepts a {key} of at most {hours} hours");
    let wish = (Knob::Consumer(key), Some(longest.to_string()));
    Some(objection(why, line, format!("Set {key} to {hours} hours."), wish))
}

fn old_protocol_version(understood: &Understanding) -> Option<Objection> {
    understood.identity.library().speaks_static_members_since?;
    understood.subject.get(Key::InstanceId)?;
    let (version, line) = understood.extra(Extra::KafkaVersion)?;
    version.filter(|&version| version < STATIC_MEMBERS)?;
    let why = format!(
        "Sarama accepts an InstanceId only if Version is 2.3 or later, and line {line} sets an older one"
    );
    let remedy = "Raise Version to 2.3. The brokers must be at least that version too.".into();
    Some(objection(why, line, remedy, (Knob::Extra(Extra::KafkaVersion), Some("V2_3_0_0".into()))))
}

fn above_api_timeout(understood: &Understanding) -> Option<Objection> {
    let since = understood.identity.library().api_timeout_since?;
    let (timeout, line) = understood.extra(Extra::AnswerTimeout)?;
    let limit = Some(Knob::Foreign("default.api.timeout.ms"));
    let has_limit = understood.layout.placed.iter().any(|placed| placed.knob == limit);
    timeout.filter(|&timeout| timeout > MINUTE && !has_limit)?;
    let why = format!(
        "kafka-python {since} and later refuse a request_timeout_ms above default_api_timeout_ms (60 s), and line {line} sets one"
    );
    let remedy = "Remove request_timeout_ms. In this version it does not limit a join.".into();
    Some(objection(why, line, remedy, (Knob::Extra(Extra::AnswerTimeout), None)))
}

/// What only some versions refuse, while the version is open.
pub fn open_objection(understood: &Understanding) -> Option<String> {
    let identity = &understood.identity;
    let is_open = identity.client.is_some() && identity.version.is_none();
    let objection = above_api_timeout(understood).filter(|_| is_open)?;
    Some(format!("{}. Say which version you use.", objection.why))
}

/// The session must be below the request timeout, and that below the idle timeout.
fn timeouts_out_of_order(understood: &Understanding) -> Option<Objection> {
    let library = understood.identity.library();
    let pasted = understood.extra(Extra::AnswerTimeout);
    let is_old = understood
        .identity
        .version
        .is_some_and(|version| Some(version) < library.join_timeout_until);
    let session = understood.number(Key::SessionTimeout).filter(|_| is_old);
    if let Some((session, timeout)) =
        session.zip(understood.answer_timeout()).filter(|(session, timeout)| timeout <= session)
    {
        let line =
            pasted.map(|(_, line)| line).or(understood.setting(Key::SessionTimeout)?.line)?;
        let why = format!(
            "kafka-python before 3.0 refuses a request_timeout_ms ({}) that is not above its session timeout ({})",
            spoken(timeout),
            spoken(session)
        );
        let longest =
            session.max(understood.number(Key::MaxPollInterval).unwrap_or(0)) + JOIN_MARGIN;
        let remedy = format!("Set request_timeout_ms to {}.", spoken(longest));
        return Some(objection(
            why,
            line,
            remedy,
            (Knob::Extra(Extra::AnswerTimeout), Some(longest.to_string())),
        ));
    }
    let (timeout, line) = pasted.filter(|_| library.needs_longer_idle_timeout)?;
    let idle =
        understood.extra(Extra::IdleTimeout).map_or(Some(USUAL_IDLE_TIMEOUT), |(time, _)| time)?;
    let enough = round_up(timeout.filter(|&timeout| timeout >= idle)? + 1);
    let why = format!(
        "kafka-python refuses a request_timeout_ms that is not below its connections_max_idle_ms ({})",
        spoken(idle)
    );
    let remedy = format!("Set connections_max_idle_ms to {}.", spoken(enough));
    Some(objection(why, line, remedy, (Knob::Extra(Extra::IdleTimeout), Some(enough.to_string()))))
}

/// The coordinator's limits hold for any client.
fn session_out_of_range(understood: &Understanding) -> Option<Objection> {
    let session = understood.number(Key::SessionTimeout)?;
    let line = understood.setting(Key::SessionTimeout)?.line?;
    let [least, most] =
        [BrokerKey::MinSession, BrokerKey::MaxSession].map(|key| understood.subject.broker(key));
    let allowed = Some(session.min(most).max(least)).filter(|&allowed| allowed != session)?;
    let asked = match session {
        0 => {
            "less than a millisecond, since a Go duration without a unit counts nanoseconds".into()
        }
        _ => spoken(session),
    };
    let why = format!(
        "the brokers allow a session timeout from {} to {}, but the consumer asks for {asked}",
        spoken(least),
        spoken(most)
    );
    let remedy = format!("Set the session timeout to {}.", spoken(allowed));
    Some(objection(
        why,
        line,
        remedy,
        (Knob::Consumer(Key::SessionTimeout), Some(allowed.to_string())),
    ))
}
