//! Every fact at one moment, as JSON and as text.

use crate::vocabulary::Value;
use crate::vocabulary::time::Millis;
use alloc::{string::String, vec::Vec};
use core::fmt::{self, Write};
use serde::ser::{Serialize, SerializeMap, Serializer};

/// Every fact at one moment. It serializes as `groupsim run --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Facts {
    pub(super) time_ms: Millis,
    pub(super) groups: Table<Table<Value>>,
    pub(super) consumers: Table<Table<Value>>,
}

/// A map that keeps its order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Table<T>(pub Vec<(String, T)>);

impl<T: Serialize> Serialize for Table<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl Serialize for Facts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(3))?;
        map.serialize_entry("time_ms", &self.time_ms)?;
        map.serialize_entry("groups", &self.groups)?;
        map.serialize_entry("consumers", &self.consumers)?;
        map.end()
    }
}

impl Facts {
    /// One fact of a group or a consumer, by the names that `expect` uses.
    pub fn get(&self, name: &str, fact: &str) -> Option<&Value> {
        let (_, facts) =
            self.groups.0.iter().chain(&self.consumers.0).find(|(own, _)| own == name)?;
        facts.0.iter().find(|(own, _)| own == fact).map(|(_, value)| value)
    }
}

/// A line for each group and consumer, in the words of `expect`.
impl fmt::Display for Facts {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (name, facts) in self.groups.0.iter().chain(&self.consumers.0) {
            out.write_str(name)?;
            facts.0.iter().try_for_each(|(fact, value)| write!(out, " {fact}={value}"))?;
            out.write_char('\n')?;
        }
        Ok(())
    }
}
