//! Writes a release's archive into dist/, in two steps, since each may need another toolchain:
//!
//! - `dist wasm FOLDER` builds the web player, and each game as wasm.
//! - `dist archive FOLDER [TARGET]` builds the rest, and puts it all together.

mod documents;
#[path = "../../build/notices.rs"]
mod notices;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cargo_metadata::MetadataCommand;
use jamjack::pack::release::{self, NOTICES, System};
use jamjack::pack::standalone::{Icon, macos, windows, within};
use jamjack::pack::{self, Contents};
use jamjack::project::{Profile, Project, cargo, for_shipping};
use jamjack::source::web_player;
use jamjack_native::files::write_atomically;
use jamjack_native::game_files::TARGET;
use jamjack_native::glibc;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const TITLE: &str = "Jamjack";

fn main() -> Result<ExitCode> {
    // Packing a game with maps starts a loader.
    if let Some(status) = jamjack::serve_if_worker() {
        return Ok(status);
    }
    let metadata = MetadataCommand::new().no_deps().exec()?;
    let root = metadata.workspace_root.as_std_path();
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["wasm", folder] => build_wasm(root, &std::path::absolute(folder)?)?,
        ["archive", folder, ref target @ ..] => Build {
            root,
            target_folder: metadata.target_directory.as_std_path(),
            target: target.first().unwrap_or(&TARGET),
            wasm: folder.as_ref(),
        }
        .write_release()?,
        _ => bail!("usage: dist wasm FOLDER | dist archive FOLDER [TARGET]"),
    }
    Ok(ExitCode::SUCCESS)
}

/// The web player, and each game as `ID.wasm`.
fn build_wasm(root: &Path, out: &Path) -> Result<()> {
    _ = fs::remove_dir_all(out.join(web_player::FOLDER));
    fs::create_dir_all(out)?;
    web_player::build(root, &out.join(web_player::FOLDER))?;
    for folder in game_folders(root)? {
        let project = Project::open(&folder)?;
        let id = &project.files(Profile::Release)?.manifest.id;
        fs::write(out.join(format!("{id}.wasm")), project.build_wasm()?)?;
    }
    Ok(())
}

struct Build<'a> {
    root: &'a Path,
    target_folder: &'a Path,
    target: &'a str,
    /// What [`build_wasm`] wrote.
    wasm: &'a Path,
}

impl Build<'_> {
    fn write_release(&self) -> Result<()> {
        let system = System::of(self.target);
        let mut files = documents::gather(self.root, system)?;
        files.extend(self.programs(system)?);
        // After the build, which downloads this target's crates.
        files.insert(NOTICES.into(), self.notices()?.into());
        let glibc = glibc::needed(&files[system.program()]);
        let mut resources = self.games()?;
        let player = documents::read_folder(&self.wasm.join(web_player::FOLDER))?;
        resources.extend(within(&format!("{}/", web_player::FOLDER), player));
        files.extend(within(system.resources(), resources));

        let top = format!("{}/", release::folder_name(self.target));
        let program = format!("{top}{}", system.program());
        let files = within(&top, files).collect();
        let bytes = match system {
            System::Windows => pack::zipped(&files, |_| false)?,
            System::Linux | System::Macos => tarball(&files, &program)?,
        };
        let archive = self
            .root
            .join("dist")
            .join(release::archive_name(self.target));
        write_atomically(&archive, &bytes)?;
        let needs =
            glibc.map(|version| format!(", for glibc {} or later", glibc::dotted(&version)));
        println!("Wrote {}{}.", archive.display(), needs.unwrap_or_default());
        Ok(())
    }

    /// The host, and what this system needs around it.
    fn programs(&self, system: System) -> Result<Contents> {
        let mut build = cargo(self.root);
        build.args([
            "build",
            "--locked",
            "--package=jamjack",
            "--package=jamjack-console",
            "--features=jamjack/bundled-sdl",
        ]);
        for package in ["jamjack", "jamjack-console"] {
            build.arg(format!(
                "--config=profile.release.package.{package}.strip='debuginfo'"
            ));
        }
        // `cargo run` passes on what the build script told this debug build, and the release must not inherit it.
        build.env_remove("JAMJACK_CHECKOUT");
        let status =
            for_shipping(&mut build, self.target, self.root, self.target_folder).status()?;
        ensure!(status.success(), "the host did not build");
        let built = |name: &str| {
            let path = self
                .target_folder
                .join(self.target)
                .join("release")
                .join(name);
            fs::read(&path).with_context(|| path.display().to_string())
        };
        let icon = &Icon::jamjack()?;
        let mut files = Contents::new();
        let host = match system {
            System::Linux => built("jamjack")?,
            System::Windows => {
                files.insert("jamjack.com".into(), built("jamjack-console.exe")?);
                windows::program(&built("jamjack.exe")?, TITLE, icon)?
            }
            System::Macos => {
                let bundle = macos::Bundle {
                    id: None,
                    title: TITLE,
                    version: env!("CARGO_PKG_VERSION"),
                    icon,
                };
                files.extend(within("Jamjack.app/", bundle.files()?));
                built("jamjack")?
            }
        };
        files.insert(system.program().into(), host);
        Ok(files)
    }

    /// Each game, laid out as in a pack.
    fn games(&self) -> Result<Contents> {
        let mut files = Contents::new();
        for folder in game_folders(self.root)? {
            let game = Project::open(&folder)?
                .for_target(self.target)
                .build(Profile::Release)?;
            let id = &game.manifest.id;
            let module = fs::read(self.wasm.join(format!("{id}.wasm")))?;
            let packed = pack::gather(&game, Some(self.target), Some(module))?;
            files.extend(within(&format!("games/{id}/"), packed.contents));
        }
        Ok(files)
    }

    fn notices(&self) -> Result<String> {
        let host = self.root.join("host");
        let scratch = self.target_folder.join("notices");
        notices::gather(
            "jamjack",
            &host,
            &self.root.join("Cargo.lock"),
            &scratch,
            self.target,
        )
        .map_err(|error| anyhow!("the licences of the host's crates were not found: {error}"))
    }
}

fn game_folders(root: &Path) -> Result<Vec<PathBuf>> {
    let entries = root.join("games").read_dir()?;
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.is_dir());
    Ok(paths)
}

/// With no owners in it.
fn tarball(files: &Contents, program: &str) -> Result<Vec<u8>> {
    let now = std::time::UNIX_EPOCH.elapsed()?.as_secs();
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(
        Vec::new(),
        flate2::Compression::default(),
    ));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        header.set_mode(if path == program { 0o755 } else { 0o644 });
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(now);
        tar.append_data(&mut header, path, &bytes[..])?;
    }
    Ok(tar.into_inner()?.finish()?)
}
