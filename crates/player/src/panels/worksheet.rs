//! A quiz on paper: one page for the room, and another with the answers.

use crate::core::language::Plan;
use crate::document::content::{Item, Shelf};
use crate::document::tracks;
use crate::lessons::quiz::Quiz;
use crate::panels::export::escape_markup;
use crate::playback::session;
use std::sync::Arc;

/// Those that the workshop plans use.
const INCIDENTS: [&str; 3] = ["batch-never-commits", "ghost-member", "fencing-loop"];
const STYLE: &str = include_str!("worksheet.css");

pub(super) fn page(title: &str, lead: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n<style>\n{STYLE}</style>\n<main>\n<header><h1>{title}</h1>{lead}</header>\n{body}</main>\n</html>\n"
    )
}

pub(super) fn letter(option: usize) -> char {
    char::from(b'A' + (option % 26) as u8)
}

pub(super) fn options_line(options: &[String]) -> String {
    let lettered = options.iter().enumerate().map(|(index, text)| {
        format!("<span><b>{}</b> {}</span>", letter(index), escape_markup(text))
    });
    format!("<p class=\"options\">{}</p>", lettered.collect::<String>())
}

/// A table with a row for each incident, whose cells `cells` writes.
fn incidents(quiz: &Quiz, columns: &[&str], cells: fn(&Plan) -> Vec<String>) -> String {
    let is_wanted = |item: &&Item| match quiz.sitting.track {
        Some(name) => {
            item.shelf == Shelf::Challenge && item.track().is_some_and(|track| track.name == name)
        }
        None => INCIDENTS.contains(&item.name),
    };
    let plans = tracks::items().filter(is_wanted).filter_map(|item| session::parse(item.text).ok());
    let row = |plan: Arc<Plan>| {
        let title = escape_markup(plan.script.title.as_deref().unwrap_or_default());
        let cells =
            cells(&plan).into_iter().map(|cell| format!("<td>{}</td>", escape_markup(&cell)));
        format!("<tr><th scope=\"row\">{title}{}\n", cells.collect::<String>())
    };
    let head: String = columns.iter().map(|name| format!("<th scope=\"col\">{name}")).collect();
    format!(
        "<table>\n<tr><th scope=\"col\">Challenge{head}\n{}</table>\n",
        plans.map(row).collect::<String>()
    )
}

pub fn worksheet(quiz: &Quiz) -> String {
    let mut body = String::from("<h2>Predict, and say why</h2>\n<ol>\n");
    for question in &quiz.questions {
        body += &format!(
            "<li><p>{}</p>{}<p class=\"blank\">Because</p>\n",
            escape_markup(&question.prompt),
            options_line(&question.options)
        );
    }
    body += "</ol>\n<h2>Fix an incident</h2>\n";
    body += &incidents(quiz, &["Its cause", "Your fix", "What the fix costs"], |_| {
        vec![String::new(); 3]
    });
    let title = format!("Kafka consumer groups: quiz {}", quiz.sitting.name());
    page(&title, "<p class=\"blank\">Name</p>", &body)
}

pub fn answer_sheet(quiz: &Quiz) -> String {
    let mut body = String::from("<h2>The predictions</h2>\n<ol>\n");
    for question in &quiz.questions {
        body += &format!(
            "<li><p><strong>{}: {}.</strong> {}</p>\n",
            letter(question.right),
            escape_markup(&question.options[question.right]),
            escape_markup(&question.explanation)
        );
    }
    body += "</ol>\n<h2>The incidents</h2>\n";
    body += &incidents(quiz, &["Its cause", "Fixes, and what they cost"], |plan| {
        let said = |is_of_a_fix: bool| {
            let debriefs = plan.script.debriefs.iter();
            let chosen = debriefs.filter(|debrief| debrief.conditions.is_empty() != is_of_a_fix);
            chosen.map(|debrief| debrief.text.as_str()).collect::<Vec<_>>().join("\n")
        };
        vec![said(false), said(true)]
    });
    let seed = quiz.sitting.name();
    let lead =
        format!("<p>Add <code>#quiz={seed}</code> to groupsim's address to play each run.</p>");
    page(&format!("Answers to quiz {seed}"), &lead, &body)
}
