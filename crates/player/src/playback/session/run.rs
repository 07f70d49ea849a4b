//! One scenario's text, and its run.

use crate::core::facts::{self, Facts, Observable};
use crate::core::language::{self, Lexed, ParseError, Plan};
use crate::core::run::{Lookahead, Precompute, Replay, Seek, Trail, throughput::Workload};
use crate::core::trace::Kind;
use crate::core::vocabulary::ConsumerId;
use crate::core::vocabulary::time::Millis;
use std::cell::{Ref, RefCell};
use std::sync::Arc;

/// As [`Replay::size`] counts: about 200 consumers on 1,000 partitions.
const LARGE: usize = 5_000;

pub struct Run {
    pub text: String,
    pub replay: Replay,
    pub lookahead: Lookahead,
    /// The lookahead has found the next named event, or that there is none.
    pub has_looked_ahead: bool,
    precompute: Precompute,
    /// Precomputing has gone as far as it will.
    pub(super) is_prepared: bool,
    /// These two are worked out only for the figures that need them, and kept for the next picture.
    trail: RefCell<Option<Trail>>,
    curve: RefCell<Option<(Workload, Option<Vec<u64>>)>>,
}

// To open or edit a document asks for the plan of one text several times.
thread_local!(static LAST_PARSED: RefCell<Vec<(String, Arc<Plan>)>> = const { RefCell::new(Vec::new()) });

pub fn parse(text: &str) -> Result<Arc<Plan>, ParseError> {
    let found = LAST_PARSED.with_borrow_mut(|known| {
        known.iter().position(|(parsed, _)| parsed == text).map(|index| known.remove(index))
    });
    let (text, plan) = match found {
        Some(found) => found,
        None => (text.into(), Arc::new(language::parse(text)?)),
    };
    keep(text, plan.clone());
    Ok(plan)
}

/// A text whose parsing is spread over two tasks.
pub struct HalfParsed {
    text: String,
    lexed: Result<Lexed, ParseError>,
}

impl HalfParsed {
    /// `None` if its plan is ready already.
    pub fn of(text: String) -> Option<Self> {
        let is_known =
            LAST_PARSED.with_borrow(|known| known.iter().any(|(parsed, _)| *parsed == text));
        (!is_known).then(|| Self { lexed: Lexed::of(&text), text })
    }

    /// After this, [`parse`] has its plan ready. A mistake is left for that to report.
    pub fn finish(self) {
        if let Ok(plan) = self.lexed.and_then(|lexed| lexed.plan()) {
            keep(self.text, Arc::new(plan));
        }
    }
}

fn keep(text: String, plan: Arc<Plan>) {
    LAST_PARSED.with_borrow_mut(|known| {
        // A document's source, its edited text and the other side of a comparison.
        known.truncate(2);
        known.insert(0, (text, plan));
    })
}

impl Run {
    pub fn new(text: String, plan: Arc<Plan>) -> Self {
        let replay = Replay::new(plan);
        Self {
            text,
            lookahead: Lookahead::new(&replay),
            replay,
            has_looked_ahead: false,
            precompute: Precompute::default(),
            is_prepared: false,
            trail: RefCell::default(),
            curve: RefCell::default(),
        }
    }

    pub fn present(&self) -> &dyn Observable {
        self.replay.present()
    }

    pub fn now(&self) -> Millis {
        self.present().now()
    }

    pub fn facts(&self) -> Facts {
        facts::all(self.present())
    }

    /// Whether the consumer has been started by now. It may be one that the plan does not have.
    pub fn has_started(&self, consumer: ConsumerId) -> bool {
        self.present().consumer(consumer).is_some()
    }

    pub fn plan(&self) -> &Arc<Plan> {
        self.present().plan()
    }

    pub fn rewrite(&mut self, text: String, plan: Arc<Plan>) {
        self.replay.replan(plan);
        (self.text, self.lookahead, self.has_looked_ahead) =
            (text, Lookahead::new(&self.replay), false);
        (self.precompute, self.is_prepared) = (Precompute::default(), false);
        self.trail.take();
    }

    /// What a consumer's threads have done since `from`. A large run would take too long to play again.
    pub fn trail(&self, consumer: ConsumerId, from: Millis) -> Option<Ref<'_, Trail>> {
        let earlier = self.trail.take();
        let trail = (!self.is_large()).then(|| Trail::of(&self.replay, consumer, from, earlier));
        self.trail.replace(trail.flatten());
        Ref::filter_map(self.trail.borrow(), Option::as_ref).ok()
    }

    /// As [`Workload::curve`].
    pub fn curve(&self, workload: &Workload) -> Option<Vec<u64>> {
        let mut kept = self.curve.borrow_mut();
        kept.take_if(|(measured, _)| !measured.has_curve_of(workload));
        kept.get_or_insert_with(|| (workload.clone(), workload.curve())).1.clone()
    }

    /// Its steps are slow, since it fits no cache, and so are its copies and its pictures.
    pub fn is_large(&self) -> bool {
        self.replay.size() > LARGE
    }

    pub(super) fn seek(&mut self, target: Millis, allowance: u64) -> Seek {
        self.precompute.hand_over(&mut self.replay, target);
        self.replay.seek(target, if self.is_large() { allowance / 5 } else { allowance })
    }

    pub(super) fn prepare(&mut self, until: Millis, allowance: u64) {
        self.is_prepared = self.precompute.go_on(&self.replay, until, allowance);
    }

    pub fn look_ahead(&mut self, allowance: u64) {
        self.has_looked_ahead = self.lookahead.look(&self.replay, allowance);
    }

    /// A message worth watching is on its way.
    pub fn is_mid_exchange(&self) -> bool {
        let now = self.now();
        let recent = self
            .replay
            .events()
            .rev()
            .take_while(|(_, event)| event.at + super::EXCHANGE_GAP > now);
        recent.into_iter().any(
            |(_, event)| matches!(&event.kind, Kind::Sent(message) if message.arrives_at > now),
        )
    }
}
