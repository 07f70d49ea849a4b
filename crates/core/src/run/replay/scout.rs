//! Runs ahead of the present, so that "what happens next" is what really does.

use crate::trace::Event;
use crate::vocabulary::time::{MINUTE, Millis, SECOND};
use crate::world::World;
use crate::{vocabulary::limits, words};
use alloc::{collections::VecDeque, string::String};

/// Just past the longest session that a broker allows by default.
const HORIZON: Millis = 31 * MINUTE;
const STRIDE: Millis = 2 * SECOND;

#[derive(Clone, Debug)]
pub struct Scout {
    world: World,
    /// The moments ahead at which something visible happens, some with words for it.
    ahead: VecDeque<(Millis, Option<String>)>,
    /// The present, as last told. What lay before it is forgotten.
    present: Millis,
}

impl Scout {
    pub fn new(world: &World) -> Self {
        Self { world: world.clone(), ahead: VecDeque::new(), present: world.now() }
    }

    /// Looks ahead of `world`, within `allowance` steps. Says whether it has seen all that it needs to.
    pub fn look(&mut self, world: &World, allowance: u64) -> bool {
        if world.now() < self.present || world.now() > self.world.now() {
            *self = Self::new(world);
        }
        self.present = world.now();
        self.ahead.retain(|&(at, _)| at > world.now());
        let (step_limit, horizon) = (
            self.world.steps.saturating_add(allowance),
            (self.present + HORIZON).min(limits::RUN_TIME),
        );
        while self.next_named().is_none() && self.world.now() < horizon {
            let (plan, ahead) = (self.world.plan().clone(), &mut self.ahead);
            let mut note = |event: Event| match ahead.back_mut() {
                _ if !event.is_visible() || event.at <= world.now() => {}
                Some((at, words)) if *at == event.at => {
                    *words = words.take().or_else(|| words::upcoming(&plan, &event))
                }
                _ => ahead.push_back((event.at, words::upcoming(&plan, &event))),
            };
            // Each stride also costs a walk over the partitions, which the steps do not count.
            self.world.steps += self.world.consumers.len() as u64 / 4;
            if !self.world.advance(self.world.now() + STRIDE, step_limit, &mut note)
                || self.world.steps >= step_limit
            {
                return false;
            }
        }
        true
    }

    /// Nothing is known of what comes after this.
    pub fn seen_until(&self) -> Millis {
        self.world.now()
    }

    /// The next moment at which anything visible happens.
    pub fn next_moment(&self) -> Option<Millis> {
        self.ahead.front().map(|&(at, _)| at)
    }

    pub fn next_named(&self) -> Option<(Millis, &str)> {
        self.ahead.iter().find_map(|(at, words)| Some((*at, words.as_deref()?)))
    }
}
