//! Runs ahead of the present, so that "what happens next" is what really does.

use super::{Replay, cost_of_stop};
use crate::facts::Observable;
use crate::trace::{Event, ends_a_wait, is_visible};
use crate::vocabulary::limits;
use crate::vocabulary::time::{MINUTE, Millis, SECOND};
use crate::world::World;
use alloc::collections::VecDeque;

/// Just past the longest session that a broker allows by default.
const HORIZON: Millis = 31 * MINUTE;
const STRIDE: Millis = 2 * SECOND;
/// A shorter gap, such as that before the next heartbeat, is part of the bustle around a wait.
const LEAST_WAIT: Millis = 4 * SECOND;
/// A wait that begins later than this is not the one in question.
const LONGEST_BUSTLE: Millis = 10 * SECOND;

#[derive(Clone, Debug)]
pub struct Lookahead {
    world: World,
    /// The moments ahead at which something visible happens, each with the first event there that ends a wait.
    ahead: VecDeque<(Millis, Option<Event>)>,
    /// The present, as last told. What lay before it is forgotten.
    present: Millis,
}

impl Lookahead {
    pub fn new(replay: &Replay) -> Self {
        let world = replay.world();
        Self { world: world.clone(), ahead: VecDeque::new(), present: world.now() }
    }

    /// Looks ahead of `replay`, within `allowance` steps. Says whether it has seen all that it needs to.
    pub fn look(&mut self, replay: &Replay, allowance: u64) -> bool {
        let world = replay.world();
        if world.now() < self.present || world.now() > self.world.now() {
            *self = Self::new(replay);
        }
        self.present = world.now();
        self.ahead.retain(|&(at, _)| at > world.now());
        let (step_limit, horizon) = (
            self.world.steps.saturating_add(allowance),
            (self.present + HORIZON).min(limits::RUN_TIME),
        );
        while self.awaited().is_none() && self.world.now() < horizon {
            let ahead = &mut self.ahead;
            let mut note = |event: Event| match ahead.back_mut() {
                _ if !is_visible(&event) || event.at <= world.now() => {}
                Some((at, first)) if *at == event.at => {
                    *first = first.take().or(Some(event).filter(ends_a_wait))
                }
                _ => ahead.push_back((event.at, Some(event).filter(ends_a_wait))),
            };
            if !stride(&mut self.world, step_limit, &mut note) {
                return false;
            }
        }
        true
    }

    /// The end of the wait that the run is in, or that follows the exchange which it is in.
    pub fn end_of_wait(&self, replay: &Replay, allowance: u64) -> Option<Millis> {
        let latest = replay.events().rev().find(|(_, event)| ends_a_wait(event));
        let mut since = latest.map_or(0, |(_, event)| event.at);
        let awaited = self.awaited()?.at;
        if awaited >= since + LEAST_WAIT {
            return Some(awaited);
        }
        let (mut world, mut end) = (replay.world().clone(), None);
        let step_limit = world.steps.saturating_add(allowance);
        let horizon = (self.present + HORIZON).min(limits::RUN_TIME);
        while end.is_none() && since <= self.present + LONGEST_BUSTLE && world.now() < horizon {
            let mut note = |event: Event| match ends_a_wait(&event) && end.is_none() {
                true if event.at >= since + LEAST_WAIT => end = Some(event.at),
                true => since = event.at,
                false => {}
            };
            if !stride(&mut world, step_limit, &mut note) {
                break;
            }
        }
        end
    }

    /// Nothing is known of what comes after this.
    pub fn seen_until(&self) -> Millis {
        self.world.now()
    }

    /// The next moment at which anything visible happens.
    pub fn next_moment(&self) -> Option<Millis> {
        self.ahead.front().map(|&(at, _)| at)
    }

    /// The event that the present wait is for.
    pub fn awaited(&self) -> Option<&Event> {
        self.ahead.iter().find_map(|(_, event)| event.as_ref())
    }
}

/// Says whether there are steps left for another.
fn stride(world: &mut World, step_limit: u64, observe: &mut dyn FnMut(Event)) -> bool {
    let has_arrived = world.advance(world.now() + STRIDE, step_limit, observe);
    world.steps += cost_of_stop(world);
    has_arrived && world.steps < step_limit
}
