//! The JVMs that run brokers and consumers. None outlives the recorder.

use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Instant;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Makes every run unwind, which kills its JVMs and removes its files.
pub fn interrupt() {
    INTERRUPTED.store(true, Ordering::Relaxed);
}

pub(super) fn check_interrupt() -> Result<()> {
    ensure!(!INTERRUPTED.load(Ordering::Relaxed), "interrupted");
    Ok(())
}

fn recorder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("recorder")
}

/// Fetches Kafka, then compiles and lints the Java side.
pub fn build_recorder() -> Result<()> {
    let mut maven = Command::new("mvn");
    maven
        .args([
            "--quiet",
            "--batch-mode",
            "compile",
            "dependency:copy-dependencies",
            "checkstyle:check",
        ])
        .current_dir(recorder());
    let status = maven.status().context("cannot run mvn; install Maven and Java 17 or later")?;
    ensure!(
        status.success(),
        "the recorder did not build; it needs Java 17 or later, and Maven Central"
    );
    Ok(())
}

/// A line from a JVM, and when it came.
pub(super) type Heard = (Instant, String);

pub(super) struct Host(Child);

impl Host {
    pub fn spawn(heap_megabytes: usize, errors: &File, lines: Sender<Heard>) -> Result<Self> {
        let target = recorder().join("target");
        let mut child = Command::new("java")
            // Many short-lived JVMs share few cores, so starting fast matters more than running fast.
            .args([
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-XX:-UsePerfData",
                "-XX:+UnlockDiagnosticVMOptions",
                "-XX:-BytecodeVerificationRemote",
                "-Dfile.encoding=UTF-8",
            ])
            .arg(format!("-Xmx{heap_megabytes}m"))
            .arg("-cp")
            .arg(format!("{0}/lib/*:{0}/classes", target.display()))
            .arg("groupsim.recorder.Host")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(errors.try_clone()?)
            // If the recorder is killed, the kernel hangs up on a stopped process in an orphaned group.
            .process_group(0)
            .spawn()
            .context("cannot run java; install Java 17 or later")?;
        let output = BufReader::new(child.stdout.take().expect("it was piped"));
        std::thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| lines.send((Instant::now(), line)))
        });
        Ok(Self(child))
    }

    pub fn tell(&self, words: &[&str]) -> Result<()> {
        let mut input = self.0.stdin.as_ref().expect("it was piped");
        input
            .write_all((words.join("\t") + "\n").as_bytes())
            .context("a JVM of the recorder has died")
    }

    pub fn signal(&self, name: &str) -> Result<()> {
        let script = format!("kill -s {name} {}", self.0.id());
        if !Command::new("sh").args(["-c", &script]).status()?.success() {
            bail!("cannot send SIG{name} to a consumer's JVM");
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
