//! Previews a shader.

use super::files::PreviewAssets;
use super::preview::{Preview, Stage};
use jamjack_abi::assets::kind;
use jamjack_api::glam::{Vec2, vec2};
use jamjack_api::{Canvas, Color, Rect, TICKS_PER_SECOND};
use jamjack_assets::shader::CompiledShader;
use std::rc::Rc;

const BARS: u8 = 8;

pub struct ShaderPreview {
    files: Rc<PreviewAssets>,
    name: String,
    facts: String,
    ticks: u32,
}

impl ShaderPreview {
    pub fn new(files: Rc<PreviewAssets>, name: &str) -> Self {
        Self {
            files,
            name: name.into(),
            facts: String::new(),
            ticks: 0,
        }
    }

    /// Draws a test card, and the shader over it.
    pub fn draw_card(canvas: &mut Canvas, shader: &str, card: Rect, seconds: f32) {
        for bar in (0..BARS).map(f32::from) {
            let color = Color::hsv(bar / f32::from(BARS), 0.6, 0.9);
            let corner = |step: Vec2| card.point((bar + step.x) / f32::from(BARS), step.y);
            canvas.gradient(
                Rect::spanning(corner(Vec2::ZERO), corner(Vec2::ONE)),
                color,
                color.lerp(Color::BLACK, 0.8),
            );
        }
        canvas
            .circle(card.center(), card.height() * 0.3)
            .stroke(6.0);
        canvas
            .text(card.center() - vec2(0.0, 2.0), "iChannel0")
            .size(card.height() * 0.08)
            .center()
            .middle();
        canvas.shade(card, shader).set("iTime", seconds);
    }
}

impl Preview for ShaderPreview {
    fn load(&mut self) {
        if let Some(CompiledShader { program, .. }) = self.files.describe(kind::SHADER) {
            self.facts = format!("at most {} operations a pixel", program.cost);
        }
    }

    fn advance(&mut self, ticks: u32) -> bool {
        self.ticks += ticks;
        true
    }

    fn draw(&self, canvas: &mut Canvas, stage: Stage) {
        Self::draw_card(
            canvas,
            &self.name,
            stage.room,
            self.ticks as f32 / TICKS_PER_SECOND as f32,
        );
    }

    fn facts(&self) -> String {
        self.facts.clone()
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
}
