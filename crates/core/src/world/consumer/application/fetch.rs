//! Which records the next `poll()` returns.

use super::{Activity, Application, Hearing, POLL_TIMEOUT};
use crate::vocabulary::Partition;
use crate::vocabulary::profile::{Committing, Delivery};
use crate::vocabulary::time::Millis;
use crate::world::consumer::batch::Batch;
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::races::{Delay, Fetched, Race};
use alloc::collections::VecDeque;
use core::ops::Range;

/// Keeping up means being busy for at most this many millionths of the time.
pub(super) const EASY_LOAD: u64 = 900_000;

/// The longest batch that does not count as long.
const SHORT_BATCH: Millis = POLL_TIMEOUT * 3 / 2;

/// A batch, while it is gathered.
pub(super) struct Gathering {
    runs: VecDeque<(Partition, Range<u64>)>,
    pub room: u64,
    pub is_connected: bool,
}

impl Application {
    /// How many records wait in each partition that it may read.
    pub(super) fn backlogs(&self, ctx: &Context) -> impl Iterator<Item = u64> {
        let positioned = self.holds.iter().zip(&self.positions);
        positioned.filter(|(partition, _)| self.may_read(**partition)).filter_map(
            |(partition, position)| {
                Some(ctx.logs[partition.topic].end(partition.index, ctx.now) - (*position)?)
            },
        )
    }

    /// How long the records that wait would take, if this `poll()` returns at once and the next is a good while off.
    pub fn long_batch_ready(&self, ctx: &Context) -> Option<Millis> {
        if matches!(self.activity, Activity::KeepingUp) {
            return None;
        }
        let (mut backlogs, mut records) = (self.backlogs(ctx), 0);
        while records < self.config.max_poll_records
            && let Some(count) = backlogs.next()
        {
            records = (records + count).min(self.config.max_poll_records);
        }
        Some(records * self.config.work).filter(|&length| length > POLL_TIMEOUT)
    }

    /// A KIP-848 client's other thread goes on with the fetch that a stall finds under way.
    pub fn prefetch(&mut self) {
        if self.config.has_async_poll() && self.batch().is_none() {
            self.has_prefetched = true;
            self.hearing = Hearing::Undecided;
        }
    }

    pub fn begin_poll(&mut self, ctx: &Context) {
        if self.hearing == Hearing::Undecided {
            // What is left of a partition that is half returned does not count as waiting.
            let usually =
                !self.was_full || self.backlogs(ctx).filter(|&count| count > 0).nth(1).is_some();
            let has_records = self.long_batch_ready(ctx).is_some()
                || (self.has_prefetched && self.backlogs(ctx).any(|count| count > 0));
            let race = Race::OtherwiseBuffered { process: self.process, usually };
            let is_unheard = has_records && usually != ctx.chance.happens(race, ctx.now);
            self.hearing = if is_unheard { Hearing::Unheard } else { Hearing::Heard };
        }
    }

    pub fn is_poll_heard(&self) -> bool {
        self.hearing != Hearing::Unheard
    }

    /// A client that reaches no broker still returns what it had fetched.
    pub fn fetch(&mut self, ctx: &mut Context, is_connected: bool) {
        let was_heard = core::mem::replace(&mut self.hearing, Hearing::Heard) != Hearing::Unheard;
        let is_waiting =
            matches!(self.activity, Activity::Waiting(until) if !until.is_due(ctx.now));
        if is_waiting || (is_connected && matches!(self.activity, Activity::KeepingUp)) {
            return;
        }
        if self.paused {
            self.activity = Activity::Looking;
            return;
        }
        if is_connected {
            self.reset_deleted_positions(ctx);
        }
        if let Some(long) = self.fetched_otherwise(ctx).filter(|long| long.at > ctx.now)
            && ctx.chance.happens(Race::FetchUnderWay(self.process), ctx.now)
        {
            return self.await_fetch(ctx, long.at, &long.records, is_connected);
        }
        ctx.walk(self.holds.len());
        let work = self.config.work;
        let Gathering { runs, room, .. } = self.gather(ctx, is_connected);
        let has_prefetched = core::mem::take(&mut self.has_prefetched);
        let mut batch = Batch::new(runs, work, ctx.now);
        if self.works_side_by_side() {
            batch = batch.side_by_side();
        }
        self.activity = if room > 0
            && !has_prefetched
            && batch.length() <= POLL_TIMEOUT
            && is_connected
            && self.can_keep_up(ctx)
        {
            // The positions have moved past these few records already.
            batch.finish(ctx);
            Activity::KeepingUp
        } else if batch.size == 0 && !is_connected {
            Activity::Looking
        } else if batch.size == 0 {
            let arrives_at =
                self.next_record_at(ctx).0.map(|at| at + ctx.chance.delay(Delay::Fetch, at));
            let gathers_until = self.last_poll.map_or(ctx.now, |last| last + POLL_TIMEOUT);
            Activity::Waiting(Deadline(arrives_at).not_before(gathers_until))
        } else {
            self.last_poll = Some(ctx.now);
            if was_heard {
                self.last_heard_poll = Some(ctx.now);
                if self.config.has_async_poll() && batch.length() > POLL_TIMEOUT {
                    self.hearing = Hearing::Undecided;
                }
            }
            self.was_full = room == 0 || has_prefetched;
            self.next_partition += usize::from(self.config.profile.delivery == Delivery::Polled);
            self.on_batch(ctx.now, batch)
        };
    }

    /// What the fetches behind a long batch bring, if not all that waits.
    fn fetched_otherwise<'a>(&self, ctx: &Context<'a>) -> Option<&'a Fetched> {
        let long = ctx.chance.fetched(self.process, self.next_batch, ctx.now);
        long.filter(|_| self.long_batch_ready(ctx).is_some() && !self.has_prefetched)
    }

    fn works_side_by_side(&self) -> bool {
        matches!(self.config.profile.delivery, Delivery::SideBySide { .. })
    }

    fn positioned(&self) -> impl Iterator<Item = Partition> {
        self.holds
            .iter()
            .zip(&self.positions)
            .filter(|(_, position)| position.is_some())
            .map(|(&partition, _)| partition)
    }

    fn can_keep_up(&self, ctx: &Context) -> bool {
        let work = self.config.work;
        let load = |partition: Partition| {
            ctx.logs[partition.topic].partition_milli_rate(partition.index).saturating_mul(work)
        };
        let together = if self.works_side_by_side() { u64::max } else { u64::saturating_add };
        !self.config.commits_each_batch()
            && self.config.profile.committing != Committing::AfterEachFetch
            && !self.is_draining
            && work <= POLL_TIMEOUT
            && self.withheld.is_empty()
            && self.rebuilding.is_empty()
            && self.positioned().all(|partition| self.is_served(ctx, partition))
            && !self.has_deleted_position(ctx)
            && self.positioned().map(load).fold(0, together) <= EASY_LOAD
    }

    fn next_record_at(&self, ctx: &Context) -> Deadline {
        let served = self
            .positioned()
            .filter(|&partition| self.is_served(ctx, partition) && self.may_read(partition));
        Deadline::soonest(
            served.map(|partition| {
                ctx.logs[partition.topic].next_record_at(partition.index, ctx.now)
            }),
        )
        .sooner(self.next_first_fetch(ctx))
    }

    fn gather(&mut self, ctx: &Context, is_connected: bool) -> Gathering {
        let work = self.config.work;
        // Polls that take less than the timeout together are played as one.
        let merged = if self.config.commits_each_batch() {
            0
        } else {
            POLL_TIMEOUT.checked_div(work).unwrap_or(u64::MAX)
        };
        let room = self.config.max_poll_records.max(merged);
        let mut batch = Gathering { runs: VecDeque::new(), room, is_connected };
        match self.config.profile.delivery {
            Delivery::Polled => self.gather_polled(ctx, &mut batch),
            Delivery::ByFetch => self.gather_by_fetch(ctx, &mut batch),
            Delivery::SideBySide { .. } => self.gather_side_by_side(ctx, &mut batch),
        }
        batch
    }

    fn gather_polled(&mut self, ctx: &Context, batch: &mut Gathering) {
        let long = self.fetched_otherwise(ctx);
        let given = long.map(|long| &long.records[..]);
        for &(partition, most) in given.unwrap_or_default() {
            if let Ok(index) = self.holds.binary_search(&partition) {
                self.take(ctx, index, most, batch);
            }
        }
        let count = self.holds.len();
        let turns = if batch.runs.is_empty() { count } else { 0 };
        let mut most = given.map_or(u64::MAX, |runs| runs.iter().map(|&(_, count)| count).sum());
        for turn in 0..turns {
            let index = (self.next_partition + turn) % count;
            most -= self.take(ctx, index, most, batch);
        }
        if let Some(long) = long.filter(|_| !batch.runs.is_empty()) {
            self.next_batch = long.number + 1;
        }
        // Before it returns, `poll()` asks for what the batch has left behind.
        if batch.is_connected && (batch.room == 0 || given.is_some()) {
            self.ask_idle_brokers(ctx, &|app, partition| app.is_served(ctx, partition));
        }
    }

    /// Until the `long` batch comes, the other partitions yield short ones.
    fn await_fetch(
        &mut self,
        ctx: &Context,
        until: Millis,
        long: &[(Partition, u64)],
        is_connected: bool,
    ) {
        let work = self.config.work;
        let room = (SHORT_BATCH / work.max(1)).min(self.config.max_poll_records);
        let mut batch = Gathering { runs: VecDeque::new(), room, is_connected };
        for index in 0..self.holds.len() {
            if long.iter().all(|&(partition, _)| partition != self.holds[index]) {
                self.take(ctx, index, u64::MAX, &mut batch);
            }
        }
        self.last_poll = Some(ctx.now);
        self.last_heard_poll = Some(ctx.now);
        self.activity = match batch.runs.is_empty() {
            true => Activity::Waiting(Deadline::at(until.min(ctx.now + POLL_TIMEOUT))),
            false => self.on_batch(ctx.now, Batch::new(batch.runs, work, ctx.now)),
        };
    }

    /// Adds at most `most` records of one of its partitions, and says how many.
    pub(super) fn take(
        &mut self,
        ctx: &Context,
        index: usize,
        most: u64,
        batch: &mut Gathering,
    ) -> u64 {
        let partition = self.holds[index];
        let is_served = batch.is_connected && self.is_served(ctx, partition);
        let may_read = self.may_read(partition);
        let is_deleted = self.is_deleted(ctx, index);
        let Some(position) = self.positions[index].as_mut().filter(|_| may_read) else {
            return 0;
        };
        let fetched = &mut self.fetched[index];
        let log_end = ctx.logs[partition.topic].end(partition.index, ctx.now);
        let end = if self.has_prefetched && !is_deleted {
            (*fetched).max(log_end.min(*position + 1))
        } else if is_served && !is_deleted {
            log_end
        } else {
            (*fetched).max(*position)
        };
        let taken = (end - *position).min(batch.room).min(most);
        if *position + taken > *fetched {
            *fetched = end.min(*position + self.config.profile.fetch_records);
        }
        if taken > 0 {
            batch.runs.push_back((partition, *position..*position + taken));
            *position += taken;
            batch.room -= taken;
        }
        taken
    }
}
