//! The leader's share of a rebalance.

use super::Classic;
use crate::trace::{ConsumerEvent, Note};
use crate::vocabulary::hash::java_hash;
use crate::vocabulary::{Assignor, Partitions, Swap, TopicId};
use crate::world::assign::{self, Candidate};
use crate::world::consumer::client::Client;
use crate::world::context::Context;
use crate::world::wire::{Joined, MemberId, Subscriber};
use alloc::{sync::Arc, vec::Vec};

impl Classic {
    /// The assignment to send, if it leads and one is wanted.
    pub(super) fn lead(
        &mut self,
        ctx: &mut Context,
        client: &Client,
        joined: &Joined,
    ) -> Option<Arc<[(MemberId, Partitions)]>> {
        let members = joined.members.as_ref()?;
        let consumer = client.id.consumer;
        let is_wanted =
            |topic: &TopicId| members.iter().any(|member| topic.is_among(&member.topics));
        let topics: Vec<TopicId> = ctx.counts.ids().filter(is_wanted).collect();
        // It keeps metadata only of its own topics, so it must ask about the others.
        let must_ask = client.config.profile.leads_from_fresh_metadata
            || topics.iter().any(|topic| client.config.topics.binary_search(topic).is_err());
        if must_ask {
            self.metadata.refresh(ctx, client);
        }
        if ctx.swaps(Swap::FreshMetadata) && self.metadata.counts != *ctx.counts {
            self.metadata.counts = ctx.counts.clone();
            ctx.note(Note::about(Swap::FreshMetadata, consumer));
        }
        let counted =
            topics.into_iter().map(|topic| (topic, self.metadata.counts[topic])).collect();
        self.metadata.lead_from(counted, must_ask || ctx.swaps(Swap::FreshMetadata));
        if joined.skip_assignment {
            return None;
        }
        ctx.consumer_event(
            consumer,
            ConsumerEvent::Computed { assignor: joined.assignor, members: members.len() },
        );
        Some(self.assign(ctx, client, joined.assignor, members))
    }

    fn assign(
        &self,
        ctx: &mut Context,
        client: &Client,
        assignor: Assignor,
        members: &[Subscriber],
    ) -> Arc<[(MemberId, Partitions)]> {
        let candidates: Vec<Candidate> = (members.iter())
            .map(|member| Candidate {
                member_name: &member.name,
                instance_id: member.instance_id.as_deref(),
                hash_rank: ctx.chance.hash_rank(java_hash(&member.name), members.len()),
                topics: &member.topics,
                claims: if assignor == Assignor::Sticky {
                    &member.claims.last_assigned
                } else {
                    &member.claims.owned
                },
                claimed_in: member.claims.generation,
                keeps_last: client.config.profile.moves_first_partitions,
            })
            .collect();
        let shares = assignor.assign(
            &candidates,
            &ctx.plan.topics_by_name,
            &self.metadata.counts,
            ctx.chance,
        );
        ctx.walk(assign::effort(&candidates, &shares));
        members.iter().map(|member| member.id).zip(shares).collect()
    }
}
