mod support;

use groupsim_player::Player;
use groupsim_player::core::facts;
use groupsim_player::core::language::script::Task;
use groupsim_player::core::vocabulary::Rules;
use groupsim_player::document::content::{Item, Shelf};
use groupsim_player::document::tracks::{self, BUNDLED, LESSON};
use groupsim_player::lessons::Milestone;
use groupsim_player::lessons::guide::Guide;
use groupsim_player::lessons::progress::Progress;
use groupsim_player::lessons::quiz::Sitting;
use groupsim_player::playback::comparison;
use support::{fact, open, play_until};

fn shelf(shelf: Shelf) -> impl Iterator<Item = &'static Item> {
    tracks::items().filter(move |item| item.shelf == shelf)
}

fn guide(player: &Player) -> &Guide {
    player.guide.as_ref().unwrap()
}

#[test]
fn each_chapter_has_a_task_a_prediction_checked_claims_and_ends_in_real_kafka() {
    assert_eq!(shelf(Shelf::Chapter).count(), 22);
    for item in shelf(Shelf::Chapter) {
        let player = open(&format!("chapter={}", item.name));
        let steps = guide(&player).steps();
        assert!(steps.iter().any(|step| matches!(step.task, Task::Try(_))), "{}", item.name);
        assert!(steps.iter().any(|step| step.task.is_question()), "{}", item.name);
        assert!(
            steps
                .iter()
                .all(|step| step.task != Task::Read
                    || (!step.checks.is_empty() && step.point.is_some())),
            "{}",
            item.name
        );
        assert_ne!(steps.last().unwrap().rules, Rules::Course, "{}", item.name);
    }
}

#[test]
fn each_chapter_can_be_walked_with_the_stages_own_controls() {
    for item in shelf(Shelf::Chapter) {
        let mut player = open(&format!("chapter={}", item.name));
        let mut waited = 0;
        while !guide(&player).is_last() {
            let index = guide(&player).index;
            match player.wanted_control() {
                Some(control) => player.press(control),
                None => player.with_guide(Guide::forward),
            }
            assert_eq!(
                (guide(&player).index, guide(&player).exploring),
                (index + 1, false),
                "{}: {:?}",
                item.name,
                player.view.notice
            );
            let travel =
                play_until(&mut player, |player| guide(player).has_arrived(&player.session));
            assert!(travel < 16_000, "{} step {} takes {travel} ms to reach", item.name, index + 2);
            waited += travel;
            assert!(
                guide(&player).step().checks.iter().all(|check| facts::test(
                    player.session.run().present(),
                    check
                )
                .is_none())
            );
        }
        assert!(waited < 50_000, "{} has {waited} ms of watching", item.name);
        assert_eq!(
            (player.take_milestone(), player.take_milestone()),
            (Some(Milestone::ChapterFinished), None)
        );
    }
}

#[test]
fn each_later_track_leads_through_its_chapters_to_a_challenge_on_kafkas_rules() {
    for track in &BUNDLED[1..] {
        let walked: Vec<_> =
            std::iter::successors(track.items.first(), |item| item.next()).collect();
        let shelves: Vec<_> = walked.iter().map(|item| item.shelf).collect();
        assert_eq!(shelves, [Shelf::Chapter, Shelf::Chapter, Shelf::Chapter, Shelf::Challenge]);
        assert_eq!(Sitting::of_track(track.name, 1).unwrap().length(), 3);
        for item in walked {
            let player = open(&format!("chapter={}", item.name));
            assert!(guide(&player).steps().iter().all(|step| step.rules != Rules::Course));
            assert_eq!((player.item(), player.notice()), (Some(item), None));
        }
    }
}

#[test]
fn the_later_tracks_leave_the_first_screen_alone() {
    assert_eq!(LESSON.items.last().unwrap().next(), None);
    assert_eq!(open("chapter=sticky&step=2").place(), None);
    let (place, has_begun) = Progress::read("1 range sticky").way_on(None).unwrap();
    assert_eq!((place.item.name, has_begun), ("why-groups", false));
}

#[test]
fn the_run_judges_a_prediction() {
    for (option, was_right) in [(0, false), (1, true)] {
        let mut player = open("chapter=fencing&step=5");
        player.with_guide(|guide, session| guide.predict(session, option));
        assert_eq!(guide(&player).reveal(&player.session), None, "the answer waits for the run");
        player.with_guide(Guide::forward);
        assert_eq!(guide(&player).reveal(&player.session).unwrap().was_right, Some(was_right));
    }
}

#[test]
fn a_learner_can_take_over_and_come_back() {
    let mut player = open("chapter=one-owner&step=3");
    player.act("crash c1").unwrap();
    assert!(guide(&player).exploring && fact(&player, "c1", "status") == "stopped");
    player.with_guide(|guide, session| guide.go_to(session, guide.index));
    assert_eq!((guide(&player).index, fact(&player, "c1", "count")), (2, "1".into()));
}

#[test]
fn each_comparison_parts_and_shows_its_point() {
    for (name, parts_at, cost) in [
        ("course-vs-kafka", 0, None),
        ("static-vs-dynamic", 15, Some(("Rebalances".into(), [1, 7]))),
        ("eager-vs-cooperative", 15, None),
        ("classic-vs-kip-848", 0, None),
    ] {
        let shown =
            comparison::comparison(&open(&format!("chapter={name}&at=60s")).session).unwrap();
        assert_eq!(
            shown.parting.map(|at| at / 1000),
            Some(parts_at),
            "{name}: {:?}",
            shown.parting
        );
        assert!(cost.is_none_or(|cost| shown.costs.contains(&cost)), "{name}: {:?}", shown.costs);
    }
    for name in ["eager-vs-cooperative", "classic-vs-kip-848"] {
        let (_, [eager, incremental]) =
            comparison::comparison(&open(&format!("chapter={name}&at=60s")).session).unwrap().costs
                [1];
        assert!(
            incremental < eager,
            "{name}: {incremental} against {eager} partition-seconds unread"
        );
    }
}

#[test]
fn a_released_link_to_a_step_opens_at_the_same_moment_with_the_same_things_done() {
    for line in include_str!("released-steps.txt").lines().skip(1) {
        let [link, at, rules, facts @ ..] = &line.split(' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let player = open(&format!("{link}&at={at}ms"));
        assert!(
            guide(&player).has_arrived(&player.session) && player.plan().rules.name() == *rules,
            "{link}"
        );
        for (name, claim) in facts.iter().map(|fact| fact.split_once('/').unwrap()) {
            let (key, value) = claim.split_once('=').unwrap();
            assert_eq!(fact(&player, name, key), value, "{link}: {name} {key}");
        }
    }
}
