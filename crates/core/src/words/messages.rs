//! A message's label on the timeline, and its fields.

use super::partitions;
use crate::language::{Plan, partitions_text};
use crate::vocabulary::{HeartbeatPurpose, Key, Rules};
use crate::world::wire::{Body, Message, Request, Response};
use alloc::{format, string::String, string::ToString, vec, vec::Vec};

pub(super) fn api(body: &Body) -> &'static str {
    match body {
        Body::Request(_, Request::FindCoordinator)
        | Body::Response(Response::FindCoordinator(_)) => "FindCoordinator",
        Body::Request(_, Request::JoinGroup(_)) | Body::Response(Response::JoinGroup(_)) => {
            "JoinGroup"
        }
        Body::Request(_, Request::SyncGroup(..)) | Body::Response(Response::SyncGroup(_)) => {
            "SyncGroup"
        }
        Body::Request(_, Request::Heartbeat(_)) | Body::Response(Response::Heartbeat(..)) => {
            "Heartbeat"
        }
        Body::Request(_, Request::LeaveGroup(..)) | Body::Response(Response::LeaveGroup) => {
            "LeaveGroup"
        }
        Body::Request(_, Request::OffsetCommit(..))
        | Body::Response(Response::OffsetCommit(..)) => "OffsetCommit",
        Body::Request(_, Request::OffsetFetch(_)) | Body::Response(Response::OffsetFetch(_)) => {
            "OffsetFetch"
        }
        Body::Request(_, Request::ConsumerGroupHeartbeat(..))
        | Body::Response(Response::ConsumerGroupHeartbeat(..)) => "ConsumerGroupHeartbeat",
        Body::Response(Response::Disconnected) => "connection closed",
    }
}

pub fn label(plan: &Plan, message: &Message) -> String {
    let api = api(&message.body);
    let text = match &message.body {
        Body::Request(config, request) => match (request, &config.instance_id) {
            (Request::JoinGroup(_), Some(id)) => format!("{api} as {id}"),
            (Request::SyncGroup(_, Some(_)), _) => format!("{api} + assignment"),
            (Request::ConsumerGroupHeartbeat(sender, _, purpose), _) => format!(
                "Heartbeat: {}epoch {}",
                match purpose {
                    HeartbeatPurpose::Join => "join, ",
                    HeartbeatPurpose::Acknowledge => "confirm, ",
                    HeartbeatPurpose::Leave(_) => "leave, ",
                    HeartbeatPurpose::Routine => "",
                },
                sender.generation
            ),
            _ => api.into(),
        },
        Body::Response(response) => match (response, message.body.error()) {
            (Response::OffsetCommit(..), Some(error)) => format!("commit: {}", error.name()),
            (_, Some(error)) => error.name().into(),
            (Response::FindCoordinator(Ok(broker)), _) => format!("broker {broker}"),
            (Response::JoinGroup(Ok(joined)), _) => format!(
                "generation {}{}",
                joined.credentials.generation,
                if joined.members.is_some() { ", you lead" } else { "" }
            ),
            (Response::SyncGroup(Ok(assigned)), _) => partitions(plan, assigned),
            (Response::ConsumerGroupHeartbeat(_, Ok(beat)), _) => match &beat.assignment {
                Some(assigned) => format!("epoch {}: {}", beat.epoch, partitions(plan, assigned)),
                None => format!("epoch {}", beat.epoch),
            },
            _ => format!("{api} OK"),
        },
    };
    if message.lost { text + " (lost)" } else { text }
}

/// The message's name, then what it carries.
pub fn fields(plan: &Plan, message: &Message) -> (String, Vec<(&'static str, String)>) {
    let name = |consumer: usize| plan.consumers[consumer].to_string();
    let mut fields = vec![];
    match &message.body {
        Body::Request(config, request) => {
            let setting = |key: Key| config.text(plan, key).map(|text| (key.name(), text));
            fields.push(("group.id", plan.groups[message.group].name.to_string()));
            fields.extend(setting(Key::InstanceId).filter(|_| {
                !matches!(request, Request::FindCoordinator | Request::OffsetFetch(_))
            }));
            match request {
                Request::JoinGroup(join) => {
                    fields.push((
                        "member id",
                        if join.member.is_some() { "the one it was given" } else { "none yet" }
                            .into(),
                    ));
                    fields.extend(
                        (plan.rules == Rules::Course && config.instance_id.is_some())
                            .then(|| ("epoch", join.course_epoch.to_string())),
                    );
                    fields.extend(
                        [Key::Topics, Key::SessionTimeout, Key::MaxPollInterval, Key::Strategy]
                            .into_iter()
                            .filter_map(setting),
                    );
                    fields.push(("still owns", partitions_text(plan, &join.claims.owned)));
                }
                Request::SyncGroup(sender, assignment) => {
                    fields.push(("generation", sender.generation.to_string()));
                    let shares = assignment.iter().flat_map(|shares| shares.iter().take(20));
                    fields.extend(shares.map(|(member, share)| {
                        (
                            "assignment",
                            format!(
                                "{} → {}",
                                name(member.consumer()),
                                partitions_text(plan, share)
                            ),
                        )
                    }));
                }
                Request::ConsumerGroupHeartbeat(sender, owned, _) => fields.extend([
                    ("member epoch", sender.generation.to_string()),
                    ("owns", partitions_text(plan, owned)),
                ]),
                _ => {}
            }
        }
        Body::Response(response) => {
            fields
                .push(("error", message.body.error().map_or("NONE", |error| error.name()).into()));
            match response {
                Response::FindCoordinator(Ok(broker)) => {
                    fields.push(("coordinator", format!("broker {broker}")))
                }
                Response::JoinGroup(Ok(joined)) => {
                    fields.extend([
                        ("generation", joined.credentials.generation.to_string()),
                        ("leader", name(joined.leader.consumer())),
                        ("assignor", joined.assignor.name().into()),
                    ]);
                    fields.extend(
                        joined
                            .members
                            .iter()
                            .flat_map(|members| members.iter().take(20))
                            .map(|member| ("member", member.name.to_string())),
                    );
                }
                Response::SyncGroup(Ok(assigned)) => {
                    fields.push(("assignment", partitions_text(plan, assigned)))
                }
                Response::ConsumerGroupHeartbeat(_, Ok(beat)) => {
                    fields.extend([
                        ("member epoch", beat.epoch.to_string()),
                        ("heartbeat interval", crate::vocabulary::time::literal(beat.interval)),
                    ]);
                    fields.extend(
                        beat.assignment
                            .iter()
                            .map(|assigned| ("assignment", partitions_text(plan, assigned))),
                    );
                }
                _ => {}
            }
        }
    }
    let direction =
        if matches!(message.body, Body::Request(..)) { "request from" } else { "response to" };
    (format!("{} {direction} {}", api(&message.body), name(message.peer.process.consumer)), fields)
}
