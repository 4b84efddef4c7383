//! The title's menu.

use crate::records::Records;
use crate::rules::Rules;
use crate::run::Mode;
use jamjack_api::prelude::*;
use serde::{Deserialize, Serialize};

pub const LAYOUT: MenuLayout = MenuLayout::column(4, vec2(452.0, 226.0), vec2(176.0, 24.0)).gap(5.0);
pub const PLAY: usize = 0;
pub const FIRST_SPELL: usize = 1;
pub const SWARM: usize = 2;

#[derive(Default, Serialize, Deserialize)]
pub struct Title {
    pub menu: Menu,
}

impl Title {
    /// Returns the mode to start, once one is chosen.
    pub fn update(&mut self, records: &mut Records, rules: &Rules, tick: &mut Tick) -> Option<Mode> {
        tick.sound.music("dawn").fade(1.0);
        let step = match self.menu.update(&mut tick.input, &LAYOUT)? {
            MenuEvent::Chosen(FIRST_SPELL) => 1,
            MenuEvent::Adjusted(FIRST_SPELL, step) => step,
            MenuEvent::Chosen(item @ (PLAY | SWARM)) => {
                tick.sound.play("croak");
                return Some(if item == PLAY { Mode::Night } else { Mode::Swarm });
            }
            MenuEvent::Chosen(_) => {
                tick.quit();
                return None;
            }
            MenuEvent::Moved(_) => {
                tick.sound.play("select");
                return None;
            }
            _ => return None,
        };
        let changed = records.cycle_first_spell(step, rules, tick);
        tick.sound.play(if changed { "redraw" } else { "cancel" });
        None
    }
}
