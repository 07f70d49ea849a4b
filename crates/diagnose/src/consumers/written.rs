//! Cuts what was written into one set of settings for each consumer.

use crate::core::vocabulary::Key;
use crate::name::Name;
use crate::scan::block::Entry;
use crate::scan::hints::{CONNECTORS_CONSTRUCTOR, Habit, Hint, SARAMAS_CONSTRUCTOR};
use crate::scan::names::Extra;
use crate::scan::note::{Claim, Fact, Note, Owner};
use crate::scan::profiles::{Profile, Profiles};
use crate::scan::tidy::Mark;
use crate::scan::values::Value;

/// The notes of one consumer. What it only inherits comes first, since a later key prevails.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Written {
    pub notes: Vec<Note>,
    /// The first line that is its alone.
    pub line: usize,
    /// The line of its profile, if the text does not tell which is active.
    pub profile: Option<usize>,
}

impl Written {
    pub fn claim(&self) -> Option<Claim> {
        let named = claims(&self.notes).filter(|claim| claim.name.is_some()).last();
        named.or(claims(&self.notes).last())
    }

    pub fn hints(&self) -> impl Iterator<Item = (Hint, usize)> {
        self.notes.iter().filter_map(|note| match note.fact {
            Fact::Hint(hint) => Some((hint, note.line)),
            _ => None,
        })
    }
}

fn claims(notes: &[Note]) -> impl Iterator<Item = Claim> {
    notes.iter().filter_map(|note| match note.fact {
        Fact::Group(claim) => Some(claim),
        _ => None,
    })
}

fn key(note: &Note) -> Option<Key> {
    match &note.fact {
        Fact::Setting(entry) if entry.mark != Mark::Minus => Some(entry.key),
        _ => None,
    }
}

fn group(notes: &[Note]) -> Option<Name> {
    claims(notes).filter_map(|claim| claim.name).last()
}

/// Confluent Cloud puts this line into the settings that it writes for any client.
fn is_boilerplate(entry: &Entry) -> bool {
    entry.row == "session.timeout.ms" && entry.value == Value::Known("45000".into())
}

/// A producer has a client id and brokers too, and other software has a `heartbeat.interval`.
fn is_consumer(notes: &[Note]) -> bool {
    let has = |habit| notes.iter().any(|note| note.fact == Fact::Hint(Hint::Habit(habit)));
    let is_kafkas = notes.iter().any(|note| match &note.fact {
        Fact::Neighbour => true,
        Fact::Hint(Hint::Stack(stack)) => stack.client.is_some() || !stack.defaults.is_empty(),
        _ => false,
    });
    let names = |name| {
        let is_named =
            |note: &Note| matches!(note.fact, Fact::Hint(Hint::Stack(stack)) if stack.name == name);
        notes.iter().any(is_named)
    };
    // A source connector's `heartbeat.interval.ms` is its own.
    let is_source = names("connect") && has(Habit::IsSource) && !has(Habit::IsSink);
    let is_workers = |entry: &Entry| entry.scope == "consumer." && names("connect-worker");
    notes.iter().any(|note| match &note.fact {
        Fact::Setting(entry) if is_source => is_workers(entry),
        _ if is_source => false,
        Fact::Setting(entry) if is_boilerplate(entry) && has(Habit::Produces) => false,
        Fact::Setting(entry) => match entry.key {
            Key::ClientId | Key::MetadataMaxAge => false,
            _ => {
                !entry.is_misspelt
                    || entry.row.ends_with(".ms")
                    || entry.key.name() == entry.row
                    || is_kafkas
            }
        },
        Fact::Group(claim) => claim.is_kafkas || is_kafkas,
        Fact::Hint(Hint::Habit(Habit::Consumes)) | Fact::Extra(Extra::OffsetStore, _) => true,
        Fact::Hint(Hint::Constructor(SARAMAS_CONSTRUCTOR)) => !has(Habit::Produces),
        Fact::Hint(Hint::Constructor(CONNECTORS_CONSTRUCTOR)) => true,
        _ => false,
    })
}

/// Each consumer, and the notes of profiles that are not active.
pub fn split(notes: Vec<Note>, profiles: &Profiles) -> (Vec<Written>, Vec<Note>) {
    let profile = |note: &Note| profiles.of(note.home.document);
    let is_active = |profile: &Profile| {
        let active = profiles.active.as_ref().filter(|_| !profile.is_expression)?;
        Some(profile.names.iter().any(|name| active.contains(name)))
    };
    let (inactive, notes): (Vec<Note>, Vec<Note>) =
        notes.into_iter().partition(|note| profile(note).and_then(is_active) == Some(false));
    let of = |is_wanted: &dyn Fn(Option<&Profile>) -> bool| -> Vec<Note> {
        notes.iter().filter(|note| is_wanted(profile(note))).cloned().collect()
    };
    let mut base = of(&|profile| profile.is_none());
    overlay(&mut base, of(&|profile| profile.and_then(is_active) == Some(true)));
    let mut all = by_owner(base.clone());
    let open = profiles.documents.iter().filter(|profile| is_active(profile).is_none());
    for (index, profile) in open.clone().enumerate() {
        let its_notes = of(&|other| other.is_some_and(|other| other.names == profile.names));
        let is_first = open.clone().take(index).all(|earlier| earlier.names != profile.names);
        if is_first && is_consumer(&its_notes) {
            let mut notes = base.clone();
            overlay(&mut notes, its_notes);
            let variants = by_owner(notes).into_iter();
            all.extend(variants.map(|written| Written {
                profile: Some(profile.line),
                line: profile.line,
                ..written
            }));
        }
    }
    (all, inactive)
}

/// A profile's keys prevail wherever its document stands, and its group id takes the place of the general one.
fn overlay(base: &mut Vec<Note>, profile: Vec<Note>) {
    for note in &profile {
        if matches!(note.fact, Fact::Group(_)) {
            base.retain(|old| {
                !matches!(old.fact, Fact::Group(_)) || old.home.owner != note.home.owner
            });
        }
    }
    base.extend(profile);
}

fn by_owner(notes: Vec<Note>) -> Vec<Written> {
    let mut owned: Vec<(Owner, Vec<Note>)> = Vec::new();
    for note in &notes {
        let Some(owner) = note.home.owner else { continue };
        match owned.iter_mut().find(|(known, _)| *known == owner) {
            Some((_, notes)) => notes.push(note.clone()),
            None => owned.push((owner, vec![note.clone()])),
        }
    }
    // A word of the writer's own makes a consumer only with a group id, or if another such word has the same key.
    let keys = |notes: &[Note]| notes.iter().filter_map(key).collect::<Vec<Key>>();
    let mut all_keys: Vec<Key> = Vec::new();
    for (_, notes) in &owned {
        let mut distinct = keys(notes);
        distinct.sort_unstable_by_key(|key| key.name());
        distinct.dedup();
        all_keys.extend(distinct);
    }
    let is_contested = |key: &Key| all_keys.iter().filter(|other| *other == key).count() > 1;
    let groups =
        owned.iter().filter(|(_, notes)| group(notes).is_some()).count()
            + usize::from(notes.iter().any(|note| {
                note.home.owner.is_none() && group(std::slice::from_ref(note)).is_some()
            }));
    owned.retain(|(owner, notes)| {
        owner.is_certain
            || (group(notes).is_some() && groups > 1)
            || keys(notes).iter().any(is_contested)
    });
    let is_shared = |note: &Note| owned.iter().all(|(owner, _)| note.home.owner != Some(*owner));
    let shared = in_turn(notes.into_iter().filter(is_shared).collect());
    let mut is_inherited = vec![false; shared.len()];
    let mut all = Vec::new();
    for (owner, notes) in owned {
        for its_notes in in_turn(notes) {
            let parent = shared
                .iter()
                .rposition(|parent| parent[0].line <= its_notes[0].line)
                .or((!shared.is_empty()).then_some(0));
            let inherited =
                parent.map_or(Vec::new(), |parent| inheritance(&shared[parent], owner, &its_notes));
            let is_one = is_consumer(&its_notes);
            let (line, notes) = (first_line(&its_notes), [&inherited[..], &its_notes].concat());
            if let Some(parent) = parent.filter(|_| is_one) {
                let takes_settings = inherited
                    .iter()
                    .any(|note| key(note).is_some() || matches!(note.fact, Fact::Group(_)));
                let parents = group(&shared[parent]);
                is_inherited[parent] |= parents == group(&notes)
                    || (parents.is_none() && (takes_settings || !owner.is_certain));
                is_inherited[parent] |=
                    parents.is_none() && shared[parent].iter().all(|note| key(note).is_none());
            }
            all.extend(is_one.then_some(Written { notes, line, profile: None }));
        }
    }
    let alone = shared
        .into_iter()
        .zip(is_inherited)
        .filter(|(notes, is_inherited)| !is_inherited && is_consumer(notes));
    all.extend(alone.map(|(notes, _)| Written { line: first_line(&notes), notes, profile: None }));
    all.sort_by_key(|written| written.line);
    all
}

/// What a binding, a channel or a listener takes from the settings around it.
fn inheritance(parent: &[Note], owner: Owner, its_notes: &[Note]) -> Vec<Note> {
    let is_streams = its_notes.iter().any(
        |note| matches!(note.fact, Fact::Hint(Hint::Stack(stack)) if stack.name == "kafka-streams"),
    );
    let is_sibling = !owner.is_certain && group(parent).is_some();
    let passes = |note: &&Note| match &note.fact {
        // Streams does not read what Spring has for plain consumers.
        Fact::Setting(entry) if is_streams => entry
            .spot
            .as_ref()
            .and_then(|spot| spot.levels.as_ref())
            .is_none_or(|levels| !levels.contains("consumer")),
        Fact::Group(_) => !is_streams && !is_sibling,
        Fact::Setting(_) | Fact::Extra(..) | Fact::Neighbour | Fact::JavaKey(_) => !is_sibling,
        Fact::Clue(_) | Fact::Hint(_) | Fact::Import => true,
    };
    parent.iter().filter(passes).cloned().collect()
}

fn first_line(notes: &[Note]) -> usize {
    let is_telling = |note: &&Note| is_consumer(std::slice::from_ref(note));
    notes.iter().find(is_telling).unwrap_or(&notes[0]).line
}

/// One after another in the text: a second group id, or a second constructor, begins a second consumer.
fn in_turn(notes: Vec<Note>) -> Vec<Vec<Note>> {
    let (mut units, mut unit): (Vec<Vec<Note>>, Vec<Note>) = (Vec::new(), Vec::new());
    for note in notes {
        let rival = match note.fact {
            Fact::Group(Claim { name: Some(name), .. }) => unit.iter().rposition(|earlier| {
                matches!(earlier.fact, Fact::Group(Claim { name: Some(other), .. }) if other != name)
            }),
            Fact::Hint(Hint::Constructor(_)) => unit.iter().rposition(|earlier| earlier.fact == note.fact),
            _ => None,
        };
        if let Some(rival) = rival {
            let next = unit.split_off(boundary(&unit, rival, &note));
            units.push(std::mem::replace(&mut unit, next));
        }
        unit.push(note);
    }
    units.extend(Some(unit).filter(|unit| !unit.is_empty()));
    // One file's imports serve all the consumers in it.
    for index in 1..units.len() {
        if units[index].iter().all(|note| note.fact != Fact::Import) {
            let text = units[index][0].home.text;
            let passes = |note: &&Note| match note.fact {
                Fact::Hint(Hint::Version(..)) => true,
                Fact::Hint(Hint::Stack(_)) | Fact::Clue(_) => {
                    note.home.text == text
                        && units[index - 1]
                            .iter()
                            .any(|other| other.line == note.line && other.fact == Fact::Import)
                }
                _ => false,
            };
            let imported: Vec<Note> = units[index - 1].iter().filter(passes).cloned().collect();
            units[index].extend(imported);
        }
    }
    units
}

/// Where the consumer that `note` tells of begins. The one before it has `rival`, and keeps it.
fn boundary(unit: &[Note], rival: usize, note: &Note) -> usize {
    let first = |begins: &dyn Fn(usize, &Note) -> bool| {
        (rival + 1..unit.len()).find(|&index| begins(index, &unit[index]))
    };
    let home = unit[rival].home;
    let is_claim = matches!(note.fact, Fact::Group(_));
    let opener =
        || (rival + 1..unit.len()).rfind(|&index| unit[index].fact == Fact::Hint(Hint::Opener));
    let repeated = |index: usize, later: &Note| {
        key(later).is_some() && unit[..index].iter().any(|earlier| key(earlier) == key(later))
    };
    first(&|_, later| {
        later.home.document == note.home.document && later.home.document != home.document
    })
    .or_else(|| first(&|_, later| later.fact == Fact::Import))
    .or_else(|| opener().filter(|_| is_claim))
    .or_else(|| {
        first(&|_, later| {
            later.home.paragraph == note.home.paragraph && later.home.paragraph != home.paragraph
        })
    })
    .or_else(|| first(&repeated).filter(|_| is_claim && home.paragraph == note.home.paragraph))
    .or_else(|| first(&|_, later| later.line == note.line))
    .unwrap_or(unit.len())
}
