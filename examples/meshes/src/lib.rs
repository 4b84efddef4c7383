//! A mesh, two ribbons, a nine-slice panel and a repeating image.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

const COLUMNS: usize = 12;

#[derive(Serialize, Deserialize)]
struct Meshes;

impl Game for Meshes {
    fn new(_: &mut Tick) -> Self {
        Self
    }

    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, canvas: &mut Canvas) {
        let time = canvas.seconds();
        let scroll = vec2(canvas.ticks() as f32, 0.0);
        canvas.tiled("brick", canvas.screen()).offset(scroll);

        let mut corners = Vec::new();
        let mut indices = Vec::new();
        for column in 0..=COLUMNS {
            let along = column as f32 / COLUMNS as f32;
            let swell = sin(along * 6.0 - time * 4.0);
            let top = vec2(24.0 + along * 90.0, 20.0 + swell * along * 8.0);
            let shade = Color::WHITE.lerp(Color::GRAY, 0.4 + 0.4 * swell);
            corners.extend([0.0, 1.0].map(|down| {
                Corner::new(top + vec2(0.0, down * 60.0))
                    .uv(vec2(along, down))
                    .color(shade)
            }));
            if column > 0 {
                indices.extend([0, 1, 2, 2, 1, 3].map(|corner| 2 * (column - 1) + corner));
            }
        }
        canvas.mesh(&corners, &indices).image("newt");

        let rope: [Vec2; 16] = std::array::from_fn(|knot| {
            vec2(
                150.0 + knot as f32 * 10.0,
                20.0 + 40.0 * sin(knot as f32 * 0.21),
            )
        });
        canvas
            .ribbon(&rope, 4.0)
            .image("rope")
            .repeat(vec2(40.0, 1.0));
        let trail: [Vec2; 32] = std::array::from_fn(|age| {
            vec2(240.0, 125.0) + polar(time * 3.0 - age as f32 * 0.15, 36.0)
        });
        canvas
            .ribbon_with(&trail, |along| {
                (
                    12.0 * (1.0 - along),
                    Color::GOLD.lerp(Color::RED.alpha(0.0), along),
                )
            })
            .additive();

        let panel = Rect::new(20.0, 110.0, 140.0, 50.0);
        canvas.nine_slice("panel", panel, 3.0);
        canvas
            .text(panel.center(), "One image, any size")
            .center()
            .middle();
    }
}

export_game!(Meshes);
