//! A game that keeps time with its music, whose stems join in at a bar line. It holds through a rewind.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

/// How near to a beat a clap has to be, in beats.
const NEAR_ENOUGH: f32 = 0.2;
const MUFFLED_TICKS: u32 = 45;
const TARGET: Vec2 = vec2(110.0, 140.0);
const BEAT_SPACING: f32 = 90.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Band {
    beat: f32,
    /// The last beat that was clapped on.
    clapped: Option<i32>,
    streak: u32,
    muffled: u32,
}

impl Game for Band {
    fn new(_: &mut Tick) -> Self {
        Self::default()
    }

    fn update(&mut self, tick: &mut Tick) {
        // Two seconds of silence, for the metronome to count in.
        tick.sound.music("groove").fade(0.0).start_at(-2.0);
        self.beat = tick.sound.beat();
        if tick.sound.is_on_beat() {
            let pitch = if tick.sound.is_on_bar() { 1.5 } else { 1.0 };
            tick.sound.play("metronome").pitch(pitch).pan(1.0);
        }

        self.muffled = self.muffled.saturating_sub(1);
        if tick.input.pressed("confirm") {
            let nearest = self.beat.round();
            let is_new = self.clapped.replace(nearest as i32) != Some(nearest as i32);
            if is_new && (self.beat - nearest).abs() < NEAR_ENOUGH {
                self.streak += 1;
                tick.sound.play("pickup").volume(0.4);
            } else {
                self.streak = 0;
                self.muffled = MUFFLED_TICKS;
            }
        }

        if self.streak >= 4 {
            tick.sound.stem("groove-drums").fade(0.0).at_next_bar();
        }
        if self.streak >= 12 {
            tick.sound.stem("groove-lead").fade(2.0);
        }
        if self.muffled > 0 {
            tick.sound.music_bus().low_pass(400.0).reverb(0.4);
        }
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.gradient(canvas.screen(), Color::hex(0x1b1038), Color::hex(0x3a1a48));
        let pulse = 1.0 - self.beat.rem_euclid(1.0);
        let ring = if self.muffled > 0 {
            Color::RED
        } else {
            Color::CYAN
        };
        canvas
            .circle(TARGET, 20.0 + 8.0 * pulse * pulse)
            .stroke(3.0)
            .color(ring)
            .glow(10.0);
        for beat in (self.beat as i32 - 2..).take(8) {
            if self.clapped != Some(beat) || self.streak == 0 {
                let radius = if beat.rem_euclid(4) == 0 { 15.0 } else { 10.0 };
                canvas
                    .circle(
                        TARGET + Vec2::X * (beat as f32 - self.beat) * BEAT_SPACING,
                        radius,
                    )
                    .color(Color::GOLD);
            }
        }
        canvas
            .text(vec2(240.0, 30.0), format_args!("{} in a row", self.streak))
            .size(28.0)
            .center();
        canvas
            .text(
                vec2(240.0, 226.0),
                canvas.prompt("Press {confirm} as each note meets the ring"),
            )
            .size(14.0)
            .center();
    }
}

export_game!(Band);
