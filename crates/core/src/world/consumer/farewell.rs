//! The end of a `close()`, which tries its last commit until a coordinator answers it.

use super::client::{Asked, Client};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{BrokerId, GroupId};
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
    /// When it first speaks, and to whom, if its fetches have to end before that.
    held_back: Option<(Millis, BrokerId)>,
}

impl Farewell {
    pub fn new(client: Client, now: Millis, held_back: Option<(Millis, BrokerId)>) -> Self {
        let gives_up_at = now + client.config.profile.close_timeout;
        Self { gives_up_at, client, is_answered: false, held_back }
    }

    pub fn group(&self) -> GroupId {
        self.client.config.group
    }

    pub fn next_wake(&self) -> Deadline {
        self.client.look_up_at.sooner(Deadline(self.held_back.map(|(until, _)| until)))
    }

    /// Says whether it is still waiting.
    pub fn run(&mut self, ctx: &mut Context) -> bool {
        if let Some((_, broker)) = self.held_back.take_if(|(until, _)| *until <= ctx.now) {
            self.speak(ctx, broker);
        }
        let waits = !self.is_answered && ctx.now < self.gives_up_at;
        if waits {
            self.client.look_up_coordinator(ctx);
        }
        waits
    }

    fn speak(&mut self, ctx: &mut Context, broker: BrokerId) {
        let client = &mut self.client;
        client.found(ctx, broker);
        for (request, purpose) in client.last_words.replace(Vec::new()).into_iter().flatten() {
            client.ask(ctx, request, Asked::default(), purpose);
        }
    }

    pub fn receive(&mut self, ctx: &mut Context, peer: Peer, response: &Response) {
        let client = &mut self.client;
        if peer.process != client.id
            || peer.connection != client.connection
            || self.held_back.is_some()
        {
            return;
        }
        match *response {
            Response::FindCoordinator(Ok(broker)) => self.speak(ctx, broker),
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
