//! A finished quiz as plain text, for a learner to hand in.

use crate::lessons::quiz::Quiz;

/// `address` is the page's own, without options.
pub fn result_text(quiz: &Quiz, address: &str) -> String {
    let sitting = &quiz.sitting;
    let track = sitting.bundled_track();
    let (score, count) = (quiz.score(), quiz.questions.len());
    let mut text = format!("{}, quiz {}: {score} of {count} right\n", track.title, sitting.seed);
    for ((question, &chosen), number) in quiz.questions.iter().zip(&sitting.answers).zip(1..) {
        let mark = if chosen == question.right { "right" } else { "wrong" };
        let answer = question.options.get(chosen).map_or("", String::as_str);
        text += &format!("{number}. {}: {mark} (answered “{answer}”)\n", question.topic.title);
    }
    text + &format!("{address}#quiz={}\n", sitting.name())
}
