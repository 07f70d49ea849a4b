//! "Check my setup", short of its views.

use groupsim_checkup::diagnose::{MAX_BYTES, Source, Topic};
use groupsim_checkup::form::Field;
use groupsim_checkup::results::Tone;
use groupsim_checkup::scale::Scale;
use groupsim_checkup::{Checkup, EXAMPLES, Origin, Progress};
use groupsim_player::Player;
use groupsim_player::core::vocabulary::Key;
use groupsim_player::playback::comparison;
use groupsim_player::share::link::Check;
use groupsim_player::share::link::Link;

const SETTINGS: &str =
    "group.id=billing\nssl.key.password=hunter2\nmax.poll.records=100\nmax.poll.interval.ms=60000";
const LOG_LINE: &str =
    "WARN [Consumer clientId=a, groupId=billing] consumer poll timeout has expired.\n";

fn open(options: &str) -> Player {
    let mut player = Player::default();
    player.open(&Link::parse("", options).unwrap()).unwrap();
    player
}

fn settle(checkup: &mut Checkup) {
    while checkup.progress().is_some() {
        checkup.work();
    }
}

fn pasted(text: &str) -> Checkup {
    let mut checkup = Checkup::default();
    assert!(checkup.add(Origin::Pasted, text.into()), "{:?}", checkup.problem);
    settle(&mut checkup);
    checkup
}

fn setting(checkup: &Checkup, key: Key) -> Field {
    checkup
        .form()
        .unwrap()
        .settings
        .into_iter()
        .find(|field| field.topic == Topic::Value(key))
        .unwrap()
}

fn titles(checkup: &mut Checkup) -> Vec<String> {
    settle(checkup);
    checkup.results().unwrap().findings.iter().map(|card| card.title.into()).collect()
}

#[test]
fn each_example_has_a_finding_that_plays_beside_its_fix() {
    for example in &EXAMPLES {
        let mut checkup = Checkup::default();
        checkup.show_example(example);
        settle(&mut checkup);
        let results = checkup.results().unwrap();
        assert_eq!(results.tone, Tone::Bad, "{}", example.title);
        let watch = results.findings[0].watch.as_ref().unwrap();
        let mut player = Player::default();
        checkup.watch(watch);
        player.open(&Link::from_checkup(watch.scenario.clone(), watch.opens_at())).unwrap();
        assert_eq!(player.session.runs.len(), 2, "{}", example.title);
        assert!(player.session.is_playing() && Some(player.session.now()) < watch.shows_at);
        let reloaded = open(&player.bookmark().fragment());
        assert_eq!(checkup.watched(&reloaded.document().source), Some(watch));
        assert_eq!(comparison::name(&reloaded.session, 1), "The fix");
        assert_eq!(reloaded.view.check, Some(Check::Run));
        assert_eq!(player.link().check, None);
    }
}

#[test]
fn a_correction_changes_the_findings_and_can_be_undone() {
    let mut checkup = pasted(SETTINGS);
    checkup.answer(Topic::Work, "1s");
    let slow = titles(&mut checkup)[0].clone();
    assert!(slow.contains("poll deadline"), "{slow}");
    checkup.correct(Key::MaxPollRecords, "5");
    assert!(!titles(&mut checkup).contains(&slow));
    assert_eq!(setting(&checkup, Key::MaxPollRecords).source, Source::Corrected);
    checkup.take_back(Topic::Value(Key::MaxPollRecords));
    assert!(titles(&mut checkup).contains(&slow));
    let field = setting(&checkup, Key::MaxPollRecords);
    assert_eq!((&*field.text, &*field.remark), ("100", "line 3"));
}

#[test]
fn a_mistake_is_kept_as_typed_and_told_once_the_typing_is_over() {
    let mut checkup = pasted(SETTINGS);
    checkup.correct(Key::MaxPollInterval, "soon");
    assert_eq!(setting(&checkup, Key::MaxPollInterval).mistake, None);
    checkup.finish(Topic::Value(Key::MaxPollInterval));
    let field = setting(&checkup, Key::MaxPollInterval);
    assert!(field.text == "soon" && field.mistake.is_some());
}

#[test]
fn lines_are_numbered_within_their_own_paste() {
    let mut checkup = pasted(SETTINGS);
    checkup.add(Origin::File("app.log".into()), format!("started\n{}", LOG_LINE.repeat(2)));
    settle(&mut checkup);
    assert_eq!(setting(&checkup, Key::MaxPollRecords).remark, "paste 1, line 3");
    assert_eq!(checkup.results().unwrap().log[0].place, "file 2, lines 2–3");
    checkup.add(Origin::Pasted, "\nspring.kafka.consumer.properties.max.poll.records=7".into());
    settle(&mut checkup);
    let ignored = checkup.form().unwrap().ignored;
    assert!(
        ignored.iter().any(|remark| remark.text.starts_with("Line 2 of paste 3 ")),
        "{ignored:?}"
    );
    checkup.remove(2);
    checkup.remove(0);
    settle(&mut checkup);
    assert_eq!(checkup.results().unwrap().log[0].place, "lines 2–3");
    assert_eq!(setting(&checkup, Key::MaxPollRecords).source, Source::Default);
}

#[test]
fn a_refused_text_loses_nothing() {
    let mut checkup = pasted(SETTINGS);
    let before = (checkup.labels(), checkup.form(), checkup.results());
    for text in ["Dear diary".into(), "PK\u{3}\u{4}".into(), "x".repeat(MAX_BYTES - 10)] {
        assert!(!checkup.add(Origin::Pasted, text));
        assert!(checkup.problem.is_some() && checkup.progress().is_none());
        assert_eq!((checkup.labels(), checkup.form(), checkup.results()), before);
    }
}

#[test]
fn a_long_text_is_read_in_pieces_and_dropped_if_it_says_nothing() {
    let mut checkup = Checkup::default();
    assert!(checkup.add(Origin::Pasted, "naïve café\n".repeat(20_000)));
    checkup.work();
    assert!(matches!(checkup.progress(), Some(Progress::Reading(1..50))));
    settle(&mut checkup);
    assert!(checkup.problem.is_some() && checkup.labels().is_empty() && !checkup.has_reading());
}

#[test]
fn a_paste_takes_the_place_of_an_example_and_its_answers() {
    let mut checkup = Checkup::default();
    checkup.show_example(&EXAMPLES[0]);
    checkup.add(Origin::Pasted, SETTINGS.into());
    settle(&mut checkup);
    assert_eq!(checkup.form(), pasted(SETTINGS).form());
}

#[test]
fn the_page_opens_by_a_link_and_holds_the_run_still() {
    let player = open("check");
    assert!(player.is_checking() && !player.session.is_playing());
    assert!(open(&player.bookmark().fragment()).is_checking());
    assert!(!open("check=false").is_checking());
}

#[test]
fn a_scale_holds_its_marks_in_order() {
    let times = [0, 1, 7, 599, 600, 601, 45_000, 3_600_000, 86_400_000];
    for (limit, yours) in times.iter().flat_map(|&limit| times.map(|yours| (limit, yours))) {
        let scale = Scale::new(limit, Some(yours));
        let (threshold, you) = (scale.threshold.percent, scale.yours.unwrap().percent);
        assert!(threshold < 100 && you < 100 && scale.ticks.iter().all(|tick| tick.percent <= 100));
        assert!(if scale.is_past { you >= threshold } else { you <= threshold }, "{limit} {yours}");
    }
}

#[test]
fn a_paste_that_is_cut_off_leaves_the_next_whole() {
    for first in ["group.id=a\n/** Builds the", "group.id=a\r\r\nkafka.producer({"] {
        let mut checkup = pasted(first);
        assert!(checkup.add(Origin::Pasted, "max.poll.records=7".into()));
        settle(&mut checkup);
        let field = setting(&checkup, Key::MaxPollRecords);
        assert_eq!((&*field.text, &*field.remark), ("7", "paste 2, line 1"), "{first}");
    }
}

#[test]
fn a_mistake_takes_back_what_was_typed_on_the_way_to_it() {
    let mut checkup = pasted(SETTINGS);
    checkup.answer(Topic::Work, "100ms");
    checkup.correct(Key::MaxPollInterval, "3000");
    let alarmed = titles(&mut checkup);
    checkup.correct(Key::MaxPollInterval, "3000,000");
    assert_eq!(setting(&checkup, Key::MaxPollInterval).source, Source::Pasted);
    assert_ne!(titles(&mut checkup), alarmed);
}

#[test]
fn removing_the_only_paste_that_said_anything_removes_its_findings() {
    let mut checkup = pasted(SETTINGS);
    assert!(checkup.add(Origin::Pasted, "nothing to see\n".repeat(10_000)));
    settle(&mut checkup);
    checkup.remove(0);
    settle(&mut checkup);
    assert!(checkup.results().is_none() && checkup.form().is_none() && checkup.problem.is_some());
}

#[test]
fn a_corrected_copy_takes_the_old_ones_place_and_another_services_file_does_not() {
    let file = || Origin::File("consumer.properties".into());
    let mut checkup = Checkup::default();
    for (text, pieces) in
        [(SETTINGS, 1), ("group.id=billing\nmax.poll.records=5", 1), ("group.id=mail", 2)]
    {
        assert!(checkup.add(file(), text.into()));
        settle(&mut checkup);
        assert_eq!(checkup.labels().len(), pieces, "{text}");
    }
    assert_eq!(setting(&checkup, Key::MaxPollInterval).source, Source::Default);
}

#[test]
fn a_replacement_that_says_nothing_loses_nothing() {
    let mut checkup = pasted(SETTINGS);
    let before = (checkup.labels(), checkup.form());
    checkup.toggle_replacing(0);
    assert!(checkup.add(Origin::Pasted, "nothing to see\n".repeat(10_000)));
    settle(&mut checkup);
    assert!(checkup.problem.is_some());
    assert_eq!((checkup.labels(), checkup.form()), before);
}

#[test]
fn a_fix_and_a_report_name_lines_within_their_own_paste() {
    let mut checkup = pasted(&LOG_LINE.repeat(2));
    checkup.add(Origin::Pasted, SETTINGS.into());
    checkup.answer(Topic::Work, "1s");
    settle(&mut checkup);
    let card = checkup.results().unwrap().findings[0].fix.clone().unwrap();
    assert_eq!(checkup.fixed_text(&card.fix), Some(SETTINGS.replace("=100", "=30") + "\n"));
    let report = checkup.markdown("page").unwrap();
    for words in [
        "@@ line 3 of paste 2 @@",
        "See paste 1, lines 1–2.",
        "the poll deadline is 60 s",
        "(<page#scenario=",
    ] {
        assert!(report.contains(words), "{words}\n{report}");
    }
}
