//! Previews a font.

use super::files::PreviewAssets;
use super::preview::{Preview, Stage};
use jamjack_abi::assets::{FontMetrics, kind};
use jamjack_api::glam::vec2;
use jamjack_api::{Canvas, Rect};
use jamjack_player::ui::{DIM, TEXT};
use std::rc::Rc;

const PANGRAM: &str = "Five jam quiz wizards vex the plucky frog by night";
const CHARACTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ abcdefghijklmnopqrstuvwxyz\n\
    0123456789 .,:;!?'\"()[]+-×/%&@#€ ÀÇÉÑÖØß àçéñöøłšž";
const SIZES: [f32; 7] = [8.0, 12.0, 16.0, 24.0, 32.0, 48.0, 72.0];

pub struct FontPreview {
    files: Rc<PreviewAssets>,
    name: String,
    characters: usize,
}

impl FontPreview {
    pub fn new(files: Rc<PreviewAssets>, name: &str) -> Self {
        Self {
            files,
            name: name.into(),
            characters: 0,
        }
    }

    /// Draws the common characters, then one line at each size.
    pub fn draw_page(canvas: &mut Canvas, font: &str, page: Rect) {
        canvas.scoped(|canvas| {
            canvas.clip(page);
            let characters = canvas
                .text(page.min, CHARACTERS)
                .font(font)
                .size(26.0)
                .wrap(page.width());
            let mut top = characters.color(TEXT).bounds().max.y + 20.0;
            for size in SIZES {
                let line = canvas
                    .text(vec2(page.min.x + 32.0, top), PANGRAM)
                    .font(font)
                    .size(size);
                let line = line.color(TEXT).bounds();
                canvas
                    .text(vec2(page.min.x, line.center().y), size)
                    .size(12.0)
                    .color(DIM)
                    .middle();
                top = line.max.y + 8.0;
            }
        });
    }
}

impl Preview for FontPreview {
    fn load(&mut self) {
        self.characters = self
            .files
            .describe(kind::FONT)
            .map_or(0, |font: FontMetrics| font.advances.len());
    }

    fn draw(&self, canvas: &mut Canvas, stage: Stage) {
        if self.characters > 0 {
            Self::draw_page(canvas, &self.name, stage.room.grown(-12.0));
        }
    }

    fn facts(&self) -> String {
        format!("{} characters", self.characters)
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }
}
