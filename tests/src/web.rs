//! Stand-ins for a wasm toolchain and for the web player, so that the tools that make pages need neither.

use crate::scratch::path_with;
use crate::{Outcome, Scratch, checkout};
use serde_json::Value;
use std::fs::File;
use std::io::Write;
use std::process::Command;
use zip::write::SimpleFileOptions;

const TEMPLATE: &str = "<title>{{title}}</title><meta content=\"{{description}}\">{{preload}}\
    <script id=\"site\">{{site}}</script><script src=\"{{player}}/shell.js\"></script>";
const CALLS: &str = "buffer create start restore update draw snapshot replace_saves forget_assets";

/// A module with a game's exports, which imports these functions. `note` tells one from another.
pub fn game_module(imports: &[(&str, &str)], note: &str) -> Vec<u8> {
    let sized = |bytes: &[u8]| {
        let length = [bytes.len() as u8 | 0x80, (bytes.len() >> 7) as u8];
        [&length, bytes].concat()
    };
    let name = |text: &str| sized(text.as_bytes());
    let list = |items: Vec<Vec<u8>>| [vec![items.len() as u8], items.concat()].concat();
    let section = |id: u8, bytes: &[u8]| [vec![id], sized(bytes)].concat();
    let function = imports.len() as u8;
    let imports = imports
        .iter()
        .map(|(module, field)| [name(module), name(field), vec![0, 0]].concat());
    let exports = CALLS
        .split(' ')
        .map(|call| [name(&format!("game.1.{call}")), vec![0, function]].concat())
        .chain([[name("memory"), vec![2, 0]].concat()]);
    [
        b"\0asm\x01\0\0\0".into(),
        // One type, one function of it, one memory, and that function's empty body.
        section(1, &[1, 0x60, 0, 0]),
        section(2, &list(imports.collect())),
        section(3, &[1, 0]),
        section(5, &[1, 0, 1]),
        section(7, &list(exports.collect())),
        section(10, &[1, 2, 0, 0x0b]),
        section(0, &name(note)),
    ]
    .concat()
}

/// The JSON in a page that was made from the stand-in player.
pub fn site_of(page: &str) -> Value {
    let (_, rest) = page.split_once("<script id=\"site\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

impl Scratch {
    /// With a player in `stand-in/player`, and the wasm target. What is run is logged in `stand-in/log`.
    pub fn for_web() -> Self {
        let scratch = Self::default();
        scratch.write("stand-in/player/index.html", TEMPLATE);
        for file in [
            "shell.js",
            "images.wasm",
            "maps.wasm",
            "recordings.wasm",
            "sequences.wasm",
            "notices.txt",
        ] {
            scratch.write(format!("stand-in/player/{file}"), file);
        }
        std::fs::create_dir(scratch.path("stand-in/wasm32-unknown-unknown")).unwrap();
        scratch
    }

    /// As [`empty_project`](Self::empty_project). The stand-in cargo builds it as its `src/game.wasm`.
    pub fn web_project(&self, id: &str) {
        self.empty_project(id);
        self.write(format!("{id}/src/game.wasm"), game_module(&[], id));
    }

    /// Writes `NAME.jam`, with a game.wasm, no native library, and these files besides or in their place.
    pub fn web_pack(&self, name: &str, id: &str, files: &[(&str, &[u8])]) {
        let manifest = format!("Game(format: 1, id: {id:?}, title: {id:?}, size: (160, 90))");
        let module = game_module(&[("host.1", "tick_done"), ("touch.1", "count")], name);
        let mut contents = std::collections::BTreeMap::from([
            ("game.ron", manifest.as_bytes()),
            ("lib/wasm32-unknown-unknown/game.wasm", &module),
        ]);
        contents.extend(files.iter().copied());
        let mut pack = zip::ZipWriter::new(File::create(self.path(format!("{name}.jam"))).unwrap());
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        for (path, bytes) in contents {
            pack.start_file(path, stored).unwrap();
            pack.write_all(bytes).unwrap();
        }
        pack.finish().unwrap();
    }

    /// As [`command`](Self::command), with the stand-ins.
    pub fn web_command(&self, arguments: &str) -> Command {
        let tools = checkout().join("tests/fixtures/stand-ins/wasm");
        // Only rustup is put on PATH, since the other two look there for the real ones.
        let bin = self.path("stand-in/bin");
        std::fs::create_dir_all(&bin).unwrap();
        if !bin.join("rustup").exists() {
            std::os::unix::fs::symlink(tools.join("rustup"), bin.join("rustup")).unwrap();
        }
        let mut command = self.command(arguments);
        command
            .env("PATH", path_with(&bin))
            .env("CARGO", tools.join("cargo"))
            .env("RUSTC", tools.join("rustc"))
            .env("STAND_IN", self.path("stand-in"))
            .env("JAMJACK_WEB_PLAYER", self.path("stand-in/player"));
        command
    }

    /// As [`run`](Self::run), with the stand-ins.
    pub fn run_web(&self, arguments: &str) -> Outcome {
        Outcome::of(self.web_command(arguments))
    }
}
