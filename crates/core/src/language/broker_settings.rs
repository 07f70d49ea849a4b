//! Broker settings, their defaults and their bounds.

use super::error::Parsed;
use super::lexer::Pair;
use super::settings::setting_among;
use super::unmodelled;
use crate::vocabulary::time::{MINUTE, Millis, SECOND};
use alloc::format;

keywords! {
    BrokerKey {
        InitialDelay = "group.initial.rebalance.delay.ms",
        MinSession = "group.min.session.timeout.ms",
        MaxSession = "group.max.session.timeout.ms",
        MaxSize = "group.max.size",
        ConsumerSession = "group.consumer.session.timeout.ms",
        ConsumerMinSession = "group.consumer.min.session.timeout.ms",
        ConsumerMaxSession = "group.consumer.max.session.timeout.ms",
        ConsumerHeartbeat = "group.consumer.heartbeat.interval.ms",
        ConsumerMinHeartbeat = "group.consumer.min.heartbeat.interval.ms",
        ConsumerMaxHeartbeat = "group.consumer.max.heartbeat.interval.ms",
        ConsumerMaxSize = "group.consumer.max.size",
        AssignmentInterval = "group.consumer.assignment.interval.ms",
        OffsetsPartitions = "offsets.topic.num.partitions",
        BrokerSession = "broker.session.timeout.ms",
        BrokerHeartbeat = "broker.heartbeat.interval.ms",
    }
}

impl BrokerKey {
    /// Its value is in milliseconds.
    pub fn is_time(self) -> bool {
        self.name().ends_with(".ms")
    }

    pub fn default_value(self) -> u64 {
        match self {
            Self::InitialDelay => 3 * SECOND,
            Self::MinSession => 6 * SECOND,
            Self::MaxSession => 30 * MINUTE,
            Self::MaxSize | Self::ConsumerMaxSize => i32::MAX as u64,
            Self::ConsumerSession | Self::ConsumerMinSession => 45 * SECOND,
            Self::ConsumerMaxSession => MINUTE,
            Self::ConsumerHeartbeat | Self::ConsumerMinHeartbeat => 5 * SECOND,
            Self::ConsumerMaxHeartbeat => 15 * SECOND,
            Self::AssignmentInterval => SECOND,
            Self::OffsetsPartitions => 50,
            Self::BrokerSession => 9 * SECOND,
            Self::BrokerHeartbeat => 2 * SECOND,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct BrokerSettings([Option<u64>; BrokerKey::ALL.len()]);

impl BrokerSettings {
    pub fn explicit(&self, key: BrokerKey) -> Option<u64> {
        self.0[key as usize]
    }

    pub fn get(&self, key: BrokerKey) -> Millis {
        self.explicit(key).unwrap_or(key.default_value())
    }

    pub(super) fn parse(pairs: &[Pair]) -> Parsed<Self> {
        let mut settings = Self::default();
        for Pair { key, value, .. } in unmodelled::without(pairs) {
            let key = BrokerKey::ALL[setting_among(key, "broker setting", BrokerKey::NAMES)?];
            let number = if key.is_time() {
                value.millis()?
            } else {
                value.integer(key.name(), 1, i32::MAX as u64)?
            };
            if number == 0
                && !matches!(
                    key,
                    BrokerKey::InitialDelay | BrokerKey::AssignmentInterval | BrokerKey::MinSession
                )
            {
                return Err(value.error(format!("{key} must be at least 1")));
            }
            settings.0[key as usize] = Some(number);
        }
        match (settings.contradiction(), pairs.first()) {
            (Some((low, high)), Some(pair)) => Err(pair.key.error(match (low, high) {
                (BrokerKey::MinSession, _) => {
                    format!("no consumer could join: {low} is above {high}")
                }
                (BrokerKey::ConsumerHeartbeat, BrokerKey::ConsumerSession) => {
                    format!("no broker would start: {low} must be below {high}")
                }
                _ => format!("no broker would start: {low} must not be above {high}"),
            })),
            _ => Ok(settings),
        }
    }

    /// KIP-848's bounds bind only when written, so that a scenario can shorten a timeout in one setting.
    fn contradiction(&self) -> Option<(BrokerKey, BrokerKey)> {
        use BrokerKey::*;
        if self.get(ConsumerHeartbeat) >= self.get(ConsumerSession) {
            return Some((ConsumerHeartbeat, ConsumerSession));
        }
        let bounds = [
            (ConsumerMinSession, ConsumerSession, ConsumerMaxSession),
            (ConsumerMinHeartbeat, ConsumerHeartbeat, ConsumerMaxHeartbeat),
        ];
        for (least, key, most) in bounds {
            if self.explicit(least).is_some_and(|least| least > self.get(key)) {
                return Some((least, key));
            }
            if self.explicit(most).is_some_and(|most| most < self.get(key)) {
                return Some((key, most));
            }
        }
        (self.get(MinSession) > self.get(MaxSession)).then_some((MinSession, MaxSession))
    }
}
