//! Each client's profile against the recordings of its library. These need none of the libraries.

use groupsim_conformance::compare::{Rigour, compare, refuted_expectations, search};
use groupsim_conformance::draw;
use groupsim_conformance::recording::{self, Recording, plan_for_kafka};
use groupsim_conformance::timing::Timing;
use groupsim_core::internal::language::config::Config;
use groupsim_core::internal::language::situations::encounters;
use groupsim_core::internal::vocabulary::{Key, Situation};
use groupsim_core::{Assignor, Client, ParseError};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

fn folder() -> PathBuf {
    recording::folder().join("clients")
}

static ALL: LazyLock<BTreeMap<String, Recording>> =
    LazyLock::new(|| recording::all_in(&folder()).unwrap());

#[test]
fn each_profile_agrees_with_its_library() {
    for (name, recording) in ALL.iter() {
        let plan = recording.plan().unwrap();
        let timing = Timing::kept_for(&folder().join(format!("{name}.jsonl"))).unwrap();
        compare(&plan, recording, Rigour::Counts, &timing)
            .unwrap_or_else(|difference| panic!("{name}: {difference}"));
    }
}

#[test]
fn each_scenario_is_recorded_as_it_stands_and_its_library_meets_its_expectations() {
    let scenarios = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scenarios/clients");
    for path in fs::read_dir(scenarios).unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("classic-{}", path.file_stem().unwrap().display());
        let recorded = ALL.get(&name).map(|recording| &recording.header.scenario);
        assert_eq!(recorded, Some(&fs::read_to_string(&path).unwrap()), "{name}");
        assert_eq!(
            refuted_expectations(&ALL[&name].plan().unwrap(), &ALL[&name]),
            [""; 0],
            "{name}"
        );
    }
}

#[test]
fn each_client_is_recorded_in_every_kind_of_trouble_at_the_documented_version() {
    let page = include_str!("../../../docs/clients.md");
    for client in Client::ALL.iter().filter(|&&client| client != Client::Java) {
        for kind in ["defaults", "slow", "crash", "stall", "close", "beside-java"] {
            let prefix = format!("classic-{client}-{kind}");
            let (_, recording) =
                ALL.iter().find(|(name, _)| name.starts_with(&prefix)).expect(&prefix);
            let version = &recording.header.clients[client.name()];
            assert!(page.contains(&format!("{} {version}", client.title())), "{client} {version}");
        }
    }
}

/// Otherwise a run would go without its warning.
#[test]
fn each_situation_that_counts_as_confirmed_for_a_client_has_a_recording_that_agrees() {
    let recorded: Vec<_> =
        ALL.values().flat_map(|recording| encounters(&recording.plan().unwrap())).collect();
    let mut unrecorded = Vec::new();
    for &client in &Client::ALL[1..] {
        let profile = client.profile();
        let can_meet = |situation: &Situation| match situation {
            Situation::Kip848 => profile.has(Key::Protocol),
            Situation::Sticky => profile.assignors.contains(&Assignor::Sticky),
            Situation::Cooperative => profile.assignors.contains(&Assignor::CooperativeSticky),
            Situation::InstanceId | Situation::SharedInstanceId | Situation::Eviction => {
                profile.has(Key::InstanceId)
            }
            Situation::AssignsByHand => profile.has(Key::Assign),
            Situation::HungCallback | Situation::CommitOnRevoke => profile.has(Key::OnRevoke),
            _ => true,
        };
        for situation in Situation::ALL.iter().copied().filter(can_meet) {
            let is_recorded =
                recorded.iter().any(|met| (met.client, met.situation) == (client, situation));
            if !is_recorded && !profile.unconfirmed.contains(&situation) {
                unrecorded.push(format!("{client} {situation:?}"));
            }
        }
    }
    assert_eq!(unrecorded, [""; 0]);
}

#[test]
fn a_draw_sets_only_what_its_client_has() {
    for (seed, &client) in (0..300).zip(Client::ALL.iter().cycle()) {
        let plan = plan_for_kafka(&draw::scenario(seed, client)).unwrap();
        let is_doubt = |warning: &&ParseError| !warning.cause.contains("is not confirmed");
        assert_eq!(plan.warnings.iter().find(is_doubt), None, "{client} {seed}");
        for (.., config) in Config::of_each_start(&plan) {
            assert_eq!((config.client, config.refusal(plan.rules)), (client, None), "{seed}");
        }
    }
}

/// Otherwise the recordings would say nothing of the profiles.
#[test]
fn no_other_profile_passes_for_a_client() {
    let differs = |recording: &Recording, recorded: &str, other: &str| {
        let text = recording
            .header
            .scenario
            .replace(&format!("client={recorded}"), &format!("client={other}"));
        search(&plan_for_kafka(&text).unwrap(), recording, Rigour::Counts, 20).is_err()
    };
    let mut alike = Vec::new();
    for recorded in &Client::NAMES[1..] {
        let recordings =
            ALL.values().filter(|recording| recording.header.clients.contains_key(*recorded));
        for other in Client::NAMES.iter().filter(|&other| other != recorded) {
            if !recordings.clone().any(|recording| differs(recording, recorded, other)) {
                alike.push((*recorded, *other));
            }
        }
    }
    assert_eq!(alike, []);
}
