//! The end of a `close()`, which tries its last commit until a coordinator answers it.

use super::client::{Asked, Client, CommitPurpose};
use crate::vocabulary::time::Millis;
use crate::vocabulary::{BrokerId, GroupId, Protocol};
use crate::world::context::Context;
use crate::world::deadline::Deadline;
use crate::world::wire::{Peer, Rejection, Request, Response};
use alloc::vec::Vec;

/// The application has stopped, and only its client is left.
#[derive(Clone, Debug)]
pub(super) struct Farewell {
    client: Client,
    gives_up_at: Millis,
    /// Its other thread runs on while `close()` commits. Then that leaves the group, once, and no commit follows.
    poll_deadline: Deadline,
    is_over: bool,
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
            .only_if(config.profile.has_poll_deadline());
        Self { gives_up_at, poll_deadline, client, is_over: false, held_back }
    }

    pub fn group(&self) -> GroupId {
        self.client.config.group
    }

    pub fn is_open(&self, peer: Peer) -> bool {
        self.client.is_open(peer)
    }

    pub fn next_wake(&self) -> Deadline {
        self.client.look_up_at.sooner(Deadline(self.held_back.map(|(until, _)| until)))
    }

    /// Says whether it is still waiting.
    pub fn run(&mut self, ctx: &mut Context) -> bool {
        if let Some((_, broker)) = self.held_back.take_if(|(until, _)| *until <= ctx.now) {
            self.speak(ctx, broker);
        }
        let leaves_in_vain = self.poll_deadline.is_due(ctx.now)
            && self.client.coordinator.is_none()
            && self.client.would_send();
        let waits = !self.is_over && !leaves_in_vain && ctx.now < self.gives_up_at;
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

    /// Its leave was waiting behind the request that has failed. A classic client hangs up now,
    /// so the broker reads it only if it is next.
    fn give_up(&mut self, ctx: &mut Context, failed: &Response) {
        let is_read = match self.client.config.protocol {
            Protocol::Classic => matches!(failed, Response::OffsetCommit(_)),
            Protocol::Consumer => *failed != Response::Disconnected,
        };
        let last = self.client.last_words.take().and_then(|mut words| words.pop());
        let leave = last.filter(|(request, _)| !matches!(request, Request::OffsetCommit(..)));
        if let Some((request, purpose)) = leave.filter(|_| is_read) {
            self.client.ask(ctx, request, Asked::default(), purpose);
        }
        self.is_over = true;
    }

    pub fn receive(&mut self, ctx: &mut Context, peer: Peer, response: &Response) {
        if !self.is_open(peer) || self.held_back.is_some() {
            return;
        }
        let client = &mut self.client;
        let is_lost = *response == Response::Disconnected
            || response.error() == Some(Rejection::CoordinatorNotAvailable);
        match *response {
            Response::FindCoordinator(Ok(broker)) => self.speak(ctx, broker),
            _ if is_lost && client.coordinator.is_some() && self.poll_deadline.is_due(ctx.now) => {
                self.give_up(ctx, response)
            }
            _ if is_lost => client.disconnect(ctx.now),
            Response::OffsetCommit(_) => {
                client.answered(peer.correlation);
                self.is_over = !client.awaits_commit(CommitPurpose::Closing);
            }
            _ => {}
        }
    }
}
