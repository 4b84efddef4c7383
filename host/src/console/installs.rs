//! Installs the packs that are dropped on the window, in the background.

use super::menus::{Command, Dialog, Menus, pages};
use super::notices::Notices;
use crate::errand::{Errand, take_finished};
use crate::home::Home;
use crate::pack::{self, InstallError};
use crate::printable::printable;
use crate::session::Waker;
use jamjack_assets::manifest::Manifest;
use std::path::{Path, PathBuf};

#[derive(Default)]
pub struct Installs {
    running: Vec<Errand<(PathBuf, Result<Manifest, InstallError>)>>,
    /// The id of the last game to be installed, until the library has shown it.
    pub latest: Option<String>,
}

impl Installs {
    pub fn start(
        &mut self,
        path: &Path,
        replace: bool,
        home: &Home,
        waker: Waker,
        notices: &mut Notices,
    ) {
        let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
        // Building runs a folder's code outside the sandbox, so a slip of the hand must not do it.
        if path.is_dir() {
            return notices.warn(format!(
                "{name} is a folder. Drop a .jam file, which `jamjack pack` makes."
            ));
        }
        notices.tell(format!("Installing {name}…"));
        let (path, home) = (path.to_owned(), home.clone());
        self.running.push(Errand::start(waker, move |_| {
            (path.clone(), pack::install(&path, &home, replace))
        }));
    }

    pub fn poll(&mut self, menus: &mut Menus, notices: &mut Notices) {
        for (path, outcome) in take_finished(&mut self.running) {
            match outcome {
                Ok(game) => {
                    notices.report(Ok(format!("Installed {}", game.title)));
                    self.latest = Some(game.id);
                }
                Err(conflict @ InstallError::Conflict { .. }) => {
                    let text = format!("{conflict}. Go on only if you trust where it came from.");
                    menus.open(Dialog::Fixed(pages::question(
                        "Replace a game?",
                        &text,
                        "Replace",
                        Command::Replace(path),
                    )));
                }
                Err(error) => menus.open(Dialog::Fixed(pages::apology(
                    "It cannot be installed",
                    &error.to_string(),
                ))),
            }
        }
    }

    pub fn finish(&mut self) {
        self.running.drain(..).for_each(|errand| _ = errand.wait());
    }
}
