//! Tells one build of a game from another. Taking the same build for another costs only a backup.

use super::library::{Content, Library};
use crate::game_files::GameFiles;
use jamjack_player::game::Origin;
use std::hash::{Hash, Hasher};
use xxhash_rust::xxh3::Xxh3Default;

/// An asset folder may be a whole project, with its build in it.
const MAX_ASSETS: usize = 5000;

/// A hash of the game's code, and of the name, size and age of each asset. A pack is the same build on both
/// engines, so a run that was kept on one goes on from its last tick on the other.
pub fn of(game: &GameFiles, library: &Library) -> u64 {
    let mut hasher = Xxh3Default::new();
    let packed_wasm = || std::fs::read(game.wasm.as_ref().filter(|_| game.source.is_none())?).ok();
    match &library.content {
        Content::Wasm { module, .. } => hasher.write(module),
        Content::Native(_) if let Some(module) = packed_wasm() => hasher.write(&module),
        Content::Native(image) => image.hash_into(&mut hasher),
    }
    let assets = walkdir::WalkDir::new(&game.assets)
        .sort_by_file_name()
        .into_iter();
    for asset in assets.flatten().take(MAX_ASSETS) {
        let Some(file) = asset.metadata().ok().filter(|found| found.is_file()) else {
            continue;
        };
        asset
            .path()
            .strip_prefix(&game.assets)
            .ok()
            .hash(&mut hasher);
        file.len().hash(&mut hasher);
        // A pack's files are unpacked anew for each play, and another pack has another key.
        if game.origin != Origin::Pack {
            file.modified().ok().hash(&mut hasher);
        }
    }
    hasher.finish()
}
