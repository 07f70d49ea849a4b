//! The records that one `poll()` returned, while the application works through them.

use crate::vocabulary::Partition;
use crate::vocabulary::time::Millis;
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use alloc::collections::VecDeque;
use core::ops::Range;

#[derive(Clone, Debug)]
pub(super) struct Batch {
    /// What is still to be processed, in order.
    runs: VecDeque<(Partition, Range<u64>)>,
    pub size: u64,
    pub done: u64,
    work: Millis,
    /// Moves later by the length of each pause.
    started_at: Millis,
    paused_at: Option<Millis>,
}

impl Batch {
    pub fn new(runs: VecDeque<(Partition, Range<u64>)>, work: Millis, now: Millis) -> Self {
        Self {
            size: runs.iter().map(|(_, run)| run.end - run.start).sum(),
            runs,
            done: 0,
            work,
            started_at: now,
            paused_at: None,
        }
    }

    pub fn ends_at(&self) -> Deadline {
        Deadline::at(self.started_at + (self.size * self.work).max(1))
            .only_if(self.paused_at.is_none())
    }

    pub fn pause(&mut self, now: Millis, paused: bool) {
        self.started_at += now - self.paused_at.unwrap_or(now);
        self.paused_at = paused.then_some(now);
    }

    /// What is left of this partition's records, and since when the first is being worked on.
    pub fn in_hand(&self, partition: Partition) -> Option<(Range<u64>, Option<Millis>)> {
        let index = self.runs.iter().position(|(own, _)| *own == partition)?;
        let is_current = index == 0 && self.paused_at.is_none();
        Some((
            self.runs[index].1.clone(),
            is_current.then(|| self.started_at + self.done * self.work),
        ))
    }

    /// Reports every record, for a batch too small to be worth timing.
    pub fn finish(self, ctx: &mut Context) {
        self.runs.into_iter().for_each(|(partition, run)| ctx.tally.process(partition, run));
    }

    /// Reports the records finished by now.
    pub fn settle(&mut self, ctx: &mut Context) {
        let elapsed = self.paused_at.unwrap_or(ctx.now) - self.started_at;
        let finished = elapsed.checked_div(self.work).unwrap_or(self.size).min(self.size);
        while self.done < finished
            && let Some((partition, run)) = self.runs.front_mut()
        {
            let upto = run.end.min(run.start + finished - self.done);
            ctx.tally.process(*partition, run.start..upto);
            self.done += upto - run.start;
            run.start = upto;
            if run.is_empty() {
                self.runs.pop_front();
            }
        }
    }
}
