//! A grand piano: the modes of a key's stiff strings, and of the board that the hammer knocks.

use super::frequency;
use super::modal::{MAX_MODES, Modes};
use crate::dsp::{Noise, ratio};
use std::f32::consts::PI;

/// The partials that get a mode for each of three strings. Higher ones get two, and past `PAIRED`, one.
const TRIPLED: usize = 7;
const PAIRED: usize = 24;
const KNOCK_MODES: usize = 16;
/// The highest key that has a damper.
const LAST_DAMPED: f32 = 89.0;

/// How many times longer than at middle C a key's sound takes to stop when it is let go.
pub fn damper_slowness(key: f32) -> f32 {
    if key > LAST_DAMPED {
        5.0
    } else {
        ((60.0 - key) / 40.0).exp2()
    }
}

/// `velocity` is 1 at fortissimo. `seed` varies the blow; all else about a key is the same each time.
pub fn strike(key: f32, velocity: f32, brightness: f32, seed: u32) -> Modes {
    // As the player hears it, with the bass on the left.
    let mut modes = Modes::new(((key - 62.0) / 70.0).clamp(-0.45, 0.45), 0.35);
    let mut blow = Noise::new(seed);
    knock(&mut modes, key, velocity, &mut blow);
    strings(
        &mut modes,
        key,
        velocity * (1.0 + 0.03 * blow.sample()),
        brightness,
    );
    modes
}

/// The thump of the hammer, through the soundboard and the case. It stands out most in the treble.
fn knock(modes: &mut Modes, key: f32, velocity: f32, blow: &mut Noise) {
    let level = 0.04 * ((key - 60.0) / 26.0).exp2().clamp(0.6, 2.4);
    for index in 0..KNOCK_MODES {
        let pitch = 75.0 * ratio(4.3 * index as f32 + 1.5 * blow.sample());
        let amplitude = level / (1.0 + pitch / (300.0 + 1500.0 * velocity * velocity));
        modes.add(pitch, amplitude, 22.0 + pitch / 30.0, PI * blow.sample());
    }
}

fn strings(modes: &mut Modes, key: f32, velocity: f32, brightness: f32) {
    let mut build = Noise::new(key as u32);
    let octaves = (key - 60.0) / 12.0;
    // Stiffness sharpens the upper partials, least in the tenor, and a tuner stretches the octaves to match.
    let stiffness = (0.0926 * key - 13.64).exp() + (-0.07 * key - 7.0).exp();
    let pitch = frequency(key + 0.25 * ((key - 64.0) / 44.0).powi(3));
    // Felt hardens as it is squeezed, so a harder blow is a shorter one and reaches higher partials.
    let felt = (420.0 + 2700.0 * velocity * velocity) * (0.3 * octaves).exp2() * brightness;
    let strike_point = 0.122 - 0.012 * octaves.max(0.0);
    let prompt_loss = 1.9 * (0.62 * octaves).exp2().max(0.4);

    let mut partials = [(0.0, 0.0); MAX_MODES / 2];
    for (index, partial) in partials.iter_mut().enumerate() {
        let number = index as f32 + 1.0;
        let hertz =
            pitch * number * ((1.0 + stiffness * number * number) / (1.0 + stiffness)).sqrt();
        let node = 0.08 + (PI * number * strike_point).sin().abs();
        let hammer = (1.0 + (hertz / felt).powi(2)).powf(-1.25);
        // The board radiates deep bass poorly, and favours some frequencies over their neighbours.
        let board = hertz * hertz / (hertz * hertz + 95.0 * 95.0) * (0.55 * build.sample()).exp2();
        *partial = (
            hertz,
            node * hammer * board / number.powf((1.15 + 0.2 * octaves).clamp(0.85, 2.0)),
        );
    }
    let power: f32 = partials
        .iter()
        .map(|(_, amplitude)| amplitude * amplitude)
        .sum();
    // Short notes need to start louder to seem as loud.
    let scale = (0.08 * octaves).exp2() / power.sqrt();

    for (index, (hertz, amplitude)) in partials.into_iter().enumerate() {
        let amplitude = amplitude * scale;
        let air = 0.55 * (hertz / 1000.0).powf(1.5);
        let prompt = prompt_loss * (0.5 * build.sample()).exp2() + air;
        // The lowest partials start together, as a blow. The board scatters the rest, or they would buzz.
        let phase = PI * build.sample() * (index as f32 / 4.0).min(1.0);
        if index >= PAIRED {
            modes.add(hertz, amplitude, 0.5 * prompt, phase);
            continue;
        }
        // Strings in step give their energy to the bridge quickly. What is left, as they drift apart,
        // lingers and beats.
        modes.add(hertz, 0.72 * amplitude, prompt, phase);
        let lingering: &[(f32, f32)] = if index < TRIPLED {
            &[(0.19, 1.0), (0.09, -0.8)]
        } else {
            &[(0.28, 1.0)]
        };
        for (share, side) in lingering {
            let cents = side * (1.0 + 0.55 * build.sample());
            modes.add(
                hertz * ratio(cents / 100.0),
                share * amplitude,
                0.17 * prompt_loss + 0.45 * air,
                phase,
            );
        }
    }
}
