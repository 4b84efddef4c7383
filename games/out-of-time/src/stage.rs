//! How the rules look and sound as they happen: sliding sprites, particles, shake and effects.

use crate::palette::{CREAM, CYAN, LIME, RED, YELLOW};
use crate::rules::{Body, Cell, Dir, Event, Fate, Level, MAX_ENTITIES, Tag, World};
use crate::tuning::Tuning;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

pub const TILE: f32 = 8.0;
/// The room starts below the clock.
const ROOM_TOP: f32 = 11.0;
/// Ticks that the hero's last step gets to finish before she bursts, falls or goes in.
pub const LAST_STEP: u32 = 8;
/// Ticks for which a spoken line shows.
pub const SPEECH: u32 = 240;
/// The clock ticks once in this many beats, and on every beat of the last such stretch of a loop.
const TICK_BEATS: u16 = 6;

pub fn center(cell: Cell) -> Vec2 {
    vec2(cell.x.into(), cell.y.into()) * TILE + vec2(TILE / 2.0, TILE / 2.0 + ROOM_TOP)
}

/// Where something is drawn, which trails where the rules have it.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Puppet {
    pub at: Vec2,
    pub sliding: bool,
    pub squash: Squash,
    /// Runs after something has happened to it.
    pub stir: Countdown,
    /// The ends of a waterfall, in pixels below its spout.
    pub tail: f32,
    pub head: f32,
    pub kissed: bool,
}

impl Puppet {
    fn new(cell: Cell) -> Self {
        Self {
            at: center(cell),
            ..Self::default()
        }
    }

    fn chase(&mut self, cell: Cell, speed: f32) {
        let target = center(cell);
        let before = self.at;
        // From afar, as when the loop puts it back, it zips.
        let hurry = (self.at.distance(target) - 1.25 * TILE).max(0.0) * 0.35;
        self.at = approach(self.at, target, speed + hurry);
        self.sliding = self.at != before;
        self.squash.tick(0.2);
        self.stir.tick();
    }
}

#[derive(Serialize, Deserialize)]
pub struct Stage {
    pub hero: Puppet,
    pub puppets: [Puppet; MAX_ENTITIES],
    pub particles: Particles,
    pub camera: Camera,
    pub age: u32,
    /// Runs as time goes back.
    pub ripple: Countdown,
    /// The tile whose line was spoken last, while `speech` runs.
    pub speaker: Cell,
    pub speech: Countdown,
    /// Ticks since the last friend was kissed.
    pub party: u32,
    /// Keeps a held key from bumping on every tick.
    bumped: Countdown,
}

impl Stage {
    pub fn new(tick: &Tick, world: &World) -> Self {
        let puppet = |slot: usize| {
            world
                .entities()
                .get(slot)
                .map(|entity| Puppet::new(entity.at))
        };
        Self {
            hero: Puppet::new(world.hero),
            puppets: std::array::from_fn(|slot| puppet(slot).unwrap_or_default()),
            particles: Particles::new(),
            camera: Camera::new(tick.screen()),
            age: 0,
            ripple: Countdown::new(),
            speaker: Cell::default(),
            speech: Countdown::new(),
            party: 0,
            bumped: Countdown::new(),
        }
    }

    pub fn tick(&mut self, tick: &mut Tick, level: &Level, world: &World, tuning: &Tuning) {
        let speed = TILE / tuning.beat.get() as f32;
        self.age += 1;
        self.hero.chase(world.hero, speed);
        let mut water = 0.0;
        for (puppet, entity) in self.puppets.iter_mut().zip(world.entities()) {
            puppet.chase(entity.at, speed);
            let reach = |now: f32, cells: i8| (now + 2.0 * speed).min(f32::from(cells) * TILE);
            puppet.head = reach(puppet.head, entity.head);
            puppet.tail = reach(puppet.tail, entity.tail);
            if !entity.unstuck && puppet.head > puppet.tail {
                water += puppet.head - puppet.tail;
                if self.age.is_multiple_of(5) {
                    self.particles
                        .emit("spray", puppet.at + Vec2::Y * (puppet.head + 3.0));
                }
            }
        }
        if world.tagged(level, Tag::Pours).next().is_some() {
            tick.sound.looping("water").volume((water / 80.0).min(1.0));
        }
        self.update_fireworks(tick, level, world);
        self.particles.tick(&tick.assets.data("particles"));
        self.camera.tick();
        for countdown in [&mut self.ripple, &mut self.speech, &mut self.bumped] {
            countdown.tick();
        }
    }

    /// Sets off fireworks once every friend has had a kiss.
    fn update_fireworks(&mut self, tick: &mut Tick, level: &Level, world: &World) {
        let cast = world.entities().iter().zip(&self.puppets);
        let mut guests = cast
            .filter(|(entity, _)| entity.tile(level).has(Tag::Kissable))
            .peekable();
        if guests.peek().is_some() && guests.all(|(_, puppet)| puppet.kissed) {
            self.party += 1;
            if self.party % 50 == 1 {
                let at = tick.rng.in_rect(Rect::new(12.0, 10.0, 104.0, 20.0));
                let color = [CREAM, CYAN, RED, YELLOW, LIME][self.party as usize / 50 % 5];
                self.particles.emit("firework", at).tint(color);
                play_at(tick, "firework", at);
            }
        }
    }

    pub fn beat(&mut self, tick: &mut Tick, level: &Level, world: &World) {
        let Some(left) = level
            .sheet
            .loop_time
            .checked_sub(world.beat)
            .filter(|_| world.beat > 0)
        else {
            return;
        };
        if left <= TICK_BEATS && left.is_multiple_of(2) {
            tick.sound.play("tick").pitch(1.6 - 0.08 * f32::from(left));
        } else if left.is_multiple_of(TICK_BEATS) {
            tick.sound
                .play("tick")
                .volume(0.6)
                .pitch(if left.is_multiple_of(2 * TICK_BEATS) {
                    1.0
                } else {
                    0.8
                });
        }
    }

    pub fn fire(&mut self, tick: &mut Tick, world: &World) {
        self.hero.stir.start(12);
        self.hero.at -= unit_vector(world.facing) * 2.0;
        play_at(tick, "fire", self.hero.at);
    }

    pub fn trail(&mut self, from: Vec2, to: Vec2) {
        self.particles.emit("trail", from.midpoint(to));
    }

    pub fn bump(&mut self, tick: &mut Tick, dir: Dir) {
        if !self.bumped.is_running() {
            self.hero.at += unit_vector(dir) * 2.5;
            tick.sound.play("bump");
        }
        self.bumped.start(3);
    }

    pub fn rewind(&mut self, tick: &mut Tick) {
        self.ripple.start(14);
        tick.sound.play("undo");
    }

    /// Plays out the end of a run, `ticks` after it came.
    pub fn play_ending(&mut self, tick: &mut Tick, fate: Fate, ticks: u32) {
        match (fate, ticks) {
            (Fate::Hurt, LAST_STEP) => {
                self.burst(tick, "hurt", "shatter", self.hero.at);
                self.camera.shake(3.0, 16);
                tick.rumble(0.7, 12);
            }
            (Fate::Fell, 1) => _ = tick.sound.play("fall"),
            (Fate::Escaped, LAST_STEP) => self.burst(tick, "escape", "gold", self.hero.at),
            _ => {}
        }
    }

    pub fn react(&mut self, tick: &mut Tick, level: &Level, world: &World, event: Event) {
        let tile = |slot: usize| world.entities()[slot].tile(level);
        let place = |slot: usize| center(world.entities()[slot].at);
        match event {
            Event::Stepped => {
                let floor = level.tile(world.hero);
                if floor.is_scenery() && !floor.says.is_empty() {
                    self.speak(world.hero);
                }
                self.particles
                    .emit("dust", self.hero.at + Vec2::Y * 3.0)
                    .count(1);
                tick.sound
                    .play("step")
                    .pitch(if (world.hero.x + world.hero.y) % 2 == 0 {
                        1.0
                    } else {
                        1.2
                    });
            }
            Event::Pushed(slot) => {
                self.burst(tick, "push", "dust", self.puppets[slot].at + Vec2::Y * 3.0)
            }
            Event::Moved(slot) if tile(slot).has(Tag::Pushable) => {
                self.burst(tick, "roll", "dust", self.puppets[slot].at + Vec2::Y * 3.0);
            }
            Event::Moved(_) => {}
            Event::Sank(slot) => {
                self.burst(tick, "sink", "rubble", place(slot));
                self.camera.shake(1.5, 8);
            }
            Event::Switched(slot) => {
                let sound = match tile(slot).body {
                    Body::Solid => "gate",
                    _ if tile(slot).has(Tag::Harmful) => "pins",
                    _ => "plate",
                };
                tick.sound
                    .play(sound)
                    .pitch(if world.entities()[slot].on { 1.0 } else { 0.8 });
                self.puppets[slot].stir.start(4);
            }
            Event::Vanished(slot) => self.burst(tick, "crumble", "rubble", place(slot)),
            Event::Unstuck(slot, cell) => {
                self.burst(tick, "unstick", "frost", center(cell));
                self.puppets[slot].at = place(slot);
                self.puppets[slot].squash.set(1.5, 1.5);
                self.camera.shake(1.5, 6);
                tick.rumble(0.3, 5);
            }
            Event::Missed(cell) => self.burst(
                tick,
                "miss",
                "trail",
                center(cell) - unit_vector(world.facing) * 4.0,
            ),
            Event::Collected(_) => {
                self.burst(tick, "key", "gold", center(world.hero));
                self.hero.squash.set(0.7, 1.4);
            }
            Event::Reclaimed => self.burst(tick, "reclaim", "dust", self.hero.at - Vec2::Y * 8.0),
            Event::Lost(slot) => {
                self.burst(tick, "lost", "shatter", place(slot));
                self.particles.emit("ghost", place(slot));
                self.camera.shake(2.0, 10);
            }
            Event::Saved(slot) => {
                self.burst(tick, "saved", "hearts", place(slot));
                self.puppets[slot].stir.start(90);
                self.speak(world.entities()[slot].origin);
            }
            // Leaning on a friend is one kiss, and leaning on the door one rattle.
            Event::Kissed(slot) | Event::Rattled(slot) if self.puppets[slot].stir.is_running() => {}
            Event::Kissed(slot) => {
                self.burst(tick, "kiss", "hearts", place(slot).midpoint(self.hero.at));
                self.puppets[slot].kissed = true;
                self.puppets[slot].stir.start(40);
                self.puppets[slot].squash.set(1.4, 0.7);
                self.speak(world.entities()[slot].origin);
            }
            Event::Rattled(slot) => {
                play_at(tick, "locked", place(slot));
                self.puppets[slot].stir.start(30);
            }
            Event::Ate(slot) => {
                self.burst(tick, "munch", "gold", place(slot));
                self.hero.squash.set(1.5, 0.7);
            }
            Event::Secret => self.burst(tick, "secret", "gold", self.hero.at),
            Event::Unlocked => {
                for door in world.tagged(level, Tag::Exit) {
                    self.burst(tick, "unlock", "gold", center(door.at));
                }
            }
            Event::Looped => {
                self.ripple.start(20);
                tick.sound.play("loop");
            }
        }
    }

    fn speak(&mut self, origin: Cell) {
        self.speaker = origin;
        self.speech.start(SPEECH);
    }

    fn burst(&mut self, tick: &mut Tick, sound: &str, style: &str, at: Vec2) {
        self.particles.emit(style, at);
        play_at(tick, sound, at);
    }
}

pub fn unit_vector(dir: Dir) -> Vec2 {
    let (x, y) = dir.offset();
    vec2(x.into(), y.into())
}

fn play_at(tick: &mut Tick, sound: &str, at: Vec2) {
    let pan = remap(at.x, 0.0..tick.screen().width(), -0.5..0.5);
    tick.sound.play(sound).pan(pan);
}
