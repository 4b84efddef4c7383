//! Screenshots and GIFs. The pictures are drawn here, and the shell encodes and stores them.

mod clip;
mod gif;
mod paintings;

pub use clip::Clip;
pub use gif::encode as encode_gif;

use crate::shell::Effect;
use anyhow::{Result, ensure};
use clip::ClipFrame;
use jamjack_api::glam::{UVec2, Vec2, vec2};
use jamjack_assets::Pixels;
use jamjack_assets::manifest::Manifest;
use jamjack_render::{Renderer, Scene, Target};
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};

const LARGEST_GIF: Vec2 = vec2(640.0, 480.0);
/// How many pictures may wait for the encoder.
const QUEUED: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Shot {
    UnderMenus,
    WholeWindow,
}

#[derive(Default)]
pub struct Capture {
    /// The screenshot to take of the next frame.
    pub shot: Option<Shot>,
    gif: Option<GifJob>,
}

/// Frames that are being drawn again for a GIF, one on each of the window's.
struct GifJob {
    frames: VecDeque<Arc<ClipFrame>>,
    total: usize,
    logical_size: Vec2,
    pixel_art: bool,
    size: [u32; 2],
    /// Made for the first picture.
    stage: Option<(Scene, Target)>,
    /// The scene of a game that has closed, for its images.
    inherited: Option<Scene>,
    /// Drawn, but the encoder had no room for it.
    drawn: Option<(Pixels, u64)>,
    encoder: SyncSender<(Pixels, u64)>,
}

impl Capture {
    /// Starts on a GIF of `clip`, and returns the shell's part in that.
    pub fn start_gif(&mut self, game: &Manifest, clip: &Clip) -> Result<Effect> {
        let frames = clip.frames();
        ensure!(self.gif.is_none(), "The last GIF is still being made");
        ensure!(!frames.is_empty(), "There is nothing to make a GIF of yet");
        let logical_size = UVec2::from(game.size).as_vec2();
        let scale = (LARGEST_GIF / logical_size).min_element();
        let scale = if game.pixel_art && scale >= 1.0 {
            scale.floor()
        } else {
            scale
        };
        let size = (logical_size * scale)
            .round()
            .as_uvec2()
            .max(UVec2::ONE)
            .into();
        let (encoder, pictures) = sync_channel(QUEUED);
        self.gif = Some(GifJob {
            total: frames.len(),
            frames,
            logical_size,
            pixel_art: game.pixel_art,
            size,
            stage: None,
            inherited: None,
            drawn: None,
            encoder,
        });
        Ok(Effect::Gif {
            name: game.id.clone(),
            size,
            pictures,
        })
    }

    /// How much of the GIF has been made, from 0 to 1, if one is being.
    pub fn progress(&self) -> Option<f32> {
        self.gif
            .as_ref()
            .map(|gif| 1.0 - gif.frames.len() as f32 / gif.total as f32)
    }

    /// Draws one more picture of the GIF. `game` is the scene of the game being played, if there is one.
    pub fn draw_next(&mut self, renderer: &Renderer, game: Option<&mut Scene>) -> Result<()> {
        let Some(mut gif) = self.gif.take() else {
            return Ok(());
        };
        match gif
            .next(renderer, game)?
            .map(|picture| gif.encoder.try_send(picture))
        {
            Some(Ok(())) => {}
            Some(Err(TrySendError::Full(picture))) => gif.drawn = Some(picture),
            Some(Err(TrySendError::Disconnected(_))) | None => return Ok(()),
        }
        self.gif = Some(gif);
        Ok(())
    }

    /// Ends a GIF with the pictures that it has.
    pub fn cut_gif_short(&mut self) {
        self.gif = None;
    }

    /// Takes the scene of a game that is closing, if the GIF still needs its images.
    pub fn inherit(&mut self, game: Option<Scene>) {
        if let Some(gif) = self.gif.as_mut().filter(|gif| gif.inherited.is_none()) {
            gif.inherited = game;
        }
    }
}

impl GifJob {
    fn next(
        &mut self,
        renderer: &Renderer,
        game: Option<&mut Scene>,
    ) -> Result<Option<(Pixels, u64)>> {
        if self.drawn.is_some() {
            return Ok(self.drawn.take());
        }
        let Some(frame) = self.frames.pop_front() else {
            return Ok(None);
        };
        let (stage, target) = match &mut self.stage {
            Some(stage) => stage,
            none => none.insert((
                Scene::new(renderer, self.logical_size, self.pixel_art)?,
                renderer.target(self.size)?,
            )),
        };
        let output = target.output();
        let mut lender = self.inherited.as_mut().or(game);
        lender.iter_mut().for_each(|game| stage.swap_images(game));
        let mut earlier = frame.frame.clone();
        let [before, after] = frame.paintings.show_in(&mut earlier);
        let loaded = stage
            .upload(before)
            .and_then(|()| stage.load(earlier, &frame.records));
        let drawn = loaded.and_then(|()| stage.draw(renderer, output, output.area()));
        let drawn = drawn.and(stage.upload(after));
        lender.iter_mut().for_each(|game| stage.swap_images(game));
        drawn.map(|()| Some((renderer.read(output, output.area()), frame.ticks)))
    }
}
