mod support;

use groupsim_core::Scenario;
use groupsim_player::Player;
use groupsim_player::core::language::edit;
use groupsim_player::core::vocabulary::Rules;
use groupsim_player::document::content;
use groupsim_player::lessons::guide::Guide;
use groupsim_player::lessons::progress::{self, Progress};
use groupsim_player::lessons::quiz::{Question, Quiz, Sitting};
use groupsim_player::panels::worksheet;
use groupsim_player::share::embed::News;
use groupsim_player::share::link::Link;
use groupsim_player::stage::controls::Control;
use std::collections::BTreeMap;
use support::{compute, open, play_until};

/// Every question that the first 200 seeds ask, by its text.
fn variants() -> BTreeMap<String, Question> {
    let questions = (0..200).flat_map(|seed| Quiz::new(&Sitting::new(seed)).questions);
    questions.map(|question| (question.whole.clone(), question)).collect()
}

/// The numbers in a prompt, apart from those in names.
fn numbers(prompt: &str) -> Vec<u64> {
    prompt.split(' ').filter_map(|word| word.trim_end_matches([',', '.']).parse().ok()).collect()
}

/// What someone who has understood the lesson would answer, from the prompt alone.
fn reasoned(question: &Question) -> usize {
    let says = |words: &str| question.prompt.contains(words);
    match (question.topic.name, &numbers(&question.prompt)[..]) {
        ("why-groups", &[rate, _, each, total]) => usize::from(each * total > rate),
        ("group-id", _) => 2 - usize::from(question.prompt.matches("“billing”").count() == 2),
        ("one-owner", &[partitions, _, total]) => total.saturating_sub(partitions) as usize,
        ("coordinator", &[host, _, crashed, _]) => 2 * usize::from(host == crashed),
        ("coordinator", _) => 1,
        ("heartbeats", &[session, pause]) => 2 * usize::from(pause > session),
        ("progress", _) if says("killed") => 1,
        ("progress", &[_, interval, wait]) => 2 * usize::from(wait > interval),
        ("static", &[session, away]) => 2 * usize::from(says("No consumer") || away > session),
        other => panic!("{other:?}"),
    }
}

#[test]
fn each_variant_has_one_right_answer_which_follows_from_its_prompt() {
    let variants = variants();
    assert_eq!(variants.len(), 54);
    for question in variants.values() {
        assert_eq!(question.right, reasoned(question), "{}", question.whole);
        let scenario = Scenario::parse(&question.whole).unwrap();
        assert!(
            scenario.check().unwrap().is_empty() && scenario.warnings().count() == 0,
            "{}",
            question.whole
        );
        assert!(content::find(question.topic.chapter).is_some());
    }
    for first in &Quiz::new(&Sitting::new(0)).questions {
        let mut alike = variants.values().filter(|other| other.topic == first.topic);
        assert!(alike.any(|other| other.right != first.right), "{} never varies", first.topic.name);
    }
}

/// There a group takes a whole session to form, so with a long one all else is put off.
fn under_course_rules(text: &str) -> String {
    let delay = if text.contains("session.timeout.ms=") { 60_000 } else { 0 };
    let put_off = |line: &str| match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
        [keyword @ ("at" | "ask" | "step"), time, rest] if time != "0s" => {
            format!("{keyword} {}ms {rest}\n", groupsim_core::parse_time(time).unwrap() + delay)
        }
        _ => format!("{line}\n"),
    };
    edit::with_rules(&text.lines().map(put_off).collect::<String>(), Rules::Course)
}

#[test]
fn no_answer_depends_on_timing_or_on_what_the_lesson_gets_wrong() {
    for question in variants().values() {
        let mut texts =
            vec![format!("seed 2\n{}", question.whole), format!("seed 77\n{}", question.whole)];
        // The course finds another broker for the coordinator, which the prompt names.
        if question.topic.name != "coordinator" {
            texts.push(under_course_rules(&question.whole));
        }
        for text in texts {
            let mut player = Player::default();
            player.open(&Link { scenario: Some(text.clone()), ..Link::default() }).unwrap();
            player.with_guide(|guide, session| guide.predict(session, question.right));
            player.with_guide(Guide::forward);
            compute(&mut player);
            let reveal = player.guide.as_ref().unwrap().reveal(&player.session);
            assert_eq!(reveal.and_then(|reveal| reveal.was_right), Some(true), "{text}");
        }
    }
}

fn quiz(player: &Player) -> &Quiz {
    player.quiz().unwrap()
}

#[test]
fn the_host_hears_of_each_answer_once_and_then_of_the_score() {
    let mut player = open("quiz=7");
    let mut news = Vec::new();
    for index in 0..7 {
        let question = quiz(&player).question().clone();
        assert!(!player.text().contains("at 15s") && !player.text().contains("option"));
        player.go_on_in_quiz();
        assert_eq!(quiz(&player).sitting.index(), index, "a question cannot be passed over");

        let chosen = (question.right + usize::from(index >= 5)) % question.options.len();
        news.extend(player.answer_quiz(chosen));
        assert_eq!(player.answer_quiz(question.right), []);
        let watched = play_until(&mut player, |player| !player.session.is_travelling());
        assert!(watched < 16_000, "{} takes {watched} ms", question.topic.name);
        assert_eq!(player.take_milestone(), None);
        player.go_on_in_quiz();
    }
    let marks = news.iter().filter_map(|item| match item {
        News::QuizAnswered { question, is_right, .. } => Some((*question, *is_right)),
        News::QuizFinished { .. } => None,
    });
    assert!(marks.eq((1..=7).map(|number| (number, number <= 5))));
    assert_eq!(
        news[7..],
        [News::QuizFinished { groupsim: 1, track: None, seed: 7, score: 5, out_of: 7 }]
    );
    assert!(quiz(&open(&player.bookmark().fragment())).is_over());
}

#[test]
fn a_reload_keeps_the_answers_and_a_shared_link_has_none() {
    let mut player = open("quiz=42");
    player.answer_quiz(0);
    player.go_on_in_quiz();
    player.answer_quiz(1);
    player.with_guide(Guide::forward);
    for is_taken_over in [false, true] {
        if is_taken_over {
            player.act("crash c1").unwrap();
        }
        let reloaded = open(&player.bookmark().fragment());
        assert_eq!(quiz(&reloaded).sitting, quiz(&player).sitting);
        assert_eq!((reloaded.text(), reloaded.moment()), (player.text(), player.moment()));
    }
    player.reset();
    assert_eq!(quiz(&player).answer(), Some(1));
    let shared = open(&player.link_from_start().fragment());
    assert_eq!(
        (&quiz(&shared).sitting, shared.text()),
        (&Sitting::new(42), open("quiz=42").text())
    );
}

#[test]
fn a_wrong_seed_is_named_and_anything_else_ends_the_quiz() {
    for value in ["abc", "-1", "4294967296", "7.3.0", "7.0.x", "7.8.00000000"] {
        let mistake = Link::parse("", &format!("quiz={value}")).unwrap_err();
        assert!(mistake.contains("`quiz` is wrong"), "{value}");
    }
    let mut player = open("quiz&rules=consumer");
    assert_eq!(player.text(), open("quiz=1").text());
    assert_eq!(quiz(&player).sitting.seed, 1);
    player.open(&Link::parse("", "chapter=join").unwrap()).unwrap();
    assert!(player.quiz().is_none() && player.bookmark().quiz.is_none());
}

#[test]
fn the_best_score_joins_progress_of_format_1() {
    let mut saved = Progress::read("1 +welcomed fencing");
    assert_eq!(saved.best_quiz_score(None), None);
    [5, 3].iter().for_each(|&score| saved.add(&progress::quiz_score(None, score)));
    assert_eq!(saved.write(), "1 +welcomed fencing +quiz:5 +quiz:3");
    assert_eq!(Progress::read(&saved.write()).best_quiz_score(None), Some(5));
}

#[test]
fn the_worksheet_has_every_question_and_the_answers_are_apart() {
    let quiz = Quiz::new(&Sitting::new(7));
    let (sheet, answers) = (worksheet::worksheet(&quiz), worksheet::answer_sheet(&quiz));
    let escaped = groupsim_player::panels::export::escape_markup;
    for question in &quiz.questions {
        assert!(sheet.contains(&escaped(&question.prompt)));
        let explanation = escaped(&question.explanation);
        assert!(answers.contains(&explanation) && !sheet.contains(&explanation));
    }
    assert_eq!([&sheet, &answers].map(|page| page.matches("scope=\"row\"").count()), [3, 3]);
}

#[test]
fn nothing_moves_the_run_past_a_question_until_it_is_answered() {
    let ways: [fn(&mut Player); 7] = [
        Player::toggle_play,
        Player::go_on,
        Player::skip_wait,
        |player| player.go_to(90_000),
        |player| player.take_over().step(),
        |player| player.take_over().play(),
        |player| player.press(Control::AddConsumer(Default::default())),
    ];
    for way in ways {
        let mut player = open("quiz=7&at=60s");
        way(&mut player);
        (0..100).for_each(|_| player.tick(100));
        assert_eq!((player.session.now(), player.session.is_playing()), (14_000, false));
        assert!(player.notice().unwrap().text.starts_with("Choose an answer first"));
        player.answer_quiz(0);
        player.go_on();
        assert_eq!((player.session.now(), player.notice()), (105_000, None));
        player.go_on();
        assert_eq!(quiz(&player).sitting.index(), 1);
    }
}
