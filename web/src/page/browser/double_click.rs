//! The second click of a double click never acts on what has taken the first one's place or meaning.
//!
//! A control that is still the same, such as Step forward, takes every click.

use super::name_of;
use groupsim_web::dom::{intercept, target_of};
use std::cell::RefCell;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent, PointerEvent};

/// Some phones do not count taps, so two that are this close, in milliseconds and pixels, count as one.
const DOUBLE_TAP: (f64, i32) = (300.0, 24);
/// A button inside one of these means what the words around it say: Next is another thing on each step.
/// The nearest counts, so that a consumer on a board can be given two partitions in quick succession.
const CONTEXTS: &str = ".takers, .guide, .notice";

#[derive(Default)]
struct Clicks {
    /// What the first click of the present series was on.
    meaning: String,
    /// When and where a finger last came down.
    tap: Option<(f64, i32, i32)>,
    is_second_tap: bool,
    /// The present press is to be ignored.
    is_stray: bool,
}

thread_local!(static CLICKS: RefCell<Clicks> = RefCell::default());

pub(super) fn connect() {
    intercept("pointerdown", |event| {
        CLICKS.with_borrow_mut(|clicks| clicks.touch(event.unchecked_ref()))
    });
    intercept("mousedown", |event| {
        CLICKS.with_borrow_mut(|clicks| clicks.press(event.unchecked_ref()));
        swallow_if_stray(&event);
    });
    intercept("click", |event| {
        // A key or a script clicks with no count.
        if event.dyn_ref::<MouseEvent>().is_some_and(|click| click.detail() > 0) {
            swallow_if_stray(&event);
        }
    });
    // A press on a dialog's backdrop closes it without any click.
    intercept("cancel", |event| swallow_if_stray(&event));
    intercept("keydown", |_| CLICKS.with_borrow_mut(|clicks| clicks.is_stray = false));
}

impl Clicks {
    /// A finger's `mousedown` comes only as it lifts, which is too late to save a dialog.
    fn touch(&mut self, event: &PointerEvent) {
        let tap = (event.pointer_type() == "touch")
            .then(|| (event.time_stamp(), event.screen_x(), event.screen_y()));
        self.is_second_tap = self.tap.zip(tap).is_some_and(|(old, new)| {
            new.0 - old.0 < DOUBLE_TAP.0
                && (new.1 - old.1).abs().max((new.2 - old.2).abs()) < DOUBLE_TAP.1
        });
        self.tap = tap;
        self.is_stray = self.is_second_tap && meaning(event) != self.meaning;
    }

    fn press(&mut self, event: &MouseEvent) {
        let is_repeat = event.detail() > 1 || self.is_second_tap;
        let meaning = meaning(event);
        self.is_stray = is_repeat && meaning != self.meaning;
        if !is_repeat {
            self.meaning = meaning;
        }
    }
}

fn swallow_if_stray(event: &Event) {
    if CLICKS.with_borrow(|clicks| clicks.is_stray) {
        event.prevent_default();
        event.stop_immediate_propagation();
    }
}

/// What a press would do, as far as the page shows it. Elements are redrawn and reused, so identity tells nothing.
fn meaning(event: &Event) -> String {
    let Some(target) = target_of(event) else { return String::new() };
    let around = |selector| target.closest(selector).ok().flatten();
    let dialog = around("dialog").and_then(|dialog| dialog.query_selector("h2").ok()?);
    let control = around("button, a, summary, input, select, textarea, [role=button]");
    let state = |control: &Element| {
        ["aria-pressed", "aria-expanded"]
            .map(|name| control.get_attribute(name).unwrap_or_default())
            .concat()
    };
    let parts = [
        dialog.and_then(|title| title.text_content()),
        control.as_ref().map(name_of),
        control.as_ref().map(state),
        control.and(around(CONTEXTS)).and_then(|context| context.text_content()),
    ];
    parts.map(Option::unwrap_or_default).join("\n")
}
