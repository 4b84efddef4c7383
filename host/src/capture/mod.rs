//! Screenshots and GIFs, which are encoded and written in the background.

mod gif;
mod reel;

pub use reel::Reel;

use crate::errand::{Errand, take_finished};
use crate::gl::{Renderer, Scene, Target};
use crate::home::{lock_beside, write_atomically};
use crate::picture::write_png;
use crate::session::Waker;
use anyhow::{Context, Result, ensure};
use jamjack_api::glam::{UVec2, Vec2, vec2};
use jamjack_assets::Pixels;
use jamjack_assets::manifest::Manifest;
use reel::Still;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};

const LARGEST_GIF: Vec2 = vec2(640.0, 480.0);
/// How many pictures may wait for the encoder.
const QUEUED: usize = 4;

pub struct Capture {
    folder: PathBuf,
    waker: Waker,
    film: Option<Film>,
    /// Each ends with what to tell the player.
    writing: Vec<Errand<Result<String>>>,
}

/// Stills that are being drawn again for a GIF, one on each of the window's frames.
struct Film {
    stills: VecDeque<Arc<Still>>,
    total: usize,
    stage: Scene,
    /// Whether the game has closed, and left its images to the stage.
    has_images: bool,
    target: Target,
    /// Drawn, but the encoder had no room for it.
    drawn: Option<(Pixels, u64)>,
    encoder: SyncSender<(Pixels, u64)>,
}

impl Capture {
    pub fn new(folder: PathBuf, waker: Waker) -> Self {
        Self {
            folder,
            waker,
            film: None,
            writing: Vec::new(),
        }
    }

    /// `name` starts the file's name.
    pub fn screenshot(&mut self, name: &str, pixels: Pixels) {
        let stem = self.folder.join(name);
        self.writing
            .push(Errand::start(self.waker.clone(), move |_| {
                let path = write_numbered(&stem, "png", |path| write_png(path, &pixels));
                Ok(format!(
                    "Screenshot saved as {}",
                    path.context("No screenshot was saved")?.display()
                ))
            }));
    }

    /// Starts on a GIF of what is on `reel`.
    pub fn gif(&mut self, game: &Manifest, reel: &Reel, renderer: &Renderer) -> Result<()> {
        let (stills, logical) = (reel.stills(), UVec2::from(game.size).as_vec2());
        ensure!(self.film.is_none(), "The last GIF is still being made");
        ensure!(!stills.is_empty(), "There is nothing to make a GIF of yet");
        let scale = (LARGEST_GIF / logical).min_element();
        let scale = if game.pixel_art && scale >= 1.0 {
            scale.floor()
        } else {
            scale
        };
        let size = (logical * scale).round().as_uvec2().max(UVec2::ONE).into();
        let ((encoder, pictures), stem) = (sync_channel(QUEUED), self.folder.join(&game.id));
        let (stage, target) = (
            Scene::new(renderer, logical, game.pixel_art)?,
            renderer.target(size)?,
        );
        self.film = Some(Film {
            total: stills.len(),
            stills,
            stage,
            has_images: false,
            target,
            drawn: None,
            encoder,
        });
        self.writing
            .push(Errand::start(self.waker.clone(), move |_| {
                let gif = gif::encode(size, pictures)?;
                let path = write_numbered(&stem, "gif", |path| Ok(write_atomically(path, &gif)?));
                Ok(format!(
                    "GIF saved as {}",
                    path.context("No GIF was saved")?.display()
                ))
            }));
        Ok(())
    }

    /// How much of the GIF has been made, from 0 to 1, if one is being.
    pub fn progress(&self) -> Option<f32> {
        self.film
            .as_ref()
            .map(|film| 1.0 - film.stills.len() as f32 / film.total as f32)
    }

    /// Draws one more picture of the GIF. `game` is the scene of the game being played, if there is one.
    pub fn develop(&mut self, renderer: &Renderer, game: Option<&mut Scene>) -> Result<()> {
        let Some(film) = &mut self.film else {
            return Ok(());
        };
        let picture = film.next(renderer, game)?;
        match picture.map(|picture| film.encoder.try_send(picture)) {
            Some(Ok(())) => {}
            Some(Err(TrySendError::Full(picture))) => film.drawn = Some(picture),
            Some(Err(TrySendError::Disconnected(_))) | None => self.film = None,
        }
        Ok(())
    }

    /// Takes the images of a game that is closing, if the GIF still needs them.
    pub fn inherit(&mut self, game: &mut Scene) {
        if let Some(film) = self.film.as_mut().filter(|film| !film.has_images) {
            film.stage.swap_images(game);
            film.has_images = true;
        }
    }

    /// Where each file that has been finished went, or why it could not be written.
    pub fn take_outcomes(&mut self) -> Vec<Result<String>> {
        take_finished(&mut self.writing)
    }

    /// Finishes everything, and waits for it.
    pub fn finish(&mut self, renderer: &Renderer) -> Vec<Result<String>> {
        if let Some(mut film) = self.film.take() {
            while let Ok(Some(picture)) = film.next(renderer, None)
                && film.encoder.send(picture).is_ok()
            {}
        }
        self.writing.drain(..).filter_map(Errand::wait).collect()
    }
}

impl Film {
    fn next(
        &mut self,
        renderer: &Renderer,
        game: Option<&mut Scene>,
    ) -> Result<Option<(Pixels, u64)>> {
        if self.drawn.is_some() {
            return Ok(self.drawn.take());
        }
        let Some(still) = self.stills.pop_front() else {
            return Ok(None);
        };
        let (mut lender, output) = (game.filter(|_| !self.has_images), self.target.output());
        lender
            .iter_mut()
            .for_each(|game| self.stage.swap_images(game));
        let loaded = self.stage.load(still.frame.clone(), &still.records);
        let drawn = loaded.and_then(|()| self.stage.draw(renderer, output, output.area()));
        lender
            .iter_mut()
            .for_each(|game| self.stage.swap_images(game));
        drawn.map(|()| Some((renderer.read(output, output.area()), still.ticks)))
    }
}

/// Has `write` make the first of `stem-001`, `stem-002` and so on that does not exist.
fn write_numbered(
    stem: &Path,
    extension: &str,
    write: impl FnOnce(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let _lock = lock_beside(&stem.with_file_name(".numbering"))
        .with_context(|| stem.display().to_string())?;
    let numbered = |number: u32| {
        let mut path = stem.as_os_str().to_owned();
        path.push(format!("-{number:03}.{extension}"));
        PathBuf::from(path)
    };
    let path = (1..u32::MAX)
        .map(numbered)
        .find(|path| !path.exists())
        .context("every name is taken")?;
    write(&path).map(|()| path)
}
