use crate::support;
use groupsim_core::{Rules, Scenario, Simulation};

#[test]
fn every_bundled_scenario_meets_its_expectations() {
    let all = support::bundled();
    assert!(all.len() >= 75, "only {} were found", all.len());
    for (path, text) in all {
        let scenario =
            Scenario::parse(&text).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        assert_eq!(scenario.check().unwrap(), [], "{}", path.display());
    }
}

#[test]
fn every_bundled_scenario_runs_the_same_twice_under_all_rules() {
    for (path, text) in support::bundled() {
        for &model in Rules::ALL {
            let scenario = Scenario::parse(&text).unwrap().with_rules(model);
            let facts = |stops: &[u64]| {
                let mut run = Simulation::new(&scenario);
                stops.iter().for_each(|&stop| run.advance_to(stop).unwrap());
                run.facts()
            };
            assert_eq!(
                facts(&[200_000]),
                facts(&[7, 30_001, 199_999, 200_000]),
                "{} as {model}",
                path.display()
            );
        }
    }
}

#[test]
fn the_scenarios_in_the_docs_meet_their_expectations() {
    for (page, count) in [
        (include_str!("../../../../docs/clients.md"), 1),
        (include_str!("../../../../docs/hosting.md"), 1),
        (include_str!("../../../../docs/kafka-surprises.md"), 1),
        (include_str!("../../../../docs/scenarios.md"), 5),
        (include_str!("../../../../docs/writing.md"), 3),
    ] {
        // A block that names a language, such as `sh`, is not a scenario.
        let fenced = page.split("```").skip(1).step_by(2);
        let blocks: Vec<&str> = fenced.filter(|block| block.starts_with(['\r', '\n'])).collect();
        assert_eq!(blocks.len(), count);
        blocks
            .iter()
            .for_each(|text| assert_eq!(Scenario::parse(text).unwrap().check().unwrap(), []));
    }
}
