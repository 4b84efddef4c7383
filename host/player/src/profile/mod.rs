//! What the host remembers for the player: settings, controls and play records.
//!
//! Games are named by their [key](crate::game::Game::key). A change takes effect at once and is written in
//! the background, so it holds until the host closes even if the storage refuses it.

mod document;
mod files;
mod records;
mod settings;

pub use records::Record;
pub use settings::{Scaling, Settings, SortOrder};

use crate::input::{Bindings, Control};
use crate::runtime::Confinement;
use crate::storage::{Storage, Writer};
use files::Files;
use jamjack_assets::manifest::Manifest;
use std::collections::HashSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use document::{Document, Format};
use records::Records;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// The actions of one game that the player has rebound, by name.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Rebound {
    format: Format,
    actions: BTreeMap<String, Vec<Control>>,
}

pub struct Profile {
    settings: Document<Settings>,
    records: Document<Records>,
    rebound: HashMap<String, Document<Rebound>>,

    /// The keys of the games that the player has let run without the sandbox. It is never stored.
    trusted: HashSet<String>,
    files: Files,
}

impl Profile {
    pub fn open(storage: Arc<dyn Storage>, writer: Rc<dyn Writer>) -> Self {
        let mut files = Files::new(storage, writer);
        Self {
            settings: Document::open("settings.ron".into(), &mut files),
            records: Document::open("records.ron".into(), &mut files),
            rebound: HashMap::new(),
            trusted: HashSet::new(),
            files,
        }
    }

    /// What the player should be told.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.files.take_warnings()
    }

    /// How long it can do without a call of [`take_warnings`](Self::take_warnings).
    pub fn idle_time(&self) -> Duration {
        self.files.idle_time()
    }

    /// Waits for the last write.
    pub fn flush(&self) {
        self.files.flush();
    }

    pub fn trust(&mut self, key: &str) {
        self.trusted.insert(key.into());
    }

    /// How far a game is confined, which is as `usual` unless the player trusts it.
    pub fn confinement(&self, key: &str, usual: Confinement) -> Confinement {
        if usual == Confinement::Required && self.trusted.contains(key) {
            Confinement::BestEffort
        } else {
            usual
        }
    }

    pub fn settings(&self) -> &Settings {
        self.settings.get()
    }

    pub fn change_settings(&mut self, change: impl Fn(&mut Settings) + Send + 'static) {
        self.settings.change(&mut self.files, change);
    }

    pub fn record(&self, key: &str) -> Record {
        self.records
            .get()
            .games
            .get(key)
            .copied()
            .unwrap_or_default()
    }

    pub fn change_record(&mut self, key: &str, change: impl Fn(&mut Record) + Send + 'static) {
        let key = key.to_owned();
        self.records.change(&mut self.files, move |all| {
            change(all.games.entry(key.clone()).or_default())
        });
    }

    /// The game's bindings with the player's changes, and the mistakes in either.
    pub fn bindings(&mut self, key: &str, game: &Manifest) -> (Bindings, Vec<String>) {
        let actions = game.all_actions();
        let (mut bindings, mut mistakes) = Bindings::new(&actions);
        let file = self.files.storage.locate(&controls_key(key));
        let rebound = self.rebound(key).0.get();
        for (bit, action) in actions.iter().enumerate() {
            if let Some(controls) = rebound.actions.get(&action.name) {
                bindings.rebind(bit, controls);
            }
        }
        let names = || actions.iter().map(|action| action.name.as_str());
        for name in rebound.actions.keys() {
            if names().all(|known| known != name) {
                let advice = jamjack_assets::nearest(name, names())
                    .map_or("remove it, or reset the game's controls".into(), |near| {
                        format!("did you mean \"{near}\"?")
                    });
                mistakes.push(format!(
                    "{file}: the game has no action \"{name}\", so it is ignored; {advice}"
                ));
            }
        }
        (bindings, mistakes)
    }

    pub fn rebind(&mut self, key: &str, action: String, controls: Vec<Control>) {
        let (rebound, files) = self.rebound(key);
        rebound.change(files, move |rebound| {
            _ = rebound.actions.insert(action.clone(), controls.clone())
        });
    }

    pub fn reset_bindings(&mut self, key: &str) {
        let (rebound, files) = self.rebound(key);
        rebound.change(files, |rebound| rebound.actions.clear());
    }

    fn rebound(&mut self, key: &str) -> (&mut Document<Rebound>, &mut Files) {
        let open = || Document::open(controls_key(key), &mut self.files);
        (
            self.rebound.entry(key.into()).or_insert_with(open),
            &mut self.files,
        )
    }
}

fn controls_key(key: &str) -> String {
    format!("controls/{key}.ron")
}
