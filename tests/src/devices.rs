//! A host with pads, and with files dropped on it.

use crate::{Scratch, Window, compile};
use std::fs::File;
use std::io::Write;
use std::process::Command;
use std::sync::LazyLock;

/// Gives commands to `fixtures/devices.rs` inside a host.
pub struct Devices(File);

impl Devices {
    /// As [`Scratch::open`].
    pub fn open(scratch: &Scratch, arguments: &str) -> (Window, Self) {
        static LIBRARY: LazyLock<Vec<u8>> =
            LazyLock::new(|| compile(include_str!("../fixtures/devices.rs")));
        let mut command = preloading(scratch, arguments, &LIBRARY);
        let commands = File::create(scratch.path("devices")).unwrap();
        command.env("DEVICES", scratch.path("devices"));
        (Window::open(command), Self(commands))
    }

    /// Waits until the host has taken it: `plug NAME`, `plug-unknown NAME`, `unplug NAME`,
    /// `tap NAME BUTTON...`, `tilt NAME AXIS VALUE`, `drop PATH`, `drop-latin1 PATH`,
    /// `oddities NAME`, or `await input-method|screensaver on|off`.
    #[track_caller]
    pub fn send(&mut self, window: &mut Window, command: &str) {
        let done = |window: &Window| window.stderr().matches("done: ").count();
        let before = done(window);
        self.0.write_all(format!("{command}\n").as_bytes()).unwrap();
        window.until(command, |window| (done(window) > before).then_some(()));
    }
}

/// `jamjack` with a library loaded into it, though not into its workers.
pub fn preloading(scratch: &Scratch, arguments: &str, library: &[u8]) -> Command {
    scratch.replace("preloaded.so", library);
    let mut command = scratch.command(arguments);
    // Relative, because the list is split at spaces.
    command.env("LD_PRELOAD", "./preloaded.so");
    command
}
