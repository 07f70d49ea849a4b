//! Reads pasted Kafka consumer settings and logs, and simulates what goes wrong.
//!
//! ```
//! use groupsim_diagnose::{Answers, Examination, FindingId, Topic, read};
//!
//! let reading = read("max.poll.interval.ms=60000\nmax.poll.records=100")?;
//! let mut answers = Answers::default();
//! answers.answer(Topic::Work, "2s")?;
//! let report = Examination::new(&reading, &answers).finish();
//! assert_eq!(report.findings[0].id, FindingId::BatchOutlastsDeadline);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use groupsim_core::internal as core;

mod answers;
mod consumers;
mod describe;
mod edit;
mod exam;
mod finding_id;
pub mod logs;
mod markdown;
mod name;
mod reader;
mod report;
mod scan;
mod stack;
mod subject;
mod understanding;

pub use answers::{
    Answers, LONGEST_WORK, MOST_CONSUMERS, MOST_IN_BATCH, MOST_PARTITIONS, Topic, choices,
};
pub use edit::{Hunk, Patch};
pub use exam::Examination;
pub use finding_id::{FindingId, Mishap};
pub use reader::{MAX_BYTES, Reader, Reading, Refusal, read, refuse_compressed};
pub use report::{Cost, Finding, Fix, FixedRun, Incident, Listed, Report, Run, Threshold, Verdict};
pub use scan::Ignored;
pub use scan::block::BrokerSetting;
pub use stack::{Knowledge, STACKS, Stack, Version};
pub use understanding::{Identity, NOT_SHOWN, Question, Setting, Source, Understanding};
