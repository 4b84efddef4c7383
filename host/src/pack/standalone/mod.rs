//! A zip file with a host and one game, for someone who will install nothing.

mod ico;
mod icon;
pub mod macos;
pub mod windows;

pub use icon::Icon;

use super::release::{NOTICES, Release, System};
use super::write::{Contents, Written, finish, gather, zipped};
use super::{licenses, names};
use crate::catalog::{STANDALONE_GAME, STANDALONE_ICON};
use crate::source::Source;
use anyhow::{Context, Result};
use jamjack_native::game_files::{GameFiles, TARGET};
use jamjack_native::glibc;
use jamjack_native::os::linking;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// On Linux, a script that starts the host, and finds it the libraries that it needs.
const LAUNCHER: &str = include_str!("launcher.sh");
const WINDOW_ICON_SIDE: u32 = 128;

/// The host that a standalone is made from.
pub struct Host {
    pub target: &'static str,
    program: Vec<u8>,
    notices: Vec<u8>,
    /// The shared libraries that it takes from this system, by name.
    libraries: BTreeMap<String, PathBuf>,
}

impl Host {
    /// The one that is running.
    pub fn this() -> Result<Self> {
        let path = std::env::current_exe()?;
        Ok(Self {
            target: TARGET,
            program: std::fs::read(&path).with_context(|| path.display().to_string())?,
            notices: licenses::crate_notices()?,
            libraries: linking::host_libraries()
                .context("the libraries that this host needs could not be listed")?,
        })
    }

    pub fn released(release: &Release) -> Result<Self> {
        Ok(Self {
            target: release.target,
            program: release.read(System::of(release.target).program())?,
            notices: release.read(NOTICES)?,
            libraries: BTreeMap::new(),
        })
    }

    /// Its licences and libraries, and whether each library's licence is among them.
    fn companions(&self) -> Result<(Contents, bool)> {
        let mut files = Source::load()?.moved("LICENSE", "LICENSE");
        files.insert(NOTICES.into(), self.notices.clone());
        if self.libraries.is_empty() {
            return Ok((files, true));
        }
        for (name, path) in &self.libraries {
            let bytes = std::fs::read(path).with_context(|| path.display().to_string())?;
            // A folder each, so that the launcher can take only those that a system lacks.
            files.insert(format!("spare/{name}/{name}"), bytes);
        }
        let (texts, licensed) = licenses::gather(&Vec::from_iter(
            self.libraries.values().map(PathBuf::as_path),
        ));
        files.extend(within("licenses/", texts));
        Ok((files, licensed))
    }
}

/// Packs `wasm` if there is one, and otherwise the game's library. Returns the archive's figures, and whether
/// it has the licence of each of this system's libraries in it.
pub fn write_standalone(
    game: &GameFiles,
    wasm: Option<Vec<u8>>,
    host: Host,
    to: &Path,
) -> Result<(Written, bool)> {
    let manifest = &game.manifest;
    let id = &manifest.id;
    let title = &manifest.title;
    let icon = Icon::of(game)?;
    let packed = gather(game, wasm.is_none().then_some(host.target), wasm)?;
    let (mut resources, licensed) = host.companions()?;
    let glibc = resources
        .values()
        .chain([&host.program])
        .map(|file| glibc::needed(file))
        .fold(packed.glibc, Ord::max);
    resources.extend(within(&format!("{STANDALONE_GAME}/"), packed.contents));
    resources.insert(STANDALONE_ICON.into(), icon.png(WINDOW_ICON_SIDE)?);

    let processor = host.target.split('-').next().unwrap_or_default();
    let mut files = Contents::new();
    let mut programs = Contents::new();
    let instructions = match System::of(host.target) {
        System::Linux => {
            files.extend(within("jamjack.files/", resources));
            programs.insert("jamjack.files/jamjack".into(), host.program);
            programs.insert(id.clone(), LAUNCHER.into());
            let glibc = glibc::dotted(glibc.as_deref().unwrap_or(&[2]));
            format!(
                "Run the file called {id} to play. Escape pauses.\nIt needs Linux on {processor} with glibc {glibc} or later, and OpenGL."
            )
        }
        System::Windows => {
            files.extend(resources);
            programs.insert(
                format!("{id}.exe"),
                windows::program(&host.program, title, &icon)?,
            );
            format!(
                "Unpack this whole folder, and run {id}.exe to play. Escape pauses.\nIt needs 64-bit Windows 10 or later, and OpenGL."
            )
        }
        System::Macos => {
            let app = format!("{}.app", names::of_title(title, id));
            let bundle = macos::Bundle {
                id: Some(id),
                title,
                version: &manifest.version,
                icon: &icon,
            };
            files.extend(within(&format!("{app}/"), bundle.files()?));
            files.extend(within(&format!("{app}/Contents/Resources/"), resources));
            programs.insert(format!("{app}/Contents/MacOS/jamjack"), host.program);
            format!(
                "Open {app} to play. Escape pauses.\nIf macOS refuses to open it, run `xattr -cr .` in this folder.\n\
                It needs macOS 11 or later, on {processor}."
            )
        }
    };
    files.insert(
        "README.txt".into(),
        format!("{title}\n\n{instructions} There is nothing to install.\n").into(),
    );
    let top = format!("{id}/");
    let executable = Vec::from_iter(programs.keys().map(|path| format!("{top}{path}")));
    files.append(&mut programs);
    let bytes = zipped(&within(&top, files).collect(), |path| {
        executable.iter().any(|program| program == path)
    })?;
    Ok((finish(&bytes, glibc, packed.assets, to)?, licensed))
}

/// The same files, with `folder` before each path.
pub fn within(folder: &str, files: Contents) -> impl Iterator<Item = (String, Vec<u8>)> {
    files
        .into_iter()
        .map(move |(path, bytes)| (format!("{folder}{path}"), bytes))
}
