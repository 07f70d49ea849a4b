//! Seeded hostile runs. `GROUPSIM_SEEDS=100000 cargo test --release --test swarm` runs more of them.

mod coin;
mod draw;
mod independence;
mod invariants;

use coin::Coin;
use draw::{Drawn, HEALED_AT, draw};
use groupsim_core::internal::dice::Dice;
use groupsim_core::internal::run::rigged::RiggedRun;
use groupsim_core::internal::run::{Replay, Seek};
use groupsim_core::internal::trace::{
    Cause, ConsumerEvent, Event, GroupEvent, Kind, Scope, ends_a_wait,
};
use groupsim_core::internal::vocabulary::{Exception, GroupState, Protocol, Swap};
use groupsim_core::internal::{language, words};
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;

/// The error, exception, note or change of state that an event is.
fn name_of(rules: &str, event: &Event) -> Option<String> {
    match &event.kind {
        Kind::Sent(message) => message.error.map(|error| error.name().into()),
        Kind::Consumer(_, ConsumerEvent::Threw { failure, .. }) => {
            Some(failure.exception.name().into())
        }
        Kind::Note { note, .. } => Some(note.swap.name().into()),
        // A new coordinator starts from what was last written, whatever state the old one was in.
        Kind::Group(GroupEvent::State { cause: Cause::Failover, .. }) => None,
        // Likewise the other protocol's machine.
        Kind::Group(GroupEvent::State {
            from: GroupState::Assigning | GroupState::Reconciling,
            protocol: Protocol::Classic,
            ..
        }) => None,
        Kind::Group(GroupEvent::State { from, to, protocol, .. }) => Some(format!(
            "{}: {from} to {to}",
            if rules == "course" { rules } else { protocol.name() }
        )),
        _ => None,
    }
}

fn is_illegal_move(name: &str) -> bool {
    let step = name.strip_prefix("classic: ");
    step.is_some_and(|step| !CLASSIC_MOVES.contains(&step) && !OTHER_MOVES.contains(&name))
}

/// Checks the invariants after every step that reaches a coordinator, and convergence at the end.
fn survive(text: &str, reached: &mut BTreeSet<String>) -> Result<(), String> {
    let plan = Arc::new(language::parse(text).map_err(|error| error.to_string())?);
    let run = || {
        // The page plays the usual outcomes, so half of the seeds keep to those.
        let mut run = match plan.seed % 4 {
            0 | 1 => RiggedRun::plain(plan.clone()),
            _ => RiggedRun::new(plan.clone(), Arc::new(Coin::for_run_of(&plan))),
        };
        let mut unmet = None;
        let mut observe = |event: Event| {
            let name = name_of(plan.rules.name(), &event);
            assert!(!name.as_deref().is_some_and(is_illegal_move), "{event:?}");
            reached.extend(name);
            let caption = words::caption(&plan, &event).map(|caption| caption.text);
            assert!(
                caption.as_ref().is_none_or(|text| text.ends_with('.') && !text.contains("  ")),
                "{caption:?}"
            );
            let awaited = words::next_line(&plan, 0, Some(&event), true);
            assert_eq!(awaited.contains(", in "), ends_a_wait(&event), "{event:?}");
            if let Kind::Unmet(failed) = event.kind {
                unmet.get_or_insert(failed.to_string());
            }
        };
        while let is_a_consumers = run.is_next_step_a_consumers()
            && run.step(HEALED_AT, &mut observe)
        {
            if is_a_consumers {
                continue;
            }
            let snapshot = run.present().snapshot(Scope::ALL.with_messages(0));
            snapshot
                .groups
                .iter()
                .try_for_each(invariants::check)
                .map_err(|broken| format!("at {} ms, {broken}", snapshot.at))?;
        }
        unmet.map_or(Ok(()), Err)
    };
    catch_unwind(AssertUnwindSafe(run)).unwrap_or(Err("it panics".into()))
}

/// Drops faults for as long as the run still fails without them.
fn shrink(drawn: &Drawn, fails: impl Fn(&str) -> bool) -> String {
    let mut faults = drawn.faults.clone();
    let without =
        |faults: &[String], index: usize| [&faults[..index], &faults[index + 1..]].concat();
    while let Some(index) =
        (0..faults.len()).rfind(|&index| fails(&drawn.text(&without(&faults, index))))
    {
        faults = without(&faults, index);
    }
    drawn.text(&faults)
}

/// Returns what the runs reached. It goes on past a failure, so that one long run finds several.
fn swarm(seeds: impl Iterator<Item = u64>) -> BTreeSet<String> {
    let mut reached = BTreeSet::new();
    let failing =
        seeds.map(draw).filter(|drawn| survive(&drawn.text(&drawn.faults), &mut reached).is_err());
    let failure = |text: &str| survive(text, &mut BTreeSet::new()).err();
    let report = |drawn: Drawn| {
        let minimal = shrink(&drawn, |text| failure(text).is_some());
        format!("# {}\n{minimal}\n", failure(&minimal).unwrap())
    };
    let reports: String = failing.take(5).map(report).collect();
    assert!(reports.is_empty(), "these minimal .sim files fail:\n\n{reports}");
    reached
}

/// Two answers in a row are lost, each within its few milliseconds in flight. Chance all but never does that.
const TWO_EPOCHS_BEHIND: &str = "model consumer\ntopic t partitions=1\ngroup g\nat 0s start c1\nat 2s start c2
    at 5.021s cut c1\nat 7s start c3\nat 9s resume c1\nat 9.113s cut c1\nat 12s resume c1\nat 60s expect g state=Stable unread=0";
/// Every drawn run sets its session.
const DEFAULT_SESSION: &str =
    "model course\ntopic t partitions=1\ngroup g\nat 0s start c1\nat 20s crash c1";
/// A commit from outside any generation makes a deleted group anew.
const REVIVED: &str =
    "topic t partitions=1\ngroup g\nat 0s start c1\nat 10s close c1\nat 12s delete g
    at 14s start c2 assign=t:0\nat 40s expect g state=Empty";
/// Likewise one that has never existed.
const NEVER_JOINED: &str = "topic t partitions=1\ngroup g\nat 0s start c1 assign=t:0";
const DELETED_WHILE_AWAY: &str =
    include_str!("../../../../scenarios/consumer/848-deleted-while-frozen.sim");
const COMMIT_TIMES_OUT: &str = include_str!("../../../../scenarios/classic/commit-times-out.sim");
const UPGRADE_TOO_SOON: &str =
    include_str!("../../../../scenarios/classic/upgrade-in-first-join.sim");
const OUT_OF_RANGE: &str = include_str!("../../../../scenarios/classic/trim-under-a-reader.sim");
const ERRORS: &str = "COORDINATOR_NOT_AVAILABLE MEMBER_ID_REQUIRED REBALANCE_IN_PROGRESS UNKNOWN_MEMBER_ID ILLEGAL_GENERATION
    FENCED_INSTANCE_ID INCONSISTENT_GROUP_PROTOCOL INVALID_SESSION_TIMEOUT GROUP_MAX_SIZE_REACHED UNRELEASED_INSTANCE_ID
    UNSUPPORTED_ASSIGNOR FENCED_MEMBER_EPOCH STALE_MEMBER_EPOCH GROUP_ID_NOT_FOUND UNKNOWN_SERVER_ERROR";
const CLASSIC_MOVES: [&str; 7] = [
    "Empty to PreparingRebalance",
    "PreparingRebalance to CompletingRebalance",
    "PreparingRebalance to Empty",
    "CompletingRebalance to Stable",
    "CompletingRebalance to PreparingRebalance",
    "Stable to PreparingRebalance",
    "Empty to Dead",
];
const OTHER_MOVES: [&str; 12] = [
    "classic: Dead to Empty",
    "course: Stable to Empty",
    "consumer: Empty to Stable",
    "consumer: Stable to Assigning",
    "consumer: Stable to Reconciling",
    "consumer: Stable to Empty",
    "consumer: Assigning to Reconciling",
    "consumer: Assigning to Stable",
    "consumer: Assigning to Empty",
    "consumer: Reconciling to Stable",
    "consumer: Reconciling to Assigning",
    "consumer: Empty to Dead",
];

#[test]
fn hostile_runs_keep_the_invariants_converge_once_healed_and_reach_every_error_and_transition() {
    let seeds = std::env::var("GROUPSIM_SEEDS").map_or(1_000, |count| count.parse().unwrap());
    let cores = thread::available_parallelism().unwrap().get();
    let workers: Vec<_> = (0..cores as u64)
        .map(|first| thread::spawn(move || swarm((first..seeds).step_by(cores))))
        .collect();
    let mut reached: BTreeSet<String> =
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect();
    for rare in [
        TWO_EPOCHS_BEHIND,
        DEFAULT_SESSION,
        DELETED_WHILE_AWAY,
        REVIVED,
        NEVER_JOINED,
        COMMIT_TIMES_OUT,
        UPGRADE_TOO_SOON,
        OUT_OF_RANGE,
    ] {
        survive(rare, &mut reached).unwrap();
    }
    let moves = ["course", "classic"]
        .into_iter()
        .flat_map(|model| CLASSIC_MOVES.map(|step| format!("{model}: {step}")));
    let names = ERRORS
        .split_whitespace()
        .chain(Exception::NAMES.iter().copied())
        .chain(Swap::NAMES.iter().copied())
        .chain(OTHER_MOVES)
        .map(String::from);
    let missed: Vec<String> = names.chain(moves).filter(|name| !reached.contains(name)).collect();
    assert!(missed.is_empty(), "never reached: {missed:?}; reached: {reached:#?}");
}

#[test]
fn a_consumer_whose_two_batches_end_on_its_poll_deadline_works_off_its_backlog() {
    swarm([81_314, 83_072].into_iter());
}

#[test]
fn a_failure_shrinks_to_the_faults_that_it_needs() {
    let drawn = Drawn {
        setup: "a".into(),
        faults: ["b", "c", "d", "e"].map(String::from).into(),
        healing: "f".into(),
    };
    assert_eq!(shrink(&drawn, |text| text.contains('c') && text.contains('e')), "a\nc\ne\n\nf");
}

#[test]
fn seeking_equals_playing_straight_through() {
    for seed in 0..90 {
        let (drawn, mut dice) = (draw(seed), Dice::new(seed));
        let mut replay =
            Replay::new(Arc::new(language::parse(&drawn.text(&drawn.faults)).unwrap()));
        for round in 0..12 {
            // Editing the future, and then the past, must keep only what the plans share.
            let kept =
                drawn.faults.len() - if round < 6 { 0 } else { dice.below(drawn.faults.len()) };
            let plan = Arc::new(language::parse(&drawn.text(&drawn.faults[..kept])).unwrap());
            if round >= 6 {
                replay.replan(plan.clone());
            }
            let target = dice.below(500_000) as u64;
            while replay.seek(target, 700) != Seek::Arrived {}

            let (mut straight, mut events) = (RiggedRun::plain(plan), Vec::new());
            straight.advance(target, &mut |event| events.push(event));
            assert_eq!(
                replay.present().snapshot(Scope::ALL),
                straight.present().snapshot(Scope::ALL),
                "seed {seed}, round {round}"
            );
            assert_eq!(replay.event_count(), events.len(), "seed {seed}, round {round}");
            assert!(
                replay.events().all(|(number, event)| *event == events[number]),
                "seed {seed}, round {round}"
            );
        }
    }
}
