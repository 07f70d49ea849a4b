//! Which topics count as a group's: those that its consumers were last started with.
//!
//! A consumer that has crashed still counts, since its topics should be read. So does one that was closed,
//! which may be in the middle of a restart, until a newer consumer has taken its place.

use crate::vocabulary::time::Millis;
use crate::vocabulary::{ConsumerId, PerId, TopicId};
use alloc::{sync::Arc, vec::Vec};

#[derive(Clone, Debug, Default)]
pub struct Subscriptions {
    of_consumers: PerId<ConsumerId, Option<Subscription>>,
    /// How many of those there are.
    consumers: usize,
    /// How many have each topic. `None` if nobody has ever had it.
    subscribers: PerId<TopicId, Option<usize>>,
    /// When the newest consumer came to the group.
    last_arrival: Millis,
    /// The topics that have come or gone, since this was last taken.
    pub changed: Vec<TopicId>,
}

#[derive(Clone, Debug)]
struct Subscription {
    topics: Arc<[TopicId]>,
    started_at: Millis,
    is_closed: bool,
}

impl Subscriptions {
    pub fn is_empty(&self) -> bool {
        self.consumers == 0
    }

    pub fn has(&self, topic: TopicId) -> bool {
        matches!(self.subscribers.get(topic), Some(Some(1..)))
    }

    #[cfg(feature = "conformance")]
    pub fn has_dropped(&self, topic: TopicId) -> bool {
        self.subscribers.get(topic) == Some(&Some(0))
    }

    pub fn start(&mut self, consumer: ConsumerId, topics: &Arc<[TopicId]>, now: Millis) {
        for &topic in topics.iter() {
            let count = self.subscribers.slot(topic).get_or_insert(0);
            *count += 1;
            self.changed.extend((*count == 1).then_some(topic));
        }
        let new = Subscription { topics: topics.clone(), started_at: now, is_closed: false };
        match self.of_consumers.slot(consumer).replace(new) {
            Some(old) => self.release(&old),
            None => {
                self.last_arrival = now;
                self.consumers += 1;
                for other in self.of_consumers.ids() {
                    if self.of_consumers[other].as_ref().is_some_and(|its| its.is_closed) {
                        self.close(other);
                    }
                }
            }
        }
    }

    pub fn close(&mut self, consumer: ConsumerId) {
        let Some(subscription) = self.of_consumers.slot(consumer) else { return };
        subscription.is_closed = true;
        if subscription.started_at < self.last_arrival {
            self.remove(consumer);
        }
    }

    /// It has been started in another group. A group that all have left keeps the topics of the last.
    pub fn move_away(&mut self, consumer: ConsumerId) {
        self.close(consumer);
        self.remove(consumer);
    }

    fn remove(&mut self, consumer: ConsumerId) {
        if self.consumers > 1
            && let Some(old) = self.of_consumers.slot(consumer).take()
        {
            self.consumers -= 1;
            self.release(&old);
        }
    }

    fn release(&mut self, old: &Subscription) {
        for &topic in old.topics.iter() {
            let count = self.subscribers.slot(topic).get_or_insert(0);
            *count -= 1;
            self.changed.extend((*count == 0).then_some(topic));
        }
    }
}
