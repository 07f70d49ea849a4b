//! A finished quiz, as text to copy.

use super::{Copyable, Sheet};
use crate::app::App;
use crate::browser::address;
use groupsim_player::panels::quiz_result::result_text;
use groupsim_web::widgets::each;
use leptos::prelude::*;

#[component]
pub(super) fn QuizResult(app: App) -> impl IntoView {
    let text = app.peek(|state| Some(result_text(state.player.quiz()?, &address::of_page())));
    view! {
        <Sheet app title="Your result" class="quiz-result">
            {each(text, |text| view! { <Copyable name="result" text rows=13 /> })}
        </Sheet>
    }
}
