//! Writes screenshots, GIFs and exported progress into the home, in the background.

use crate::picture::write_png;
use anyhow::{Context, Result};
use jamjack_assets::Pixels;
use jamjack_native::files::{lock_beside, write_atomically};
use jamjack_native::{Waker, task};
use jamjack_player::Player;
use jamjack_player::capture::encode_gif;
use jamjack_player::progress::EXPORT_EXTENSION;
use jamjack_player::task::{Task, take_finished};
use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

pub struct Captures {
    folder: PathBuf,
    waker: Waker,
    /// Each ends with what to tell the player.
    writing: Vec<Task<Result<String>>>,
}

impl Captures {
    pub fn new(folder: PathBuf, waker: Waker) -> Self {
        Self {
            folder,
            waker,
            writing: Vec::new(),
        }
    }

    pub fn screenshot(&mut self, name: &str, pixels: Pixels) {
        let stem = self.folder.join(name);
        self.writing.push(task::spawn(&self.waker, move |_| {
            let path = write_numbered(&stem, "png", |path| write_png(path, &pixels));
            Ok(format!(
                "Screenshot saved as {}",
                path.context("No screenshot was saved")?.display()
            ))
        }));
    }

    pub fn gif(&mut self, name: &str, size: [u32; 2], pictures: Receiver<(Pixels, u64)>) {
        let stem = self.folder.join(name);
        self.writing.push(task::spawn(&self.waker, move |_| {
            let gif = encode_gif(size, pictures)?;
            let path = write_numbered(&stem, "gif", |path| Ok(write_atomically(path, &gif)?));
            Ok(format!(
                "GIF saved as {}",
                path.context("No GIF was saved")?.display()
            ))
        }));
    }

    pub fn export(&mut self, name: &str, bytes: Vec<u8>) {
        let stem = self.folder.join(name);
        self.writing.push(task::spawn(&self.waker, move |_| {
            let path = write_numbered(&stem, EXPORT_EXTENSION, |path| {
                Ok(write_atomically(path, &bytes)?)
            });
            Ok(format!(
                "Progress exported as {}",
                path.context("Nothing was exported")?.display()
            ))
        }));
    }

    /// Tells the player where each file that has been finished went, or why it could not be written.
    pub fn poll(&mut self, player: &mut Player) {
        take_finished(&mut self.writing)
            .into_iter()
            .for_each(|outcome| player.report(outcome));
    }

    /// As [`poll`](Self::poll), but waits for all of them.
    pub fn finish(&mut self, player: &mut Player) {
        self.writing
            .drain(..)
            .filter_map(Task::wait)
            .for_each(|outcome| player.report(outcome));
    }
}

/// Has `write` make the first of `stem-001`, `stem-002` and so on that does not exist.
fn write_numbered(
    stem: &Path,
    extension: &str,
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let _lock = lock_beside(&stem.with_file_name(".numbering"))
        .with_context(|| stem.display().to_string())?;
    let numbered = |number: u32| {
        let mut path = stem.as_os_str().to_owned();
        path.push(format!("-{number:03}.{extension}"));
        PathBuf::from(path)
    };
    let path = (1..u32::MAX)
        .map(numbered)
        .find(|path| !path.exists())
        .context("every name is taken")?;
    write(&path).map(|()| path)
}
