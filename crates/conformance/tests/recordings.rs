//! The simulation against every committed recording of Kafka. These need no Java.

use groupsim_conformance::compare::{
    Rigour, compare, needs, refuted_expectations, replayed, search,
};

use groupsim_conformance::VARIED;
use groupsim_conformance::recording::{self, Recording, Seen, plan_for_kafka};
use groupsim_conformance::timing::{TRIES, Timing};
use groupsim_conformance::wrong::MODELS;
use groupsim_core::internal::language::{self, Action};
use groupsim_core::{Protocol, Rules};

use groupsim_core::internal::trace::Scope;
use groupsim_core::internal::vocabulary::{Assignor, Exception, Verb};
use groupsim_core::internal::words::describe::{Aspect, describe};
use std::collections::BTreeMap;
use std::fs;
use std::sync::{Arc, LazyLock};

static ALL: LazyLock<BTreeMap<String, Recording>> =
    LazyLock::new(|| recording::all_in(&recording::folder()).unwrap());

/// These agree in their events, but not in their commits and counts. `docs/fidelity.md` says why.
const COUNTS_DIFFER: &[&str] = &["classic-any-broker-loss-refreshes-metadata"];
/// It takes 35 minutes to play. `classic-batch-outlasts-short-deadline` is the same, scaled down.
const UNRECORDED: &str = "classic-batch-outlasts-deadline";

#[test]
fn the_simulation_agrees_with_every_recording() {
    for (name, recording) in ALL.iter() {
        assert_eq!(recording.header.kafka, "4.4.0");
        let timing = Timing::kept_for(&recording::path_of(name)).unwrap();
        let rigour =
            if COUNTS_DIFFER.contains(&name.as_str()) { Rigour::Events } else { Rigour::Counts };
        compare(&recording.plan().unwrap(), recording, rigour, &timing)
            .unwrap_or_else(|difference| panic!("{name}: {difference}"));
    }
}

/// So that `docs/fidelity.md` is right about them.
#[test]
fn the_differing_recordings_differ() {
    let differing = recording::all_in(&recording::folder().join("differing")).unwrap();
    assert!(!differing.is_empty());
    for (name, recording) in differing {
        assert!(
            search(&recording.plan().unwrap(), &recording, Rigour::Counts, TRIES).is_err(),
            "{name}"
        );
    }
}

#[test]
fn kafka_refutes_no_expectation() {
    let refuted = ALL.iter().map(|(name, recording)| {
        (name, refuted_expectations(&recording.plan().unwrap(), recording))
    });
    assert_eq!(refuted.filter(|(_, lines)| !lines.is_empty()).collect::<Vec<_>>(), []);
}

#[test]
fn each_of_kafkas_scenarios_is_recorded_as_it_stands() {
    for model in ["classic", "consumer"] {
        for entry in
            fs::read_dir(format!("{}/../../scenarios/{model}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let path = entry.unwrap().path();
            let name = format!("{model}-{}", path.file_stem().unwrap().to_str().unwrap());
            assert_eq!(
                ALL.get(&name).map(|recording| &recording.header.scenario),
                Some(&fs::read_to_string(&path).unwrap()).filter(|_| name != UNRECORDED),
                "{name}"
            );
        }
    }
}

#[test]
fn the_recordings_cover_every_action_assignor_and_exception() {
    let plans: Vec<_> = ALL.values().map(|recording| recording.plan().unwrap()).collect();
    for (model, least) in [(Rules::Classic, 25), (Rules::Consumer, 15)] {
        assert!(plans.iter().filter(|plan| plan.rules == model).count() >= least);
    }
    let played = |is_it: &dyn Fn(&Action) -> bool| {
        plans.iter().flat_map(|plan| &plan.actions).any(|timed| is_it(&timed.action))
    };
    for verb in
        [Verb::Close, Verb::Crash, Verb::Stall, Verb::Freeze, Verb::Cut, Verb::Resume, Verb::Evict]
    {
        assert!(
            played(&|action| matches!(action, Action::Consumer(done, _) if *done == verb)),
            "{verb}"
        );
    }
    for verb in [Verb::Start, Verb::Close, Verb::Crash] {
        assert!(
            played(&|action| matches!(action, Action::Broker(done, _) if *done == verb)),
            "{verb} broker"
        );
    }
    assert!(
        played(&|action| matches!(action, Action::Partitions(..)))
            && played(&|action| matches!(action, Action::Rate(..)))
            && played(&|action| matches!(action, Action::Reset(..)))
            && played(&|action| matches!(action, Action::Trim(..)))
    );
    let saw = |is_it: &dyn Fn(&Seen) -> bool| {
        ALL.values().flat_map(|recording| &recording.entries).any(|entry| is_it(&entry.seen))
    };
    assert!(saw(&|seen| *seen == Seen::Deleted));
    for wanted in Protocol::NAMES {
        assert!(saw(&|seen| matches!(seen, Seen::Converted { to } if to == wanted)), "{wanted}");
    }
    // `clients.rs` has the recordings of the other.
    for wanted in Assignor::NAMES.iter().filter(|&&name| name != Assignor::KafkaJsRoundRobin.name())
    {
        assert!(
            saw(&|seen| matches!(seen, Seen::Described { assignor, .. } if assignor == wanted)),
            "{wanted}"
        );
    }
    // Only other clients give up on a coordinator.
    for wanted in Exception::NAMES.iter().filter(|&&name| name != Exception::Disconnect.name()) {
        assert!(
            saw(&|seen| matches!(seen, Seen::Exception { name, .. } if name == wanted)),
            "{wanted}"
        );
    }
}

#[test]
fn our_tables_have_the_columns_of_the_real_tool() {
    let mut compared = 0;
    for (name, recording) in ALL.iter() {
        let plan = Arc::new(recording.plan().unwrap());
        let run = replayed(
            plan.clone(),
            recording,
            &Timing::kept_for(&recording::path_of(name)).unwrap(),
        );
        for entry in &recording.entries {
            let Seen::Tool { aspect, lines } = &entry.seen else { continue };
            let group = plan.groups.find(|group| *group.name == entry.of).unwrap();
            if let Some(header) = lines.first().filter(|line| line.starts_with("GROUP")) {
                assert_eq!(
                    describe(
                        &plan,
                        &run.present().group(group, Scope::ALL),
                        Aspect::named(aspect).unwrap(),
                        1
                    )
                    .columns
                    .join(" "),
                    *header,
                    "{name} {aspect}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 100);
}

#[test]
fn an_empty_kip_848_group_names_its_assignor_as_the_real_tool_does() {
    let recording = &ALL["consumer-random-6"];
    let plan = Arc::new(recording.plan().unwrap());
    let run = replayed(plan.clone(), recording, &Timing::default());
    let group = &run.present().snapshot(Scope::ALL).groups[0];
    let row = &describe(&plan, group, Aspect::State, 1).rows[0];
    let ours = row[2..].join(" ");
    assert_eq!(ours, "uniform Empty 0");
    let prints_it = |seen: &Seen| matches!(seen, Seen::Tool { lines, .. } if lines.iter().any(|line| line.ends_with(&ours)));
    assert!(recording.entries.iter().any(|entry| prints_it(&entry.seen)));
}

/// The first difference, when the simulation plays a recording's scenario with `from` changed to `to`.
fn wrong(name: &str, from: &str, to: &str) -> String {
    let text = &ALL[name].header.scenario;
    assert!(text.contains(from));
    search(&plan_for_kafka(&text.replace(from, to)).unwrap(), &ALL[name], Rigour::Events, TRIES)
        .unwrap_err()
        .to_string()
}

#[test]
fn fencing_the_other_process_is_caught() {
    let recording = &ALL["classic-duplicate-instance-id"];
    // With the course's first wait set to Kafka's, only its fencing rule is left to differ.
    let text = recording.header.scenario.replace("consumer-1", "consumer-1 session.timeout.ms=6s");
    let difference = search(
        &language::parse(&text).unwrap().with_rules(Rules::Course),
        recording,
        Rigour::Events,
        TRIES,
    )
    .unwrap_err()
    .to_string();
    assert!(
        difference.contains("simulation: exits with FencedInstanceIdException"),
        "{difference}"
    );
}

#[test]
fn a_doubled_timeout_is_caught() {
    assert!(
        wrong(
            "classic-ghost-member",
            "group order-processors",
            "group order-processors session.timeout.ms=90s"
        )
        .starts_with("DIFFERS at 1:1")
    );
    assert!(
        wrong("classic-join-waits-for-stalled-member", "ms=2m", "ms=4m")
            .starts_with("DIFFERS at 2:")
    );
    assert!(
        wrong(
            "classic-initial-delay",
            "topic orders",
            "brokers 3 group.initial.rebalance.delay.ms=6s\ntopic orders"
        )
        .contains("together")
    );
}

#[test]
fn a_wrong_assignor_or_membership_is_caught() {
    assert!(wrong("classic-cooperative", "=cooperative-sticky", "=sticky").contains("generation"));
    assert!(wrong("classic-rolling-restart", " group.instance.id={name}", "").contains("DIFFERS"));
    assert!(wrong("consumer-range", "assignor=range", "assignor=uniform").contains("DIFFERS"));
}

#[test]
fn wrong_commits_are_caught() {
    let recording = &ALL["classic-zombie-reconnects"];
    let session = "session.timeout.ms=10s";
    for setting in ["auto.commit.interval.ms=20s", "auto.commit.interval.ms=12s"] {
        let text = recording.header.scenario.replace(session, &format!("{session} {setting}"));
        let plan = plan_for_kafka(&text).unwrap();
        let difference = compare(&plan, recording, Rigour::Counts, &Timing::default()).unwrap_err();
        assert!(difference.about.ends_with("commits"), "{setting}: {difference}");
    }
}

#[test]
fn a_few_repeats_too_many_are_caught() {
    let mut recording = ALL["classic-duplicate-instance-id"].clone();
    let plan = recording.plan().unwrap();
    for entry in &mut recording.entries {
        if let Seen::Records { duplicates, .. } = &mut entry.seen {
            *duplicates = 0;
        }
    }
    let judged = |rigour| compare(&plan, &recording, rigour, &Timing::default());
    assert!(judged(Rigour::Events).is_ok());
    assert_eq!(judged(Rigour::Counts).unwrap_err().about, "order-processors's final `duplicates`");
}

/// Every simulated event stays as it was, and the first difference is in what `change` made of the recording.
fn judged_after(name: &str, change: impl Fn(&mut Seen)) -> String {
    let mut recording = ALL[name].clone();
    recording.entries.iter_mut().for_each(|entry| change(&mut entry.seen));
    let timing = Timing::kept_for(&recording::path_of(name)).unwrap();
    compare(&recording.plan().unwrap(), &recording, Rigour::Counts, &timing).unwrap_err().about
}

#[test]
fn the_same_number_of_other_repeats_is_caught() {
    let about = judged_after("consumer-stale-poll-commits", |seen| {
        if let Seen::Records { repeats, .. } = seen {
            repeats.values_mut().flatten().for_each(|run| *run = (run.0 + 30, run.1 + 30));
        }
    });
    assert_eq!(about, "order-processors's repeats");
}

#[test]
fn a_commit_with_the_right_sum_and_the_wrong_offsets_is_caught() {
    let about = judged_after("classic-static-leaves-for-good", |seen| {
        if let Seen::Committed { partitions, .. } = seen
            && partitions.len() == 6
        {
            *partitions.get_mut("orders:0").unwrap() += 20;
            *partitions.get_mut("orders:1").unwrap() -= 20;
        }
    });
    assert_eq!(about, "c1's commits");
}

#[test]
fn a_wrong_member_epoch_or_count_of_targets_is_caught() {
    let about = judged_after("consumer-revoke-callback-hangs", |seen| {
        if let Seen::Described { epochs, .. } = seen {
            epochs.values_mut().for_each(|epoch| *epoch += 1);
        }
    });
    assert_eq!(about, "c1's final `epoch`");
    let about = judged_after("consumer-revoke-callback-hangs", |seen| {
        if *seen == (Seen::Target { epoch: 2 }) {
            *seen = Seen::Unfenced;
        }
    });
    assert_eq!(about, "billing's final `rebalances`");
}

#[test]
fn each_race_and_delay_is_needed_by_the_recording_that_the_docs_name() {
    let source = include_str!("../../core/src/world/races.rs");
    let lines = source.lines().filter_map(|line| line.strip_prefix("    "));
    let variants = lines.filter(|line| line.starts_with(char::is_uppercase));
    let names: Vec<&str> = variants.filter_map(|line| line.split(['(', ' ', ',']).next()).collect();
    assert_eq!(names, VARIED);
    for variant in VARIED {
        let row = format!("| `{variant}` |");
        let page = include_str!("../../../docs/fidelity.md");
        let row = page.lines().find(|line| line.starts_with(&row)).expect(variant);
        let name = row.rsplit('`').nth(1).unwrap();
        let timing = Timing::kept_for(&recording::path_of(name)).unwrap();
        assert!(needs(variant, &ALL[name], &timing, 20), "{variant}");
    }
}

#[test]
fn each_wrong_model_fails_the_whole_search_on_some_recording() {
    let agreeing: Vec<_> = ALL
        .values()
        .map(|recording| (recording.plan().unwrap(), recording))
        .filter(|(plan, recording)| search(plan, recording, Rigour::Counts, 1).is_ok())
        .collect();
    for model in &MODELS {
        let is_caught = agreeing
            .iter()
            .any(|(plan, recording)| matches!(model.judge(plan, recording, TRIES), Some(Err(_))));
        assert!(is_caught, "{}", model.belief);
    }
}
