//! The systems, and the order in which they run on each tick.

mod attacks;
mod bullets;
mod camera;
mod damage;
mod dreamer;
mod enemies;
mod escape;
pub mod fan;
mod music;
mod pickups;
mod rewards;
mod spawning;
mod swaps;
pub mod travel;
mod waves;
mod weapons;

use crate::content::Content;
use crate::run::{Fate, Phase, Run};
use jamjack_api::prelude::*;

impl Run {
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
}
