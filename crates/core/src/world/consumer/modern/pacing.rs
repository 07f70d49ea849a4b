//! In which `poll()` a callback runs. It passes between two threads, so in a real client that is partly luck.

use crate::trace::Callback;
use crate::vocabulary::time::Millis;
use crate::world::consumer::client::Client;
use crate::world::context::Context;
use crate::world::deadline::Deadline;

/// The longest that a busy machine is taken to hold up a callback of an idle application.
const LATENESS: Millis = 1_000;

/// It follows a recording within those bounds. Without one, nothing is early or late.
#[derive(Clone, Debug, Default)]
pub(super) struct Pacing {
    /// When the last revoke callback ran, and the last assign callback.
    revoked_at: Millis,
    assigned_at: Millis,
    pub wakes_at: Deadline,
    /// The callback that is next has let one `poll()` go by.
    has_waited: bool,
}

impl Pacing {
    fn recorded(&self, ctx: &Context, client: &Client, callback: Callback) -> Option<Millis> {
        let since = if callback == Callback::Revoked { self.revoked_at } else { self.assigned_at };
        let reach = client.app.long_batch_ready(ctx).unwrap_or(0).max(LATENESS);
        ctx.chance.next_callback(client.id, callback, since.max(ctx.now.saturating_sub(reach)))
    }

    /// Whether this `poll()` runs it, though it has records to return.
    pub fn is_early(&self, ctx: &Context, client: &Client, callback: Callback) -> bool {
        let batch = client.app.long_batch_ready(ctx).unwrap_or(0);
        self.recorded(ctx, client, callback).is_some_and(|at| at <= ctx.now + batch / 2)
    }

    /// Whether a callback that is ready runs now.
    pub fn runs(&mut self, ctx: &Context, client: &Client, callback: Callback) -> bool {
        let now = ctx.now;
        let recorded = self.recorded(ctx, client, callback).unwrap_or(now);
        self.wakes_at = Deadline::UNSET;
        let reach = match client.app.long_batch_ready(ctx) {
            Some(batch)
                if recorded > now + batch / 2
                    && recorded <= now + 2 * batch
                    && !self.has_waited =>
            {
                self.has_waited = true;
                return false;
            }
            None if recorded > now && recorded <= now + LATENESS => {
                self.wakes_at = Deadline::at(recorded);
                return false;
            }
            batch => batch.unwrap_or(0) / 2,
        };
        self.has_waited = false;
        let ran_at = if callback == Callback::Revoked {
            &mut self.revoked_at
        } else {
            &mut self.assigned_at
        };
        *ran_at = if recorded <= now + reach { recorded } else { now };
        true
    }
}
