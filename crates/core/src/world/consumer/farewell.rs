//! The end of a `close()` that has a commit to make and no coordinator to take it.

use super::client::{Asked, Client};
use crate::vocabulary::GroupId;
use crate::vocabulary::time::Millis;
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::wire::{Peer, Response};

/// The application has stopped, and only its client is left.
#[derive(Clone, Debug)]
pub(super) struct Farewell {
    client: Client,
    gives_up_at: Millis,
}

impl Farewell {
    pub fn new(client: Client, now: Millis) -> Self {
        Self { gives_up_at: now + client.config.profile.close_timeout, client }
    }

    pub fn group(&self) -> GroupId {
        self.client.config.group
    }

    pub fn next_wake(&self) -> Deadline {
        self.client.look_up_at
    }

    /// Says whether it is still waiting.
    pub fn run(&mut self, ctx: &mut Context) -> bool {
        let waits = self.client.coordinator.is_none() && ctx.now < self.gives_up_at;
        if waits {
            self.client.look_up_coordinator(ctx);
        }
        waits
    }

    pub fn receive(&mut self, ctx: &mut Context, peer: Peer, response: &Response) {
        let client = &mut self.client;
        if peer.process != client.id || peer.connection != client.connection {
            return;
        }
        let Response::FindCoordinator(Ok(broker)) = *response else {
            return client.disconnect(ctx.now);
        };
        client.found(ctx.now, broker);
        for (request, purpose) in client.held_back.take().into_iter().flatten() {
            client.ask(ctx, request, Asked::default(), purpose);
        }
    }
}
