//! Plays a game with no window, sound device or saves.

use crate::desktop::sdl::Offscreen;
use crate::terminal::say;
use anyhow::{Result, ensure};
use jamjack_abi::input::InputFrame;
use jamjack_api::TICKS_PER_SECOND;
use jamjack_api::glam::UVec2;
use jamjack_assets::Pixels;
use jamjack_assets::replay::Replay;
use jamjack_native::DrawMemory;
use jamjack_native::NativeSession;
use jamjack_native::game_files::GameFiles;
use jamjack_player::assets::SoundEvent;
use jamjack_player::audio::Speaker;
use jamjack_player::input::{Bindings, KeyLabels};
use jamjack_player::printable::printable;
use jamjack_player::runtime::View;
use jamjack_player::session::{Event, Migration, Options, Soundscape};
use jamjack_player::task::Cancel;
use jamjack_render::{Frame, Pictures, Scene};
use jamjack_sound::{Mixer, RATE};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;
use std::time::Instant;

const SAMPLES_PER_TICK: usize = 2 * (RATE / TICKS_PER_SECOND) as usize;
const SCREENSHOT_TIMEOUT: Duration = Duration::from_secs(60);

/// A session that draws on every tick, and what has come of it. The game's output goes to standard error.
pub struct Headless {
    pub session: NativeSession,
    /// The mistakes that the window would have shown.
    pub problems: Vec<String>,
    pub score: Option<i64>,
    pub diverged_at: Option<u64>,
    pub crash_replay: Option<Box<Replay>>,
    game: GameFiles,
    memory: Arc<DrawMemory>,
    view: View,
    scale: u32,
    quiet: bool,
    speaker: Speaker,
    listening: bool,
    pictures: Pictures,
    frame: Frame,
    /// How many ticks took each number of microseconds.
    tick_times: BTreeMap<u128, u64>,
    /// Opened for the first screenshot. The scene comes first, as it has to be dropped first.
    drawing: Option<(Scene, Offscreen)>,
}

impl Headless {
    /// Screenshots are `scale` times the logical size. Sounds are always decoded, and mixed only if `listening`.
    pub fn open(game: GameFiles, options: Options, scale: u32, listening: bool) -> Result<Self> {
        Self::start(game, options, scale, listening, false)
    }

    /// Prints nothing.
    pub fn open_quietly(game: GameFiles, options: Options) -> Result<Self> {
        Self::start(game, options, 1, false, true)
    }

    fn start(
        game: GameFiles,
        options: Options,
        scale: u32,
        listening: bool,
        quiet: bool,
    ) -> Result<Self> {
        let memory = Arc::new(DrawMemory::new()?);
        let (bindings, mistakes) = Bindings::new(&game.manifest.all_actions());
        let resolution = if game.manifest.pixel_art {
            1.0
        } else {
            scale as f32
        };
        let mut play = Self {
            session: NativeSession::open(&game, options, memory.clone(), Cancel::default()),
            problems: Vec::new(),
            score: None,
            diverged_at: None,
            crash_replay: None,
            speaker: Speaker::new(
                jamjack_native::decode_sounds(&game.assets, false),
                Arc::new(Mutex::new(Mixer::new())),
                true,
            ),
            listening,
            game,
            memory,
            view: View {
                resolution,
                shake: 1.0,
                flash: 1.0,
                bindings: bindings.prompts(false, &KeyLabels::default()),
            },
            scale,
            quiet,
            pictures: Pictures::new(),
            frame: Frame::default(),
            tick_times: BTreeMap::new(),
            drawing: None,
        };
        mistakes.iter().for_each(|mistake| play.problem(mistake));
        play.session.draw(&play.view);
        play.take_updates();
        Ok(play)
    }

    pub fn step(&mut self, input: &InputFrame) {
        self.session.step(input, Some(&self.view));
        let costs = self.session.costs();
        *self
            .tick_times
            .entry((costs.update + costs.draw).as_micros())
            .or_default() += 1;
        self.session.after_frame();
        self.take_updates();
    }

    /// Takes in the session's updates. Call it after using the session directly.
    pub fn take_updates(&mut self) {
        let updates = self.session.take_updates();
        self.pictures.extend(updates.pictures);
        self.frame = updates.frame.unwrap_or(std::mem::take(&mut self.frame));
        for (_, event) in updates.events {
            match event {
                Event::Output(text) if !self.quiet => say(&text),
                Event::Problem(message) => self.problem(&message),
                Event::Migrated(Migration { reset, .. }) if !reset.is_empty() => self.problem(
                    &format!("the snapshot's {} no longer fit", reset.join(", ")),
                ),
                Event::Play(cue) if self.listening => self.speaker.play(cue, Instant::now()),
                Event::Play(cue) => self.speaker.load(&cue.name),
                Event::Score(score) => self.score = self.score.max(Some(score)),
                Event::Diverged(tick) => self.diverged_at = Some(tick),
                Event::Faulted { replay, .. } => self.crash_replay = replay,
                _ => {}
            }
        }
        match updates.soundscape {
            Some(soundscape) if self.listening => self.speaker.declare(soundscape),
            Some(Soundscape { music, loops }) => {
                let cues = loops.into_iter().chain(music.map(|(cue, _)| cue));
                cues.for_each(|cue| self.speaker.load(&cue.name));
            }
            None => {}
        }
        for event in self.speaker.update(Instant::now()) {
            if let SoundEvent::Broken(error) = event {
                self.problem(&error.to_string());
            }
        }
    }

    fn problem(&mut self, message: &str) {
        let message = printable(message);
        if !self.quiet {
            say(&format!("warning: {message}\n"));
        }
        self.problems.push(message);
    }

    /// The next sixtieth of a second of the mix, in stereo.
    pub fn sound_of_tick(&mut self) -> [f32; SAMPLES_PER_TICK] {
        let mut stereo = [0.0; SAMPLES_PER_TICK];
        self.speaker.mixer().render(&mut stereo);
        stereo
    }

    /// The milliseconds within which this share of the ticks updated and drew.
    pub fn tick_ms(&self, share: f64) -> f64 {
        let wanted = (self.tick_times.values().sum::<u64>() as f64 * share).ceil() as u64;
        let mut seen = 0;
        let reached = self.tick_times.iter().find(|(_, count)| {
            seen += **count;
            seen >= wanted
        });
        reached.map_or(0.0, |(&micros, _)| micros as f64 / 1000.0)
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
        for (number, pixels) in std::mem::take(&mut self.pictures) {
            scene.put_image(number, pixels)?;
        }
        scene.timeout = SCREENSHOT_TIMEOUT;
        scene.load(self.frame.clone(), self.memory.records(&self.frame))?;
        let renderer = offscreen.renderer();
        let target = offscreen.renderer().target(pixels)?;
        scene.draw(renderer, target.output(), target.output().area())?;
        ensure!(
            !std::mem::take(&mut scene.was_cut_short),
            "the frame takes over a minute to draw"
        );
        Ok(renderer.read(target.output(), target.output().area()))
    }
}
