//! The one queue of everything that is due, ordered by time and then by when it was queued.

use crate::vocabulary::time::Millis;
use crate::vocabulary::{ConsumerId, GroupId};
use crate::world::deadline::Deadline;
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
    /// The cluster notices that a crashed broker has gone, or that it copies again.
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

    fn next_timer(&self) -> Option<(Millis, u64)> {
        self.timers.peek().map(|&Reverse((at, order, _))| (at, order))
    }

    pub fn next_at(&self) -> Deadline {
        let message = self.messages.front().map(|(_, message)| message.arrives_at);
        Deadline(message).sooner(Deadline(self.next_timer().map(|(at, _)| at)))
    }

    /// The next thing and its time, unless that is after `until`.
    pub fn pop(&mut self, until: Millis) -> Option<(Millis, Due)> {
        let timer = self.next_timer();
        if let Some(&(order, ref message)) = self.messages.front()
            && timer.is_none_or(|timer| (message.arrives_at, order) < timer)
        {
            if message.arrives_at > until {
                return None;
            }
            return self
                .messages
                .pop_front()
                .map(|(_, message)| (message.arrives_at, Due::Delivery(message)));
        }
        timer.filter(|&(at, _)| at <= until)?;
        self.timers.pop().map(|Reverse((at, _, timer))| (at, Due::Timer(timer)))
    }

    pub fn in_flight(&self) -> impl Iterator<Item = &Envelope> {
        self.messages.iter().map(|(_, message)| &**message)
    }
}
