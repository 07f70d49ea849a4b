//! Makes a real broker the judge: records Kafka, and compares the simulation with the recording.

pub mod compare;
pub mod draw;
pub mod live;
mod observed_facts;
pub mod recording;
mod tracks;
