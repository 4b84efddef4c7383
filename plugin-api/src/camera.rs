//! The view into a world that is larger than the screen.

use crate::math::{follow, noise};
use crate::timer::Countdown;
use crate::{Canvas, Rect};
use glam::{Vec2, vec2};
use serde::{Deserialize, Serialize};

/// Bumps of shake in a tick.
const SHAKE_SPEED: f32 = 0.55;

/// What part of the world is on screen. Shake moves only the picture, so it never spoils the player's aim.
///
/// ```
/// # use jamjack_api::prelude::*;
/// let mut camera = Camera::new(Rect::new(0.0, 0.0, 320.0, 180.0));
/// camera.follow(vec2(560.0, 90.0), 0.5);
/// camera.keep_inside(Rect::new(0.0, 0.0, 500.0, 180.0));
/// camera.tick();
/// assert_eq!(camera.visible(), Rect::new(180.0, 0.0, 320.0, 180.0));
/// assert_eq!(camera.to_world(vec2(10.0, 10.0)), vec2(190.0, 10.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Camera {
    /// The point of the world in the middle of the screen.
    pub center: Vec2,
    /// Screen pixels to a unit of the world.
    pub zoom: f32,
    screen: Rect,
    shake: Countdown,
    shake_pixels: f32,
    shake_phase: u16,
}

impl Camera {
    /// A camera that fills `screen`, usually `tick.screen()`. World and screen start out the same.
    pub fn new(screen: Rect) -> Self {
        let shake = Countdown::new();
        Self {
            center: screen.center(),
            zoom: 1.0,
            screen,
            shake,
            shake_pixels: 0.0,
            shake_phase: 0,
        }
    }

    /// The same camera, with `center` in the middle.
    #[must_use]
    pub fn looking_at(self, center: Vec2) -> Self {
        Self { center, ..self }
    }

    /// Closes this share of the gap to `target`. Call it on each tick; 0.07 is a good rate.
    pub fn follow(&mut self, target: Vec2, rate: f32) {
        self.center = follow(self.center, target, rate);
    }

    /// Moves it so that nothing outside `bounds` shows. Bounds that are smaller than the view are centred.
    pub fn keep_inside(&mut self, bounds: Rect) {
        let slack = (bounds.size() - self.visible().size()).max(Vec2::ZERO);
        self.center = Rect::centered(bounds.center(), slack).clamp(self.center);
    }

    /// Moves it by `offset`. When the player wraps round the world, shift the camera as far.
    pub fn shift(&mut self, offset: Vec2) {
        self.center += offset;
    }

    /// Shakes the picture by up to `pixels`, dying away over `ticks`, unless a stronger shake is under way.
    pub fn shake(&mut self, pixels: f32, ticks: u32) {
        if pixels >= self.shake_pixels * self.shake.fade() {
            self.shake_pixels = pixels;
            self.shake = Countdown::running(ticks);
        }
    }

    /// **Advances** the shake. Call it during hit-stop too.
    pub fn tick(&mut self) {
        self.shake_phase = self
            .shake_phase
            .wrapping_add(u16::from(self.shake.is_running()));
        self.shake.tick();
    }

    /// How far the picture is thrown at the moment, before the player's setting scales it.
    pub fn shake_offset(&self) -> Vec2 {
        let time = f32::from(self.shake_phase) * SHAKE_SPEED;
        // Noise is often near zero, which would make one hit in a few feel weak.
        let throw = (vec2(noise(1, time), noise(2, time)) * 2.5).clamp_length_max(1.0);
        throw * self.shake_pixels * self.shake.fade()
    }

    /// The camera for a layer that scrolls `factor` times as fast: below 1 is further away.
    #[must_use]
    pub fn parallax(&self, factor: f32) -> Self {
        let center = self.screen.center().lerp(self.center, factor);
        Self {
            center,
            shake_pixels: self.shake_pixels * factor,
            ..*self
        }
    }

    /// The point of the world under a point of the screen, such as the mouse.
    pub fn to_world(&self, point: Vec2) -> Vec2 {
        (point - self.screen.center()) / self.zoom + self.center
    }

    /// Where a point of the world is on the screen.
    pub fn to_screen(&self, point: Vec2) -> Vec2 {
        (point - self.center) * self.zoom + self.screen.center()
    }

    /// The part of the world that is on screen, shake aside.
    pub fn visible(&self) -> Rect {
        Rect::centered(self.center, self.screen.size() / self.zoom)
    }
}

impl Canvas<'_> {
    /// Runs `draw` in the world's coordinates, as `camera` sees it. It shakes as much as the player
    /// allows, and in pixel art the view moves by whole pixels.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn draw(canvas: &mut Canvas, camera: &Camera, frog: Vec2) {
    /// canvas.with_camera(&camera.parallax(0.3), |canvas| _ = canvas.sprite("hills", Vec2::ZERO));
    /// canvas.with_camera(camera, |canvas| _ = canvas.sprite("frog", frog));
    /// canvas.text(vec2(4.0, 4.0), "This stays put");
    /// # }
    /// ```
    pub fn with_camera<T>(&mut self, camera: &Camera, draw: impl FnOnce(&mut Self) -> T) -> T {
        self.scoped(|canvas| {
            let origin =
                camera.to_screen(Vec2::ZERO) + camera.shake_offset() * canvas.shake_setting();
            canvas.translate(if canvas.pixel_art() {
                (origin + 0.5).floor()
            } else {
                origin
            });
            canvas.scale(camera.zoom);
            draw(canvas)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn camera() -> Camera {
        Camera::new(Rect::new(0.0, 0.0, 320.0, 180.0))
    }

    #[test]
    fn a_small_level_is_centred_at_any_zoom() {
        let mut camera = Camera {
            zoom: 2.0,
            ..camera()
        };
        camera.keep_inside(Rect::new(1000.0, 0.0, 100.0, 900.0));
        assert_eq!(camera.center, vec2(1050.0, 90.0));
        assert_eq!(
            camera.to_screen(camera.to_world(vec2(7.0, 9.0))),
            vec2(7.0, 9.0)
        );
    }

    #[test]
    fn a_weak_shake_does_not_cut_a_strong_one_short() {
        let mut camera = camera();
        camera.shake(8.0, 20);
        camera.shake(1.0, 2);
        let throws = [(); 20].map(|()| {
            camera.tick();
            camera.shake_offset().length()
        });
        assert!(
            throws[3..].iter().any(|&throw| throw > 3.0)
                && throws.iter().all(|&throw| throw <= 8.0)
        );
        assert_eq!((throws[19], camera.center), (0.0, vec2(160.0, 90.0)));
    }
}
