//! An X server with nothing else on it.

use image::RgbImage;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use tempfile::TempDir;

pub(crate) const SCREEN: (u32, u32) = (1280, 720);

/// Dropping it ends the server.
pub struct Display {
    pub name: String,
    server: Child,
    files: TempDir,
}

impl Display {
    pub fn start() -> Self {
        let files = tempfile::tempdir().unwrap();
        let server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-nolisten",
                "tcp",
                "-noreset",
                "-screen",
                "0",
            ])
            .arg(format!("{}x{}x24", SCREEN.0, SCREEN.1))
            .arg("-fbdir")
            .arg(files.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let mut server = server.expect("Xvfb is needed; `make test` installs it");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next();
        Self {
            name: format!(":{}", number.unwrap().unwrap()),
            server,
            files,
        }
    }

    /// What is on the screen.
    pub fn screen(&self) -> RgbImage {
        // An XWD file ends with its pixels, as blue, green, red and a spare byte.
        let dump = std::fs::read(self.files.path().join("Xvfb_screen0")).unwrap();
        let pixels = &dump[dump.len() - (SCREEN.0 * SCREEN.1 * 4) as usize..];
        let rgb = pixels
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[blue, green, red, _]| [red, green, blue]);
        RgbImage::from_vec(SCREEN.0, SCREEN.1, rgb.collect()).unwrap()
    }

    /// The titles of its windows.
    pub fn titles(&self) -> Vec<String> {
        let mut xdotool = Command::new("xdotool");
        xdotool.args(["search", "--name", ".", "getwindowname", "%@"]);
        let found = xdotool.env("DISPLAY", &self.name).output().unwrap();
        String::from_utf8_lossy(&found.stdout)
            .lines()
            .map(String::from)
            .collect()
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // Asked nicely, the server removes its socket.
        _ = Command::new("sh")
            .arg("-c")
            .arg(format!("kill {}", self.server.id()))
            .status();
        _ = self.server.wait();
    }
}
