//! Everything that is drawn. Nothing in here changes the game.

mod actors;
mod backdrop;
mod hud;
mod menus;
mod pixels;
mod room;

pub use menus::{TITLE_MENU, level_grid, select, story, title};

use crate::campaign::Campaign;
use crate::play::Play;
use crate::progress::Progress;
use crate::rules::{Fate, Level};
use crate::stage::TILE;
use crate::tuning::Tuning;
use jamjack_api::prelude::*;

/// A level being played, with what every part of its picture needs.
struct PlayView<'a> {
    play: &'a Play,
    level: &'a Level,
    tuning: &'a Tuning,
    /// The image that holds its floor and walls.
    theme: &'a str,
}

impl PlayView<'_> {
    /// Ticks since the loop began. What is in the loop animates by this, so it repeats and stops with it.
    fn time(&self) -> u32 {
        u32::from(self.play.world.beat) * self.tuning.beat.get() + self.play.phase
    }

    fn loop_ticks(&self) -> u32 {
        u32::from(self.level.sheet.loop_time) * self.tuning.beat.get()
    }

    /// How far round the loop the clock's hand is, from 0 to 1.
    fn hand(&self) -> f32 {
        let share = self.time() as f32 / self.loop_ticks().max(1) as f32;
        if self.level.sheet.backward {
            1.0 - share
        } else {
            share
        }
    }

    /// How far things at this height are swept sideways as time goes back.
    fn ripple(&self, canvas: &Canvas, y: f32) -> Vec2 {
        let ripple = self.play.stage.ripple;
        if !ripple.is_running() {
            return Vec2::ZERO;
        }
        let reach = 2.5 * ripple.fade() * canvas.shake_setting();
        Vec2::X * (sin(y * 0.12 + ripple.progress() * 9.0) * reach).round()
    }
}

pub fn play(canvas: &mut Canvas, play: &Play, progress: &Progress) {
    let campaign = Campaign::load(&canvas.assets);
    let tuning = Tuning::load(&canvas.assets);
    let level = campaign.level(&canvas.assets, play.number);
    let theme = level
        .sheet
        .theme
        .as_ref()
        .unwrap_or(&campaign.chapter(play.number).theme);
    let view = PlayView {
        play,
        level: &level,
        tuning: &tuning,
        theme,
    };
    match level.sheet.loop_time {
        0 => backdrop::sunrise(canvas),
        _ => backdrop::night(canvas, view.hand()),
    }
    let styles = canvas.assets.data("particles");
    canvas.with_camera(&play.stage.camera, |canvas| {
        room::draw(canvas, &view);
        actors::draw(canvas, &view);
        canvas.particles(&play.stage.particles, &styles);
    });
    if level.sheet.dark && play.world.fate != Fate::Escaped {
        canvas.sprite("dark", (play.stage.hero.at / 4.0).round() * 4.0);
    }
    hud::draw(canvas, &view, progress);
}

/// Closes on the middle of the screen as `amount` goes from 0 to 1.
pub fn curtain(canvas: &mut Canvas, amount: f32) {
    if amount <= 0.0 {
        return;
    }
    let middle = canvas.screen().center();
    let frames = canvas.assets.frame_count("curtain") as f32;
    for index in 0..256 {
        let at = (vec2((index % 16) as f32, (index / 16) as f32) + 0.5) * TILE;
        let cover = amount * 2.0 - 1.0 + at.distance(middle) / middle.length();
        if cover > 0.0 {
            canvas
                .sprite("curtain", at)
                .frame((cover * frames).min(frames - 1.0) as usize);
        }
    }
}
