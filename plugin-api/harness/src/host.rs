//! Stands in for the host: loads assets straight from disk and notes what the game asks for.

use crate::allocations::uncounted;
use jamjack_abi::assets::{DataFile, kind};
use jamjack_abi::command::{self, Command};
use jamjack_api::embed::{Fetched, Services};
use jamjack_assets::{Folder, sounds};
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// Nothing is rendered, so every image can have the same number.
const ANY_IMAGE: u32 = 1;

pub struct FakeHost {
    folder: Folder,
    pub edited: RefCell<BTreeMap<String, String>>,
    pub problems: RefCell<Vec<String>>,
    pub sounds: RefCell<BTreeSet<String>>,
    pub music: RefCell<String>,
    pub saves: RefCell<BTreeMap<String, Vec<u8>>>,
    pub best_score: Cell<Option<i64>>,
    pub quit: Cell<bool>,
    pub language: RefCell<Option<String>>,
}

impl FakeHost {
    pub fn new(assets: PathBuf) -> Self {
        Self {
            folder: Folder::new(assets),
            edited: RefCell::default(),
            problems: RefCell::default(),
            sounds: RefCell::default(),
            music: RefCell::default(),
            saves: RefCell::default(),
            best_score: Cell::default(),
            quit: Cell::default(),
            language: RefCell::default(),
        }
    }

    pub fn begin_tick(&self) {
        self.music.borrow_mut().clear();
    }

    fn obey(&self, command: Command) {
        match command {
            Command::Play(cue) | Command::Loop(cue) | Command::Stem { cue, .. } => {
                self.hear(cue.name)
            }
            Command::Music { cue, .. } => {
                self.hear(cue.name);
                cue.name.clone_into(&mut self.music.borrow_mut());
            }
            Command::Save { name, bytes: [] } => _ = self.saves.borrow_mut().remove(name),
            Command::Save { name, bytes } => {
                self.saves.borrow_mut().insert(name.into(), bytes.into());
            }
            Command::Score(score) => self.best_score.update(|best| best.max(Some(score))),
            Command::Quit => self.quit.set(true),
            Command::Problem(message) => self.problems.borrow_mut().push(message.into()),
            Command::Bus { .. }
            | Command::Rumble { .. }
            | Command::UnreadableSave
            | Command::Patch { .. } => {}
        }
    }

    fn hear(&self, name: &str) {
        if !self.sounds.borrow().contains(name) {
            self.sounds.borrow_mut().insert(name.into());
            if !sounds::PRESETS.contains(&name)
                && let Err(error) = sounds::require(&self.folder, name)
            {
                self.problems.borrow_mut().push(error.to_string());
            }
        }
    }
}

impl Services for FakeHost {
    fn asset(&self, kind: u32, name: &str, older: u32) -> Option<Fetched> {
        // Nothing is rendered here, so no shader is compiled.
        if older > 0 || kind == kind::SHADER {
            return None;
        }
        if let Some(text) = self
            .edited
            .borrow()
            .get(name)
            .filter(|_| kind == kind::DATA)
        {
            let file = DataFile {
                file: format!("{name}.ron"),
                text: text.clone(),
            };
            return Some(Fetched {
                image: ANY_IMAGE,
                description: postcard::to_stdvec(&file).ok()?,
            });
        }
        let language = self.language.borrow();
        let name = language
            .as_deref()
            .filter(|_| kind == kind::LANGUAGES)
            .unwrap_or(name);
        let loaded = jamjack_assets::load(&self.folder, kind, name);
        let loaded = loaded
            .map_err(|error| self.problems.borrow_mut().push(error.to_string()))
            .ok()?;
        Some(Fetched {
            image: ANY_IMAGE,
            description: loaded.description,
        })
    }

    fn upload(&self, _: &str, _: [u32; 2], _: &[u8]) -> u32 {
        ANY_IMAGE
    }

    fn command(&self, kind: u32, name: &str, values: [f32; 4], bytes: &[u8]) {
        uncounted(|| {
            if let Some(command) = command::decode(kind, name, values, bytes) {
                self.obey(command);
            }
        });
    }
}
