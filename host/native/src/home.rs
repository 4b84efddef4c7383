//! Where the host keeps what belongs to the user.

use anyhow::{Context, Result};
use jamjack_player::progress::Slot;
use std::path::PathBuf;

/// `JAMJACK_HOME`, or the platform's folder for an application's data.
#[derive(Clone)]
pub struct Home(PathBuf);

impl Home {
    pub fn find() -> Result<Self> {
        let folder = match std::env::var_os("JAMJACK_HOME").filter(|folder| !folder.is_empty()) {
            Some(folder) => std::path::absolute(folder)?,
            None => directories::BaseDirs::new()
                .context(
                    "there is no home folder to keep games and saves in; set JAMJACK_HOME to one",
                )?
                .data_dir()
                .join("jamjack"),
        };
        Ok(Self(folder))
    }

    pub fn at(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// Screenshots and GIFs.
    pub fn captures(&self) -> PathBuf {
        self.0.join("captures")
    }

    /// Games' compiled code. Any of it can be made again.
    pub fn compiled(&self) -> PathBuf {
        self.0.join("cache").join("compiled")
    }

    /// Releases of Jamjack for other systems, which standalones are made from.
    pub fn hosts(&self) -> PathBuf {
        self.0.join("hosts")
    }

    /// Installed games, a folder each.
    pub fn games(&self) -> PathBuf {
        self.0.join("games")
    }

    /// The file or folder that a key of the storage stands for.
    pub fn path(&self, key: &str) -> PathBuf {
        self.0.join(key.replace('/', std::path::MAIN_SEPARATOR_STR))
    }

    /// The file of a player's saves.
    pub fn saves(&self, key: &str) -> PathBuf {
        self.path(&Slot::player(key).files().saves)
    }
}
