//! Every cause that a log can name gets a run, whatever the client.

use super::examiner::Examiner;
use super::*;
use crate::FindingId;
use crate::core::vocabulary::Client;
use crate::{Mishap, read};
use FindingId::*;
use groupsim_core::Scenario;

#[test]
fn every_cause_is_reproduced_for_every_client() {
    let plain = [
        BacklogSkipped,
        SharedInstanceId,
        BatchOutlastsDeadline,
        WorkEndsSession,
        AssignorMismatch,
        RebalanceTimeoutEvicts,
        RecordsLost,
        SessionExpired,
        JoinBlocked,
        GhostMember,
        IdleConsumers,
        RestartRebalances,
        CoordinatorMoved,
        CommitFromOutside,
    ];
    let variants = [
        (SettingsRefused, Mishap::SessionOutOfRange),
        (SessionExpired, Mishap::Crash),
        (SessionExpired, Mishap::Network),
        (JoinBlocked, Mishap::Hang),
        (RecordsLost, Mishap::OffsetReset),
    ];
    let ways = plain
        .map(|id| (id, None))
        .into_iter()
        .chain(variants.map(|(id, mishap)| (id, Some(mishap))));
    let reading = read("group.id=g").unwrap();
    let mut faults = Vec::new();
    for (id, mishap) in ways {
        for &client in Client::ALL {
            let understood =
                reading.understand(&Answers { client: Some(client), ..Answers::default() });
            let runner = Runner::default();
            let examiner = Examiner::new(&runner, &understood, &understood.subject);
            let mut reproducing = std::pin::pin!(examiner.reproduce(id, mishap, false));
            let finding = loop {
                if let Poll::Ready(found) =
                    reproducing.as_mut().poll(&mut Context::from_waker(Waker::noop()))
                {
                    break found;
                }
            };
            let Some(finding) = finding else {
                faults.push(format!("no run: {id:?} {mishap:?} {client}"));
                continue;
            };
            let scenario = finding.run.unwrap().scenario;
            assert_eq!(Scenario::parse(&scenario).unwrap().check().unwrap(), []);
            assert_eq!(finding.fix, None, "a run with numbers of its own gives no fix");
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
