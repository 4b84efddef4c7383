//! The Loom: five thousand lines on one screen, to play among and to measure drawing by.

use crate::line::{Depth, Line, Material};
use jamjack_api::prelude::*;
use std::f32::consts::TAU;

const THREADS: u32 = 10;
const LINES_IN_A_THREAD: u32 = 500;
/// Small enough that the near depth stays on screen wherever the player stands in the hoop.
const HOOP: f32 = 64.0;
pub const START: Vec2 = vec2(0.0, HOOP - 1.0);

pub fn lines() -> Vec<Line> {
    let round = |count: u32, point: &dyn Fn(f32) -> Vec2| -> Vec<Vec2> {
        (0..=count)
            .map(|step| point((step % count) as f32 / count as f32 * TAU))
            .collect()
    };
    let hoop = round(32, &|angle| polar(angle, HOOP));
    let mut lines: Vec<Line> = Line::chain(&hoop, Depth::Middle, Material::Light).collect();
    for thread in 0..THREADS {
        let radius = 84.0 + thread as f32 * 6.0;
        let petals = (7 + thread * 2) as f32;
        let points = round(LINES_IN_A_THREAD, &|angle| {
            (polar(angle, radius) + polar(-angle * petals, 13.0))
                * vec2(1.0 + thread as f32 * 0.075, 1.0)
        });
        let depth = Depth::BACK_TO_FRONT[2 - (thread * 3 / THREADS) as usize];
        lines.extend(Line::chain(&points, depth, Material::Trim));
    }
    lines
}
