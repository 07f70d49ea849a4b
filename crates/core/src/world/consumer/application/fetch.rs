//! Which records the next `poll()` returns.

use super::{Activity, Application, POLL_TIMEOUT};
use crate::world::consumer::batch::Batch;
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use alloc::collections::VecDeque;

/// Keeping up means being busy for at most this many millionths of the time.
const EASY_LOAD: u64 = 900_000;

impl Application {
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
        let mut all_served = is_connected;
        for index in (0..count).map(|turn| (self.next_partition + turn) % count) {
            let (partition, Some(position)) = (self.holds[index], &mut self.positions[index])
            else {
                continue;
            };
            let log = &ctx.logs[partition.topic];
            let fetched = &mut self.fetched[index];
            let is_served = is_connected && !ctx.is_paused(partition);
            all_served &= is_served;
            let end = if is_served {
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
            } else if runs.is_empty() && is_served {
                next_record_at =
                    next_record_at.sooner(log.next_record_at(partition.index, ctx.now));
            }
        }
        let batch = Batch::new(runs, work, ctx.now);
        let is_easy =
            all_served && self.config.auto_commit && load <= EASY_LOAD && work <= POLL_TIMEOUT;
        self.activity = if is_easy && room > 0 && batch.size * work <= POLL_TIMEOUT {
            // The positions have moved past these few records already.
            batch.finish(ctx);
            Activity::KeepingUp
        } else if batch.size == 0 && !is_connected {
            Activity::Looking
        } else if batch.size == 0 {
            let arrives_at = Deadline(next_record_at.0.map(|at| at + ctx.chance.fetch_delay(at)));
            let gathers_until = self.last_poll.map_or(ctx.now, |last| last + POLL_TIMEOUT);
            Activity::Waiting(arrives_at.not_before(gathers_until))
        } else {
            self.last_poll = Some(ctx.now);
            self.was_full = room == 0;
            self.next_partition += 1;
            Activity::Processing(batch)
        };
    }
}
