//! Previews a sound or a song: plays it, and draws its waveform.

use super::Subject;
use super::preview::{Preview, Stage};
use jamjack_api::glam::vec2;
use jamjack_api::{Canvas, Color, Rect};
use jamjack_player::assets::Loader;
use jamjack_player::ui::{ACCENT, DIM, PANEL, TEXT};
use jamjack_sound::{Held, Mix, Mixer, RATE, Sound, Soundscape};
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Instant;

const COLUMNS: usize = 1024;
const UNPLAYED: Color = Color::hex(0x6f67b8);

/// A sound, and what it looks like.
struct Waveform {
    sound: Arc<Sound>,
    seconds: f32,
    /// For each channel, the lowest and highest sample of each column.
    waves: [Vec<(f32, f32)>; 2],
}

impl Waveform {
    fn new(sound: Sound) -> Self {
        let stereo = sound.render();
        let frames = stereo.as_chunks::<2>().0;
        let waves = [0, 1].map(|side| {
            let columns = frames.chunks(frames.len().div_ceil(COLUMNS).max(1));
            let widen = |(low, high): (f32, f32), frame: &[f32; 2]| {
                (low.min(frame[side]), high.max(frame[side]))
            };
            columns
                .map(|column| column.iter().fold((0.0, 0.0), widen))
                .collect()
        });
        Self {
            sound: Arc::new(sound),
            seconds: frames.len() as f32 / RATE as f32,
            waves,
        }
    }

    fn peak(&self) -> f32 {
        self.waves
            .iter()
            .flatten()
            .fold(0.0, |peak, &(low, high)| high.max(-low).max(peak))
    }
}

pub struct SoundPreview {
    subject: Subject,
    mixer: Arc<Mutex<Mixer>>,
    take: Option<Waveform>,
    /// A long song takes a while to render, so that happens on another thread.
    coming: Option<Receiver<Result<Waveform, String>>>,
    problem: Option<String>,
    started: Option<Instant>,
    looping: bool,
}

impl SoundPreview {
    pub fn new(subject: &Subject, mixer: Arc<Mutex<Mixer>>) -> Self {
        let subject = subject.clone();
        Self {
            subject,
            mixer,
            take: None,
            coming: None,
            problem: None,
            started: None,
            looping: false,
        }
    }

    /// Stops, and starts from the beginning if `again`.
    fn restart(&mut self, again: bool) {
        let mut mixer = self.mixer.lock();
        mixer.stop_all();
        let take = self.take.as_ref().filter(|_| again);
        self.started = take.map(|_| Instant::now());
        match take.map(|take| take.sound.clone()) {
            Some(sound) if self.looping => {
                let loops = vec![Held {
                    name: self.subject.name.clone(),
                    sound,
                    mix: Mix::default(),
                }];
                mixer.declare(
                    &Soundscape {
                        loops,
                        ..Soundscape::default()
                    },
                    1.0,
                );
            }
            Some(sound) => mixer.play(&sound, Mix::default()),
            None => {}
        }
    }

    /// The share of the sound that has been played, while it plays.
    fn progress(&self) -> Option<f32> {
        let passes = self.started?.elapsed().as_secs_f32() / self.take.as_ref()?.seconds;
        Some(if self.looping { passes.fract() } else { passes }).filter(|&share| share < 1.0)
    }
}

impl Preview for SoundPreview {
    fn load(&mut self) {
        let (outbox, inbox) = channel();
        let subject = self.subject.clone();
        self.coming = Some(inbox);
        std::thread::spawn(move || {
            let sound = subject.loader().whole_sound(&subject.name);
            _ = outbox.send(
                sound
                    .map(Waveform::new)
                    .map_err(|error| subject.explain(&error)),
            );
        });
    }

    fn advance(&mut self, _: u32) -> bool {
        let was_playing = self.started.is_some();
        self.started = self.started.filter(|_| self.progress().is_some());
        match self
            .coming
            .as_ref()
            .and_then(|coming| coming.try_recv().ok())
        {
            Some(Ok(take)) => {
                self.take = Some(take);
                self.restart(true);
            }
            Some(Err(problem)) => self.problem = Some(problem),
            None => return was_playing,
        }
        true
    }

    fn press(&mut self, key: &str) {
        self.looping ^= key == "L";
        match key {
            "Space" | "Return" | "L" => self.restart(true),
            "S" => self.restart(false),
            _ => {}
        }
    }

    fn draw(&self, canvas: &mut Canvas, Stage { room, .. }: Stage) {
        let Some(take) = &self.take else { return };
        let played = self.progress().unwrap_or(1.0);
        for (wave, (top, side)) in take.waves.iter().zip([(0.0, "Left"), (0.51, "Right")]) {
            let lane = Rect::spanning(room.point(0.0, top), room.point(1.0, top + 0.49));
            canvas.rect(lane).rounded(6.0).color(PANEL);
            for (column, &(low, high)) in wave.iter().enumerate() {
                let [left, right] =
                    [column, column + 1].map(|edge| edge as f32 / wave.len() as f32);
                let bar = Rect::spanning(
                    lane.point(left, 0.5 - high / 2.0),
                    lane.point(right, 0.5 - low / 2.0),
                );
                canvas
                    .rect(bar.grown(0.4))
                    .color(if left < played { ACCENT } else { UNPLAYED });
            }
            canvas
                .text(lane.min + vec2(8.0, 6.0), side)
                .size(12.0)
                .color(DIM);
        }
        if played < 1.0 {
            canvas
                .line(room.point(played, 0.0), room.point(played, 1.0))
                .color(TEXT);
        }
    }

    fn take_problem(&mut self) -> Option<String> {
        self.problem.take()
    }

    fn facts(&self) -> String {
        let looping = if self.looping { ", looping" } else { "" };
        self.take.as_ref().map_or(String::new(), |take| {
            format!(
                "{:.2} seconds, peak {:.1} dB{looping}",
                take.seconds,
                20.0 * take.peak().log10()
            )
        })
    }

    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("Space", "play again"), ("S", "stop"), ("L", "loop")]
    }
}
