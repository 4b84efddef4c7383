//! What the window asks of each kind of asset.

use jamjack_api::glam::Affine2;
use jamjack_api::{Canvas, Rect};

/// The window's state at one frame.
#[derive(Clone, Copy)]
pub struct Stage {
    /// The room between the bars, in the canvas's units.
    pub room: Rect,
    /// From the picture's pixels to the canvas's units.
    pub placed: Affine2,
}

pub trait Preview {
    /// Reads the file, at first and after each save. A broken file leaves the last good version showing.
    fn load(&mut self);

    /// Moves on by `ticks`, and returns whether that changes what is drawn.
    fn advance(&mut self, _ticks: u32) -> bool {
        false
    }

    fn press(&mut self, _key: &str) {}

    /// The area of the picture, for an asset that is one.
    fn bounds(&self) -> Option<Rect> {
        None
    }

    /// Draws the picture, unsmoothed, in its own pixels.
    fn draw_picture(&self, _canvas: &mut Canvas) {}

    /// Draws text and lines over it, at the window's scale.
    fn draw(&self, canvas: &mut Canvas, stage: Stage);

    /// What goes wrong other than on a files.
    fn take_problem(&mut self) -> Option<String> {
        None
    }

    /// Its size, its length and the like.
    fn facts(&self) -> String;

    /// The keys that it answers, and what each does.
    fn keys(&self) -> &'static [(&'static str, &'static str)];
}
