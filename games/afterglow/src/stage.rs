//! One section's rules: lanterns, motes, thorns, the void and the door.

use crate::level::Level;
use crate::line::{Depth, Material};
use crate::player::{Intent, Player, PlayerEvents};
use crate::solids::Solids;
use crate::tuning::Tuning;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// From the floor to the heart of a lantern or a door.
pub const HEART: Vec2 = vec2(0.0, -26.0);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub player: Player,
    /// The lantern to come back to, and the side that the player was on as they lit it.
    pub checkpoint: Option<(usize, Depth)>,
    pub lit: Vec<bool>,
    pub taken: Vec<bool>,
    /// Runs between a fall and the return.
    pub gone: Countdown,
    pub finished: bool,
    pub ticks: u32,
    pub falls: u32,
}

/// What happened on this tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StageEvents {
    pub player: PlayerEvents,
    pub lantern: Option<Vec2>,
    pub mote: Option<Vec2>,
    pub learned: bool,
    pub fell: bool,
    pub returned: bool,
    pub finished: bool,
}

impl Stage {
    pub fn new(level: &Level, can_blaze: bool) -> Self {
        let mut player = Player::standing(level.start, Depth::Near);
        player.blaze.learned = can_blaze;
        Self {
            player,
            checkpoint: None,
            lit: vec![false; level.lanterns.len()],
            taken: vec![false; level.motes.len()],
            gone: Countdown::new(),
            finished: false,
            ticks: 0,
            falls: 0,
        }
    }

    pub fn motes(&self) -> u32 {
        self.taken.iter().filter(|&&taken| taken).count() as u32
    }

    pub fn update(&mut self, intent: Intent, level: &Level, tuning: &Tuning) -> StageEvents {
        let mut events = StageEvents::default();
        // The map may just have been saved with more or fewer.
        self.lit.resize(level.lanterns.len(), false);
        self.taken.resize(level.motes.len(), false);
        if self.finished {
            return events;
        }
        self.ticks += 1;
        if self.gone.is_running() {
            if self.gone.tick() {
                self.respawn(level);
                events.returned = true;
            }
            return events;
        }
        let before = self.player.at;
        events.player = self.player.update(intent, level, tuning);
        if intent.retry
            || level.is_void(self.player.at)
            || self.touches_thorn(before, level, tuning)
        {
            self.gone.start(tuning.respawn.max(1));
            self.player.blaze.put_out();
            self.falls += 1;
            events.fell = true;
        } else {
            self.touch_objects(level, tuning, &mut events);
        }
        events
    }

    fn touches_thorn(&self, before: Vec2, level: &Level, tuning: &Tuning) -> bool {
        let heart = Circle::new(before, tuning.thorn_reach);
        let motion = self.player.at - before;
        let mut thorns = Solids::new(level, before, self.player.side).of(Material::Thorn);
        thorns.any(|thorn| {
            heart.overlaps(thorn.segment) || heart.sweep(motion, thorn.segment).is_some()
        })
    }

    fn touch_objects(&mut self, level: &Level, tuning: &Tuning, events: &mut StageEvents) {
        let player = &mut self.player;
        let reach = |radius| Circle::new(player.at, radius);
        let motes = reach(tuning.mote_reach);
        let lanterns = reach(tuning.lantern_reach);
        let door = reach(tuning.door_reach);
        events.mote = claim(&level.motes, &mut self.taken, |mote| motes.contains(mote))
            .map(|index| level.motes[index]);
        if let Some(index) = claim(&level.lanterns, &mut self.lit, |foot| {
            lanterns.contains(foot + HEART)
        }) {
            self.checkpoint = Some((index, player.side));
            events.lantern = Some(level.lanterns[index]);
            // The lantern takes the flame, or a spark would race straight off the far end of its ledge.
            if player.blaze.is_burning() {
                player.blaze.put_out();
                player.velocity = player.velocity.clamp_length_max(tuning.run);
                events.player.cooled = true;
            }
        }
        if !player.blaze.learned && level.ember.is_some_and(|ember| lanterns.contains(ember)) {
            player.blaze.learned = true;
            events.learned = true;
        }
        self.finished = level.door.is_some_and(|foot| door.contains(foot + HEART));
        events.finished = self.finished;
        if self.finished {
            player.blaze.put_out();
        }
    }

    fn respawn(&mut self, level: &Level) {
        let lantern = self
            .checkpoint
            .and_then(|(index, side)| Some((*level.lanterns.get(index)?, side)));
        let (feet, side) = lantern.unwrap_or((level.start, Depth::Near));
        // Facing onward, so that a blaze begun at once goes the right way.
        let next = level
            .lanterns
            .get(self.checkpoint.map_or(0, |(index, _)| index + 1))
            .or(level.door.as_ref());
        let facing = next.map_or(1.0, |next| (next.x - feet.x).signum());
        let learned = self.player.blaze.learned;
        self.player = Player::standing(feet, side);
        self.player.blaze.learned = learned;
        self.player.facing = facing;
    }
}

/// Marks the first unmarked place that is `reached`.
fn claim(places: &[Vec2], marks: &mut [bool], reached: impl Fn(Vec2) -> bool) -> Option<usize> {
    let index = places
        .iter()
        .zip(&*marks)
        .position(|(&place, &marked)| !marked && reached(place))?;
    marks[index] = true;
    Some(index)
}
