//! The nightmares and their ghosts.
//!
//! Each is drawn wherever an image of it is in view. A far image is a plain silhouette at the same
//! rotation, which gives way to the painted detail as that image nears the dreamer.

use super::{DENSITY, View};
use crate::dream::nightmares::{Hunt, Nightmare};
use crate::palette::{DREAD, FROST};
use crate::rules::bestiary::{Heat, Kind};
use crate::torus::each_image;
use jamjack_api::prelude::*;

/// Each sheet has this many frames of animation, and then the same again as silhouettes.
const FRAMES: usize = 6;

struct Pose {
    image: &'static str,
    frame: usize,
    rotation: f32,
}

fn pose(nightmare: &Nightmare, way: Vec2, view: &View) -> Pose {
    let bestiary = &*view.rules.bestiary;
    let age = (nightmare.age + u32::from(nightmare.quirk)) as usize;
    let velocity = nightmare.velocity;
    let heading = atan2(velocity.y, velocity.x);
    let round =
        |period: u32| (nightmare.age % period.max(1)) as usize * FRAMES / period.max(1) as usize;
    let (image, frame, rotation) = match nightmare.kind {
        Kind::Moth => ("moth", age / 3, heading),
        Kind::Jelly => ("jelly", round(bestiary.jelly_pulse), velocity.x * 0.12),
        Kind::Shrike if nightmare.hunt(bestiary) == Hunt::Darting => ("shrike", 3, heading),
        Kind::Shrike => ("shrike", age / 5, heading),
        Kind::Thorn => ("thorn", age / 7, age as f32 * 0.012),
        Kind::Serpent if nightmare.leader.is_some() => ("serpent-link", age / 5, heading),
        Kind::Serpent => ("serpent-head", age / 5, heading),
        Kind::Watcher => (
            "watcher",
            round(bestiary.watcher_period),
            way.x * -0.0002 * view.rules.arena().size.presence(way),
        ),
        Kind::Queen => ("queen", age / 5, heading),
        Kind::Sleepless => (
            "sleepless",
            round(bestiary.watcher_period),
            sin(age as f32 * 0.02) * 0.15,
        ),
        Kind::Tear => ("tear", age / 4, heading),
    };
    Pose {
        image,
        frame: frame % FRAMES,
        rotation,
    }
}

pub fn draw(view: &View, canvas: &mut Canvas) {
    let arena = view.rules.arena();
    let bestiary = &*view.rules.bestiary;
    let torus = arena.size;
    let from = view.dream.dreamer.at;
    let scale = arena.swarm.as_ref().map_or(1.0, |swarm| swarm.scale) / DENSITY;
    let period = torus.size();
    let seen = view
        .scene
        .camera
        .visible()
        .grown(if arena.swarm.is_some() { 50.0 } else { 230.0 } * scale);
    if arena.swarm.is_none() {
        warnings(view, canvas);
    }
    for nightmare in view.dream.nightmares.all.iter().rev() {
        let way = torus.between(from, nightmare.at);
        let Pose {
            image,
            frame,
            rotation,
        } = pose(nightmare, way, view);
        let solidity = nightmare.solidity(bestiary);
        let size = scale * (0.4 + 0.6 * solidity);
        // One that reels cannot be touched, and looks it.
        let solidity = if nightmare.reeling > 0 {
            solidity * 0.5
        } else {
            solidity
        };
        each_image(way, period, seen, |at| {
            let presence = torus.presence(at);
            let mut layer = |frame: usize, opacity: f32| {
                let tint = Color::rgba(255, 255, 255, (opacity * solidity * 255.0) as u8);
                canvas
                    .sprite(image, at)
                    .frame(frame)
                    .rotation(rotation)
                    .scale(size)
                    .tint(tint);
            };
            if presence < 0.6 {
                layer(frame + FRAMES, 0.62 * (1.0 - presence / 0.6));
            }
            if presence > 0.0 {
                layer(frame, presence);
            }
        });
    }
}

/// A shrike's line of attack, and a ring round what she is too slow to break.
fn warnings(view: &View, canvas: &mut Canvas) {
    let bestiary = &*view.rules.bestiary;
    for nightmare in &view.dream.nightmares.all {
        let breed = bestiary.breed(nightmare.kind);
        let way = view.way_to(nightmare.at);
        if let (true, Hunt::Warning(part)) = (
            nightmare.kind.darts() && nightmare.reeling == 0,
            nightmare.hunt(bestiary),
        ) {
            let length =
                bestiary.shrike_dart_speed * bestiary.shrike_dart as f32 * Ease::OutCubic.at(part);
            view.images(way, length, |at| {
                let beam = canvas
                    .sprite("streak", at)
                    .origin(vec2(1.0, 0.5))
                    .size(vec2(length, (0.3 + part * 0.5) * breed.radius));
                beam.rotation((-nightmare.velocity).to_angle()).tint(DREAD);
            });
        }
        if breed.breaks_at == Heat::WhiteHot {
            let safe = (view.scene.blaze - 1.0).clamp(0.0, 1.0);
            let color = lerp(DREAD, FROST, safe).alpha(0.75 * nightmare.solidity(bestiary));
            let size = 70.0 + breed.radius * 5.0;
            view.images(way, size, |at| super::glow(canvas, at, size, color));
        }
    }
}
