//! The rarer things to do to a consumer, a group or a broker.

use super::{Choice, Dialog, Sheet};
use crate::app::App;
use crate::terms::Glossed;
use groupsim_player::core::language::Subject;
use groupsim_player::core::trace::Scope;
use groupsim_player::core::vocabulary::{
    BrokerId, ConsumerId, GroupId, Protocol, ResetTo, Rules, Verb,
};
use groupsim_player::core::words;
use groupsim_player::stage;
use groupsim_player::stage::controls::Control;
use groupsim_web::widgets::{Button, each, when};
use leptos::prelude::*;

/// A label, what it does, and its control.
type Offer = (&'static str, &'static str, Control);

#[component]
fn Offers(
    app: App,
    offers: Vec<Offer>,
    subject: Subject,
    about_settings: &'static str,
) -> impl IntoView {
    // A locked page opens this only for what a step asks for.
    let (is_locked, wanted) = app.peek(|state| (state.look.locked, state.player.wanted_control()));
    let offered = offers.into_iter().filter(|(.., control)| !is_locked || wanted == Some(*control));
    view! {
        <div class="choices">
            {each(offered, |(label, effect, control)| view! {
                <Choice label effect is_wanted=wanted == Some(control) on_press=app.presses(control) />
            })}
            {when(!is_locked, || view! {
                <Choice label="Settings" effect=about_settings on_press=app.opens(Dialog::Settings(subject)) />
            })}
        </div>
    }
}

#[component]
pub(super) fn ConsumerActions(app: App, run: usize, id: ConsumerId) -> impl IntoView {
    let (name, sentences) = app
        .peek(|state| {
            let run = state.player.session.runs.get(run)?;
            let scene = stage::scene(run, run.present().consumer(id)?.setup.group);
            let mut sentences = scene.cards[scene.card_index(id)?].sentences(run.plan());
            sentences.push(words::assignment::why_dealt(run.plan(), &scene.seen, id).join(" "));
            Some((run.plan().consumers[id].to_string(), sentences))
        })
        .unwrap_or_default();
    let does = |verb| Control::Consumer(verb, id);
    let stall = match app.peek(|state| {
        Some(state.player.session.runs.get(run)?.present().consumer(id)?.setup.client.profile())
    }) {
        Some(profile) if !profile.has_heartbeat_thread => {
            "The handler does not return, which can hold up heartbeats."
        }
        Some(profile) if !profile.has_poll_deadline() => {
            "The handler does not return. Heartbeats go on."
        }
        _ => "The application stops calling poll(). Heartbeats go on.",
    };
    let offers = vec![
        ("Stall", stall, does(Verb::Stall)),
        ("Remove", "It calls close(), and exits.", does(Verb::Close)),
        ("Crash", "It is killed, and tells nobody.", does(Verb::Crash)),
        (
            "Freeze",
            "The whole process pauses, as in a long garbage collection.",
            does(Verb::Freeze),
        ),
        ("Cut off", "It runs on, but reaches no broker.", does(Verb::Cut)),
        ("Resume", "Ends a stall, a freeze or a cut.", does(Verb::Resume)),
        ("Restart", "It closes if it runs, and is back within 2 s.", Control::Restart(id)),
        (
            "Start a duplicate",
            "A second process with the same instance id. A dynamic group is first replayed as static.",
            Control::Duplicate(id),
        ),
        (
            "Evict",
            "An operator takes a static member off the list, so that its partitions move now.",
            does(Verb::Evict),
        ),
    ];
    view! {
        <Sheet app title=name>
            <div class="said-of-it">{each(sentences, |text| view! { <div><Glossed app text /></div> })}</div>
            <Button label="Look inside" class="look-inside" on_press=app.does(move |state| state.open_card(Some(id))) />
            <Offers app offers subject=Subject::Consumer(id) about_settings="Static or dynamic, timeouts, work time, its client." />
        </Sheet>
    }
}

#[component]
pub(super) fn GroupActions(app: App, id: GroupId) -> impl IntoView {
    let (name, protocols) = app
        .peek(|state| {
            let name = state.player.plan().groups.get(id)?.name.to_string();
            let scope = Scope::OUTLINE.with_consumers(usize::MAX);
            let consumers = state.player.session.run().present().group(id, scope).consumers;
            let running = consumers.iter().filter(|consumer| consumer.process.is_some());
            let can_migrate = state.player.plan().rules != Rules::Course;
            Some((
                name,
                running
                    .filter(|_| can_migrate)
                    .map(|consumer| consumer.setup.protocol)
                    .collect::<Vec<_>>(),
            ))
        })
        .unwrap_or_default();
    let roll = |protocol| Control::Roll(id, protocol);
    let mut offers = vec![(
        "Rolling restart",
        "Each consumer in turn closes and is back in 2 s, one every 10 s.",
        roll(None),
    )];
    if protocols.contains(&Protocol::Classic) {
        offers.push((
            "Roll to KIP-848",
            "The same, with each coming back as group.protocol=consumer.",
            roll(Some(Protocol::Consumer)),
        ));
    }
    if protocols.contains(&Protocol::Consumer) {
        offers.push((
            "Roll to classic",
            "The same, with each coming back as group.protocol=classic.",
            roll(Some(Protocol::Classic)),
        ));
    }
    offers.push((
        "Reset offsets to earliest",
        "The group must be Empty. It will reread every record still in the logs.",
        Control::ResetOffsets(id, ResetTo::Earliest),
    ));
    offers.push((
        "Reset offsets to latest",
        "The group must be Empty. It will skip all waiting records.",
        Control::ResetOffsets(id, ResetTo::Latest),
    ));
    offers.push((
        "Delete the group",
        "Only an Empty group can go. Its offsets go with it.",
        Control::DeleteGroup(id),
    ));
    view! {
        <Sheet app title=name>
            <Offers app offers subject=Subject::Group(id) about_settings="Static or dynamic, timeouts, work time, traffic." />
        </Sheet>
    }
}

#[component]
pub(super) fn BrokerActions(app: App) -> impl IntoView {
    let brokers: Vec<(BrokerId, bool, Vec<String>)> = app.peek(|state| {
        let (plan, outline) =
            (state.player.plan(), state.player.session.run().present().snapshot(Scope::OUTLINE));
        let groups = |broker| {
            let hosted = outline.groups.iter().filter(|group| group.coordinator == Some(broker));
            hosted.map(|group| plan.groups[group.group].name.to_string()).collect()
        };
        outline.brokers.iter().map(|seen| (seen.broker, seen.is_up, groups(seen.broker))).collect()
    });
    view! {
        <Sheet app title="Brokers">
            {each(brokers, |(broker, is_up, groups)| view! { <BrokerRow app broker is_up groups /> })}
        </Sheet>
    }
}

#[component]
fn BrokerRow(app: App, broker: BrokerId, is_up: bool, groups: Vec<String>) -> impl IntoView {
    let role = match is_up {
        false => "down".into(),
        true if groups.is_empty() => "up".into(),
        true => format!("coordinates {}", groups.join(", ")),
    };
    let verbs: &[_] = if is_up {
        &[("Stop", Verb::Close), ("Crash", Verb::Crash)]
    } else {
        &[("Start", Verb::Start)]
    };
    let buttons = each(verbs, |&(label, verb)| {
        let control = Control::Broker(verb, broker);
        let class = if app.peek(|state| state.player.wanted_control()) == Some(control) {
            "wanted"
        } else {
            ""
        };
        view! { <Button label class name=format!("{label} broker {broker}") on_press=app.presses(control) /> }
    });
    view! {
        <div class="broker-row">
            <span class="name">{format!("Broker {broker}")}</span><span class="muted">{role}</span>{buttons}
        </div>
    }
}
