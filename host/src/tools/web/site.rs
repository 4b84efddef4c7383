//! A static site's folder, which holds a list of its own files so that it can be written again.

use super::game::Published;
use super::page;
use super::player::{INDEX, WebPlayer};
use crate::pack::{SITE_LIST, layout::Paths};
use crate::source::{self, Files};
use anyhow::{Context, Result, ensure};
use jamjack_native::files::{Scratch, write_atomically};
use jamjack_player::site::{Site, SiteGame};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// Games are staged on disk one by one. Nothing that is there changes before [`finish`](Self::finish).
pub struct SiteFolder {
    folder: PathBuf,
    staging: Scratch,
    /// The files that the last run wrote.
    old: BTreeSet<String>,
    staged: BTreeSet<String>,
    games: Vec<SiteGame>,
    credits: String,
    _made: MadeFolder,
}

/// Removes a folder that was made for a site and is still empty.
struct MadeFolder(Option<PathBuf>);

impl Drop for MadeFolder {
    fn drop(&mut self) {
        _ = self.0.as_ref().map(fs::remove_dir);
    }
}

impl SiteFolder {
    /// The folder has to be a site, or new, or hold only hidden files, such as those of git.
    pub fn open(folder: &Path) -> Result<Self> {
        let exists = folder.symlink_metadata().is_ok();
        let list = folder.join(SITE_LIST);
        let mut old = BTreeSet::new();
        if list.is_file() {
            let text = fs::read_to_string(&list).with_context(|| list.display().to_string())?;
            old.extend(text.lines().map(String::from));
        } else if exists {
            let is_empty = folder.read_dir().is_ok_and(|entries| {
                entries
                    .flatten()
                    .all(|entry| entry.file_name().to_string_lossy().starts_with('.'))
            });
            ensure!(
                is_empty,
                "{} is not a site that `jamjack site` wrote, nor an empty folder. \
                Name the site's folder first, and then the games",
                folder.display()
            );
        }
        Ok(Self {
            folder: folder.into(),
            staging: Scratch::within(folder)?,
            old,
            staged: BTreeSet::new(),
            games: Vec::new(),
            credits: String::new(),
            _made: MadeFolder((!exists).then(|| folder.into())),
        })
    }

    pub fn add(&mut self, published: Published) -> Result<()> {
        self.games.push(published.game);
        self.credits += &published.credits;
        self.stage(published.files)
    }

    fn stage(&mut self, files: Files) -> Result<()> {
        source::write(&files, self.staging.path())?;
        self.staged.extend(files.into_keys());
        Ok(())
    }

    /// The page is replaced after all that it refers to is there, and before what the old one did is gone.
    pub fn finish(mut self, player: &WebPlayer) -> Result<()> {
        let site = Site {
            library: true,
            dev: false,
            games: std::mem::take(&mut self.games),
        };
        self.stage(page::files(player, &site, None, &self.credits)?)?;
        // If this run is cut short, the next still knows every file.
        self.write_list(self.old.union(&self.staged))?;
        for name in self.staged.iter().filter(|name| *name != INDEX) {
            self.put_in_place(name)?;
        }
        self.put_in_place(INDEX)?;
        for name in self.old.difference(&self.staged) {
            self.remove(name)?;
        }
        self.write_list(self.staged.iter())
    }

    fn write_list<'a>(&self, names: impl Iterator<Item = &'a String>) -> Result<()> {
        let list = self.folder.join(SITE_LIST);
        let text: String = names.flat_map(|name| [name, "\n"]).collect();
        write_atomically(&list, text.as_bytes())
            .with_context(|| format!("{} could not be written", list.display()))
    }

    /// A file that has not changed keeps its date, so that an upload can pass over it.
    fn put_in_place(&self, name: &str) -> Result<()> {
        let from = self.staging.path().join(name);
        let to = self.folder.join(name);
        let put = || {
            if fs::read(&to).ok() == Some(fs::read(&from)?) {
                return Ok(());
            }
            to.parent().map(fs::create_dir_all).transpose()?;
            fs::rename(&from, &to)
        };
        put().with_context(|| format!("{} could not be written", to.display()))
    }

    /// Passes over a name that leads out of the site, since anyone can edit the list.
    fn remove(&self, name: &str) -> Result<()> {
        let root = self.folder.canonicalize()?;
        let file = root.join(name);
        let folder = file.parent().unwrap_or(&root);
        let is_inside = Paths::default().add(name).is_ok()
            && folder.canonicalize().is_ok_and(|real| real == folder);
        if is_inside && file.is_file() {
            fs::remove_file(&file)
                .with_context(|| format!("{} could not be removed", file.display()))?;
            // This fails unless the file was the last in its folder.
            _ = fs::remove_dir(folder);
        }
        Ok(())
    }
}
