//! The player's language: where it comes from, and how it goes through time.

use crate::host::Host;
use crate::runtime::game_with_files;
use crate::storage::MemoryStorage;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

thread_local! {
    static SAID: RefCell<String> = RefCell::default();
}

/// Adds a letter of its language to its state on each tick.
#[derive(Serialize, Deserialize)]
struct Parrot(String);

impl Game for Parrot {
    fn new(_: &mut Tick) -> Self {
        Self(String::new())
    }

    fn update(&mut self, tick: &mut Tick) {
        self.0 += &tick.assets.say("letter").to_string();
    }

    fn draw(&self, _: &mut Canvas) {
        SAID.set(self.0.clone());
    }
}

fn play(disk: &MemoryStorage, system: &str) -> Host {
    let game = game_with_files::<Parrot>(
        "parrot",
        &[
            ("en.ftl", "letter = e"),
            ("fr.ftl", "letter = f"),
            ("pt-BR.ftl", "letter = p"),
        ],
    );
    let mut host = Host::open(disk, game, None);
    host.player.devices.languages = system.into();
    host.keys("Return").wait(60);
    host
}

fn said() -> String {
    SAID.with_borrow(String::clone)
}

#[test]
fn the_system_chooses_until_the_settings_do() {
    play(&MemoryStorage::default(), "nl,pt-PT,fr");
    assert!(said().ends_with('p') && !said().contains('e'));

    let disk = MemoryStorage::default();
    let mut host = play(&disk, "nl");
    let before = said();
    host.keys("Escape Down Down Down Down Return Right Right Escape Home Return")
        .wait(30);
    let after = said();
    assert!(before.ends_with('e') && after.ends_with('f'), "{after}");

    // Past ticks are run again in the language that they had.
    host.set_key("F4", true);
    for _ in 0..50 {
        host.frame(1);
        assert!(after.starts_with(&said()), "{}", said());
    }
    assert!(said().len() < before.len());
    host.set_key("F4", false);
    host.wait(6).quit().unwrap();
    drop(host);
    play(&disk, "pt").wait(30);
    assert!(said().ends_with("ffffffffffff") && !said().contains('p'));
}
