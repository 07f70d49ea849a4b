//! Playback: one clock over one run, or over two side by side.

pub mod pace;
mod run;

pub use run::{HalfParsed, Run, parse};

use crate::core::language::{ParseError, edit};
use crate::core::run::Seek;
use crate::core::trace::{GroupEvent, Kind, Scope, is_visible};
use crate::core::vocabulary::limits;
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::words::{self, Weight};
use crate::playback::bands;
use pace::{Rate, Speed};

/// Steps of simulation in one call. More is left for the next frame, so nothing freezes the tab.
const SEEK_ALLOWANCE: u64 = 40_000;
const SCOUT_ALLOWANCE: u64 = 3_000;
const PIONEER_ALLOWANCE: u64 = 4_000;
const SKIP_ALLOWANCE: u64 = 100_000;
/// Things this close together belong to one exchange.
pub const EXCHANGE_GAP: Millis = 12;

pub type Changes = Vec<(String, String)>;

/// What becomes of all that has been played, when the text is replaced.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Past {
    /// As far as the two texts agree.
    Kept,
    Forgotten,
}

pub struct Session {
    /// The run, then the copy that it is compared with, if any.
    pub runs: Vec<Run>,
    /// What the text's `versus` line says.
    pub versus: Changes,
    /// While `versus` is this, the second run is a checkup's fix.
    pub(crate) fix: Option<Changes>,
    pub speed: Speed,
    pub pauses_at_states: bool,
    /// Counts changes to the text, so that views know to refresh.
    pub revision: u64,
    /// Why the run can go no further.
    pub halt: Option<String>,
    /// It goes no further than this.
    pub(crate) horizon: Millis,
    playing: bool,
    /// Finer than the simulation's clock, so that messages glide.
    micros: u64,
    arrived: bool,
    stop_at: Option<Millis>,
    rate: Rate,
    dwell: Millis,
    /// When the present wait began, and the real time spent in it.
    wait: (Millis, Millis),
}

impl Session {
    pub fn new(text: &str) -> Result<Self, ParseError> {
        let runs = vec![Run::new(text.into(), parse(text)?)];
        let mut session = Self {
            runs,
            versus: Vec::new(),
            fix: None,
            speed: Speed::Auto,
            pauses_at_states: false,
            revision: 0,
            halt: None,
            horizon: limits::RUN_TIME,
            playing: false,
            micros: 0,
            arrived: false,
            stop_at: None,
            rate: pace::REAL_TIME,
            dwell: 0,
            wait: (0, 0),
        };
        session.seek(0);
        Ok(session)
    }

    pub fn run(&self) -> &Run {
        &self.runs[0]
    }

    pub fn now(&self) -> Millis {
        self.micros / 1000
    }

    pub fn micros(&self) -> u64 {
        self.micros
    }

    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// On its way to a moment at which it will stop, though perhaps held for now.
    pub fn is_travelling(&self) -> bool {
        self.stop_at.is_some()
    }

    pub fn rate(&self) -> Option<Rate> {
        self.playing.then_some(self.rate)
    }

    /// How far a long seek has got, in percent.
    pub fn progress(&self) -> Option<u64> {
        let reached = self.runs.iter().map(|run| run.now()).min().unwrap_or(0);
        (!self.arrived).then(|| reached * 100 / self.now().max(1))
    }

    /// Nothing will change until someone acts, so the page can stop drawing.
    pub fn is_at_rest(&self) -> bool {
        !self.playing
            && self.arrived
            && self.runs.iter().all(|run| run.has_looked_ahead && run.is_prepared)
    }

    /// Replaces the text, and goes to a moment. On an error nothing changes.
    pub(crate) fn load(&mut self, text: &str, at: Millis, past: Past) -> Result<(), ParseError> {
        let plan = parse(text)?;
        let versus = plan.script.versus.clone();
        let mut sides = vec![(String::from(text), plan)];
        if !versus.is_empty() {
            let changed = edit::with_changes(text, &versus);
            let plan = parse(&changed)?;
            sides.push((changed, plan));
        }
        self.runs.truncate(if past == Past::Kept { sides.len() } else { 0 });
        for (index, (text, plan)) in sides.into_iter().enumerate() {
            match self.runs.get_mut(index) {
                Some(run) if run.text == text => {}
                Some(run) => run.rewrite(text, plan),
                None => self.runs.push(Run::new(text, plan)),
            }
        }
        self.versus = versus;
        self.revision += 1;
        self.seek(at);
        Ok(())
    }

    pub fn play(&mut self) {
        (self.playing, self.stop_at) = (true, None);
    }

    pub fn pause(&mut self) {
        (self.playing, self.stop_at) = (false, None);
    }

    /// Pauses, and keeps the moment that it was travelling to.
    pub fn hold(&mut self) {
        self.playing = false;
    }

    pub fn resume(&mut self) {
        self.playing = true;
    }

    /// Plays briskly up to `time`, and pauses there.
    pub fn travel_to(&mut self, time: Millis) {
        (self.playing, self.stop_at, self.dwell) = (true, Some(time), 0);
    }

    /// Lets a sentence be read before playing on.
    pub fn dwell(&mut self) {
        self.dwell = pace::DWELL;
    }

    pub fn seek(&mut self, time: Millis) {
        let time = time.min(self.horizon);
        if self.stop_at.is_some() {
            self.pause();
        }
        (self.micros, self.wait, self.dwell, self.halt) = (time * 1000, (time, 0), 0, None);
        self.runs.iter_mut().for_each(|run| run.is_prepared = false);
        // The look ahead in a large run can wait for the next frame.
        self.catch_up(if self.run().is_large() { 0 } else { SCOUT_ALLOWANCE });
    }

    /// Gives up a long seek, and stays where it has got to.
    pub fn cancel(&mut self) {
        self.pause();
        self.seek(self.runs.iter().map(|run| run.now()).min().unwrap_or(0));
    }

    fn next_moment(&self) -> Option<Millis> {
        self.runs.iter().filter_map(|run| run.lookahead.next_moment()).min()
    }

    /// With nothing to come, a step is one default heartbeat interval.
    pub fn step(&mut self) {
        self.pause();
        self.seek(self.next_moment().unwrap_or(self.now() + 3 * SECOND));
    }

    pub fn step_back(&mut self) {
        let now = self.now();
        let before = |run: &Run| {
            run.replay
                .events()
                .rev()
                .find(|(_, event)| event.at < now && is_visible(event))
                .map(|(_, event)| event.at)
        };
        self.pause();
        self.seek(self.runs.iter().filter_map(before).max().unwrap_or(0));
    }

    /// The end of the present wait, if something ends it.
    pub fn wait_ends(&self) -> Option<Millis> {
        self.runs.iter().filter_map(|run| Some(run.lookahead.awaited()?.at)).min()
    }

    /// Goes to the end of the next real wait, or with none in sight to the next thing awaited.
    pub fn skip_wait(&mut self) {
        let ends = self
            .runs
            .iter()
            .filter_map(|run| run.lookahead.end_of_wait(&run.replay, SKIP_ALLOWANCE));
        if let Some(end) = ends.min().or(self.wait_ends()) {
            let (later_stop, was_playing) = (self.stop_at.filter(|&stop| stop > end), self.playing);
            self.seek(self.stop_at.map_or(end, |stop| stop.min(end)));
            if let Some(stop) = later_stop {
                self.travel_to(stop);
                self.playing = was_playing;
            }
            self.dwell();
        }
    }

    /// Moves on by `elapsed` of real time.
    pub fn tick(&mut self, elapsed: Millis) {
        if self.arrived && self.runs.iter().all(|run| run.has_looked_ahead) {
            let until = bands::axis(self);
            self.runs.iter_mut().for_each(|run| run.prepare(until, PIONEER_ALLOWANCE));
        }
        if !self.playing || !self.arrived {
            return self.catch_up(SCOUT_ALLOWANCE);
        }
        let hurry = if self.stop_at.is_some() { 2 } else { 1 };
        if self.dwell > 0 && self.speed == Speed::Auto {
            return self.dwell = self.dwell.saturating_sub(elapsed * hurry);
        }
        let (before, next) = (self.now(), self.next_moment());
        self.wait.1 += elapsed * hurry;
        self.rate = match self.speed {
            Speed::Fixed(rate) => rate,
            Speed::Auto => self.automatic_rate(next) * hurry,
        };
        // Only a fixed speed may pass over something unseen.
        let must_see = self.speed == Speed::Auto || self.pauses_at_states;
        let unseen_from = self
            .runs
            .iter()
            .filter(|run| !run.has_looked_ahead)
            .map(|run| run.lookahead.seen_until())
            .min();
        let limits = [
            next.filter(|_| must_see),
            unseen_from.filter(|_| must_see),
            self.stop_at,
            Some(self.horizon),
        ];
        let limit = limits.into_iter().flatten().min().unwrap_or(before).max(before);
        self.micros = (self.micros + elapsed * self.rate).min(limit * 1000).max(self.micros);
        self.catch_up(SCOUT_ALLOWANCE);
        if self.now() > before && next.is_some_and(|next| next <= self.now()) {
            self.reached_moment();
        }
        if self.stop_at.unwrap_or(self.horizon) <= self.now() {
            self.pause();
        }
    }

    fn automatic_rate(&self, next: Option<Millis>) -> Rate {
        let is_close = next.is_some_and(|next| next - self.wait.0.min(next) <= EXCHANGE_GAP);
        if is_close || self.runs.iter().any(Run::is_mid_exchange) {
            let outline = self.run().present().snapshot(Scope::OUTLINE);
            return pace::for_exchange(
                outline.groups.iter().map(|group| group.totals.members).sum(),
            );
        }
        let end = [next, self.stop_at].into_iter().flatten().min();
        end.map_or(pace::REAL_TIME, |end| {
            pace::for_wait(end.saturating_sub(self.wait.0), self.wait.1)
        })
    }

    fn reached_moment(&mut self) {
        let now = self.now();
        self.wait = (now, 0);
        let (mut is_turn, mut state_changed) = (false, false);
        for run in &self.runs {
            for (_, event) in run.replay.events().rev().take_while(|(_, event)| event.at == now) {
                state_changed |= matches!(event.kind, Kind::Group(GroupEvent::State { .. }));
                is_turn = is_turn
                    || words::caption(run.plan(), event)
                        .is_some_and(|caption| caption.weight >= Weight::Turn);
            }
        }
        if state_changed && self.pauses_at_states && self.stop_at.is_none() {
            self.pause();
        } else if is_turn {
            self.dwell();
        }
    }

    fn catch_up(&mut self, lookahead_allowance: u64) {
        let now = self.now();
        self.arrived = true;
        for run in &mut self.runs {
            match run.seek(now, SEEK_ALLOWANCE) {
                Seek::Arrived => run.look_ahead(lookahead_allowance),
                Seek::Underway => self.arrived = false,
                Seek::OutOfBudget => {
                    (self.playing, self.stop_at, self.arrived) = (false, None, false);
                    self.halt = Some(format!("Stopped: {}.", run.replay.limit_error()));
                    return self.micros = run.now().saturating_sub(1) * 1000;
                }
            }
        }
    }
}
