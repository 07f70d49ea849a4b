//! A lesson in a host's page: parts of chapters, their editions on Kafka's rules, and what options hide.

mod support;

use groupsim_player::Player;
use groupsim_player::core::facts;
use groupsim_player::core::language::script::{Part, Point, Task};
use groupsim_player::core::language::shown::Piece;
use groupsim_player::core::vocabulary::Rules;
use groupsim_player::document::content::{Item, ON_KAFKA, Shelf};
use groupsim_player::document::tracks;
use groupsim_player::lessons::Milestone;
use groupsim_player::lessons::guide::Guide;
use groupsim_player::player::headroom;
use groupsim_player::share::brand;
use groupsim_player::share::link::{Link, Look};
use groupsim_player::stage::node::Node;
use groupsim_player::stage::{self, View};
use support::{open, play_until};

fn guide(player: &Player) -> &Guide {
    player.guide.as_ref().unwrap()
}

fn look(options: &str) -> Look {
    Link::parse("", options).unwrap().look
}

fn chapters() -> impl Iterator<Item = &'static Item> {
    tracks::items().filter(|item| item.shelf == Shelf::Chapter)
}

/// The options that open each bundled lesson with steps to walk, in each of its editions.
fn lessons() -> Vec<String> {
    let given = tracks::items().filter(|item| item.shelf != Shelf::Challenge);
    let on_kafka = ON_KAFKA.iter().map(|item| format!("chapter={}&rules=classic", item.name));
    given.map(|item| format!("chapter={}", item.name)).chain(on_kafka).collect()
}

/// Visits each step that shows, by pressing what a task asks for.
fn walk(player: &mut Player, mut visit: impl FnMut(&Player)) {
    loop {
        assert!(guide(player).has_arrived(&player.session));
        visit(player);
        match player.wanted_control() {
            _ if guide(player).is_last() => return,
            Some(control) => player.press(control),
            None => player.with_guide(Guide::forward),
        }
        let travel = play_until(player, |player| !player.session.is_travelling());
        let is_chapter = player.item().is_some_and(|item| item.shelf == Shelf::Chapter);
        assert!(travel < 16_000 || !is_chapter, "{}: {travel} ms", guide(player).step().text);
    }
}

fn numbers_of_steps(options: &str) -> Vec<usize> {
    let mut numbers = Vec::new();
    walk(&mut open(options), |player| numbers.push(guide(player).index + 1));
    numbers
}

#[test]
fn steps_shows_a_part_of_a_chapter_and_never_ends_on_a_question_or_a_task() {
    for (steps, numbers) in [
        ("3-5", &[3, 4, 5][..]),
        ("3–5&step=4", &[4, 5]),
        ("3-5&step=1", &[3, 4, 5]),
        ("7", &[7]),
        ("-2", &[1, 2, 3]),
        ("3-4", &[3, 4, 5]),
        ("11-", &[11, 12]),
        ("11-99", &[11, 12]),
    ] {
        assert_eq!(numbers_of_steps(&format!("chapter=why-groups&steps={steps}")), numbers);
    }
}

#[test]
fn nothing_leads_out_of_a_part() {
    let mut player = open("chapter=why-groups&steps=3-5");
    assert_eq!(guide(&player).reveal(&player.session), None, "its question was not asked");
    player.with_guide(Guide::back);
    assert_eq!(guide(&player).index, 2);
    walk(&mut player, |_| {});
    player.with_guide(Guide::forward);
    assert_eq!((guide(&player).index, player.take_milestone()), (4, None));
    player.toggle_play();
    play_until(&mut player, |player| player.session.now() > 46_000);
    for link in [player.link(), player.bookmark()] {
        let copy = open(&link.fragment());
        assert_eq!(
            (copy.moment(), guide(&copy).excerpt),
            (player.moment(), guide(&player).excerpt)
        );
    }
    player.reset();
    assert_eq!((guide(&player).index, player.session.now()), (2, 39_000));
}

#[test]
fn a_chapter_is_finished_by_going_to_its_last_step_and_not_by_opening_there() {
    for options in ["steps=12&figure", "step=12", "steps=11-12&figure"] {
        assert_eq!(open(&format!("chapter=why-groups&{options}")).take_milestone(), None);
    }
    let mut player = open("chapter=why-groups&steps=11-12&figure");
    walk(&mut player, |_| {});
    assert_eq!(player.take_milestone(), Some(Milestone::ChapterFinished));
}

#[test]
fn wrong_steps_are_named_and_lose_only_themselves() {
    for steps in ["5-3", "0-2", "x", "", "1-2-3"] {
        assert!(Link::parse("", &format!("steps={steps}")).unwrap_err().contains("as in 3-5"));
    }
    let player = open("chapter=why-groups&steps=13-14");
    assert!(player.view.notice.as_ref().unwrap().text.contains("has 12 steps"));
    assert_eq!(guide(&player).steps_on_show().len(), 12);
}

#[test]
fn every_chapter_can_be_had_on_kafkas_rules_alone() {
    for item in chapters() {
        let mut player = open(&format!("chapter={}&rules=classic", item.name));
        assert_eq!(player.view.notice, None, "{}", item.name);
        walk(&mut player, |player| {
            let step = guide(player).step();
            assert_ne!(player.plan().rules, Rules::Course, "{}", step.text);
            assert!(!step.text.to_lowercase().contains("course"), "{}", step.text);
            assert!(step.task != Task::Read || !step.checks.is_empty(), "{}", step.text);
            let present = player.session.run().present();
            assert!(step.checks.iter().all(|check| facts::test(present, check).is_none()));
        });
        assert_eq!(player.take_milestone(), Some(Milestone::ChapterFinished));
    }
    assert!(ON_KAFKA.iter().all(|edition| chapters().any(|item| item.name == edition.name)));
}

#[test]
fn a_link_keeps_the_edition_whatever_rules_its_learner_has_chosen() {
    let mut player = open("chapter=one-owner&rules=classic&step=3");
    for rules in [Rules::Classic, Rules::Consumer, Rules::Course] {
        player.switch_rules(rules);
        let copy = open(&player.link().fragment());
        assert_eq!((copy.document(), copy.moment()), (player.document(), player.moment()));
    }
}

#[test]
fn a_chapter_under_rules_that_it_has_no_words_for_says_so() {
    let player = open("chapter=one-owner&rules=consumer");
    assert!(guide(&player).exploring && player.plan().rules == Rules::Consumer);
    assert!(player.view.notice.unwrap().text.contains("not written for KIP-848"));
    let player = open("chapter=one-owner&rules=course&step=9");
    assert!(!guide(&player).exploring && player.view.notice.is_none());
}

fn has_class(nodes: &[Node], class: &str) -> bool {
    nodes.iter().any(|node| {
        node.class.split(' ').any(|name| name == class) || has_class(&node.children, class)
    })
}

#[test]
fn no_step_asks_for_what_the_options_hide() {
    let usual = ["compact", "locked", "compact&locked", "figure"];
    let hiding =
        ["panels=caption", "show=hash", "show=partitions", "show=consumers", "show=-messages"];
    let crowd = "topic t partitions=40\ngroup g\nat 0s start c1..c30\nat 20s stall c9\n\
        at 21s crash broker-3\ntry 20s \"Stall c9.\"\ntry 21s \"Crash broker 3.\"\nstep 22s \"So.\"";
    let crowd = Link { scenario: Some(crowd.into()), ..Link::default() }.fragment();
    for lesson in lessons().into_iter().chain([crowd]) {
        walk(&mut open(&lesson), |player| {
            let step = guide(player).step();
            for (options, width) in
                usual.iter().chain(&hiding).flat_map(|options| [(options, 323), (options, 660)])
            {
                let (look, context) = (look(options), format!("{options}, {width}: {}", step.text));
                let prompt = look.prompt(guide(player), step, player.wanted_control());
                let view = player.staged(&look, View::of_size(width, None));
                let picture = stage::picture(player.session.run(), view);
                let stages = |nodes: &[Node], class| look.shows("stage") && has_class(nodes, class);
                let words = prompt.text.to_lowercase();
                assert!(!prompt.is_task || stages(&picture.nodes, "wanted"), "{context}");
                assert!(
                    prompt.is_task || !(words.contains("press") || words.contains("click")),
                    "{context}"
                );
                let messages: Vec<Node> =
                    picture.motion.journeys.into_iter().map(|journey| journey.node).collect();
                assert!(!words.contains("tap ") || stages(&messages, "message"), "{context}");
                if usual.contains(options) {
                    assert!(prompt.text.starts_with(&step.text), "{context}");
                    let is_shown = match step.point {
                        None => true,
                        Some(_) if step.shown.has(Piece::Hash) => stages(&picture.nodes, "hash"),
                        Some(_) if has_class(&picture.nodes, "drawn") => look.shows("stage"),
                        Some(Point::Part(Part::Panel)) => player.has_side(&look),
                        Some(_) => {
                            stages(&picture.nodes, "pointed") || stages(&messages, "pointed")
                        }
                    };
                    assert!(is_shown, "{context}");
                }
            }
        });
    }
}

#[test]
fn a_figure_keeps_room_for_every_moment_of_its_steps() {
    let look = look("figure");
    for (lesson, width) in lessons().iter().flat_map(|lesson| [(lesson, 323), (lesson, 660)]) {
        let (mut player, room) = (open(lesson), View::of_size(width, None));
        let kept = headroom::tallest(&player, &look, 0, room);
        let mut tallest = 0;
        while !guide(&player).is_last() || player.session.is_travelling() {
            if !player.session.is_travelling() {
                player.with_guide(Guide::forward);
            }
            player.tick(100);
            let picture = stage::picture(player.session.run(), player.staged(&look, room));
            tallest = tallest.max(picture.height.unwrap());
        }
        assert!(tallest <= kept, "{lesson} at {width} px: {tallest} in {kept}");
    }
}

#[test]
fn an_accent_is_kept_as_given_unless_text_in_it_would_be_illegible() {
    assert_eq!(brand::accent("#C2185B").unwrap()[0], "#c2185b");
    assert_eq!(brand::accent("fc0").unwrap()[1], "#ffcc00");
    let luminance = |hex: &str| {
        let channel =
            |at: usize| f64::from(u8::from_str_radix(&hex[at..at + 2], 16).unwrap()) / 255.0;
        let linear = |channel: f64| {
            if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
        };
        0.05 + 0.2126 * linear(channel(0))
            + 0.7152 * linear(channel(2))
            + 0.0722 * linear(channel(4))
    };
    for colour in 0..0x1000 {
        let [on_light, on_dark] = brand::accent(&format!("{colour:03x}")).unwrap();
        assert!(luminance("edf0f4") / luminance(&on_light[1..]) >= 4.5, "{on_light}");
        assert!(luminance(&on_dark[1..]) / luminance("242f3c") >= 4.5, "{on_dark}");
    }
    assert!(Link::parse("", "accent=url(x)").unwrap_err().contains("hexadecimal"));
}

#[test]
fn a_font_is_a_list_of_names_and_nothing_else() {
    let font = brand::font("Source Sans 3, 'Georgia',serif").unwrap();
    assert_eq!(font, "\"Source Sans 3\", Georgia, serif, system-ui, sans-serif");
    for wrong in ["font=x;color:red", "font=inherit"] {
        assert!(Link::parse("", wrong).unwrap_err().contains("names of fonts"));
    }
}
