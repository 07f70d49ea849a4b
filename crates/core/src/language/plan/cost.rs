//! The least work that a run takes.

use super::Plan;
use super::action::Action;
use super::config::Config;
use crate::language::grammar::broker_keys::BrokerKey;
use crate::vocabulary::time::Millis;
use crate::vocabulary::{Protocol, Verb, limits};
use alloc::format;

/// A timer, a request and its answer.
const STEPS_PER_HEARTBEAT: u64 = 3;

impl Plan {
    /// Whether a run up to `end` is within the limits on time and work.
    pub fn affordable_until(&self, end: Millis) -> Result<(), alloc::string::String> {
        if end > limits::RUN_TIME + crate::vocabulary::time::MINUTE {
            return Err("this is past the limit of 24 simulated hours".into());
        }
        let steps = self.heartbeats_until(end).saturating_mul(STEPS_PER_HEARTBEAT);
        if steps > limits::STEPS {
            return Err(format!(
                "this run needs at least {steps} steps, past the computation limit of {}; shorten it, or use fewer consumers or slower heartbeats",
                limits::STEPS
            ));
        }
        Ok(())
    }

    /// The time in which a process costs a heartbeat's steps. One that cannot start costs a step at each restart.
    fn beat_of(&self, config: &Config) -> Option<Millis> {
        match config.protocol {
            _ if config.refusal(self.rules).is_some() => {
                config.restart_after.map(|delay| delay.max(1) * STEPS_PER_HEARTBEAT)
            }
            _ if config.assign.is_some() => None,
            Protocol::Consumer => {
                Some(self.broker_settings.get(BrokerKey::ConsumerHeartbeat).max(10))
            }
            Protocol::Classic => Some(config.heartbeat_interval.max(10)),
        }
    }

    /// Counts each process from its start to the first thing that silences it.
    fn heartbeats_until(&self, end: Millis) -> u64 {
        let mut configs = Config::of_each_start(self);
        let mut beating = self.consumers.map(|_| None);
        let beats = |run: Option<(Millis, Millis)>, until: Millis| {
            run.map_or(0, |(since, interval)| (until - since) / interval)
        };
        let mut total = 0;
        for timed in self.actions.iter().take_while(|timed| timed.at <= end) {
            match timed.action {
                Action::Start(consumer, _) => {
                    let interval = configs.next().and_then(|(.., config)| self.beat_of(&config));
                    beating[consumer] =
                        beating[consumer].or(interval.map(|interval| (timed.at, interval)));
                }
                Action::Consumer(verb, consumer) if !matches!(verb, Verb::Resume | Verb::Evict) => {
                    total += beats(beating[consumer].take(), timed.at)
                }
                _ => {}
            }
        }
        total + beating.iter().map(|&run| beats(run, end)).sum::<u64>()
    }
}
