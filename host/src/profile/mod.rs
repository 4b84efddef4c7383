//! What the host remembers for the player: settings, controls and play records.
//!
//! Games are named by their [`GameFiles::key`]. A change takes effect at once and is written in the background, so it holds until the host closes
//! even if the disk refuses it.

mod document;
mod records;
mod scribe;
mod settings;

pub use records::{Record, now};
pub use settings::{Order, Scaling, Settings};

use crate::catalog::GameFiles;
use crate::home::Home;
use crate::input::{Bindings, Control};
use crate::session::Waker;

use document::{Document, Format};
use records::Records;
use scribe::Scribe;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// The actions of one game that the player has rebound, by name.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Rebound {
    format: Format,
    actions: BTreeMap<String, Vec<Control>>,
}

/// Dropping it waits for the last write.
pub struct Profile {
    home: Home,
    settings: Document<Settings>,
    records: Document<Records>,
    rebound: HashMap<String, Document<Rebound>>,

    scribe: Scribe,
}

impl Profile {
    /// `waker` is called when there is a new warning.
    pub fn open(home: &Home, waker: Waker) -> Self {
        let scribe = Scribe::start(waker);
        Self {
            settings: Document::open(home.settings(), &scribe),
            records: Document::open(home.records(), &scribe),
            rebound: HashMap::new(),

            home: home.clone(),
            scribe,
        }
    }

    /// What the player should be told.
    pub fn take_warnings(&self) -> Vec<String> {
        self.scribe.take_warnings()
    }

    /// Waits for the last write, and returns what the player should be told.
    pub fn close(&mut self) -> Vec<String> {
        self.scribe.finish();
        self.take_warnings()
    }

    pub fn settings(&self) -> &Settings {
        self.settings.get()
    }

    pub fn change_settings(&mut self, change: impl Fn(&mut Settings) + Send + 'static) {
        self.settings.change(&self.scribe, change);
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
        self.records.change(&self.scribe, move |all| {
            change(all.games.entry(key.clone()).or_default())
        });
    }

    /// The game's bindings with the player's changes, and the mistakes in either.
    pub fn bindings(&mut self, game: &GameFiles) -> (Bindings, Vec<String>) {
        let actions = game.manifest.all_actions();
        let (mut bindings, mut mistakes) = Bindings::new(&actions);
        let file = self.home.controls(&game.key);
        let rebound = self.rebound(&game.key).0.get();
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
                    "{}: the game has no action \"{name}\", so it is ignored; {advice}",
                    file.display()
                ));
            }
        }
        (bindings, mistakes)
    }

    pub fn rebind(&mut self, key: &str, action: String, controls: Vec<Control>) {
        let (rebound, scribe) = self.rebound(key);
        rebound.change(scribe, move |rebound| {
            _ = rebound.actions.insert(action.clone(), controls.clone())
        });
    }

    pub fn reset_bindings(&mut self, key: &str) {
        let (rebound, scribe) = self.rebound(key);
        rebound.change(scribe, |rebound| rebound.actions.clear());
    }

    fn rebound(&mut self, key: &str) -> (&mut Document<Rebound>, &Scribe) {
        let open = || Document::open(self.home.controls(key), &self.scribe);
        (
            self.rebound.entry(key.into()).or_insert_with(open),
            &self.scribe,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::PadButton;
    use crate::sdl::Key;
    use std::sync::Arc;

    fn open(folder: &std::path::Path) -> Profile {
        Profile::open(&Home::at(folder.join("Жанна 的 home")), Arc::new(|| {}))
    }

    #[test]
    fn two_hosts_keep_each_others_changes() {
        let folder = tempfile::tempdir().unwrap();
        let (mut first, mut second) = (open(folder.path()), open(folder.path()));
        first.change_settings(|settings| settings.music = 30);
        second.change_settings(|settings| settings.speed = 70);
        for _ in 0..10 {
            first.change_record("game", |record| record.seconds += 1);
            second.change_record("game", |record| record.seconds += 100);
        }
        assert_eq!([first.close(), second.close()].concat(), [""; 0]);
        let third = open(folder.path());
        assert_eq!((third.settings().music, third.settings().speed), (30, 70));
        assert_eq!(third.record("game").seconds, 1010);
    }

    #[test]
    fn rebinding_lasts_until_it_is_reset() {
        let (folder, game) = (tempfile::tempdir().unwrap(), GameFiles::plain("game"));
        let chosen = [
            Control::Key(Key::named("ISO Backslash").unwrap()),
            Control::Pad(PadButton::LB),
        ];
        open(folder.path()).rebind("game", "up".into(), chosen.into());
        let mut profile = open(folder.path());
        assert_eq!(profile.bindings(&game).0.controls(0), chosen);
        profile.reset_bindings("game");
        drop(profile);
        assert_eq!(open(folder.path()).bindings(&game).0.controls(0).len(), 3);
    }

    #[test]
    fn a_damaged_file_is_named_and_kept_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let home = open(folder.path()).home;
        crate::home::write_atomically(&home.settings(), b"(format: 1,\r\n music: loud)").unwrap();
        std::fs::write(home.records(), "(format: 2, anything: 1)").unwrap();
        let mut profile = open(folder.path());
        profile.change_settings(|settings| settings.music = 30);
        profile.change_record("game", |record| record.seconds = 5);
        let warnings = profile.close();
        assert!(
            warnings[0].contains("settings.ron:2:") && warnings[1].contains("newer"),
            "{warnings:?}"
        );
        let text = |path| std::fs::read_to_string(path).unwrap();
        assert!(text(home.settings().with_extension("kept")).contains("loud"));
        assert_eq!(text(home.records()), "(format: 2, anything: 1)");
        assert_eq!(open(folder.path()).settings().music, 30);
    }

    #[test]
    fn settings_may_begin_with_their_name() {
        let folder = tempfile::tempdir().unwrap();
        let file = open(folder.path()).home.settings();
        crate::home::write_atomically(&file, b"Settings(format: 1, music: 30, scaling: Fit)")
            .unwrap();
        let mut profile = open(folder.path());
        assert_eq!(
            (profile.settings().music, profile.close()),
            (30, Vec::new())
        );
    }

    #[test]
    fn changes_hold_while_the_home_folder_cannot_be_written() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("file"), "").unwrap();
        let mut profile = open(&folder.path().join("file"));

        profile.change_settings(|settings| settings.music = 30);
        assert!(profile.close()[0].starts_with(crate::progress::CANNOT_SAVE));
        assert_eq!(profile.settings().music, 30);
    }
}
