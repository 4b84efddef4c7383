//! A game's saves on disk, written in the background.
//!
//! The file is [`sealed`] around a postcard map from names to bytes.

use crate::home::{CANNOT_SAVE, lock_beside, write_atomically};
use crate::runner::protocol::Saves;
use crate::sealed::{self, Broken};
use anyhow::{Context, Result, bail};
use parking_lot::{Condvar, Mutex};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;
use xxhash_rust::xxh3::xxh3_64;

const MAGIC: &[u8; 8] = b"JAMSAVES";
/// A game that saves on every tick causes a write only this often.
const WRITE_SPACING: Duration = Duration::from_millis(250);
/// And large saves less often still, so that no game wears the disk faster than this.
const BYTES_PER_SECOND: f32 = 1e6;
/// How many of the oldest copies that were put aside are kept, and how many of the newest.
const KEPT_ASIDE: usize = 4;
const RETRY_SPACING: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Queue {
    /// Empty bytes delete.
    changes: Saves,
    keep_aside: bool,
    closing: bool,
    notices: Vec<String>,
}

/// Dropping it waits for the last write.
pub struct SaveFile {
    shared: Arc<(Mutex<Queue>, Condvar)>,
    writer: Option<JoinHandle<()>>,
}

impl SaveFile {
    /// Reads the saves at `path`. A file that cannot be understood is moved aside, with a notice.
    pub fn open(path: PathBuf) -> (Self, Saves) {
        let mut notices = Vec::new();
        let saves = read(&path, &mut notices).unwrap_or_else(|error| {
            notices.push(format!("The saves could not be read: {error:#}"));
            Saves::new()
        });
        let shared = Arc::new((
            Mutex::new(Queue {
                notices,
                ..Queue::default()
            }),
            Condvar::new(),
        ));
        let theirs = shared.clone();
        (
            Self {
                shared,
                writer: Some(std::thread::spawn(move || {
                    write_until_closed(&path, &theirs)
                })),
            },
            saves,
        )
    }

    /// Stores one value, or deletes it if there are no bytes.
    pub fn store(&self, name: String, bytes: Vec<u8>) {
        self.post(|queue| _ = queue.changes.insert(name, bytes));
    }

    /// Copies the file aside before anything more is written to it.
    pub fn keep_aside(&self) {
        self.post(|queue| queue.keep_aside = true);
    }

    /// What the player should be told.
    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.0.lock().notices)
    }

    /// Waits for the last write, and returns what the player should be told.
    pub fn close(&mut self) -> Vec<String> {
        self.post(|queue| queue.closing = true);
        self.writer.take().map(JoinHandle::join);
        self.take_notices()
    }

    fn post(&self, change: impl FnOnce(&mut Queue)) {
        change(&mut self.shared.0.lock());
        self.shared.1.notify_one();
    }
}

impl Drop for SaveFile {
    fn drop(&mut self) {
        self.close();
    }
}

fn write_until_closed(path: &Path, (queue, wake): &(Mutex<Queue>, Condvar)) {
    // Changes stay here until they are on disk, so that a disk which has room again gets them.
    let (mut unwritten, mut keep_aside, mut failed_before) = (Saves::new(), false, false);
    loop {
        let idle = |queue: &mut Queue| {
            unwritten.is_empty() && queue.changes.is_empty() && !queue.keep_aside && !queue.closing
        };
        let mut waiting = queue.lock();
        wake.wait_while(&mut waiting, idle);
        unwritten.append(&mut waiting.changes);
        keep_aside |= std::mem::take(&mut waiting.keep_aside);
        let closing = waiting.closing;
        drop(waiting);
        let mut notices = Vec::new();
        match write(path, &unwritten, &mut keep_aside, &mut notices) {
            Ok(()) => unwritten.clear(),
            Err(_) if std::mem::replace(&mut failed_before, true) => {}
            Err(error) => notices.push(format!(
                "{CANNOT_SAVE}: {error:#}. Play goes on, and earlier saves are safe."
            )),
        }
        let wear = Duration::from_secs_f32(
            path.metadata().map_or(0, |file| file.len()) as f32 / BYTES_PER_SECOND,
        );
        let mut waiting = queue.lock();
        waiting.notices.append(&mut notices);
        if closing {
            return;
        }
        let pause = if unwritten.is_empty() {
            WRITE_SPACING
        } else {
            RETRY_SPACING
        };
        wake.wait_while_for(&mut waiting, |queue| !queue.closing, pause.max(wear));
    }
}

/// Applies `changes` to what is on disk now, since another host may have saved meanwhile.
fn write(
    path: &Path,
    changes: &Saves,
    keep_aside: &mut bool,
    notices: &mut Vec<String>,
) -> Result<()> {
    if changes.is_empty() && !*keep_aside {
        return Ok(());
    }
    let context = || path.display().to_string();
    let _lock = lock_beside(path).with_context(context)?;
    if *keep_aside && let Ok(bytes) = std::fs::read(path) {
        let aside = put_aside(path, &bytes)?;
        notices.push(format!(
            "This version of the game cannot read all of its saves. A copy is at {}.",
            aside.display()
        ));
    }
    *keep_aside = false;
    let mut saves = read(path, notices)?;
    saves.extend(changes.clone());
    saves.retain(|_, bytes| !bytes.is_empty());
    let body = postcard::to_stdvec(&saves)?;
    write_atomically(path, &sealed::seal(MAGIC, &body)).with_context(context)
}

fn read(path: &Path, notices: &mut Vec<String>) -> Result<Saves> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Saves::new()),
        other => other.with_context(|| path.display().to_string())?,
    };
    parse(&bytes).or_else(|cause| {
        let aside = put_aside(path, &bytes)?;
        std::fs::remove_file(path)?;
        notices.push(format!(
            "The saves {cause}, so the game starts without them. They are kept at {}.",
            aside.display()
        ));
        Ok(Saves::new())
    })
}

/// The saves in the bytes of a file.
pub fn parse(bytes: &[u8]) -> Result<Saves> {
    match sealed::open(MAGIC, bytes) {
        Ok(body) => Ok(postcard::from_bytes(body)?),
        Err(Broken::Newer) => bail!("were written by a newer Jamjack"),
        Err(Broken::Damaged) => bail!("are damaged"),
    }
}

/// The name holds a hash of the content, so one copy never replaces another.
fn put_aside(path: &Path, bytes: &[u8]) -> Result<PathBuf> {
    let aside = path.with_extension(format!("kept-{:08x}", xxh3_64(bytes) as u32));
    write_atomically(&aside, bytes).with_context(|| aside.display().to_string())?;
    // A game can ask for a copy each time that it starts.
    let is_copy = |other: &PathBuf| {
        other.file_stem() == aside.file_stem()
            && other
                .extension()
                .is_some_and(|extension| extension.to_string_lossy().starts_with("kept-"))
    };
    let beside = aside
        .parent()
        .into_iter()
        .flat_map(Path::read_dir)
        .flatten()
        .flatten();
    let mut copies: Vec<_> = beside.map(|entry| entry.path()).filter(is_copy).collect();
    copies.sort_by_cached_key(|copy| {
        (
            *copy == aside,
            copy.metadata().and_then(|file| file.modified()).ok(),
        )
    });
    copies
        .iter()
        .skip(KEPT_ASIDE)
        .rev()
        .skip(KEPT_ASIDE)
        .for_each(|copy| _ = std::fs::remove_file(copy));
    Ok(aside)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stored(path: &Path) -> Vec<(String, Vec<u8>)> {
        SaveFile::open(path.into()).1.into_iter().collect()
    }

    #[test]
    fn two_hosts_keep_each_others_saves() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sauvegardes é/game.saves");
        let (first, second) = (
            SaveFile::open(path.clone()).0,
            SaveFile::open(path.clone()).0,
        );
        first.store("gone".into(), vec![9]);
        first.store("a".into(), vec![1]);
        second.store("b".into(), vec![2]);
        first.store("gone".into(), Vec::new());
        drop((first, second));
        assert_eq!(
            stored(&path),
            [("a".into(), vec![1]), ("b".into(), vec![2])]
        );
    }

    #[test]
    fn a_damaged_file_is_kept_aside_whole() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.saves");
        SaveFile::open(path.clone()).0.store("best".into(), vec![7]);
        let mut damaged = std::fs::read(&path).unwrap();
        *damaged.last_mut().unwrap() ^= 1;
        std::fs::write(&path, &damaged).unwrap();

        let (mut file, saves) = SaveFile::open(path.clone());
        file.store("best".into(), vec![1]);
        let notices = file.close();
        assert!(
            saves.is_empty() && notices[0].contains("are damaged"),
            "{notices:?}"
        );
        let files = folder
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| std::fs::read(entry.unwrap().path()).unwrap());
        assert_eq!(files.filter(|bytes| *bytes == damaged).count(), 1);
        assert_eq!(stored(&path), [("best".into(), vec![1])]);
    }

    #[test]
    fn copies_do_not_pile_up() {
        let folder = tempfile::tempdir().unwrap();
        let other = put_aside(&folder.path().join("other.saves"), b"another game's").unwrap();
        for byte in 0..30 {
            assert!(
                put_aside(&folder.path().join("game.saves"), &[byte])
                    .unwrap()
                    .exists()
            );
        }
        assert!(other.exists());
        assert_eq!(
            folder.path().read_dir().unwrap().count(),
            2 * KEPT_ASIDE + 1
        );
    }

    #[test]
    fn a_failure_to_write_is_told_once_and_is_tried_again() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.saves");
        std::fs::create_dir(path.with_extension("lock")).unwrap();
        let mut file = SaveFile::open(path.clone()).0;
        file.store("best".into(), vec![7]);
        let notice = std::iter::repeat_with(|| file.take_notices().pop())
            .flatten()
            .next()
            .unwrap();
        assert!(notice.contains("cannot be saved"), "{notice}");
        std::fs::remove_dir(path.with_extension("lock")).unwrap();
        assert_eq!(file.close(), [""; 0]);
        assert_eq!(stored(&path), [("best".into(), vec![7])]);
    }
}
