//! An instructor's plan has the answers that the page gives.

mod support;

use groupsim_player::core::language::edit;
use groupsim_player::core::language::script::Task;
use groupsim_player::document::content::{Item, Shelf};
use groupsim_player::document::tracks::{BUNDLED, LESSON, Track};
use groupsim_player::panels::export::escape_markup;
use groupsim_player::panels::plan::{Setting, plan};
use support::open;

fn printed(track: &Track, keeps_to_kafka: bool) -> String {
    plan(track, &Setting { address: "https://example.com/", keeps_to_kafka })
}

#[test]
fn each_section_has_what_its_link_reveals() {
    let editions = BUNDLED.iter().map(|track| (track, false)).chain([(&LESSON, true)]);
    for (track, keeps_to_kafka) in editions {
        let page = printed(track, keeps_to_kafka);
        assert!(page.contains(&format!("About {} minutes", track.minutes.unwrap())));
        let sections: Vec<&str> = page.split("<section>").skip(1).collect();
        assert_eq!(sections.len(), track.items.len() + 1);
        for section in sections {
            let link = section.split(['#', '<']).find(|part| part.contains('=')).unwrap();
            let link = link.replace("&amp;", "&");
            let labels = section.split("<strong>Answer").skip(1);
            let answers: Vec<&str> =
                labels.map(|label| label.split_once(": ").unwrap().1).collect();
            let revealed = revealed_by(&link);
            assert_eq!(answers.len(), revealed.len(), "{link}");
            for (answer, revealed) in answers.iter().zip(revealed) {
                assert!(
                    answer.starts_with(&format!("{}.<", escape_markup(&revealed))),
                    "{link}: {answer}"
                );
            }
        }
    }
}

fn revealed_by(link: &str) -> Vec<String> {
    let player = open(link);
    if let Some(quiz) = player.quiz() {
        return quiz.questions.iter().map(|asked| asked.options[asked.right].clone()).collect();
    }
    let steps = player.guide.as_ref().unwrap().steps().iter().zip(2..);
    let asking = steps.filter(|(step, _)| matches!(step.task, Task::Ask(_) | Task::Place(_)));
    let reveal = |(_, next): (_, usize)| {
        let player = open(&format!("{link}&step={next}"));
        player.guide.as_ref().unwrap().reveal(&player.session).unwrap().answer
    };
    asking.map(reveal).collect()
}

#[test]
fn the_fix_that_it_prints_solves_its_challenge() {
    for track in BUNDLED {
        let page = printed(track, false);
        let fixes: Vec<&str> = page.split("A fix:</strong> ").skip(1).collect();
        let challenges = track.items.iter().filter(|item| item.shelf == Shelf::Challenge);
        assert_eq!(fixes.len(), challenges.clone().count());
        for (item, fix) in challenges.zip(fixes) {
            let fix = fix.split_once(".</p>").unwrap().0.replace("&quot;", "\"");
            let mut player = open(&format!("chapter={}", item.name));
            match fix.split_once(' ').unwrap() {
                ("Set", changes) => {
                    let changes = &edit::parse_changes(changes).unwrap();
                    player.type_draft(&edit::with_changes(item.text, changes));
                    player.run_draft();
                }
                (_, evicted) => {
                    player.act(&format!("evict {}", evicted.split(' ').next().unwrap())).unwrap()
                }
            }
            player.check_fix();
            support::compute(&mut player);
            assert!(player.guide.as_ref().unwrap().is_solved(), "{}: {fix}", item.name);
        }
    }
}

#[test]
fn words_stay_text_and_an_unsettled_question_gets_no_answer() {
    const TEXT: &str = "title \"<i>\"\ntopic t partitions=1\ngroup g\nat 0s start c1\n\
        ask 1s \"<i>\"\noption \"<i>\" c1 count=1\noption \"None\" c1 count=0\n\
        ask 9s \"<i>\"\noption \"Two\" c1 count=2\noption \"None\" c1 count=0\nstep 10s \"<i>\"";
    let items = &[Item { shelf: Shelf::Chapter, name: "a.sim", text: TEXT }];
    let page = printed(&Track { name: "track-1", title: "<i>", minutes: None, items }, false);
    assert!(!page.contains("<i>") && !page.contains("minute"));
    assert!(page.contains("Answer A: &lt;i&gt;.") && page.contains("does not give one answer"));
}
