//! How to read the page, and its keys.

use super::key::Marks;
use super::{Dialog, Sheet};
use crate::app::App;
use crate::browser::keys::{KEYS, PRESENTER_KEYS};
use groupsim_player::core::words::terms::Term;
use groupsim_player::stage::node::Question;
use groupsim_web::widgets::{Button, Table, cells, each};
use leptos::prelude::*;

const LEGEND: [[&str; 2]; 6] = [
    [
        "Lines",
        "Solid: being read. Dotted: held, but not read. Red dashes: the consumer believes that it owns a partition that it has lost. Faint: the last owner.",
    ],
    [
        "Cards",
        "A card shows what a consumer believes. The list shows what the coordinator believes. Click a card to look inside it.",
    ],
    [
        "Messages",
        "Each points where it is going. Tap one to read it. A heart is a heartbeat, and a small bookmark a commit.",
    ],
    [
        "Scrubber",
        "The group's band is yellow in a rebalance. A consumer's is solid while it reads, grey while it joins, thin while idle, and dotted in trouble.",
    ],
    ["Auto speed", "Slows down for messages, and hurries through waits."],
    ["The past", "Scrub or step back, then act: what you did later stays, unless you drop it."],
];

#[component]
pub(super) fn Help(app: App) -> impl IntoView {
    let terms = each(Term::ALL, |&term| {
        view! { <Button label=term.name() class="small" on_press=app.opens(Dialog::Explain(0, Question::Term(term))) /> }
    });
    let rows = |rows: &[[&str; 2]]| rows.iter().map(|row| cells(row)).collect();
    view! {
        <Sheet app title="Help" class="help">
            <div>
                <Table caption="Reading the page" columns=cells(&["Part", "Meaning"]) rows=rows(&LEGEND) />
                <h3>"Marks"</h3>
                <Marks />
                <h3>"Terms"</h3>
                <div class="buttons">{terms}</div>
            </div>
            <div>
                <Table caption="Keys" columns=cells(&["Key", "Does"]) rows=rows(KEYS) />
                <Table caption="In presenter mode" columns=cells(&["Key", "Does"]) rows=rows(PRESENTER_KEYS) />
            </div>
        </Sheet>
    }
}
