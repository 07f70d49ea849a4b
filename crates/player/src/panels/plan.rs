//! A track on paper, for its instructor: what to open, and the answer to all that it asks.

use crate::core::language::Plan;
use crate::core::language::script::{Board, Par, Prediction, Step, Task};
use crate::core::run::{Replay, Seek, owners, right_options};
use crate::core::words::{assignment, counted};
use crate::document::content::Item;
use crate::document::tracks::Track;
use crate::lessons::quiz::{Quiz, Sitting};
use crate::panels::export::escape_markup;
use crate::panels::worksheet::{letter, options_line, page};
use crate::playback::session;
use crate::share::link::changes_text;
use std::sync::Arc;

/// Steps of simulation for one answer. The page waits for them all.
const ALLOWANCE: u64 = 1_000_000;
const UNKNOWN: &str = "Play this step to see: its run does not give one answer here.";

/// Where a track is taught.
pub struct Setting<'a> {
    /// The page's own, without options.
    pub address: &'a str,
    /// Chapters are in their editions on Kafka's rules.
    pub keeps_to_kafka: bool,
}

pub fn plan(track: &Track, setting: &Setting) -> String {
    let length =
        track.minutes.map(|minutes| format!("About {}. ", counted(minutes.into(), "minute")));
    let mut body = format!(
        "<p>{}To open a part, add the text after its title to the end of <code>{}</code></p>\n",
        length.unwrap_or_default(),
        escape_markup(setting.address)
    );
    for (item, number) in track.items.iter().zip(1..) {
        let edition = item.on_kafka().filter(|_| setting.keeps_to_kafka);
        let rules = if edition.is_some() { "&rules=classic" } else { "" };
        let item = edition.unwrap_or(item);
        let link = format!("#chapter={}{rules}", item.name);
        body += &section(&format!("{number}. {}", item.title()), &link, &answers(item));
    }
    if let Some(sitting) = Sitting::of_track(track.name, 1) {
        body += &section("The quiz", &format!("#quiz={}", sitting.name()), &quiz(&sitting));
    }
    page(&escape_markup(&format!("{}: plan and answers", track.title)), "", &body)
}

fn section(title: &str, link: &str, body: &str) -> String {
    let [title, link] = [title, link].map(escape_markup);
    format!("<section>\n<h2>{title} <code>{link}</code></h2>\n{body}</section>\n")
}

fn labelled(label: &str, text: &str) -> String {
    format!("<p><strong>{label}</strong> {}</p>\n", escape_markup(text))
}

fn answers(item: &Item) -> String {
    let Ok(plan) = session::parse(item.text) else { return String::new() };
    if plan.script.goals.is_empty() { chapter(&plan) } else { challenge(&plan) }
}

fn chapter(plan: &Plan) -> String {
    let steps = &plan.script.steps;
    let mut body = format!("<p>{}.</p>\n<ul>\n", counted(steps.len() as u64, "step"));
    for (pair, number) in steps.windows(2).zip(1..) {
        let (step, next) = (&pair[0], &pair[1]);
        let (kind, answer) = match &step.task {
            Task::Read => continue,
            Task::Try(_) => ("their turn", labelled("Then:", &next.text)),
            Task::Ask(options) => ("predict", prediction(plan, options, next)),
            Task::Place(board) => ("predict", placement(plan, board, next)),
        };
        body +=
            &format!("<li>{}{answer}", labelled(&format!("Step {number}, {kind}."), &step.text));
    }
    let is_told = matches!(&steps[..], [.., before, _] if before.task != Task::Read);
    let last = steps.last().filter(|_| !is_told).map(|step| labelled("It ends:", &step.text));
    body + "</ul>\n" + &last.unwrap_or_default()
}

/// The run at a step's moment, unless that takes too long to reach.
fn played_to(plan: &Plan, step: &Step) -> Option<Replay> {
    let mut run = Replay::new(Arc::new(plan.with_rules(step.rules)));
    (run.seek(step.at, ALLOWANCE) == Seek::Arrived).then_some(run)
}

fn prediction(plan: &Plan, options: &[Prediction], next: &Step) -> String {
    let texts: Vec<String> = options.iter().map(|option| option.text.clone()).collect();
    let right = played_to(plan, next).map(|run| right_options(run.present(), options));
    match right.as_deref() {
        Some(&[right]) => choice(&texts, right, &next.text),
        _ => options_line(&texts) + &labelled("Answer:", UNKNOWN),
    }
}

fn placement(plan: &Plan, board: &Board, next: &Step) -> String {
    let owners = played_to(plan, next).map(|run| owners(run.present(), board));
    match owners.filter(|owners| !owners.contains(&None)) {
        Some(owners) => {
            let answer = escape_markup(&assignment::placed(plan, board, &owners));
            labelled(&format!("Answer: {answer}."), &next.text)
        }
        None => labelled("Answer:", UNKNOWN),
    }
}

fn quiz(sitting: &Sitting) -> String {
    let questions = Quiz::new(sitting).questions.into_iter().zip(1..).map(|(question, number)| {
        let prompt = labelled(&format!("Question {number}."), &question.prompt);
        format!("<li>{prompt}{}", choice(&question.options, question.right, &question.explanation))
    });
    let lead = "<p>The Learn menu varies the quiz each time. This address gives everyone the questions below.</p>";
    format!("{lead}\n<ul>\n{}</ul>\n", questions.collect::<String>())
}

fn choice(options: &[String], right: usize, explanation: &str) -> String {
    let answer = options[right].trim_end_matches('.');
    let label = format!("Answer {}: {}.", letter(right), escape_markup(answer));
    options_line(options) + &labelled(&label, explanation)
}

fn challenge(plan: &Plan) -> String {
    let script = &plan.script;
    let mut body = labelled("The incident:", &script.steps[0].text);
    body.extend(script.goals.iter().map(|goal| labelled("Goal:", &goal.text)));
    body.extend(script.hints.iter().map(|hint| labelled("Hint:", hint)));
    let fix = script.par.as_ref().map(|par| fix_text(plan, par));
    body += &labelled("A fix:", fix.as_deref().unwrap_or("This challenge names none."));
    body.extend(script.debriefs.iter().map(|debrief| {
        labelled(if debrief.conditions.is_empty() { "Why:" } else { "To discuss:" }, &debrief.text)
    }));
    body
}

fn fix_text(plan: &Plan, par: &Par) -> String {
    let settings =
        (!par.changes.is_empty()).then(|| format!("Set {}.", changes_text(&par.changes)));
    let eviction =
        par.evicts.map(|id| format!("Evict {} once it has stopped.", plan.consumers[id]));
    settings.into_iter().chain(eviction).collect::<Vec<_>>().join(" ")
}
