//! Where a course rule decided something that Kafka decides otherwise.

use crate::vocabulary::{BrokerId, ConsumerId, Swap};
use serde::Serialize;

/// A decision of the course that Kafka makes otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// Which decision.
    pub swap: Swap,
    /// Whom it was about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub consumer: Option<ConsumerId>,
    /// Who kept the instance id that `consumer` asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub holder: Option<ConsumerId>,
    /// The coordinator that Kafka would have chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub broker: Option<BrokerId>,
    /// The partition of `__consumer_offsets` that leads Kafka to that broker.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offsets_partition: Option<usize>,
}

impl Note {
    pub(crate) fn of(swap: Swap) -> Self {
        Self { swap, consumer: None, holder: None, broker: None, offsets_partition: None }
    }

    pub(crate) fn about(swap: Swap, consumer: ConsumerId) -> Self {
        Self { consumer: Some(consumer), ..Self::of(swap) }
    }
}
