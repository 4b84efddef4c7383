//! Drawing off the screen and placing the result, each blend mode, and a HUD that the effects leave alone.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

const MODES: [BlendMode; 5] = [
    BlendMode::Normal,
    BlendMode::Add,
    BlendMode::Multiply,
    BlendMode::Screen,
    BlendMode::Subtract,
];

#[derive(Serialize, Deserialize)]
struct Layers;

impl Game for Layers {
    fn new(_: &mut Tick) -> Self {
        Self
    }

    fn update(&mut self, _: &mut Tick) {}

    fn draw(&self, canvas: &mut Canvas) {
        let turn = canvas.seconds();
        canvas.gradient(canvas.screen(), Color::hex(0x5080c0), Color::hex(0xc09070));
        for (mode, x) in MODES.into_iter().zip([40.0, 100.0, 160.0, 220.0, 280.0]) {
            canvas.scoped(|canvas| {
                canvas.blend(mode);
                canvas
                    .circle(vec2(x - 7.0, 50.0), 16.0)
                    .color(Color::ORANGE);
                canvas.circle(vec2(x + 7.0, 50.0), 16.0).color(Color::GREEN);
            });
            canvas
                .text(vec2(x, 70.0), format_args!("{mode:?}"))
                .size(9.0)
                .center();
        }

        // The two halves fade as one, and the hole shows what is behind them.
        let ring = canvas.layer_sized(vec2(60.0, 60.0), canvas.resolution(), |canvas| {
            canvas.circle(vec2(30.0, 30.0), 28.0).color(Color::PURPLE);
            canvas
                .rect(Rect::new(0.0, 0.0, 60.0, 16.0))
                .color(Color::GOLD);
            canvas.blend(BlendMode::Erase);
            canvas.circle(vec2(30.0, 34.0), 12.0);
        });
        canvas
            .place(ring, vec2(56.0, 130.0))
            .rotation(turn)
            .alpha(0.7);

        let stripes = canvas.layer_sized(vec2(60.0, 60.0), 0.5, |canvas| {
            canvas.clear(Color::CYAN);
            for stripe in 0..5 {
                canvas
                    .rect(Rect::new(stripe as f32 * 12.0, 0.0, 6.0, 60.0))
                    .color(Color::BLACK);
            }
        });
        canvas.place(stripes, vec2(160.0, 130.0));
        canvas.place(stripes, vec2(264.0, 130.0)).mask(ring);

        canvas.vignette(1.0);
        canvas.hud(|canvas| {
            canvas
                .text(vec2(4.0, 2.0), "The HUD stays white")
                .size(12.0);
        });
    }
}

export_game!(Layers);
