//! Where the host keeps what belongs to the user.

use anyhow::{Context, Result};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// `JAMJACK_HOME`, or the platform's folder for an application's data.
#[derive(Clone)]
pub struct Home(PathBuf);

impl Home {
    pub fn find() -> Result<Self> {
        let folder = match std::env::var_os("JAMJACK_HOME").filter(|folder| !folder.is_empty()) {
            Some(folder) => std::path::absolute(folder)?,
            None => directories::ProjectDirs::from("", "", "jamjack")
                .context("there is no home folder to keep games and saves in; set JAMJACK_HOME to one")?
                .data_dir()
                .into(),
        };
        Ok(Self(folder))
    }

    pub fn at(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// Installed games, a folder each.
    pub fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    /// A game's saves. `dev` has its own, so that work in progress never touches a player's.
    pub fn saves(&self, id: &str, developer: bool) -> PathBuf {
        self.0.join(if developer { "dev-saves" } else { "saves" }).join(format!("{id}.saves"))
    }

    /// Replays that reproduce crashes.
    pub fn crashes(&self) -> PathBuf {
        self.0.join("crashes")
    }
}

/// Replaces a file so that, whenever the power goes or the disk fills, it is either all old or all new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::Builder::new()
        .prefix(".writing-")
        .make_in(folder, |path| std::fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
