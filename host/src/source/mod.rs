//! The source that the host carries: the SDK, which is on no registry, its manual and examples, the
//! template, the included games and the web player.

mod checkout;
pub mod included;
mod manual;
pub mod web_player;

pub use checkout::Files;
pub use manual::drop_dead_links;

use anyhow::{Context, Result, anyhow};
use std::path::Path;
use xxhash_rust::xxh3::Xxh3;

/// Each file's path and then its bytes, each after its length as a little-endian `u32`, all deflated.
const ARCHIVE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/source.deflate"));

pub struct Source(Files);

impl Source {
    pub fn load() -> Result<Self> {
        if let Some(root) = option_env!("JAMJACK_CHECKOUT") {
            let files = checkout::read(Path::new(root))
                .ok()
                .filter(|files| files.contains_key("Cargo.toml"));
            return files
                .map(Self)
                .with_context(|| format!("this debug build needs its checkout, {root}"));
        }
        let archive = miniz_oxide::inflate::decompress_to_vec(ARCHIVE)
            .map_err(|error| anyhow!("this copy of jamjack is damaged: {error}"))?;
        let mut rest = &archive[..];
        let mut field = || {
            let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
            rest.split_off(..length as usize)
        };
        let files = std::iter::from_fn(|| {
            Some((String::from_utf8_lossy(field()?).into(), field()?.into()))
        });
        Ok(Self(files.collect()))
    }

    pub fn text(&self, path: &str) -> Result<&str> {
        Ok(str::from_utf8(self.0.get(path).with_context(|| {
            format!("this host carries no {path}")
        })?)?)
    }

    /// The files whose paths start with `from`, with `to` in its place.
    pub fn moved(&self, from: &str, to: &str) -> Files {
        let moved = |(path, bytes): (&String, &Vec<u8>)| {
            Some((format!("{to}{}", path.strip_prefix(from)?), bytes.clone()))
        };
        self.0.iter().filter_map(moved).collect()
    }

    /// The manual's pages, and the examples that they lead to.
    pub fn manual(&self) -> Files {
        ["docs/", "examples/"]
            .into_iter()
            .flat_map(|folder| self.moved(folder, folder))
            .collect()
    }

    /// The ids of the included games.
    pub fn games(&self) -> Vec<&str> {
        self.0
            .keys()
            .filter_map(|path| path.strip_prefix("games/")?.strip_suffix("/game.ron"))
            .collect()
    }

    /// The SDK as a workspace of its own, which its crates and `members` inherit their settings from.
    pub fn workspace(&self, members: &[&str]) -> Result<Files> {
        let mut files = self.moved("plugin-api/", "plugin-api/");
        without_tests(&mut files);
        let inherited = tables(self.text("Cargo.toml")?, |name| {
            name.starts_with("workspace.")
                || matches!(name, "profile.release" | "profile.release.package")
        });
        let root = format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n\n{inherited}");
        files.insert("Cargo.toml".into(), root.into());
        Ok(files)
    }
}

/// Takes out of each Cargo.toml what only its tests and benchmarks need.
fn without_tests(files: &mut Files) {
    for (_, bytes) in files
        .iter_mut()
        .filter(|(path, _)| path.ends_with("/Cargo.toml"))
    {
        let for_tests =
            |name: &str| matches!(name, "dev-dependencies" | "bench" | "example" | "test");
        *bytes = tables(&String::from_utf8_lossy(bytes), |name| !for_tests(name)).into();
    }
}

/// Some tables of one of our own TOML files, in which only a table's header starts a line with a bracket.
pub fn tables(toml: &str, wanted: impl Fn(&str) -> bool) -> String {
    let mut inside = false;
    let lines = toml.split_inclusive('\n').filter(|line| {
        if line.starts_with('[') {
            inside = wanted(line.trim_end().trim_matches(['[', ']']));
        }
        inside && !line.starts_with('#')
    });
    lines.collect()
}

/// Writes files below a folder. It overwrites nothing.
pub fn write(files: &Files, folder: &Path) -> Result<()> {
    for (name, bytes) in files {
        let path = folder.join(name);
        let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        made.and_then(|()| {
            std::io::Write::write_all(&mut std::fs::File::create_new(&path)?, bytes)
        })
        .with_context(|| format!("{} could not be written", path.display()))?;
    }
    Ok(())
}

/// A name for these files, which changes whenever any of them does.
pub fn hash(files: &Files) -> String {
    let mut hash = Xxh3::new();
    for field in files
        .iter()
        .flat_map(|(path, bytes)| [path.as_bytes(), bytes])
    {
        hash.update(&(field.len() as u64).to_le_bytes());
        hash.update(field);
    }
    format!("{:016x}", hash.digest())
}

/// Removes the folders beside `place`, which other hosts built. Hidden ones are still being built.
fn remove_others(place: &Path) -> Result<()> {
    for entry in place.parent().unwrap_or(place).read_dir()?.flatten() {
        if entry.path() != place && !entry.file_name().to_string_lossy().starts_with('.') {
            _ = std::fs::remove_dir_all(entry.path());
        }
    }
    Ok(())
}
