//! The web player of a host that has none beside it. It is built once, from the source that the host carries.

use super::{Files, Source, without_tests, write};
use crate::project::{NO_CARGO, cargo};
use crate::terminal::say;
use crate::wasm;
use anyhow::{Context, Result, ensure};
use jamjack_native::Home;
use jamjack_native::files::{Scratch, lock_beside};
use jamjack_native::os::folders;
use std::path::{Path, PathBuf};

/// The folder that holds it: beside a release's host, or in the home, where each source has one within it.
pub const FOLDER: &str = "web-player";
/// The crates of the host that the browser's shell is made from.
const CRATES: [&str; 3] = ["host/player", "host/render", "host/sound"];

/// Its folder in the home. It is built there if need be, and those of any other source are removed.
pub fn cached(home: &Home) -> Result<PathBuf> {
    let files = workspace(&Source::load()?)?;
    let parent = home.path(FOLDER);
    let place = parent.join(super::hash(&files));
    if place.is_dir() {
        return Ok(place);
    }
    let _lock = lock_beside(&parent)
        .with_context(|| format!("nothing can be written in {}", parent.display()))?;
    // Another command may have built it while this one waited.
    if place.is_dir() {
        return Ok(place);
    }
    let scratch = Scratch::within(&parent)?;
    let root = scratch.path().join("source");
    let staged = scratch.path().join("player");
    write(&files, &root)?;
    say("Building the web player. This takes a few minutes, and happens once.\n");
    build(&root, &staged)?;
    folders::make_durable(&staged)?;
    folders::replace(&place, &staged)?;
    super::remove_others(&place)?;
    Ok(place)
}

/// Builds it into `out`, from a checkout or a copy of its source, with cargo's progress on standard error.
pub fn build(root: &Path, out: &Path) -> Result<()> {
    wasm::require_target(root)?;
    let status = cargo(root)
        .args(["run", "--manifest-path", "host/web/Cargo.toml"])
        // Overrules any `build.target` in the user's configuration.
        .args(["--target", jamjack_native::game_files::TARGET])
        .args(["--package", "jamjack-web-build", "--"])
        .arg(out)
        .stdout(std::io::stderr())
        .status()
        .context(NO_CARGO)?;
    ensure!(
        status.success(),
        "the web player did not build; cargo's messages are above. A release of Jamjack has it ready built"
    );
    Ok(())
}

/// All that it is built from.
fn workspace(source: &Source) -> Result<Files> {
    let mut files = source.workspace(&CRATES)?;
    for member in CRATES {
        files.extend(source.moved(member, member));
    }
    without_tests(&mut files);
    for part in ["host/web/", "host/build/", "assets/host/", "LICENSE"] {
        files.extend(source.moved(part, part));
    }
    Ok(files)
}
