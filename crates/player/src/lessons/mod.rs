//! Chapters, challenges and the quiz, and how far a learner has come.

pub mod challenge;
pub mod guide;
pub mod placing;
pub mod progress;
pub mod quiz;
pub mod writing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Milestone {
    ChapterFinished,
    ChallengeSolved,
}
