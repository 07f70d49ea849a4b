//! `groupsim`: runs and checks scenarios in a terminal.

mod events;

use anyhow::{Context, Result};
use clap::{Parser, Subcommand, builder::PossibleValuesParser, builder::TypedValueParser};
use groupsim_core::{Event, Kind, Rules, Scenario, Simulation, format_time, parse_time};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Simulates Kafka consumer groups.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Prints a scenario's timeline and its final facts
    Run {
        /// A .sim file, or - for standard input
        file: PathBuf,
        /// When to stop, such as 90s [default: 60 s after the last line]
        #[arg(long, value_name = "TIME", value_parser = parse_time)]
        until: Option<u64>,
        /// Runs under these rules instead of the file's
        #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Rules::NAMES).try_map(|name| Rules::named(&name).ok_or("unknown model")))]
        model: Option<Rules>,
        /// Prints only the final facts, as one JSON document
        #[arg(long)]
        json: bool,
        /// Prints each event instead, as one JSON object a line
        #[arg(long, conflicts_with = "json")]
        events: bool,
    },
    /// Prints each unmet `expect`, and exits with 1 if there is one
    Check {
        /// .sim files, or - for standard input
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

#[derive(Clone, Copy)]
enum Output {
    Log,
    Facts,
    Events,
}

const UNMET: u8 = 1;
const UNREADABLE: u8 = 2;

fn main() -> ExitCode {
    ExitCode::from(match Arguments::parse().command {
        Command::Run { file, until, model, json, events } => {
            let output = if events {
                Output::Events
            } else if json {
                Output::Facts
            } else {
                Output::Log
            };
            status(&file, run(&file, until, model, output))
        }
        Command::Check { files } => {
            files.iter().map(|file| status(file, check(file))).max().unwrap_or(0)
        }
    })
}

fn status(file: &Path, outcome: Result<u8>) -> u8 {
    outcome.unwrap_or_else(|error| {
        // `groupsim run … | head` is no failure.
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return 0;
        }
        eprintln!("{}: {error:#}", file.display());
        UNREADABLE
    })
}

fn load(file: &Path) -> Result<Scenario> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(Scenario::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(
        bytes.len() <= Scenario::MAX_BYTES,
        "the scenario is past the limit of {} bytes (1 MB)",
        Scenario::MAX_BYTES
    );
    let text = String::from_utf8(bytes).context("save the file as UTF-8 text")?;
    Ok(Scenario::parse(&text)?)
}

fn run(file: &Path, until: Option<u64>, rules: Option<Rules>, output: Output) -> Result<u8> {
    let scenario = load(file)?;
    let scenario = rules.map(|rules| scenario.with_rules(rules)).unwrap_or(scenario);
    let (mut run, mut out) = (Simulation::new(&scenario), BufWriter::new(io::stdout().lock()));
    let names = events::Names::of(&scenario);
    for event in run.events_until(until.unwrap_or(scenario.default_end())) {
        let event = event?;
        match output {
            Output::Log => {
                out.write_all(scenario.log_line(&event).unwrap_or_default().as_bytes())?
            }
            Output::Facts => warn_if_refused(file, &scenario, &event),
            Output::Events => writeln!(out, "{}", names.json(&event)?)?,
        }
    }
    match output {
        Output::Log => write!(out, "\nAt {}:\n{}", format_time(run.now()), run.facts())?,
        Output::Facts => writeln!(out, "{}", serde_json::to_string_pretty(&run.facts())?)?,
        Output::Events => {}
    }
    out.flush()?;
    Ok(0)
}

fn check(file: &Path) -> Result<u8> {
    let scenario = load(file)?;
    let unmet = scenario.check_with(|event| warn_if_refused(file, &scenario, &event))?;
    let report: String =
        unmet.iter().map(|unmet| format!("{}: {unmet}\n", file.display())).collect();
    // The status must say "unmet" even if nobody reads the report.
    let _ = io::stdout().write_all(
        if unmet.is_empty() { format!("{}: ok\n", file.display()) } else { report }.as_bytes(),
    );
    Ok(if unmet.is_empty() { 0 } else { UNMET })
}

fn warn_if_refused(file: &Path, scenario: &Scenario, event: &Event) {
    if let Kind::Refused { line, .. } = event.kind {
        eprintln!(
            "{}: line {line}: {}",
            file.display(),
            scenario.caption(event).unwrap_or_default()
        );
    }
}
