//! A message on the wire, as the trace shows it.

use crate::trace::{Api, Fields, Listed, Message, Offer, Share};
use crate::vocabulary::{HeartbeatPurpose, Partitions};
use crate::world::wire::{
    Body, Envelope, MemberId, Rejection, Request, Response, Sender, Subscriber,
};
use alloc::sync::Arc;

impl Envelope {
    /// Routine messages are counted. All others become events.
    pub fn is_routine(&self) -> bool {
        let changes_nothing = self.purpose == Some(HeartbeatPurpose::Routine);
        match &self.body {
            Body::Request(request) => match request {
                Request::Heartbeat(_) | Request::OffsetCommit(..) | Request::OffsetFetch(_) => true,
                Request::ConsumerGroupHeartbeat(..) => changes_nothing,
                Request::FindCoordinator
                | Request::JoinGroup(_)
                | Request::SyncGroup(..)
                | Request::LeaveGroup { .. } => false,
            },
            Body::Response(response) => match response {
                Response::Heartbeat(outcome) | Response::OffsetCommit(outcome) => outcome.is_ok(),
                Response::OffsetFetch(outcome) => outcome.is_ok(),
                Response::LeaveGroup | Response::Disconnected => true,
                Response::ConsumerGroupHeartbeat(_) => changes_nothing,
                Response::FindCoordinator(_) | Response::JoinGroup(_) | Response::SyncGroup(_) => {
                    false
                }
            },
        }
    }

    /// A broken connection is no message, and must not be passed.
    pub fn observed(&self) -> Message {
        let mut fields = Fields::default();
        let (api, error) = match &self.body {
            Body::Request(request) => {
                fields.purpose = self.purpose;
                (of_request(request, &mut fields), None)
            }
            Body::Response(response) => (of_response(response, &mut fields), response.error()),
        };
        Message {
            api,
            is_request: matches!(self.body, Body::Request(..)),
            consumer: self.peer.process.consumer,
            broker: self.broker.filter(|_| api != Api::FindCoordinator),
            sent_at: self.sent_at,
            arrives_at: self.arrives_at,
            is_lost: self.lost,
            is_routine: self.is_routine(),
            error: error.map(Rejection::code),
            fields,
        }
    }
}

fn of_sender(sender: &Sender, fields: &mut Fields) {
    fields.instance_id = sender.instance_id.clone();
    fields.generation = Some(sender.generation);
}

fn of_request(request: &Request, fields: &mut Fields) -> Api {
    match request {
        Request::FindCoordinator => Api::FindCoordinator,
        Request::JoinGroup(join) => {
            fields.instance_id = join.applicant.instance_id.clone();
            fields.has_member_id = Some(join.member.is_some());
            fields.course_epoch = join.course_epoch;
            fields.offer = Some(Arc::new(Offer {
                topics: join.applicant.topics.clone(),
                session_timeout: join.session_timeout,
                rebalance_timeout: join.applicant.rebalance_timeout,
                assignors: join.assignors.clone(),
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
            of_sender(sender, fields);
            fields.shares = assignment.as_ref().map(|shares| shares.iter().map(share).collect());
            Api::SyncGroup
        }
        Request::Heartbeat(sender) => {
            of_sender(sender, fields);
            Api::Heartbeat
        }
        Request::LeaveGroup { instance_id, .. } => {
            fields.instance_id = instance_id.clone();
            Api::LeaveGroup
        }
        Request::OffsetCommit(sender, ..) => {
            of_sender(sender, fields);
            Api::OffsetCommit
        }
        Request::OffsetFetch(_) => Api::OffsetFetch,
        Request::ConsumerGroupHeartbeat(sender, report) => {
            of_sender(sender, fields);
            fields.owned = report.owned.clone();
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
                fields.leader = joined.leader.map(MemberId::consumer);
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
        Response::ConsumerGroupHeartbeat(outcome) => {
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
