//! Draws the screen with the menus and notices over it, and takes the screenshots.

use super::Player;
use super::screen::Screen;
use crate::capture::Shot;
use crate::screens::draw_first_build;
use crate::shell::Effect;
use crate::ui;
use anyhow::Result;
use jamjack_assets::Pixels;
use jamjack_render::{Area, Output, Renderer};
use web_time::Instant;

impl Player {
    /// Draws into the window, and returns whether there is a frame to present.
    pub fn draw(&mut self, renderer: &Renderer, now: Instant) -> Result<bool> {
        let shot = self.capture.shot.take();
        if self.overlay.minimised || self.has_quit() {
            return Ok(false);
        }
        let output = Output::window(self.devices.size);
        let area = self.draw_screen(renderer, output, now)?;
        if shot == Some(Shot::UnderMenus) {
            self.screenshot(renderer, output, area);
        }
        let menus = &mut self.overlay.menus;
        self.ui.draw(renderer, output, |canvas| {
            menus.draw(canvas, &mut self.user.profile, &self.devices)
        })?;
        if shot == Some(Shot::WholeWindow) {
            self.screenshot(renderer, output, output.area());
        }
        let progress = self.capture.progress().map(|share| ("Making a GIF", share));
        self.ui.draw(renderer, output, |canvas| {
            self.overlay.notices.draw(canvas, progress, now)
        })?;
        Ok(true)
    }

    /// Returns the part of the window that is the screen's own.
    fn draw_screen(&mut self, renderer: &Renderer, output: Output, now: Instant) -> Result<Area> {
        match (&mut self.screen, &mut self.library) {
            (Screen::Play(play) | Screen::Leaving(play, _), _) => {
                let area = play.area(output.size, &self.user.profile);
                return play
                    .draw(&mut self.ui, renderer, output, area, now)
                    .map(|()| area);
            }
            (Screen::Library, Some(library)) => library.draw(
                &mut self.ui,
                renderer,
                &self.devices,
                &mut self.user,
                &self.overlay,
            )?,
            (screen, _) => {
                renderer.clear(output, output.area(), ui::BACKDROP.to_bytes());
                if let Screen::Building(launch) = screen
                    && let Some(progress) = launch
                        .builder
                        .as_ref()
                        .and_then(|builder| builder.first_build())
                {
                    self.ui.draw(renderer, output, |canvas| {
                        draw_first_build(canvas, &launch.game.manifest.title, &progress)
                    })?;
                }
            }
        }
        Ok(output.area())
    }

    fn screenshot(&mut self, renderer: &Renderer, output: Output, area: Area) {
        let name = match &self.screen {
            Screen::Play(play) => &play.running.game.manifest.id,
            Screen::Building(launch) => &launch.game.manifest.id,
            _ => "library",
        };
        self.effects.push(Effect::Screenshot {
            name: name.into(),
            pixels: renderer.read(output, area),
        });
    }

    /// Goes on with another renderer, as after a lost context.
    pub fn move_to(&mut self, renderer: &Renderer) -> Result<()> {
        self.ui.forget_renderer();
        self.capture.cut_gif_short();
        self.running()
            .map_or(Ok(()), |running| running.move_to(renderer))
    }

    /// Gives the library its icon.
    pub fn set_icon(&mut self, icon: Pixels) {
        self.ui.set_icon(icon);
    }

    /// Says that the frame is on screen, or that there was none to present.
    pub fn presented(&mut self) {
        self.log.presented();
    }

    /// Draws one more picture of a GIF that is being made. Call it after each frame. Returns whether there
    /// are more, which a shell that is closing has to draw first.
    pub fn draw_gif(&mut self, renderer: &Renderer) -> bool {
        let scene = match &mut self.screen {
            Screen::Play(play) | Screen::Leaving(play, _) => play.running.scene(),
            _ => None,
        };
        if let Err(error) = self.capture.draw_next(renderer, scene) {
            self.overlay.notices.warn(format!("{error:#}"));
        }
        self.capture.progress().is_some()
    }
}
