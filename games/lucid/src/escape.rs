//! The last stretch: a long bridge to the morning, with the dark close behind.

use crate::content::Content;
use crate::reality::Both;
use crate::run::{Fate, Phase, Run};
use jamjack_api::prelude::*;
use serde::Deserialize;

/// floors.ron says what each field means.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chase {
    pub speed: Both<f32>,
    pub head_start: f32,
    pub leash: f32,
    pub ambush: u32,
    pub lasts: Both<u32>,
}

impl Run {
    pub fn update_escape(&mut self, tick: &mut Tick, content: &Content) {
        let (Some(chase), Some(edge)) = (&content.floor(self.depth).chase, self.darkness) else {
            return;
        };
        let at = self.dreamer.at;
        let edge = (edge + chase.speed[self.clock.reality]).max(at.x - chase.leash);
        self.darkness = Some(edge.min(self.room.focus().x - 60.0));
        self.enemies.despawn_if(|enemy| enemy.at.x < edge - 30.0);
        tick.sound
            .looping("rumble")
            .volume(remap(at.x - edge, 0.0..chase.leash, 1.4..0.3));
        if at.x < edge && self.hurt(at - Vec2::X, tick, content) {
            // It draws back from its catch, so one stumble is not the end.
            self.darkness = Some(at.x - 50.0);
        }
        if self.dreamer.age.is_multiple_of(chase.ambush.max(1))
            && self.enemies.len() < content.tuning.fights.crowd
        {
            self.send_one(
                Rect::new(at.x + 250.0, 0.0, 110.0, self.room.bounds().height()),
                content,
            );
        }
        if at.distance(self.room.focus()) < 20.0 && matches!(self.phase, Phase::Playing) {
            self.dispel();
            self.phase = Phase::Ending(Fate::Awake, Countdown::running(130));
            tick.sound.play("alarm");
        }
    }
}
