//! A message on the wire, as the trace shows it.

use crate::language::config::Config;
use crate::trace::{Api, Fields, Listed, Message, Offer, Share};
use crate::vocabulary::Partitions;
use crate::world::wire::{Body, Envelope, MemberId, Rejection, Request, Response, Subscriber};
use alloc::sync::Arc;

impl Envelope {
    /// A broken connection is no message, and must not be passed.
    pub fn observed(&self) -> Message {
        let mut fields = Fields::default();
        let api = match &self.body {
            Body::Request(config, request) => of_request(config, request, &mut fields),
            Body::Response(response) => of_response(response, &mut fields),
        };
        Message {
            api,
            is_request: matches!(self.body, Body::Request(..)),
            consumer: self.peer.process.consumer,
            broker: self.broker.filter(|_| api != Api::FindCoordinator),
            sent_at: self.sent_at,
            arrives_at: self.arrives_at,
            is_lost: self.lost,
            is_routine: self.body.is_routine(),
            error: self.body.error().map(Rejection::code),
            fields,
        }
    }
}

fn of_request(config: &Config, request: &Request, fields: &mut Fields) -> Api {
    if !matches!(request, Request::FindCoordinator | Request::OffsetFetch(_)) {
        fields.instance_id = config.instance_id.clone();
    }
    match request {
        Request::FindCoordinator => Api::FindCoordinator,
        Request::JoinGroup(join) => {
            fields.has_member_id = Some(join.member.is_some());
            fields.course_epoch = join.course_epoch;
            fields.offer = Some(Arc::new(Offer {
                topics: config.topics.clone(),
                session_timeout: config.session_timeout,
                rebalance_timeout: config.max_poll_interval,
                assignors: config.strategy.clone(),
            }));
            fields.reason = Some(join.reason);
            fields.owned = Some(join.claims.owned.clone());
            Api::JoinGroup
        }
        Request::SyncGroup(sender, assignment) => {
            let share = |(member, partitions): &(MemberId, Partitions)| Share {
                consumer: member.consumer(),
                partitions: partitions.clone(),
            };
            fields.generation = Some(sender.generation);
            fields.shares = assignment.as_ref().map(|shares| shares.iter().map(share).collect());
            Api::SyncGroup
        }
        Request::Heartbeat(sender) => {
            fields.generation = Some(sender.generation);
            Api::Heartbeat
        }
        Request::LeaveGroup(..) => Api::LeaveGroup,
        Request::OffsetCommit(sender, ..) => {
            fields.generation = Some(sender.generation);
            Api::OffsetCommit
        }
        Request::OffsetFetch(_) => Api::OffsetFetch,
        Request::ConsumerGroupHeartbeat(sender, owned, purpose) => {
            fields.generation = Some(sender.generation);
            fields.owned = Some(owned.clone());
            fields.purpose = Some(*purpose);
            Api::ConsumerGroupHeartbeat
        }
    }
}

fn of_response(response: &Response, fields: &mut Fields) -> Api {
    match response {
        Response::FindCoordinator(outcome) => {
            fields.coordinator = outcome.ok();
            Api::FindCoordinator
        }
        Response::JoinGroup(outcome) => {
            if let Ok(joined) = outcome {
                let listed = |member: &Subscriber| Listed {
                    consumer: member.id.consumer(),
                    member_id: member.name.clone(),
                };
                fields.generation = Some(joined.credentials.generation);
                fields.leader = Some(joined.leader.consumer());
                fields.assignor = Some(joined.assignor);
                fields.members =
                    joined.members.as_ref().map(|members| members.iter().map(listed).collect());
            }
            Api::JoinGroup
        }
        Response::SyncGroup(outcome) => {
            fields.assignment = outcome.clone().ok();
            Api::SyncGroup
        }
        Response::Heartbeat(..) => Api::Heartbeat,
        Response::LeaveGroup => Api::LeaveGroup,
        Response::OffsetCommit(..) => Api::OffsetCommit,
        Response::OffsetFetch(_) => Api::OffsetFetch,
        Response::ConsumerGroupHeartbeat(_, outcome) => {
            if let Ok(answer) = outcome {
                fields.generation = Some(answer.epoch);
                fields.heartbeat_interval = Some(answer.interval);
                fields.assignment = answer.assignment.clone();
            }
            Api::ConsumerGroupHeartbeat
        }
        Response::Disconnected => unreachable!("a broken connection is no message"),
    }
}
