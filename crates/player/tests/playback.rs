mod support;

use groupsim_player::Player;
use groupsim_player::core::dice::Dice;
use groupsim_player::core::language::Subject;
use groupsim_player::core::vocabulary::{BrokerId, ConsumerId, GroupId, Id, Rules, TopicId, Verb};
use groupsim_player::core::words;
use groupsim_player::document::content;
use groupsim_player::lessons::guide::Guide;
use groupsim_player::panels::export;
use groupsim_player::panels::story;
use groupsim_player::panels::tables;
use groupsim_player::panels::timeline;
use groupsim_player::playback::bands;
use groupsim_player::playback::comparison;
use groupsim_player::playback::session::pace::{REAL_TIME, Speed};
use groupsim_player::playback::session::{self, HalfParsed, Run, Session};
use groupsim_player::share::link::Corrections;
use groupsim_player::share::link::Link;
use groupsim_player::stage::controls::Control;
use groupsim_player::stage::{self, View};
use support::{compute, fact, paused_at, play_until};

fn stable() -> Player {
    paused_at(content::FREE_PLAY, 20_000)
}

#[test]
fn nobody_sits_through_a_five_minute_deadline() {
    let mut player = stable();
    player.act("stall c2").unwrap();
    assert_eq!(story::next_line(player.session.run()), "Next: c2's poll deadline, in 5 min");
    player.toggle_play();
    assert!(play_until(&mut player, |player| player.session.now() >= 320_000) < 10_000);
}

#[test]
fn nobody_misses_a_short_exchange() {
    let mut player = paused_at(content::FREE_PLAY, 10_000);
    player.toggle_play();
    play_until(&mut player, |player| {
        fact(player, "order-processors", "state") == "CompletingRebalance"
    });
    assert!(
        play_until(&mut player, |player| fact(player, "order-processors", "state") == "Stable")
            > 1_000
    );
}

#[test]
fn stepping_back_retraces_stepping_forward() {
    let mut player = paused_at(content::FREE_PLAY, 0);
    let snapshot = |player: &Player| player.session.run().facts();
    let mut trail = Vec::new();
    for _ in 0..6 {
        trail.push(snapshot(&player));
        player.session.step();
    }
    while let Some(earlier) = trail.pop() {
        player.session.step_back();
        assert_eq!(snapshot(&player), earlier);
    }
}

#[test]
fn a_refused_action_or_setting_changes_nothing() {
    let mut player = stable();
    assert_eq!(player.act("start c1"), Err("Cannot start c1: it is already running.".into()));
    assert!(player.act("partitions orders 2").unwrap_err().contains("never shrink"));
    assert!(player.act("stall c1\nat 0s crash c2").is_err());
    let mut field = player.settings_fields(Subject::Group(GroupId::at(0))).remove(1);
    field.value = "1,5s".into();
    let target = field.target;
    let remarks = player.apply_settings(Subject::Group(GroupId::at(0)), &[field]).unwrap_err();
    assert_eq!((remarks[0].target, remarks[0].is_error), (Some(target), true));
    assert_eq!(player.text(), content::FREE_PLAY);
}

#[test]
fn a_course_rule_is_flagged_and_other_rules_replay_the_same_actions() {
    let mut player = stable();
    player.press(Control::Duplicate(ConsumerId::at(0)));
    player.go_to(30_000);
    assert_eq!(
        story::correction(player.session.run(), Corrections::Major).unwrap().1,
        "The course fences the newcomer. Real Kafka (classic) does the opposite: it lets c4 in and fences c1."
    );
    for (model, loser) in [(Rules::Classic, "c1"), (Rules::Consumer, "c4"), (Rules::Course, "c4")] {
        player.switch_rules(model);
        assert_eq!(fact(&player, loser, "status"), "failed", "{model}");
    }
}

#[test]
fn a_long_seek_yields_and_can_be_cancelled() {
    let mut player = paused_at("topic t partitions=100\ngroup g\nat 0s start c1..c100", 0);
    player.go_to(36_000_000);
    player.tick(16);
    assert!(player.session.progress().is_some_and(|percent| percent < 50));
    player.session.cancel();
    assert!(player.session.progress().is_none() && player.session.now() < 18_000_000);
}

#[test]
fn a_large_run_yields_sooner_and_arrives_at_the_same_place() {
    // Nobody reads `spare`, so it adds only to the run's size.
    let seek = |spare: u32| {
        let topics = format!("topic t partitions=20\ntopic spare partitions={spare}");
        let mut player = paused_at(&format!("{topics}\ngroup g topics=t\nat 0s start c1..c20"), 0);
        player.go_to(3_600_000);
        let reached = player.session.run().now();
        compute(&mut player);
        (player.session.run().is_large(), reached, fact(&player, "g", "processed"))
    };
    let (small, large) = (seek(4_500), seek(4_600));
    assert!(!small.0 && large.0);
    assert!(large.1 < small.1 / 2, "{large:?} {small:?}");
    assert_eq!(large.2, small.2);
}

#[test]
fn a_text_parsed_in_halves_has_the_same_plan_or_mistake() {
    for text in ["topic t partitions=2\ngroup g\nat 5s: start c1 and c2", "topic t partitions=none"]
    {
        HalfParsed::of(text.into()).unwrap().finish();
        let is_kept = HalfParsed::of(text.into()).is_none();
        let whole = groupsim_player::core::language::parse(text);
        assert_eq!(is_kept, whole.is_ok());
        assert_eq!(session::parse(text).map(|plan| (*plan).clone()), whole);
    }
}

#[test]
fn java_properties_are_in_kafkas_own_terms() {
    assert!(
        !support::open("chapter=static-scale-down")
            .java_properties(Subject::Group(GroupId::at(0)))
            .contains('{')
    );
    let player = paused_at(
        "topic t partitions=1\ngroup gü session.timeout.ms=10s group.instance.id={name} partition.assignment.strategy=sticky work=1s\nat 0s start c1",
        0,
    );
    assert_eq!(
        player.java_properties(Subject::Consumer(ConsumerId::at(0))),
        "group.id=g\\u00fc\ngroup.protocol=classic\nsession.timeout.ms=10000\ngroup.instance.id=c1\nclient.id=c1\n\
         partition.assignment.strategy=org.apache.kafka.clients.consumer.StickyAssignor\n"
    );
}

fn views_agree_with_the_facts(session: &Session, run: &Run, group: GroupId) {
    let (facts, story) = (run.facts(), story::story(run, false));
    let fact = |fact| facts.get(&run.plan().groups[group].name, fact).unwrap().to_string();
    let [partitions, .., rows] = &tables::tables(run, group, usize::MAX)[..] else {
        unreachable!()
    };
    for view in [View::of_size(355, None), View::of_size(900, Some(450))] {
        assert!(stage::picture(run, view).width <= view.width);
    }
    let unread = partitions.rows.iter().filter(|row| row[2] == "no").count();
    assert_eq!(unread.to_string(), fact("unread"));
    // An export has both runs, and folds fewer rows.
    let exported = export::mermaid(session, group);
    assert!(exported.lines().filter(|line| line.contains(": ")).count() >= rows.rows.len());
    let mut told = run.replay.events().filter_map(|(_, event)| words::caption(run.plan(), event));
    let is_held_up = story.caption.contains("oordinator is waiting for");
    assert!(
        is_held_up
            || story.caption == words::NO_CONSUMER
            || told.any(|sentence| story.caption.ends_with(&sentence.text)),
        "{}",
        story.caption
    );
}

/// Whatever is pressed, every view can be drawn and the link reopens the same run.
#[test]
fn random_use_breaks_nothing() {
    for seed in support::sessions(150) {
        let (dice, mut player) = (&mut Dice::new(seed), Player::default());
        for _ in 0..40 {
            if player.plan().consumers.is_empty() {
                player.press(Control::AddConsumer(GroupId::at(0)));
            }
            let (consumer, group) = (
                ConsumerId::at(dice.below(player.plan().consumers.len())),
                GroupId::at(dice.below(player.plan().groups.len())),
            );
            match dice.below(17) {
                0 => player
                    .open(&Link {
                        chapter: Some(dice.pick(content::ITEMS).name.into()),
                        ..Link::default()
                    })
                    .unwrap(),
                1 => player.with_guide(Guide::forward),
                2 => player.with_guide(Guide::back),
                3 => player.switch_rules(dice.pick(Rules::ALL)),
                4 => player.go_to(dice.below(90_000) as u64),
                5 => player.skip_wait(),
                6 => player.take_over().step_back(),
                7 => player.undo(),
                8 => {
                    let mut presets = comparison::presets(player.plan());
                    player.compare(presets.swap_remove(dice.below(presets.len())).1).unwrap();
                }
                9 => player.toggle_play(),
                10 => player.press(dice.pick(&[
                    Control::AddGroup,
                    Control::DeleteGroup(group),
                    Control::AddPartition(TopicId::at(0)),
                    Control::Broker(Verb::Crash, BrokerId::at(0)),
                ])),
                11..=12 => player.press(dice.pick(&[
                    Control::AddConsumer(group),
                    Control::Restart(consumer),
                    Control::Duplicate(consumer),
                ])),
                _ => player.press(Control::Consumer(dice.pick(&Verb::ALL[..7]), consumer)),
            }
            (0..dice.below(30)).for_each(|_| player.tick(100));
            compute(&mut player);
            for run in &player.session.runs {
                run.plan()
                    .groups
                    .ids()
                    .for_each(|group| views_agree_with_the_facts(&player.session, run, group));
            }
            assert!(
                bands::axis(&player.session) >= player.session.now()
                    && bands::bands(&player.session).labels.len() < 20
            );
            if !player.session.is_travelling() {
                let copy = support::open(&player.link().fragment());
                assert_eq!(
                    copy.session.run().facts(),
                    player.session.run().facts(),
                    "seed {seed}:\n{}",
                    player.text()
                );
                assert_eq!(
                    comparison::comparison(&copy.session).map(|compared| compared.costs),
                    comparison::comparison(&player.session).map(|compared| compared.costs),
                    "seed {seed}"
                );
            }
        }
    }
}

#[test]
fn an_action_that_is_dropped_leaves_no_band_behind_at_whatever_second() {
    for second in 100..140 {
        let mut player =
            paused_at("topic t partitions=3\ngroup g\nat 0s start c1..c15", second * 1000);
        player.press(Control::AddConsumer(GroupId::at(0)));
        player.reset();
        assert!(!bands::bands(&player.session).labels.contains(&"c16".into()), "{second}");
    }
}

#[test]
fn what_the_learner_wrote_outlasts_acting_resetting_and_reloading() {
    let (mut player, written) =
        (stable(), "title \"Mine\"\ntopic t partitions=1\ngroup g\nat 0s start c1\n");
    player.apply(written).unwrap();
    player.go_to(5_000);
    player.act("stall c1").unwrap();
    assert_eq!(player.text(), format!("{written}at 5s stall c1\n"));
    let mut reloaded = support::open(&player.bookmark().fragment());
    reloaded.reset();
    assert!(reloaded.text().ends_with("topic t partitions=1\ngroup g\nat 0s start c1\n"));

    let mut player = support::open("chapter=one-owner&step=3");
    player.apply(&player.document().text().replace("rate=2", "rate=3")).unwrap();
    player.with_guide(Guide::back);
    assert!(player.text().contains("rate=3"));
}

#[test]
fn a_consumer_can_drop_a_setting_that_its_protocol_forbids() {
    let mut player = paused_at(
        "model consumer\ntopic t partitions=1\ngroup g session.timeout.ms=9s\nat 0s start c1",
        1_000,
    );
    let mut field = player.settings_fields(Subject::Consumer(ConsumerId::at(0))).remove(1);
    field.value.clear();
    player.apply_settings(Subject::Consumer(ConsumerId::at(0)), &[field]).unwrap();
    assert_eq!(fact(&player, "c1", "status"), "running");
}

#[test]
fn work_that_is_no_message_yields_too() {
    let groups: String = (0..10).map(|number| format!("group g{number}\n")).collect();
    let assigning = "model consumer\nbrokers 3 group.consumer.assignment.interval.ms=0\ntopic t1..t99 partitions=20\ngroup g\nat 0s start c1..c200";
    for (text, at) in
        [(format!("topic t partitions=20000\n{groups}"), 600_000), (assigning.into(), 100)]
    {
        let mut player = paused_at(&text, 0);
        player.go_to(at);
        assert!(player.session.progress().is_some(), "{text}");
    }
}

#[test]
fn the_panels_of_a_newly_opened_run_show_its_first_group() {
    let mut player = paused_at("topic t partitions=1\ngroup a\ngroup b", 0);
    player.view.group = GroupId::at(1);
    player.open(&Link::default()).unwrap();
    assert_eq!(player.view.group, GroupId::at(0));
}

#[test]
fn a_crowds_folded_messages_claim_neither_many_leaders_nor_a_shared_partition() {
    let player =
        paused_at("model classic\ntopic t partitions=12\ngroup g\nat 0s start c1..c15", 20_000);
    let rows = timeline::rows(player.session.run(), GroupId::at(0), 80);
    let labels: Vec<&str> = rows.iter().map(|row| row.label.as_str()).collect();
    for wanted in [
        "generation 1, you lead",
        "generation 1 · 13 more alike",
        "SyncGroup + assignment",
        "SyncGroup · 13 more alike",
        "partition 0 · 14 others get their own",
    ] {
        assert!(labels.contains(&wanted), "{wanted} in {labels:?}");
    }
}

#[test]
fn play_continues_a_chapter_and_a_pause_midway_stays_on_its_path() {
    let place = |player: &Player| {
        let guide = player.guide.as_ref().unwrap();
        (guide.index, guide.exploring, guide.has_arrived(&player.session))
    };
    let text = "topic t partitions=1\ngroup g\nat 0s start c1\nstep 5s \"A\"\nstep 30s \"B\"";
    let mut player = paused_at(text, 5_000);
    player.toggle_play();
    play_until(&mut player, |player| player.session.now() > 6_000);
    player.toggle_play();
    let paused = player.session.now();
    player.tick(100);
    assert_eq!((place(&player), player.session.now()), ((1, false, false), paused));
    player.toggle_play();
    play_until(&mut player, |player| !player.session.is_playing());
    assert_eq!((place(&player), player.session.now()), ((1, false, true), 30_000));
    player.toggle_play();
    play_until(&mut player, |player| player.session.now() > 31_000);
    assert_eq!(place(&player), (1, false, true));
}

#[test]
fn free_play_opens_and_resets_to_a_group_that_is_reading() {
    let mut reset = stable();
    reset.act("crash c1").unwrap();
    reset.reset();
    for player in [Player::default(), support::open(""), reset] {
        assert_eq!((player.session.now(), player.session.is_playing()), (12_000, true));
        assert_eq!(fact(&player, "order-processors", "unread"), "0");
    }
}

#[test]
fn one_press_skips_a_wait_whatever_repeats_during_it() {
    for (rules, actions, ends) in [
        (Rules::Course, &["stall c2", "start c4"][..], 320),
        (Rules::Classic, &["stall c2", "start c4"], 320),
        (Rules::Classic, &["freeze c2", "start c4"], 63),
        (Rules::Classic, &["cut c2"], 63),
        (Rules::Consumer, &["stall c2"], 320),
    ] {
        for played in [0, 500, 9_000] {
            let mut player = stable();
            player.switch_rules(rules);
            actions.iter().for_each(|action| player.act(action).unwrap());
            player.go_to(20_000 + played);
            play_until(&mut player, |player| player.session.is_at_rest());
            player.skip_wait();
            assert_eq!(player.session.now() / 1000, ends, "{rules} {actions:?} {played}");
        }
    }
}

#[test]
fn one_press_skips_an_outage_of_every_broker() {
    let outage = "at 20s crash broker-1 broker-2 broker-3\nat 200s start broker-1";
    let mut player =
        paused_at(&format!("topic t partitions=1\ngroup g\nat 0s start c1\n{outage}"), 100_000);
    play_until(&mut player, |player| player.session.is_at_rest());
    player.skip_wait();
    assert_eq!(player.session.now(), 200_000);
}

#[test]
fn skipping_never_passes_the_end_of_the_wait_that_it_is_in() {
    let mut player = stable();
    ["crash c1", "stall c2"].iter().for_each(|action| player.act(action).unwrap());
    let session_ends = player.session.wait_ends().unwrap();
    player.go_to(session_ends - 500);
    player.skip_wait();
    assert_eq!(player.session.now(), session_ends);
}

#[test]
fn faster_and_slower_pass_through_auto_in_order() {
    let mut player = stable();
    player.speed_up();
    assert_eq!(player.session.speed, Speed::Fixed(10 * REAL_TIME));
    player.slow_down();
    assert_eq!(player.session.speed, Speed::Auto);
    player.slow_down();
    assert_eq!(player.session.speed, Speed::Fixed(REAL_TIME));
}

#[test]
fn idle_time_makes_a_long_seek_short_and_changes_nothing_in_it() {
    let churn = |turn: u64| format!("at {}s roll c{}\n", 20 + 60 * turn, 1 + turn % 6);
    let churn: String = (0..60).map(churn).collect();
    let text = format!("topic t partitions=12 rate=60\ngroup g\nat 0s start c1..c6\n{churn}");
    let (mut rested, mut hurried) = (paused_at(&text, 0), paused_at(&text, 0));
    play_until(&mut rested, |player| player.session.is_at_rest());
    assert_eq!(bands::bands(&rested.session), bands::bands(&hurried.session));
    for player in [&mut rested, &mut hurried] {
        player.go_to(3_500_000);
    }
    assert!(!rested.is_computing() && hurried.is_computing());
    for at in [3_500_000, 700_000, 3_590_000] {
        let [rested, hurried] = [&mut rested, &mut hurried].map(|player| {
            player.go_to(at);
            compute(player);
            let run = player.session.run();
            (
                run.facts(),
                timeline::rows(run, GroupId::default(), 50),
                run.replay.history().furthest,
            )
        });
        assert_eq!(rested, hurried, "at {at}");
    }
}

#[test]
fn a_seek_past_the_work_limit_stops_early_and_says_so() {
    let text =
        "topic t partitions=600 rate=5000\ngroup g enable.auto.commit=false\nat 0s start c1..c300";
    let player = paused_at(text, 86_400_000);
    assert!(player.session.halt.as_ref().unwrap().contains("would pass the computation limit"));
    assert!(player.session.now() < 300_000);
}
