//! A headless run of a game in a runner, with its sound and screenshots.

use crate::desktop::sdl::Offscreen;
use crate::terminal::{compile_progress, say};
use anyhow::bail;
use anyhow::{Result, ensure};
use jamjack_api::TICKS_PER_SECOND;
use jamjack_api::glam::UVec2;
use jamjack_assets::Pixels;
use jamjack_native::game_files::GameFiles;
use jamjack_native::{DrawMemory, NativeSession, decode_sounds};
use jamjack_player::audio::SharedMixer;
use jamjack_player::headless::HeadlessRun;
use jamjack_player::printable::printable;
use jamjack_player::session::Options;
use jamjack_player::task::Cancel;
use jamjack_render::Scene;
use jamjack_sound::{Mixer, RATE};
use parking_lot::Mutex;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

const SAMPLES_PER_TICK: usize = 2 * (RATE / TICKS_PER_SECOND) as usize;
const SCREENSHOT_TIMEOUT: Duration = Duration::from_secs(60);

pub struct Headless {
    run: HeadlessRun,
    game: GameFiles,
    memory: Arc<DrawMemory>,
    scale: u32,
    mixer: Arc<Mutex<Mixer>>,
    /// Opened for the first screenshot. The scene comes first, as it has to be dropped first.
    drawing: Option<(Scene, Offscreen)>,
}

impl Deref for Headless {
    type Target = HeadlessRun;

    fn deref(&self) -> &HeadlessRun {
        &self.run
    }
}

impl DerefMut for Headless {
    fn deref_mut(&mut self) -> &mut HeadlessRun {
        &mut self.run
    }
}

impl Headless {
    /// Screenshots are `scale` times the logical size, and sounds are mixed only if `listening`. The game's
    /// output goes to standard error.
    pub fn open(game: GameFiles, options: Options, scale: u32, listening: bool) -> Result<Self> {
        Self::start(game, options, scale, listening, say)
    }

    /// Prints nothing.
    pub fn open_quietly(game: GameFiles, options: Options) -> Result<Self> {
        Self::start(game, options, 1, false, |_| {})
    }

    fn start(
        game: GameFiles,
        options: Options,
        scale: u32,
        listening: bool,
        print: fn(&str),
    ) -> Result<Self> {
        let memory = Arc::new(DrawMemory::new()?);
        let session = NativeSession::open_with_progress(
            &game,
            options,
            memory.clone(),
            Cancel::default(),
            compile_progress(),
        )
        .into_inner();
        let mixer = Arc::new(Mutex::new(Mixer::new()));
        let heard = listening.then(|| mixer.clone() as SharedMixer);
        let run = HeadlessRun::new(
            session,
            &game.manifest,
            scale,
            decode_sounds(&game.assets, false),
            heard,
            print,
        );
        Ok(Self {
            run,
            game,
            memory,
            scale,
            mixer,
            drawing: None,
        })
    }

    /// The next sixtieth of a second of the mix, in stereo.
    pub fn sound_of_tick(&mut self) -> [f32; SAMPLES_PER_TICK] {
        let mut stereo = [0.0; SAMPLES_PER_TICK];
        self.mixer.lock().render(&mut stereo);
        stereo
    }

    /// Renders the last frame.
    pub fn screenshot(&mut self) -> Result<Pixels> {
        self.screenshot_at((UVec2::from(self.game.manifest.size) * self.scale).into())
    }

    /// Renders the last frame, stretched to this many pixels.
    pub fn screenshot_at(&mut self, pixels: [u32; 2]) -> Result<Pixels> {
        let size = UVec2::from(self.game.manifest.size);
        let (scene, offscreen) = match &mut self.drawing {
            Some(drawing) => drawing,
            none => {
                let offscreen = Offscreen::open()?;
                none.insert((
                    Scene::new(
                        offscreen.renderer(),
                        size.as_vec2(),
                        self.game.manifest.pixel_art,
                    )?,
                    offscreen,
                ))
            }
        };
        scene.upload(std::mem::take(&mut self.run.uploads))?;
        scene.timeout = SCREENSHOT_TIMEOUT;
        scene.load(self.run.frame.clone(), self.memory.records(&self.run.frame))?;
        let renderer = offscreen.renderer();
        let target = offscreen.renderer().target(pixels)?;
        scene.draw(renderer, target.output(), target.output().area())?;
        ensure!(
            !std::mem::take(&mut scene.was_cut_short),
            "the frame takes over a minute to draw"
        );
        if let Some(problem) = scene.problems.drain(..).next() {
            bail!(printable(&problem));
        }
        Ok(renderer.read(target.output(), target.output().area()))
    }
}
