//! `groupsim diagnose`.

mod json;
mod log;
mod text;

use anyhow::{Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use groupsim_core::Client;
use groupsim_diagnose::{Answers, Examination, MAX_BYTES, Refusal, Topic, read};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// Pasted settings, a log, or both; or - for standard input
    pub file: PathBuf,
    /// The client library [default: what the text tells]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Client::NAMES).try_map(|name| Client::named(&name).ok_or("unknown client")))]
    client: Option<Client>,
    /// The time that one record takes, such as 250ms
    #[arg(long, value_name = "TIME")]
    work: Option<String>,
    /// The consumers in the group, counting each thread
    #[arg(long, value_name = "N")]
    consumers: Option<String>,
    /// The partitions that they read
    #[arg(long, value_name = "N")]
    partitions: Option<String>,
    /// Gives or corrects a setting, such as session.timeout.ms=30s
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Which of several dumps to take, from 1 [default: the last]
    #[arg(long, value_name = "N")]
    dump: Option<usize>,
    /// Prints one JSON document
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn answers(&self) -> Result<Answers> {
        let mut answers = Answers::default();
        answers.client = self.client;
        answers.block = self.dump.map(|number| number.wrapping_sub(1));
        for (flag, topic, text) in [
            ("--work", Topic::Work, &self.work),
            ("--consumers", Topic::Consumers, &self.consumers),
            ("--partitions", Topic::Partitions, &self.partitions),
        ] {
            answers
                .answer(topic, text.as_deref().unwrap_or_default())
                .map_err(|why| anyhow!("{flag}: {why}"))?;
        }
        for pair in &self.set {
            answers.correct_pair(pair).map_err(|why| anyhow!("--set: {why}"))?;
        }
        Ok(answers)
    }
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let answers = arguments.answers()?;
    let bytes = crate::read_up_to(&arguments.file, MAX_BYTES)?;
    ensure!(bytes.len() <= MAX_BYTES, Refusal::TooLarge);
    // A log may quote a record's bytes, which is no reason to refuse the rest. PowerShell writes UTF-16.
    let reading = read(&encoding_rs::UTF_8.decode(&bytes).0)?;
    let understood = reading.understand(&answers);
    let dumps = understood.blocks.len().max(1);
    ensure!(answers.block < Some(dumps), "--dump: Give a number from 1 to {dumps}.");
    let report = Examination::new(&reading, &answers).finish();
    let printed = if arguments.json {
        serde_json::to_string_pretty(&json::document(&reading, &understood, &report))?
    } else {
        text::page(&reading, &understood, &report)
    };
    writeln!(io::stdout(), "{}", printed.trim_end())?;
    Ok(0)
}
