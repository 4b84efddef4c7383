//! What a menu sounds like.

use super::{Menu, MenuEvent, MenuLayout};
use crate::Tick;

/// The name of the sound for each thing that can happen to a menu, for [`Menu::browse`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MenuSounds<'a> {
    /// An item was selected or adjusted.
    pub moved: &'a str,
    /// An item was chosen.
    pub chosen: &'a str,
    /// A disabled item was tried.
    pub refused: &'a str,
    /// The player pressed `cancel`.
    pub cancelled: &'a str,
}

/// The built-in sounds, which need no files.
impl Default for MenuSounds<'_> {
    fn default() -> Self {
        Self {
            moved: "select",
            chosen: "confirm",
            refused: "cancel",
            cancelled: "cancel",
        }
    }
}

impl Menu {
    /// As [`update`](Self::update), and plays the sound of what happened.
    ///
    /// ```
    /// # use jamjack_api::prelude::*;
    /// # fn update(menu: &mut Menu, layout: &MenuLayout, tick: &mut Tick) {
    /// let sounds = MenuSounds { chosen: "croak", ..MenuSounds::default() };
    /// if menu.browse(tick, layout, &sounds) == Some(MenuEvent::Cancelled) {
    ///     tick.quit();
    /// }
    /// # }
    /// ```
    pub fn browse(
        &mut self,
        tick: &mut Tick,
        layout: &MenuLayout,
        sounds: &MenuSounds,
    ) -> Option<MenuEvent> {
        let event = self.update(&mut tick.input, layout)?;
        tick.sound.play(match event {
            MenuEvent::Moved(_) | MenuEvent::Adjusted(..) => sounds.moved,
            MenuEvent::Chosen(_) => sounds.chosen,
            MenuEvent::Refused(_) => sounds.refused,
            MenuEvent::Cancelled => sounds.cancelled,
        });
        Some(event)
    }
}
