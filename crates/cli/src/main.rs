//! `groupsim`: runs and checks scenarios in a terminal.

use anyhow::{Context, Result, anyhow};
use clap::{Parser, Subcommand, builder::PossibleValuesParser, builder::TypedValueParser};
use groupsim_core::Rules;
use groupsim_core::internal::language::{self, Plan};
use groupsim_core::internal::trace::{Event, Kind};
use groupsim_core::internal::vocabulary::time::{self, Millis};
use groupsim_core::internal::{teaching, vocabulary::limits, words, world::World};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;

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
        #[arg(long, value_name = "TIME", value_parser = language::duration)]
        until: Option<Millis>,
        /// Runs under these rules instead of the file's
        #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Rules::NAMES).try_map(|name| Rules::named(&name).ok_or("unknown model")))]
        model: Option<Rules>,
        /// Prints only the final facts, as one JSON document
        #[arg(long)]
        json: bool,
    },
    /// Prints each unmet `expect`, and exits with 1 if there is one
    Check {
        /// .sim files, or - for standard input
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

const UNMET: u8 = 1;
const UNREADABLE: u8 = 2;

fn main() -> ExitCode {
    ExitCode::from(match Arguments::parse().command {
        Command::Run { file, until, model, json } => status(&file, run(&file, until, model, json)),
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

fn load(file: &Path) -> Result<Plan> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(limits::SCENARIO_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    anyhow::ensure!(
        bytes.len() <= limits::SCENARIO_BYTES,
        "the scenario is past the limit of {} bytes (1 MB)",
        limits::SCENARIO_BYTES
    );
    let text = String::from_utf8(bytes).context("save the file as UTF-8 text")?;
    language::parse(&text).map_err(|error| anyhow!(error))
}

fn run(file: &Path, until: Option<Millis>, model: Option<Rules>, json: bool) -> Result<u8> {
    let plan = load(file)?;
    let plan = Arc::new(plan.with_rules(model.unwrap_or(plan.rules)));
    let mut world = World::new(plan.clone());
    let (mut out, mut written) = (BufWriter::new(io::stdout().lock()), Ok(()));
    world.play(until.unwrap_or(plan.default_end()), &mut |event| {
        if json {
            warn_if_refused(file, &plan, &event);
        } else if written.is_ok()
            && let Some(line) = words::log_line(&plan, &event)
        {
            written = out.write_all(line.printed(event.at).as_bytes());
        }
    })?;
    written?;
    if json {
        writeln!(out, "{}", serde_json::to_string_pretty(&world.facts())?)?;
    } else {
        write!(out, "\nAt {}:\n{}", time::stamp(world.now()), world.facts())?;
    }
    out.flush()?;
    Ok(0)
}

fn check(file: &Path) -> Result<u8> {
    let plan = Arc::new(load(file)?);
    let unmet = teaching::unmet(&plan, &mut |event| warn_if_refused(file, &plan, &event))?;
    let report: String =
        unmet.iter().map(|unmet| format!("{}: {unmet}\n", file.display())).collect();
    // The status must say "unmet" even if nobody reads the report.
    let _ = io::stdout().write_all(
        if unmet.is_empty() { format!("{}: ok\n", file.display()) } else { report }.as_bytes(),
    );
    Ok(if unmet.is_empty() { 0 } else { UNMET })
}

fn warn_if_refused(file: &Path, plan: &Plan, event: &Event) {
    if let Kind::Refused { line, action, why } = &event.kind {
        eprintln!("{}: line {line}: {}", file.display(), words::refusal(plan, action, *why));
    }
}
