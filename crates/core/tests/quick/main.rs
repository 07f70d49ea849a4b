//! The tests that take seconds in all. They share one binary, so that the core is linked once for them.

mod assignors;
mod bounds;
mod bundled;
mod clients;
mod folding;
mod habits;
mod keys;
mod language;
mod layers;
mod lesson;
mod library;
mod machines;
mod offsets;
mod operations;
mod released;
mod state;
#[path = "../support/mod.rs"]
mod support;
mod throughput;
mod topics;
