//! What someone on call would have, in the stage's place: Kafka's own tool, and the log.

use super::operator;
use crate::app::App;
use leptos::prelude::*;

#[inline(never)]
pub fn desk(app: App) -> AnyView {
    let pane = |title: &'static str, content: AnyView| {
        view! { <section class="side panel pane" aria-label=title><h2>{title}</h2>{content}</section> }
            .into_any()
    };
    let panes = [pane("Describe", operator::describe(app)), pane("Log", operator::log(app))];
    crate::widgets::block("desk", panes)
}
