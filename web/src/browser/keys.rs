//! The keyboard. Letters are shortcuts only in presenter mode, so that they never surprise a screen reader.

use super::{find, listen, preferences, presenter};
use crate::app::{App, State};
use crate::dialogs::Dialog;
use groupsim_player::controls::Control;
use groupsim_player::core::language::Subject;
use groupsim_player::core::language::script::Panel;
use groupsim_player::core::vocabulary::{ConsumerId, Id, Rules, TopicId, Verb};
use groupsim_player::guide::Guide;
use groupsim_player::session::pace::SPEEDS;
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

pub const KEYS: &[[&str; 2]] = &[
    ["→ or PageDown", "The next step of a chapter, or the next event"],
    ["← or PageUp", "The step or the event before"],
    ["Space", "Play or pause"],
];
pub const PRESENTER_KEYS: &[[&str; 2]] = &[
    ["1 to 9", "Choose a consumer"],
    ["A, G, P", "Add a consumer, a group, a partition"],
    ["S, X, R", "Stall, remove, resume the chosen consumer"],
    ["C, F, U", "Crash it, freeze it, cut it off"],
    ["N, D", "Restart it, start a duplicate of it"],
    ["W, 0", "Skip the wait, reset"],
    ["+ and -", "Faster, slower"],
    ["K, T", "The next rules, the next tab"],
    ["L, V, E, B, Q", "Learn, compare, settings, brokers, share"],
    ["M, ?, Esc", "Switch theme, this sheet, leave presenter mode"],
];

pub(super) fn connect(app: App) {
    listen("keydown", move |event| {
        let event: KeyboardEvent = event.unchecked_into();
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let is_in = |selector| {
            target.as_ref().is_some_and(|target| target.matches(selector).unwrap_or(false))
        };
        let key = event.key();
        if key == "Enter" && is_in("dialog input") {
            event.prevent_default();
            return find("dialog .submit").iter().for_each(|button| button.click());
        }
        let is_taken = match key.as_str() {
            _ if is_in("textarea, select, input[type=text], dialog, dialog *") => true,
            " " => is_in("button, summary, .scroller"),
            "ArrowLeft" | "ArrowRight" => is_in("input, .scroller"),
            "PageUp" | "PageDown" => is_in(".scroller"),
            _ => false,
        };
        if !(is_taken || event.ctrl_key() || event.meta_key() || event.alt_key())
            && app.quietly(|state| obey(state, &key))
        {
            event.prevent_default();
            super::changed(app);
        }
    });
}

/// Says whether the key means anything.
fn obey(state: &mut State, key: &str) -> bool {
    let player = &mut state.player;
    let in_chapter =
        player.guide.as_ref().is_some_and(|guide| !guide.is_challenge() && !guide.exploring);
    match key {
        "ArrowRight" | "PageDown" if in_chapter => player.with_guide(Guide::forward),
        "ArrowLeft" | "PageUp" if in_chapter => player.with_guide(Guide::back),
        // A presenter's remote plays on to the next change of state, where the run pauses.
        "PageDown" if state.presenting.is_some() => player.toggle_play(),
        "ArrowRight" | "PageDown" => player.take_over().step(),
        "ArrowLeft" | "PageUp" => player.take_over().step_back(),
        " " => player.toggle_play(),
        _ => {
            return state
                .presenting
                .is_some_and(|chosen| present(state, &key.to_ascii_lowercase(), chosen));
        }
    }
    true
}

fn present(state: &mut State, key: &str, chosen: ConsumerId) -> bool {
    let group = state.shown_group();
    let player = &mut state.player;
    let speed = SPEEDS.iter().position(|(speed, _)| *speed == player.session.speed).unwrap_or(0);
    match key {
        "escape" => presenter::toggle(state),
        "m" => preferences::switch_theme(state),
        "?" => state.dialog = Some(Dialog::Help),
        "q" => state.dialog = Some(Dialog::Share),
        "w" => player.skip_wait(),
        "0" => player.reset(),
        "+" | "=" => player.session.speed = SPEEDS[(speed + 1).min(SPEEDS.len() - 1)].0,
        "-" => player.session.speed = SPEEDS[speed.saturating_sub(1)].0,
        "t" => player.view.panel = Panel::ALL[(player.view.panel as usize + 1) % Panel::ALL.len()],
        _ if state.look.locked => return false,
        "k" => {
            player.switch_rules(Rules::ALL[(player.plan().rules as usize + 1) % Rules::ALL.len()])
        }
        "l" => state.dialog = Some(Dialog::Learn),
        "v" => state.dialog = Some(Dialog::Compare),
        "b" => state.dialog = Some(Dialog::Brokers),
        "e" => state.dialog = group.map(|group| Dialog::Settings(Subject::Group(group))),
        "g" => player.press(Control::AddGroup),
        "a" => player.press(group.map_or(Control::AddGroup, Control::AddConsumer)),
        "p" if group.is_some() && !player.plan().topics.is_empty() => {
            player.press(Control::AddPartition(TopicId::default()))
        }
        _ => match (key.parse::<usize>(), on_consumer(key, chosen)) {
            (Ok(number @ 1..), _) => state.presenting = Some(ConsumerId::at(number - 1)),
            (_, Some(control)) if player.plan().consumers.get(chosen).is_some() => {
                player.press(control)
            }
            _ => return false,
        },
    }
    true
}

fn on_consumer(key: &str, id: ConsumerId) -> Option<Control> {
    let verb = match key {
        "n" => return Some(Control::Restart(id)),
        "d" => return Some(Control::Duplicate(id)),
        "s" => Verb::Stall,
        "x" => Verb::Close,
        "r" => Verb::Resume,
        "c" => Verb::Crash,
        "f" => Verb::Freeze,
        "u" => Verb::Cut,
        _ => return None,
    };
    Some(Control::Consumer(verb, id))
}
