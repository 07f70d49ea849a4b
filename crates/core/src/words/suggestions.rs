//! Experiments to offer a learner.

use crate::language::Plan;
use crate::vocabulary::{BrokerId, ConsumerId};
use alloc::{format, string::String};

/// Something worth trying.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Experiment {
    AddConsumer,
    AddIdleConsumer,
    JoinWhileStuck,
    Remove(ConsumerId),
    Cut(ConsumerId),
    Reconnect(ConsumerId),
    Resume(ConsumerId),
    StartAgain(ConsumerId),
    Duplicate(ConsumerId),
    CrashCoordinator(BrokerId),
    StartBroker(BrokerId),
    AddGroup,
}

pub fn offer(plan: &Plan, experiment: Experiment) -> String {
    let name = |consumer: ConsumerId| &plan.consumers[consumer];
    match experiment {
        Experiment::AddConsumer => "Share the work with one more".into(),
        Experiment::AddIdleConsumer => "One consumer too many".into(),
        Experiment::JoinWhileStuck => "Add a consumer now: who waits?".into(),
        Experiment::Remove(id) => format!("Take {} away: who steps in?", name(id)),
        Experiment::Cut(id) => format!("Cut {}'s network", name(id)),
        Experiment::Reconnect(id) => format!("Reconnect {}: what then?", name(id)),
        Experiment::Resume(id) => format!("Wake {} up: what then?", name(id)),
        Experiment::StartAgain(id) => format!("Bring {} back", name(id)),
        Experiment::Duplicate(_) => "Give two consumers one id".into(),
        Experiment::CrashCoordinator(_) => "Lose the coordinator".into(),
        Experiment::StartBroker(id) => format!("Bring broker {id} back"),
        Experiment::AddGroup => "Read it with a second group".into(),
    }
}
