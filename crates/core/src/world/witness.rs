//! Causes that no message carries, kept so that events can name them. They decide nothing in a run.

use crate::vocabulary::{ConsumerId, Exception, Failure, Holder, Leaving, PerId};
use crate::world::wire::ProcessId;

#[derive(Clone, Debug, Default)]
pub struct Witness(PerId<ConsumerId, Seen>);

#[derive(Clone, Copy, Debug, Default)]
struct Seen {
    /// Which start was last refused its instance id, and who had it.
    refused: Option<(u32, Holder)>,
    leaving: Option<Leaving>,
    /// Settings only accumulate, so every start before this one had the default too.
    last_start_with_default_session: Option<u32>,
}

impl Witness {
    fn seen(&self, consumer: ConsumerId) -> Seen {
        self.0.get(consumer).copied().unwrap_or_default()
    }

    pub fn saw_refused(&mut self, process: ProcessId, holder: Holder) {
        let refused = &mut self.0.slot(process.consumer).refused;
        if refused.is_none_or(|(start, _)| start <= process.start) {
            *refused = Some((process.start, holder));
        }
    }

    pub fn holder_against(&self, process: ProcessId) -> Option<Holder> {
        let (start, holder) = self.seen(process.consumer).refused?;
        (start == process.start).then_some(holder)
    }

    /// Adds who has the instance id, if the failure is about one.
    pub fn explained(&self, process: ProcessId, failure: Failure) -> Failure {
        let is_over_id = matches!(
            failure.exception,
            Exception::FencedInstanceId | Exception::UnreleasedInstanceId
        );
        Failure { holder: self.holder_against(process).filter(|_| is_over_id), ..failure }
    }

    pub fn saw_leave(&mut self, consumer: ConsumerId, why: Leaving) {
        self.0.slot(consumer).leaving = Some(why);
    }

    pub fn why_left(&self, consumer: ConsumerId) -> Leaving {
        self.seen(consumer).leaving.unwrap_or(Leaving::Closed)
    }

    pub fn saw_default_session(&mut self, process: ProcessId) {
        self.0.slot(process.consumer).last_start_with_default_session = Some(process.start);
    }

    pub fn has_default_session(&self, process: ProcessId) -> bool {
        self.seen(process.consumer).last_start_with_default_session >= Some(process.start)
    }
}
