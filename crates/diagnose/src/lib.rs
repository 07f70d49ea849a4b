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
mod exam;
pub mod logs;
mod reader;
mod report;
mod scan;
mod subject;
mod syntax;
mod understanding;

pub use answers::{Answers, LONGEST_WORK, MOST_CONSUMERS, MOST_PARTITIONS, Topic, choices};
pub use exam::Examination;
pub use reader::{MAX_BYTES, Reader, Reading, Refusal, read};
pub use report::{Cost, Drill, Edge, Finding, FindingId, Fix, Mishap, Report};
pub use scan::Ignored;
pub use scan::block::BrokerSetting;
pub use understanding::{Question, Setting, Source, Understanding};
