//! What each screen does with a tick, and how one leads to the next.

use crate::controls::Controls;
use crate::dream::Dream;
use crate::dream::event::Event;
use crate::layout::{RESULTS_MENU, SCARF_ROW, WAKING_TICKS, title_menu};
use crate::lessons::{Lesson, Topic};
use crate::records::{self, Record};
use crate::rules::Rules;
use crate::scene::Scene;
use crate::state::{Screen, TwilightDream};
use crate::{feedback, pilot};
use jamjack_api::prelude::*;

impl TwilightDream {
    /// The mouse aims from when it moves until a menu is worked without it.
    pub fn update_pointer(&mut self, tick: &Tick) {
        let input = &tick.input;
        let by_keys = matches!(self.screen, Screen::Title(_)) && input.pressed("confirm");
        if input.on_pad() || by_keys {
            self.pointer = None;
        } else if (input.mouse_moved() && tick.count() > 0) || input.pressed("click") {
            self.pointer = Some(input.mouse());
        }
    }

    fn open(&mut self, screen: Screen, arena: usize, tick: &mut Tick) {
        let rules = Rules::read(&tick.assets, arena).wearing(self.records.scarf);
        let teach = matches!(screen, Screen::Dreaming)
            && !self.records.taught
            && rules.arena().swarm.is_none();
        self.lesson = teach.then(|| Lesson::on(Topic::Catch));
        self.dream = Dream::new(arena, &rules, tick.rng.random());
        self.dream.granted = self.records.granted(&rules.arena().id);
        self.scene = Scene::new(tick.screen());
        self.screen = screen;
        self.shown = 0;
        self.wishes_before = self.records.wishes();
    }

    /// Runs the dream and its picture for a tick.
    fn advance(&mut self, controls: Controls, aside: Vec2, rules: &Rules, assets: &Assets) {
        self.dream.step(controls, rules);
        self.scene.follow(&self.dream, rules, assets, aside);
        feedback::emit_effects(&self.dream, rules, &mut self.scene);
    }

    pub fn title(&mut self, mut menu: Menu, rules: &Rules, tick: &mut Tick) {
        tick.sound.music("lullaby").fade(2.0);
        // The bot behind the menu neither wakes nor gets past the first phase.
        self.dream.dreamer.hearts = rules.tuning.dreamer.hearts;
        self.dream.age = self.dream.age.min(1);
        self.advance(
            pilot::steer(&self.dream, rules),
            vec2(250.0, -40.0),
            rules,
            &tick.assets,
        );
        let event = menu.update(&mut tick.input, &title_menu(rules));
        self.screen = Screen::Title(menu);
        match event {
            Some(MenuEvent::Moved(arena)) => {
                tick.sound.play("select");
                self.open(Screen::Title(menu), arena, tick);
            }
            Some(MenuEvent::Chosen(arena)) => self.start_run(arena, tick),
            Some(MenuEvent::Adjusted(_, step)) => self.change_scarf(step, rules, tick),
            _ if tick.input.pressed("click") && SCARF_ROW.contains(tick.input.mouse()) => {
                self.change_scarf(1, rules, tick)
            }
            _ => {}
        }
    }

    /// Puts on the next scarf, forward or back, of those that her wishes have unlocked.
    fn change_scarf(&mut self, step: i32, rules: &Rules, tick: &mut Tick) {
        let count = rules.scarves.len() as i32;
        let mut others =
            (1..count).map(|away| (rules.worn as i32 + away * step).rem_euclid(count) as usize);
        let next = others.find(|&scarf| rules.scarves[scarf].wishes <= self.records.wishes());
        tick.sound
            .play(if next.is_some() { "select" } else { "miss" });
        if let Some(scarf) = next {
            self.records.scarf = scarf;
            self.dream.scarf = scarf;
            tick.saves.store(records::SAVE, &self.records);
        }
    }

    fn start_run(&mut self, arena: usize, tick: &mut Tick) {
        tick.sound.play("confirm");
        self.open(Screen::Dreaming, arena, tick);
        self.dream.dreamer.grapple.await_release();
    }

    pub fn play(&mut self, rules: &Rules, tick: &mut Tick) {
        let depth = if rules.arena().swarm.is_some() {
            rules.arena().portrait
        } else {
            rules.night.depth(self.dream.age)
        };
        let visited = self.dream.nightmares.boss(rules).is_some();
        tick.sound
            .music(if visited {
                &rules.night.visit_music
            } else {
                &rules.night.phase(depth).music
            })
            .fade(2.5);
        if self.hit_stop.tick(&mut tick.input) {
            return feedback::play_loops(&self.dream, tick);
        }
        let on_screen = self.scene.camera.to_screen(Vec2::ZERO);
        let controls = Controls::read(
            &tick.input,
            self.pointer.is_some(),
            on_screen,
            self.dream.dreamer.velocity,
        );
        self.dream.calm = self.lesson.is_some_and(Lesson::needs_calm);
        self.advance(controls, Vec2::ZERO, rules, &tick.assets);
        feedback::play_loops(&self.dream, tick);
        feedback::play_sounds(&self.dream, rules, tick);
        self.hit_stop.freeze(feedback::hit_stop(&self.dream, rules));
        self.lesson = self.lesson.and_then(|lesson| lesson.after(&self.dream));
        if self
            .dream
            .events
            .iter()
            .any(|event| matches!(event, Event::Granted(_)))
        {
            self.records.grant(&rules.arena().id, self.dream.granted);
            tick.saves.store(records::SAVE, &self.records);
        }
        if self.dream.is_over(rules) {
            self.end_run(rules, tick);
        }
    }

    fn end_run(&mut self, rules: &Rules, tick: &mut Tick) {
        let score = &self.dream.score;
        let record = Record {
            score: score.points,
            ticks: self.dream.age,
            combo: score.best_combo,
        };
        let row = self.records.add_record(&rules.arena().id, record);
        self.records.taught |= score.strikes > 0 && rules.arena().swarm.is_none();
        tick.saves.store(records::SAVE, &self.records);
        tick.report_score(score.points as i64);
        tick.sound
            .play(if row == Some(0) { "record" } else { "wake" });
        feedback::dissolve(&self.dream, rules, &mut self.scene);
        self.dream.nightmares.all.clear();
        self.dream.constellation = None;
        self.screen = Screen::Awake {
            menu: Menu::new(),
            row,
        };
        self.shown = 0;
        self.hit_stop = HitStop::new();
    }

    pub fn results(&mut self, mut menu: Menu, row: Option<usize>, rules: &Rules, tick: &mut Tick) {
        tick.sound.music("lullaby").fade(3.0);
        self.dream.dreamer.velocity *= 0.8;
        self.advance(Controls::default(), Vec2::ZERO, rules, &tick.assets);
        if self.shown < WAKING_TICKS {
            return;
        }
        let event = menu.update(&mut tick.input, &RESULTS_MENU);
        let arena = self.dream.arena;
        self.screen = Screen::Awake { menu, row };
        match event {
            Some(MenuEvent::Moved(_)) => _ = tick.sound.play("select"),
            Some(MenuEvent::Chosen(0)) => self.start_run(arena, tick),
            Some(MenuEvent::Chosen(_) | MenuEvent::Cancelled) => {
                tick.sound.play("select");
                self.open(Screen::Title(Menu::at(arena)), arena, tick);
            }
            _ => {}
        }
    }
}
