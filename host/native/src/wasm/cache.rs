//! Keeps each module's compiled code in the home, so that it is compiled once.
//!
//! That is machine code, so it is only ever made here, and is found by a hash that no pack can forge.

use super::Progress;
use super::compiler::{self, MAX_COMPILED_BYTES};
use crate::Home;
use crate::files::write_atomically;
use crate::game_files::TARGET;
use jamjack_player::task::Cancel;
use sha2::{Digest, Sha256};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use xxhash_rust::xxh3::xxh3_64;

/// Past this, what was played longest ago is removed. It is room for about a hundred games.
const MAX_CACHE_BYTES: u64 = 512 << 20;
const EXTENSION: &str = "compiled";

/// A module as machine code for this processor.
pub struct Compiled(pub Vec<u8>);

impl Compiled {
    /// From the cache, or else as [`anew`](Self::anew).
    pub fn of(
        module: &[u8],
        home: Option<&Home>,
        cancel: &Cancel,
        progress: &Progress,
    ) -> Result<Self, String> {
        match home.and_then(|home| read(&entry(home, module))) {
            Some(code) => Ok(Self(code)),
            None => Self::anew(module, home, cancel, progress),
        }
    }

    /// Compiles it, and keeps the result if the home can be written.
    pub fn anew(
        module: &[u8],
        home: Option<&Home>,
        cancel: &Cancel,
        progress: &Progress,
    ) -> Result<Self, String> {
        let code = compiler::compile(module, cancel, progress)?;
        if let Some(home) = home {
            _ = write_atomically(
                &entry(home, module),
                &[&code, &checksum(&code)[..]].concat(),
            );
            evict(&home.compiled(), MAX_CACHE_BYTES);
        }
        Ok(Self(code))
    }
}

/// Two hosts that share a home each have their own.
fn entry(home: &Home, module: &[u8]) -> PathBuf {
    let digest = Sha256::new()
        .chain_update(format!("{} {TARGET}\n", env!("CARGO_PKG_VERSION")))
        .chain_update(module)
        .finalize();
    let name: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
    home.compiled().join(name).with_extension(EXTENSION)
}

fn checksum(code: &[u8]) -> [u8; 8] {
    xxh3_64(code).to_le_bytes()
}

/// An entry is the code and then its checksum. wasmtime would run damaged code as it is.
fn read(entry: &Path) -> Option<Vec<u8>> {
    let mut code =
        jamjack_assets::text::read_limited(entry, "", MAX_COMPILED_BYTES as u64 + 8).ok()?;
    let stored = code.split_off(code.len().checked_sub(8)?);
    _ = File::options()
        .write(true)
        .open(entry)
        .and_then(|file| file.set_modified(SystemTime::now()));
    (stored == checksum(&code)).then_some(code)
}

fn evict(folder: &Path, room: u64) {
    let describe = |entry: std::fs::DirEntry| {
        let file = entry.metadata().ok()?;
        (entry.path().extension()? == EXTENSION).then_some((
            file.modified().ok()?,
            file.len(),
            entry.path(),
        ))
    };
    let mut entries = Vec::from_iter(
        folder
            .read_dir()
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(describe),
    );
    entries.sort();
    let mut total = 0;
    for (_, bytes, path) in entries.into_iter().rev() {
        total += bytes;
        if total > room {
            _ = std::fs::remove_file(path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::Duration;

    #[test]
    fn what_was_played_longest_ago_goes_first() {
        let folder = tempfile::tempdir().unwrap();
        let entries = [0, 1, 2].map(|age| {
            let path = folder.path().join(format!("{age}.{EXTENSION}"));
            std::fs::write(&path, [&b"ok"[..], &checksum(b"ok")].concat()).unwrap();
            let written = SystemTime::now() - Duration::from_secs(100 + 100 * age);
            File::options()
                .write(true)
                .open(&path)
                .unwrap()
                .set_modified(written)
                .unwrap();
            path
        });
        assert_eq!(read(&entries[2]).unwrap(), b"ok");
        evict(folder.path(), 25);
        assert_eq!(entries.map(|entry| entry.exists()), [true, false, true]);
    }
}
