//! The `jamjack` command, run as a user runs it, with a home of its own.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

const TIMEOUT: Duration = Duration::from_secs(600);

pub struct Home(TempDir);

impl Home {
    pub fn new() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.0.path().join(relative)
    }

    pub fn jamjack(&self) -> Result<Command> {
        let mut command = Command::new(std::env::current_exe()?.with_file_name("jamjack"));
        command
            .env("JAMJACK_HOME", self.0.path())
            .env("SDL_AUDIODRIVER", "dummy");
        Ok(command)
    }

    /// Starts a command that opens a window.
    pub fn open(&self, arguments: &[&str]) -> Result<Host> {
        let events = self.path("events");
        std::fs::write(&events, "")?;
        let process = self
            .jamjack()?
            .args(arguments)
            .arg("--events")
            .arg(&events)
            .stderr(Stdio::null())
            .spawn()?;
        Ok(Host { process, events })
    }
}

/// How long a command takes to succeed.
pub fn time(command: &mut Command) -> Result<Duration> {
    let began = Instant::now();
    let output = command.output()?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(began.elapsed())
}

/// Dropping it closes the window.
pub struct Host {
    process: Child,
    events: PathBuf,
}

impl Host {
    /// Waits for an event of this kind, after `skipped` others.
    pub fn event(&mut self, kind: &str, skipped: usize) -> Result<Value> {
        self.until(|events| {
            Ok(events
                .iter()
                .filter(|event| event["event"] == kind)
                .nth(skipped)
                .cloned())
        })
    }

    /// Waits until `ready`, which is shown the events so far, gives a value.
    pub fn until<T>(&mut self, mut ready: impl FnMut(&[Value]) -> Result<Option<T>>) -> Result<T> {
        let began = Instant::now();
        loop {
            let log = std::fs::read_to_string(&self.events)?;
            if let Some(value) = ready(&Vec::from_iter(log.lines().flat_map(serde_json::from_str)))?
            {
                return Ok(value);
            }
            let well = self.process.try_wait()?.is_none() && !log.contains("build_failed");
            ensure!(
                well && began.elapsed() < TIMEOUT,
                "jamjack has failed:\n{log}"
            );
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Presses a key in the window, by xdotool's name for it.
pub fn press(key: &str) -> Result<()> {
    time(Command::new("xdotool").args(["key", key]))
        .map(drop)
        .context("xdotool is needed")
}
