//! One scenario's text, and its run.

use crate::core::language::{self, ParseError, Plan};
use crate::core::run::{Replay, Scout};
use crate::core::world::World;
use std::sync::Arc;

pub struct Run {
    pub text: String,
    pub replay: Replay,
    pub scout: Scout,
    /// The scout has found the next named event, or that there is none.
    pub scouted: bool,
}

pub fn parse(text: &str) -> Result<Arc<Plan>, ParseError> {
    language::parse(text).map(Arc::new)
}

impl Run {
    pub fn new(text: String, plan: Arc<Plan>) -> Self {
        let replay = Replay::new(plan);
        Self { text, scout: Scout::new(replay.world()), replay, scouted: false }
    }

    pub fn world(&self) -> &World {
        self.replay.world()
    }

    pub fn plan(&self) -> &Arc<Plan> {
        self.world().plan()
    }

    pub fn rewrite(&mut self, text: String, plan: Arc<Plan>) {
        self.replay.replan(plan);
        (self.text, self.scout, self.scouted) = (text, Scout::new(self.world()), false);
    }

    pub fn look_ahead(&mut self, allowance: u64) {
        self.scouted = self.scout.look(self.replay.world(), allowance);
    }

    /// A message worth watching is on its way.
    pub fn is_mid_exchange(&self) -> bool {
        self.world().shared.agenda.in_flight().any(|message| !message.body.is_routine())
    }
}
