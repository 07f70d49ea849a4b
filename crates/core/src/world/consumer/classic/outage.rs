//! Giving up on a coordinator that is down, or that takes too long to answer a join.

use super::{Classic, Stage};
use crate::trace::{Callback, ConsumerEvent};
use crate::vocabulary::profile::Outage;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Exception, Partitions, Rejoin};
use crate::world::consumer::client::Client;
use crate::world::context::Context;
use crate::world::deadline::Deadline;

impl Classic {
    pub(super) fn weather_outage(&mut self, ctx: &mut Context, client: &mut Client) {
        if self.join_times_out(client).is_due(ctx.now) {
            self.stage = Stage::JoinBroken;
            self.failure = self.failure.or(Some(Exception::Timeout.into()));
            // Its leave does not wait behind the join.
            client.connection += 1;
        }
        match client.config.profile.outage {
            Outage::Waits => {}
            Outage::Throws if self.retries_run_out(client).is_due(ctx.now) => {
                self.failure = Some(Exception::Disconnect.into());
            }
            Outage::Throws => {}
            Outage::Restarts { retries_last, pause } if self.stage == Stage::Stable => {
                self.keep_asking(ctx, client, retries_last, pause)
            }
            Outage::Restarts { .. } => {
                client.former_coordinator = None;
                self.stop_retrying(client);
            }
        }
    }

    pub(super) fn next_in_outage(&self, client: &Client) -> Deadline {
        let retry = Deadline(self.retrying.map(|(next, last)| next.min(last)));
        retry.sooner(self.join_times_out(client)).sooner(self.retries_run_out(client))
    }

    fn join_times_out(&self, client: &Client) -> Deadline {
        let is_waiting = self.stage == Stage::Joining && self.waiting.is_none();
        self.join_times_out_at.only_if(is_waiting && client.coordinator.is_some())
    }

    /// A settled member first needs its coordinator for its next heartbeat.
    fn retries_run_out(&self, client: &Client) -> Deadline {
        let is_settled = self.stage == Stage::Stable && self.rejoin.is_none();
        let throws = client.config.profile.outage == Outage::Throws;
        (if is_settled { self.heartbeat_at } else { Deadline::AT_ONCE })
            .only_if(throws && client.is_adrift && self.failure.is_none())
    }

    /// It looks for another coordinator only once the old one has told it to, which one that is down cannot.
    fn keep_asking(
        &mut self,
        ctx: &mut Context,
        client: &mut Client,
        retries_last: Millis,
        pause: Millis,
    ) {
        let Some(former) = client.former_coordinator else { return };
        if let Some(found) = client.coordinator {
            client.former_coordinator = None;
            self.rejoin = self.rejoin.or((found != former).then_some(Rejoin::CoordinatorLost));
            return;
        }
        if ctx.brokers_up[former] || (!client.is_adrift && self.retrying.is_none()) {
            return self.stop_retrying(client);
        }
        client.look_up_at = Deadline::UNSET;
        let next = ctx.now + client.config.profile.max_backoff;
        // Before its own first retry, the client waits for the other brokers' empty fetches to end.
        let first = if client.app.is_committing() { 0 } else { client.config.profile.empty_fetch };
        let last = self.retrying.map_or(ctx.now + first + retries_last, |(_, last)| last);
        self.retrying = Some((next, last));
        if last > ctx.now {
            return;
        }
        // The application's own commit has had retries of its own.
        if client.app.is_committing() {
            client.app.commit_ended(ctx.now, Some(Exception::Timeout.into()));
            self.retrying = Some((next, ctx.now + retries_last));
            return;
        }
        ctx.consumer_event(client.id.consumer, ConsumerEvent::RetriesRanOut { pause });
        client.callback(ctx, Callback::Lost, Partitions::default(), -1);
        self.forget_identity();
        self.retrying = None;
        self.rejoin = Some(Rejoin::Starting);
        client.former_coordinator = None;
        client.look_up_at = Deadline::at(ctx.now + pause);
    }

    fn stop_retrying(&mut self, client: &mut Client) {
        if self.retrying.take().is_some() {
            client.look_up_at = Deadline::AT_ONCE;
        }
    }
}
