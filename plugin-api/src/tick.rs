//! What `new` and `update` are given.

use crate::embed::{Link, Setup};
use crate::{Assets, Input, Rect, Saves, Sound};
use glam::Vec2;
use jamjack_abi::{assets::kind, command};
use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// How many ticks there are in a second, on any display.
pub const TICKS_PER_SECOND: u32 = 60;

/// The seeded generator. Keep another in your state with `Random::seed_from_u64` if you need one.
pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// A game's view of the world for one tick. Everything here is recorded, so play can be repeated exactly.
pub struct Tick {
    /// The players' controls.
    pub input: Input,
    /// Random numbers: `tick.rng.random_range(0..6)`.
    pub rng: Random,
    /// Data, maps and measurements from the asset folder.
    pub assets: Assets,
    /// Effects, loops and music.
    pub sound: Sound,
    /// Values that outlive the game.
    pub saves: Saves,
    pub(crate) count: u64,
    pub(crate) watched: Vec<Watched>,
    link: Link,
    size: Vec2,
}

/// The last version of an asset that the game asked about.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Watched {
    kind: u32,
    name: String,
    version: u64,
    changed_on: Option<u64>,
}

impl Tick {
    pub(crate) fn new(
        assets: &Assets,
        setup: &Setup,
        seed: u64,
        saves: BTreeMap<String, Vec<u8>>,
    ) -> Self {
        let link = assets.link().clone();
        Self {
            input: Input::new(link.clone(), &setup.actions),
            rng: Random::seed_from_u64(seed),
            assets: assets.clone(),
            sound: Sound::new(assets),
            saves: Saves::new(link.clone(), saves),
            count: 0,
            watched: Vec::new(),
            link,
            size: setup.size,
        }
    }

    /// The logical screen, whose size game.ron declares.
    pub fn screen(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size)
    }

    /// How many ticks came before this one.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Whether the RON file `name` differs from when an earlier tick last asked. Ask each tick, and
    /// rebuild whatever your state copied from it, such as a level.
    pub fn data_changed(&mut self, name: &str) -> bool {
        self.asset_changed(kind::DATA, name)
    }

    /// As [`data_changed`](Self::data_changed), for a Tiled map.
    pub fn map_changed(&mut self, name: &str) -> bool {
        self.asset_changed(kind::MAP, name)
    }

    fn asset_changed(&mut self, kind: u32, name: &str) -> bool {
        let version = self.assets.version(kind, name);
        let Some(watched) = self
            .watched
            .iter_mut()
            .find(|seen| seen.kind == kind && seen.name == name)
        else {
            self.watched.push(Watched {
                kind,
                name: name.into(),
                version,
                changed_on: None,
            });
            return false;
        };
        if watched.version != version {
            watched.version = version;
            watched.changed_on = Some(self.count);
        }
        watched.changed_on == Some(self.count)
    }

    /// Tells the library a finished run's score. It shows the highest.
    pub fn report_score(&mut self, score: i64) {
        self.link
            .command(command::SCORE, "", [0.0; 4], &score.to_le_bytes());
    }

    /// Shakes the first player's pad, at a strength from 0 to 1.
    pub fn rumble(&mut self, strength: f32, ticks: u32) {
        self.rumble_player(0, strength, ticks);
    }

    /// Shakes one player's pad. Players count from 0.
    pub fn rumble_player(&mut self, player: usize, strength: f32, ticks: u32) {
        let seconds = ticks as f32 / TICKS_PER_SECOND as f32;
        self.link.command(
            command::RUMBLE,
            "",
            [player as f32, strength, seconds, 0.0],
            &[],
        );
    }

    /// Leaves for the library once this tick is over.
    pub fn quit(&mut self) {
        self.link.command(command::QUIT, "", [0.0; 4], &[]);
    }
}
