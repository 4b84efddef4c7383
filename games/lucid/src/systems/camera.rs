//! Where the camera looks.

use crate::run::Run;
use jamjack_api::prelude::*;

impl Run {
    /// Closes this share of the gap to where the camera belongs.
    pub fn aim_camera(&mut self, rate: f32) {
        let bounds = self.room.bounds();
        let camera = &mut self.effects.camera;
        let lead = if self.darkness.is_some() { 60.0 } else { 0.0 };
        // A room that fits the screen still sways a little, which makes the sky look far away.
        let slack =
            ((bounds.size() + vec2(40.0, 30.0) - camera.visible().size()) / 2.0).max(Vec2::ZERO);
        let offset = self.dreamer.at + Vec2::X * lead - bounds.center();
        let target = bounds.center()
            + offset.clamp(-slack, slack)
            + offset / bounds.size() * vec2(14.0, 8.0);
        camera.follow(target - Vec2::Y * 3.0, rate);
    }
}
