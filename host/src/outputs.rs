//! Vets the files that a command is asked to write, before it does any work.

use crate::project;
use anyhow::{Context, Result, bail, ensure};
use jamjack_assets::{manifest, strip_extension};
use jamjack_native::game_files::GameFiles;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf, is_separator};
use walkdir::WalkDir;

/// Files with these names are a project's source wherever they are.
const SOURCE_NAMES: [&str; 3] = [manifest::FILE, "Cargo.toml", "Cargo.lock"];
/// Within a project, so are those with these extensions, and all that is in these places.
const SOURCE_EXTENSIONS: [&str; 2] = ["toml", "md"];
const SOURCE_PLACES: [&str; 5] = ["src", "sdk", ".cargo", ".git", ".gitignore"];
/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// What an output holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Replay,
    Screenshot,
    State,
    Wav,
    Events,
    Pack,
}

impl Kind {
    fn option(self) -> &'static str {
        match self {
            Self::Replay => "--record",
            Self::Screenshot => "--screenshot",
            Self::State => "--state",
            Self::Wav => "--wav",
            Self::Events => "--events",
            Self::Pack => "--output",
        }
    }

    /// Whether `file` is one that this output is there to make again, such as the demo or the cover.
    fn renews(self, file: &Path) -> bool {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let stem = |extension| strip_extension(&name, extension);
        match self {
            Self::Replay => stem("replay.ron").is_some(),
            Self::Screenshot => stem("png") == Some(manifest::COVER),
            Self::Events => stem("jsonl").or(stem("log")).is_some(),
            Self::Pack => stem("jam").or(stem("zip")).is_some(),
            Self::State | Self::Wav => false,
        }
    }

    /// The others are written beside the file, and renamed over it.
    fn writes_in_place(self) -> bool {
        matches!(self, Self::Wav | Self::Events)
    }
}

/// Refuses an output that would replace an input, a file of `game`, any project's source or another output,
/// by whatever name. Then proves that each can be written, and makes its folder.
///
/// `inputs` are the files and source folders that the command reads. Those that do not exist are passed over.
pub fn check(
    outputs: &[(Kind, Option<&Path>)],
    game: Option<&GameFiles>,
    inputs: &[&Path],
) -> Result<()> {
    let mut inputs = inputs.to_vec();
    if let Some(game) = game {
        inputs.extend([&*game.library, &game.assets]);
    }
    let assets = game.map(|game| resolve(&game.assets)).transpose()?;
    let mut files: Vec<(Kind, &Path, PathBuf)> = Vec::new();
    for &(kind, path) in outputs {
        let Some(path) = path.filter(|path| !is_stream(path)) else {
            continue;
        };
        let label = format!("{} {}", kind.option(), path.display());
        let file = resolve(path).with_context(|| label.clone())?;
        ensure!(
            !file.is_dir() && !path.to_string_lossy().ends_with(is_separator),
            "{label} is a folder; name a file"
        );
        if let Some((other, ..)) = files.iter().find(|(.., other)| is_same(other, &file)) {
            bail!(
                "{label} is the file that {} writes; name another",
                other.option()
            );
        }
        if let Some(loss) = loss(kind, &file, &inputs, assets.as_deref()) {
            bail!("{label} would overwrite {loss}; name another file");
        }
        files.push((kind, path, file));
    }
    for (kind, path, file) in files {
        try_writing(kind, &file)
            .with_context(|| format!("{} {} cannot be written", kind.option(), path.display()))?;
    }
    Ok(())
}

/// A device or a pipe loses nothing by being written to, and opening it could wait for a reader.
fn is_stream(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|found| !found.is_file() && !found.is_dir())
}

/// Where a write to `path` lands, even through folders that it would make and links that lead nowhere yet.
fn resolve(path: &Path) -> Result<PathBuf> {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path)?.components() {
        match part {
            Component::ParentDir => _ = resolved.pop(),
            // A drive's letter alone would mean its current folder.
            Component::Prefix(_) => {
                resolved.push(part);
                continue;
            }
            part => resolved.push(part),
        }
        for _ in 0..MAX_LINKS {
            let Ok(target) = resolved.read_link() else {
                break;
            };
            resolved.pop();
            resolved.push(target);
        }
        resolved = dunce::canonicalize(&resolved).unwrap_or(resolved);
    }
    Ok(resolved)
}

fn is_same(a: &Path, b: &Path) -> bool {
    // Comparing opens both, which a pipe must be spared.
    a == b || (a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false))
}

/// What writing `file` would destroy, in words.
fn loss(kind: Kind, file: &Path, inputs: &[&Path], assets: Option<&Path>) -> Option<String> {
    if !file.exists() {
        return None;
    }
    if let Some(input) = inputs.iter().find(|input| is_same(input, file)) {
        return Some(format!("{}, which this command reads", input.display()));
    }
    let is_asset = |name: &Path| assets.is_some_and(|assets| name.starts_with(assets));
    std::iter::once(file.into())
        .chain(other_names(file, inputs))
        .find(|name| !kind.renews(name) && (is_asset(name) || is_source(name)))
        .map(|name| format!("{}, which is part of a game's source", name.display()))
}

/// The links to `file`, hard or symbolic, in those of `inputs` that are folders.
fn other_names(file: &Path, inputs: &[&Path]) -> impl Iterator<Item = PathBuf> {
    let folders = inputs.iter().filter(|input| input.is_dir());
    let entries = folders.flat_map(|folder| {
        WalkDir::new(dunce::canonicalize(folder).unwrap_or(folder.into()))
            .into_iter()
            .filter_entry(|entry| !project::is_target_folder(entry.path()))
    });
    entries
        .flatten()
        .map(walkdir::DirEntry::into_path)
        .filter(move |name| is_same(name, file))
}

fn is_source(file: &Path) -> bool {
    let extension = file.extension().unwrap_or_default();
    if extension == "rs" || SOURCE_NAMES.iter().any(|name| file.ends_with(name)) {
        return true;
    }
    let mut in_projects = file
        .ancestors()
        .filter(|folder| folder.join(manifest::FILE).is_file())
        .filter_map(|folder| file.strip_prefix(folder).ok());
    let is_listed = |within: &Path| {
        SOURCE_EXTENSIONS.iter().any(|listed| extension == *listed)
            || SOURCE_PLACES.iter().any(|place| within.starts_with(place))
    };
    in_projects.any(is_listed) || project::asset_folder(file).is_some()
}

/// Changes no file that exists, and leaves no new one.
fn try_writing(kind: Kind, file: &Path) -> std::io::Result<()> {
    let folder = file.parent().unwrap_or(file);
    if !file.exists() {
        fs::create_dir_all(folder)?;
        File::create_new(file)?;
        return fs::remove_file(file);
    }
    File::options().append(true).open(file)?;
    if !kind.writes_in_place() {
        tempfile::tempfile_in(folder)?;
    }
    Ok(())
}
