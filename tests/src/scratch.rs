//! A folder to work in, with a Jamjack home of its own.

use crate::{Window, built, checkout};
use image::RgbImage;
use serde_json::Value;
use std::ffi::OsString;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// Its name has a space and an accent, so every test shows that those work.
pub struct Scratch(TempDir);

/// How a command ended.
#[derive(Debug)]
pub struct Outcome {
    /// `None` if a signal ended it.
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    /// Runs a command to its end.
    pub fn of(mut command: Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// What it printed, which has to be JSON from a success.
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// Checks the exit status, and that standard error holds each of `texts`.
    #[track_caller]
    pub fn expect(&self, status: i32, texts: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        for text in texts {
            assert!(
                self.stderr.contains(text),
                "{text:?} is not in:\n{}",
                self.stderr
            );
        }
    }
}

impl Default for Scratch {
    fn default() -> Self {
        Self(TempDir::with_prefix("jam é ").unwrap())
    }
}

impl Scratch {
    /// A path inside it. The Jamjack home is `home`.
    pub fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(relative)
    }

    /// Writes a file in place, making its folder.
    pub fn write(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(relative);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// Writes a file beside its place and renames it there, as careful editors do.
    pub fn replace(&self, relative: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(relative);
        std::fs::rename(self.write(path.with_file_name(".saving"), content), path).unwrap();
    }

    pub fn read(&self, relative: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.path(relative)).unwrap_or_default()
    }

    pub fn picture(&self, relative: impl AsRef<Path>) -> RgbImage {
        image::open(self.path(relative)).unwrap().into_rgb8()
    }

    /// Puts a 160x90 pixel-art game in the library.
    pub fn install(&self, id: &str, library: &[u8]) {
        self.write(format!("home/games/{id}/game.ron"), manifest(id));
        std::fs::create_dir_all(self.asset(id, "")).unwrap();
        self.replace(self.library(id), library);
    }

    /// Writes `NAME.jam`, with a 160x90 game called Probe in it.
    pub fn pack(&self, name: &str, id: &str, library: &[u8]) {
        let mut pack = zip::ZipWriter::new(File::create(self.path(format!("{name}.jam"))).unwrap());
        let manifest = format!("Game(format: 1, id: \"{id}\", title: \"Probe\", size: (160, 90))");
        let library_path = format!("lib/{}/game.so", built().target);
        let stored = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        for (path, bytes) in [("game.ron", manifest.as_bytes()), (&library_path, library)] {
            pack.start_file(path, stored).unwrap();
            pack.write_all(bytes).unwrap();
        }
        pack.finish().unwrap();
    }

    /// Puts one of examples/ in the library, as it was built with the workspace.
    pub fn install_example(&self, id: &str) {
        let source = checkout().join("examples").join(id);
        let library = format!("lib{}.so", id.replace('-', "_"));
        self.install(id, &std::fs::read(built().folder.join(library)).unwrap());
        self.write(
            format!("home/games/{id}/game.ron"),
            std::fs::read(source.join("game.ron")).unwrap(),
        );
        if source.join("assets").is_dir() {
            let copied = Command::new("cp")
                .arg("-r")
                .arg(source.join("assets/."))
                .arg(self.asset(id, ""))
                .status();
            assert!(copied.unwrap().success());
        }
    }

    /// The path of an installed game's library.
    pub fn library(&self, id: &str) -> PathBuf {
        self.path(format!("home/games/{id}/lib/{}/game.so", built().target))
    }

    /// The path of an installed game's asset.
    pub fn asset(&self, id: &str, file: &str) -> PathBuf {
        self.path(format!("home/games/{id}/assets/{file}"))
    }

    /// Writes a cargo project into the folder `id`. Projects share a target folder, so ids must differ
    /// between tests. `dependencies` is added to Cargo.toml.
    pub fn project(&self, id: &str, source: &str, dependencies: &str) {
        let sdk = checkout().join("plugin-api");
        let cargo = format!(
            "[package]\nname = \"{id}\"\nedition = \"2024\"\n[lib]\ncrate-type = [\"cdylib\"]\n[workspace]\n\
            [profile.dev]\ndebug = \"line-tables-only\"\n[profile.dev.package.\"*\"]\ndebug = false\n\
            [dependencies]\njamjack-api.path = {sdk:?}\nserde = \"1\"\n{dependencies}"
        );
        self.write(format!("{id}/Cargo.toml"), cargo);
        self.write(
            format!("{id}/Cargo.lock"),
            std::fs::read(checkout().join("Cargo.lock")).unwrap(),
        );
        self.write(format!("{id}/game.ron"), manifest(id));
        self.write(format!("{id}/src/lib.rs"), source);
        std::fs::create_dir_all(self.path(id).join("assets")).unwrap();
    }

    /// As [`project`](Self::project), with an empty library, which is no game but builds at once.
    pub fn empty_project(&self, id: &str) {
        let cargo = format!(
            "[package]\nname = \"{id}\"\nedition = \"2024\"\n[lib]\ncrate-type = [\"cdylib\"]\n[workspace]\n"
        );
        self.write(format!("{id}/Cargo.toml"), cargo);
        self.write(format!("{id}/game.ron"), manifest(id));
        self.write(format!("{id}/src/lib.rs"), "// Nothing yet.");
        std::fs::create_dir_all(self.path(id).join("assets")).unwrap();
    }

    /// A program to run here, with this home, no display or sound, and the projects' target folder. Its
    /// `rustup` refuses everything. Cargo and rustc are the real one's proxies, under names of their own.
    pub fn program(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command
            .current_dir(self.0.path())
            .env("JAMJACK_HOME", self.path("home"))
            .env("SDL_AUDIODRIVER", "dummy");
        command
            .env(
                "CARGO_TARGET_DIR",
                built().folder.with_file_name("projects"),
            )
            .env("CARGO_NET_OFFLINE", "true");
        let refusing = checkout().join("tests/fixtures/stand-ins/refusing");
        command
            .env("PATH", path_with(&refusing))
            .env("RUSTUP_AUTO_INSTALL", "0")
            .env_remove("JAMJACK_WEB_PLAYER");
        // `cargo test` sets the last two, and would lead a game's build astray.
        [
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "SDL_VIDEODRIVER",
            "LD_LIBRARY_PATH",
            "CARGO",
        ]
        .iter()
        .fold(&mut command, Command::env_remove);
        command
    }

    /// `jamjack` with these arguments, which are split at spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(built().folder.join("jamjack"));
        command.args(arguments.split_whitespace());
        command
    }

    /// Runs `jamjack` to its end.
    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(self.command(arguments))
    }

    /// Starts `jamjack` on a display of its own.
    pub fn open(&self, arguments: &str) -> Window {
        Window::open(self.command(arguments))
    }
}

/// `PATH`, with `first` before the rest.
pub fn path_with(first: &Path) -> OsString {
    let rest = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths(
        [first.into()]
            .into_iter()
            .chain(std::env::split_paths(&rest)),
    )
    .unwrap()
}

fn manifest(id: &str) -> String {
    format!("Game(format: 1, id: \"{id}\", title: \"{id}\", size: (160, 90), pixel_art: true)")
}
