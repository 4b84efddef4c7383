//! Zooming and panning over a picture.

use jamjack_api::Rect;
use jamjack_api::glam::{Affine2, Vec2};

/// Window pixels to one of the picture's. Whole numbers keep its pixels even.
const ZOOMS: [f32; 17] = [
    0.031_25, 0.0625, 0.125, 0.25, 0.5, 1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 16.0, 24.0, 32.0, 48.0,
    64.0,
];
/// The closest that a picture is fitted.
const CLOSEST_FIT: f32 = 24.0;

/// Works in the window's pixels.
#[derive(Default)]
pub struct Viewport {
    zoom: f32,
    /// Where the picture's origin is.
    origin: Vec2,
    /// Whether it has been moved, and so has stopped following the size of the window and the picture.
    pub moved: bool,
}

impl Viewport {
    /// Centres `picture` in `room`, as large as fits, unless the viewport has been moved.
    pub fn fit(&mut self, picture: Rect, room: Rect) {
        if !self.moved {
            let most = (room.size() / picture.size())
                .min_element()
                .min(CLOSEST_FIT);
            self.zoom = if most < 1.0 {
                most.max(ZOOMS[0])
            } else {
                most.floor()
            };
            self.origin = room.center() - picture.center() * self.zoom;
        }
    }

    /// Goes one step in or out, keeping what is at `pivot` still.
    pub fn zoom_by(&mut self, step: i32, pivot: Vec2) {
        let next = match step {
            0 => None,
            1.. => ZOOMS.into_iter().find(|&zoom| zoom > self.zoom),
            _ => ZOOMS.into_iter().rfind(|&zoom| zoom < self.zoom),
        };
        if let Some(zoom) = next.filter(|_| self.zoom > 0.0) {
            self.origin = pivot - (pivot - self.origin) * zoom / self.zoom;
            self.zoom = zoom;
            self.moved = true;
        }
    }

    pub fn pan(&mut self, offset: Vec2) {
        self.origin += offset;
        self.moved = true;
    }

    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// From the picture's pixels to the window's.
    pub fn transform(&self) -> Affine2 {
        Affine2::from_scale_angle_translation(Vec2::splat(self.zoom), 0.0, self.origin.round())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use jamjack_api::glam::vec2;

    #[test]
    fn it_fits_by_whole_numbers_until_it_is_zoomed_around_the_pointer() {
        let picture = Rect::new(-16.0, 0.0, 32.0, 16.0);
        let room = Rect::new(0.0, 0.0, 170.0, 100.0);
        let mut viewport = Viewport::default();
        viewport.fit(picture, room);
        assert_eq!(
            (
                viewport.zoom(),
                viewport.transform().transform_point2(picture.center())
            ),
            (5.0, room.center())
        );
        viewport.zoom_by(1, vec2(5.0, 10.0));
        viewport.fit(picture, room);
        assert_eq!(
            (
                viewport.zoom(),
                viewport.transform().transform_point2(picture.min)
            ),
            (6.0, vec2(5.0, 10.0))
        );
    }
}
