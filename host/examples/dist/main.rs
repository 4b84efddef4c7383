//! `make dist`: writes the release's tarball into dist/.

use anyhow::{Context, Result, ensure};
use cargo_metadata::MetadataCommand;
use clap_complete::{Generator, Shell};
use jamjack::pack;
use jamjack::project::{Profile, Project, cargo, for_shipping};
use jamjack::source::{self, Source};
use jamjack_native::Home;
use jamjack_native::files::{Scratch, write_atomically};
use jamjack_native::game_files::TARGET;
use jamjack_native::os::linking;
use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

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
    match jamjack::serve_if_worker() {
        Some(status) => Ok(status),
        None => write_release().map(|()| ExitCode::SUCCESS),
    }
}

fn write_release() -> Result<()> {
    let metadata = MetadataCommand::new().no_deps().exec()?;
    let root = metadata.workspace_root.as_std_path();
    let target = metadata.target_directory.as_std_path();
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
    games(root, &release, &scratch)?;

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
fn games(root: &Path, release: &Path, scratch: &Scratch) -> Result<()> {
    let file = scratch.path().join("game.jam");
    let home = Home::at(scratch.path().join("home"));
    for folder in root.join("games").read_dir()? {
        let folder = folder?.path();
        if folder.is_dir() {
            pack::write(&Project::open(&folder)?.build(Profile::Release)?, &file)?;
            pack::install(&file, &home, true)?;
        }
    }
    Ok(fs::rename(home.games(), release.join("games"))?)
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
