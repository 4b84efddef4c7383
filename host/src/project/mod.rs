//! A game's source folder, and building it with cargo.

mod build;

pub use build::{Cargo, Outcome, read_dep_info};

use crate::wasm;
use anyhow::{Context, Result, bail, ensure};
use cargo_metadata::{MetadataCommand, TargetKind};
use jamjack_assets::manifest::{self, Manifest};
use jamjack_native::game_files::{GameFiles, PROFILE_FOLDERS, TARGET, library_file};
use jamjack_native::os::console;
use jamjack_player::game::Origin;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const NO_CARGO: &str =
    "building a game needs Rust, from rustup.rs, and cargo could not be started";

#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// Quick to rebuild.
    Debug,
    /// What a pack holds, with nothing of this machine in it: the same source and compiler give the same
    /// bytes. Every command uses it, so that an author waits for one optimised build and plays what ships.
    Release,
}

#[derive(Clone)]
pub struct Project {
    pub folder: PathBuf,
    /// The root of its cargo workspace.
    pub workspace: PathBuf,
    crate_name: String,
    target_folder: PathBuf,
    /// Whether a debug build names the host's target, to overrule `build.target`. It does not otherwise, so
    /// that it shares its cache with a plain `cargo build`.
    names_target: bool,
    /// What its library is built for.
    target: String,
}

impl Project {
    /// Asks cargo about a folder. Runs none of its code.
    pub fn open(folder: &Path) -> Result<Self> {
        let folder = dunce::canonicalize(folder).with_context(|| folder.display().to_string())?;
        for file in [manifest::FILE, "Cargo.toml"] {
            ensure!(
                folder.join(file).is_file(),
                "{} is not a game's source folder: it has no {file}. `jamjack new` makes one",
                folder.display()
            );
        }
        let answer = cargo(&folder)
            .args(["metadata", "--no-deps", "--format-version=1"])
            .output()
            .context(NO_CARGO)?;
        ensure!(
            answer.status.success(),
            "`cargo metadata` exited with an error: {}",
            String::from_utf8_lossy(&answer.stderr).trim_end()
        );
        let metadata = MetadataCommand::parse(String::from_utf8_lossy(&answer.stdout))?;
        let package = metadata
            .packages
            .iter()
            .find(|package| package.manifest_path == folder.join("Cargo.toml"));
        let library = package.and_then(|package| {
            package
                .targets
                .iter()
                .find(|target| target.is_kind(TargetKind::CDyLib))
        });
        let library = library.with_context(|| {
            format!(
                "{} needs `crate-type = [\"cdylib\"]` under [lib]",
                folder.join("Cargo.toml").display()
            )
        })?;
        let workspace = metadata.workspace_root.into();
        let target_folder = metadata.target_directory.into();
        Ok(Self {
            crate_name: library.name.clone(),
            workspace,
            target_folder,
            names_target: has_configured_target(&folder),
            target: TARGET.into(),
            folder,
        })
    }

    /// The same project, built as `game.wasm`.
    pub fn for_wasm(&self) -> Self {
        self.for_target(wasm::TARGET)
    }

    pub fn for_target(&self, target: &str) -> Self {
        Self {
            names_target: true,
            target: target.into(),
            ..self.clone()
        }
    }

    fn is_wasm(&self) -> bool {
        self.target == wasm::TARGET
    }

    /// Where its parts are, built or not.
    pub fn files(&self, profile: Profile) -> Result<GameFiles> {
        let file = library_file(&self.crate_name, &self.target);
        let for_target = self.target_folder.join(&self.target);
        let plain = if self.names_target {
            &for_target
        } else {
            &self.target_folder
        };
        let [debug, release] = PROFILE_FOLDERS;
        let library = match profile {
            Profile::Debug => plain.join(debug).join(&file),
            Profile::Release => for_target.join(release).join(&file),
        };
        let other_builds = PROFILE_FOLDERS
            .into_iter()
            .map(|profile| plain.join(profile).join(&file))
            .filter(|other| *other != library)
            .collect();
        let game = GameFiles::built(
            &self.folder,
            Manifest::read(&self.folder)?,
            library,
            Origin::Source,
        );
        Ok(GameFiles {
            other_builds,
            ..game
        })
    }

    /// The command that builds it. Its build scripts run outside any sandbox.
    pub fn cargo_build(&self, profile: Profile) -> Command {
        let mut cargo = cargo(&self.folder);
        cargo.args(["build", "--lib"]).stdout(std::io::stderr());
        if self.is_wasm() {
            let mut flags = Vec::from(wasm::FLAGS.map(String::from));
            if profile == Profile::Release {
                flags.extend(path_aliases(&self.workspace, &self.target_folder));
                flags.extend(wasm::SHIPPING_FLAGS.map(String::from));
                cargo.arg("--release").args(wasm::SHIPPING_CONFIG);
            }
            set_target(&mut cargo, wasm::TARGET, &flags);
        } else if profile == Profile::Release {
            for_shipping(
                &mut cargo,
                &self.target,
                &self.workspace,
                &self.target_folder,
            );
        } else if self.names_target {
            cargo.args(["--target", &self.target]);
        }
        cargo
    }

    /// Builds it, with cargo's messages on standard error.
    pub fn build(&self, profile: Profile) -> Result<GameFiles> {
        let files = self.files(profile)?;
        let status = self.cargo_build(profile).status().context(NO_CARGO)?;
        ensure!(
            status.success(),
            "{} did not build; cargo's messages are above",
            self.folder.display()
        );
        Ok(files)
    }

    /// Builds and reads the `game.wasm` that ships, with cargo's messages on standard error.
    pub fn build_wasm(&self) -> Result<Vec<u8>> {
        wasm::read(&self.build_wasm_file(Profile::Release)?)
    }

    /// Builds its `game.wasm`, and returns where that is.
    pub fn build_wasm_file(&self, profile: Profile) -> Result<PathBuf> {
        wasm::require_target(&self.folder)?;
        let project = self.for_wasm();
        let command = project.cargo_build(profile);
        if let Some(errors) = Cargo::default().build(command, |_, _| ()).errors {
            let cause = project.explain(&errors).unwrap_or(errors.trim_end());
            bail!("it does not build for {}: {cause}", wasm::TARGET);
        }
        Ok(project.files(profile)?.library)
    }

    /// What to say in place of a build's errors, if they would mislead.
    pub fn explain(&self, errors: &str) -> Option<&'static str> {
        wasm::explain(errors).filter(|_| self.is_wasm())
    }
}

/// Whether cargo's configuration for `folder` may set `build.target`.
fn has_configured_target(folder: &Path) -> bool {
    // The library does not follow `include`. Naming the target is always right, so doubt counts as yes.
    let includes_more = |file: PathBuf| {
        let text = std::fs::read_to_string(file).unwrap_or_default();
        text.lines().any(|line| {
            line.trim_start_matches(['[', ' ', '\t'])
                .starts_with("include")
        })
    };
    match cargo_config2::Config::load_with_cwd(folder) {
        Ok(config) => {
            config.build.target.is_some() || cargo_config2::Walk::new(folder).any(includes_more)
        }
        Err(_) => true,
    }
}

/// Whether cargo builds into this folder.
pub fn is_target_folder(folder: &Path) -> bool {
    ["CACHEDIR.TAG", ".rustc_info.json"]
        .iter()
        .any(|mark| folder.join(mark).is_file())
}

/// The asset folder of the game that `file` belongs to. Its manifest is in a folder above the file, or
/// in `games/ID` where the assets are in `assets/ID`.
pub fn asset_folder(file: &Path) -> Option<&Path> {
    let declared =
        |game: &Path| dunce::canonicalize(game.join(Manifest::read(game).ok()?.assets)).ok();
    let beside = |folder: &Path| {
        Some(
            folder
                .parent()?
                .parent()?
                .join("games")
                .join(folder.file_name()?),
        )
    };
    let games = file
        .ancestors()
        .skip(1)
        .flat_map(|folder| [Some(folder.into()), beside(folder)])
        .flatten();
    games
        .filter_map(|game| declared(&game))
        .find_map(|assets| file.ancestors().find(|above| *above == assets))
}

/// Cargo, to be run in `folder`.
pub fn cargo(folder: &Path) -> Command {
    let mut cargo = console::tool(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder).stdin(Stdio::null());
    cargo
}

/// How many crates a build in `folder` takes, if cargo can say.
pub fn count_crates(folder: &Path) -> Option<usize> {
    let tree = cargo(folder)
        .args([
            "tree",
            "--prefix=none",
            "--no-dedupe",
            "--edges=normal,build",
        ])
        .args(["--target", TARGET])
        .output()
        .ok()?;
    let crates: BTreeSet<_> = tree
        .stdout
        .split(|&byte| byte == b'\n')
        .filter(|line| !line.is_empty())
        .collect();
    Some(crates.len()).filter(|&count| count > 0)
}

/// Makes a `cargo build` one for [`Profile::Release`]. The flags take the place of the user's own, such as
/// `target-cpu=native`. Naming the target keeps them from spoiling what an ordinary release build has cached.
pub fn for_shipping<'a>(
    cargo: &'a mut Command,
    target: &str,
    workspace: &Path,
    target_folder: &Path,
) -> &'a mut Command {
    let mut flags = path_aliases(workspace, target_folder);
    // Not every Windows has Visual C++'s runtime.
    flags.extend(
        target
            .ends_with("-msvc")
            .then(|| "-Ctarget-feature=+crt-static".into()),
    );
    set_target(cargo.arg("--release"), target, &flags)
}

fn set_target<'a>(cargo: &'a mut Command, target: &str, flags: &[String]) -> &'a mut Command {
    cargo.args(["--target", target]);
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
}

/// The flags that keep this machine's paths out of a build.
fn path_aliases(workspace: &Path, target_folder: &Path) -> Vec<String> {
    let home = std::env::home_dir();
    let cargo_home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let cargo_home = cargo_home.or_else(|| Some(home.as_ref()?.join(".cargo")));
    let mut aliases = Vec::from_iter(
        home.filter(|home| home.parent().is_some())
            .map(|home| (home, "~".into())),
    );
    aliases.push((workspace.into(), ".".to_owned()));
    aliases.push((target_folder.into(), "/target".into()));
    aliases.extend(cargo_home.map(|folder| (folder, "/cargo".into())));
    aliases.extend(standard_library(workspace));
    // The last alias that matches a path wins, so an inner folder has to come after the one around it.
    aliases.sort_by_key(|(folder, _)| folder.components().count());
    aliases
        .iter()
        .map(|(from, to)| format!("--remap-path-prefix={}={to}", from.display()))
        .collect()
}

/// Where the standard library's source is if it is installed, and what the compiler calls it if it is not.
fn standard_library(workspace: &Path) -> Option<(PathBuf, String)> {
    let ask = |question: &str| {
        let mut rustc = console::tool(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        String::from_utf8(
            rustc
                .current_dir(workspace)
                .arg(question)
                .output()
                .ok()?
                .stdout,
        )
        .ok()
    };
    let sysroot = ask("--print=sysroot")?;
    let version = ask("-vV")?;
    let commit = version
        .lines()
        .find_map(|line| line.strip_prefix("commit-hash: "))?;
    Some((
        Path::new(sysroot.trim_end()).join("lib/rustlib/src/rust"),
        format!("/rustc/{commit}"),
    ))
}
