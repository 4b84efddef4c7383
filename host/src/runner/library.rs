//! One build of a game.

use super::{Fault, FaultKind};
use crate::linux::LibraryImage;
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 512 << 20;

/// A game's library as it was when it was read. The host never maps it.
pub struct Library {
    pub path: PathBuf,
    pub image: LibraryImage,
    pub bytes: usize,
    pub hash: u64,
}

impl Library {
    pub fn read(path: &Path) -> Result<Self, Fault> {
        if !path.exists() {
            return Err(unloadable(path, "there is no such file. Build the game, or install it again"));
        }
        let bytes = jamjack_assets::text::read_limited(path, "", MAX_BYTES)
            .map_err(|error| unloadable(path, &error.cause))?;
        let image = LibraryImage::new(&bytes).map_err(|reason| unloadable(path, &reason))?;
        Ok(Self { path: path.into(), image, bytes: bytes.len(), hash: xxhash_rust::xxh3::xxh3_64(&bytes) })
    }
}

pub(super) fn unloadable(path: &Path, reason: &str) -> Fault {
    let reason = reason.trim_end_matches('.');
    Fault::new(
        FaultKind::Library,
        format!("The game's library, {}, cannot be loaded: {reason}.", path.display()),
    )
}
