//! A level in real time: the clock, the bullet in flight, undo and restart.

use crate::campaign::Campaign;
use crate::controls::{Controls, Intent};
use crate::progress::Record;
use crate::rules::{Dir, Event, Fate, Level, Turn, World};
use crate::stage::{Stage, center};
use crate::tuning::Tuning;
use jamjack_api::TICKS_PER_SECOND;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Ticks from the end of a run until a press is taken as an answer to it.
pub const AFTERMATH: u32 = 24;

pub enum Outcome {
    /// The hero has just gone through the door.
    Solved(Record),
    Onward,
    Leave,
}

#[derive(Serialize, Deserialize)]
pub struct Play {
    pub number: usize,
    pub world: World,
    pub stage: Stage,
    /// Ticks into the beat.
    pub phase: u32,
    /// Ticks that the level's clock has run. Undo does not give them back.
    pub elapsed: u32,
    pub loops: u32,
    /// Ticks since the hero was hurt or escaped.
    pub ended: u32,
    /// Where the bullet is. It flies outside time: the world waits until it lands.
    pub bullet: Option<Vec2>,
    /// Holds the clock after an undo or at the start, until the hero acts.
    pub pause: Countdown,
    /// Runs for one beat from each act, which is what allows only one act between two beats.
    pub busy: Countdown,
    hit_stop: HitStop,
    controls: Controls,
    history: VecDeque<World>,
    /// The way that the hero is walking. One undo takes back a whole straight walk.
    stride: Option<Dir>,
    undo_held: u32,
    #[serde(skip)]
    events: Vec<Event>,
}

impl Play {
    pub fn new(tick: &mut Tick, number: usize) -> Self {
        let level = Campaign::load(&tick.assets).level(&tick.assets, number);
        let tuning = Tuning::load(&tick.assets);
        let world = World::new(&level);
        tick.input.forget_presses();
        Self {
            number,
            world,
            stage: Stage::new(tick, &world),
            phase: 0,
            elapsed: 0,
            loops: 0,
            ended: 0,
            bullet: None,
            pause: Countdown::running(tuning.opening_pause),
            busy: Countdown::new(),
            hit_stop: HitStop::new(),
            controls: Controls::default(),
            history: VecDeque::with_capacity(tuning.undo_depth.min(1024)),
            stride: None,
            undo_held: 0,
            events: Vec::with_capacity(64),
        }
    }

    pub fn update(&mut self, tick: &mut Tick) -> Option<Outcome> {
        let campaign = Campaign::load(&tick.assets);
        let tuning = Tuning::load(&tick.assets);
        let level = campaign.level(&tick.assets, self.number);
        let music = level
            .sheet
            .music
            .as_ref()
            .unwrap_or(&campaign.chapter(self.number).music);
        let pitch = if tick.input.held("hurry") { 1.5 } else { 1.0 };
        tick.sound
            .music(music)
            .volume(tuning.music_volume)
            .pitch(pitch);
        if Level::changed(tick, campaign.name(self.number)) | tick.data_changed("campaign")
            || tick.input.pressed("restart")
        {
            let age = self.stage.age;
            *self = Self::new(tick, self.number);
            self.stage.rewind(tick);
            // Someone who keeps restarting wants the hint as much as someone who keeps waiting.
            self.stage.age = age;
        }
        if tick.input.pressed("menu") {
            return Some(Outcome::Leave);
        }
        self.controls.watch(&tick.input);
        if self.world.fate != Fate::Escaped && self.wants_undo(&tick.input, &tuning) {
            self.undo(tick, &level, &tuning);
        }
        let mut outcome = None;
        if self.world.fate == Fate::Playing {
            self.run(tick, &level, &tuning);
            outcome =
                (self.world.fate == Fate::Escaped).then(|| Outcome::Solved(self.record(&level)));
        } else {
            self.ended += 1;
            self.stage.play_ending(tick, self.world.fate, self.ended);
            let skipped = self.ended > AFTERMATH && tick.input.pressed("confirm");
            if self.world.fate == Fate::Escaped && (skipped || self.ended >= tuning.result_time) {
                outcome = Some(Outcome::Onward);
            }
        }
        for event in self.events.drain(..) {
            self.loops += u32::from(event == Event::Looped);
            if matches!(event, Event::Unstuck(..)) {
                self.hit_stop.freeze(tuning.hit_stop);
            }
            self.stage.react(tick, &level, &self.world, event);
        }
        self.stage.tick(tick, &level, &self.world, &tuning);
        outcome
    }

    pub fn record(&self, level: &Level) -> Record {
        let star = self.elapsed <= level.sheet.par.saturating_mul(TICKS_PER_SECOND);
        Record {
            ticks: self.elapsed,
            star,
            secret: self.world.found_secret,
        }
    }

    fn run(&mut self, tick: &mut Tick, level: &Level, tuning: &Tuning) {
        if self.hit_stop.tick(&mut tick.input) {
            return;
        }
        if !self.busy.is_running() && self.bullet.is_none() {
            match self.controls.intent(&mut tick.input, tuning.input_buffer) {
                Some(Intent::Fire) => self.fire(tick, tuning),
                Some(Intent::Walk(dir, other)) => {
                    if !self.walk(level, dir, tuning)
                        && !other.is_some_and(|dir| self.walk(level, dir, tuning))
                    {
                        self.stage.bump(tick, dir);
                    }
                }
                None => self.stride = None,
            }
        }
        if self.bullet.is_some() {
            tick.input.keep_presses();
            return self.fly(level, tuning);
        }
        if self.pause.is_running() || self.world.fate != Fate::Playing {
            self.pause.tick();
            return;
        }
        let hurried = tick.input.held("hurry") && !self.busy.is_running();
        let ticks = if hurried {
            tuning.hurry.clamp(1, tuning.beat.get())
        } else {
            1
        };
        self.busy.tick();
        self.elapsed += ticks;
        self.phase += ticks;
        if self.phase >= tuning.beat.get() {
            self.phase %= tuning.beat.get();
            self.turn(level).beat();
            self.stage.beat(tick, level, &self.world);
        }
    }

    fn walk(&mut self, level: &Level, dir: Dir, tuning: &Tuning) -> bool {
        let before = self.world;
        let moved = self.turn(level).step(dir);
        if moved {
            let pushed = self
                .events
                .iter()
                .any(|event| matches!(event, Event::Pushed(_)));
            let fatal = self.world.fate != Fate::Playing;
            if self.stride.replace(dir) != Some(dir) || pushed || fatal {
                self.remember(before, tuning);
            }
            self.begin_act(tuning);
        }
        moved
    }

    fn fire(&mut self, tick: &mut Tick, tuning: &Tuning) {
        self.remember(self.world, tuning);
        self.begin_act(tuning);
        self.bullet = Some(center(self.world.hero));
        self.stride = None;
        self.stage.fire(tick, &self.world);
    }

    fn fly(&mut self, level: &Level, tuning: &Tuning) {
        let end = center(self.world.aim(level).0);
        let Some(from) = self.bullet else { return };
        let to = approach(from, end, tuning.bullet_speed.max(1.0));
        self.stage.trail(from, to);
        self.bullet = (to != end).then_some(to);
        if self.bullet.is_none() {
            self.turn(level).shoot();
        }
    }

    fn begin_act(&mut self, tuning: &Tuning) {
        self.busy.start(tuning.beat.get());
        self.pause.stop();
    }

    fn remember(&mut self, world: World, tuning: &Tuning) {
        if self.history.len() >= tuning.undo_depth {
            self.history.pop_front();
        }
        self.history.push_back(world);
    }

    fn wants_undo(&mut self, input: &Input, tuning: &Tuning) -> bool {
        self.undo_held = if input.held("undo") && !input.pressed("undo") {
            self.undo_held + 1
        } else {
            0
        };
        let repeats = self.undo_held > 2 * tuning.undo_repeat
            && self.undo_held.is_multiple_of(tuning.undo_repeat);
        input.pressed("undo") || repeats || self.ended > AFTERMATH && input.pressed("confirm")
    }

    fn undo(&mut self, tick: &mut Tick, level: &Level, tuning: &Tuning) {
        self.world = self.history.pop_back().unwrap_or_else(|| World::new(level));
        self.phase = 0;
        self.ended = 0;
        self.bullet = None;
        self.stride = None;
        self.busy.stop();
        self.pause.start(tuning.undo_pause);
        tick.input.forget_presses();
        self.stage.rewind(tick);
    }

    fn turn<'a>(&'a mut self, level: &'a Level) -> Turn<'a> {
        Turn {
            level,
            world: &mut self.world,
            events: &mut self.events,
        }
    }
}
