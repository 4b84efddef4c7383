//! Drawing. Nothing in here changes the rules.

mod actors;
mod furniture;
mod hud;
mod island;
mod minimap;
mod run_view;
mod screens;
mod shots;
mod sky;
mod ui;
mod warnings;

use crate::content::Content;
use crate::journal::Journal;
use crate::reality::Reality;
use crate::run::{Fate, Phase};
use crate::scene::Scene;
use jamjack_api::prelude::*;
use run_view::{RunView, WAVE_SPEED, WAVE_TICKS};

/// `age` is the ticks since the scene began.
pub fn draw(scene: &Scene, age: u32, journal: &Journal, canvas: &mut Canvas) {
    let content = Content::read(&canvas.assets);
    match scene {
        Scene::Title(menu) => screens::title(canvas, &content, menu, journal, age),
        Scene::Seed(entry) => screens::seed(canvas, &content, entry),
        Scene::Journal(menu) => screens::journal(canvas, &content, menu, journal),
        Scene::Dreaming(run) => RunView {
            run,
            content: &content,
        }
        .draw(canvas),
        Scene::Results(results) => screens::results(canvas, &content, results, age),
        Scene::Broken(cause) => screens::broken(canvas, cause),
    }
}

impl RunView<'_> {
    fn draw(&self, canvas: &mut Canvas) {
        let clock = &self.run.clock;
        let camera = &self.run.effects.camera;
        let spread = clock.age as f32 / WAVE_TICKS as f32;
        let watched = camera.to_screen(self.run.dreamer.at);
        if spread < 1.0 {
            sky::draw(
                canvas,
                self.look(clock.reality.other()),
                camera.center,
                watched,
                1.0,
            );
        }
        sky::draw(
            canvas,
            self.look(clock.reality),
            camera.center,
            watched,
            spread.min(1.0),
        );
        canvas.with_camera(camera, |canvas| {
            self.ground(canvas);
            self.decals(canvas);
            self.rug(canvas);
            self.tutorial_prompts(canvas);
            self.warnings(canvas);
            self.shadows(canvas);
            for row in 0..self.run.room.size.y {
                self.props(canvas, row);
                self.furniture(canvas, row);
                self.actors(canvas, row);
            }
            self.hidden_dreamer(canvas);
            self.shots(canvas);
            canvas.particles(&self.run.effects.particles, &self.content.particles);
            self.hostile_bullets(canvas);
            self.darkness(canvas);
            self.wave(canvas, spread);
        });
        sky::motes(canvas, self.look(clock.reality), camera.center);
        self.screen_effects(canvas, spread.min(1.0));
        self.hud(canvas);
    }

    fn wave(&self, canvas: &mut Canvas, spread: f32) {
        let clock = &self.run.clock;
        if spread < 1.0 {
            let radius = clock.age as f32 * WAVE_SPEED;
            let color = ui::accent(clock.reality);
            let body = clock.reality.choose(ui::PAPER, ui::NIGHT);
            canvas
                .circle(clock.origin, radius + 11.0)
                .stroke(22.0)
                .color(body);
            canvas
                .circle(clock.origin, radius + 14.0)
                .stroke(3.0)
                .color(color)
                .glow(10.0);
            canvas
                .circle(clock.origin, radius - 16.0)
                .stroke(2.0)
                .color(color);
        }
    }

    /// The effects on the whole picture.
    fn screen_effects(&self, canvas: &mut Canvas, spread: f32) {
        let run = self.run;
        let dread = run.clock.reality.choose(1.0 - spread, spread);
        let omen = run
            .ticks_to_swap(self.content)
            .filter(|_| run.clock.reality == Reality::Dream)
            .map_or(0.0, |left| {
                let nearness =
                    1.0 - left as f32 / self.content.tuning.reality.warning.max(1) as f32;
                nearness * (0.6 + 0.4 * (left % 60) as f32 / 60.0 * canvas.flash_setting())
            });
        let sting = (run.dreamer.stung.fade() * 4.0 - 3.0).max(0.0);
        // Drawn here and not by the host's vignette, which would darken the HUD too.
        let gloom = Color::hex(0x12041c);
        canvas
            .gradient(
                canvas.screen().grown(50.0),
                gloom.alpha(0.0),
                gloom.alpha(dread * 0.42 + omen * 0.8),
            )
            .radial();
        canvas.chromatic_shift(((1.0 - spread) * 1.5 + sting * 2.0) * canvas.flash_setting());
        let mut saturation = 1.0 - omen * 0.6;
        canvas.flash(ui::BLOOD, sting * 0.2);
        canvas.fade(ui::NIGHT, run.fade_in.fade());
        match run.phase {
            Phase::Playing => {}
            Phase::Leaving(_, wait) => canvas.fade(ui::NIGHT, wait.progress()),
            Phase::Rising(wait) => canvas.fade(ui::NIGHT, Ease::InCubic.at(wait.progress())),
            Phase::Ending(Fate::Awake, wait) => {
                canvas.fade(ui::PAPER, Ease::InQuad.at(wait.progress()))
            }
            Phase::Ending(Fate::Lost, wait) => {
                saturation = wait.fade();
                canvas.fade(ui::NIGHT, Ease::InCubic.at(wait.progress()));
            }
        }
        canvas.grade(Grade {
            saturation,
            ..Grade::default()
        });
    }
}
