//! The quizzes of the tracks after module 2.1.

mod support;

use groupsim_core::Scenario;
use groupsim_player::document::content;
use groupsim_player::document::tracks::BUNDLED;
use groupsim_player::lessons::guide::Guide;
use groupsim_player::lessons::progress::{self, Progress};
use groupsim_player::lessons::quiz::{Question, Quiz, Sitting};
use groupsim_player::panels::worksheet;
use groupsim_player::share::embed::News;
use groupsim_player::share::link::Link;
use std::collections::BTreeMap;
use support::{open, paused_at, play_until};

/// Every question that the first 100 seeds ask of a track.
fn variants(track: &str) -> Vec<Question> {
    let questions =
        (0..100).flat_map(|seed| Quiz::new(&Sitting::of_track(track, seed).unwrap()).questions);
    let by_text: BTreeMap<_, _> =
        questions.map(|question| (question.whole.clone(), question)).collect();
    by_text.into_values().collect()
}

/// What someone who has understood the track would answer, from the prompt alone.
fn reasoned(question: &Question) -> String {
    let says = |words: &str| question.prompt.contains(words);
    let words = question.prompt.split(' ');
    let numbers: Vec<u64> =
        words.filter_map(|word| word.trim_end_matches([',', '.']).parse().ok()).collect();
    let either = |holds: bool, yes: &str, no: &str| if holds { yes } else { no }.to_string();
    let is_eager = says("=range") || says("=sticky");
    match (question.topic.name, &numbers[..]) {
        ("share", _) if says("roundrobin") => "P1 and P4".into(),
        ("share", &[count]) => format!("P{} and P{}", count.div_ceil(3), count.div_ceil(3) + 1),
        ("idle", &[each, total]) => {
            match total.saturating_sub(if says("range") { each } else { 2 * each }) {
                0 => "None".into(),
                idle => idle.to_string(),
            }
        }
        ("moves", _) if says("sticky") => "2".into(),
        ("moves", _) => either(says("range"), "3", "4"),
        ("who-stops", _) => either(is_eager, "It reads nothing", "It reads on"),
        ("how-long", &[_, deadline, batch]) => format!("{} s", deadline.min(batch)),
        ("callbacks", _) => either(is_eager, "Revoked, then assigned", "Only assigned"),
        ("crash", _) => either(says("before"), "3 are never processed", "2 are processed twice"),
        ("offset-reset", &[committed, _, start]) if committed >= start => format!("At {committed}"),
        ("offset-reset", &[_, end, start]) => {
            format!("At {}", if says("latest") { end } else { start })
        }
        ("safe-reset", _) => {
            either(says("dynamic"), "The offset goes back to 0", "The tool refuses")
        }
        ("auto-commit", &[past, _, records, _, more]) => {
            either(records > past + more, "None", "Most of those that are done")
        }
        ("rejoin", &[past, batch, _, more]) => either(batch < past + more, "Yes", "No"),
        ("sizing", &[work, records, _, deadline]) => {
            let unit = if says(" ms,") { 1 } else { 1000 };
            either(work * unit * records < deadline * 1000, "Yes", "No")
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_variant_has_one_right_answer_which_follows_from_its_prompt_whatever_the_seed() {
    for track in &BUNDLED[1..] {
        let variants = variants(track.name);
        for question in &variants {
            assert_eq!(question.options[question.right], reasoned(question), "{}", question.whole);
            let right = question
                .whole
                .lines()
                .filter(|line| line.starts_with("option "))
                .nth(question.right);
            let claim = right.unwrap().rsplit('"').next().unwrap();
            for seed in [1, 2, 77] {
                let text = format!("seed {seed}\n{}expect{claim}", question.whole);
                let scenario = Scenario::parse(&text).unwrap();
                assert!(
                    scenario.check().unwrap().is_empty() && scenario.warnings().count() == 0,
                    "{text}"
                );
            }
            assert_eq!(content::find(question.topic.chapter).unwrap().track(), Some(track));
            let mut alike = variants.iter().filter(|other| other.topic == question.topic);
            assert!(alike.any(|other| other.right != question.right), "{}", question.topic.name);
        }
    }
}

#[test]
fn no_answer_takes_long_to_watch() {
    let watch = |question: Question| {
        let mut player = paused_at(&question.whole, 14_000);
        player.with_guide(Guide::forward);
        let watched = play_until(&mut player, |player| !player.session.is_travelling());
        (watched >= 16_000).then_some((watched, question.topic.name))
    };
    let slow = BUNDLED[1..].iter().flat_map(|track| variants(track.name)).filter_map(watch);
    assert_eq!(slow.collect::<Vec<_>>(), []);
}

#[test]
fn a_tracks_quiz_keeps_to_its_track_through_answers_reloads_and_links() {
    for track in &BUNDLED[1..] {
        let mut player = open(&format!("quiz={}.7", track.name));
        let mut news = Vec::new();
        for _ in 0..3 {
            news.extend(player.answer_quiz(player.quiz().unwrap().question().right));
            player.go_on_in_quiz();
        }
        let finished = News::QuizFinished {
            groupsim: 1,
            track: Some(track.name),
            seed: 7,
            score: 3,
            out_of: 3,
        };
        assert_eq!(news[3..], [finished]);
        assert_eq!(open(&player.bookmark().fragment()).quiz().unwrap().score(), 3);
        assert_eq!(player.link_from_start().quiz, Sitting::of_track(track.name, 7));
        let answers = worksheet::answer_sheet(player.quiz().unwrap());
        assert!(answers.contains(&format!("#quiz={}.7", track.name)));
        assert!(answers.contains(&track.items.last().unwrap().title()));
    }
}

#[test]
fn a_wrong_track_is_named_and_a_bare_one_has_seed_1() {
    for value in ["ofsets.7", "offsets.x", "offsets.7.3.0000"] {
        assert!(
            Link::parse("", &format!("quiz={value}")).unwrap_err().contains("offsets.7"),
            "{value}"
        );
    }
    assert_eq!(open("quiz=offsets").text(), open("quiz=offsets.1").text());
}

#[test]
fn each_track_has_a_best_score_of_its_own() {
    let mut saved = Progress::read("1 +quiz:5");
    saved.add(&progress::quiz_score(Some("offsets"), 2));
    let best =
        [None, Some("offsets"), Some("assignment")].map(|track| saved.best_quiz_score(track));
    assert_eq!(best, [Some(5), Some(2), None]);
}
