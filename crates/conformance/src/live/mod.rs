//! Plays a scenario on a real cluster on loopback.

mod cluster;
mod host;
mod listener;
mod player;
mod proxy;
mod recorders;

pub use host::interrupt;
pub use player::Player;
pub use recorders::build_recorder;
