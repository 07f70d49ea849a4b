//! Editing a challenge, and writing one's own.

use crate::support::{open, paused_at};
use crate::{assert_solved, assert_unsolved, changed, check};
use groupsim_player::Player;
use groupsim_player::core::language::{self, script::Panel};

const OWN: &str = "topic orders partitions=2\ngroup g\nat 0s start c1 c2\nat 20s crash c2\nstep 50s \"Brief\"\ngoal 40s \"Read again.\" g unread=0\n";

fn run(player: &mut Player, from: &str, to: &str) {
    assert!(player.editor_text().contains(from), "{from}");
    player.view.panel = Panel::Scenario;
    player.type_draft(&player.editor_text().replace(from, to));
    player.run_draft();
    assert_eq!(player.view.draft, None);
}

#[test]
fn an_edit_to_any_line_of_a_bundled_challenge_takes_effect_and_makes_it_ones_own() {
    for (from, to) in [
        ("title \"The", "title \"A"),
        ("step 60s", "step 50s"),
        ("panel=describe", "panel=log"),
        ("goal 45s", "goal 90s"),
        ("Every partition is", "All is"),
        ("unread=0", "unread<=3"),
        ("Shorten the session", "Cut the session"),
        ("was waiting for", "waited for"),
        ("for=20s", "for=30s"),
        ("cost-par group.instance.id=pod", "cost-par session.timeout.ms=9s"),
    ] {
        let mut player = open("chapter=ghost-member");
        run(&mut player, from, to);
        let guide = player.guide.as_ref().unwrap();
        assert_eq!(guide.plan.script, language::parse(player.text()).unwrap().script, "{to}");
        assert!(guide.text.contains(to) && player.item().is_none(), "{to}");
        assert!(check(&mut player).is_solved() == ["goal 90s", "unread<=3"].contains(&to), "{to}");
        assert_eq!(player.view.panel, Panel::Scenario, "{to}");
        player.undo();
        assert!(player.item().is_some());
    }
}

#[test]
fn a_fix_typed_into_the_text_is_an_attempt_at_the_same_challenge() {
    let mut player = open("chapter=ghost-member");
    run(
        &mut player,
        "group order-processors\n",
        "# Mine\ngroup order-processors session.timeout.ms=9s\n",
    );
    run(&mut player, "unread=0", "unread = 0  # all of them");
    assert!(check(&mut player).is_solved() && player.item().is_some());
}

#[test]
fn an_author_can_make_a_changed_run_the_incident() {
    let mut player = paused_at(OWN, 50_000);
    run(&mut player, "crash c2", "close c2");
    player.adopt_as_challenge();
    assert_solved(&check(&mut player), "Met: Read again.");
    player.undo();
    assert_unsolved(&check(&mut player), "1 partition had no reader");
}

#[test]
fn a_challenge_of_format_1_needs_no_drill_and_no_par() {
    let mut player = paused_at(&format!("{OWN}debrief \"Well done.\"\n"), 50_000);
    player.apply(&changed(player.text(), "session.timeout.ms=10000")).unwrap();
    assert_solved(&check(&mut player), "Well done.\nWhat fixed it: session.timeout.ms=10s.");
}

#[test]
fn a_debrief_is_chosen_by_value_and_a_drill_needs_no_par() {
    let lines = "debrief \"Ten.\" session.timeout.ms=10000ms\ndebrief \"Other.\" session.timeout.ms!=10s\ncost-drill 1m \"Cut\" cut c1 for=5s\n";
    for (fix, said) in [("10s", "Ten."), ("9s", "Other.")] {
        let mut player = paused_at(&format!("{OWN}{lines}"), 50_000);
        player.apply(&changed(player.text(), &format!("session.timeout.ms={fix}"))).unwrap();
        let verdict = check(&mut player);
        assert_eq!(verdict.debrief, [said]);
        assert_eq!((verdict.drills[0].costs[0].own, verdict.drills[0].costs[0].par), (10, None));
    }
}

#[test]
fn a_mistake_in_a_challenges_line_is_named() {
    for (line, cause) in [
        ("goal 40s..30s \"x\" g unread=0", "earlier time first"),
        ("goal 30..40s \"x\" g unread=0", "with a unit"),
        ("debrief \"x\" sesion.timeout.ms=any", "session.timeout.ms"),
        ("debrief \"x\" session.timeout.ms<=9s", "after = or !="),
        ("debrief \"x\" partition.assignment.strategy=round", "assignor"),
        ("cost-drill 1m \"x\" delete c1", "action"),
        ("cost-drill 1m \"x\" crash c9", "c9"),
        ("cost-drill 1m \"x\" crash c1 during=5s", "`cost-drill` setting"),
        ("cost-par", "name a fix"),
        ("cost-par evict=c9", "c9"),
        ("cost-par work=1s\ncost-par work=2s", "given twice"),
        (&"cost-drill 1m \"x\" crash c1\n".repeat(5), "limit of 4 `cost-drill` lines"),
    ] {
        let error = language::parse(&format!("{OWN}{line}\n")).unwrap_err();
        assert!(error.cause.contains(cause) && error.line >= 7, "{line}: {error}");
    }
    let error = language::parse("topic t partitions=1\ncost-par work=1s").unwrap_err();
    assert!(error.cause.contains("after a `goal`"), "{error}");
}
