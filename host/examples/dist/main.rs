//! `make dist`: writes the release's tarball into dist/.

use anyhow::{Context, Result, ensure};
use cargo_metadata::MetadataCommand;
use clap_complete::{Generator, Shell};
use jamjack::pack;
use jamjack::project::{Profile, Project, cargo, for_shipping};
use jamjack::source::{self, Source, web_player};
use jamjack_native::Home;
use jamjack_native::files::{Scratch, write_atomically};
use jamjack_native::game_files::TARGET;
use jamjack_native::os::linking;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

/// Makes this program build only what is wasm, into the folder that follows.
const WASM_ONLY: &str = "--wasm-only";
const FEATURE: &str = "jamjack/bundled-sdl";
/// Files of the checkout, and their places in the release.
const COPIED: [(&str, &str); 5] = [
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
    ("assets/host/icon.png", "share/icons/jamjack.png"),
    ("host/examples/dist/README.txt", "README.txt"),
    (
        "host/examples/dist/jamjack.desktop",
        "share/applications/jamjack.desktop",
    ),
];
const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "share/bash-completion/completions/jamjack"),
    (Shell::Fish, "share/fish/vendor_completions.d/jamjack.fish"),
    (Shell::Zsh, "share/zsh/site-functions/_jamjack"),
];

fn main() -> Result<ExitCode> {
    // Packing a game with maps starts a loader.
    if let Some(status) = jamjack::serve_if_worker() {
        return Ok(status);
    }
    let metadata = MetadataCommand::new().no_deps().exec()?;
    let root = metadata.workspace_root.as_std_path();
    match &Vec::from_iter(std::env::args_os().skip(1))[..] {
        [option, out] if option == WASM_ONLY => build_wasm(root, out.as_ref())?,
        _ => write_release(root, metadata.target_directory.as_std_path())?,
    }
    Ok(ExitCode::SUCCESS)
}

/// The web player, and each game as `ID.wasm`.
fn build_wasm(root: &Path, out: &Path) -> Result<()> {
    web_player::build(root, &out.join(web_player::FOLDER))?;
    for folder in game_folders(root)? {
        let project = Project::open(&folder)?;
        let id = &project.files(Profile::Release)?.manifest.id;
        fs::write(out.join(format!("{id}.wasm")), project.build_wasm()?)?;
    }
    Ok(())
}

fn write_release(root: &Path, target: &Path) -> Result<()> {
    let name = format!("jamjack-{}-{TARGET}", env!("CARGO_PKG_VERSION"));
    let scratch = Scratch::within(&root.join("dist"))?;
    let release = scratch.path().join(&name);
    for (from, to) in COPIED {
        write_atomically(&release.join(to), &fs::read(root.join(from)).context(from)?)?;
    }
    manual(root, &release)?;
    fs::write(release.join(pack::NOTICES), pack::crate_notices()?)?;
    man_pages(&release)?;

    let mut build = cargo(root);
    build.args([
        "build",
        "--locked",
        "--package=jamjack",
        "--features",
        FEATURE,
    ]);
    build.arg("--config=profile.release.package.jamjack.strip='debuginfo'");
    // `cargo run` passes on what the build script told this debug build, and the release must not inherit it.
    build.env_remove("JAMJACK_CHECKOUT");
    run(for_shipping(&mut build, root, target))?;
    fs::copy(
        target.join(TARGET).join("release/jamjack"),
        release.join("jamjack"),
    )?;

    // The toolchain that has the wasm target may be another than the one that builds the host.
    let wasm = scratch.path().join("wasm");
    fs::create_dir(&wasm)?;
    let mut with_target = Command::new(root.join("scripts/wasm-toolchain"));
    with_target.env_remove("CARGO");
    run(with_target
        .arg(std::env::current_exe()?)
        .arg(WASM_ONLY)
        .arg(&wasm))?;
    fs::rename(
        wasm.join(web_player::FOLDER),
        release.join(web_player::FOLDER),
    )?;
    games(root, &wasm, &release, &scratch)?;

    let tarball = root.join("dist").join(format!("{name}.tar.gz"));
    let mut tar = Command::new("tar");
    tar.args([
        "--sort=name",
        "--owner=0",
        "--group=0",
        "--numeric-owner",
        "--mode=u+rw,go=rX",
        "-czf",
    ]);
    run(tar.arg(&tarball).arg("-C").arg(scratch.path()).arg(&name))?;
    let glibc = linking::needed_glibc(&fs::read(release.join("jamjack"))?).unwrap_or_default();
    println!(
        "Wrote {}, for glibc {} or later.",
        tarball.display(),
        linking::dotted(&glibc)
    );
    Ok(())
}

/// Packs each game and installs it, as a third party's would be.
fn games(root: &Path, wasm: &Path, release: &Path, scratch: &Scratch) -> Result<()> {
    let file = scratch.path().join("game.jam");
    let home = Home::at(scratch.path().join("home"));
    for folder in game_folders(root)? {
        let game = Project::open(&folder)?.build(Profile::Release)?;
        let module = fs::read(wasm.join(format!("{}.wasm", game.manifest.id)))?;
        pack::write_with_wasm(&game, Some(module), &file)?;
        pack::install(&file, &home, true)?;
    }
    Ok(fs::rename(home.games(), release.join("games"))?)
}

fn game_folders(root: &Path) -> Result<Vec<PathBuf>> {
    let entries = root.join("games").read_dir()?;
    let mut paths = entries
        .map(|entry| Ok(entry?.path()))
        .collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.is_dir());
    Ok(paths)
}

fn manual(root: &Path, release: &Path) -> Result<()> {
    let mut files = Source::load()?.manual();
    for image in root.join("docs/images").read_dir()? {
        let image = image?;
        files.insert(
            format!("docs/images/{}", image.file_name().display()),
            fs::read(image.path())?,
        );
    }
    source::drop_dead_links(&mut files);
    source::write(&files, release)
}

/// And the shells' completions.
fn man_pages(release: &Path) -> Result<()> {
    let pages = release.join("share/man/man1");
    fs::create_dir_all(&pages)?;
    clap_mangen::generate_to(jamjack::command(), pages)?;
    let mut command = jamjack::command().bin_name("jamjack");
    command.build();
    for (shell, file) in COMPLETIONS {
        let mut script = Vec::new();
        shell.try_generate(&command, &mut script)?;
        write_atomically(&release.join(file), &script)?;
    }
    Ok(())
}

fn run(command: &mut Command) -> Result<()> {
    ensure!(command.status()?.success(), "{command:?} failed");
    Ok(())
}
