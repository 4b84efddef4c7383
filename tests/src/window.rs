//! A host with a real window, on an X server of its own.

use crate::display::SCREEN;
use crate::{Display, eventually};
use image::{Rgb, RgbImage};
use serde_json::Value;
use std::fs::File;
use std::rc::Rc;

use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

/// Dropping it kills the host.
pub struct Window {
    host: Child,
    server: Rc<Display>,
    /// The X display's name.
    pub display: String,
    files: TempDir,
    events_taken: usize,
    lines_taken: usize,
}

impl Window {
    /// Starts a `jamjack` command, with `--events` if it plays games.
    pub fn open(command: Command) -> Self {
        Self::open_on(Rc::new(Display::start()), command)
    }

    pub fn open_on(server: Rc<Display>, mut command: Command) -> Self {
        let files = tempfile::tempdir().unwrap();
        let display = server.name.clone();
        if !command.get_args().any(|argument| argument == "view") {
            command.arg("--events").arg(files.path().join("events"));
        }
        command.env("DISPLAY", &display).stdin(Stdio::null());
        let host = command
            .stderr(File::create(files.path().join("stderr")).unwrap())
            .spawn()
            .unwrap();
        Self {
            host,
            server,
            display,
            files,
            events_taken: 0,
            lines_taken: 0,
        }
    }

    /// The host's process id.
    pub fn id(&self) -> u32 {
        self.host.id()
    }

    fn whole_lines(&self, file: &str) -> Vec<String> {
        let text = String::from_utf8_lossy(
            &std::fs::read(self.files.path().join(file)).unwrap_or_default(),
        )
        .into_owned();
        text.split_inclusive('\n')
            .filter_map(|line| line.strip_suffix('\n'))
            .map(String::from)
            .collect()
    }

    /// All that the host and its games have printed.
    pub fn stderr(&self) -> String {
        self.whole_lines("stderr").join("\n")
    }

    /// Every event so far.
    pub fn events(&self) -> Vec<Value> {
        self.whole_lines("events")
            .iter()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    /// Waits until `ready` gives a value. The host has to stay alive meanwhile.
    #[track_caller]
    pub fn until<T>(&mut self, what: &str, mut ready: impl FnMut(&Self) -> Option<T>) -> T {
        let outcome = eventually(|| {
            let ended = self.host.try_wait().unwrap().is_some();
            ready(self).map(Some).or(ended.then_some(None))
        });
        let Some(value) = outcome.flatten() else {
            let status = self.host.try_wait();
            let events = self.whole_lines("events");
            let events = events[events.len().saturating_sub(20)..].join("\n");
            panic!(
                "never saw {what}. The host's status: {status:?}\n{events}\n{}",
                self.stderr()
            );
        };
        value
    }

    /// Waits for the next event of this kind after the last that was waited for.
    #[track_caller]
    pub fn event(&mut self, kind: &str) -> Value {
        let find = |window: &Self| {
            let lines = window
                .whole_lines("events")
                .into_iter()
                .enumerate()
                .skip(window.events_taken);
            lines
                .map(|(index, line)| (index, serde_json::from_str::<Value>(&line).unwrap()))
                .find(|(_, event)| event["event"] == kind)
        };
        let (index, event) = self.until(&format!("the event {kind}"), find);
        self.events_taken = index + 1;
        event
    }

    /// Waits for the next printed line that holds `text`, after the last that was waited for.
    #[track_caller]
    pub fn line(&mut self, text: &str) -> String {
        let find = |window: &Self| {
            window
                .whole_lines("stderr")
                .into_iter()
                .enumerate()
                .skip(window.lines_taken)
                .find(|(_, line)| line.contains(text))
        };
        let (index, line) = self.until(&format!("a line with {text:?}"), find);
        self.lines_taken = index + 1;
        line
    }

    /// Has a [`Probe`](crate::Probe) print its build and its state, and returns that line.
    #[track_caller]
    pub fn probe(&mut self) -> String {
        self.xdotool("key Tab").line(" Probe {")
    }

    /// Sends real input, such as `key Down Return`, `keydown d` or `mousemove 10 20 click 1`.
    #[track_caller]
    pub fn xdotool(&mut self, arguments: &str) -> &mut Self {
        // SDL takes a press within 2 ms of the same key's release for the keyboard's own repeating.
        std::thread::sleep(std::time::Duration::from_millis(10));
        let status = Command::new("xdotool")
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .status();
        assert!(
            status
                .expect("xdotool is needed; `make test` installs it")
                .success(),
            "xdotool {arguments}"
        );
        self
    }

    /// Waits until the window has this title.
    #[track_caller]
    pub fn titled(&mut self, title: &str) -> &mut Self {
        self.until(&format!("the title {title:?}"), |window| {
            window.server.titles().contains(&title.into()).then_some(())
        });
        self
    }

    /// Waits for a second in which the host uses almost no processor time: a thirtieth of a core.
    #[track_caller]
    pub fn rests(&mut self) -> &mut Self {
        let hundredths = |window: &Self| -> Option<u64> {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", window.id())).ok()?;
            stat.rsplit(')')
                .next()?
                .split(' ')
                .skip(12)
                .take(2)
                .map(|time| time.parse::<u64>().ok())
                .sum()
        };
        self.until("a rest", |window| {
            let before = hundredths(window)?;
            std::thread::sleep(std::time::Duration::from_secs(1));
            (hundredths(window)? - before <= 3).then_some(())
        });
        self
    }

    /// What is on the screen.
    pub fn screen(&self) -> RgbImage {
        self.server.screen()
    }

    /// Waits until the middle of the screen has this colour.
    #[track_caller]
    pub fn shows(&mut self, color: u32) {
        let [_, wanted @ ..] = color.to_be_bytes();
        let middle = |window: &Self| *window.screen().get_pixel(SCREEN.0 / 2, SCREEN.1 / 2);
        self.until(&format!("the colour {color:06x}"), |window| {
            (middle(window) == Rgb(wanted)).then_some(())
        });
    }

    /// The host's child processes.
    pub fn children(&self) -> Vec<u32> {
        let pids = std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|entry| entry.file_name().to_str()?.parse().ok());
        pids.filter(|&pid| status_field(pid, "PPid") == Some(self.id().into()))
            .collect()
    }

    /// The host's private memory in kB, its open descriptors and its children.
    pub fn footprint(&self) -> (u64, usize, usize) {
        let descriptors = std::fs::read_dir(format!("/proc/{}/fd", self.id()))
            .unwrap()
            .count();
        (
            status_field(self.id(), "RssAnon").unwrap(),
            descriptors,
            self.children().len(),
        )
    }

    /// The most memory that the host has had, in kB.
    pub fn peak_memory(&self) -> u64 {
        status_field(self.id(), "VmHWM").unwrap()
    }

    /// Sends the host a signal, such as `TERM`, which is like closing the window. Returns its exit status.
    #[track_caller]
    pub fn end_with(&mut self, signal: &str) -> Option<i32> {
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill -{signal} {}", self.id()))
                .status()
                .unwrap()
                .success()
        );
        self.end()
    }

    /// Waits for the host to end, and returns its exit status.
    #[track_caller]
    pub fn end(&mut self) -> Option<i32> {
        eventually(|| self.host.try_wait().unwrap())
            .expect("the host does not end")
            .code()
    }
}

fn status_field(pid: u32, field: &str) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

impl Drop for Window {
    fn drop(&mut self) {
        _ = self.host.kill().and_then(|()| self.host.wait());
    }
}
