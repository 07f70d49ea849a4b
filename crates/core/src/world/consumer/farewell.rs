//! The end of a `close()`, which tries its last commit until a coordinator answers it.

use super::client::{Asked, Client};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{BrokerId, GroupId, Protocol};
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::wire::{Peer, Rejection, Response};
use alloc::vec::Vec;

/// The application has stopped, and only its client is left.
#[derive(Clone, Debug)]
pub(super) struct Farewell {
    client: Client,
    gives_up_at: Millis,
    /// A heartbeat thread runs on while `close()` commits. Then it gives the membership up, so nothing is sent again.
    poll_deadline: Deadline,
    is_answered: bool,
    /// When it first speaks, and to whom, if its fetches have to end before that.
    held_back: Option<(Millis, BrokerId)>,
}

impl Farewell {
    pub fn new(
        client: Client,
        now: Millis,
        polled_at: Millis,
        held_back: Option<(Millis, BrokerId)>,
    ) -> Self {
        let config = &client.config;
        let gives_up_at = now + config.profile.close_timeout;
        let poll_deadline = Deadline::at(polled_at + config.max_poll_interval)
            .only_if(config.protocol == Protocol::Classic && config.profile.has_poll_deadline());
        Self { gives_up_at, poll_deadline, client, is_answered: false, held_back }
    }

    pub fn group(&self) -> GroupId {
        self.client.config.group
    }

    pub fn next_wake(&self) -> Deadline {
        let speaks_at = Deadline(self.held_back.map(|(until, _)| until));
        let gives_up_at = self.poll_deadline.only_if(self.client.coordinator.is_some());
        self.client.look_up_at.sooner(speaks_at).sooner(gives_up_at)
    }

    /// Says whether it is still waiting.
    pub fn run(&mut self, ctx: &mut Context) -> bool {
        if let Some((_, broker)) = self.held_back.take_if(|(until, _)| *until <= ctx.now) {
            self.speak(ctx, broker);
        }
        let has_given_up = self.poll_deadline.is_due(ctx.now) && self.client.would_send();
        let waits = !self.is_answered && !has_given_up && ctx.now < self.gives_up_at;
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
