//! One night's dream, and the order in which its rules run on each tick.

use crate::attacks::Strike;
use crate::bullets::Bullet;
use crate::content::Content;
use crate::dreamer::Dreamer;
use crate::dungeon::Dungeon;
use crate::effects::Effects;
use crate::enemies::Enemy;
use crate::layouts::{RoomKind, Side};
use crate::loot::{Dust, Heart, Offer};
use crate::reality::Clock;
use crate::room::Room;
use jamjack_api::prelude::*;
use jamjack_api::rand::SeedableRng;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Fate {
    Lost,
    Awake,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Phase {
    Playing,
    Leaving(Side, Countdown),
    Rising(Countdown),
    Ending(Fate, Countdown),
}

#[derive(Serialize, Deserialize)]
pub struct Run {
    pub seed: u32,
    pub gentle: bool,
    /// For whatever the seed decides. Sparks and pitches use `tick.rng`.
    pub dice: Random,
    pub phase: Phase,
    pub fade_in: Countdown,
    pub depth: usize,
    pub dungeon: Dungeon,
    /// The index of the dreamer's place in the dungeon.
    pub here: usize,
    pub room: Room,
    /// The way to the dreamer from every tile.
    pub paths: FlowField,
    pub locked: bool,
    /// Ticks since the doors locked or opened.
    pub since_doors: u32,
    /// Waves still to come.
    pub waves: u32,
    /// How far the dark has come along the escape.
    pub darkness: Option<f32>,
    pub clock: Clock,
    pub dreamer: Dreamer,
    pub enemies: Pool<Enemy>,
    pub shots: Pool<Bullet>,
    pub hostile: Pool<Bullet>,
    pub strikes: Pool<Strike>,
    pub dust: Pool<Dust>,
    pub hearts: Pool<Heart>,
    pub offers: Vec<Offer>,
    pub effects: Effects,
    pub ticks: u32,
    pub kills: u32,
    pub score: u32,
}

impl Run {
    pub fn new(
        seed: u32,
        gentle: bool,
        tick: &mut Tick,
        content: &Content,
    ) -> Result<Self, String> {
        let mut run = Self {
            seed,
            gentle,
            dice: Random::seed_from_u64(seed.into()),
            phase: Phase::Playing,
            fade_in: Countdown::new(),
            depth: 0,
            dungeon: Dungeon::default(),
            here: 0,
            room: Room::default(),
            paths: FlowField::new(),
            locked: false,
            since_doors: 0,
            waves: 0,
            darkness: None,
            clock: Clock::default(),
            dreamer: Dreamer::new(content),
            enemies: Pool::with_capacity(32),
            shots: Pool::with_capacity(256),
            hostile: Pool::with_capacity(512),
            strikes: Pool::with_capacity(32),
            dust: Pool::with_capacity(128),
            hearts: Pool::with_capacity(16),
            offers: Vec::with_capacity(32),
            effects: Effects::new(tick.screen()),
            ticks: 0,
            kills: 0,
            score: 0,
        };
        run.dreamer.health = run.full_health(content);
        run.begin_floor(0, tick, content)?;
        Ok(run)
    }

    /// Returns the dreamer's fate once it is settled, or why the next floor could not be built.
    pub fn update(&mut self, tick: &mut Tick, content: &Content) -> Result<Option<Fate>, String> {
        if tick.data_changed("rooms") {
            self.build_room(content);
        }
        self.play_music(tick, content);
        self.effects.camera.tick();
        if self.effects.hit_stop.tick(&mut tick.input) {
            return Ok(None);
        }
        self.effects.tick(content);
        self.fade_in.tick();
        let over = match &mut self.phase {
            Phase::Playing => false,
            Phase::Leaving(_, wait) | Phase::Rising(wait) | Phase::Ending(_, wait) => wait.tick(),
        };
        match std::mem::replace(&mut self.phase, Phase::Playing) {
            Phase::Playing => self.play(tick, content),
            waiting if !over => self.phase = waiting,
            Phase::Leaving(side, _) => {
                let beyond = self.place().doors[side as usize].unwrap_or(self.here);
                self.enter(beyond, Some(side.opposite()), tick, content);
            }
            Phase::Rising(_) if self.depth + 1 < content.floors.len() => {
                self.heal(2, content);
                self.begin_floor(self.depth + 1, tick, content)?;
            }
            Phase::Rising(_) => return Ok(Some(Fate::Awake)),
            Phase::Ending(fate, _) => return Ok(Some(fate)),
        }
        Ok(None)
    }

    fn play(&mut self, tick: &mut Tick, content: &Content) {
        self.ticks += 1;
        self.update_loot(tick, content);
        self.update_dreamer(tick, content);
        self.update_bullets(tick, content);
        self.update_enemies(tick, content);
        self.update_strikes(tick, content);
        self.update_escape(tick, content);
        self.update_fight(tick, content);
        self.update_doors(tick);
        self.update_reality(tick, content);
        self.aim_camera(0.1);
    }

    /// The score, after a gentle night's discount.
    pub fn points(&self, content: &Content) -> u32 {
        (self.score as f32
            * if self.gentle {
                content.tuning.gentle.score
            } else {
                1.0
            }) as u32
    }

    fn play_music(&self, tick: &mut Tick, content: &Content) {
        let look = &content.floor(self.depth).look[self.clock.reality];
        if matches!(self.phase, Phase::Ending(..)) {
            return tick.sound.stop_music();
        }
        let duel = self.locked && self.place().kind == RoomKind::Boss;
        // The tape drags as the nightmare draws near.
        let sag = self
            .warning(content)
            .map_or(0.0, |left| remap(left as f32, 120.0..0.0, 0.0..0.07));
        // Music starts from its top, so a reality that comes back takes its song up at the next part.
        let parts = if duel { &look.boss_music } else { &look.music };
        if let Some(part) = parts.get(self.clock.swaps as usize / 2 % parts.len().max(1)) {
            tick.sound
                .music(part)
                .fade(0.5)
                .pitch(1.0 - self.clock.reality.choose(sag, 0.0));
        }
    }
}
