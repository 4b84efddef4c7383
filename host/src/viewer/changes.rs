//! Notices when the previewed file, or one that it refers to, is saved.

use crate::session::watch::{is_finished, is_scratch};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

/// An editor may save in several steps, so a change waits for this long a lull.
const LULL: Duration = Duration::from_millis(40);

pub struct Changes {
    folder: PathBuf,
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<notify::Event>>,
    saved: BTreeSet<String>,
    last: Instant,
}

impl Changes {
    pub fn new(folder: &Path) -> notify::Result<Self> {
        let (outbox, events) = channel();
        let watcher = notify::recommended_watcher(outbox)?;
        Ok(Self {
            folder: folder.into(),
            watcher,
            events,
            saved: BTreeSet::new(),
            last: Instant::now(),
        })
    }

    /// Watches the folders of these files, as an editor often saves by replacing a file. The whole
    /// tree is not watched, since it may be vast.
    pub fn follow(&mut self, files: &[String]) {
        let folders: BTreeSet<_> = files
            .iter()
            .filter_map(|file| Path::new(file).parent())
            .collect();
        for folder in folders {
            // A broken reference may name a folder that is not there.
            _ = self
                .watcher
                .watch(&self.folder.join(folder), RecursiveMode::NonRecursive);
        }
    }

    /// The files that have been saved or removed since the last call.
    pub fn take(&mut self) -> Vec<String> {
        let events = self.events.try_iter().flatten();
        let paths = events.filter(|event| is_finished(event.kind) || event.kind.is_remove());
        for path in paths.flat_map(|event| event.paths) {
            let within = path.strip_prefix(&self.folder).ok().and_then(Path::to_str);
            if let Some(file) =
                within.filter(|file| !is_scratch(file.rsplit('/').next().unwrap_or(file)))
            {
                self.saved.insert(file.replace(MAIN_SEPARATOR, "/"));
                self.last = Instant::now();
            }
        }
        if self.last.elapsed() < LULL {
            Vec::new()
        } else {
            Vec::from_iter(std::mem::take(&mut self.saved))
        }
    }
}
