//! A zip file with this host and one game, for someone who will install nothing.

use super::licenses;
use super::write::{Written, finish, gather, zipped};
use crate::catalog::STANDALONE_GAME;
use crate::source::Source;
use anyhow::{Context, Result};
use jamjack_native::game_files::GameFiles;
use jamjack_native::os::linking;
use std::path::Path;

/// The file beside a host that holds the licences of what it is made from.
pub const NOTICES: &str = "THIRD-PARTY-LICENSES.txt";
const HOST: &str = "jamjack.files";

/// Returns the archive's figures, and whether it has the licence of each of this system's libraries in it.
pub fn write_standalone(game: &GameFiles, to: &Path) -> Result<(Written, bool)> {
    let id = &game.manifest.id;
    let title = &game.manifest.title;
    let mut contents = Source::load()?.moved("LICENSE", &format!("{HOST}/LICENSE"));
    let mut glibc = None;
    let mut carry = |name: String, from: &Path| -> Result<()> {
        let bytes = std::fs::read(from).with_context(|| from.display().to_string())?;
        glibc = glibc.take().max(linking::needed_glibc(&bytes));
        contents.insert(format!("{HOST}/{name}"), bytes);
        Ok(())
    };
    carry("jamjack".into(), &std::env::current_exe()?)?;
    let libraries = linking::host_libraries()
        .context("the libraries that this host needs could not be listed")?;
    for (name, path) in &libraries {
        // A folder each, so that the launcher can take only those that a system lacks.
        carry(format!("spare/{name}/{name}"), path)?;
    }
    contents.insert(format!("{HOST}/{NOTICES}"), licenses::crate_notices()?);
    let (texts, licensed) = licenses::gather(&Vec::from_iter(
        libraries.values().map(|path| path.as_path()),
    ));
    contents.extend(
        texts
            .into_iter()
            .map(|(path, text)| (format!("{HOST}/licenses/{path}"), text)),
    );
    let packed = gather(game)?;
    contents.extend(
        packed
            .contents
            .into_iter()
            .map(|(path, bytes)| (format!("{HOST}/{STANDALONE_GAME}/{path}"), bytes)),
    );
    let glibc = glibc.max(packed.glibc);
    let readme = format!(
        "{title}\n\nRun the file called {id} to play. Escape pauses.\n\
         It needs Linux on {} with glibc {} or later, and OpenGL. There is nothing to install.\n",
        std::env::consts::ARCH,
        linking::dotted(glibc.as_deref().unwrap_or(&[2]))
    );
    contents.insert("README.txt".into(), readme.into());
    contents.insert(id.clone(), linking::LAUNCHER.into());

    let contents = contents
        .into_iter()
        .map(|(path, bytes)| (format!("{id}/{path}"), bytes))
        .collect();
    let programs = [format!("{id}/{id}"), format!("{id}/{HOST}/jamjack")];
    let bytes = zipped(&contents, |path| {
        programs.iter().any(|program| program == path)
    })?;
    Ok((finish(&bytes, glibc, packed.assets, to)?, licensed))
}
