//! The buttons on the stage.

use crate::core::vocabulary::{BrokerId, ConsumerId, GroupId, Protocol, ResetTo, TopicId, Verb};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    AddConsumer(GroupId),
    Consumer(Verb, ConsumerId),
    Restart(ConsumerId),
    /// A second process with the same instance id.
    Duplicate(ConsumerId),
    Broker(Verb, BrokerId),
    AddPartition(TopicId),
    AddGroup,
    DeleteGroup(GroupId),
    ResetOffsets(GroupId, ResetTo),
    /// A rolling restart, perhaps into another protocol.
    Roll(GroupId, Option<Protocol>),
}

impl Control {
    /// The group in whose menu it is, if a step can ask for it there.
    pub fn in_menu_of(self) -> Option<GroupId> {
        if let Self::DeleteGroup(group) | Self::ResetOffsets(group, _) = self {
            Some(group)
        } else {
            None
        }
    }
}
