//! Sorting by y and by depth, and a pointer of the game's own. Its game.ron rules out rewinding and slow motion.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Wood {
    newt: Vec2,
}

impl Game for Wood {
    fn new(tick: &mut Tick) -> Self {
        Self {
            newt: tick.screen().center(),
        }
    }

    fn update(&mut self, tick: &mut Tick) {
        self.newt = tick.screen().clamp(self.newt + tick.input.movement());
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.clear(Color::hex(0x4c8850));
        canvas.sort_by_y(|canvas| {
            canvas.sprite("newt", self.newt).scale(2.0);
            for tree in 0..40_u32 {
                let at =
                    vec2(hash01((tree, 0_u32)), hash01((tree, 1_u32))) * canvas.screen().size();
                canvas.sprite("fir", at.round()).scale(3.0);
            }
        });
        canvas.pointer("arrow");

        // Called last, and drawn first.
        canvas.depth(-1.0);
        canvas
            .circle(vec2(160.0, 100.0), 50.0)
            .color(Color::hex(0x88b060));
    }
}

export_game!(Wood);
