//! The processes that run brokers and consumers. None outlives the recorder.

use super::recorders;
use anyhow::{Context, Result, bail, ensure};
use groupsim_core::Client;
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Instant;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes every run unwind, which kills its hosts and removes its files.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

pub(super) fn check_interrupt() -> Result<()> {
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
    Ok(())
}

/// A line from a host, and when it came.
pub(super) type Heard = (Instant, String);

/// Where the hosts of one scenario write.
pub(super) struct Outlets {
    pub lines: Sender<Heard>,
    pub errors: File,
    /// The folder for the logs that brokers and clients usually write, if those are kept.
    pub logs: Option<PathBuf>,
}

impl Outlets {
    /// Several hosts may add to one, and it can be emptied meanwhile.
    pub fn log(&self, name: &str) -> Result<Option<File>> {
        let open = |folder: &PathBuf| {
            let path = folder.join(format!("{name}.log"));
            let file = File::options().create(true).append(true).open(&path);
            file.with_context(|| path.display().to_string())
        };
        self.logs.as_ref().map(open).transpose()
    }
}

pub(super) struct Host(Child);

impl Host {
    pub fn for_brokers(heap_megabytes: usize, outlets: &Outlets) -> Result<Self> {
        let java = recorders::java(heap_megabytes, outlets.logs.is_some(), &[]);
        Self::spawn(java, outlets, None, outlets.log("brokers")?)
    }

    pub fn for_java_consumers(heap_megabytes: usize, outlets: &Outlets) -> Result<Self> {
        let routes = outlets.logs.iter().flat_map(|folder| {
            [
                "-Dorg.slf4j.simpleLogger.logFile=System.err".into(),
                format!("-Dgroupsim.logs={}", folder.display()),
            ]
        });
        let java =
            recorders::java(heap_megabytes, outlets.logs.is_some(), &routes.collect::<Vec<_>>());
        Self::spawn(java, outlets, None, None)
    }

    /// One process of a consumer that has another client. It reports `ready`.
    pub fn for_consumer(client: Client, log_name: &str, outlets: &Outlets) -> Result<Self> {
        Self::spawn(recorders::of(client)?, outlets, outlets.log(log_name)?, None)
    }

    fn spawn(
        mut command: Command,
        outlets: &Outlets,
        errors: Option<File>,
        mut copy: Option<File>,
    ) -> Result<Self> {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(errors.map_or_else(|| outlets.errors.try_clone(), Ok)?)
            // If the recorder is killed, the kernel hangs up on a stopped process in an orphaned group.
            .process_group(0)
            .spawn()
            .with_context(|| format!("cannot run {}", command.get_program().display()))?;
        let output = BufReader::new(child.stdout.take().expect("it was piped"));
        let lines = outlets.lines.clone();
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| {
                if let Some(file) = copy.as_mut().filter(|_| line != "ready") {
                    file.write_all(format!("{line}\n").as_bytes())?;
                }
                anyhow::Ok(lines.send((Instant::now(), line))?)
            })
        });
        Ok(Self(child))
    }

    pub fn tell(&self, words: &[&str]) -> Result<()> {
        let mut input = self.0.stdin.as_ref().expect("it was piped");
        input
            .write_all((words.join("\t") + "\n").as_bytes())
            .context("a process of the recorder has died")
    }

    pub fn signal(&self, name: &str) -> Result<()> {
        let script = format!("kill -s {name} {}", self.0.id());
        if !Command::new("sh").args(["-c", &script]).status()?.success() {
            bail!("cannot send SIG{name} to a consumer's process");
        }
        Ok(())
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        // Either fails only if the process is gone already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
