//! The screen that lists the games.

use super::{Console, Exit, Launch, TITLE, ui};
use crate::catalog::{self, Listing};
use crate::input::PadButton;
use crate::sdl::Happening;
use crate::session::Options;
use anyhow::Result;
use jamjack_api::glam::vec2;

pub(super) struct Library {
    listings: Vec<Listing>,
    chosen: usize,
}

impl Library {
    pub fn open(console: &mut Console) -> Self {
        console.window.set_title(TITLE);
        Self { listings: catalog::list(&console.home), chosen: 0 }
    }

    pub fn handle(&mut self, happening: &Happening) -> Option<Exit> {
        match (happening.key_down(), happening.button_down()) {
            (Some("Up"), _) | (_, Some(PadButton::Up)) => self.chosen = self.chosen.saturating_sub(1),
            (Some("Down"), _) | (_, Some(PadButton::Down)) if self.chosen + 1 < self.listings.len() => {
                self.chosen += 1
            }
            (Some("Return"), _) | (_, Some(PadButton::A)) => {
                let game = self.listings.get(self.chosen)?.game.clone().ok()?;
                let options = Options::new(&game, None);
                return Some(Exit::Play(Box::new(Launch { game, options, record: None, builder: None })));
            }
            _ => {}
        }
        None
    }

    pub fn frame(&mut self, console: &mut Console) -> Result<Option<Exit>> {
        let (renderer, output) = (console.window.renderer(), console.window.output());
        renderer.clear(output, output.area(), ui::BACKDROP.to_bytes());
        console.ui.draw(renderer, output, |canvas| {
            canvas.text(vec2(48.0, 32.0), TITLE).size(32.0).color(ui::ACCENT);
            for (index, Listing { id, game }) in self.listings.iter().enumerate() {
                let title = game
                    .as_ref()
                    .map_or_else(|error| format!("{id}: {error}"), |game| game.manifest.title.clone());
                let color = if index == self.chosen { ui::TEXT } else { ui::DIM };
                canvas.text(vec2(48.0, 100.0 + 32.0 * index as f32), title).size(20.0).color(color);
            }
            console.notices.draw(canvas);
        })?;
        console.window.present();
        Ok(None)
    }
}
