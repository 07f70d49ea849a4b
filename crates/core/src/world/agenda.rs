//! The one queue of everything that is due, ordered by time and then by when it was queued.

use crate::vocabulary::time::{Millis, NEVER};
use crate::vocabulary::{ConsumerId, GroupId};
use crate::world::wire::Envelope;
use alloc::{boxed::Box, collections::BinaryHeap, collections::VecDeque};
use core::cmp::Reverse;

#[derive(Clone, Debug)]
pub enum Due {
    Delivery(Box<Envelope>),
    Timer(Timer),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Timer {
    Consumer(ConsumerId),
    Group(GroupId),
    /// The cluster notices that a crashed broker has gone.
    BrokerMissed,
}

/// Messages arrive in nearly the order in which they were sent, so they skip the heap.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    messages: VecDeque<(u64, Box<Envelope>)>,
    timers: BinaryHeap<Reverse<(Millis, u64, Timer)>>,
    queued: u64,
}

impl Agenda {
    pub fn send(&mut self, message: Box<Envelope>) {
        self.queued += 1;
        let later = self
            .messages
            .iter()
            .rev()
            .take_while(|(_, other)| other.arrives_at > message.arrives_at)
            .count();
        self.messages.insert(self.messages.len() - later, (self.queued, message));
    }

    pub fn set(&mut self, at: Millis, timer: Timer) {
        self.queued += 1;
        self.timers.push(Reverse((at, self.queued, timer)));
    }

    fn heads(&self) -> [(Millis, u64); 2] {
        [
            self.messages
                .front()
                .map_or((NEVER, 0), |(order, message)| (message.arrives_at, *order)),
            self.timers.peek().map_or((NEVER, 0), |&Reverse((at, order, _))| (at, order)),
        ]
    }

    pub fn next_at(&self) -> Millis {
        let [message, timer] = self.heads();
        message.0.min(timer.0)
    }

    pub fn pop(&mut self) -> Option<Due> {
        match self.heads() {
            [message, timer] if message < timer => {
                self.messages.pop_front().map(|(_, message)| Due::Delivery(message))
            }
            _ => self.timers.pop().map(|Reverse((.., timer))| Due::Timer(timer)),
        }
    }

    pub fn in_flight(&self) -> impl Iterator<Item = &Envelope> {
        self.messages.iter().map(|(_, message)| &**message)
    }
}
