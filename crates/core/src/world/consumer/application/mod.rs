//! The application thread's loop: poll, process, perhaps commit.
//!
//! An application that easily keeps up is in `poll()` nearly all the time. It is modelled as always
//! there, with its positions worked out on demand, so that steady traffic costs no events.

mod buffer;
mod commit;
mod fetch;
mod first_fetch;
mod handlers;
mod out_of_range;
mod positions;
mod stored;
mod traffic;

use super::batch::Batch;
use crate::language::config::Config;
use crate::trace::{self, BatchProgress};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Failure, Partition, Partitions};
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::key_order::Pace;
use crate::world::wire::ProcessId;
use alloc::{boxed::Box, sync::Arc, vec::Vec};
use core::ops::Range;

const POLL_TIMEOUT: Millis = 100;

#[derive(Clone, Debug)]
pub(super) struct Application {
    process: ProcessId,
    config: Arc<Config>,
    holds: Partitions,
    /// For each held partition, the next offset that `poll()` will return.
    positions: Vec<Option<u64>>,
    /// For each held partition, where the records in the client's buffer end.
    fetched: Vec<u64>,
    /// For each held partition, when its first fetch is answered, and the latest of those.
    served_from: Vec<Millis>,
    all_served_from: Millis,
    /// For each held partition, the offset that it began at or has since committed.
    saved: Vec<u64>,
    /// It takes no more than its buffers hold, since it is about to let go.
    is_draining: bool,
    /// The batch has the last record that a fetch brought of some partition.
    ends_fetch: bool,
    positioning: Positioning,
    activity: Activity,
    /// The batch that waits for the commit before it.
    unbegun: Option<Box<Batch>>,
    /// When it next commits, if it does so by the clock.
    commit_at: Deadline,
    /// Stalled or frozen.
    blocked: bool,
    /// Fetching is held back while partitions are about to be revoked.
    pub paused: bool,
    /// Likewise only these, while it goes on reading the others.
    pub withheld: Partitions,
    /// And these, until it has rebuilt its state for them.
    pub rebuilding: Partitions,
    last_poll: Option<Millis>,
    /// The last `poll()` that the client's other thread heard of.
    last_heard_poll: Option<Millis>,
    hearing: Hearing,
    /// It stalled with a fetch under way, and the next `poll()` returns no more than that brought.
    has_prefetched: bool,
    /// The number of its next long batch.
    next_batch: usize,
    /// The last batch was as large as a batch can be.
    was_full: bool,
    /// Where the next batch starts, so that no partition starves.
    next_partition: usize,
    /// When the traffic last changed, if it went on keeping up without a look at its partitions.
    looked_at: Option<Millis>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Positioning {
    Done,
    Needed,
    Asked,
    Impossible,
    OutOfRange,
}

/// A KIP-848 `poll()` that finds fetched records waiting tells its other thread nothing, unless the last did so too.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Hearing {
    Heard,
    /// The last was heard, and the next has yet to begin.
    Undecided,
    Unheard,
}

#[derive(Clone, Debug)]
enum Activity {
    /// In `poll()`, with nothing to fetch before this time.
    Waiting(Deadline),
    /// In `poll()`, and about to look for records.
    Looking,
    KeepingUp,
    Processing(Batch),
    Committing {
        gives_up_at: Millis,
        sent: bool,
    },
    CommitFailed(Failure),
}

impl Application {
    pub fn new(process: ProcessId, config: Arc<Config>) -> Self {
        Self {
            process,
            config,
            holds: Partitions::default(),
            positions: Vec::new(),
            fetched: Vec::new(),
            served_from: Vec::new(),
            all_served_from: 0,
            saved: Vec::new(),
            is_draining: false,
            ends_fetch: false,
            positioning: Positioning::Done,
            activity: Activity::Looking,
            unbegun: None,
            commit_at: Deadline::UNSET,
            blocked: false,
            paused: false,
            last_poll: None,
            withheld: Partitions::default(),
            rebuilding: Partitions::default(),
            last_heard_poll: None,
            hearing: Hearing::Heard,
            next_batch: 0,
            has_prefetched: false,
            was_full: false,
            next_partition: 0,
            looked_at: None,
        }
    }

    pub fn holds(&self) -> &Partitions {
        &self.holds
    }

    pub fn is_polling(&self) -> bool {
        !self.blocked
            && matches!(
                self.activity,
                Activity::Waiting(_) | Activity::Looking | Activity::KeepingUp
            )
    }

    #[cfg(feature = "conformance")]
    pub fn has_polled_since(&self, time: Millis) -> bool {
        self.is_polling() || self.last_poll >= Some(time)
    }

    pub fn away_since(&self) -> Option<Millis> {
        self.last_heard_poll.filter(|_| !self.is_polling())
    }

    /// When its batch ends, if `poll()` is the next thing that it does.
    pub fn polls_again_at(&self) -> Deadline {
        let ends_at = self.batch().and_then(|batch| batch.ends_at().0);
        Deadline(ends_at.filter(|&at| self.polls_after_batch(at)))
    }

    fn batch(&self) -> Option<&Batch> {
        if let Activity::Processing(batch) = &self.activity {
            Some(batch)
        } else {
            self.unbegun.as_deref()
        }
    }

    pub fn batch_progress(&self) -> Option<BatchProgress> {
        let polled_at = self.last_poll?;
        self.batch().map(|batch| BatchProgress { done: batch.done, size: batch.size, polled_at })
    }

    pub fn observed(&self) -> trace::Activity {
        match self.activity {
            Activity::Processing(_) => trace::Activity::Processing,
            Activity::Committing { .. } | Activity::CommitFailed(_) => trace::Activity::Committing,
            // A stall is in the application's own code, and not in its library.
            _ if self.blocked => trace::Activity::Processing,
            Activity::Waiting(_) | Activity::Looking | Activity::KeepingUp => {
                trace::Activity::Polling
            }
        }
    }

    fn may_read(&self, partition: Partition) -> bool {
        !self.withheld.has(partition) && !self.rebuilding.has(partition)
    }

    /// The records that it has yet to process of those returned, and since when it works on the first.
    pub fn in_hand(&self, partition: Partition) -> Option<(Range<u64>, Option<Millis>)> {
        self.batch().and_then(|batch| batch.in_hand(partition)).or_else(|| {
            let position = self.positions[self.holds.binary_search(&partition).ok()?]?;
            Some((position..position, None))
        })
    }

    /// The next offset that it will process.
    fn position(&self, partition: Partition) -> Option<u64> {
        self.in_hand(partition).map(|(records, _)| records.start)
    }

    pub fn next_wake(&self) -> Deadline {
        match &self.activity {
            // A stall waits for `commitSync()` to return.
            Activity::Committing { gives_up_at, .. } => Deadline::at(*gives_up_at),
            _ if self.blocked => Deadline::UNSET,
            Activity::Waiting(until) => until.sooner(self.commit_at),
            Activity::Processing(batch) => batch.ends_at(),
            Activity::Looking | Activity::KeepingUp => self.commit_at,
            Activity::CommitFailed(_) => Deadline::UNSET,
        }
    }

    pub fn block(&mut self, now: Millis, blocked: bool) {
        if self.is_polling() {
            self.last_poll = Some(now);
            self.last_heard_poll = Some(now);
        }
        self.blocked = blocked;
        if let Activity::Processing(batch) = &mut self.activity {
            batch.pause(now, blocked);
        }
    }

    /// Reports what has been processed by now.
    pub fn settle(&mut self, ctx: &mut Context) {
        match &mut self.activity {
            Activity::Processing(batch) => batch.settle(ctx),
            Activity::KeepingUp => {
                let mut positions = self.positions.iter_mut();
                for of_topic in self.holds.chunk_by(|a, b| a.topic == b.topic) {
                    let ends = ctx.logs[of_topic[0].topic].ends(ctx.now);
                    for (&partition, position) in of_topic.iter().zip(&mut positions) {
                        if let Some(position) = position {
                            let end = ends(partition.index);
                            let offsets = core::mem::replace(position, end)..end;
                            ctx.process(partition, offsets, Pace::OnArrival);
                        }
                    }
                }
            }
            Activity::Waiting(_)
            | Activity::Looking
            | Activity::Committing { .. }
            | Activity::CommitFailed(_) => {}
        }
    }

    /// Something that its waiting or keeping up relied on is about to change.
    pub fn reconsider(&mut self, ctx: &mut Context) {
        self.make_up_for_look(ctx);
        self.settle(ctx);
        self.unmerge();
        if matches!(self.activity, Activity::Waiting(_) | Activity::KeepingUp) {
            self.activity = Activity::Looking;
        }
    }

    pub fn finish_batch(&mut self, ctx: &mut Context) {
        if self.batch().is_some_and(|batch| batch.ends_at().is_due(ctx.now)) {
            self.settle(ctx);
            self.activity = self.after_batch(ctx.now);
        }
    }

    /// After a batch that emptied the partitions, it lets a poll timeout's worth of records gather.
    fn back_to_poll(&self) -> Activity {
        let gathers_since = self.last_poll.filter(|_| !self.was_full);
        Activity::Waiting(
            gathers_since.map_or(Deadline::AT_ONCE, |since| Deadline::at(since + POLL_TIMEOUT)),
        )
    }

    /// Stops after the record in hand and seeks back, so that a commit covers only what was done.
    /// Says whether there was uncommitted work.
    pub fn abandon_batch(&mut self, ctx: &mut Context) -> bool {
        self.settle(ctx);
        self.positions = self.holds.iter().map(|&partition| self.position(partition)).collect();
        self.unbegun = None;
        matches!(
            core::mem::replace(&mut self.activity, Activity::Looking),
            Activity::Processing(_) | Activity::Committing { .. }
        )
    }
}
