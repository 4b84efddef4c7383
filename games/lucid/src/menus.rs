//! What the screens outside a run do with input.

use crate::content::Content;
use crate::journal::{Journal, Results};
use crate::run::{Fate, Run};
use crate::scene::{SEED_DIGITS, Scene, SeedEntry};
use jamjack_api::prelude::*;

pub const TITLE: MenuLayout = MenuLayout::column(5, vec2(122.0, 164.0), vec2(112.0, 15.0)).gap(3.0);
pub const RESULTS_ITEMS: [&str; 3] = ["Dream again", "Same seed", "Title"];
pub const RESULTS: MenuLayout = MenuLayout::row(3, vec2(213.0, 222.0), vec2(92.0, 15.0)).gap(6.0);
pub const DIGITS: MenuLayout =
    MenuLayout::row(SEED_DIGITS, vec2(213.0, 120.0), vec2(24.0, 32.0)).gap(4.0);
/// Ticks before the results take a press, so that a last desperate dash does not skip them.
pub const RESULTS_PAUSE: u32 = 30;
const SOUNDS: MenuSounds = MenuSounds {
    moved: "move",
    chosen: "choose",
    refused: "move",
    cancelled: "move",
};

pub const GENTLE_ITEM: usize = 3;

pub fn title_items(journal: &Journal) -> [&'static str; 5] {
    let gentle = if journal.gentle {
        "Gentle night: on"
    } else {
        "Gentle night: off"
    };
    [
        "Fall asleep",
        "Choose a seed",
        "Dream journal",
        gentle,
        "Stay awake",
    ]
}

pub fn journal_layout(content: &Content) -> MenuLayout {
    MenuLayout::grid(
        content.species.len(),
        9,
        vec2(213.0, 66.0),
        vec2(40.0, 32.0),
    )
    .gap(3.0)
}

pub fn start_run(seed: u32, tick: &mut Tick, content: &Content, journal: &Journal) -> Scene {
    tick.sound.play("sleep");
    let mut run = Run::new(seed, journal.gentle, tick.screen(), content);
    match run.begin_floor(0, tick, content) {
        Ok(()) => Scene::Dreaming(Box::new(run)),
        Err(cause) => Scene::Broken(cause),
    }
}

fn start_random_run(tick: &mut Tick, content: &Content, journal: &Journal) -> Scene {
    start_run(
        tick.rng.random_range(0..10_u32.pow(SEED_DIGITS as u32)),
        tick,
        content,
        journal,
    )
}

pub fn title(
    menu: &mut Menu,
    tick: &mut Tick,
    content: &Content,
    journal: &mut Journal,
) -> Option<Scene> {
    tick.sound.music("lullaby");
    match menu.browse(tick, &TITLE, &SOUNDS)? {
        MenuEvent::Chosen(0) => Some(start_random_run(tick, content, journal)),
        MenuEvent::Chosen(1) => Some(Scene::Seed(SeedEntry {
            seed: journal.last_seed,
            menu: Menu::new(),
        })),
        MenuEvent::Chosen(2) => Some(Scene::Journal(Menu::new())),
        MenuEvent::Chosen(GENTLE_ITEM) | MenuEvent::Adjusted(GENTLE_ITEM, _) => {
            journal.toggle_gentle(tick);
            None
        }
        MenuEvent::Chosen(_) => {
            tick.quit();
            None
        }
        _ => None,
    }
}

pub fn journal(menu: &mut Menu, tick: &mut Tick, content: &Content) -> Option<Scene> {
    let leaving = matches!(
        menu.browse(tick, &journal_layout(content), &SOUNDS)?,
        MenuEvent::Cancelled | MenuEvent::Chosen(_)
    );
    leaving.then(|| Scene::Title(Menu::at(2)))
}

pub fn results(
    results: &mut Results,
    age: u32,
    tick: &mut Tick,
    content: &Content,
    journal: &Journal,
) -> Option<Scene> {
    tick.sound
        .music(if results.fate == Fate::Awake {
            "morning"
        } else {
            "lullaby"
        })
        .fade(2.0);
    if age < RESULTS_PAUSE {
        return None;
    }
    match results.menu.browse(tick, &RESULTS, &SOUNDS)? {
        MenuEvent::Chosen(0) => Some(start_random_run(tick, content, journal)),
        MenuEvent::Chosen(1) => Some(start_run(results.seed, tick, content, journal)),
        MenuEvent::Chosen(_) | MenuEvent::Cancelled => Some(Scene::Title(Menu::new())),
        _ => None,
    }
}

impl SeedEntry {
    fn set(&mut self, place: usize, digit: u32, tick: &mut Tick) {
        self.seed =
            self.seed - self.digit(place) * Self::unit(place) + digit % 10 * Self::unit(place);
        tick.sound.play("move").pitch(1.3);
    }

    pub fn update(
        &mut self,
        tick: &mut Tick,
        content: &Content,
        journal: &Journal,
    ) -> Option<Scene> {
        let place = self.menu.selected();
        if let Some(digit) = tick
            .input
            .typed()
            .chars()
            .find_map(|letter| letter.to_digit(10))
        {
            self.set(place, digit, tick);
            self.menu = Menu::at((place + 1) % SEED_DIGITS);
        } else if tick.input.pressed("up") || tick.input.wheel() > 0 {
            self.set(place, self.digit(place) + 1, tick);
        } else if tick.input.pressed("down") || tick.input.wheel() < 0 {
            self.set(place, self.digit(place) + 9, tick);
        }
        let clicked = tick.input.pressed("click");
        match self.menu.browse(tick, &DIGITS, &SOUNDS)? {
            MenuEvent::Chosen(place) if clicked => self.set(place, self.digit(place) + 1, tick),
            MenuEvent::Chosen(_) => return Some(start_run(self.seed, tick, content, journal)),
            MenuEvent::Cancelled => return Some(Scene::Title(Menu::at(1))),
            _ => {}
        }
        None
    }
}
