//! Plays a scenario on a real cluster on loopback.

mod cluster;
mod host;
mod listener;
mod player;
mod proxy;

pub use host::{build_recorder, interrupt};
pub use player::Player;
