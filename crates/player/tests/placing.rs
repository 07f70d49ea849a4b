//! Questions that are answered by placing partitions.

mod support;

use groupsim_core::Scenario;
use groupsim_player::Player;
use groupsim_player::lessons::guide::{Guide, Reveal};
use support::{compute, open, paused_at};

const RUN: &str = "topic orders partitions=3\ngroup billing\ngroup audit
    at 0s start c1 c2\nat 0s start a1 group=audit\nat 15s start c3\nat 16s close c1\n";

fn asked() -> Player {
    paused_at(&format!("{RUN}ask 14s \"Who?\" place=billing\nstep 25s \"So.\""), 14_000)
}

fn give(player: &mut Player, consumers: &[usize]) {
    for &consumer in consumers {
        player.with_guide(|guide, _| guide.placing().give(consumer));
    }
}

fn revealed(mut player: Player) -> Reveal {
    player.with_guide(Guide::forward);
    player.with_guide(Guide::forward);
    compute(&mut player);
    player.guide.as_ref().unwrap().reveal(&player.session).unwrap()
}

#[test]
fn the_board_has_the_consumers_that_the_group_will_have() {
    let dealing = asked().guide.unwrap().dealing(0).unwrap();
    assert!(dealing.consumers.iter().map(|badge| &badge.name).eq(["c2", "c3"]));
    assert!(dealing.slots.iter().map(|slot| &slot.partition).eq(["P0", "P1", "P2"]));
}

#[test]
fn the_run_judges_a_whole_board_and_names_each_mistake() {
    for (given, was_right, mistaken) in [
        (&[0, 0, 1][..], Some(true), &[][..]),
        (&[0, 1, 1], Some(false), &[None, Some("c3"), None]),
        (&[1], None, &[]),
    ] {
        let mut player = asked();
        give(&mut player, given);
        let reveal = revealed(player);
        assert_eq!((reveal.was_right, &*reveal.answer), (was_right, "c2 has P0, P1; c3 has P2"));
        assert!(
            reveal.slots.iter().map(|slot| slot.mistaken.as_deref()).eq(mistaken.iter().copied())
        );
    }
}

#[test]
fn a_partition_can_be_given_again_and_a_reload_keeps_the_board() {
    let mut player = asked();
    give(&mut player, &[1, 0]);
    player.with_guide(|guide, _| guide.placing().selected = 0);
    give(&mut player, &[0]);
    let mut reloaded = open(&player.bookmark().fragment());
    reloaded.resume(&player.kept());
    give(&mut reloaded, &[1]);
    assert_eq!(revealed(reloaded).was_right, Some(true));
}

#[test]
fn a_question_that_cannot_be_placed_is_named() {
    for (lines, cause) in [
        ("step 14s \"a\" place=billing", "goes on an `ask`"),
        ("ask 14s \"a\" place=billing", "a `step` must follow"),
        ("ask 14s \"a\" place=biling\nstep 25s \"b\"", "billing"),
        ("ask 14s \"a\" place=audit\nstep 25s \"b\"", "consumers: 1, partitions: 3"),
        (
            "at 20s partitions orders 13\nask 14s \"a\" place=billing\nstep 25s \"b\"",
            "consumers: 2, partitions: 13",
        ),
        ("ask 14s \"a\" place=billing\noption \"b\" c1 count=1", "without `place=`"),
    ] {
        let error = Scenario::parse(&format!("{RUN}{lines}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{lines}: {error}");
    }
    let too_soon = Scenario::parse(&format!("{RUN}ask 14s \"a\" place=billing\nstep 16s \"b\""));
    assert!(too_soon.unwrap().check().unwrap()[0].to_string().contains("exactly one owner"));
}
