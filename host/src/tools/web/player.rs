//! Finds the web player, and reads it.

use crate::catalog;
use crate::source::{self, Files, web_player};
use anyhow::{Context, Result};
use jamjack_native::Home;
use jamjack_player::site::DECODERS;
use std::path::{Path, PathBuf};

pub const INDEX: &str = "index.html";

pub struct WebPlayer {
    /// Its index.html.
    pub template: String,
    /// What a page calls the folder of its other files.
    pub folder: String,
    files: Files,
}

impl WebPlayer {
    /// The one that `JAMJACK_WEB_PLAYER` names, or a release's, or else one that this host builds.
    pub fn find() -> Result<Self> {
        if let Some(named) = std::env::var_os("JAMJACK_WEB_PLAYER").filter(|it| !it.is_empty()) {
            return Self::read(&PathBuf::from(named))
                .context("JAMJACK_WEB_PLAYER names no web player; correct it, or unset it");
        }
        let released = catalog::beside_host()
            .map(|folder| folder.join(web_player::FOLDER))
            .filter(|folder| folder.join(INDEX).is_file());
        let folder = match released {
            Some(folder) => folder,
            None => web_player::cached(&Home::find()?)?,
        };
        Self::read(&folder).context("the web player is damaged; remove its folder")
    }

    fn read(folder: &Path) -> Result<Self> {
        let index = folder.join(INDEX);
        let template =
            std::fs::read_to_string(&index).with_context(|| index.display().to_string())?;
        let mut files = Files::new();
        for entry in folder.read_dir()? {
            let entry = entry?;
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = entry.path();
            if name != INDEX && !name.starts_with('.') && path.is_file() {
                let bytes = std::fs::read(&path).with_context(|| path.display().to_string())?;
                files.insert(name, bytes);
            }
        }
        Ok(Self {
            template,
            folder: format!("player-{}", source::hash(&files)),
            files,
        })
    }

    /// All but the template and the decoders that are not needed, by their paths in a page.
    pub fn files(&self, is_needed: impl Fn(&str) -> bool) -> Files {
        self.files
            .iter()
            .filter(|(name, _)| !DECODERS.contains(&name.as_str()) || is_needed(name))
            .map(|(name, bytes)| (format!("{}/{name}", self.folder), bytes.clone()))
            .collect()
    }
}
