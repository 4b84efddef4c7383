//! The last stretch: a long bridge to the morning, with the dark close behind.

use crate::content::Content;
use crate::run::{Fate, Phase, Run};
use jamjack_api::prelude::*;

impl Run {
    pub fn update_escape(&mut self, tick: &mut Tick, content: &Content) {
        let Some(chase) = &content.floor(self.depth).chase else {
            return;
        };
        let Some(edge) = self.darkness else { return };
        let at = self.dreamer.at;
        let edge = (edge + chase.speed[self.clock.reality]).max(at.x - chase.leash);
        self.darkness = Some(edge.min(self.room.focus().x - 60.0));
        self.enemies.despawn_if(|enemy| enemy.at.x < edge - 30.0);
        tick.sound
            .looping("rumble")
            .volume(remap(at.x - edge, 0.0..chase.leash, 1.4..0.3));
        if at.x < edge && self.hurt_dreamer(at - Vec2::X, tick, content) {
            // It draws back from its catch, so one stumble is not the end.
            self.darkness = Some(at.x - 50.0);
        }
        if self.dreamer.age.is_multiple_of(chase.ambush.max(1))
            && self.enemies.len() < content.tuning.fights.crowd
        {
            self.spawn_random_enemy(
                Rect::new(at.x + 250.0, 0.0, 110.0, self.room.bounds().height()),
                content,
            );
        }
        if at.distance(self.room.focus()) < 20.0 && matches!(self.phase, Phase::Playing) {
            self.clear_hostile_bullets();
            self.phase = Phase::Ending(Fate::Awake, Countdown::running(130));
            tick.sound.play("alarm");
        }
    }
}
