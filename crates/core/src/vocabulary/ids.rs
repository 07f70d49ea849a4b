//! Ids.

pub type TopicId = usize;
pub type GroupId = usize;
pub type ConsumerId = usize;
/// Brokers count from 1, as their names do.
pub type BrokerId = usize;
