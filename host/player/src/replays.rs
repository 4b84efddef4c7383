//! The replays that crashes leave.

use crate::clock;
use crate::storage::Storage;
use anyhow::Result;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::Replay;

/// How many are kept for each game.
const KEPT_CRASHES: usize = 20;
/// And what they may take together, beside the newest.
const KEPT_BYTES: u64 = 32 << 20;

/// Keeps the replay of a crash, and returns where.
pub fn keep_crash(storage: &dyn Storage, replay: &Replay, game: &Manifest) -> Result<String> {
    let folder = format!("crashes/{}", game.id);
    let name = format!("{}.replay.ron", clock::now());
    let key = format!("{folder}/{name}");
    storage.write(&key, replay.to_ron(&game.action_names()).as_bytes())?;
    let mut earlier = storage.list(&folder);
    earlier.retain(|entry| entry.name != name);
    earlier.sort_by(|a, b| b.name.cmp(&a.name));
    let mut bytes = 0;
    for (older, count) in earlier.iter().zip(1..) {
        bytes += older.bytes;
        if count >= KEPT_CRASHES || bytes > KEPT_BYTES {
            _ = storage.remove(&format!("{folder}/{}", older.name));
        }
    }
    Ok(storage.locate(&key))
}
