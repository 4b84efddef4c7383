//! The title's menu.

use crate::records::Records;
use crate::rules::Rules;
use crate::run::Mode;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

pub const LAYOUT: MenuLayout =
    MenuLayout::column(5, vec2(452.0, 222.0), vec2(176.0, 21.0)).gap(5.0);
pub const PLAY: usize = 0;
pub const FIRST_SPELL: usize = 1;
pub const NIGHT: usize = 2;
pub const SWARM: usize = 3;
pub const QUIT: usize = 4;

#[derive(Default, Serialize, Deserialize)]
pub struct Title {
    pub menu: Menu,
}

impl Title {
    /// Returns the mode to start, once one is chosen.
    pub fn update(
        &mut self,
        records: &mut Records,
        rules: &Rules,
        tick: &mut Tick,
    ) -> Option<Mode> {
        tick.sound.music("dawn").fade(1.0);
        let (item, step) = match self.menu.update(&mut tick.input, &LAYOUT)? {
            MenuEvent::Chosen(item @ (PLAY | SWARM)) => {
                tick.sound.play("croak");
                return Some(if item == PLAY {
                    Mode::Main
                } else {
                    Mode::Swarm
                });
            }
            MenuEvent::Chosen(QUIT) => {
                tick.quit();
                return None;
            }
            MenuEvent::Moved(_) => {
                tick.sound.play("select");
                return None;
            }
            MenuEvent::Chosen(item) => (item, 1),
            MenuEvent::Adjusted(item, step) => (item, step),
            _ => return None,
        };
        let changed = match item {
            FIRST_SPELL => records.cycle_first_spell(step, rules, tick),
            NIGHT => records.cycle_night(step, rules, tick),
            _ => return None,
        };
        tick.sound.play(if changed { "redraw" } else { "cancel" });
        None
    }
}
