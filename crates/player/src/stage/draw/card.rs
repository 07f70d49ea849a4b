//! A consumer's card: what it believes, its timers, and its buttons.

use super::super::geometry::{Rect, best_fit, fitting, shortened, text_width};
use super::super::layout::{CardStyle, Layout, exception_lines};
use super::super::node::{Intent, Kind, Node, Question, block, mark, text};
use super::super::scene::{Card, GroupScene};
use super::super::{Stage, hue};
use super::chips::{self, chips};
use super::ties::HANDOVER_SHOWN;
use crate::core::language::Subject;
use crate::core::language::script::Point;
use crate::core::language::shown::Piece;
use crate::core::trace::Timer;
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::vocabulary::{ConsumerId, Ending, Id, Partition, Status, Verb};
use crate::core::words::stage::{self as words, Doing, Role};
use crate::core::words::terms::Term;
use crate::stage::controls::Control;

/// A card this wide has room for three verbs, and for rings with figures beside its words.
const FULL_WIDTH: i32 = 206;
/// An application that has been away from `poll()` for less is just reading.
const LONG_BATCH: Millis = 2 * SECOND;

/// The classes that a card and a crowd's tile share.
pub fn class_of(stage: &Stage, card: &Card) -> String {
    let id = card.seen.consumer;
    let doing = match card.doing {
        Doing::Reading | Doing::Processing(_) | Doing::Repeating(_) => "reading",
        Doing::Joining | Doing::Assigning | Doing::Syncing => "joining",
        Doing::Idle | Doing::AwaitingHandover => "idle",
        Doing::Stalled | Doing::Stuck | Doing::Overrunning | Doing::Rebuilding(_) => "stalled",
        Doing::Frozen => "frozen",
        Doing::Cut | Doing::NoBroker => "cut",
        Doing::Ended(Ending::Failed) | Doing::Restarting(_) => "failed",
        Doing::Ended(Ending::Crashed) => "crashed",
        Doing::Ended(_) => "stopped",
    };
    let pointed =
        if stage.points_at(Point::Subject(Subject::Consumer(id))) { " pointed" } else { "" };
    let selected = if stage.view.selected == Some(id) { " selected" } else { "" };
    format!("{doing} {} {}{pointed}{selected}", role(stage, card).map_or("", role_class), hue(id))
}

fn role_class(role: Role) -> &'static str {
    match role {
        Role::Leader => "leader",
        Role::Ghost => "ghost",
        Role::Away => "away",
        Role::Zombie => "zombie",
        Role::Fenced => "fenced",
        Role::Outsider => "outsider",
        Role::Guest => "guest",
    }
}

/// A role shows once the coordinator does, since it is a matter of the coordinator's list.
fn role(stage: &Stage, card: &Card) -> Option<Role> {
    card.role.filter(|&role| {
        stage.shows(if role == Role::Leader { Piece::Leader } else { Piece::Coordinator })
    })
}

pub fn card(stage: &Stage, layout: &Layout, group: &GroupScene, card: &Card, place: Rect) -> Node {
    let (id, style, role) = (card.seen.consumer, layout.card_style, role(stage, card));
    let is_upright = style.is_upright();
    let is_slim = is_upright && place.width < 96;
    let is_line = matches!(style, CardStyle::Line | CardStyle::Row);
    let has_large_rings =
        style == CardStyle::Column || (!is_upright && !is_line && place.width >= FULL_WIDTH);
    let is_full_row = style == CardStyle::Row && card.seen.status != Status::Running;
    let is_button = is_upright && stage.shows(Piece::Actions);
    let mut rings = rings(stage, card, has_large_rings, !is_button);
    // A row that has a button for the way out keeps only the ring that tells how long there is for it.
    rings.retain(|ring| !is_full_row || ring.class.contains("draining"));
    rings.truncate(if is_full_row { 1 } else { 2 });
    let beside =
        if is_upright { 0 } else { rings.len() as i32 * if has_large_rings { 44 } else { 21 } };
    let room = place.width
        - beside
        - if is_upright { 6 } else { 18 }
        - if style == CardStyle::Row {
            stage.target() + if is_full_row { 50 } else { 0 }
        } else {
            0
        };
    let (name, badge) = stage.badge(id, 13, if is_line { room - 56 } else { room });
    let badge = if is_upright { 0 } else { badge + 6 };

    let mut labels = card.doing.labels();
    // A card of one line has no row for its client, and its ties already show that it reads.
    if is_line && group.has_other_clients() && card.doing == Doing::Reading {
        labels[0] = card.seen.setup.client.title().into();
    }
    let instance_id = card.seen.setup.instance_id.as_deref().filter(|_| stage.shows(Piece::Ids));
    if let (CardStyle::Row, Doing::Reading, Some(instance_id)) = (style, card.doing, instance_id) {
        labels[0] = format!("id {instance_id}");
    }
    let status = match role.filter(|&role| role != Role::Leader && style == CardStyle::Row) {
        Some(role) => role.labels()[1],
        None => best_fit(&labels, if is_slim { 12 } else { 13 }, room - badge),
    };
    // Beside a long name there is no room for it, so it leads the next line.
    let status_width = text_width(status, 13) + 6;
    let is_below = !is_line && !is_upright && badge + status_width > room + 8;
    let belief_room = room
        - if is_line {
            badge + status_width
        } else if is_below {
            status_width
        } else {
            0
        };
    let (mut who, mut belief) = (vec![name], belief(stage, group, card, belief_room, style));
    if is_below {
        belief.insert(0, text("status", status))
    } else {
        who.push(text("status", status))
    }
    let mut parts = vec![block("who", who), block("belief", belief)];
    let is_too_small = style == CardStyle::Row || (is_upright && exception_lines(place.width) == 0);
    if let Some(failure) = card.failure.filter(|_| !is_too_small) {
        // It may break before its last word.
        let name = failure.exception.name();
        let (stem, rest) = name.split_at(name.rfind(|c: char| c.is_ascii_uppercase()).unwrap_or(0));
        parts.push(block("exception", vec![text("", stem), text("", rest)]));
    }
    if card.was_too_slow && !is_too_small {
        let causes = words::too_slow(card.seen.setup.max_poll_interval);
        parts.push(text("why", best_fit(&causes, 12, place.width - 14)));
    }
    if stage.has_identity_line(group, card, style) {
        let is_shared = instance_id.is_some()
            && group
                .cards
                .iter()
                .filter(|other| other.seen.setup.instance_id.as_deref() == instance_id)
                .count()
                > 1;
        let labels = if group.has_other_clients() {
            words::client_and_identity(&card.seen)
        } else {
            words::identity(&card.seen)
        };
        let room = place.width - if is_upright { 8 } else { 16 };
        // The id is the last to go, since fencing turns on it.
        let label = fitting(&labels, 12, room)
            .map_or_else(|| shortened(instance_id.unwrap_or(&labels[2]), 12, room), String::from);
        parts.push(text("identity", &label).class_if(is_shared, "shared"));
    }
    parts.push(block("rings", rings));
    parts.extend(role.map(|role| tab(role, style, place.width, !is_upright)));
    let menu = Intent::Menu(Subject::Consumer(id));
    if !is_upright || stage.stacked_card_has_button() {
        let buttons = buttons(stage, card, style, place.width);
        parts.push(block("acts", buttons));
    }
    let style_class = match style {
        CardStyle::Roomy => "card roomy",
        CardStyle::Tall => "card tall",
        CardStyle::Line => "card line",
        CardStyle::Row => "card line row",
        CardStyle::Column | CardStyle::Tile | CardStyle::Chip => "card upright",
    };
    let node = block(style_class, parts)
        .class(&class_of(stage, card))
        .class_if(is_slim, "slim")
        .class_if(style == CardStyle::Chip, "low")
        .class_if(card.failure.is_some(), "troubled")
        .keyed(Kind::Card, id.index() as u64)
        .at(place);
    if is_button && stage.view.has_bar {
        node.does(menu)
    } else if is_button {
        node.named(&format!("More for {}", stage.name(id)))
            .does(menu)
            .class_if(wants_any(stage, id), "wanted")
    } else {
        // It holds buttons, so it cannot be one. Its menu has the same for the keyboard.
        let can_open = stage.shows(Piece::Actions) || stage.shows(Piece::Timers);
        node.with_intent(can_open.then_some(Intent::Open(Some(id)))).class_if(can_open, "opens")
    }
}

/// The tab on a card's edge.
fn tab(role: Role, style: CardStyle, width: i32, explains: bool) -> Node {
    let labels = role.labels();
    let label = fitting(&labels, 12, width - if style.is_upright() { 30 } else { 40 })
        .filter(|_| style != CardStyle::Row);
    let tab = block("tab", vec![text("role", label.unwrap_or_default()).class(role_class(role))])
        .named(labels[0]);
    tab.does_if(explains && style != CardStyle::Row, Intent::Explain(Question::Term(role.term())))
}

/// What it holds, and a few words on that.
fn belief(
    stage: &Stage,
    group: &GroupScene,
    card: &Card,
    room: i32,
    style: CardStyle,
) -> Vec<Node> {
    let (id, holds) = (card.seen.consumer, &card.seen.holds);
    if card.role == Some(Role::Zombie) {
        let lead =
            fitting(&[words::THINKS_IT_OWNS], 12, room - if style.is_upright() { 0 } else { 34 });
        let room = if style.is_upright() {
            room
        } else {
            room - lead.map_or(0, |label| text_width(label, 12) + 4)
        };
        return lead
            .map(|label| text("detail", label))
            .into_iter()
            .chain(chips::plain(stage.plan, holds, "stale", room).0)
            .collect();
    }
    let taken_from = |partition: Partition| {
        let last = group.seen.partition(partition)?.handover?;
        last.from
            .filter(|&from| from != id && last.to == id && stage.now < last.at + HANDOVER_SHOWN)
    };
    let classed: Vec<_> = holds
        .iter()
        .map(|&partition| (partition, if taken_from(partition).is_some() { "new" } else { "" }))
        .collect();
    let detail = card.doing.detail().or_else(|| {
        Some(words::taken_from(
            stage.name(holds.iter().find_map(|&partition| taken_from(partition))?),
        ))
    });
    let detail_width = detail.as_ref().map_or(0, |words| text_width(words, 12) + 4);
    // Trouble is worth more room than chips are, and chips more than where they came from.
    let keeps_detail = card.doing.detail().is_some() && detail_width <= room;
    let (mut nodes, width) =
        chips(stage.plan, &classed, room - if keeps_detail { detail_width } else { 0 });
    let detail =
        detail.filter(|_| width + detail_width <= room).map(|words| text("detail", &words));
    nodes.splice(if keeps_detail { 0..0 } else { nodes.len()..nodes.len() }, detail);
    nodes
}

/// The session as the coordinator counts it, and the poll deadline as the client does.
fn rings(stage: &Stage, card: &Card, is_large: bool, explains: bool) -> Vec<Node> {
    let ring = |name: &str, meaning: Term, timer: Timer, grace: Millis| {
        let left = timer.ends_at.saturating_sub(stage.now).min(timer.length);
        let dial = mark("dial").filled(Some((left * 100 / timer.length.max(1)) as u8));
        let is_draining = timer.length - left >= grace;
        let ring = if is_large {
            let parts =
                vec![dial, text("figure", &words::ring_figure(left)), text("label term", name)];
            block("ring large", parts).does_if(explains, Intent::Explain(Question::Term(meaning)))
        } else {
            block("ring", vec![dial]).named(&format!("{name} {}", words::countdown(left)))
        };
        ring.class(name).class_if(is_draining, "draining").keyed(Kind::Figure, meaning as u64)
    };
    if !stage.shows(Piece::Timers) || card.failure.is_some() || card.role == Some(Role::Zombie) {
        return Vec::new();
    }
    let session = card.session.map(|timer| {
        ring("session", Term::Session, timer, card.seen.setup.heartbeat_interval + 100)
    });
    let is_blocked = card.seen.process.is_some_and(|process| process.is_blocked);
    let poll = card
        .poll()
        .map(|timer| ring("poll", Term::Poll, timer, if is_blocked { 0 } else { LONG_BATCH }));
    session.into_iter().chain(poll).collect()
}

fn wants_any(stage: &Stage, id: ConsumerId) -> bool {
    matches!(stage.view.wanted, Some(Control::Consumer(_, wanted) | Control::Duplicate(wanted)) if wanted == id)
}

fn buttons(stage: &Stage, card: &Card, style: CardStyle, width: i32) -> Vec<Node> {
    let (id, name) = (card.seen.consumer, stage.name(card.seen.consumer));
    let verbs: &[Verb] = match card.seen.status {
        Status::Stopped | Status::Failed => &[Verb::Start],
        Status::Running => &[Verb::Stall, Verb::Crash, Verb::Close],
        _ => &[Verb::Resume, Verb::Crash, Verb::Close],
    };
    let room = match style {
        // A row has a button only for the way out of trouble.
        CardStyle::Row => usize::from(card.seen.status != Status::Running),
        _ if style.is_upright() => 3,
        _ if width < FULL_WIDTH + if stage.view.is_touch { 24 } else { 0 } => 1,
        _ => 3,
    };
    let is_offered = |&(place, &verb): &(usize, &Verb)| {
        if stage.shows(Piece::Actions) {
            place < room && !(verb == Verb::Crash && stage.view.has_few_buttons)
        } else {
            room > 0 && stage.offers(Control::Consumer(verb, id))
        }
    };
    let direct: Vec<(usize, &Verb)> = verbs.iter().enumerate().filter(is_offered).collect();
    let wants_more = wants_any(stage, id)
        && direct.iter().all(|&(_, &verb)| stage.view.wanted != Some(Control::Consumer(verb, id)));
    let button = |(place, &verb): (usize, &Verb)| {
        let label = words::verb(verb);
        stage
            .button(label, &format!("{label} {name}"), Control::Consumer(verb, id))
            .keyed(Kind::Add, place as u64)
    };
    let more = (stage.shows(Piece::Actions) || wants_more).then(|| {
        mark("act more")
            .named(&format!("More for {name}"))
            .does(Intent::Menu(Subject::Consumer(id)))
            .class_if(wants_more, "wanted")
    });
    direct.into_iter().map(button).chain(more).collect()
}
