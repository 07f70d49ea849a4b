//! The document as a `.sim` file. A run that has left its lesson carries that lesson in comments.
//!
//! So does an attempt at a challenge, which would otherwise be judged against itself.

use crate::Player;
use crate::document::tracks;
use crate::lessons::challenge;
use crate::playback::session;
use crate::share::link::Link;

const MARK: &str = "#|";
const HEADING: &str = "#| This run left the lesson below at step ";

impl Player {
    pub fn file_text(&self) -> String {
        let text = self.document.text();
        match &self.guide {
            Some(guide)
                if self.plan().script.steps.is_empty()
                    || (guide.is_challenge() && self.document.edited.is_some()) =>
            {
                let lesson = self.document.source.lines().map(|line| format!("{MARK} {line}\n"));
                let (text, step) = (text.trim_end(), guide.index + 1);
                format!("{text}\n{HEADING}{step}\n{}", lesson.collect::<String>())
            }
            _ => text.into(),
        }
    }
}

impl Link {
    pub fn of_file(text: String) -> Self {
        let link = with_lesson(&text).or_else(|| as_attempt(&text));
        link.unwrap_or(Self { scenario: Some(text), ..Self::default() })
    }
}

fn as_attempt(text: &str) -> Option<Link> {
    let plan = session::parse(text).ok().filter(|plan| !plan.script.goals.is_empty())?;
    Some(Link {
        chapter: Some(challenge::attempted(text)?.name.into()),
        versus: Some(plan.script.versus.clone()),
        edited: Some(text.into()),
        ..Link::default()
    })
}

fn with_lesson(text: &str) -> Option<Link> {
    let (before, rest) = text.split_once(HEADING)?;
    let mut lines = rest.lines();
    let step = lines.next()?.trim().parse().ok()?;
    let (mut run, mut lesson) = (before.to_string(), String::new());
    for line in lines {
        match line.strip_prefix(MARK) {
            Some(line) => lesson += &format!("{}\n", line.strip_prefix(' ').unwrap_or(line)),
            None => run += &format!("{line}\n"),
        }
    }
    session::parse(&lesson).ok()?;
    Some(Link {
        versus: Some(session::parse(&run).ok()?.script.versus.clone()),
        chapter: tracks::items().find(|item| item.text == lesson).map(|item| item.name.into()),
        scenario: Some(lesson),
        edited: Some(run),
        step: Some(step),
        ..Link::default()
    })
}
