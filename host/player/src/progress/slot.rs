//! Where in the storage a game's progress is.

pub const SAVES_FOLDER: &str = "saves";
pub const RUNS_FOLDER: &str = "suspended";

/// The place of one game's progress. `dev` has its own, so that work in progress never touches a player's.
#[derive(Clone, PartialEq)]
pub struct Slot {
    /// The game's [key](crate::game::Game::key).
    pub key: String,
    pub developer: bool,
}

impl Slot {
    pub fn player(key: &str) -> Self {
        Self {
            key: key.into(),
            developer: false,
        }
    }

    pub(super) fn saves_folder(&self) -> &'static str {
        if self.developer {
            "dev-saves"
        } else {
            SAVES_FOLDER
        }
    }

    /// The key of its saves and of its run.
    pub fn files(&self) -> Files {
        let runs = if self.developer {
            self.saves_folder()
        } else {
            RUNS_FOLDER
        };
        Files {
            saves: format!("{}/{}.saves", self.saves_folder(), self.key),
            run: format!("{runs}/{}.state", self.key),
        }
    }

    /// The lock that the window which is playing it holds.
    pub fn lock(&self) -> String {
        format!("{}/{}.playing", self.saves_folder(), self.key)
    }

    pub fn backups(&self) -> String {
        format!(
            "backups/{}{}",
            self.key,
            if self.developer { "@dev" } else { "" }
        )
    }
}

/// The keys of some saves, and of the run that goes with them.
#[derive(Clone, PartialEq)]
pub struct Files {
    pub saves: String,
    pub run: String,
}

impl Files {
    pub fn journal(&self) -> String {
        with_extension(&self.run, "journal")
    }
}

pub(super) fn with_extension(key: &str, extension: &str) -> String {
    let stem = key.rsplit_once('.').map_or(key, |(stem, _)| stem);
    format!("{stem}.{extension}")
}
