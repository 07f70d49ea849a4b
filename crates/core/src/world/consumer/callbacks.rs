//! The application's rebalance listener, which may commit or hang when it is asked to let go.

use super::client::{Client, CommitPurpose};
use crate::language::config::Config;
use crate::trace::{Callback, ConsumerEvent};
use crate::vocabulary::{OnRevoke, Partitions};
use crate::world::context::Context;
use crate::world::wire::Credentials;
use alloc::{vec, vec::Vec};

#[derive(Clone, Debug)]
pub(super) enum Listener {
    Returns,
    WouldHang,
    /// The call that it is stuck in, and those that follow from the same `poll()`.
    Hung(Vec<(Callback, Partitions, i32)>),
}

impl Listener {
    pub fn of(config: &Config) -> Self {
        match config.on_revoke {
            OnRevoke::Hang => Self::WouldHang,
            OnRevoke::Return | OnRevoke::Commit => Self::Returns,
        }
    }
}

impl Client {
    pub fn is_hung(&self) -> bool {
        matches!(self.listener, Listener::Hung(_))
    }

    /// Sends the commit that its revoke callback makes, and says whether there is one.
    pub fn commit_on_revoke(
        &mut self,
        ctx: &mut Context,
        credentials: Credentials,
        purpose: CommitPurpose,
    ) -> bool {
        self.config.on_revoke == OnRevoke::Commit && self.commit(ctx, credentials, purpose)
    }

    /// Runs a rebalance callback, after which the process holds `holds`.
    pub fn callback(
        &mut self,
        ctx: &mut Context,
        callback: Callback,
        holds: Partitions,
        generation: i32,
    ) {
        let changed = if callback == Callback::Assigned {
            holds.without(self.app.holds())
        } else {
            self.app.holds().without(&holds)
        };
        match &mut self.listener {
            Listener::Hung(calls) => return calls.push((callback, holds, generation)),
            Listener::WouldHang if callback == Callback::Revoked && !changed.is_empty() => {
                self.listener = Listener::Hung(vec![(callback, holds, generation)]);
                self.app.reconsider(ctx);
                self.app.block(ctx.now, true);
                let event = ConsumerEvent::Hung { partitions: changed, client: self.config.client };
                return ctx.consumer_event(self.id.consumer, event);
            }
            Listener::WouldHang | Listener::Returns => {}
        }
        if callback == Callback::Assigned {
            ctx.tally.took_up(&changed, self.id.consumer, ctx.now);
        }
        if callback == Callback::Assigned || !changed.is_empty() {
            self.app.hold(ctx, holds);
            self.report(ctx, callback, changed, generation);
        }
    }

    /// `onPartitionsLost(lost)`, after which it holds nothing.
    pub fn lose(&mut self, ctx: &mut Context, lost: Partitions, generation: i32) {
        self.app.hold(ctx, Partitions::default());
        if !lost.is_empty() {
            self.report(ctx, Callback::Lost, lost, generation);
        }
    }

    fn report(&self, ctx: &mut Context, callback: Callback, changed: Partitions, generation: i32) {
        ctx.tally.callbacks += 1;
        let holds = self.app.holds().clone();
        let Config { protocol, client, .. } = *self.config;
        let event =
            ConsumerEvent::Callback { callback, changed, holds, generation, protocol, client };
        ctx.consumer_event(self.id.consumer, event);
    }

    /// Ends a hang, if there is one. The next revocation hangs again.
    pub fn return_from_callback(&mut self, ctx: &mut Context) {
        self.stop_hanging(ctx);
        self.listener = Listener::of(&self.config);
    }

    /// Ends a hang, and has no more.
    pub fn stop_hanging(&mut self, ctx: &mut Context) {
        if let Listener::Hung(calls) = core::mem::replace(&mut self.listener, Listener::Returns) {
            for (callback, holds, generation) in calls {
                self.callback(ctx, callback, holds, generation);
            }
        }
    }
}
