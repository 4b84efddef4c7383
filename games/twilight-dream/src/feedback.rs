//! Turns a tick's events into sparks, shake, hit-stop, rumble and sound.

use crate::dream::Dream;
use crate::dream::event::Event;
use crate::palette::{AMBER, FROST};
use crate::rules::Rules;
use crate::rules::bestiary::{Heat, Kind};
use crate::scene::{Popup, Scene, fire};
use jamjack_api::prelude::*;

/// Strikes and stars climb this scale, in semitones. It is D major pentatonic, which suits all the music.
const SCALE: [f32; 10] = [0.0, 2.0, 4.0, 7.0, 9.0, 12.0, 14.0, 16.0, 19.0, 21.0];
/// More strikes than this in one tick would only hide each other.
const MOST_BURSTS: usize = 10;
const MOST_DISSOLVING: usize = 300;

fn note(step: usize) -> f32 {
    // Past the top it goes round the upper octave, so a long combo keeps singing.
    let step = if step < SCALE.len() {
        step
    } else {
        5 + step % 5
    };
    pow(2.0, SCALE[step] / 12.0)
}

pub fn emit_effects(dream: &Dream, rules: &Rules, scene: &mut Scene) {
    let velocity = dream.dreamer.velocity;
    let swarm = rules.arena().swarm.is_some();
    let Scene {
        particles, camera, ..
    } = scene;
    let mut bursts = 0;
    for &event in &dream.events {
        match event {
            Event::Caught(at) => {
                particles.emit("catch", at);
                particles.emit("ripple", at);
                scene.squash.set(0.8, 1.25);
            }
            Event::Missed(aim) => scene.miss = (Countdown::running(14), aim),
            Event::Released => {
                _ = particles
                    .emit("catch", Vec2::ZERO)
                    .velocity(velocity * 0.5)
                    .count(5)
            }
            Event::Guttered(at) => _ = particles.emit("smoke", at),
            Event::Bounced { normal, force } => {
                particles
                    .emit("petals", -normal * 16.0)
                    .toward(normal)
                    .count(force as u32);
                camera.shake(force * 0.25, 8);
                scene.squash.set(1.35, 0.7);
            }
            Event::Kindled(heat) => {
                _ = particles
                    .emit("ripple", Vec2::ZERO)
                    .velocity(velocity)
                    .tint(fire(f32::from(heat as u8)))
            }
            Event::Hooped(at) => _ = particles.emit("ripple", at).scale(2.0).tint(FROST),
            Event::Struck { .. } if bursts >= MOST_BURSTS => {}
            Event::Struck { at, .. } if swarm => {
                particles
                    .emit("shards", at)
                    .velocity(velocity * 0.4)
                    .count(1)
                    .tint(AMBER);
                bursts += 2;
            }
            Event::Struck { kind, at, points } => {
                let size = rules.bestiary.breed(kind).radius / 18.0;
                for style in ["ink", "shards", "flare", "ripple"] {
                    particles
                        .emit(style, at)
                        .velocity(velocity * 0.3)
                        .scale(size.clamp(0.8, 1.7));
                }
                camera.shake(3.0 * size.min(4.0), 9);
                scene.combo_pop.start(12);
                match scene.popups.iter_mut().find(|popup| popup.age < 12) {
                    Some(recent) => recent.points += points,
                    None => _ = scene.popups.spawn(Popup { at, points, age: 0 }),
                }
                bursts += 1;
            }
            Event::Wounded { at, points } => {
                for (style, scale) in [("wound", 1.4), ("shards", 2.0), ("ripple", 2.6)] {
                    particles.emit(style, at).scale(scale);
                }
                camera.shake(10.0, 16);
                scene.combo_pop.start(12);
                scene.popups.spawn(Popup { at, points, age: 0 });
            }
            Event::Visited => camera.shake(6.0, 60),
            Event::Granted(wish) => scene.wish = (Countdown::running(240), wish),
            Event::Darted(at) | Event::Wept(at) => _ = particles.emit("ink", at).count(4),
            Event::Hurt => {
                particles.emit("wound", Vec2::ZERO);
                camera.shake(13.0, 22);
                scene.hurt.start(40);
            }
            Event::Gathered { at, .. } => {
                particles.emit("stardust", at).velocity(velocity * 0.2);
                particles.emit("ripple", at).tint(FROST).scale(0.7);
            }
            Event::Nova { points } => {
                particles
                    .emit("nova", Vec2::ZERO)
                    .scale(rules.tuning.stars.nova_radius / 500.0);
                particles.emit("stardust", Vec2::ZERO).count(70).scale(3.2);
                camera.shake(9.0, 24);
                scene.popups.spawn(Popup {
                    at: Vec2::ZERO,
                    points,
                    age: 0,
                });
            }
            Event::Healed => {
                _ = particles
                    .emit("wound", Vec2::ZERO)
                    .velocity(velocity)
                    .scale(0.6)
            }
            Event::ComboEnded(_) | Event::Deepened => {}
        }
    }
}

/// She turns to stardust as she wakes, and the nightmares fall apart.
pub fn dissolve(dream: &Dream, rules: &Rules, scene: &mut Scene) {
    scene
        .particles
        .emit("stardust", Vec2::ZERO)
        .count(60)
        .scale(2.0);
    for nightmare in dream.nightmares.all.iter().take(MOST_DISSOLVING) {
        scene
            .particles
            .emit(
                "ink",
                rules.arena().size.between(dream.dreamer.at, nightmare.at),
            )
            .count(6);
    }
}

/// How long this tick's events hold the game still.
pub fn hit_stop(dream: &Dream, rules: &Rules) -> u32 {
    let ticks = |event: &Event| match *event {
        Event::Struck { kind, .. } if rules.arena().swarm.is_none() => {
            rules.bestiary.breed(kind).hit_stop
        }
        Event::Hurt | Event::Wounded { .. } => 8,
        Event::Nova { .. } => 6,
        _ => 0,
    };
    dream.events.iter().map(ticks).max().unwrap_or(0)
}

/// The loops: the wind of her speed, and the reel. They go on through hit-stop.
pub fn play_loops(dream: &Dream, tick: &mut Tick) {
    let speed = dream.dreamer.velocity.length();
    tick.sound
        .looping("wind")
        .volume(remap(speed, 4.0..24.0, 0.05..0.9))
        .pitch(remap(speed, 4.0..24.0, 0.7..1.7));
    if dream.dreamer.grapple.rope.is_some_and(|rope| rope.reeling) {
        tick.sound
            .looping("reel")
            .pitch(remap(speed, 0.0..24.0, 0.8..1.5));
    }
}

pub fn play_sounds(dream: &Dream, rules: &Rules, tick: &mut Tick) {
    let speed = dream.dreamer.velocity.length();
    let pan = |at: Vec2| (at.x / 900.0).clamp(-0.8, 0.8);
    // In the swarm something breaks on every tick, so only some ticks ring.
    let mut rung = rules.arena().swarm.is_some() && !dream.ticks.is_multiple_of(6);
    for &event in &dream.events {
        let sound = &mut tick.sound;
        match event {
            Event::Caught(at) => {
                _ = sound
                    .play("catch")
                    .pan(pan(at))
                    .pitch(note(dream.ticks as usize % 3))
            }
            Event::Missed(_) => _ = sound.play("miss"),
            Event::Released => {
                _ = sound
                    .play("release")
                    .pitch(remap(speed, 5.0..24.0, 0.8..1.4))
            }
            Event::Guttered(at) => _ = sound.play("gutter").pan(pan(at)),
            Event::Bounced { force, .. } => {
                _ = sound
                    .play("bounce")
                    .volume(remap(force, 3.0..18.0, 0.4..1.1))
            }
            Event::Kindled(heat) => {
                _ = sound
                    .play("kindle")
                    .pitch(if heat == Heat::WhiteHot { 1.5 } else { 1.0 })
            }
            Event::Hooped(_) => _ = sound.play("hoop"),
            Event::Struck { .. } if rung => {}
            Event::Struck { kind, at, .. } => {
                rung = true;
                sound
                    .play("chime")
                    .pitch(note(dream.score.combo.saturating_sub(1) as usize))
                    .pan(pan(at));
                sound
                    .play("shatter")
                    .pitch(if matches!(kind, Kind::Moth | Kind::Serpent) {
                        1.2
                    } else {
                        0.7
                    });
                tick.rumble(0.3, 4);
            }
            Event::Wounded { at, .. } => {
                sound.play("shatter").pitch(0.5).pan(pan(at));
                sound.play("roar").pitch(1.6).volume(0.6);
                tick.rumble(0.7, 10);
            }
            Event::Visited => _ = sound.play("roar"),
            Event::Granted(_) => _ = sound.play("wish"),
            Event::Darted(at) => _ = sound.play("dart").pan(pan(at)),
            Event::Wept(at) => _ = sound.play("weep").pan(pan(at)),
            Event::Hurt => {
                sound.play("hurt");
                tick.rumble(0.9, 16);
            }
            Event::ComboEnded(length) if length >= rules.tuning.score.strikes_per_step => {
                _ = sound.play("fizzle")
            }
            Event::ComboEnded(_) => {}
            Event::Gathered { count, .. } => _ = sound.play("star").pitch(note(count - 1)),
            Event::Nova { .. } => {
                sound.play("nova");
                tick.rumble(0.6, 20);
            }
            Event::Healed => _ = sound.play("heal"),
            Event::Deepened => _ = sound.play("toll"),
        }
    }
}
