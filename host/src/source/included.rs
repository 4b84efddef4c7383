//! The included games of a host that has none beside it, as after `cargo install`. They are built once.

use super::{Source, without_tests, write};
use crate::project::{NO_CARGO, cargo, count_crates};
use crate::terminal::say;
use anyhow::{Context, Result, ensure};
use cargo_metadata::Message;
use indicatif::{ProgressBar, ProgressStyle};
use jamjack_assets::manifest::{self, Manifest};
use jamjack_native::Home;
use jamjack_native::files::Scratch;
use jamjack_native::game_files::{self, GameFiles, Listing, TARGET, library_file};
use jamjack_native::os::folders;
use jamjack_player::game::Origin;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

/// Where this host's games are, or will be, each laid out as in a pack.
pub fn folder(home: &Home) -> PathBuf {
    home.games()
        .with_file_name("included")
        .join(env!("JAMJACK_SOURCE_EDITION"))
}

/// The games as they will be once they are built.
pub fn unbuilt(home: &Home) -> Vec<Listing> {
    let Ok(source) = Source::load() else {
        return Vec::new();
    };
    let listing = |id: &str| {
        let path = format!("games/{id}/{}", manifest::FILE);
        let manifest = Manifest::parse(&path, &source.0[&path]);
        let game = manifest.map(|manifest| {
            GameFiles::laid_out(&folder(home).join(id), manifest, Origin::Included)
        });
        Listing {
            id: id.into(),
            game,
        }
    };
    source.games().into_iter().map(listing).collect()
}

/// Builds the games, all or none, and removes those of any earlier host.
pub fn build(home: &Home) -> Result<()> {
    let source = Source::load()?;
    let place = folder(home);
    let parent = place.parent().unwrap_or(&place);
    let scratch = Scratch::within(parent)?;
    let workspace = scratch.path().join("source");
    let staged = scratch.path().join("games");
    let mut files = source.workspace(&["games/*"])?;
    files.extend(source.moved("games/", "games/"));
    files.extend(source.moved("Cargo.lock", "Cargo.lock"));
    without_tests(&mut files);
    write(&files, &workspace)?;

    say("Building the included games. This takes a few minutes, and happens once.\n");
    let built = compile(&workspace)?;
    for id in source.games() {
        let mut files = source.moved(
            &format!("assets/{id}/"),
            &format!("{}/", game_files::ASSETS),
        );
        files.extend(source.moved(&format!("games/{id}/{}", manifest::FILE), manifest::FILE));
        let library = built
            .iter()
            .find(|file| file.ends_with(library_file(id, TARGET)));
        files.insert(
            game_files::library(TARGET),
            std::fs::read(library.with_context(|| format!("{id} was not built"))?)?,
        );
        write(&files, &staged.join(id))?;
    }
    folders::replace(&place, &staged)?;
    super::remove_others(&place)
}

/// Runs cargo behind a progress bar, and returns the files that it made.
fn compile(workspace: &Path) -> Result<Vec<PathBuf>> {
    let style =
        ProgressStyle::with_template("{spinner} {bar:40} {pos}/{len} {elapsed} {wide_msg}")?;
    let bar = ProgressBar::new(0)
        .with_style(style)
        .with_message("fetching crates");
    bar.enable_steady_tick(Duration::from_millis(120));
    bar.set_length(count_crates(workspace).unwrap_or(0) as u64);

    let log = workspace.join("cargo.log");
    let mut build = cargo(workspace);
    build.args([
        "build",
        "--release",
        "--quiet",
        "--message-format=json-render-diagnostics",
    ]);
    // Overrules any `build.target` in the user's configuration.
    build.args(["--target", TARGET]);
    let mut build = build
        .stdout(Stdio::piped())
        .stderr(File::create(&log)?)
        .spawn()
        .context(NO_CARGO)?;
    let mut done = BTreeSet::new();
    let mut files = Vec::new();
    for message in build
        .stdout
        .take()
        .into_iter()
        .flat_map(|out| Message::parse_stream(BufReader::new(out)))
    {
        if let Ok(Message::CompilerArtifact(built)) = message
            && !built.target.is_custom_build()
        {
            done.insert(built.package_id);
            bar.set_position(done.len() as u64);
            bar.set_message(built.target.name);
            files.extend(built.filenames.into_iter().map(PathBuf::from));
        }
    }
    bar.finish_and_clear();
    ensure!(
        build.wait()?.success(),
        "cargo failed:\n{}",
        std::fs::read_to_string(log)?.trim_end()
    );
    Ok(files)
}
