//! The luck under which the simulation did what Kafka did, kept beside the recording.

use anyhow::Result;
use groupsim_core::internal::vocabulary::time::Millis;
use serde::{Deserialize, Serialize};
use std::fs;
use std::path::Path;

pub const TRIES: u16 = 2_000;
const JITTERS: [Millis; 4] = [10, 40, 120, 300];

/// The default is the scenario's own seed, and no jitter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Luck {
    /// Added to the scenario's seed.
    pub seed: u64,
    pub jitter_ms: Millis,
}

impl Luck {
    /// So many kinds of luck, the mildest first.
    pub fn first(tries: u16) -> impl Iterator<Item = Self> {
        let jittered = (1..u64::from(tries)).map(|seed| Self {
            seed,
            jitter_ms: JITTERS[(seed.ilog(5) as usize).min(seed as usize % JITTERS.len())],
        });
        [Self::default()].into_iter().chain(jittered)
    }

    /// A recording that needs none has no file.
    pub fn kept_for(recording: &Path) -> Result<Self> {
        let path = recording.with_extension("luck");
        Ok(if path.exists() {
            serde_json::from_str(&fs::read_to_string(path)?)?
        } else {
            Self::default()
        })
    }

    pub fn keep_for(self, recording: &Path) -> Result<()> {
        let path = recording.with_extension("luck");
        if self != Self::default() {
            fs::write(path, serde_json::to_string(&self)? + "\n")?;
        } else if path.exists() {
            fs::remove_file(path)?;
        }
        Ok(())
    }
}
