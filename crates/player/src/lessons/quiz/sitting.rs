//! Which quiz is being taken and how far, as the URL option `quiz` has it.

use super::{OF_TRACKS, Topic, coordination};
use crate::document::tracks::{BUNDLED, LESSON, Track};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sitting {
    /// `None` for module 2.1.
    pub track: Option<&'static str>,
    pub seed: u32,
    /// The question that is on show, from 0. Past the last one comes the score.
    pub(crate) index: usize,
    pub(crate) answers: Vec<usize>,
}

impl Sitting {
    pub fn new(seed: u32) -> Self {
        Self { seed, ..Self::default() }
    }

    /// `None` for a track without a quiz.
    pub fn of_track(name: &str, seed: u32) -> Option<Self> {
        let track = OF_TRACKS
            .iter()
            .map(|&(track, _)| track)
            .find(|track| track.eq_ignore_ascii_case(name));
        (track.is_some() || name == LESSON.name).then(|| Self { track, ..Self::new(seed) })
    }

    /// The track that it is about.
    pub fn bundled_track(&self) -> &'static Track {
        BUNDLED.iter().find(|track| Some(track.name) == self.track).unwrap_or(&LESSON)
    }

    /// The same quiz, with no answers.
    pub fn afresh(&self) -> Self {
        Self { track: self.track, ..Self::new(self.seed) }
    }

    pub(super) fn topics(&self) -> &'static [Topic] {
        let of_track = OF_TRACKS.iter().find(|(track, _)| Some(*track) == self.track);
        of_track.map_or(&coordination::TOPICS, |(_, topics)| topics)
    }

    /// How many questions it has.
    pub fn length(&self) -> usize {
        self.topics().len()
    }

    /// What `quiz=` takes to open it afresh: `7`, or `offsets.7`.
    pub fn name(&self) -> String {
        self.track.map_or(self.seed.to_string(), |track| format!("{track}.{}", self.seed))
    }

    pub fn index(&self) -> usize {
        self.index
    }

    /// A seed, which a reload follows with the question and a digit for each answer: `7.2.01`. A bare `quiz` has seed 1.
    /// The name of a track may come first.
    pub(crate) fn read(text: &str) -> Result<Self, String> {
        let read = || {
            let mut parts = text.trim().split('.').peekable();
            let named = Self::of_track(parts.peek()?, 0);
            parts.next_if(|_| named.is_some());
            let blank = named.unwrap_or_default();
            let seed = match parts.next() {
                None | Some("true" | "quiz") => 1,
                Some(seed) => seed.parse().ok()?,
            };
            let index: usize = parts.next().map_or(Ok(0), str::parse).ok()?;
            let digits = parts.next().unwrap_or_default().chars();
            let answers: Vec<usize> =
                digits.map(|digit| Some(digit.to_digit(10)? as usize)).collect::<Option<_>>()?;
            let is_possible = answers.len() <= blank.length()
                && answers.len().checked_sub(index).is_some_and(|ahead| ahead <= 1);
            is_possible.then_some(Self { seed, index, answers, ..blank })
        };
        read().ok_or_else(|| {
            format!(
                "it must be a whole number, up to {}, or a track and a number, as in offsets.7",
                u32::MAX
            )
        })
    }

    pub(crate) fn written(&self) -> String {
        let digits: String = self.answers.iter().map(usize::to_string).collect();
        match digits.is_empty() {
            true => self.name(),
            false => format!("{}.{}.{digits}", self.name(), self.index),
        }
    }
}
