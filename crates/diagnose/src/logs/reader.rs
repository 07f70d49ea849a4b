//! Takes a log line by line, and folds what it recognises.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::groups::{self, Groups};
use super::matcher::{Hit, Matcher};
use super::messages::{MESSAGES, Origin};
use super::sign::Sign;
use super::stamp::{self, Part};
use super::timeline::Sighting;
use super::{Level, Lines, Writer, fields};
use crate::core::vocabulary::Client;
use crate::core::vocabulary::time::Millis;
use crate::name::Name;
use crate::scan::tidy;
use crate::stack::Library;

/// So many groups of Connect's workers are told from consumers' groups.
const MOST_CLUSTERS: usize = 100;

#[derive(Default)]
pub struct LogReader {
    matcher: Matcher,
    /// What the present message's first line said. Those that continue it have no prefix of their own.
    time: Option<Millis>,
    signature: Option<Client>,
    group: Option<Name>,
    /// The sign that all its messages have, if it is no consumer in a group that writes them.
    outsider: Option<Sign>,
    sightings: Vec<Sighting>,
    /// The groups of Connect's workers.
    of_workers: Vec<Name>,
    /// The client whose code a stack trace passes through.
    framed: Option<Client>,
    unrecognised: Vec<RangeInclusive<usize>>,
    last_recognised: Option<usize>,
}

impl LogReader {
    /// Says whether the line is a message that we know. A long one may come in pieces, under one number.
    pub fn line(&mut self, number: usize, text: &str) -> bool {
        let spaced = (!text.is_ascii()).then(|| text.replace(char::is_whitespace, " "));
        let text = spaced.as_deref().unwrap_or(text);
        let text = text.trim_start_matches([' ', '\t', '>', '\u{feff}']);
        if text.is_empty() {
            self.begin_message(None);
        }
        let mut is_filler = false;
        for mut part in stamp::parts(text) {
            is_filler = part.time.is_none() && fields::is_filler(part.text);
            if part.time.is_some() {
                self.begin_message(part.time);
            } else {
                part.text = fields::without_comment(part.text);
                if fields::is_code(part.text) || fields::is_setting(part.text) {
                    continue;
                }
            }
            self.read(number, &part);
        }
        let is_recognised = self.last_recognised == Some(number);
        if is_recognised {
            self.excuse(number);
        } else if !is_filler {
            match self.unrecognised.last_mut() {
                Some(range) if range.end() + 1 >= number => *range = *range.start()..=number,
                _ => self.unrecognised.push(number..=number),
            }
        }
        is_recognised
    }

    /// `settings` are the lines that were read as settings.
    pub fn finish(mut self, settings: &[RangeInclusive<usize>]) -> Groups {
        let mut settings = settings.to_vec();
        settings.sort_by_key(|range| *range.start());
        let mut settings = settings.iter().peekable();
        let mut unrecognised = Lines::default();
        for line in self.unrecognised.into_iter().flatten() {
            while settings.next_if(|range| *range.end() < line).is_some() {}
            if !settings.peek().is_some_and(|range| range.contains(&line)) {
                unrecognised.add(line);
            }
        }
        let of_consumers = self
            .sightings
            .iter()
            .filter(|seen| seen.writer == Writer::Client && seen.sign != Sign::WorkersGroup);
        let of_consumers: BTreeSet<Name> = of_consumers.filter_map(|seen| seen.group).collect();
        for seen in &mut self.sightings {
            let is_workers =
                |group| self.of_workers.contains(&group) && !of_consumers.contains(&group);
            if seen.group.is_some_and(is_workers) {
                seen.sign = Sign::WorkersGroup;
            }
        }
        groups::sort(self.sightings, self.framed, &unrecognised)
    }

    /// The group of the message that was read last, if it names one.
    pub fn group(&self) -> Option<Name> {
        self.group
    }

    fn begin_message(&mut self, time: Option<Millis>) {
        self.matcher.begin_message();
        self.time = time;
        (self.signature, self.group, self.outsider) = (None, None, None);
    }

    /// Takes back the last unrecognised line, if it is this one.
    fn excuse(&mut self, number: usize) {
        if let Some(range) = self.unrecognised.pop_if(|range| *range.end() == number)
            && *range.start() < number
        {
            self.unrecognised.push(*range.start()..=number - 1);
        }
    }

    fn read(&mut self, number: usize, part: &Part) {
        self.matcher.scan(part.text);
        let signature = self.matcher.signature();
        // A frame's method may be named like a message, but its package does tell the client.
        if part.text.starts_with("at ") || part.text.starts_with("File \"") {
            self.framed = self.framed.or(signature);
            return;
        }
        if part.time.is_some() || part.text.contains("clientId") {
            self.group = fields::labelled_group(part.text);
            self.outsider = match () {
                _ if part.text.contains("[Worker clientId") => Some(Sign::WorkersGroup),
                _ if fields::is_groupless(part.text) => Some(Sign::OutsideAnyGroup),
                _ => None,
            };
        }
        self.signature = signature.or(self.signature);
        let Some(hit) = self.matcher.message() else { return };
        let (sign, ..) = MESSAGES[hit.row];
        if self.time.is_none() && sign.level() == Level::Routine && fields::may_be_code(part.text) {
            return;
        }
        // Such words are in any text about Kafka, and tell nothing unless they go on from a message.
        let is_vague = matches!(sign, Sign::Housekeeping | Sign::Synced);
        if is_vague
            && self.time.is_none()
            && self.sightings.is_empty()
            && !tidy::is_logged(part.text)
        {
            return;
        }
        if hit.is_wrapped {
            self.excuse(number);
            self.excuse(number.saturating_sub(1));
        }
        self.last_recognised = Some(number);
        self.note(number, part.text, hit);
    }

    fn note(&mut self, number: usize, text: &str, hit: Hit) {
        let (sign, origin, words) = MESSAGES[hit.row];
        let writer = origin.writer();
        let sign = match (self.outsider, sign) {
            (Some(Sign::OutsideAnyGroup), _) if sign.level() == Level::Trouble => sign,
            (Some(outsider), _) => outsider,
            (None, Sign::Assigned) => assignment(words, &text[hit.end..]),
            (None, Sign::Positioned) if text.contains("] offset -1") => Sign::NoCommittedOffset,
            (None, _) => sign,
        };
        let client = match origin {
            // A member id begins with the client id.
            Origin::Broker => self.signature.filter(|&client| {
                sign.level() == Level::Trouble && Library::of(client).is_named_in_member_ids
            }),
            Origin::Only(client) => Some(client),
            // Its message is Java's, but for the spelling of this name.
            Origin::AnyClient if text.contains("max_poll_") => {
                self.signature.or(Some(Client::KafkaPython))
            }
            Origin::AnyClient => self.signature,
        };
        let group = fields::group(text, sign, writer)
            .or(self.group)
            .filter(|_| !sign.is_about_cluster() || text.contains("group"));
        if let Some(group) =
            group.filter(|group| sign == Sign::WorkersGroup && !self.of_workers.contains(group))
        {
            self.of_workers.extend(Some(group).filter(|_| self.of_workers.len() < MOST_CLUSTERS));
        }
        let mut seen = Sighting::new(sign, writer, words, number, text);
        (seen.time, seen.client, seen.group) = (self.time, client, group);
        self.sightings.push(seen);
        // KafkaJS has its assignment in the line that says that it has joined.
        if let Some((_, list)) =
            text.split_once("memberAssignment").filter(|_| sign == Sign::Joined)
        {
            let is_empty = fields::is_empty_list(list);
            seen.sign = if is_empty { Sign::AssignedNothing } else { Sign::Assigned };
            (seen.quote, seen.number) = ("memberAssignment", None);
            self.sightings.push(seen);
        }
    }
}

/// Only two messages list the whole assignment. Of the others, an empty list means that nothing is new.
fn assignment(words: &str, list: &str) -> Sign {
    let is_whole = words.starts_with("Notifying") || words.starts_with("Setting");
    match (fields::is_empty_list(list), is_whole) {
        (true, true) => Sign::AssignedNothing,
        (true, false) => Sign::Synced,
        (false, false) if list.trim_matches([':', ' ']).is_empty() => Sign::Synced,
        (false, _) => Sign::Assigned,
    }
}
