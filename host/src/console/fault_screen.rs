//! What the window shows when a game has stopped: why, and the ways on.

use super::ui;
use crate::input::PadButton;
use crate::runner::{Fault, FaultKind};
use crate::sdl::Happening;
use jamjack_api::Canvas;
use jamjack_api::glam::vec2;

const MARGIN: f32 = 48.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    GoBack,
    Restart,
    Library,
}

#[derive(Default)]
pub(super) struct FaultScreen {
    chosen: usize,
    /// Where the replay of the crash was kept.
    pub replay: Option<String>,
}

fn ways(fault: &Fault) -> &'static [(Way, &'static str)] {
    const ALL: [(Way, &str); 3] =
        [(Way::GoBack, "Go back a few seconds"), (Way::Restart, "Restart"), (Way::Library, "Library")];
    match fault.kind {
        FaultKind::Crash | FaultKind::Asset => &ALL,
        FaultKind::Library | FaultKind::Unconfined => &ALL[2..],
    }
}

impl FaultScreen {
    pub fn handle(&mut self, happening: &Happening, fault: &Fault) -> Option<Way> {
        let ways = ways(fault);
        match (happening.key_down(), happening.button_down()) {
            (Some("Left"), _) | (_, Some(PadButton::Left)) => self.chosen = self.chosen.saturating_sub(1),
            (Some("Right"), _) | (_, Some(PadButton::Right)) => {
                self.chosen = (self.chosen + 1).min(ways.len() - 1)
            }
            (Some("Return"), _) | (_, Some(PadButton::A)) => return Some(ways.get(self.chosen)?.0),
            _ => {}
        }
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, fault: &Fault, developer: bool) {
        let screen = canvas.screen();
        let width = screen.width() - 2.0 * MARGIN;
        canvas.rect(screen).color(ui::BACKDROP.alpha(0.92));
        let heading =
            if fault.kind == FaultKind::Crash { "The game has stopped" } else { "The game cannot go on" };
        let mut at = vec2(
            MARGIN,
            canvas.text(vec2(MARGIN, 36.0), heading).size(26.0).color(ui::DANGER).bounds().max.y + 10.0,
        );
        at.y = canvas.text(at, &fault.cause).size(16.0).wrap(width).color(ui::TEXT).bounds().max.y + 6.0;
        if let Some(place) = &fault.place {
            at.y = canvas.text(at, place).size(16.0).wrap(width).color(ui::ACCENT).bounds().max.y + 10.0;
        }
        for frame in fault.backtrace.iter().take(((screen.max.y - 130.0 - at.y) / 17.0) as usize) {
            canvas.text(at, frame).size(12.0).color(ui::DIM);
            at.y += 17.0;
        }
        let mut at = vec2(MARGIN, screen.max.y - 112.0);
        if let Some(replay) = &self.replay {
            canvas.text(at, format_args!("A replay of this is at {replay}")).size(12.0).color(ui::DIM);
        }
        if developer {
            canvas
                .text(at + vec2(0.0, 20.0), "Save a fix, and play resumes from the tick before.")
                .size(14.0)
                .color(ui::TEXT);
        }
        at.y += 56.0;
        for (index, (_, label)) in ways(fault).iter().enumerate() {
            let color = if index == self.chosen { ui::ACCENT } else { ui::DIM };
            at.x = canvas.text(at, label).size(18.0).color(color).bounds().max.x + 36.0;
        }
    }
}
