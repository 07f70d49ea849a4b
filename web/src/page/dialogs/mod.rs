//! The one dialog, and what it can hold. The clock stands still while it is open.

mod actions;
mod compare;
mod explain;
mod help;
mod key;
mod learn;
mod more;
mod quiz_result;
mod settings;
mod share;
mod work;

use crate::app::App;
use actions::{BrokerActions, ConsumerActions, GroupActions};
use compare::Compare;
use explain::Explain;
use groupsim_player::core::language::Subject;
use groupsim_player::stage::node::Question;
use groupsim_web::files;
use groupsim_web::widgets::{Button, Icon, IconButton, Press, each};
use help::Help;
use key::Key;
use learn::Learn;
use leptos::html;
use leptos::prelude::*;
use more::More;
use quiz_result::QuizResult;
use settings::Settings;
use share::Share;
use work::YourWork;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialog {
    Learn,
    /// Each of these two is about one of the runs on the page.
    Actions(usize, Subject),
    Explain(usize, Question),
    More,
    Brokers,
    Settings(Subject),
    Compare,
    Share,
    Help,
    Key,
    Work,
    QuizResult,
}

#[component]
pub fn OpenDialog(app: App) -> impl IntoView {
    let element = NodeRef::<html::Dialog>::new();
    let close = move || app.change(|state| state.dialog = None);
    // The event comes a task late, by when another dialog may have opened.
    let closed = move || {
        if element.get_untracked().is_some_and(|element| !element.open()) {
            close()
        }
    };
    let content = app.watch(
        |state| state.dialog,
        move |dialog| {
            // The content must be there first, since opening moves the focus into it.
            let is_open = dialog.is_some();
            queue_microtask(move || match element.get_untracked() {
                Some(element) if is_open => {
                    let _ = element.show_modal();
                    groupsim_web::dom::focus("dialog h2");
                }
                Some(element) => element.close(),
                None => {}
            });
            each(dialog, |dialog| view! { <Content app dialog /> })
        },
    );
    view! { <dialog node_ref=element aria-labelledby="dialog-title" closedby="any" on:close=move |_| closed()>{content}</dialog> }
}

#[component]
fn Content(app: App, dialog: Dialog) -> impl IntoView {
    match dialog {
        Dialog::Learn => view! { <Learn app /> }.into_any(),
        Dialog::Actions(run, Subject::Consumer(id)) => {
            view! { <ConsumerActions app run id /> }.into_any()
        }
        Dialog::Actions(_, Subject::Group(id)) => view! { <GroupActions app id /> }.into_any(),
        Dialog::Explain(run, question) => view! { <Explain app run question /> }.into_any(),
        Dialog::More => view! { <More app /> }.into_any(),
        Dialog::Brokers => view! { <BrokerActions app /> }.into_any(),
        Dialog::Settings(subject) => view! { <Settings app subject /> }.into_any(),
        Dialog::Compare => view! { <Compare app /> }.into_any(),
        Dialog::Share => view! { <Share app /> }.into_any(),
        Dialog::Work => view! { <YourWork app /> }.into_any(),
        Dialog::Key => view! { <Key app /> }.into_any(),
        Dialog::QuizResult => view! { <QuizResult app /> }.into_any(),
        Dialog::Help => view! { <Help app /> }.into_any(),
    }
}

/// A dialog's title, its Close button, and its body.
#[component]
fn Sheet(
    app: App,
    #[prop(into)] title: String,
    #[prop(optional)] class: &'static str,
    children: Children,
) -> impl IntoView {
    view! {
        <div class="sheet">
            <div class="sheet-head">
                <h2 id="dialog-title" tabindex="-1">{title}</h2>
                <IconButton icon=Icon::Close name="Close" on_press=app.does(|state| state.dialog = None) />
            </div>
            <div class=class>{children()}</div>
        </div>
    }
}

/// A large button that says what it will do.
#[component]
fn Choice(
    #[prop(into)] label: String,
    #[prop(into)] effect: String,
    /// A chapter is waiting for it.
    #[prop(optional)]
    is_wanted: bool,
    /// Its label alone is read out as its name.
    #[prop(optional)]
    is_named: bool,
    #[prop(optional)] pressed: Option<bool>,
    #[prop(into)] on_press: Press,
) -> impl IntoView {
    let (class, name) =
        (if is_wanted { "choice wanted" } else { "choice" }, is_named.then(|| label.clone()));
    view! {
        <Button class nostrip:name=name nostrip:pressed=pressed on_press>
            <span class="name">{label}</span>
            <span class="muted">{effect}</span>
        </Button>
    }
}

/// Text to take away, with a button that copies it.
#[component]
fn Copyable(name: &'static str, text: String, rows: usize) -> impl IntoView {
    let (field, copied) = (NodeRef::<html::Textarea>::new(), RwSignal::new(""));
    let copy = move || {
        let worked = field.get_untracked().is_some_and(|field| files::copy(&field));
        copied.set(if worked { "Copied" } else { "Selected: copy it with your keyboard" })
    };
    view! {
        <div class="copyable">
            <textarea node_ref=field aria-label=name rows=rows.to_string() readonly prop:value=text></textarea>
            <Button label="Copy" name=format!("Copy {name}") on_press=copy />
            <span class="muted" role="status">{copied}</span>
        </div>
    }
}
