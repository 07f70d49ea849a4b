//! The end of a `close()`, which tries its last commit until a coordinator answers it.

use super::client::{Asked, Client};
use crate::vocabulary::GroupId;
use crate::vocabulary::time::Millis;
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::wire::{Peer, Rejection, Response};
use alloc::vec::Vec;

/// The application has stopped, and only its client is left.
#[derive(Clone, Debug)]
pub(super) struct Farewell {
    client: Client,
    gives_up_at: Millis,
    is_answered: bool,
}

impl Farewell {
    pub fn new(client: Client, now: Millis) -> Self {
        Self { gives_up_at: now + client.config.profile.close_timeout, client, is_answered: false }
    }

    pub fn group(&self) -> GroupId {
        self.client.config.group
    }

    pub fn next_wake(&self) -> Deadline {
        self.client.look_up_at
    }

    /// Says whether it is still waiting.
    pub fn run(&mut self, ctx: &mut Context) -> bool {
        let waits = !self.is_answered && ctx.now < self.gives_up_at;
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
        match *response {
            Response::FindCoordinator(Ok(broker)) => {
                client.found(ctx.now, broker);
                for (request, purpose) in
                    client.last_words.replace(Vec::new()).into_iter().flatten()
                {
                    client.ask(ctx, request, Asked::default(), purpose);
                }
            }
            Response::Disconnected => client.disconnect(ctx.now),
            _ if response.error() == Some(Rejection::CoordinatorNotAvailable) => {
                client.disconnect(ctx.now)
            }
            // An earlier commit's answer will do: the coordinator is answering.
            Response::OffsetCommit(_) => self.is_answered = true,
            _ => {}
        }
    }
}
