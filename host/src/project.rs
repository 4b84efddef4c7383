//! A game's source folder, and building it with cargo.

use crate::catalog::{GameFiles, Origin, library_file};
use anyhow::{Context, Result, ensure};
use cargo_metadata::{MetadataCommand, TargetKind};
use jamjack_assets::manifest::{self, Manifest};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// Quick to rebuild.
    Debug,
    Release,
}

#[derive(Clone)]
pub struct Project {
    pub folder: PathBuf,
    crate_name: String,
    target_folder: PathBuf,
}

impl Project {
    /// Asks cargo about a folder. Runs none of its code.
    pub fn open(folder: &Path) -> Result<Self> {
        let folder = folder.canonicalize().with_context(|| folder.display().to_string())?;
        for file in [manifest::FILE, "Cargo.toml"] {
            ensure!(
                folder.join(file).is_file(),
                "{} is not a game's source folder: it has no {file}. `jamjack new` makes one",
                folder.display()
            );
        }
        let metadata =
            MetadataCommand::new().current_dir(&folder).no_deps().exec().map_err(|error| match error {
                cargo_metadata::Error::Io(error) => anyhow::anyhow!(
                    "cargo could not be started ({error}). Building a game needs Rust, from rustup.rs"
                ),
                error => error.into(),
            })?;
        let package =
            metadata.packages.iter().find(|package| package.manifest_path == folder.join("Cargo.toml"));
        let library = package
            .and_then(|package| package.targets.iter().find(|target| target.is_kind(TargetKind::CDyLib)));
        let library = library.with_context(|| {
            format!("{} needs `crate-type = [\"cdylib\"]` under [lib]", folder.join("Cargo.toml").display())
        })?;
        Ok(Self { crate_name: library.name.clone(), target_folder: metadata.target_directory.into(), folder })
    }

    /// Where its parts are, built or not.
    pub fn files(&self, profile: Profile) -> Result<GameFiles> {
        let built_in = self.target_folder.join(if profile == Profile::Release { "release" } else { "debug" });
        let library = built_in.join(library_file(&self.crate_name));
        Ok(GameFiles::built(&self.folder, Manifest::read(&self.folder)?, library, Origin::Source))
    }

    /// The command that builds it. Its build scripts run outside any sandbox.
    pub fn cargo_build(&self, profile: Profile) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo
            .current_dir(&self.folder)
            .args(["build", "--lib"])
            .args((profile == Profile::Release).then_some("--release"));
        cargo.stdin(Stdio::null()).stdout(std::io::stderr());
        cargo
    }

    /// Builds it, with cargo's messages on standard error.
    pub fn build(&self, profile: Profile) -> Result<GameFiles> {
        let files = self.files(profile)?;
        let status = self.cargo_build(profile).status().context("cargo could not be started")?;
        ensure!(status.success(), "{} did not build; cargo's messages are above", self.folder.display());
        Ok(files)
    }
}
