//! `groupsim diagnose`.

mod json;
mod log;
mod text;

use anyhow::{Context, Result, anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use groupsim_core::Client;
use groupsim_diagnose::{
    Answers, Examination, MAX_BYTES, Reader, Reading, Refusal, Report, STACKS, Topic,
};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// A file with consumer settings, a log, or both. Use - for standard input
    pub file: PathBuf,
    /// The client library [default: detected from the file]
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Client::NAMES).try_map(|name| Client::named(&name).ok_or("unknown client")))]
    client: Option<Client>,
    /// The framework, or a client that --client does not list, such as spring-boot or kafka-go [default: detected from the file]
    #[arg(long, value_name = "NAME", conflicts_with = "client", ignore_case = true, hide_possible_values = true, value_parser = PossibleValuesParser::new(STACKS.iter().map(|stack| stack.name)))]
    stack: Option<String>,
    /// The client library's version, such as 2.8
    #[arg(long, value_name = "VERSION")]
    client_version: Option<String>,
    /// Spring Boot's version
    #[arg(long, value_name = "VERSION")]
    framework_version: Option<String>,
    /// The consumer to check if the file has several, by its group id or its number in the list [default: the one with the worst verdict]
    #[arg(long, value_name = "ID|N")]
    group: Option<String>,
    /// How many records the application takes at a time, as with consume(500), getmany() or eachBatch
    #[arg(long, value_name = "N")]
    batch: Option<String>,
    /// Whether a KafkaJS handler calls heartbeat() while it works
    #[arg(long, value_name = "yes|no")]
    heartbeats: Option<String>,
    /// Whether a Sarama handler returns as soon as its session's context is done
    #[arg(long, value_name = "yes|no")]
    stops_early: Option<String>,
    /// The time that one record takes, such as 250ms
    #[arg(long, value_name = "TIME")]
    work: Option<String>,
    /// The number of consumers in the group, counting each thread
    #[arg(long, value_name = "N")]
    consumers: Option<String>,
    /// The number of partitions that the group reads
    #[arg(long, value_name = "N")]
    partitions: Option<String>,
    /// Sets or overrides a consumer or broker setting, such as session.timeout.ms=30s
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Which "ConsumerConfig values" block to use if the log has several, counting from 1 [default: the last]
    #[arg(long, value_name = "N")]
    dump: Option<usize>,
    /// Prints one JSON document
    #[arg(long)]
    json: bool,
    /// Prints a report for a ticket or a colleague
    #[arg(long, conflicts_with = "json")]
    markdown: bool,
    /// The address of your groupsim site, for the links in the --markdown report
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
    page: String,
    /// Prints the whole file with the fix for finding N applied. The output includes any secrets in the file
    #[arg(long, value_name = "N", conflicts_with_all = ["json", "markdown"])]
    apply: Option<usize>,
}

impl Arguments {
    fn answers(&self) -> Result<Answers> {
        let mut answers = Answers::default();

        answers.block = self.dump.map(|number| number.wrapping_sub(1));
        let stack = self.client.map(|client| client.name().into()).or(self.stack.clone());
        for (topic, text) in [
            (Topic::Client, &stack),
            (Topic::Version, &self.client_version),
            (Topic::FrameworkVersion, &self.framework_version),
            (Topic::Batch, &self.batch),
            (Topic::Heartbeats, &self.heartbeats),
            (Topic::StopsEarly, &self.stops_early),
            (Topic::Work, &self.work),
            (Topic::Consumers, &self.consumers),
            (Topic::Partitions, &self.partitions),
        ] {
            answers
                .answer(topic, text.as_deref().unwrap_or_default())
                .map_err(|why| anyhow!("--{}: {why}", topic.name()))?;
        }
        for pair in &self.set {
            answers.correct_pair(pair).map_err(|why| anyhow!("--set: {why}"))?;
        }
        Ok(answers)
    }
}

pub fn run(arguments: &Arguments) -> Result<u8> {
    let mut answers = arguments.answers()?;
    let bytes = crate::read_up_to(&arguments.file, MAX_BYTES)?;
    ensure!(bytes.len() <= MAX_BYTES, Refusal::TooLarge);
    // A log may quote a record's bytes, which is no reason to refuse the rest. PowerShell writes UTF-16.
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut reader = Reader::default();
    reader.name_text(&arguments.file.file_name().unwrap_or_default().to_string_lossy());
    reader.push(&text)?;
    let reading = reader.finish()?;
    let dumps = reading.dump_count().max(1);
    ensure!(answers.block < Some(dumps), "--dump: Give a number from 1 to {dumps}.");
    answers.consumer =
        arguments.group.as_deref().map(|group| consumer(&reading, group)).transpose()?;
    let report = Examination::new(&reading, &answers).finish();
    let printed = match arguments.apply {
        Some(number) => applied(&report, number, &text, &arguments.file)?,
        None if arguments.json => serde_json::to_string_pretty(&json::document(&report))? + "\n",
        None if arguments.markdown => report.markdown(&arguments.page, &|sentence| sentence.into()),
        None => format!("{}\n", text::page(&report).trim_end()),
    };
    write!(io::stdout(), "{printed}")?;
    Ok(0)
}

fn consumer(reading: &Reading, group: &str) -> Result<usize> {
    let count = reading.consumer_count();
    reading.find_consumer(group).with_context(|| {
        format!("--group: No consumer in this text has that group id. Give a group id from the text, or a number from 1 to {count}.")
    })
}

/// What is left for the user to do goes to standard error.
fn applied(report: &Report, number: usize, text: &str, file: &Path) -> Result<String> {
    let finding = number
        .checked_sub(1)
        .and_then(|index| report.findings.iter().chain(&report.improvements).nth(index));
    let finding = finding.with_context(|| format!("--apply: There is no finding {number}."))?;
    let patch = finding.fix.as_ref().map(|fix| &fix.patch).filter(|patch| patch.is_whole());
    let patch = patch.with_context(|| {
        format!("--apply: Finding {number} has no fix that can be applied to this text.")
    })?;
    patch.steps.iter().for_each(|step| crate::tell(file, step));
    Ok(patch.apply(text, 0))
}
