//! Writing a chapter by clicks. Meanwhile the document plays as a free run, and each change is an edit of its text.

use crate::Player;
use crate::core::facts;
use crate::core::language::script::{Point, Prediction, Step, Task};
use crate::core::language::{Plan, edit};
use crate::core::vocabulary::time::{self, Millis};
use crate::core::words::edits::{self, Effect, Request};
use crate::document::{Document, Moment};
use crate::lessons::writing::answers::{self, Answer, Answers};
use crate::lessons::writing::form::{self, Form, Question};
use crate::playback::session::Past;
use crate::player::opening::opening_moment;
use crate::player::typed;

const FIRST_TITLE: &str = "My chapter";

/// The numbers of a step's line, and of the last `option` or `expect` under it.
fn extent(step: &Step) -> (usize, usize) {
    let options = if let Task::Ask(options) = &step.task { &options[..] } else { &[] };
    let checks = options.iter().flat_map(|option| &option.checks);
    let lines = checks.chain(&step.checks).chain(&step.versus_checks).map(|check| check.line);
    (step.line, lines.max().unwrap_or(step.line))
}

fn step_line(keyword: &str, at: Millis, text: &str, point: Option<&String>) -> String {
    let point = point.map(|word| format!(" point={word}")).unwrap_or_default();
    format!("{keyword} {} {}{point}", time::literal(at), edit::sentence(text))
}

fn option_line(answer: &Answer) -> String {
    format!("option {} {}", edit::sentence(&answer.label), answer.check)
}

/// So that a later change to the run, which makes another answer right, gets a warning.
fn claim(answers: &Answers) -> Option<String> {
    let right = answers.offered.iter().find(|answer| answer.is_right)?;
    // An option that was typed may have several checks, or names in quotes, which its `check` does not spell.
    let is_plain = !answers.are_as_written || right.check.split(' ').count() == 2;
    is_plain.then(|| format!("expect {}", right.check))
}

/// The question that a step asks, if the same run plays on to its answer.
fn saved_question(plan: &Plan, index: usize) -> Option<Question> {
    let [asked, told, ..] = plan.script.steps.get(index..)? else { return None };
    let Task::Ask(options) = &asked.task else { return None };
    let first = &options[0].checks[0];
    let label = |option: &Prediction| (answers::checks_of(plan, option), option.text.clone());
    let question = Question {
        at: asked.at,
        subject: Some(plan.name(first.subject).into()),
        fact: Some(first.fact),
        labels: options.iter().map(label).collect(),
        explanation: told.text.clone(),
    };
    (question.is_answered_at(told.at) && told.rules == plan.rules).then_some(question)
}

impl Player {
    /// A challenge has one step, and no more.
    pub fn can_write(&self) -> bool {
        self.guide.as_ref().is_none_or(|guide| !guide.is_challenge())
    }

    /// Pauses, and opens the form for a step at the present moment.
    pub fn begin_step(&mut self) {
        self.open_form(Form::default());
    }

    pub fn begin_question(&mut self) {
        let question = Some(Question { at: self.session.now(), ..Question::default() });
        if self.open_form(Form { question, ..Form::default() }) {
            self.step_aside();
        }
    }

    /// Goes to a step, and opens the form on its words. A question and its answer open together.
    pub fn begin_rewording(&mut self, index: usize) {
        self.begin_writing();
        let plan = self.session.run().plan().clone();
        let steps = &plan.script.steps;
        let asked = [Some(index), index.checked_sub(1)].into_iter().flatten();
        let question =
            asked.filter_map(|index| Some((index, saved_question(&plan, index)?))).next();
        let index = question.as_ref().map_or(index, |(index, _)| *index);
        let Some(step) = steps.get(index) else { return };
        let at = steps[index + usize::from(question.is_some())].at;
        let form = Form {
            text: step.text.clone(),
            point: step.point.map(|point| form::name_of(&plan, point)),
            step: Some(index),
            question: question.map(|(_, question)| question),
            error: None,
        };
        if self.open_form(form) {
            self.go_to(at);
        }
    }

    /// Says whether it did. A form that has been typed in stays until it is saved or discarded.
    fn open_form(&mut self, form: Form) -> bool {
        self.begin_writing();
        self.session.pause();
        match self.view.form.as_mut().filter(|open| open.has_words()) {
            Some(open) => open.error = Some(edits::FINISH_THIS_FIRST.into()),
            None => self.view.form = Some(form),
        }
        self.view.form.as_ref().is_some_and(|open| open.error.is_none())
    }

    /// The index and words of each question that the run gives no right answer, or several.
    pub fn unsettled_questions(&self) -> Vec<(usize, String)> {
        let plan = self.guide.as_ref().map_or(self.plan(), |guide| &guide.plan);
        let steps = plan.script.steps.iter().enumerate();
        steps
            .filter(|(_, step)| self.review.is_unsettled(step.line))
            .map(|(index, step)| (index, step.text.clone()))
            .collect()
    }

    /// One's own chapter goes on being written. What was made of a bundled one begins a new chapter.
    fn begin_writing(&mut self) {
        if self.document.is_being_written {
            return;
        }
        let before = (self.document.clone(), self.moment());
        let has_left_own = self.guide.is_some()
            && self.document.item.is_none()
            && self.plan().script.steps.is_empty();
        let text = if has_left_own { &self.document.source } else { self.document.text() };
        let document = Document { is_being_written: true, ..Document::new(text) };
        if self.show(document, Moment { at: before.1.at, ..Moment::default() }, Past::Kept).is_ok()
        {
            self.record(
                Request::BeginWriting,
                before,
                has_left_own.then_some(Effect::SetAside).as_slice(),
            );
        }
    }

    /// Opens what was written, as its learners will see it.
    pub fn finish_writing(&mut self) {
        let before = (self.document.clone(), self.moment());
        let moment = match self.plan().script.steps.is_empty() {
            true => before.1,
            false => opening_moment(self.text(), self.plan(), 0),
        };
        if self.show(Document::new(before.0.text()), moment, Past::Kept).is_ok() {
            self.view.form = None;
            self.record(Request::FinishWriting, before, &[]);
        }
    }

    /// An action in a step's own instant would be part of its picture, so the run moves on by the least it can.
    fn step_aside(&mut self) {
        self.go_to(self.session.now() + 1);
    }

    /// A click on the stage, while the form is open.
    pub fn point_at(&mut self, point: Point) {
        if let Some(form) = &mut self.view.form {
            form.point_at(self.session.run().plan(), point, self.session.now());
        }
    }

    /// Adds what the form holds. On a mistake the form stays, and says why.
    pub fn submit_form(&mut self) {
        let Some(form) = self.view.form.take() else { return };
        match self.text_with(&form).and_then(|text| self.rewrite(&text)) {
            Ok(()) => self.step_aside(),
            Err(why) => self.view.form = Some(Form { error: Some(why), ..form }),
        }
    }

    fn text_with(&self, form: &Form) -> Result<String, String> {
        let word = form.point.as_ref().map(|name| edit::point_word(self.plan(), name));
        let (now, point) = (self.session.now(), word.as_ref());
        if form.text.trim().is_empty() {
            return Err(edits::NO_WORDS.into());
        }
        let reworded = form.step.and_then(|index| self.plan().script.steps.get(index));
        let question = match (reworded, &form.question) {
            (Some(step), None) => {
                let point = point.map(String::as_str);
                return Ok(edit::with_step_reworded(self.text(), step.line, &form.text, point));
            }
            (None, None) => {
                return self.text_adding(now, &[step_line("step", now, &form.text, point)]);
            }
            (_, Some(question)) if !question.is_answered_at(now) => {
                return Err(edits::NO_ANSWER_YET.into());
            }
            (_, Some(question)) => question,
        };
        let answers = answers::answers(self.session.run(), form).ok_or(edits::NO_SUBJECT)?;
        if answers.offered.iter().any(|answer| answer.label.trim().is_empty()) {
            return Err(edits::EMPTY_ANSWER.into());
        }
        if let Some(text) = self.text_changing_question(form, question, &answers) {
            return Ok(text);
        }
        let mut lines = vec![step_line("ask", question.at, &form.text, point)];
        lines.extend(answers.offered.iter().map(option_line));
        let subject = question.subject.as_ref().map(|name| edit::point_word(self.plan(), name));
        lines.push(step_line("step", now, &question.explanation, subject.as_ref()));
        lines.extend(claim(&answers));
        self.text_adding(question.at, &lines)
    }

    /// `None` for a new question. What was typed on its lines, such as `show=`, stays.
    fn text_changing_question(
        &self,
        form: &Form,
        question: &Question,
        answers: &Answers,
    ) -> Option<String> {
        let [asked, told, ..] = self.plan().script.steps.get(form.step?..)? else { return None };
        let Task::Ask(options) = &asked.task else { return None };
        let (now, line) = (self.session.now(), |number| edit::line_at(self.text(), number));
        let reworded = |step: &Step, words: &str, point: Option<&str>| {
            let word = point.map(|name| edit::point_word(self.plan(), name));
            edit::with_step_reworded(line(step.line), 1, words, word.as_deref())
                .trim_end()
                .to_string()
        };
        let claims = |step: &Step| {
            let mut numbers = Vec::from_iter(
                step.checks.iter().chain(&step.versus_checks).map(|check| check.line),
            );
            numbers.dedup();
            numbers.into_iter().map(|number| line(number).to_string())
        };
        let mut lines = vec![reworded(asked, &form.text, form.point.as_deref())];
        lines.extend(claims(asked));
        if answers.are_as_written {
            lines.extend(options.iter().zip(&answers.offered).map(|(option, answer)| {
                edit::with_word(line(option.checks[0].line), 1, &edit::sentence(&answer.label))
            }));
        } else {
            lines.extend(answers.offered.iter().map(option_line));
        }
        let pointed = told.point.map(|point| form::name_of(self.plan(), point));
        let point = if answers.are_as_written { &pointed } else { &question.subject };
        let outcome = reworded(told, &question.explanation, point.as_deref());
        lines.push(match now == told.at {
            true => outcome,
            false => edit::with_word(&outcome, 1, &time::literal(now)),
        });
        let holds = |check| facts::test(self.session.run().present(), check).is_none();
        match answers.are_as_written && told.checks.iter().all(holds) {
            true => lines.extend(claims(told)),
            false => lines.extend(claim(answers)),
        }
        let rest = edit::without_teaching(self.text(), asked.line..=extent(told).1);
        Some(edit::with_lines_after(&rest, asked.line - 1, &lines.join("\n")))
    }

    /// Puts a step's lines after those of the steps that the run has passed by then.
    fn text_adding(&self, at: Millis, lines: &[String]) -> Result<String, String> {
        let (plan, lines) = (self.plan(), lines.join("\n"));
        let steps = &plan.script.steps;
        let passed = steps.iter().take_while(|step| step.at <= at && step.rules == plan.rules);
        Ok(match (passed.last(), steps.first()) {
            (Some(step), _) if step.task.is_question() => return Err(edits::WITHIN_QUESTION.into()),
            (Some(step), _) => edit::with_lines_after(self.text(), extent(step).1, &lines),
            (None, Some(first)) => edit::with_lines_after(self.text(), first.line - 1, &lines),
            (None, None) => {
                let title = plan.script.title.as_deref().unwrap_or(FIRST_TITLE);
                format!("{}\n\n{lines}\n", edit::with_title(self.text(), title).trim_end())
            }
        })
    }

    /// A question and the step that answers it go together.
    pub fn remove_step(&mut self, index: usize) {
        let steps = &self.plan().script.steps;
        let asks = |index: usize| steps.get(index).is_some_and(|step| step.task.is_question());
        let first = if index > 0 && asks(index - 1) { index - 1 } else { index };
        let gone = steps.iter().skip(first).take(1 + usize::from(asks(first))).map(extent);
        let text = gone.rev().fold(self.text().into(), |text: String, (first, last)| {
            edit::without_teaching(&text, first..=last)
        });
        self.rewrite_or_complain(&text);
    }

    pub fn retitle(&mut self, title: &str) {
        self.view.typed.discard(typed::TITLE);
        let title = if title.trim().is_empty() { FIRST_TITLE } else { title };
        self.rewrite_or_complain(&edit::with_title(self.text(), title));
    }

    fn rewrite_or_complain(&mut self, text: &str) {
        if let Err(why) = self.rewrite(text) {
            self.view.complain(why);
        }
    }

    /// The new text is also what Reset goes back to, so that Reset loses no words.
    fn rewrite(&mut self, text: &str) -> Result<(), String> {
        let before = (self.document.clone(), self.moment());
        let document = Document { is_being_written: true, ..Document::new(text) };
        self.replace(document).map_err(|error| edits::impossible(&error))?;
        self.record(Request::Writing, before, &[]);
        Ok(())
    }
}
