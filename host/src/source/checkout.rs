//! Which files of the checkout the host carries. The build script includes this file too.

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

/// Files, by their path with `/` between its parts.
pub type Files = BTreeMap<String, Vec<u8>>;

pub const PARTS: &[&str] = &[
    "Cargo.lock",
    "Cargo.toml",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "assets",
    "docs",
    "examples",
    "games",
    "host/build",
    "host/player",
    "host/render",
    "host/sound",
    "host/web",
    "plugin-api",
    "template",
];

pub fn read(root: &Path) -> io::Result<Files> {
    let mut files = Files::new();
    let mut pending = Vec::from_iter(PARTS.iter().map(ToString::to_string));
    while let Some(path) = pending.pop() {
        let place = root.join(&path);
        if place.is_dir() {
            for entry in place.read_dir()? {
                let name = entry?.file_name().to_string_lossy().into_owned();
                pending.extend(is_carried(&path, &name).then(|| format!("{path}/{name}")));
            }
        } else if place.is_file() {
            files.insert(path, std::fs::read(place)?);
        }
    }
    Ok(files)
}

fn is_carried(folder: &str, name: &str) -> bool {
    let is_for_tests = matches!(name, "benches" | "examples" | "tests");
    match folder {
        _ if name.starts_with('.') || name == "target" => false,
        "host/player" | "host/render" | "host/sound" => !is_for_tests,
        "docs" => name.ends_with(".md"),
        _ if folder.starts_with("plugin-api") && !folder.contains("/src") => !is_for_tests,
        _ => true,
    }
}
