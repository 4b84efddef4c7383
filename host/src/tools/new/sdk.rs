//! A project's copy of the SDK. It is a workspace of its own, so replacing it touches nothing of the author's.

use crate::source::{self, Files, Source};
use anyhow::{Context, Result, ensure};
use jamjack_assets::manifest::Manifest;
use jamjack_native::files::Scratch;
use jamjack_native::os::folders;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use walkdir::WalkDir;
use xxhash_rust::xxh3::Xxh3;

pub const FOLDER: &str = "sdk";
/// Holds the host's version and a hash of the other files, which shows whether they have been edited.
const STAMP: &str = "VERSION";

/// Only an example that is run where it lies is built with this. A project has profiles of its own.
const FOR_EXAMPLES: &str = "[profile.dev]\nopt-level = 1\ndebug = \"line-tables-only\"\n";

pub enum Upgraded {
    AlreadyCurrent,
    /// If the old copy had been edited, it is `kept` beside the new one.
    Replaced {
        kept: Option<PathBuf>,
    },
}

pub fn files(source: &Source) -> Result<Files> {
    let mut files = source.workspace(&["plugin-api", "plugin-api/harness", "examples/*"])?;
    files
        .entry("Cargo.toml".into())
        .or_default()
        .extend(FOR_EXAMPLES.bytes());
    files.extend(source.manual());
    files.extend(source.moved("LICENSE", "LICENSE"));
    source::drop_dead_links(&mut files);
    let stamp = format!("{} {}\n", env!("CARGO_PKG_VERSION"), hash(&files));
    files.insert(STAMP.into(), stamp.into());
    Ok(files)
}

/// Gives the project in `folder` this host's SDK.
pub fn upgrade(folder: &Path) -> Result<Upgraded> {
    Manifest::read(folder)
        .with_context(|| format!("{} is not a game's source folder", folder.display()))?;
    let cargo = folder.join("Cargo.toml");
    let place = folder.join(FOLDER);
    let dependencies =
        std::fs::read_to_string(&cargo).with_context(|| cargo.display().to_string())?;
    ensure!(
        dependencies.contains(&format!("{FOLDER}/plugin-api")),
        "{} takes the SDK from elsewhere, so there is no copy to upgrade. To have one, give jamjack-api \
         the path \"{FOLDER}/plugin-api\" and put `exclude = [\"{FOLDER}\"]` under [workspace]",
        cargo.display()
    );
    let old = read(&place)?;
    let new = files(&Source::load()?)?;
    let stamp = old.get(STAMP).map(|stamp| String::from_utf8_lossy(stamp));
    let edited =
        !old.is_empty() && !stamp.is_some_and(|stamp| stamp.trim_end().ends_with(&hash(&old)));
    if hash(&old) == hash(&new) {
        return Ok(Upgraded::AlreadyCurrent);
    }
    let scratch = Scratch::within(folder)?;
    let staged = scratch.path().join(FOLDER);
    source::write(&new, &staged)?;
    let mut asides = (1..).map(|number| folder.join(format!("{FOLDER}-edited-{number}")));
    let kept = asides
        .find(|aside| aside.symlink_metadata().is_err())
        .filter(|_| edited);
    kept.iter()
        .try_for_each(|aside| std::fs::rename(&place, aside))?;
    folders::replace(&place, &staged)
        .with_context(|| format!("{} could not be replaced", place.display()))?;
    Ok(Upgraded::Replaced { kept })
}

/// All that is in a copy but what cargo has put there. A link counts as an empty file.
fn read(place: &Path) -> Result<Files> {
    let mut files = Files::new();
    if !place.exists() {
        return Ok(files);
    }
    let by_cargo = |entry: &walkdir::DirEntry| {
        entry.depth() == 1
            && ["target", "Cargo.lock"]
                .iter()
                .any(|name| entry.file_name() == *name)
    };
    for entry in WalkDir::new(place)
        .into_iter()
        .filter_entry(|entry| !by_cargo(entry))
    {
        let entry = entry?;
        if !entry.path().is_dir() || entry.depth() > 0 && entry.path_is_symlink() {
            let bytes = if entry.file_type().is_file() {
                std::fs::read(entry.path())?
            } else {
                Vec::new()
            };
            files.insert(
                entry
                    .path()
                    .strip_prefix(place)?
                    .to_string_lossy()
                    .replace(MAIN_SEPARATOR, "/"),
                bytes,
            );
        }
    }
    Ok(files)
}

/// Leaves out carriage returns, which git may add to a teammate's copy.
fn hash(files: &Files) -> String {
    let mut hash = Xxh3::new();
    for (path, bytes) in files.iter().filter(|(path, _)| *path != STAMP) {
        hash.update(path.as_bytes());
        bytes
            .split(|&byte| byte == b'\r')
            .for_each(|part| hash.update(part));
    }
    format!("{:016x}", hash.digest())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unedited_copy_is_thrown_away() {
        let parent = tempfile::tempdir().unwrap();
        let project = parent.path().join("moth");
        crate::tools::new::create(&project, None, &[]).unwrap();
        let place = project.join(FOLDER);
        let file = "plugin-api/src/lib.rs";
        let original = std::fs::read_to_string(place.join(file)).unwrap();
        let kept = || match upgrade(&project).unwrap() {
            Upgraded::Replaced { kept } => kept,
            Upgraded::AlreadyCurrent => panic!("nothing was replaced"),
        };
        std::fs::write(place.join(file), original.replace('\n', "\r\n")).unwrap();
        assert!(matches!(
            upgrade(&project).unwrap(),
            Upgraded::AlreadyCurrent
        ));

        for edit in ["mine", "mine too"] {
            std::fs::write(place.join(file), edit).unwrap();
            assert_eq!(
                std::fs::read_to_string(kept().unwrap().join(file)).unwrap(),
                edit
            );
        }
        std::fs::write(place.join(file), "an older SDK").unwrap();
        std::fs::write(
            place.join(STAMP),
            format!("0.0.1 {}\n", hash(&read(&place).unwrap())),
        )
        .unwrap();
        assert_eq!(kept(), None);
        std::fs::remove_dir_all(&place).unwrap();
        assert_eq!(kept(), None);
        assert_eq!(std::fs::read_to_string(place.join(file)).unwrap(), original);
    }
}
