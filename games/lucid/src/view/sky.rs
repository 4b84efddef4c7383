//! What is behind the islands, and what drifts in front of them.

use crate::content::floors::Look;
use jamjack_api::prelude::*;

/// For each bank of clouds: its share of the camera's motion, its drift a second, and its top.
const BANKS: [(f32, f32, f32); 3] = [(0.1, 2.0, 70.0), (0.25, 5.0, 124.0), (0.5, 10.0, 166.0)];

/// `camera` is the middle of the view in the world, and `watched` a point on the screen.
pub fn draw(canvas: &mut Canvas, look: &Look, camera: Vec2, watched: Vec2, alpha: f32) {
    canvas
        .sprite(&look.sky, Vec2::ZERO)
        .origin(Vec2::ZERO)
        .alpha(alpha);
    if let Some((iris, socket)) = &look.iris {
        let glance = ((watched - *socket) / 160.0).clamp_length_max(1.0) * vec2(13.0, 4.0);
        canvas.sprite(iris, (*socket + glance).round()).alpha(alpha);
    }
    let width = canvas.assets.image_size(&look.clouds).x;
    for (bank, (parallax, drift, top)) in BANKS.into_iter().enumerate() {
        let left = -(camera.x * parallax + canvas.seconds() * drift).rem_euclid(width);
        let top = top - (camera.y - 100.0) * parallax * 0.3;
        for copy in [left, left + width] {
            let at = vec2(copy, top).floor();
            canvas
                .sprite(&look.clouds, at)
                .frame(bank)
                .origin(Vec2::ZERO)
                .alpha(alpha);
        }
    }
}

pub fn motes(canvas: &mut Canvas, look: &Look, camera: Vec2) {
    let size = canvas.screen().size();
    let seconds = canvas.seconds();
    for mote in 0..26_u32 {
        let home = vec2(hash01((mote, 0)), hash01((mote, 1))) * size;
        let pace = 0.5 + hash01((mote, 2));
        let sway = sin(seconds * pace + mote as f32);
        let at = (home + vec2(sway * 8.0 - seconds * 4.0, -seconds * 7.0 * pace) - camera * 1.2)
            .rem_euclid(size);
        let side = if mote % 6 == 0 { 2.0 } else { 1.0 };
        canvas
            .rect(Rect::at(at.floor(), Vec2::splat(side)))
            .color(look.motes.alpha(0.55 + 0.4 * sway));
    }
}
