//! The stage: a run's moment as a picture.
//!
//! `scene` says what the snapshot means, `layout` where things go, `draw` what they look like, and
//! `motion` where those that travel are between two redraws.

pub mod bar;
pub mod controls;
mod crowd;
mod draw;
mod figures;
pub mod geometry;
mod layout;
pub mod motion;
pub mod node;
mod recent;
pub mod scene;

use crate::core::language::script::Point;
use crate::core::language::shown::{Piece, Shown};
use crate::core::language::{Plan, Subject};
use crate::core::run::Sample;
use crate::core::trace::{BrokerSnapshot, Scope, Snapshot};
use crate::core::vocabulary::time::{Millis, SECOND};
use crate::core::vocabulary::{ConsumerId, GroupId, Id, Partition, Partitions};
use crate::playback::hue;
use crate::playback::session::Run;
use crate::stage::controls::Control;
use motion::Motion;
use node::Node;
use scene::GroupScene;

/// Past this many partitions or consumers, lines give way to tiles.
const MOST_ROWS: usize = 24;
const MOST_GROUPS: usize = 4;
/// The records that a group gets through are averaged over this long.
const RATE_OVER: Millis = 10 * SECOND;

/// Groups take the colours that the first few consumers do not.
fn group_hue(group: GroupId) -> &'static str {
    ["inked", "hue-7", "hue-5", "hue-6"][group.index() % MOST_GROUPS]
}

/// The room that the stage has, and what it is to show there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub width: i32,
    /// With none, the picture is as tall as it likes, and the page scrolls.
    pub height: Option<i32>,
    /// Without a height: the room that is kept for it anyway, over which it may spread.
    pub kept_height: i32,
    pub is_touch: bool,
    /// The actions are in a [bar](bar) of their own, so the stage has no buttons, and a tap on a card chooses it.
    pub has_bar: bool,
    /// Only Add, Stall and Remove have buttons of their own.
    pub has_few_buttons: bool,
    pub shown: Shown,
    /// The control that a chapter is waiting for. It shows even while the others are hidden.
    pub wanted: Option<Control>,
    pub point: Option<Point>,
    /// The consumer that a presenter's keys or the bar act on.
    pub selected: Option<ConsumerId>,
    /// The group that the figures are of.
    pub group: GroupId,
    /// The consumer whose card has been opened.
    pub opened: Option<ConsumerId>,
    /// The number of consumers that the learner has dragged to, on the curve of throughput.
    pub dragged_to: Option<usize>,
}

impl View {
    /// Everything usual, for a mouse.
    pub fn of_size(width: i32, height: Option<i32>) -> Self {
        Self {
            width,
            height,
            kept_height: 0,
            is_touch: false,
            has_bar: false,
            has_few_buttons: false,
            shown: Shown::USUAL,
            wanted: None,
            point: None,
            selected: None,
            group: GroupId::default(),
            opened: None,
            dragged_to: None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// In the picture's own pixels. A crowd has no height, since it flows.
    pub width: i32,
    pub height: Option<i32>,
    /// How many hundredths of a CSS pixel each of those is.
    pub scale: i32,
    pub nodes: Vec<Node>,
    pub motion: Motion,
}

/// What every part of the picture is drawn from.
struct Stage<'a> {
    run: &'a Run,
    plan: &'a Plan,
    now: Millis,
    view: View,
    brokers: Vec<BrokerSnapshot>,
    groups: Vec<GroupScene>,
    /// The partitions that any group reads, each once.
    logs: Vec<Partition>,
}

impl<'a> Stage<'a> {
    fn new(run: &'a Run, view: View, snapshot: Snapshot) -> Self {
        let any_broker_up = snapshot.brokers.iter().any(|broker| broker.is_up);
        let logs: Vec<Partition> = snapshot
            .groups
            .iter()
            .flat_map(|group| &group.partitions)
            .map(|log| log.partition)
            .collect();
        let scene = |group| GroupScene::of(run, group, any_broker_up);
        Self {
            run,
            plan: run.plan(),
            now: snapshot.at,
            view,
            brokers: snapshot.brokers,
            groups: snapshot.groups.into_iter().map(scene).collect(),
            logs: Partitions::from(logs).to_vec(),
        }
    }

    fn shows(&self, piece: Piece) -> bool {
        self.view.shown.has(piece)
    }

    /// The least size of something to press.
    fn target(&self) -> i32 {
        if self.view.is_touch { 44 } else { 24 }
    }

    fn offers(&self, control: Control) -> bool {
        let is_basic = matches!(control, Control::AddConsumer(_) | Control::Consumer(..));
        let is_usual = self.shows(Piece::Actions) && (is_basic || !self.view.has_few_buttons);
        !self.view.has_bar && (is_usual || self.view.wanted == Some(control))
    }

    fn wants_menu(&self, group: GroupId) -> bool {
        self.view.wanted.and_then(Control::in_menu_of) == Some(group)
    }

    fn offers_menu(&self, group: GroupId) -> bool {
        let wanted = self.view.wanted.filter(|_| self.wants_menu(group));
        self.offers(wanted.unwrap_or(Control::DeleteGroup(group)))
    }

    fn is_stacked(&self) -> bool {
        self.view.has_bar || self.view.width < layout::NARROW
    }

    fn points_at_group(&self, group: GroupId) -> bool {
        self.points_at(Point::Subject(Subject::Group(group)))
    }

    fn points_at(&self, point: Point) -> bool {
        self.view.point == Some(point)
    }

    fn name(&self, consumer: ConsumerId) -> &str {
        &self.plan.consumers[consumer]
    }

    /// The records in 1,000 seconds that a group has lately processed, repeats included.
    fn processing_rate(&self, group: &GroupScene) -> u64 {
        let samples = &self.run.replay.history().samples;
        let past = &samples[..samples.partition_point(|sample| sample.at <= self.now)];
        let done = |sample: &Sample| {
            let totals = sample.groups[group.seen.group.index()].totals;
            u128::from(totals.processed + totals.duplicates)
        };
        let Some(last) = past.last() else { return 0 };
        let first =
            past.iter().rfind(|sample| sample.at + RATE_OVER <= last.at).unwrap_or(&past[0]);
        ((done(last) - done(first)) * 1_000_000 / u128::from(last.at - first.at).max(1)) as u64
    }

    fn card_count(&self) -> usize {
        self.groups.iter().map(|group| group.cards.len()).sum()
    }
}

/// One group, whole, for the tables and the dialogs.
pub fn scene(run: &Run, group: GroupId) -> GroupScene {
    let mut snapshot = run.present().snapshot(Scope::ALL.of(group).with_messages(0));
    let any_broker_up = snapshot.brokers.iter().any(|broker| broker.is_up);
    GroupScene::of(run, snapshot.groups.remove(0), any_broker_up)
}

pub fn picture(run: &Run, mut view: View) -> Picture {
    view.is_touch |= view.has_bar || view.width < layout::NARROW;
    if view.has_bar {
        view.selected = bar::chosen(run, &view);
    }
    view.opened = view.opened.filter(|&id| run.has_started(id));
    if view.opened.is_some() {
        view.shown = figures::opened(view.shown);
    }
    let few = Scope::OUTLINE.with_partitions(MOST_ROWS + 1).with_consumers(MOST_ROWS + 1);
    let is_many = run.plan().groups.len() > MOST_GROUPS && !figures::have_the_stage(view.shown);
    let scope = if is_many { Scope::OUTLINE } else { few };
    let stage = Stage::new(run, view, run.present().snapshot(scope));
    let has_more_members = |group: &GroupScene| group.seen.totals.members > MOST_ROWS;
    let is_crowd = scope != few
        || stage.logs.len() > MOST_ROWS
        || stage.card_count() > MOST_ROWS
        || stage.groups.iter().any(has_more_members)
        || !layout::has_room(&stage);
    if is_crowd && !figures::are_alone(&stage) {
        return crowd::picture(run, view);
    }
    draw::picture(&stage, &layout::of(&stage))
}
