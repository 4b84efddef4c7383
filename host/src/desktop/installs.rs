//! Takes the files that are dropped on the window. Packs are installed in the background.

use crate::catalog;
use crate::pack::{self, InstallError};
use anyhow::anyhow;
use jamjack_assets::text::read_limited;
use jamjack_native::{Home, Waker, task};
use jamjack_player::Player;
use jamjack_player::printable::printable;
use jamjack_player::progress::{EXPORT_EXTENSION, MAX_FILE_BYTES};
use jamjack_player::shell::Installed;
use jamjack_player::task::{Task, take_finished};
use std::path::PathBuf;

pub struct Installs {
    home: Home,
    waker: Waker,
    /// Each that has been dropped, by the number that the player knows it by.
    packs: Vec<PathBuf>,
    running: Vec<Task<Installed>>,
}

impl Installs {
    pub fn new(home: Home, waker: Waker) -> Self {
        Self {
            home,
            waker,
            packs: Vec::new(),
            running: Vec::new(),
        }
    }

    pub fn start(&mut self, path: PathBuf, player: &mut Player) {
        if path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case(EXPORT_EXTENSION))
        {
            return match read_limited(&path, &path.display().to_string(), MAX_FILE_BYTES) {
                Ok(bytes) => player.import(&bytes),
                Err(error) => player.report(Err(error.into())),
            };
        }
        if catalog::standalone().is_some() {
            return;
        }
        self.packs.push(path);
        self.install(self.packs.len() - 1, false, player);
    }

    /// Installs a pack again, now that the player has agreed to replace the game that has its id.
    pub fn replace(&mut self, pack: usize, player: &mut Player) {
        self.install(pack, true, player);
    }

    fn install(&mut self, pack: usize, replace: bool, player: &mut Player) {
        let path = self.packs[pack].clone();
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        // Building runs a folder's code outside the sandbox, so a slip of the hand must not do it.
        if path.is_dir() {
            return player.report(Err(anyhow!(
                "{name} is a folder. Drop a .jam file, which `jamjack pack` makes."
            )));
        }
        player.tell(format!("Installing {name}…"));

        let home = self.home.clone();
        self.running.push(task::spawn(&self.waker, move |_| {
            match pack::install(&path, &home, replace, &|_| ()) {
                Ok(game) => Installed::Done {
                    id: game.id,
                    title: game.title,
                },
                Err(conflict @ InstallError::Conflict { .. }) => Installed::Conflict {
                    pack,
                    explanation: conflict.to_string(),
                },
                Err(error) => Installed::Refused(error.to_string()),
            }
        }));
    }

    pub fn poll(&mut self, player: &mut Player) {
        take_finished(&mut self.running)
            .into_iter()
            .for_each(|outcome| player.installed(outcome));
    }

    pub fn finish(&mut self) {
        self.running.drain(..).for_each(|task| _ = task.wait());
    }
}
