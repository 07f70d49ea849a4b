//! The application thread's loop: poll, process, perhaps commit.
//!
//! An application that easily keeps up is in `poll()` nearly all the time. It is modelled as always
//! there, with its positions worked out on demand, so that steady traffic costs no events.

use super::batch::Batch;
use crate::language::config::Config;
use crate::trace::{BatchProgress, ConsumerEvent};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Exception, Failure, OffsetReset, Partition, Partitions};
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::wire::{Offsets, ProcessId};
use alloc::{collections::VecDeque, sync::Arc, vec::Vec};
use core::ops::Range;

const POLL_TIMEOUT: Millis = 100;

/// Keeping up means being busy for at most this many millionths of the time.
const EASY_LOAD: u64 = 900_000;

#[derive(Clone, Debug)]
pub(super) struct Application {
    config: Arc<Config>,
    holds: Partitions,
    /// For each held partition, the next offset that `poll()` will return.
    positions: Vec<Option<u64>>,
    /// For each held partition, where the records in the client's buffer end.
    fetched: Vec<u64>,
    positioning: Positioning,
    activity: Activity,
    /// Stalled or frozen.
    blocked: bool,
    /// Fetching is held back while partitions are about to be revoked.
    pub paused: bool,
    last_poll: Option<Millis>,
    /// The last batch was as large as a batch can be.
    was_full: bool,
    /// Where the next batch starts, so that no partition starves.
    next_partition: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Positioning {
    Done,
    Needed,
    Asked,
    Impossible,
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
    pub fn new(config: Arc<Config>) -> Self {
        Self {
            config,
            holds: Partitions::default(),
            positions: Vec::new(),
            fetched: Vec::new(),
            positioning: Positioning::Done,
            activity: Activity::Looking,
            blocked: false,
            paused: false,
            last_poll: None,
            was_full: false,
            next_partition: 0,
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

    pub fn away_since(&self) -> Option<Millis> {
        self.last_poll.filter(|_| !self.is_polling())
    }

    fn batch(&self) -> Option<&Batch> {
        if let Activity::Processing(batch) = &self.activity { Some(batch) } else { None }
    }

    pub fn batch_progress(&self) -> Option<BatchProgress> {
        self.batch().map(|batch| BatchProgress { done: batch.done, size: batch.size })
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
            _ if self.blocked => Deadline::UNSET,
            Activity::Waiting(until) => *until,
            Activity::Committing { gives_up_at, .. } => Deadline::at(*gives_up_at),
            Activity::Processing(batch) => batch.ends_at(),
            Activity::Looking | Activity::KeepingUp | Activity::CommitFailed(_) => Deadline::UNSET,
        }
    }

    pub fn block(&mut self, now: Millis, blocked: bool) {
        if self.is_polling() {
            self.last_poll = Some(now);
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
                for (&partition, position) in self.holds.iter().zip(&mut self.positions) {
                    if let Some(position) = position {
                        let end = ctx.logs[partition.topic].end(partition.index, ctx.now);
                        ctx.tally.process(partition, core::mem::replace(position, end)..end);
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
        self.settle(ctx);
        if matches!(self.activity, Activity::Waiting(_) | Activity::KeepingUp) {
            self.activity = Activity::Looking;
        }
    }

    pub fn hold(&mut self, ctx: &mut Context, holds: Partitions) {
        self.reconsider(ctx);
        let kept = |partition| {
            self.holds
                .binary_search(partition)
                .map_or((None, 0), |index| (self.positions[index], self.fetched[index]))
        };
        let (positions, fetched) = holds.iter().map(kept).unzip();
        self.positions = positions;
        self.fetched = fetched;
        self.positioning =
            if self.positions.contains(&None) { Positioning::Needed } else { Positioning::Done };
        self.holds = holds;
    }

    pub fn positions(&mut self, ctx: &mut Context) -> Offsets {
        self.settle(ctx);
        self.holds
            .iter()
            .zip(&self.positions)
            .filter_map(|(&partition, position)| Some((partition, (*position)?)))
            .collect()
    }

    /// The partitions whose committed offsets must be asked for now.
    pub fn take_unpositioned(&mut self) -> Result<Option<Partitions>, Failure> {
        match self.positioning {
            Positioning::Impossible => Err(Exception::NoOffsetForPartition.into()),
            Positioning::Needed => {
                self.positioning = Positioning::Asked;
                Ok(Some(self.holds.filtered(&|partition| self.position(partition).is_none())))
            }
            Positioning::Done | Positioning::Asked => Ok(None),
        }
    }

    pub fn resume_from(
        &mut self,
        ctx: &mut Context,
        process: ProcessId,
        committed: &[(Partition, Option<u64>)],
    ) {
        self.reconsider(ctx);
        let mut repeated = 0;
        let mut skipped = 0;
        let on_first_start = ctx.tally.processed == 0 && ctx.tally.rebalances <= 1;
        for &(partition, committed) in committed {
            let Some(index) = self
                .holds
                .binary_search(&partition)
                .ok()
                .filter(|&index| self.positions[index].is_none())
            else {
                continue;
            };
            let offset = match (committed, self.config.offset_reset) {
                (Some(offset), _) => offset,
                (None, OffsetReset::Earliest) => 0,
                (None, OffsetReset::Latest) => {
                    ctx.logs[partition.topic].end(partition.index, ctx.now)
                }
                (None, OffsetReset::None) => {
                    self.positioning = Positioning::Impossible;
                    return;
                }
            };
            repeated += ctx.tally.processed_from(partition, offset);
            let passed = ctx.tally.skip_to(partition, offset);
            if on_first_start && passed > 0 {
                ctx.tally.begin_at(partition, offset, passed);
            }
            skipped += passed;
            self.positions[index] = Some(offset);
        }
        if repeated > 0 {
            ctx.consumer_event(process.consumer, ConsumerEvent::Redelivery { records: repeated });
        }
        if skipped > 0 {
            ctx.consumer_event(
                process.consumer,
                ConsumerEvent::Skipped { records: skipped, on_first_start },
            );
        }
    }

    pub fn disconnected(&mut self) {
        if self.positioning == Positioning::Asked && self.positions.contains(&None) {
            self.positioning = Positioning::Needed;
        }
        if let Activity::Committing { sent, .. } = &mut self.activity {
            *sent = false;
        }
    }

    /// A client that reaches no broker still returns what it had fetched.
    pub fn fetch(&mut self, ctx: &mut Context, is_connected: bool) {
        let is_waiting =
            matches!(self.activity, Activity::Waiting(until) if !until.is_due(ctx.now));
        if is_waiting || (is_connected && matches!(self.activity, Activity::KeepingUp)) {
            return;
        }
        if self.paused {
            self.activity = Activity::Looking;
            return;
        }
        let work = self.config.work;
        let count = self.holds.len();
        // Polls that take less than the timeout together are played as one.
        let merged = if self.config.auto_commit {
            POLL_TIMEOUT.checked_div(work).unwrap_or(u64::MAX)
        } else {
            0
        };
        let mut room = self.config.max_poll_records.max(merged);
        let mut runs = VecDeque::new();
        let mut load = 0u64;
        let mut next_record_at = Deadline::UNSET;
        for index in (0..count).map(|turn| (self.next_partition + turn) % count) {
            let (partition, Some(position)) = (self.holds[index], &mut self.positions[index])
            else {
                continue;
            };
            let log = &ctx.logs[partition.topic];
            let fetched = &mut self.fetched[index];
            let end = if is_connected {
                log.end(partition.index, ctx.now)
            } else {
                (*fetched).max(*position)
            };
            let taken = (end - *position).min(room);
            if *position + taken > *fetched {
                *fetched = end.min(*position + self.config.profile.fetch_records);
            }
            load =
                load.saturating_add(log.partition_milli_rate(partition.index).saturating_mul(work));
            if taken > 0 {
                runs.push_back((partition, *position..*position + taken));
                *position += taken;
                room -= taken;
                if taken * work > POLL_TIMEOUT
                    && ctx.chance.fetch_arrives_alone(partition.index, ctx.now)
                {
                    break;
                }
            } else if runs.is_empty() {
                next_record_at =
                    next_record_at.sooner(log.next_record_at(partition.index, ctx.now));
            }
        }
        let batch = Batch::new(runs, work, ctx.now);
        let is_easy =
            is_connected && self.config.auto_commit && load <= EASY_LOAD && work <= POLL_TIMEOUT;
        self.activity = if is_easy && room > 0 && batch.size * work <= POLL_TIMEOUT {
            // The positions have moved past these few records already.
            batch.finish(ctx);
            Activity::KeepingUp
        } else if batch.size == 0 && !is_connected {
            Activity::Looking
        } else if batch.size == 0 {
            Activity::Waiting(
                next_record_at
                    .not_before(self.last_poll.map_or(ctx.now, |last| last + POLL_TIMEOUT)),
            )
        } else {
            self.last_poll = Some(ctx.now);
            self.was_full = room == 0;
            self.next_partition += 1;
            Activity::Processing(batch)
        };
    }

    pub fn finish_batch(&mut self, ctx: &mut Context) {
        if self.batch().is_some_and(|batch| batch.ends_at().is_due(ctx.now)) {
            self.settle(ctx);
            self.activity = match self.config.auto_commit {
                true => self.back_to_poll(),
                false => Activity::Committing {
                    gives_up_at: ctx.now + self.config.profile.commit_timeout,
                    sent: false,
                },
            };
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
        matches!(
            core::mem::replace(&mut self.activity, Activity::Looking),
            Activity::Processing(_) | Activity::Committing { .. }
        )
    }

    /// Whether `commitSync()` still has to send its request. It fails here once its time is up.
    pub fn commit_is_unsent(&mut self, now: Millis) -> bool {
        let Activity::Committing { gives_up_at, sent } = self.activity else { return false };
        if self.blocked {
            return false;
        }
        if gives_up_at <= now {
            self.commit_ended(Some(Exception::Timeout.into()));
            return false;
        }
        !sent
    }

    pub fn commit_sent(&mut self) {
        if let Activity::Committing { sent, .. } = &mut self.activity {
            *sent = true;
        }
    }

    pub fn commit_ended(&mut self, failure: Option<Failure>) {
        if matches!(self.activity, Activity::Committing { .. }) {
            self.activity = failure.map_or(self.back_to_poll(), Activity::CommitFailed);
        }
    }

    pub fn take_commit_failure(&mut self) -> Option<Failure> {
        let (Activity::CommitFailed(failure), false) = (&self.activity, self.blocked) else {
            return None;
        };
        let failure = *failure;
        self.activity = self.back_to_poll();
        Some(failure)
    }
}
