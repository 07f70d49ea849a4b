//! What a fix costs under other incidents: a bar for each cost, with a mark at par.

use crate::app::App;
use groupsim_player::core::teaching::Cost;
use groupsim_player::core::words;
use groupsim_player::lessons::challenge::DrillScore;
use groupsim_web::widgets::{Button, Drawing, Icon, Stroke, each, when};
use leptos::prelude::*;

const BAR: u64 = 100;

#[component]
pub(super) fn Drills(app: App, drills: Vec<DrillScore>) -> impl IntoView {
    let costs: Vec<Cost> = drills.iter().flat_map(|drill| drill.costs).collect();
    when(!drills.is_empty(), || {
        view! {
            <div class="drills">
                <p class="score">{words::score(&costs)}</p>
                {each(drills.into_iter().enumerate(), |(index, drill)| view! { <Drill app index drill /> })}
            </div>
        }
    })
}

#[component]
fn Drill(app: App, index: usize, drill: DrillScore) -> impl IntoView {
    let name = format!("Watch: {}", drill.title);
    let on_press = app.does(move |state| state.player.watch_drill(index));
    let watch = when(!app.peek(|state| state.look.locked), || {
        view! { <Button label="Watch" icon=Icon::Play class="small" name on_press /> }
    });
    view! {
        <div class="drill">
            <div class="drill-head"><span>{drill.title}</span>{watch}</div>
            {each(drill.costs, |cost| view! { <CostBar cost /> })}
        </div>
    }
}

#[component]
fn CostBar(cost: Cost) -> impl IntoView {
    let most = cost.own.max(cost.par.unwrap_or(0)).max(1);
    let against = match cost.par {
        Some(par) if cost.is_over_par => format!(" > target {par}"),
        Some(par) => format!(" target {par}"),
        None => String::new(),
    };
    let class = if cost.is_over_par { "cost over" } else { "cost" };
    view! {
        <div class=class>
            <span>{words::measure(cost.measure)}</span>
            <Drawing class="bar" view_box=format!("0 0 {BAR} 10")>
                <Stroke class="spent" shape=format!("M0 5H{}", cost.own * BAR / most) />
                {each(cost.par, |par| view! { <Stroke class="par" shape=format!("M{} 0V10", par * BAR / most) /> })}
            </Drawing>
            <span class="own">{format!(" {}", cost.own)}</span>
            <span class="against">{against}</span>
        </div>
    }
}
