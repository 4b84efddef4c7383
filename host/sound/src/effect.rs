//! Sound effects, synthesised from the parameters in a `.sfx.ron` file or a preset.

use crate::RATE;
use crate::dsp::filter::Filter;
use crate::dsp::oscillator::{Oscillator, Wave};
use crate::dsp::reverb::Reverb;
use crate::dsp::{HZ, peak, ratio, to_i16};
use crate::recording::{Channels, Recording};
use jamjack_assets::range;
use jamjack_assets::text::parse_ron;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::LazyLock;

const MAX_LAYERS: usize = 8;
const MAX_SECONDS: f32 = 20.0;
/// Frames between changes of frequency and cutoff.
const CONTROL_FRAMES: usize = 8;
/// The peak of one layer at volume 1. Several effects and the music fit together under full scale.
const LEVEL: f32 = 0.3;
const MAX_PEAK: f32 = 0.89;

static PRESETS: LazyLock<BTreeMap<String, Effect>> = LazyLock::new(|| {
    parse_ron("presets.ron", include_bytes!("presets.ron"))
        .expect("the built-in presets are tested")
});

/// Declares each numeric parameter once: its name, default and range.
macro_rules! parameters {
    ($($name:ident = $default:literal in $range:expr;)*) => {
        /// An effect as it is written, where anything may be left out.
        #[derive(Clone, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub struct Effect {
            preset: Option<String>,
            wave: Option<Wave>,
            steps: Option<Vec<f32>>,
            layers: Option<Vec<Effect>>,
            $($name: Option<f32>,)*
        }

        /// One oscillator with its envelope and filters.
        struct Layer {
            wave: Wave,
            steps: Vec<f32>,
            $($name: f32,)*
        }

        impl Layer {
            fn new(written: &Effect, preset: &Effect) -> Result<Self, String> {
                $(
                    let $name = written.$name.or(preset.$name).unwrap_or($default);
                    range::check(stringify!($name), $name, $range)?;
                )*
                let steps = written.steps.as_ref().or(preset.steps.as_ref()).cloned().unwrap_or_default();
                steps.iter().try_for_each(|&step| range::check("steps", step, -96.0..=96.0))?;
                Ok(Self { wave: written.wave.or(preset.wave).unwrap_or(Wave::Square), steps, $($name,)* })
            }
        }
    };
}

parameters! {
    frequency = 440.0 in 1.0..=20_000.0;
    slide = 0.0 in -120.0..=120.0;
    snap = 0.0 in -96.0..=96.0;
    step_time = 0.06 in 0.001..=10.0;
    vibrato = 0.0 in 0.0..=48.0;
    vibrato_rate = 8.0 in 0.0..=1000.0;
    duty = 0.5 in 0.02..=0.98;
    delay = 0.0 in 0.0..=10.0;
    attack = 0.002 in 0.0..=10.0;
    hold = 0.03 in 0.0..=10.0;
    decay = 0.2 in 0.0..=10.0;
    punch = 0.0 in 0.0..=4.0;
    lowpass = 20_000.0 in 20.0..=20_000.0;
    lowpass_slide = 0.0 in -120.0..=120.0;
    resonance = 0.0 in 0.0..=1.0;
    highpass = 10.0 in 0.0..=20_000.0;
    drive = 0.0 in 0.0..=20.0;
    volume = 1.0 in 0.0..=4.0;
    pitch = 1.0 in 0.05..=20.0;
    stretch = 1.0 in 0.05..=20.0;
    reverb = 0.0 in 0.0..=1.0;
    room = 1.2 in 0.1..=8.0;
    loop_fade = 0.0 in 0.0..=5.0;
}

impl Effect {
    pub fn preset(name: &str) -> Option<&'static Self> {
        PRESETS.get(name)
    }

    pub fn record(&self) -> Result<Recording, String> {
        Ok(Recording::whole(RATE, self.synthesise()?))
    }

    /// One channel, or two if it has reverb.
    pub fn synthesise(&self) -> Result<Channels, String> {
        let layers = self.resolve()?;
        let main = &layers[0];
        let mut dry = mix(&layers)?;
        let mut channels = if main.reverb > 0.0 {
            dry.resize(dry.len() + (main.room * HZ) as usize, 0.0);
            let mut reverb = Reverb::new(main.room);
            let wet = dry.iter().map(|&dry| {
                reverb
                    .process([dry * main.reverb; 2])
                    .map(|wet| dry + wet)
                    .into()
            });
            <[Vec<f32>; 2]>::from(wet.unzip()).into()
        } else {
            vec![dry]
        };
        channels
            .iter_mut()
            .for_each(|samples| join_ends(samples, (main.loop_fade * HZ) as usize));
        let scale = MAX_PEAK
            / channels
                .iter()
                .map(|samples| peak(samples))
                .fold(MAX_PEAK, f32::max);
        let quantise = |samples: &Vec<f32>| {
            samples
                .iter()
                .map(|sample| to_i16(sample * scale))
                .collect()
        };
        Ok(channels.iter().map(quantise).collect())
    }

    /// This effect's own layer and then its further ones, which its volume, pitch and stretch apply to.
    fn resolve(&self) -> Result<Vec<Layer>, String> {
        let blank = Self::default();
        let preset = match &self.preset {
            None => &blank,
            Some(name) => Self::preset(name).ok_or_else(|| {
                let known: Vec<_> = PRESETS.keys().map(String::as_str).collect();
                format!(
                    "there is no preset \"{name}\"; use one of {}",
                    known.join(", ")
                )
            })?,
        };
        let mut layers = vec![Layer::new(self, preset)?];
        for (effect, number) in self
            .layers
            .as_ref()
            .or(preset.layers.as_ref())
            .into_iter()
            .flatten()
            .zip(1..)
        {
            for mut layer in effect
                .resolve()
                .map_err(|cause| format!("layer {number}: {cause}"))?
            {
                layer.volume *= layers[0].volume;
                layer.pitch *= layers[0].pitch;
                layer.stretch *= layers[0].stretch;
                layers.push(layer);
            }
            if layers.len() > MAX_LAYERS {
                return Err(format!(
                    "an effect may have at most {MAX_LAYERS} layers, itself included"
                ));
            }
        }
        Ok(layers)
    }
}

fn mix(layers: &[Layer]) -> Result<Vec<f32>, String> {
    let seconds = layers
        .iter()
        .map(|layer| (layer.delay + layer.length()) * layer.stretch)
        .fold(0.0, f32::max);
    if seconds > MAX_SECONDS {
        return Err(format!(
            "the effect lasts {seconds} seconds, and the limit is {MAX_SECONDS}"
        ));
    }
    let mut samples = vec![0.0; (seconds * HZ).round() as usize];
    layers
        .iter()
        .zip(1..)
        .for_each(|(layer, seed)| layer.add_to(&mut samples, seed));
    Ok(samples)
}

/// Cross-fades the last `frames` into the first, so that the sound loops with no seam.
fn join_ends(samples: &mut Vec<f32>, frames: usize) {
    let frames = frames.min(samples.len() / 2);
    let tail = samples.split_off(samples.len() - frames);
    for (index, (head, tail)) in samples.iter_mut().zip(tail).enumerate() {
        let part = index as f32 / frames as f32;
        *head = *head * part.sqrt() + tail * (1.0 - part).sqrt();
    }
}

impl Layer {
    fn length(&self) -> f32 {
        self.attack + self.hold + self.decay
    }

    fn add_to(&self, samples: &mut [f32], seed: u32) {
        let mut oscillator = Oscillator::new(self.wave, 0.0, seed);
        let mut lowpass = Filter::default();
        let mut highpass = Filter::new(self.highpass * self.pitch);
        let frames_a_second = self.stretch * HZ;
        let own = samples
            .iter_mut()
            .skip((self.delay * frames_a_second) as usize);
        for (frame, out) in own
            .take((self.length() * frames_a_second).round() as usize)
            .enumerate()
        {
            let time = frame as f32 / frames_a_second;
            if frame % CONTROL_FRAMES == 0 {
                oscillator.tune(
                    self.frequency * self.pitch * ratio(self.bend(time)),
                    self.duty,
                );
                let sweep = ratio(self.lowpass_slide * time / self.length());
                lowpass.tune(self.lowpass * self.pitch * sweep, self.resonance);
            }
            let mut sample = oscillator.next();
            if self.drive > 0.0 {
                sample = (sample * (1.0 + self.drive)).tanh();
            }
            *out += highpass.high(lowpass.low(sample)) * self.envelope(time) * self.volume * LEVEL;
        }
    }

    /// Semitones from `frequency`.
    fn bend(&self, time: f32) -> f32 {
        let step = self
            .steps
            .get((time / self.step_time) as usize)
            .or(self.steps.last())
            .unwrap_or(&0.0);
        step + self.slide * time / self.length()
            + self.snap * (-time / 0.02).exp()
            + self.vibrato * (TAU * self.vibrato_rate * time).sin()
    }

    fn envelope(&self, time: f32) -> f32 {
        let level = if time < self.attack {
            time / self.attack
        } else if time < self.attack + self.hold || self.decay == 0.0 {
            1.0
        } else {
            ((self.length() - time) / self.decay)
                .clamp(0.0, 1.0)
                .powi(3)
        };
        level * (1.0 + self.punch * (-time / 0.03).exp())
    }
}
