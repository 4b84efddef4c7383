//! Seeded random input, for soaking a game.

use jamjack_abi::input::{AXIS_MAX, InputFrame};
use jamjack_api::Random;
use jamjack_assets::manifest::Manifest;
use jamjack_assets::replay::follow;
use rand::{RngExt, SeedableRng};

/// Holds and lets go of controls at about the pace of an excited player.
pub struct Monkey {
    rng: Random,
    actions: usize,
    players: usize,
    screen: [f32; 2],
    last: InputFrame,
}

impl Monkey {
    pub fn new(manifest: &Manifest, seed: u64) -> Self {
        Self {
            // Not the game's own sequence, or the two would be correlated.
            rng: Random::seed_from_u64(!seed),
            actions: manifest.all_actions().len(),
            players: manifest.players,
            screen: [manifest.size.0 as f32, manifest.size.1 as f32],
            last: InputFrame::default(),
        }
    }

    pub fn next_frame(&mut self) -> InputFrame {
        let rng = &mut self.rng;
        let mut frame = InputFrame {
            wheel: 0,
            text: [0; 16],
            ..self.last
        };
        for player in &mut frame.players[..self.players] {
            player.connected = true;
            for bit in 0..self.actions {
                // Directions are held long enough to get somewhere. The rest are tapped.
                let held = player.held >> bit & 1 == 1;
                let ticks = if bit < 4 { [50, 30] } else { [45, 8] };
                player.held ^= u64::from(rng.random_ratio(1, ticks[usize::from(held)])) << bit;
            }
            player.on_pad ^= rng.random_ratio(1, 600);
            for stick in [&mut player.stick, &mut player.aim] {
                if !player.on_pad {
                    *stick = [0, 0];
                } else if rng.random_ratio(1, 25) {
                    *stick = [(); 2].map(|()| rng.random_range(-AXIS_MAX..=AXIS_MAX));
                }
            }
        }
        if rng.random_ratio(1, 20) {
            frame.mouse = self
                .screen
                .map(|side| (side * rng.random_range(-0.05..1.05)).round());
        }
        if rng.random_ratio(1, 200) {
            frame.wheel = rng.random_range(-2..=2);
            ['a', 'Z', '7', ' ', 'é', '\u{8}'][rng.random_range(0..6)].encode_utf8(&mut frame.text);
        }
        self.last = follow(&self.last, frame);
        self.last
    }
}
