//! The stage of one run: a section for each group, over a bar for the cluster.

mod cards;
mod cluster;
mod crowd;
mod group;

use crate::app::{App, State};
use crate::browser::observe;
use crate::widgets::{each, live, nothing, paragraph, when};
use groupsim_player::controls::Control;
use groupsim_player::core::language::script::Point;
use groupsim_player::core::vocabulary::{ConsumerId, GroupId, Id};
use groupsim_player::core::words;
use groupsim_player::stage::layout::{self, Layout, Rect};
use groupsim_player::stage::{self, Scene};
use leptos::html::Div;
use leptos::prelude::*;

/// What draws the eye, and whether the learner may act.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cues {
    wanted: Option<Control>,
    point: Option<Point>,
    selected: Option<ConsumerId>,
    locked: bool,
}

impl Cues {
    fn of(state: &State) -> Self {
        let guide =
            state.player.guide.as_ref().filter(|guide| guide.has_arrived(&state.player.session));
        Self {
            wanted: state.player.wanted_control(),
            point: guide
                .filter(|guide| guide.verdict.is_none())
                .and_then(|guide| guide.step().point),
            selected: state.presenting,
            locked: state.look.locked,
        }
    }

    fn pointed(self, point: Point) -> &'static str {
        if self.point == Some(point) { "pointed" } else { "" }
    }
}

/// One group of one run, for the layers that draw it.
#[derive(Clone, Copy)]
struct Section {
    app: App,
    run: usize,
    group: GroupId,
    /// Every group's, worked out once a beat.
    scenes: Memo<(Vec<(Scene, Layout)>, Cues)>,
}

impl Section {
    fn read<T>(self, read: impl FnOnce(&Scene, &Layout, Cues) -> T) -> Option<T> {
        self.scenes.with(|(scenes, cues)| {
            scenes.get(self.group.index()).map(|(scene, layout)| read(scene, layout, *cues))
        })
    }

    /// A layer is redrawn only when what it picks has changed.
    fn layer<T: PartialEq + Send + Sync + 'static>(
        self,
        select: impl Fn(&Scene, &Layout, Cues) -> T + Send + Sync + 'static,
        draw: impl Fn(&T) -> AnyView + Send + Sync + 'static,
    ) -> AnyView {
        live(move || self.read(&select), move |picked| picked.as_ref().map_or_else(nothing, &draw))
    }
}

fn placed(class: String, rect: Rect, children: Vec<AnyView>) -> AnyView {
    let px = |length: i32| format!("{length}px");
    view! {
        <div
            class=format!("placed {} {class}", rect.density())
            style:left=px(rect.x)
            style:top=px(rect.y)
            style:width=px(rect.width)
            style:height=px(rect.height)
        >
            {children}
        </div>
    }
    .into_any()
}

pub fn stage(app: App, run: usize) -> AnyView {
    let (floor, size) = (NodeRef::<Div>::new(), RwSignal::new((800, 460)));
    floor.on_load(move |floor| {
        let measured = floor.clone();
        observe::resizes(&floor, move || {
            size.set((measured.client_width(), measured.client_height()))
        });
    });
    let scenes = Memo::new(move |_| {
        app.beat.track();
        let (width, height) = size.get();
        app.peek(|state| {
            let Some(run) = state.player.session.runs.get(run) else { return Default::default() };
            let scenes = stage::scenes(run);
            let layouts = layout::layouts(
                &scenes,
                width - 2 * layout::MARGIN,
                state.fits.then_some(height - 2 * layout::MARGIN),
            );
            (scenes.into_iter().zip(layouts).collect::<Vec<_>>(), Cues::of(state))
        })
    });
    let sections = live(
        move || {
            scenes.with(|(scenes, _)| {
                scenes.iter().map(|(_, layout)| layout.is_crowd).collect::<Vec<_>>()
            })
        },
        move |crowds| {
            each(crowds.iter().enumerate(), |(group, &is_crowd)| {
                let section = Section { app, run, group: GroupId::at(group), scenes };
                if is_crowd { crowd::crowd(section) } else { group::group(section) }
            })
        },
    );
    let title = app.text(move |state| {
        let session = &state.player.session;
        session
            .runs
            .get(run)
            .map(|run| words::comparison::title(run.plan(), &session.versus))
            .unwrap_or_default()
    });
    let left_out = live(
        move || {
            scenes.with(|(scenes, _)| {
                app.peek(|state| state.player.plan().groups.len()).saturating_sub(scenes.len())
            })
        },
        |&count| {
            when(count > 0, || {
                paragraph(
                    "muted",
                    &format!(
                        "Too large to draw: {count} more of the groups. The Tables tab has them."
                    ),
                )
            })
        },
    );
    let is_compared = app.peek(|state| state.player.session.runs.len() > 1);
    view! {
        <section class="stage panel" aria-label=["Stage", "Second stage"][run]>
            {when(is_compared, || view! { <h2 class=["run-title left", "run-title right"][run]>{title}</h2> }.into_any())}
            <div class="floor" node_ref=floor tabindex="0" role="group" aria-label="Groups">{sections}{left_out}</div>
            {when(!is_compared, || cluster::cluster(app))}
        </section>
    }
    .into_any()
}
