//! Feedback that no rule depends on: sparks, damage numbers, streaks, shake and the noise of the fight.

use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

pub const NUMBER_TICKS: u32 = 32;
pub const STREAK_TICKS: u32 = 14;
const MOST_NUMBERS: usize = 32;
const NUMBER_ROOM: Vec2 = vec2(20.0, 13.0);
/// The most hits, and the most wrecks, that throw sparks in one tick. More would only hide the frog.
const MOST_SPARKS: u32 = 5;

#[derive(Serialize, Deserialize)]
pub struct Number {
    pub at: Vec2,
    pub amount: u32,
    pub lucky: bool,
    pub age: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum StreakLook {
    Tongue,
    Lightning,
}

/// What is left to see of a spell that struck at once.
#[derive(Serialize, Deserialize)]
pub struct Streak {
    pub look: StreakLook,
    pub from: Vec2,
    pub to: Vec2,
    pub color: Color,
    pub age: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Effects {
    pub camera: Camera,
    pub stop: HitStop,
    pub particles: Particles,
    pub numbers: Pool<Number>,
    pub streaks: Pool<Streak>,
    pub pain: Countdown,
    pub glare: Countdown,
    pub banner: String,
    pub banner_left: Countdown,
    hits: u32,
    wrecks: u32,
    heavy_wreck: bool,
    hit_noise: Timer,
    wreck_noise: Timer,
}

impl Effects {
    pub fn new(screen: Rect) -> Self {
        Self {
            camera: Camera::new(screen).looking_at(Vec2::ZERO),
            stop: HitStop::default(),
            particles: Particles::default(),
            numbers: Pool::with_capacity(MOST_NUMBERS),
            streaks: Pool::with_capacity(128),
            pain: Countdown::new(),
            glare: Countdown::new(),
            banner: String::with_capacity(64),
            banner_left: Countdown::new(),
            hits: 0,
            wrecks: 0,
            heavy_wreck: false,
            hit_noise: Timer::default(),
            wreck_noise: Timer::default(),
        }
    }

    pub fn hit(&mut self, at: Vec2, above: Vec2, damage: f32, lucky: bool, color: Color) {
        self.hits += 1;
        if self.hits > MOST_SPARKS {
            return;
        }
        self.particles.emit("spark", at).tint(color);
        // Numbers that would be printed over each other are added up instead.
        let amount = (damage + 0.5) as u32;
        let in_the_way = |number: &&mut Number| {
            number.age < 20 && (number.at - above).abs().cmplt(NUMBER_ROOM).all()
        };
        if let Some(number) = self.numbers.iter_mut().find(in_the_way) {
            number.amount = number.amount.saturating_add(amount);
            number.lucky = number.lucky || lucky;
        } else if self.numbers.len() < MOST_NUMBERS {
            self.numbers.spawn(Number {
                at: above,
                amount,
                lucky,
                age: 0,
            });
        }
    }

    pub fn wreck(&mut self, at: Vec2, radius: f32) {
        self.wrecks += 1;
        if radius >= 10.0 {
            self.heavy_wreck = true;
            self.explosion(at, radius / 14.0);
        }
        if self.wrecks <= MOST_SPARKS {
            self.particles
                .emit("fire", at)
                .scale(if radius < 5.0 { 0.5 } else { 0.75 });
            self.particles.emit("scrap", at);
            self.particles.emit("leaves", at);
        }
    }

    pub fn explosion(&mut self, at: Vec2, scale: f32) {
        self.particles.emit("fire", at).count(5).scale(scale * 1.3);
        self.particles.emit("shock", at).scale(scale);
        self.camera.shake(1.5 * scale, 10);
    }

    pub fn boss_destroyed(&mut self, at: Vec2, tick: &mut Tick) {
        self.particles.emit("fire", at).count(24).scale(3.0);
        self.particles.emit("scrap", at).count(60).scale(2.0);
        self.particles.emit("leaves", at).count(80).scale(3.0);
        self.particles.emit("shock", at).scale(8.0);
        self.camera.shake(9.0, 50);
        self.stop.freeze(15);
        self.glare.start(40);
        tick.rumble(1.0, 40);
        tick.sound.play("collapse");
    }

    pub fn streak(&mut self, look: StreakLook, from: Vec2, to: Vec2, color: Color) {
        self.streaks.spawn(Streak {
            look,
            from,
            to,
            color,
            age: 0,
        });
    }

    pub fn announce(&mut self, text: &str) {
        self.banner.clear();
        self.banner.push_str(text);
        self.banner_left.start(200);
    }

    pub fn tick(&mut self, styles: &ParticleStyles, tick: &mut Tick) {
        // Hundreds of hits a second become a steady patter, not a roar.
        if self.hit_noise.cooldown(5, self.hits > 0) {
            tick.sound.play("clank").pitch(tick.rng.between(0.85, 1.25));
        }
        if self.wreck_noise.cooldown(6, self.wrecks > 0) {
            tick.sound
                .play(if self.heavy_wreck { "blast" } else { "wreck" })
                .pitch(tick.rng.between(0.8, 1.2));
        }
        self.hits = 0;
        self.wrecks = 0;
        self.heavy_wreck = false;
        self.particles.tick(styles);
        for countdown in [&mut self.pain, &mut self.glare, &mut self.banner_left] {
            countdown.tick();
        }
        self.numbers.despawn_if(|number| {
            number.age += 1;
            number.age >= NUMBER_TICKS
        });
        self.streaks.despawn_if(|streak| {
            streak.age += 1;
            streak.age >= STREAK_TICKS
        });
    }
}
