//! A bitmap as state: sand falls through it, and the mouse digs. Hold F4 to run it backward.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

const SAND: Color = Color::hex(0xe8c070);
const SIZE: UVec2 = uvec2(160, 90);

#[derive(Serialize, Deserialize)]
struct Dunes {
    ground: Bitmap,
}

impl Game for Dunes {
    fn new(_: &mut Tick) -> Self {
        let mut ground = Bitmap::from_fn(SIZE, |at| {
            let depth = at.y as f32 - 65.0 - 12.0 * noise(1, at.x as f32 / 30.0);
            match depth {
                ..0.0 => Color::CLEAR,
                ..3.0 => Color::GREEN,
                _ => Color::hex(0x6a4830),
            }
        });
        ground.line(vec2(60.0, 25.0), vec2(95.0, 45.0), 3.0, Color::GRAY);
        Self { ground }
    }

    fn update(&mut self, tick: &mut Tick) {
        self.ground
            .set(ivec2(tick.rng.random_range(62..70), 0), SAND);
        if tick.input.held("dig") {
            self.ground
                .circle(tick.input.mouse() / 2.0, 6.0, Color::CLEAR);
        }
        let size = SIZE.as_ivec2();
        for at in (0..size.y - 1)
            .rev()
            .flat_map(|y| (0..size.x).map(move |x| ivec2(x, y)))
        {
            if self.ground.get(at) != SAND {
                continue;
            }
            let side = if tick.rng.random() { 1 } else { -1 };
            let mut below = [0, side, -side]
                .into_iter()
                .map(|across| at + ivec2(across, 1));
            if let Some(free) = below.find(|&to| self.ground.get(to) == Color::CLEAR) {
                self.ground.swap(at, free);
            }
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x284060));
        canvas.bitmap(&self.ground, Vec2::ZERO).scale(2.0);
    }
}

export_game!(Dunes);
