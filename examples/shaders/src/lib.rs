//! The built-in shaders on a sprite, and one of the game's own. Edit assets/aurora.glsl as it runs.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Shaders;

impl Game for Shaders {
    fn new(_: &mut Tick) -> Self {
        Self
    }

    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, canvas: &mut Canvas) {
        let burnt = 0.5 + 0.4 * wave(canvas.ticks(), 240);
        canvas
            .shade(canvas.screen(), "aurora")
            .set("height", 0.7)
            .image("iChannel1", "newt");

        let places = [40.0, 100.0, 160.0, 220.0, 280.0].map(|x| vec2(x, 120.0));
        let orange = [0xf08030, 0xa04820].map(Color::hex);
        canvas
            .sprite("newt", places[0])
            .scale(3.0)
            .shader("palette")
            .set_each("before", &orange)
            .set_each("after", &[Color::CYAN, Color::BLUE]);
        canvas
            .sprite("newt", places[1])
            .scale(3.0)
            .shader("outline")
            .set("color", Color::GOLD);
        canvas
            .sprite("newt", places[2])
            .scale(3.0)
            .shader("dissolve")
            .set("amount", burnt)
            .set("size", 3.0);
        canvas
            .sprite("newt", places[3])
            .scale(3.0)
            .shader("ripple")
            .set("strength", 0.8);
        canvas
            .sprite("newt", places[4])
            .scale(3.0)
            .shader("blur")
            .set("radius", 1.5);
        for (name, at) in ["palette", "outline", "dissolve", "ripple", "blur"]
            .into_iter()
            .zip(places)
        {
            canvas.text(at + vec2(0.0, 26.0), name).center();
        }
    }
}

export_game!(Shaders);
